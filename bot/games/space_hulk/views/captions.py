"""A model in a few words, as far as the viewer may know it."""

from bot.engine.fields import Option
from bot.engine.state import FACE_DOWN
from bot.games.space_hulk.combat import guns
from bot.games.space_hulk.hulk import Hulk, Model
from bot.games.space_hulk.maps.compass import name
from bot.games.space_hulk.maps.deck import FAR
from bot.games.space_hulk.points import own_points, secret_of, true_profile
from bot.games.space_hulk.profiles import chart
from bot.games.space_hulk.unseen.blips import worth


def known(view: Hulk, model: Model) -> bool:
    return not model.hidden or view.cards(secret_of(model)) != [FACE_DOWN]


def badge(view: Hulk, model: Model) -> str:
    """A secret figure, for a viewer who may know it."""
    if magazine := view.sealed.get(secret_of(model)):
        return str(magazine.value)
    if not model.hidden or not known(view, model):
        return ""
    if model.has("blip"):
        return str(worth(view, model))
    kind = true_profile(view, model)
    word = "Drone" if "drone" in kind.unit.traits else view.title(kind.card)
    return next(str(number) for row, [number] in chart("stealth-mode") if row.startswith(word))


def states(model: Model) -> tuple[str, ...]:
    held = (model.stance, "jammed" * model.jammed, "entranced" * model.entranced, *model.flags)
    return tuple(filter(None, (*held, "wounded" * bool(model.wounds))))


def describe(view: Hulk, model: Model) -> str:
    square = [name(model.at)] if model.at else []
    return ", ".join((*square, *_facts(view, model), *["Matriarch's squad"] * model.favoured))


def _facts(view: Hulk, model: Model) -> list[str]:
    parts = [] if model.at else [f"entry {model.entry or 'to come'}"]
    if known(view, model) and view.turn and model.side == view.side and not view.finished:
        parts.append(f"{own_points(view, model)} AP")
    if model.has("cloak") and known(view, model):
        parts.append(true_profile(view, model).title)
    elif figure := badge(view, model):
        parts.append(f"holds {figure}")
    for gun in model.profile.weapons:
        left = guns.shots_left(view, model, gun)
        if left < FAR or gun in model.kit:
            parts.append(view.title(gun) + f" ({left} shot{'s' * (left != 1)})" * (left < FAR))
    if model.specialist and model.side == view.boarders and view.mission.objective == "analyse":
        parts.append("specialist")
    return [*parts, *states(model)]


def model_option(view: Hulk, model: Model, why_not: str = "") -> Option[Model]:
    """Without its square, which the picture shows and a phone's button has no room for."""
    return Option(model.label, model.name, model, ", ".join(_facts(view, model)), why_not)

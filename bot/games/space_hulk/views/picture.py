"""The deck plan as one viewer may see it."""

from collections.abc import Iterable

from bot.engine.scene import (
    Arrow,
    DeckPlan,
    Door,
    Entrance,
    Marker,
    Piece,
    Scene,
    Square,
    Traces,
    centre,
)
from bot.engine.state import enemy_of
from bot.games.space_hulk.combat import guns
from bot.games.space_hulk.combat.overwatch import lane
from bot.games.space_hulk.hulk import Hulk, Model
from bot.games.space_hulk.maps.compass import middle, named
from bot.games.space_hulk.maps.deck import START
from bot.games.space_hulk.moves.routes import Route
from bot.games.space_hulk.views.captions import badge, states

DEGREES = 45


def _piece(view: Hulk, model: Model) -> Piece:
    look = model.profile.unit.look
    heavy = look == "trooper" and any(guns.figure(view, g, "shots") for g in model.profile.weapons)
    return Piece(
        label=model.label,
        name="Blip" if model.hidden else view.title(model.profile.key),
        side=model.side,
        at=model.square,
        facing=None if model.hidden else model.facing * DEGREES,
        look="heavy" if heavy else look,
        states=states(model),
        badge=badge(view, model),
    )


def _door(view: Hulk, at: Square) -> Door:
    closed = at in view.closed or not view.piles
    return Door(at=at, state="closed" if closed else "broken" if at in view.broken else "open")


def scene(view: Hulk) -> Scene:
    deck, mission, gone = view.deck, view.mission, {*view.wrecked}
    waiting = [model.entry for model in view.models.values()]
    sides = dict.fromkeys(deck.entries, enemy_of(view.boarders)) | {START: view.boarders}
    plan = DeckPlan(
        sections=tuple(section for section in deck.sections if section[0] not in gone),
        doors=tuple(_door(view, door) for door in deck.doors if door not in gone),
        entrances=tuple(
            Entrance(
                label=f"Entry {sign}",
                at=deck.entrance(sign),
                side=side,
                waiting=waiting.count(sign),
            )
            for sign, side in sides.items()
            if deck.entrance(sign) not in gone
            and (sign != START or sign in waiting or not view.piles)
        ),
        pieces=tuple(_piece(view, model) for model in view.aboard()),
        fires=tuple(sorted(dict(view.fires))),
        lanes=tuple(
            tuple(sorted({square for model in view.aboard(side) for square in lane(view, model)}))
            for side in (0, 1)
        ),
    )
    goal = Marker(kind="objective", at=centre(map(middle, deck.objective)), label="Objective")
    bodies = (
        Marker(kind="fallen", at=middle(model.square), label=model.label, side=model.side)
        for model in (body.model for body in view.fallen)
    )
    return Scene(
        title=mission.title + f" · turn {view.turn} of {mission.turns}" * bool(view.turn),
        sides=(view.side_name(0), view.side_name(1)),
        width=deck.width,
        depth=deck.depth,
        cell=1,
        deck=plan,
        lasting=Traces.of(goal, *bodies),
        traces=view.traces,
    )


def close_up(view: Hulk, squares: Iterable[Square], further: Iterable[Square] = ()) -> Scene:
    """Cropped to these squares, with its name on each, and a fainter one on those further off."""
    names, whole = [*map(named, dict.fromkeys(squares))], scene(view)
    faint = (mark for mark in map(named, further) if mark not in names)
    lasting = Traces.of(*whole.lasting.marks, *faint)
    return whole.model_copy(update={"lasting": lasting}).crop(Traces.of(*names))


def route_arrow(model: Model, route: Route) -> Arrow:
    path = (model.at, *(stride.to for stride in route.strides))
    return Arrow(kind="move", path=tuple(middle(s) for s in path if s), side=model.side)

"""What a player can ask to be shown."""

from bot.dice.faces import counted
from bot.engine.events import Section
from bot.engine.settings import changed_settings
from bot.engine.state import Seat
from bot.engine.wording import bold, listed
from bot.games.space_hulk.boarding.muster import army_of, destroyers, roll_call
from bot.games.space_hulk.boarding.planning import mission_of
from bot.games.space_hulk.combat.guns import OBJECTIVES
from bot.games.space_hulk.hulk import Hulk, Model
from bot.games.space_hulk.points import commands, counter
from bot.games.space_hulk.profiles import force, weapon
from bot.games.space_hulk.views.captions import badge, describe


def glance(view: Hulk, seat: Seat) -> list[str]:
    if not (sealed := view.sealed.get(counter(seat.side))) or not view.turn:
        return []
    blessing = view.armies[seat.side].blessing
    extra = f", and {blessing} for the Matriarch's squad" * bool(blessing)
    return [f"{bold(counted(sealed.value, 'command point'))} (CP) left{extra}"]


def briefing(view: Hulk) -> list[str]:
    """What the objective needs, and so what the boarders cannot afford to lose."""
    team, army = view.team(view.boarders), army_of(view, view.boarders)
    if view.mission.objective == "analyse":
        named = [bold(model.name) for model in team if model.specialist]
        who = f", {listed(named, 'or')}," * bool(named)
        return [
            f"A Mission Specialist{who} must start a turn in the objective room, "
            "do nothing else in it, and live through the enemy's turn.",
            "With no specialist left, the boarders lose at once.",
        ]
    if force(army.force).arrivals and (ways := destroyers(army)):
        needs = listed((_feat(view, key) for key in ways), "or")
        return [f"The objective room takes {needs}.", "The horde comes in at the start each turn."]
    arms = []
    for gun in destroyers(army):
        bearers = [model.label for model in team if gun in model.profile.weapons]
        arms.append(bold(view.title(gun)) + f" ({listed(bearers)})" * bool(bearers))
    return [
        f"The objective room must be hit with the {listed(arms, 'or')}."
        if arms
        else "That takes a flame, explosive or immolation weapon, and this force has none.",
        "With no such weapon left, or no shot for it, the boarders lose at once.",
    ]


def primer(view: Hulk, side: int) -> list[str]:
    """What a player needs to know for a first turn."""
    points = "Each model spends its action points (AP) in one go."
    points += " CP add to anyone's." * commands(view, side)
    if any("Overwatch" in model.profile.costs for model in view.team(side)):
        points += " Near the enemy, save AP for overwatch, which shoots in their turn."
    hold = f"Keep the boarders from the objective for {view.mission.turns} turns."
    return [points, briefing(view)[0] if side == view.boarders else hold]


def _feat(view: Hulk, key: str) -> str:
    """What a horde's weapon or model has to do to the objective."""
    rule, title = view.entry(OBJECTIVES), bold(view.title(key))
    if view.entry(key).kind != "weapon":
        return f"a {title}'s close assault roll of {rule.number('bloodcrusher_score')}"
    if weapon(key).blasts:
        return f"a hit with the {title}"
    hits, score = rule.number("massed_hits"), rule.number("massed_score")
    return f"{hits} hits on a {score} with the {title} ({view.damage} so far)"


def mission(view: Hulk, seat: Seat | None) -> list[Section]:
    plan = mission_of(view)
    lines = [
        f"Boarders: {view.side_name(view.boarders)}.",
        *briefing(view),
        f"The defenders also win after turn {plan.turns}.",
    ]
    if any(force(army_of(view, side).force).arrivals == "blips" for side in (0, 1)):
        lines.append(f"Blips: {plan.blips} a turn, and {plan.first_blips} more at first.")
    return [Section(title=plan.title, lines=lines)]


def score(view: Hulk, seat: Seat | None) -> list[Section]:
    lines = [f"{view.side_name(side)}: {_strength(view.team(side))}" for side in (0, 1)]
    lines.append(f"The objective is {'not ' * (not view.achieved)}{view.mission.done}.")
    return [Section(title=f"Turn {view.turn} of {mission_of(view).turns}", lines=lines)]


def _strength(team: list[Model]) -> str:
    hidden = sum(model.hidden for model in team)
    return f"{len(team)} in play" + f", {hidden} of them hidden" * bool(hidden)


def status(view: Hulk, seat: Seat | None) -> list[Section]:
    changed = list(changed_settings(view))
    settings = [Section(title="Settings", lines=changed)] if changed else []
    return [*mission(view, seat), *(score if view.started else forces)(view, seat), *settings]


def forces(view: Hulk, seat: Seat | None) -> list[Section]:
    sections = []
    for side in (0, 1):
        army = army_of(view, side)
        lines = [f"{bold(model.name)}: {describe(view, model)}" for model in view.team(side)]
        title = f"{view.side_name(side)}: {view.title(army.force)}"
        sections.append(
            Section(title=title, lines=lines or [roll_call(army) or "They arrive in play."])
        )
    return sections


def hand(view: Hulk, seat: Seat | None) -> list[Section]:
    team = view.team(seat.side) if seat else []
    lines = [f"{bold(m.name)}: {describe(view, m)}" for m in team if badge(view, m)]
    lines = [*(glance(view, seat) if seat else ()), *lines]
    title = view.title(army_of(view, seat.side).force) if seat else "Your secrets"
    return [Section(title=title, lines=lines or ["No secrets just now."])]

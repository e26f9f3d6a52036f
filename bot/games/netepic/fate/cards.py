"""When each fate card can be played, and on whom."""

from collections.abc import Callable
from typing import NamedTuple

from bot.engine.state import enemy_of
from bot.games.netepic.abilities.holding import has
from bot.games.netepic.battle import Epic
from bot.games.netepic.modifiers import may
from bot.games.netepic.records import Order
from bot.games.netepic.tables import table_of
from bot.games.netepic.turn.initiative import ChooseWhoStarts
from bot.tabletop.units import Model, Unit

BLAST, COUNTER, MARCH = "psychic-blast", "counter-attack", "forced-march"
INSPIRATION, CONFUSED, BREAKDOWN = "divine-inspiration", "confused", "mechanical-problems"
AMMO, ESCAPE, STRATEGY, ORBITAL = (
    "low-on-ammo",
    "escape-fate",
    "brilliant-strategy",
    "orbital-barrage",
)
LINE: tuple[Order, ...] = ("charge", "advance", "first fire")

UNTIL_FOUGHT = ("Movement", "First Fire", "Close combat", "Advance fire")
# Those not named can be played in any phase.
PHASES = {
    STRATEGY: ("Orders",),
    **dict.fromkeys((MARCH, CONFUSED, BREAKDOWN, ORBITAL), ("Movement",)),
    **dict.fromkeys((COUNTER, AMMO), UNTIL_FOUGHT),
}


def _is_led(view: Epic, unit: Unit) -> bool:
    return view.all_have(unit, "command") or bool(has(view, "hq", unit.members[-1]))


def _can_march(view: Epic, unit: Unit) -> bool:
    is_still = view.troops[unit.id].order in ("first fire", "fall back")
    on_foot = view.kind(unit) in ("infantry", "cavalry")
    return on_foot and unit.present and not is_still and may(view, "move", unit)


def _has_to_move(view: Epic, unit: Unit) -> bool:
    is_waiting = not view.troops[unit.id].activated and may(view, "activate", unit)
    return is_waiting and view.kind(unit) != "titan"


def _can_be_confused(view: Epic, unit: Unit) -> bool:
    has_orders = view.troops[unit.id].order in ("sealed", *LINE)
    return has_orders and _has_to_move(view, unit) and not _is_led(view, unit)


class Aim(NamedTuple):
    """Whom a card can fall on. Each is meant for one side, which is offered first."""

    hostile: bool
    suits: Callable[[Epic, Unit], bool]


AIMS = {
    COUNTER: Aim(
        False, lambda view, u: view.kind(u) not in ("superheavy", "titan") and not _is_led(view, u)
    ),
    MARCH: Aim(False, _can_march),
    INSPIRATION: Aim(False, lambda view, unit: bool(view.card_of(unit).card.morale)),
    CONFUSED: Aim(True, _can_be_confused),
    BREAKDOWN: Aim(True, _has_to_move),
    AMMO: Aim(True, lambda view, unit: not view.troops[unit.id].fired),
    ORBITAL: Aim(True, lambda view, unit: unit.present and view.kind(unit) != "flier"),
}


def targets(view: Epic, side: int, card: str) -> list[Unit]:
    if card == BLAST:
        return [view.units[n] for n in dict.fromkeys(one.unit for one, _ in in_sight(view, side))]
    hostile, suits = AIMS[card]
    sides = (enemy_of(side), *[side] * (card == CONFUSED)) if hostile else (side,)
    return [unit for whose in sides for unit in view.alive(whose) if suits(view, unit)]


def in_sight(view: Epic, side: int) -> list[tuple[Model, Model]]:
    """Each model that a psyker can blast, with that psyker."""
    psykers = [model for model in view.standing(side) if view.stand(model).has("psyker")]
    return [
        (one.model, view.model(psyker))
        for psyker, seen in table_of(view).sightings(psykers, view.standing(enemy_of(side))).items()
        for one in seen
        if one.distance <= view.figure(BLAST, "range") and may(view, "be shot", one.model)
    ]


def why_not_play(view: Epic, side: int, card: str) -> str:
    title = view.title(card)
    if card == ESCAPE:
        return f"{title} only answers the enemy's card."
    if view.phase not in PHASES.get(card, (view.phase,)):
        return f"{title} cannot be played now. Its time: {view.entry(card).badges[0]}."
    is_rolled = any(isinstance(one.question, ChooseWhoStarts) for one in view.decisions)
    if card == STRATEGY and is_rolled:
        return f"{title} has to be played before the initiative is rolled."
    if card == STRATEGY or targets(view, side, card):
        return ""
    psyker = f"{title} needs a psyker of yours who has an enemy in range and in sight."
    return psyker if card == BLAST else f"There is nobody on whom to play {title}."

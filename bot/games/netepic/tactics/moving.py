"""Where the bot sends a detachment."""

from math import dist
from statistics import mean

from bot.engine.fields import Field
from bot.engine.policy import Brief, best, first, offered
from bot.engine.scene import Point
from bot.games.netepic.battle import Epic
from bot.games.netepic.moves import strides, transports
from bot.games.netepic.records import Order
from bot.games.netepic.tables import table_of
from bot.games.netepic.tables.table import SHORTEST
from bot.games.netepic.tactics import missions
from bot.games.netepic.turn import orders
from bot.games.netepic.turn.close_combat import caf
from bot.tabletop.units import Unit

# In centimetres: how near is near enough to a goal, and how much further an objective counts as
# being when it is ours, or when a friend is nearer to it.
ARRIVED, OURS, CROWDED = 8, 50, 25
# Those that stand go first, so that chargers see where the enemy has gone.
SEQUENCE: tuple[Order, ...] = ("first fire", "advance", "command", "charge")


def goal(view: Epic, unit: Unit) -> Point:
    """The objective that needs it most, or else the nearest enemy. A flier can hold none."""
    if place := missions.errand(view, unit):
        return place
    friends = [other.at for other in view.on_table(unit.side) if other is not unit]

    def cost(at: Point, side: int | None) -> float:
        away = dist(at, unit.at)
        rivals = sum(dist(at, friend) < min(away, CROWDED) for friend in friends)
        return away + OURS * (side == unit.side) + CROWDED * rivals

    objectives = [(cost(one.at, one.side), one.at) for one in view.objectives()]
    enemies = [(dist(one.at, unit.at), one.at) for one in view.enemies(unit.side)]
    holds = objectives and view.kind(unit) != "flier"
    return min(objectives if holds else enemies, default=(0, unit.at))[1]


def odds(view: Epic, unit: Unit, enemy: Unit) -> float:
    """Above 0 if it would likely win a close combat."""
    own, theirs = (mean(caf(view, model) for model in one.living) for one in (unit, enemy))
    return own - theirs + 2 * (unit.models >= 2 * enemy.models) - 0.5


def chosen_unit(brief: Brief[Epic], field: str = "unit") -> Unit:
    key = brief.answers.get(field)
    return brief.view.units[int(key.removeprefix("u")) if key else brief.question.unit]


def commands(brief: Brief[Epic], unit: Unit) -> bool:
    """The computer leaves an ally's detachments alone."""
    return unit.seat == brief.seat.id or not brief.seat.computer


def point_text(place: Point) -> str:
    return f"{place.x:g},{place.y:g}"


def can_move(field: Field) -> bool:
    return "north-edge" in offered(field)


def activate(brief: Brief[Epic], field: Field) -> str | None:
    view = brief.view
    if not view.measured:
        return None

    def haste(unit: Unit | None) -> float:
        """Passengers wait for their transport."""
        if unit is None or not commands(brief, unit):
            return 0
        order = orders.known_order(view, unit)
        is_last = unit.absent or order not in SEQUENCE
        return 1 if is_last else 1 + len(SEQUENCE) - SEQUENCE.index(order)

    return best(field, haste) if field.name == "unit" else move(brief, field)


def move(brief: Brief[Epic], field: Field) -> str | None:
    view, unit = brief.view, chosen_unit(brief)
    if field.name == "how":
        carrier = transports.carrier_of(view, unit)
        riding = carrier and dist(carrier.at, goal(view, carrier)) > 2 * ARRIVED and view.turn < 2
        riding = riding or (carrier and missions.is_leaving(view, unit))
        strikes = (key for key in offered(field) if key.startswith(("deep-strike", "impersonate")))
        return None if riding else first(field, "out", *strikes, "edge")
    if field.name != "to":
        return None
    if unit.absent:
        return offered(field)[0]
    lifts = (key for key in offered(field) if key.startswith("board-"))
    if unit.id == view.mission.spy and (lift := next(lifts, None)):
        return lift
    foes = [] if missions.is_leaving(view, unit) else view.enemies(unit.side)
    enemies = sorted(foes, key=lambda one: -odds(view, unit, one))
    weaker = (f"charge-{one.id}" for one in enemies if odds(view, unit, one) > 0)
    if charge := first(field, *weaker):
        return charge
    to, busy = goal(view, unit), table_of(view).engaged() & {model.id for model in unit.living}
    is_there = dist(unit.at, to) <= ARRIVED / 2 and not missions.must_reach(view, unit, to)
    stays = busy or is_there or not can_move(field)
    return None if stays or _is_blocked(brief, unit, to) else point_text(to)


def _is_blocked(brief: Brief[Epic], unit: Unit, to: Point) -> bool:
    view, question = orders.turned_up(brief.view, unit), brief.question
    if isinstance(question, strides.MoveOn):
        distance = question.distance
    else:
        distance = strides.allowance(view, unit, view.troops[unit.id].order)
    return view.march(unit.living, [to], distance).cost < SHORTEST


def strafe(brief: Brief[Epic], field: Field) -> str | None:
    if field.name == "to":
        enemies = sorted(brief.view.enemies(brief.seat.side), key=lambda u: -u.points)
        return first(field, *(f"u{unit.id}" for unit in enemies))
    return first(field, "yes")

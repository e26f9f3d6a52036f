"""What the computer does in either edition: take objectives, shoot and charge where it pays."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import dist, inf
from typing import Any

from bot.editions import scoring
from bot.editions.attacks import charges, charging, fights
from bot.editions.attacks.gunnery import Gunnery
from bot.editions.attacks.salvos import expected
from bot.editions.battle import Battle
from bot.editions.movement import moves
from bot.editions.rules.rule import AttackKind, Case
from bot.engine.fields import Field
from bot.engine.form import Form
from bot.engine.policy import Brief, Policy, best, first, offered
from bot.engine.scene import Marker, Point
from bot.engine.state import Seat
from bot.refusal import Refusal
from bot.tabletop.geometry import apart
from bot.tabletop.movement.marching import March
from bot.tabletop.units import Unit

# A unit keeps still if it can expect to destroy this share of its own worth from there.
WORTH_HOLDING = 0.12
LONG_ODDS = 0.25
FOES_WEIGHED = 3
# Beyond this, in inches, it hurries towards whatever it wants to charge.
CHARGE_RANGE = 9
SHARED = frozenset({"ed.manoeuvre", "ed.shoot", "ed.declare-charge"})
CODEX = "It uses no codex abilities, and no psychic power whose effect is left to the players."
ON_THEIR_OWN_TABLE = (
    "It cannot see your table. Move, shoot and fight for it with your own dice, and record losses."
)


def worth(unit: Unit, wounds: float) -> float:
    """Of so many of its wounds, in points."""
    whole = sum(profile.count * profile.stats.get("W", 1) for profile in unit.profiles)
    return min(wounds, sum(model.wounds for model in unit.living)) * max(1, unit.points) / whole


def fire_gain(view: Battle, unit: Unit, target: Unit, kind: AttackKind = "shot") -> float:
    gunnery = Gunnery(view, unit, kind)
    return worth(target, expected(view, gunnery.best(gunnery.shots(Form({}), target))))


def fight_gain(view: Battle, unit: Unit, target: Unit) -> float:
    return worth(target, expected(view, fights.blows(view, unit.living, target)))


def charge_gain(view: Battle, unit: Unit, target: Unit) -> float:
    """Those who strike first are struck back by fewer."""
    return fight_gain(view, unit, target) - fight_gain(view, target, unit) / 2


def volunteers(view: Battle, seat: Seat) -> str | None:
    return None if seat.id in view.forces else "army"


def sees(view: Battle, *_: object) -> bool:
    """Whether the bot has the positions that its choices go by."""
    return view.table.measures


def by_sight(policy: Policy[Any]) -> Policy[Any]:
    """On the players' own table, it takes the default instead."""
    return lambda brief, field: policy(brief, field) if sees(brief.view) else None


def caveat(view: Battle) -> str:
    return CODEX if sees(view) else ON_THEIR_OWN_TABLE


def army(brief: Brief[Battle], field: Field) -> str:
    """It varies with the players' names, having no dice."""
    samples, names = offered(field), "".join(seat.name for seat in brief.view.seats)
    return samples[(sum(map(ord, names)) + len(brief.view.units)) % len(samples)]


def most_valuable(brief: Brief[Any], field: Field) -> str | None:
    return best(field, lambda unit: worth(unit, 1) if isinstance(unit, Unit) else 0)


def _next_unit(brief: Brief[Battle], field: Field) -> str | None:
    """Passengers go before their transports."""
    view, own = brief.view, brief.seat.id
    return best(
        field, lambda unit: 1 + (unit.id in view.aboard) if unit and unit.seat == own else 0
    )


def _acting(brief: Brief[Battle], field: str = "unit") -> Unit:
    if field in brief.answers:
        return brief.view.units[int(brief.answers[field].removeprefix("u"))]
    view, question = brief.view, brief.question
    unit: Unit = next(unit for unit in question.units(view) if not question.why_not(view, unit))
    return unit


@by_sight
def manoeuvre(brief: Brief[Battle], field: Field) -> str | None:
    if field.name == "unit":
        return _next_unit(brief, field)
    view, unit = brief.view, _acting(brief)
    if field.name != "to":
        return None
    if unit.absent:
        return first(field, "yes") or set_down(brief, field)
    for order in _orders(view, unit):
        with suppress(Refusal):
            if order in offered(field) or ("," in order and field.read(order)):
                return order
    return None


def set_down(brief: Brief[Any], field: Field) -> str | None:
    """As near to the enemy as it can."""
    foes = brief.view.enemies(brief.seat.side)

    def nearness(march: object) -> float:
        if not isinstance(march, March):
            return 0
        return 1 / (1 + min((dist(march.path[-1], foe.at) for foe in foes), default=0))

    return first(field, "yes") or best(field, nearness)


def _orders(view: Battle, unit: Unit) -> Iterator[str]:
    """What it would like to do, in order. The first that is legal is done."""
    if locked := view.table.locked(unit):
        yield "fall-back" if charge_gain(view, unit, locked[0]) < 0 else "pass"
        return
    foes, speed = view.table.enemies(unit, inf)[:FOES_WEIGHED], moves.speed(view, unit)[0]
    gaps = {foe.id: apart(unit.living, foe.living) for foe in foes}
    fire = max((fire_gain(view, unit, foe) for foe in foes), default=0)
    guns = max(Gunnery(view, unit).ranges.values(), default=0)
    # It gives up its shots only if a plain move would bring nobody within its reach.
    idle = not fire and min(gaps.values(), default=inf) > speed + max(CHARGE_RANGE, guns)
    gains = {f.id: charge_gain(view, unit, f) for f in foes if gaps[f.id] <= speed + CHARGE_RANGE}
    if gains and max(gains.values()) > fire:
        yield _to(view, view.units[max(gains, key=gains.__getitem__)].at)
    if goal := _objective(view, unit):
        if view.table.finds(unit, scoring.at(goal)) or fire > 2 * WORTH_HOLDING * unit.points:
            yield "pass"
        yield _to(view, goal.at, hurry=idle and dist(unit.at, goal.at) > speed)
    if foes and fire < WORTH_HOLDING * unit.points:
        yield _to(view, foes[0].at, hurry=idle)


def _objective(view: Battle, unit: Unit) -> Marker | None:
    """Each objective is left to the unit that is nearest, if that has no nearer one."""
    friends = view.on_table(unit.side)
    pairs = sorted(
        ((friend, marker) for friend in friends for marker in _could_hold(view, friend)),
        key=lambda pair: dist(pair[0].at, pair[1].at) * (2 if pair[0].size == 1 else 1),
    )
    given: dict[int, Marker] = {}
    for friend, marker in pairs:
        if friend.id not in given and marker not in given.values():
            given[friend.id] = marker
    return given.get(unit.id)


def _could_hold(view: Battle, unit: Unit) -> Sequence[Marker]:
    if view.why_not("hold objectives", Case(unit)):
        return ()
    if moves.why_still(view, unit):
        return [one for one in view.objectives() if view.table.finds(unit, scoring.at(one))]
    return view.objectives()


def _to(view: Battle, place: Point, hurry: bool = False) -> str:
    x, y = view.ground.nearest_on_table(place)
    return f"{'run ' * hurry}{x:.1f},{y:.1f}"


@by_sight
def shoot(brief: Brief[Battle], field: Field) -> str | None:
    if field.name == "firer":
        return _next_unit(brief, field)
    view, unit = brief.view, _acting(brief, "firer")
    return best(field, lambda foe: fire_gain(view, unit, foe) if isinstance(foe, Unit) else 0)


@by_sight
def charge(brief: Brief[Battle], field: Field) -> str | None:
    if field.name == "unit":
        return _next_unit(brief, field)
    view, unit = brief.view, _acting(brief)

    def promise(foe: object) -> float:
        if not isinstance(foe, Unit) or (gain := charge_gain(view, unit, foe)) <= 0:
            return 0
        approach = view.table.approach(Form({}), unit, foe, charging.LONGEST)
        odds = charges.chance(view, unit, foe, approach) if approach else 0
        if odds <= LONG_ODDS:
            return 0
        watchful = charging.may_fire_overwatch(view, foe, unit)
        return gain * odds - (fire_gain(view, foe, unit, "overwatch") if watchful else 0)

    return best(field, promise)


def fight(brief: Brief[Any], field: Field) -> str | None:
    """The dearest unit first, against whoever it hurts most."""
    if field.name == "unit":
        return best(field, lambda unit: 1 + unit.points if unit else 0)
    if field.name != "target":
        return None
    view, unit = brief.view, _acting(brief)
    return best(field, lambda foe: 1 + fight_gain(view, unit, foe) if foe else 0)


POLICIES: dict[str, Policy[Any]] = {
    "army": army,
    "ed.manoeuvre": manoeuvre,
    "ed.set-down": set_down,
    "ed.shoot": shoot,
    "ed.declare-charge": charge,
}

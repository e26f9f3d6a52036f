"""Moving: charge when that pays, and otherwise advance or hold by the unit's guns."""

from collections.abc import Iterator
from contextlib import suppress
from math import dist

from bot.engine.fields import Field
from bot.engine.policy import Brief, best, offered
from bot.engine.scene import Point
from bot.engine.state import enemy_of
from bot.games.dark_millennium.battle import Battle
from bot.games.dark_millennium.measured import modifiers
from bot.games.dark_millennium.measured.fire import shots
from bot.games.dark_millennium.measured.fire.aiming import Aiming, must_stand
from bot.games.dark_millennium.measured.moves import minderz, moving
from bot.games.dark_millennium.measured.moves.charging import in_charge_range
from bot.games.dark_millennium.tactics import missions
from bot.games.dark_millennium.tactics.deployment import flanker
from bot.games.dark_millennium.tactics.worth import (
    charge_gain,
    damage,
    gun_range,
    is_brawler,
    worth,
)
from bot.refusal import Refusal
from bot.tabletop.geometry import along, apart
from bot.tabletop.movement.marching import March
from bot.tabletop.sighting.rangefinder import Rangefinder
from bot.tabletop.sighting.shelter import shelters
from bot.tabletop.units import Unit

# A unit holds its ground if it can expect to kill this share of its own worth from there.
WORTH_HOLDING = 0.03
# How far behind the middle of a squad a character keeps.
IN_THE_REAR = 3


def manoeuvre(brief: Brief[Battle], field: Field) -> str | None:
    view = brief.view
    if field.name == "unit":
        return _next_unit(brief, offered(field))
    if field.name != "to":
        return None
    unit = view.units[int(brief.answers["unit"].removeprefix("u"))]
    if unit.absent and unit is flanker(view, brief.seat) and view.turn == 1:
        return None
    if unit.absent:
        return best(field, lambda march: _arrival(view, unit, march))
    for order in _orders(view, unit):
        with suppress(Refusal):
            if order in offered(field) or ("," in order and field.read(order)):
                return order
    return None


def _next_unit(brief: Brief[Battle], keys: list[str]) -> str | None:
    """Chargers go first, and characters last so that they can follow their squads."""
    view = brief.view
    waiting = [unit for unit in view.acting(brief.seat.side) if f"u{unit.id}" in keys]
    own = [unit for unit in waiting if unit.seat == brief.seat.id]
    if charger := next((unit for unit in own if any(_charges(view, unit))), None):
        return f"u{charger.id}"
    # Any other move would bar a human teammate's charges.
    if any(not view.seat(u.seat).computer and _in_charge_range(view, u) for u in waiting):
        return None
    return next((f"u{u.id}" for u in sorted(own, key=lambda u: u.kind == "character")), None)


def _arrival(view: Battle, unit: Unit, march: March | None) -> float:
    """The nearer to the enemy, the better."""
    if not march:
        return 0
    distances = (dist(march.path[-1], foe.at) for foe in view.on_table(enemy_of(unit.side)))
    return 1 / (1 + min(distances, default=0))


def _in_charge_range(view: Battle, unit: Unit) -> list[Unit]:
    return in_charge_range(view, unit, Rangefinder(view.enemies(unit.side)))


def _charges(view: Battle, unit: Unit) -> Iterator[str]:
    """Those that promise more than standing and shooting, the best first."""
    if foes := _in_charge_range(view, unit):
        gains = {f.id: charge_gain(view, unit, f) * missions.priority(view, f) for f in foes}
        instead = _firepower(view, unit)
        ranked = sorted(gains, key=lambda foe: -gains[foe])
        yield from (f"charge-{foe}" for foe in ranked if gains[foe] > instead)


def _firepower(view: Battle, unit: Unit) -> float:
    targets = Aiming(view).targets(unit.living)
    return max((damage(view, shots.best(view, some)) for some in targets), default=0)


def _orders(view: Battle, unit: Unit) -> Iterator[str]:
    """What the unit would like to do, in order. The first that is legal is done."""
    yield "guns"
    if goal := missions.errand(view, unit):
        yield _to(view, goal, hurry=dist(unit.at, goal) > moving.paces(view, unit.living)[0])
    yield from _charges(view, unit)
    if not (enemies := view.on_table(enemy_of(unit.side))):
        return
    foe = min(enemies, key=lambda enemy: apart(unit.living, enemy.living))
    # Minderz follow their Warphead, so he who followed them would walk off the battle.
    friends = (friend for friend in view.on_table(unit.side) if friend.kind == "squad")
    squads = [squad for squad in friends if not minderz.are_minderz(view, squad)]
    if unit.kind == "character" and squads and not modifiers.has(view, unit.living[0], "large"):
        escort = min(squads, key=lambda squad: (squad.broken, dist(squad.at, unit.at))).at
        place = along(foe.at, escort, dist(foe.at, escort) + IN_THE_REAR)
        if (away := dist(unit.at, place)) > IN_THE_REAR / 2:
            yield _to(view, place, hurry=away > moving.paces(view, unit.living)[0])
    elif is_brawler(view, unit):
        prey = [enemy for enemy in enemies if charge_gain(view, unit, enemy) > 0] or [foe]
        yield _closing(view, unit, min(prey, key=lambda enemy: dist(unit.at, enemy.at)))
    else:
        yield from _with_guns(view, unit, foe)


def _with_guns(view: Battle, unit: Unit, foe: Unit) -> Iterator[str]:
    usual = moving.paces(view, unit.living)[0]
    heavy = any(must_stand(view, m, arm) for m in unit.living for arm in view.arms(m))
    seeks_cover = not (unit.is_vehicle or view.in_cover(unit))
    near = [at for _, at in shelters(view.ground, unit.at)[:2] if dist(unit.at, at) <= usual]
    if _firepower(view, unit) > WORTH_HOLDING * worth(unit):
        if seeks_cover and near and not heavy:
            yield _to(view, near[0])
        return
    if apart(unit.living, foe.living) <= gun_range(view, unit) and is_brawler(view, foe):
        yield "overwatch"
    if seeks_cover:
        ahead = (at for at in near if dist(at, foe.at) < dist(unit.at, foe.at) - usual / 2)
        yield from (_to(view, place) for place in ahead)
    yield _closing(view, unit, foe)


def _closing(view: Battle, unit: Unit, foe: Unit) -> str:
    """It runs unless a walk would bring its guns to bear."""
    reach = gun_range(view, unit) + moving.paces(view, unit.living)[0]
    distance = apart(unit.living, foe.living)
    if distance > reach or not (unit.is_vehicle or view.sight().visible(unit.living, foe.living)):
        return _to(view, foe.at, hurry=True)
    # A vehicle that cannot fight stops well short.
    driven = modifiers.is_driven(view, unit.living[0])
    return _to(view, along(unit.at, foe.at, distance / 2) if driven else foe.at)


def _to(view: Battle, place: Point, hurry: bool = False) -> str:
    x, y = view.ground.nearest_on_table(place)
    return f"{'run ' * hurry}{x:.1f},{y:.1f}"

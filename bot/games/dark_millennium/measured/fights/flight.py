"""What becomes of a unit that breaks."""

from collections import Counter
from functools import partial
from math import dist

import shapely

from bot.engine.scene import Point, centre
from bot.engine.state import enemy_of
from bot.engine.wording import bold
from bot.games.dark_millennium.battle import Action, Battle
from bot.games.dark_millennium.measured import modifiers
from bot.games.dark_millennium.measured.damage.toll import Toll
from bot.games.dark_millennium.measured.fights import combat
from bot.games.dark_millennium.measured.fights.combat import Fighter, Tally
from bot.games.dark_millennium.measured.moves import crews, moving
from bot.tabletop.battlefield import towards_enemy
from bot.tabletop.geometry import bearing, in_arc
from bot.tabletop.sighting.shelter import shelters
from bot.tabletop.units import Model, Unit

# Cover is worth running for if it lies in this arc, facing away from the nearest enemy.
SAFE_ARC = 200
# This near to a refuge, a unit has had all the good of it that it will get.
ARRIVED = 1


def rout(play: Action, unit: Unit) -> None:
    unit.broken, unit.shaken = True, False
    withdraw(play, unit)


def withdraw(play: Action, unit: Unit) -> None:
    play.state.note_conduct(unit, overwatch=False)
    _break_off(play, unit)
    if unit.alive and not disperse(play, unit):
        _flee(play, unit)


def _break_off(play: Action, unit: Unit) -> None:
    battle, toll = play.state, Toll(play)
    facing = [(pair[unit.side], pair[enemy_of(unit.side)]) for pair in modifiers.in_contact(battle)]
    caught = [(own, foe) for own, foe in facing if own.unit == unit.id and _holds(battle, foe)]
    fought: Counter[int] = Counter()
    tally = Tally(len(caught))
    for own, foe in caught:
        if own.alive and foe.alive and not (fought[own.id] and fought[foe.id]):
            combat.fight(toll, Fighter(foe, fought[own.id]), Fighter(own, fleeing=True), tally)
            fought.update((own.id, foe.id))
    if caught:
        toll.report("combat", tally.under(f"{bold(unit.name)} broke off."))


def _holds(battle: Battle, foe: Model) -> bool:
    unfit = battle.unit_of(foe).broken or moving.is_astray(battle, foe)
    return not (unfit or combat.is_helpless(battle, foe))


def is_too_few(battle: Battle, unit: Unit, models: int) -> bool:
    """Whether it would be removed with just so many."""
    percent = battle.figure("broken-troops", "removed_percent")
    return unit.broken and 100 * models <= percent * unit.size


def disperse(play: Action, unit: Unit) -> bool:
    if gone := unit.present and is_too_few(play.state, unit, unit.models):
        remove(play, unit, "is too few to go on")
    return gone


def remove(play: Action, unit: Unit, why: str) -> None:
    toll = Toll(play)
    for model in unit.living:
        toll.remove(model)
    toll.report("removed", f"{unit.name} {why}.")


def _flee(play: Action, unit: Unit) -> None:
    battle = play.state
    engaged = bool(modifiers.locked(battle) & {model.id for model in unit.living})
    if unit.broken and battle.in_cover(unit) and not engaged:
        if not unit.hidden:
            play.announce("hid", f"{unit.name} hid in cover.")
        unit.hidden = True
    elif movers := moving.able_to_move(battle, unit):
        if unit.kind == "battery" and unit.broken:
            crews.abandon_guns(play, unit)
        distance = play.roll_figure("broken-troops", "flee")
        march = battle.march(movers, [_refuge(battle, unit, engaged)], distance)
        battle.note_conduct(unit, fled=True, ordered=True)
        battle.note_move(unit, march, "rushed")
        length = battle.ground.length(march.cost)
        gone = dist(centre(model.at for model in movers), centre(march.spots.values()))
        did = f"fled {length}" if gone > ARRIVED else "had nowhere left to flee"
        play.announce("fled", f"{unit.name} {did}.")
        moving.make(play, march)


def _refuge(battle: Battle, unit: Unit, engaged: bool) -> Point:
    """Nobody runs for cover past the enemy, or into the place where it is caught."""
    foe = moving.nearest_enemy(battle, unit.living)
    away = bearing(battle.unit_of(foe).at, unit.at) if foe else towards_enemy(enemy_of(unit.side))
    runner = unit.living[0].model_copy(update={"at": unit.at, "facing": away})
    cover = [] if engaged else shelters(battle.ground, unit.at)
    untried = (place for _, place in cover if dist(place, unit.at) > ARRIVED)
    safe = (place for place in untried if in_arc(runner, place, SAFE_ARC))
    clear = (place for place in safe if not _passes_an_enemy(battle, unit, place))
    return next(clear, battle.guide(unit.side).to_edge(unit.at, away))


def _passes_an_enemy(battle: Battle, unit: Unit, refuge: Point) -> bool:
    """Whether the way there brings another enemy closer than the nearest is now."""
    way = shapely.LineString([unit.at, refuge])
    foes = sorted((foe.at for foe in battle.enemies(unit.side)), key=partial(dist, unit.at))
    return any(way.distance(shapely.Point(foe)) < dist(unit.at, foes[0]) for foe in foes[1:])

"""Powers that throw models and templates about."""

from math import dist

import shapely

from bot.dice.special import roll_scatter
from bot.engine.scene import Area, Point
from bot.engine.wording import bold
from bot.games.dark_millennium.measured import modifiers
from bot.games.dark_millennium.measured.damage import harm, psychic, vehicles
from bot.games.dark_millennium.measured.damage.toll import Hit, Toll
from bot.games.dark_millennium.measured.modifiers import stat
from bot.games.dark_millennium.measured.moves import moving
from bot.games.dark_millennium.measured.powers import attacks, travelling
from bot.games.dark_millennium.psychic.casts import Cast, InPlay
from bot.tabletop import templates
from bot.tabletop.geometry import TOUCH, bearing, offset, point
from bot.tabletop.units import Model


def unsettle(toll: Toll, vehicle: Model) -> None:
    vehicles.swerve(toll.battle, vehicle)
    toll.say(f"{toll.battle.unit_of(vehicle).name} is {bold('out of control')} on its next move")


def kop_dis(toll: Toll, cast: Cast) -> None:
    hit = psychic.hit_of(toll.battle, cast)
    for one in [one for one in toll.battle.in_play if one.id == cast.pushes]:
        _push(toll, one, hit.source, psychic.rolled(toll, cast, "distance"))
    for victim in attacks.unwarded(toll, cast):
        _hurl(toll, victim, hit, psychic.rolled(toll, cast, "distance"))


def _push(toll: Toll, one: InPlay, source: Point, distance: int) -> None:
    assert one.area
    toll.say(f"{toll.battle.title(one.cast.power)} was pushed away")
    to = templates.shifted(one.area, bearing(source, one.area.at), distance)
    travelling.move(toll, one, to)
    if "movement" in one.rule.blocks:
        eldritch_storm(toll, one.cast.over(to))


def _hurl(toll: Toll, victim: Model, hit: Hit, distance: int) -> None:
    battle, start = toll.battle, victim.at
    stopped, met = moving.throw(toll.play, victim, bearing(hit.source, start), distance)
    crash = f", into {battle.name_of(met) if met else 'something solid'}" if stopped else ""
    how_far = battle.ground.length(dist(start, victim.at))
    toll.say(f"{battle.name_of(victim)} was thrown {how_far}{crash}")
    if stopped:
        harm.strike(toll, victim, hit.unwardable)
    if met:
        harm.strike(toll, met, hit)


def hammer_of_fury(toll: Toll, cast: Cast) -> None:
    battle, card = toll.battle, toll.battle.entry(cast.power)
    hit, distance, troops = psychic.hit_of(battle, cast), card.number("distance"), []
    # The furthest go first, to make room for the rest.
    for victim in sorted(attacks.unwarded(toll, cast), key=lambda m: -dist(m.at, hit.source)):
        if modifiers.is_vehicle(battle, victim):
            _hammer_vehicle(toll, victim, hit)
        else:
            harm.strike(toll, victim, hit.unwardable)
            troops.append(victim)
    for victim in troops:
        if victim.alive and stat(battle, victim, "S") < card.number("immovable"):
            moving.throw(toll.play, victim, bearing(hit.source, victim.at), distance)
            toll.tally(f"Thrown back up to {battle.ground.length(distance)}")


def _hammer_vehicle(toll: Toll, vehicle: Model, hit: Hit) -> None:
    battle = toll.battle
    for location in battle.datafax(vehicle).locations:
        harm.strike_at(toll, vehicle, location, hit)
    if vehicle.alive and battle.has_moved(vehicle):
        unsettle(toll, vehicle)


def eldritch_storm(toll: Toll, cast: Cast) -> None:
    battle, hit = toll.battle, psychic.hit_of(toll.battle, cast)
    assert cast.area
    for victim in attacks.unwarded(toll, cast):
        if modifiers.is_vehicle(battle, victim):
            unsettle(toll, victim)
            continue
        [scatter] = roll_scatter(1, toll.play)
        rim = _rim(cast.area, victim, scatter.degrees)
        outside = victim.model_copy(update={"at": rim})
        moving.put(toll.play, victim, moving.free_spot(battle, outside, rim) or victim.at)
        battle.mark(victim, "pinned", "shooting-ends")
        toll.tally("Thrown out of the storm, and pinned for a turn")
        if scatter.hit:
            toll.tally("HIT on the scatter die")
            harm.strike(toll, victim, hit.unwardable)


def _rim(storm: Area, model: Model, heading: int) -> Point:
    """Where it is first clear of the storm, going that way."""
    clear = storm.radius + model.radius + TOUCH
    way = shapely.LineString([model.at, offset(model.at, heading, 2 * clear)])
    return point(*way.intersection(shapely.Point(storm.at).buffer(clear)).coords[-1])

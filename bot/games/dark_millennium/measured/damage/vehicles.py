"""Hits on vehicles: the location, its armour and its damage table."""

from collections.abc import Sequence
from functools import cache

from bot.dice.odds.exact import odds
from bot.engine.events import EVERYONE
from bot.engine.wording import bold
from bot.games.dark_millennium.army.armoury import Damage, Location
from bot.games.dark_millennium.battle import Battle
from bot.games.dark_millennium.measured import charts, modifiers
from bot.games.dark_millennium.measured.damage.toll import Hit, Toll
from bot.tabletop.geometry import gap, in_arc
from bot.tabletop.sighting.sight import cover
from bot.tabletop.units import Model

SCORES = range(1, 7)
WRECKING: tuple[Damage, ...] = ("destroyed", "explodes")
RESULTS: dict[Damage, str] = {
    "none": "no further harm",
    "shaken": "it cannot fire in its next turn",
    "slowed": "slowed",
    "swerves": "out of control on its next move",
    "immobilised": "immobilised",
    "destroyed": "destroyed",
    "explodes": "it exploded",
}


def penetration(battle: Battle, hit: Hit) -> str:
    if hit.penetration:
        return hit.penetration
    terms = [str(hit.strength), "D6", *([] if hit.damage.isdecimal() else [hit.damage])]
    if hit.kind in ("blow", "power"):
        bonus = charts.band("psychic-penetration", hit.strength)
        terms += [] if bonus == "None" else [str(bonus)]
    return "+".join(terms)


def armour(battle: Battle, vehicle: Model, location: Location, hit: Hit) -> int:
    """What the dice must reach, with the range allowed for."""
    rule = battle.entry("armour-penetration")
    front = in_arc(vehicle, hit.source, rule.number("front_arc"))
    thickness = location.front if front else location.side
    if not (hit.kind == "shot" and hit.attacker):
        return thickness
    bands = int(gap(hit.attacker, vehicle) // rule.number("per_range"))
    return thickness + bands * rule.number("penalty")


@cache
def _chance(dice: str, needs: int) -> float:
    return float(int(dice) >= needs) if dice.isdecimal() else odds(dice).chance_of_at_least(needs)


def _chance_to_pierce(battle: Battle, vehicle: Model, location: Location, hit: Hit) -> float:
    return _chance(penetration(battle, hit), armour(battle, vehicle, location, hit))


def can_pierce(battle: Battle, vehicle: Model, hit: Hit) -> bool:
    locations = battle.datafax(vehicle).locations
    return any(_chance_to_pierce(battle, vehicle, location, hit) for location in locations)


def chance_to_wreck(battle: Battle, vehicle: Model, location: Location, hit: Hit) -> float:
    fatal = (*WRECKING, "crew") if crew_left(battle, vehicle) == 1 else WRECKING
    share = sum(result in fatal for result in location.table) / len(location.table)
    return share and share * _chance_to_pierce(battle, vehicle, location, hit)


def location_on(battle: Battle, vehicle: Model, score: int) -> Location:
    return next(place for place in battle.datafax(vehicle).locations if score in place.on)


def aimed_location(battle: Battle, vehicle: Model, hit: Hit, score: int, shift: int) -> Location:
    """The best for the attacker within `shift` of the score, and not behind cover."""
    rolled = location_on(battle, vehicle, score)
    if not shift:
        return rolled
    near = [location_on(battle, vehicle, n) for n in SCORES if abs(n - score) <= shift]
    sheltered = cover(battle.ground, vehicle.at, hit.source) and location_on(battle, vehicle, 1)
    return weakest(battle, vehicle, [rolled, *(p for p in near if p != sheltered)], hit)


def roll_location(toll: Toll, vehicle: Model, hit: Hit, shift: int = 0) -> Location:
    score = toll.play.d6()
    rolled = location_on(toll.battle, vehicle, score)
    chosen = aimed_location(toll.battle, vehicle, hit, score, shift)
    if chosen != rolled:
        toll.say(f"Aim shifted from {rolled.name.lower()} to {chosen.name.lower()}")
    return chosen


def weakest(battle: Battle, vehicle: Model, locations: Sequence[Location], hit: Hit) -> Location:
    return max(locations, key=lambda place: chance_to_wreck(battle, vehicle, place, hit))


def pierce(
    toll: Toll, vehicle: Model, location: Location, hit: Hit, bonus: int = 0, halved: bool = False
) -> Damage | None:
    """None if the armour held. `bonus` is added on the damage table."""
    battle = toll.battle
    if halved:
        thinner = {face: -(-getattr(location, face) // 2) for face in ("front", "side")}
        location = location.model_copy(update=thinner)
    dice, needs = penetration(battle, hit), armour(battle, vehicle, location, hit)
    score = toll.total(dice, hit.attacker)
    struck = f"{battle.unit_of(vehicle).name}, {location.name.lower()}: {dice}"
    if score < needs:
        toll.note(f"{struck} fell short of armour {needs}", score)
        return None
    pierced = f"{struck} = {score} pierced armour {needs}"
    return roll_damage(toll, vehicle, location, pierced, hit, bonus)


def roll_damage(
    toll: Toll, vehicle: Model, location: Location, cause: str, hit: Hit, bonus: int = 0
) -> Damage:
    battle, unit = toll.battle, toll.battle.unit_of(vehicle)
    score = min(len(location.table), toll.total("D6", hit.attacker) + bonus)
    damage = location.table[score - 1]
    result = RESULTS.get(damage, "")
    unit.hurt |= damage != "none" and unit.is_single
    match damage:
        case "shaken":
            battle.mark(vehicle, "rattled")
        case "slowed" | "immobilised":
            battle.mark(vehicle, damage)
        case "swerves":
            swerve(battle, vehicle)
        case "weapon":
            result = _lose_weapon(toll, vehicle)
        case "crew":
            result = "a crewman was killed"
            battle.mark(vehicle, "crewman lost")
    if damage not in WRECKING and is_disabled(battle, vehicle):
        result += ", which disabled it"
    toll.say(f"{cause}. Damage {score}: {bold(result)}")
    if damage in WRECKING or is_disabled(battle, vehicle):
        toll.remove(vehicle, toll.slayer(hit))
    return damage


def swerve(battle: Battle, vehicle: Model) -> None:
    if not (battle.marked(vehicle, "swerving") or battle.marked(vehicle, "immobilised")):
        battle.mark(vehicle, "swerving")


def kill_crewman(toll: Toll, vehicle: Model) -> None:
    battle, unit = toll.battle, toll.battle.unit_of(vehicle)
    battle.mark(vehicle, "crewman lost")
    unit.hurt |= unit.is_single
    disabled = is_disabled(battle, vehicle)
    toll.say(f"{unit.name} lost {bold('a crewman')}{', which disabled it' * disabled}")
    if disabled:
        toll.remove(vehicle)


def crew_left(battle: Battle, vehicle: Model) -> int:
    return battle.datafax(vehicle).crew - len(battle.marked(vehicle, "crewman lost"))


def is_disabled(battle: Battle, vehicle: Model) -> bool:
    stranded = battle.marked(vehicle, "immobilised") and not battle.arms(vehicle)
    return crew_left(battle, vehicle) <= 0 or bool(stranded)


def is_exposed(battle: Battle, model: Model) -> bool:
    """Whether it is troops, or a vehicle whose crew are in the open."""
    return not (modifiers.is_vehicle(battle, model) and battle.datafax(model).enclosed)


def _lose_weapon(toll: Toll, vehicle: Model) -> str:
    battle = toll.battle
    mounts = {arm.mount: arm for arm in battle.arms(vehicle)}
    if not mounts:
        return "it had no weapon to lose"
    mount = toll.play.pick(sorted(mounts), EVERYONE)
    battle.mark(vehicle, "wrecked", of=mount)
    return f"{mounts[mount].weapon.name} destroyed"

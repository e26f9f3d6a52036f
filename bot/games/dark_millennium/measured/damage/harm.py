"""What a hit does: the roll to wound, each save in its turn, and the damage."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from bot.dice.attacks.editions import Step, score_to_wound
from bot.dice.odds.exact import odds
from bot.engine.form import Form
from bot.engine.wording import bold
from bot.games.dark_millennium.army.armoury import Location
from bot.games.dark_millennium.battle import Battle
from bot.games.dark_millennium.measured import charts, modifiers
from bot.games.dark_millennium.measured.damage import vehicles
from bot.games.dark_millennium.measured.damage.toll import Hit, Toll
from bot.games.dark_millennium.measured.modifiers import has, stat, subject_to
from bot.games.dark_millennium.psychic import lasting, wards
from bot.tabletop.geometry import within
from bot.tabletop.table import MeasuredTable
from bot.tabletop.units import Model

AUTOMATIC = 1
SHIELD = "psychic-shield"


class Save(NamedTuple):
    name: str
    needs: int
    dice: int = 1

    @property
    def chance(self) -> float:
        return Step("save", self.needs, 0, self.needs, self.dice).chance


def strike(toll: Toll, victim: Model, hit: Hit) -> None:
    if not victim.alive:
        return
    if modifiers.is_vehicle(toll.battle, victim):
        strike_at(toll, victim, vehicles.roll_location(toll, victim, hit), hit)
    elif not (hit.kind == "power" and not hit.past_wards and is_warded(toll, victim)):
        hurt(toll, victim, hit)


def strike_at(
    toll: Toll, vehicle: Model, location: Location, hit: Hit, bonus: int = 0, halved: bool = False
) -> bool:
    """Whether the hit got through the armour."""
    damage = vehicles.pierce(toll, vehicle, location, hit, bonus, halved) if vehicle.alive else None
    if damage == "explodes":
        explode(toll, vehicle)
    return damage is not None


def explode(toll: Toll, vehicle: Model) -> None:
    rule = toll.battle.entry("vehicle-damage")
    blast = Hit(kind="hazard", strength=rule.number("strength"), is_area=True, source=vehicle.at)
    with toll.caused_by("Explosion"):
        for model in within([vehicle], toll.battle.standing(), rule.number("within")):
            strike(toll, model, blast)


def wreck_weapon(toll: Toll, bearer: Model, mount: str) -> None:
    """That damages a vehicle. A battery counts its guns, so one that is wrecked is a loss."""
    battle, unit = toll.battle, toll.battle.unit_of(bearer)
    battle.mark(bearer, "wrecked", of=mount)
    unit.hurt |= unit.kind == "vehicle"
    unarmed = not any(arm.weapon.shoots for arm in battle.arms(bearer))
    disabled = modifiers.is_vehicle(battle, bearer) and vehicles.is_disabled(battle, bearer)
    if disabled or (unarmed and unit.kind == "battery"):
        toll.remove(bearer)


def hurt(toll: Toll, victim: Model, hit: Hit) -> None:
    """A hit on troops that is past any ward against powers."""
    if is_wounded(toll, victim, hit) and not is_saved(toll, victim, hit):
        wound(toll, victim, toll.damage(hit, victim), hit)


def is_wounded(toll: Toll, victim: Model, hit: Hit) -> bool:
    """The roll to wound."""
    needs = needs_to_wound(toll.battle, victim, hit)
    if needs is None:
        toll.tally(f"S{hit.strength} cannot wound T{stat(toll.battle, victim, 'T')}. Hits wasted")
        return False
    if needs == AUTOMATIC:
        toll.tally("Wounded without a roll")
    return needs == AUTOMATIC or toll.test("To wound", needs, hit.attacker, on=victim)


def inflict(toll: Toll, victim: Model, count: int, hit: Hit) -> None:
    """Wounds that a power deals with no roll. Each is saved by itself."""
    if modifiers.is_vehicle(toll.battle, victim):
        vehicles.kill_crewman(toll, victim)
    elif unsaved := sum(not is_saved(toll, victim, hit) for _ in range(count)):
        wound(toll, victim, unsaved, hit)


def needs_to_wound(battle: Battle, victim: Model, hit: Hit) -> int | None:
    if subject_to(battle, victim, "doom") or (hit.is_force and has(battle, victim, "daemon")):
        return AUTOMATIC
    return hit.wounds_on or score_to_wound(hit.strength, stat(battle, victim, "T"), 2)


def can_harm(battle: Battle, victim: Model, hit: Hit) -> bool:
    if modifiers.is_vehicle(battle, victim):
        return vehicles.can_pierce(battle, victim, hit)
    return bool(needs_to_wound(battle, victim, hit))


def is_saved(toll: Toll, victim: Model, hit: Hit) -> bool:
    return any(passes(toll, victim, save) for save in saves(toll.battle, victim, hit))


def passes(toll: Toll, victim: Model, save: Save) -> bool:
    if save.needs <= save.dice:
        toll.say(f"{save.name}: saved without a roll")
        return True
    return toll.save(save.name, save.needs, victim, save.dice)


def saves(battle: Battle, victim: Model, hit: Hit) -> Iterator[Save]:
    field = battle.profile(victim).stats.get("Field")
    banished = hit.is_force and has(battle, victim, "daemon")
    if field and not banished and (hit.allows_dodging or not has(battle, victim, "elusive")):
        yield Save("Field save", field)
    if subject_to(battle, victim, "iron-arm"):
        yield Save(battle.title("iron-arm"), battle.figure("iron-arm", "save"))
    if hit.allows_armour and (save := armour(battle, victim, hit)):
        yield save


def armour(battle: Battle, victim: Model, hit: Hit) -> Save | None:
    needs = battle.profile(victim).stats.get("Sv")
    if not needs:
        return None
    if hit.is_area and has(battle, victim, "flak"):
        needs = min(needs, charts.number("armour-saves", "Flak, against blasts and templates"))
    if modifiers.is_fortunate(battle, victim):
        needs -= battle.figure("fortune", "bonus")
    needs -= modifier_of(battle, hit.strength) if hit.save_modifier is None else hit.save_modifier
    dice = 2 if has(battle, victim, "terminator") or modifiers.is_frenzied(battle, victim) else 1
    return Save("Armour save", needs, dice) if needs <= 6 * dice else None


def modifier_of(battle: Battle, strength: int) -> int:
    return int(charts.band("strength-save-modifiers", strength))


def is_warded(toll: Toll, victim: Model) -> bool:
    """No ward covers a vehicle."""
    if modifiers.is_vehicle(toll.battle, victim):
        return False
    guards = wards.over(toll.battle, MeasuredTable(), Form({}), toll.battle.by_itself(victim))
    return any(toll.save(guard.title, guard.needs, victim) for guard in guards)


def wound(toll: Toll, victim: Model, wounds: int, hit: Hit) -> None:
    """Wounds that armour and fields have let through."""
    battle = toll.battle
    if hit.kind == "power" and _shield_holds(toll, victim):
        return
    if hit.kind != "power" and subject_to(battle, victim, SHIELD):
        wounds -= _cancelled(toll, victim, SHIELD, wounds)
    if subject_to(battle, victim, "aura-of-fire"):
        burnt = _cancelled(toll, victim, "aura-of-fire", wounds)
        wounds -= burnt
        if burnt and hit.kind == "blow" and hit.attacker and _can_burn(battle, hit.attacker):
            toll.tally("Blows that the flames turned on their striker")
            toll.take(hit.attacker, burnt, battle.unit_of(victim).side)
    if wounds and subject_to(battle, victim, "doom"):
        wounds *= 2
        if victim.wounds > 1:
            toll.say(f"Doom doubled the wounds to {bold(wounds)}")
    if battle.unit_of(victim).kind == "battery":
        # Its wounds are its crewmen, and a hit falls on one of them.
        toll.take(victim, min(wounds, 1), toll.slayer(hit))
        return
    # A model whose Wounds are halved falls that much sooner.
    withered = battle.profile(victim).stats.get("W", 1) - stat(battle, victim, "W")
    fatal = wounds and victim.wounds - wounds <= withered
    toll.take(victim, victim.wounds if fatal else wounds, toll.slayer(hit))


def _can_burn(battle: Battle, attacker: Model) -> bool:
    """A vehicle does not, and nor does the image that stands in for a Warlock."""
    return attacker is battle.model(attacker.id) and not modifiers.is_vehicle(battle, attacker)


def slay(toll: Toll, victim: Model) -> None:
    """A power kills it outright, whatever its wounds. On a vehicle, that is one of the crew."""
    if modifiers.is_vehicle(toll.battle, victim):
        vehicles.kill_crewman(toll, victim)
    elif not _shield_holds(toll, victim):
        toll.take_a_life(victim)


def _cancelled(toll: Toll, victim: Model, power: str, wounds: int) -> int:
    title, needs = toll.battle.title(power), toll.battle.figure(power, "save")
    return sum(toll.save(title, needs, victim) for _ in range(wounds))


def _shield_holds(toll: Toll, victim: Model) -> bool:
    battle = toll.battle
    shields = (one for one in modifiers.in_play(battle, SHIELD) if victim.id in one.subjects)
    if victim.id not in toll.shields and (shield := next(shields, None)):
        needs = battle.figure(SHIELD, "power_save")
        toll.shields[victim.id] = toll.save(battle.title(SHIELD), needs, victim)
        if toll.shields[victim.id]:
            toll.say("The shield held, and is spent")
            lasting.take_back(toll.play, shield)
    return toll.shields.get(victim.id, False)


def rain(toll: Toll, victims: Sequence[Model], hits: int, hit: Hit) -> None:
    """Each hit falls on the first of these that still stands."""
    for _ in range(hits):
        if victim := next((model for model in victims if model.alive), None):
            strike(toll, victim, hit)


def chance_to_kill(battle: Battle, victim: Model, hit: Hit) -> float:
    """Of one hit, counting a wound as its share of a model. It leaves out what powers cancel."""
    if modifiers.is_vehicle(battle, victim):
        places = battle.datafax(victim).locations
        return sum(len(p.on) / 6 * vehicles.chance_to_wreck(battle, victim, p, hit) for p in places)
    needs = needs_to_wound(battle, victim, hit)
    chance = Save("", needs).chance if needs else 0
    for save in saves(battle, victim, hit):
        chance *= 1 - save.chance
    return chance * _share(hit.damage, victim.wounds)


@cache
def _share(damage: str, wounds: int) -> float:
    dealt = [(int(damage), 1.0)] if damage.isdecimal() else odds(damage).distribution.items()
    return sum(min(amount, wounds) * chance for amount, chance in dealt) / wounds

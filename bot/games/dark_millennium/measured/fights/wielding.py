"""The hits that a fight has won: the weapon that deals them, stored Force, and tearing."""

from dataclasses import replace

from bot.games.dark_millennium.army.arms import Arm
from bot.games.dark_millennium.battle import WARP_DISCARDS, Battle, stored_force
from bot.games.dark_millennium.measured import modifiers
from bot.games.dark_millennium.measured.damage import harm, vehicles
from bot.games.dark_millennium.measured.damage.toll import Hit, Toll
from bot.games.dark_millennium.psychic import warp
from bot.tabletop.units import Model, Unit


def hand_arms(battle: Battle, model: Model) -> list[Arm]:
    usable = {"melee"} if modifiers.is_cursed(battle, model) else {"melee", "pistol"}
    return [arm for arm in battle.arms(model) if usable & {*arm.weapon.traits}]


def blow(battle: Battle, model: Model, arm: Arm | None) -> Hit:
    own, unit = modifiers.stat(battle, model, "S"), battle.unit_of(model)
    if arm is None:
        return Hit(kind="blow", strength=own, source=model.at, attacker=model)
    weapon = arm.weapon
    if is_force := "force" in weapon.traits and unit.id in battle.psykers:
        # The book prints this for the Nemesis weapon, and the core rules give the rest the same.
        own += battle.mastery(unit) * battle.figure("nemesis-force-weapon", "strength_per_level")
    strength = min(modifiers.HIGHEST, max(own, weapon.strength or 0))
    return Hit(
        kind="blow",
        strength=strength,
        damage=weapon.damage,
        save_modifier=min(weapon.save_modifier, harm.modifier_of(battle, own)),
        penetration=weapon.penetration if strength == weapon.strength else "",
        is_force=is_force,
        source=model.at,
        attacker=model,
    )


def land(toll: Toll, winner: Model, loser: Model, hits: int) -> None:
    battle = toll.battle
    blows = [blow(battle, winner, arm) for arm in (*hand_arms(battle, winner), None)]
    deadliest = max(blows, key=lambda hit: harm.chance_to_kill(battle, loser, hit))
    hit = _empowered(toll, winner, blows) or deadliest
    if modifiers.is_driven(battle, loser) and not battle.has_moved(loser):
        halted = battle.entry("blows-against-vehicles").figures["halted"]
        hit = replace(hit, penetration=f"{vehicles.penetration(battle, hit)}+{halted}")
    if modifiers.is_vehicle(battle, loser):
        hits = _tear(toll, winner, loser, hit, hits)
    harm.rain(toll, [loser], hits, hit)


def can_empower(battle: Battle, unit: Unit) -> bool:
    """Its force weapon holds a card, and strikes the harder for spending one."""
    psyker = battle.psykers.get(unit.id)
    if not (psyker and psyker.weapon and battle.cards(stored_force(unit))):
        return False
    return "strength" in battle.entry(psyker.weapon).figures


def _empowered(toll: Toll, psyker: Model, blows: list[Hit]) -> Hit | None:
    """The blow of a force weapon that spends a stored card."""
    battle, unit = toll.battle, toll.battle.unit_of(psyker)
    hit = next((hit for hit in blows if hit.is_force), None)
    if not (hit and battle.marked(psyker, "empowered") and can_empower(battle, unit)):
        return None
    weapon = battle.entry(str(battle.psykers[unit.id].weapon))
    toll.play.move([warp.FORCE], stored_force(unit), WARP_DISCARDS)
    toll.say(f"{unit.name} spent a stored Force card")
    return replace(
        hit,
        strength=min(modifiers.HIGHEST, hit.strength + weapon.number("strength")),
        save_modifier=(hit.save_modifier or 0) + weapon.number("save_modifier"),
    )


def can_tear(battle: Battle, model: Model, foe: Model) -> bool:
    has_fist = any("tear" in arm.weapon.traits for arm in battle.arms(model))
    return has_fist and modifiers.is_vehicle(battle, foe)


def grip(victim: Model, location: str) -> str:
    """What a tearing mark is of."""
    return f"{victim.id}/{location}"


def _tear(toll: Toll, dreadnought: Model, victim: Model, hit: Hit, hits: int) -> int:
    """The hits left over."""
    battle, rule = toll.battle, toll.battle.entry("dreadnought-tear")
    cost = rule.number("hits_per_tear")
    for location in battle.datafax(victim).locations:
        gripped = battle.marked(dreadnought, "tearing", grip(victim, location.name))
        while gripped and hits >= cost and victim.alive:
            hits -= cost
            toll.say(f"It tore at the {location.name.lower()}")
            harm.strike_at(toll, victim, location, hit, bonus=rule.number("damage_bonus"))
    return hits

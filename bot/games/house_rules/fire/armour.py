"""Hits on vehicles: the facing, penetration and the damage table."""

from bot.dice.attacks import editions
from bot.editions.attacks.toll import Toll
from bot.editions.rules import throws
from bot.editions.rules.modifiers import Modifier, Modifiers
from bot.editions.rules.throws import Score
from bot.engine.events import EVERYONE
from bot.engine.scene import Point
from bot.engine.wording import bold
from bot.games.house_rules.battle import Fray
from bot.tabletop.geometry import in_arc
from bot.tabletop.units import Model, Unit

PENETRATION, DAMAGE = "armour-penetration", "vehicle-damage"


def facing(view: Fray, hull: Model, attacker: Point | None) -> tuple[str, int]:
    """The rear counts as the side, and so does an attack from above."""
    ahead = attacker is not None and in_arc(hull, attacker, view.figure(PENETRATION, "front_arc"))
    side = "Front" if ahead else "Side"
    return side.lower(), view.printed(hull, side)


def to_glance(strength: int, side: str, armour: int, dice: int, more: Modifiers) -> Score:
    """What the dice must add up to."""
    need = max(dice, armour - strength - int(more.bonus))
    named = Modifier(source=f"S{strength} against {side} armour {armour}")
    return Score(editions.Step("wound", need, 0, need, dice), Modifiers([named, *more]))


def _damage_bonus(view: Fray, unit: Unit, ap: int) -> int:
    rule = view.entry(DAMAGE)
    exposed = rule.number("open_topped_bonus") * view.has(unit, "open-topped")
    return int(rule.figures.get(f"ap{ap}_bonus", 0)) + exposed


def may_explode(view: Fray, unit: Unit, ap: int) -> bool:
    """Whether such a hit could yet blow up a vehicle, or its wreck."""
    table = view.entry(DAMAGE).table
    assert table
    whole = unit.size == 1 and unit.members[0].id not in view.exploded
    worst = table.row(6 + _damage_bonus(view, unit, ap)).title
    return whole and worst == "Explodes" and not view.has(unit, "super-heavy")


def damage(toll: Toll, hull: Model, ap: int) -> str:
    """Roll for a penetrating hit, apply the result, and put it into words."""
    battle: Fray = toll.play.state
    unit, rule = battle.units[hull.unit], battle.entry(DAMAGE)
    bonus = _damage_bonus(battle, unit, ap)
    face = throws.roll(toll.play, 1, toll.by.side if toll.by else None)[0]
    assert rule.table
    row = rule.table.row(face + bonus)
    told = f"damage {face}{f'+{bonus}' if bonus else ''}: {bold(row.title)}"
    mounts = sorted({weapon.mount for weapon in battle.arms(hull) if weapon.mount})
    match row.title:
        case _ if battle.has(unit, "super-heavy"):
            told += ", which a super-heavy ignores"
        case "Explodes":
            battle.exploded += [hull.id] * (unit.size == 1)
            toll.slay(hull)
        case _ if unit.size > 1 or not hull.alive:
            pass
        case "Crew Shaken":
            battle.mark(unit, "shaken")
        case "Crew Stunned":
            battle.mark(unit, "stunned")
        case "Weapon Destroyed" if mounts:
            battle.lose(unit, lost := toll.play.pick(mounts, EVERYONE))
            told += f" ({lost})"
        case _:
            told += immobilise(toll, hull)
    return told


def immobilise(toll: Toll, hull: Model) -> str:
    """One that is immobilised already loses another hull point. Gives the words to add for that."""
    battle: Fray = toll.play.state
    unit = battle.units[hull.unit]
    if battle.lasts("immobilised", unit):
        toll.wound(hull, 1)
        return " (already immobilised, so 1 more hull point)"
    if unit.size == 1:
        battle.mark(unit, "immobilised")
    return ""

"""The hits and deadly tests that powers deal, read from their cards' figures."""

from collections.abc import Iterable
from dataclasses import replace

from bot.compendium.entry import Entry
from bot.engine.form import Form
from bot.engine.wording import bold
from bot.games.dark_millennium import cards
from bot.games.dark_millennium.battle import Battle
from bot.games.dark_millennium.measured import modifiers
from bot.games.dark_millennium.measured.damage import areas, harm, vehicles
from bot.games.dark_millennium.measured.damage.toll import Hit, Toll
from bot.games.dark_millennium.measured.modifiers import stat
from bot.games.dark_millennium.psychic import wards
from bot.games.dark_millennium.psychic.casts import Cast
from bot.tabletop import templates
from bot.tabletop.table import MeasuredTable
from bot.tabletop.units import Model

LENGTHS = ("range_dice", "distance")


def hit_of(battle: Battle, cast: Cast, strength: int | None = None) -> Hit:
    figures, caster = battle.entry(cast.power).figures, battle.caster_of(cast)
    return Hit(
        kind="power",
        strength=int(figures.get("strength", 0)) if strength is None else strength,
        damage=str(figures.get("damage", 1)),
        penetration=str(figures.get("penetration", "")),
        wounds_on=int(figures.get("wound_on", 0)),
        allows_armour=cast.rule.allows_armour,
        allows_dodging=cast.rule.allows_dodging,
        is_area=cast.area is not None,
        source=cast.source or caster.at,
        attacker=caster,
    )


def rolled(toll: Toll, cast: Cast, figure: str) -> int:
    """Roll the dice that the card gives, as the luck of the side that directs it."""
    dice = str(toll.battle.entry(cast.power).figures[figure])
    score = toll.play.total(dice, by=cast.wielder)
    shown = toll.battle.ground.length(score) if figure in LENGTHS else score
    toll.say(f"{figure.removesuffix('_dice').capitalize()} on {dice}: {bold(shown)}")
    return score


def resists(toll: Toll, card: Entry, victim: Model, value: int | None = None) -> bool:
    """The card's test against a characteristic. On a single die, a 6 always fails."""
    rule, dice = cards.power(card.key), str(card.figures.get("test", "2D6"))
    value = stat(toll.battle, victim, rule.against) if value is None else value
    penalty = int(card.figures.get("penalty", 0))
    most = value - rule.strictly_under - penalty
    if dice == "1D6":
        most = min(most, toll.battle.figure("characteristic-tests", "always_fails") - 1)
    whose = "Crew's " if modifiers.is_driven(toll.battle, victim) else ""
    label = f"{whose}{rule.against}{value} test{f' at -{penalty}' if penalty else ''}"
    return toll.test_under(label, most, victim, dice)


def succumbs(toll: Toll, cast: Cast, victim: Model, value: int | None = None) -> bool:
    """Whether neither a ward nor the card's test saves it."""
    card = toll.battle.entry(cast.power)
    return not (harm.is_warded(toll, victim) or resists(toll, card, victim, value))


def deal(toll: Toll, cast: Cast, victims: Iterable[Model]) -> None:
    """One hit on each that does not dodge."""
    hit = hit_of(toll.battle, cast)
    for victim in victims:
        if not victim.alive or _dodges(toll, cast, victim):
            continue
        if cast.area:
            squarely = templates.covers(cast.area, victim.at)
            areas.engulf(toll, victim, hit, squarely, sure=int(cast.rule.aim != "spot"))
        else:
            harm.strike(toll, victim, hit)


def _dodges(toll: Toll, cast: Cast, victim: Model) -> bool:
    battle, rule = toll.battle, cast.rule
    sluggish = modifiers.is_driven if rule.walkers_dodge else modifiers.is_vehicle
    may_dodge = rule.against and not sluggish(battle, victim)
    return bool(may_dodge) and resists(toll, battle.entry(cast.power), victim)


def slay(toll: Toll, cast: Cast, victims: Iterable[Model]) -> None:
    """Each must pass the card's test or die. In a vehicle, one of the crew must."""
    battle, card = toll.battle, toll.battle.entry(cast.power)
    for victim in victims:
        if not victim.alive or harm.is_warded(toll, victim):
            continue
        if modifiers.is_vehicle(battle, victim) and "penetration" in card.figures:
            harm.strike(toll, victim, hit_of(battle, cast))
            continue
        tries = 1 if vehicles.is_exposed(battle, victim) else int(card.figures.get("crew_dice", 1))
        if not sum(resists(toll, card, victim) for _ in range(tries)):
            harm.slay(toll, victim)


def feed_back(toll: Toll, cast: Cast) -> None:
    """No warp card stops feedback, but the caster's own wards can."""
    battle, caster = toll.battle, toll.battle.caster_of(cast)
    toll.say("The attack fed back on its caster")
    wardens = wards.wardens(
        battle, MeasuredTable(), Form({}), battle.unit_of(caster).side, [battle.by_itself(caster)]
    )
    limits = (battle.mastery(warden) for warden in wardens)
    if any(toll.test_under("Strength of Mind", most, caster, "D6") for most in limits):
        return
    if not harm.is_warded(toll, caster):
        dice = str(battle.entry(cast.power).figures["feedback"])
        wounds = toll.play.total(dice, by=battle.unit_of(caster).side, wants="low")
        toll.say(f"Wounds on {dice}: {bold(wounds)}")
        harm.inflict(toll, caster, wounds, replace(hit_of(battle, cast), attacker=None))

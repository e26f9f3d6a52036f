"""Powers that strike at once."""

from dataclasses import replace

from bot.compendium.entry import Figure
from bot.engine.events import EVERYONE
from bot.engine.wording import bold
from bot.games.dark_millennium.battle import Battle
from bot.games.dark_millennium.measured import modifiers
from bot.games.dark_millennium.measured.damage import harm, psychic, vehicles
from bot.games.dark_millennium.measured.damage.toll import Toll
from bot.games.dark_millennium.measured.fights import combat
from bot.games.dark_millennium.measured.fights.combat import Fighter
from bot.games.dark_millennium.measured.modifiers import has, stat
from bot.games.dark_millennium.measured.powers import reach, victims
from bot.games.dark_millennium.psychic import lasting
from bot.games.dark_millennium.psychic.casts import Cast
from bot.tabletop.geometry import TOUCH, offset, within
from bot.tabletop.units import Model

# The Executioner tries a place this many degrees further round its victim each time.
TURN = 10


def hits(toll: Toll, cast: Cast) -> None:
    psychic.deal(toll, cast, victims.of(toll, cast))


def slays(toll: Toll, cast: Cast) -> None:
    psychic.slay(toll, cast, victims.of(toll, cast))


def unwarded(toll: Toll, cast: Cast) -> list[Model]:
    """For an attack that a ward stops altogether or not at all."""
    return [victim for victim in victims.of(toll, cast) if not harm.is_warded(toll, victim)]


def _hits_less(toll: Toll, cast: Cast, name: str, value: int) -> int:
    count = max(0, psychic.rolled(toll, cast, "hits") - value)
    toll.say(f"Less {name} {value}: {bold(count)}")
    return count


def _pelt(toll: Toll, cast: Cast, victim: Model, count: int, strength: int | None = None) -> None:
    harm.rain(toll, [victim], count, psychic.hit_of(toll.battle, cast, strength).unwardable)


def pink_fire(toll: Toll, cast: Cast) -> None:
    for victim in unwarded(toll, cast):
        count = psychic.rolled(toll, cast, "hits")
        _pelt(toll, cast, victim, count, psychic.rolled(toll, cast, "strength"))


def squish(toll: Toll, cast: Cast) -> None:
    battle = toll.battle
    for victim in unwarded(toll, cast):
        machine = modifiers.is_vehicle(battle, victim)
        strength = battle.datafax(victim).ram if machine else stat(battle, victim, "S")
        _pelt(toll, cast, victim, _hits_less(toll, cast, "Strength", strength))


def scourging(toll: Toll, cast: Cast) -> None:
    battle, card = toll.battle, toll.battle.entry(cast.power)
    for victim in unwarded(toll, cast):
        strength = card.number("daemon_strength" if has(battle, victim, "daemon") else "strength")
        _pelt(toll, cast, victim, psychic.rolled(toll, cast, "hits"), strength)
        tests = victim.alive and not modifiers.is_vehicle(battle, victim)
        if tests and not psychic.resists(toll, card, victim):
            toll.say(lasting.plight(battle, cast))
            lasting.put_in_play(toll.play, cast)


def salamander(toll: Toll, cast: Cast) -> None:
    assert cast.area
    start = offset(cast.area.outline[0], cast.heading, -cast.area.radius)
    length = psychic.rolled(toll, cast, "range_dice")
    line = reach.ahead(toll.battle, cast.power, start, cast.heading, cast.area.side, length)
    toll.play.trace(line)
    hits(toll, cast.over(line))


def destroy_daemon(toll: Toll, cast: Cast) -> None:
    battle, caster = toll.battle, toll.battle.caster_of(cast)
    figures = battle.entry(cast.power).figures
    for victim in unwarded(toll, cast):
        mastery = battle.mastery(battle.unit_of(caster))
        struck = _score(toll, caster, figures["attack"], "mastery", mastery)
        held = _score(toll, victim, figures["defence"], "wounds", victim.wounds)
        if struck > held:
            harm.slay(toll, victim)
        elif struck == held:
            toll.take(victim, victim.wounds // 2)
        elif held >= 2 * struck:
            psychic.feed_back(toll, cast)


def _score(toll: Toll, roller: Model, dice: Figure, bonus: str, value: int) -> int:
    rolled, name = toll.total(str(dice), roller), toll.battle.name_of(roller)
    toll.say(f"{name} rolled {rolled} + {bonus} {value}: {bold(rolled + value)}")
    return rolled + value


def stream_of_corruption(toll: Toll, cast: Cast) -> None:
    battle, card = toll.battle, toll.battle.entry(cast.power)
    hit = psychic.hit_of(battle, cast)
    for victim in unwarded(toll, cast):
        if (save := harm.armour(battle, victim, hit)) and harm.passes(toll, victim, save):
            continue
        if stat(battle, victim, "T") < card.number("toughness"):
            harm.slay(toll, victim)
        else:
            wounds = psychic.rolled(toll, cast, "damage")
            harm.inflict(toll, victim, wounds, replace(hit, allows_armour=False))


def plague_wind(toll: Toll, cast: Cast) -> None:
    battle, squad = toll.battle, victims.of(toll, cast)
    if not squad:
        return
    for _ in range(_hits_less(toll, cast, "Toughness", stat(battle, trooper(squad), "T"))):
        if living := [str(model.id) for model in squad if model.alive]:
            victim = battle.model(int(toll.play.pick(living, EVERYONE)))
            harm.strike(toll, victim, psychic.hit_of(battle, cast))


def trooper(squad: list[Model]) -> Model:
    """One of its commonest kind, whose profile stands for the squad's."""
    kinds = [model.profile for model in squad]
    return max(reversed(squad), key=lambda model: kinds.count(model.profile))


def fire_storm(toll: Toll, cast: Cast) -> None:
    battle, hit = toll.battle, psychic.hit_of(toll.battle, cast)
    for first in victims.of(toll, cast):
        flames = reach.circle(battle, cast.power, first.at, cast.wielder)
        toll.play.trace(flames)
        for model in victims.of(toll, cast.over(flames)):
            if not modifiers.is_vehicle(battle, model):
                harm.strike(toll, model, hit)
            elif harm.is_wounded(toll, model, hit):
                vehicles.kill_crewman(toll, model)


def executioner(toll: Toll, cast: Cast) -> None:
    for first in unwarded(toll, cast):
        image, opponents = _manifest(toll.battle, cast, first)
        for foe in opponents:
            spectre = Fighter(image, charging=True, spectral=True)
            if combat.fight(toll, spectre, Fighter(foe)) not in (spectre, None):
                toll.say("The image was beaten, and faded")
                return


def _manifest(battle: Battle, cast: Cast, first: Model) -> tuple[Model, list[Model]]:
    """His image where it touches the most, and as many of those as he has paid to fight."""
    warlock, most = battle.caster_of(cast), min(cast.force, battle.figure(cast.power, "max_force"))
    others = [model for model in battle.standing(cast.against) if model is not first]
    others = within([first], others, 2 * warlock.radius + TOUCH)
    others = reach.touchable(battle, cast.power, first.at, others)
    spots = (offset(first.at, turn, first.radius + warlock.radius) for turn in range(0, 360, TURN))
    images = [warlock.model_copy(update={"at": spot}) for spot in spots]
    image = max(images, key=lambda image: len(within([image], others, TOUCH)))
    return image, [first, *within([image], others, TOUCH)][:most]

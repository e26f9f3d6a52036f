"""Powers that take hold of minds and bodies."""

from functools import partial

from bot.engine.state import enemy_of
from bot.engine.wording import bold
from bot.games.dark_millennium.battle import Action, Battle
from bot.games.dark_millennium.measured import modifiers
from bot.games.dark_millennium.measured.damage import harm, psychic, vehicles
from bot.games.dark_millennium.measured.damage.toll import Toll
from bot.games.dark_millennium.measured.fights import morale
from bot.games.dark_millennium.measured.moves import compulsory
from bot.games.dark_millennium.measured.powers import attacks, travelling, victims
from bot.games.dark_millennium.psychic import lasting
from bot.games.dark_millennium.psychic.casts import Cast, InPlay
from bot.tabletop.geometry import within
from bot.tabletop.units import Model, Unit


def afflicts(toll: Toll, cast: Cast) -> None:
    """A squad tests once, on its troopers' profile."""
    squad = victims.of(toll, cast)
    if squad and psychic.succumbs(toll, cast, attacks.trooper(squad)):
        toll.say(lasting.plight(toll.battle, cast))
        lasting.put_in_play(toll.play, cast)


def fleshy_curse(toll: Toll, cast: Cast) -> None:
    battle = toll.battle
    for victim in victims.of(toll, cast):
        if battle.marked(victim, "spawn") or not psychic.succumbs(toll, cast, victim):
            continue
        crewed = modifiers.is_vehicle(battle, victim) or battle.unit_of(victim).kind == "battery"
        who = "A crewman of " * crewed + battle.name_of(victim)
        toll.say(f"{who} became a {bold('Chaos Spawn')}")
        if modifiers.is_vehicle(battle, victim):
            vehicles.kill_crewman(toll, victim)
            harm.strike(toll, victim, psychic.hit_of(battle, cast))
        elif crewed:
            toll.take_a_life(victim)
        else:
            battle.mark(victim, "spawn")
            toll.afterwards(partial(compulsory.lurch, spawn=victim))


def _test_nerve(toll: Toll, cast: Cast, unit: Unit) -> None:
    toll.afterwards(lambda play: morale.break_test(play, unit, toll.battle.title(cast.power)))


def horror(toll: Toll, cast: Cast) -> None:
    for model in {model.unit: model for model in victims.of(toll, cast)}.values():
        if not harm.is_warded(toll, model):
            _test_nerve(toll, cast, toll.battle.unit_of(model))


def terrifies(toll: Toll, cast: Cast) -> None:
    """Each squad that lost a model takes a Break test."""
    for unit in dict.fromkeys(model.unit for model in toll.fallen):
        _test_nerve(toll, cast, toll.battle.units[unit])


def scan(toll: Toll, cast: Cast) -> None:
    battle = toll.battle
    caster, reach = battle.caster_of(cast), battle.figure(cast.power, "range")
    for unit in battle.on_table(cast.against):
        if unit.hidden and within([caster], unit.living, reach):
            unit.hidden = False
            toll.say(f"{bold(unit.name)} was detected")


def hypnotic_gaze(toll: Toll, cast: Cast) -> None:
    battle = toll.battle
    if one := battle.sustaining(cast):
        for model in battle.sight().visible(*_near_brood(battle, one)):
            if not modifiers.is_vehicle(battle, model) and psychic.succumbs(toll, cast, model):
                battle.mark(model, "mesmerised", of=str(one.id))
                toll.tally(f"Mesmerised and helpless in {battle.unit_of(model).name}")


def _near_brood(battle: Battle, one: InPlay) -> tuple[list[Model], list[Model]]:
    """The brood, and the enemies that it is near enough to hold."""
    brood = [model for model in map(battle.model, one.subjects) if model.alive]
    enemies = battle.standing(enemy_of(one.cast.wielder))
    return brood, within(brood, enemies, battle.figure(one.cast.power, "radius"))


def open_turn(play: Action) -> None:
    """The mesmerised wake once they are clear of the brood, and a Vortex drifts."""
    battle = play.state
    for one in battle.in_play:
        if one.rule.drifts:
            play.ask(travelling.Drift(side=one.cast.wielder, power=one.id))
        if held := lasting.held_by(battle, one):
            _, near = _near_brood(battle, one)
            lasting.release(battle, one, [model for model in held if model not in near])

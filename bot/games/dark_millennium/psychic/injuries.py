"""Harm that the psychic phase deals: applied on the measured table, and announced on any other."""

from dataclasses import replace

from bot.dice.faces import counted
from bot.engine.wording import bold
from bot.games.dark_millennium import losses
from bot.games.dark_millennium.battle import Action
from bot.games.dark_millennium.measured import modifiers
from bot.games.dark_millennium.measured.damage import harm, psychic
from bot.games.dark_millennium.measured.damage.toll import Toll
from bot.games.dark_millennium.psychic.casts import Cast
from bot.tabletop.geometry import within
from bot.tabletop.units import Model, Unit


def _bearer(play: Action, cast: Cast, victim: Unit) -> Model | None:
    """The model of this unit that the power was aimed at or cast by, or else its last."""
    named = (model for model in victim.living if model.id in (*cast.models, cast.origin))
    return next(named, victim.living[-1] if victim.alive else None)


def wound(play: Action, cast: Cast, victim: Unit | None, wounds: int, armour: bool = True) -> None:
    battle = play.state
    name, harm_done = victim.name if victim else "The victim", bold(counted(wounds, "wound"))
    if not (battle.measured and victim and (model := _bearer(play, cast, victim))):
        # Armour, fields and remaining Wounds are on the players' own army lists.
        saves = "armour or field" if armour and cast.rule.allows_armour else "field, but no armour,"
        crew = "A crewman of " if victim and victim.is_vehicle else ""
        text = f"{crew}{name} took {harm_done}. Roll for any {saves} and record the result."
        play.announce("wounds", text)
        return
    toll, hit = Toll(play), psychic.hit_of(battle, cast, strength=0)
    hit = replace(hit, allows_armour=armour and hit.allows_armour, attacker=None)
    harm.inflict(toll, model, wounds, hit)
    toll.report("wounds", f"{name} faced {harm_done}." if toll.has_dice else "")


def feed_back(play: Action, cast: Cast) -> None:
    caster = play.state.units[cast.caster]
    if play.state.measured:
        psychic.feed_back(toll := Toll(play), cast)
        toll.report("feedback")
        return
    play.announce("feedback", "The attack fed back on its caster.")
    wound(play, cast, caster, play.roll_figure(cast.power, "feedback", by=caster.side, wants="low"))


def kill(play: Action, unit: Unit, model: int | None = None) -> None:
    """One model of a unit: this one if it is known."""
    if unit.alive and play.state.measured:
        toll = Toll(play)
        toll.remove(next((one for one in unit.living if one.id == model), unit.living[-1]))
        toll.report("loss")
    elif unit.alive:
        losses.change(play, unit, models=unit.models - 1)


def burst_heads(play: Action, weirdboy: Unit, reach: float) -> None:
    """Those near a Weirdboy who loses control must roll their Toughness or less."""
    battle, toll = play.state, Toll(play)
    others = [model for model in battle.standing() if battle.measured and model.unit != weirdboy.id]
    for model in within(weirdboy.members, others, reach):
        toughness = modifiers.stat(battle, model, "T")
        most = min(toughness, battle.figure("characteristic-tests", "always_fails") - 1)
        flesh = not modifiers.is_vehicle(battle, model)
        if flesh and not toll.test_under(f"T{toughness} test", most, model, "D6"):
            harm.slay(toll, model)
    toll.report("eadbang")


def knock_down(play: Action, cast: Cast, victim: Unit) -> None:
    if model := _bearer(play, cast, victim):
        play.state.mark(model, "prone", "movement-begins")


def knock_out(play: Action, weirdboy: Unit) -> None:
    play.state.psykers[weirdboy.id].stunned = True
    if play.state.measured:
        play.state.mark(weirdboy.living[0], "stunned", "psychic-begins")

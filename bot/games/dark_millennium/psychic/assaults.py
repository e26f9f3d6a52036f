"""Powers whose effect falls on a psyker's mind or hand, and so is the bot's to apply."""

from collections.abc import Callable

from bot.engine.form import Form
from bot.engine.state import Seat
from bot.engine.steps import Effect, Fact
from bot.engine.wording import bold
from bot.games.dark_millennium.battle import Action, Battle
from bot.games.dark_millennium.psychic import injuries, lasting, rolls, wards
from bot.games.dark_millennium.psychic.casts import Cast
from bot.games.dark_millennium.tables import table_of
from bot.tabletop.units import Unit


class Assault(Fact, tag="dm.assault"):
    """One victim of a power that the bot applies. No victim is a model that is not listed."""

    cast: Cast
    victim: int | None

    def task(self, view: Battle) -> str:
        return f"say what {view.title(self.cast.power)} meets"

    def answer(self, view: Battle, seat: Seat, form: Form) -> Effect:
        cast = self.cast
        if self.victim is None:
            takes_anyone = cast.rule.target == "enemy"
            return _blast_mind(view, form, cast, None) if takes_anyone else lambda play: None
        victim = view.units[self.victim]
        if not victim.present:
            return lambda play: None
        [reached] = (unit for unit in view.targets(cast) if unit.id == victim.id)
        guards = wards.over(view, table_of(view), form, reached)
        strike = ASSAULTS[cast.power](view, form, cast, victim)

        def assault(play: Action) -> None:
            if not any(wards.saves(play, victim, ward) for ward in guards):
                strike(play)

        return assault


def _eadbutz(view: Battle, form: Form, cast: Cast, victim: Unit) -> Effect:
    def butt(play: Action) -> None:
        struck, held = rolls.contest(play, view.units[cast.caster], victim)
        if struck > held:
            _knock_flat(play, cast, victim)
        else:
            play.announce("shrugged", f"{victim.name} shrugged it off.")

    return butt


def _waaagh(view: Battle, form: Form, cast: Cast, victim: Unit) -> Effect:
    def flood(play: Action) -> None:
        score, mastery = play.d6(by=cast.wielder), view.mastery(victim)
        fate = bold("knocked flat") if score > mastery else "unmoved"
        play.announce("roll", f"{victim.name} was {fate}: {score} against mastery {mastery}.")
        if score > mastery:
            injuries.knock_down(play, cast, victim)
            _knock_flat(play, cast, victim)

    return flood


def _knock_flat(play: Action, cast: Cast, victim: Unit) -> None:
    play.state.psykers[victim.id].silenced = True
    play.announce("silenced", f"{victim.name} can use no powers until the next psychic phase.")
    injuries.wound(play, cast, victim, play.state.figure(cast.power, "wounds"))


def _purge(view: Battle, form: Form, cast: Cast, victim: Unit) -> Effect:
    def purge(play: Action) -> None:
        caster = view.units[cast.caster]
        struck, held = rolls.contest(play, caster, victim, dice=2)
        if struck > held:
            injuries.wound(play, cast, victim, struck - held)
        elif held >= 2 * struck:
            injuries.feed_back(play, cast)
        else:
            play.announce("shrugged", f"{victim.name} shrugged it off.")

    return purge


def _scream(view: Battle, form: Form, cast: Cast, victim: Unit) -> Effect:
    toughness = table_of(view).characteristic(form, victim, "T")
    nerve = wards.leadership(view, table_of(view), form, victim)

    def scream(play: Action) -> None:
        score = play.roll_figure(cast.power, "test", by=victim.side, wants="low")
        rolled = f"{victim.name} (T{toughness}, Ld{nerve}) rolled {score}"
        if score <= toughness:
            play.announce("scream", f"{rolled}: unaffected.")
        elif score <= nerve:
            play.state.psykers[victim.id].stunned = True
            play.announce("scream", f"{rolled}: {bold('stunned')} until the next psychic phase.")
        else:
            play.announce("scream", f"{rolled}: {bold('driven insane')}.")
            if not wards.shielded(play, victim):
                injuries.kill(play, victim)

    return scream


def _sixes(play: Action, cast: Cast, dice: str) -> int:
    power = play.state.entry(cast.power)
    count = power.number(dice) + min(cast.force, power.number("max_force"))
    faces = play.roll(count, by=cast.wielder)
    needs = power.number("wound_on")
    sixes = sum(face >= needs for face in faces)
    rolled = f"{' '.join(map(str, faces))} → {bold(sixes)} of {count}"
    play.announce("roll", f"{power.title} needed {needs}s: {rolled}")
    return sixes


def _blast_mind(view: Battle, form: Form, cast: Cast, victim: Unit | None) -> Effect:
    dice = "crew_dice" if table_of(view).is_crewman(form, victim) else "dice"

    def blast(play: Action) -> None:
        if wounds := _sixes(play, cast, dice):
            injuries.wound(play, cast, victim, wounds)

    return blast


def _mind_war(view: Battle, form: Form, cast: Cast, victim: Unit) -> Effect:
    if victim.id not in view.psykers:
        return _blast_mind(view, form, cast, victim)

    def strip(play: Action) -> None:
        sixes, held = _sixes(play, cast, "dice"), len(play.state.powers(victim))
        for _ in range(min(sixes, held)):
            lasting.forget(play, victim)
        if sixes > held:
            wounds = play.roll_figure(cast.power, "overflow", by=cast.wielder)
            injuries.wound(play, cast, victim, wounds)

    return strip


ASSAULTS: dict[str, Callable[[Battle, Form, Cast, Unit], Effect]] = {
    "eadbutz": _eadbutz,
    "waaagh": _waaagh,
    "purge-psyker": _purge,
    "psychic-scream": _scream,
    "mind-war": _mind_war,
}

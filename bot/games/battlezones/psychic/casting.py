"""The psychic phase: a player tries one power after another."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from bot.editions.codex.abilities import reminders
from bot.editions.datasheets.sheet import Power
from bot.editions.rules.modifiers import Modifiers
from bot.editions.rules.rule import Case
from bot.editions.rules.throws import chance_on_two_dice
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.lazy import Lazy
from bot.engine.state import Seat
from bot.engine.steps import Effect, Question
from bot.games.battlezones.psychic import manifesting, psykers, testing
from bot.games.battlezones.warzone import Action, Warzone
from bot.tabletop.units import Unit


def why_not_cast(view: Warzone, unit: Unit, power: Power) -> str:
    psyker, tried = psykers.gift(view, unit), view.conduct(unit).cast
    if not psyker or len(tried) >= view.modifiers("casts", Case(unit)).on(psyker.casts):
        return f"{unit.name} can try no more powers in this turn."
    if power.name in tried:
        return f"{unit.name} has tried {power.name} in this turn."
    return why_not_aim(view, unit, power)


def why_not_aim(view: Warzone, unit: Unit, power: Power) -> str:
    distance = manifesting.reach(view, unit, power)[0]
    if power.mortal_wounds and not view.table.nearest(unit, distance):
        return f'{unit.name} sees no enemy within {distance:g}".'
    return view.why_not("cast", Case(unit))


def _test(view: Warzone, unit: Unit, power: Power, target: Unit | None) -> testing.PsychicTest:
    return testing.PsychicTest(
        unit=unit.id,
        power=power,
        target=target.id if target else None,
        need=testing.warp_charge(view, unit, power)[0],
        modifiers=view.modifiers("psychic", Case(unit)),
    )


def _odds(view: Warzone, unit: Unit, power: Power) -> str:
    test = _test(view, unit, power, None)

    def assured(faces: tuple[int, ...]) -> str:
        return test.model_copy(update={"faces": faces}).assured_by(view)

    chance = chance_on_two_dice(test.need, Modifiers(test.modifiers), assured)
    return f"{_victim(view, unit, power)}{test.need:g}+, {chance:.0%}"


def _victim(view: Warzone, unit: Unit, power: Power) -> str:
    """Named if the player will have no say."""
    nearest = view.table.nearest(unit, manifesting.reach(view, unit, power)[0])
    return f"at {nearest[0].name}, " if power.mortal_wounds and len(nearest) == 1 else ""


def attempt(unit: Unit, power: Power, target: Unit | None, play: Action) -> None:
    battle = play.state
    _test(battle, unit, power, target).roll(play, battle.entry("psychic-tests").figures["dice"])


class Cast(Question, tag="bz.cast"):
    beside = ("strategy",)
    # The last button, and what everyone is then told.
    ending: ClassVar = "End the psychic phase", "ended the psychic phase"

    def why_not(self, view: Warzone, unit: Unit, power: Power) -> str:
        return why_not_cast(view, unit, power)

    def cast(self, unit: Unit, power: Power, target: Unit | None, play: Action) -> None:
        play.then(self)
        play.state.note(unit, cast=(*play.state.conduct(unit).cast, power.name))
        attempt(unit, power, target, play)

    def options(self, view: Warzone) -> Iterator[Option[tuple[Unit, Power]]]:
        for unit in view.on_table(self.side):
            for number, power in enumerate(psykers.known(view, unit)):
                key, label = f"u{unit.id}-{number}", f"{power.name} by {unit.name}"
                why_not = partial(self.why_not, view, unit, power)
                yield Lazy(key, label, (unit, power), partial(_odds, view, unit, power), why_not)

    def run(self, play: Action) -> None:
        if not all(option.why_not for option in self.options(play.state)):
            play.ask(self)

    def task(self, view: Warzone) -> str:
        return "use psychic powers"

    def answer(self, view: Warzone, seat: Seat, form: Form) -> Effect:
        options = list(self.options(view))
        able = {o.value[0].id: o.value[0] for o in options if not o.why_not}.values()
        notes = "".join(dict.fromkeys(reminders(view, "cast", unit) for unit in list(able)[:2]))
        end = Option("pass", self.ending[0], None, synonyms=("end", "done"))
        prompt = " ".join(["Which power?", *view.prompts(self.side)]) + notes
        if not (chosen := form.choice("play", prompt, [*options, end])):
            return lambda play: play.announce("ended", f"{seat.name} {self.ending[1]}.")
        unit, power = chosen
        target = manifesting.ask_victim(view, form, unit, power) if power.mortal_wounds else None
        return partial(self.cast, unit, power, target)

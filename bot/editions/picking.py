"""What every phase asks: which unit acts next, and how."""

from collections.abc import Sequence
from functools import partial
from typing import Any, ClassVar

from bot.editions.battle import Action, Battle
from bot.engine.fields import Option, Sketch
from bot.engine.form import Form
from bot.engine.lazy import Lazy
from bot.engine.scene import Scene
from bot.engine.state import Seat
from bot.engine.steps import Effect, Question
from bot.engine.wording import listed
from bot.tabletop.units import Unit


def asked_again(question: Question, effect: Effect) -> Effect:
    """The question comes back once the effect, and all that it queues, is done."""

    def obey(play: Action) -> None:
        play.then(question)
        effect(play)

    return obey


def with_targets(view: Battle, unit: Unit, options: Sequence[Option[Any]]) -> Sketch | None:
    """The last picture was a close-up of something else, and may show none of them."""

    def sketch() -> Scene:
        foes = (one.value for one in options if isinstance(one.value, Unit) and not one.why_not)
        return view.with_tapes(unit, foes)

    return sketch if view.table.measures else None


class Picking(Question):
    """It is asked again after each unit, until none can act or the player ends it."""

    # If any are given, just these act, in this order. The player is not asked which.
    only: tuple[int, ...] = ()

    beside = ("strategy",)
    field: ClassVar[str] = "unit"
    verb: ClassVar[str]
    prompt: ClassVar[str]
    ending: ClassVar[str]

    def why_not(self, view: Any, unit: Unit) -> str:
        raise NotImplementedError

    def order(self, view: Any, form: Form, unit: Unit) -> Effect:
        """It must leave the unit with a `why_not`, or a step nearer to one."""
        raise NotImplementedError

    def detail(self, view: Any, unit: Unit) -> str:
        return ""

    def units(self, view: Battle) -> list[Unit]:
        units = [view.units[unit] for unit in self.only] or view.units_of(self.side)
        return [unit for unit in units if unit.alive]

    def run(self, play: Action) -> None:
        if all(self.why_not(play.state, unit) for unit in self.units(play.state)):
            self.idle(play)
        else:
            play.ask(self)

    def idle(self, play: Action) -> None:
        """What is said when no unit can act."""

    def task(self, view: Battle) -> str:
        names = listed(view.units[unit].name for unit in self.only)
        return f"{self.verb} with {names}" if self.only else self.verb

    def end(self, play: Action) -> None:
        play.announce("ended", f"{play.state.side_name(self.side)} chose to {self.ending.lower()}.")

    def answer(self, view: Battle, seat: Seat, form: Form) -> Effect:
        if not (unit := self._pick(view, form)):
            return self.end
        return asked_again(self, self.order(view, form, unit))

    def _pick(self, view: Battle, form: Form) -> Unit | None:
        options: list[Option[Unit | None]] = [
            Lazy(
                f"u{u.id}", u.name, u, partial(self.detail, view, u), partial(self.why_not, view, u)
            )
            for u in self.units(view)
        ]
        next_up = (option.value for option in options if not option.why_not)
        if self.only and self.field not in form.answers and (unit := next(next_up, None)):
            return unit
        options.append(Option("pass", self.ending, None, synonyms=("end", "done")))
        prompt = " ".join([self.prompt, *view.prompts(self.side)])
        return form.choice(self.field, prompt, options)

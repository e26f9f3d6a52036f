"""The run of a unit that was set down instead of moving. Any other runs as part of its move."""

from collections.abc import Iterator

from bot.editions.movement import moves, orders
from bot.editions.rules.rule import Case
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.state import Seat
from bot.engine.steps import Effect, Question
from bot.engine.wording import bold
from bot.games.house_rules.battle import Action, Fray
from bot.tabletop.asking.previews import Course
from bot.tabletop.movement.marching import March
from bot.tabletop.places.directions import EXAMPLES, Directions
from bot.tabletop.units import Unit


def _may_run(view: Fray, unit: Unit) -> bool:
    conduct = view.conduct(unit)
    if not (unit.present and conduct.pace in ("moved", "arrived")) or conduct.inches:
        return False
    barred = moves.why_still(view, unit) or view.why_not("advance", Case(unit))
    return bool(view.edition.hurry(view, unit)) and not barred


def _no_run(play: Action) -> None:
    """It still counts as having moved."""


class Run(Question, tag="hr.run"):
    """After it was summoned, came on from reserve or left a transport."""

    unit: int

    def run(self, play: Action) -> None:
        if _may_run(play.state, play.state.units[self.unit]):
            play.ask(self)

    def task(self, view: Fray) -> str:
        return f"say whether {view.units[self.unit].name} runs"

    def answer(self, view: Fray, seat: Seat, form: Form) -> Effect:
        unit = view.units[self.unit]
        prompt = f"Does {bold(unit.name)} run instead of shooting?"
        options = [Option("run", "Run…", True)] * _may_run(view, unit)
        if not form.choice("run", prompt, [*options, Option("pass", "Do not run", False)]):
            return _no_run
        return Orders(view, form, unit).ask()


class Orders(orders.Orders):
    def __init__(self, view: Fray, form: Form, unit: Unit) -> None:
        super().__init__(view, form, unit)
        self.plans, self._stay = Previews(view, form, unit), _no_run

    def prompt(self) -> str:
        most = self.view.ground.length(self.plans.hurry)
        return f"{bold(self.unit.name)} runs {most} at most. Tap a move, or type {EXAMPLES}."

    def others(self) -> Iterator[Option[Course]]:
        return iter(())


class Previews(orders.Previews):
    def __init__(self, view: Fray, form: Form, unit: Unit) -> None:
        super().__init__(view, form, unit)
        self.usual, self.hurry = 0, view.edition.hurry(view, unit)

    def move(self, directions: Directions, hurried: bool, field: str = "confirm") -> Effect:
        return super().move(directions, True, field)

    def moved(self, march: March) -> Effect:
        return super().moved(march) if march.cost else _no_run

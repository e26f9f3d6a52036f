"""What one unit can be told to do in the movement phase."""

import re
from collections.abc import Iterator
from functools import partial

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.lazy import Lazy
from bot.engine.scene import Point
from bot.games.dark_millennium.battle import Battle
from bot.games.dark_millennium.measured import modifiers
from bot.games.dark_millennium.measured.fire.aiming import Aiming
from bot.games.dark_millennium.measured.moves import manoeuvres, moving
from bot.games.dark_millennium.measured.moves.charging import in_charge_range
from bot.games.dark_millennium.measured.moves.previews import Previews
from bot.tabletop.asking import orders
from bot.tabletop.asking.previews import Course, at_once
from bot.tabletop.places.directions import Directions
from bot.tabletop.sighting.rangefinder import Rangefinder
from bot.tabletop.units import Unit

ON_WATCH = ("on overwatch", "go on overwatch", "over watch")
HIDE = re.compile(r"^\s*hide\s+|,?\s+(?:and|then|and then)\s+hide[\s.!]*$", re.I)


class Orders(orders.Orders[Previews]):
    def __init__(self, view: Battle, form: Form, unit: Unit) -> None:
        super().__init__(Previews(view, form, unit), partial(manoeuvres.stay, unit))
        self.view = view

    def why_still(self) -> str:
        if self.plans.held:
            return "in hand-to-hand"
        return "" if self.plans.movers else modifiers.why_still(self.view, self.unit.living[0])

    def prompt(self) -> str:
        """A unit that was listed as in charge range says why it cannot, if the ground is why."""
        if "to" in self.plans.form.answers:
            # Planning every charge is costly, and the question has been read.
            return super().prompt()
        near = in_charge_range(self.view, self.unit, Rangefinder(self.view.enemies(self.unit.side)))
        charges = self.charges if near and not self.why_still() else []
        if charges and all(option.why_not for option in charges):
            return f"{charges[0].why_not} {super().prompt()}"
        return super().prompt()

    def typed(self, text: str) -> Course:
        """Such as "hide in the woods" or "C4 and hide", besides any other move."""
        way, hides = HIDE.subn("", text)
        self.plans.hiding = bool(hides)
        return super().typed(way)

    def why_not_go(self, place: Point) -> str:
        return moving.why_not_go(self.view, self.unit, place)

    def others(self) -> Iterator[Option[Course]]:
        if self.plans.held and moving.able_to_move(self.view, self.unit):
            yield Option("break-off", "Break off…", self.plans.break_off)
        if not self.why_still():
            yield from self.plans.rides()
            if guns := self.view.guns_left_by(self.unit):
                back = partial(self.plans.move, Directions((guns,)), False)
                yield Option("guns", "Back to the guns", back, why_not=self.why_not_go(guns))
        watch = at_once(partial(manoeuvres.watch, self.unit))
        yield Option(
            "overwatch", "Overwatch", watch, why_not=self._why_not_watch(), synonyms=ON_WATCH
        )
        hide = at_once(partial(manoeuvres.hide, self.unit))
        yield Lazy("hide", "Hide", hide, why_not=self._why_not_hide)

    def _why_not_watch(self) -> str:
        if self.plans.held:
            return f"{self.unit.name} is in hand-to-hand."
        return Aiming(self.view, overwatch=True).why_not_fire(self.unit)

    def _why_not_hide(self) -> str:
        unit = self.unit
        reasons = {
            "A vehicle cannot hide.": unit.is_vehicle,
            f"{unit.name} is in hand-to-hand.": bool(self.plans.held),
            f"{unit.name} is hidden already.": unit.hidden,
            f"To hide, most of {unit.name} must be in cover.": not self.view.in_cover(unit),
        }
        return next(filter(reasons.get, reasons), "")

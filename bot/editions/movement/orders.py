"""A unit's move on the measured table: its orders, and the preview of each."""

from collections.abc import Iterator
from functools import partial

from bot.editions.battle import Action, Battle
from bot.editions.codex.abilities import reminders
from bot.editions.movement import moves, transports
from bot.editions.rules.rule import Case
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.scene import Point
from bot.engine.steps import Effect
from bot.engine.wording import bold
from bot.tabletop.asking import orders, previews
from bot.tabletop.asking.previews import Course, at_once
from bot.tabletop.geometry import along, apart, within
from bot.tabletop.movement.marching import March
from bot.tabletop.places.directions import Directions
from bot.tabletop.units import Unit

# In inches: a unit that walks to a transport goes this much further than it must.
SPARE = 0.1


class Previews(previews.Previews[Battle]):
    def __init__(self, view: Battle, form: Form, unit: Unit) -> None:
        self.locked, self.why_still = view.table.locked(unit), moves.why_still(view, unit)
        self.steadily, self.quickly = "Fall back" if self.locked else "Move", view.edition.quickly
        usual, self.modifiers = moves.speed(view, unit)
        barred = self.locked or view.why_not("advance", Case(unit))
        hurry = usual if barred else usual + view.edition.hurry(view, unit)
        super().__init__(view, form, unit, [] if self.why_still else unit.living, usual, hurry)

    def moved(self, march: March) -> Effect:
        if march.cost > self.usual:
            return lambda play: play.then(*moves.advance(self.unit, march, self.usual))
        return partial(moves.move, self.unit, "fell back" if self.locked else "moved", march)

    def remarks(self, march: March, hurried: bool) -> Iterator[str]:
        view, case = self.view, Case(self.unit, march=march)
        if march.cost > self.usual:
            dice = view.entry("advancing").figures["dice"]
            modifiers = view.modifiers("advance", case)
            more = view.ground.length(march.cost - self.usual)
            part = f"The last {more}" if self.usual else "The distance"
            yield f"{part} is rolled for, on {dice}{modifiers}: a low roll stops it short."
            yield from view.remarks("advance", case)
        elif march.cost:
            yield from view.remarks("fall back" if self.locked else "move", case)


class Orders(orders.Orders[Previews]):
    no_charge = "Charges are declared after shooting."

    def __init__(self, view: Battle, form: Form, unit: Unit) -> None:
        super().__init__(Previews(view, form, unit), partial(moves.stay, unit))
        self.view = view

    def prompt(self) -> str:
        if self.plans.why_still:
            return self.plans.why_still
        leaving = " It is in combat, so any move is falling back." if self.plans.locked else ""
        changed = f" Its Move is changed{self.plans.modifiers}." if self.plans.modifiers else ""
        return super().prompt() + changed + leaving + reminders(self.view, "move", self.unit)

    def why_not_go(self, place: Point) -> str:
        fought = (foe for foe in self.plans.locked if foe.at == place)
        return next((f"{self.unit.name} is fighting {foe.name} already." for foe in fought), "")

    def others(self) -> Iterator[Option[Course]]:
        view, unit, plans = self.view, self.unit, self.plans
        if plans.why_still:
            return
        if plans.locked:
            away = along(
                plans.locked[0].at,
                unit.at,
                2 * plans.usual + apart(unit.living, plans.locked[0].living) + 3,
            )
            back = Directions((view.ground.nearest_on_table(away),))
            yield Option("fall-back", "Fall back", partial(plans.move, back, False))
        for ride in transports.rides(view, unit):
            yield from self._boarding(ride)

    def _boarding(self, ride: Unit) -> Iterator[Option[Course]]:
        """The walk to a transport is a move, with whatever bars or befalls one."""
        view, unit, plans = self.view, self.unit, self.plans
        key, label = f"embark-{ride.id}", f"Embark on {ride.name}"
        reach = view.figure("embarking", "range")
        short = max(apart([model], ride.living) for model in unit.living) - reach
        if short <= 0:
            yield Option(key, label, at_once(partial(transports.embark, unit, ride)))
        furthest = plans.hurry if view.edition.embarks_hurried else plans.usual
        if not 0 < short <= furthest:
            return
        goal = along(unit.at, ride.at, short + SPARE)
        for allowance in sorted({plans.usual, furthest}):
            march = view.march(unit.living, [goal], allowance)
            if not within(ride.living, march.arrived(unit.living), reach):
                continue
            if march.cost > plans.usual:
                yield Option(key, f"{label}…", partial(self._dash, ride, march), plans.quickly)
            else:
                yield Option(key, label, at_once(partial(self._walk, ride, march)))
            return

    def _dash(self, ride: Unit, march: March) -> Effect:
        plans = self.plans
        lead = f"{bold(self.unit.name)} must {plans.quickly} to reach {ride.name}."
        prompt = " ".join([lead, *plans.remarks(march, hurried=True)])
        go = Option("yes", f"{plans.quickly} and embark", partial(self._walk, ride, march))
        return plans.form.choice("confirm", prompt, [go], partial(plans.picture, march))

    def _walk(self, ride: Unit, march: March, play: Action) -> None:
        play.then(transports.Board(unit=self.unit.id, transport=ride.id))
        self.plans.moved(march)(play)

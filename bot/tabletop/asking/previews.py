"""Working out a move, and showing it to its player before it is made."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Generic, TypeVar

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.scene import Scene, Traces
from bot.engine.steps import Effect
from bot.engine.wording import bold
from bot.tabletop.battlefield import Battlefield
from bot.tabletop.geometry import TOUCH, apart
from bot.tabletop.movement.marching import March
from bot.tabletop.places.directions import Directions
from bot.tabletop.sighting.rangefinder import Rangefinder
from bot.tabletop.units import Model, Unit

B = TypeVar("B", bound=Battlefield)
# What choosing an order leads to. It may go on to ask for more.
Course = Callable[[], Effect]


def at_once(effect: Effect) -> Course:
    """The course of an order that needs no preview."""
    return lambda: effect


class Previews(Generic[B]):
    """A game says how far the `movers` go, and what their move does."""

    # What it is called to go at the usual pace, and further.
    steadily, quickly = "Move", "Run"

    def __init__(
        self, view: B, form: Form, unit: Unit, movers: Sequence[Model], usual: float, hurry: float
    ) -> None:
        self.view, self.form, self.unit, self.movers = view, form, unit, movers
        # How far it goes at its usual pace, and at most without charging.
        self.usual, self.hurry = usual, hurry
        enemies = Rangefinder(view.enemies(unit.side))
        self.enemies = enemies.ranges(movers or unit.living)

    def moved(self, march: March) -> Effect:
        raise NotImplementedError

    def charges(self, field: str = "confirm", only: Unit | None = None) -> list[Option[Course]]:
        """Those that are made instead of a move, each confirmed in this field."""
        return []

    def variants(self, march: March, verb: str) -> Iterator[Option[Course]]:
        """Other ways to make the same move."""
        return iter(())

    def remarks(self, march: March, hurried: bool) -> Iterator[str]:
        """What the player should know before making it."""
        return iter(())

    def faced(self, march: March, foe: Unit | None) -> March:
        """With the facings that suit it, when the player gave none."""
        return march

    def plan(self, directions: Directions, allowance: float) -> March:
        march = self.view.march(self.movers, directions.waypoints, allowance)
        if not march.cost:
            # A unit that does not count as moving does not close its ranks either.
            march = march.model_copy(
                update={"spots": {model.id: model.at for model in self.movers}}
            )
        if directions.facing is None:
            return self.faced(march, self._goal(directions))
        return march.facing(directions.facing)

    def move(self, directions: Directions, hurried: bool, field: str = "confirm") -> Effect:
        march = self.plan(directions, self.hurry if hurried else self.usual)
        if self.form.answers.get(field) == "yes":
            # The preview has been read, and wording it again would cost as much as the move.
            self.form.confirm(field, "", "")
            return self.moved(march)
        length, going = self.view.ground.length, self.view.going(self.movers)
        whole = going.cost(going.route(march.path[0], directions.waypoints))
        verb = self.quickly if march.cost > self.usual else self.steadily if march.cost else "Turn"
        options: list[Option[Course]] = []
        if (foe := self._goal(directions)) and field == "confirm":
            options += self.charges("hurry", foe)
        furthest = min(whole, self.hurry)
        if foe and not hurried and self.usual < whole < self.hurry:
            # It stops short of an enemy, so hurrying may gain it nothing.
            furthest = self.plan(directions, self.hurry).cost
        if not hurried and furthest > self.usual:
            label = f"{self.quickly} {length(furthest)} instead…"
            options.append(Option("run", label, partial(self.move, directions, True, "hurry")))
        options += self.variants(march, verb)
        label = f"{verb} {length(march.cost)}" if march.cost else verb
        options.append(Option("yes", label, partial(self.moved, march)))
        notes = self._notes(march, whole, directions, self.hurry if hurried else self.usual)
        prompt = " ".join([*notes, *self.remarks(march, hurried)])
        return self.form.choice(field, prompt, options, partial(self.picture, march))()

    def picture(self, march: March) -> Scene:
        arrow = march.arrow(self.unit.side, self.view.ground.length(march.cost))
        return self.view.after(self.unit, march).crop(Traces.of(arrow))

    def _goal(self, directions: Directions) -> Unit | None:
        """The enemy that a route leads to."""
        return next((u for _, u in self.enemies if (u.at,) == directions.waypoints[-1:]), None)

    def _is_only_a_heading(self, directions: Directions) -> bool:
        """An order such as "south" leads to the table's edge, which is nobody's goal."""
        (x, y), ground = directions.waypoints[-1], self.view.ground
        return min(x, y, ground.width - x, ground.depth - y) < TOUCH

    def _notes(
        self, march: March, whole: float, directions: Directions, most: float
    ) -> Iterator[str]:
        ground, foe = self.view.ground, self._goal(directions)
        where = ground.cell_of(march.middle(self.movers))
        shelter = ", in cover" if self.view.in_cover(self.unit, march) else ""
        goes = f"{ground.length(march.cost)} to" if march.cost else "stays at"
        yield f"{bold(self.unit.name)}: {goes} {where}{shelter}."
        if (lost := march.cost - march.length) > TOUCH * ground.inch:
            yield f"Terrain takes up {ground.length(lost)} of that."
        if foe:
            away = apart(march.arrived(self.movers), foe.living)
            yield f"It ends {ground.length(away)} from {foe.name}."
        elif whole > march.cost + TOUCH and not self._is_only_a_heading(directions):
            yield f"The whole way is {ground.length(whole)}."
        if whole > most > march.cost + ground.inch and not (foe and away < most - march.cost):
            yield "There is no room for it further on."

"""The facts of position. A rule asks `view.table`, and never which kind it has."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from math import ceil
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeVar

from shapely.geometry.base import BaseGeometry

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.play import Play
from bot.engine.scene import Area, Arrow, Marker, Point, Shown
from bot.engine.steps import Effect, Step
from bot.tabletop.by_hand.adjusting import Adjuster, Fact
from bot.tabletop.movement.marching import March
from bot.tabletop.survey import survey
from bot.tabletop.table import Reaches
from bot.tabletop.units import Model, Unit

if TYPE_CHECKING:
    from bot.editions.battle import Battle
    from bot.editions.tables.chores import Chore

Mark = TypeVar("Mark", bound=Area | Arrow | Marker)

TABLES: dict[str, type[Table]] = {}


class Aim(NamedTuple):
    """How one model stands to a target."""

    model: Model
    distance: float
    seen: bool = True


class Approach(Shown):
    """The way into combat. Its length is what a charge has to roll."""

    length: float
    march: March | None = None

    @property
    def need(self) -> int:
        return max(2, ceil(self.length))


class Table(Reaches):
    """Methods that take a form may ask the players, so call them from a `Fact` or a question."""

    mode: ClassVar[str]
    # Whether the bot knows where the models stand. It is for commands and tactics, not for rules.
    measures: ClassVar[bool]

    def __init_subclass__(cls, mode: str, **options: Any) -> None:
        super().__init_subclass__(**options)
        cls.mode = mode
        TABLES[mode] = cls

    def __init__(self, view: Battle) -> None:
        self.view = view

    def which(
        self,
        form: Form,
        name: str,
        prompt: str,
        units: Sequence[Unit],
        test: Callable[[Unit], bool],
    ) -> list[Unit]:
        """Those that pass the test, or that the players name."""
        return survey(self.view, form).units(name, prompt, units, test)

    def whether(self, form: Form, name: str, prompt: str, test: Callable[[], bool]) -> bool:
        raise NotImplementedError

    def may(self, test: Callable[[], bool]) -> bool:
        """Whether to offer something. On their own table, the player who picks it has measured."""
        raise NotImplementedError

    def see_to(self, chore: Chore, play: Play[Any]) -> None:
        raise NotImplementedError

    def debrief(self, *questions: Step) -> Sequence[Step]:
        """Questions about moves, for a table on which the bot did not see them made."""
        return ()

    def cautions(self) -> Iterable[str]:
        """The `Rule.cautions`, for players who move their own models."""
        return ()

    def drawn(self, *marks: Mark) -> Sequence[Mark]:
        """These, if the picture shows where the models really stand."""
        return ()

    def draw(self, play: Play[Any], *marks: Area | Arrow | Marker) -> None:
        if self.drawn(*marks):
            play.trace(*marks)

    def show(self, play: Play[Any], kind: str, text: str) -> None:
        """Announce this, with the board if that shows where the models really stand."""
        play.announce(kind, text, shows_board=self.measures)

    def finds(self, unit: Unit, situation: str) -> bool:
        """Whether a unit is in one of the `Rule.situations`."""
        raise NotImplementedError

    def found_among(
        self, models: Sequence[Model], situation: str, measure: Callable[[], Sequence[Model]]
    ) -> Sequence[Model]:
        """Those of one unit's models that are there. On their own table, whole units count."""
        raise NotImplementedError

    def beside(self, unit: Unit, friends: Sequence[Unit]) -> Unit | None:
        """The nearest of these that a unit is known to be in coherency with."""
        return None

    def enemies(self, unit: Unit, reach: float) -> list[Unit]:
        """Those that may be within reach, with the nearest first if that is known."""
        raise NotImplementedError

    def nearest(self, unit: Unit, reach: float) -> list[Unit]:
        """Those that may be the nearest enemy that a unit sees within reach."""
        raise NotImplementedError

    def closest(self, unit: Unit, others: Sequence[Unit]) -> list[Unit]:
        """Those of these that may be the nearest to a unit."""
        return list(others)

    def one_of(self, form: Form, prompt: str, units: Sequence[Unit], otherwise: str) -> Unit | None:
        """The `target` among those that may be the nearest. `otherwise` says that none is."""
        raise NotImplementedError

    def at_hand(self, unit: Unit, reach: float) -> list[Unit]:
        """The enemy a short move away. The players' own table offers those that have charged."""
        raise NotImplementedError

    def locked(self, unit: Unit) -> list[Unit]:
        """The enemies that a unit is in combat with."""
        raise NotImplementedError

    def in_reach(self, unit: Unit) -> list[Unit]:
        """The enemies that it can fight. Across a barricade, they need not be in combat."""
        return self.locked(unit)

    def aims(self, form: Form, unit: Unit, target: Unit) -> list[Aim]:
        raise NotImplementedError

    def cover(self, form: Form, firer: Model, target: Unit) -> str:
        """What gives the target cover, if anything."""
        raise NotImplementedError

    def fighters(self, form: Form, models: Sequence[Model], target: Unit) -> list[Model]:
        """Those of one unit's models that can strike at an enemy."""
        raise NotImplementedError

    def deployment(self, side: int) -> Step:
        raise NotImplementedError

    def set_down(
        self, form: Form, unit: Unit, bounds: BaseGeometry, where: str, otherwise: str
    ) -> March | None:
        """`where` puts the bounds into words. None if the player chose `otherwise`."""
        raise NotImplementedError

    def anywhere(
        self, unit: Unit, bounds: BaseGeometry, first: Point | None = None
    ) -> March | None:
        """A place for a unit, found without asking."""
        raise NotImplementedError

    def rejoin(self, model: Model, unit: Unit) -> bool:
        """Stand a model beside any other of its unit. Says whether there was room."""
        return True

    def orders(self, form: Form, unit: Unit) -> Effect:
        """Ask for a unit's move."""
        raise NotImplementedError

    def approach(self, form: Form, unit: Unit, target: Unit, furthest: float) -> Approach | None:
        """None if there is no way as short as that."""
        raise NotImplementedError

    def close_in(self, unit: Unit, targets: Sequence[Unit], allowance: float) -> March | None:
        """A move into combat. None where the bot moves no models, or they cannot get there."""
        raise NotImplementedError

    def is_blocked(self, march: March | None) -> bool:
        """Whether `close_in` found no way. On their own table, the players have found one."""
        return False

    def put(self, unit: Unit, march: March, play: Play[Any]) -> None:
        """Announce a unit that has been set down, and tell the rules."""
        raise NotImplementedError

    def facts(self, adjuster: Adjuster) -> Iterable[Fact]:
        """What the players have said of a unit's position, for /adjust to mend."""
        return ()

    def pile_in(self, unit: Unit, targets: Sequence[Unit], inches: float) -> March | None:
        """None if there is no need or no way, or the players move the models."""
        return None

    def press_on(self, unit: Unit, target: Unit, inches: float) -> March | None:
        """A move towards an enemy, into combat if it can. None where the players move models."""
        return None

    def own_dice(self, side: int) -> list[Option[Effect]]:
        """The way to leave a fight phase to the players, if they have the models."""
        return []

    def at_range(self, target: Unit, distance: float) -> Form:
        """A form for shots at a charger, whose distance is known already."""
        return Form({})

    def engage(self, unit: Unit, target: Unit) -> None:
        """Note that a charge has struck home."""

    def disengage(self, unit: Unit) -> None:
        """Note that a unit has left its combats."""

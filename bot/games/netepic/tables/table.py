"""What the rules ask of a table. The measured one works it out, and the players' own asks."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.scene import Area, Arrow, Marker, Point, Terrain
from bot.engine.steps import Effect, Step
from bot.games.netepic.armies.cards import StandKind, Weapon
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.rules import Modifier
from bot.tabletop.asking.previews import Course
from bot.tabletop.movement.marching import March
from bot.tabletop.units import Model, Unit

# A model pins those of its own size or less.
SIZES: dict[StandKind, int] = {
    "infantry": 0,
    "cavalry": 1,
    "walker": 1,
    "vehicle": 2,
    "flier": 2,
    "superheavy": 3,
    "titan": 4,
}
# In centimetres: the bot makes no shorter move than this.
SHORTEST = 1
Pair = tuple[Model, Model]
Aspect = Literal["front", "side", "rear"]


def has_flanks(view: Epic, model: Model) -> bool:
    stand = view.stand(model)
    return stand.kind in ("vehicle", "superheavy") and not stand.has("all-round armour")


def without(unit: Unit, models: Container[int]) -> Unit:
    """The rest of a detachment, to ask or measure about them alone."""
    return unit.model_copy(update={"members": [m for m in unit.members if m.id not in models]})


class Sighting(NamedTuple):
    """A target as one firer sees it."""

    model: Model
    distance: float = 0
    cover: Modifier | None = None
    aspect: Aspect = "front"
    # One that the player gave.
    modifier: Modifier | None = None


# By firer, the likeliest victim first.
Sightings = dict[int, list[Sighting]]


class Stride(NamedTuple):
    """A move that a player has chosen."""

    march: March | None = None
    charged: Unit | None = None
    # The contacts that it makes, where no march says.
    contacts: Sequence[Pair] = ()


@dataclass(frozen=True)
class Leeway:
    """What a detachment may do in its move."""

    unit: Unit
    movers: Sequence[Model]
    distance: float
    why_not_charge: Callable[[Unit], str]
    others: Sequence[Option[Course]]
    go: Callable[[Stride], Effect]
    stay: Effect
    # Its orders, by name, if it has any.
    order: str

    @property
    def is_split(self) -> bool:
        return 0 < len(self.movers) < self.unit.models

    def worded(self, view: Epic, prompt: str) -> str:
        if self.is_split:
            apart = view.ground.length(view.coherency(self.unit))
            free = f"{len(self.movers)} of {self.unit.models}"
            prompt += f" Only {free} can move, keeping within {apart} of the rest."
        return f"{self.order}: {prompt}" if self.order else prompt


class Table(ABC):
    # Why the bot cannot pick a detachment's target, if it cannot.
    why_not_aim = ""

    def __init__(self, view: Epic) -> None:
        self.view = view

    @property
    @abstractmethod
    def contacts(self) -> list[Pair]:
        """Living models in contact, North's first in each pair."""

    def engaged(self, apart_from: Unit | None = None, *, pinned: bool = False) -> set[int]:
        """The models in close combat, leaving aside the contacts of one detachment."""
        return {
            model.id
            for pair in self.contacts
            if not (apart_from and apart_from.id in (pair[0].unit, pair[1].unit))
            for model, foe in (pair, pair[::-1])
            if not pinned or self._pins(foe, model)
        }

    def _pins(self, foe: Model, model: Model) -> bool:
        theirs, own = self.view.stand(foe), self.view.stand(model)
        slips_away = own.has("skimmer") and not theirs.has("skimmer")
        return SIZES[theirs.kind] >= SIZES[own.kind] and not slips_away

    def cover(self, fortified: bool) -> Modifier:
        figure = "fortification_penalty" if fortified else "cover_penalty"
        return Modifier("fortified" if fortified else "cover", -self.view.figure("cover", figure))

    @abstractmethod
    def trace(self, play: Action, *marks: Area | Arrow | Marker) -> None:
        """Draw what models have done, if the picture has them where they really are."""

    @abstractmethod
    def show(self, play: Action, kind: str, text: str) -> None:
        """Announce it, with the whole board if there is one to show."""

    @abstractmethod
    def whereabouts(self, unit: Unit) -> str: ...

    @abstractmethod
    def apart(self, models: Sequence[Model], others: Sequence[Model]) -> float:
        """The gap between the nearest two. It is 0 where the players measure it themselves."""

    @abstractmethod
    def stands_on(self, unit: Unit, pieces: Sequence[Terrain]) -> bool:
        """Whether all of it is known to."""

    @abstractmethod
    def deployment(self, side: int) -> Step: ...

    @abstractmethod
    def may_reach(self, models: Sequence[Model], units: Sequence[Unit], reach: float) -> list[Unit]:
        """Those that are, or on the players' own table may be, within reach. Nearest first."""

    @abstractmethod
    def move(self, form: Form, leeway: Leeway) -> Effect: ...

    @abstractmethod
    def come_on(self, form: Form, unit: Unit, distance: float) -> March | None:
        """From its own table edge. None if it stays off."""

    @abstractmethod
    def beside(self, unit: Unit, carrier: Unit) -> March | None:
        """None if there is no room."""

    @abstractmethod
    def strafe(self, form: Form, unit: Unit) -> March | None:
        """A flight from edge to edge, with the spots where it stops. None if it stays away."""

    @abstractmethod
    def retreat(self, play: Action, unit: Unit, distance: float) -> str:
        """Move away from the enemy, and say so, as in "Boyz …"."""

    @abstractmethod
    def shift(self, play: Action, unit: Unit, heading: float, distance: float) -> None:
        """Carry it straight on, over anything."""

    @abstractmethod
    def is_off(self, form: Form, unit: Unit) -> bool:
        """Whether that has taken it over an edge."""

    @abstractmethod
    def went_beyond(self, form: Form, unit: Unit, share: float, prompt: str) -> bool:
        """Whether it has used more than this share of its move."""

    @abstractmethod
    def may_close(self, models: Sequence[Model], foes: Sequence[Model], reach: float) -> bool: ...

    @abstractmethod
    def close_in(
        self, form: Form, models: Sequence[Model], foes: Sequence[Model], reach: float
    ) -> Callable[[Action], int]:
        """Each that can moves into contact, and then they are counted."""

    @abstractmethod
    def press_on(
        self, play: Action, models: Sequence[Model], foes: Sequence[Model], reach: float
    ) -> None:
        """Each moves straight at the nearest foe, short of contact."""

    @abstractmethod
    def sightings(
        self, firers: Sequence[Model], targets: Sequence[Model], *, unseen: bool = False
    ) -> Sightings:
        """What each firer has, or may have, in sight. With `unseen`, sight does not matter."""

    def verify(
        self, form: Form, sightings: Sightings, ranges: Sequence[int], part: int, *, shelling: bool
    ) -> Sightings:
        """The same, once a player has chosen to fire weapons of these ranges.

        `part` tells apart the weapons of a volley that is split. With `shelling`, all are barrages.
        """
        return sightings

    @abstractmethod
    def prospects(self, nearest: Sighting, kills: Callable[[], float]) -> str:
        """What helps a player to choose a target."""

    @abstractmethod
    def aim(
        self, form: Form, name: str, prompt: str, targets: Sequence[Option[Unit]], side: int
    ) -> Unit | Point:
        """A detachment, or any place that the table knows of."""

    def attacked_ground(self, firer: Model, weapon: Weapon, target: Model) -> Area | None:
        """A teardrop, or else the target's own place. The players' own table has none."""
        return None

    @abstractmethod
    def flamed(self, firer: Model, weapon: Weapon, seen: Sequence[Sighting]) -> Sequence[Sighting]:
        """The enemies under a teardrop that is aimed at the first."""

    @abstractmethod
    def thickest(self, targets: Sequence[Model], radius: float) -> Point | None:
        """Where a template covers most of them."""

    @abstractmethod
    def under(
        self, form: Form, area: Area | None, aimed_at: Unit | None, *, cover_counts: bool = True
    ) -> list[Sighting]:
        """The models under a barrage."""

    @abstractmethod
    def holders(
        self, form: Form, objectives: Sequence[Marker], claimants: Sequence[Model]
    ) -> dict[str, int]:
        """The side that now holds each objective that is held."""

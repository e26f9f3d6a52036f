"""A unit as the bot knows it: what it is worth, what is left of it and where its models stand."""

from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel

from bot.engine.fields import Option
from bot.engine.scene import Point, Shown, centre

UnitKind = Literal["squad", "character", "vehicle", "squadron", "battery"]

LONGEST_NAME = 32
MOST_MODELS = 40
# A model's id is its unit's times this, plus its place in the unit.
IDS_A_UNIT = 100


class Profile(Shown):
    """One line of an army list: so many models alike. Each game reads the names in its own way."""

    name: str = ""
    count: int = 1
    stats: dict[str, int] = {}
    weapons: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()
    # Those of a vehicle: the key of its armour and damage tables, and its upgrades.
    datafax: str = ""
    cards: tuple[str, ...] = ()
    radius: float = 0.5


class Model(BaseModel):
    id: int
    # Which of its unit's profiles it has.
    profile: int
    radius: float
    # Those that it has left. The fallen keep their place, so that they can be saved.
    wounds: int
    at: Point = Point(0, 0)
    facing: int = 0

    @property
    def unit(self) -> int:
        return self.id // IDS_A_UNIT

    @property
    def alive(self) -> bool:
        return self.wounds > 0


def models_for(unit: int, profiles: tuple[Profile, ...]) -> Iterator[Model]:
    lines = (line for line, profile in enumerate(profiles) for _ in range(profile.count))
    for place, line in enumerate(lines):
        radius, wounds = profiles[line].radius, profiles[line].stats.get("W", 1)
        yield Model(id=unit * IDS_A_UNIT + place, profile=line, radius=radius, wounds=wounds)


class Unit(BaseModel):
    id: int
    seat: int
    side: int
    name: str
    kind: UnitKind
    points: int
    profiles: tuple[Profile, ...]
    members: list[Model]
    commander: bool = False
    teleports: bool = False
    hurt: bool = False
    broken: bool = False
    shaken: bool = False
    hidden: bool = False
    # In reserve, or otherwise off the table.
    absent: bool = False
    placed: bool = False
    # The end of its name, if the enemy has a unit called the same.
    side_mark: str = ""

    @property
    def own_name(self) -> str:
        """For where its side is plain to see."""
        return self.name.removesuffix(self.side_mark)

    @property
    def living(self) -> list[Model]:
        return [model for model in self.members if model.wounds > 0]

    @property
    def size(self) -> int:
        return len(self.members)

    @property
    def models(self) -> int:
        return len(self.living)

    @models.setter
    def models(self, count: int) -> None:
        """The last on the list fall first, and the first rise first."""
        for model in self.living[count:]:
            model.wounds = 0
        for model in [model for model in self.members if not model.alive][: count - self.models]:
            model.wounds = self.profile_of(model).stats.get("W", 1)

    def profile_of(self, model: Model) -> Profile:
        return self.profiles[model.profile]

    @property
    def at(self) -> Point:
        return centre(model.at for model in self.living or self.members)

    @property
    def facing(self) -> int:
        return (self.living or self.members)[0].facing

    @property
    def alive(self) -> bool:
        return any(model.wounds > 0 for model in self.members)

    @property
    def present(self) -> bool:
        return self.alive and not self.absent

    @property
    def is_single(self) -> bool:
        return self.kind in ("character", "vehicle")

    @property
    def is_vehicle(self) -> bool:
        return self.kind in ("vehicle", "squadron")

    @property
    def hurt_word(self) -> str:
        return "damaged" if self.is_vehicle else "wounded"

    @property
    def lost_word(self) -> str:
        return {"character": "killed", "vehicle": "destroyed"}.get(self.kind, "wiped out")

    @property
    def condition(self) -> str:
        if not self.alive:
            return self.lost_word
        marks = {
            f"{self.models} of {self.size}": self.models < self.size,
            self.hurt_word: self.hurt,
            "broken": self.broken,
            "shaken": self.shaken,
            "hidden": self.hidden,
            "off the table": self.absent,
        }
        return ", ".join(mark for mark, applies in marks.items() if applies)

    def option(self, detail: str = "", why_not: str = "") -> Option["Unit"]:
        return Option(f"u{self.id}", self.name, self, detail, why_not)

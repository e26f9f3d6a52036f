"""A unit as the bot knows it: what it is worth, what is left of it and where it stands."""

from typing import Literal

from pydantic import BaseModel

from bot.engine.fields import Option
from bot.engine.scene import Point

UnitKind = Literal["squad", "character", "vehicle", "squadron", "battery"]

LONGEST_NAME = 32
MOST_MODELS = 40


class Unit(BaseModel):
    id: int
    seat: int
    side: int
    name: str
    kind: UnitKind
    points: int
    size: int
    models: int
    commander: bool = False
    stats: dict[str, int] = {}
    hurt: bool = False
    broken: bool = False
    absent: bool = False
    at: Point | None = None

    @property
    def alive(self) -> bool:
        return self.models > 0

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
            "out of action": self.absent,
        }
        return ", ".join(mark for mark, applies in marks.items() if applies)

    def option(self, detail: str = "") -> Option["Unit"]:
        return Option(f"u{self.id}", self.name, self, detail)

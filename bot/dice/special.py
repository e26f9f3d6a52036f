"""Dice whose faces are not simply 1 to N."""

from dataclasses import dataclass
from enum import Enum
from typing import Protocol


class Roller(Protocol):
    """A stream of dice, or the `Play` of a game, which draws cards in another way."""

    def roll(self, count: int, sides: int) -> list[int]: ...


class SpecialDie(Enum):
    D66 = "D66"
    ARTILLERY = "artillery"
    SUSTAINED = "sustained fire"
    SCATTER = "scatter"


MISFIRE = JAM = 0
# A scatter die is thrown as a D6.
LOWEST_HIT = 5

# What each equally likely face adds to a total. A direction adds nothing.
FACES = {
    SpecialDie.D66: tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7)),
    SpecialDie.ARTILLERY: (2, 4, 6, 8, 10, MISFIRE),
    SpecialDie.SUSTAINED: (1, 1, 2, 2, 3, JAM),
    SpecialDie.SCATTER: (0,),
}


@dataclass(frozen=True, slots=True)
class Scatter:
    hit: bool
    degrees: int
    """Clockwise from the top of the table, 0 to 359. A HIT face has a small arrow too."""


def roll_scatter(count: int, dice: Roller) -> list[Scatter]:
    thrown = zip(dice.roll(count, 6), dice.roll(count, 360), strict=True)
    return [Scatter(face >= LOWEST_HIT, angle % 360) for face, angle in thrown]


def roll_special(count: int, die: SpecialDie, dice: Roller) -> list[int]:
    """The scores of D66, artillery or sustained fire dice."""
    if die is SpecialDie.D66:
        faces = dice.roll(2 * count, 6)
        return [10 * tens + units for tens, units in zip(faces[::2], faces[1::2], strict=True)]
    scores = FACES[die]
    return [scores[face - 1] for face in dice.roll(count, 6)]

"""How a player's dice compare with the average."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.dice.attacks.rolling import AttackResult
from bot.dice.rolling import Rolled
from bot.dice.throws import Throw


@dataclass(frozen=True, slots=True)
class Luck:
    """Sums that add up over any number of rolls.

    Each die counts from 0 for its lowest face to 1 for its highest, so that one D100 does not
    outweigh an evening of D6s.
    """

    dice: int = 0
    actual: float = 0.0
    variance: float = 0.0

    @classmethod
    def of(cls, faces: Sequence[int], sides: int, *, low_is_good: bool = False) -> "Luck":
        if sides == 1:
            return cls()
        count, span = len(faces), sides - 1
        high = (sum(faces) - count) / span
        return cls(count, count - high if low_is_good else high, count * (sides + 1) / (12 * span))

    def __add__(self, other: "Luck") -> "Luck":
        return Luck(
            self.dice + other.dice, self.actual + other.actual, self.variance + other.variance
        )

    @property
    def expected(self) -> float:
        return self.dice / 2

    @property
    def deviations(self) -> float:
        """Standard deviations above the average."""
        return (self.actual - self.expected) / math.sqrt(self.variance) if self.dice else 0.0

    @property
    def percentile(self) -> float:
        """Roughly the share of fair rollers who would have rolled lower, from 0 to 1."""
        return (1 + math.erf(self.deviations / math.sqrt(2))) / 2


def luck(rolled: Rolled) -> Luck:
    return sum((Luck.of(faces, sides) for faces, sides in _numbered_dice(rolled)), Luck())


def _numbered_dice(rolled: Rolled) -> Iterator[tuple[list[int], int]]:
    """Special dice have no lucky end, and in an attack only hits and wounds count."""
    for result in rolled.results:
        if isinstance(result, AttackResult):
            yield from ((t.scores + t.rerolls, 6) for t in result.throws if not t.step.is_save)
        else:
            yield from ((t.natural, t.pool.sides) for t in result.throws if isinstance(t, Throw))

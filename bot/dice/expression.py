"""What a roll asks for, once its notation has been read."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from bot.dice.special import SpecialDie

OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


@dataclass(slots=True)
class Target:
    """The scores that succeed."""

    relation: Literal[">=", "<=", "="]
    score: int

    @property
    def scores(self) -> range:
        endless = 1 << 62
        return range(
            -endless if self.relation == "<=" else self.score,
            endless if self.relation == ">=" else self.score + 1,
        )


@dataclass(slots=True)
class Reroll:
    up_to: int
    once: bool


@dataclass(slots=True)
class Explode:
    at_least: int
    once: bool


@dataclass(slots=True)
class Keep:
    count: int
    highest: bool


@dataclass(slots=True)
class Pool:
    """Like dice. Its rules apply in the order below, however they were typed."""

    count: int
    sides: int
    reroll: Reroll | None = None
    explode: Explode | None = None
    keep: Keep | None = None
    target: Target | None = None
    held: int | None = None
    """Successes already made, when these dice are the failures of an earlier roll."""

    def chance_above(self, face: int) -> float:
        """The chance that a die shows more than `face` once its rerolls are over."""
        above = self.sides - face
        if not self.reroll:
            return above / self.sides
        standing = self.sides - self.reroll.up_to
        if self.reroll.once:
            return (min(above, standing) + self.reroll.up_to * above / self.sides) / self.sides
        return min(above, standing) / standing


@dataclass(slots=True)
class SpecialPool:
    count: int
    die: SpecialDie


@dataclass(slots=True)
class Arithmetic:
    left: "Expression"
    operator: str
    right: "Expression"


@dataclass(slots=True)
class Negative:
    inner: "Expression"


@dataclass(slots=True)
class Bracket:
    inner: "Expression"


@dataclass(slots=True)
class Comparison:
    """A whole total against a target: 1 if it passes, otherwise 0."""

    inner: "Expression"
    target: Target


Expression = int | Pool | SpecialPool | Arithmetic | Negative | Bracket | Comparison

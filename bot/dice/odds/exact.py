"""The exact odds of anything that can be rolled."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from bot.dice.attacks.attack import Attack
from bot.dice.expression import Arithmetic, Comparison, Expression, Negative, Pool, SpecialPool
from bot.dice.notation.parser import Request, parse
from bot.dice.odds.attacks import plan_attack
from bot.dice.odds.plans import Plan, add, combine, constant, negate, passes, repeat
from bot.dice.odds.pools import explosion_depth, plan_pool, plan_special
from bot.dice.special import LOWEST_HIT, SpecialDie


class CutOff(NamedTuple):
    """Where endless explosions were stopped."""

    depth: int
    """Every die was followed through at least this many explosions."""
    chance: float
    """At most this share of rolls go further."""


@dataclass(slots=True)
class Spread:
    distribution: dict[int, float]
    """The chance of each total, from the lowest up."""
    mean: float

    def at_least(self) -> dict[int, float]:
        """The chance of each total or more, from the lowest up."""
        tail, chances = 0.0, []
        for total, chance in reversed(self.distribution.items()):
            tail += chance
            chances.append((total, min(1.0, tail)))
        return dict(reversed(chances))

    def chance_of_at_least(self, wanted: int) -> float:
        return min(
            1.0, sum(chance for total, chance in self.distribution.items() if total >= wanted)
        )


@dataclass(slots=True)
class Odds(Spread):
    """The spread of `Rolled.total`."""

    request: Request

    @property
    def is_damage(self) -> bool:
        return all(isinstance(part, Attack) for _, part in self.request.parts)

    @property
    def slain(self) -> Spread | None:
        """The odds of models slain, for a single attack on models with known wounds."""
        match self.request.parts:
            case [(1, Attack(model_wounds=int(wounds)))]:
                slain: dict[int, float] = {}
                for damage, chance in self.distribution.items():
                    slain[damage // wounds] = slain.get(damage // wounds, 0) + chance
                mean = sum(models * chance for models, chance in slain.items())
                return Spread(slain, mean)
        return None

    @property
    def hits(self) -> "Odds | None":
        """The odds of HITs, for scatter dice alone, which have no total."""
        match self.request.parts:
            case [(times, SpecialPool(count, SpecialDie.SCATTER))]:
                return odds(f"{times * count}d6 {LOWEST_HIT}+")
        return None

    @property
    def cut_off(self) -> CutOff | None:
        depths, chance = [], 0.0
        for times, part in self.request.parts:
            for pool in _pools(part):
                if pool.explode and not pool.explode.once:
                    depths.append(explosion_depth(pool, pool.explode))
                    again = pool.chance_above(pool.explode.at_least - 1)
                    chance += times * pool.count * again ** (depths[-1] + 1)
        return CutOff(min(depths), chance) if depths else None


def plan_of(request: Request) -> Plan:
    """Quick: it refuses what is past the limits, and computes nothing."""
    return functools.reduce(add, [repeat(_plan(part), times) for times, part in request.parts])


def odds(text: str) -> Odds:
    """This can take about a second, so call it in a thread."""
    request = parse(text)
    plan = plan_of(request)
    distribution, above_low = {}, 0.0
    for offset, chance in enumerate(plan.compute().tolist()):
        if chance > 0:
            distribution[plan.low + offset] = chance
            above_low += offset * chance
    return Odds(distribution, plan.low + above_low, request)


def _plan(node: Expression | Attack) -> Plan:
    if isinstance(node, Pool):
        return plan_pool(node)
    if isinstance(node, int):
        return constant(node)
    if isinstance(node, SpecialPool):
        return plan_special(node)
    if isinstance(node, Attack):
        return plan_attack(node)
    if isinstance(node, Arithmetic):
        return combine(_plan(node.left), node.operator, _plan(node.right))
    inner = _plan(node.inner)
    if isinstance(node, Comparison):
        return passes(inner, node.target.scores)
    return negate(inner) if isinstance(node, Negative) else inner


def _pools(node: Expression | Attack) -> Iterator[Pool]:
    if isinstance(node, Pool):
        yield node
    elif isinstance(node, Arithmetic):
        yield from _pools(node.left)
        yield from _pools(node.right)
    elif not isinstance(node, (int, SpecialPool, Attack)):
        yield from _pools(node.inner)

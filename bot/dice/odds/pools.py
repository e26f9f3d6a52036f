"""The distribution of one pool of dice."""

import math

import numpy as np

from bot.dice.expression import Explode, Pool, Reroll, SpecialPool
from bot.dice.odds.keeping import kept_successes, kept_sum
from bot.dice.odds.plans import (
    Chances,
    Plan,
    convolve,
    convolve_work,
    passes,
    repeat,
    shift,
    tally,
    uniform,
    values,
)
from bot.dice.special import FACES

# Explosions are followed until a longer chain anywhere in the pool is this unlikely.
NEGLIGIBLE = 1e-15


def plan_pool(pool: Pool) -> Plan:
    die = _rerolled(pool.sides, pool.reroll) if pool.reroll else uniform(pool.sides)
    scores = pool.target.scores if pool.target else None
    if pool.keep:
        if pool.explode:
            die = _exploded(die, pool, pool.explode, None)
        if scores:
            total = kept_successes(die, pool.count, pool.keep, scores)
        else:
            total = kept_sum(die, pool.count, pool.keep)
    elif pool.explode:
        total = repeat(_exploded(die, pool, pool.explode, scores), pool.count)
    else:
        total = repeat(passes(die, scores) if scores else die, pool.count)
    return shift(total, pool.held) if pool.held else total


def plan_special(pool: SpecialPool) -> Plan:
    faces = np.array(FACES[pool.die])
    low, high = int(faces.min()), int(faces.max())
    return repeat(Plan(low, high, 0, lambda: np.bincount(faces - low) / len(faces)), pool.count)


def explosion_depth(pool: Pool, explode: Explode) -> int:
    """How many extra dice are followed from each die. The last one does not explode."""
    if explode.once:
        return 1
    again = pool.chance_above(explode.at_least - 1)
    return max(1, math.ceil(math.log(NEGLIGIBLE / pool.count, again)) - 1)


def _rerolled(sides: int, reroll: Reroll) -> Plan:
    def compute() -> Chances:
        if reroll.once:
            chances = np.full(sides, reroll.up_to / sides**2)
            chances[reroll.up_to :] += 1 / sides
        else:
            chances = np.zeros(sides)
            chances[reroll.up_to :] = 1 / (sides - reroll.up_to)
        return chances

    return Plan(1, sides, sides, compute)


def _exploded(die: Plan, pool: Pool, explode: Explode, scores: range | None) -> Plan:
    """What a die and its extra dice add up to, or how many of them are among `scores`."""
    depth = explosion_depth(pool, explode)
    low, most = (0, 1) if scores else (1, pool.sides)

    def compute() -> Chances:
        worth = values(die)
        if scores:
            worth = np.where((worth >= scores.start) & (worth < scores.stop), 1, 0)
        chances, quiet = die.compute(), explode.at_least - 1
        stops = tally(worth[:quiet], chances[:quiet], most + 1)
        goes_on = tally(worth[quiet:], chances[quiet:], most + 1)
        chain = stops + goes_on
        for _ in range(depth):
            chain = convolve(chain, goes_on)
            chain[: most + 1] += stops
        return chain[low:]

    high = most * (depth + 1)
    return Plan(low, high, 50 * pool.sides + depth * convolve_work(high, most), compute)

"""Throwing one pool of dice."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.dice.expression import Explode, Pool, SpecialPool
from bot.dice.limits import MAX_CHAIN
from bot.dice.special import Scatter, SpecialDie, roll_scatter, roll_special
from bot.dice.stream import Dice
from bot.refusal import Refusal

ENDLESS = f"The dice rolled again {MAX_CHAIN} times running, which is the limit."


@dataclass(slots=True)
class Throw:
    pool: Pool
    value: int
    faces: list[int]
    """The dice that count."""
    discarded: list[int]
    """The dice that were rerolled or dropped."""
    natural: list[int]
    """Every face that came up."""


@dataclass(slots=True)
class SpecialThrow:
    pool: SpecialPool
    value: int
    faces: Sequence[int | Scatter]


def throw_special(pool: SpecialPool, dice: Dice) -> SpecialThrow:
    if pool.die is SpecialDie.SCATTER:
        return SpecialThrow(pool, 0, roll_scatter(pool.count, dice))
    scores = roll_special(pool.count, pool.die, dice)
    return SpecialThrow(pool, sum(scores), scores)


def throw_pool(pool: Pool, dice: Dice) -> Throw:
    discarded: list[int] = []
    if pool.reroll or pool.explode:
        waves = _waves(pool, dice, discarded)
        faces = [face for wave in waves for face in wave]
        natural = faces + discarded
        if pool.explode and pool.keep:
            faces = _chain_totals(waves, pool.explode)
    else:
        faces = natural = dice.roll(pool.count, pool.sides)
    if pool.keep:
        ranked = sorted(faces, reverse=pool.keep.highest)
        faces = ranked[: pool.keep.count]
        discarded += ranked[pool.keep.count :]
    if pool.target:
        value = sum(map(pool.target.scores.__contains__, faces)) + (pool.held or 0)
    else:
        value = sum(faces)
    return Throw(pool, value, faces, discarded, natural)


def _with_rerolls(count: int, pool: Pool, dice: Dice, discarded: list[int]) -> list[int]:
    faces = dice.roll(count, pool.sides)
    if not pool.reroll:
        return faces
    up_to = pool.reroll.up_to
    standing: list[int] = []
    for _ in range(MAX_CHAIN):
        low = [face for face in faces if face <= up_to]
        if not low:
            return standing + faces
        discarded += low
        standing += [face for face in faces if face > up_to]
        faces = dice.roll(len(low), pool.sides)
        if pool.reroll.once:
            return standing + faces
    raise Refusal(ENDLESS)


def _waves(pool: Pool, dice: Dice, discarded: list[int]) -> list[list[int]]:
    """The first dice, then the dice that their explosions add, and so on."""
    waves = [_with_rerolls(pool.count, pool, dice, discarded)]
    while pool.explode and not (pool.explode.once and len(waves) > 1):
        at_least = pool.explode.at_least
        extra = len([face for face in waves[-1] if face >= at_least])
        if not extra:
            break
        if len(waves) > MAX_CHAIN:
            raise Refusal(ENDLESS)
        waves.append(_with_rerolls(extra, pool, dice, discarded))
    return waves


def _chain_totals(waves: list[list[int]], explode: Explode) -> list[int]:
    """Each first die plus all that it exploded into."""
    totals: list[int] = []
    for wave in reversed(waves):
        later = iter(totals)
        totals = [face + next(later, 0) if face >= explode.at_least else face for face in wave]
    return totals

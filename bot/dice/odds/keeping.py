"""The distribution of a pool that keeps only its highest or lowest dice.

Both functions sort the dice three ways, into better than some faces, among them, and worse. The
counts of the three then say what is kept, with no need to list the rolls.
"""

import numpy as np

from bot.dice.expression import Keep
from bot.dice.limits import MAX_DICE
from bot.dice.odds.plans import Chances, Plan, negate, series, series_work, tally, values

# Long doubles, because these large logarithms are subtracted from each other.
LOG_FACTORIAL = np.log(np.arange(MAX_DICE + 1, dtype=np.longdouble).clip(1)).cumsum()
LOG_OF_ZERO = -1e9
SPLIT_WORK = 300
CELL_WORK = 100


def kept_sum(die: Plan, count: int, keep: Keep) -> Plan:
    """Takes each face in turn as the worst one kept, and adds what the better dice beat it by."""
    if not keep.highest:
        return negate(kept_sum(negate(die), count, Keep(keep.count, highest=True)))
    kept, dropped = keep.count, count - keep.count

    def compute() -> Chances:
        chances = die.compute()
        groups = np.zeros((3, die.width))
        groups[0, :-1] = chances[:0:-1].cumsum()[::-1]
        groups[1] = chances
        groups[2, 1:] = chances[:-1].cumsum()
        weights = _splits(count, groups, kept - 1, dropped).sum(axis=2)
        total = np.zeros(kept * (die.width - 1) + 1)
        for face, above in enumerate(groups[0].tolist()):
            margins = chances[face:] / (above or 1)
            margins[0] = 0
            extra = series(weights[face].tolist(), margins)
            total[kept * face : kept * face + len(extra)] += extra
        return total

    splits = kept * (dropped + 1)
    each_face = splits * CELL_WORK + series_work(kept - 1, die.width // 2 + 1) + die.width
    work = die.work + splits * SPLIT_WORK + die.width * each_face
    return Plan(kept * die.low, kept * die.high, work, compute)


def kept_successes(die: Plan, count: int, keep: Keep, scores: range) -> Plan:
    def compute() -> Chances:
        faces = values(die)
        group = (faces < scores.stop).astype(np.int64) + (faces < scores.start)
        groups = tally(group if keep.highest else 2 - group, die.compute(), 3)
        better, worse = np.ogrid[: count + 1, : count + 1]
        successes = (np.minimum(keep.count, count - worse) - better).clip(0)
        return tally(successes, _splits(count, groups[:, None], count, count), keep.count + 1)

    work = die.work + 50 * die.width + (count + 1) ** 2 * (SPLIT_WORK + CELL_WORK)
    return Plan(0, keep.count, work, compute)


def _splits(count: int, groups: Chances, most_better: int, most_worse: int) -> Chances:
    """The chance of exactly b better and w worse dice, as `[column, b, w]`.

    Each column of `groups` holds one die's chances of being better, level and worse.
    """
    better, worse = np.arange(most_better + 1)[:, None], np.arange(most_worse + 1)
    level = count - better - worse
    ways = LOG_FACTORIAL[count] - LOG_FACTORIAL[better] - LOG_FACTORIAL[worse]
    log_ways = np.where(level < 0, -np.inf, (ways - LOG_FACTORIAL[level]).astype(np.float64))
    logs = np.log(groups, out=np.full(groups.shape, LOG_OF_ZERO), where=groups > 0)[..., None, None]
    chances: Chances = np.exp(log_ways + logs[0] * better + logs[1] * level + logs[2] * worse)
    return chances

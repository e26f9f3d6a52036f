"""Arithmetic on distributions, planned first so that too much work is refused before it starts."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from bot.dice.expression import OPERATORS
from bot.dice.limits import MAX_ODDS_VALUES, MAX_ODDS_WORK, MAX_TOTAL
from bot.refusal import Refusal

Chances = NDArray[np.float64]

# Past this length a Fourier transform is quicker, but it blurs chances near FOURIER_NOISE.
MOST_DIRECT = 512
FOURIER_NOISE = 1e-15
# Costs, in the units of MAX_ODDS_WORK.
CALL_WORK = 5_000
VALUE_WORK = 200


class Plan:
    """How to compute the chance of each value from `low` to `high`, and what that will cost."""

    __slots__ = ("compute", "high", "low", "width", "work")

    def __init__(self, low: int, high: int, work: float, compute: Callable[[], Chances]) -> None:
        self.low, self.high, self.work, self.compute = low, high, work, compute
        self.width = high - low + 1
        if self.width > MAX_ODDS_VALUES:
            raise Refusal(f"Odds can span at most {MAX_ODDS_VALUES:,} values. Try fewer dice.")
        if work > MAX_ODDS_WORK:
            raise Refusal("Those odds are past the limit of a second’s work. Try fewer dice.")
        if high > MAX_TOTAL or low < -MAX_TOTAL:
            raise Refusal(f"A total can be at most {MAX_TOTAL:,}.")


def convolve(left: Chances, right: Chances) -> Chances:
    if len(left) <= MOST_DIRECT or len(right) <= MOST_DIRECT:
        # np.convolve is this with slower argument checks.
        return np.correlate(left, right[::-1], "full")
    width = len(left) + len(right) - 1
    size = 1 << width.bit_length()
    chances = np.fft.irfft(np.fft.rfft(left, size) * np.fft.rfft(right, size))[:width]
    chances[chances < FOURIER_NOISE * np.sqrt((left * left).sum() * (right * right).sum())] = 0
    return chances


def convolve_work(width: int, shorter: int) -> float:
    return CALL_WORK + width * min(VALUE_WORK, 20 + shorter / 2)


def series(weights: Sequence[float], each: Chances) -> Chances:
    """The sum of a random number of `each`: n of them with chance `weights[n]`. Both start at 0."""
    total = np.array(weights[-1:])
    for weight in weights[-2::-1]:
        total = convolve(total, each)
        total[0] += weight
    return total


def series_work(most: int, width: int) -> float:
    return CALL_WORK + most * convolve_work((most + 1) * width // 2, width)


def constant(value: int) -> Plan:
    return Plan(value, value, 0, lambda: np.ones(1))


def uniform(sides: int) -> Plan:
    return Plan(1, sides, sides * 30, lambda: np.array([1 / sides] * sides))


def shift(plan: Plan, by: int) -> Plan:
    return Plan(plan.low + by, plan.high + by, plan.work, plan.compute)


def negate(plan: Plan) -> Plan:
    return Plan(-plan.high, -plan.low, plan.work, lambda: plan.compute()[::-1])


def add(left: Plan, right: Plan) -> Plan:
    if right.width == 1:
        return shift(left, right.low)
    work = convolve_work(left.width + right.width, min(left.width, right.width))
    return Plan(
        left.low + right.low,
        left.high + right.high,
        left.work + right.work + work,
        lambda: convolve(left.compute(), right.compute()),
    )


def repeat(plan: Plan, times: int) -> Plan:
    """The sum of independent rolls, by doubling."""
    if times <= 1:
        return plan if times else constant(0)

    def compute() -> Chances:
        total = each = plan.compute()
        for bit in bin(times)[3:]:
            total = convolve(total, total)
            if bit == "1":
                total = convolve(total, each)
        return total

    work = plan.work + 4 * VALUE_WORK * times * (plan.width - 1) + CALL_WORK * times.bit_length()
    return Plan(plan.low * times, plan.high * times, work, compute)


def combine(left: Plan, operator: str, right: Plan) -> Plan:
    if operator in "+-":
        return add(left, right if operator == "+" else negate(right))
    if operator == "/" and right.low <= 0 <= right.high:
        raise Refusal("That could divide by zero.")
    apply = OPERATORS[operator]
    corners = [apply(a, b) for a in (left.low, left.high) for b in (right.low, right.high)]
    low, high = min(corners), max(corners)

    def compute() -> Chances:
        outcomes = apply(values(left)[:, None], values(right)) - low
        return tally(outcomes, np.outer(left.compute(), right.compute()), high - low + 1)

    work = VALUE_WORK * left.width * right.width + 10 * (high - low)
    return Plan(low, high, left.work + right.work + work, compute)


def passes(plan: Plan, scores: range) -> Plan:
    """1 when the value is among `scores`, otherwise 0."""

    def compute() -> Chances:
        chances = plan.compute()
        start, stop = max(0, scores.start - plan.low), max(0, scores.stop - plan.low)
        return np.array([chances[:start].sum() + chances[stop:].sum(), chances[start:stop].sum()])

    return Plan(0, 1, plan.work + plan.width, compute)


def values(plan: Plan) -> NDArray[np.int64]:
    return np.arange(plan.low, plan.high + 1)


def tally(outcomes: NDArray[np.int64], chances: Chances, width: int) -> Chances:
    """Add up the chances of equal outcomes, which run from 0."""
    return np.asarray(np.bincount(outcomes.ravel(), chances.ravel(), width), np.float64)

"""Exact odds against icepool and dyce. Run `python -m benchmarks.odds`.

Our time includes reading the text. Everyone starts from new dice and ends with a table of float
chances, and the tables must agree before they are timed.
"""

import warnings
from collections.abc import Callable
from functools import partial, reduce
from typing import Any, NamedTuple

import dyce
import icepool  # type: ignore[import-untyped]

from benchmarks.timing import race, report
from bot.dice.odds.exact import odds

# The peers' own types are too loose to check these expressions.
Die: Any = icepool.Die
H: Any = dyce.H
P: Any = dyce.P

HEAVY = ["10000d6", "1000d6!", "175d100k87", "91d10!k45", "attack 3000 hit 3+ damage d6 w3"]


class Case(NamedTuple):
    text: str
    target: int
    icepool: Callable[[], Any]
    dyce: Callable[[], Any]


def die(sides: int) -> Any:
    return Die(range(1, sides + 1))


def sums(count: int) -> Case:
    return Case(f"{count}d6", 10, lambda: count @ die(6), lambda: count @ H(6))


def explosions(count: int) -> Case:
    text = f"{count}d6!"
    cut_off = odds(text).cut_off
    assert cut_off
    return Case(
        text,
        10,
        lambda: count @ die(6).explode(depth=cut_off.depth),
        lambda: count @ dyce.explode_n(H(6), n=cut_off.depth),
    )


def keeps(count: int, sides: int, kept: int) -> Case:
    return Case(
        f"{count}d{sides}kh{kept}",
        3,
        lambda: die(sides).highest(count, kept),
        lambda: (count @ P(sides)).at(slice(-kept, None)),
    )


def icepool_attack() -> Any:
    return ((die(6) >= 3) & (die(6) >= 4) & (die(6) < 5)).if_else(die(3), 0)


def dyce_attack() -> Any:
    return (H(6).ge(3) * H(6).ge(4) * H(6).lt(5) * H(3)).lowest_terms()


def attacks(count: int) -> Case:
    return Case(
        f"attack {count} hit 3+ wound 4+ save 5+ damage d3",
        10,
        lambda: count @ icepool_attack(),
        lambda: count @ dyce_attack(),
    )


def overkill(count: int, models: int) -> Case:
    def deal(lost: int, damage: int) -> int:
        return min(lost + damage, lost // 2 * 2 + 2, 2 * models)

    return Case(
        f"attack {count} w2 models {models} hit 3+ wound 4+ save 5+ damage d3",
        10,
        lambda: Die([0]).map(deal, icepool_attack(), repeat=count),
        lambda: reduce(lambda lost, hit: lost.apply(deal, hit), [dyce_attack()] * count, H({0: 1})),
    )


def icepool_table(case: Case) -> dict[int, float]:
    # Otherwise icepool looks up its last answer.
    vars(icepool.evaluator.sum_evaluator).pop("_cache", None)
    result = case.icepool()
    total = result.denominator()
    return {value: ways / total for value, ways in result.items()}


def dyce_table(case: Case) -> dict[int, float]:
    result = case.dyce()
    total = result.total
    return {value: ways / total for value, ways in result.items()}


def main() -> None:
    warnings.simplefilter("ignore")
    cases = [
        *map(sums, (3, 10, 100)),
        *map(explosions, (1, 10)),
        *map(attacks, (5, 20, 100)),
        overkill(10, 5),
        overkill(100, 30),
        keeps(4, 6, 3),
        keeps(10, 10, 5),
        keeps(40, 6, 20),
    ]
    for case in cases:
        ours = odds(case.text).distribution
        for theirs in (icepool_table(case), dyce_table(case)):
            assert all(abs(ours.get(value, 0) - chance) < 1e-12 for value, chance in theirs.items())
        race(
            case.text.split(" hit")[0],
            case.target,
            partial(odds, case.text),
            icepool=partial(icepool_table, case),
            dyce=partial(dyce_table, case),
        )
    report("Heavy odds, about a second at most", odds, HEAVY)


if __name__ == "__main__":
    main()

"""Parse, roll and format against d20, and the costliest texts. Run `python -m benchmarks.dice`."""

from contextlib import suppress
from functools import partial

import d20  # type: ignore[import-untyped]

from benchmarks.timing import race, report
from bot.dice.rolling import roll
from bot.dice.stream import Stream, new_seed
from bot.dice.wording import describe
from bot.refusal import Refusal

SEED = new_seed()
ROLLER = d20.Roller()
TARGETS = {"1d20": 3, "2d6+3": 3, "4d6kh3": 3, "3d6e6": 3, "6d6ro1": 3, "40d6": 10}
HEAVY = [
    "10000d6",
    "10000d1000000k5000",
    "10000d6rr2!5k5000 4+",
    "3000d1000!101k1500",
    "100#14d10rr9+15d10!2k7",
    "100#1d1000rr660!887+1d1000!101k1",
    "10000 scatter",
    "100#20 scatter+20 scatter",
    "attack 10000 hit 2+ reroll all wound 2+ reroll all save 12+ on 2d6 reroll all damage d999 w9",
    "100#attack 20 hit 2+ reroll all wound 2+ reroll all save 6+ inv 6+ reroll all damage 5d6 2nd",
    "1d6 " + "x " * 248,
]
PAST_LIMITS = [
    "1" + " " * 498 + "d",
    "9999999d999999999",
    "(" * 5000,
    "(" * 499,
    "1d1e1",
    "d6+" * 166,
    "10000d10rr9",
]


def ours(text: str) -> None:
    describe(roll(text, Stream(SEED)))


def refused(text: str) -> None:
    with suppress(Refusal):
        ours(text)
        raise AssertionError(f"{text} was rolled")


def theirs(text: str) -> None:
    # Parsing with comments allowed, as Avrae does, is also the path that d20 does not cache.
    str(ROLLER.roll(text, allow_comments=True))


def main() -> None:
    for text, target in TARGETS.items():
        race(text, target, partial(ours, text), d20=partial(theirs, text))
    report("Heavy rolls, under 50 ms", ours, HEAVY)
    report("Refusals, under 10 ms", refused, PAST_LIMITS)


if __name__ == "__main__":
    main()

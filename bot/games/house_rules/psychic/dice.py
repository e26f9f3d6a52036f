"""Dice from a pool, of which so many must pass."""

from math import comb

from bot.dice.faces import counted
from bot.editions.rules import throws
from bot.engine.fields import Option
from bot.games.house_rules.battle import Action

MOST_OFFERED = 20


def chance(dice: int, successes: int, need: int) -> float:
    each = min(6, 7 - need) / 6
    ways = range(successes, dice + 1)
    return sum(comb(dice, n) * each**n * (1 - each) ** (dice - n) for n in ways)


def _percent(odds: float) -> str:
    return "under 1%" if odds < 0.01 else f"{min(odds, 0.99):.0%}"


def counts(least: int, most: int, need: int) -> list[Option[int]]:
    return [
        Option(str(dice), counted(dice, "die", "dice"), dice, _percent(odds))
        for dice in range(least, min(most, least + MOST_OFFERED) + 1)
        for odds in [chance(dice, least, need)]
    ]


def passes(play: Action, dice: int, need: int, side: int) -> tuple[list[int], int]:
    faces = throws.roll(play, dice, side)
    return faces, sum(face >= need for face in faces)

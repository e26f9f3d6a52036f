"""The rolls that can follow a roll. Each is notation, so a button needs to keep only text."""

from dataclasses import replace

from bot.dice.expression import Pool, Target
from bot.dice.limits import MAX_DICE
from bot.dice.notation.spelling import spell_pool, spell_target
from bot.dice.rolling import Result, Rolled
from bot.dice.throws import Throw

MOST_SIDES_CARRIED = 20


def again(rolled: Rolled) -> str:
    """The same roll, comment and all."""
    return rolled.request.text


def reroll_failures(rolled: Rolled) -> str | None:
    """The failed dice alone, holding the successes. No die is ever rerolled twice."""
    throw = _counting_throw(rolled)
    if not throw or throw.pool.reroll or throw.pool.keep or throw.pool.held is not None:
        return None
    failures = len(throw.faces) - throw.value
    if not 0 < failures <= MAX_DICE:
        return None
    return spell_pool(replace(throw.pool, count=failures, held=throw.value))


def carries(rolled: Rolled) -> dict[int, str]:
    """One die for each success, by the score that it then needs."""
    throw = _counting_throw(rolled)
    if not throw or not 0 < throw.value <= MAX_DICE or throw.pool.sides > MOST_SIDES_CARRIED:
        return {}
    dice = spell_pool(Pool(throw.value, throw.pool.sides))
    return {n: dice + spell_target(Target(">=", n)) for n in range(2, throw.pool.sides + 1)}


def _counting_throw(rolled: Rolled) -> Throw | None:
    """The roll's throw, if the whole roll is one pool with a target."""
    match rolled.results:
        case [Result(expression=Pool(target=Target()), throws=[Throw() as throw])]:
            return throw
    return None

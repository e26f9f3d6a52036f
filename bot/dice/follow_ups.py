"""The rolls that can follow a roll. Each is notation, so a button needs to keep only text."""

from dataclasses import replace

from bot.dice.expression import Pool, Target
from bot.dice.limits import MAX_DICE
from bot.dice.notation.spelling import spell_pool
from bot.dice.rolling import Result, Rolled
from bot.dice.throws import Throw
from bot.refusal import Refusal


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


def can_carry(rolled: Rolled) -> bool:
    return _counting_throw(rolled) is not None and 0 < rolled.total <= MAX_DICE


def carry(rolled: Rolled, target: int) -> str:
    """One die for each success, now needing `target` or more."""
    throw = _counting_throw(rolled)
    if not throw or not can_carry(rolled):
        raise Refusal("That roll has no successes that can be carried.")
    sides = throw.pool.sides
    if not 1 <= target <= sides:
        raise Refusal(f"The target number must be from 1 to {sides}.")
    return spell_pool(Pool(throw.value, sides, target=Target(">=", target)))


def _counting_throw(rolled: Rolled) -> Throw | None:
    """The roll's throw, if the whole roll is one pool with a target."""
    match rolled.results:
        case [Result(expression=Pool(target=Target()), throws=[Throw() as throw])]:
            return throw
    return None

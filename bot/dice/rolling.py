"""Rolling what was typed."""

from dataclasses import dataclass

from bot.dice.attacks.attack import Attack
from bot.dice.attacks.rolling import AttackResult, roll_attack
from bot.dice.expression import (
    OPERATORS,
    Arithmetic,
    Comparison,
    Expression,
    Negative,
    Pool,
    SpecialPool,
)
from bot.dice.limits import MAX_TOTAL
from bot.dice.notation.parser import Request, parse
from bot.dice.stream import Dice
from bot.dice.throws import SpecialThrow, Throw, throw_pool, throw_special
from bot.refusal import Refusal


@dataclass(slots=True)
class Result:
    expression: Expression
    total: int
    throws: list[Throw | SpecialThrow]
    """One for each pool, from left to right."""
    compared: int | None = None
    """The total that was tested, if the whole expression is a comparison."""


@dataclass(slots=True)
class Rolled:
    request: Request
    results: list[Result | AttackResult]
    total: int
    """Of all the results together."""

    @property
    def comment(self) -> str:
        """As typed: escape it before showing it."""
        return self.request.comment


def roll(text: str, dice: Dice) -> Rolled:
    return roll_request(parse(text), dice)


def roll_request(request: Request, dice: Dice) -> Rolled:
    rolled = Rolled(request, [], 0)
    for times, part in request.parts:
        for _ in range(times):
            result = roll_attack(part, dice) if isinstance(part, Attack) else _roll(part, dice)
            rolled.results.append(result)
            rolled.total += result.total
    return rolled


def _roll(expression: Expression, dice: Dice) -> Result:
    result = Result(expression, 0, [])
    result.total = _evaluate(expression, dice, result)
    return result


def _evaluate(node: Expression, dice: Dice, result: Result) -> int:
    if isinstance(node, (Pool, SpecialPool)):
        throw = throw_pool(node, dice) if isinstance(node, Pool) else throw_special(node, dice)
        result.throws.append(throw)
        return throw.value
    if isinstance(node, int):
        return node
    if isinstance(node, Arithmetic):
        left, right = _evaluate(node.left, dice, result), _evaluate(node.right, dice, result)
        return _calculate(left, node.operator, right)
    inner = _evaluate(node.inner, dice, result)
    if isinstance(node, Comparison):
        if node is result.expression:
            result.compared = inner
        return int(inner in node.target.scores)
    return -inner if isinstance(node, Negative) else inner


def _calculate(left: int, operator: str, right: int) -> int:
    if operator == "/" and not right:
        raise Refusal("That divides by zero.")
    value: int = OPERATORS[operator](left, right)
    if abs(value) > MAX_TOTAL:
        raise Refusal(f"A total can be at most {MAX_TOTAL:,}.")
    return value

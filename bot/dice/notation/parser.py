"""Reading dice notation, within the limits."""

import re
from dataclasses import dataclass

from bot.dice import limits
from bot.dice.attacks.attack import Attack
from bot.dice.expression import (
    Arithmetic,
    Bracket,
    Comparison,
    Expression,
    Negative,
    Pool,
    SpecialPool,
    Target,
)
from bot.dice.notation.attacks import read_attack
from bot.dice.notation.comments import EMPHASIS, read_comment
from bot.dice.notation.pools import AND_UP, check_target, read_rules, read_target, throws_per_die
from bot.dice.notation.scanner import Scanner, pattern
from bot.dice.special import SpecialDie
from bot.refusal import Refusal

REPEAT = pattern(r"\s*(?P<times>\d+)(?:\s*#|\s+(?=\d+(?:d|wh)))")
ATTACK = pattern(r"\s*attacks?\b")
TERM = pattern(
    rf"""(?x) \s* (?:
      (?P<count>\d*) \s* (?:
          (?P<d66> dd? \s* 0*66 (?!\d))
        | d \s* (?P<sides> \d+|%)
        | wh (?P<needed> \d+) (?:{AND_UP})?
        | (?P<special> scatter|artillery|sustained) (?:(?<=d)[ -]?fire)? (?:\ di(?:ce|e))? \b
      )
    | (?P<number> \d+)
    | (?P<opening> [-+(])
    )"""
)
OPERATOR = pattern(rf"(?!{EMPHASIS})\s*([-+*/]|x(?=\s*(?:[\d(]|d[\d%])))")
# "2d6 scatter" and "scatter artillery" are thrown together, with no plus between.
BESIDE_SCATTER = pattern(r"\s+(?=scatter\b)|(?<=scatter)\s+(?=\d*d\d|artillery\b)")
TO_HIT = pattern(r"\s*[-+]\s*\d\s+to\s+(?:hit|wound|save)")
CLOSING = pattern(r"\s*\)")
SEPARATOR = pattern(r";(?:\s*$)?")


@dataclass(slots=True)
class Request:
    text: str
    parts: list[tuple[int, Expression | Attack]]
    """Each roll, with the number of times it is made."""
    comment: str


def parse(text: str) -> Request:
    return _Parser(text).request()


class _Parser(Scanner):
    __slots__ = ("dice", "rolls", "terms", "throws", "times")

    def __init__(self, typed: str) -> None:
        Scanner.__init__(self, typed)
        # What the text has used so far of each limit, and the repeats of the part being read.
        self.rolls = self.terms = self.dice = 0
        self.throws = 0.0
        self.times = 1

    def request(self) -> Request:
        parts = [self.part()]
        comments = []
        while self.at < self.end:
            if not self.take(SEPARATOR):
                comments.append(read_comment(self))
            elif self.at < self.end:
                parts.append(self.part())
        return Request(self.typed, parts, "; ".join(filter(None, comments)) if comments else "")

    def part(self) -> tuple[int, Expression | Attack]:
        start, dice_before = self.at, self.dice
        repeat = self.take(REPEAT)
        self.times = self.number(repeat, "times") if repeat else 1
        self.rolls += self.times
        if not self.times or self.rolls > limits.MAX_ROLLS:
            raise self.refusal(f"Ask for 1 to {limits.MAX_ROLLS} rolls at a time.", start)
        if self.take(ATTACK):
            attack = read_attack(self)
            self.spend(attack.most_dice, start)
            return self.times, attack
        expression = self.expression(0)
        if self.dice == dice_before:
            raise self.refusal("There are no dice here. Try 2d6+1 or 10d6 4+.", start)
        return self.times, expression

    def expression(self, depth: int) -> Expression:
        left = self.term(depth)
        while self.at < self.end:
            if self.sees(TO_HIT) and _counts(left):
                raise self.refusal(
                    "That would change the count of successes. "
                    "Change the target instead, or try attack 10 hit 3+ -1."
                )
            if found := self.take(OPERATOR):
                left = _join(left, found[1] if found[1] in "+-/" else "*", self.term(depth))
            elif self.take(BESIDE_SCATTER):
                left = Arithmetic(left, "+", self.term(depth))
            else:
                target = None if _counts(left) else read_target(self)
                return Comparison(left, target) if target else left
        return left

    def term(self, depth: int) -> Expression:
        found = self.take(TERM)
        if not found:
            raise self.refusal(
                "Dice or a number should come here, such as 2d6. Put # before a comment."
            )
        kind = found.lastgroup
        if kind == "opening":
            return self.nested(found[kind], depth + 1)
        self.terms += self.times
        if self.terms > limits.MAX_TERMS:
            raise Refusal(f"A roll can have at most {limits.MAX_TERMS} terms, counting repeats.")
        if kind == "number":
            return self.number(found, kind)
        count = int(found["count"] or 1)
        self.spend(count, found.start())
        if kind in ("d66", "special"):
            return SpecialPool(count, SpecialDie[(found["special"] or "d66").upper()])
        return self.pool(count, found)

    def nested(self, opening: str, depth: int) -> Expression:
        if depth > limits.MAX_NESTING:
            raise self.refusal(f"Brackets and signs can nest at most {limits.MAX_NESTING} deep.")
        if opening != "(":
            return Negative(self.term(depth)) if opening == "-" else self.term(depth)
        inner = self.expression(depth)
        if not self.take(CLOSING):
            raise self.refusal("A closing bracket should come here.")
        return Bracket(inner)

    def pool(self, count: int, found: re.Match[str]) -> Pool:
        pool = Pool(count, 100 if found["sides"] == "%" else self.number(found, "sides", 6))
        if not pool.sides:
            raise self.refusal("A die needs at least one side.", found.start("sides"))
        if found.lastgroup == "needed":
            pool.target = Target(">=", self.number(found, "needed"))
            check_target(self, pool, found.start("needed"))
        if self.at < self.end:
            read_rules(self, pool)
        if pool.reroll or pool.explode:
            self.throws += self.times * count * throws_per_die(self, pool, found.start())
            if round(self.throws) > limits.MAX_THROWS:
                raise Refusal(
                    f"Rerolls and explosions can average at most {limits.MAX_THROWS:,} throws."
                )
        return pool

    def spend(self, count: int, at: int) -> None:
        self.dice += self.times * count
        if not count or self.dice > limits.MAX_DICE:
            raise self.refusal(f"A roll can have from 1 to {limits.MAX_DICE:,} dice.", at)


def _join(left: Expression, operator: str, right: Expression) -> Arithmetic:
    """Multiplying and dividing bind to the last term of a sum."""
    if operator in "*/" and isinstance(left, Arithmetic) and left.operator in "+-":
        return Arithmetic(left.left, left.operator, Arithmetic(left.right, operator, right))
    return Arithmetic(left, operator, right)


def _counts(expression: Expression) -> bool:
    """Whether it ends in a target already, so that a second is likely a mistake."""
    match expression:
        case Arithmetic(right=last) | Negative(inner=last):
            return _counts(last)
    return isinstance(expression, Pool) and expression.target is not None

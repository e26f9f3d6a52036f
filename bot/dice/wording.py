"""A roll as Discord markdown. None of the user's free text appears in it."""

from bot.dice.attacks.rolling import AttackResult
from bot.dice.attacks.wording import describe_attack
from bot.dice.expression import Comparison, Pool, SpecialPool
from bot.dice.faces import counted, show_faces, show_special
from bot.dice.notation.spelling import clip, reading, spell, spell_pool, spell_request, spell_target
from bot.dice.rolling import Result, Rolled
from bot.dice.special import SpecialDie
from bot.dice.throws import SpecialThrow, Throw

MAX_TEXT = 1_500


def describe(rolled: Rolled) -> str:
    """Every die if that fits in MAX_TEXT characters, and otherwise the totals."""
    footer = f"\nTotal **{rolled.total}**" if len(rolled.results) > 1 else ""
    if notes := reading(rolled.request):
        footer += f"\n-# {notes}"
    room = MAX_TEXT - len(footer)
    text = "\n".join(map(_result, rolled.results))
    return (text if len(text) <= room else _summary(rolled, room)) + footer


def _result(result: Result | AttackResult) -> str:
    if isinstance(result, AttackResult):
        return describe_attack(result)
    node = result.expression
    if isinstance(node, Pool):
        total = counted(result.total, "success", "successes") if node.target else result.total
        return f"{_throw(result.throws[0])} = **{total}**"
    return _working(result)


def _working(result: Result) -> str:
    """The expression with each pool's dice in place."""
    node, throws = result.expression, iter(result.throws)

    def show(_: Pool | SpecialPool) -> str:
        return _throw(next(throws))

    if isinstance(node, Comparison):
        verdict = f"needing{spell_target(node.target)}: **{'pass' if result.total else 'fail'}**"
        return f"{spell(node.inner, show)} = **{result.compared}**, {verdict}"
    if isinstance(node, SpecialPool) and node.die is SpecialDie.SCATTER:
        return show(node)
    return f"{spell(node, show)} = **{result.total}**"


def _throw(throw: Throw | SpecialThrow) -> str:
    if isinstance(throw, Throw):
        target = throw.pool.target
        faces = show_faces(throw.faces, target.scores if target else (), throw.discarded)
    else:
        faces = show_special(throw)
    return f"{spell_pool(throw.pool)} ({faces})"


def _summary(rolled: Rolled, room: int) -> str:
    heading = clip(spell_request(rolled.request), room // 3) + " = "
    totals = ", ".join(f"**{result.total}**" for result in rolled.results)
    return heading + clip(totals, room - len(heading))

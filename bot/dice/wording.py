"""A roll as Discord markdown. None of the user's free text appears in it."""

from textwrap import shorten

from bot.dice.expression import Comparison, Pool, SpecialPool
from bot.dice.faces import counted, show_faces, show_special
from bot.dice.rolling import Result, Rolled
from bot.dice.special import SpecialDie
from bot.dice.spelling import readings, spell, spell_pool, spell_target
from bot.dice.throws import SpecialThrow, Throw

MAX_TEXT = 1_500
MAX_READING = 300


def describe(rolled: Rolled) -> str:
    """Every die if that fits in MAX_TEXT characters, and otherwise the totals."""
    footer = _footer(rolled)
    room = MAX_TEXT - len(footer)
    text = "\n".join(map(_result, rolled.results))
    return (text if len(text) <= room else _summary(rolled, room)) + footer


def _footer(rolled: Rolled) -> str:
    footer = f"\nTotal **{rolled.total}**" if len(rolled.results) > 1 else ""
    notes: list[str] = []
    for _, part in rolled.request.parts:
        notes += readings(part)
    if notes:
        footer += "\n-# " + _clip(", ".join(dict.fromkeys(notes)), MAX_READING)
    return footer


def _result(result: Result) -> str:
    node = result.expression
    if isinstance(node, Pool):
        return f"{_throw(result.throws[0])} = {_total(node, result.total)}"
    throws = iter(result.throws)

    def show(_: Pool | SpecialPool) -> str:
        return _throw(next(throws))

    if isinstance(node, Comparison):
        verdict = f"needing{spell_target(node.target)}: **{'pass' if result.total else 'fail'}**"
        return f"{spell(node.inner, show)} = **{result.compared}**, {verdict}"
    if isinstance(node, SpecialPool) and node.die is SpecialDie.SCATTER:
        return show(node)
    return f"{spell(node, show)} = **{result.total}**"


def _total(pool: Pool, total: int) -> str:
    return f"**{counted(total, 'success', 'successes') if pool.target else total}**"


def _throw(throw: Throw | SpecialThrow) -> str:
    if isinstance(throw, Throw):
        target = throw.pool.target
        faces = show_faces(throw.faces, target.scores if target else (), throw.discarded)
    else:
        faces = show_special(throw)
    return f"{spell_pool(throw.pool)} ({faces})"


def _summary(rolled: Rolled, room: int) -> str:
    parts = rolled.request.parts
    heading = "; ".join(f"{times}#" * (times > 1) + spell(part) for times, part in parts)
    heading = _clip(heading, room // 3) + " = "
    totals = ", ".join(f"**{result.total}**" for result in rolled.results)
    return heading + _clip(totals, room - len(heading))


def _clip(text: str, width: int) -> str:
    if len(text) <= width:
        return text
    return shorten(text, width, placeholder=" …", break_on_hyphens=False)

"""An expression written back out: as notation, and as a reading in words."""

from collections.abc import Callable
from textwrap import shorten

from bot.dice.attacks.attack import EDITIONS, Attack
from bot.dice.attacks.editions import kills_outright
from bot.dice.expression import (
    Arithmetic,
    Bracket,
    Expression,
    Negative,
    Pool,
    SpecialPool,
    Target,
)
from bot.dice.notation.attacks import spell_attack
from bot.dice.notation.parser import Request
from bot.dice.special import SpecialDie

# The parser reads these back, and markdown leaves them alone.
SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷", ">=": "≥", "<=": "≤", "=": "="}
MAX_READING = 300


def clip(text: str, width: int) -> str:
    if len(text) <= width:
        return text
    return shorten(text, width, placeholder=" …", break_on_hyphens=False)


def spell_request(request: Request) -> str:
    """The whole roll in standard notation, without its comment."""
    return "; ".join(
        f"{times}#" * (times > 1)
        + (spell_attack(part) if isinstance(part, Attack) else spell(part))
        for times, part in request.parts
    )


def spell_pool(pool: Pool | SpecialPool) -> str:
    if isinstance(pool, SpecialPool):
        gap = "" if pool.die is SpecialDie.D66 else " "
        return pool.die.value if pool.count == 1 else f"{pool.count}{gap}{pool.die.value}"
    text = f"{pool.count}D{pool.sides}"
    if pool.reroll:
        text += f"{'r' if pool.reroll.once else 'rr'}{pool.reroll.up_to}"
    if pool.explode:
        text += f"{'eo' if pool.explode.once else 'e'}{pool.explode.at_least}"
    if pool.keep:
        text += f"{'kh' if pool.keep.highest else 'kl'}{pool.keep.count}"
    if pool.target:
        text += spell_target(pool.target)
    return text if pool.held is None else f"{text} held {pool.held}"


def spell_target(target: Target) -> str:
    if target.relation == ">=" and target.score >= 0:
        return f" {target.score}+"
    return f" {SIGNS[target.relation]}{target.score}"


def spell(node: Expression, show: Callable[[Pool | SpecialPool], str] = spell_pool) -> str:
    """Notation that reads back as `node`. `show` writes each pool, from left to right."""
    if isinstance(node, (Pool, SpecialPool)):
        return show(node)
    if isinstance(node, int):
        return str(node)
    if isinstance(node, Arithmetic):
        return f"{spell(node.left, show)} {SIGNS[node.operator]} {spell(node.right, show)}"
    inner = spell(node.inner, show)
    if isinstance(node, Bracket):
        return f"({inner})"
    return f"−{inner}" if isinstance(node, Negative) else inner + spell_target(node.target)


def reading(request: Request) -> str:
    """How the notation was understood, wherever other bots might differ."""
    notes: list[str] = []
    for _, part in request.parts:
        notes += _readings(part)
    return clip(", ".join(dict.fromkeys(notes)), MAX_READING) if notes else ""


def _readings(node: Expression | Attack) -> list[str]:
    if isinstance(node, Pool):
        return _pool_readings(node)
    if isinstance(node, int):
        return []
    if isinstance(node, Attack):
        outright = ["instant death"] if kills_outright(node) else []
        return [f"{EDITIONS[node.edition]} edition rules", *outright]
    if isinstance(node, SpecialPool):
        return ["D66 as tens and units"] if node.die is SpecialDie.D66 else []
    if isinstance(node, Arithmetic):
        rounding = ["rounding down"] if node.operator == "/" else []
        return _readings(node.left) + _readings(node.right) + rounding
    if isinstance(node, (Bracket, Negative)):
        return _readings(node.inner)
    return [*_readings(node.inner), f"testing the total for {_scores(node.target)}"]


def _pool_readings(pool: Pool) -> list[str]:
    notes = []
    if reroll := pool.reroll:
        faces = "1s" if reroll.up_to == 1 else f"{reroll.up_to} or less"
        notes.append(f"rerolling {faces} {'once' if reroll.once else 'until higher'}")
    if explode := pool.explode:
        faces = f"{explode.at_least}{'s' if explode.at_least == pool.sides else '+'}"
        notes.append(f"exploding {faces} {'once' if explode.once else 'again and again'}")
    if keep := pool.keep:
        notes.append(f"keeping the {'highest' if keep.highest else 'lowest'} {keep.count}")
        if explode:
            notes.append("with a die and its explosions as one")
    if pool.target:
        notes.append(f"counting {_scores(pool.target)}")
    if pool.held:
        notes.append(f"adding {pool.held} already made")
    return notes


def _scores(target: Target) -> str:
    if target.relation == "=":
        return f"exactly {target.score}"
    return f"{target.score}{'+' if target.relation == '>=' else ' or less'}"

"""How each side's dice fell."""

from collections.abc import Sequence

from bot.dice.luck import Luck
from bot.engine.draws import DiceDraw
from bot.engine.state import SIDES, State
from bot.engine.wording import bold
from bot.referee.past.history import Record

# Fewer say nothing about luck.
LEAST_DICE = 10


def luck_lines(state: State, entries: Sequence[Record]) -> list[str]:
    """Dice that were undone changed nothing, so they do not count."""
    draws = [draw for entry in entries if not entry.undone for draw in entry.draws]
    rolls = [draw for draw in draws if isinstance(draw, DiceDraw)]
    sums = (sum((_luck(r) for r in rolls if r.by == side), Luck()) for side in range(len(SIDES)))
    telling = ((side, luck) for side, luck in enumerate(sums) if luck.dice >= LEAST_DICE)
    return [_line(state.side_name(side), luck) for side, luck in telling]


def _luck(roll: DiceDraw) -> Luck:
    return Luck.of(roll.faces, roll.sides, low_is_good=roll.wants == "low")


def _line(name: str, luck: Luck) -> str:
    beaten = min(99, max(1, round(100 * luck.percentile)))
    return (
        f"Over {luck.dice} dice, {name} was luckier than "
        f"about {bold(f'{beaten}%')} of players would be."
    )

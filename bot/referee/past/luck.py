"""How each side's dice fell."""

from collections.abc import Sequence

from bot.dice.faces import counted
from bot.dice.luck import Luck
from bot.engine.draws import DiceDraw
from bot.engine.state import SIDES, State
from bot.engine.wording import bold
from bot.referee.past.history import Record


def luck_lines(state: State, entries: Sequence[Record]) -> list[str]:
    """Dice that were undone changed nothing, so they do not count."""
    draws = [draw for entry in entries if not entry.undone for draw in entry.draws]
    rolls = [draw for draw in draws if isinstance(draw, DiceDraw)]
    sums = (sum((_luck(r) for r in rolls if r.by == side), Luck()) for side in range(len(SIDES)))
    return [_line(state.side_name(side), luck) for side, luck in enumerate(sums) if luck.dice]


def _luck(roll: DiceDraw) -> Luck:
    return Luck.of(roll.faces, roll.sides, low_is_good=roll.wants == "low")


def _line(name: str, luck: Luck) -> str:
    beaten = min(99, max(1, round(100 * luck.percentile)))
    return (
        f"Over {counted(luck.dice, 'die', 'dice')}, {name} was luckier than "
        f"about {bold(f'{beaten}%')} of players would be."
    )

"""Odds as Discord markdown. None of the user's free text appears in it."""

from bot.dice.expression import Comparison
from bot.dice.faces import counted
from bot.dice.notation.spelling import clip, reading, spell_request
from bot.dice.odds.exact import Odds, Spread

MOST_ROWS = 12
# Totals that are all but certain, or all but impossible, get no row.
RARE = 0.001


def describe_odds(odds: Odds) -> str:
    """The mean and a ladder of "at least" chances, within 1,500 characters.

    A very wide distribution takes a while, so call this in the same thread as `odds`.
    """
    lines = [clip(spell_request(odds.request), 300)]
    match odds.request.parts:
        case [(1, Comparison())]:
            lines.append(f"Passes **{percent(odds.chance_of_at_least(1))}** of the time")
        case _ if hits := odds.hits:
            lines += _ladder(hits, " HITs")
        case _:
            lines += _ladder(odds, " damage" * odds.is_damage)
    if slain := odds.slain:
        lines += _ladder(slain, " models slain")
    if notes := reading(odds.request):
        lines.append(f"-# {notes}")
    if cut_off := odds.cut_off:
        lines.append(
            f"-# Cut off after {counted(cut_off.depth, 'explosion')} of a die; "
            f"the chance of more is {cut_off.chance:.0e}."
        )
    return "\n".join(lines)


def percent(chance: float) -> str:
    """Never rounds a possibility to 0% or a risk to 100%."""
    if 0 < chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 - 1e-12 else f"{chance:.1%}"


def _ladder(spread: Spread, unit: str) -> list[str]:
    chances = list(spread.at_least().items())
    rows = [row for row in chances if RARE <= row[1] <= 1 - RARE] or chances[:2][-1:]
    stride = -(-len(rows) // MOST_ROWS)
    # A no-break space keeps each total beside its chance when a phone wraps the line.
    rungs = " · ".join(f"**{total}+**\u00a0{percent(chance)}" for total, chance in rows[::stride])
    return [f"Mean **{spread.mean:.2f}{unit}**", f"At least: {rungs}"]

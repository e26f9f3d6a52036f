"""Figures that stand in the book's charts."""

import re
from functools import cache

from bot.compendium.books import load_book
from bot.compendium.entry import Figure
from bot.games.dark_millennium.army.armoury import BOOK


def _rows(key: str) -> tuple[tuple[Figure, ...], ...]:
    chart = load_book(BOOK).entries[key].chart
    assert chart
    return chart.rows


@cache
def number(key: str, row: str) -> int:
    """The modifier or the score beside a row's name, such as -1 or 5+."""
    return next(int(str(cell).rstrip("+")) for name, cell in _rows(key) if name == row)


@cache
def banded_row(key: str, value: int) -> tuple[Figure, ...]:
    """The first row whose numbers reach the value, or else the last."""
    fitting = (row for row in _rows(key) if value <= int(re.findall(r"\d+", str(row[0]))[-1]))
    return next(fitting, _rows(key)[-1])


def band(key: str, value: int) -> Figure:
    return banded_row(key, value)[1]

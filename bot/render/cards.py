"""Up to four cards on one sheet, arranged to read as large as Discord's preview allows."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from bot.engine.scene import Card
from bot.render.alt import describe_cards
from bot.render.face import face, typeset
from bot.render.picture import Picture, encode

MOST_CARDS = 4
PREVIEW = (460, 350)  # its width lies between a phone's and a desktop's
SHEET_WIDTHS = range(800, 2201, 100)
NARROWEST_CARD = 640
GAP = 14


class Slot(NamedTuple):
    card: Card
    left: int
    top: int
    width: int
    height: int


def draw_cards(cards: Sequence[Card]) -> Picture:
    if not 1 <= len(cards) <= MOST_CARDS:
        raise ValueError(f"A sheet holds 1 to {MOST_CARDS} cards, not {len(cards)}.")
    arrangements = (
        _arrange(cards, columns, width)
        for columns in (1, 2)
        for width in SHEET_WIDTHS
        if width >= columns * NARROWEST_CARD
    )
    slots = max(arrangements, key=_preview_scale)
    sheet = Image.new("RGBA", _size(slots))
    for card, left, top, width, height in slots:
        sheet.paste(face(card, width, height), (left, top))
    return Picture(encode(sheet), describe_cards(cards))


def _arrange(cards: Sequence[Card], columns: int, sheet_width: int) -> list[Slot]:
    """The cards of a row share its width and take the height of the tallest."""
    slots, top = [], 0
    for first in range(0, len(cards), columns):
        row = cards[first : first + columns]
        width = (sheet_width + GAP) // len(row) - GAP
        height = max(typeset(card, width).height for card in row)
        slots += [Slot(card, n * (width + GAP), top, width, height) for n, card in enumerate(row)]
        top += height + GAP
    return slots


def _size(slots: list[Slot]) -> tuple[int, int]:
    last = slots[-1]
    return last.left + last.width, last.top + last.height


def _preview_scale(slots: list[Slot]) -> float:
    width, height = _size(slots)
    return min(PREVIEW[0] / width, PREVIEW[1] / height)

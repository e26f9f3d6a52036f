"""Up to four cards on one sheet, arranged to read as large as Discord's preview allows."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from bot.engine.scene import Card
from bot.render.alt import describe_cards
from bot.render.face import face, typeset
from bot.render.memory import remembered
from bot.render.paint.geometry import clamp
from bot.render.picture import Picture, encode

MOST_CARDS = 4
PREVIEW = (460, 350)  # its width lies between a phone's and a desktop's
SHEET_WIDTHS = range(800, 2201, 100)
NARROWEST_CARD = 560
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
    return _sheet(cards) if len(cards) == 1 else _together(tuple(cards))


@remembered(megabytes=1)
def _together(cards: tuple[Card, ...]) -> Picture:
    """Teammates are sent one hand, and a player may look at it twice."""
    return _sheet(cards)


def _sheet(cards: Sequence[Card]) -> Picture:
    arrangements = (
        _arrange(cards, columns, width)
        for columns in (1, 2)[: len(cards)]
        for width in SHEET_WIDTHS
        if width >= columns * NARROWEST_CARD + GAP
    )
    slots = max(arrangements, key=_preview_scale)
    sheet = Image.new("RGBA", _size(slots))
    for card, left, top, width, height in slots:
        sheet.paste(face(card, width, height), (left, top))
    # A palette holds all of their colours, in a third of the bytes.
    return Picture(encode(sheet.quantize()), describe_cards(cards))


def _arrange(cards: Sequence[Card], columns: int, sheet_width: int) -> list[Slot]:
    """The cards of a row take the height of the tallest."""
    slots, top = [], 0
    for first in range(0, len(cards), columns):
        row = cards[first : first + columns]
        sized = list(zip(row, _widths(row, sheet_width), strict=True))
        left, height = 0, max(typeset(card, width).height for card, width in sized)
        for card, width in sized:
            slots.append(Slot(card, left, top, width, height))
            left += width + GAP
        top += height + GAP
    return slots


def _widths(row: Sequence[Card], sheet_width: int) -> list[int]:
    """The wordier of two cards gets more of the row, so that neither is left half empty."""
    if len(row) == 1:
        return [sheet_width]
    room = sheet_width - GAP
    first, second = (len(card.text + card.note) + 40 * (1 + len(card.badges)) for card in row)
    width = round(clamp(room * first / (first + second), NARROWEST_CARD, room - NARROWEST_CARD))
    return [width, room - width]


def _size(slots: list[Slot]) -> tuple[int, int]:
    last = slots[-1]
    return last.left + last.width, last.top + last.height


def _preview_scale(slots: list[Slot]) -> float:
    width, height = _size(slots)
    return min(PREVIEW[0] / width, PREVIEW[1] / height)

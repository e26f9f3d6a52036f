"""One card's face: a band with its emblem, title and badges, over its text."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from PIL import Image

from bot.engine.scene import Card
from bot.render.emblems import Scheme, scheme_for
from bot.render.paint.geometry import Box
from bot.render.paint.pen import Pen
from bot.render.paint.text import Font

TITLE, BADGE = Font("Bold", 44), Font("Semibold", 28)
BODY, NOTE = Font("Regular", 34), Font("It", 28)
PAPER, PRINT, FADED_PRINT, WHITE = "#f8f3e6", "#16161c", "#585048", "#ffffff"

PADDING = 24
BORDER = 5
ROUNDING = 22
EMBLEM = 78
INDENT = PADDING + EMBLEM + 14
BADGE_ROW = BADGE.height + 8
PARAGRAPH_GAP = 10
MOST_BADGES, MOST_LINES = 8, 48


@dataclass(frozen=True)
class Line:
    text: str
    font: Font
    colour: str
    corner: tuple[int, int]


@dataclass(frozen=True)
class Setting:
    """A card's words, set to a width."""

    lines: tuple[Line, ...]
    pills: tuple[Box, ...]
    band: int
    height: int


@lru_cache(maxsize=64)
def typeset(card: Card, width: int) -> Setting:
    scheme = scheme_for(card.deck)
    lines: list[Line] = []
    pills: list[Box] = []
    right = width - PADDING
    if card.count > 1:
        copies = TITLE.fit(f"×{card.count}", width / 4)
        right -= TITLE.width(copies) + 20
        pills.append(Box(right, 12, width - PADDING + 4, 4 + TITLE.height))
        lines.append(Line(copies, TITLE, scheme.dark, (right + 12, 7)))

    top = 8
    for text in TITLE.wrap(card.title, right - INDENT - 8, most_lines=2) or [""]:
        lines.append(Line(text, TITLE, WHITE, (INDENT, top)))
        top += TITLE.size + 4

    top += 7
    room = width - PADDING - INDENT
    deck = BADGE.fit(card.deck_title, room)
    lines.append(Line(deck, BADGE, scheme.bright, (INDENT, top)))
    left = INDENT + BADGE.width(deck) + 16
    for badge in filter(None, (BADGE.fit(each, room - 24) for each in card.badges[:MOST_BADGES])):
        length = BADGE.width(badge) + 24
        if left + length > width - PADDING:
            left, top = PADDING, top + BADGE_ROW
        pills.append(Box(left, top, left + length, top + BADGE.height + 1))
        lines.append(Line(badge, BADGE, scheme.dark, (left + 12, top)))
        left += length + 8

    band = top + BADGE_ROW + 6
    top = band + 14
    for font, colour, text, most in (
        (BODY, PRINT, card.text, MOST_LINES),
        (NOTE, FADED_PRINT, card.note, 6),
    ):
        for paragraph in text.splitlines():
            wrapped = font.wrap(paragraph, width - 2 * PADDING, most) if most else []
            for line in wrapped:
                lines.append(Line(line, font, colour, (PADDING, top)))
                top += font.height
            most -= len(wrapped)
            top += PARAGRAPH_GAP if wrapped else 0
    return Setting(tuple(lines), tuple(pills), band, top + 12)


def face(card: Card, width: int, height: int) -> Image.Image:
    scheme, setting = scheme_for(card.deck), typeset(card, width)
    image = _blank(scheme, setting, width, height)
    image.alpha_composite(scheme.icon(EMBLEM, scheme.bright), (PADDING - 2, 17))
    size = min(220, height - setting.band - 2 * PADDING)
    if size > EMBLEM:
        watermark = scheme.icon(size, scheme.dark + "14")
        image.alpha_composite(watermark, (width - size - PADDING, height - size - PADDING))
    for line in setting.lines:
        image.alpha_composite(line.font.letter(line.text, line.colour), line.corner)
    return image


def _blank(scheme: Scheme, setting: Setting, width: int, height: int) -> Image.Image:
    """The rows between the page's corners are all alike, so only one of them is drawn."""
    middle = setting.band + ROUNDING
    short = _frame(scheme, setting, Box(0, 0, width, min(height, middle + 1 + ROUNDING)))
    rows = np.ones(short.height, int)
    rows[min(middle, short.height - 1)] += height - short.height
    return Image.fromarray(np.asarray(short).repeat(rows, axis=0)).copy()


def _frame(scheme: Scheme, setting: Setting, card: Box) -> Image.Image:
    pen = Pen(card, zoom=2)
    # The bright rim keeps a dark card's outline on Discord's dark themes.
    pen.box(card, scheme.bright, ROUNDING)
    pen.box(card.grown(-2), scheme.dark, ROUNDING - 2)
    page = card.grown(-2 - BORDER)._replace(top=setting.band)
    pen.box(page, PAPER, ROUNDING - 2 - BORDER)
    for pill in setting.pills:
        pen.box(pill, scheme.bright, 12)
    return pen.image()

"""The strips above and below the table: title and sides, and the notes."""

from PIL import Image

from bot.render.memory import remembered
from bot.render.paint.canvas import Canvas, Sprite
from bot.render.paint.geometry import Box
from bot.render.paint.inks import LIVERIES, Ink, Livery
from bot.render.paint.pen import Pen
from bot.render.paint.text import SHADES, Font
from bot.render.table.models import base

TITLE, SIDE, NOTE = (
    Font("Bold", 42, SHADES),
    Font("Semibold", 31, SHADES),
    Font("Regular", 31, SHADES),
)
HEADER, MARGIN, GAP = 68, 24, 14
MOST_NOTE_LINES = 5
BULLET = 26


@remembered(megabytes=1)
def header(title: str, sides: tuple[str, ...], width: int) -> Canvas:
    canvas = Canvas.blank(width, HEADER, Ink.NIGHT)
    keys = list(zip(sides, LIVERIES, strict=False))
    title_width = min(TITLE.width(TITLE.fit(title, width)), width * 2 // 5)
    right = width - MARGIN
    for name, livery in reversed(keys):
        key = _side_key(name, livery, (width - title_width - 2 * MARGIN) // len(keys) - GAP)
        right -= key.size[0]
        canvas.stamp(key, (right, 16))
        right -= GAP
    canvas.stamp(Sprite.of(TITLE.letter(TITLE.fit(title, right - MARGIN), Ink.PAPER)), (MARGIN, 12))
    return canvas


@remembered(megabytes=1)
def footer(notes: tuple[str, ...], width: int) -> Canvas:
    """Short notes share a line. Those that do not fit are counted at the end."""
    room = width - 2 * MARGIN - BULLET
    wrapped = [lines for note in notes if (lines := NOTE.wrap(note, room, most_lines=2))]
    shown = wrapped[: MOST_NOTE_LINES * 8]
    spots, rows = flow(shown, width)
    while rows > MOST_NOTE_LINES or len(shown) < len(wrapped):
        kept = len(shown) - 2
        shown = wrapped = [*shown[:kept], [f"and {len(notes) - kept} more"]]
        spots, rows = flow(shown, width)
    image = Image.new("RGBA", (width, rows * NOTE.height + (GAP if rows else 0)), Ink.NIGHT)
    for lines, (left, row) in zip(shown, spots, strict=True):
        image.alpha_composite(NOTE.letter("•", Ink.WARNING), (left + 4, row * NOTE.height))
        for index, line in enumerate(lines, row):
            image.alpha_composite(
                NOTE.letter(line, Ink.PAPER), (left + BULLET, index * NOTE.height)
            )
    canvas = Canvas.blank(*image.size, Ink.NIGHT)
    canvas.stamp(Sprite.of(image), (0, 0))
    return canvas


def flow(
    notes: list[list[str]], width: int, indent: int = BULLET, font: Font = NOTE
) -> tuple[list[tuple[int, int]], int]:
    """Each note's left edge and row, and the number of rows."""
    spots, left, rows = [], width, 0
    for lines in notes:
        needed = indent + font.width(lines[0])
        if len(lines) > 1 or left + needed > width - MARGIN:
            left, rows = MARGIN, rows + len(lines)
        spots.append((left, rows - len(lines)))
        left += width if len(lines) > 1 else needed + 2 * GAP
    return spots, rows


def _side_key(name: str, livery: Livery, most_width: int) -> Sprite:
    height = 46
    line = SIDE.fit(name, most_width - height - 18)
    plate = Box(0, 0, height + SIDE.width(line) + 18, height)
    pen = Pen(plate)
    livery.slab(pen, plate, 12)
    base(pen, livery, (height / 2 + 3, height / 2), 12)
    image = pen.image()
    image.alpha_composite(SIDE.letter(line, livery.text), (height + 2, 3))
    return Sprite.of(image)

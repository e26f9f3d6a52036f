"""Round the stage: grid references above and to the left, distances below and to the right.

A deck plan has no use for distances, and has its references on all four sides.
"""

import math
from collections.abc import Iterator

from bot.engine.scene import column_name
from bot.render.frame import SQUARES, Frame
from bot.render.memory import remembered
from bot.render.paint.canvas import Canvas, Sprite
from bot.render.paint.geometry import Box
from bot.render.paint.inks import Ink
from bot.render.paint.text import SHADES, Font

REFERENCE, DISTANCE = Font("Bold", 38, SHADES), Font("Semibold", 23, SHADES)
LEFT, TOP, RIGHT, BOTTOM = 46, 46, 42, 38
ROOM = 44  # that a reference or a distance needs along its edge
TICK = 10
SQUARE_REFERENCE, SQUARE_ROOM = Font("Bold", 34, SHADES), 28

_among_letters = remembered(megabytes=1)


def cell_lines(frame: Frame, axis: int) -> Iterator[tuple[int, int]]:
    """The number and pixel of each grid line that crosses an axis, up to the table's far edge."""
    for number in range(int(frame.grid[axis] / frame.grid.cell) + 1):
        yield number, round(frame.table[axis] + number * frame.grid.cell * frame.scale)


@remembered(megabytes=1)
def rulers(frame: Frame) -> Canvas:
    width, height = frame.size
    canvas = Canvas.blank(LEFT + width + RIGHT, TOP + height + BOTTOM, Ink.NIGHT)
    # A bright rim marks the table's own edges; where a close-up cuts it off there is none.
    for rim in frame.table.grown(1.5).sides():
        rim = frame.stage.grown(3).clip(rim.grown(1.5))
        canvas.wash(rim.moved(LEFT, TOP), Ink.MIST)
    (_name_squares if frame.unit == SQUARES else _measure)(canvas, frame)
    return canvas


def _name_squares(canvas: Canvas, frame: Frame) -> None:
    right, bottom = LEFT + frame.size[0], TOP + frame.size[1]
    for number, x in _references(frame, 0):
        name = _square_name(column_name(number), number % 2, max(frame.scale, SQUARE_ROOM) - 6)
        for y in (TOP / 2 - 2, bottom + BOTTOM / 2 + 1):
            canvas.centre(name, (LEFT + x, y))
    for number, y in _references(frame, 1):
        name = _square_name(str(number + 1), number % 2, RIGHT - 10)
        for x in (LEFT / 2 - 1, right + RIGHT / 2 + 1):
            canvas.centre(name, (x, TOP + y))


def _measure(canvas: Canvas, frame: Frame) -> None:
    right, bottom = LEFT + frame.size[0], TOP + frame.size[1]
    for number, x in _references(frame, 0):
        canvas.centre(_lettered(column_name(number), REFERENCE), (LEFT + x, TOP / 2 - 2))
    for number, y in _references(frame, 1):
        canvas.centre(_lettered(str(number + 1), REFERENCE), (LEFT / 2 + 1, TOP + y))
    for distance, x in _distances(frame, 0):
        canvas.wash(Box.around((LEFT + x, TOP - 2 * TICK), 2, 3 * TICK), Ink.SLATE)
        canvas.centre(_lettered(distance, DISTANCE), (LEFT + x + 2, bottom + BOTTOM / 2))
    for distance, y in _distances(frame, 1):
        canvas.wash(Box.around((LEFT - 2 * TICK, TOP + y), 3 * TICK, 2), Ink.SLATE)
        canvas.centre(_lettered(distance, DISTANCE), (right + RIGHT / 2 + 3, TOP + y - 4))
    canvas.centre(_lettered(frame.unit, DISTANCE), (LEFT / 2 - 4, bottom + BOTTOM / 2))


def _references(frame: Frame, axis: int) -> Iterator[tuple[int, float]]:
    """Each column or row that is in view, and the middle of what shows of it."""
    cell, shown = frame.grid.cell * frame.scale, frame.shown
    for number, line in _spaced(frame, axis):
        near, far = max(line, shown[axis]), min(line + cell, shown[axis + 2])
        if far - near >= min(cell, ROOM) / 2:
            yield number, (near + far) / 2


def _distances(frame: Frame, axis: int) -> Iterator[tuple[str, int]]:
    for number, line in _spaced(frame, axis):
        if number and 0 < line <= frame.size[axis]:
            yield f"{number * frame.grid.cell:g}", line


def _spaced(frame: Frame, axis: int) -> list[tuple[int, int]]:
    room = SQUARE_ROOM if frame.unit == SQUARES else ROOM
    return list(cell_lines(frame, axis))[:: math.ceil(room / (frame.grid.cell * frame.scale))]


@_among_letters
def _square_name(text: str, odd: int, width: float) -> Sprite:
    """Every other one is dimmer, so that close neighbours do not run together."""
    return Sprite.of(SQUARE_REFERENCE.squeezed(text, Ink.MIST if odd else Ink.PAPER, width))


@_among_letters
def _lettered(text: str, font: Font) -> Sprite:
    return Sprite.of(font.letter(text, Ink.PAPER if font == REFERENCE else Ink.MIST))

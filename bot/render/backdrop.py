"""What stays the same from move to move: the table, its zones, grid, scenery and rulers."""

import math
from functools import lru_cache
from itertools import pairwise
from random import Random

from bot.engine.scene import Point, Terrain, Zone
from bot.render.canvas import Canvas, Sprite
from bot.render.frame import Frame
from bot.render.geometry import Box, towards
from bot.render.inks import Ink, livery_of
from bot.render.pen import Pen
from bot.render.terrain import scenery
from bot.render.text import Font

NUMBERS = Font("Semibold", 30)
GRID_STEPS = (1, 2, 3, 6, 12, 24, 48, *(n * 10**power for power in (2, 3, 4) for n in (1, 2, 5)))
CLOSEST_GRID = 90
DASH = 18


@lru_cache(maxsize=24)
def backdrop(frame: Frame, terrain: tuple[Terrain, ...], zones: tuple[Zone, ...]) -> Canvas:
    """Shared between threads, and so read-only: paint on a copy."""
    canvas = Canvas.blank(*frame.size, Ink.NIGHT)
    canvas.wash(frame.table.grown(2), Ink.MIST)
    canvas.wash(frame.table, Ink.GROUND)
    table = canvas.part(frame.table)
    step = next(step for step in GRID_STEPS if step * frame.scale >= CLOSEST_GRID)
    for zone in zones:
        _zone(table, frame, zone)
    _grass(table, frame)
    _grid(table, frame, step)
    # Whatever stands on a hill is painted after it.
    for piece in sorted(terrain, key=lambda piece: piece.kind not in ("hill", "water")):
        table.centre(scenery(piece, frame), frame.on_table(piece.centre))
    _rulers(canvas, frame, step)
    canvas.pixels.flags.writeable = False
    return canvas


def _zone(table: Canvas, frame: Frame, zone: Zone) -> None:
    livery = livery_of(zone.side)
    far_corner = Point(zone.corner.x + zone.width, zone.corner.y + zone.depth)
    area = Box.between(frame.on_table(zone.corner), frame.on_table(far_corner))
    table.wash(area, livery.zone)
    inland = Box(0, 0, frame.table.width, frame.table.height).grown(-2)
    corners = area.corners()
    for start, end in pairwise([*corners, corners[0]]):
        length = math.dist(start, end)
        for along in range(0, round(length), 2 * DASH):
            dash = Box.between(
                towards(start, end, along), towards(start, end, min(along + DASH, length))
            )
            if inland.holds(dash.centre):
                table.wash(dash.grown(1.5), livery.fill)


def _grass(table: Canvas, frame: Frame) -> None:
    pen = Pen(Box(-8, -10, 8, 2))
    for root, tip in (((-3, 0), (-6, -6)), ((0, 0), (0, -9)), ((3, 0), (6, -6))):
        pen.line([root, tip], Ink.NIGHT + "28", 2)
    tuft, chance = Sprite.of(pen.image()), Random(0)
    width, height = frame.table.width, frame.table.height
    for _ in range(int(width * height / 14000)):
        table.centre(tuft, (chance.uniform(0, width), chance.uniform(0, height)))


def _grid(table: Canvas, frame: Frame, step: int) -> None:
    for inches in range(step, int(max(frame.width, frame.depth)) + 1, step):
        at = round(inches * frame.scale)
        table.wash(Box(at - 1, 0, at + 1, frame.table.height), Ink.NIGHT, 1)
        table.wash(Box(0, at - 1, frame.table.width, at + 1), Ink.NIGHT, 1)


def _rulers(canvas: Canvas, frame: Frame, step: int) -> None:
    left, top = frame.table[:2]
    tick_step = 1 if step <= 12 else step // 2
    for inches in range(0, int(max(frame.width, frame.depth)) + 1, tick_step):
        x, y = frame.pixel(Point(inches, inches))
        numbered = inches % step == 0
        tick = 12 if numbered else 7
        number = Sprite.of(NUMBERS.letter(str(inches) if numbered else "", Ink.PAPER))
        if inches <= frame.width:
            canvas.wash(Box(x - 1, top - tick, x + 1, top), Ink.MIST)
            canvas.centre(number, (x + 2, top - 29))
        if inches <= frame.depth:
            canvas.wash(Box(left - tick, y - 1, left, y + 1), Ink.MIST)
            canvas.centre(number, (left - 12 - number.size[0] / 2, y))

"""Scenery seen from above, lit from the top left. Each piece varies, the same way every time."""

import math
from collections.abc import Callable
from itertools import pairwise
from random import Random

from bot.engine.scene import Terrain, TerrainKind
from bot.render.canvas import Sprite
from bot.render.frame import Frame
from bot.render.geometry import XY, Box, clamp, polar, shifted, star, towards
from bot.render.inks import Ink
from bot.render.pen import Pen


def scenery(piece: Terrain, frame: Frame) -> Sprite:
    width = max(10, min(frame.length(piece.width), 1.2 * frame.table.width))
    depth = max(10, min(frame.length(piece.depth), 1.2 * frame.table.height))
    area = Box.around((0, 0), width, depth)
    pen = Pen(area.grown(16), zoom=2)
    PAINTERS[piece.kind](pen, area, Random(repr(piece)))
    return Sprite.of(pen.image())


def _woods(pen: Pen, area: Box, chance: Random) -> None:
    pen.polygon(_blob(area, chance), Ink.UNDERGROWTH)
    radius = clamp(min(area.width, area.height) / 7, 8, 24)
    for x, y in _scatter(area.grown(-radius * 0.8), radius * 1.5, chance):
        size, turn = radius * chance.uniform(0.8, 1.15), chance.random()
        for offset, share, ink in ((3, 0.62, Ink.SCORCH), (0, 0.62, Ink.TREE), (-3, 0.4, Ink.LEAF)):
            for lobe in star((x + offset, y + offset), [size * share * 0.75], 6, turn):
                pen.disc(lobe, size * share * 0.8, ink)


def _hill(pen: Pen, area: Box, chance: Random) -> None:
    foot = _blob(area, chance)
    for share, ink in ((1, Ink.SLOPE), (0.62, Ink.SUMMIT)):
        contour = [(x * share, y * share) for x, y in foot]
        pen.polygon(shifted(contour, 3, 5), Ink.SHADOW if share == 1 else Ink.EARTH)
        pen.polygon(contour, ink)
    for share, ink in ((0.81, Ink.SUMMIT), (0.32, Ink.SLOPE)):
        pen.line([(x * share, y * share) for x, y in (*foot, foot[0])], ink, 2)


def _water(pen: Pen, area: Box, chance: Random) -> None:
    shore = _blob(area, chance)
    pen.polygon(shore, Ink.WATER)
    pen.line([*shore, *shore[:2]], Ink.SUMMIT, 6)
    bank = [towards(point, (0, 0), 5) for point in shore]
    pen.line([*bank, *bank[:2]], Ink.SHALLOWS, 6)
    for x, y in _scatter(area.grown(-30), 42, chance):
        pen.line([(x + n, y + 2 * math.sin(n / 2.5)) for n in range(-12, 13, 2)], Ink.SHALLOWS, 2)


def _crater(pen: Pen, area: Box, chance: Random) -> None:
    reach = [chance.uniform(0.95, 1.1) if n % 2 else chance.uniform(0.8, 0.9) for n in range(30)]
    spray = [(x * area.right, y * area.bottom) for x, y in star((0, 0), reach, 1)]
    pen.polygon(spray, Ink.EARTH)
    for offset, share, ink in (
        (0, 0.76, Ink.SUMMIT),
        (0, 0.64, Ink.SCORCH),
        (0.06, 0.48, Ink.EARTH),
    ):
        centre = (area.width * offset * 0.8, area.height * offset * 0.8)
        pen.oval(Box.around(centre, area.width * share, area.height * share), ink)


def _building(pen: Pen, area: Box, chance: Random) -> None:
    pen.polygon(shifted(area.corners(), 6, 7), Ink.SHADOW)
    for inset, ink in ((0, Ink.SLATE), (2, Ink.CONCRETE), (8, Ink.SLATE), (11, Ink.STONE)):
        pen.box(area.grown(-inset), ink)
    roof = area.grown(-11)
    for seam in range(round(roof.left) + 20, round(roof.right) - 8, 20):
        pen.line([(seam, roof.top), (seam, roof.bottom)], Ink.SLATE, 0.5)
    if min(roof.width, roof.height) < 40:
        return
    for x, y in _scatter(roof.grown(-16), 44, chance)[::2]:
        pen.box(Box.around((x + 2, y + 2), 26, 20), Ink.SLATE)
        pen.box(Box.around((x, y), 24, 18), Ink.CONCRETE)
        for slat in (-4, 0, 4):
            pen.line([(x - 8, y + slat), (x + 8, y + slat)], Ink.SLATE, 1.5)


def _ruins(pen: Pen, area: Box, chance: Random) -> None:
    pen.polygon(area.chamfered(4), Ink.STONE)
    for x, y in _scatter(area.grown(-16), 34, chance):
        pen.box(Box.around((x // 22 * 22 + 11, y // 22 * 22 + 11), 20, 20), Ink.FLAGSTONE)
    for heap in _scatter(area.grown(-14), 70, chance):
        for size in (10, 7, 6, 5, 4):
            spot = polar(heap, 30 - 2.6 * size, chance.random())
            rubble = star(spot, [size * chance.uniform(0.7, 1.2) for _ in range(4)], 1, size / 9)
            pen.polygon(shifted(rubble, 2, 3), Ink.SLATE)
            pen.polygon(rubble, Ink.CONCRETE)
    corners = area.grown(-5).corners()
    fallen = chance.randrange(4)
    for index in {0, 1, 2, 3} - {fallen}:
        corner = corners[index]
        before, after = (
            towards(corner, other, math.dist(corner, other) * chance.uniform(0.25, 0.47))
            for other in (corners[index - 1], corners[index - 3])
        )
        _masonry(pen, [before, corner, after], 9)
        _masonry(pen, [towards(corner, before, -7), towards(corner, before, 9)], 16)


def _wall(pen: Pen, area: Box, chance: Random) -> None:
    thickness = min(area.width, area.height)
    lies_across = area.width >= area.height
    end = (area.right, 0.0) if lies_across else (0.0, area.bottom)
    start = (-end[0], -end[1])
    length = math.dist(start, end)
    blocks = max(1, round(length / 26))
    joints = [towards(start, end, length * n / blocks) for n in range(blocks + 1)]
    _masonry(pen, [start, end], thickness - 3)
    for near, far in pairwise(joints):
        pen.line([near, towards(near, far, chance.uniform(1.5, 3))], Ink.SLATE, thickness)


def _masonry(pen: Pen, path: list[XY], thickness: float) -> None:
    pen.line(shifted(path, 2, 3), Ink.SLATE, thickness + 3)
    pen.line(path, Ink.SLATE, thickness + 3)
    pen.line(path, Ink.CONCRETE, thickness)


def _blob(area: Box, chance: Random) -> list[XY]:
    """A wavering outline, between an oval and the box so that it covers most of the area."""
    waves = [(count, chance.uniform(0, math.tau)) for count in (3, 4, 7)]
    outline = []
    for step in range(120):
        angle = step / 120 * math.tau
        x, y = polar((0, 0), 1, step / 120)
        waver = 0.96 + sum(0.1 / count * math.sin(count * angle + phase) for count, phase in waves)
        reach = waver / (abs(x) ** 2.8 + abs(y) ** 2.8) ** (1 / 2.8)
        outline.append((x * reach * area.right, y * reach * area.bottom))
    return outline


def _scatter(area: Box, spacing: float, chance: Random) -> list[XY]:
    """Loosely even spots within the oval of a centred area, from the top down."""
    columns, rows = int(area.width / spacing) + 1, int(area.height / spacing) + 1
    spots = [
        (
            (2 * column + 1 + chance.uniform(-0.6, 0.6)) / columns - 1,
            (2 * row + 1 + chance.uniform(-0.6, 0.6)) / rows - 1,
        )
        for row in range(rows)
        for column in range(columns)
    ]
    return [(x * area.right, y * area.bottom) for x, y in spots if math.hypot(x, y) < 1.08]


PAINTERS: dict[TerrainKind, Callable[[Pen, Box, Random], None]] = {
    "woods": _woods,
    "ruins": _ruins,
    "building": _building,
    "hill": _hill,
    "crater": _crater,
    "water": _water,
    "wall": _wall,
}

"""Lines on the table: the arrows of moves, the rings of powers and the leaders of labels."""

import math
from functools import lru_cache
from typing import NamedTuple

from bot.render.canvas import Sprite
from bot.render.geometry import XY, Box, polar, star, towards
from bot.render.inks import Ink, Livery
from bot.render.pen import CLEAR, Pen

ARROWHEAD = 24


class Mark(NamedTuple):
    sprite: Sprite
    corner: XY


@lru_cache(maxsize=32)
def arrow(start: XY, end: XY, livery: Livery) -> Mark:
    area = Box.between(start, end).grown(18)
    pen = Pen(area, zoom=2)
    heading = math.atan2(end[0] - start[0], start[1] - end[1]) / math.tau
    head = towards(end, start, min(ARROWHEAD * 0.7, math.dist(start, end)))
    for colour, edge in ((livery.trim, 2), (livery.fill, 0)):
        pen.line([start, head], colour, 5 + 2 * edge)
        pen.disc(start, 6 + edge, colour)
        pen.polygon(star(head, [ARROWHEAD * 0.55 + 2 * edge], 3, heading), colour)
    return Mark(Sprite.of(pen.image()), area[:2])


@lru_cache(maxsize=128)
def leader(start: XY, end: XY, livery: Livery) -> Mark:
    area = Box.between(start, end).grown(7)
    pen = Pen(area, zoom=2)
    for colour, edge in ((livery.trim, 1.5), (livery.fill, 0)):
        pen.line([start, end], colour, 2.5 + 2 * edge)
        pen.disc(end, 4 + edge, colour)
    return Mark(Sprite.of(pen.image()), area[:2])


@lru_cache(maxsize=16)
def ring(centre: XY, radius: float, livery: Livery, table: Box) -> Mark:
    """A violet circle beaded with its side's bases, cut off at the table's edge."""
    whole = Box.around(centre, 2 * radius, 2 * radius).grown(10)
    area = Box(*table.nearest(whole[:2]), *table.nearest(whole[2:]))
    pen = Pen(area, zoom=2)
    pen.disc(centre, radius + 3.5, Ink.PAPER)
    pen.disc(centre, radius + 2, Ink.WARP)
    pen.disc(centre, max(0, radius - 3), CLEAR)
    pen.polygon(star(centre, [11, 4], 4), Ink.PAPER)
    beads = max(4, round(radius / 8))
    for bead in range(beads):
        for size, colour in ((7, livery.trim), (5, livery.fill)):
            livery.base(pen, polar(centre, radius, bead / beads), size, colour)
    return Mark(Sprite.of(pen.image()), area[:2])

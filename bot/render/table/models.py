"""Models seen from above. Each is drawn facing up, wholly within its base, and then turned."""

from collections.abc import Callable

from bot.engine.scene import Shape
from bot.render.memory import remembered
from bot.render.paint.canvas import Sprite
from bot.render.paint.geometry import XY, Box, star
from bot.render.paint.inks import Ink, Livery
from bot.render.paint.pen import Pen

MIDDLE = (0, 0)
RADIUS = 20  # of the base on which the painters draw


@remembered(megabytes=3)
def model(shape: Shape, livery: Livery, radius: float, facing: int) -> Sprite:
    pen = sheet(radius)
    PAINTERS[shape](pen, livery)
    return Sprite.of(pen.image(facing))


@remembered(megabytes=1)
def halo(radius: float, psyker: bool) -> Sprite:
    """Rays from under a base: gold for a character, violet for a psyker."""
    reach = radius + 9 + min(radius / 5, 8)
    pen = Pen(Box.around(MIDDLE, 2 * reach + 4, 2 * reach + 4), zoom=2)
    inks = (Ink.PAPER, Ink.WARP) if psyker else (Ink.NIGHT, Ink.WARNING)
    for ink, edge in zip(inks, (2, 0), strict=True):
        if psyker:
            pen.disc(MIDDLE, reach - 3 + edge, ink)
        else:
            pen.polygon(star(MIDDLE, [reach + edge, radius + 2 + edge], 8), ink)
    return Sprite.of(pen.image())


def sheet(radius: float) -> Pen:
    """A pen on which a circle of `RADIUS` comes out with this radius in pixels."""
    area = Box.around(MIDDLE, 2 * RADIUS, 2 * RADIUS)
    return Pen(area, zoom=4 if radius < 60 else 2, scale=radius / RADIUS)


def psyker_mark(pen: Pen, centre: XY, radius: float) -> None:
    pen.disc(centre, radius, Ink.PAPER)
    pen.disc(centre, radius - 1.5, Ink.WARP)
    pen.polygon(star(centre, [radius * 0.85, radius * 0.27], 4), Ink.PAPER)


def base(pen: Pen, livery: Livery, centre: XY, radius: float, rim: float = 0.14) -> None:
    pen.disc(centre, radius, livery.trim)
    pen.disc(centre, radius * (1 - rim), livery.fill)


def _trooper(pen: Pen, livery: Livery) -> None:
    base(pen, livery, MIDDLE, RADIUS)
    pen.polygon([(0, -18), (8.5, 3), (0, -1), (-8.5, 3)], livery.trim)


def _character(pen: Pen, livery: Livery) -> None:
    base(pen, livery, MIDDLE, RADIUS)
    pen.polygon(star((0, 2), [21, 5.5, *[12, 5.5] * 4], 1), livery.trim)


def _gun(pen: Pen, livery: Livery) -> None:
    base(pen, livery, MIDDLE, RADIUS, 0.09)
    for hand in (-1, 1):
        pen.line([(0, 2), (hand * 7, 15)], livery.trim, 2.5)
        pen.box(Box.around((hand * 10.5, 1), 4.5, 13), livery.trim, 1.5)
    pen.line([(-10, 1), (10, 1)], livery.trim, 2.5)
    pen.box(Box(-4.5, -5, 4.5, 7), livery.trim, 2)
    pen.box(Box(-2, -19, 2, 0), livery.trim)


def _vehicle(pen: Pen, livery: Livery) -> None:
    base(pen, livery, MIDDLE, RADIUS, 0.06)
    for hand in (-1, 1):
        pen.box(Box.around((hand * 9.5, 0), 5.5, 27), livery.trim, 2)
        for link in range(-2, 3):
            pen.box(Box.around((hand * 10, link * 4.6), 3, 1.2), livery.fill)
    pen.polygon(Box(-8, -12, 8, 14.5).chamfered(2), livery.trim)
    pen.polygon(Box(-6.6, -10.6, 6.6, 13.1).chamfered(1.5), livery.fill)
    pen.box(Box(-4, 9.5, 4, 10.8), livery.trim)
    pen.box(Box(-1.4, -19, 1.4, 0), livery.trim)
    pen.disc((0, 1.5), 5.2, livery.trim)
    pen.disc((0, 2), 2.2, livery.fill)


def _walker(pen: Pen, livery: Livery) -> None:
    base(pen, livery, MIDDLE, RADIUS, 0.07)
    for hand in (-1, 1):
        pen.line([(hand * 3, 2), (hand * 6, 14)], livery.trim, 3.5)
        pen.line([(0, -3), (hand * 13, -1), (hand * 13, -10)], livery.trim, 3.5)
    pen.polygon(Box(-7, -10, 7, 4).chamfered(3), livery.trim)
    pen.polygon(Box(-4.5, -7.5, 4.5, 1.5).chamfered(2), livery.fill)
    pen.disc((0, -13.5), 3.6, livery.trim)


def _bike(pen: Pen, livery: Livery) -> None:
    base(pen, livery, MIDDLE, RADIUS, 0.08)
    for axle in (-12, 7.5):
        pen.box(Box.around((0, axle), 5, 11), livery.trim, 2.4)
    pen.line([(-9, -5), (0, -9), (9, -5)], livery.trim, 2.5)
    pen.disc((0, -1.5), 5, livery.trim)


def _skimmer(pen: Pen, livery: Livery) -> None:
    base(pen, livery, MIDDLE, RADIUS, 0.06)
    pen.polygon(_mirrored((2, -19), (6, -9), (7, 2), (14, 5), (14, 9), (5, 10)), livery.trim)
    pen.oval(Box.around((0, -4), 5.5, 11), livery.fill)
    for hand in (-1, 1):
        pen.box(Box.around((hand * 7, 10), 5.5, 11), livery.trim, 2.5)


def _aircraft(pen: Pen, livery: Livery) -> None:
    base(pen, livery, MIDDLE, RADIUS, 0.06)
    wing = (3, -7), (17.5, 1), (17.5, 5), (3, 2)
    tail = (2, 8), (8, 12), (8, 15), (0, 13)
    pen.polygon(_mirrored((0, -19.5), (2.8, -15), *wing, *tail), livery.trim)
    pen.oval(Box.around((0, -9), 2.6, 6), livery.fill)


def _mirrored(*right_half: XY) -> list[XY]:
    return [*right_half, *((-x, y) for x, y in reversed(right_half))]


PAINTERS: dict[Shape, Callable[[Pen, Livery], None]] = {
    "squad": _trooper,
    "character": _character,
    "gun": _gun,
    "vehicle": _vehicle,
    "walker": _walker,
    "bike": _bike,
    "skimmer": _skimmer,
    "aircraft": _aircraft,
}

"""Units, drawn as their models."""

import math
from collections.abc import Callable
from functools import lru_cache

from PIL import Image

from bot.engine.scene import Shape
from bot.render.canvas import Sprite
from bot.render.geometry import XY, Box, star
from bot.render.inks import Ink, Livery
from bot.render.pen import Pen

MOST_MODELS = 40
WIDEST_UNIT = 15  # base radii; models shrink to keep within it
SPACING: dict[Shape, float] = {"squad": 2.15, "character": 3.3, "gun": 4.6, "vehicle": 7}


@lru_cache(maxsize=256)
def unit(
    shape: Shape, livery: Livery, models: int, radius: float, psyker: bool, faces_down: bool
) -> Sprite:
    """The models in a huddle about the sprite's centre; `radius` is that of a trooper's base."""
    spots = _huddle(max(1, min(models, MOST_MODELS)))
    radius *= min(1, WIDEST_UNIT / (SPACING[shape] * math.sqrt(len(spots))))
    pitch = radius * SPACING[shape]
    centres = [(x * pitch, y * pitch) for x, y in spots]
    rim = pitch * 1.3 + radius + 12
    width, height = (2 * max(abs(centre[axis]) for centre in centres) + rim for axis in (0, 1))
    pen = Pen(Box.around((0, 0), math.ceil(width), math.ceil(height)))
    if psyker:
        for colour, glow in ((Ink.PAPER, 5 + radius / 2), (Ink.WARP, 3 + radius / 2)):
            for centre in centres:
                pen.disc(centre, pitch / 2 + glow, colour)
    # A dark tray binds the models into one unit, and lifts them off any scenery.
    if shape in ("squad", "character"):
        for centre in centres:
            livery.base(pen, centre, pitch / 2 + 2, Ink.NIGHT)
    for centre in centres:
        PAINTERS[shape](pen, livery, centre, radius)
    image = pen.image()
    if faces_down and shape in ("gun", "vehicle"):
        image = image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
    return Sprite.of(image.crop(_centred_bounds(image)))


def psyker_mark(pen: Pen, centre: XY, radius: float) -> None:
    pen.disc(centre, radius, Ink.PAPER)
    pen.disc(centre, radius - 1.5, Ink.WARP)
    pen.polygon(star(centre, [radius * 0.85, radius * 0.27], 4), Ink.PAPER)


def trooper(pen: Pen, livery: Livery, centre: XY, radius: float) -> None:
    livery.base(pen, centre, radius, livery.trim)
    livery.base(pen, centre, radius * 0.8, livery.fill)


def _character(pen: Pen, livery: Livery, centre: XY, radius: float) -> None:
    trooper(pen, livery, centre, radius * 1.55)
    pen.polygon(star(centre, [radius * 0.85, radius * 0.36], 5), livery.trim)


def _gun(pen: Pen, livery: Livery, centre: XY, radius: float) -> None:
    x, y = centre
    for hand in (-1, 1):
        trail = [centre, (x + hand * radius * 1.3, y + radius * 1.9)]
        pen.line(trail, Ink.NIGHT, radius * 0.45)
        wheel = Box.around((x + hand * radius * 1.55, y + radius * 0.2), radius * 0.7, radius * 1.9)
        pen.box(wheel, Ink.NIGHT, radius * 0.25)
    trooper(pen, livery, (x, y + radius * 0.2), radius * 1.3)
    _barrel(pen, livery, (x, y + radius * 0.6), radius * 3, radius * 0.75)


def _vehicle(pen: Pen, livery: Livery, centre: XY, radius: float) -> None:
    x, y = centre
    for hand in (-1, 1):
        track = Box.around((x + hand * radius * 1.85, y), radius * 1.1, radius * 6.2)
        pen.box(track, Ink.NIGHT, radius * 0.4)
        for link in range(-4, 5):
            tread = (track.centre[0], y + link * radius * 0.62)
            pen.box(Box.around(tread, radius * 0.8, radius * 0.18), Ink.STONE)
    livery.slab(pen, Box.around(centre, radius * 3.5, radius * 5.6), radius * 0.8)
    for vent in (1.85, 2.2):
        pen.box(Box.around((x, y + radius * vent), radius * 1.6, radius * 0.16), livery.trim)
    _barrel(pen, livery, centre, radius * 3.6, radius * 0.7)
    trooper(pen, livery, centre, radius * 1.15)


def _barrel(pen: Pen, livery: Livery, breech: XY, length: float, width: float) -> None:
    x, y = breech
    barrel = Box(x - width / 2, y - length, x + width / 2, y)
    pen.box(barrel, livery.trim)
    pen.box(barrel.grown(-width / 4), livery.fill)


def _huddle(models: int) -> list[XY]:
    """Cells of a honeycomb, the tightest that hold so many, with their middle at the origin."""
    cells = [(q + row % 2 / 2, row * 0.89) for row in range(-4, 5) for q in range(-5, 6)]

    def nearest(x: float, y: float) -> list[XY]:
        chosen = sorted(cells, key=lambda at: math.hypot(at[0] - x, (at[1] - y) * 1.2))[:models]
        mean_x, mean_y = (sum(axis) / models for axis in zip(*chosen, strict=True))
        return sorted((across - mean_x, down - mean_y) for across, down in chosen)

    huddles = (nearest(0, 0), nearest(0.5, 0), nearest(0.5, 0.3), nearest(0.25, 0.445))
    return min(huddles, key=lambda spots: sum(x * x + 1.4 * y * y for x, y in spots))


def _centred_bounds(image: Image.Image) -> tuple[int, int, int, int]:
    """Trims empty margins evenly, so that labels sit close and the centre stays put."""
    left, top, right, bottom = image.getbbox() or (0, 0, *image.size)
    across, down = min(left, image.width - right), min(top, image.height - bottom)
    return across, down, image.width - across, image.height - down


PAINTERS: dict[Shape, Callable[[Pen, Livery, XY, float], None]] = {
    "squad": trooper,
    "character": _character,
    "gun": _gun,
    "vehicle": _vehicle,
}

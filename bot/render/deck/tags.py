"""What a piece wears, always upright: its label, the marks of its states, and its badge."""

from PIL import Image

from bot.render.memory import among_figures
from bot.render.paint.canvas import Sprite
from bot.render.paint.geometry import Box, polar, star
from bot.render.paint.inks import Ink, Livery
from bot.render.paint.pen import Pen
from bot.render.paint.text import SHADES, Font, drawable, plain
from bot.render.table.models import MIDDLE, sheet

OTHER = "other"
SHIELD = [(0, -19), (17, -15), (16, 6), (0, 20), (-16, 6), (-17, -15)]
MOST_LETTERS = 4


def mark_of(state: str) -> str:
    word = plain(state).casefold()
    return word if word in PAINTERS else OTHER


@among_figures
def label(text: str, livery: Livery, size: int) -> Sprite:
    """As large as a small square allows. On a large one it leaves the figure in sight."""
    font = Font("Bold", round(min(size * 0.72, 18 + size * 0.26)), SHADES)
    lettering = font.squeezed(_short(text), livery.text, min(size * 0.75, 12 + size * 0.45))
    plate = Box.around(MIDDLE, lettering.width + 2, font.size * 0.72)
    pen = Pen(Box.around(MIDDLE, lettering.width + 2, font.height))
    pen.box(plate, livery.fill, 6)
    return _lettered(pen.image(), lettering)


@among_figures
def badge(text: str, radius: int) -> Sprite:
    """In gold, so that it is not read as part of the label beside it."""
    font = Font("Bold", round(radius * 2.1), SHADES)
    lettering = font.squeezed(_short(text), Ink.WARNING, 2.6 * radius)
    plate = Box.around(MIDDLE, max(2 * radius, lettering.width + 8), 2 * radius + 2)
    pen = Pen(Box.around(MIDDLE, plate.width, font.height))
    pen.box(plate, Ink.WARNING, radius * 0.7)
    pen.box(plate.grown(-1.5), Ink.NIGHT, radius * 0.7 - 1.5)
    return _lettered(pen.image(), lettering)


@among_figures
def square_name(text: str, size: int, bold: bool) -> Sprite:
    """Smaller and darker than a piece's label, so that the floor shows round it."""
    font = Font("Bold", round(size * 0.48), SHADES)
    lettering = font.squeezed(_short(text), Ink.PAPER if bold else Ink.NIGHT, size * 0.7)
    pen = Pen(Box.around(MIDDLE, lettering.width + 8, font.height))
    plate = Box.around(MIDDLE, lettering.width + 8, font.size * 0.95)
    pen.box(plate, Ink.NIGHT if bold else Ink.MIST, 5)
    return _lettered(pen.image(), lettering)


@among_figures
def mark(name: str, radius: int) -> Sprite:
    pen = sheet(radius)
    PAINTERS[name](pen)
    return Sprite.of(pen.image())


def _short(text: str) -> str:
    return drawable(text)[:MOST_LETTERS] or "?"


def _lettered(plate: Image.Image, lettering: Image.Image) -> Sprite:
    plate.alpha_composite(lettering, ((plate.width - lettering.width) // 2, 0))
    return Sprite.of(plate)


def _overwatch(pen: Pen) -> None:
    for radius, ink in ((20, Ink.NIGHT), (18, Ink.PAPER), (13.5, Ink.BLUE), (4.5, Ink.PAPER)):
        pen.disc(MIDDLE, radius, ink)
    for quarter in range(4):
        pen.line([polar(MIDDLE, reach, quarter / 4) for reach in (8, 15)], Ink.PAPER, 3.5)


def _guard(pen: Pen) -> None:
    for share, ink in ((1, Ink.NIGHT), (0.88, Ink.PAPER), (0.66, Ink.LEAF)):
        pen.polygon([(x * share, y * share) for x, y in SHIELD], ink)


def _jammed(pen: Pen) -> None:
    for radius, ink in ((21, Ink.PAPER), (18, Ink.FIRE)):
        pen.polygon(star(MIDDLE, [radius], 8, 1 / 16), ink)
    pen.box(Box.around(MIDDLE, 25, 8), Ink.PAPER)


def _other(pen: Pen) -> None:
    for radius, ink in ((20, Ink.PAPER), (16.5, Ink.WARP)):
        pen.polygon(star(MIDDLE, [radius, radius * 0.8], 4), ink)
    pen.box(Box(-2.5, -10, 2.5, 3), Ink.PAPER)
    pen.disc((0, 8), 3, Ink.PAPER)


PAINTERS = {"overwatch": _overwatch, "guard": _guard, "jammed": _jammed, OTHER: _other}

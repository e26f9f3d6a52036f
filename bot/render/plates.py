"""The plates that name units and powers."""

from dataclasses import dataclass
from functools import lru_cache

from bot.render.canvas import Sprite
from bot.render.geometry import Box
from bot.render.inks import Ink, Livery
from bot.render.models import psyker_mark, trooper
from bot.render.pen import Pen
from bot.render.text import Font

PADDING = 9


@dataclass(frozen=True)
class Style:
    """How large things are drawn. A crowded table gets smaller labels and smaller models."""

    size: int
    width: int
    lines: int
    model_scale: float
    room: int  # the area of table that each label needs in this style


STYLES = (
    Style(size=31, width=250, lines=2, model_scale=1, room=54_000),
    Style(size=27, width=200, lines=2, model_scale=0.85, room=38_000),
    Style(size=24, width=170, lines=1, model_scale=0.7, room=25_000),
)
TIGHTEST = Style(size=21, width=110, lines=1, model_scale=0.56, room=0)


def style_for(labels: int, stage: Box) -> Style:
    """The largest lettering that leaves the table visible."""
    area = stage.width * stage.height
    return next((style for style in STYLES if labels * style.room <= area), TIGHTEST)


@lru_cache(maxsize=512)
def unit_plate(label: str, condition: str, psyker: bool, livery: Livery, style: Style) -> Sprite:
    """The unit's name in its side's livery, with any condition on a yellow tab beneath."""
    font, small = Font("Semibold", style.size), Font("Bold", style.size - 5)
    lines = font.wrap(label, style.width, style.lines) or ["?"]
    if "…" in lines[-1]:
        lines = font.wrap(label, style.width * 1.25, style.lines)
    status = small.fit(condition[:80].upper(), style.width)
    pitch, indent = style.size + 1, style.size if psyker else 0
    name_width = max(map(font.width, lines))
    plate = Box(0, 0, name_width + indent + 2 * PADDING + 2, pitch * len(lines) + PADDING)
    tab = Box(0, plate.bottom - 3, small.width(status) + 2 * PADDING, plate.bottom + small.size + 4)
    width = max(plate.width, tab.width) if status else plate.width
    plate = Box.around((width / 2, plate.centre[1]), width, plate.height)
    tab = Box.around((width / 2, tab.centre[1]), tab.width, tab.height)

    pen = Pen(Box(0, 0, width, tab.bottom if status else plate.bottom))
    if status:
        pen.box(tab, Ink.NIGHT, 6)
        pen.box(tab.grown(-2), Ink.WARNING, 4)
    livery.slab(pen, plate, style.size * 0.36)
    if psyker:
        psyker_mark(pen, (PADDING + indent * 0.42, plate.centre[1]), indent * 0.46)
    image = pen.image()
    for row, line in enumerate(lines):
        corner = (round((width + indent - font.width(line)) / 2), 1 + row * pitch)
        image.alpha_composite(font.letter(line, livery.text), corner)
    corner = (round(tab.left) + PADDING, round(plate.bottom) - 2)
    image.alpha_composite(small.letter(status, Ink.NIGHT), corner)
    return Sprite.of(image)


@lru_cache(maxsize=128)
def power_plate(label: str, livery: Livery, style: Style) -> Sprite:
    """The power's name on violet, after a base of the side that cast it."""
    font = Font("Semibold", style.size - 2)
    line = font.fit(label, style.width * 1.4)
    height = font.height + 4
    plate = Box(0, 0, height + font.width(line) + 14, height)
    pen = Pen(plate)
    pen.box(plate, Ink.PAPER, height / 2)
    pen.box(plate.grown(-2), Ink.WARP, height / 2 - 2)
    trooper(pen, livery, (height / 2 + 1, height / 2), height * 0.27)
    image = pen.image()
    image.alpha_composite(font.letter(line, Ink.PAPER), (height, 1))
    return Sprite.of(image)

"""The plates that name units and marks."""

from dataclasses import dataclass

from bot.render.frame import Frame
from bot.render.memory import remembered
from bot.render.paint.canvas import Sprite
from bot.render.paint.geometry import Box
from bot.render.paint.inks import Ink, Livery
from bot.render.paint.pen import Pen
from bot.render.paint.text import SHADES, Font
from bot.render.table.models import base, psyker_mark

PADDING = 9


@dataclass(frozen=True, eq=False)
class Style:
    """How large labels are. The fewer that a picture has, the larger."""

    size: int
    width: int
    lines: int
    room: int  # the area of table that each label needs in this style


ROOMY = (
    Style(size=46, width=370, lines=2, room=170_000),
    Style(size=38, width=310, lines=2, room=100_000),
)
STYLES = (
    Style(size=31, width=250, lines=2, room=42_000),
    Style(size=27, width=200, lines=2, room=28_000),
    Style(size=24, width=170, lines=1, room=17_000),
)
# For units that have short labels.
SHORT = (
    Style(size=42, width=320, lines=2, room=36_000),
    Style(size=35, width=270, lines=2, room=28_000),
    Style(size=30, width=200, lines=1, room=17_000),
)
TIGHTEST = Style(size=21, width=110, lines=1, room=0)


def style_for(labels: int, frame: Frame, *, short: bool = False) -> Style:
    """The largest lettering that leaves the table visible."""
    area = frame.stage.width * frame.stage.height
    styles = ROOMY + (SHORT if short else STYLES)
    return next((style for style in styles if labels * style.room <= area), TIGHTEST)


@remembered(megabytes=2)
def unit_plate(label: str, condition: str, psyker: bool, livery: Livery, style: Style) -> Sprite:
    """The unit's name in its side's livery, with any condition on a yellow tab beneath."""
    font, small = Font("Semibold", style.size, SHADES), Font("Bold", style.size - 5, SHADES)
    lines = font.wrap(label, style.width, style.lines) or ["?"]
    if "…" in lines[-1]:
        lines = font.wrap(label, style.width * 1.25, style.lines)
    status = small.wrap(state := condition[:80].upper(), style.width, style.lines)
    if status and "…" in status[-1] and style.lines > 1:
        status = small.wrap(state, style.width * 1.25, style.lines + 1)
    pitch, indent = style.size + 1, style.size if psyker else 0
    name_width = max(map(font.width, lines))
    plate = Box(0, 0, name_width + indent + 2 * PADDING + 2, pitch * len(lines) + PADDING)
    tab_width = max(map(small.width, status), default=0) + 2 * PADDING
    tab = Box(0, plate.bottom - 3, tab_width, plate.bottom + small.size * len(status) + 4)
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
    for row, line in enumerate(status):
        corner = (
            round((width - small.width(line)) / 2),
            round(plate.bottom) - 2 + row * small.size,
        )
        image.alpha_composite(small.letter(line, Ink.NIGHT), corner)
    return Sprite.of(image)


@remembered(megabytes=1)
def mark_plate(label: str, ink: str, livery: Livery | None, bold: bool, style: Style) -> Sprite:
    """A mark's words, after a base of its side: on its own ink if bold, else edged with it."""
    font = (
        Font("Bold", style.size + 1, SHADES) if bold else Font("Semibold", style.size - 3, SHADES)
    )
    line = font.fit(label, style.width * (2 if bold else 1.3))
    height = font.height + 4
    indent = height - 4 if livery else 14
    plate = Box(0, 0, indent + font.width(line) + 14, height)
    fill = ink if bold else Ink.SLATE
    text = Ink.NIGHT if fill in (Ink.PAPER, Ink.WARNING, Ink.SAND) else Ink.PAPER
    pen = Pen(plate, zoom=2)
    pen.box(plate, text if bold else ink, 6)
    pen.box(plate.grown(-2), fill, 4)
    if livery:
        base(pen, livery, (height / 2, height / 2), height * 0.27)
    image = pen.image()
    image.alpha_composite(font.letter(line, text), (indent, 1))
    return Sprite.of(image)

"""Every colour on the board, and how each side is dressed."""

from dataclasses import dataclass
from enum import StrEnum

from bot.render.geometry import XY, Box, star
from bot.render.pen import Pen


class Ink(StrEnum):
    NIGHT = "#181c24"
    PAPER = "#f8f4e8"
    MIST = "#b0b8c4"
    # The ground is a middle grey in tone, so that light and dark armies both stand out on it.
    GROUND = "#848c64"
    SHADOW = "#606848"
    UNDERGROWTH = "#5c784c"
    TREE = "#38603c"
    LEAF = "#548448"
    SLOPE = "#9c9c6c"
    SUMMIT = "#b4ac7c"
    EARTH = "#887458"
    SCORCH = "#544838"
    WATER = "#4c84a0"
    SHALLOWS = "#78acbc"
    SLATE = "#50545c"
    STONE = "#84888c"
    FLAGSTONE = "#707478"
    CONCRETE = "#b8b8b0"
    WARNING = "#ffd840"
    WARP = "#8838d8"
    ICE = "#dcf0ff"
    BLUE = "#1458a8"
    OXBLOOD = "#501410"
    ORANGE = "#ff9448"
    MINT = "#d8fcd0"
    PLUM = "#301850"
    PINK = "#f0a0e0"
    COOL_GROUND = "#809488"
    WARM_GROUND = "#987c58"


@dataclass(frozen=True)
class Livery:
    """A side's look. Tone and outline tell sides apart; colour only helps."""

    fill: str
    trim: str
    text: str
    zone: str
    corners: int  # of a model's base; none makes it round
    description: str

    def base(self, pen: Pen, centre: XY, radius: float, colour: str) -> None:
        if self.corners:
            pen.polygon(star(centre, [radius * (1 + 0.9 / self.corners)], self.corners), colour)
        else:
            pen.disc(centre, radius, colour)

    def slab(self, pen: Pen, box: Box, corner: float) -> None:
        """A trimmed plate or hull, with rounded or cut corners to match the bases."""
        for inset, colour in ((0, self.trim), (2.5, self.fill)):
            if self.corners:
                pen.polygon(box.grown(-inset).chamfered(corner - inset / 2), colour)
            else:
                pen.box(box.grown(-inset), colour, max(0, corner * 1.4 - inset))


LIVERIES = (
    Livery(Ink.ICE, Ink.BLUE, Ink.NIGHT, Ink.COOL_GROUND, 0, "light circles"),
    Livery(Ink.OXBLOOD, Ink.ORANGE, Ink.PAPER, Ink.WARM_GROUND, 4, "dark diamonds"),
    Livery(Ink.MINT, Ink.TREE, Ink.NIGHT, Ink.SLOPE, 3, "light triangles"),
    Livery(Ink.PLUM, Ink.PINK, Ink.PAPER, Ink.STONE, 6, "dark hexagons"),
)


def livery_of(side: int) -> Livery:
    return LIVERIES[side % len(LIVERIES)]

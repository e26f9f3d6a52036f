"""Painting straight into palette indices.

A PNG of one byte a pixel is several times smaller and quicker to write than a full-colour one,
but reducing a finished picture to a palette costs more than it saves. So the palette is fixed,
each sprite is reduced once, and a table holds the blend of every colour over every other.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor

from bot.render.geometry import XY, Box
from bot.render.inks import LIVERIES, Ink

Pixels = NDArray[np.uint8]

OPAQUE = 8  # steps of opacity; the eye sees no more in an edge


@dataclass(frozen=True, eq=False)
class Sprite:
    """Each pixel is a row of the blending table: an opacity and a colour. Never written to."""

    rows: NDArray[np.uint16]

    @classmethod
    def of(cls, image: Image.Image) -> "Sprite":
        rgba = np.asarray(image)
        opacity = (rgba[..., 3].astype(np.uint16) * OPAQUE + 127) // 255
        rows = (opacity << 8 | _nearest(rgba)).astype(np.uint16)
        rows.flags.writeable = False
        return cls(rows)

    @property
    def size(self) -> tuple[int, int]:
        return self.rows.shape[1], self.rows.shape[0]

    def box(self, centre: XY) -> Box:
        return Box.around(centre, *self.size)


@dataclass(frozen=True, eq=False)
class Canvas:
    pixels: Pixels

    @classmethod
    def blank(cls, width: int, height: int, ink: str) -> "Canvas":
        return cls(np.full((height, width), _index(ink), np.uint8))

    def part(self, box: Box) -> "Canvas":
        """A window on the same pixels, which clips what is painted through it."""
        left, top, right, bottom = (max(0, round(edge)) for edge in box)
        return Canvas(self.pixels[top:bottom, left:right])

    def wash(self, box: Box, ink: str, opacity: int = OPAQUE) -> None:
        under = self.part(box).pixels
        under[:] = _blends()[opacity << 8 | _index(ink)].take(under)

    def stamp(self, sprite: Sprite, corner: XY) -> None:
        left, top = round(corner[0]), round(corner[1])
        width, height = sprite.size
        under = self.part(Box(left, top, left + width, top + height)).pixels
        visible = sprite.rows[max(0, -top) :, max(0, -left) :][: len(under), : under.shape[1]]
        under[:] = _blends().take(visible.astype(np.intp) << 8 | under)

    def centre(self, sprite: Sprite, at: XY) -> None:
        self.stamp(sprite, sprite.box(at)[:2])

    def image(self) -> Image.Image:
        image = Image.fromarray(self.pixels)
        image.putpalette(_palette().tobytes())
        return image


@cache
def _palette() -> Pixels:
    """The inks, and the shades that their edges and the grid make."""
    mixes = [(ink, ink, 0.0) for ink in Ink]
    mixes += [
        (ink, other, share)
        for ink in Ink
        for other in (Ink.GROUND, Ink.NIGHT, Ink.PAPER)
        for share in (1 / 3, 2 / 3)
    ]
    grounds = (Ink.GROUND, *(Ink(livery.zone) for livery in LIVERIES))
    mixes += [(ground, Ink.NIGHT, 1 / OPAQUE) for ground in grounds]
    mixes += [(Ink(each.fill), Ink(each.trim), n / 4) for each in LIVERIES for n in (1, 2, 3)]
    colours = [_rgb(ink) * (1 - share) + _rgb(other) * share for ink, other, share in mixes]
    return np.resize(np.array(colours).round().astype(np.uint8), (256, 3))


@cache
def _colour_cube() -> Pixels:
    """The nearest palette index for every colour of six bits a channel."""
    colours = np.indices((64, 64, 64), np.uint8).reshape(3, 512, 512).transpose(1, 2, 0) * 4
    palette = Canvas(np.zeros((1, 1), np.uint8)).image()
    return np.asarray(Image.fromarray(colours).quantize(palette=palette, dither=Image.Dither.NONE))


@cache
def _blends() -> Pixels:
    """What results from a sprite's pixel (the row) over a canvas's pixel (the column)."""
    colours = _palette().astype(np.uint16)
    over, under = colours[:, None], colours[None, :]
    layers = [_nearest((over * n + under * (OPAQUE - n)) // OPAQUE) for n in range(OPAQUE + 1)]
    layers[0][:] = np.arange(256)
    return np.concatenate(layers)


def _nearest(colours: NDArray[np.integer]) -> Pixels:
    red, green, blue = (colours[..., channel].astype(np.int32) >> 2 for channel in range(3))
    return _colour_cube().take(red << 12 | green << 6 | blue)


def _rgb(ink: str) -> NDArray[np.integer]:
    return np.array(ImageColor.getrgb(ink))


def _index(ink: str) -> int:
    return int(_nearest(_rgb(ink)))

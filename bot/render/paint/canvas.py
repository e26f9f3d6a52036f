"""Painting straight into palette indices.

A PNG of one byte a pixel is several times smaller and quicker to write than a full-colour one,
but reducing a finished picture to a palette costs more than it saves. So the palette is fixed,
each sprite is reduced once, and a table holds the blend of every colour over every other.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw

from bot.render.paint.geometry import XY, Box
from bot.render.paint.inks import LIVERIES, SCENERY, WASHES, Ink
from bot.render.picture import encode_indexed

Pixels = NDArray[np.uint8]
Window = tuple[slice, slice]

OPAQUE = 8  # steps of opacity; the eye sees no more in an edge
BAND = 128  # rows of a sprite reduced at a time, which keeps the working copies small


@dataclass(frozen=True, eq=False)
class Sprite:
    """Each pixel is a row of the blending table: an opacity and a colour. Never written to."""

    rows: NDArray[np.uint16]

    @classmethod
    def of(cls, image: Image.Image) -> "Sprite":
        rgba = np.asarray(image)
        rows = np.empty(rgba.shape[:2], np.uint16)
        for top in range(0, len(rows), BAND):
            band = rgba[top : top + BAND]
            opacity = (band[..., 3].astype(np.uint16) * OPAQUE + 127) // 255
            rows[top : top + BAND] = opacity << 8 | _nearest(band)
        rows.flags.writeable = False
        return cls(rows)

    @property
    def size(self) -> tuple[int, int]:
        return self.rows.shape[1], self.rows.shape[0]

    @property
    def nbytes(self) -> int:
        return self.rows.nbytes

    def box(self, centre: XY) -> Box:
        return Box.around(centre, *self.size)

    def clipped(self, corner: XY, size: tuple[int, ...]) -> tuple[Window, NDArray[np.uint16]]:
        """Where it falls on a canvas of this size, and the part of it that does."""
        left, top = round(corner[0]), round(corner[1])
        x, y = max(0, left), max(0, top)
        rows = self.rows[y - top :, x - left :][: max(0, size[1] - y), : max(0, size[0] - x)]
        return (slice(y, y + len(rows)), slice(x, x + rows.shape[1])), rows


@dataclass(frozen=True, eq=False)
class Canvas:
    pixels: Pixels

    @classmethod
    def blank(cls, width: int, height: int, ink: str) -> "Canvas":
        return cls(np.full((height, width), _index(ink), np.uint8))

    @property
    def nbytes(self) -> int:
        return self.pixels.nbytes

    def copy(self) -> "Canvas":
        return Canvas(self.pixels.copy())

    def part(self, box: Box) -> "Canvas":
        """A window on the same pixels, which clips what is painted through it."""
        left, top, right, bottom = (max(0, round(edge)) for edge in box)
        return Canvas(self.pixels[top:bottom, left:right])

    def wash(self, box: Box, ink: str, opacity: int = OPAQUE) -> None:
        under = self.part(box).pixels
        under[:] = _index(ink) if opacity == OPAQUE else _washed(under, ink, opacity)

    def tint(
        self,
        outline: NDArray[np.float64],
        ink: str,
        opacity: int,
        holes: Sequence[NDArray[np.float64]] = (),
    ) -> None:
        """A wash within a polygon, whose hard edge a line is to cover."""
        corner = outline.min(axis=0).clip(0).round()
        under = self.part(Box(*corner, *outline.max(axis=0))).pixels
        if under.size:
            inside = Image.new("1", under.shape[::-1])
            ImageDraw.Draw(inside).polygon((outline - corner).ravel().tolist(), 1)
            for hole in holes:
                ImageDraw.Draw(inside).polygon((hole - corner).ravel().tolist(), 0)
            np.copyto(under, _washed(under, ink, opacity), where=np.asarray(inside))

    def paste(self, other: "Canvas", corner: XY) -> None:
        left, top = round(corner[0]), round(corner[1])
        height, width = other.pixels.shape
        under = self.part(Box(left, top, left + width, top + height)).pixels
        under[:] = other.pixels[max(0, -top) :, max(0, -left) :][: len(under), : under.shape[1]]

    def stamp(self, sprite: Sprite, corner: XY) -> None:
        self.blend(*sprite.clipped(corner, self.pixels.shape[::-1]))

    def blend(self, window: Window, rows: NDArray[np.uint16]) -> None:
        under = self.pixels[window]
        under[:] = _blended(rows, under)

    def dot(self, spots: NDArray[np.int32], rows: NDArray[np.uint16]) -> None:
        """Single pixels, counted row by row. Of two on one spot the later stays."""
        self.pixels.put(spots, _blended(rows, self.pixels.take(spots)))

    def centre(self, sprite: Sprite, at: XY) -> None:
        self.stamp(sprite, sprite.box(at)[:2])

    def png(self) -> bytes:
        return encode_indexed(self.pixels, _palette().tobytes())


def _washed(under: Pixels, ink: str, opacity: int) -> Pixels:
    washed = under.tobytes().translate(_blends()[opacity << 8 | _index(ink)].tobytes())
    return np.frombuffer(washed, np.uint8).reshape(under.shape)


def _blended(rows: NDArray[np.uint16], under: Pixels) -> Pixels:
    pairs = rows.astype(np.intp)
    pairs <<= 8
    pairs |= under
    return _blends().take(pairs)


@cache
def _palette() -> Pixels:
    """The inks, and the shades that their edges and the washes make."""
    mixes = [(ink, ink, 0.0) for ink in Ink]
    mixes += [
        (ink, other, share)
        for ink in Ink
        for other in (Ink.GROUND, Ink.NIGHT, Ink.PAPER)
        for share in ((1 / 2,) if ink in SCENERY else (1 / 3, 2 / 3))
    ]
    grounds = (Ink.GROUND, *(Ink(livery.zone) for livery in LIVERIES[:2]))
    mixes += [(ground, Ink.NIGHT, 1 / OPAQUE) for ground in grounds]
    mixes += [(ground, ink, n / OPAQUE) for ground in SCENERY for ink, n in WASHES.items()]
    mixes += [(Ink(each.fill), Ink(each.trim), n / 4) for each in LIVERIES for n in (1, 2, 3)]
    colours = [_rgb(ink) * (1 - share) + _rgb(other) * share for ink, other, share in mixes]
    return np.resize(np.array(colours).round().astype(np.uint8), (256, 3))


@cache
def _colour_cube() -> Pixels:
    """The nearest palette index for every colour of six bits a channel."""
    colours = np.indices((64, 64, 64), np.uint8).reshape(3, 512, 512).transpose(1, 2, 0) * 4
    palette = Image.new("P", (1, 1))
    palette.putpalette(_palette().tobytes())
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


@cache
def _index(ink: str) -> int:
    return int(_nearest(_rgb(ink)))

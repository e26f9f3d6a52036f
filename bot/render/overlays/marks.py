"""Areas and markers on the table. The subject of a picture is bold, and what lasts is quiet."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from bot.engine.scene import Area, Base, Marker
from bot.render.frame import Frame
from bot.render.memory import remembered
from bot.render.overlays import plates, symbols
from bot.render.overlays.labels import BOLD, QUIET, Label
from bot.render.overlays.placement import LINE, TRACE
from bot.render.paint.canvas import Canvas
from bot.render.paint.geometry import XY, clamp
from bot.render.paint.inks import WASHES, Ink, livery_of
from bot.render.paint.strokes import Line, Stroke, stroke
from bot.render.stage import Disc, Stage


class Look(NamedTuple):
    bold: Line
    quiet: Line


LOOKS = {
    "aura": Look(Line(Ink.WARP, 6, Ink.PAPER), Line(Ink.WARP, 4, Ink.WARP, 0)),
    "template": Look(Line(Ink.WARNING, 5, Ink.NIGHT), Line(Ink.WARNING, 3, Ink.WARNING, 0)),
    "haze": Look(Line(Ink.SAND, 6, Ink.NIGHT), Line(Ink.SAND, 5, Ink.SCORCH, 1.5, 22, 12)),
    "hazard": Look(Line(Ink.FIRE, 7, Ink.WARNING), Line(Ink.FIRE, 5, Ink.WARNING, 2)),
    "fault": Look(Line(Ink.FIRE, 6, Ink.NIGHT, 4), Line(Ink.FIRE, 3, Ink.NIGHT, 3)),
    "range": Look(
        Line(Ink.PAPER, 6, Ink.NIGHT, 1.5, 18, 18), Line(Ink.PAPER, 3, Ink.PAPER, 0, 10, 14)
    ),
}
# A marker's radius in inches. It is never too small to see.
SIZES = {"objective": 1.1, "wreck": 1.4, "counter": 0.65, "fallen": 0.55, "disc": 1, "blip": 1}
SMALLEST_SIGN, LARGEST_SIGN = 16, 60
BADGE = 15
LARGEST_QUIET_TINT = 0.1  # of the stage; any more would discolour the whole table
SPOTS_ON_A_RIM = 12
# These are part of the ground and belong to no side. Each has the opacity of its tint, in eighths.
REGIONS = {"haze": 4, "hazard": 5, "fault": 5}


def tint_area(canvas: Canvas, frame: Frame, area: Area, bold: bool) -> None:
    ink, shape = Ink(LOOKS[area.kind].bold.ink), _shape(area, frame)
    width, height = frame.size
    shows = bold or area.kind in REGIONS or shape.area < LARGEST_QUIET_TINT * width * height
    if shows and not shape.is_empty:
        outline, *holes = map(shapely.get_coordinates, shapely.get_rings(shapely.get_parts(shape)))
        canvas.tint(outline, ink, REGIONS.get(area.kind) or WASHES[ink], holes)


def outline_area(stage: Stage, area: Area, bold: bool) -> Iterator[Label]:
    """Its rim, or its badge, and its label if that is in view."""
    look, frame, livery = LOOKS[area.kind], stage.frame, livery_of(area.side)
    if len(area.outline) == 1 and not area.radius > 0:
        x, y = frame.pixel(area.outline[0])
        # On the shoulder of whoever stands there, who stays visible.
        shoulder = BADGE * 0.6 + min(frame.inch * 0.4, LARGEST_SIGN)
        subjects = [Disc((x + shoulder, y - shoulder), BADGE)]
        stage.put(symbols.sign(area.kind, livery, BADGE), subjects[0].centre)
        if not frame.stage.holds((x, y)):
            return
    else:
        rim = _rim(area, look.bold if bold else look.quiet, frame)
        # A label may as well cross a range as stand far from its unit.
        stage.draw(rim, TRACE if bold and area.kind != "range" else LINE)
        spots = _label_spots(area, frame)
        subjects = [Disc(min(spots, key=stage.space.crowding), 0)] if spots else []
    if area.label and subjects:
        owner = None if area.kind in REGIONS else livery
        plate = partial(plates.mark_plate, area.label, look.bold.ink, owner, bold)
        yield Label(plate, subjects, look.quiet._replace(dash=0), BOLD if bold else QUIET)


def paint_marker(
    stage: Stage, marker: Marker, bold: bool, bases: Sequence[Base] = ()
) -> Iterator[Label]:
    """A disc that numbers one of these bases is just as large."""
    frame = stage.frame
    numbered = (base.radius for base in bases if base.at == marker.at)
    size = next(map(frame.length, numbered), SIZES[marker.kind] * frame.inch)
    livery = None if marker.side is None else livery_of(marker.side)
    radius = round(clamp(size, SMALLEST_SIGN, LARGEST_SIGN))
    at = frame.pixel(marker.at)
    if marker.kind == "disc":
        stage.put(symbols.lettered(marker.label, livery, radius + 4 * bold), at)
        return
    stage.put(symbols.sign(marker.kind, livery, radius), at)
    if marker.label and frame.stage.holds(at):
        plate = partial(plates.mark_plate, marker.label, Ink.WARNING, livery, bold)
        yield Label(
            plate, [Disc(at, radius * 0.7)], LOOKS["template"].quiet, BOLD if bold else QUIET
        )


@lru_cache(maxsize=64)
def _shape(area: Area, frame: Frame) -> BaseGeometry:
    corners = [frame.pixel(corner) for corner in area.outline]
    holes = [list(map(frame.pixel, hole)) for hole in area.holes]
    core = (
        shapely.Polygon(corners, holes) if corners[2:] else shapely.MultiPoint(corners).convex_hull
    )
    return core.buffer(max(frame.length(area.radius), 0.5), quad_segs=32)


@remembered(megabytes=1)
def _rim(area: Area, line: Line, frame: Frame) -> Stroke:
    shape = _shape(area, frame)
    return stroke(shape if shape.is_empty else shape.boundary, line, frame.size)


@lru_cache(maxsize=64)
def _label_spots(area: Area, frame: Frame) -> list[XY]:
    """Places in view on an area's rim, or one within it if it fills the whole view."""
    shape, view = _shape(area, frame), frame.stage
    if shape.is_empty:
        return []
    shares = np.arange(SPOTS_ON_A_RIM) / SPOTS_ON_A_RIM
    rim = shapely.line_interpolate_point([shape.boundary], shares, normalized=True)
    spots = [(x, y) for x, y in shapely.get_coordinates(rim).tolist() if view.holds((x, y))]
    if not spots and shapely.intersects_xy(shape, *view.centre):
        return [view.nearest(frame.pixel(area.at))]
    return spots

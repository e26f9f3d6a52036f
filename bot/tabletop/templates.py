"""Blasts, cones and lines, and the models that they cover."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from bot.engine.scene import Area, Arrow, Point
from bot.tabletop.geometry import circles, offset, touching
from bot.tabletop.units import Model, Unit

HAIR = 0.001


class Covered(NamedTuple):
    """A model that a template touches."""

    model: Model
    over_half: bool
    wholly: bool


def blast(at: Point, radius: float, label: str = "", side: int = 0) -> Area:
    return Area(kind="template", outline=(at,), radius=radius, label=label, side=side)


def line(start: Point, end: Point, width: float, label: str = "", side: int = 0) -> Area:
    return Area(kind="template", outline=(start, end), radius=width / 2, label=label, side=side)


def cone(
    tip: Point, heading: float, length: float, width: float, label: str = "", side: int = 0
) -> Area:
    """A teardrop, which is `width` across at its round end."""
    bulb = offset(tip, heading, length - width / 2)
    rim = (offset(bulb, heading + turn, width / 2) for turn in range(-100, 101, 25))
    return Area(kind="template", outline=(tip, *rim), label=label, side=side)


def ring(at: Point, radius: float, label: str = "", side: int = 0) -> Area:
    return Area(kind="range", outline=(at,), radius=radius, label=label, side=side)


def tape(unit: Unit, other: Unit) -> Arrow:
    return Arrow(kind="measure", path=(unit.at, other.at), side=unit.side)


def spotlight(unit: Unit) -> Area:
    """A badge on a unit, for a picture that is about it."""
    return ring(unit.at, 0, side=unit.side)


def shifted(area: Area, heading: float, distance: float) -> Area:
    outline = tuple(offset(corner, heading, distance) for corner in area.outline)
    return area.model_copy(update={"outline": outline})


def swept(start: Area, end: Area) -> Area:
    """All the ground that a template crosses on its way from one place to another."""
    hull = shapely.MultiPoint([*start.outline, *end.outline]).convex_hull
    corners = shapely.get_coordinates(hull).tolist()
    return start.model_copy(update={"outline": tuple(dict.fromkeys(map(Point._make, corners)))})


@lru_cache(maxsize=1024)
def shape_of(area: Area) -> BaseGeometry:
    kinds = {1: shapely.Point, 2: shapely.LineString}
    core: BaseGeometry = kinds.get(len(area.outline), shapely.Polygon)(area.outline)
    # Even a bare point or line needs an edge to measure to.
    shape = core.buffer(area.radius or HAIR, quad_segs=24 if area.radius else 1)
    shapely.prepare(shape)
    return shape


def covers(area: Area, place: Point) -> bool:
    return bool(shapely.intersects_xy(shape_of(area), *place))


def under(area: Area, models: Sequence[Model]) -> list[Covered]:
    shape, bases = shape_of(area), circles(models)
    touched = np.flatnonzero(touching(shape, bases)).tolist()
    centred = shapely.intersects_xy(shape, bases[touched, 0], bases[touched, 1])
    on_edge = touching(shape.boundary, bases[touched])
    return [
        Covered(models[place], bool(over_half), not partly)
        for place, over_half, partly in zip(touched, centred, on_edge, strict=True)
    ]

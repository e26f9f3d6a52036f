"""Where a unit can take cover, and whether it has."""

from collections.abc import Sequence
from math import dist

import shapely

from bot.engine.scene import Point, Terrain
from bot.tabletop.geometry import along, bearing, nearest_in, offset
from bot.tabletop.ground.layout import Layout, footprint
from bot.tabletop.ground.pieces import Keywords, nature_of
from bot.tabletop.sighting.sight import cover
from bot.tabletop.units import Model

# In inches: how far from an obstacle a unit stands to shelter behind it.
BEHIND = 1
# The same from a unit or any other piece, which leaves room for a squad's front rank.
WELL_BEHIND = 2.5
# Enough to tell one side of an obstacle from the other.
NUDGE = 0.25


def is_in_cover(ground: Layout, places: Sequence[Point], keywords: Keywords = frozenset()) -> bool:
    """Most of a unit has to be."""
    return 2 * sum(bool(cover(ground, place, None, keywords)) for place in places) > len(places)


def behind(ground: Layout, place: Point, models: Sequence[Model], threat: Point) -> Point:
    """On the far side from a threat: of these models, or else of the terrain at this place."""
    pieces = [] if models else ground.terrain_at(place)
    bases = (shapely.Point(model.at).buffer(model.radius) for model in models)
    shape = shapely.GeometryCollection([shapely.Point(place), *bases, *map(footprint, pieces)])
    clear = BEHIND if any(nature_of(piece).obstacle for piece in pieces) else WELL_BEHIND
    beyond = offset(place, bearing(threat, place), ground.width + ground.depth)
    way = shape.convex_hull.buffer(clear * ground.inch) & shapely.LineString([place, beyond])
    return ground.nearest_on_table(nearest_in(way, beyond))


def shelters(
    ground: Layout, start: Point, keywords: Keywords = frozenset()
) -> list[tuple[str, Point]]:
    """Each piece of cover by name, nearest first: its middle, or the near side of an obstacle."""

    def place(piece: Terrain) -> Point:
        if not nature_of(piece).obstacle:
            return piece.centre
        rim = footprint(piece).buffer(BEHIND * ground.inch).boundary
        return nearest_in(rim, along(piece.centre, start, NUDGE))

    pieces = [piece for piece in ground.terrain if nature_of(piece, keywords).cover]
    pieces.sort(key=lambda piece: dist(piece.centre, start))
    return [(ground.name_of(piece), place(piece)) for piece in pieces]

"""The way across the table: round what is impassable, and slower through difficult ground."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import chain, pairwise
from math import dist

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from bot.engine.scene import Area, Point, Terrain
from bot.tabletop.geometry import LEEWAY, Shapes, along, within
from bot.tabletop.ground.layout import Layout, footprint
from bot.tabletop.ground.pieces import Keywords, nature_of
from bot.tabletop.movement.detours import corners_of, shortest, up_to
from bot.tabletop.templates import shape_of
from bot.tabletop.units import Model

Path = tuple[Point, ...]

# In inches: how far models keep from the enemy, and how wide of a corner a route swings.
BERTH = 1
SWING = 0.3
# Bases that touch may overlap by less than this.
GRAZE = 2 * LEEWAY


@lru_cache(maxsize=1024)
def _held(places: tuple[Point, ...], margin: float) -> BaseGeometry:
    """The ground among these places, and a margin round it."""
    return shapely.convex_hull(shapely.multipoints(places)).buffer(margin, quad_segs=2)


def _shut(model: Model, girth: float) -> BaseGeometry:
    """Where the middle of a base cannot be without passing through this model."""
    return shapely.Point(model.at).buffer(model.radius + girth - GRAZE, quad_segs=4)


@lru_cache(maxsize=1024)
def _widened(shape: BaseGeometry, margin: float) -> BaseGeometry:
    return shape.buffer(margin, quad_segs=1)


@dataclass(frozen=True)
class Going:
    """The table as it is for one unit that is about to move."""

    ground: Layout
    friends: Sequence[Model] = ()
    enemies: Sequence[Model] = ()
    # Areas whose edge no model crosses, in either direction.
    barriers: Sequence[Area] = ()
    # Pairs of places with no distance between them.
    portals: Sequence[tuple[Point, Point]] = ()
    # It passes over terrain and models alike, but still has to find room to stand.
    airborne: bool = False
    # The radius of its widest base, which has to fit through any gap.
    girth: float = 0
    # What it is, since terrain may bar or slow only some.
    keywords: Keywords = frozenset()
    # Where a model can end its move, if not everywhere.
    footing: BaseGeometry | None = None
    # Height costs it nothing.
    nimble: bool = False
    # It is set up where it could not go.
    dug_in: bool = False
    # Where it starts, if it is one model. A squad's route is only that of its middle.
    alone_at: Point | None = None

    def near(self, start: Point, reach: float, girth: float) -> "Going":
        """Without the models that are too far away to matter."""
        places = (start, *chain(*self.portals))
        friends, enemies = (
            [model for model in models for place in places if dist(model.at, place) <= reach]
            for models in (self.friends, self.enemies)
        )
        return replace(self, friends=friends, enemies=enemies, girth=girth)

    @cached_property
    def impassable(self) -> list[BaseGeometry]:
        pieces = () if self.dug_in else self.ground.terrain
        return [footprint(p) for p in pieces if nature_of(p, self.keywords).impassable]

    @cached_property
    def _difficult(self) -> Shapes:
        slowing = (p for p in self.ground.terrain if nature_of(p, self.keywords).slows)
        return np.array([] if self.airborne else list(map(footprint, slowing)), object)

    @cached_property
    def _platforms(self) -> list[Terrain]:
        pieces = () if self.airborne or self.nimble else self.ground.terrain
        return [p for p in pieces if p.height and nature_of(p, self.keywords).climbed]

    @cached_property
    def _obstacles(self) -> Shapes:
        """A row for each: its own shape, and that shape with the room that a base needs."""
        rows = [(shape, shape) for shape in map(shape_of, self.barriers)]
        units: dict[int, list[Model]] = {}
        if not self.airborne:
            rows += [(shape, _widened(shape, self.girth)) for shape in self.impassable]
            for model in self.enemies:
                units.setdefault(model.unit, []).append(model)
        for unit in units.values():
            places, radius = tuple(model.at for model in unit), unit[0].radius
            berth = radius + self.girth + BERTH * self.ground.inch
            whole = _held(places, radius)
            if self.alone_at and shapely.intersects_xy(whole, *self.alone_at):
                # From among a unit's models, the way out is a gap between two of them.
                rows += [(_shut(model, self.girth), _held((model.at,), berth)) for model in unit]
            else:
                rows.append((whole, _held(places, berth)))
        return np.array(rows, object).reshape(-1, 2)

    def rings(self, models: Sequence[Model]) -> bool:
        """Whether enemies and the table's edge leave any of these no way to get clear."""
        girth = min(model.radius for model in models)
        berth = girth + BERTH * self.ground.inch
        foes = [] if self.airborne else within(models, self.enemies, 2 * berth)
        table = self.ground.outline.buffer(GRAZE - girth)
        free = shapely.get_parts(table - shapely.union_all([_shut(foe, girth) for foe in foes]))
        close = shapely.union_all([_held((foe.at,), foe.radius + berth) for foe in foes])
        pockets = free[shapely.covers(close, free)]
        return any(shapely.intersects_xy(pockets, *model.at).any() for model in models)

    def walls(self, start: Point) -> Shapes:
        """All that no model crosses on its way from here."""
        solid = self._obstacles[:, 0]
        return np.append(solid[~shapely.intersects_xy(solid, *start)], self._pens(start))

    def _pens(self, start: Point) -> Shapes:
        shapes = map(shape_of, self.barriers)
        return np.array([s.boundary for s in shapes if shapely.intersects_xy(s, *start)], object)

    def is_jump(self, start: Point, end: Point) -> bool:
        return (start, end) in self.portals or (end, start) in self.portals

    def cost(self, path: Sequence[Point]) -> float:
        legs = (self._cost(*leg) for leg in pairwise(path) if not self.is_jump(*leg))
        return round(sum(legs) + self._climb(path), 2)

    def _climb(self, path: Sequence[Point]) -> float:
        """From the level on which it starts to that on which it ends."""
        if not self._platforms:
            return 0
        start, end = (self.ground.level(place, self.keywords) for place in (path[0], path[-1]))
        return abs(end - start)

    def _cost(self, start: Point, end: Point) -> float:
        return dist(start, end) + sum(out - into for into, out in self._slow(start, end))

    def _slow(self, start: Point, end: Point) -> Iterator[tuple[float, float]]:
        """How far along a leg each stretch of difficult ground begins and ends."""
        leg, done = shapely.linestrings([start, end]), 0.0
        crossed = self._difficult[shapely.intersects(self._difficult, leg)]
        parts = (shapely.get_coordinates(shape.intersection(leg)).tolist() for shape in crossed)
        stretches = (sorted(dist(start, edge) for edge in part) for part in parts if part)
        for stretch in sorted(stretches):
            # Where pieces overlap, the ground is no worse.
            yield max(done, stretch[0]), (done := max(done, stretch[-1]))

    def route(self, start: Point, waypoints: Sequence[Point]) -> Path:
        """Through each waypoint in turn, as far as there is a way."""
        path = [start]
        for goal in waypoints:
            if goal != path[-1]:
                path += self._best(list(self._ways(path[-1], goal)), goal)[1:]
            if path[-1] != goal:
                break
        return tuple(path)

    def _ways(self, start: Point, goal: Point) -> Iterator[list[Point]]:
        yield self._walk(start, goal)
        for pair in self.portals:
            for near, far in (pair, pair[::-1]):
                if (way_in := self._walk(start, near))[-1] == near:
                    yield [*way_in, *self._walk(far, goal)]

    def _best(self, ways: list[list[Point]], goal: Point) -> list[Point]:
        """The cheapest, counting what is left to go at the price of difficult ground."""
        if len(ways) == 1:
            return ways[0]
        return min(
            ways, key=lambda way: (way[-1] != goal, self.cost(way) + 2 * dist(way[-1], goal))
        )

    def _walk(self, start: Point, goal: Point) -> list[Point]:
        at_start, at_goal = (shapely.intersects_xy(self._obstacles, *end) for end in (start, goal))
        # A way that begins or ends beside an obstacle has to squeeze past it.
        squeezed = at_start[:, 1] | at_goal[:, 1] & ~at_goal[:, 0]
        shapes = np.where(squeezed, self._obstacles[:, 0], self._obstacles[:, 1])
        way = shortest(start, goal, shapes[~at_start[:, 0] & ~at_goal[:, 0]], self._corners)
        return up_to(way, np.append(shapes[~at_start[:, 0]], self._pens(start)))

    def _corners(self, obstacle: BaseGeometry) -> list[Point]:
        return list(filter(self.ground.holds, corners_of(obstacle, SWING * self.ground.inch)))

    def cut(self, path: Path, allowance: float) -> Path:
        """As much of the path as this allowance pays for."""
        level = self._cut(path, allowance)
        if not (climb := self._climb(level)):
            return level
        climbed = self._cut(path, allowance - climb)
        if self._climb(climbed) == climb:
            return climbed
        edges = shapely.boundary(np.array(list(map(footprint, self._platforms)), object))
        return tuple(up_to(list(level), edges))

    def _cut(self, path: Path, allowance: float) -> Path:
        for done, (start, end) in enumerate(pairwise(path), 1):
            cost = 0 if self.is_jump(start, end) else round(self._cost(start, end), 2)
            if cost > max(allowance, 0):
                last = [self._furthest(start, end, allowance)] if allowance > LEEWAY else []
                return (*path[:done], *last)
            allowance -= cost
        return path

    def _furthest(self, start: Point, end: Point, allowance: float) -> Point:
        for into, out in self._slow(start, end):
            allowance -= min(out - into, max(0, allowance - into) / 2)
        return along(start, end, allowance)

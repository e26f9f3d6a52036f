"""Moving a whole unit: its models keep their formation where they can, and stay in coherency.

A move is measured along the route of the unit's middle, and a charge along that of its lead.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise, starmap
from math import dist

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from bot.engine.scene import Arrow, Point, Shown, centre
from bot.tabletop.geometry import LEEWAY, along, bearing, circles, clusters, gaps, lines, point
from bot.tabletop.movement.formation import Formation, Reach
from bot.tabletop.movement.piling_in import approaches, pile_in
from bot.tabletop.movement.room import RINGS, Room, ranks
from bot.tabletop.movement.routes import Going, Path
from bot.tabletop.units import Model

# The shares of a move to fall back on, when there is no room at its end.
SHORTER = (1, 0.85, 0.7, 0.5, 0.25, 0)
# In inches: how far beyond a unit's reach the middle of a base can still be in its way.
NEIGHBOURHOOD = 6
USUAL_COHERENCY = 2
# In inches: how far from its goal the middle of a flying squad may land.
ASTRAY = 0.5
# A unit forms ranks again when it is spread this many times wider than they would be.
STRUNG_OUT = 1.5


class March(Shown):
    """A move that has been worked out, but not yet made."""

    path: Path
    cost: float = 0
    spots: dict[int, Point]
    facings: dict[int, int]

    @staticmethod
    def unseen(at: Point) -> "March":
        """One that is made on the players' own table, and leaves the bot's models as they are."""
        return March(path=(at,), spots={}, facings={})

    @property
    def length(self) -> float:
        """Along its path, whatever the ground made that cost."""
        return sum(starmap(dist, pairwise(self.path)))

    def arrow(self, side: int, label: str = "") -> Arrow:
        path = self.path if self.path[1:] else self.path * 2
        return Arrow(kind="move", path=path, label=label, side=side)

    def arrived(self, models: Sequence[Model]) -> list[Model]:
        """Copies of these, where it would leave them."""
        return [m.model_copy(update={"at": self.spots.get(m.id, m.at)}) for m in models]

    def middle(self, models: Sequence[Model]) -> Point:
        """Of these, where it would leave them. A crowded unit may be off the end of its path."""
        return centre(self.spots.get(model.id, model.at) for model in models)

    def apply(self, models: Sequence[Model]) -> None:
        for model in models:
            if model.id in self.spots:
                model.at, model.facing = self.spots[model.id], self.facings[model.id]

    def facing(self, heading: int) -> "March":
        return self.model_copy(update={"facings": dict.fromkeys(self.spots, heading)})


def is_coherent(models: Sequence[Model], coherency: float) -> bool:
    return len(clusters(circles(models), coherency)) <= 1


def march(
    going: Going,
    models: Sequence[Model],
    waypoints: Sequence[Point],
    allowance: float,
    coherency: float,
) -> March:
    """As far along the waypoints as the allowance and the room at the end permit."""
    going = _near(going, models, allowance)
    start = _middle(going, models)
    route = going.route(start, waypoints)
    furthest, parted = min(allowance, going.cost(route)), []
    for share in SHORTER:
        path = going.cut(route, furthest * share) if share else (start,)
        cost = going.cost(path)
        reach = Reach(going, path, max(0, allowance - cost))
        unit = Formation(Room(going), reach, models, coherency)
        if unit.seat(_formed(models, reach)):
            together = unit.close_up()
            if cost and _is_astray(going, unit.spots, path[-1]):
                path = going.route(start, (*path[1:-1], centre(unit.spots)))
                cost = going.cost(path)
            moved = _march(path, min(cost, allowance), models, unit.spots)
            if together:
                return moved
            parted.append(moved)
    # A unit that is too scattered to close up in one move does what it can.
    if parted and not is_coherent(models, coherency):
        return parted[0]
    return _march((start,), 0, models, [model.at for model in models])


def set_down(
    going: Going,
    models: Sequence[Model],
    at: Point,
    facing: int,
    coherency: float,
    bounds: BaseGeometry | None = None,
) -> March | None:
    """The unit in ranks round a point and within bounds, wherever it was. None if it cannot fit."""
    wanted = ranks(models, at, facing, going.ground.inch)
    arriving = [model.model_copy(update={"at": at}) for model in models]
    furthest = max(dist(spot, at) for spot in wanted) + RINGS[-1] * going.ground.inch
    going = _near(replace(going, portals=(), airborne=True), arriving, furthest)
    reach = Reach(going, (at,), furthest)
    unit = Formation(Room(going, bounds=bounds), reach, arriving, coherency)
    if unit.seat(wanted) and unit.close_up():
        return _march((centre(unit.spots),), 0, models, unit.spots).facing(facing)
    return None


def charge(
    going: Going,
    chargers: Sequence[Model],
    victims: Sequence[Model],
    allowance: float,
    coherency: float | None = None,
    held: Sequence[Model] = (),
) -> March | None:
    """Each charger who can meets a foe, spreading out, and the rest follow. None if none can.

    They keep in coherency with those of their unit who are `held` where they stand.
    """
    going, charged = _near(going, chargers, allowance), {model.unit for model in victims}
    coherency = USUAL_COHERENCY * going.ground.inch if coherency is None else coherency
    past = replace(going, enemies=[model for model in going.enemies if model.unit not in charged])
    squad, parted = [*chargers, *held], []
    for lead, reach in approaches(past, chargers, victims, allowance):
        unit = Formation(Room(going, berth=0), reach, squad, coherency)
        if pile_in(unit, lead, victims, circles(going.enemies), len(chargers)):
            if unit.together:
                return _charged(unit, chargers, victims, allowance)
            parted.append(unit)
    if parted and not is_coherent(squad, coherency):
        return _charged(parted[0], chargers, victims, allowance)
    return None


def _is_astray(going: Going, spots: Sequence[Point], goal: Point) -> bool:
    """Whether it was crowded off its goal, and is to be measured to where it stands instead.

    A squad on foot never is, since its middle may be somewhere that nobody can walk to.
    """
    off = dist(centre(spots), goal)
    return off > LEEWAY if len(spots) == 1 else going.airborne and off > ASTRAY * going.ground.inch


def _charged(
    unit: Formation, chargers: Sequence[Model], victims: Sequence[Model], allowance: float
) -> March:
    path, faced = unit.reach.path, gaps(unit.bases, circles(victims)).argmin(axis=1).tolist()
    spots = {model.id: spot for model, spot in zip(chargers, unit.spots, strict=False)}
    facings = {
        model: bearing(spot, victims[foe].at)
        for (model, spot), foe in zip(spots.items(), faced, strict=False)
    }
    cost = min(unit.reach.going.cost(path), allowance)
    return March(path=path, cost=cost, spots=spots, facings=facings)


def _formed(models: Sequence[Model], reach: Reach) -> list[Point]:
    """The same formation at the path's end. If it is strung out, what is spare goes on ranks."""
    start, end = reach.path[0], reach.path[-1]
    spots = [point(x + end.x - start.x, y + end.y - start.y) for x, y in (m.at for m in models)]
    if reach.spare <= LEEWAY:
        return spots
    block = ranks(models, end, bearing(start, end), reach.going.ground.inch)
    out = [dist(spot, end) for spot in spots]
    if max(out) > STRUNG_OUT * max(dist(spot, end) for spot in block):
        for place in np.argsort(out)[::-1].tolist():
            block.remove(goal := min(block, key=partial(dist, spots[place])))
            spots[place] = along(spots[place], goal, min(reach.spare, dist(spots[place], goal)))
    return spots


def _middle(going: Going, models: Sequence[Model]) -> Point:
    """That of the unit, or the model nearest to it if the unit is wrapped round something."""
    middle = centre(model.at for model in models)
    nearest = min((model.at for model in models), key=lambda at: dist(at, middle))
    parted = shapely.intersects(going.walls(nearest), lines(nearest, middle)).any()
    return nearest if parted else middle


def _near(going: Going, models: Sequence[Model], allowance: float) -> Going:
    start = centre(model.at for model in models)
    spread = max(dist(model.at, start) + model.radius for model in models)
    reach = spread + allowance + NEIGHBOURHOOD * going.ground.inch
    going = replace(going, alone_at=None if models[1:] else start)
    return going.near(start, reach, max(model.radius for model in models))


def _march(path: Path, cost: float, models: Sequence[Model], spots: Sequence[Point]) -> March:
    heading = bearing(*path[-2:]) if len(path) > 1 and path[-2] != path[-1] else None
    return March(
        path=path,
        cost=cost,
        spots={model.id: spot for model, spot in zip(models, spots, strict=True)},
        facings={model.id: model.facing if heading is None else heading for model in models},
    )

"""A game with units and terrain on a table, and the picture of it."""

from collections.abc import Collection, Iterator
from functools import cache

from bot.compendium.books import read_folder
from bot.engine.scene import Point, Scene, Shape, Shown, Terrain, Token, Zone
from bot.engine.state import SIDES, State
from bot.tabletop.units import Unit, UnitKind

SHAPES: dict[UnitKind, Shape] = {
    "squad": "squad",
    "character": "character",
    "vehicle": "vehicle",
    "squadron": "vehicle",
    "battery": "gun",
}
UNITS_IN_A_RANK = 5


class Layout(Shown):
    width: float
    depth: float
    zones: tuple[Zone, Zone]
    terrain: tuple[Terrain, ...]


@cache
def standard_layout() -> Layout:
    return Layout.model_validate(read_folder("layouts")["outpost.toml"])


class Battlefield(State):
    layout: Layout | None = None
    units: dict[int, Unit] = {}
    last_move: tuple[int, Point] | None = None

    @property
    def ground(self) -> Layout:
        return self.layout or standard_layout()

    def units_of(self, side: int) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.side == side]

    def line_up(self) -> None:
        """Stand each unplaced unit in its deployment zone, until its player says where it is."""
        for zone in self.ground.zones:
            units = self.units_of(zone.side)
            for unit, point in zip(units, _ranks(zone, len(units)), strict=True):
                unit.at = unit.at or point

    def scene(self, title: str, psykers: Collection[int] = ()) -> Scene:
        moved, moved_from = self.last_move or (None, None)
        tokens = (
            Token(
                label=unit.name,
                side=unit.side,
                shape=SHAPES[unit.kind],
                at=unit.at,
                models=unit.models,
                psyker=unit.id in psykers,
                condition=unit.condition,
                moved_from=moved_from if unit.id == moved else None,
            )
            for unit in self.units.values()
            if unit.alive and unit.at
        )
        return Scene(
            title=title,
            sides=tuple(self.side_name(side) for side in range(len(SIDES))),
            width=self.ground.width,
            depth=self.ground.depth,
            terrain=self.ground.terrain,
            zones=self.ground.zones,
            tokens=tuple(tokens),
        )


def _ranks(zone: Zone, count: int) -> Iterator[Point]:
    ranks = -(-count // UNITS_IN_A_RANK)
    for place in range(count):
        rank = place % ranks
        # The first units, which are the leaders, stand nearest their own table edge.
        back = (rank + 0.5) / ranks
        x = zone.corner.x + zone.width * (place + 0.5) / count
        y = zone.corner.y + zone.depth * (1 - back if zone.side else back)
        yield Point(round(x, 1), round(y, 1))

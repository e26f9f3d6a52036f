"""The table itself: its size, its grid and its terrain."""

from functools import cache, lru_cache
from typing import Any, Self

import shapely
from shapely import affinity

from bot.compendium.books import read_folder
from bot.engine.scene import (
    ROUNDED,
    Grid,
    LengthUnit,
    Marker,
    Point,
    Scene,
    Shown,
    Soil,
    Terrain,
    Zone,
)
from bot.tabletop.geometry import point
from bot.tabletop.ground.pieces import Keywords, namesake, nature_of, stock

INCH: dict[LengthUnit, float] = {"in": 1, "cm": 2.54}
CELL: dict[LengthUnit, float] = {"in": 6, "cm": 15}
UNIT_NAMES: dict[LengthUnit, str] = {"in": "inches", "cm": "centimetres"}

MOST_TERRAIN = 40


@lru_cache(maxsize=4096)
def footprint(piece: Terrain) -> shapely.Polygon:
    whole = shapely.Point(0, 0).buffer(1) if piece.kind in ROUNDED else shapely.box(-1, -1, 1, 1)
    sized = affinity.scale(whole, piece.width / 2, piece.depth / 2)
    shape = affinity.translate(sized, *piece.centre)
    shapely.prepare(shape)
    return shape


def zone_shape(zone: Zone) -> shapely.Polygon:
    return shapely.box(*zone.corner, zone.corner.x + zone.width, zone.corner.y + zone.depth)


class Layout(Shown):
    title: str
    # The id of the entry that laid it out or that it is made for, if any.
    entry: str = ""
    unit: LengthUnit = "in"
    width: float
    depth: float
    zones: tuple[Zone, Zone]
    soil: Soil = "grass"
    terrain: tuple[Terrain, ...] = ()
    objectives: tuple[Marker, ...] = ()

    @property
    def inch(self) -> float:
        return INCH[self.unit]

    @property
    def cell(self) -> float:
        return CELL[self.unit]

    @property
    def middle(self) -> Point:
        return Point(self.width / 2, self.depth / 2)

    @property
    def extent(self) -> Point:
        """The corner that is furthest from the top left."""
        return Point(self.width, self.depth)

    @property
    def outline(self) -> shapely.Polygon:
        return shapely.box(0, 0, self.width, self.depth)

    def changed(self, **parts: object) -> Self:
        return self.model_copy(update=parts)

    def with_moved(self, piece: Terrain, to: Point) -> Self:
        moved = piece.model_copy(update={"centre": to})
        return self.changed(terrain=tuple(moved if one is piece else one for one in self.terrain))

    def holds(self, place: Point) -> bool:
        return 0 <= place.x <= self.width and 0 <= place.y <= self.depth

    def nearest_on_table(self, place: Point, width: float = 0, depth: float = 0) -> Point:
        """For the middle of something of that size, so that none of it overhangs."""
        x = min(max(place.x, width / 2), self.width - width / 2)
        return point(x, min(max(place.y, depth / 2), self.depth - depth / 2))

    def length(self, distance: float) -> str:
        return f"{round(distance, 1):g}" + ('"' if self.unit == "in" else " cm")

    def measures(self, width: float, depth: float) -> str:
        return f"{self.length(width)} by {self.length(depth)}"

    @property
    def size(self) -> str:
        return self.measures(self.width, self.depth)

    def cell_of(self, place: Point) -> str:
        return Grid(self.width, self.depth, self.cell).cell_of(place)

    def name_of(self, piece: Terrain) -> str:
        return f"{piece.name} at {self.cell_of(piece.centre)}"

    def level(self, place: Point, keywords: Keywords) -> float:
        """How high a unit with these keywords stands there."""
        raised = (p for p in self.terrain if p.height and nature_of(p, keywords).climbed)
        return max(
            (p.height for p in raised if shapely.intersects_xy(footprint(p), *place)), default=0
        )

    def scene(self) -> Scene:
        """With nobody on it."""
        parts = {name: value for name, value in self if name in Scene.model_fields}
        return Scene(**parts, sides=(), cell=self.cell)

    def is_impassable(self, place: Point) -> bool:
        return any(nature_of(piece).impassable for piece in self.terrain_at(place))

    def terrain_at(self, place: Point) -> list[Terrain]:
        return [piece for piece in self.terrain if shapely.intersects_xy(footprint(piece), *place)]


@cache
def ready_made(book: str = "", entry: str = "") -> dict[str, Layout]:
    """The tables made for this book, and then the plain ones, in its own terrain.

    Those that suit only one of its entries are given only for that.
    """
    files = sorted(read_folder("layouts").items(), key=lambda file: "book" not in file[1])
    return {
        name.removesuffix(".toml"): _read(fields, book)
        for name, fields in files
        if fields.get("book", book) == book and fields.get("entry", "") == entry
    }


def _read(fields: dict[str, Any], book: str) -> Layout:
    def piece(title: str = "", **own: Any) -> Terrain:
        if title:
            return stock(book)[title].at(Point(*own["centre"]), own.get("size"))
        plain = Terrain(**own)
        instead = namesake(plain.kind, book)
        return instead.at(plain.centre, (plain.width, plain.depth)) if instead else plain

    return Layout.model_validate({**fields, "terrain": [piece(**own) for own in fields["terrain"]]})

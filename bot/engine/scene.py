"""What a picture shows, with nothing of how it is drawn or of any game's rules.

Lengths are in the table's own unit. Bearings are degrees clockwise from the top edge.
"""

from collections import Counter
from collections.abc import Iterable
from math import dist
from string import ascii_uppercase
from typing import Literal, NamedTuple, Self, get_args

from pydantic import BaseModel, ConfigDict

# How a piece looks. These fill the oval within their width and depth, and the others the rectangle.
Rounded = Literal[
    "woods", "hill", "crater", "water", "swamp", "sand", "ice", "rocks", "crystals", "growth",
    "statue", "volcano", "whirlwind", "herd",
]  # fmt: skip
Oblong = Literal[
    "ruins", "building", "wall", "pipes", "containers", "wire", "traps", "machinery", "gantry",
    "plateau", "field", "road", "river", "lava", "chasm",
]  # fmt: skip
TerrainKind = Literal[Rounded, Oblong]
Soil = Literal["grass", "sand", "ash", "snow", "clouds"]
Shape = Literal["squad", "character", "vehicle", "gun", "walker", "bike", "skimmer", "aircraft"]
LengthUnit = Literal["in", "cm"]

ROUNDED = frozenset(get_args(Rounded))


class Point(NamedTuple):
    """Distances from the table's left edge and from its top edge."""

    x: float
    y: float


def centre(points: Iterable[Point]) -> Point:
    across, down = zip(*points, strict=True)
    return Point(round(sum(across) / len(across), 2), round(sum(down) / len(down), 2))


def column_name(column: int) -> str:
    laps, letter = divmod(column, len(ascii_uppercase))
    return (column_name(laps - 1) if laps else "") + ascii_uppercase[letter]


class Grid(NamedTuple):
    """A table's size and the side of its cells."""

    width: float
    depth: float
    cell: float

    def cell_of(self, place: Point) -> str:
        """The far edges belong to the last cells, and a place off the table to the nearest."""
        column, row = (
            int(min(max(0, along), side - 0.01) // self.cell)
            for along, side in zip(place, (self.width, self.depth), strict=True)
        )
        return f"{column_name(column)}{row + 1}"


class Shown(BaseModel):
    model_config = ConfigDict(frozen=True)


class Terrain(Shown):
    kind: TerrainKind
    centre: Point
    width: float
    depth: float
    # A game's own piece has the id of its entry, and a name to go by.
    entry: str = ""
    title: str = ""
    # Of its top, where models can stand on that.
    height: float = 0

    @property
    def name(self) -> str:
        return self.title or self.kind


class Zone(Shown):
    """A side's deployment zone."""

    side: int
    corner: Point
    width: float
    depth: float


class Base(NamedTuple):
    """The circle on which one model stands."""

    at: Point
    radius: float
    facing: int


class Token(Shown):
    """A unit: its models, and one label for them all."""

    label: str
    side: int
    shape: Shape
    bases: tuple[Base, ...]
    psyker: bool = False
    condition: str = ""
    # More of the same, which a crowded picture does without.
    aside: str = ""
    # A shorter label, which a crowded picture letters larger than it could the whole.
    short: str = ""

    @property
    def remarks(self) -> str:
        return ", ".join(filter(None, (self.aside, self.condition)))

    @property
    def at(self) -> Point:
        return centre(base.at for base in self.bases)


class Area(Shown):
    """All within `radius` of a point, of a line between two, or of a polygon of more.

    A point with no radius is a badge on whatever stands there. A haze, such as a storm, and
    a hazard, such as lava, are tinted however large they are. A fault is a crack in the ground.
    """

    kind: Literal["aura", "template", "range", "haze", "hazard", "fault"]
    outline: tuple[Point, ...]
    radius: float = 0
    label: str = ""
    side: int = 0
    # Polygons that a picture leaves out of it.
    holes: tuple[tuple[Point, ...], ...] = ()

    @property
    def at(self) -> Point:
        return centre(self.outline)


class Arrow(Shown):
    kind: Literal["move", "shot", "scatter", "measure"]
    path: tuple[Point, ...]
    label: str = ""
    side: int = 0


class Marker(Shown):
    # A disc bears its label, which is a figure or a letter.
    kind: Literal["objective", "counter", "fallen", "wreck", "disc", "blip"]
    at: Point
    label: str = ""
    side: int | None = None


class Traces(Shown):
    """What is drawn over the table besides its units, such as all that an action changed."""

    areas: tuple[Area, ...] = ()
    arrows: tuple[Arrow, ...] = ()
    markers: tuple[Marker, ...] = ()

    @classmethod
    def of(cls, *marks: Area | Arrow | Marker) -> Self:
        return cls(
            areas=tuple(mark for mark in marks if isinstance(mark, Area)),
            arrows=tuple(mark for mark in marks if isinstance(mark, Arrow)),
            markers=tuple(mark for mark in marks if isinstance(mark, Marker)),
        )

    @property
    def marks(self) -> tuple[Area | Arrow | Marker, ...]:
        return (*self.areas, *self.arrows, *self.markers)


class Square(NamedTuple):
    """A column and a row of a deck plan, from 0. Its middle is half a unit further on each way."""

    x: int
    y: int


class Piece(Shown):
    """A model or a blip on a deck plan."""

    # Two or three characters that never change, and what they stand for.
    label: str
    name: str
    side: int
    at: Square
    # A blip has none.
    facing: int | None = None
    look: Literal["trooper", "leader", "heavy", "beast", "swarm", "machine", "walker", "blip"]
    # Such as "overwatch", "guard" or "jammed".
    states: tuple[str, ...] = ()
    # A figure that this viewer knows, such as a blip's value.
    badge: str = ""


class Door(Shown):
    at: Square
    state: Literal["closed", "open", "broken"] = "closed"


class Entrance(Shown):
    """Where pieces come on, with how many wait outside."""

    label: str
    at: Square
    side: int
    waiting: int = 0


class DeckPlan(Shown):
    # The floor, as the squares of each room or corridor. All else is wall.
    sections: tuple[tuple[Square, ...], ...]
    doors: tuple[Door, ...] = ()
    entrances: tuple[Entrance, ...] = ()
    pieces: tuple[Piece, ...] = ()
    fires: tuple[Square, ...] = ()
    # For each side, the squares that its models on overwatch cover.
    lanes: tuple[tuple[Square, ...], ...] = ()


class Scene(Shown):
    title: str
    sides: tuple[str, ...]
    width: float
    depth: float
    unit: LengthUnit = "in"
    # The side of a grid cell. Columns are lettered from the left, rows numbered from the top.
    cell: float = 6
    soil: Soil = "grass"
    terrain: tuple[Terrain, ...] = ()
    zones: tuple[Zone, ...] = ()
    tokens: tuple[Token, ...] = ()
    # A game on squares has this in place of terrain, zones and tokens.
    deck: DeckPlan | None = None
    # What stays on the table, such as objectives and powers in play.
    lasting: Traces = Traces()
    # What the picture is about. A cropped picture shows these and their surroundings.
    traces: Traces = Traces()
    cropped: bool = False
    # More than this of one kind would hide the table.
    most_arrows: int = 1000
    notes: tuple[str, ...] = ()

    def bases_at(self, place: Point) -> tuple[Base, ...]:
        """The bases of the unit whose middle is at a place, or else the one that covers it."""
        for token in self.tokens:
            if token.bases and dist(token.at, place) <= token.bases[0].radius:
                return token.bases
        bases = (base for token in self.tokens for base in token.bases)
        return tuple(base for base in bases if dist(base.at, place) <= base.radius)

    def marked(self, traces: Traces) -> Self:
        """With these, but for any kind of arrow of which there are too many."""
        counts = Counter(arrow.kind for arrow in traces.arrows)
        arrows = tuple(one for one in traces.arrows if counts[one.kind] <= self.most_arrows)
        return self.model_copy(update={"traces": traces.model_copy(update={"arrows": arrows})})

    def crop(self, traces: Traces) -> Self:
        """If arrows had to be left out, much has changed, and the whole table is shown."""
        scene = self.marked(traces)
        is_all = len(scene.traces.arrows) == len(traces.arrows)
        return scene.model_copy(update={"cropped": is_all and bool(traces.marks)})


class Card(Shown):
    """A card's face. `deck` picks the colours and emblem; `note` marks a guess."""

    title: str
    deck: str
    deck_title: str
    badges: tuple[str, ...] = ()
    text: str
    note: str = ""
    count: int = 1

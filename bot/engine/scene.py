"""What a picture shows, with nothing of how it is drawn or of any game's rules."""

from typing import Literal, NamedTuple

from pydantic import BaseModel, ConfigDict

TerrainKind = Literal["woods", "ruins", "building", "hill", "crater", "water", "wall"]
Shape = Literal["squad", "character", "vehicle", "gun"]


class Point(NamedTuple):
    """Distances from the table's left edge and from its top edge."""

    x: float
    y: float


class Shown(BaseModel):
    model_config = ConfigDict(frozen=True)


class Terrain(Shown):
    kind: TerrainKind
    centre: Point
    width: float
    depth: float


class Zone(Shown):
    """A side's deployment zone."""

    side: int
    corner: Point
    width: float
    depth: float


class Token(Shown):
    """A unit, drawn as its models around one point."""

    label: str
    side: int
    shape: Shape
    at: Point
    models: int = 1
    psyker: bool = False
    condition: str = ""
    moved_from: Point | None = None


class Aura(Shown):
    """A power in play: a ring of `radius` around a point, or a badge there when that is 0."""

    label: str
    side: int
    at: Point
    radius: float = 0


class Scene(Shown):
    title: str
    sides: tuple[str, ...]
    width: float
    depth: float
    terrain: tuple[Terrain, ...] = ()
    zones: tuple[Zone, ...] = ()
    tokens: tuple[Token, ...] = ()
    auras: tuple[Aura, ...] = ()
    notes: tuple[str, ...] = ()


class Card(Shown):
    """A card's face. `deck` picks the colours and emblem; `note` marks a guess."""

    title: str
    deck: str
    deck_title: str
    badges: tuple[str, ...] = ()
    text: str
    note: str = ""
    count: int = 1

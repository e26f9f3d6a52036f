"""A game with units and terrain on a table, and the picture of it."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import compress
from math import dist
from typing import ClassVar

from bot.engine.fields import Option
from bot.engine.scene import Area, Base, Marker, Point, Scene, Shape, Token, Traces, Zone
from bot.engine.state import SIDES, enemy_of
from bot.tabletop.forces import Forces
from bot.tabletop.ground.generator import Generator
from bot.tabletop.ground.layout import Layout, ready_made
from bot.tabletop.ground.pieces import Keywords, nature_of
from bot.tabletop.modes import MEASURED
from bot.tabletop.movement import marching
from bot.tabletop.movement.marching import USUAL_COHERENCY, March
from bot.tabletop.movement.room import ranks
from bot.tabletop.movement.routes import Going
from bot.tabletop.places.directions import Guide
from bot.tabletop.sighting.shelter import behind, is_in_cover
from bot.tabletop.sighting.sight import Sight, sight_over
from bot.tabletop.templates import Covered, blast, spotlight, tape, under
from bot.tabletop.units import Model, Unit, UnitKind

SHAPES: dict[UnitKind, Shape] = {
    "squad": "squad",
    "character": "character",
    "vehicle": "vehicle",
    "squadron": "vehicle",
    "battery": "gun",
}
USUAL_LAYOUT = "outpost"
UNITS_IN_A_RANK = 5


def towards_enemy(side: int) -> int:
    """The bearing from a side's own table edge to the other's."""
    return 0 if side else 180


class Battlefield(Forces):
    # All that a profile of this game can have.
    characteristics: ClassVar[tuple[str, ...]] = ()
    # The book whose entries have this game's own pieces of terrain, if it has any.
    terrain_book: ClassVar[str] = ""

    layout: Layout | None = None
    # What the players have said of their own table: the units in each situation.
    surveyed: dict[str, list[int]] = {}

    @property
    def ground(self) -> Layout:
        return self.layout or ready_made(self.terrain_book)[USUAL_LAYOUT]

    @property
    def measured(self) -> bool:
        return self.mode == MEASURED

    def was_found(self, unit: Unit, situation: str) -> bool:
        return unit.present and unit.id in self.surveyed.get(situation, ())

    def coherency(self, unit: Unit) -> float:
        """How far apart its models may stand."""
        return USUAL_COHERENCY * self.ground.inch

    def objectives(self) -> list[Marker]:
        return list(self.ground.objectives)

    def settle(self, unit: Unit, march: March) -> None:
        """Put a unit on the table."""
        march.apply(unit.members)
        unit.placed, unit.absent = True, False

    def digs_in(self, unit: Unit, place: Point) -> bool:
        """Whether its player may set it up in the impassable ground that is there."""
        return False

    def hold_back(self, unit: Unit) -> None:
        unit.absent, unit.placed = True, False

    def generators(self) -> Mapping[str, Generator]:
        """The game's own ways to lay out a table at random, by the keys of their entries."""
        return {}

    def keywords(self, unit: Unit) -> Keywords:
        """What a unit is, as far as terrain cares."""
        return frozenset()

    def going(self, movers: Sequence[Model]) -> Going:
        """The table for these models, who are all of one side."""
        unit, moving = self.units[movers[0].unit], {model.id for model in movers}
        friends = [model for model in self.standing(unit.side) if model.id not in moving]
        enemies = [model for enemy in self.enemies(unit.side) for model in enemy.living]
        return Going(self.ground, friends, enemies, keywords=self.keywords(unit))

    def march(self, movers: Sequence[Model], waypoints: Sequence[Point], allowance: float) -> March:
        coherency = self.coherency(self.units[movers[0].unit])
        return marching.march(self.going(movers), movers, waypoints, allowance, coherency)

    def charge(
        self,
        chargers: Sequence[Model],
        victims: Sequence[Model],
        allowance: float,
        held: Sequence[Model] = (),
    ) -> March | None:
        coherency = self.coherency(self.units[chargers[0].unit])
        return marching.charge(self.going(chargers), chargers, victims, allowance, coherency, held)

    def in_cover(self, unit: Unit, march: March | None = None) -> bool:
        """Where it stands, or else where this march would leave it."""
        places = march.spots.values() if march else (model.at for model in unit.living)
        return is_in_cover(self.ground, list(places), self.keywords(unit))

    def sight(self, screens: Sequence[Area] = (), walls: Sequence[Area] = ()) -> Sight:
        """Vehicles block the view, and other models do not."""
        hulls = (model for unit in self.on_table() if unit.is_vehicle for model in unit.living)
        screens = (*(blast(hull.at, hull.radius) for hull in hulls), *screens)
        return sight_over(self.ground.terrain, screens, tuple(walls))

    def exposed(self, marker: Area, models: Sequence[Model]) -> list[Covered]:
        """Those under a blast or a flame, unless a building stands between it and them."""
        solid = tuple(piece for piece in self.ground.terrain if nature_of(piece).impassable)
        sight, source = sight_over(solid, (), ()), marker.outline[0]
        covered = under(marker, models)
        return list(compress(covered, sight.between([source], [c.model.at for c in covered])[0]))

    def guide(self, side: int, start: Point | None = None, facing: int | None = None) -> Guide:
        """A reader for the places that a player of this side types."""
        enemies, friends = (
            [Option(f"u{u.id}", u.name, u.at, self.seat(u.seat).name) for u in units]
            for units in (self.enemies(side), self.on_table(side))
        )
        markers = [Option("", m.label, m.at) for m in self.lasting().markers if m.label]
        return Guide(
            self.ground,
            start or self.ground.middle,
            towards_enemy(side) if facing is None else facing,
            (enemies, friends, markers),
            partial(self._behind, side),
        )

    def _behind(self, side: int, place: Point) -> Point:
        """Beyond what stands there, as the nearest enemy sees it. An enemy's own rear is meant."""
        unit = next((one for one in self.on_table() if one.at == place), None)
        foes = [foe.at for foe in self.enemies(unit.side if unit else side)]
        far_edge = Point(place.x, self.ground.depth * enemy_of(side))
        threat = min(foes, key=partial(dist, place), default=far_edge)
        return behind(self.ground, place, unit.living if unit else (), threat)

    def line_up(self) -> None:
        """Stand each unplaced unit in its deployment zone, until its player says where it is."""
        for zone in self.ground.zones:
            units = self.units_of(zone.side)
            for unit, place in zip(units, spread_over(zone, len(units)), strict=True):
                if not unit.placed:
                    stand(unit, place, self.ground.inch)

    def lasting(self) -> Traces:
        return Traces.of(*self.objectives())

    def conditions(self) -> tuple[str, ...]:
        """What holds for the whole table just now, such as the weather: a few words each."""
        return ()

    def condition(self, unit: Unit) -> str:
        return unit.condition

    def aside(self, unit: Unit) -> str:
        """What its label says besides, if the picture has room."""
        return ""

    def shape(self, unit: Unit) -> Shape:
        return SHAPES[unit.kind]

    def draw(self, title: str, psykers: Collection[int] = ()) -> Scene:
        tokens = (
            Token(
                label=unit.own_name,
                side=unit.side,
                shape=self.shape(unit),
                bases=tuple(Base(model.at, model.radius, model.facing) for model in unit.living),
                psyker=unit.id in psykers,
                condition=self.condition(unit),
                aside=self.aside(unit),
            )
            for unit in self.on_table()
        )
        ground = self.ground
        return Scene(
            title=title,
            sides=tuple(self.side_name(side) for side in range(len(SIDES))),
            width=ground.width,
            depth=ground.depth,
            unit=ground.unit,
            cell=ground.cell,
            soil=ground.soil,
            terrain=ground.terrain,
            zones=ground.zones,
            tokens=tuple(tokens),
            lasting=self.lasting(),
            traces=self.traces,
            notes=self.conditions(),
        )

    def scene(self) -> Scene:
        return self.draw("The table")

    def showing(self, traces: Traces) -> Scene:
        return self.scene().crop(traces)

    def close_up(self, unit: Unit) -> Scene:
        return self.showing(Traces.of(spotlight(unit)))

    def with_tapes(self, unit: Unit, foes: Iterable[Unit]) -> Scene:
        """The picture for a choice of target."""
        return self.showing(Traces.of(*(tape(unit, foe) for foe in foes)))

    def after(self, unit: Unit, march: March) -> Scene:
        """The picture as it would be once this unit had moved."""
        moved = unit.model_copy(deep=True, update={"placed": True, "absent": False})
        march.apply(moved.members)
        return self.model_copy(update={"units": {**self.units, unit.id: moved}}).scene()


def stand(unit: Unit, at: Point, inch: float = 1) -> None:
    """Put a unit down in ranks, whatever else is there."""
    facing = towards_enemy(unit.side)
    for model, spot in zip(unit.members, ranks(unit.members, at, facing, inch), strict=True):
        model.at, model.facing = spot, facing
    unit.placed = True


def spread_over(zone: Zone, count: int) -> Iterator[Point]:
    rows = -(-count // UNITS_IN_A_RANK)
    for place in range(count):
        # The first units, which are the leaders, stand nearest their own table edge.
        back = (place % rows + 0.5) / rows
        x = zone.corner.x + zone.width * (place + 0.5) / count
        y = zone.corner.y + zone.depth * (1 - back if zone.side else back)
        yield Point(round(x, 1), round(y, 1))

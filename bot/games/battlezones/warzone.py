"""The state of an 8th edition battle."""

from collections.abc import Iterable, Iterator

from bot.compendium.entry import Row
from bot.editions.battle import Battle
from bot.editions.rules.moments import Moment
from bot.engine.play import Play
from bot.engine.scene import Area, Point, Shape, Shown
from bot.games.battlezones.terrain.cover import cover
from bot.tabletop.units import Model, Unit

BOOK = "battlezones"
# No tank fights as well as this.
WALKERS_WS = 4


class Blip(Shown):
    number: int
    at: Point
    # The side that last moved it, or else placed it.
    side: int


class Warzone(Battle):
    book = terrain_book = BOOK
    neutral_name = "Genestealers"
    characteristics = ("M", "WS", "BS", "S", "T", "W", "A", "Ld", "Sv", "Inv")

    # The keys of the battlezones that are being played.
    zones: list[str] = []
    # The stratagems that each side has used in this phase.
    used: list[tuple[int, str]] = []
    # And those that it wants no more offers of.
    waived: list[tuple[int, str]] = []
    # Numbers that a battlezone keeps, under names that begin with the key of its rule.
    remembered: dict[str, int] = {}
    # Those of a Genestealer Infestation that are not yet revealed, by number.
    blips: dict[int, Blip] = {}

    def in_force(self) -> Iterable[str]:
        return (*self.zones, *super().in_force())

    def cover(self, firer: Model, target: Unit) -> str:
        return cover(self, firer, target)

    def shape(self, unit: Unit) -> Shape:
        """This edition has no keyword for a skimmer or a walker."""
        if (shape := super().shape(unit)) != "vehicle":
            return shape
        if self.has(unit, "fly"):
            return "skimmer"
        return "walker" if 0 < unit.profiles[0].stats.get("WS", 0) <= WALKERS_WS else shape

    def row(self, key: str, score: int) -> Row:
        """Of an entry's table, with its figures filled in."""
        entry = self.entry(key)
        assert entry.table
        row = entry.table.row(score)
        return row.model_copy(update={"text": entry.fill(row.text)})

    def badges(self, *keys: str) -> Iterator[Area]:
        """For the board: one on each unit that has an effect of these entries."""
        for effect in self.effects:
            if effect.key in keys and effect.unit and (unit := self.units[effect.unit]).present:
                yield Area(kind="aura", outline=(unit.at,), label=effect.source, side=unit.side)

    def ends_moves(self, moment: Moment) -> bool:
        """Whether a phase in which units moved is ending. Their own table is asked only then."""
        conducts = self.conducts.values()
        return moment.kind == "phase-end" and (
            any(conduct.moved for conduct in conducts)
            if self.phase == "movement"
            else self.phase == "charge" and any(conduct.charged for conduct in conducts)
        )

    def command_points(self, side: int) -> int:
        return sum(self.forces[seat.id].command_points for seat in self.seats_on(side))


Action = Play[Warzone]

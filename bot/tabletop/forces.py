"""The units of a game, and the ways to find and name them."""

from collections import Counter

from bot.engine.state import SIDES, Seat, State
from bot.engine.wording import shortened, words
from bot.tabletop.units import IDS_A_UNIT, LONGEST_NAME, Model, Profile, Unit


class Forces(State):
    units: dict[int, Unit] = {}

    def units_of_seat(self, seat: Seat) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.seat == seat.id]

    def units_of(self, side: int) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.side == side]

    def on_table(self, side: int | None = None) -> list[Unit]:
        units = (unit for unit in self.units.values() if side in (None, unit.side))
        return [unit for unit in units if unit.placed and unit.present]

    def enemies(self, side: int) -> list[Unit]:
        """Those on the table. A game may have a third side."""
        return [unit for unit in self.on_table() if unit.side != side]

    def standing(self, side: int | None = None) -> list[Model]:
        """Every living model on the table, unit by unit."""
        return [model for unit in self.on_table(side) for model in unit.living]

    def spokesman(self, side: int) -> int:
        """The side to ask for what only a human can say: this one, unless it has none."""
        humans = [seat.side for seat in self.seats if not seat.computer]
        return side if side in humans or not humans else humans[0]

    def model(self, model: int) -> Model:
        unit, place = divmod(model, IDS_A_UNIT)
        return self.units[unit].members[place]

    def profile(self, model: Model) -> Profile:
        return self.units[model.unit].profiles[model.profile]

    def name_of(self, model: Model) -> str:
        unit, own = self.units[model.unit], self.profile(model).name
        if unit.size == 1:
            return unit.name
        # A list often gives a squad's models no name but the squad's.
        return f"{unit.name} (one model)" if unit.name.startswith(own) else f"{own} of {unit.name}"

    def take_in(self, unit: Unit) -> None:
        """Add a unit. Namesakes on one side are numbered, and those on both say which is theirs."""
        self.units[unit.id] = unit
        unit.name, unit.side_mark = self._free_name(unit), ""
        bearers = Counter(tuple(words(one.own_name)) for one in self.units.values())
        for one in self.units.values():
            is_shared = bearers[tuple(words(one.own_name))] > 1 and one.side < len(SIDES)
            mark = f" ({SIDES[one.side]})" if is_shared else ""
            one.name, one.side_mark = one.own_name + mark, mark

    def _free_name(self, unit: Unit) -> str:
        name = unit.own_name
        taken = [words(one.own_name) for one in self.units_of(unit.side) if one is not unit]
        numbered = (f"{shortened(name, LONGEST_NAME - 4)} {n}" for n in range(2, len(taken) + 3))
        return next(free for free in (name, *numbered) if words(free) not in taken)

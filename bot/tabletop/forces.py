"""The units of a game, and the ways to find and name them."""

from bot.engine.state import Seat, State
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

    def whose(self, unit: Unit) -> str:
        """Its player's name, if that is needed to tell it from a namesake."""
        namesakes = (other for other in self.units.values() if other.name == unit.name)
        return self.seat(unit.seat).name if any(other.id != unit.id for other in namesakes) else ""

    def free_name(self, side: int, name: str) -> str:
        """The name, numbered if the side has a unit called that already."""
        taken = [words(unit.name) for unit in self.units_of(side)]
        numbered = (f"{shortened(name, LONGEST_NAME - 4)} {n}" for n in range(2, len(taken) + 3))
        return next(free for free in (name, *numbered) if words(free) not in taken)

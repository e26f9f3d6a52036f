"""A detachment that the weather carries straight on, perhaps off the table."""

from bot.engine.form import Form
from bot.engine.state import Seat
from bot.engine.steps import Effect, Fact
from bot.engine.wording import bold
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.damage import morale
from bot.games.netepic.tables import table_of
from bot.tabletop.units import Unit


def carry(play: Action, unit: Unit, heading: float, distance: float, *, lost: bool = False) -> None:
    """Off the table it is `lost`, or else waits for the storm to abate."""
    play.state.part(unit.living)
    table_of(play.state).shift(play, unit, heading, distance)
    play.then(Astray(side=unit.side, unit=unit.id, lost=lost))


class Astray(Fact, tag="ne.astray"):
    unit: int
    lost: bool

    def task(self, view: Epic) -> str:
        return f"say whether {view.units[self.unit].name} has left the table"

    def answer(self, view: Epic, seat: Seat, form: Form) -> Effect:
        unit = view.units[self.unit]
        is_off = unit.present and table_of(view).is_off(form, unit)

        def leave(play: Action) -> None:
            if self.lost:
                morale.rout(play, unit, f"{unit.name} left the table")
                return
            play.state.hold_back(unit)
            play.announce("weather", f"{bold(unit.name)} is off the table until the storm abates.")

        return leave if is_off else lambda play: None

"""Getting into a transport and out of it."""

from collections.abc import Iterator
from functools import partial

from bot.editions.attacks.toll import Toll
from bot.editions.battle import Action, Battle
from bot.editions.movement.reserves import SetDown
from bot.editions.rules.rule import Case
from bot.engine.form import Form
from bot.engine.state import Seat
from bot.engine.steps import Effect, Step
from bot.engine.wording import bold
from bot.tabletop.geometry import within
from bot.tabletop.units import Unit


def rides(view: Battle, unit: Unit) -> Iterator[Unit]:
    """The transports that have room for a unit, wherever they are."""
    if not view.has(unit, "infantry") or view.conduct(unit).disembarked:
        return
    for transport in view.on_table(unit.side):
        taken = sum(other.models for other in view.passengers(transport))
        has_room = taken + unit.models <= view.sheets[transport.id].capacity
        if has_room and transport is not unit and not view.why_not("embark", Case(unit, transport)):
            yield transport


def embark(unit: Unit, transport: Unit, play: Action) -> None:
    battle: Battle = play.state
    battle.hold_back(unit)
    battle.aboard[unit.id] = transport.id
    battle.table.disengage(unit)
    battle.note(unit, pace="moved")
    play.announce("embarked", f"{bold(unit.name)} embarked on {bold(transport.name)}.")


class Board(Step, tag="ed.board"):
    """After the walk to it, which the unit may not have finished or survived."""

    unit: int
    transport: int

    def run(self, play: Action) -> None:
        unit, transport = (play.state.units[one] for one in (self.unit, self.transport))
        if not (unit.present and transport.present):
            return
        if within(transport.living, unit.living, play.state.figure("embarking", "range")):
            embark(unit, transport, play)
        else:
            play.announce("stayed", f"{unit.name} did not reach {transport.name}.")


def why_not_leave(view: Battle, unit: Unit) -> str:
    transport = view.units[view.aboard[unit.id]]
    if not transport.present:
        return f"{transport.name} is not on the table."
    return view.why_not("disembark", Case(unit, transport))


class Disembark(SetDown, tag="ed.disembark"):
    """It can still move afterwards."""

    otherwise: str = "Stay aboard"

    @classmethod
    def of(cls, view: Battle, unit: Unit) -> "Disembark":
        transport = view.units[view.aboard[unit.id]]
        hull, reach = transport.members[0], view.figure("embarking", "range")
        return cls(
            side=unit.side,
            unit=unit.id,
            near=hull.at,
            # Any part of a base may be within reach.
            within=hull.radius + reach + 2 * unit.members[0].radius,
            landmark=transport.name,
        )

    def where(self, view: Battle) -> str:
        return f"within {view.ground.length(view.figure('embarking', 'range'))} of {self.landmark}"

    def arrived(self, battle: Battle, unit: Unit) -> None:
        battle.note(unit, disembarked=True)


def ask_to_leave(view: Battle, form: Form, unit: Unit) -> Effect:
    return Disembark.of(view, unit).answer(view, view.seat(unit.seat), form)


class BailOut(Disembark, tag="ed.bail-out"):
    """Out of a wreck. It is placed without asking, and lost if there is no room."""

    def run(self, play: Action) -> None:
        battle: Battle = play.state
        self.answer(battle, battle.seat(battle.units[self.unit].seat), Form({}))(play)

    def answer(self, view: Battle, seat: Seat, form: Form) -> Effect:
        unit = view.units[self.unit]
        if not unit.alive:
            return lambda play: None
        march = view.table.anywhere(unit, self.bounds(view), self.near)
        return partial(self.arrive, unit, march) if march else partial(self.decline, unit)

    def decline(self, unit: Unit, play: Action) -> None:
        toll = Toll(play)
        toll.destroy(unit)
        toll.close("trapped", f"{bold(unit.name)} had no room to leave the wreck.")

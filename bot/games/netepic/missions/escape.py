"""A scenario in which detachments leave by the defender's edge."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.steps import Step
from bot.engine.wording import bold, listed
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.missions.forces import keep_off
from bot.games.netepic.missions.scenario import Scenario
from bot.games.netepic.moves import strides
from bot.games.netepic.rules import Cue
from bot.tabletop.asking.previews import Course, at_once
from bot.tabletop.units import Unit

# How near its edge a stand must come to leave the table.
BRINK = 3


class Escape(Scenario):
    grounded, counts_losses = True, False

    def may_leave(self, view: Epic, unit: Unit) -> bool:
        raise NotImplementedError

    def at(self, play: Action, cue: Cue) -> None:
        battle, unit = play.state, play.state.units.get(cue.unit or 0)
        if cue.moment == "halted" and battle.measured and unit and unit.present:
            edge = battle.ground.depth * battle.mission.defender
            nearest = min(abs(model.at.y - edge) - model.radius for model in unit.living)
            if nearest <= BRINK and self.may_leave(battle, unit):
                play.then(Leave(unit=unit.id))

    def actions(
        self, view: Epic, form: Form, unit: Unit, instead_of: Literal["move", "fire"]
    ) -> Iterator[Option[Course]]:
        is_told = instead_of == "move" and not view.measured
        if is_told and self.may_leave(view, unit) and strides.can_set_off(view, unit):
            leave = partial(strides.go_unseen, unit, Leave(unit=unit.id))
            yield Option("leave", "Off the far edge", at_once(leave))


class Leave(Step, tag="ne.leave"):
    unit: int

    def run(self, play: Action) -> None:
        battle, unit = play.state, play.state.units[self.unit]
        if not strides.can_set_off(battle, unit) or battle.troops[unit.id].order == "fall back":
            return
        party = [unit, *battle.passengers(unit)]
        battle.mission.escaped += [one.id for one in party]
        keep_off(battle, party, "got away")
        play.announce("escaped", f"{bold(listed(one.name for one in party))} got away.")

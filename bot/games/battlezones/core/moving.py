"""What a move rules out, and what befalls the passengers of a wreck."""

from collections.abc import Iterator

from bot.editions.attacks.toll import Toll
from bot.editions.datasheets.sheet import Weapon
from bot.editions.movement.transports import BailOut
from bot.editions.rules import throws
from bot.editions.rules.moments import Moment
from bot.editions.rules.rule import Case, Deed, Rule
from bot.engine.steps import Step
from bot.engine.wording import bold
from bot.games.battlezones.warzone import BOOK, Action, Warzone
from bot.tabletop.units import Unit


class Movement(Rule[Warzone], on=BOOK):
    def forbids(self, view: Warzone, deed: Deed, case: Case) -> str:
        unit, pace = case.unit, view.conduct(case.unit).pace
        winded = pace == "advanced" and not view.has(unit, "swift and deadly")
        if deed == "charge" and (winded or pace == "fell back"):
            return f"{unit.name} {pace}, and cannot charge."
        if deed in ("charge", "hold objectives") and view.has(unit, "flyer"):
            return f"{unit.name} is a Flyer, and cannot {deed}."
        if deed == "charge" and view.has(unit, "building"):
            return f"{unit.name} is a Building, and cannot charge."
        if deed == "charge" and case.other and view.has(case.other, "flyer"):
            return "" if view.has(unit, "fly") else "Only units that can Fly charge a Flyer."
        if deed == "fall back" and not view.table.may(lambda: _has_way_out(view, unit)):
            return f"{unit.name} has a model ringed by enemies, and cannot Fall Back."
        if deed == "arrive" and view.round < (first := view.figure("arriving", "round")):
            return f"Reserves arrive from round {first}."
        if deed == "disembark" and case.other and view.conduct(case.other).moved:
            return f"{case.other.name} has moved, so nobody can leave it."
        return ""

    def remarks(self, view: Warzone, deed: Deed, case: Case) -> Iterator[str]:
        arms = (weapon for model in case.unit.living for weapon in view.arms(model))
        if deed == "advance":
            yield "It can then fire only Assault weapons, and cannot charge."
        elif deed == "fall back":
            yield f"It then cannot {'' if view.has(case.unit, 'fly') else 'shoot or '}charge."
        elif deed == "move" and case.march and any(map(_needs_steady_aim, arms)):
            yield "Its Heavy weapons hit less well after moving."

    def at(self, play: Action, moment: Moment) -> Iterator[Step]:
        if moment.kind == "destroyed" and moment.unit:
            for unit in play.state.passengers(play.state.units[moment.unit]):
                yield Crash(unit=unit.id)
                yield BailOut.of(play.state, unit)


def _has_way_out(view: Warzone, unit: Unit) -> bool:
    return not view.going(unit.living).rings(unit.living)


class Crash(Step, tag="bz.crash"):
    unit: int

    def run(self, play: Action) -> None:
        battle, toll = play.state, Toll(play)
        unit, slain_on = battle.units[self.unit], battle.figure("embarking", "slain_on")
        faces = throws.roll(play, unit.models, unit.side)
        toll.remove(unit, sum(face <= slain_on for face in faces))
        dice = " ".join(map(str, faces))
        toll.close("crash", f"{bold(unit.name)} left the wreck. Each {slain_on} slays: {dice}.")


def _needs_steady_aim(weapon: Weapon) -> bool:
    return weapon.kind == "heavy" and "auto hit" not in weapon.rules

"""A charge once it is declared: the enemy's Overwatch, its roll and its move."""

from collections.abc import Mapping

from bot.editions.attacks.gunnery import Gunnery
from bot.editions.attacks.volleys import Volley
from bot.editions.battle import Action, Battle
from bot.editions.movement import moves
from bot.editions.rules.modifiers import Modifier
from bot.editions.rules.moments import Moment
from bot.editions.rules.rule import Case
from bot.editions.rules.throws import Throw
from bot.editions.tables.table import Approach
from bot.engine.form import Form
from bot.engine.steps import Step
from bot.engine.wording import bold, listed
from bot.tabletop.units import Unit

# No charge is longer, whatever is added to it.
LONGEST = 15


class Charge(Step, tag="ed.charge"):
    unit: int
    # From `Table.approach`, by target.
    approaches: dict[int, Approach]
    by_hand: list[Modifier] = []

    def run(self, play: Action) -> None:
        battle: Battle = play.state
        unit, engagement = battle.units[self.unit], battle.edition.engagement(battle)
        battle.note(unit, tried_charge=True, declared=tuple(self.approaches))
        names = listed(bold(battle.units[target].name) for target in self.approaches)
        play.announce("charge", f"{bold(unit.name)} declared a charge at {names}.")
        steps: list[Step] = []
        for target, approach in self.approaches.items():
            steps.append(Moment(kind="declared", unit=unit.id, other=target))
            steps.append(
                Overwatch(unit=target, charger=unit.id, distance=approach.length + engagement)
            )
        first = _nearest(self.approaches)
        charging = Moment(
            kind="charging", unit=unit.id, other=first, march=self.approaches[first].march
        )
        play.then(*steps, charging, RollCharge(**dict(self)))


def _nearest(approaches: Mapping[int, Approach]) -> int:
    return min(approaches, key=lambda target: approaches[target].length)


def may_fire_overwatch(view: Battle, unit: Unit, charger: Unit) -> bool:
    return not (view.table.locked(unit) or view.why_not("overwatch", Case(unit, charger)))


class Overwatch(Step, tag="ed.overwatch"):
    """A unit that can fire it does."""

    unit: int
    charger: int
    distance: float

    def run(self, play: Action) -> None:
        battle: Battle = play.state
        unit, charger = battle.units[self.unit], battle.units[self.charger]
        if charger.present and may_fire_overwatch(battle, unit, charger):
            gunnery = Gunnery(battle, unit, "overwatch")
            shots = gunnery.shots(battle.table.at_range(charger, self.distance), charger)
            play.then(Volley(unit=unit.id, shots=gunnery.best(shots)))


class RollCharge(Charge, tag="ed.roll-charge"):
    def run(self, play: Action) -> None:
        battle: Battle = play.state
        unit = battle.units[self.unit]
        foes = [battle.units[foe] for foe in self.approaches if battle.units[foe].present]
        if not (unit.present and foes):
            return
        ways = {foe.id: self._approach(battle, unit, foe) for foe in foes}
        shortest = ways[_nearest(ways)]
        cases = (Case(unit, foe, march=shortest.march) for foe in foes)
        found = dict.fromkeys(one for case in cases for one in battle.modifiers("charge", case))
        ChargeRoll(
            unit=unit.id,
            needs={foe: way.need for foe, way in ways.items()},
            need=shortest.need,
            modifiers=(*found, *self.by_hand),
        ).roll(play, battle.entry("charging").figures["dice"])

    def _approach(self, view: Battle, unit: Unit, foe: Unit) -> Approach:
        """Overwatch may have taken its leading models."""
        declared = self.approaches[foe.id]
        if not declared.march or len(declared.march.spots) == unit.models:
            return declared
        return view.table.approach(Form({}), unit, foe, LONGEST) or Approach(length=LONGEST + 1)


class ChargeRoll(Throw, tag="ed.charge-roll"):
    name = "charge"
    # By target.
    needs: dict[int, int]

    def run(self, play: Action) -> None:
        battle: Battle = play.state
        table, unit = battle.table, battle.units[self.unit]
        near = (battle.units[foe] for foe, need in self.needs.items() if need <= self.total)
        foes = [foe for foe in near if foe.present and unit.present]
        # Where the roll reaches but leaves no room to stand, the pile-in makes up the difference.
        allowances = (self.total, self.total + battle.figure("piling-in", "inches")) if foes else ()
        march = next(filter(None, (table.close_in(unit, foes, one) for one in allowances)), None)
        rolled = f"{unit.name} needed {self.need:g} and rolled {self}"
        if not foes or table.is_blocked(march):
            why = " for want of room" * bool(foes)
            play.announce("charge-failed", f"{rolled}: the charge {bold('failed')}{why}.")
            return
        for foe in foes:
            table.engage(unit, foe)
        moves.shift(play, unit, "charged", march)
        # Of several, it may not have the models to meet them all.
        met = [foe for foe in foes if foe in table.locked(unit)] or foes
        battle.note(unit, charged=met[0].id)
        play.announce("charged", f"{rolled}: it {bold('reached')} {listed(f.name for f in met)}.")

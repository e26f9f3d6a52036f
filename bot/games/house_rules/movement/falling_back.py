"""A broken unit runs for its own table edge. It is lost if it gets there, or has no way to run."""

from dataclasses import replace

from bot.editions.attacks.toll import Toll
from bot.editions.movement import moves
from bot.engine.scene import Point
from bot.engine.steps import Step
from bot.engine.wording import bold
from bot.games.house_rules.battle import Action, Fray
from bot.tabletop.battlefield import towards_enemy
from bot.tabletop.geometry import TOUCH, within
from bot.tabletop.movement import marching
from bot.tabletop.movement.marching import March
from bot.tabletop.movement.routes import BERTH
from bot.tabletop.units import Model, Unit

# In degrees from the way home, in the order that they are tried. Any more would be doubling back.
VEERS = (0, -30, 30, -60, 60, -90, 90)
# In inches: how much further it may go to get clear of those that it fought.
OVERRUNS = range(13)


class FallBack(Step, tag="hr.fall-back"):
    units: list[int]

    def run(self, play: Action) -> None:
        battle, toll = play.state, Toll(play)
        units = [battle.units[unit] for unit in self.units if battle.units[unit].present]
        inches = play.roll_figure("morale", "fall_back") if units else 0
        fought = [m for unit in units for foe in battle.table.locked(unit) for m in foe.living]
        for unit in units:
            unit.broken = True
            if _from_home(battle, unit, unit.living) <= inches:
                toll.say(f"{unit.name} ran off the table.")
                toll.destroy(unit)
            elif march := _way_out(battle, unit, inches, fought):
                cell = battle.ground.cell_of(march.middle(unit.living))
                where = f"{battle.ground.length(march.cost)} to {cell}"
                play.announce("fell-back", f"{unit.name} fell back {where}.")
                moves.shift(play, unit, "fell back", march)
            else:
                toll.say(f"{unit.name} had no way out, and was {bold('trapped')}.")
                toll.destroy(unit)
        if toll.fallen:
            toll.close("fled", f"The roll to fall back was {battle.ground.length(inches)}.")


def _edge(view: Fray, unit: Unit, veer: int = 0) -> Point:
    return view.guide(unit.side).to_edge(unit.at, towards_enemy(unit.side) + 180 + veer)


def _from_home(view: Fray, unit: Unit, models: list[Model]) -> float:
    home = _edge(view, unit)
    return min(abs(model.at.y - home.y) - model.radius for model in models)


def _way_out(view: Fray, unit: Unit, inches: int, fought: list[Model]) -> March | None:
    """The whole move, through the enemies that it fought and round any others."""
    going, models = view.going(unit.living), unit.living
    going = replace(going, enemies=[model for model in going.enemies if model not in fought])
    for veer in VEERS:
        edge = _edge(view, unit, veer)
        for length in (inches + more for more in OVERRUNS):
            march = marching.march(going, models, [edge], length, view.coherency(unit))
            if march.cost < inches - TOUCH or _doubles_back(view, unit, march):
                break
            if not (fought and within(fought, march.arrived(models), BERTH)):
                return march
    return None


def _doubles_back(view: Fray, unit: Unit, march: March) -> bool:
    home = _edge(view, unit)
    return abs(march.path[-1].y - home.y) > abs(march.path[0].y - home.y) + TOUCH

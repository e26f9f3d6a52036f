"""Putting a unit on the table in mid-battle: from reserve, or wherever a rule sends it."""

from functools import partial

import shapely
from shapely.geometry.base import BaseGeometry

from bot.editions.battle import Action, Battle
from bot.editions.rules.moments import Moment
from bot.editions.rules.rule import Case
from bot.engine.form import Form
from bot.engine.scene import Point
from bot.engine.state import Seat
from bot.engine.steps import Effect, Question, Step
from bot.engine.wording import bold
from bot.tabletop.movement.marching import March
from bot.tabletop.units import Unit

# A buffer's straight sides cut its corners by less than this share.
CORNERS = 1.02
STAY = "Stay in reserve"


class SetDown(Question, tag="ed.set-down"):
    """The unit is off the table until it is answered. Any side may be asked to place it."""

    unit: int
    # More than this from every enemy.
    clear_of: float = 1
    # Wholly within `within` of `near`, or else of its own table edge. With neither, anywhere.
    near: Point | None = None
    within: float = 0
    # The words for `near`, as in "the psyker".
    landmark: str = ""
    # What the player may do instead, which leaves the unit in reserve. Empty if it must come on.
    otherwise: str = STAY

    def task(self, view: Battle) -> str:
        return f"set up {view.units[self.unit].name}"

    def bounds(self, view: Battle) -> BaseGeometry:
        """Where the middle of each base may be."""
        unit, ground = view.units[self.unit], view.ground
        radius = max(model.radius for model in unit.members)
        area: BaseGeometry = ground.outline
        if self.near:
            area &= shapely.Point(self.near).buffer(max(radius, self.within - radius))
        elif self.within:
            top = ground.depth - self.within if unit.side else 0
            area = shapely.box(0, top, ground.width, top + self.within)
        enemies = [model for foe in view.enemies(unit.side) for model in foe.living]
        berths = [(self.clear_of + radius + model.radius) * CORNERS for model in enemies]
        kept_off = shapely.buffer(
            [shapely.Point(model.at) for model in enemies], berths, quad_segs=4
        )
        return area - shapely.union_all(kept_off) if enemies else area

    def where(self, view: Battle) -> str:
        length = view.ground.length
        origin = self.landmark or ("that spot" if self.near else "its own table edge")
        near = f"within {length(self.within)} of {origin}" if self.within else "anywhere"
        return f"{near}, more than {length(self.clear_of)} from the enemy"

    def answer(self, view: Battle, seat: Seat, form: Form) -> Effect:
        unit = view.units[self.unit]
        if not unit.alive:
            return lambda play: None
        march = view.table.set_down(form, unit, self.bounds(view), self.where(view), self.otherwise)
        return partial(self.arrive, unit, march) if march else partial(self.decline, unit)

    def arrive(self, unit: Unit, march: March, play: Action) -> None:
        battle: Battle = play.state
        battle.settle(unit, march)
        battle.aboard.pop(unit.id, None)
        battle.table.disengage(unit)
        self.arrived(battle, unit)
        battle.table.put(unit, march, play)

    def arrived(self, battle: Battle, unit: Unit) -> None:
        battle.note(unit, pace="arrived")

    def decline(self, unit: Unit, play: Action) -> None:
        play.state.note(unit, pace="stayed")
        play.announce("reserve", f"{unit.name} stayed off the table.")


def ask(view: Battle, form: Form, unit: Unit) -> Effect:
    prompt = " ".join([f"Does {bold(unit.name)} come on?", *view.remarks("arrive", Case(unit))])
    if form.whether("to", prompt, "Bring it on", STAY):
        return lambda play: play.then(Moment(kind="arriving", unit=unit.id), Arrive(unit=unit.id))
    return partial(SetDown(side=unit.side, unit=unit.id).decline, unit)


class Arrive(Step, tag="ed.arrive"):
    """Unless a rule has just delayed it."""

    unit: int
    otherwise: str = STAY

    def run(self, play: Action) -> None:
        battle: Battle = play.state
        unit, figure = battle.units[self.unit], partial(battle.figure, "arriving")
        set_down = partial(SetDown, side=unit.side, unit=unit.id, otherwise=self.otherwise)
        if battle.why_not("arrive", Case(unit)):
            battle.note(unit, pace="stayed")
        elif battle.has(unit, "deep strike"):
            play.then(set_down(clear_of=figure("clear_of")))
        else:
            play.then(set_down(within=figure("from_edge")))

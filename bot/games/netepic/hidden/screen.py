"""Both sides set up at once, unseen. Each detachment's place is a sealed number."""

from functools import partial

import shapely

from bot.engine.fields import Option, Place
from bot.engine.form import Form
from bot.engine.scene import Point, Scene
from bot.engine.state import Sealed, Seat
from bot.engine.steps import Effect, Question, Step
from bot.engine.wording import bold, listed
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.hidden import counters
from bot.games.netepic.moves import transports
from bot.games.netepic.tables import table_of
from bot.games.netepic.tables.deployment import ask_aboard, deployable, mount, put_down
from bot.refusal import Refusal
from bot.tabletop.asking import setting_down
from bot.tabletop.battlefield import spread_over, stand
from bot.tabletop.geometry import nearest_in
from bot.tabletop.places.directions import EXAMPLES
from bot.tabletop.units import Unit

# Places are sealed to the centimetre, across times this plus down. 0 is off the table.
ACROSS = 1000
OFF = "Aboard, or in reserve"
Plan = dict[int, Point | None]


def _seal_of(unit: Unit) -> str:
    return f"place/{unit.id}"


def _encoded(place: Point | None) -> int:
    return 1 + round(place.x) * ACROSS + round(place.y) if place else 0


def sealed_places(view: Epic, side: int) -> Plan:
    values = {u.id: view.sealed.get(_seal_of(u)) for u in view.units_of(side)}
    return {
        unit: Point(*divmod(one.value - 1, ACROSS)) if one.value else None
        for unit, one in values.items()
        if one
    }


def whereabouts(view: Epic, place: Point | None) -> str:
    return view.ground.cell_of(place) if place else OFF.lower()


def spot(
    view: Epic, name: str, prompt: str, unit: Unit, *last: Option[Point | None]
) -> Place[Point | None]:
    """A place in a side's zone. Nothing is in the way, since nothing is on the table yet."""
    bounds, ground = setting_down.zone(view, unit.side), view.ground

    def typed(text: str) -> Point:
        place = view.guide(unit.side).place(text)
        if bounds.distance(shapely.Point(place)) > ground.cell / 2:
            raise Refusal(f"{ground.cell_of(place)} is outside your deployment zone.")
        return nearest_in(bounds, place)

    places = enumerate(setting_down.places(view, unit, bounds))
    options = [*(Option[Point | None](f"spot-{n}", said, at) for n, (said, at) in places), *last]
    prompt += f" Tap a place, or type {EXAMPLES}."
    return Place(name, prompt, options, typed, ground.extent, sketch=view.scene)


def _sketch(view: Epic, plan: Plan) -> Scene:
    units = dict(view.units)
    for number, place in plan.items():
        if place:
            units[number] = units[number].model_copy(deep=True, update={"absent": False})
            stand(units[number], place, view.ground.inch)
    return view.model_copy(update={"units": units}).scene()


class Conceal(Question, tag="ne.conceal"):
    sealed = True

    def task(self, view: Epic) -> str:
        return "deploy in secret"

    def _on_own_table(self, view: Epic, form: Form) -> Plan:
        prompt = "Set up your army behind the screen."
        if legend := "\n".join(counters.legend(view, self.side)):
            prompt = f"{legend}\nTake turns to lay these counters face down."
        units = deployable(view, self.side)
        aboard = ask_aboard(view, form, units, prompt)
        return {unit.id: None if unit in aboard else unit.at for unit in units}

    def _plan(self, view: Epic, form: Form) -> Plan:
        units = deployable(view, self.side)
        riding = transports.riders(view, units)
        walking = [unit for unit in units if unit not in riding]
        line = spread_over(view.ground.zones[self.side], len(walking))
        plan: Plan = {unit.id: None for unit in units}
        plan |= {unit.id: place for unit, place in zip(walking, line, strict=True)}
        for turn in range(2 * len(units)):
            options: list[Option[Unit | None]] = [
                u.option(whereabouts(view, plan[u.id])) for u in units
            ]
            options.append(Option("pass", "Deployed", None, synonyms=("done", "end")))
            prompt = "Only you see this. Tap a unit to put it somewhere else."
            name, sketch = f"-{turn}" * bool(turn), partial(_sketch, view, dict(plan))
            if not (unit := form.choice(f"unit{name}", prompt, options, sketch)):
                break
            prompt, off = f"Where does {bold(unit.name)} stand?", Option("none", OFF, None)
            plan[unit.id] = form.place(spot(view, f"to{name}", prompt, unit, off))
        return plan

    def answer(self, view: Epic, seat: Seat, form: Form) -> Effect:
        plan = self._plan(view, form) if view.measured else self._on_own_table(view, form)
        most = _encoded(view.ground.extent)

        def seal(play: Action) -> None:
            for unit, place in plan.items():
                one = Sealed(seen_by=self.side, value=_encoded(place), low=0, high=most)
                play.state.sealed[_seal_of(view.units[unit])] = one
            play.announce("sealed", f"{seat.name} deployed in secret.")

        return seal


def set_out(play: Action, side: int, plan: Plan) -> None:
    """Those with no place board their own transports, if there is room."""
    battle, zone = play.state, setting_down.zone(play.state, side)
    for number, place in plan.items():
        if not place and not mount(battle, unit := battle.units[number]):
            battle.hold_back(unit)
        elif place and battle.measured:
            put_down(battle, battle.units[number], place, zone)
        elif place:
            battle.units[number].absent = False
    if waiting := [u.name for u in deployable(battle, side) if _is_reserve(battle, u)]:
        play.announce("reserve", f"In reserve: {listed(waiting)}.")


def _is_reserve(view: Epic, unit: Unit) -> bool:
    return unit.absent and not view.troops[unit.id].aboard


class Unveil(Step, tag="ne.unveil"):
    def run(self, play: Action) -> None:
        battle = play.state
        for side in (0, 1):
            if plan := sealed_places(battle, side):
                for unit in plan:
                    play.unseal(_seal_of(battle.units[unit]))
                set_out(play, side, plan)
        table_of(battle).show(play, "deployed", "Both armies stand revealed.")

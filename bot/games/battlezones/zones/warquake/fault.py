"""Each round's fault line, and what it does to those on it or crossing it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import hypot

import shapely
from shapely.geometry.base import BaseGeometry

from bot.editions.attacks.toll import Toll
from bot.editions.rules import throws
from bot.editions.rules.modifiers import Modifier, Stat
from bot.editions.rules.moments import Moment
from bot.editions.rules.rule import Case, Deed, Rule
from bot.engine.form import Form
from bot.engine.scene import Area
from bot.engine.state import Seat
from bot.engine.steps import Effect, Question, Step
from bot.engine.wording import bold
from bot.games.battlezones.warzone import Action, Warzone
from bot.games.battlezones.zones.rolls import roll_on
from bot.games.battlezones.zones.warquake.fractures import ZONE, fracture_points
from bot.tabletop.geometry import along, point
from bot.tabletop.movement.marching import March
from bot.tabletop.survey import Survey, near
from bot.tabletop.units import Unit

QUAKE = "warquake-table"
ON_THE_FAULT = "on the fault line"
# The figure for the wounds of each result that harms more than Buildings.
SHOCKS = {"Tectonic Displacement": "displacement", "Seismic Upheaval": "upheaval"}
MILDEST = "Distant Tremors"


def _fault(view: Warzone) -> list[BaseGeometry]:
    """From edge to edge. There is none before the first round, or on the players' own table."""
    ends = [view.remembered.get(f"fault-line {end}", 0) for end in (1, 2)]
    points = fracture_points(view)
    if not 0 < max(ends) <= len(points):
        return []
    one, other = (points[end - 1] for end in ends)
    far = hypot(view.ground.width, view.ground.depth)
    line = shapely.LineString([along(one, other, -far), along(one, other, far)])
    return [shapely.clip_by_rect(line, 0, 0, view.ground.width, view.ground.depth)]


def _result(view: Warzone) -> str:
    return view.row(QUAKE, view.remembered[QUAKE]).title if QUAKE in view.remembered else ""


def _crosses(view: Warzone, unit: Unit, march: March | None) -> bool:
    """By the middle of a base, so that a model which only steps off the line has not."""
    if view.has(unit, "fly") or not (march and march.cost):
        return False
    ends = [
        m.model_copy(update={"at": march.spots.get(m.id, m.at), "radius": 0.1}) for m in unit.living
    ]
    return bool(near(_fault(view), ends, 0, march.path))


class Warquake(Rule[Warzone], on=ZONE):
    def at(self, play: Action, moment: Moment) -> Iterator[Step]:
        battle = play.state
        if moment.kind == "round-start":
            _split(play)
            yield Survey(side=battle.witness, situations=(ON_THE_FAULT,))
            yield Quake()
        elif moment.kind == "moved" and moment.unit:
            if _crosses(battle, unit := battle.units[moment.unit], moment.march):
                _stumble(play, [unit])
        elif battle.ends_moves(moment):
            if (crossed := Crossed(side=battle.witness)).movers(battle):
                yield from battle.table.debrief(crossed)
            yield Survey(side=battle.witness, situations=(ON_THE_FAULT,))

    def situations(self, view: Warzone) -> Mapping[str, Callable[[Unit], bool]]:
        return {ON_THE_FAULT: lambda unit: bool(near(_fault(view), unit.living))}

    def modifiers(self, view: Warzone, stat: Stat, case: Case) -> Iterator[Modifier]:
        if stat == "hit" and case.kind != "fight" and view.table.finds(case.unit, ON_THE_FAULT):
            yield Modifier(source=view.title("fault-line"), add=-view.figure(QUAKE, "hit_penalty"))

    def remarks(self, view: Warzone, deed: Deed, case: Case) -> Iterator[str]:
        if _crosses(view, case.unit, case.march):
            yield "It crosses the fault line, and risks a mortal wound."

    def marks(self, view: Warzone) -> Iterator[Area]:
        for line in _fault(view):
            yield Area(kind="fault", outline=tuple(point(*xy) for xy in line.coords))

    def conditions(self, view: Warzone) -> Iterator[str]:
        yield ": ".join(filter(None, (view.title("warquake"), _result(view))))


def _split(play: Action) -> None:
    battle, side = play.state, play.state.first
    while len(set(ends := throws.roll(play, 2, side))) == 1:
        play.announce(
            "fault", f"The fault line's dice were a double {ends[0]}, and are rolled again."
        )
    face, result = roll_on(play, QUAKE, side)
    battle.remembered |= {"fault-line 1": ends[0], "fault-line 2": ends[1], QUAKE: face}
    line = f"The fault line runs through points {bold(ends[0])} and {bold(ends[1])}"
    play.announce("fault", f"{line}. {result}")


class Quake(Step, tag="bz.quake"):
    def run(self, play: Action) -> None:
        battle, toll = play.state, Toll(play)
        entry, result = battle.entry(QUAKE), _result(battle)
        for unit in [unit for unit in battle.on_table() if battle.table.finds(unit, ON_THE_FAULT)]:
            if battle.has(unit, "building") and result != MILDEST:
                inside, dice = battle.passengers(unit), entry.figures["building_mortal_wounds"]
                if toll.risk(unit, entry.number("building_needs"), dice):
                    for garrison in inside:
                        toll.mortal(garrison, dice)
            elif result in SHOCKS and not battle.has(unit, "fly"):
                dice = entry.figures[f"{SHOCKS[result]}_mortal_wounds"]
                toll.risk(unit, entry.number("unit_needs"), dice)
        if toll.lines:
            toll.close("quake", bold(result))


def _stumble(play: Action, units: Sequence[Unit]) -> None:
    entry, toll = play.state.entry(QUAKE), Toll(play)
    for unit in units:
        toll.risk(unit, entry.number("crossing_needs"), entry.figures["crossing_mortal_wounds"])
    toll.close("quake", "Over the fault line:" if units else "Nobody crossed the fault line.")


class Crossed(Question, tag="bz.crossed-fault"):
    """On their own table the players are asked once a phase, and not after every move."""

    def movers(self, view: Warzone) -> list[Unit]:
        def moved(unit: Unit) -> bool:
            conduct = view.conduct(unit)
            return conduct.moved if view.phase == "movement" else conduct.charged is not None

        return [unit for unit in view.on_table() if moved(unit) and not view.has(unit, "fly")]

    def task(self, view: Warzone) -> str:
        return "say who crossed the fault line"

    def answer(self, view: Warzone, seat: Seat, form: Form) -> Effect:
        units = view.table.which(
            form, "crossed", "Which crossed the fault line?", self.movers(view), bool
        )
        return lambda play: _stumble(play, units)

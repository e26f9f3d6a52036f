"""Wasteland Dust Storm: a front that ebbs and flows, and scours, blinds and hides those in it."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from bot.editions.attacks.toll import Toll
from bot.editions.rules import throws
from bot.editions.rules.modifiers import Modifier, Stat
from bot.editions.rules.moments import Moment
from bot.editions.rules.rule import Case, Deed, Rule
from bot.engine.scene import Area, Point
from bot.engine.steps import Step
from bot.engine.wording import bold
from bot.games.battlezones.warzone import Action, Warzone
from bot.games.battlezones.zones.rolls import roll_on
from bot.tabletop.geometry import LEEWAY
from bot.tabletop.movement.marching import March
from bot.tabletop.survey import Survey
from bot.tabletop.units import Unit

ZONE, FRONT, EBB = "battlezones/wasteland-dust-storm", "the-stormfront", "ebb-and-flow"
SURGE, BLINDED, SHROUDED = "caught-in-the-storm-surge", "blinded-by-dust", "shrouded-by-the-storm"
IN_THE_STORM = "wholly in the storm"


def _edge(view: Warzone) -> str:
    return view.row(FRONT, view.remembered[FRONT]).title.lower()


def _reach(view: Warzone) -> str:
    return f'{view.remembered[EBB]}" from the {_edge(view)} edge'


def _from_edge(view: Warzone, place: Point) -> float:
    (x, y), ground = place, view.ground
    return {"north": y, "south": ground.depth - y, "west": x, "east": ground.width - x}[_edge(view)]


def _is_inside(view: Warzone, unit: Unit, march: March | None = None) -> bool:
    """Now, or after this move. There is no storm before the first round."""
    spots = march.spots if march else {}
    return FRONT in view.remembered and all(
        _from_edge(view, spots.get(model.id, model.at)) + model.radius
        <= view.remembered[EBB] + LEEWAY
        for model in unit.living
    )


class DustStorm(Rule[Warzone], on=ZONE):
    def at(self, play: Action, moment: Moment) -> Iterator[Step]:
        battle = play.state
        if moment.kind == "round-start":
            (_ebb_or_flow if FRONT in battle.remembered else _blow_in)(play)
        if moment.kind == "round-start" or battle.ends_moves(moment):
            yield Survey(side=battle.witness, situations=(IN_THE_STORM,))
        elif (moment.kind, battle.phase) == ("phase-start", "movement"):
            # A Warp Tunnel moves a unit before the phase starts.
            if any(conduct.moved for conduct in battle.conducts.values()):
                yield Survey(side=battle.witness, situations=(IN_THE_STORM,))
            yield Surge()

    def situations(self, view: Warzone) -> Mapping[str, Callable[[Unit], bool]]:
        return {IN_THE_STORM: partial(_is_inside, view)}

    def modifiers(self, view: Warzone, stat: Stat, case: Case) -> Iterator[Modifier]:
        if stat == "cover" and view.table.finds(case.unit, IN_THE_STORM):
            yield Modifier(source=view.title(SHROUDED), becomes=1)
        elif stat == "hit" and case.kind != "fight":
            ends = filter(None, (case.unit, case.other))
            if any(view.table.finds(unit, IN_THE_STORM) for unit in ends):
                yield Modifier(source=view.title(BLINDED), add=-view.figure(BLINDED, "hit_penalty"))

    def remarks(self, view: Warzone, deed: Deed, case: Case) -> Iterator[str]:
        if case.march and _is_inside(view, case.unit, case.march):
            yield f"It ends {IN_THE_STORM}."

    def marks(self, view: Warzone) -> Iterator[Area]:
        if FRONT not in view.remembered:
            return
        width, depth, reach = view.ground.width, view.ground.depth, view.remembered[EBB]
        left, top, right, bottom = {
            "north": (0, 0, width, min(reach, depth)),
            "south": (0, max(0, depth - reach), width, depth),
            "west": (0, 0, min(reach, width), depth),
            "east": (max(0, width - reach), 0, width, depth),
        }[_edge(view)]
        corners = (Point(left, top), Point(right, top), Point(right, bottom), Point(left, bottom))
        yield Area(kind="haze", outline=corners, label="Dust storm")

    def conditions(self, view: Warzone) -> Iterator[str]:
        title = view.title("wasteland-dust-storm")
        yield f"{title}: {_reach(view)}" if FRONT in view.remembered else title


def _blow_in(play: Action) -> None:
    battle = play.state
    face, result = roll_on(play, FRONT, battle.first)
    battle.remembered |= {FRONT: face, EBB: battle.figure(FRONT, "depth")}
    play.announce(
        "storm", f'{bold(battle.title(FRONT))}. {result} It reaches {battle.remembered[EBB]}".'
    )


def _ebb_or_flow(play: Action) -> None:
    battle, figure = play.state, partial(play.state.figure, EBB)
    [face] = throws.roll(play, 1)
    change = figure("growth") if face >= figure("needs") else -figure("shrinkage")
    battle.remembered[EBB] = max(figure("minimum"), battle.remembered[EBB] + change)
    heading = f"{bold(battle.title(EBB))} grows on {figure('needs')}+, and rolled {face}"
    play.announce("storm", f"{heading}: the storm reaches {bold(_reach(battle))}.")


class Surge(Step, tag="bz.storm-surge"):
    def run(self, play: Action) -> None:
        battle, toll, entry = play.state, Toll(play), play.state.entry(SURGE)
        units = battle.on_table(battle.active)
        for unit in [unit for unit in units if battle.table.finds(unit, IN_THE_STORM)]:
            if battle.has(unit, "flyer") and battle.has(unit, "vehicle"):
                toll.mortal(unit, entry.figures["flyer_mortal_wounds"], "Flyer")
            else:
                toll.risk(unit, entry.number("needs"), entry.figures["mortal_wounds"])
        if toll.lines:
            toll.close("storm", bold(entry.title))

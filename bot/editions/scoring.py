"""The mission: objectives, First Blood, the warlord and the verdict."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from string import ascii_uppercase

from bot.editions.battle import NEUTRAL, Action, Battle
from bot.editions.rules.moments import Moment
from bot.editions.rules.records import Award
from bot.editions.rules.rule import Case, Rule
from bot.engine.scene import Marker
from bot.engine.state import enemy_of
from bot.engine.steps import Step
from bot.engine.wording import bold, listed
from bot.tabletop.geometry import gap_to, point
from bot.tabletop.movement.room import Room
from bot.tabletop.movement.routes import Going
from bot.tabletop.survey import Survey
from bot.tabletop.units import Model, Unit

MISSION = "mission"
FIRST_BLOOD, WARLORD = "First Blood", "Slay the Warlord"
# As shares of the table's width and depth. Each has its opposite, so that neither side is favoured.
PLACES = ((0.25, 0.5), (0.75, 0.5), (0.6, 0.3), (0.4, 0.7), (0.15, 0.2), (0.85, 0.8))


def lay_objectives(battle: Battle) -> None:
    """On a table that has none of its own."""
    ground, markers = battle.ground, []
    room = Room(Going(ground))
    for letter, (across, down) in zip(
        ascii_uppercase, PLACES[: battle.figure(MISSION, "objectives")], strict=False
    ):
        tries = room.around(point(across * ground.width, down * ground.depth), 1)
        x, y, _ = tries[room.free(tries).argmax()]
        markers.append(Marker(kind="objective", at=point(x, y), label=letter))
    battle.layout = ground.changed(objectives=ground.objectives or tuple(markers))


def brief(play: Action) -> None:
    mission = play.state.entry(MISSION)
    play.announce("mission", f"{bold(mission.title)}\n{mission.fill(mission.text)}")


def at(objective: Marker) -> str:
    """The name of the situation."""
    return f"at objective {objective.label or f'{objective.at.x:g},{objective.at.y:g}'}"


def roll_call(view: Battle, proviso: str = "") -> Survey:
    """Who is at each objective."""
    reach = view.ground.length(view.figure(MISSION, "range"))
    meaning = f"A unit is at an objective if it has a model within {reach}. {proviso}".strip()
    return Survey(side=view.witness, situations=tuple(map(at, view.objectives())), meaning=meaning)


def _is_near(view: Battle, objective: Marker, model: Model) -> bool:
    return gap_to(model, objective.at) <= view.figure(MISSION, "range")


def holder(view: Battle, objective: Marker) -> int | None:
    """The side with more models there. On the players' own table, whole units count."""
    models: Counter[int] = Counter()
    for unit in view.on_table():
        if view.table.finds(unit, at(objective)) and not view.why_not(
            "hold objectives", Case(unit)
        ):
            near = (partial(_is_near, view, objective, model) for model in unit.living)
            models[unit.side] += sum(map(view.table.may, near))
    return view.edition.holder(models)


def award(play: Action, side: int, points: int, why: str, unit: int | None = None) -> None:
    play.state.awards.append(Award(side=side, points=points, why=why, unit=unit))
    name, score = play.state.side_name(side), play.state.score(side)
    play.announce("scored", f"{why}: {name} scored {bold(points)} VP, and has {score}.")


class Mission(Rule[Battle]):
    """A game subclasses it `on` its book."""

    # Who holds no objective, for players who judge that on their own table.
    proviso = ""

    def situations(self, view: Battle) -> Mapping[str, Callable[[Unit], bool]]:
        def stands_at(objective: Marker, unit: Unit) -> bool:
            return any(_is_near(view, objective, model) for model in unit.living)

        return {at(objective): partial(stands_at, objective) for objective in view.objectives()}

    def draws_first_blood(self, view: Battle, side: int) -> bool:
        return not any(award.why == FIRST_BLOOD for award in view.awards)

    def at(self, play: Action, moment: Moment) -> Iterator[Step]:
        battle: Battle = play.state
        if moment.kind == "round-end":
            yield roll_call(battle, self.proviso)
            yield ScoreObjectives()
        if moment.kind == "destroyed" and moment.unit:
            battle.kills.append(moment.unit)
            self._score_kills(play, moment.at_once or [moment.unit])
        if moment.kind == "restored" and moment.unit in battle.kills:
            battle.kills.remove(moment.unit)
            if _take_back(play, moment.unit):
                for unit in battle.kills:
                    self._score_kills(play, [unit])

    def _score_kills(self, play: Action, at_once: Sequence[int]) -> None:
        """Both sides draw First Blood if each loses a unit at the same time."""
        battle: Battle = play.state
        units = [battle.units[unit] for unit in at_once if battle.units[unit].side != NEUTRAL]
        kills = {enemy_of(unit.side): unit for unit in units}
        for side in [side for side in kills if self.draws_first_blood(battle, side)]:
            award(play, side, battle.figure(MISSION, "first_blood"), FIRST_BLOOD, kills[side].id)
        for unit in units:
            side = enemy_of(unit.side)
            if unit.commander and all((a.side, a.why) != (side, WARLORD) for a in battle.awards):
                award(play, side, battle.figure(MISSION, "warlord"), WARLORD, unit.id)


def _take_back(play: Action, unit: int) -> bool:
    """What was scored for destroying a unit. Says whether there was anything."""
    battle: Battle = play.state
    void = [one for one in battle.awards if one.unit == unit]
    for one in void:
        battle.awards.remove(one)
        name, score = battle.side_name(one.side), battle.score(one.side)
        play.announce("scored", f"{one.why} is taken back: {name} has {bold(score)} VP.")
    return bool(void)


class ScoreObjectives(Step, tag="ed.score-objectives"):
    def run(self, play: Action) -> None:
        battle: Battle = play.state
        holders = [(marker.label, holder(battle, marker)) for marker in battle.objectives()]
        when = f"in {battle.round_word} {battle.round}"
        if holders and not any(whose in (0, 1) for _, whose in holders):
            play.announce("scored", f"Neither side held an objective {when}.")
        for side in (0, 1):
            if held := [label for label, whose in holders if whose == side]:
                points = len(held) * battle.figure(MISSION, "points")
                award(play, side, points, f"Holding {listed(held)} {when}")


def is_wiped_out(view: Battle, side: int) -> bool:
    return not any(unit.alive for unit in view.units_of(side))


def is_decided(view: Battle) -> bool:
    return any(is_wiped_out(view, side) for side in (0, 1))


def is_over(view: Battle) -> bool:
    """Between rounds."""
    return is_decided(view) or view.round >= view.figure(MISSION, "rounds")


def winner(view: Battle) -> int | None:
    north, south = ((not is_wiped_out(view, side), view.score(side)) for side in (0, 1))
    return None if north == south else int(south > north)


class Verdict(Step, tag="ed.verdict"):
    def run(self, play: Action) -> None:
        battle: Battle = play.state
        side = winner(battle)
        result = "A draw" if side is None else f"{battle.side_name(side)} won"
        if side is not None and is_wiped_out(battle, enemy_of(side)):
            result += " by destroying the enemy army"
        scores = f"{battle.score(side or 0)} VP to {battle.score(enemy_of(side or 0))}"
        battle.table.show(play, "verdict", bold(f"{result}, {scores}."))
        battle.finished = True

"""The course of a battle: deployment, and then turns until somebody has won."""

from bot.engine.events import TURN
from bot.engine.state import enemy_of
from bot.engine.steps import Step
from bot.engine.wording import bold, listed
from bot.games.netepic.battle import Action
from bot.games.netepic.damage.morale import Rally
from bot.games.netepic.fire.segments import NextShot
from bot.games.netepic.moves.movement import FallBack, NextMove
from bot.games.netepic.muster import agreeing
from bot.games.netepic.rules import Cue, Moment, Stage, in_force
from bot.games.netepic.tables import table_of
from bot.games.netepic.tables.deployment import deployable, hold_back_the_rest
from bot.games.netepic.turn import victory
from bot.games.netepic.turn.close_combat import CloseCombat
from bot.games.netepic.turn.initiative import Initiative, roll_off
from bot.games.netepic.turn.orders import OrdersPhase
from bot.refusal import Refusal


def start(play: Action) -> None:
    battle = play.state
    if unready := [seat.name for seat in battle.seats if seat.id not in battle.forces]:
        raise Refusal(f"Every player needs an army first. Still to choose: {listed(unready)}.")
    for rule in in_force(battle, "objection"):
        if objection := rule.objection(battle):
            raise Refusal(objection)
    battle.phase, battle.layout = "Deployment", battle.ground
    goal = victory.goal(battle) or (
        f"The first to {victory.needed(battle)} victory points (VP) wins, or else the leader after "
        f"turn {battle.figure('victory-points', 'last_turn')}."
    )
    play.announce("terms", f"{goal} Optional rules: {agreeing.agreed_rules(battle)}.")
    play.then(
        victory.PlaceObjectives(),
        Cue(moment="battle"),
        Deployment(),
        Cue(moment="deployed"),
        Turn(),
    )


class Deployment(Stage, tag="ne.deployment"):
    def sides(self, play: Action) -> list[int]:
        """Those that have anything to deploy, in order."""
        battle, first = play.state, play.state.mission.deploys_first
        if first is None:
            first = enemy_of(roll_off(play, "Roll-off to deploy last", None))
        for side in (0, 1):
            hold_back_the_rest(battle, side)
        return [side for side in (first, enemy_of(first)) if deployable(battle, side)]

    def as_usual(self, play: Action) -> None:
        play.then(*map(table_of(play.state).deployment, self.sides(play)))


class Phase(Step, tag="ne.phase"):
    name: str

    def run(self, play: Action) -> None:
        play.state.phase = self.name


def _phase(name: str, opening: Moment) -> tuple[Step, Step]:
    return Phase(name=name), Cue(moment=opening)


class Turn(Step, tag="ne.turn"):
    def run(self, play: Action) -> None:
        battle = play.state
        battle.turn += 1
        battle.phase, battle.fights = "Orders", {}
        battle.troops = {unit: troops.afresh() for unit, troops in battle.troops.items()}
        table_of(battle).show(play, TURN, bold(f"Turn {battle.turn}"))
        play.then(
            Cue(moment="turn"),
            OrdersPhase(),
            Cue(moment="orders sealed"),
            Initiative(),
            Cue(moment="initiative"),
            MoveAndFight(),
            Turn(),
        )


class MoveAndFight(Step, tag="ne.battle"):
    """The rest of a turn, once it is known who starts."""

    def run(self, play: Action) -> None:
        first, initiative = play.state.first, play.state.initiative or 0
        play.then(
            *_phase("Movement", "movement"),
            FallBack(),
            NextMove(side=first),
            Cue(moment="end of movement"),
            *_phase("First Fire", "first fire"),
            NextShot(segment="first fire", side=initiative),
            *_phase("Close combat", "close combat"),
            CloseCombat(),
            *_phase("Advance fire", "advance fire"),
            NextShot(segment="advance", side=initiative),
            *_phase("End Phase", "end phase"),
            Rally(),
            victory.Objectives(),
            victory.Verdict(),
        )

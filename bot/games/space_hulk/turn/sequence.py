"""The turn sequence: the boarders, the defenders, then the mission status phase."""

from bot.engine.events import TURN
from bot.engine.state import enemy_of
from bot.engine.steps import Step
from bot.engine.wording import bold
from bot.games.space_hulk.combat.fallen import give_up
from bot.games.space_hulk.combat.overwatch import Overwatch
from bot.games.space_hulk.hulk import Game
from bot.games.space_hulk.points import commands
from bot.games.space_hulk.turn.activation import Activate
from bot.games.space_hulk.turn.arrivals import Arrive
from bot.games.space_hulk.turn.counter import draw_counter
from bot.games.space_hulk.turn.hordes import reinforce
from bot.games.space_hulk.turn.urges import closing_urges, opening_urges, refresh
from bot.games.space_hulk.turn.verdict import finish, judge
from bot.games.space_hulk.unseen.blips import Spot
from bot.games.space_hulk.unseen.stealth import Swap, cloak_unseen


class BeginTurn(Step, tag="sh.begin-turn"):
    side: int

    def run(self, play: Game) -> None:
        hulk, side = play.state, self.side
        hulk.turn += side == hulk.boarders
        hulk.side, hulk.active, hulk.armies[side].focus = side, None, None
        title = f"Turn {hulk.turn} of {hulk.mission.turns}"
        play.announce(TURN, f"{bold(title)}: {hulk.side_name(side)}", shows_board=True)
        for model in hulk.team(side):
            refresh(hulk, model)
        cloak_unseen(play)
        reinforce(play, side)
        opening = (Spot(), Overwatch(), Swap(side=side), Arrive(side=side))
        play.then(*opening, *opening_urges(hulk, side), Activate(side=side), WindDown(side=side))
        if commands(hulk, side):
            draw_counter(play, side)


class WindDown(Step, tag="sh.wind-down"):
    side: int

    def run(self, play: Game) -> None:
        play.then(*closing_urges(play.state, self.side), EndTurn(side=self.side))


class EndTurn(Step, tag="sh.end-turn"):
    side: int

    def run(self, play: Game) -> None:
        hulk, side = play.state, self.side
        for model in hulk.team(side):
            model.side, model.entranced = model.owner, False
            model.free_shot, model.missed = False, ""
            model.drop("stunned")
        for body in [body for body in hulk.fallen if body.model.side == side]:
            body.turns -= 1
            if not body.turns:
                give_up(play, body)
        if side != hulk.boarders:
            _mission_status(play)
        if judge(play):
            return
        if side != hulk.boarders and hulk.turn >= hulk.mission.turns:
            finish(play, side, "The boarders are out of time.")
            return
        cloak_unseen(play)
        play.then(Swap(side=side), BeginTurn(side=enemy_of(side)))


def _mission_status(play: Game) -> None:
    hulk = play.state
    hulk.fires = []
    for model in hulk.models.values():
        hulk.achieved |= "analysing" in model.flags
        model.drop("marked")

"""Deployment and a turn on the players' own table, which they only confirm."""

from bot.engine.form import Form
from bot.engine.state import Seat
from bot.engine.steps import Effect, Question
from bot.games.dark_millennium.battle import Action, Battle
from bot.games.dark_millennium.psychic import phase


class Deploy(Question, tag="dm.deploy"):
    beside = ("place", "strategy")

    def run(self, play: Action) -> None:
        play.state.armies[self.side].has_begun_deploying = True
        play.ask(self)

    def task(self, view: Battle) -> str:
        return "deploy"

    def answer(self, view: Battle, seat: Seat, form: Form) -> Effect:
        form.confirm("play", "Set up your army on your table.", "Deployed")
        return lambda play: play.announce("deployed", f"{view.side_name(self.side)} deployed.")


class TakeTurn(Question, tag="dm.take-turn"):
    beside = ("loss", "strategy", "place")

    def task(self, view: Battle) -> str:
        return "move, shoot and fight"

    def answer(self, view: Battle, seat: Seat, form: Form) -> Effect:
        prompt = "Move, shoot and fight on your table, and record any losses."
        form.confirm("play", prompt, "Start the psychic phase")

        def begin(play: Action) -> None:
            play.announce("fought", f"{view.side_name(self.side)} moved, shot and fought.")
            phase.open_phase(play)

        return begin

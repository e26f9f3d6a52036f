"""Rolling off, and the winner's choice of who moves first."""

from bot.dice.faces import counted
from bot.engine.form import Form
from bot.engine.state import Seat, enemy_of
from bot.engine.steps import Effect, Question
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.modifiers import applied, in_brackets, modifiers
from bot.games.netepic.rules import Case, Stage
from bot.games.netepic.tables import table_of


def roll_off(play: Action, prize: str, tie: int | None, *, modified: bool = False) -> int:
    """The side with the higher die. A tie goes to the side given, or is rolled again."""
    battle = play.state
    changes = [modifiers(battle, "initiative", Case(side)) if modified else [] for side in (0, 1)]
    ties = 0
    while True:
        totals = [applied(play.roll_figure("initiative", "dice", by=s), changes[s]) for s in (0, 1)]
        rolls = (f"{battle.side_name(s)} {totals[s]}{in_brackets(changes[s])}" for s in (0, 1))
        winner = tie if totals[0] == totals[1] else totals.index(max(totals))
        if winner is not None:
            again = f", after {counted(ties, 'tie')}" * bool(ties)
            tied = " A tie goes to the side that did not have it." * (totals[0] == totals[1])
            play.announce("roll-off", f"{prize}: {', '.join(rolls)}{again}.{tied}")
            return winner
        ties += 1


class Initiative(Stage, tag="ne.initiative"):
    def as_usual(self, play: Action) -> None:
        before = play.state.initiative
        tie = None if before is None else enemy_of(before)
        play.then(ChooseWhoStarts(side=roll_off(play, "Initiative", tie, modified=True)))


class ChooseWhoStarts(Question, tag="ne.choose-who-starts"):
    """Put to the side that has won the initiative."""

    def task(self, view: Epic) -> str:
        return "choose who moves first"

    def answer(self, view: Epic, seat: Seat, form: Form) -> Effect:
        prompt = "You have the initiative, and so fire first. Who moves first?"
        first = (
            self.side if form.whether("play", prompt, "We do", "They do") else enemy_of(self.side)
        )

        def choose(play: Action) -> None:
            play.state.initiative, play.state.first = self.side, first
            mover = "" if first == self.side else f"{view.side_name(first)} "
            text = f"{view.side_name(self.side)} has the initiative, and {mover}moves first."
            table_of(play.state).show(play, "initiative", text)

        return choose

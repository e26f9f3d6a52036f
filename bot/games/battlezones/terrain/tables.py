"""Another table, for a battlezone that needs terrain which this one lacks."""

from bot.editions import scoring
from bot.editions.tables.chores import Chore
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.state import Seat
from bot.engine.steps import Effect, Question
from bot.engine.wording import bold
from bot.games.battlezones.warzone import Action, Warzone
from bot.tabletop.ground.layout import Layout


class OfferTables(Chore, Question, tag="bz.offer-tables"):
    """Before deployment."""

    lacking: str
    tables: list[Layout]
    may_keep: bool = True

    def do(self, play: Action) -> None:
        play.ask(self)

    def delegate(self, play: Action) -> None:
        play.announce("layout", f"Set out some {self.lacking} on your table.")

    def task(self, view: Warzone) -> str:
        return "choose a table for the battlezone"

    def answer(self, view: Warzone, seat: Seat, form: Form) -> Effect:
        options = [Option("keep", "Keep this table", view.ground)] * self.may_keep
        options += [Option(table.title.lower(), table.title, table) for table in self.tables]
        ground = form.choice(
            "play", f"The table has no {self.lacking}. Which do you play on?", options
        )

        def lay_out(play: Action) -> None:
            play.state.layout = ground
            scoring.lay_objectives(play.state)
            play.announce("layout", f"The table is {bold(ground.title)}.", shows_board=True)

        return lay_out

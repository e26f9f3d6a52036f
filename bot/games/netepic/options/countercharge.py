"""Those of a charged detachment who are not engaged may close with the chargers."""

from bot.engine.form import Form
from bot.engine.state import Seat
from bot.engine.steps import Effect, Question
from bot.engine.wording import bold
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.modifiers import may
from bot.games.netepic.rules import Cue, Rule
from bot.games.netepic.tables import table_of
from bot.tabletop.units import Model, Unit

KEY = "countercharge"


def free_to_close(view: Epic, unit: Unit) -> list[Model]:
    """Its models that are unengaged, and able to move."""
    if view.troops[unit.id].order == "fall back":
        return []
    engaged = table_of(view).engaged()
    able = (m for m in unit.living if may(view, "move", m) and not view.stand(m).has("static"))
    return [model for model in able if model.id not in engaged]


class Countercharges(Rule, key=KEY):
    def at(self, play: Action, cue: Cue) -> None:
        if cue.moment == "charged" and cue.unit and cue.foe:
            side = play.state.units[cue.foe].side
            play.then(Countercharge(side=side, unit=cue.foe, charger=cue.unit))


class Countercharge(Question, tag="ne.countercharge"):
    unit: int
    charger: int

    def _free(self, view: Epic) -> list[Model]:
        return free_to_close(view, view.units[self.unit])

    def _is_possible(self, view: Epic) -> bool:
        table, chargers = table_of(view), view.units[self.charger].living
        # Snap fire may have left no melee to join.
        met = any({a.unit, b.unit} == {self.unit, self.charger} for a, b in table.contacts)
        return met and table.may_close(self._free(view), chargers, view.figure(KEY, "move"))

    def run(self, play: Action) -> None:
        if self._is_possible(play.state):
            play.ask(self)

    def task(self, view: Epic) -> str:
        return "countercharge, or not"

    def answer(self, view: Epic, seat: Seat, form: Form) -> Effect:
        unit, charger = view.units[self.unit], view.units[self.charger]
        prompt = f"Do the unengaged stands of {bold(unit.name)} close with {bold(charger.name)}?"
        if not (self._is_possible(view) and form.whether("play", prompt, "Countercharge", "Stay")):
            return lambda play: play.announce("stayed", f"{unit.name} did not countercharge.")
        reach = view.figure(KEY, "move")
        close = table_of(view).close_in(form, self._free(view), charger.living, reach)
        return lambda play: play.announce(
            KEY, f"{bold(unit.name)} countercharged: {close(play)} more in contact."
        )

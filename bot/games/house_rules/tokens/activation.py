"""A token is given to a unit, which then has its four phases."""

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.state import Seat
from bot.engine.steps import Effect, Question
from bot.engine.wording import bold, listed
from bot.games.house_rules.battle import Action, Fray
from bot.games.house_rules.tokens import bag, characters
from bot.tabletop.units import Unit

PHASES = ("movement", "psychic", "shooting", "assault")
# A field that is never put to a player. Whoever answers for him sets it, to give only the token.
LATER = "later"


class Activate(Question, tag="hr.activate"):
    def run(self, play: Action) -> None:
        match play.state.waiting(self.side):
            case [last]:
                begin(play, [last])
            case _:
                play.ask(self)

    def task(self, view: Fray) -> str:
        return "activate a unit"

    def answer(self, view: Fray, seat: Seat, form: Form) -> Effect:
        options: list[Option[Unit | None]] = [
            unit.option(
                _detail(view, unit),
                f"{unit.name} has acted in this turn." if unit.id in view.acted else "",
            )
            for unit in view.units_of(self.side)
            if unit.alive
        ]
        if not view.waiting(self.side):
            options.append(Option("pass", "No unit is left to act", None))
        dice = f" Your psychic dice: {view.pools[self.side]}." if view.psykers else ""
        if not (unit := form.choice("unit", f"Your token. Which unit acts?{dice}", options)):
            return lambda play: setattr(play.state, "in_hand", None)
        party = [unit, *company(view, form, unit)]
        order = None
        if LATER in form.answers:
            form.confirm(LATER, "Its orders are asked for next.", "Activate")
        elif all(one.seat == seat.id for one in party):
            order = view.sequence.first_move(view, form, party)

        def activate(play: Action) -> None:
            begin(play, party)
            if order:
                order(play)

        return activate


def _detail(view: Fray, unit: Unit) -> str:
    squad = characters.squad_of(view, unit)
    company = f"with {squad.name}" if squad and squad.id not in view.acted else ""
    fighting = "in combat" * bool(characters.opponents(view, unit))
    return ", ".join(filter(None, (view.condition(unit), company, fighting)))


def company(view: Fray, form: Form, unit: Unit) -> list[Unit]:
    if not (others := characters.companions(view, unit)):
        return []
    options: list[Option[list[Unit] | None]] = [
        Option("all", f"With {listed(other.name for other in others)}", others),
        *[Option("some", "With some of them…", None)] * (len(others) > 1),
        Option("alone", "Alone", []),
    ]
    prompt = f"Who acts with {bold(unit.name)}? Each takes one more token from the bag."
    chosen = form.choice("with", prompt, options)
    if chosen is None:
        return form.subset("some", "Which?", [other.option() for other in others])
    return chosen


def begin(play: Action, party: list[Unit], how: str = "activated") -> None:
    bag.give(play, party, how)
    play.then(*play.state.sequence.activation(play.state, party, PHASES))

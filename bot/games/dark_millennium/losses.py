"""Recording what happened to a unit, and what that does to its powers."""

from collections.abc import Iterator
from typing import Any

from bot.engine.events import EVERYONE
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.state import Seat
from bot.engine.steps import Effect, Question
from bot.engine.wording import bold, stopped
from bot.games.dark_millennium import dealing
from bot.games.dark_millennium.army import forces
from bot.games.dark_millennium.army.armies import Recruit
from bot.games.dark_millennium.battle import (
    Action,
    Battle,
    secret_powers,
    shed_powers,
    shown_powers,
)
from bot.games.dark_millennium.psychic import lasting
from bot.refusal import Refusal
from bot.tabletop.units import Unit

SYNONYMS = {"0": ("dead", "killed", "destroyed", "wiped out"), "hurt": ("wounded", "damaged")}
RECOVERIES = {"broken": "rallied", "absent": "back in action"}


def change(play: Action, unit: Unit, **condition: Any) -> None:
    for name, value in condition.items():
        setattr(unit, name, value)
    back = [word for name, word in RECOVERIES.items() if condition.get(name) is False]
    now = ", ".join(filter(None, (*back, unit.condition))) or "unharmed"
    play.announce("loss", f"{bold(unit.name)}: {now}.")
    settle(play, unit)
    if play.state.stage == "debrief":
        ask_to_confirm(play)


def settle(play: Action, unit: Unit) -> None:
    """Bring powers into line with what is left of a unit."""
    if unit.id in play.state.psykers and unit.alive:
        match_powers_to_mastery(play, unit)
    lasting.settle(play)


def reinforce(play: Action, fallen: Unit) -> Unit:
    """The fallen unit stays on the list, so that the enemy can score for both."""
    battle = play.state
    psyker = battle.psykers.get(fallen.id)
    recruit = Recruit(
        **{**fallen.model_dump(), "name": fallen.own_name, "commander": False}, psyker=psyker
    )
    unit = forces.enlist(battle, battle.seat(fallen.seat), recruit)
    if psyker:
        battle.psykers[unit.id].refresh()
        dealing.add_psyker_piles(play, unit)
        for pile in (secret_powers, shown_powers, shed_powers):
            play.move_all(pile(fallen), pile(unit))
    settle(play, unit)
    return unit


def match_powers_to_mastery(play: Action, unit: Unit) -> None:
    battle = play.state
    mastery, shed_at = battle.mastery(unit), battle.psykers[unit.id].shed_at
    for level in range(len(battle.powers(unit)), mastery, -1):
        power = play.pick(battle.powers(unit), EVERYONE)
        shed_at[power] = level
        lasting.forget(play, unit, power, pile=shed_powers(unit))
    for power in battle.cards(shed_powers(unit)):
        if shed_at[power] <= mastery:
            play.announce("regained", stopped(f"{unit.name} regained {bold(battle.title(power))}"))
            play.move([power], shed_powers(unit), shown_powers(unit))


def conditions(view: Battle, unit: Unit) -> Iterator[Option[dict[str, Any]]]:
    def option(key: str, label: str, **condition: Any) -> Option[dict[str, Any]]:
        same = all(getattr(unit, name) == value for name, value in condition.items())
        why_not = f"That is how {unit.name} stands already." if same else ""
        synonyms = SYNONYMS.get(key, ())
        return Option(key, label.capitalize(), condition, why_not=why_not, synonyms=synonyms)

    if unit.is_single:
        yield option("hurt", unit.hurt_word, models=1, hurt=True)
        yield option("0", unit.lost_word, models=0)
        yield option("1", "unharmed", models=1, hurt=False)
    else:
        for left in (*range(unit.models, 0, -1), 0, *range(unit.models + 1, unit.size + 1)):
            yield option(str(left), f"{left} left" if left else unit.lost_word, models=left)
    if unit.alive and not unit.is_vehicle:
        yield option("broken", "broken", broken=True)
        yield option("rallied", "rallied", broken=False)
    if unit.alive and unit.id in view.psykers:
        yield option("absent", "out of action or off the table", absent=True)
        yield option("back", "back in action", absent=False)


def record_loss(view: Battle, seat: Seat, form: Form) -> Effect:
    options = [unit.option() for unit in view.units.values()]
    if not options:
        raise Refusal("No units are listed yet. More… can add one, even in mid-battle.")
    unit = form.choice("unit", "Which unit's losses?", options)
    prompt = f"What became of {bold(unit.name)}? Recorded so far: {unit.condition or 'unharmed'}."
    condition = form.choice("now", prompt, list(conditions(view, unit)))

    def record(play: Action) -> None:
        play.announce("recorded", f"{seat.name} recorded a change.")
        change(play, unit, **condition)

    return record


class ConfirmLosses(Question, tag="dm.confirm-losses"):
    beside = ("loss",)

    def task(self, view: Battle) -> str:
        return "confirm the losses"

    def answer(self, view: Battle, seat: Seat, form: Form) -> Effect:
        prompt = "Check that every loss and broken squad is recorded. Missions are revealed next."
        form.confirm("play", prompt, "The losses are right")
        return lambda play: play.announce(
            "ready", f"{view.side_name(self.side)} confirmed the losses."
        )


def ask_to_confirm(play: Action) -> None:
    """Ask each side that is not being asked, so that nobody is held to a list that has changed."""
    asked = [decision.question for decision in play.state.decisions]
    play.ask(*(one for side in (0, 1) if (one := ConfirmLosses(side=side)) not in asked))

"""The movement phase: a player orders one unit after another."""

from functools import partial

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.lazy import Lazy
from bot.engine.state import Seat, enemy_of
from bot.engine.steps import Effect, Question, Step
from bot.engine.wording import bold
from bot.games.dark_millennium.battle import Action, Battle
from bot.games.dark_millennium.measured import modifiers
from bot.games.dark_millennium.measured.fights import morale
from bot.games.dark_millennium.measured.modifiers import stat
from bot.games.dark_millennium.measured.moves import (
    compulsory,
    crews,
    domes,
    reserves,
    transports,
)
from bot.games.dark_millennium.measured.moves.charging import in_charge_range
from bot.games.dark_millennium.measured.moves.orders import Orders
from bot.tabletop.geometry import TOUCH, bearing, in_arc, within
from bot.tabletop.sighting.rangefinder import Rangefinder
from bot.tabletop.units import Unit


class OpenMovement(Step, tag="dm.open-movement"):
    def run(self, play: Action) -> None:
        battle = play.state
        battle.wear_off("movement-begins", battle.active)
        for unit in battle.acting(battle.active):
            if battle.arrivals.get(unit.id) == "flank-waiting":
                test_flank_march(play, unit)
            elif unit.present:
                compulsory.compel(play, unit)


def test_flank_march(play: Action, unit: Unit) -> None:
    result = morale.test(play, unit, own=True)
    play.state.arrivals[unit.id] = "flank" if result.passed else "flank-waiting"
    fate = (
        bold("can come on from the left or right edge") if result.passed else "is still on its way"
    )
    play.announce("flank", f"{unit.name} {result} and {fate}.")


def why_not_order(view: Battle, unit: Unit) -> str:
    if view.arrivals.get(unit.id) == "flank-waiting":
        return f"{unit.name} is still on its flank march."
    if unit.broken:
        return f"{unit.name} is broken."
    if view.conduct(unit).ordered:
        return f"{unit.name} has had its orders in this turn."
    return transports.why_not_leave(view, unit)


class Manoeuvre(Question, tag="dm.manoeuvre"):
    beside = ("strategy",)

    def task(self, view: Battle) -> str:
        return "move"

    def answer(self, view: Battle, seat: Seat, form: Form) -> Effect:
        enemies = Rangefinder(view.on_table(enemy_of(self.side)))
        options: list[Option[Unit | None]] = [
            Lazy(
                f"u{unit.id}",
                unit.name,
                unit,
                partial(_remark, view, unit, enemies),
                partial(why_not_order, view, unit),
            )
            for unit in view.acting(self.side)
        ]
        options.append(Option("pass", "End movement", None, synonyms=("end", "done")))
        unit = form.choice("unit", "Who moves?", options)
        if unit is None:
            return lambda play: play.announce("halted", f"{seat.name} ended the movement phase.")
        order = reserves.ask(view, form, unit) if unit.absent else Orders(view, form, unit).ask()

        def obey(play: Action) -> None:
            play.then(self)
            order(play)

        return obey


def _remark(view: Battle, unit: Unit, enemies: Rangefinder) -> str:
    if transport := view.ride_of(unit):
        return f"aboard {transport.name}"
    if unit.absent:
        return "in reserve"
    if enemies.ranges(unit.living, TOUCH):
        return "touching the enemy"
    return "in charge range" if in_charge_range(view, unit, enemies) else ""


class CloseMovement(Step, tag="dm.close-movement"):
    def run(self, play: Action) -> None:
        battle = play.state
        enemies = Rangefinder(battle.on_table(enemy_of(battle.active)))
        for unit in battle.acting(battle.active):
            if unit.present:
                crews.man_guns(play, unit)
                _turn_to_threat(battle, unit, enemies)
            elif battle.turn == battle.last_turn or battle.arrivals.get(unit.id) == "reinforcement":
                reserves.call_in(play, unit)
        domes.batter(play)
        _detect(play)


def _turn_to_threat(battle: Battle, unit: Unit, enemies: Rangefinder) -> None:
    """Troops that stood still turn to the nearest enemy, since turning is free."""
    conduct, models = (
        battle.conduct(unit),
        [m for m in unit.living if modifiers.can_turn(battle, m)],
    )
    if conduct.pace or conduct.turned or modifiers.is_driven(battle, unit.living[0]):
        return
    arc = battle.figure("to-hit", "arc")
    for _, foe in enemies.ranges(models)[:1]:
        for model in models:
            if not in_arc(model, foe.at, arc):
                model.facing = bearing(model.at, foe.at)


def _detect(play: Action) -> None:
    battle = play.state
    for unit in battle.on_table(enemy_of(battle.active)):
        if not unit.hidden:
            continue
        seekers = within(unit.living, battle.standing(battle.active), modifiers.HIGHEST)
        if any(within([seeker], unit.living, stat(battle, seeker, "I")) for seeker in seekers):
            unit.hidden = False
            play.announce("detected", f"{bold(unit.name)} was detected.")

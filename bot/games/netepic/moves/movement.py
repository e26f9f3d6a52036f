"""The Movement Phase: the sides take turns to turn up one counter and move that detachment."""

from functools import partial

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.state import Seat, enemy_of
from bot.engine.steps import Effect, Question, Step
from bot.engine.wording import bold
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.fire.snap_fire import SnapFire
from bot.games.netepic.modifiers import case_of, why_not
from bot.games.netepic.moves import strides, transports
from bot.games.netepic.records import Order
from bot.games.netepic.rules import Stage, in_force
from bot.games.netepic.tables import table_of
from bot.games.netepic.tables.table import Table
from bot.games.netepic.turn import orders
from bot.tabletop.asking.previews import Course, at_once
from bot.tabletop.movement.marching import March
from bot.tabletop.units import Unit


def why_not_activate(view: Epic, unit: Unit) -> str:
    troops, carrier = view.troops[unit.id], transports.carrier_of(view, unit)
    if troops.activated:
        return f"{unit.name} has been activated in this turn."
    if carrier and carrier.absent:
        return f"{carrier.name}, which carries {unit.name}, is off the table."
    ban = why_not(view, "activate", case_of(view, unit))
    return ban or ("" if troops.order else f"{unit.name} has no orders.")


def waiting(view: Epic, side: int) -> list[Unit]:
    return [unit for unit in view.alive(side) if not why_not_activate(view, unit)]


class FallBack(Stage, tag="ne.fall-back"):
    """Those on Fall Back move first, and nobody is asked."""

    def as_usual(self, play: Action) -> None:
        battle = play.state
        for unit in battle.alive():
            if (troops := battle.troops[unit.id]).order == "fall back":
                troops.activated = troops.fled = True
                if unit.present:
                    play.announce("fled", retreat(play, unit, "fall back"))


def retreat(play: Action, unit: Unit, order: Order) -> str:
    table, distance = table_of(play.state), strides.allowance(play.state, unit, order)
    pinned = order == "fall back" and table.engaged(pinned=True) & {m.id for m in unit.living}
    if pinned or not distance:
        return f"{bold(unit.name)} cannot get away."
    return f"{bold(unit.name)} {table.retreat(play, unit, distance)}."


class NextMove(Step, tag="ne.next-move"):
    side: int

    def run(self, play: Action) -> None:
        for side in (self.side, enemy_of(self.side)):
            if waiting(play.state, side):
                play.ask(Activate(side=side))
                return
        # Such as those whose transport never came on.
        for unit in play.state.alive():
            orders.reveal(play, unit)


class Activate(Question, tag="ne.activate"):
    beside = ("strategy",)

    def task(self, view: Epic) -> str:
        return "move a detachment"

    def answer(self, view: Epic, seat: Seat, form: Form) -> Effect:
        options: list[Option[Unit | None]] = [
            unit.option(orders.named(orders.known_order(view, unit)), why_not_activate(view, unit))
            for unit in view.alive(self.side)
        ]
        options.append(Option("pass", "All the rest stay", None, synonyms=("end", "done")))
        unit = form.choice("unit", "Who moves? That turns up its order.", options)
        move = _ask(table_of(orders.turned_up(view, unit)), form, unit) if unit else self._halt

        def activate(play: Action) -> None:
            play.then(NextMove(side=enemy_of(self.side)))
            if unit:
                orders.reveal(play, unit)
                play.state.troops[unit.id].activated = True
            move(play)

        return activate

    def _halt(self, play: Action) -> None:
        battle = play.state
        rest = [(unit, orders.reveal(play, unit)) for unit in waiting(battle, self.side)]
        for unit, _ in rest:
            battle.troops[unit.id].activated = True
        heading = f"The rest of the army of {battle.side_name(self.side)} stayed."
        play.announce("halted", "\n".join((heading, *orders.by_order(rest))))


def _ask(table: Table, form: Form, unit: Unit) -> Effect:
    view, order = table.view, table.view.troops[unit.id].order
    distance, rules = strides.allowance(view, unit, order), in_force(view, "actions")
    actions = [action for rule in rules for action in rule.actions(view, form, unit, "move")]
    if unit.present and (distance or actions):
        return strides.ask(table, form, unit, order, distance, actions)

    def stay(play: Action) -> None:
        where = f" {transports.why_absent(view, unit)}" * unit.absent
        play.announce("stayed", f"{strides.on_orders(play.state, unit)} stayed{where}.")

    if carrier := transports.carrier_of(view, unit):
        actions += _getting_out(table, unit, carrier, distance)
    elif distance and unit.absent:
        come_on = partial(_come_on, table, form, unit, distance, stay)
        if not actions:
            return come_on()
        actions.append(Option("edge", "Come on from the edge", come_on))
    if not actions:
        return stay
    prompt = f"What does {bold(unit.name)} do?"
    return form.choice("how", prompt, [*actions, Option("pass", "Stay", at_once(stay))])()


def _come_on(table: Table, form: Form, unit: Unit, distance: float, stay: Effect) -> Effect:
    march = table.come_on(form, unit, distance)

    def come_on(play: Action) -> None:
        assert march
        strides.arrive(play, unit, march, "came on")
        play.state.troops[unit.id].spent = 1
        play.then(*strides.after_moving(unit, ()))

    return come_on if march else stay


def _getting_out(table: Table, unit: Unit, carrier: Unit, distance: float) -> list[Option[Course]]:
    view = table.view
    if not distance or not (march := table.beside(unit, carrier)):
        return []
    left = distance * (1 - view.troops[carrier.id].spent) - strides.boarding_cost(view, carrier)
    detail = f"{view.ground.length(left)} left to move" if left > 0 else ""
    return [
        Option("out", "Get out", at_once(partial(_get_out, unit, carrier, march, left)), detail)
    ]


def _get_out(unit: Unit, carrier: Unit, march: March, left: float, play: Action) -> None:
    strides.arrive(play, unit, march, f"got out of {carrier.name}")
    if left > 0:
        play.then(
            SnapFire(side=enemy_of(unit.side), mover=unit.id),
            strides.MoveOn(side=unit.side, unit=unit.id, distance=round(left, 1)),
        )
    else:
        play.then(*strides.after_moving(unit, ()))

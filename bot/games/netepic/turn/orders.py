"""The Orders Phase: both sides at once lay a counter face down by each detachment."""

from collections.abc import Sequence
from typing import get_args

from bot.engine.form import Form
from bot.engine.state import Sealed, Seat
from bot.engine.steps import Effect, Question
from bot.engine.wording import bold, listed
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.modifiers import may
from bot.games.netepic.records import Order
from bot.games.netepic.rules import Stage, in_force
from bot.games.netepic.tables import table_of
from bot.tabletop.units import Unit

# A counter's sealed value is its place here.
ORDERS: tuple[Order, ...] = get_args(Order)
# The last is what a detachment gets if it is picked for no other.
USUAL: tuple[Order, ...] = ("first fire", "charge", "advance")
MEANINGS: dict[Order, str] = {
    "first fire": "They stand still, and shoot before the rest.",
    "charge": "They move double and can enter close combat, but do not shoot.",
    "dogfight": "They fight the enemy's fliers.",
}
# For a question whose only answer is to pass.
BLUFF = "You are asked so that the enemy cannot tell."


def counter(unit: Unit) -> str:
    return f"order/{unit.id}"


def named(order: Order) -> str:
    return order.title() or "no orders"


def known_order(view: Epic, unit: Unit) -> Order:
    """As far as this view shows it. Only a player's own view may be given."""
    sealed = view.sealed.get(counter(unit))
    return ORDERS[sealed.value] if sealed else view.troops[unit.id].order


def turned_up(view: Epic, unit: Unit) -> Epic:
    """A player's own view, as it will be once this counter is revealed."""
    troops = view.troops[unit.id].model_copy(update={"order": known_order(view, unit)})
    return view.model_copy(update={"troops": {**view.troops, unit.id: troops}})


def reveal(play: Action, unit: Unit) -> Order:
    troops = play.state.troops[unit.id]
    if troops.order == "sealed":
        troops.order = ORDERS[play.unseal(counter(unit))]
    return troops.order


def impose(battle: Epic, unit: Unit, order: Order) -> None:
    """In the open. A counter that it had is taken away unseen."""
    battle.sealed.pop(counter(unit), None)
    battle.troops[unit.id].order = order


def open_orders(view: Epic, unit: Unit) -> Sequence[Order]:
    if view.troops[unit.id].order == "fall back":
        return ("fall back",)
    if not may(view, "take orders", unit):
        return ("",)
    orders: Sequence[Order] = ("command",) if view.all_have(unit, "command") else USUAL
    for rule in in_force(view, "orders"):
        orders = rule.orders(view, unit, orders)
    return orders


def to_order(view: Epic, seat: int) -> list[Unit]:
    return [unit for unit in view.alive() if unit.seat == seat and open_orders(view, unit)[1:]]


def by_order(orders: Sequence[tuple[Unit, Order]]) -> list[str]:
    return [
        f"{bold(named(order))}: {listed(unit.name for unit, given in orders if given == order)}"
        for order in ORDERS
        if any(given == order for _, given in orders)
    ]


class OrdersPhase(Stage, tag="ne.orders-phase"):
    def as_usual(self, play: Action) -> None:
        battle = play.state
        for unit in battle.alive():
            if len(orders := open_orders(battle, unit)) == 1:
                impose(battle, unit, orders[0])
        seats = (seat for seat in battle.seats if to_order(battle, seat.id))
        play.ask(*(GiveOrders(side=seat.side, seat=seat.id) for seat in seats))


class GiveOrders(Question, tag="ne.give-orders"):
    sealed = True
    beside = ("strategy",)

    def task(self, view: Epic) -> str:
        return "give orders"

    def answer(self, view: Epic, seat: Seat, form: Form) -> Effect:
        table, units = table_of(view), to_order(view, seat.id)
        open_to = {unit.id: open_orders(view, unit) for unit in units}
        given: dict[int, Order] = {}
        for order in ORDERS:
            free = [u for u in units if u.id not in given and order in open_to[u.id][:-1]]
            otherwise = [open_to[unit.id][-1] for unit in free]
            usual: Order = max(otherwise, key=otherwise.count, default="advance")
            prompt = (
                f"Which get {bold(named(order))} orders? {MEANINGS.get(order, '')} "
                f"Any that you never pick get {named(usual)}."
            )
            options = [
                unit.option(table.whereabouts(unit) if own == usual else f"or else {named(own)}")
                for unit, own in zip(free, otherwise, strict=True)
            ]
            for unit in form.subset(order.replace(" ", "-"), prompt, options):
                given[unit.id] = order
        orders = [(unit, given.get(unit.id, open_to[unit.id][-1])) for unit in units]
        lines = ("The enemy sees each order only when its detachment acts.", *by_order(orders))
        form.confirm("confirm", "\n".join(lines), "Seal the orders")

        def seal(play: Action) -> None:
            for unit, order in orders:
                values = [ORDERS.index(one) for one in open_to[unit.id]]
                play.state.sealed[counter(unit)] = Sealed(
                    seen_by=unit.side, value=ORDERS.index(order), low=min(values), high=max(values)
                )
                play.state.troops[unit.id].order = "sealed"
            play.announce("sealed", f"{seat.name} sealed the orders.")

        return seal

"""One detachment's move: how far it may go, and what follows from going."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from math import dist

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.scene import Arrow, Point
from bot.engine.state import Seat, enemy_of
from bot.engine.steps import Effect, Question, Step
from bot.engine.wording import bold
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.fire.snap_fire import SnapFire
from bot.games.netepic.flags import flag
from bot.games.netepic.modifiers import case_of, may, modified, modifiers, unrounded, why_not
from bot.games.netepic.moves import transports
from bot.games.netepic.records import Order
from bot.games.netepic.rules import Cue
from bot.games.netepic.tables import table_of
from bot.games.netepic.tables.table import Leeway, Stride, Table
from bot.games.netepic.turn import orders
from bot.tabletop.asking.previews import Course, at_once
from bot.tabletop.geometry import along
from bot.tabletop.movement.marching import March
from bot.tabletop.units import Model, Unit

# The entry that says how many times its move each order allows.
DOUBLED: dict[Order, str] = {
    "charge": "charge",
    "command": "command-units",
    "fall back": "fall-back",
}
CHARGING: tuple[Order, ...] = ("charge", "command")
# How many places on each leg of a move the enemy may snap fire at.
GLIMPSES = 3


def allowance(view: Epic, unit: Unit, order: Order) -> float:
    """That of its slowest model."""
    pace = (
        view.figure(DOUBLED[order], "move_multiplier") if order in DOUBLED else order == "advance"
    )
    case = replace(case_of(view, unit), order=order)
    moves = (
        unrounded(view.stand(m).move, modifiers(view, "move", case_of(view, m)))
        for m in unit.living
    )
    if not pace or view.all_have(unit, "static") or not may(view, "move", unit):
        return 0
    return max(0, min(moves) * modified(view, "pace", case, pace))


def _free_to_move(table: Table, unit: Unit) -> list[Model]:
    pinned = table.engaged(pinned=True)
    return [m for m in unit.living if m.id not in pinned and may(table.view, "move", m)]


def can_set_off(view: Epic, unit: Unit) -> bool:
    """Whether all of it is free to move, on the orders that it has."""
    is_free = len(_free_to_move(table_of(view), unit)) == unit.models
    return unit.present and is_free and allowance(view, unit, view.troops[unit.id].order) > 0


def why_not_charge(view: Epic, unit: Unit, order: Order, enemy: Unit) -> str:
    if order not in CHARGING:
        return f"{unit.name} needs Charge orders to enter close combat."
    if (view.kind(unit) == "flier") != (view.kind(enemy) == "flier"):
        return "Fliers fight in close combat only with each other."
    return why_not(view, "charge", case_of(view, unit, enemy))


def ask(
    table: Table,
    form: Form,
    unit: Unit,
    order: Order,
    distance: float,
    actions: Sequence[Option[Course]] = (),
) -> Effect:
    view, movers = table.view, _free_to_move(table, unit) if distance > 0 else []
    boarding = _boarding(table, unit, distance) if len(movers) == unit.models else ()
    leeway = Leeway(
        unit,
        movers,
        distance,
        partial(why_not_charge, view, unit, order),
        [*boarding, *actions],
        go=lambda stride: partial(go, unit, stride, distance),
        stay=partial(stay, unit),
        order=order.title(),
    )
    return table.move(form, leeway)


def stay(unit: Unit, play: Action) -> None:
    play.announce("stayed", f"{on_orders(play.state, unit)} stayed.")


def on_orders(view: Epic, unit: Unit) -> str:
    order = view.troops[unit.id].order
    is_shown = view.turn and order != "sealed"
    return bold(unit.name) + f" ({orders.named(order)})" * bool(is_shown)


def _boarding(table: Table, unit: Unit, distance: float) -> Iterator[Option[Course]]:
    view = table.view
    carriers = [one for one in view.on_table(unit.side) if transports.fits(view, unit, one)]
    for carrier in table.may_reach(unit.living, carriers, distance):
        reach = distance - boarding_cost(view, carrier)
        if reach >= 0 and table.may_reach(unit.living, [carrier], reach):
            board = at_once(partial(_board, unit, carrier))
            near = "" if view.measured else f"within {view.ground.length(reach)}"
            yield Option(f"board-{carrier.id}", f"Board {carrier.name}", board, near)


def boarding_cost(view: Epic, carrier: Unit) -> int:
    saved = modified(view, "boarding", case_of(view, carrier))
    return max(0, view.figure("transports", "boarding") - saved)


def _board(unit: Unit, carrier: Unit, play: Action) -> None:
    battle = play.state
    table_of(battle).trace(play, Arrow(kind="move", path=(unit.at, carrier.at), side=unit.side))
    battle.part(unit.living)
    battle.troops[unit.id].spent = 1
    play.announce("boarded", f"{on_orders(battle, unit)} boarded {bold(carrier.name)}.")
    # It has not left its place yet, and a path ends where the detachment stands.
    way = (carrier.at, unit.at) if battle.measured else ()
    play.then(
        SnapFire(side=enemy_of(unit.side), mover=unit.id, way=glimpses(way)),
        Cue(moment="boarded", unit=unit.id, path=way),
        Embark(unit=unit.id, carrier=carrier.id),
    )


class Embark(Step, tag="ne.embark"):
    """Those who have lived through the run to their transport."""

    unit: int
    carrier: int

    def run(self, play: Action) -> None:
        unit, carrier = play.state.units[self.unit], play.state.units[self.carrier]
        if unit.alive and carrier.alive:
            transports.board(play.state, unit, carrier)
            flag(play.state, carrier, transports.OPENED)


def go(unit: Unit, stride: Stride, distance: float, play: Action) -> None:
    battle, (march, charged, contacts) = play.state, stride
    troops, movers = battle.troops[unit.id], _free_to_move(table_of(battle), unit)
    still = [model.id for model in unit.living if model not in movers]
    battle.part(movers)
    battle.contacts += [(one.id, other.id) for one, other in contacts]
    did, path = "moved", march.path if march else ()
    if march:
        march.apply(unit.living)
        troops.spent = min(1, troops.spent + march.cost / distance)
        play.trace(Arrow(kind="move", path=path if path[1:] else path * 2, side=unit.side))
        did = f"moved {battle.ground.length(march.cost)} to {battle.ground.cell_of(unit.at)}"
    if charged:
        troops.charged, did = charged.id, f"charged {bold(charged.name)}"
    play.announce("moved", f"{on_orders(battle, unit)} {did}.")
    if not march or march.cost or charged:
        play.then(*after_moving(unit, path, charged, still))


def go_unseen(unit: Unit, errand: Step, play: Action) -> None:
    """A move on the players' own table, and what it is for once the enemy and the ground allow."""
    play.then(errand)
    go(unit, Stride(), 0, play)


def after_moving(
    unit: Unit, path: Sequence[Point], charged: Unit | None = None, still: Sequence[int] = ()
) -> list[Step]:
    return [
        SnapFire(side=enemy_of(unit.side), mover=unit.id, way=glimpses(path)),
        Cue(moment="moved", unit=unit.id, path=tuple(path), models=tuple(still)),
        Cue(moment="charged", unit=unit.id, foe=charged.id)
        if charged
        else Cue(moment="halted", unit=unit.id),
    ]


def glimpses(path: Sequence[Point], a_leg: int = GLIMPSES) -> tuple[Point, ...]:
    """The latest first, without the end."""
    legs = pairwise(path)
    places = (along(a, b, dist(a, b) * step / a_leg) for a, b in legs for step in range(a_leg))
    return tuple(places)[::-1]


def arrive(play: Action, unit: Unit, march: March, did: str) -> None:
    """Put it on the table, from reserve or out of a transport."""
    battle = play.state
    battle.settle(unit, march)
    if carrier := transports.carrier_of(battle, unit):
        flag(battle, carrier, transports.OPENED)
    battle.troops[unit.id].aboard = None
    if march.spots:
        play.trace(Arrow(kind="move", path=(march.path[0], unit.at), side=unit.side))
        did += f" at {battle.ground.cell_of(unit.at)}"
    play.announce("arrived", f"{on_orders(battle, unit)} {did}.")


def move_on(play: Action, unit: Unit, share: float = 1) -> None:
    """Next it may make its move, or that share of it, on the orders that it now has."""
    distance = allowance(play.state, unit, play.state.troops[unit.id].order) * share
    play.then(MoveOn(side=unit.side, unit=unit.id, distance=round(distance, 1)))


class MoveOn(Question, tag="ne.move-on"):
    """A further move, of a given length."""

    unit: int
    distance: float

    def run(self, play: Action) -> None:
        is_steady = play.state.troops[self.unit].order != "fall back"
        if play.state.units[self.unit].present and is_steady and self.distance > 0:
            play.ask(self)

    def task(self, view: Epic) -> str:
        return f"move {view.units[self.unit].name}"

    def answer(self, view: Epic, seat: Seat, form: Form) -> Effect:
        unit = view.units[self.unit]
        if not unit.present:
            return lambda play: None
        return ask(table_of(view), form, unit, view.troops[unit.id].order, self.distance)

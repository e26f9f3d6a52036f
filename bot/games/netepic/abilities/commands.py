"""Abilities that limit orders, change them, or add to what they allow."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.steps import Effect, Step
from bot.engine.wording import bold
from bot.games.netepic.abilities.holding import Held, borne, has, held
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.fire import volleys
from bot.games.netepic.fire.aiming import Aiming
from bot.games.netepic.fire.segments import FIRING, FireOnce
from bot.games.netepic.flags import flag, flagged, unflag
from bot.games.netepic.modifiers import case_of
from bot.games.netepic.moves import strides
from bot.games.netepic.records import Deed, Mark, Order
from bot.games.netepic.rules import Case, Rule
from bot.games.netepic.tables import table_of
from bot.games.netepic.turn import orders
from bot.tabletop.asking.previews import Course, at_once
from bot.tabletop.units import Unit

HAS_CHANGED, ON_THE_FLY = "changed an order", "on the fly"
BANS: dict[Deed, tuple[Literal["on foot", "no objectives"], str]] = {
    "board": ("on foot", "uses no transports"),
    "hold objectives": ("no objectives", "cannot hold objectives"),
}


class Commands(Rule, key="orders"):
    def orders(self, view: Epic, unit: Unit, usual: Sequence[Order]) -> Sequence[Order]:
        if not view.card_of(unit).card.abilities:
            return usual
        if "command" in usual:
            # These need an order of their own for their gifts to work.
            if borne(view, unit.living[0], "marksman"):
                return ("first fire", "command")
            if borne(view, unit.living[0], "frenzy"):
                return ("charge", "command")
        barred = {
            "first fire": has(view, "no first fire", unit) and not has(view, "calms", unit),
            "advance": has(view, "no advance", unit),
        }
        return [order for order in usual if not barred.get(order)] or usual

    def forbids(self, view: Epic, deed: Deed, case: Case) -> str:
        is_late = (
            deed == "fire" and case.unit and view.troops[case.unit.id].order in FIRING["advance"]
        )
        if is_late and held(view, "no advance", case):
            return "It shoots only on First Fire orders."
        gives, why = BANS.get(deed, (None, ""))
        return f"{case.unit.name} {why}." if gives and case.unit and held(view, gives, case) else ""

    def actions(
        self, view: Epic, form: Form, unit: Unit, instead_of: Literal["move", "fire"]
    ) -> Iterator[Option[Course]]:
        if not unit.present:
            return
        if instead_of == "fire":
            yield from _barrages(view, form, unit)
            return
        given = orders.known_order(view, unit)
        if leader := _tactician(view, unit):
            for order in orders.open_orders(view, unit):
                if order != given:
                    change = at_once(partial(_change, unit, order, leader))
                    label = f"Change to {orders.named(order)}"
                    yield Option(f"order-{order.replace(' ', '-')}", label, change, leader.title)
        if given == "advance" and has(view, "fire on the fly", unit):
            yield Option(
                "on-the-fly", "Move, fire and move on", at_once(partial(_on_the_fly, unit))
            )


def _tactician(view: Epic, unit: Unit) -> Held | None:
    leaders = held(view, "changes orders", case_of(view, unit))
    free = (one for one in leaders if not flagged(view, view.units[one.bearer.unit], HAS_CHANGED))
    return has(view, "late orders", unit) or next(free, None)


def _change(unit: Unit, order: Order, leader: Held, play: Action) -> None:
    battle = play.state
    flag(battle, battle.units[leader.bearer.unit], HAS_CHANGED)
    orders.impose(battle, unit, order)
    play.announce("ability", f"{leader.title} puts {bold(unit.name)} on {orders.named(order)}.")
    strides.move_on(play, unit)


def _on_the_fly(unit: Unit, play: Action) -> None:
    battle = play.state
    penalty = battle.figure("snap-fire", "hit_penalty")
    battle.mark(unit, Mark(source=ON_THE_FLY, stat="hit", add=-penalty))
    play.announce("ability", f"{strides.on_orders(battle, unit)} fires on the fly.")
    play.then(
        TheRest(unit=unit.id),
        FireOnce(side=unit.side, unit=unit.id),
        TheRest(unit=unit.id, last=True),
    )


class TheRest(Step, tag="ne.the-rest"):
    """Of an Advance move. The players' own table does not know how much of it is left."""

    unit: int
    last: bool = False

    def run(self, play: Action) -> None:
        battle, unit = play.state, play.state.units[self.unit]
        troops = battle.troops[unit.id]
        if self.last:
            unflag(battle, unit, ON_THE_FLY)
        if unit.present and troops.order == "advance":
            strides.move_on(play, unit, 1 - troops.spent)


def _barrages(view: Epic, form: Form, unit: Unit) -> Iterator[Option[Course]]:
    if not (one := has(view, "or barrage", unit)):
        return
    table = table_of(view)
    aiming = Aiming(table, unit)

    def declare(target: Unit) -> Effect:
        shell = {"barrage": one.entry.number("barrage_points")}
        shots = [
            replace(shot, weapon=shot.weapon.model_copy(update=shell))
            if shot.firer is one.bearer
            else shot
            for shot in aiming.shots(target, form)
        ]
        return volleys.declare(table, form, unit, shots)

    for target in aiming.in_reach:
        if view.kind(target) != "flier" and any(
            s.firer is one.bearer for s in aiming.shots(target)
        ):
            yield Option(
                f"barrage-{target.id}", f"Barrage: {target.name}", partial(declare, target)
            )

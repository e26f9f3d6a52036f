"""The First Fire and Advance segments, in which the sides take turns to fire one detachment."""

from functools import partial
from typing import Literal

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.lazy import Lazy
from bot.engine.state import Seat, enemy_of
from bot.engine.steps import Effect, Question, Step
from bot.engine.wording import bold
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.fire import volleys
from bot.games.netepic.fire.targets import aim, best_shots, why_idle
from bot.games.netepic.records import Order
from bot.games.netepic.tables import table_of
from bot.games.netepic.tables.table import Table
from bot.games.netepic.turn import orders
from bot.tabletop.units import Unit

Segment = Literal["first fire", "advance"]
FIRING: dict[Segment, tuple[Order, ...]] = {
    "first fire": ("first fire", "command"),
    "advance": ("advance", ""),
}


def why_not_fire(table: Table, unit: Unit, segment: Segment) -> str:
    troops = table.view.troops[unit.id]
    if troops.order not in FIRING[segment]:
        return f"{unit.name} is on {orders.named(troops.order)}, and does not fire in this segment."
    return f"{unit.name} has fired." if troops.fired else why_idle(table, unit)


class NextShot(Step, tag="ne.next-shot"):
    segment: Segment
    side: int
    # The sides that have ceased fire, and those that fire at will.
    ceased: frozenset[int] = frozenset()
    at_will: frozenset[int] = frozenset()
    begun: bool = False

    def run(self, play: Action) -> None:
        table = table_of(play.state)
        for side in (self.side, enemy_of(self.side)):
            units = () if side in self.ceased else play.state.on_table(side)
            if unit := next((u for u in units if not why_not_fire(table, u, self.segment)), None):
                if not self.begun:
                    play.announce("segment", bold(play.state.phase))
                after = self.model_copy(update={"side": enemy_of(side), "begun": True})
                if side in self.at_will:
                    play.then(after)
                    volleys.declare(table, None, unit, best_shots(table, unit))(play)
                else:
                    play.ask(Fire(side=side, after=after))
                return


class Fire(Question, tag="ne.fire"):
    after: NextShot

    beside = ("strategy",)

    def task(self, view: Epic) -> str:
        return f"fire a detachment on {orders.named(self.after.segment)} orders"

    def answer(self, view: Epic, seat: Seat, form: Form) -> Effect:
        table, after, own = table_of(view), self.after, {self.side}
        options: list[Option[Unit | NextShot]] = [
            Lazy(f"u{u.id}", u.name, u, why_not=partial(why_not_fire, table, u, after.segment))
            for u in view.on_table(self.side)
        ]
        at_will = after.model_copy(update={"side": self.side, "at_will": after.at_will | own})
        ceased = after.model_copy(update={"ceased": after.ceased | own})
        options.append(
            Option("all", "All fire at will", at_will, why_not=table.why_not_aim, featured=True)
        )
        options.append(Option("pass", "Cease fire", ceased, synonyms=("end", "done")))
        chosen = form.choice("firer", f"Who fires on {orders.named(after.segment)}?", options)
        if isinstance(chosen, NextShot):
            did = "ceased fire" if chosen is ceased else "has the rest fire at will"

            def go_on(play: Action) -> None:
                play.announce("ceased", f"{seat.name} {did}.")
                play.then(chosen)

            return go_on
        volley = aim(table, form, chosen)

        def fire(play: Action) -> None:
            play.state.troops[chosen.id].fired = True
            play.then(after)
            volley(play)

        return fire


class FireOnce(Question, tag="ne.fire-once"):
    """One detachment fires out of turn, if it has anything to fire at."""

    unit: int

    def run(self, play: Action) -> None:
        unit = play.state.units[self.unit]
        is_steady = play.state.troops[unit.id].order != "fall back"
        if unit.present and is_steady and not why_idle(table_of(play.state), unit):
            play.ask(self)

    def task(self, view: Epic) -> str:
        return f"fire with {view.units[self.unit].name}"

    def answer(self, view: Epic, seat: Seat, form: Form) -> Effect:
        unit = view.units[self.unit]
        if unit.present:
            return aim(table_of(view), form, unit)
        return lambda play: None

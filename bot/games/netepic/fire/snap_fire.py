"""A detachment on First Fire may shoot at one that is moving, in place of its usual shot.

A side is asked if any of its detachments could be on First Fire, so being asked tells nothing.
"""

from functools import cache, partial

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.lazy import Lazy
from bot.engine.scene import Point
from bot.engine.state import Seat
from bot.engine.steps import Effect, Question
from bot.engine.wording import bold
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.fire import volleys
from bot.games.netepic.fire.aiming import Aiming
from bot.games.netepic.fire.shots import Shot
from bot.games.netepic.modifiers import may
from bot.games.netepic.tables import table_of
from bot.games.netepic.tables.table import Table
from bot.games.netepic.turn import orders
from bot.tabletop.asking.previews import Course
from bot.tabletop.geometry import point
from bot.tabletop.units import Unit


def _when_at(unit: Unit, place: Point) -> Unit:
    across, down = place.x - unit.at.x, place.y - unit.at.y
    members = [
        model.model_copy(update={"at": point(model.at.x + across, model.at.y + down)})
        for model in unit.members
    ]
    return unit.model_copy(update={"members": members})


def _prospects(table: Table, shots: list[Shot]) -> str:
    """On the players' own table, what tells one firer from another is how far it shoots."""
    if table.view.measured:
        return volleys.prospects(table, shots)
    return f"range {table.view.ground.length(max(shot.weapon.range for shot in shots))}"


class SnapFire(Question, tag="ne.snap-fire"):
    mover: int
    # Places that it passed on its way to where it is, the latest first.
    way: tuple[Point, ...] = ()
    anti_air_only: bool = False

    def run(self, play: Action) -> None:
        table = table_of(play.state)
        if any(self.shots(table, watcher) for watcher in self._watchers(play.state)):
            play.ask(self)

    def _watchers(self, view: Epic) -> list[Unit]:
        mover = view.units[self.mover]
        return [
            unit
            for unit in view.on_table(self.side)
            if mover.present
            and view.troops[unit.id].order in ("sealed", "first fire")
            and not view.troops[unit.id].fired
            and may(view, "snap fire", unit, mover)
        ]

    def shots(self, table: Table, watcher: Unit, form: Form | None = None) -> list[Shot]:
        """At the last moment at which it has any."""
        mover = table.view.units[self.mover]
        aiming = Aiming(table, watcher, mover, self.anti_air_only)
        for place in (None, *self.way) if aiming.guns else ():
            then = _when_at(mover, place) if place else mover
            if table.may_reach(aiming.firers, [then], aiming.reach) and aiming.shots(then):
                return aiming.shots(then, form)
        return []

    def task(self, view: Epic) -> str:
        return f"snap fire at {view.units[self.mover].name}, or not"

    def answer(self, view: Epic, seat: Seat, form: Form) -> Effect:
        mover = view.units[self.mover]

        def option(watcher: Unit) -> Option[Course]:
            table = table_of(orders.turned_up(view, watcher))
            shots = cache(partial(self.shots, table, watcher))
            return Lazy(
                f"u{watcher.id}",
                watcher.name,
                partial(self._declare, table, form, watcher),
                lambda: _prospects(table, shots()) if shots() else "",
                lambda: "" if shots() else f"{watcher.name} has no shot at {mover.name}.",
            )

        ready = [u for u in self._watchers(view) if orders.known_order(view, u) == "first fire"]
        hold: Option[Course] = Option("pass", "Hold fire", lambda: lambda play: None)
        prompt = f"Who snap fires at {bold(mover.name)}? It gives up its shot in the Combat Phase."
        if not ready:
            prompt = f"None of yours can snap fire at {bold(mover.name)}. {orders.BLUFF}"
        return form.choice("firer", prompt, [*map(option, ready), hold])()

    def _declare(self, table: Table, form: Form, watcher: Unit) -> Effect:
        volley = volleys.declare(table, form, watcher, self.shots(table, watcher, form))

        def fire(play: Action) -> None:
            orders.reveal(play, watcher)
            play.state.troops[watcher.id].activated = True
            play.then(self)
            volley(play)

        return fire

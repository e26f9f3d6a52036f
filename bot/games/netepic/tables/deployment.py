"""Deployment on either table. Troops may start aboard the transports of their own card."""

from collections.abc import Sequence

from shapely.geometry.base import BaseGeometry

from bot.engine.form import Form
from bot.engine.scene import Point, Zone
from bot.engine.state import Seat
from bot.engine.steps import Effect, Question
from bot.engine.wording import bold, listed
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.modifiers import may
from bot.games.netepic.moves import transports
from bot.tabletop.asking import deploying, setting_down
from bot.tabletop.battlefield import spread_over
from bot.tabletop.geometry import nearest_in
from bot.tabletop.ground.layout import zone_shape
from bot.tabletop.units import Unit


def deployable(view: Epic, side: int) -> list[Unit]:
    units = (unit for unit in view.alive(side) if unit.id not in view.mission.posted)
    return [unit for unit in units if may(view, "deploy", unit)]


def hold_back_the_rest(battle: Epic, side: int) -> None:
    for unit in battle.alive(side):
        if not may(battle, "deploy", unit):
            battle.hold_back(unit)


def whereabouts(view: Epic, unit: Unit) -> str:
    return transports.why_absent(view, unit) or view.ground.cell_of(unit.at)


def mount(battle: Epic, unit: Unit) -> Unit | None:
    if not (carrier := transports.carrier_of(battle, unit)) and (
        carrier := transports.own_carrier(battle, unit)
    ):
        transports.board(battle, unit, carrier)
    return carrier


class Deploy(deploying.Deploy, tag="ne.deploy"):
    instead = "Aboard, or in reserve"

    def free(self, view: Epic) -> list[Unit]:
        return deployable(view, self.side)

    def line_up(self, play: Action) -> None:
        hold_back_the_rest(play.state, self.side)
        for unit in self.free(play.state):
            mount(play.state, unit)
        super().line_up(play)

    def whereabouts(self, view: Epic, unit: Unit) -> str:
        return whereabouts(view, unit)

    def starts_absent(self, view: Epic, unit: Unit) -> bool:
        return unit.absent

    def placed(self, battle: Epic, unit: Unit) -> None:
        battle.troops[unit.id].aboard = None

    def decline(self, play: Action, unit: Unit) -> None:
        if carrier := mount(play.state, unit):
            play.announce("reserve", f"{bold(unit.name)} starts aboard {carrier.name}.")
        else:
            super().decline(play, unit)


class Post(Deploy, tag="ne.post"):
    """A few detachments, in an area that a scenario gives."""

    units: list[int]
    area: Zone

    def free(self, view: Epic) -> list[Unit]:
        return [unit for unit in view.alive(self.side) if unit.id in self.units]

    def zone(self, view: Epic) -> BaseGeometry:
        return zone_shape(self.area)

    def line_up(self, play: Action) -> None:
        battle, units = play.state, self.free(play.state)
        for unit, place in zip(units, spread_over(self.area, len(units)), strict=True):
            if not mount(battle, unit):
                put_down(battle, unit, place, self.zone(battle))
        names = listed(unit.name for unit in units)
        play.announce("lined-up", f"Lined up, to be moved at will: {names}.", shows_board=True)


def put_down(battle: Epic, unit: Unit, place: Point, zone: BaseGeometry) -> None:
    """As near as there is room. With none, it waits in reserve."""
    battle.hold_back(unit)
    bounds = setting_down.wholly_in(zone, unit)
    if march := setting_down.anywhere(battle, unit, bounds, nearest_in(bounds, place)):
        battle.settle(unit, march)


def ask_aboard(view: Epic, form: Form, units: Sequence[Unit], prompt: str) -> list[Unit]:
    if not (options := [unit.option() for unit in units if transports.own_carrier(view, unit)]):
        form.confirm("play", prompt, "Deployed")
    chosen = form.subset("aboard", f"{prompt} Which start in their transports?", options)
    aboard = transports.riders(view, [unit for unit in units if unit in chosen])
    if left := [unit.name for unit in chosen if unit not in aboard]:
        form.confirm("confirm", f"There is no room left for {listed(left)}.", "Start on foot")
    return aboard


class SetUp(Question, tag="ne.set-up"):
    """On the players' own table."""

    # Those that a scenario brings on, if it is not the whole army.
    units: tuple[int, ...] = ()

    def task(self, view: Epic) -> str:
        return "deploy"

    def answer(self, view: Epic, seat: Seat, form: Form) -> Effect:
        posted = [view.units[number] for number in self.units]
        whom = listed(unit.name for unit in posted) if posted else "your army"
        units = posted or deployable(view, self.side)
        aboard = ask_aboard(view, form, units, f"Set up {whom} on your table.")

        def deploy(play: Action) -> None:
            for unit in aboard:
                mount(play.state, unit)
            play.announce("deployed", f"{view.side_name(self.side)} deployed.")

        return deploy

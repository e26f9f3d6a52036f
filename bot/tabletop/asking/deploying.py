"""Deployment: the bot lines an army up, and its player moves any unit that he wants elsewhere."""

from typing import Any, ClassVar

from shapely.geometry.base import BaseGeometry

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.play import Play
from bot.engine.state import Seat
from bot.engine.steps import Effect, Question
from bot.engine.wording import bold, listed
from bot.tabletop import templates
from bot.tabletop.asking import setting_down
from bot.tabletop.asking.previews import Course
from bot.tabletop.battlefield import Battlefield, spread_over
from bot.tabletop.units import Unit


class Deploy(Question):
    """A game gives it a tag, and changes what it must."""

    begun: bool = False

    # What a player may do with a unit instead of placing it.
    instead: ClassVar[str] = "Keep in reserve"

    def free(self, view: Any) -> list[Unit]:
        """The units that are the player's to place."""
        return [unit for unit in view.units_of(self.side) if unit.alive]

    def zone(self, view: Any) -> BaseGeometry:
        return setting_down.zone(view, self.side)

    def bounds(self, view: Any, unit: Unit) -> BaseGeometry:
        return setting_down.wholly_in(self.zone(view), unit)

    def whereabouts(self, view: Any, unit: Unit) -> str:
        return str(view.ground.cell_of(unit.at)) if unit.placed else "off the table"

    def starts_absent(self, view: Any, unit: Unit) -> bool:
        return unit.teleports

    def placed(self, battle: Any, unit: Unit) -> None:
        """What follows when a unit has been put down."""

    def decline(self, play: Play[Any], unit: Unit) -> None:
        play.state.hold_back(unit)
        play.announce("reserve", f"{bold(unit.name)} waits in reserve.")

    def others(self, view: Any, form: Form) -> list[Option[Course]]:
        """What else a player can do while deploying."""
        return []

    def finish(self, play: Play[Any]) -> None:
        play.announce("deployed", f"{play.state.side_name(self.side)} deployed.", shows_board=True)

    def run(self, play: Play[Any]) -> None:
        if not self.begun:
            self.line_up(play)
        play.ask(self.model_copy(update={"begun": True}))

    def line_up(self, play: Play[Any]) -> None:
        battle: Battlefield = play.state
        units = [unit for unit in self.free(battle) if not unit.placed]
        places = spread_over(battle.ground.zones[self.side], len(units))
        crowded_out = []
        for unit, place in zip(units, places, strict=True):
            if self.starts_absent(battle, unit):
                battle.hold_back(unit)
            elif march := setting_down.anywhere(battle, unit, self.bounds(battle, unit), place):
                battle.settle(unit, march)
            else:
                battle.hold_back(unit)
                crowded_out.append(unit.name)
        for unit in battle.on_table(self.side):
            self.placed(battle, unit)
        text = f"The army of {battle.side_name(self.side)} is lined up, to be moved at will."
        play.announce("lined-up", text, shows_board=True)
        if crowded_out:
            play.announce("reserve", f"In reserve for want of room: {listed(crowded_out)}.")

    def task(self, view: Any) -> str:
        return "deploy"

    def answer(self, view: Battlefield, seat: Seat, form: Form) -> Effect:
        options: list[Option[Unit | Course | None]] = [
            unit.option(self.whereabouts(view, unit)) for unit in self.free(view)
        ]
        options += self.others(view, form)
        options.append(Option("pass", "Deployed", None, synonyms=("done", "end")))
        unit = form.choice("unit", "Tap a unit to put it somewhere else.", options)
        if not isinstance(unit, Unit):
            return unit() if unit else self.finish
        march = setting_down.ask(view, form, unit, self.bounds(view, unit), self.instead)

        def deploy(play: Play[Any]) -> None:
            play.then(self)
            if march is None:
                self.decline(play, unit)
                return
            play.state.settle(unit, march)
            self.placed(play.state, unit)
            play.trace(templates.spotlight(unit))
            play.announce("placed", f"{bold(unit.name)} stands at {view.ground.cell_of(unit.at)}.")

        return deploy

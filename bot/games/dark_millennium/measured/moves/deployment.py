"""Deployment, with Forced Marches, passengers and Minderz."""

from functools import partial

from shapely.geometry.base import BaseGeometry

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.steps import Effect
from bot.engine.wording import bold
from bot.games.dark_millennium.battle import Action, Battle
from bot.games.dark_millennium.measured.moves import minderz, transports
from bot.tabletop.asking import deploying, setting_down
from bot.tabletop.asking.previews import Course
from bot.tabletop.units import Unit


class Deploy(deploying.Deploy, tag="dm.deploy-measured"):
    beside = ("strategy",)
    # After a Forced March, those that go beyond the usual zone are placed before any enemy.
    vanguard: bool = False

    def line_up(self, play: Action) -> None:
        if not self.vanguard:
            play.state.armies[self.side].has_begun_deploying = True
            super().line_up(play)

    def free(self, view: Battle) -> list[Unit]:
        """A unit that a card has placed or delayed stays as it is."""
        return [unit for unit in super().free(view) if not view.conduct(unit).ordered]

    def zone(self, view: Battle) -> BaseGeometry:
        depth = view.figure("forced-march", "forward") if self.vanguard else None
        return setting_down.zone(view, self.side, depth)

    def whereabouts(self, view: Battle, unit: Unit) -> str:
        transport = view.ride_of(unit)
        return f"aboard {transport.name}" if transport else super().whereabouts(view, unit)

    def others(self, view: Battle, form: Form) -> list[Option[Course]]:
        def load(transport: Unit, riders: list[Unit]) -> Effect:
            prompt = f"Who starts aboard {bold(transport.name)}?"
            rider = form.choice("rider", prompt, [unit.option() for unit in riders])

            def embark(play: Action) -> None:
                play.then(self)
                transports.embark(rider, transport, play)

            return embark

        riders: dict[int, list[Unit]] = {}
        for unit in () if self.vanguard else self.free(view):
            for transport in transports.with_room_for(view, unit):
                riders.setdefault(transport.id, []).append(unit)
        return [
            Option(f"load-{n}", f"Load {view.units[n].name}…", partial(load, view.units[n], units))
            for n, units in riders.items()
        ]

    def decline(self, play: Action, unit: Unit) -> None:
        if play.state.ride_of(unit):
            del play.state.arrivals[unit.id]
        super().decline(play, unit)

    def placed(self, battle: Battle, unit: Unit) -> None:
        minderz.follow(battle, unit)
        if self.vanguard:
            battle.note_conduct(unit, ordered=True)

    def task(self, view: Battle) -> str:
        return "deploy those on a Forced March" if self.vanguard else "deploy"

    def finish(self, play: Action) -> None:
        play.state.armies[self.side].has_deployed = not self.vanguard
        super().finish(play)

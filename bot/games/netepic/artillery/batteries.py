"""Counter-battery fire, and the fate of guns that are dug in."""

from collections.abc import Iterator
from functools import partial

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.lazy import Lazy
from bot.engine.state import Seat, enemy_of
from bot.engine.steps import Effect, Question
from bot.engine.wording import bold
from bot.games.netepic.armies.cards import Stand
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.damage import morale
from bot.games.netepic.fire import volleys
from bot.games.netepic.fire.aiming import Aiming
from bot.games.netepic.fire.shots import Shot
from bot.games.netepic.fire.targets import indirect_prospects
from bot.games.netepic.rules import Cue, Rule
from bot.games.netepic.tables import table_of
from bot.games.netepic.tables.table import Table

STATIC = "static-artillery"


def is_heavy(stand: Stand) -> bool:
    is_light = stand.has("light artillery") or stand.kind in ("infantry", "cavalry")
    return stand.kind in ("superheavy", "titan") or (stand.has("artillery") and not is_light)


class CounterBatteryFire(Rule, key="counter-battery-fire"):
    def at(self, play: Action, cue: Cue) -> None:
        if cue.moment == "shelled" and cue.unit:
            side = enemy_of(play.state.units[cue.unit].side)
            play.then(CounterBattery(side=side, battery=cue.unit))


class CounterBattery(Question, tag="ne.counter-battery"):
    battery: int

    def _answers(self, table: Table) -> Iterator[list[Shot]]:
        view, battery = table.view, table.view.units[self.battery]
        for unit in view.on_table(self.side) if battery.present else ():
            troops, aiming = view.troops[unit.id], Aiming(table, unit)
            if troops.order == "first fire" and not troops.fired:
                guns = [(m, w) for m, w in aiming.guns if w.barrage and is_heavy(view.stand(m))]
                if guns and (shots := aiming.lobbed(guns, battery)):
                    yield shots

    def run(self, play: Action) -> None:
        if any(self._answers(table_of(play.state))):
            play.ask(self)

    def task(self, view: Epic) -> str:
        return f"answer the barrage of {view.units[self.battery].name}, or not"

    def answer(self, view: Epic, seat: Seat, form: Form) -> Effect:
        table, options = table_of(view), list[Option[list[Shot]]]()
        for shots in self._answers(table):
            own = shots[0].case(view, shots[0].seen[0]).unit
            assert own
            options.append(
                Lazy(f"u{own.id}", own.name, shots, partial(indirect_prospects, table, shots))
            )
        prompt = f"Who fires back at {bold(view.units[self.battery].name)}? It needs no spotter."
        shots = form.choice("firer", prompt, [*options, Option("pass", "Hold fire", [])])
        if not (shots and shots[0].firer):
            return lambda play: None
        unit = view.units[shots[0].firer.unit]
        volley = volleys.declare(table, form, unit, shots)

        def fire(play: Action) -> None:
            play.announce("counter-battery", f"{bold(unit.name)} tracked the shells back.")
            volley(play)

        return fire


class StaticArtillery(Rule, key=STATIC):
    def at(self, play: Action, cue: Cue) -> None:
        battle = play.state
        for unit in battle.alive() if cue.moment in ("fell back", "movement") else ():
            if battle.troops[unit.id].order == "fall back" and battle.all_have(unit, "static"):
                morale.rout(play, unit, f"{unit.name} cannot take its guns away")

"""Low Visibility, Fog of War and Light 'Em Up."""

import re
from collections.abc import Iterator

from bot.editions.movement.reserves import Arrive
from bot.editions.rules import throws
from bot.editions.rules.modifiers import Modifier, Stat
from bot.editions.rules.moments import Moment
from bot.editions.rules.records import Lasting
from bot.editions.rules.rule import Case, Rule
from bot.engine.form import Form
from bot.engine.steps import Effect, Step
from bot.engine.wording import bold
from bot.games.battlezones.command.stratagems import Stratagem
from bot.games.battlezones.warzone import Action, Warzone
from bot.games.battlezones.zones import absences

ZONE, FOG = "battlezones/night-fight", "fog-of-war"


class LowVisibility(Rule[Warzone], on=ZONE):
    def modifiers(self, view: Warzone, stat: Stat, case: Case) -> Iterator[Modifier]:
        if stat != "hit" or case.kind != "shot" or view.lasts(LightEmUp.key, case.other):
            return
        entry = view.entry("low-visibility")
        assert entry.chart
        # Each band is named for the distance at which it begins.
        beyond = [
            row for row in entry.chart.rows if case.distance > int(re.split(r"\D", str(row[0]))[0])
        ]
        if beyond and (penalty := float(beyond[-1][1])):
            yield Modifier(source=entry.title, add=penalty)

    def conditions(self, view: Warzone) -> Iterator[str]:
        yield view.title("night-fight")


class LightEmUp(Stratagem, on=ZONE):
    key, phases = "light-em-up", ("shooting",)

    def why_useless(self, view: Warzone, side: int) -> str:
        return "" if view.enemies(side) else "No enemy is on the table."

    def ask(self, view: Warzone, side: int, form: Form) -> Effect:
        entry, options = view.entry(self.key), [unit.option() for unit in view.enemies(side)]
        unit = form.choice("target", entry.fill(entry.text), options)
        lit = Lasting(source=view.title(self.key), key=self.key, unit=unit.id, until="turn-end")

        def light(play: Action) -> None:
            play.state.effects.append(lit)
            play.announce("lit", f"{bold(unit.name)} can be seen clearly for this turn.")

        return light


class FogOfWar(Rule[Warzone], on=ZONE):
    def at(self, play: Action, moment: Moment) -> Iterator[Step]:
        battle, name = play.state, f"{FOG} {moment.unit}"
        yield from (Arrive(unit=u.id, otherwise="") for u in absences.over(battle, moment, FOG))
        if moment.kind != "arriving" or not moment.unit or name in battle.remembered:
            return
        unit, title = battle.units[moment.unit], battle.title(FOG)
        [face] = throws.roll(play, 1, unit.side)
        battle.remembered[name] = face
        if delayed := face <= battle.figure(FOG, "mishap_on"):
            absences.begin(battle, unit, FOG)
        fate = (
            bold("is delayed until the end of its next Movement phase")
            if delayed
            else "finds its way"
        )
        play.announce("fog", f"{title}: {unit.name} rolled {face} and {fate}.")

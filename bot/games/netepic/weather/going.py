"""Moving in deep snow, fog and storms."""

from collections.abc import Iterator

from bot.dice.special import roll_scatter
from bot.engine.form import Form
from bot.engine.state import Seat, enemy_of
from bot.engine.steps import Effect, Fact
from bot.engine.wording import bold
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.damage.harm import Hit, Toll
from bot.games.netepic.flags import flag, flagged
from bot.games.netepic.moves import straying, strides
from bot.games.netepic.records import Deed, Stat
from bot.games.netepic.rules import Case, Cue, Modifier, Rule
from bot.games.netepic.tables import table_of
from bot.games.netepic.tables.table import without
from bot.games.netepic.weather.conditions import FOG, SNOW, STORM
from bot.tabletop.battlefield import towards_enemy
from bot.tabletop.units import Unit

TEST, TESTED = "difficult-terrain-test", "drove blind"


def _is_grounded(view: Epic, unit: Unit) -> bool:
    if STORM not in view.sky.conditions:
        return False
    if view.all_have(unit, "floater"):
        return unit.absent and not view.troops[unit.id].aboard
    return view.kind(unit) == "flier"


class Going(Rule, key=TEST):
    def modifiers(self, view: Epic, stat: Stat, case: Case) -> Iterator[Modifier]:
        if stat == "move" and SNOW in view.sky.conditions and case.model:
            stand = view.stand(case.model)
            if not (stand.kind in ("titan", "flier") or stand.has("skimmer")):
                yield Modifier("snow", times=float(view.entry(SNOW).figures["move_multiplier"]))

    def forbids(self, view: Epic, deed: Deed, case: Case) -> str:
        if deed == "take orders" and case.unit and _is_grounded(view, case.unit):
            return f"{case.unit.name} cannot fly in the storm."
        return ""

    def at(self, play: Action, cue: Cue) -> None:
        battle, sky = play.state, play.state.sky.conditions
        if cue.moment == "movement":
            for unit in battle.on_table():
                if _is_grounded(battle, unit):
                    _make_for_home(play, unit)
        elif cue.moment == "moved" and (FOG in sky or STORM in sky):
            unit = battle.units[cue.unit or 0]
            hasty = battle.troops[unit.id].order in strides.CHARGING
            if hasty and battle.kind(unit) != "infantry" and not flagged(battle, unit, TESTED):
                play.then(Blunder(side=unit.side, unit=unit.id, still=cue.models))
            if unit.present and STORM in sky and battle.all_have(unit, "floater"):
                _drift(play, unit)


def _make_for_home(play: Action, unit: Unit) -> None:
    battle, reach = play.state, strides.allowance(play.state, unit, "charge")
    flies = f"flies {battle.ground.length(reach)} straight for its own edge"
    play.announce("weather", f"In the storm, {bold(unit.name)} {flies}.")
    straying.carry(play, unit, towards_enemy(enemy_of(unit.side)), reach)


def _drift(play: Action, unit: Unit) -> None:
    battle, [scatter] = play.state, roll_scatter(1, play)
    if scatter.hit:
        play.announce("weather", f"{bold(unit.name)} held its course in the storm.")
        return
    distance = play.roll_figure(STORM, "floater_scatter", by=unit.side, wants="low")
    blown = f"was blown {battle.ground.length(distance)} ({scatter.degrees}° from north)"
    play.announce("weather", f"{bold(unit.name)} {blown}.")
    straying.carry(play, unit, scatter.degrees, distance)


class Blunder(Fact, tag="ne.blunder"):
    """The difficult terrain test."""

    unit: int
    # Its models that stayed where they were.
    still: tuple[int, ...] = ()

    def task(self, view: Epic) -> str:
        return f"say how fast {view.units[self.unit].name} moved"

    def _hurried(self, view: Epic, form: Form) -> bool:
        unit, troops = view.units[self.unit], view.troops[self.unit]
        if not unit.present or troops.order != "command":
            return unit.present
        printed = 1 / view.figure("command-units", "move_multiplier")
        prompt = f"Did {bold(unit.name)} go further than its printed move?"
        return table_of(view).went_beyond(form, unit, printed, prompt)

    def answer(self, view: Epic, seat: Seat, form: Form) -> Effect:
        unit, fails_on = view.units[self.unit], view.figure(TEST, "fails_on")

        def test(play: Action) -> None:
            flag(play.state, unit, TESTED)
            toll = Toll(play, f"{bold(unit.name)} hurried through the murk.")
            movers = without(unit, self.still).living
            dice = play.roll(len(movers), by=unit.side)
            toll.rolled(f"Difficult terrain on {fails_on + 1}+", fails_on + 1, dice)
            for model, die in zip(movers, dice, strict=True):
                if die <= fails_on:
                    toll.strike(Hit("other", tsm=view.figure(TEST, "tsm")), model)
            toll.close("hazard")

        return test if self._hurried(view, form) else lambda play: None

"""Troops that wait off the table, and land when they are activated."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from bot.dice.special import roll_scatter
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.state import enemy_of
from bot.engine.steps import Effect, Step
from bot.games.netepic.abilities.arrivals import set_near
from bot.games.netepic.abilities.holding import has, held, tags
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.fire.snap_fire import SnapFire
from bot.games.netepic.flags import unflag
from bot.games.netepic.modifiers import may
from bot.games.netepic.moves import strides
from bot.games.netepic.records import Deed, Mark
from bot.games.netepic.rules import Case, Rule
from bot.games.netepic.tables import table_of
from bot.games.netepic.turn import orders
from bot.games.netepic.turn.close_combat import Brawl
from bot.tabletop.asking import setting_down
from bot.tabletop.asking.previews import Course, at_once
from bot.tabletop.geometry import offset
from bot.tabletop.movement.marching import March
from bot.tabletop.units import Unit


class DeepStrike(Rule, key="deep-strike"):
    def forbids(self, view: Epic, deed: Deed, case: Case) -> str:
        if deed == "deploy" and case.unit and held(view, "deep strike", case):
            return f"{case.unit.name} arrives by Deep Strike."
        return ""

    def actions(
        self, view: Epic, form: Form, unit: Unit, instead_of: Literal["move", "fire"]
    ) -> Iterator[Option[Course]]:
        is_waiting = instead_of == "move" and unit.absent and not view.troops[unit.id].aboard
        if not (is_waiting and has(view, "deep strike", unit)):
            return
        if not (one := has(view, "impostor", unit)):
            yield Option("deep-strike", "Deep Strike", partial(_aim, view, form, unit))
            return
        for foe in view.on_table(enemy_of(unit.side)):
            marks = tags(view, foe.living[0])
            is_human = "infantry" in marks and not marks & {*one.entry.play["inhuman"]}
            if is_human and may(view, "charge", unit, foe):
                strike = at_once(partial(_impersonate, unit, foe))
                yield Option(f"impersonate-{foe.id}", f"Strike from within {foe.name}", strike)


def _aim(view: Epic, form: Form, unit: Unit) -> Effect:
    everywhere = view.ground.outline
    march: March | None = March.unseen(unit.at)
    if view.measured:
        march = setting_down.ask(view, form, unit, everywhere, "Wait", "It may scatter.")
    if not march:
        return lambda play: play.announce("stayed", f"{strides.on_orders(play.state, unit)} waits.")
    return partial(_land, unit, march)


def _land(unit: Unit, march: March, play: Action) -> None:
    battle, [scatter] = play.state, roll_scatter(1, play)
    battle.settle(unit, march)
    did = "landed on target"
    if not scatter.hit:
        distance = play.roll_figure("deep-strike", "scatter", by=unit.side, wants="low")
        set_near(battle, unit, offset(unit.at, scatter.degrees, distance))
        did = f"landed {battle.ground.length(distance)} astray ({scatter.degrees}° from north)"
    where = f", at {battle.ground.cell_of(unit.at)}" * battle.measured
    table_of(battle).show(play, "arrived", f"{strides.on_orders(battle, unit)} {did}{where}.")
    if rings := has(battle, "rings", unit):
        better = battle.stand(rings.bearer).fixed_save - rings.entry.number("fixed_save")
        battle.mark(unit, Mark(source=rings.title, stat="fixed save", add=better))
    play.then(SnapFire(side=enemy_of(unit.side), mover=unit.id), Landed(unit=unit.id))


class Landed(Step, tag="ne.landed"):
    unit: int

    def run(self, play: Action) -> None:
        battle, unit = play.state, play.state.units[self.unit]
        if rings := has(battle, "rings", unit):
            unflag(battle, unit, rings.title)
        if unit.alive:
            strides.move_on(play, unit)


def _impersonate(unit: Unit, foe: Unit, play: Action) -> None:
    battle, assassin, victim = play.state, unit.living[0], foe.living[0]
    if not set_near(battle, unit, victim.at):
        play.announce("stayed", f"{unit.name} found no room near {foe.name}.")
        return
    pair = (victim, assassin) if unit.side else (assassin, victim)
    brawl = Brawl(play, [pair], "Unmasked").fight_out([pair])
    if not victim.alive:
        assassin.at = victim.at
        orders.impose(battle, unit, "advance")
        strides.move_on(play, unit)
    brawl.close()

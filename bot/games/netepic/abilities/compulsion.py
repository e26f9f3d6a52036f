"""Troops who do not do as they are told. They move before anybody is activated."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

from bot.engine.form import Form
from bot.engine.state import Seat
from bot.engine.steps import Effect, Fact
from bot.engine.wording import bold
from bot.games.netepic.abilities.circumstances import is_fighting
from bot.games.netepic.abilities.gifts import Gives
from bot.games.netepic.abilities.holding import has
from bot.games.netepic.abilities.nerve import AVENGING
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.flags import flag, flagged, unflag
from bot.games.netepic.modifiers import may
from bot.games.netepic.moves import strides
from bot.games.netepic.records import Mark, Order
from bot.games.netepic.rules import Cue, Rule
from bot.games.netepic.tables import table_of
from bot.games.netepic.tables.table import SHORTEST, Stride, Table
from bot.games.netepic.turn import orders
from bot.games.netepic.turn.close_combat import Brawl
from bot.tabletop.geometry import apart
from bot.tabletop.units import Unit

FRENZIED, HOMICIDAL = "frenzied", "homicidal"
Prey = Literal["the nearest enemy", "an enemy", "the nearest troops of either side"]


class Compulsions(Rule, key="special-abilities"):
    def orders(self, view: Epic, unit: Unit, usual: Sequence[Order]) -> Sequence[Order]:
        return (
            ("charge",) if flagged(view, unit, FRENZIED) or flagged(view, unit, AVENGING) else usual
        )

    def at(self, play: Action, cue: Cue) -> None:
        battle = play.state
        for unit in battle.alive() if cue.unit is None else ():
            order = battle.troops[unit.id].order
            if not battle.card_of(unit).card.abilities or order == "fall back":
                continue
            if cue.moment == "initiative" and may(battle, "take orders", unit):
                _suffer_flaws(play, unit)
            elif cue.moment == "movement" and unit.present and (prey := _prey(battle, unit)):
                orders.reveal(play, unit)
                battle.troops[unit.id].activated = True
                battle.troops[unit.id].fled = flagged(battle, unit, AVENGING)
                play.then(Rush(side=unit.side, unit=unit.id, prey=prey))
            elif (
                cue.moment == "end of movement"
                and order == "charge"
                and has(battle, "frenzy", unit)
            ):
                unflag(battle, unit, FRENZIED)
                flag(battle, unit, FRENZIED, lasting=True)


def _prey(view: Epic, unit: Unit) -> Prey | None:
    if flagged(view, unit, HOMICIDAL):
        return "the nearest troops of either side"
    if flagged(view, unit, FRENZIED) or flagged(view, unit, AVENGING) or has(view, "hunts", unit):
        return "the nearest enemy"
    return "an enemy" if has(view, "advances", unit) else None


def _suffer_flaws(play: Action, unit: Unit) -> None:
    battle = play.state
    if _is_stricken(play, unit, "confusion", "has no orders"):
        orders.impose(battle, unit, "")
    if _is_stricken(play, unit, "seizures", "cannot move, shoot or roll dice in close combat"):
        battle.mark(
            unit, Mark(source="seizures", stat="fight dice", times=0, bans=("move", "fire"))
        )
    if _is_stricken(play, unit, "homicidal", "charges whoever is nearest"):
        orders.impose(battle, unit, "charge")
        flag(battle, unit, HOMICIDAL)


def _is_stricken(play: Action, unit: Unit, flaw: Gives, result: str) -> bool:
    if not (one := has(play.state, flaw, unit)):
        return False
    die = play.roll_figure(one.entry.key, "dice", by=unit.side)
    if stricken := die <= one.entry.number("fails_on"):
        play.announce("ability", f"{one.title}: {bold(unit.name)} rolled {die}, and {result}.")
    return stricken


class Rush(Fact, tag="ne.rush"):
    unit: int
    prey: Prey

    def task(self, view: Epic) -> str:
        return f"move {view.units[self.unit].name} towards {self.prey}"

    def answer(self, view: Epic, seat: Seat, form: Form) -> Effect:
        unit, order = view.units[self.unit], view.troops[self.unit].order
        distance = strides.allowance(view, unit, order) if unit.present else 0
        others = [u for u in view.on_table() if u is not unit and view.kind(u) != "flier"]
        if self.prey != "the nearest troops of either side":
            others = [other for other in others if other.side != unit.side]
        if not (distance and others) or order == "fall back" or is_fighting(view, unit):
            return lambda play: None
        quarry = self._quarry(table_of(view), form, unit, others)
        if quarry.side == unit.side:
            near = (
                apart(unit.living, quarry.living) <= distance
                if view.measured
                else form.whether(
                    "reached", f"Is {quarry.name} within {view.ground.length(distance)}?"
                )
            )
            return partial(_turn_on, unit, quarry, distance, near)
        if view.measured:
            return partial(_go_for, unit, quarry, distance)
        return strides.ask(table_of(view), form, unit, order, distance)

    def _quarry(self, table: Table, form: Form, unit: Unit, others: Sequence[Unit]) -> Unit:
        """The nearest in sight, unless that is for a player to say."""
        ground = table.view.ground
        others = table.may_reach(unit.living, others, ground.width + ground.depth)
        if table.view.measured and self.prey != "an enemy":
            seen = (one for one in others if any(table.sightings(unit.living, one.living).values()))
            return next(seen, others[0])
        options = [other.option() for other in reversed(others)]
        return form.choice("target", f"{bold(unit.name)} goes for {self.prey}. Who?", options)


def _go_for(unit: Unit, quarry: Unit, distance: float, play: Action) -> None:
    battle, models = play.state, unit.living
    order = battle.troops[unit.id].order
    may_charge = quarry.side != unit.side and not strides.why_not_charge(
        battle, unit, order, quarry
    )
    if may_charge and (march := battle.charge(models, quarry.living, distance)):
        strides.go(unit, Stride(march, quarry), distance, play)
    elif (march := battle.march(models, [quarry.at], distance)).cost >= SHORTEST:
        strides.go(unit, Stride(march), distance, play)
    else:
        strides.stay(unit, play)


def _turn_on(unit: Unit, friends: Unit, distance: float, near: bool, play: Action) -> None:
    play.announce("ability", f"{bold(unit.name)} turns on {bold(friends.name)}.")
    if play.state.measured:
        _go_for(unit, friends, distance, play)
    if near:
        pairs = list(zip(unit.living, reversed(friends.living), strict=False))
        Brawl(play, pairs).fight_out(pairs).close()

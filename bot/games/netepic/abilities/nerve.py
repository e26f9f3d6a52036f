"""Abilities that spare morale tests, reroll them, or change what follows from them."""

from bot.dice.faces import counted
from bot.dice.special import roll_scatter
from bot.engine.wording import bold
from bot.games.netepic.abilities.arrivals import set_near
from bot.games.netepic.abilities.fright import MoraleTest
from bot.games.netepic.abilities.gifts import Gives
from bot.games.netepic.abilities.holding import (
    Held,
    bearers,
    borne,
    has,
    held,
    in_reach,
    is_meant_for,
    tags,
)
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.damage import morale
from bot.games.netepic.flags import flag, flagged, unflag
from bot.games.netepic.records import Deed
from bot.games.netepic.rules import Case, Cue, Rule
from bot.games.netepic.turn import orders
from bot.tabletop.geometry import offset, point
from bot.tabletop.units import Model, Unit

AVENGING = "avenging"
SPARED_BY: dict[Deed, Gives] = {"test morale": "fearless", "test for breaking": "steadfast"}


class Nerve(Rule, key="morale"):
    def forbids(self, view: Epic, deed: Deed, case: Case) -> str:
        if case.unit and deed in SPARED_BY and (found := held(view, SPARED_BY[deed], case)):
            return f"{case.unit.name} needs no morale test ({found[0].title})."
        if case.unit and deed == "test morale" and view.all_have(case.unit, "command"):
            # The Culexus tests every psyker, and nearly all of them are command units.
            is_haunted = case.foe and any(borne(view, m, "soulless") for m in case.foe.living)
            return "" if is_haunted else f"{case.unit.name} needs no morale test (Command)."
        return ""

    def retests(self, play: Action, unit: Unit) -> str:
        battle, rerolls = play.state, play.state.feats.rerolls
        for one in _rerollers(battle, unit.side) if rerolls.get(unit.side) else ():
            if is_meant_for(battle, one, unit):
                rerolls[unit.side] -= 1
                return one.title
        return ""

    def notes(self, view: Epic) -> list[str]:
        rerolls = view.feats.rerolls.items()
        return [
            f"{view.side_name(side)}: {counted(count, 'break test reroll')}"
            for side, count in rerolls
            if count
        ]

    def at(self, play: Action, cue: Cue) -> None:
        battle, unit = play.state, play.state.units.get(cue.unit or 0)
        match cue.moment:
            case "battle":
                _count_rerolls(play)
            case "end phase":
                _calm_down(play)
            case "casualties":
                for model in map(battle.model, cue.models):
                    _mourn(play, model)
            case "broken" if unit:
                _earn_reroll(battle, unit)
            case "fell back" if unit and unit.alive:
                _avenge(play, unit)
                _blink(play, unit)


def _mourn(play: Action, fallen: Model) -> None:
    """A leader's own card tests anyway, if his death breaks it."""
    battle, own = play.state, play.state.units[fallen.unit]
    why = f"The death of {battle.name_of(fallen)}"
    if borne(battle, fallen, "avenged"):
        play.then(MoraleTest(unit=own.id, why="The death of its leader"))
    for one in borne(battle, fallen, "mourned"):
        fielded = battle.card_of(own)
        for unit in in_reach(battle, one):
            if fielded.broken or unit.id not in fielded.units:
                play.then(MoraleTest(unit=unit.id, why=why))


def _avenge(play: Action, unit: Unit) -> None:
    if any(borne(play.state, model, "avenged") for model in unit.members):
        orders.impose(play.state, unit, "charge")
        unflag(play.state, unit, AVENGING)
        flag(play.state, unit, AVENGING, lasting=True)
        play.announce("morale", f"{bold(unit.name)} wants revenge, and charges instead.")


def _calm_down(play: Action) -> None:
    for unit in play.state.alive():
        if flagged(play.state, unit, AVENGING) and play.state.troops[unit.id].fled:
            passed, roll = morale.passes(play, unit)
            play.announce("rally", f"Rally: {roll}, and {'rallies' if passed else 'rages on'}.")
            if passed:
                unflag(play.state, unit, AVENGING)


def _blink(play: Action, unit: Unit) -> None:
    """In place of falling back. Each edge of the table is joined to the opposite one."""
    battle, ground = play.state, play.state.ground
    if not (unit.present and (one := has(battle, "blinks", unit))):
        return
    [scatter], distance = roll_scatter(1, play), play.roll_figure(one.entry.key, "scatter")
    orders.impose(battle, unit, "")
    battle.part(unit.living)
    x, y = offset(unit.at, scatter.degrees, distance)
    set_near(battle, unit, point(x % ground.width, y % ground.depth))
    way = f"{ground.length(distance)} ({scatter.degrees}° from north)"
    play.announce("teleported", f"{bold(unit.name)} teleports {way} instead.")


def _rerollers(view: Epic, side: int) -> list[Held]:
    """Their rerolls are the army's, and outlive them."""
    models = (model for unit in view.units_of(side) for model in unit.members)
    return [one for model in models for one in borne(view, model, "break rerolls")]


def _count_rerolls(play: Action) -> None:
    battle = play.state
    for one in bearers(battle, "break rerolls"):
        side = battle.units[one.bearer.unit].side
        count = battle.feats.rerolls[side] = play.roll_figure(one.entry.key, "rerolls", by=side)
        play.announce(
            "ability", f"{bold(one.title)} gives {counted(count, 'reroll')} of break tests."
        )


def _earn_reroll(battle: Epic, unit: Unit) -> None:
    fielded = battle.card_of(unit)
    is_company = fielded.card.kind == "company" and "imperial" in tags(battle, unit.members[0])
    if is_company and unit.id == fielded.units[0]:
        for one in _rerollers(battle, unit.side):
            earned = one.entry.number("extra_rerolls")
            battle.feats.rerolls[unit.side] = battle.feats.rerolls.get(unit.side, 0) + earned

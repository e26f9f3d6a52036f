"""The powers in play that guard a psyker's mind."""

from typing import NamedTuple

from bot.compendium.entry import Entry
from bot.engine.form import Form
from bot.engine.wording import bold
from bot.games.dark_millennium.battle import Action, Battle
from bot.games.dark_millennium.psychic import lasting, rolls
from bot.games.dark_millennium.psychic.casts import Cast
from bot.tabletop.table import Reaches, Table
from bot.tabletop.units import Unit


class Guard(NamedTuple):
    """A save against psychic attacks."""

    title: str
    needs: int


def _lending(view: Battle, table: Reaches, form: Form, unit: Unit, figure: str) -> list[Entry]:
    """The friendly powers in play that lend this figure and reach this unit."""
    return [
        entry
        for ward in view.in_play
        if figure in (entry := view.entry(ward.cast.power)).figures
        and view.units[ward.cast.caster] in view.present_psykers(unit.side)
        and table.covers(form, view.centre_of(ward), [unit], entry.number("range"))
    ]


def over(view: Battle, table: Reaches, form: Form, unit: Unit) -> list[Guard]:
    if unit.is_vehicle:
        return []
    lent = _lending(view, table, form, unit, "psychic_save")
    guards = [Guard(entry.title, entry.number("psychic_save")) for entry in lent]
    if any("aegis" in unit.profile_of(model).traits for model in unit.living):
        guards.append(Guard("Aegis suit", view.figure("grey-knights", "aegis_save")))
    return guards


def wardens(view: Battle, table: Reaches, form: Form, side: int, targets: list[Unit]) -> list[Unit]:
    """The psykers whose Strength of Mind covers any of these."""
    reach = view.figure("strength-of-mind", "range")
    return [
        psyker
        for psyker in view.present_psykers(side)
        if (ward := view.sustains(psyker, "strength-of-mind"))
        and table.covers(form, view.centre_of(ward), targets, reach)
    ]


def turns_aside(play: Action, warden: Unit, cast: Cast) -> bool:
    needs = play.state.mastery(warden) + 1
    test = rolls.d6_test(play, play.state.units[cast.caster], needs)
    result = "it got through" if test.passed else bold("nullified")
    play.announce("ward", f"The attack needed {needs}+ to pass Strength of Mind: {test}, {result}.")
    return not test.passed


def leadership(view: Battle, table: Table, form: Form, unit: Unit) -> int:
    if lent := _lending(view, table, form, unit, "leadership"):
        return max(ward.number("leadership") for ward in lent)
    return table.characteristic(form, unit, "Ld")


def saves(play: Action, victim: Unit, ward: Guard) -> bool:
    needs = ward.needs
    save = rolls.d6_test(play, victim, needs)
    result = "saved" if save.passed else "failed"
    play.announce("ward", f"{victim.name} needed {needs}+ for {ward.title}: {save}, {result}.")
    return save.passed


def shielded(play: Action, victim: Unit) -> bool:
    shield = play.state.sustains(victim, "psychic-shield")
    if shield is None:
        return False
    save = rolls.d6_test(play, victim, play.state.figure("psychic-shield", "power_save"))
    if save.passed:
        lasting.take_back(play, shield)
    result = "It held, and is spent" if save.passed else "It failed"
    play.announce("ward", f"Psychic Shield rolled {save}. {result}.")
    return save.passed

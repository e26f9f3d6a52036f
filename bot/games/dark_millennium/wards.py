"""The powers in play that guard a psyker's mind."""

from bot.compendium.entry import Entry
from bot.engine.form import Form
from bot.games.dark_millennium import lasting, rolls
from bot.games.dark_millennium.battle import Action, Battle
from bot.tabletop.units import Unit

BEST_LEADERSHIP = 10


def _lending(view: Battle, form: Form, unit: Unit, figure: str) -> list[Entry]:
    """The friendly powers in play that lend this figure and reach this unit."""
    return [
        entry
        for ward in view.in_play
        if figure in (entry := view.entry(ward.cast.power)).figures
        and (source := view.units[ward.cast.caster]) in view.present_psykers(unit.side)
        and view.table.covers(form, source, [unit], entry.number("range"))
    ]


def over(view: Battle, form: Form, unit: Unit) -> list[Entry]:
    """The powers that give this unit a save against psychic attacks."""
    return _lending(view, form, unit, "psychic_save")


def leadership(view: Battle, form: Form, unit: Unit) -> int:
    if lent := _lending(view, form, unit, "leadership"):
        return max(ward.number("leadership") for ward in lent)
    own = view.table.characteristic(form, unit, "Ld")
    return min(BEST_LEADERSHIP, own + view.forces[unit.seat].leadership_bonus)


def saves(play: Action, victim: Unit, ward: Entry) -> bool:
    needs = ward.number("psychic_save")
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

"""Fear and terror: what it takes to charge a horror, or to stand when it comes."""

from bot.engine.steps import Step
from bot.engine.wording import bold
from bot.games.dark_millennium.battle import Action, Battle
from bot.games.dark_millennium.measured.fights import morale
from bot.games.dark_millennium.measured.modifiers import has
from bot.tabletop.geometry import TOUCH, apart
from bot.tabletop.units import Unit

NOTHING, FEAR, TERROR = range(3)


def _causes(battle: Battle, unit: Unit) -> int:
    if any(has(battle, model, "terror") for model in unit.living):
        return TERROR
    dreadful = (has(battle, model, "fear") or has(battle, model, "daemon") for model in unit.living)
    return FEAR if any(dreadful) else NOTHING


def feels(battle: Battle, unit: Unit, enemy: Unit) -> int:
    """Whatever is frightening itself is that much less afraid."""
    dread = _causes(battle, enemy)
    if not dread or unit.broken or not morale.can_break(battle, unit):
        return NOTHING
    return max(NOTHING, dread - _causes(battle, unit))


def dares_to_charge(play: Action, unit: Unit, enemy: Unit) -> bool:
    if not feels(play.state, unit, enemy):
        return True
    result = morale.test(play, unit)
    fate = "went in" if result.passed else bold("dared not charge")
    play.announce("fear", f"{bold(unit.name)} tested for fear: {result} and {fate}.")
    return result.passed


def face(play: Action, unit: Unit, enemy: Unit) -> None:
    """The enemy has come into combat with it."""
    dread = feels(play.state, unit, enemy)
    if dread == TERROR and not _is_hardened(play.state, unit):
        _test_terror(play, unit)
    elif dread:
        _test_fear(play, unit, enemy)


def look_round(play: Action, unit: Unit) -> None:
    """As its turn starts."""
    battle = play.state
    terrors = (foe for foe in battle.enemies(unit.side) if feels(battle, unit, foe) == TERROR)
    near = (apart(unit.living, foe.living) <= battle.figure("terror", "within") for foe in terrors)
    if not _is_hardened(battle, unit) and any(near):
        _test_terror(play, unit)


def _is_hardened(battle: Battle, unit: Unit) -> bool:
    return bool(battle.marked(unit.members[0], "tested for terror"))


def _test_terror(play: Action, unit: Unit) -> None:
    play.state.mark(unit.members[0], "tested for terror")
    morale.hold_or_break(play, unit, "terror", morale.test(play, unit))


def _test_fear(play: Action, unit: Unit, feared: Unit) -> None:
    result = morale.test(play, unit)
    if feared.models > unit.models:
        morale.hold_or_break(play, unit, "fear", result)
    else:
        fate = "held" if result.passed else bold("is afraid")
        play.announce("fear", f"{bold(unit.name)} tested for fear: {result} and {fate}.")
    if not (result.passed or unit.broken):
        for model in unit.living:
            play.state.mark(model, "afraid", "combat-ends")


class Loom(Step, tag="dm.loom"):
    """A charge has arrived, unless overwatch cut it down."""

    charger: int
    victim: int

    def run(self, play: Action) -> None:
        charger, victim = (play.state.units[unit] for unit in (self.charger, self.victim))
        if charger.present and victim.present and apart(charger.living, victim.living) <= TOUCH:
            face(play, victim, charger)

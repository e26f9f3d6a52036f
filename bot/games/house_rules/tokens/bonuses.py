"""What an officer's order gives to a unit's shooting. Any other order is the players' to apply."""

from collections.abc import Iterator

from bot.editions.rules.modifiers import Modifier, Stat
from bot.editions.rules.rule import Case, Rule
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.games.house_rules.battle import BONUSES, BOOK, Fray
from bot.tabletop.units import Unit

RANKS, SUPPRESS = "First Rank, Fire!", "Suppressive Fire!"
BRING_DOWN, MY_TARGET = "Bring It Down!", "Fire on My Target!"


def ask(view: Fray, form: Form, officer: Unit, unit: Unit) -> str:
    """The order's name, or nothing for one that the bot does not know."""
    guns = [gun for model in unit.living for gun in view.arms(model) if not gun.is_melee]
    if not guns:
        return ""
    known = {SUPPRESS: "pins"}
    if any(_is_lasgun(gun.name) for gun in guns):
        known = {RANKS: f"+{view.figure(BONUSES, 'lasgun_shots')} lasgun shot"} | known
    if view.has(officer, "senior officer"):
        known |= {BRING_DOWN: "hunts tanks, monsters", MY_TARGET: "ignores cover"}
    options = [Option(name.split()[0].lower(), name, name, does) for name, does in known.items()]
    other = Option("other", "Another order", "", "yours to apply")
    return form.choice("order", "Which order?", [*options, other])


def _is_lasgun(name: str) -> bool:
    return "lasgun" in name.lower()


def obeys(view: Fray, unit: Unit, order: str) -> bool:
    return any(effect.source == order for effect in view.lasts(BONUSES, unit))


class Bonuses(Rule[Fray], on=f"{BOOK}/{BONUSES}"):
    def modifiers(self, view: Fray, stat: Stat, case: Case) -> Iterator[Modifier]:
        unit, other, gun = case.unit, case.other, case.weapon
        if not (case.kind == "shot" and other and gun):
            return
        if stat == "shots" and _is_lasgun(gun.name) and obeys(view, unit, RANKS):
            yield Modifier(source=RANKS, add=view.figure(BONUSES, "lasgun_shots"))
        elif (
            stat == "wound"
            and view.has(other, "vehicle", "monster")
            and obeys(view, unit, BRING_DOWN)
        ):
            yield Modifier(source=BRING_DOWN, reroll="failures")
        elif stat == "cover" and obeys(view, other, MY_TARGET):
            yield Modifier(source=MY_TARGET, times=0)

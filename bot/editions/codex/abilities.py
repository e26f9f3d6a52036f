"""A unit's own abilities, which its player applies, shown where they would matter."""

import re
from collections.abc import Iterator

from bot.editions.battle import Battle
from bot.editions.rules.rule import Case, Deed
from bot.engine.wording import bold, shortened
from bot.tabletop.units import Unit

MOST_SHOWN, LONGEST_SHOWN = 3, 160
BEARS_ON: dict[Deed, re.Pattern[str]] = {
    "move": re.compile(r"advanc|\brun\b|falls? back|\bmove", re.I),
    "shoot": re.compile(r"shoot|\bfire|ranged|hit roll|wound roll|to hit", re.I),
    "charge": re.compile(r"\bcharg(?!e value)|overwatch", re.I),
    "fight": re.compile(r"fight|melee|close combat|hit roll|wound roll|attacks", re.I),
    "cast": re.compile(r"psychic|smite|perils", re.I),
    "deny": re.compile(r"\bdeny", re.I),
    "test morale": re.compile(r"morale|leadership", re.I),
}


def _abilities(view: Battle, deed: Deed, unit: Unit) -> Iterator[tuple[str, str]]:
    sheet = view.sheets[unit.id]
    for ability in sheet.abilities:
        if deed in BEARS_ON and BEARS_ON[deed].search(ability.text):
            yield ability.name, ability.text
    for weapon in sheet.weapons.values() if deed in ("shoot", "fight") else ():
        if weapon.text and not weapon.rules and weapon.is_melee == (deed == "fight"):
            yield weapon.name, weapon.text


def has_ability(view: Battle, deed: Deed, unit: Unit) -> bool:
    return any(_abilities(view, deed, unit))


def reminders(view: Battle, deed: Deed, unit: Unit) -> str:
    """Lines to end a prompt with: what the rules in force have to say, and the unit's abilities."""
    found = list(dict.fromkeys(_abilities(view, deed, unit)))[:MOST_SHOWN]
    own = (
        f"Yours to apply, {bold(name)}: {shortened(text, LONGEST_SHOWN)}" for name, text in found
    )
    return "".join(f"\n{line}" for line in (*view.remarks(deed, Case(unit)), *own))

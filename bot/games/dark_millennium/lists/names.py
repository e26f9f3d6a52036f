"""The troops and the faction that a list's names stand for."""

import re
import string
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache

from bot.compendium.books import load_book
from bot.compendium.entry import Entry
from bot.engine.wording import words
from bot.games.dark_millennium.army.armoury import BOOK
from bot.games.dark_millennium.army.wargear import bundled_troop, troop_named
from bot.tabletop.rosters.roster import Models, Roster, RosterUnit, stem
from bot.tabletop.units import Profile

LONGEST_PHRASE = 4
COUNTS_AS = re.compile(r"(?:counts? )?as (?:an? )?(.+)", re.IGNORECASE)
# These say only what a model does in its squad, so it has the squad's profile.
ROLES = re.compile(r"(squad )?(sergeant|sgt|leader|champion|gunner|trooper|crew)")
AFTER_THE_NOUN = re.compile(r" (in|on|of|with) .*| w/.*| ?\(.*", re.IGNORECASE)
IMPERIUM = {"space-marines", "imperial-guard", "sisters-of-battle"}
KIN = {
    "imperial": "imperial-guard",
    "grey knight": "space-marines",
    "blood angel": "space-marines",
    "dark angel": "space-marines",
    "space wolve": "space-marines",
    "genestealer": "tyranids",
    "canones": "sisters-of-battle",
    "seraphim": "sisters-of-battle",
}


def phrases(name: str) -> Iterator[str]:
    """Runs of a name's words. Its noun comes last, so those that end last come first."""
    said = words(name)
    for end in range(len(said), 0, -1):
        for start in range(max(0, end - LONGEST_PHRASE), end):
            yield " ".join(said[start:end])


@cache
def troop_entries() -> list[tuple[Entry, Profile]]:
    entries = load_book(BOOK).entries.values()
    return [(entry, bundled_troop(entry.key)) for entry in entries if entry.profiles]


def entry_of(troop: Profile) -> Entry:
    namesakes = (pair for pair in troop_entries() if pair[1].name == troop.name)
    return next(entry for entry, bundled in namesakes if bundled == troop)


def is_character(troop: Profile | None) -> bool:
    return bool(troop and entry_of(troop).play.get("character"))


def title_of(troop: Profile) -> str:
    """The fullest name that a list can call it by."""
    entry = entry_of(troop)
    names = (name.replace("-", " ") for name in (entry.key, troop.name, entry.title))
    known = (name for name in names if troop_named(name) == troop)
    return string.capwords(
        min(known, key=lambda name: bool(re.search("(?i)profile|datafax", name)))
    )


@lru_cache(4096)
def exactly(name: str, faction: str) -> Profile | None:
    """To a Chaos army, a Terminator is a Chaos Terminator."""
    own = (troop_named(f"{word} {name}") for word in (faction, stem(faction), *words(faction)[1:]))
    return next(filter(None, own), None) or troop_named(name)


def troop_for(models: Models, unit: RosterUnit, faction: str) -> tuple[Profile | None, bool]:
    """The standard troop that these models are, and whether their name leaves no doubt of it."""
    if said := counts_as(models, unit):
        return troop_named(said), True
    most = max(unit.models, key=lambda one: one.count)
    if ROLES.fullmatch(stem(models.name)) and models is not most:
        return troop_for(most, unit, faction)
    if troop := exactly(models.name, faction):
        return troop, True
    faction = faction_in(models.name) or faction
    names = AFTER_THE_NOUN.sub("", models.name), models.name, unit.name
    parts = (part for name in names for part in phrases(name) if not ROLES.fullmatch(part))
    found = filter(None, (exactly(part, faction) for part in parts))
    return next((troop for troop in found if serves(troop, faction)), None), False


def counts_as(models: Models, unit: RosterUnit) -> str:
    said = (COUNTS_AS.fullmatch(gear.name) for gear in (*models.gear, *unit.gear))
    return next((found[1] for found in said if found), "")


def serves(troop: Profile, faction: str) -> bool:
    own = _faction_of_troop(troop)
    return own in ("", faction) or {own, faction} <= IMPERIUM


def faction_of(roster: Roster) -> str:
    """The title is asked last, so that a list is the same army with it or without."""
    if stated := faction_in(roster.faction):
        return stated
    votes = Counter(filter(None, map(_faction_of_unit, roster.units)))
    return votes.most_common(1)[0][0] if votes else faction_in(roster.title)


def faction_in(name: str) -> str:
    known = _factions()
    found = [part for part in map(stem, phrases(name)) if part in known]
    return known[max(found, key=len)] if found else ""


def _faction_of_unit(unit: RosterUnit) -> str:
    troop = troop_named(unit.name) or troop_named(unit.models[-1].name)
    return faction_in(unit.name) or (_faction_of_troop(troop) if troop else "")


def _faction_of_troop(troop: Profile) -> str:
    entry = entry_of(troop)
    return faction_in(entry.key) or faction_in(entry.section)


def factions() -> list[Entry]:
    return [e for e in load_book(BOOK).entries.values() if "strategy_rating" in e.figures]


@cache
def _factions() -> dict[str, str]:
    return KIN | {stem(name): e.key for e in factions() for name in (e.title, *e.aliases)}

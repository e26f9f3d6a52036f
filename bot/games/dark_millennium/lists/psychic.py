"""The psyker that a unit's name and words make it."""

import re
from functools import cache

from bot.compendium.books import load_book
from bot.compendium.entry import Entry
from bot.engine.wording import listed
from bot.games.dark_millennium.army.armoury import BOOK
from bot.games.dark_millennium.army.wargear import troop_named
from bot.games.dark_millennium.lists.names import AFTER_THE_NOUN, phrases, troop_entries
from bot.games.dark_millennium.lists.reading import Reading
from bot.games.dark_millennium.psychic.psykers import (
    FORCE_WEAPONS,
    GODS,
    HIGHEST_MASTERY,
    KINDS,
    Psyker,
    casting_daemons,
    pack_mastery,
)
from bot.tabletop.rosters.roster import RosterUnit, stem
from bot.tabletop.units import Profile

# Patterns of stems. The first that matches decides, so a Weirdboy Warphead is a Warphead.
CALLED = {
    "warphead": "warp ?h?ead",
    "weirdboy": "w(ei|ie)rd ?boy",
    "grey-knights": "gr[ea]y knight",
    "librarian": "librarian|lexicanium|codicier|epistolary|rune priest",
    "inquisitor": "inquisitor",
    "prime-psyker": "(prime|primari|imperial|sanctioned) psyker|astropath",
    "ancestor-lord": "ancestor lord|living ancestor",
    "farseer": "far ?seer",
    "warlock": "warlock",
    "greater-daemon": "greater da?emon|lord of change|keeper of secret|great unclean one",
    "daemons": "daemon unit|da?emonette|plague ?bearer|(?<!blue )horror",
    "hive-tyrant": "hive tyrant|patriarch",
    "genestealer-magus": "(genestealer|cult) magu",
    "chaos-magus": "(chao )?(magu|sorcerer)",
}
SERVANTS = {
    "slaanesh": "slaanesh|keeper of secret|da?emonette",
    "tzeentch": "tzeentch|lord of change|horror|thousand son",
    "nurgle": "nurgle|great unclean one|plague ?bearer",
}
LEVEL = r"\b(?:(?:psychic |psyker )?(?:mastery level|mastery|level)|lvl|ml)"
# "Psyker 2" alone is a level, but "Prime Psyker 2" is the second of them.
MASTERY = re.compile(rf"(?:{LEVEL}|(?:^|(?<=, ))psyker) ?(\d+)\b")
UNRANKED = re.compile("(space marine )?librarian")
RANKED = "warlock|sorcerer|magu|psyker"
OF_A_GOD = rf"(?:mark )?(?:of )?(?:{'|'.join(GODS)})"
PSYCHIC_WORD = re.compile("|".join([MASTERY.pattern, OF_A_GOD, *CALLED.values(), "psyker"]))


@cache
def _ranks() -> list[tuple[Entry, Profile]]:
    """The standard troops whose name tells their mastery."""
    return [(entry, troop) for entry, troop in troop_entries() if "mastery" in entry.figures]


def _mastery_of_rank(name: str) -> int:
    # A plain Librarian has a Lexicanium's profile, but that tells nothing of his mastery.
    named = None if UNRANKED.fullmatch(name) else troop_named(name)
    return next((entry.number("mastery") for entry, troop in _ranks() if troop is named), 0)


def is_psychic_word(word: str) -> bool:
    return bool(PSYCHIC_WORD.fullmatch(word) or _mastery_of_rank(word))


def librarians_rank(unit: RosterUnit) -> str:
    """That of a plain Librarian of a given level or rank, whose profile rises with it."""
    name = stem(AFTER_THE_NOUN.sub("", unit.models[0].name))
    if not UNRANKED.fullmatch(MASTERY.sub("", name).strip()):
        return ""
    said = [stem(gear.name) for gear in unit.all_gear()]
    stated = next(filter(None, map(MASTERY.search, (name, *said))), None)
    level = int(stated[1]) if stated else max(map(_mastery_of_rank, said), default=0)
    librarians = (entry for entry, troop in _ranks() if troop.name == "Librarian")
    return next((rank.key for rank in librarians if rank.number("mastery") == level), "")


def psyker_of(unit: RosterUnit, profiles: list[Profile], reading: Reading) -> Psyker | None:
    said = filter(is_psychic_word, (stem(gear.name) for gear in unit.all_gear()))
    text = ", ".join([*said, *(stem(one.name) for one in unit.models[:1]), stem(unit.name)])
    stated = MASTERY.search(text)
    size = sum(profile.count for profile in profiles)
    key = _kind(text, size, reading)
    if (stated and int(stated[1]) == 0) or not (key or stated or "psyker" in text):
        return None
    if not key:
        kinds = listed((kind.title for kind in KINDS.values()), "or")
        return _no_psyker(unit, f"name one of these kinds: {kinds}", reading)
    kind = KINDS[key]
    if kind.form == "model" and size > 1:
        return _no_psyker(unit, "give each psyker a line of his own", reading)
    god = None if kind.primary else _god(text, reading)
    if not (kind.primary or god):
        return _no_psyker(unit, f"name its god: {listed(map(str.title, GODS), 'or')}", reading)
    fixed = _fixed_mastery(key, profiles)
    mastery = fixed or (int(stated[1]) if stated else _usual(key, text, unit))
    if not mastery:
        reading.notes.append(f"{unit.name} has mastery 1. To change that, add “mastery 2” or so.")
    elif stated and int(stated[1]) != mastery:
        reading.notes.append(f"{unit.name} has mastery {mastery} by the book, not {stated[1]}.")
    elif mastery > HIGHEST_MASTERY:
        reading.faults.append(f"{unit.name}'s mastery must be from 1 to {HIGHEST_MASTERY}.")
    carried = (key.split("/")[-1] for profile in profiles for key in profile.weapons)
    weapon = next((one for one in carried if one in FORCE_WEAPONS and kind.armed), None)
    return Psyker(kind=key, mastery=mastery or 1, god=god, weapon=weapon)


def _kind(text: str, size: int, reading: Reading) -> str:
    found = [key for key, pattern in CALLED.items() if re.search(rf"\b(?:{pattern})\b", text)]
    # A Grey Knight on his own is whatever else he is called.
    key = next((key for key in found if size > 1 or key != "grey-knights"), "".join(found[:1]))
    return "genestealer-magus" if key == "chaos-magus" and reading.faction == "tyranids" else key


def _god(text: str, reading: Reading) -> str | None:
    """His own or, if the whole army serves one, that one."""
    roster = reading.roster
    army = stem(" ".join([roster.faction, *(unit.name for unit in roster.units)]))
    for where in (text, army):
        gods = [god for god, pattern in SERVANTS.items() if re.search(pattern, where)]
        if len(gods) == 1:
            return gods[0]
    return None


def _fixed_mastery(key: str, profiles: list[Profile]) -> int:
    kind, entries = KINDS[key], load_book(BOOK).entries
    if kind.form == "pack":
        daemons = casting_daemons(one for one in profiles for _ in range(one.count))
        return pack_mastery(daemons, entries["daemon-units"].number("models_per_level"))
    return entries[kind.mastery_from].number("mastery") if kind.mastery_from else 0


def _usual(key: str, text: str, unit: RosterUnit) -> int:
    """The mastery that a rank or a price gives away."""
    entries = load_book(BOOK).entries
    if key == "weirdboy":
        return entries[key].number("mastery")
    if key == "grey-knights":
        levels = range(1, HIGHEST_MASTERY + 1)
        return next((n for n in levels if entries[key].number(f"points_{n}") == unit.points), 0)
    return max(map(_mastery_of_rank, phrases(text)), default=0) or _mastery_of_title(text)


def _mastery_of_title(text: str) -> int:
    """The book calls a psyker of each level above the first a Champion, a Master and a Lord."""
    chart = load_book(BOOK).entries["mastery-levels"].chart
    assert chart
    for rank, mastery, _ in chart.rows:
        title = stem(str(rank)).replace("psyker", "").strip()
        if title and re.search(
            rf"\b(?:{title} (?:chao )?(?:{RANKED})|(?:{RANKED}) {title})\b", text
        ):
            return int(mastery)
    return 0


def _no_psyker(unit: RosterUnit, mend: str, reading: Reading) -> Psyker | None:
    reading.notes.append(f"{unit.name} casts no powers. To be a psyker, {mend}.")
    return None

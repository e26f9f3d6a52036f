"""Finding the book's cards, stands and abilities by what players call them."""

import re
from collections.abc import Iterator
from functools import cache

from rapidfuzz import fuzz, process

from bot.compendium.books import load_book
from bot.compendium.entry import Entry
from bot.engine.wording import listed
from bot.games.netepic.armies.cards import Card, Stand
from bot.games.netepic.armies.catalogue import BOOK, bundled, keys_with, races, stand_of
from bot.tabletop.rosters.roster import stem

GROUP = re.compile(r" (detachment|squadron|platoon|battery|batterie|maniple|card)$")
FORMATION = re.compile(rf"{GROUP.pattern}| (stand in|stand|model)$")
# How alike, of 100, a name must be to be taken for a slip, and to be suggested.
SLIP, LIKELY = 88, 70
SHORTEST_SLIP = 6


def bare(name: str) -> str:
    return FORMATION.sub("", stem(name))


def title(key: str) -> str:
    return bundled(key).title.removesuffix(" (stand-in)")


def _names(entry: Entry, table: str) -> Iterator[str]:
    yield from (entry.title, entry.key)
    if table == "card":
        yield entry.play["card"].get("name", entry.title)
    if entry.profiles and table != "effects":
        yield entry.profiles[0].name


@cache
def _index(table: str) -> dict[str, str]:
    entries = [bundled(key) for key in keys_with(table)]
    if table == "effects":
        entries = [one for one in entries if "stand" not in one.play]
    aliases = {bare(alias): entry.key for entry in entries for alias in entry.aliases}
    return aliases | {bare(name): entry.key for entry in entries for name in _names(entry, table)}


def exactly(table: str, name: str) -> str:
    """The key of the entry of this name that has this `play` table, or none."""
    return _index(table).get(bare(name), "")


def properly(key: str, name: str) -> bool:
    """Whether this is the stand's own name, and no mere alias."""
    return bool(key) and bare(name) == bare(stand_of(key).name)


def nearly(table: str, name: str) -> str:
    found = process.extractOne(
        bare(name), list(_index(table)), scorer=fuzz.ratio, score_cutoff=SLIP
    )
    return _index(table)[found[0]] if found and len(name) >= SHORTEST_SLIP else exactly(table, name)


def suggestion(table: str, name: str) -> str:
    likely = process.extract(bare(name), list(_index(table)), limit=3, score_cutoff=LIKELY)
    titles = dict.fromkeys(title(_index(table)[found[0]]) for found in likely)
    return f" Did you mean {listed(titles, 'or')}?" if titles else ""


def blank(name: str) -> str:
    """The title of a character of this name who has no rules."""
    stubs = (entry for entry in load_book(BOOK).entries.values() if entry.source == "blank")
    return next((e.title for e in stubs if stem(name) in map(stem, (e.title, *e.aliases))), "")


def faction_named(typed: str) -> str:
    """The faction that the text names, taking the narrowest if it names several."""
    called = {faction: faction for faction in races()} | bundled("factions").play["also_called"]
    named = {called[name]: len(name) for name in called if f" {stem(name)} " in f" {stem(typed)} "}
    return max(named, key=lambda faction: (races()[faction] != faction, named[faction]), default="")


def says(named: Card | Stand, wanted: str) -> bool:
    return f" {stem(wanted)} " in f" {stem(named.name)} "


def is_named(card: Card, wanted: str) -> bool:
    """Whether the card or one of its stands has these words in its name."""
    return says(card, wanted) or any(says(stand, wanted) for stand in card.stands)

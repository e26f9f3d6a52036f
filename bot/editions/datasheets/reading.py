"""One roster as it is read: its edition, its profiles, and what is worth telling its owner."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Literal

from bot.compendium.books import load_book
from bot.compendium.entry import Entry
from bot.tabletop.rosters.profiles import read_definition
from bot.tabletop.rosters.roster import Profile, Roster, stem
from bot.tabletop.rosters.spelling import levelled

Edition = Literal[7, 8]

BOOKS = {7: "house-rules", 8: "battlezones"}
LONGEST_TEXT = 300
NICKNAMES = {"bolter": "boltgun"}
NUMBERED = re.compile(r" #\d+$")
SEVERAL = re.compile(r"(?:(\d) ?x|(two)|(three)|(four)) ", re.IGNORECASE)


class Unusable(Exception):
    """Why a profile cannot be played."""


@dataclass
class Reading:
    roster: Roster
    edition: Edition
    notes: list[str] = field(default_factory=list)
    # Why each model cannot stand on the bot's table, by its name.
    unplayable: dict[str, str] = field(default_factory=dict)
    # Gear that nothing describes.
    unknown: list[str] = field(default_factory=list)

    def entry(self, key: str) -> Entry:
        return load_book(BOOKS[self.edition]).entries[key]

    def profiles_of(self, name: str) -> list[Profile]:
        return self.roster.profiles_of(name) or armoury(self.edition).get(_run_together(name), [])


@cache
def armoury(edition: Edition) -> dict[str, list[Profile]]:
    """The common weapons and powers, which a list need not describe."""
    text = files("data").joinpath(BOOKS[edition], "armoury.txt").read_text("utf-8")
    definitions = (read_definition(levelled(line)) for line in text.splitlines())
    stock = Roster(profiles=[profile for profile in definitions if profile])
    named = {_run_together(one.of): stock.profiles_of(one.of) for one in stock.profiles}
    return {nickname: named[name] for nickname, name in NICKNAMES.items()} | named


def _run_together(name: str) -> str:
    """The same for “melta gun” and “Meltaguns”."""
    return stem(name).replace(" ", "")


def plain(name: str) -> str:
    """Without the number that tells namesakes apart."""
    return NUMBERED.sub("", name)


def several(name: str) -> int:
    """Two, for “2x Storm Bolters” or “Two Gun Drones”."""
    found = SEVERAL.match(name)
    return int(found[1] or found.lastindex or 1) if found else 1


def text_of(profile: Profile) -> str:
    return " ".join(value for value in profile.characteristics.values() if value != "-")


def of_kind(word: str, profiles: Iterable[Profile]) -> list[Profile]:
    return [profile for profile in profiles if word in stem(profile.kind)]


def value_of(profile: Profile, *keys: str) -> str:
    named = {key.casefold(): value for key, value in profile.characteristics.items()}
    return next((named[key] for key in keys if key in named), "")


def first_number(text: str, default: int = 0) -> int:
    found = re.search(r"\d{1,3}", text)
    return int(found[0]) if found else default

"""The bundled weapons, armour, troops and vehicles, by the names that players give them."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from bot.compendium.books import load_book
from bot.compendium.entry import Entry
from bot.compendium.terms import stem, typed_words
from bot.games.dark_millennium.army.armoury import BOOK, bundled_weapon
from bot.tabletop.units import Profile

# What a piece of armour or other kit gives its wearer: stats, and traits.
Armour = tuple[dict[str, int], tuple[str, ...]]

LINKED = re.compile(r"\b(twin ?linked|twin|tl)\b")
SYNONYMS = {"armor": "armour", "hvy": "heavy", "dread": "dreadnought", "dreadnaught": "dreadnought"}
FILLERS = {"a", "an", "the", "and", "squad", "mob", "squadron", "battery"}


def weapon_named(name: str) -> tuple[str, ...]:
    """A gun with several missiles or settings has a key for each."""
    return _weapons().get(_folded(name), ())


def armour_named(name: str) -> Armour | None:
    found = _armours().get(_folded(name))
    return (dict(found[0]), found[1]) if found else None


def troop_named(name: str) -> Profile | None:
    """One model with its usual kit. Vehicles and support weapons are troops too."""
    key = _troops().get(_folded(name))
    return bundled_troop(key) if key else None


def datafax_named(name: str) -> str | None:
    troop = troop_named(name)
    return troop.datafax if troop and troop.datafax else None


@cache
def bundled_troop(key: str) -> Profile:
    entries = load_book(BOOK).entries
    kit = dict(entries[key].play or entries["standard-troops"].play[key])
    kit.pop("called", None)
    kit.pop("character", None)
    kit["datafax"] = key if "datafax" in kit else ""
    return equipped(Profile.model_validate(entries[key].profiles[0].model_dump()), **kit)


def equipped(
    troop: Profile,
    armour: Iterable[str] = (),
    stats: Mapping[str, int] | None = None,
    traits: Iterable[str] = (),
    **replaced: Any,
) -> Profile:
    """The troop with this armour, these stats and traits added, and other fields replaced."""
    figures, marks = dict(troop.stats), [*troop.traits, *traits]
    for name in armour:
        saves, given = _armours()[_folded(name)]
        if "Sv" in saves:
            marks = [mark for mark in marks if mark not in ("flak", "terminator")]
        if "Field" in saves:
            marks = [mark for mark in marks if mark != "elusive"]
        figures |= saves
        marks += given
    added = {"stats": {**figures, **(stats or {})}, "traits": tuple(dict.fromkeys(marks))}
    return Profile.model_validate({**troop.model_dump(), **added, **replaced})


def _folded(name: str) -> str:
    """What is left of a name without its case, spacing, plurals and other spellings."""
    said = LINKED.sub("linked", " ".join(typed_words(name))).replace("s of ", " of ").split()
    return stem("".join(SYNONYMS.get(word, word) for word in said if word not in FILLERS))


def _names(entry: Entry) -> tuple[str, ...]:
    """`called` has the names that in a rule lookup should find one of the book's own entries."""
    return entry.key, entry.title, *entry.aliases, *entry.play.get("called", ())


@cache
def _weapons() -> dict[str, tuple[str, ...]]:
    found: dict[str, tuple[str, ...]] = {}
    for entry in load_book(BOOK).entries.values():
        if entry.kind == "weapon" and (entry.play or "damage" in entry.figures):
            names = (*_names(entry), bundled_weapon(entry.key).mount)
            for name in {_folded(name) for name in names if name}:
                found[name] = (*found.get(name, ()), entry.key)
    return found


@cache
def _troops() -> dict[str, str]:
    """An entry's own names come before those of its model, which several may share."""
    troops = [entry for entry in load_book(BOOK).entries.values() if entry.profiles]
    own = [(name, entry.key) for entry in troops for name in _names(entry)]
    shared = [(entry.profiles[0].name, entry.key) for entry in troops]
    found = {_folded(name): key for name, key in reversed(own + shared)}
    # A lookup of "Aegis suit" finds the Grey Knights, but in a list it is only armour.
    return {name: key for name, key in found.items() if name not in _armours()}


@cache
def _armours() -> dict[str, Armour]:
    entries = load_book(BOOK).entries
    chart, special = entries["armour-saves"].chart, entries["force-fields"].number
    assert chart
    save = {name: int(str(needed).removesuffix("+")) for name, needed in chart.rows}
    terminator = entries["terminator-armour"].number("save")
    refractor = entries["grey-knights"].number("refractor_save")
    kit: dict[str, Armour] = {
        "flak, flak armour, flak jacket": ({"Sv": save["Flak"]}, ("flak",)),
        "mesh, mesh armour": ({"Sv": save["Mesh"]}, ()),
        "carapace, carapace armour, scout armour, 'eavy armour": ({"Sv": save["Carapace"]}, ()),
        "power armour, powered armour": ({"Sv": save["Power armour"]}, ()),
        "mega-armour, Chaos armour": ({"Sv": special("mega")}, ()),
        "Terminator armour, termie armour, tactical dreadnought armour, tda, exo-armour": (
            {"Sv": terminator},
            ("terminator",),
        ),
        "refractor, refractor field": ({"Field": refractor}, ()),
        "conversion field, rosarius": ({"Field": special("conversion")}, ()),
        "displacer, displacer field": ({"Field": special("displacer")}, ("elusive",)),
        "power field": ({"Field": special("power")}, ()),
        "storm shield": ({"Field": special("storm_shield")}, ()),
        "rune armour": ({"Field": special("rune")}, ()),
        "daemonic aura, daemon aura": ({"Field": special("aura")}, ()),
        "dodge": ({"Field": special("dodge")}, ("elusive",)),
        "aegis, Aegis suit, Aegis armour": ({}, ("aegis",)),
        "targeter, targetter": ({}, ("targeter",)),
        "standard, battle standard, army standard, banner, battle banner": ({}, ("standard",)),
    }
    return {_folded(name): armour for names, armour in kit.items() for name in names.split(", ")}

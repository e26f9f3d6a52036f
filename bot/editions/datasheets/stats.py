"""A model's characteristics as figures, and the damage table that changes them."""

import re

from bot.editions.datasheets.reading import Edition, Unusable, first_number, value_of
from bot.editions.datasheets.sheet import Bracket
from bot.engine.wording import listed
from bot.tabletop.rosters.roster import Characteristics, Profile

ORDER = ("M", "WS", "BS", "S", "T", "W", "I", "A", "Ld", "Sv", "Inv", "Front", "Side", "Rear")
NAMES = {name.lower(): name for name in ORDER} | {
    "move": "M",
    "movement": "M",
    "attacks": "A",
    "save": "Sv",
    "hp": "W",
    "hull points": "W",
}
NEEDED = {7: ("WS", "BS", "S", "T", "W", "I", "A", "Ld"), 8: ("M", "S", "T", "W", "Ld")}
OF_A_VEHICLE = ("BS", "Front", "Side", "W")
OF_A_WALKER = ("WS", "S", "I", "A")
OF_A_BUILDING = ("T", "W")
HIGHEST = 100
# A flyer's “20-50” is its least and most. “4 (8)” is with a weapon, which the weapon adds again.
FIGURE = re.compile(r"""(?:\d+["”]? ?- ?)?(\d+)[+"”*]*(?: ?[(/].*)?""")
ROLLED = re.compile(r"""(\d?)d(\d)(?:\+(\d))?["”]?""", re.IGNORECASE)
REMAINING = ("remaining w", "wounds", "w")


def stats_of(characteristics: Characteristics) -> dict[str, int]:
    stats: dict[str, int] = {}
    for key, value in characteristics.items():
        name = NAMES.get(key.lower())
        if name == "Sv":
            value, ward = _saves(value)
            stats |= {"Inv": ward} if ward else {}
        if name and value not in ("", "-", "*", "N/A"):
            stats[name] = _figure(key, value)
    return {name: stats[name] for name in ORDER if name in stats}


def check(stats: dict[str, int], edition: Edition, is_building: bool) -> None:
    needed = OF_A_BUILDING if is_building and edition == 8 else NEEDED[edition]
    if edition == 7 and "Front" in stats:
        needed = OF_A_VEHICLE + OF_A_WALKER * bool(stats.get("WS"))
    if not stats:
        raise Unusable("No profile is given")
    if missing := [name for name in needed if name not in stats]:
        raise Unusable(f"The profile lacks {listed(missing)}")
    if not stats["W"] or stats.get("T") == 0:
        raise Unusable("Its Wounds and Toughness must be 1 or more")


def brackets_of(rows: list[Profile], characteristics: Characteristics) -> tuple[Bracket, ...]:
    """Columns that are only numbered are the starred characteristics, in their order."""
    starred = [key for key, value in characteristics.items() if value == "*"]
    brackets = []
    for row in rows:
        if least := first_number(value_of(row, *REMAINING)):
            cells = {k: v for k, v in row.characteristics.items() if k.lower() not in REMAINING}
            numbered = (value for key, value in cells.items() if key.lower() not in NAMES)
            stats = stats_of(dict(zip(starred, numbered, strict=False)) | cells)
            brackets.append(Bracket(least_wounds=least, stats=stats))
    return tuple(sorted(brackets, key=lambda bracket: -bracket.least_wounds))


def _saves(value: str) -> tuple[str, int]:
    """Such as “2+/4++”."""
    ward = re.search(r"([2-6])\+\+|[/(] ?([2-6])\+", value)
    armour = re.match(r"[2-6](?!\+\+)", value)
    return armour[0] if armour else "-", int(ward[1] or ward[2]) if ward else 0


def _figure(key: str, value: str) -> int:
    if rolled := ROLLED.fullmatch(value):
        return int(rolled[1] or 1) * (int(rolled[2]) + 1) // 2 + int(rolled[3] or 0)
    if (found := FIGURE.fullmatch(value[:20])) and int(found[1]) <= HIGHEST:
        return int(found[1])
    raise Unusable(f"Its {key} is not a figure up to {HIGHEST}")

"""A roster as a typed list that reads back the same."""

import re
from collections.abc import Iterator

from bot.tabletop.rosters.headings import HEADING, LABEL
from bot.tabletop.rosters.lines import read_line
from bot.tabletop.rosters.prices import PRICED
from bot.tabletop.rosters.profiles import COLUMNS
from bot.tabletop.rosters.roster import Characteristics, Gear, Models, Profile, Roster, RosterUnit
from bot.tabletop.rosters.spelling import levelled, quoted, spelled

PLAIN_NAME = re.compile(r"[^\W\d_]{2}[^\W\d_]*(?:['-]?[^\W\d_]+| (?=[^\W\d_]))*+(?: \d$)?")
PLAIN_VALUE = re.compile(r"""(?:[\w +/.'-]|(?<=\d)")*+""")
PLAIN_KINDS = ("Weapon", "Datafax", "Armour", "Ability")
# A line that starts with one of these is not about a unit.
RESERVED = re.compile(
    r"(weapon|datafax|armour|ability|((grand|army) )?total|pts?|points?|ppm|man"
    r"|(created|exported) with)\b"
)


def written(roster: Roster) -> str:
    labels = {"Title": roster.title, "Faction": roster.faction, "System": roster.system}
    head = [f"{label}: {_title(text)}" for label, text in labels.items() if text]
    if roster.options:
        head.append(f"Options: {_gear(roster.options)}")
    if roster.other_points:
        head.append(f"Other points: {roster.other_points}")
    head += _names("Detachments", roster.detachments)
    if roster.command_cost:
        head.append(f"CP spent: {roster.command_cost}")
    units = [
        line
        for unit in roster.units
        for line in (*_unit(unit, roster), *_names("  Keywords", unit.keywords))
    ]
    parts = head, units, [_definition(profile) for profile in roster.profiles]
    return "\n\n".join("\n".join(lines) for lines in parts if lines) + "\n"


def _unit(unit: RosterUnit, roster: Roster) -> Iterator[str]:
    points = "" if unit.points is None else f" {unit.points} pts"
    first, *others = unit.models
    # With a count, the first line of a list cannot be taken for its title.
    opens = unit is roster.units[0] and not roster.title
    if not (others or unit.gear) and first.name == unit.name:
        count = f"{first.count} " if first.count > 1 or opens or not points else ""
        yield f"{count}{_name(unit.name)}{points}: {_gear(first.gear)}".removesuffix(": ")
        yield from _profile(first)
        return
    count = f"{unit.size} " if opens or not points else ""
    yield f"{count}{_name(unit.name)}{points}: {_gear(unit.gear)}".removesuffix(": ")
    for models in unit.models:
        yield f"- {models.count} {_name(models.name)}: {_gear(models.gear)}".rstrip()
        yield from _profile(models)


def _profile(models: Models) -> Iterator[str]:
    if stats := models.characteristics:
        short = " ".join(key + value for key, value in stats.items())
        fits = re.fullmatch(r'(?:[A-Za-z]{1,5}\d\d?[+"]? ?)++', short)
        if fits and read_line(0, levelled(short)).characteristics == stats:
            yield f"  {short}"
        else:
            yield f"  Profile: {_pairs(stats)}"


def _definition(profile: Profile) -> str:
    plain = profile.kind in PLAIN_KINDS and profile.characteristics
    kind = profile.kind if plain else f"[{_name(profile.kind)}]"
    part = "" if profile.name == profile.of else f" > {_name(profile.name)}"
    return f"{kind} {_name(profile.of)}{part}: {_pairs(profile.characteristics)}".rstrip()


def _names(label: str, names: list[str]) -> list[str]:
    return [f"{label}: {', '.join(map(_value, names))}"] if names else []


def _gear(gear: list[Gear]) -> str:
    return ", ".join(f"{one.count or ''} {_name(one.name, is_gear=True)}".lstrip() for one in gear)


def _pairs(characteristics: Characteristics) -> str:
    return ", ".join(f"{_value(key)}={_value(value)}" for key, value in characteristics.items())


def _value(text: str) -> str:
    level = levelled(text)
    plain = PLAIN_VALUE.fullmatch(text) and spelled(level) == text and not PRICED.search(level)
    return text if plain else quoted(text)


def _title(text: str) -> str:
    return _value(text) if text[0].isalnum() and text[-1].isalnum() else quoted(text)


def _name(name: str, is_gear: bool = False) -> str:
    level = levelled(name)
    if not PLAIN_NAME.fullmatch(name) or RESERVED.match(level) or LABEL.match(f"{level}:"):
        return quoted(name)
    if HEADING.fullmatch(level) or COLUMNS.fullmatch(level):
        return quoted(name)
    line = read_line(0, f"a: {level}" if is_gear else level)
    reads_back = line.gear == [Gear(name=name)] if is_gear else line.name == name
    return name if reads_back else quoted(name)

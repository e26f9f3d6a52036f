"""A roster as an army of 7th or 8th edition."""

import re
from collections.abc import Iterable, Iterator

from bot.editions.datasheets.reading import Edition, Reading, several
from bot.editions.datasheets.sheet import Army, Datasheet
from bot.editions.datasheets.traits import known
from bot.editions.datasheets.units import Muster
from bot.engine.wording import listed, shortened
from bot.refusal import Refusal
from bot.tabletop.rosters.roster import Models, Roster, RosterUnit, stem
from bot.tabletop.units import MOST_MODELS

MOST_UNITS = 40
MOST_GEAR = 1_500
MOST_NAMED = 20
MOST_NOTES = 20
LONGEST_TITLE = 60
SYSTEMS = {7: r"\b(7th|seventh|7e)\b", 8: r"\b(8th|eighth|8e)\b"}
EXAMPLES = {7: "WS3 BS3 S3 T3 W1 I3 A1 Ld7 Sv5+", 8: "M6 WS4+ BS4+ S3 T3 W1 A1 Ld6 Sv5+"}


def army_of(roster: Roster, edition: Edition, *, measured: bool = True) -> Army:
    """Off the measured table, a model may lack characteristics: the notes say which."""
    if reasons := list(_faults(roster, edition)):
        raise Refusal(
            "\n".join([f"A game of {edition}th edition cannot play this list.", *reasons])
        )
    reading = Reading(roster, edition)
    called = [unit for unit in roster.units if _is_summoned(unit)]
    summoned = {stem(unit.name): Muster(unit, reading).sheet({}) for unit in called}
    units = [Muster(unit, reading).sheet(summoned) for unit in roster.units if unit not in called]
    if measured and reading.unplayable:
        raise Refusal("\n".join(_refusal(reading)))
    return Army(
        title=shortened(roster.title or roster.faction or "Army", LONGEST_TITLE),
        faction=shortened(roster.faction, LONGEST_TITLE),
        units=tuple(_with_a_warlord(units)),
        command_points=_command_points(reading) if edition == 8 else 0,
        notes=tuple(_notes(reading, units)),
    )


def _is_summoned(unit: RosterUnit) -> bool:
    return any(known(gear.name) == "summoned" for gear in unit.all_gear())


def _faults(roster: Roster, edition: Edition) -> Iterator[str]:
    everyone = [models for unit in roster.units for models in unit.models]
    if roster.system and not re.search(SYSTEMS[edition], roster.system.lower()):
        yield f"It is for {roster.system}."
    elif strangers := [models.name for models in everyone if not _suits(models, edition)]:
        yield f"These are profiles of another edition: {_named(strangers)}."
        yield f"One of {edition}th edition is like “{EXAMPLES[edition]}”."
    if len(roster.units) > MOST_UNITS:
        yield f"A side has {MOST_UNITS} units at most, and this has {len(roster.units)}."
    if large := [unit.name for unit in roster.units if _size(unit) > MOST_MODELS]:
        yield f"A unit has {MOST_MODELS} models at most, which rules out {_named(large)}."
    if len(everyone) + sum(1 for unit in roster.units for _ in unit.all_gear()) > MOST_GEAR:
        yield f"An army has {MOST_GEAR:,} entries of models and gear at most."
    if all(map(_is_summoned, roster.units)):
        yield "It needs a unit that is not summoned."


def _size(unit: RosterUnit) -> int:
    return sum(models.count * several(models.name) for models in unit.models)


def _suits(models: Models, edition: Edition) -> bool:
    given = models.characteristics
    if edition == 8:
        return not given.keys() & {"I", "Front", "OC"}
    return not any(given.get(skill, "").endswith("+") for skill in ("WS", "BS"))


def _with_a_warlord(units: list[Datasheet]) -> list[Datasheet]:
    """One unit is the warlord's: the one that the list names, or else its dearest character."""
    chief = max(units, key=lambda unit: (unit.warlord, unit.has("character"), unit.points))
    return [unit.model_copy(update={"warlord": unit is chief}) for unit in units]


def _command_points(reading: Reading) -> int:
    rule, points = reading.entry("command-points"), 0
    assert rule.chart
    worth = {str(name).lower(): int(given) for name, given in rule.chart.rows}
    for name in map(str.lower, reading.roster.detachments):
        if stated := re.search(r"([+-]?\d{1,2}) ?cp", name):
            points += int(stated[1])
        else:
            points += worth.get(name.removesuffix(" detachment"), 0)
    return max(0, rule.number("starting_cp") + points - reading.roster.command_cost)


def _refusal(reading: Reading) -> Iterator[str]:
    yield "This list cannot be played on the bot's table."
    yield from _unplayable(reading)
    yield f"Give each a line such as “{EXAMPLES[reading.edition]}”, or play on your own table."


def _unplayable(reading: Reading) -> Iterator[str]:
    for why in list(dict.fromkeys(reading.unplayable.values()))[:MOST_NOTES]:
        yield f"{why}: {_named(name for name, one in reading.unplayable.items() if one == why)}."


def _notes(reading: Reading, units: list[Datasheet]) -> Iterator[str]:
    yield from _unplayable(reading)
    notes = list(dict.fromkeys(reading.notes))
    yield from notes[:MOST_NOTES]
    if notes[MOST_NOTES:]:
        yield f"And {len(notes) - MOST_NOTES} more like these."
    if reading.unknown:
        yield f"No profile is given, so the bot only shows the name: {_named(reading.unknown)}."
    shown = [ability.name for unit in units for ability in unit.abilities if ability.text]
    powers = (power for unit in units if unit.psyker for power in unit.psyker.powers)
    shown += [one.name for one in powers if not (one.shot or one.mortal_wounds or one.summons)]
    if shown := shown + [option.name for option in reading.roster.options]:
        yield f"Left to the players, but for saves and capacity: {_named(shown)}."


def _named(names: Iterable[str]) -> str:
    distinct = [shortened(name, LONGEST_TITLE) for name in dict.fromkeys(names)]
    more = [f"{len(distinct) - MOST_NAMED} more"] * (len(distinct) > MOST_NAMED)
    return listed(distinct[:MOST_NAMED] + more)

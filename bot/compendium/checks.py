"""What can be wrong with an entry, worded for its author as "field: reason"."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

from pydantic import ValidationError

from bot.compendium.entry import PLACEHOLDER, DiceTable, Entry, Roll
from bot.dice.notation.parser import parse
from bot.dice.odds.exact import odds
from bot.refusal import Refusal

Path = tuple[str | int, ...]

LONGEST_FILLED = 1800
# A plain sum, so that its scores are few and quick to list.
DIE = r"(?:[1-9]|10)?d(?:100|[1-9]\d?|%)"
TABLE_DICE = re.compile(rf"{DIE}(?: ?[+-] ?(?:{DIE}|\d{{1,3}})){{0,2}}", re.IGNORECASE | re.ASCII)
# In place of pydantic's words, where those speak of Python.
REASONS = {
    "missing": "is missing",
    "extra_forbidden": "is not a known field",
    "string_type": "should be text in quotes",
    "string_too_short": "is empty",
    "string_too_long": "can have {max_length} characters at most",
    "string_pattern_mismatch": "should be lower-case letters and digits, "
    "joined by - in a key and by _ in a figure's name",
    "too_short": "needs {min_length} or more items",
    "too_long": "can have {max_length} items at most",
    "tuple_type": "should be a list in square brackets",
    "dict_type": "should be a table",
    "model_type": "should be a table",
    "value_error": "{error}",
}


def first_fault(error: ValidationError) -> str:
    """Later faults often only follow from the first."""
    first = error.errors()[0]
    wording = REASONS.get(first["type"])
    reason = wording.format(**first.get("ctx", {})) if wording else first["msg"]
    return ": ".join(filter(None, (_field(first["loc"]), reason.removeprefix("Input "))))


def faults(entry: Entry) -> Iterator[str]:
    """What its fields' types cannot show."""
    yield from _placeholder_faults(entry)
    yield from _roll_faults(entry)
    if entry.table:
        yield from _table_faults(entry.table)


def texts(value: Any, path: Path = ()) -> Iterator[tuple[Path, str]]:
    """Every text in nested tables and lists, with the way to it."""
    if isinstance(value, str):
        yield path, value
    elif isinstance(value, dict | list | tuple):
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from texts(inner, (*path, step))


def _field(path: Iterable[str | int]) -> str:
    steps = (f"[{s + 1}]" if isinstance(s, int) else f".{s}" for s in path if s != "[key]")
    return "".join(steps).removeprefix(".")


def _placeholder_faults(entry: Entry) -> Iterator[str]:
    templates = dict(entry.templates_by_field())
    for field, template in templates.items():
        filled = entry.fill(template)
        if {"{", "}"} & set(filled):
            yield f"{field}: braces can only hold a figure's name, such as {{range}}"
        if len(filled) > LONGEST_FILLED:
            yield f"{field}: can have {LONGEST_FILLED} characters at most, with its figures"
    for path, text in texts(entry.model_dump(exclude={"play"})):
        if PLACEHOLDER.search(text) and _field(path) not in templates:
            yield f"{_field(path)}: figures are not filled in here, so write the value"


def _roll_faults(entry: Entry) -> Iterator[str]:
    seen = set()
    for number, written in enumerate(entry.rolls, 1):
        try:
            roll = Roll(label=entry.fill(written.label), dice=entry.fill(written.dice))
            # What the parser cannot read, it takes for a comment.
            if unread := parse(roll.dice).comment:
                raise Refusal(f"“{unread}” is not dice")
        except ValidationError as error:
            yield f"rolls[{number}].{first_fault(error)}, with its figures"
        except Refusal as refusal:
            yield f"rolls[{number}].dice: {refusal}"
        else:
            if roll in seen:
                yield f"rolls[{number}]: repeats an earlier roll"
            seen.add(roll)


def _table_faults(table: DiceTable) -> Iterator[str]:
    for number, row in enumerate(table.rows, 1):
        if row.low > row.high:
            yield f"table.rows[{number}]: low is above high"
    for earlier, later in pairwise(sorted(table.rows, key=lambda row: row.low)):
        if later.low <= earlier.high:
            yield f"table.rows: two rows cover a score of {later.low}"
    if not TABLE_DICE.fullmatch(table.dice):
        yield "table.dice: should be plain dice, such as 1d6, 2d6+1, d66 or d100"
        return
    try:
        scores = odds(table.dice).distribution
    except Refusal as refusal:
        yield f"table.dice: {refusal}"
        return
    for score in scores:
        if not any(row.low <= score <= row.high for row in table.rows):
            yield f"table.rows: no row covers a score of {score}"

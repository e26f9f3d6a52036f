"""What a typed list leaves open: each is read in the likelier way, and a note says which."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile

from bot.engine.wording import listed, shortened
from bot.tabletop.rosters.lines import Line
from bot.tabletop.rosters.outline import grouped, is_group, is_leader
from bot.tabletop.rosters.roster import Gear

MOST_NAMED, LONGEST_NAMED = 6, 40
CHEAPEST = 10
# "Squad 2" and "XV8" are plainly names.
A_FIGURE = re.compile(r"(?<![\w#'-])(?:\d\d+|\d(?!$))\b")
A_SQUAD = re.compile(r"(?i)\b(?:squad|mob|brood|strike team)\b")
AT_A_PRICE = re.compile(r"@ ?\d(?!.*(?:=|\b(?:each|ea|ppm|per)\b))")


def adopt_unpriced(lines: list[Line]) -> Iterator[str]:
    """Forums put a unit's gear and models on plain lines under its price."""
    adopted = []
    for at, head in enumerate(lines):
        if head.points is None:
            continue
        run = list(takewhile(_is_plain, lines[at + 1 :]))
        of_models = head.count is None and is_group(head.name) and len(run) > 1
        if not of_models and all(line.count for line in run):
            continue
        for line in run:
            line.bullet = "under"
            if not (is_leader(line.name) or (line.count and line.described)):
                head.gear += line.gear
                line.gear, line.described = [], False
        adopted += run
    yield from _note("Read as part of the unit above", adopted, "A unit needs a count or points.")


def about(lines: list[Line]) -> Iterator[str]:
    heads = [head for head, *_ in grouped(lines)]
    alone = [head for head, *parts in grouped(lines) if not any(part.count for part in parts)]
    priced = [head for head in heads if head.points is not None]
    yield from _note(
        "Read as a unit with no points",
        (head for head in heads if priced and head.points is None and not head.characteristics),
        "Put - before a part of the unit above.",
    )
    yield from _note(
        "Read as a unit of its own",
        (head for head in priced[1:] if _is_like_an_upgrade(head, priced[0])),
        "Put + before what adds to the unit above.",
    )
    yield from _note(
        "Read without a count",
        (head for head in alone if _lacks_a_count(head)),
        "For several models, put it first, as in “10 Marines 300 pts”.",
    )
    yield from _note(
        "Read as a name, with its figures",
        (head for head in heads if A_FIGURE.search(head.name) and head.name.lower() in head.text),
        "Give one count and one total, as in “10 Marines 300 pts”.",
    )
    yield from _note(
        "Read as the price of the whole unit",
        (head for head in priced if (head.count or 1) > 1 and AT_A_PRICE.search(head.text)),
        "Add “each” if it is for one model.",
    )
    yield from _note(
        "Read as gear, and not as one more model",
        (gear for head in heads for gear in head.gear if _is_added_leader(gear, head)),
        "For that, put “+ Sergeant” under the unit.",
    )


def _is_plain(line: Line) -> bool:
    return line.points is None and not (line.bullet or line.characteristics or line.some)


def _is_like_an_upgrade(head: Line, first: Line) -> bool:
    return bool(head.bullet and not first.bullet) or head.name.lower() in ("sergeant", "sgt")


def _lacks_a_count(head: Line) -> bool:
    is_cheap = 0 < (head.points or 0) < CHEAPEST and head.points == int(head.points or 0)
    is_squad = bool(A_SQUAD.search(head.name))
    return head.count is None and not head.bullet and (is_cheap or is_squad)


def _is_added_leader(gear: Gear, head: Line) -> bool:
    added = rf"\d ?(?:\+|&|and) (?:an? )?{re.escape(gear.name.lower())}"
    return is_leader(gear.name) and bool(re.search(added, head.text))


def _note(reading: str, things: Iterable[Line | Gear], advice: str) -> Iterator[str]:
    if names := [*dict.fromkeys(f"“{shortened(one.name, LONGEST_NAMED)}”" for one in things)]:
        more = [f"{len(names) - MOST_NAMED} more"] * (len(names) > MOST_NAMED)
        yield f"{reading}: {listed(names[:MOST_NAMED] + more)}. {advice}"

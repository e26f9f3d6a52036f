"""Which lines of a typed list are units, and which belong to the unit above them."""

import re
from collections.abc import Iterator

from bot.refusal import Refusal
from bot.tabletop.rosters.lines import GROUPS, LEADERS, Line
from bot.tabletop.rosters.roster import Gear, Models, RosterUnit, as_points, stem

BESIDES = "+"
GROUP = re.compile(rf"\b({GROUPS})\b")
# Not a team, which can be one model.
FORMATION = re.compile(
    rf"\b(?!team)({GROUPS}|detachment|maniple|company|batterie|companie)(?P<plural>s?)$", re.I
)


def is_group(name: str) -> bool:
    return bool(GROUP.search(stem(name)))


def is_leader(name: str) -> bool:
    return bool(re.search(rf"\b({LEADERS})$", stem(name)))


def units(lines: list[Line]) -> list[RosterUnit]:
    return [_unit(head, parts) for head, *parts in grouped(lines)]


def grouped(lines: list[Line]) -> Iterator[list[Line]]:
    """Indents count for nothing, so a part of a unit is known by a bullet that the unit lacks."""
    group: list[Line] = []
    for line in lines:
        is_part = line.bullet == BESIDES or (line.bullet and line.points is None)
        if group and not (is_part and line.bullet != group[0].bullet):
            yield group
            group = []
        group.append(line)
    if group:
        yield group


def _unit(head: Line, parts: list[Line]) -> RosterUnit:
    is_one = head.count == 1 and bool(FORMATION.search(head.name))
    only_a_name = (head.count is None or is_one) and is_group(head.name)
    if _is_several(head, parts):
        raise Refusal(
            f"“{head.count} {head.name}” is several units, and what is under it could be for each "
            "or for all. Write each unit out, with its own points."
        )
    if nested := next((part for part in parts if part.some), None):
        raise Refusal(f"Split {nested.name}, under {head.name}, into a line for each set of gear.")
    parts = [*filter(None, (line.leader for line in (head, *parts))), *head.some, *parts]
    members = [p for p in parts if p.described or p.characteristics or _musters(p, only_a_name)]
    numbers = {member.number for member in members}
    for part in parts:
        if part.number not in numbers:
            head.gear += [Gear(name=part.name, count=part.count), *part.gear]
    prices = [line.points for line in (head, *parts) if line.points is not None]
    among = sum(member.count or 1 for member in members if member.bullet != BESIDES)
    left = (0 if only_a_name and members else head.count or 1) - among
    shares = bool(among) or left < 1
    own = Models(
        name=head.name,
        count=left,
        characteristics=head.characteristics,
        gear=[] if shares else head.gear,
    )
    others = [
        Models(
            name=member.name,
            count=member.count or 1,
            characteristics=member.characteristics or (head.characteristics if shares else {}),
            gear=member.gear,
        )
        for member in members
    ]
    return RosterUnit(
        name=head.name,
        points=as_points(sum(prices)) if prices else None,
        models=[own, *others] if left > 0 else others,
        gear=head.gear if shares else [],
        keywords=[word for line in (head, *parts) for word in line.keywords],
    )


def _is_several(head: Line, parts: list[Line]) -> bool:
    """Whether its count is one of units, and not of the models that are listed under it."""
    if not head.count or head.count == 1 or not (found := FORMATION.search(head.name)):
        return False
    if found["plural"]:
        return any(part.count or part.described or _musters(part, False) for part in parts)
    return any((part.count or 1) > head.count for part in parts if part.bullet != BESIDES)


def _musters(part: Line, under_a_name: bool) -> bool:
    """Whether a line with no more than a name is one of models, rather than of gear."""
    return is_leader(part.name) or bool(part.count and (under_a_name or part.bullet == BESIDES))

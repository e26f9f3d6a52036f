"""Figures as they are now, and what is forbidden, by every mark and every rule in force."""

from collections.abc import Iterator, Sequence
from math import floor, prod

from bot.games.netepic.battle import Epic
from bot.games.netepic.records import Deed, Mark, Stat
from bot.games.netepic.rules import Case, Modifier, in_force
from bot.tabletop.units import Model, Unit


def case_of(view: Epic, who: Unit | Model, foe: Unit | Model | None = None) -> Case:
    def both(one: Unit | Model | None) -> tuple[Unit | None, Model | None]:
        return (view.units[one.unit], one) if isinstance(one, Model) else (one, None)

    unit, model = both(who)
    assert unit
    return Case(unit.side, unit, model, *both(foe))


def _marks(view: Epic, case: Case) -> Iterator[Mark]:
    marks = view.troops[case.unit.id].marks if case.unit else ()
    return (mark for mark in marks if mark.model in (None, case.model and case.model.id))


def modifiers(view: Epic, stat: Stat, case: Case) -> list[Modifier]:
    found = [Modifier(m.source, m.add, m.times) for m in _marks(view, case) if m.stat == stat]
    for rule in in_force(view, "modifiers"):
        found += rule.modifiers(view, stat, case)
    return found


def unrounded(base: float, changes: Sequence[Modifier]) -> float:
    return (base + sum(one.add for one in changes)) * prod(one.times for one in changes)


def applied(base: float, changes: Sequence[Modifier]) -> int:
    return floor(unrounded(base, changes))


def modified(view: Epic, stat: Stat, case: Case, base: float = 0) -> int:
    return applied(base, modifiers(view, stat, case))


def re_roll(view: Epic, stat: Stat, case: Case) -> Modifier:
    """The best that it has, which adds the highest face that is rolled again."""
    return max(modifiers(view, stat, case), key=lambda one: one.add, default=Modifier(""))


def why_not(view: Epic, deed: Deed, case: Case) -> str:
    for mark in _marks(view, case):
        if case.unit and deed in mark.bans:
            return f"{case.unit.name} cannot {deed}: {mark.source}."
    for rule in in_force(view, "forbids"):
        if reason := rule.forbids(view, deed, case):
            return reason
    return ""


def may(view: Epic, deed: Deed, who: Unit | Model, foe: Unit | Model | None = None) -> bool:
    return not why_not(view, deed, case_of(view, who, foe))


def in_brackets(changes: Sequence[Modifier]) -> str:
    return f" ({', '.join(map(str, changes))})" if changes else ""

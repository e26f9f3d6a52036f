"""Days away as people type them."""

import calendar
import re
from datetime import date, timedelta

from bot.engine.fields import quoted
from bot.referee.pace.hours import UNTIL
from bot.refusal import Refusal

MOST_DAYS_AWAY = 90

ISO_DATE = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)")
FIGURES = re.compile(r"(\d\d?)[/.](\d\d?)(?:[/.](\d{4}|\d\d)?)?")
LENGTH = re.compile(r"(?:for )?(?:the next )?(\d{1,4}|an?|one|two|three) ?(d|days?|w|weeks?)")
COUNTS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3}


def read_days(typed: str, today: date) -> tuple[date, date]:
    """The first day away and the last."""
    try:
        first, last = _span(" ".join(typed.casefold().replace(",", " ").split()), today)
    except (ValueError, OverflowError):
        raise Refusal(
            f"I cannot read {quoted(typed)} as dates. "
            "Try 10-15 Jan, until Friday, 2 weeks, 2027-01-10 to 2027-01-15, or off."
        ) from None
    # Dates typed the wrong way round are read as most of a year.
    if last < max(first, today) or (today - first).days > MOST_DAYS_AWAY:
        raise Refusal(f"{quoted(typed)} ends before it begins, or is over already.")
    if (last - max(first, today)).days >= MOST_DAYS_AWAY:
        raise Refusal(f"You can be away for {MOST_DAYS_AWAY} days at most. A pause has no end.")
    return first, last


def _span(text: str, today: date) -> tuple[date, date]:
    if length := LENGTH.fullmatch(text):
        days = (COUNTS.get(length[1]) or int(length[1])) * (7 if length[2][0] == "w" else 1)
        return today, today + timedelta(days - 1)
    monday = today - timedelta(today.weekday())
    weeks = {"this week": (0, 6), "next week": (7, 13), "this weekend": (5, 6), "weekend": (5, 6)}
    if text in weeks:
        return monday + timedelta(weeks[text][0]), monday + timedelta(weeks[text][1])
    text = ISO_DATE.sub(lambda iso: _spelt(date(*map(int, iso.groups()))), text)
    text = _months_named(text)
    for word, days in (("today", 0), ("now", 0), ("tomorrow", 1)):
        text = re.sub(rf"\b{word}\b", _spelt(today + timedelta(days)), text)
    start, *rest = re.split(UNTIL, text.removeprefix("from ").removeprefix("between "))
    [end] = rest or [start]
    if not start:
        return today, _day(_facts(end), today)
    opening, closing = _facts(start), _facts(end)
    if "year" in closing and "month" in opening:
        # As in "Jan 10-15, 2027".
        closing.setdefault("month", opening["month"])
    # An absence that has begun, or has just ended, is not taken for next year's.
    lately = today - timedelta(MOST_DAYS_AWAY)
    if "month" in closing and "day" in opening:
        last = _day(closing, lately)
        return _day(opening, last, step=-1), last
    first = _day(opening, lately if "month" in opening else today)
    return first, _day(closing, first)


def _spelt(day: date) -> str:
    return f"{day:%d %b %Y}".casefold()


def _months_named(text: str) -> str:
    """A figure over 12 shows whether the day or the month comes first, for all dates in a text."""
    pairs = [(int(found[1]), int(found[2])) for found in FIGURES.finditer(text)]
    day_first = any(first > 12 for first, _ in pairs)
    if not day_first and all(b <= 12 for _, b in pairs) and any(a != b for a, b in pairs):
        raise Refusal(f"{quoted(text)} can be read two ways. Name the month, as in 3 Feb.")

    def named(found: re.Match[str]) -> str:
        day, month = (found[1], found[2]) if day_first else (found[2], found[1])
        year = f"20{found[3][-2:]}" if found[3] else ""
        return f"{day} {date(2000, int(month), 1):%b} {year}".casefold()

    return FIGURES.sub(named, text)


def _named(word: str, names: list[str]) -> int | None:
    found = (n for n, name in enumerate(names) if name.casefold().startswith(word))
    return next(found, None) if len(word) >= 3 else None


def _day(wanted: dict[str, int], start: date, step: int = 1) -> date:
    """The nearest day from `start` that fits."""
    if "year" in wanted:
        return date(wanted["year"], wanted.get("month", 0), wanted.get("day", 0))
    for day in (start + timedelta(step * n) for n in range(366)):
        facts = {"month": day.month, "day": day.day, "weekday": day.weekday()}
        if wanted.items() <= facts.items():
            return day
    raise ValueError(wanted)


def _facts(text: str) -> dict[str, int]:
    facts: dict[str, int] = {}
    for word in re.findall(r"\d+|[^\W\d]+", text):
        if word.isdecimal():
            name, value = "year" if len(word) == 4 else "day", int(word)
        elif named := _named(word, list(calendar.month_name)):
            name, value = "month", named
        elif (named := _named(word, list(calendar.day_name))) is not None:
            name, value = "weekday", named
        elif word in ("st", "nd", "rd", "th", "the", "of", "on", "this"):
            continue
        else:
            raise ValueError(word)
        if facts.setdefault(name, value) != value:
            raise ValueError(word)
    if not facts.keys() & {"day", "weekday"}:
        raise ValueError(text)
    return facts

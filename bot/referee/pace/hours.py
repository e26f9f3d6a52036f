"""Time zones and hours as people type them."""

import re
import unicodedata
from datetime import time
from functools import cache
from zoneinfo import available_timezones

from bot.engine.fields import quoted
from bot.engine.wording import listed, words
from bot.refusal import Refusal

ZONES_NAMED = 5
OFF = {"off", "none", "no", "never", "back", "clear", "0"}

OFFSET = re.compile(r"(?:utc|gmt)?\s*([-+−])\s*(\d{1,2})(?::?00)?")
# People who type these mean the zone with its summer time, not a fixed offset.
ABBREVIATIONS = {
    "Europe/London": "bst uk",
    "Europe/Paris": "cet cest",
    "America/New_York": "et est edt eastern",
    "America/Chicago": "ct cst cdt central",
    "America/Denver": "mt mst mdt mountain",
    "America/Los_Angeles": "pt pst pdt pacific",
    "Asia/Kolkata": "india",
    "Australia/Sydney": "aest aedt",
    "UTC": "utc gmt",
}

UNTIL = r"\s*(?:[-–—]|\b(?:to|until|till|through|thru|and)\b)\s*"
CLOCK = r"(\d{1,2})(?:[:.h]?(\d\d))?\s*(?:([ap])\.?m?\.?|h)?"
HOURS = re.compile(rf"(?:from |between )?{CLOCK}(?:{UNTIL}|\s+){CLOCK}")


def is_off(typed: str) -> bool:
    return typed.strip().casefold() in OFF


@cache
def zones() -> dict[str, str]:
    """Each zone's name in plain words. The first call reads the disk."""
    names = sorted(available_timezones() - {"localtime", "Factory"})
    return {name: " ".join(words(name)) for name in names}


def places() -> list[str]:
    return [name for name in zones() if not name.startswith("Etc/")]


def zones_like(typed: str) -> list[str]:
    """For someone who is still typing."""
    if not typed.strip():
        return [*ABBREVIATIONS]
    if exact := _zone_called(typed):
        return [exact]
    wanted = _plain(typed)
    return [name for name in places() if wanted and wanted in zones()[name]]


def read_zone(typed: str) -> str:
    """Part of a name is never enough: York is not New York."""
    if exact := _zone_called(typed):
        return exact
    if like := zones_like(typed):
        some = listed(like[:ZONES_NAMED], "or")
        raise Refusal(f"{quoted(typed)} could be {some}. Pick one, or type a large city near you.")
    raise Refusal(f"I know no time zone called {quoted(typed)}. Type a large city near you.")


def _zone_called(typed: str) -> str | None:
    """By its name, its city, a usual abbreviation or an offset."""
    text = typed.strip().casefold()
    if offset := OFFSET.fullmatch(text):
        # These zones are named with the sign reversed.
        text = f"etc/gmt{'-' if offset[1] == '+' else '+'}{int(offset[2])}"
    city = _plain(text)
    found = (
        [name for name, short in ABBREVIATIONS.items() if text in short.split()]
        or [name for name in zones() if name.casefold() == text]
        or [name for name in places() if city in (zones()[name], _city(name))]
    )
    return found[0] if found else None


@cache
def _city(zone: str) -> str:
    return _plain(zone.rpartition("/")[2])


def _plain(text: str) -> str:
    return " ".join(words(unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()))


def read_hours(typed: str) -> tuple[time, time]:
    text = typed.strip().casefold().replace("midnight", "12am").replace("noon", "12pm")
    unread = Refusal(f"I cannot read {quoted(typed)} as hours. Try 22-8, 10:30pm to 7am, or off.")
    if not (found := HOURS.fullmatch(text)):
        raise unread
    try:
        start, end = _clock(*found.groups()[:3]), _clock(*found.groups()[3:])
    except ValueError:
        raise unread from None
    if start == end:
        raise Refusal("Quiet hours cannot last all day. Set reminders to Never instead.")
    # "10-8" and "1-5pm" may both be meant to start after noon.
    after_noon = found[6] == "p" and start < time(12) <= end and start.hour + 12 < end.hour
    if not (found[3] or text.startswith("0")) and (end < start < time(13) or after_noon):
        raise Refusal(f"{quoted(typed)} could start by day or by night. Add am or pm.")
    return start, end


def _clock(hour: str, minute: str | None, half: str | None) -> time:
    if int(hour) > (12 if half else 24):
        raise ValueError(hour)
    return time(int(hour) % 12 + 12 * (half == "p") if half else int(hour) % 24, int(minute or 0))

"""Time zones, quiet hours and days away, as people type them."""

from datetime import date, datetime, time

import pytest

from bot.referee.pace.dates import read_days
from bot.referee.pace.hours import read_hours, read_zone
from bot.referee.pace.preferences import Preferences
from bot.refusal import Refusal

SATURDAY = date(2027, 1, 2)
DAYS = {
    "2027-01-10 2027-01-15": [
        "10-15 Jan",
        "Jan 10 – 15",
        "10th of January to 15th of January",
        "from Jan. 10, 2027 until Jan. 15, 2027",
        "2027-01-10 to 2027-01-15",
        "2027-01-10 - 2027-01-15",
        "Sun 10 Jan to Fri 15 Jan",
        "the 10th to the 15th",
        "10/1 - 15/1",
        "1/10-1/15",
    ],
    "2027-01-02 2027-01-08": ["a week", "7 days", "until Friday", "today - fri", "till 8 Jan"],
    "2027-01-03 2027-01-03": ["tomorrow", "Sunday", "3 Jan"],
    "2027-01-04 2027-01-10": ["next week", "Mon-Sun"],
    "2026-12-28 2027-01-05": ["28 Dec - 5 Jan", "Dec 28 to the 5th"],
    "2027-01-28 2027-02-03": ["28-3 Feb", "28.1.-3.2."],
    "2027-08-01 2027-08-14": ["1-14 August"],
}


@pytest.mark.parametrize("days", DAYS)
def test_days_away(days):
    for typed in DAYS[days]:
        assert " ".join(map(str, read_days(typed, SATURDAY))) == days, typed


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("3/4", "two ways"),
        ("3/4 - 5/4", "two ways"),
        ("30 Feb", "cannot read"),
        ("soon", "cannot read"),
        ("March", "cannot read"),
        ("-", "cannot read"),
        ("9999-12-31 to mon", "cannot read"),
        ("20-24 Dec", "over already"),
        ("2027-01-15 to 2027-01-10", "ends before"),
        ("20 weeks", "90 days at most"),
    ],
)
def test_unclear_days_are_refused_with_the_reason(typed, why):
    with pytest.raises(Refusal, match=why):
        read_days(typed, SATURDAY)


def test_quiet_hours():
    for typed in ("22-8", "10pm to 8am", "22:00 – 08:00", "10 P.M. - 8", "2200-0800", "22h-8h"):
        assert read_hours(typed) == (time(22), time(8)), typed
    assert read_hours("midnight until 7.30am") == (time(0), time(7, 30))
    for typed, why in {"10-8": "am or pm", "8-8": "all day", "25-3": "cannot read"}.items():
        with pytest.raises(Refusal, match=why):
            read_hours(typed)


def test_dates_and_hours_that_could_be_misread():
    today = date(2027, 1, 2)

    assert read_days("Jan 10-15, 2027", today) == (date(2027, 1, 10), date(2027, 1, 15))
    assert read_hours("9-5pm") == (time(9), time(17))
    with pytest.raises(Refusal, match="ends before it begins"):
        read_days("10 Mar to 5 Mar", today)
    with pytest.raises(Refusal, match="Add am or pm"):
        read_hours("1-5pm")


def test_time_zones():
    typed = {
        "europe/berlin": "Europe/Berlin",
        " New York ": "America/New_York",
        "São Paulo": "America/Sao_Paulo",
        "EST": "America/New_York",
        "UTC+2": "Etc/GMT-2",
        "Etc/GMT-2": "Etc/GMT-2",
        "-05:00": "Etc/GMT+5",
    }
    assert {text: read_zone(text) for text in typed} == typed
    for text, why in (
        ("America", "Pick one"),
        ("York", "could be America/New_York"),
        ("Macragge", "no time zone"),
        ("../..", "no time"),
    ):
        with pytest.raises(Refusal, match=why):
            read_zone(text)


def test_quiet_hours_end_by_the_local_clock_when_it_changes_overnight():
    player = Preferences(zone="Europe/London", quiet=(time(22), time(8)))
    night = datetime.fromisoformat("2027-03-27T23:00Z").timestamp()

    assert player.free_at(night) == datetime.fromisoformat("2027-03-28T07:00Z").timestamp()

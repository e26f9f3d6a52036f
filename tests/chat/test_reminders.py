"""Reminders and deadlines. The simulated clock starts at midnight UTC on Thursday 1 January."""

import pytest

from tests.chat.test_undo import damage
from tests.support.club import labels
from tests.support.openings import dealt, deploy, first_turn, started
from tests.support.pace import agree_deadline, hours_left, pass_hours, reminders, rung

DEFAULT = "took the safe default"


def defaults_taken(club):
    return len(club.rows("SELECT 1 FROM history WHERE interaction IS NULL"))


async def test_reminders_come_after_a_day_then_back_off_and_stop(club):
    await started(club)
    counts = []
    for hours in (23, 1, 47, 1, 96, 168, 168, 1000):
        await pass_hours(club, hours)
        counts.append(len(reminders(club, club.south)))

    assert counts == [0, 1, 1, 2, 3, 4, 5, 5]
    assert not reminders(club, club.north)
    assert not defaults_taken(club)
    reminder = club.south.dms[-1]
    opened = await club.south.actor.user.click(reminder, label="Your move")
    assert "4 Librarian" in " ".join(labels(opened.response))


async def test_a_reminder_waits_for_the_players_own_morning_and_return(club):
    south = club.south
    await started(club)
    assert await south.suggestions("game preferences", "zone", "new y") == ["America/New York"]
    await south.slash("game preferences", zone="new york", quiet="6pm to 8am")
    await pass_hours(club, 36.9)
    assert not reminders(club, south)
    await pass_hours(club, 0.1)
    assert len(reminders(club, south)) == 1

    await south.press("I'm away")
    assert "Fri 2 Jan 2026 to Mon 12 Jan 2026" in (await south.type("until Jan 12th")).content
    await pass_hours(club, 5 * 24)
    assert len(reminders(club, south)) == 1
    assert "Away until" in (await club.north.slash("game status")).content
    await south.press("I'm back")
    await pass_hours(club, 0)
    assert len(reminders(club, south)) == 2


async def test_the_time_zone_and_quiet_hours_have_buttons(club):
    await club.north.slash("game preferences")
    await club.north.press("Time zone")
    await club.north.type("berlin")
    await club.north.press("Quiet hours")
    chosen = (await club.north.type("22-8")).content

    assert "Europe/Berlin" in chosen
    assert "22:00 to 08:00" in chosen


async def test_a_slip_in_one_preference_changes_none(club):
    answer = await club.north.slash("game preferences", zone="Tokyo", away="3/4")

    assert "two ways" in answer.content
    assert "Time zone: UTC" in (await club.north.slash("game preferences")).content


@pytest.mark.parametrize("closed", [False, True])
async def test_without_dms_the_reminder_comes_in_the_channel(club, closed):
    south = club.south
    if not closed:
        await south.slash("game preferences", dms=False)
    await started(club)
    dms = len(south.dms)
    if closed:
        path = f"/channels/{south.actor.user.dm_channel.id}/messages"
        club.env.inject_error("POST", path, status=403, code=50007)
    await pass_hours(club, 24)

    assert len(south.dms) == dms == 2 * closed
    assert (
        [m.content for m in club.public if "⏰" in m.content] == reminders(club, south)[-1:] != []
    )


async def test_a_deadline_is_agreed_announced_and_takes_the_default_after_a_last_call(club):
    await started(club)
    await club.north.propose_deadline(24)
    assert "not waiting for you" in (await club.north.press("Agree", club.last)).content
    await club.south.press("Agree", club.last)
    assert hours_left(club, club.last) == 24

    await pass_hours(club, 18)
    assert reminders(club, club.south)[0].startswith("⏰ Last call")
    await pass_hours(club, 5.9)
    assert not defaults_taken(club)
    await pass_hours(club, 0.1)
    assert f"The deadline passed, so Marine player {DEFAULT}" in rung(club, club.north)[-1]
    assert hours_left(club, club.last) == 24
    assert "Take back “⏰ The deadline passed" in (await club.south.slash("game undo")).content


async def test_after_an_outage_one_reminder_goes_and_the_deadline_gives_a_fair_chance(club):
    await started(club)
    await agree_deadline(club, 48)
    await pass_hours(club, 1)
    await pass_hours(club, 20 * 24, down=True)

    assert len(reminders(club, club.south)) == 1
    assert "The deadline has moved" in club.last.content
    assert hours_left(club, club.last) == hours_left(club, club.south.dms[-1]) == 48
    await pass_hours(club, 1)
    assert len(reminders(club, club.south)) == 1
    assert not defaults_taken(club)


async def test_an_outage_after_the_last_call_brings_another(club):
    await started(club)
    await agree_deadline(club, 24)
    await pass_hours(club, 23)
    await pass_hours(club, 2, down=True)

    assert not defaults_taken(club)
    assert hours_left(club, club.south.dms[-1]) == 6


@pytest.mark.logs_errors
async def test_a_deadline_does_not_run_while_its_notice_cannot_be_posted(club):
    await started(club)
    await club.north.propose_deadline(6)
    await club.south.press("Pause, deadline", await club.south.press("More", club.last))
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=403, times=None)
    await club.south.press("Agree")
    for _ in range(3):
        await pass_hours(club, 6)

    assert not defaults_taken(club)
    assert len(club.rows("SELECT * FROM outbox")) == 1


async def test_days_away_and_a_pause_stop_the_deadline(club):
    await started(club)
    await agree_deadline(club, 24)
    await club.south.slash("game preferences", away="3 days")
    await pass_hours(club, 0)
    assert hours_left(club, club.last) == 4 * 24

    await club.north.pace("Pause")
    await pass_hours(club, 30 * 24)
    assert not defaults_taken(club)
    assert not reminders(club, club.south)
    await club.north.press("Resume", club.last)
    assert hours_left(club, club.last) == 24
    assert rung(club, club.south)[-1] == club.last.content


async def test_a_game_that_everyone_has_left_pauses_itself(club):
    await started(club)
    await agree_deadline(club, 6)
    for _ in range(5):
        await pass_hours(club, 100)

    assert "Nobody is answering, so the game is paused" in club.last.content
    assert defaults_taken(club) <= 3
    assert club.rows("SELECT live, wake FROM games") == [(1, None)]


async def test_whoever_is_asked_again_after_a_missed_deadline_is_pinged_again(club):
    await dealt(club)
    await agree_deadline(club, 24)
    await deploy(club)
    club.script.rolls(1, 1)
    await pass_hours(club, 18)
    await pass_hours(club, 6.1)

    assert f"Waiting for {club.north.mention}" in club.last.content
    assert "The deadline passed" in rung(club, club.north)[-1]


async def test_a_free_undo_gains_no_time(club):
    await first_turn(club)
    await agree_deadline(club, 24)
    await pass_hours(club, 10)
    for unit in ("Rhino", "Dreadnought"):
        await damage(club.north, unit)
    for _ in range(2):
        await club.north.slash("game undo")
        assert "took back" in club.last.content
        assert hours_left(club, club.last) == 14


async def test_an_answer_is_not_free_to_undo_once_its_deadline_has_passed(club):
    await club.north.slash("game new", game="open-table")
    await club.south.slash("game join")
    await club.north.slash("game start")
    await agree_deadline(club, 24)
    await pass_hours(club, 10)
    await club.north.slash("open done")
    await club.north.slash("game undo")
    assert hours_left(club, club.last) == 14

    await club.north.slash("open done")
    await pass_hours(club, 15)
    assert "consent: the deadline has passed" in (await club.north.slash("game undo")).content
    await club.north.press("Ask my opponent")
    await club.south.press("Allow undo", club.last)
    assert hours_left(club, club.last) == 24


async def test_a_free_undo_takes_no_time_from_the_opponent(club):
    await first_turn(club)
    await agree_deadline(club, 24)
    await damage(club.south, "Dreadnought")
    await club.north.pace("Pause")
    await pass_hours(club, 10)
    await club.north.pace("Resume")
    await club.south.slash("game undo")

    assert "took back" in club.last.content
    assert hours_left(club, club.last) == 24

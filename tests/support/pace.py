"""Letting days go by, and seeing whose phone rang."""

import re

from bot.chat.courier import SWEEP_SECONDS
from bot.durations import HOUR

SILENT = 1 << 12


async def skip_seconds(club, seconds):
    """For a test that needs the clock to move, and none of the timer's sweeps."""
    club.env.bot.courier.sweep.cancel()
    await club.env.advance_time(seconds)


async def pass_hours(club, hours, *, down=False):
    """Jump ahead with the timer stopped, restart, and let it look twice."""
    club.env.bot.register.purge.cancel()
    await skip_seconds(club, hours * HOUR)
    if not down:
        club.rows("UPDATE uptime SET seen = ?", now(club))
    await club.restart()
    await club.env.advance_time(2 * SWEEP_SECONDS)


def now(club):
    return club.env.now().timestamp()


def rung(club, player):
    """The text of each message that notified this player, in a channel or by DM."""
    texts = []
    for request in club.env.http_requests:
        body = request.json if isinstance(request.json, dict) else {}
        body = body.get("data") or body
        allowed = map(int, body.get("allowed_mentions", {}).get("users", ()))
        text, silent = body.get("content") or "", body.get("flags", 0) & SILENT
        direct = request.path == f"/channels/{player.actor.user.dm_channel.id}/messages"
        if not silent and (direct or (player.id in allowed and player.mention in text)):
            texts.append(text)
    return texts


def reminders(club, player):
    return [text for text in rung(club, player) if re.match("⏰ (Reminder|Last call)", text)]


def hours_left(club, message):
    """Until the deadline that a message announces."""
    return round((int(re.search(r"Deadline: <t:(\d+)", message.content)[1]) - now(club)) / HOUR)


async def agree_deadline(club, hours):
    await club.north.propose_deadline(hours)
    await club.south.press("Agree", club.last)

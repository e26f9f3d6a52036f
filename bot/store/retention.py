"""Keeping the tables of dice within bounds."""

from bot.durations import DAY
from bot.store.database import Database

KEPT_DAYS = 90
KEPT_SECONDS = KEPT_DAYS * DAY
# Counted by user, so that nobody can push out what someone else has yet to reveal.
KEPT_FOR_A_USER = {"rolls": 1_000, "contests": 50}


async def expire(database: Database, now: float) -> None:
    for table, most in KEPT_FOR_A_USER.items():
        await database.change(f"DELETE FROM {table} WHERE at < ?", now - KEPT_SECONDS)
        crowded = f"SELECT user FROM {table} GROUP BY user HAVING count(*) > ?"
        oldest = f"SELECT id FROM {table} WHERE user = ? ORDER BY id DESC LIMIT -1 OFFSET ?"
        for [user] in await database.rows(crowded, most):
            await database.change(f"DELETE FROM {table} WHERE id IN ({oldest})", user, most)

"""The rolls that players have made."""

import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from pydantic_core import from_json, to_json

from bot.dice.luck import Luck
from bot.refusal import Refusal
from bot.store.database import Connection, Database

# A private roll is its roller's to see and reveal. Nobody sees a sealed one until its contest ends.
Visibility = Literal["open", "private", "sealed"]


@dataclass
class RollRow:
    id: int
    channel: int
    user: int
    at: float
    visibility: Visibility
    notation: str
    comment: str
    # The dice as first worded, so that a reveal shows them unchanged even after an upgrade.
    working: str
    total: int
    # The notation of each roll that may yet follow this one.
    offers: dict[str, str]
    luck: Luck
    guild: int | None


def _read(row: Sequence[Any]) -> RollRow:
    *plain, offers, dice, actual, variance, guild = row
    fields: list[Any] = [*plain, from_json(offers), Luck(dice, actual, variance), guild]
    return RollRow(*fields)


def insert(connection: Connection, roll: RollRow) -> None:
    *plain, offers, luck, guild = vars(roll).values()
    try:
        connection.execute(
            "INSERT INTO rolls VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (*plain, to_json(offers).decode(), luck.dice, luck.actual, luck.variance, guild),
        )
    except sqlite3.IntegrityError:
        raise Refusal("That has been done already.") from None


def by_id(connection: Connection, roll: int) -> RollRow | None:
    rows = connection.execute("SELECT * FROM rolls WHERE id = ?", (roll,)).fetchall()
    return next(map(_read, rows), None)


def save_offers(connection: Connection, roll: RollRow) -> None:
    connection.execute(
        "UPDATE rolls SET offers = ? WHERE id = ?", (to_json(roll.offers).decode(), roll.id)
    )


def reveal(connection: Connection, rolls: Iterable[int]) -> None:
    connection.executemany(
        "UPDATE rolls SET visibility = 'open' WHERE id = ?", [(roll,) for roll in rolls]
    )


async def _latest(database: Database, most: int, where: str, *values: int) -> list[RollRow]:
    sql = f"SELECT * FROM rolls WHERE {where} ORDER BY id DESC LIMIT ?"
    return [_read(row) for row in await database.rows(sql, *values, most)]


async def latest_open(database: Database, channel: int, most: int) -> list[RollRow]:
    return await _latest(database, most, "channel = ? AND visibility = 'open'", channel)


async def latest_private(database: Database, channel: int, user: int, most: int) -> list[RollRow]:
    where = "channel = ? AND user = ? AND visibility = 'private'"
    return await _latest(database, most, where, channel, user)


async def open_luck(database: Database, channel: int, user: int, since: float) -> Luck:
    [[dice, actual, variance]] = await database.rows(
        """SELECT total(luck_dice), total(luck_actual), total(luck_variance)
            FROM rolls INDEXED BY rolls_by_user
            WHERE user = ? AND channel = ? AND visibility = 'open' AND at >= ?""",
        user,
        channel,
        since,
    )
    return Luck(int(dice), actual, variance)

"""Games, their players and their history."""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from typing import NamedTuple

from bot.refusal import Refusal
from bot.store.database import Connection, Database


class Player(NamedTuple):
    user: int
    side: int
    seat: int | None


@dataclass
class GameRow:
    id: int
    guild: int
    channel: int
    system: str
    live: bool
    seed: bytes
    actions: int
    format: int
    snapshot: str
    players: list[Player]


@dataclass(frozen=True)
class HistoryRow:
    game: int
    number: int
    interaction: int
    user: int
    at: float
    action: str
    events: str
    draws: str


SELECT = """
    SELECT id, guild, channel, system, live, seed, actions, format, snapshot,
        (SELECT json_group_array(json_array(user, side, seat)) FROM players WHERE game = games.id)
    FROM games
"""


async def _select(database: Database, where: str, key: int) -> list[GameRow]:
    games = [GameRow(*row) for row in await database.rows(f"{SELECT} WHERE {where}", key)]
    for game in games:
        game.players = [Player(*player) for player in json.loads(str(game.players))]
    return games


async def by_id(database: Database, game: int) -> list[GameRow]:
    return await _select(database, "id = ?", game)


async def latest_in_channel(database: Database, channel: int) -> list[GameRow]:
    return await _select(database, "channel = ? ORDER BY id DESC LIMIT 1", channel)


async def played_by(database: Database, user: int) -> list[GameRow]:
    seated = "SELECT game FROM players WHERE user = ? AND seat IS NOT NULL"
    return await _select(database, f"live AND id IN ({seated})", user)


async def insert(connection: Connection, game: GameRow) -> int:
    try:
        cursor = await connection.execute(
            "INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", astuple(game)[1:-1]
        )
    except sqlite3.IntegrityError:
        raise Refusal(
            "This channel has a game already. /game join takes a seat, /game end ends it, "
            "and a thread can hold another."
        ) from None
    assert cursor.lastrowid
    return cursor.lastrowid


async def update(connection: Connection, game: GameRow) -> None:
    await connection.execute(
        "UPDATE games SET live = ?, actions = ?, format = ?, snapshot = ? WHERE id = ?",
        (game.live, game.actions, game.format, game.snapshot, game.id),
    )


async def reseat(connection: Connection, game: int, players: Sequence[Player]) -> None:
    await connection.execute("DELETE FROM players WHERE game = ?", (game,))
    await connection.executemany(
        "INSERT INTO players VALUES (?, ?, ?, ?)", [(game, *player) for player in players]
    )


async def record(connection: Connection, entry: HistoryRow) -> None:
    try:
        await connection.execute(
            "INSERT INTO history VALUES (?, ?, ?, ?, ?, ?, ?, ?)", astuple(entry)
        )
    except sqlite3.IntegrityError:
        raise Refusal("That has been done already.") from None

"""Games, their players and their history."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter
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
    revision: int = 0
    undo_side: int | None = None
    undo_to: int | None = None
    orders: str = "{}"
    pace: str = "{}"
    news: str = "{}"
    wake: float | None = None
    # Its players', as JSON by user. They are read with the game, but are not part of it.
    preferences: str = "{}"


SELECT = """
    SELECT id, guild, channel, system, live, seed, actions, format, snapshot,
        (SELECT json_group_array(json_array(user, side, seat)) FROM players WHERE game = games.id),
        revision, undo_side, undo_to, orders, pace, news, wake,
        (SELECT json_group_object(user, chosen) FROM players JOIN preferences USING (user)
            WHERE game = games.id)
    FROM games
"""
CHANGING = (
    *("live", "actions", "format", "snapshot", "revision", "undo_side", "undo_to"),
    *("orders", "pace", "news", "wake"),
)
UPDATE = f"UPDATE games SET {' = ?, '.join(CHANGING)} = ? WHERE id = ?"
SEATED = "id IN (SELECT game FROM players WHERE user = ?1 AND seat IS NOT NULL)"
SEATED_OR_MASTER = f"({SEATED} OR json_extract(pace, '$.master.user') = ?1)"
OCCUPIED = (
    "This channel has a game already. /game join takes a seat, /game end ends it, "
    "and a thread can hold another."
)


async def _select(database: Database, where: str, *keys: int) -> list[GameRow]:
    games = [GameRow(*row) for row in await database.rows(f"{SELECT} WHERE {where}", *keys)]
    for game in games:
        game.players = [Player(*player) for player in json.loads(str(game.players))]
    return games


async def by_id(database: Database, game: int) -> list[GameRow]:
    return await _select(database, "id = ?", game)


async def latest_in_channel(database: Database, channel: int) -> list[GameRow]:
    # A game that was moved here may be older than those that have ended here.
    latest = "SELECT id FROM games WHERE channel = ? ORDER BY live DESC, id DESC LIMIT 1"
    return await _select(database, f"id = ({latest})", channel)


def running_in_channel(connection: Connection, channel: int) -> int | None:
    sql = "SELECT id FROM games WHERE channel = ? AND live"
    rows = connection.execute(sql, (channel,)).fetchall()
    return rows[0][0] if rows else None


async def played_by(database: Database, user: int) -> list[GameRow]:
    return await _select(database, f"live AND {SEATED}", user)


async def attended_by(database: Database, user: int) -> list[GameRow]:
    return await _select(database, f"live AND {SEATED_OR_MASTER} ORDER BY id", user)


async def finished_by(database: Database, user: int, most: int) -> list[GameRow]:
    where = f"NOT live AND {SEATED_OR_MASTER} ORDER BY id DESC LIMIT ?2"
    return await _select(database, where, user, most)


async def next_id(database: Database) -> int:
    """One that no game has ever had."""
    rows = await database.rows("SELECT seq FROM sqlite_sequence WHERE name = 'games'")
    return int(rows[0][0]) + 1 if rows else 1


def insert(connection: Connection, game: GameRow) -> None:
    if running_in_channel(connection, game.channel):
        raise Refusal(OCCUPIED)
    connection.execute(
        "INSERT INTO games (id, guild, channel, system, live, seed, actions, format, snapshot)"
        " VALUES (:id, :guild, :channel, :system, :live, :seed, :actions, :format, :snapshot)",
        vars(game),
    )


def update(connection: Connection, game: GameRow) -> None:
    # Not by name, since sqlite3 lets go of the interpreter for each named value.
    connection.execute(UPDATE, attrgetter(*CHANGING, "id")(game))


def move(connection: Connection, game: GameRow) -> None:
    if running_in_channel(connection, game.channel):
        raise Refusal(OCCUPIED)
    connection.execute("UPDATE games SET channel = :channel WHERE id = :id", vars(game))


async def delete(database: Database, game: int) -> None:
    await database.change("DELETE FROM games WHERE id = ?", game)


async def running_in(database: Database, guild: int) -> int:
    [[count]] = await database.rows("SELECT count(*) FROM games WHERE guild = ? AND live", guild)
    return int(count)


def reseat(connection: Connection, game: int, players: Sequence[Player]) -> None:
    connection.execute("DELETE FROM players WHERE game = ?", (game,))
    connection.executemany(
        "INSERT INTO players VALUES (?, ?, ?, ?)", [(game, *player) for player in players]
    )

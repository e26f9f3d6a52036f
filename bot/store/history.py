"""A game's past: every action, the snapshots that undo goes back to, and a scene a turn."""

import asyncio
import sqlite3
import zlib
from collections.abc import Callable
from typing import NamedTuple

from bot.refusal import Refusal
from bot.store.database import Connection, Database
from bot.store.games import GameRow


class HistoryRow(NamedTuple):
    game: int
    number: int
    interaction: int | None
    user: int
    at: float
    action: str
    events: str
    draws: str
    exposure: str
    revision: int
    side: int | None
    undone: bool = False


def record(connection: Connection, row: HistoryRow) -> None:
    try:
        connection.execute(f"INSERT INTO history VALUES ({', '.join('?' * len(row))})", row)
    except sqlite3.IntegrityError:
        raise Refusal("That has been done already.") from None


async def actions(database: Database, game: GameRow, first: int = 0) -> list[HistoryRow]:
    """Up to where `game` stands, even if it has moved on since it was read."""
    rows = await database.rows(
        "SELECT * FROM history WHERE game = ? AND number >= ? AND number < ? ORDER BY number",
        game.id,
        first,
        game.actions,
    )
    return [HistoryRow(*row) for row in rows]


def _packed(state: str) -> bytes:
    return zlib.compress(state.encode(), level=1)


def keep_snapshot(connection: Connection, play: HistoryRow, format: int, state: str) -> None:
    connection.execute(
        "INSERT INTO snapshots VALUES (?, ?, ?, ?, ?, ?)",
        (play.game, play.revision, play.number, play.side, format, _packed(state)),
    )


async def undo_points(database: Database, game: GameRow, side: int, most: int) -> dict[int, int]:
    """The number of each of a side's plays that can be undone, by revision, latest first."""
    rows = await database.rows(
        "SELECT revision, number FROM snapshots WHERE game = ? AND side = ? AND format = ?"
        " ORDER BY revision DESC LIMIT ?",
        game.id,
        side,
        game.format,
        most,
    )
    return dict(rows)


async def snapshot(database: Database, game: int, revision: int) -> bytes:
    [[packed]] = await database.rows(
        "SELECT state FROM snapshots WHERE game = ? AND revision = ?", game, revision
    )
    return zlib.decompress(packed)


async def edited_snapshots(
    database: Database, game: int, edit: Callable[[bytes], str]
) -> dict[int, bytes]:
    """By revision, and packed for `replace_snapshots`."""
    rows = await database.rows("SELECT revision, state FROM snapshots WHERE game = ?", game)
    return await asyncio.to_thread(
        lambda: {revision: _packed(edit(zlib.decompress(state))) for revision, state in rows}
    )


def replace_snapshots(connection: Connection, game: int, packed: dict[int, bytes]) -> None:
    connection.executemany(
        "UPDATE snapshots SET state = ? WHERE game = ? AND revision = ?",
        [(state, game, revision) for revision, state in packed.items()],
    )


def rewind(connection: Connection, game: int, revision: int) -> None:
    since = "game = ? AND revision >= ?"
    for statement in (
        f"UPDATE history SET undone = TRUE WHERE side IS NOT NULL AND {since}",
        f"DELETE FROM snapshots WHERE {since}",
        f"DELETE FROM turns WHERE {since}",
    ):
        connection.execute(statement, (game, revision))


def begin_turn(connection: Connection, game: int, revision: int, scene: str, reach: int) -> None:
    """From now on, undo reaches back this many whole turns."""
    connection.execute(
        "DELETE FROM snapshots WHERE game = :game AND revision <= (SELECT revision FROM turns"
        " WHERE game = :game ORDER BY revision DESC LIMIT 1 OFFSET :reach - 1)",
        {"game": game, "reach": reach},
    )
    connection.execute("INSERT INTO turns VALUES (?, ?, ?)", (game, revision, scene))


def drop_snapshots(connection: Connection, game: int) -> None:
    connection.execute("DELETE FROM snapshots WHERE game = ?", (game,))


async def scenes(database: Database, game: int) -> list[str]:
    rows = await database.rows("SELECT scene FROM turns WHERE game = ? ORDER BY revision", game)
    return [scene for [scene] in rows]

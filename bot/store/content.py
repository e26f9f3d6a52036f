"""Servers' own content, in editions that never change."""

from hashlib import sha256
from typing import NamedTuple

from bot.store.database import Connection, Database


class PackRow(NamedTuple):
    book: str
    source: str

    @property
    def digest(self) -> str:
        return _digest(self.book + self.source)


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


async def of_server(database: Database, guild: int) -> str | None:
    rows = await database.rows("SELECT digest FROM server_editions WHERE guild = ?", guild)
    return rows[0][0] if rows else None


async def of_game(database: Database, game: int) -> str | None:
    rows = await database.rows("SELECT digest FROM game_editions WHERE game = ?", game)
    return rows[0][0] if rows else None


async def edition(database: Database, guild: int, digest: str) -> str:
    rows = await database.rows(
        "SELECT content FROM editions WHERE guild = ? AND digest = ?", guild, digest
    )
    return str(rows[0][0])


async def pack(database: Database, guild: int, digest: str) -> PackRow:
    rows = await database.rows(
        "SELECT book, source FROM packs WHERE guild = ? AND digest = ?", guild, digest
    )
    return PackRow(*rows[0])


async def publish(database: Database, guild: int, content: str, new_pack: PackRow | None) -> None:
    """Make this the server's edition."""
    digest = _digest(content)
    async with database.transaction() as connection:
        if new_pack:
            await connection.execute(
                "REPLACE INTO packs VALUES (?, ?, ?, ?)", (guild, new_pack.digest, *new_pack)
            )
        await connection.execute("REPLACE INTO editions VALUES (?, ?, ?)", (guild, digest, content))
        await connection.execute("REPLACE INTO server_editions VALUES (?, ?)", (guild, digest))
        await _drop_unused(connection, guild, digest)


async def _drop_unused(connection: Connection, guild: int, current: str) -> None:
    await connection.execute(
        "DELETE FROM editions WHERE guild = :guild AND digest != :current"
        " AND digest NOT IN (SELECT digest FROM game_editions WHERE guild = :guild)",
        {"guild": guild, "current": current},
    )
    await connection.execute(
        "DELETE FROM packs WHERE guild = :guild AND digest NOT IN"
        " (SELECT value FROM editions, json_each(content, '$.packs') WHERE guild = :guild)",
        {"guild": guild},
    )

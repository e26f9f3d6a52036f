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


class Reading(NamedTuple):
    """The edition that holds in a channel, and the system and settings of its running game."""

    digest: str | None
    system: str | None
    settings: str | None


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


async def of_server(database: Database, guild: int) -> str | None:
    rows = await database.rows("SELECT digest FROM server_editions WHERE guild = ?", guild)
    return rows[0][0] if rows else None


async def of_channel(database: Database, guild: int, channel: int) -> Reading:
    [reading] = await database.kept_rows(
        """SELECT iif(id, pinned.digest, current.digest), system,
                json_extract(snapshot, '$.settings')
            FROM (SELECT 1)
            LEFT JOIN server_editions AS current ON current.guild = ?
            LEFT JOIN games ON channel = ? AND live
            LEFT JOIN game_editions AS pinned ON game = id""",
        guild,
        channel,
    )
    return Reading(*reading)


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

    def write(connection: Connection) -> None:
        if new_pack:
            connection.execute(
                "REPLACE INTO packs VALUES (?, ?, ?, ?)", (guild, new_pack.digest, *new_pack)
            )
        connection.execute("REPLACE INTO editions VALUES (?, ?, ?)", (guild, digest, content))
        connection.execute("REPLACE INTO server_editions VALUES (?, ?)", (guild, digest))
        _drop_unused(connection, guild, digest)

    await database.transaction(write)


def _drop_unused(connection: Connection, guild: int, current: str) -> None:
    connection.execute(
        "DELETE FROM editions WHERE guild = :guild AND digest != :current"
        " AND digest NOT IN (SELECT digest FROM game_editions WHERE guild = :guild)",
        {"guild": guild, "current": current},
    )
    connection.execute(
        "DELETE FROM packs WHERE guild = :guild AND digest NOT IN"
        " (SELECT value FROM editions, json_each(content, '$.packs') WHERE guild = :guild)",
        {"guild": guild},
    )

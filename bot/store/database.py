"""The SQLite file: opening it, reading it and writing it."""

import asyncio
import sqlite3
from collections.abc import Sequence
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite
from cachetools import FIFOCache

from bot.store import files, schema
from bot.store.writer import Work, Writer

T = TypeVar("T")
Connection = sqlite3.Connection

READINGS_KEPT = 1024
PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",
    "foreign_keys = ON",
    # What a person deletes is overwritten, and not merely unlinked.
    "secure_delete = ON",
    # A savepoint's journal is never written to a file.
    "temp_store = MEMORY",
)


def _prepare(path: Path, formats: schema.Formats) -> Connection:
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(files.PRIVATE)
    connection = files.connect(path)
    try:
        version = schema.check(connection, path, formats)
        for pragma in PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")
        schema.migrate(connection, path, version)
    except BaseException:
        connection.close()
        raise
    return connection


def _reader(path: Path) -> Connection:
    connection = files.connect(path)
    connection.execute("PRAGMA query_only = ON")
    return connection


def _statement(sql: str, values: Sequence[object]) -> Work[Sequence[Any]]:
    return lambda connection: connection.execute(sql, values).fetchall()


class Database:
    """Reads have a connection of their own, so they see only what is committed, and never wait for
    the disk to take a write. A transaction's work runs on the writer's thread."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._opened = AsyncExitStack()
        self._readings = FIFOCache[object, Sequence[Any]](READINGS_KEPT)

    async def open(self, formats: schema.Formats) -> None:
        with files.refusing(f"The database {self.path} cannot be opened"):
            self._writes = Writer(await asyncio.to_thread(_prepare, self.path, formats))
            self._opened.push_async_callback(self._writes.close)
            # Opened first, since aiosqlite leaves its thread running when a connection fails.
            reader = await asyncio.to_thread(_reader, self.path)
        reads = aiosqlite.Connection(lambda: reader, iter_chunk_size=64)
        self._reads = await self._opened.enter_async_context(reads)

    async def close(self) -> None:
        await self._opened.aclose()

    async def rows(self, sql: str, *values: object) -> Sequence[Any]:
        return list(await self._reads.execute_fetchall(sql, values))

    async def kept_rows(self, sql: str, *values: object) -> Sequence[Any]:
        """For what is read at every keystroke. It is read again only after a write."""
        key = self._writes.trips, sql, values
        if (rows := self._readings.get(key)) is None:
            rows = self._readings[key] = await self.rows(sql, *values)
        return rows

    async def transaction(self, work: Work[T]) -> T:
        """All of the work or none of it, and on the disk before this returns."""
        return await self._writes.submit(work, durable=True)

    async def change(self, sql: str, *values: object) -> Sequence[Any]:
        """A transaction of one statement."""
        return await self.transaction(_statement(sql, values))

    async def jot(self, sql: str, *values: object) -> None:
        """Write without waiting for the disk. It outlives a crash, but perhaps not a power cut."""
        await self._writes.submit(_statement(sql, values))

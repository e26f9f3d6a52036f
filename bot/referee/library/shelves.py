"""Loading each server's shelf, and keeping the busiest in memory."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from weakref import WeakValueDictionary

from bot.compendium.books import Book
from bot.games.systems import SYSTEMS
from bot.referee.library.shelf import Content, Shelf, bundled_shelf
from bot.store import content
from bot.store.database import Database

MOST_KEPT = 256
# Indexed, the longest entries take about 15 kB each.
MOST_ENTRIES_KEPT = 10_000


class Shelves:
    def __init__(self, database: Database) -> None:
        self._database = database
        # By the digest of their edition, from the least recently used.
        self._kept: dict[str, Shelf] = {}
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def read(self, guild: int) -> Shelf:
        async with self.locked(guild) as shelf:
            return shelf

    async def in_channel(self, guild: int, channel: int) -> Shelf:
        reading = await content.of_channel(self._database, guild, channel)
        if reading.digest is None or reading.digest in self._kept:
            shelf = await self._edition(guild, reading.digest)
        else:
            # An edit may drop the edition at any time that the server is not locked.
            async with self._lock(guild):
                reading = await content.of_channel(self._database, guild, channel)
                shelf = await self._edition(guild, reading.digest)
        if not reading.system:
            return shelf
        book = SYSTEMS[reading.system].state_type.book
        return replace(shelf, game_book=book, game_figures=json.loads(reading.settings or "{}"))

    @asynccontextmanager
    async def locked(self, guild: int) -> AsyncIterator[Shelf]:
        async with self._lock(guild):
            yield await self._edition(guild, await content.of_server(self._database, guild))

    def _lock(self, guild: int) -> asyncio.Lock:
        return self._locks.setdefault(guild, asyncio.Lock())

    async def _edition(self, guild: int, digest: str | None) -> Shelf:
        if digest is None:
            return bundled_shelf()
        kept = self._kept.pop(digest, None)
        shelf = self._kept[digest] = kept or await self._load(guild, digest)
        while not kept and self._is_crowded():
            del self._kept[next(iter(self._kept))]
        return shelf

    def _is_crowded(self) -> bool:
        entries = sum(len(pack.entries) for shelf in self._kept.values() for pack in shelf.packs)
        return len(self._kept) > MOST_KEPT or entries > MOST_ENTRIES_KEPT

    async def _load(self, guild: int, digest: str) -> Shelf:
        own = Content.model_validate_json(await content.edition(self._database, guild, digest))
        for shelf in self._kept.values():
            if shelf.content.packs == own.packs:
                return replace(shelf, content=own)
        rows = [await content.pack(self._database, guild, pack) for pack in own.packs.values()]
        packs = (Book.model_validate_json(row.book) for row in rows)
        return await asyncio.to_thread(bundled_shelf().with_content, own, packs)

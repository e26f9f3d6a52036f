"""Loading each server's shelf, and keeping the busiest in memory."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from weakref import WeakValueDictionary

from bot.compendium.books import Book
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

    async def read(self, guild: int, game: int | None = None) -> Shelf:
        async with self.locked(guild, game) as shelf:
            return shelf

    @asynccontextmanager
    async def locked(self, guild: int, game: int | None = None) -> AsyncIterator[Shelf]:
        """The server's shelf, or the one that a game of it began with."""
        async with self._locks.setdefault(guild, asyncio.Lock()):
            if game is None:
                digest = await content.of_server(self._database, guild)
            else:
                digest = await content.of_game(self._database, game)
            yield await self._edition(guild, digest) if digest else bundled_shelf()

    async def _edition(self, guild: int, digest: str) -> Shelf:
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

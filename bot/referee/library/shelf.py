"""The books as they read in one place: with a server's own content and a game's figures."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache

from pydantic import BaseModel

from bot.compendium.books import BOOKS, Book, load_book
from bot.compendium.entry import Entry
from bot.compendium.search import Index, Match, bundled_index
from bot.refusal import Refusal

Figures = dict[str, int | float]


class Content(BaseModel):
    """All that a server has added. Rulings and figures are by entry id, digests by pack id."""

    packs: dict[str, str] = {}
    rulings: dict[str, str] = {}
    figures: dict[str, Figures] = {}


@dataclass(frozen=True)
class Shelf:
    books: Mapping[str, Book]
    index: Index
    content: Content = field(default_factory=Content)
    # The book of the channel's game, and that game's own figures by key.
    game_book: str | None = None
    game_figures: Mapping[str, Figures] = field(default_factory=dict)

    def with_content(self, content: Content, packs: Iterable[Book]) -> "Shelf":
        """This indexes the packs, so call it in a thread."""
        added = {pack.id: pack for pack in packs}
        entries = [entry for pack in added.values() for entry in pack.entries.values()]
        index = self.index.with_entries(entries) if entries else self.index
        return replace(self, books={**self.books, **added}, index=index, content=content)

    @property
    def is_as_bundled(self) -> bool:
        own = self.content
        return not (own.packs or own.rulings or own.figures or self.game_figures)

    @property
    def packs(self) -> list[Book]:
        return [self.books[pack] for pack in self.content.packs]

    def is_own(self, entry: Entry) -> bool:
        return entry.book in self.content.packs

    def book_title(self, entry: Entry) -> str:
        return self.books[entry.book].title

    def label(self, entry: Entry) -> str:
        return f"{entry.title} · {self.book_title(entry)}"

    def entry(self, entry_id: str) -> Entry:
        for entry in self.entries([entry_id]):
            return entry
        raise Refusal("That entry is no longer here. Look it up again with /rules.")

    def entries(self, ids: Iterable[str]) -> list[Entry]:
        """Those that exist, once each, with the figures that hold here."""
        found = filter(None, map(self.index.get, dict.fromkeys(ids)))
        return [entry.with_figures(self.changed_figures(entry)) for entry in found]

    def as_written(self, entry: Entry) -> Entry:
        return self.books[entry.book].entries[entry.key]

    def changed_figures(self, entry: Entry) -> Figures:
        if entry.book == self.game_book:
            figures = self.game_figures.get(entry.key, {})
        else:
            figures = self.content.figures.get(entry.id, {})
        # A corrected book may have dropped a setting since.
        return {name: value for name, value in figures.items() if name in entry.settings}

    def search(self, query: str, limit: int | None = None) -> list[Match]:
        """The best first. Entries come as written; `entry` gives the figures that hold here."""
        everything = sum(len(book.entries) for book in self.books.values())
        matches = self.index.search(query, self.game_book, limit or everything)
        # Editing a picked suggestion makes Discord send its label in place of its id.
        picked = [replace(m, good=True) for m in matches if self.label(m.entry) == query]
        return picked or matches


@cache
def bundled_shelf() -> Shelf:
    return Shelf({book: load_book(book) for book in BOOKS}, bundled_index())

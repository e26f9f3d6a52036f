"""Changing a server's own content. Each change makes a new edition, and says what it did."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.compendium.books import Book
from bot.compendium.checks import faults
from bot.compendium.entry import Entry
from bot.dice.faces import counted
from bot.engine.wording import bold, one_line, words
from bot.referee.library.packs import pack_id, read_pack
from bot.referee.library.shelf import Content, Shelf
from bot.referee.library.shelves import Shelves
from bot.referee.library.wording import pack_summary, setting_label
from bot.refusal import Refusal
from bot.store import content
from bot.store.database import Database

LONGEST_RULING = 700
MOST_RULINGS = 100
MOST_FIGURES = 100
MOST_PACKS = 10
MOST_ENTRIES = 1000


class Editor:
    def __init__(self, database: Database, shelves: Shelves, guild: int) -> None:
        self._database, self._shelves, self._guild = database, shelves, guild

    async def shelf(self) -> Shelf:
        return await self._shelves.read(self._guild)

    async def add_ruling(self, name: str, typed: str) -> str:
        ruling = one_line(typed)
        if not 0 < len(ruling) <= LONGEST_RULING:
            raise Refusal(f"A ruling has from 1 to {LONGEST_RULING} characters.")
        async with self._editing() as (shelf, own):
            entry = _named_entry(shelf, name)
            verb = "Replaced the" if entry.id in own.rulings else "Added a"
            own.rulings[entry.id] = ruling
            _check_room(len(own.rulings), MOST_RULINGS, "house rulings")
        return f"{verb} house ruling on {bold(shelf.label(entry))}.\n{ruling}"

    async def remove_ruling(self, name: str) -> str:
        async with self._editing() as (shelf, own):
            entry = _named_entry(shelf, name)
            if not (ruling := own.rulings.pop(entry.id, None)):
                raise Refusal(f"{bold(shelf.label(entry))} has no house ruling.")
        return f"Removed the house ruling on {bold(shelf.label(entry))}.\n{ruling}"

    async def set_figure(self, name: str, value: float) -> str:
        async with self._editing() as (shelf, own):
            entry, figure = _named_setting(shelf, name)
            value = _allowed(entry, figure, value)
            changed = own.figures.setdefault(entry.id, {})
            changed[figure] = value
            if value == shelf.as_written(entry).figures[figure]:
                del changed[figure]
            if not changed:
                del own.figures[entry.id]
            _check_room(sum(map(len, own.figures.values())), MOST_FIGURES, "changed figures")
        return f"{setting_label(entry, figure)} is now {bold(value)}."

    async def reset_figure(self, name: str) -> str:
        async with self._editing() as (shelf, own):
            entry, figure = _named_setting(shelf, name)
            if own.figures.get(entry.id, {}).pop(figure, None) is None:
                raise Refusal(f"This server has not changed {setting_label(entry, figure)}.")
        default = shelf.as_written(entry).figures[figure]
        return f"{setting_label(entry, figure)} is {bold(default)} again."

    async def add_pack(self, file_name: str, file: bytes) -> str:
        pack, source = await asyncio.to_thread(read_pack, file_name, file)
        row = content.PackRow(pack.model_dump_json(exclude_defaults=True), source)
        async with self._editing(row) as (shelf, own):
            others = [other for other in shelf.packs if other.id != pack.id]
            _check_room(len(others) + 1, MOST_PACKS, "packs")
            entries = sum(len(each.entries) for each in (*others, pack))
            _check_room(entries, MOST_ENTRIES, "entries in its packs")
            verb = "Replaced" if pack.id in own.packs else "Added"
            own.packs[pack.id] = row.digest
            dropped = _drop_changes(own, pack.id, kept=pack)
        # Index it now, so that no lookup has to wait.
        await self.shelf()
        return f"{verb} {pack_summary(pack)}.{dropped}"

    async def remove_pack(self, name: str) -> str:
        async with self._editing() as (shelf, own):
            pack = _named_pack(shelf, name)
            del own.packs[pack.id]
            dropped = _drop_changes(own, pack.id, kept=None)
        return f"Removed {bold(pack.title)}.{dropped}"

    async def pack_source(self, name: str) -> tuple[Book, str]:
        async with self._shelves.locked(self._guild) as shelf:
            pack = _named_pack(shelf, name)
            row = await content.pack(self._database, self._guild, shelf.content.packs[pack.id])
        return pack, row.source

    @asynccontextmanager
    async def _editing(
        self, new_pack: content.PackRow | None = None
    ) -> AsyncIterator[tuple[Shelf, Content]]:
        """The shelf as it stands, and a copy of its content that is saved unless refused."""
        async with self._shelves.locked(self._guild) as shelf:
            own = shelf.content.model_copy(deep=True)
            yield shelf, own
            await content.publish(self._database, self._guild, own.model_dump_json(), new_pack)


def _named_entry(shelf: Shelf, name: str) -> Entry:
    """A change never goes to what merely resembles the name."""
    for match in shelf.search(name):
        if name in (match.entry.id, shelf.label(match.entry)):
            return match.entry
    raise Refusal("Pick the entry from the list that appears as you type.")


def _named_setting(shelf: Shelf, name: str) -> tuple[Entry, str]:
    entry_id, _, figure = name.partition(".")
    for entry in shelf.entries([entry_id]):
        if figure in entry.settings:
            return entry, figure
    # Editing a picked suggestion makes Discord send its label in place of its id.
    label = words(name.partition(" (now ")[0])
    named = [
        (entry, figure)
        for entry in shelf.entries(match.entry.id for match in shelf.search(" ".join(label)))
        for figure in entry.settings
        if words(setting_label(entry, figure)) == label
    ]
    if len(named) == 1:
        return named[0]
    raise Refusal(
        "Pick the figure from the list that appears as you type. "
        "Only a guessed figure, or one that the book leaves to the players, can change."
    )


def _named_pack(shelf: Shelf, name: str) -> Book:
    for pack in shelf.packs:
        if pack.id in (name, pack_id(name)):
            return pack
    raise Refusal("This server has no such pack. /content list shows what it has.")


def _allowed(entry: Entry, figure: str, value: float) -> int | float:
    setting = entry.settings[figure]
    whole = isinstance(setting.low, int) and isinstance(setting.high, int)
    if not setting.low <= value <= setting.high or (whole and value % 1):
        kind = "a whole number" if whole else "a number"
        raise Refusal(f"{setting.label} is {kind} from {setting.low} to {setting.high}.")
    number = value if value % 1 else int(value)
    for fault in faults(entry.with_figures({figure: number})):
        raise Refusal(f"That value would break {bold(entry.title)}: {fault}")
    return number


def _check_room(count: int, most: int, things: str) -> None:
    if count > most:
        raise Refusal(f"A server can have {most:,} {things} at most. Remove some first.")


def _drop_changes(own: Content, pack: str, kept: Book | None) -> str:
    """A ruling goes when its entry does. A new version of a pack brings its own figures."""
    staying = {entry.id for entry in kept.entries.values()} if kept else set()
    rulings = [e for e in own.rulings if e.startswith(f"{pack}/") and e not in staying]
    figures = [own.figures.pop(e) for e in list(own.figures) if e.startswith(f"{pack}/")]
    for entry in rulings:
        del own.rulings[entry]
    counts = {"house ruling": len(rulings), "changed figure": sum(map(len, figures))}
    return "".join(f" Dropped {counted(n, noun)} on it." for noun, n in counts.items() if n)

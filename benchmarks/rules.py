"""Rules search beside a search of titles. Run `python -m benchmarks.rules [QUERIES.tsv]`."""

import sys
from collections.abc import Callable, Collection, Sequence
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz, process

from benchmarks.timing import best_times
from bot.compendium.books import BOOKS, load_book
from bot.compendium.entry import Entry
from bot.compendium.search import Index, bundled_index

QUERIES = Path(__file__).parents[1] / "tests/compendium/queries.tsv"
ROUNDS = 3
TARGET_MS = 5
ESSAYS = {
    "prose": "Can my librarian nullify a power that remains in play, and when? " * 93,
    "typos": " ".join(f"psykre{letter}nulify" for letter in "abcdefghijklmnopqrst" * 20),
    "letters": "x y z q " * 750,
    "one word": "overwatch" * 666,
    "ligatures": "\ufdfa" * 6000,
}

Search = Callable[[str, str | None], list[Entry]]


class Lookup(NamedTuple):
    query: str
    book: str | None
    answers: list[str]


def read_lookups(path: Path = QUERIES) -> list[Lookup]:
    rows = (line.split("\t") for line in path.read_text("utf-8").splitlines() if line[0] != "#")
    return [Lookup(query, book or None, answers.split()) for query, book, answers in rows]


def ours(query: str, book: str | None) -> list[Entry]:
    return [match.entry for match in bundled_index().search(query, book)]


def by_substring_then_fuzzy(named: Sequence[tuple[str, Entry]]) -> Search:
    """Avrae's way. It is also told the channel's game, which wins between equal matches."""
    names = [name.lower() for name, _ in named]

    def search(query: str, book: str | None) -> list[Entry]:
        query = query.lower()
        found = [(float(name == query), at) for at, name in enumerate(names) if query in name]
        if not found:
            found = [hit[1:] for hit in process.extract(query, names, scorer=fuzz.ratio)]
        found.sort(key=lambda hit: (-hit[0], named[hit[1]][1].book != book))
        return [named[at][1] for _, at in found[:25]]

    return search


def share_found(search: Search, lookups: Sequence[Lookup], within: int) -> float:
    return sum(
        any(entry.id in answers for entry in search(query, book)[:within])
        for query, book, answers in lookups
    ) / len(lookups)


def keystroke_times(rivals: Collection[Search], lookups: Sequence[Lookup]) -> list[list[float]]:
    """Each rival's milliseconds for every prefix: the best of a few, taken in turns."""

    def once(search: Search, typed: str, book: str | None) -> float:
        start = perf_counter()
        search(typed, book)
        return (perf_counter() - start) * 1e3

    prefixes = [(query[:end], book) for query, book, _ in lookups for end in range(len(query) + 1)]
    rounds = [
        [[once(search, *prefix) for search in rivals] for prefix in prefixes] for _ in range(ROUNDS)
    ]
    return list(np.min(rounds, axis=0).T)


def main() -> None:
    lookups = read_lookups(*map(Path, sys.argv[1:]))
    entries = [entry for book in BOOKS for entry in load_book(book).entries.values()]
    rivals = {
        "ours": ours,
        "titles": by_substring_then_fuzzy([(entry.title, entry) for entry in entries]),
        "titles and aliases": by_substring_then_fuzzy(
            [(name, entry) for entry in entries for name in (entry.title, *entry.aliases)]
        ),
    }
    times = dict(zip(rivals, keystroke_times(rivals.values(), lookups), strict=True))
    print(f"{len(entries)} entries, {len(lookups)} queries, {len(times['ours'])} keystrokes")
    print(f"{'':<20}{'first':>8}{'top five':>10}{'p50 ms':>9}{'p99 ms':>9}{'max ms':>9}")
    for name, search in rivals.items():
        first, top_five = (share_found(search, lookups, within) for within in (1, 5))
        speeds = "".join(f"{ms:9.2f}" for ms in np.percentile(times[name], [50, 99, 100]))
        print(f"{name:<20}{first:>8.1%}{top_five:>10.1%}{speeds}")
    verdict = "met" if np.percentile(times["ours"], 99) < TARGET_MS else "MISSED"
    print(f"target p99 under {TARGET_MS} ms {verdict}\n")

    pack = [entry.model_copy(update={"book": "pack"}) for entry in entries[:300]]
    chores: dict[str, Callable[[], object]] = {
        "build the index": partial(Index, entries),
        "add a pack of 300 entries": partial(bundled_index().with_entries, pack),
        **{f"6,000 characters: {name}": partial(ours, text, None) for name, text in ESSAYS.items()},
    }
    for name, seconds in best_times(chores).items():
        print(f"{seconds * 1e3:8.2f} ms  {name}")


if __name__ == "__main__":
    main()

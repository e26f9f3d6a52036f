"""Reading a query: the clues that it gives, and the books that it names."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

from bot.compendium.spelling import Vocabulary
from bot.compendium.terms import FILLER, stem, words

# A question is far shorter. The limits keep a pasted essay quick.
MAX_CHARACTERS = 400
MAX_WORDS = 40

Phrase = tuple[str, ...]


@dataclass
class Clue:
    """One word of a query."""

    readings: dict[str, float]
    """Each term that it may stand for, and how far to trust that."""
    aside: bool
    """Filler, or part of a book's name: it counts for little."""


@dataclass
class Query:
    clues: list[Clue]
    books: set[str]


def read_query(text: str, vocabulary: Vocabulary, book_names: Mapping[Phrase, str]) -> Query:
    typed = words(text[:MAX_CHARACTERS])[:MAX_WORDS]
    still_typing = text[-1:].isalnum()
    parts = [
        part
        for at, word in enumerate(typed, 1)
        for part in vocabulary.split(word, still_typing and at == len(typed))
    ][:MAX_WORDS]
    clues = [
        Clue(vocabulary.readings(word, still_typing and at == len(parts)), word in FILLER)
        for at, word in enumerate(parts, 1)
    ]
    for at, pair in enumerate(pairwise(parts)):
        # "Over watch" is also "overwatch".
        if not FILLER.issuperset(pair) and vocabulary.knows(joined := "".join(pair)):
            for clue in clues[at : at + 2]:
                clue.readings[stem(joined)] = 1

    books = set()
    for name, book in book_names.items():
        for at in range(len(parts)):
            if parts[at] == name[0] and tuple(parts[at : at + len(name)]) == name:
                books.add(book)
                for clue in clues[at : at + len(name)]:
                    clue.aside = True
    return Query(list(dict(zip(parts, clues, strict=True)).values()), books)

"""What a typed word may stand for: itself, a word that it begins, or one that it misspells."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.compendium.terms import FILLER, stem

MAX_COMPLETIONS = 40
MAX_CORRECTIONS = 6
LONGEST_WORD = 40
# How far each kind of reading is trusted, where the word as typed is 1.
COMPLETION = 0.9
CORRECTION = {1: 0.85, 2: 0.7, 3: 0.55}
# A word that the books use is seldom a slip for another.
SECOND_GUESS = 0.5


class Vocabulary:
    """The books' words, each with a count of how prominently they use it."""

    def __init__(self, counts: Counter[str]) -> None:
        self.counts = counts
        self._sorted = sorted(counts)
        self._terms = {stem(word) for word in counts}

    def knows(self, word: str) -> bool:
        return word in FILLER or stem(word) in self._terms

    def readings(self, word: str, unfinished: bool) -> dict[str, float]:
        """Each term that the word may stand for, and how far to trust it."""
        guesses = [(COMPLETION, other) for other in self._completions(word)] if unfinished else []
        known = self.knows(word)
        if not known:
            doubt = SECOND_GUESS if guesses else 1
            guesses += [(trust * doubt, other) for trust, other in self._corrections(word)]
        doubt = SECOND_GUESS if known else 1
        readings = {stem(other): trust * doubt for trust, other in sorted(guesses)}
        return readings | {stem(word): 1} if known else readings

    def split(self, word: str, unfinished: bool) -> list[str]:
        """The words that were run together in this one, or else the word alone."""
        if self.knows(word) or len(word) > LONGEST_WORD or (unfinished and self._completions(word)):
            return [word]
        # "Scaner" is a slip for "scanner" before it is two words.
        if any(trust == CORRECTION[1] for trust, _ in self._corrections(word)):
            return [word]
        splits: dict[int, list[str]] = {0: []}
        for end in range(2, len(word) + 1):
            ways = [
                [*way, word[at:end]] for at, way in splits.items() if self._is_part(word[at:end])
            ]
            if ways:
                splits[end] = min(ways, key=len)
        return splits.get(len(word), [word])

    def _is_part(self, word: str) -> bool:
        return self.knows(word) if len(word) > 2 else len(word) == 2 and word in FILLER

    def _completions(self, start: str) -> list[str]:
        first, last = (bisect_left(self._sorted, start + end) for end in ("", "\U0010ffff"))
        by_prominence = sorted(self._sorted[first:last], key=self.counts.__getitem__)
        return by_prominence[-MAX_COMPLETIONS:]

    def _corrections(self, word: str) -> Iterator[tuple[float, str]]:
        slips = (len(word) >= 4) + (len(word) >= 6) + (len(word) >= 10)
        near = process.extract(
            word, self._sorted, scorer=OSA.distance, score_cutoff=slips, limit=MAX_CORRECTIONS
        )
        return ((CORRECTION[int(distance)], other) for other, distance, _ in near)

"""Where every die and card comes from."""

import hashlib
import secrets
from collections.abc import Sequence
from typing import Protocol, TypedDict

WORD_BYTES = 8
WORDS = 1 << (8 * WORD_BYTES)


class Dice(Protocol):
    def roll(self, count: int, sides: int) -> list[int]:
        """`count` faces from 1 to `sides`."""

    def draw(self, pile: Sequence[str]) -> str:
        """One card of a pile, whatever order the pile is given in."""


class DiceRecord(TypedDict):
    sides: int
    faces: list[int]


class CardRecord(TypedDict):
    pile: list[str]
    card: str


def new_seed() -> bytes:
    return secrets.token_bytes(32)


def fingerprint(seed: bytes) -> str:
    """What is posted when a game starts, so that the seed cannot be changed later."""
    return hashlib.sha256(seed).hexdigest()


class Stream:
    """The dice of one action. Anyone who knows the seed can compute them again."""

    def __init__(self, seed: bytes, counter: int = 0, interaction: int = 0) -> None:
        self._shake = hashlib.shake_256(seed + counter.to_bytes(8) + interaction.to_bytes(8))
        self._bytes = b""
        self._used = 0
        self.record: list[DiceRecord | CardRecord] = []

    def roll(self, count: int, sides: int) -> list[int]:
        faces = [self._below(sides) + 1 for _ in range(count)]
        self.record.append({"sides": sides, "faces": faces.copy()})
        return faces

    def draw(self, pile: Sequence[str]) -> str:
        cards = sorted(pile)
        card = cards[self._below(len(cards))]
        self.record.append({"pile": cards, "card": card})
        return card

    def _below(self, bound: int) -> int:
        while True:
            start, self._used = self._used, self._used + WORD_BYTES
            if self._used > len(self._bytes):
                self._bytes = self._shake.digest(self._used * 4)
            word = int.from_bytes(self._bytes[start : self._used])
            # The last, incomplete run of words would favour low faces.
            if word < WORDS - WORDS % bound:
                return word % bound

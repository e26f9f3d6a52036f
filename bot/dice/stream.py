"""Where every die and card comes from."""

import hashlib
import secrets
import struct
from collections.abc import Sequence
from functools import cache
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


@cache
def _byte_faces(sides: int) -> tuple[bytes, bytes]:
    """The face that each byte stands for, and the bytes to skip."""
    return bytes(byte % sides + 1 for byte in range(256)), bytes(range(256 - 256 % sides, 256))


class Stream:
    """The dice of one action. Anyone who knows the seed can compute them again.

    A die takes the next byte of SHAKE-256, or the next big-endian word if it has over 255 sides,
    and shows `value % sides + 1`. The last, incomplete run of values would favour low faces, so
    those are skipped.
    """

    def __init__(self, seed: bytes, counter: int = 0, interaction: int = 0) -> None:
        self._shake = hashlib.shake_256(seed + counter.to_bytes(8) + interaction.to_bytes(8))
        self._bytes = b""
        self._used = 0
        self.record: list[DiceRecord | CardRecord] = []

    def roll(self, count: int, sides: int) -> list[int]:
        faces = self._faces(count, sides)
        self.record.append({"sides": sides, "faces": faces.copy()})
        return faces

    def draw(self, pile: Sequence[str]) -> str:
        cards = sorted(pile)
        card = cards[self._faces(1, len(cards))[0] - 1]
        self.record.append({"pile": cards, "card": card})
        return card

    def _faces(self, count: int, sides: int) -> list[int]:
        faces: list[int] = []
        while (missing := count - len(faces)) > 0:
            if sides < 256:
                faces += self._read(missing).translate(*_byte_faces(sides))
            else:
                words = struct.unpack(f">{missing}Q", self._read(missing * WORD_BYTES))
                fair = WORDS - WORDS % sides
                faces += [word % sides + 1 for word in words if word < fair]
        return faces

    def _read(self, size: int) -> bytes:
        start = self._used
        self._used = end = start + size
        if end > len(self._bytes):
            # SHAKE starts over for each digest, so read ahead.
            self._bytes = self._shake.digest(2 * end + 32)
        return self._bytes[start:end]

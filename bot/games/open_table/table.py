"""All that lies on the open table."""

from collections import Counter
from collections.abc import Iterable
from typing import ClassVar
from zlib import crc32

from pydantic import BaseModel

from bot.compendium.entry import Entry
from bot.engine.events import face
from bot.engine.scene import Card, Scene
from bot.engine.state import SIDES, Seat
from bot.engine.wording import bold, listed
from bot.games.open_table.decks import Box, Pack, boxes, bundled, bundled_boxes
from bot.tabletop.battlefield import Battlefield

BOTH_SIDES = range(len(SIDES))
LONGEST_NAME = 32
# The amounts that get a button.
HANDFUL = (1, 2, 3, 4, 5)
# A sealed order lies in a pile like a card, and its key is this and then its words.
SLIP = "slip:"
BLANK = Entry(
    book="orders", key="slip", title="Slip", kind="card", section="Orders", deck="slips", text="…"
)


class Deck(BaseModel):
    """A deck in the game, which names the piles that its cards can lie in."""

    id: str
    title: str
    # The cards that a peek has fixed on top, uppermost first, each in a pile of its own.
    pinned: list[str] = []

    @property
    def stock(self) -> str:
        return f"{self.id} stock"

    @property
    def discards(self) -> str:
        return f"{self.id} discards"

    def hand(self, side: int) -> str:
        return f"{self.id} hand {side}"

    def played(self, side: int) -> str:
        return f"{self.id} played {side}"


class Chits(BaseModel):
    """The bag's tokens of one name."""

    name: str
    inside: int = 0
    drawn: int = 0


class Count(BaseModel):
    name: str
    value: int = 0


class OpenTable(Battlefield):
    book: ClassVar[str] = "open-table"

    # The server's own cards: all of them until the start, and then only those in the game.
    packs: dict[str, Pack] = {}
    decks: dict[str, Deck] = {}
    bag: dict[int, Chits] = {}
    counters: dict[int, Count] = {}
    # Seats, in the order that the players set.
    order: list[int] = []
    round: int = 0
    winner: int | None = None

    def entry(self, key: str) -> Entry:
        if key.startswith(SLIP):
            return BLANK.model_copy(update={"title": f"“{key.removeprefix(SLIP)}”"})
        book, _, card = key.partition("/")
        return (self.packs.get(book) or bundled(book)).entries[card]

    def boxes(self) -> dict[str, Box]:
        own = (box for pack in self.packs.values() for box in boxes(pack))
        return {box.id: box for box in (*own, *bundled_boxes())}

    def size(self, pile: str) -> int:
        return len(self.piles[pile].cards)

    def left_in(self, deck: Deck) -> int:
        return self.size(deck.stock) + len(deck.pinned)

    def faces(self, cards: Iterable[str]) -> tuple[Card, ...]:
        return tuple(face(self.entry(card), count) for card, count in Counter(cards).items())

    def names(self, cards: Iterable[str]) -> str:
        copies = Counter(cards).items()
        return listed(bold(self.title(card)) + f" ×{n}" * (n > 1) for card, n in copies)

    def turn_order(self) -> list[Seat]:
        """The sides alternate, unless the players have set an order."""
        seats = sorted(self.seats, key=lambda s: (self.seats_on(s.side).index(s), s.side))
        places = {seat: place for place, seat in enumerate(self.order)}
        return sorted(seats, key=lambda seat: places.get(seat.id, len(places)))

    def scene(self) -> Scene:
        return self.draw(f"Round {self.round}" if self.round else "The table")


def short_key(text: str) -> str:
    """An option's key for something whose own name might not fit in a button's id."""
    return f"k{crc32(text.encode()):08x}"

"""What every game's snapshot holds, and what one viewer may see of it."""

from functools import lru_cache
from typing import ClassVar, Self

from pydantic import BaseModel

from bot.compendium.books import load_book
from bot.compendium.entry import Entry
from bot.engine.events import Audience, Viewer, sees
from bot.engine.scene import Traces
from bot.engine.steps import AnyQuestion, AnyStep

FACE_DOWN = "?"
SIDES = ("North", "South")


def enemy_of(side: int) -> int:
    return 1 - side


class Seat(BaseModel):
    id: int
    side: int
    name: str
    computer: bool = False
    # Its player left in mid-game, and nobody has taken over.
    vacant: bool = False
    moves_made: int = 0
    # Counted apart, so that the buttons that a seat is given outlive the rest of its set-up.
    first_moves_made: int = 0


class Pile(BaseModel):
    """Cards by key, in no order that matters. How many there are is always public."""

    seen_by: Audience
    cards: list[str] = []


@lru_cache(maxsize=1024)
def _face_down(seen_by: Audience, size: int) -> Pile:
    return Pile(seen_by=seen_by, cards=[FACE_DOWN] * size)


class Sealed(BaseModel):
    """A secret number, such as a bid, with the range that others know it to lie in."""

    seen_by: Audience
    value: int
    low: int
    high: int
    # What to call it when the game ends, unless the game's own report tells it.
    label: str = ""


class Decision(BaseModel):
    id: int
    question: AnyQuestion


class State(BaseModel):
    book: ClassVar[str]

    # Which of its system's ways of playing this is.
    mode: str = ""
    seats: list[Seat] = []
    started: bool = False
    finished: bool = False
    # The figures that the players changed, by entry.
    settings: dict[str, dict[str, int | float]] = {}
    stack: list[AnyStep] = []
    decisions: list[Decision] = []
    last_id: int = 0
    # What the last action to change the table did there.
    traces: Traces = Traces()

    # Every secret is in one of these three, so that `view` can hide them all.
    piles: dict[str, Pile] = {}
    sealed: dict[str, Sealed] = {}
    notes: dict[int, list[str]] = {}

    def view(self, viewer: Viewer) -> Self:
        """This state without what the viewer may not know. It shares parts, so is only read."""
        piles = {
            name: pile if sees(viewer, pile.seen_by) else _face_down(pile.seen_by, len(pile.cards))
            for name, pile in self.piles.items()
        }
        sealed = {name: one for name, one in self.sealed.items() if sees(viewer, one.seen_by)}
        notes = {side: lines for side, lines in self.notes.items() if side == viewer}
        return self.model_copy(update={"piles": piles, "sealed": sealed, "notes": notes})

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def cards(self, pile: str) -> list[str]:
        return sorted(self.piles[pile].cards)

    def seat(self, seat_id: int) -> Seat:
        return next(seat for seat in self.seats if seat.id == seat_id)

    def seats_on(self, side: int) -> list[Seat]:
        return [seat for seat in self.seats if seat.side == side]

    def seats_held_by(self, seat: Seat) -> list[Seat]:
        """A player answers for a teammate's seat that was left, so that the game can go on."""
        mates = () if seat.computer else self.seats_on(seat.side)
        return [seat, *(mate for mate in mates if mate.vacant and mate.id != seat.id)]

    def side_name(self, side: int) -> str:
        return " & ".join(seat.name for seat in self.seats_on(side)) or SIDES[side]

    def entry(self, key: str) -> Entry:
        """An entry of the game's book, with the figures that this game plays by."""
        entry = load_book(self.book).entries[key]
        return entry.with_figures(self.settings[key]) if key in self.settings else entry

    def figure(self, key: str, name: str) -> int:
        return self.entry(key).number(name)

    def title(self, key: str) -> str:
        return self.entry(key).title

"""What is remembered of each army card and each detachment."""

from typing import Literal

from pydantic import BaseModel

from bot.engine.scene import Shown
from bot.games.netepic.armies.cards import Card

# A counter lies face down while it is "sealed". With none, a detachment has no orders.
Order = Literal[
    "first fire", "advance", "charge", "dogfight", "strafe", "command", "fall back", "sealed", ""
]
# More is always better for whoever has it, except for "be hit" and the dice of "scatter". Of the
# re-rolls, the largest counts: it is the highest face that is rolled again, once.
Stat = Literal[
    "hit",
    "be hit",
    "dice",
    "tsm",
    "range",
    "scatter",
    "save",
    "fixed save",
    "caf",
    "fight dice",
    "move",
    "pace",
    "boarding",
    "morale",
    "initiative",
    "hit re-roll",
    "fight re-roll",
    "morale re-roll",
]
Deed = Literal[
    "deploy",
    "take orders",
    "activate",
    "move",
    "board",
    "charge",
    "fire",
    "snap fire",
    "use powers",
    "shoot at",
    "be shot",
    "be harmed",
    "spot",
    "aim barrages",
    "gang up",
    "test morale",
    "test for breaking",
    "hold objectives",
    "score for breaking",
]


class Mark(Shown):
    """A modifier or a ban that lies on a detachment, or on one model of it."""

    source: str
    model: int | None = None
    stat: Stat | None = None
    add: int = 0
    times: float = 1
    bans: tuple[Deed, ...] = ()
    # Otherwise it goes at the end of the turn.
    lasting: bool = False


class Force(BaseModel):
    title: str
    race: str
    # Until a dealt army is settled: the cards of its pool that were set aside.
    aside: list[Card] | None = None


class Fielded(BaseModel):
    """An army card in the battle, with the unit of each of its detachments."""

    card: Card
    seat: int
    side: int
    units: list[int] = []
    broken: bool = False


class Troops(BaseModel):
    """One detachment."""

    card: int
    # Its place on that card.
    place: int
    # The unit that carries it.
    aboard: int | None = None
    marks: list[Mark] = []
    # It is falling back from a nuclear blast, rather than from the enemy.
    shocked: bool = False

    # The rest is of this turn.
    order: Order = ""
    activated: bool = False
    # The share of its move that it has used.
    spent: float = 0
    charged: int | None = None
    fired: bool = False
    # It has made its Fall Back move, or its charge of revenge, and so tests to rally.
    fled: bool = False

    def afresh(self) -> "Troops":
        return Troops(
            card=self.card,
            place=self.place,
            aboard=self.aboard,
            marks=[mark for mark in self.marks if mark.lasting],
            shocked=self.shocked and self.order == "fall back",
            order="fall back" if self.order == "fall back" else "",
        )

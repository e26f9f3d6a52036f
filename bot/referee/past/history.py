"""A game's stored actions, and how much of each one person may see."""

from collections.abc import Iterable
from typing import Any, Self

from pydantic import Json

from bot.engine.draws import CardDraw, Draw, Exposure
from bot.engine.events import EVERYONE, TURN, Event, Viewer, sees
from bot.engine.scene import Shown
from bot.engine.wording import shortened, unmarked
from bot.referee.game import Game
from bot.store.history import HistoryRow

LONGEST_HEADLINE = 150
# The kinds of event that say that a safe default was taken, and that an action ended a request.
DEFAULT, LAPSED = "default", "lapsed"
REQUEST_LAPSED = "The request for an undo has lapsed."


class Record(Shown):
    interaction: int | None
    user: int
    at: float
    action: Json[Any]
    events: Json[list[Event]]
    draws: Json[list[Draw]]
    exposure: Json[Exposure]
    revision: int
    # Whose play this was. Taking a seat, an undo or a `/roll` is nobody's.
    side: int | None
    undone: bool

    @property
    def private(self) -> bool:
        """Nobody but its roller knows that a private roll was made at all."""
        return isinstance(self.action, dict) and bool(self.action.get("private"))

    @property
    def headline(self) -> str:
        told = [e for e in self.events if e.audience == EVERYONE and e.kind != LAPSED]
        public = " ".join(event.brief for event in told)
        if told and told[0].kind == TURN:
            # The end of a turn may say nothing of itself.
            public = f"The move that led to {public}"
        return shortened(unmarked(public), LONGEST_HEADLINE) or "A move made in secret."

    def seen_from(self, viewer: Viewer) -> Self:
        own = viewer is not None and self.side == viewer
        seen = {
            # The answers may be a sealed bid, or the cards that were thrown back.
            "action": self.action if own else None,
            "events": [event for event in self.events if sees(viewer, event.audience)],
            "draws": [_without_pile(draw) for draw in self.draws if sees(viewer, draw.seen_by)],
        }
        return self.model_copy(update=seen)


def _without_pile(draw: Draw) -> Draw:
    """What is left in a deck tells what the others hold."""
    return draw.model_copy(update={"pile": []}) if isinstance(draw, CardDraw) else draw


def read(rows: Iterable[HistoryRow]) -> list[Record]:
    return [Record.model_validate(row._asdict()) for row in rows]


def seen_by(user: int, game: Game, rows: Iterable[HistoryRow]) -> list[Record]:
    """Once the game is over, anyone may see everything."""
    if not game.row.live:
        return read(rows)
    viewer = game.side_of(user)
    return [
        entry if entry.private else entry.seen_from(viewer)
        for entry in read(rows)
        if entry.user == user or not entry.private
    ]

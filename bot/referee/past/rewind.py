"""Going back to before one play: what that takes back, whether it is free, and what stays known."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from bot.dice.faces import counted
from bot.engine.state import State, enemy_of
from bot.engine.wording import bold, listed
from bot.referee.game import NEUTRAL
from bot.referee.past.history import DEFAULT, Record


@dataclass(frozen=True)
class Rewind:
    side: int
    # That play, and all that has happened since.
    entries: Sequence[Record]
    # The deadline that stood before that play could not simply run on.
    late: bool = False

    @property
    def to(self) -> int:
        return self.entries[0].revision

    @property
    def plays(self) -> list[Record]:
        return [entry for entry in self.entries if entry.side is not None and not entry.undone]

    @property
    def summary(self) -> str:
        first, *later = self.plays
        quoted = f"“{first.headline.rstrip('.')}”"
        return f"{quoted} and {counted(len(later), 'later action')}" if later else quoted

    @property
    def is_one_sided(self) -> bool:
        """Nobody else's play would be taken back."""
        return {side for one in self.plays for side in (one.side, *one.exposure.acted)} == {
            self.side
        }

    def why_not_free(self) -> str:
        """What was undone before counts too, since it was seen."""
        acted = {side for entry in self.entries for side in (entry.side, *entry.exposure.acted)}
        if enemy_of(self.side) in acted:
            return "your opponent has acted since"
        if NEUTRAL in acted - {self.side}:
            return "the game master has changed something since"
        if any(event.kind == DEFAULT for entry in self.entries for event in entry.events):
            return "a default was taken for you"
        if any(entry.draws or entry.exposure.drew for entry in self.entries):
            return "a die was rolled or a card drawn"
        told = any(event.audience == self.side for entry in self.entries for event in entry.events)
        if told or any(entry.exposure.revealed for entry in self.entries):
            return "something secret was revealed"
        return "the deadline has passed or changed since" if self.late else ""

    def consequences(self, state: State) -> Iterator[str]:
        """In words that anyone may read."""
        exposures = [play.exposure for play in self.plays]
        if any(exposure.drew for exposure in exposures):
            yield "Any dice and cards are drawn afresh."
        if shown := sorted(state.title(card) for one in exposures for card in one.shown):
            copies = ((title, len(list(same))) for title, same in groupby(shown))
            cards = listed(bold(title) + f" ×{count}" * (count > 1) for title, count in copies)
            yield f"Still known to everyone: {cards}."
        if any(exposure.unsealed for exposure in exposures):
            yield "Still known to everyone: the sealed numbers that were opened."
        for side in sorted({side for exposure in exposures for side in exposure.peeked}):
            yield f"Still known to {state.side_name(side)}: the cards or dice shown to them alone."
        if not any(exposure.revealed for exposure in exposures):
            yield "No secret came out."

    def told_to(self, side: int) -> list[str]:
        return [e.brief for play in self.plays for e in play.events if e.audience == side]


def restored(old: State, now: State) -> State:
    """The old state with today's players, and with no ticket that an old button could hold."""
    old.seats = [seat.model_copy(update={"moves_made": seat.moves_made + 1}) for seat in now.seats]
    old.last_id = now.last_id
    for decision in old.decisions:
        decision.id = old.new_id()
    return old

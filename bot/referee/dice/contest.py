"""A group or opposed roll: who may roll, who may finish it, and who won."""

from collections import Counter
from collections.abc import Callable

from pydantic import BaseModel

from bot.durations import MINUTE
from bot.referee.game import Caller
from bot.refusal import Refusal

MOST_ENTRIES = 20
# For this long only the host can finish it. After that an absent host holds nobody up.
HOST_MINUTES = 10


class Entry(BaseModel):
    user: int
    roll: int
    working: str
    # The total, then the die of each roll-off.
    scores: list[int]


class Contest(BaseModel):
    id: int
    host: int
    at: float
    dice: str
    comment: str
    sealed: bool
    lowest_wins: bool
    # In an opposed roll, the only other player and their dice.
    opponent: int | None = None
    opposing_dice: str = ""
    entries: list[Entry] = []
    finished: bool = False

    @property
    def rollers(self) -> list[int]:
        return [entry.user for entry in self.entries]

    @property
    def people(self) -> set[int | None]:
        return {self.host, self.opponent, *self.rollers}

    @property
    def is_full(self) -> bool:
        return len(self.entries) == (2 if self.opponent else MOST_ENTRIES)

    @property
    def ranked(self) -> list[Entry]:
        return sorted(self.entries, key=lambda entry: entry.scores, reverse=not self.lowest_wins)

    def dice_of(self, user: int) -> str:
        if user in self.rollers:
            raise Refusal("You have rolled already.")
        if self.opponent and user not in (self.host, self.opponent):
            raise Refusal("This roll is between two others. /dice versus starts your own.")
        return self.opposing_dice if user == self.opponent else self.dice

    def check_may_finish(self, caller: Caller, now: float) -> None:
        overdue = now >= self.at + HOST_MINUTES * MINUTE and caller.user in self.rollers
        if not (caller.user == self.host or caller.manages_channel or overdue):
            raise Refusal(
                "Whoever started this roll can finish it. "
                f"After {HOST_MINUTES} minutes, so can anyone who has rolled."
            )

    def finish(self, roll_off: Callable[[int], int]) -> None:
        """Everyone who is level with someone rolls off, until nobody is."""
        while tied := self._tied():
            for entry in tied:
                entry.scores.append(roll_off(entry.user))
        self.finished = True

    def as_shown(self) -> "Contest":
        """Until a sealed contest is finished, all that anyone learns is who has rolled."""
        if self.finished or not self.sealed:
            return self
        blanks = [Entry(user=user, roll=0, working="", scores=[]) for user in self.rollers]
        return self.model_copy(update={"entries": blanks})

    def _tied(self) -> list[Entry]:
        level = Counter(tuple(entry.scores) for entry in self.entries)
        return [entry for entry in self.entries if level[tuple(entry.scores)] > 1]

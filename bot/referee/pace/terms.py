"""What a game keeps of its pace. All of it is public, and stays outside the game's state."""

from typing import Literal

from pydantic import BaseModel

MotionKind = Literal["deadline", "master", "substitute", "concede"]
# How many of a side's plays an undo can choose from.
PLAYS_OFFERED = 25


class Person(BaseModel):
    user: int
    name: str


class Motion(BaseModel):
    """Something proposed, which happens once everyone needed has agreed."""

    id: int
    kind: MotionKind
    proposer: int
    # As in "Ada proposed …".
    text: str
    # One of each group has yet to agree.
    needs: list[list[int]]
    hours: int = 0
    person: Person | None = None
    seat: int = 0

    def concerns(self, user: int) -> bool:
        named = self.person is not None and self.person.user == user
        return named or user == self.proposer or any(user in group for group in self.needs)


class Waiter(BaseModel):
    """A player whom the game waits for."""

    since: float
    reminded: float
    reminders: int = 0
    away_until: float | None = None


class Deadline(BaseModel):
    since: float
    at: float = 0
    # None once it has been sent.
    last_call: float | None = None


class Pace(BaseModel):
    paused: bool = False
    # How long a decision may take; 0 for no deadline.
    hours: int = 0
    master: Person | None = None
    motion: Motion | None = None
    # The side that won by the other's concession.
    winner: int | None = None
    # The players who have not acted since they were pinged.
    called: set[int] = set()
    waiters: dict[int, Waiter] = {}
    # By the decision's ticket.
    deadlines: dict[str, Deadline] = {}
    # The deadlines that stood before each of the latest plays, by revision, for a free undo.
    earlier_deadlines: dict[int, dict[str, Deadline]] = {}
    # The sides whose deadlines have passed since any person last acted.
    lapsed: list[int] = []
    # Someone's data was deleted after the seal was posted, which therefore no longer fits.
    resealed: bool = False

    def note_deadlines(self, revision: int) -> None:
        if self.hours:
            noted = [*self.earlier_deadlines.items(), (revision, dict(self.deadlines))]
            self.earlier_deadlines = dict(noted[-PLAYS_OFFERED:])

    def is_too_late_for(self, revision: int, now: float) -> bool:
        """Whether going back to before that play would need the time to start again."""
        stood = self.earlier_deadlines.get(revision)
        return bool(self.hours) and (stood is None or any(one.at <= now for one in stood.values()))

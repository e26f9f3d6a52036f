"""What a game keeps of its pace. All of it is public, and stays outside the game's state."""

from typing import Literal

from pydantic import BaseModel

MotionKind = Literal["deadline", "master", "substitute", "concede"]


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
    # The sides whose deadlines have passed since any person last acted.
    lapsed: list[int] = []
    # Someone's data was deleted after the seal was posted, which therefore no longer fits.
    resealed: bool = False

"""What a player can ask to be shown. Every game has the same five, each with its command."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic

from bot.engine.events import Section
from bot.engine.play import S
from bot.engine.state import Seat

# A spectator has no seat.
Write = Callable[[S, Seat | None], list[Section]]


@dataclass(frozen=True)
class Report(Generic[S]):
    label: str
    write: Write[S]
    # Whether it is a hand that the other side cannot know, to be revealed at the end.
    secret: bool = True


def five_reports(
    status: Write[S],
    hand: Write[S],
    mission: Write[S],
    score: Write[S],
    forces: Write[S],
    *,
    hand_label: str = "My hand",
    mission_label: str = "Mission",
    forces_label: str = "Forces",
    secret: bool = True,
) -> dict[str, Report[S]]:
    return {
        "status": Report("Status", status),
        "hand": Report(hand_label, hand, secret),
        "mission": Report(mission_label, mission),
        "score": Report("Score", score),
        "forces": Report(forces_label, forces),
    }

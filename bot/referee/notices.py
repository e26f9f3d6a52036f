"""What an action owes to whom. A notice holds only what its recipient may see."""

from collections.abc import Iterator, Sequence

from bot.engine.events import Event
from bot.engine.scene import Scene, Shown
from bot.referee.game import Game
from bot.referee.standing import Standing
from bot.store import outbox
from bot.store.database import Connection
from bot.store.outbox import Address


class OpenQuestion(Shown):
    """The first field of a decision, where anyone may see what is legal."""

    ticket: str
    field: str
    # Keys, labels and details.
    options: Sequence[tuple[str, str, str]]


class Reminder(Shown):
    user: int
    label: str
    since: float
    last_call: bool


class Notice(Shown):
    standing: Standing
    events: Sequence[Event]
    # The interaction that caused it, which may deliver it as its reply.
    interaction: int
    scene: Scene | None = None
    replay: Sequence[Scene] = ()
    ping: Sequence[int] = ()
    # What those who are pinged missed before these events.
    recap: Sequence[str] = ()
    question: OpenQuestion | None = None
    reminder: Reminder | None = None

    @property
    def is_pictured(self) -> bool:
        return self.scene is not None or any(event.cards for event in self.events)


def notices(
    game: Game, events: Sequence[Event], public: Notice
) -> Iterator[tuple[Address, Notice]]:
    """The public notice first, and then each player's secrets."""
    now = public.standing
    yield Address(now.channel, direct=False), public
    for player in game.row.players:
        secrets = [event for event in events if event.audience == player.side]
        if secrets and player.seat is not None:
            notice = Notice(standing=now, events=secrets, interaction=public.interaction)
            yield Address(player.user, direct=True), notice


def post(connection: Connection, game: Game, owed: Sequence[tuple[Address, Notice]]) -> None:
    outbox.add(connection, game.row.id, [(to, one.model_dump_json()) for to, one in owed])

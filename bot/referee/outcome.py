"""An action that the rules have done with, and all that it changes in the database."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.engine.events import Event
from bot.referee.game import Game
from bot.referee.notices import Notice, notices, post
from bot.referee.prompts import Prompt
from bot.store import drafts, games, history, outbox, people
from bot.store.database import Connection
from bot.store.games import GameRow
from bot.store.history import HistoryRow
from bot.store.outbox import Address


@dataclass
class Outcome:
    game: Game
    old: GameRow
    entry: HistoryRow
    events: Sequence[Event]
    notice: Notice
    # The side of whoever acted, and what they are asked next.
    viewer: int | None
    prompt: Prompt | None
    undoable: bool
    free_to_undo: bool
    has_computer: bool
    # The revision that an undo goes back to.
    back_to: int | None
    # Whom the record may now speak of, beside those who are seated.
    named: Sequence[tuple[int, str]]
    # The table as a turn began, if one did.
    opening_scene: str

    def store(self, connection: Connection) -> list[Address]:
        """Returns who is owed a notice, the channel first."""
        if not self.old.actions:
            games.insert(connection, self.game.row)
        record(connection, self.game, self.entry)
        self._keep_past(connection)
        self._keep_people(connection)
        owed = list(notices(self.game, self.events, self.notice))
        post(connection, self.game, owed)
        return [address for address, _ in owed]

    def _keep_past(self, connection: Connection) -> None:
        row, entry = self.game.row, self.entry
        if self.undoable:
            history.keep_snapshot(connection, entry, self.old.format, self.old.snapshot)
        if self.opening_scene:
            # The computer's turn is over before its opponent could ask for an undo.
            reach = 2 if self.has_computer else 1
            history.begin_turn(connection, row.id, entry.revision, self.opening_scene, reach)
        if self.back_to is not None:
            history.rewind(connection, row.id, self.back_to)
        if not row.live:
            history.drop_snapshots(connection, row.id)
        if self.back_to is not None or not row.live:
            drafts.clear(connection, row.id)

    def _keep_people(self, connection: Connection) -> None:
        row = self.game.row
        if self.named:
            people.mention(connection, row.id, self.named)
        if row.players != self.old.players:
            games.reseat(connection, row.id, row.players)
        if row.channel != self.old.channel:
            games.move(connection, row)
            outbox.redirect(connection, row.id, row.channel)


def record(connection: Connection, game: Game, entry: HistoryRow) -> None:
    history.record(connection, entry)
    game.row.actions += 1
    save(connection, game)


def save(connection: Connection, game: Game) -> None:
    game.row.pace = game.pace.model_dump_json(exclude_defaults=True)
    games.update(connection, game.row)

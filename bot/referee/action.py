"""Running the rules for one action on a game."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from bot.engine.deputy import follow_orders
from bot.engine.events import TURN
from bot.engine.play import Play
from bot.engine.system import MY_MOVE
from bot.referee.game import NEUTRAL, Caller, Game
from bot.referee.past.history import LAPSED, REQUEST_LAPSED
from bot.referee.prompts import Prompt, opening
from bot.referee.standing import UNDO, awaited_users

Rules = Callable[[Play[Any]], None]


class Before(NamedTuple):
    started: bool
    paused: bool
    awaited: dict[str, tuple[int, ...]]


class Action:
    def __init__(
        self, game: Game, caller: Caller, play: Play[Any], side: int | None, back_to: int | None
    ) -> None:
        self.game, self.caller, self.play = game, caller, play
        # The side that plays, if any does, and the revision that an undo goes back to.
        self.side, self.back_to = side, back_to
        self.before = Before(game.state.started, game.pace.paused, awaited_users(game))
        self.old = replace(game.row, players=list(game.row.players))

    def run(self, rules: Rules) -> None:
        game, row = self.game, self.game.row
        newest = game.state.last_id
        row.undo_side = row.undo_to = None
        rules(self.play)
        if self.back_to is None and row.live:
            # A question that an undo put back stays with its player, who wanted another answer.
            follow_orders(game.system, self.play, game.orders_followed, newer_than=newest)
        row.live = row.live and not game.state.finished
        answered = any(event.kind == UNDO for event in self.play.events)
        if self.old.undo_side is not None and row.live and not answered:
            self.play.announce(LAPSED, REQUEST_LAPSED)
        row.snapshot, row.format = game.state.model_dump_json(), game.system.format

    @property
    def begins_turn(self) -> bool:
        return any(event.kind == TURN for event in self.play.events)

    @property
    def undoable(self) -> bool:
        return self.side is not None and self.game.state.started and self.game.row.live

    @property
    def free_to_undo(self) -> bool:
        own = self.side in (NEUTRAL, self.game.side_of(self.caller.user))
        exposure = self.play.exposure
        return self.undoable and own and not (exposure.drew or exposure.revealed)

    def next_prompt(self) -> Prompt | None:
        """Whoever has just sat down in the lobby is offered the game's first move."""
        game, user = self.game, self.caller.user
        if game.pace.paused or not self.caller.interaction:
            return None
        sat_down = any(p.user == user and p not in self.old.players for p in game.row.players)
        first = sat_down and not game.state.started
        return opening(game, user, game.system.first_move if first else MY_MOVE)

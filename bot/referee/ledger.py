"""One action from start to finish: lock the game, run the rules, commit everything at once."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from pydantic_core import to_json

from bot.dice.stream import Stream
from bot.engine.draws import Exposure
from bot.engine.events import Event, sees
from bot.engine.play import Play
from bot.engine.system import Stale
from bot.referee.action import Action, Rules
from bot.referee.game import NEUTRAL, NO_GAME, Caller, Game, WhichGame, game_for, player_name
from bot.referee.outcome import Outcome
from bot.referee.pace.handoff import HandOff
from bot.referee.pace.schedule import Schedule, schedule_for
from bot.referee.past.ending import add_ending
from bot.referee.prompts import Prompt
from bot.referee.standing import Standing
from bot.referee.thinking import think
from bot.refusal import Refusal
from bot.store import games
from bot.store.database import Database
from bot.store.games import GameRow
from bot.store.history import HistoryRow
from bot.store.outbox import Address

Clock = Callable[[], float]
Streams = Callable[[bytes, int, int], Stream]


@dataclass(frozen=True)
class Applied:
    """An action that is safely stored, with what its player may see of it."""

    standing: Standing
    events: Sequence[Event]
    addresses: Sequence[Address]
    # Whether to put Undo on the player's panel.
    undoable: bool
    # Whether the public message shows the table or cards.
    pictured: bool
    # What its player is asked next, if anything.
    prompt: Prompt | None
    system: str
    has_computer: bool


class Ledger:
    def __init__(self, database: Database, clock: Clock, streams: Streams) -> None:
        self.database, self.clock, self.streams = database, clock, streams
        self._locks: WeakValueDictionary[int | None, asyncio.Lock] = WeakValueDictionary()
        # Each is told of an action that has just been committed.
        self.listeners: list[Callable[[Applied], None]] = []

    async def find(self, caller: Caller) -> Game:
        if caller.game is not None:
            rows, none = await games.by_id(self.database, caller.game), "That game is gone."
        elif caller.guild is not None:
            rows = await games.latest_in_channel(self.database, caller.channel)
            none = "There is no game in this channel. /game new starts one."
        else:
            rows, none = await self._own_games(caller.user), NO_GAME
        if not rows:
            raise Refusal(none)
        if len(rows) > 1:
            raise WhichGame([Game(row) for row in rows])
        return game_for(caller, rows[0])

    async def _own_games(self, user: int) -> list[GameRow]:
        """What a direct message may mean. A game that is over can still be read and exported."""
        return (
            await games.played_by(self.database, user)
            or await games.attended_by(self.database, user)
            or await games.finished_by(self.database, user, 1)
        )

    @asynccontextmanager
    async def locked(self, caller: Caller) -> AsyncIterator[Game]:
        """The caller's game, loaded afresh. What is not committed is simply dropped."""
        if caller.game is None:
            caller = replace(caller, game=(await self.find(caller)).row.id)
        async with self._locks.setdefault(caller.game, asyncio.Lock()):
            yield await self.find(caller)

    def stream(self, game: Game, caller: Caller) -> Stream:
        return self.streams(game.row.seed, game.row.actions, caller.interaction)

    async def act(
        self, caller: Caller, name: object, rules: Callable[[Game, Play[Any]], None]
    ) -> Applied:
        """An action that is no side's play, such as taking a seat."""
        async with self.locked(caller) as game:
            return await self.apply(game, caller, name, partial(rules, game))

    async def apply(
        self,
        game: Game,
        caller: Caller,
        given: object,
        rules: Rules,
        *,
        side: int | None = None,
        back_to: int | None = None,
    ) -> Applied:
        """The whole of an action, on a game that is locked."""
        schedule = await self.schedule(game, caller)
        rule = partial(self.rule, game, caller, schedule, given, rules, side=side, back_to=back_to)
        return await self.commit(await think(rule))

    async def schedule(self, game: Game, caller: Caller) -> Schedule:
        """With the preferences of anyone whom the action might seat."""
        return await schedule_for(self.database, game, self.clock(), dict(_named(game, caller)))

    def rule(
        self,
        game: Game,
        caller: Caller,
        schedule: Schedule,
        given: object,
        rules: Rules,
        *,
        side: int | None = None,
        back_to: int | None = None,
    ) -> Outcome:
        """All that needs the game's state, on the rules' thread.

        Give the `side` of any play: only that can be undone, and it ends the enemy's free undo.
        An undo gives the revision that it goes `back_to`.
        """
        game.check_live()
        if game.pace.paused and side not in (None, NEUTRAL):
            raise Stale("The game is paused, so nothing changed. Any player can resume it.")
        action = Action(game, caller, Play(game.state, self.stream(game, caller)), side, back_to)
        action.run(rules)
        play = action.play
        entry = self.entry(game, caller, given, play.events, play.drawn, play.exposure, side)
        game.row.revision += 1
        outcome = Outcome(
            game=game,
            old=action.old,
            entry=entry,
            events=play.events,
            notice=HandOff(action).notice(schedule),
            viewer=game.side_of(caller.user),
            prompt=action.next_prompt(),
            undoable=action.undoable,
            free_to_undo=action.free_to_undo,
            has_computer=any(seat.computer for seat in game.state.seats),
            back_to=back_to,
            named=_named(game, caller) if side is None else (),
            opening_scene=game.scene().model_dump_json() if action.begins_turn else "",
        )
        if game.row.live:
            # Thousands of objects need not wait for the disk.
            del game.state
        return outcome

    async def commit(self, outcome: Outcome) -> Applied:
        game = outcome.game
        if game.is_played_out:
            await add_ending(self.database, outcome)
        addresses = await self.database.transaction(outcome.store)
        applied = Applied(
            standing=outcome.notice.standing,
            events=[event for event in outcome.events if sees(outcome.viewer, event.audience)],
            addresses=addresses,
            undoable=outcome.free_to_undo,
            pictured=outcome.notice.is_pictured,
            prompt=outcome.prompt,
            system=game.system.id,
            has_computer=outcome.has_computer,
        )
        for listener in self.listeners:
            listener(applied)
        return applied

    def entry(
        self,
        game: Game,
        caller: Caller,
        action: object,
        events: Sequence[Event],
        draws: Sequence[object],
        exposure: Exposure,
        side: int | None = None,
    ) -> HistoryRow:
        return HistoryRow(
            game=game.row.id,
            number=game.row.actions,
            interaction=caller.interaction or None,
            user=caller.user,
            at=self.clock(),
            action=json.dumps(action),
            events=to_json(events).decode(),
            draws=to_json(draws).decode(),
            exposure=exposure.model_dump_json(exclude_defaults=True),
            revision=game.row.revision,
            side=side,
        )


def _named(game: Game, caller: Caller) -> list[tuple[int, str]]:
    motion = game.pace.motion
    proposed = [(motion.person.user, motion.person.name)] if motion and motion.person else []
    return [(caller.user, player_name(caller.name)), *proposed]

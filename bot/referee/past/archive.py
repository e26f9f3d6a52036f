"""Looking back over a game, and over all of a player's games."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from bot.engine.scene import Scene
from bot.referee.game import Caller, Game
from bot.referee.ledger import Ledger
from bot.referee.past.chronicle import Chronicle
from bot.referee.past.ending import replay_of
from bot.referee.past.history import Record, seen_by
from bot.referee.standing import Awaited, Standing, standing
from bot.referee.thinking import think
from bot.refusal import Refusal
from bot.store import games, history

FINISHED_GAMES_LISTED = 5


@dataclass(frozen=True)
class Papers:
    export: bytes
    battle_report: str
    # Empty until the game is over.
    replay: Sequence[Scene]
    resealed: bool


@dataclass(frozen=True)
class Listing:
    standing: Standing
    guild: int
    label: str
    # What the game waits for this player to do.
    waits: Sequence[Awaited]


class Archive:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger, self._database = ledger, ledger.database

    async def log(self, caller: Caller) -> tuple[Standing, list[Record]]:
        game = await self._ledger.find(caller)
        return standing(game), await self._seen(caller, game)

    async def exportable(self, caller: Caller) -> int:
        """The id of the caller's game, if there is anything to export."""
        game = await self._ledger.find(caller)
        if not game.state.started:
            raise Refusal("This game has not started, so there is nothing to export.")
        return game.row.id

    async def papers(self, caller: Caller) -> Papers:
        game = await self._ledger.find(caller)
        chronicle = Chronicle(game, await self._seen(caller, game), game.side_of(caller.user))
        replay, resealed = await replay_of(self._database, game), game.pace.resealed
        export = await asyncio.to_thread(chronicle.export)
        return Papers(export, await think(chronicle.battle_report), replay, resealed)

    async def games_of(self, user: int) -> list[Listing]:
        """Those that wait for the player come first, and those that are over last."""
        rows = await games.attended_by(self._database, user)
        rows += await games.finished_by(self._database, user, FINISHED_GAMES_LISTED)
        listed = await asyncio.to_thread(lambda: [_listing(Game(row), user) for row in rows])
        return sorted(listed, key=lambda listing: not listing.waits)

    async def _seen(self, caller: Caller, game: Game) -> list[Record]:
        rows = await history.actions(self._database, game.row)
        return await asyncio.to_thread(seen_by, caller.user, game, rows)


def _listing(game: Game, user: int) -> Listing:
    now = standing(game)
    mine = [one for one in now.awaited if user in one.users]
    waits = [one for one in mine if not (now.paused and one.is_decision)]
    role = " (you are the game master)" * game.is_master(user)
    return Listing(now, game.row.guild, f"{game.system.title}: {game.label}{role}", waits)

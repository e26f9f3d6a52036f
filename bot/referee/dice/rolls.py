"""Dice that players roll for themselves."""

from bot.dice.rolling import Rolled, roll
from bot.dice.stream import new_seed
from bot.referee.game import Caller, Game
from bot.referee.ledger import Ledger
from bot.store import games


class Rolls:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    async def roll(self, caller: Caller, text: str) -> Rolled:
        """A player's roll in their game's channel joins its history, and leaves its state alone."""
        ledger = self._ledger
        rows = await games.latest_in_channel(ledger.database, caller.channel)
        if not (rows and rows[0].live and Game(rows[0]).is_seated(caller.user)):
            return roll(text, ledger.streams(new_seed(), 0, 0))
        async with ledger.locked(caller) as game:
            game.check_live()
            stream = ledger.stream(game, caller)
            rolled = roll(text, stream)
            async with ledger.database.transaction() as connection:
                await ledger.record(connection, game, caller, {"roll": text}, [], stream)
            return rolled

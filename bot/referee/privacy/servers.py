"""Keeping a server's data for a while after the bot is removed, in case it is invited back."""

from collections.abc import Collection

from bot.durations import DAY
from bot.referee.ledger import Ledger
from bot.store import servers

GRACE_DAYS = 30


class Servers:
    def __init__(self, ledger: Ledger) -> None:
        self._database, self._clock = ledger.database, ledger.clock

    async def joined(self, guild: int) -> None:
        await servers.mark_present(self._database, [guild])

    async def removed(self, guild: int) -> None:
        await servers.mark_removed(self._database, guild, self._clock())

    async def call_roll(self, guilds: Collection[int]) -> None:
        """Give every server that the bot is in. Any other has removed it."""
        await servers.mark_present(self._database, guilds)
        await servers.mark_all_removed_but(self._database, guilds, self._clock())

    async def purge(self) -> None:
        moment = self._clock() - GRACE_DAYS * DAY
        for guild in await servers.removed_by(self._database, moment):
            # A game at a time, so that other servers' actions are not held up.
            while await servers.purge_some(self._database, guild, moment):
                pass

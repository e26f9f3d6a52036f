"""The outbox as the courier sees it."""

import logging
import sys
from dataclasses import dataclass, replace

from pydantic import ValidationError

from bot.durations import DAY, HOUR
from bot.engine.events import EVERYONE, Event
from bot.referee.ledger import Clock
from bot.referee.notices import Notice
from bot.referee.pace.preferences import preferences_of
from bot.store import outbox
from bot.store.database import Database
from bot.store.outbox import Address, OutboxRow

__all__ = ["Address", "Letter", "Mail"]

log = logging.getLogger(__name__)

FIRST_RETRY_SECONDS = 10
LONGEST_RETRY_SECONDS = HOUR
# Discord counts each refused message against the bot, so a closed inbox is left alone this long.
CLOSED_SECONDS = DAY
EVERY_PART = sys.maxsize


@dataclass(frozen=True)
class Letter:
    id: int
    game: int
    notice: Notice
    parts_sent: int
    failures: int
    # The token of an interaction whose reply may have carried it already.
    reply: str | None

    def stand_in(self, to: Address) -> "Letter":
        """For one that cannot be sent: the ping and the way forward, with little else."""
        where = "/hand shows what you hold" if to.direct else "/log tells what happened"
        text = f"⚠️ A message could not be sent. {where}."
        old, event = self.notice, Event(audience=EVERYONE, kind="unsent", text=text)
        notice = Notice(standing=old.standing, events=[event], interaction=0, ping=old.ping)
        return replace(self, notice=notice, parts_sent=0, reply=None)


class Mail:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock
        # The parts sent of letters whose rows could not be written, as on a full disk.
        self._unrecorded: dict[int, int] = {}

    async def owed(self, address: Address) -> list[Letter]:
        letters = [await self._read(row) for row in await outbox.owed(self._database, address)]
        return [letter for letter in letters if letter]

    async def overdue(self) -> list[Address]:
        return await outbox.overdue(self._database, self._clock())

    async def partly_sent(self, letter: Letter, parts: int) -> None:
        self._unrecorded[letter.id] = parts
        await outbox.mark_sent(self._database, letter.id, parts)
        self._unrecorded.pop(letter.id, None)

    async def entrust(self, letter: Letter, token: str) -> None:
        await outbox.entrust(self._database, letter.id, token)

    async def settle(self, letter: Letter) -> None:
        self._unrecorded[letter.id] = EVERY_PART
        await outbox.remove(self._database, letter.id)
        self._unrecorded.pop(letter.id, None)

    async def postpone(self, letter: Letter) -> None:
        wait = min(FIRST_RETRY_SECONDS * 2**letter.failures, LONGEST_RETRY_SECONDS)
        await outbox.postpone(self._database, letter.id, self._clock() + wait)

    async def send_to_channel(self, letter: Letter) -> None:
        await outbox.send_to_channel(self._database, letter.id)

    async def inbox(self, user: int) -> tuple[int | None, bool]:
        """The user's DM channel, if known, and whether it is closed or turned off."""
        channel, closed_until = await outbox.inbox(self._database, user)
        wanted = (await preferences_of(self._database, [user]))[user].dms
        return channel, closed_until > self._clock() or not wanted

    async def open_inbox(self, user: int, channel: int) -> None:
        await outbox.set_inbox(self._database, user, channel, 0)

    async def close_inbox(self, user: int) -> None:
        await outbox.set_inbox(self._database, user, None, self._clock() + CLOSED_SECONDS)

    async def _read(self, row: OutboxRow) -> Letter | None:
        try:
            notice = Notice.model_validate_json(row.notice)
        except ValidationError:
            log.error("A message of game %s cannot be read, and is dropped", row.game)
            await outbox.remove(self._database, row.id)
            return None
        sent = self._unrecorded.get(row.id, row.parts_sent)
        return Letter(row.id, row.game, notice, sent, row.failures, row.reply)

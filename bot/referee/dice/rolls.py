"""Dice that players roll for themselves."""

from dataclasses import replace

from bot.dice.attacks.attack import Edition
from bot.dice.luck import Luck
from bot.durations import DAY
from bot.referee.dice.contests import Contests
from bot.referee.dice.cup import Cup, with_cup
from bot.referee.dice.offers import AGAIN, REPEATS, RESTART, left_after, offers_after
from bot.referee.dice.saved import Saved, Wanted, resolved
from bot.referee.game import Caller, Game
from bot.referee.ledger import Ledger
from bot.refusal import Refusal
from bot.store import games, rolls
from bot.store.database import Connection
from bot.store.retention import KEPT_DAYS, expire
from bot.store.rolls import RollRow

__all__ = ["KEPT_DAYS", "RollRow", "Rolls"]


class Rolls:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger, self._database = ledger, ledger.database
        self.saved = Saved(ledger.database)
        self.contests = Contests(ledger, self.saved)

    async def roll(self, caller: Caller, dice: str, label: str, *, private: bool) -> RollRow:
        wanted = Wanted(dice, label)
        return await with_cup(self._ledger, caller, lambda cup: _roll(cup, caller, wanted, private))

    async def roll_typed(self, caller: Caller, typed: str, *, private: bool) -> RollRow:
        """Notation, or the name of a saved roll."""

        def throw(cup: Cup) -> RollRow:
            return _roll(cup, caller, resolved(cup.connection, caller, typed), private)

        return await with_cup(self._ledger, caller, throw)

    async def follow(self, caller: Caller, roll_id: int, offer: str) -> tuple[RollRow, RollRow]:
        """Take up one of a roll's offers. Returns what is left of that roll, and the new one."""

        def throw(cup: Cup) -> tuple[RollRow, RollRow]:
            old = _own(cup.connection, caller, roll_id)
            if offer not in old.offers:
                raise Refusal("You have rolled on from there already. Use the newer roll.")
            rolled = cup.throw(caller.user, old.offers[offer])
            first = None if offer in REPEATS else old.offers.get(RESTART, old.offers.get(AGAIN))
            old.offers = left_after(old.offers, offer)
            rolls.save_offers(cup.connection, old)
            offers = offers_after(rolled, first)
            return old, cup.keep(rolled, old.comment, old.visibility, offers)

        return await with_cup(self._ledger, caller, throw)

    async def edition(self, caller: Caller) -> Edition | None:
        rows = await games.latest_in_channel(self._database, caller.channel)
        return Game(rows[0]).system.edition if rows and rows[0].live else None

    async def peek(self, caller: Caller, roll_id: int) -> RollRow:
        return await self._database.transaction(
            lambda connection: _private(connection, caller, roll_id)
        )

    async def reveal(self, caller: Caller, roll_id: int) -> RollRow:

        def show(connection: Connection) -> RollRow:
            roll = _private(connection, caller, roll_id)
            rolls.reveal(connection, [roll.id])
            return replace(roll, visibility="open")

        return await self._database.transaction(show)

    async def unrevealed(self, caller: Caller, most: int) -> list[RollRow]:
        return await rolls.latest_private(self._database, caller.channel, caller.user, most)

    async def forget_old(self) -> None:
        await expire(self._database, self._ledger.clock())

    async def recent(self, channel: int, most: int) -> list[RollRow]:
        return await rolls.latest_open(self._database, channel, most)

    async def luck(self, channel: int, user: int, days: int) -> Luck:
        """Only open rolls in this channel count, so it tells nobody anything new."""
        since = self._ledger.clock() - days * DAY
        return await rolls.open_luck(self._database, channel, user, since)


def _roll(cup: Cup, caller: Caller, wanted: Wanted, private: bool) -> RollRow:
    rolled = cup.throw(caller.user, wanted.dice)
    return cup.keep(rolled, wanted.label, "private" if private else "open", offers_after(rolled))


def _own(connection: Connection, caller: Caller, roll_id: int) -> RollRow:
    roll = rolls.by_id(connection, roll_id)
    if not roll:
        raise Refusal("That roll is too old to go on with. /roll makes a new one.")
    if roll.user != caller.user:
        raise Refusal("That is someone else's roll. /roll makes your own.")
    return roll


def _private(connection: Connection, caller: Caller, roll_id: int) -> RollRow:
    roll = _own(connection, caller, roll_id)
    if roll.visibility != "private":
        raise Refusal("That roll has been revealed already.")
    return roll

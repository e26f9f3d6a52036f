"""How much one person or one server may ask of the bot. All of it is far above real play."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from math import ceil, inf
from typing import NamedTuple

from cachetools import TTLCache

from bot.dice.faces import counted
from bot.durations import DAY, HOUR, MINUTE
from bot.referee.ledger import Clock, Ledger
from bot.refusal import Refusal
from bot.store import games

EXPORTS_AN_HOUR = 60
# Of a server's new games in a day, one person may open this share, and so cannot use them all up.
ONE_PERSON_IN = 10


class Quotas(NamedTuple):
    """0 lifts a limit."""

    actions_a_minute: int
    games_a_server: int


NO_QUOTAS = Quotas(0, 0)


@dataclass
class Spell:
    ends: float
    spent: int = 0


class Allowance:
    """So many uses in a spell, which begins with the first of them."""

    def __init__(self, clock: Clock, most: int, seconds: int, rule: str) -> None:
        self._clock, self._most, self._seconds, self._rule = clock, most, seconds, rule
        self._spells = TTLCache[int, Spell](inf, seconds, clock)

    def check(self, spender: int) -> Spell:
        try:
            spell = self._spells[spender]
        except KeyError:
            spell = self._spells[spender] = Spell(self._clock() + self._seconds)
        if self._most and spell.spent >= self._most:
            rule, wait = self._rule.format(f"{self._most:,}"), _in_words(spell.ends - self._clock())
            raise Refusal(f"{rule}, so nothing changed. Try again in {wait}.")
        return spell

    def spend(self, spender: int) -> None:
        self.check(spender).spent += 1


class Limits:
    def __init__(self, ledger: Ledger, quotas: Quotas) -> None:
        clock, (actions, self._most_games) = ledger.clock, quotas
        self._database = ledger.database
        self.actions = Allowance(
            clock, actions, MINUTE, "You can use {} commands and buttons a minute"
        )
        self.suggestions = Allowance(clock, 2 * actions, MINUTE, "You get {} suggestions a minute")
        self.exports = Allowance(
            clock, actions and EXPORTS_AN_HOUR, HOUR, "You can have {} exports an hour"
        )
        self._opened_by = Allowance(
            clock, ceil(self._most_games / ONE_PERSON_IN), DAY, "You can open {} games a day"
        )
        self._opened_in = Allowance(
            clock, self._most_games, DAY, "A server can open {} games a day"
        )

    @asynccontextmanager
    async def new_game(self, user: int, guild: int) -> AsyncIterator[None]:
        """A game counts only if it does open."""
        if self._most_games and await games.running_in(self._database, guild) >= self._most_games:
            raise Refusal(
                f"A server can run {self._most_games:,} games at once. /game end makes room."
            )
        spells = self._opened_by.check(user), self._opened_in.check(guild)
        yield
        for spell in spells:
            spell.spent += 1


def _in_words(seconds: float) -> str:
    if seconds > HOUR:
        return counted(ceil(seconds / HOUR), "hour")
    if seconds > MINUTE:
        return counted(ceil(seconds / MINUTE), "minute")
    return counted(ceil(seconds), "second")

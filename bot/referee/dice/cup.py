"""The dice of one interaction, thrown and stored in one transaction."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from typing import TypeVar

from bot.dice.attacks.attack import Attack
from bot.dice.luck import luck
from bot.dice.notation.parser import parse
from bot.dice.notation.spelling import spell_request
from bot.dice.rolling import Rolled, roll_request
from bot.dice.stream import new_seed
from bot.dice.wording import describe
from bot.engine.draws import Exposure
from bot.engine.events import EVERYONE, NOBODY, Audience, Event
from bot.engine.wording import bold, one_line, shortened
from bot.referee.game import Caller, Game
from bot.referee.ledger import Ledger
from bot.referee.outcome import record
from bot.referee.thinking import think
from bot.store import games, people, rolls
from bot.store.database import Connection
from bot.store.rolls import RollRow, Visibility

T = TypeVar("T")

LONGEST_COMMENT = 100
LONGEST_NOTATION = 200

# Most rolls are the same few.
_read = lru_cache(maxsize=64)(parse)


def tidy(comment: str) -> str:
    return shortened(one_line(comment), LONGEST_COMMENT)


class Cup:
    """A player seated in the channel's game rolls from its stream, and into its history."""

    def __init__(
        self, ledger: Ledger, connection: Connection, caller: Caller, game: Game | None
    ) -> None:
        self.connection, self.now, self.guild = connection, ledger.clock(), caller.guild
        self._ledger, self._caller, self._game = ledger, caller, game
        self._fresh = ledger.streams(new_seed(), 0, 0)
        self._checkable = ledger.stream(game, caller) if game else self._fresh
        self._in_game: list[dict[str, object]] = []
        self._said: list[str] = []
        self._private = False

    def throw(self, user: int, dice: str) -> Rolled:
        if not (self._game and self._game.is_seated(user)):
            return roll_request(_read(dice), self._fresh)
        self._in_game.append({"user": user, "dice": dice})
        rolled = roll_request(_read(dice), self._checkable)
        notation = shortened(spell_request(rolled.request), LONGEST_NOTATION)
        comment = f" ({tidy(rolled.comment)})" if rolled.comment else ""
        name = self._game.seated(user).name
        self._said.append(f"{name} rolled {notation}{comment}: {bold(rolled.total)}.")
        return rolled

    def keep(
        self, rolled: Rolled, label: str, visibility: Visibility, offers: dict[str, str]
    ) -> RollRow:
        """Store the caller's roll. The label stands in for a comment."""
        notation, working = spell_request(rolled.request), describe(rolled)
        match rolled.request.parts:
            case [(1, Attack())]:
                # An attack's steps show the scores needed, but not the profile behind them.
                working += f" · {notation}"
        row = RollRow(
            id=self._caller.interaction,
            channel=self._caller.channel,
            user=self._caller.user,
            at=self.now,
            visibility=visibility,
            notation=shortened(notation, LONGEST_NOTATION),
            comment=tidy(rolled.comment or label),
            working=working,
            total=rolled.total,
            offers=offers,
            luck=luck(rolled),
            guild=self.guild,
        )
        self._private = visibility != "open"
        rolls.insert(self.connection, row)
        return row

    def record(self) -> None:
        """The game's state is left alone, so no decision goes stale."""
        if self._game and self._in_game:
            action = {"rolls": self._in_game, "private": self._private}
            audience: Audience = NOBODY if self._private else EVERYONE
            events = [Event(audience=audience, kind="roll", text=text) for text in self._said]
            entry = self._ledger.entry(
                self._game, self._caller, action, events, self._checkable.record, Exposure()
            )
            record(self.connection, self._game, entry)
            if not self._game.is_seated(entry.user):
                people.mention(self.connection, entry.game, [(entry.user, "")])


class InAGame(Exception):
    """The channel has a game, which has to be locked first."""


async def with_cup(ledger: Ledger, caller: Caller, use: Callable[[Cup], T]) -> T:
    """Cups are taken one at a time, so the second of two presses sees what the first did."""

    def throw(game: Game | None, connection: Connection) -> T:
        cup = Cup(ledger, connection, caller, game)
        result = use(cup)
        cup.record()
        return result

    def throw_alone(connection: Connection) -> T:
        if game := games.running_in_channel(connection, caller.channel):
            raise InAGame(game)
        return throw(None, connection)

    try:
        return await ledger.database.transaction(throw_alone)
    except InAGame as found:
        [game_id] = found.args
    async with ledger.locked(replace(caller, game=game_id)) as game:
        # Before the start no hash of the seed is posted, so its dice could not be checked.
        checkable = game.row.live and await think(lambda: game.state.started)
        return await ledger.database.transaction(partial(throw, game if checkable else None))

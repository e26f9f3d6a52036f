"""The army lists that players import and keep."""

import asyncio
from dataclasses import dataclass
from typing import Any

from bot.engine.play import Play
from bot.engine.system import System
from bot.engine.wording import shortened, words
from bot.games.systems import SYSTEMS
from bot.referee.game import Caller, Game
from bot.referee.ledger import Applied, Ledger
from bot.referee.thinking import think
from bot.referee.verdicts import Verdict, verdicts_on
from bot.refusal import Refusal
from bot.store import armies, games
from bot.tabletop.rosters.files import read_roster
from bot.tabletop.rosters.roster import Roster
from bot.tabletop.rosters.summary import totals

LONGEST_NAME = 60
# The key of an army that is not saved yet.
NEW = "0"
GONE = "That army is not among yours. /army list shows them."


@dataclass(frozen=True)
class Listing:
    # A saved army's number, or a sample's name.
    key: str
    name: str
    totals: str


@dataclass(frozen=True)
class Army:
    key: str
    name: str
    roster: Roster

    @property
    def is_sample(self) -> bool:
        return not self.key.isdecimal()


@dataclass(frozen=True)
class Opening:
    """A game that has not started, in which the player has a seat."""

    game: int
    label: str
    # How often the player has chosen an army for it.
    chosen: int


class Armies:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger, self._database = ledger, ledger.database

    async def save(self, user: int, file: bytes, key: str = NEW) -> Army:
        """In place of the army of this key. The same list twice is kept once."""
        roster = await asyncio.to_thread(read_roster, file)
        name = shortened(roster.title or roster.faction or "My army", LONGEST_NAME)
        listing = armies.Listing(_number(key), name, totals(roster))
        saved = await armies.save(self._database, user, listing, roster.model_dump_json())
        return Army(str(saved.id), saved.name, roster)

    async def save_typed(self, user: int, text: str, key: str) -> Army:
        try:
            return await self.save(user, text.encode(errors="replace"), key)
        except Refusal:
            await armies.save_draft(self._database, user, _number(key), text)
            raise

    async def draft(self, user: int) -> tuple[str, str]:
        """The key and the text of the last typed list that was refused."""
        if not (draft := await armies.load_draft(self._database, user)):
            raise Refusal("Nothing is left to mend. /army list shows your armies.")
        return str(draft[0]), draft[1]

    async def own(self, user: int) -> list[Listing]:
        rows = await armies.owned_by(self._database, user)
        return [Listing(str(row.id), row.name, row.totals) for row in rows]

    async def samples(self, first: str | None = None) -> list[Listing]:
        """Those of one game may come `first`."""
        samples = (await asyncio.to_thread(_samples)).items()
        return [
            Listing(key, f"Sample: {roster.title}", f"{totals(roster)} · {system.title}")
            for key, (system, roster) in sorted(samples, key=lambda one: one[1][0].id != first)
        ]

    async def matching(self, user: int, typed: str, first: str | None = None) -> list[Listing]:
        return called([*await self.own(user), *await self.samples(first)], typed)

    async def find(self, user: int, typed: str | None) -> Army:
        """By its key or by part of its name. With neither, the user's newest."""
        own = await self.own(user)
        if typed is None and not own:
            raise Refusal("You have no armies yet. /army import adds one; /army list has samples.")
        listings = [*own, *await self.samples()]
        exact = [one for one in listings if typed is None or words(typed) == words(one.name)]
        found = [one for one in listings if one.key == typed] or exact[:1]
        found = found or await self.matching(user, typed or "")
        found = [one for one in found if one in own] or found
        if len(found) != 1:
            raise Refusal("Several armies match that. Pick one from the list." if found else GONE)
        return await self.load(user, found[0].key)

    async def load(self, user: int, key: str) -> Army:
        if sample := (await asyncio.to_thread(_samples)).get(key):
            return Army(key, sample[1].title, sample[1])
        if not (row := await armies.load(self._database, user, _number(key))):
            raise Refusal(GONE)
        return Army(key, row[0], await asyncio.to_thread(Roster.model_validate_json, row[1]))

    async def delete(self, user: int, key: str) -> None:
        await armies.delete(self._database, user, _number(key))

    async def openings(self, caller: Caller) -> list[Opening]:
        """In a server, this channel's game. In a direct message, any."""
        rows = await games.played_by(self._database, caller.user)
        here = [Game(row) for row in rows if caller.guild is None or row.channel == caller.channel]
        return [
            Opening(game.row.id, game.label, game.seated(caller.user).first_moves_made)
            for game in here
            if game.system.bring and not game.state.started
        ]

    async def bring(self, caller: Caller, army: Army, chosen: int | None = None) -> Applied:
        """A button holds how often an army was `chosen`, so a second press changes nothing."""

        def take(game: Game, play: Play[Any]) -> None:
            seat = game.seated(caller.user)
            if not game.system.bring:
                raise Refusal(f"{game.system.title} is played without army lists.")
            if chosen not in (None, seat.first_moves_made):
                raise Refusal("You have chosen an army since. /army use chooses again.")
            game.system.bring(play, seat, army.roster)
            seat.first_moves_made += 1

        return await self._ledger.act(caller, {"bring": army.name}, take)

    async def verdicts(self, army: Army) -> list[Verdict]:
        return await think(lambda: verdicts_on(army.roster))


def called(listings: list[Listing], typed: str) -> list[Listing]:
    """Those with this key, or with these words in their names."""
    wanted = words(typed)
    return [
        one
        for one in listings
        if one.key == typed or all(word in " ".join(words(one.name)) for word in wanted)
    ]


def _samples() -> dict[str, tuple[System[Any], Roster]]:
    return {
        key: (system, roster)
        for system in SYSTEMS.values()
        for key, roster in system.samples().items()
    }


def _number(key: str) -> int:
    return int(key) if key.isdecimal() else int(NEW)

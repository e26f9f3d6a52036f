"""Saved rolls: a name that can be typed wherever dice can."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import process

from bot.dice.notation.parser import Request, parse
from bot.engine.wording import one_line
from bot.referee.game import Caller
from bot.refusal import Refusal
from bot.store import saved_rolls
from bot.store.database import Connection, Database
from bot.store.saved_rolls import SavedRoll

__all__ = ["LONGEST_NAME", "Saved", "SavedRoll", "Wanted", "resolved", "understood"]

MOST_SAVED = 50
LONGEST_NAME = 32
# Out of 100: how like a saved name a mistyped one is.
LEAST_LIKENESS = 75


class Wanted(NamedTuple):
    dice: str
    # What to call the roll if its dice have no comment.
    label: str = ""


def understood(typed: str) -> Request | None:
    try:
        return parse(typed)
    except Refusal:
        return None


def _key(name: str) -> str:
    return one_line(name).casefold()


@lru_cache(maxsize=1024)
def _is_notation(typed: str) -> bool:
    """Nobody may change what "2d6" means, though "Scatter laser" is a fair name."""
    request = understood(_key(typed))
    return request is not None and not request.comment


def _wanted(typed: str, rolls: Sequence[SavedRoll]) -> Wanted:
    if named := next((roll for roll in rolls if roll.key == _key(typed)), None):
        return Wanted(named.dice, named.name)
    try:
        parse(typed)
    except Refusal as refusal:
        raise Refusal(f"{refusal}{_hint(typed, rolls)}") from None
    return Wanted(typed)


def _hint(typed: str, rolls: Sequence[SavedRoll]) -> str:
    """For what is no roll, and may have been meant as a name."""
    names = [roll.name for roll in rolls]
    if near := process.extractOne(typed, names, processor=_key, score_cutoff=LEAST_LIKENESS):
        return f"\nDid you mean the saved roll “{near[0]}”?"
    if any(map(str.isdecimal, typed)):
        return ""
    return "\nNo roll is saved by that name either. /dice saved lists them."


def resolved(connection: Connection, caller: Caller, typed: str) -> Wanted:
    """As `Saved.resolve`, in the transaction that rolls it, which spares a trip to the reader."""
    if _is_notation(typed):
        return Wanted(typed)
    return _wanted(typed, saved_rolls.in_reach(connection, caller.user, caller.guild))


class Saved:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def all(self, caller: Caller) -> list[SavedRoll]:
        return await saved_rolls.owned_by(self._database, caller.user, caller.guild)

    async def usable(self, caller: Caller) -> dict[str, SavedRoll]:
        """A player's own roll hides the server's of the same name."""
        usable: dict[str, SavedRoll] = {}
        for roll in await self.all(caller):
            usable.setdefault(roll.key, roll)
        return usable

    async def resolve(self, caller: Caller, typed: str) -> Wanted:
        return _wanted(typed, [] if _is_notation(typed) else await self.all(caller))

    async def save(self, owner: int, name: str, dice: str) -> SavedRoll:
        roll = SavedRoll(owner, _key(name), one_line(name), dice)
        if not 1 <= len(roll.name) <= LONGEST_NAME:
            raise Refusal(f"A name needs 1 to {LONGEST_NAME} characters.")
        if _is_notation(roll.key):
            raise Refusal("That name is itself a roll. Choose one such as bolters.")
        parse(dice)
        if not await saved_rolls.save(self._database, roll, MOST_SAVED):
            raise Refusal(f"At most {MOST_SAVED} rolls can be saved. /dice delete makes room.")
        return roll

    async def delete(self, owner: int, name: str) -> SavedRoll:
        if roll := await saved_rolls.delete(self._database, owner, _key(name)):
            return roll
        raise Refusal(
            "No roll is saved by that name. /dice saved lists them; "
            "for one of the server's, set server to True."
        )

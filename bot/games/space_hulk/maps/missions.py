"""A mission is an entry with a map: bundled, from a server's pack, or generated."""

from textwrap import dedent
from typing import Literal

from pydantic import Field, ValidationError, field_validator

from bot.compendium.books import load_book
from bot.compendium.checks import first_fault
from bot.compendium.entry import Data, Entry
from bot.engine.wording import words
from bot.games.space_hulk.maps.deck import read_deck
from bot.games.space_hulk.profiles import BOOK, can_board
from bot.refusal import Refusal

FIRST_MISSION = "cold-start"


class Layout(Data):
    """A mission's `play` table."""

    map: tuple[str, ...]
    objective: Literal["destroy", "analyse"]
    # The suggested forces.
    boarders: str = "terminators"
    defenders: str = "genestealers"

    @field_validator("map", mode="before")
    @classmethod
    def _rows(cls, typed: object) -> object:
        return dedent(typed).strip("\n").splitlines() if isinstance(typed, str) else typed

    @field_validator("objective", mode="before")
    @classmethod
    def _spelt(cls, typed: object) -> str:
        return str(typed).strip().lower().replace("analyze", "analyse")

    @field_validator("boarders", "defenders")
    @classmethod
    def _force_key(cls, typed: str) -> str:
        named = (e.key for e in forces() if words(typed) in (words(e.key), words(e.title)))
        return next(named, typed)


class Pace(Data):
    """A mission's figures."""

    turns: int = Field(12, ge=1, le=40)
    first_blips: int = Field(2, ge=0, le=9)
    blips: int = Field(1, ge=0, le=4)


class Mission(Layout, Pace):
    id: str
    title: str

    @property
    def done(self) -> str:
        """The objective, once the boarders have had their way."""
        return "destroyed" if self.objective == "destroy" else "analysed"


def forces() -> list[Entry]:
    return [e for e in load_book(BOOK).entries.values() if e.kind == "force"]


def bundled() -> list[Entry]:
    return [entry for entry in load_book(BOOK).entries.values() if "map" in entry.play]


def read_mission(entry: Entry) -> Mission:
    """Raises `Refusal` with the field at fault."""
    # Any other figure must be one that its text quotes, so that a misspelt one is not passed over.
    figures = {
        name: value
        for name, value in entry.figures.items()
        if name in Pace.model_fields or f"{{{name}}}" not in entry.text
    }
    field = "figures"
    try:
        pace = Pace.model_validate(figures)
        field = "play"
        layout = Layout.model_validate(entry.play)
        read_deck(layout.map)
    except ValidationError as error:
        raise Refusal(f"{field}.{first_fault(error)}") from None
    except Refusal as refusal:
        raise Refusal(f"play.map: {refusal}") from None
    playable = [one.key for one in forces() if one.play]
    if layout.defenders not in playable:
        raise Refusal(f"play.defenders: should be one of {', '.join(playable)}")
    if layout.boarders not in (able := [k for k in playable if can_board(k, layout.objective)]):
        raise Refusal(f"play.boarders: should be one of {', '.join(able)}")
    return Mission(id=entry.id, title=entry.title, **dict(layout), **dict(pace))

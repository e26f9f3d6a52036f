"""Work that a game still has to do, kept as data so that it survives a restart.

A step holds public facts only. Secrets live in the state's piles and sealed values.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from pydantic import BaseModel, PlainSerializer, PlainValidator

from bot.engine.form import Form, Unanswered

if TYPE_CHECKING:
    from bot.engine.play import Play
    from bot.engine.state import Seat

Effect = Callable[["Play[Any]"], None]

STEP_TYPES: dict[str, type[Step]] = {}


class Step(BaseModel):
    # Stored games name their steps by tag, so changing one needs a migration.
    tag: ClassVar[str]

    def __init_subclass__(cls, tag: str = "", **options: Any) -> None:
        super().__init_subclass__(**options)
        if tag:
            assert tag not in STEP_TYPES, f"two steps are tagged {tag}"
            cls.tag = tag
            STEP_TYPES[tag] = cls

    def run(self, play: Play[Any]) -> None:
        raise NotImplementedError


class Question(Step):
    """A step that needs a player: one seat, or whoever on the side answers first."""

    side: int
    seat: int | None = None

    # Others learn that a sealed question was answered, but not how.
    sealed: ClassVar[bool] = False
    # The moves that a player is likely to want before answering.
    beside: ClassVar[tuple[str, ...]] = ()

    def run(self, play: Play[Any]) -> None:
        play.ask(self)

    def is_for(self, seat: Seat) -> bool:
        return seat.side == self.side and self.seat in (None, seat.id)

    def task(self, view: Any) -> str:
        """What everyone is told that the game waits for, as in "Ada to …"."""
        raise NotImplementedError

    def answer(self, view: Any, seat: Seat, form: Form) -> Effect:
        """Fill in the form from this seat's view, and return what then happens."""
        raise NotImplementedError


class Fact(Question):
    """A question about the table, put to the players only if the game cannot tell by itself."""

    def run(self, play: Play[Any]) -> None:
        seat = next(seat for seat in play.state.seats if self.is_for(seat))
        try:
            effect = self.answer(play.state.view(None), seat, Form({}))
        except Unanswered:
            play.ask(self)
        else:
            effect(play)


def _read(step: Any) -> Any:
    return step if isinstance(step, Step) else STEP_TYPES[step["tag"]].model_validate(step)


def _write(step: Step) -> dict[str, Any]:
    return {"tag": step.tag, **step.model_dump(mode="json")}


AnyStep = Annotated[Step, PlainValidator(_read), PlainSerializer(_write)]
AnyQuestion = Annotated[Question, PlainValidator(_read), PlainSerializer(_write)]

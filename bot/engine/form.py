"""A question reads like a conversation: it asks for one field after another.

Nothing waits for a player. The question is simply run again from the top with the answers so far,
and stops at the first field that has none.
"""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from bot.engine.fields import Choice, Field, Number, Option, Place, Subset, Text
from bot.engine.scene import Point

T = TypeVar("T")
Answers = Mapping[str, str]


class Unanswered(Exception):
    def __init__(self, field: Field) -> None:
        self.field = field


class Form:
    def __init__(self, answers: Answers) -> None:
        self.answers = answers

    def choice(self, name: str, prompt: str, options: Sequence[Option[T]]) -> T:
        field = Choice(name, prompt, options)
        return field.read(self._answer(field))

    def subset(self, name: str, prompt: str, options: Sequence[Option[T]]) -> list[T]:
        field = Subset(name, prompt, options)
        return field.read(self._answer(field)) if options else []

    def whether(self, name: str, prompt: str, yes: str = "Yes", no: str = "No") -> bool:
        return self.choice(name, prompt, [Option("yes", yes, True), Option("no", no, False)])

    def confirm(self, name: str, prompt: str, label: str) -> None:
        self.choice(name, prompt, [Option("yes", label, None)])

    def number(self, name: str, prompt: str, low: int, high: int) -> int:
        field = Number(name, prompt, low, high)
        return field.read(self._answer(field))

    def text(self, name: str, prompt: str, longest: int, default: str) -> str:
        field = Text(name, prompt, longest, default)
        return field.read(self._answer(field))

    def place(self, field: Place) -> Point:
        return field.read(self._answer(field))

    def _answer(self, field: Field) -> str:
        if field.name not in self.answers:
            raise Unanswered(field)
        return self.answers[field.name]

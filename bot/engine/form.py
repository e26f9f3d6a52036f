"""A question reads like a conversation: it asks for one field after another.

Nothing waits for a player. The question is simply run again from the top with the answers so far,
and stops at the first field that has none.
"""

from collections.abc import Callable, Mapping, Sequence
from math import ceil
from typing import NoReturn, TypeVar

from bot.engine.fields import Choice, Field, Number, Option, Place, Sketch, Subset, Text
from bot.engine.wording import bold
from bot.refusal import Refusal

T = TypeVar("T")
Answers = Mapping[str, str]

IN_A_MENU = 25


class Unanswered(Exception):
    def __init__(self, field: Field) -> None:
        self.field = field


class Misread(Refusal):
    """An answer that does not fit its field, with the good answers that came before it."""

    def __init__(self, why: Refusal, field: Field, accepted: Answers) -> None:
        super().__init__(*why.args)
        self.field, self.accepted = field, accepted


def _part_of_list(page: int, pages: int) -> str:
    where = bold(f"Page {page} of {pages}.")
    return f"{where} {'Your earlier picks stand.' if page > 1 else 'The list goes on after this.'}"


class Form:
    def __init__(self, answers: Answers) -> None:
        self.answers = answers
        self.accepted: dict[str, str] = {}

    def choice(
        self, name: str, prompt: str, options: Sequence[Option[T]], sketch: Sketch | None = None
    ) -> T:
        field = Choice(name, prompt, options, sketch=sketch)
        return self._ask(field, field.read)

    def subset(
        self,
        name: str,
        prompt: str,
        options: Sequence[Option[T]],
        *,
        offers_none: bool = True,
        offers_all: bool = True,
    ) -> list[T]:
        """Any of the options, a menu at a time."""
        if len(options) > IN_A_MENU:
            options = [option for option in options if not option.why_not]
        pages = ceil(len(options) / IN_A_MENU)
        chosen: list[T] = []
        for page, start in enumerate(range(0, len(options), IN_A_MENU), 1):
            part = options[start : start + IN_A_MENU]
            asked = f"{prompt}\n{_part_of_list(page, pages)}" if pages > 1 else prompt
            skippable = offers_none or pages > 1
            field = Subset(f"{name}-{page}" if start else name, asked, part, skippable, offers_all)
            chosen += self._ask(field, field.read)
        return chosen

    def whether(self, name: str, prompt: str, yes: str = "Yes", no: str = "No") -> bool:
        return self.choice(name, prompt, [Option("yes", yes, True), Option("no", no, False)])

    def confirm(self, name: str, prompt: str, label: str, sketch: Sketch | None = None) -> None:
        self.choice(name, prompt, [Option("yes", label, None)], sketch)

    def number(self, name: str, prompt: str, low: int, high: int, usual: Sequence[int] = ()) -> int:
        field = Number(name, prompt, low, high, usual)
        return self._ask(field, field.read)

    def text(self, name: str, prompt: str, longest: int, default: str) -> str:
        field = Text(name, prompt, longest, default)
        return self._ask(field, field.read)

    def place(self, field: Place[T]) -> T:
        return self._ask(field, field.read)

    def show(self, field: Field) -> NoReturn:
        """End an enquiry: this is asked whatever the answers, so nothing ever comes of it."""
        raise Unanswered(field)

    def _ask(self, field: Field, read: Callable[[str], T]) -> T:
        if field.name not in self.answers:
            raise Unanswered(field)
        try:
            value = read(self.answers[field.name])
        except Refusal as refusal:
            raise Misread(refusal, field, self.accepted) from None
        self.accepted[field.name] = self.answers[field.name]
        return value

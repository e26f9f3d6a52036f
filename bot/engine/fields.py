"""The closed set of things that a player can be asked. Each reads an answer given as text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from bot.engine.scene import Point
from bot.engine.wording import listed, one_line, shortened, words
from bot.refusal import Refusal

T = TypeVar("T", covariant=True)

OPTIONS_NAMED = 12
SHORTEST_PREFIX = 4
SIGNED = re.compile(r"\s*[-+−–—]\s*\d")


def quoted(typed: str) -> str:
    return f"“{shortened(one_line(typed), 40)}”"


@dataclass(frozen=True)
class Option(Generic[T]):
    key: str
    label: str
    value: T = field(compare=False)
    detail: str = ""
    # An option that is not offered, with the reason to give whoever names it anyway.
    why_not: str = ""
    # Other names that a player may type for it.
    synonyms: tuple[str, ...] = ()
    # A word that must be typed: "Doom" alone never means "Nullify Doom".
    verb: str = ""

    @property
    def caption(self) -> str:
        return f"{self.label} · {self.detail}" if self.detail else self.label

    def is_called(self, typed: list[str]) -> bool:
        return any(typed == words(name) for name in (self.label, *self.synonyms))

    def is_described_by(self, typed: list[str]) -> bool:
        """Whether each word is in the caption, and one at least is in the label."""
        return (
            all(_holds(self.caption, word) for word in typed)
            and any(_holds(self.label, word) for word in typed)
            and {*words(self.verb)} <= {*typed}
        )


def _holds(text: str, typed: str) -> bool:
    may_be_cut_short = len(typed) >= SHORTEST_PREFIX and typed.isalpha()
    return any(w.startswith(typed) if may_be_cut_short else w == typed for w in words(text))


@dataclass(frozen=True)
class Offer(Generic[T]):
    name: str
    prompt: str
    options: Sequence[Option[T]]

    @property
    def offered(self) -> list[Option[T]]:
        return [option for option in self.options if not option.why_not]

    def option(self, answer: str) -> Option[T]:
        """The option with this key, or the only one whose label holds these words."""
        # "-3" is not 3, and a name of emoji alone has no words to compare.
        typed = [] if SIGNED.match(answer) else words(answer)
        matches = (
            [option for option in self.options if option.key == answer]
            or [option for option in self.options if option.label == one_line(answer)]
            or [option for option in self.options if typed and option.is_called(typed)]
            or [option for option in self.options if option.is_described_by(typed)]
        )
        legal = [option for option in matches if not option.why_not]
        if len(legal) == 1:
            return legal[0]
        if legal:
            raise Refusal(f"{quoted(answer)} could mean {_choices(legal)} Pick one from the list.")
        if matches:
            raise Refusal(matches[0].why_not)
        raise Refusal(f"{quoted(answer)} is not open to you. Pick {_choices(self.offered)}")


def _choices(options: Sequence[Option[object]]) -> str:
    """The options as the end of a sentence."""
    names = [f"{o.label} ({o.detail})" if o.detail else o.label for o in options]
    if len(names) > OPTIONS_NAMED:
        names[OPTIONS_NAMED:] = [f"one of {len(names) - OPTIONS_NAMED} more"]
    text = listed(names, "or")
    return text if text.endswith(("!", "…")) else f"{text}."


class Choice(Offer[T]):
    """Exactly one option. The last is the safe default."""

    @property
    def default(self) -> str:
        return self.offered[-1].key

    def read(self, answer: str) -> T:
        return self.option(answer).value


class Subset(Offer[T]):
    """Any number of the options, as keys joined by commas."""

    default = ""
    everything = "*"

    def read(self, answer: str) -> list[T]:
        if answer == self.everything:
            return [option.value for option in self.offered]
        chosen = {self.option(part).key for part in answer.split(",") if part}
        return [option.value for option in self.options if option.key in chosen]


@dataclass(frozen=True)
class Number:
    name: str
    prompt: str
    low: int
    high: int

    @property
    def default(self) -> str:
        return str(self.low)

    def read(self, answer: str) -> int:
        digits = re.fullmatch(
            r"(\d{1,3}(?:[,. ]\d{3})|\d{1,9})\s*(?:pts|points)?", answer.strip().lower()
        )
        number = int(re.sub(r"\D", "", digits[1])) if digits else None
        if number is None or not self.low <= number <= self.high:
            raise Refusal(f"{quoted(answer)} is not a whole number from {self.low} to {self.high}.")
        return number


@dataclass(frozen=True)
class Place:
    """A point on the table: typed, or one of the candidates."""

    name: str
    prompt: str
    width: float
    depth: float
    candidates: Sequence[tuple[str, Point]]

    @property
    def default(self) -> str:
        return self.write(self.candidates[-1][1])

    @staticmethod
    def write(point: Point) -> str:
        return f"{point.x:g},{point.y:g}"

    def read(self, answer: str) -> Point:
        bare = re.sub(r"""inches|in|[xy]\s*[=:]|["”″()]""", " ", answer.lower()).strip()
        # "24,12" is two numbers, so a decimal comma counts only beside another separator.
        pair = re.fullmatch(r"(\d+(?:\.\d+)?)\s*,\s*(\d+(?:\.\d+)?)", bare) or re.fullmatch(
            r"(\d+(?:[.,]\d+)?)\s*(?:[;/x×\s]|,\s)\s*(\d+(?:[.,]\d+)?)", bare
        )
        if not pair:
            raise Refusal(
                f"{quoted(answer)} is not a place. Give the distance from the left edge "
                "and from the top edge, such as 24,12."
            )
        x, y = (round(float(number.replace(",", ".")), 1) for number in pair.groups())
        if x > self.width or y > self.depth:
            size = f"{self.width:g} wide and {self.depth:g} deep"
            raise Refusal(f"{quoted(answer)} is off the table, which is {size}.")
        return Point(x, y)


@dataclass(frozen=True)
class Text:
    name: str
    prompt: str
    longest: int
    default: str

    def read(self, answer: str) -> str:
        text = one_line(answer)
        if not 0 < len(text) <= self.longest:
            raise Refusal(f"A name needs 1 to {self.longest} characters; that has {len(text)}.")
        return text


Field = Choice[Any] | Subset[Any] | Number | Place | Text

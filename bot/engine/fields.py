"""The closed set of things that a player can be asked. Each reads an answer given as text."""

import hashlib
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Self, TypeVar

from bot.engine.scene import Point, Scene
from bot.engine.wording import listed, one_line, shortened, stopped, words
from bot.refusal import Refusal

T = TypeVar("T", covariant=True)

OPTIONS_NAMED = 12
SHORTEST_PREFIX = 4
# A control holds an answer, beside what it answers, in 100 characters.
LONGEST_HANDLE = 40
SIGNED = re.compile(r"\s*[-+−–—]\s*\d")
ASIDE = re.compile(r" \(\w+\)$")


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
    # It keeps a button of its own when the options are so many that they fold into a menu.
    featured: bool = False

    @property
    def handle(self) -> str:
        """What stands for it in a control: its key, or a digest of one that would not fit."""
        if 0 < len(self.key) <= LONGEST_HANDLE:
            return self.key
        return hashlib.blake2b(self.key.encode(), digest_size=8).hexdigest()

    @property
    def caption(self) -> str:
        return f"{self.label} · {self.detail}" if self.detail else self.label

    def is_called(self, typed: list[str]) -> bool:
        return any(typed == words(name) for name in (self.label, *self.synonyms))

    def is_described_by(self, typed: list[str]) -> bool:
        """Whether each word is in the caption, and one at least is in the label."""
        return (
            any(_holds(self.label, word) for word in typed)
            and all(_holds(self.caption, word) for word in typed)
            and {*words(self.verb)} <= {*typed}
        )


def _holds(text: str, typed: str) -> bool:
    may_be_cut_short = len(typed) >= SHORTEST_PREFIX and typed.isalpha()
    return any(w.startswith(typed) if may_be_cut_short else w == typed for w in words(text))


Sketch = Callable[[], Scene]


@dataclass(frozen=True)
class Offer(Generic[T]):
    name: str
    prompt: str
    options: Sequence[Option[T]]
    # A picture for whoever is asked, made only if they are.
    sketch: Sketch | None = field(default=None, compare=False, kw_only=True)

    @property
    def offered(self) -> list[Option[T]]:
        return [option for option in self.options if not option.why_not]

    def shown(self) -> Self:
        """With nothing left to work out, so that it can be handed to another thread. The values
        and the sketch go, as they would keep the whole state in memory."""
        plain: list[Option[Any]] = [
            Option(o.handle, o.label, None, o.detail, featured=o.featured) for o in self.offered
        ]
        return replace(self, options=plain, sketch=None)

    def named(self, answer: str) -> list[Option[T]]:
        """The options with exactly this key or name, which may lack a last word in brackets."""
        typed = _words_of(answer)
        return (
            [option for option in self.options if answer in (option.key, option.handle)]
            or [option for option in self.options if option.label == one_line(answer)]
            or [option for option in self.options if typed and option.is_called(typed)]
            or [o for o in self.options if typed and typed == words(ASIDE.sub("", o.label))]
        )

    def matching(self, answer: str) -> list[Option[T]]:
        typed = _words_of(answer)
        return self.named(answer) or [o for o in self.options if o.is_described_by(typed)]

    def option(self, answer: str) -> Option[T]:
        """The option with this key, or the only one whose label holds these words."""
        matches = self.matching(answer)
        legal = [option for option in matches if not option.why_not]
        if len(legal) == 1:
            return legal[0]
        if legal:
            raise Refusal(f"{quoted(answer)} could mean {_choices(legal)} Pick one from the list.")
        if matches:
            raise Refusal(matches[0].why_not)
        instead = f" Pick {_choices(self.offered)}" if self.offered else ""
        raise Refusal(f"{quoted(answer)} is not open to you.{instead}")


def _words_of(answer: str) -> list[str]:
    # "-3" is not 3, and a name of emoji alone has no words to compare.
    return [] if SIGNED.match(answer) else words(answer)


def _choices(options: Sequence[Option[object]]) -> str:
    """The options as the end of a sentence."""
    names = [f"{o.label} ({o.detail})" if o.detail else o.label for o in options]
    if len(names) > OPTIONS_NAMED:
        names[OPTIONS_NAMED:] = [f"one of {len(names) - OPTIONS_NAMED} more"]
    return stopped(listed(names, "or"))


class Choice(Offer[T]):
    """Exactly one option. The last is the safe default."""

    @property
    def default(self) -> str:
        return self.offered[-1].key

    def read(self, answer: str) -> T:
        return self.option(answer).value


@dataclass(frozen=True)
class Subset(Offer[T]):
    """Any number of the options, as keys joined by commas."""

    # Whether each gets a button: none may lead nowhere, and all may make no sense.
    offers_none: bool = True
    offers_all: bool = True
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
    # Those worth a button, where there are too many for a button each.
    usual: Sequence[int] = ()

    @property
    def default(self) -> str:
        return str(self.low)

    def read(self, answer: str) -> int:
        digits = re.fullmatch(
            r"([-−–]?)(\d{1,3}(?:[,. ]\d{3})|\d{1,9})\s*(?:pts|points|in|inch|inches|cm|[\"”″])?",
            answer.strip().lower(),
        )
        number = int("-" * bool(digits[1]) + re.sub(r"\D", "", digits[2])) if digits else None
        if number is None or not self.low <= number <= self.high:
            raise Refusal(f"{quoted(answer)} is not a whole number from {self.low} to {self.high}.")
        return number


@dataclass(frozen=True)
class Place(Offer[T]):
    """Somewhere on the table: typed, or one of the options. The last is the safe default."""

    parse: Callable[[str], T] = field(compare=False)
    # The table's width and depth.
    size: Point

    @property
    def default(self) -> str:
        return self.offered[-1].key

    def read(self, answer: str) -> T:
        return self.option(answer).value if self.named(answer) else self.parse(answer)


@dataclass(frozen=True)
class Text:
    name: str
    prompt: str
    longest: int
    default: str
    # The answer that takes the default, which may be too long for a control to hold.
    as_it_is = "\N{ZERO WIDTH SPACE}="

    def read(self, answer: str) -> str:
        text = one_line(self.default if answer == self.as_it_is else answer)
        if not 0 < len(text) <= self.longest:
            raise Refusal(f"That needs 1 to {self.longest} characters; that has {len(text)}.")
        return text


Field = Choice[Any] | Subset[Any] | Number | Place[Any] | Text

"""Rules speak plain text. Emphasis is marked so that users' own text can never pose as markup."""

import re
import unicodedata
from collections.abc import Iterable

OPEN, CLOSE = "⟦", "⟧"


def bold(text: object) -> str:
    return f"{OPEN}{text}{CLOSE}"


def unmarked(text: str) -> str:
    return text.replace(OPEN, "").replace(CLOSE, "")


def stopped(text: str) -> str:
    """With a full stop, unless it ends in a name such as "Waaagh!"."""
    return text if unmarked(text).endswith(("!", "…")) else f"{text}."


def one_line(typed: str) -> str:
    """A name as typed, without line breaks, invisible characters or our marks."""
    spaced = " ".join(unmarked(typed).split())
    if spaced.isprintable():
        return spaced
    visible = (letter for letter in spaced if not unicodedata.category(letter).startswith("C"))
    return "".join(visible).strip()


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1].rstrip() + "…"


def in_groups(digits: str) -> str:
    """Long digits in groups, so that they wrap on a phone."""
    return " ".join(re.findall(".{1,16}", digits))


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub("['’]", "", text.casefold()))


def listed(items: Iterable[object], last: str = "and") -> str:
    *first, final = [str(item) for item in items] or ["none"]
    return f"{', '.join(first)} {last} {final}" if first else final

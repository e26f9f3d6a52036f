"""A reading position in typed text, and refusals that point at it."""

import re

from bot.dice.limits import MAX_LENGTH, MAX_NUMBER
from bot.refusal import Refusal

MARKER = "▶"
QUOTED = 24
QUOTES = "\"'`“”„‘’«»″′"
SPACES = "\u00a0\u2009\u200a\u200b\u202f\u3000"

# One character for another, so that positions in the plain text hold in the typed text.
PLAIN = str.maketrans(
    {chr(wide): chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}
    | dict.fromkeys(QUOTES + SPACES, " ")
    | dict.fromkeys("‐‑‒–—―−➖", "-")
    | {"×": "*", "÷": "/", "➕": "+"}
)
UNUSUAL = re.compile(r"[^ -~]|[\"'`]")


def pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.ASCII | re.IGNORECASE)


class Scanner:
    __slots__ = ("at", "end", "text", "typed")

    def __init__(self, typed: str) -> None:
        if len(typed) > MAX_LENGTH:
            raise Refusal(f"A roll can be at most {MAX_LENGTH} characters long.")
        self.typed = typed
        self.text = typed.translate(PLAIN) if UNUSUAL.search(typed) else typed
        self.at = 0
        self.end = len(typed)

    def take(self, expected: re.Pattern[str]) -> re.Match[str] | None:
        """Step over `expected` if it comes next."""
        found = expected.match(self.text, self.at)
        if found:
            self.at = found.end()
        return found

    def sees(self, expected: re.Pattern[str]) -> bool:
        return expected.match(self.text, self.at) is not None

    def number(self, found: re.Match[str], group: str, default: int = 1) -> int:
        digits = found[group]
        number = int(digits) if digits else default
        if not -MAX_NUMBER <= number <= MAX_NUMBER:
            raise self.refusal(f"Numbers can be at most {MAX_NUMBER:,}.", found.start(group))
        return number

    def refusal(self, reason: str, at: int | None = None) -> Refusal:
        spot = self.end - len(self.text[self.at if at is None else at :].lstrip())
        before, after = self.typed[:spot], self.typed[spot:]
        if len(before) > QUOTED:
            before = "…" + before[-QUOTED:]
        if len(after) > QUOTED:
            after = after[:QUOTED] + "…"
        quote = " ".join(f"{before}{MARKER}{after}".split())
        return Refusal(f"“{quote}”: {reason}")

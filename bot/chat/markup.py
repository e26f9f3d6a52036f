"""Plain text as Discord markdown. Everything is escaped except the rules' own emphasis."""

import re
from collections.abc import Iterator

from bot.engine.wording import CLOSE, OPEN

LONGEST_MESSAGE = 2000
ZERO_WIDTH_SPACE = "\u200b"

ANYWHERE = re.compile(r"[\\*_~`|\[<]|:(?=//|\w+:)")
AT_LINE_START = re.compile(r"^(\s*)([#>-])", re.MULTILINE)
LIST_NUMBER = re.compile(r"^(\s*\d+)\.(?=\s)", re.MULTILINE)
MASS_MENTION = re.compile("@(?=everyone|here)")
# Most lines hold nothing that any of those could match.
SUSPECT = re.compile(r"[\\*_~`|\[<@#>\n]|:\S|\A\s*(?:-|\d+\.)")


def escaped(text: str) -> str:
    if not SUSPECT.search(text):
        return text
    # A function is several times as fast as a template, where the matches are many.
    text = AT_LINE_START.sub(r"\1\\\2", ANYWHERE.sub(lambda found: "\\" + found[0], text))
    return MASS_MENTION.sub(f"@{ZERO_WIDTH_SPACE}", LIST_NUMBER.sub(r"\1\\.", text))


def markdown(text: str) -> str:
    """What follows the first line is a rule being quoted."""
    first, *quoted = escaped(text).replace(OPEN, "**").replace(CLOSE, "**").split("\n")
    return first.rstrip() + "".join(f"\n> {line}" for line in quoted if line) + "\n" * bool(quoted)


def chunks(text: str, longest: int = LONGEST_MESSAGE) -> Iterator[str]:
    """The text in pieces that each fit a message, cut between lines where possible."""
    while len(text) > longest:
        cut = max(text.rfind("\n", 1, longest + 1), 0) or max(text.rfind(" ", 1, longest), 0)
        yield text[: cut or longest]
        text = text[cut or longest :].lstrip()
    yield text

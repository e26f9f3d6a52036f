"""An uploaded file as a TOML document, with its text made safe to show."""

import re
import tomllib
import unicodedata
from io import StringIO
from typing import Any

from bot.engine.wording import one_line, shortened
from bot.refusal import Refusal

LARGEST_FILE = 200_000
LONGEST_REASON = 200
FIELDS_WITH_LINES = ("text", "ruling", "guess")
# tomllib's time and memory grow with the square of the number of parts in a key.
ENDLESS_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){20}""")
# Round a whole file that was copied from a chat. Its lines stay, so that faults keep their numbers.
FENCED = re.compile(r"\A(\s*+)```\w*+[ \t]*+(\n.*\n)```\s*+\Z", re.DOTALL)
TOO_DEEP = "The file nests its tables or lists far deeper than a pack does."


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise Refusal(
            f"A pack can have {LARGEST_FILE:,} bytes at most, and that file has {size:,}. "
            "Split it into several packs."
        )


def decoded(file: bytes) -> str:
    check_size(len(file))
    try:
        return file.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("That file is not UTF-8 text. Save it as UTF-8, and try again.") from None


def parsed(source: str) -> dict[str, Any]:
    source = FENCED.sub(r"\1\2", StringIO(source, newline=None).read())
    if ENDLESS_KEY.search(source):
        raise Refusal(TOO_DEEP)
    try:
        return dict(_cleaned(tomllib.loads(composed(source))))
    except RecursionError:
        raise Refusal(TOO_DEEP) from None
    except ValueError as error:
        reason = shortened(one_line(str(error)), LONGEST_REASON)
        advice = "TOML takes only straight quotes and plain spaces outside its texts."
        raise Refusal(f"That file is not valid TOML: {reason}.\n{advice}") from None


def composed(text: str) -> str:
    """Some systems write an accent apart from its letter, which would make a title another."""
    return unicodedata.normalize("NFC", text)


def _cleaned(value: Any, field: str = "") -> Any:
    """Without invisible characters or our emphasis marks, and with names on one line."""
    if field == "play":
        # A map's spaces count. Its own reader checks it, and any other `play` table is dropped.
        return value
    if isinstance(value, dict):
        return {one_line(name): _cleaned(inner, name) for name, inner in value.items()}
    if isinstance(value, list):
        return [_cleaned(inner) for inner in value]
    if isinstance(value, str) and field in FIELDS_WITH_LINES:
        return "\n".join(map(one_line, value.splitlines())).strip()
    return one_line(value) if isinstance(value, str) else value

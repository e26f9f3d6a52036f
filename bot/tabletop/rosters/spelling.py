"""Names in a typed list. Their case does not matter, and what is in quotes stays as it is."""

import re
from functools import lru_cache

from bot.tabletop.rosters.roster import tidy

# An inch mark follows a digit, so it opens nothing.
QUOTED = re.compile(r'(?<![\w"])"((?:[^"]|"")++)"')
# Quoted letters wait in a private-use plane, where no pattern of the grammar matches them.
ASIDE = 0xF0000
SET_ASIDE = re.compile("[\U000f0000-\U000fffff]")
# Markdown, a forum's tags, emoji and Discord's mentions.
DECORATION = re.compile(
    r"(?i)\*\*|__|`|\[/?(?:[biu]|color|size|font|center|list|quote|code|spoiler)(?:=[^\[\]]*)?\]"
    r"|(?:<a?:\w++:\d++>|<[@#][!&]?\d++>|(?<!\S):[a-z_]++:(?!\S)"
    r"|[\u2600-\u27bf\u2b00-\u2bff\ufe0f\U0001f000-\U0001faff]) ?"
)
WORD = re.compile(r"[^\W_]+(?:['’]\w+)*")
IN_CAPITALS = re.compile(r"\d*d\d+|[ivx]{2,4}|ws|bs|ap|oc|hp|caf")
SMALL_WORDS = ("of", "the", "and", "with", "in", "on", "for", "to")


def levelled(line: str) -> str:
    """The line in small letters and single spaces, with its quoted parts set aside."""
    line = QUOTED.sub(lambda quoted: _aside(quoted[1].replace('""', '"')), tidy(line))
    return DECORATION.sub("", line).lower().replace("−", "-").replace("’", "'").strip()


def _aside(text: str) -> str:
    return "".join(chr(ASIDE + ord(letter)) if letter <= "\uffff" else letter for letter in text)


@lru_cache(1024)
def spelled(levelled: str) -> str:
    """Part of a levelled line, with capitals and with its quoted parts back."""
    name = WORD.sub(_capitalised, levelled.strip())
    return SET_ASIDE.sub(lambda letter: chr(ord(letter[0]) - ASIDE), name)


def _capitalised(word: re.Match[str]) -> str:
    if IN_CAPITALS.fullmatch(word[0]):
        return word[0].upper()
    return word[0] if word.start() and word[0] in SMALL_WORDS else word[0].capitalize()


def quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'

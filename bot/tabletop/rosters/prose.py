"""The sentences that describe an ability or a power, which are kept just as they are typed."""

import re
from itertools import takewhile

from bot.tabletop.rosters.prices import PRICED
from bot.tabletop.rosters.roster import tidy
from bot.tabletop.rosters.spelling import QUOTED, quoted

HEAD = re.compile(r"(?i)[-*• ]*+(?:(?P<ability>ability |\[abilit)|\[(?!\d|[^\]]*weapon))[^:]*+:")
PART = re.compile(rf"(?:{QUOTED.pattern}|[^,;])+")
NAMED = re.compile(r"(?i) ?(?P<key>text|description|details|effect) ?[=:]")
SENTENCE = re.compile(r" ?(?:(?:\S++ ){4}\S.*|\S++ .*[.!] ?)")
FIGURE = re.compile(r"(?i) ?(?:[a-z]++ ){0,2}[a-z]*+[-+]?\d\S*(?<!\.) ?")


def with_prose_quoted(row: str) -> str:
    """Unquoted, it would be cut up at its commas and figures, and spelled like a name."""
    row = tidy(row)
    head = HEAD.match(row)
    if not head or PRICED.search(head[0].lower()):
        return row
    parts = list(PART.finditer(row, head.end()))
    is_all_prose = bool(head["ability"]) and "=" not in row
    for number, part in enumerate(parts):
        named = NAMED.match(part[0])
        if named or is_all_prose or ("=" not in part[0] and SENTENCE.fullmatch(part[0])):
            rest = list(takewhile(lambda other: "=" not in other[0], parts[number + 1 :]))
            while rest and not is_all_prose and FIGURE.fullmatch(rest[-1][0]):
                rest.pop()
            start, end = part.start() + (named.end() if named else 0), [part, *rest][-1].end()
            text = row[start:end].strip()
            kept = text if not text or QUOTED.fullmatch(text) else quoted(text)
            return f"{row[: part.start()]} {named['key'] if named else 'text'}={kept}{row[end:]}"
    return row

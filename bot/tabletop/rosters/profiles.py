"""The figures of a model or a weapon, as a typed list gives them."""

import re

from bot.tabletop.rosters.prices import PRICED
from bot.tabletop.rosters.roster import Characteristics, Profile
from bot.tabletop.rosters.spelling import spelled

KEYS = "ws|bs|ld|sv|save|field|oc|caf|inv|front|side|rear|hp|m|s|t|w|i|a"
STAT = rf"""\b({KEYS}) ?[:=]? ?(\d{{1,2}}\b(?:\+|["”]| ?cm)?|\d?d[36]\b["”]?|\*|-(?! ?\d))"""
STATS = re.compile(rf"(?:{STAT}[ ,;|/]*){{2,}}|(?:^|(?<=[:,;(])) ?{STAT} ?(?=[,;)]|$)")
A_PROFILE = re.compile(r"(?:m ?\S+ )?[wb]s ?:? ?[\d*-]")
COLUMNS = re.compile(rf"(?:(?:{KEYS})\b[ ,|/]*){{3,}}")
FIGURES = re.compile(r"""(?:(?:\d++[+"”]?|-)[ ,|/]*+){3,}+""")
DEFINITION = re.compile(
    r"(?:\[(?P<any>[^\d\]][^\]]*)\]|(?P<kind>weapon|datafax|armour|ability) (?=[^:(]*:.*[\d=]))"
    r" ?(?P<of>[^:> ][^:>]*)(?:> ?(?P<name>[^: ][^:]*))?:(?P<body>.*)"
)
# Without an equals sign, a value is what starts with a figure or has strokes in it.
PAIR = re.compile(r"(.*?) ?(?:[=:]|(?=[-+]?\d)|(?<= )(?=d\d|\w+ ?/)|$)(.*)")

NAME_THE_FIGURES = "Name each figure of a profile, as in “M4 WS4 BS4 S4 T4 W1 I4 A1 Ld8”."


def read_definition(text: str) -> Profile | None:
    found = DEFINITION.fullmatch(text.lstrip("-*• "))
    if not found or PRICED.search(text):
        return None
    return Profile(
        kind=spelled(found["any"] or found["kind"]),
        of=spelled(found["of"]),
        name=spelled(found["name"] or found["of"]),
        characteristics=read_pairs(found["body"]),
    )


def read_pairs(text: str) -> Characteristics:
    """Such as "range 12/24, S4, heavy", or "Unit Type=Infantry"."""
    items = filter(None, map(str.strip, re.split("[,;]", text)))
    pairs = (item.split("=", 1) if "=" in item else PAIR.findall(item)[0] for item in items)
    read: Characteristics = {}
    for key, value in pairs:
        # Figures of one name, or with none as in "50cm, 2 dice", are kept together.
        name = spelled(key)
        read[name] = ", ".join(filter(None, (read.get(name), spelled(value))))
    return read

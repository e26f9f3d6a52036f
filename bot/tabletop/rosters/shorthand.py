"""The ways in which players and list editors shorten a line, each put as the grammar has it."""

import re

from bot.tabletop.rosters.prices import PRICED
from bot.tabletop.rosters.profiles import DEFINITION

Rewrites = tuple[tuple[str, str], ...]

WARD = r"inv(?:ul\w*)?(?: save)?"
FACINGS = r" front\1 side\2 rear\3"
SLOT = "hq|troops?|elites?|fast attack|heavy support|dedicated transport|flyer|lord of war"
OF_ANY_LINE: Rewrites = (
    (rf"^([-*•] )?(?:{SLOT})(?: ?\d)?(?: ?:| [-–—]) (?=.*[a-z]{{3}}.*\d|\d+x? (?!p[to]))", r"\1"),
    # Dots that lead to the points, and a price that is only about right.
    (r"(?<=[\w)]) ?(?:\.{3,}+|…++)[.…]*+ ?(?=\d)", " - "),
    (r"(?<= )~(?=\d)", ""),
    (r"^weapon ?: ?([^:,]+):(?=.*(?:range|melee|\d[\"”]))", r"weapon \1:"),
    (r"^(weapon [^:,]+?) [-–—] (?=range|melee|\d+[\"”])", r"\1: "),
    # BattleScribe names a model after its weapons, and then lists them.
    (r"^(\. [^:]+?) w/[^:]*:", r"\1:"),
)
POWER_LEVEL = r"(?:\d\d? ?pl|pl ?\d\d?)"
OF_A_MODEL: Rewrites = (
    (rf" ?\({POWER_LEVEL}\)|(?: [-–—/])? {POWER_LEVEL}(?= |$)", ""),
    (r"\beach (?:with|has) ([^,;()]+?)(?= ?(?:[,;()]|$| [-–—]))", r"\1 each"),
    (r"(?<=[,;:(–—-]) ?all (?:with|have) ", " "),
    (r"\b(one|two|\d) (?:has|have) (?:an? )?", r"\1 "),
    (r"(?<=\+) ?\(([2-6])\+\+\)", r" inv\1+"),
    (rf"(?:/ ?)?(?<![\w.])([2-6])\+\+(?: ?{WARD}\b)?", r" inv\1+"),
    (rf"\b{WARD} ?[:=]? ?([2-6])\+", r"inv\1+"),
    (rf"(?<!sv )(?<!save )\b([2-6])\+ ?{WARD}\b", r"inv\1+"),
    (r" +", " "),
)
OF_A_PROFILE: Rewrites = (
    (r"\bstr(?= ?\d)", "s"),
    (r" (?:av|armour) ?:? ?(\d\d)/(\d\d)/(\d\d)", FACINGS),
    (r" fa? ?(\d\d),? sa? ?(\d\d),? ra? ?(\d\d)", FACINGS),
    (r"(?<= )(\d) ?hp\b(?! ?\d)", r"hp\1"),
)
A_FIGURE = r" ?[-+x]?(?:\d?d)?\d"
OF_A_WEAPON: Rewrites = (
    ("[–—]", "-"),
    (r"([:,]) ?(?=\d+[\"”](?:[ ,]|$))", r"\1 range "),
    (
        r"([\d\"”]|melee|user|template) (?=(?:range|s|str|strength|ap|dmg|damage|save|pistol"
        rf"|assault|rapid ?fire|heavy|grenade|ordnance|salvo){A_FIGURE}|s ?user|ap ?-)",
        r"\1, ",
    ),
    (rf"(\bap ?-?\d?) (?=d{A_FIGURE})", r"\1, "),
)
SKILL = re.compile(r"\b[wb]s ?:? ?[\d*-]")
# A phone puts a full stop for two spaces. One after a short word marks an abbreviation.
FULL_STOP = re.compile(r"(?<=[a-z]{5})\. ")


def in_full(text: str) -> str:
    """Takes and gives a levelled line. One with an equals sign names each figure already."""
    if "=" in text:
        return text
    text = _rewritten(text, OF_ANY_LINE)
    if price := PRICED.search(text):
        text = text[: price.end()] + FULL_STOP.sub(", ", text[price.end() :])
    elif defined := DEFINITION.fullmatch(text.lstrip("-*• ")):
        return _rewritten(text, OF_A_WEAPON) if defined["kind"] == "weapon" else text
    text = _rewritten(text, OF_A_MODEL).strip()
    return _rewritten(text, OF_A_PROFILE) if SKILL.search(text) else text


def _rewritten(text: str, rewrites: Rewrites) -> str:
    for short, full in rewrites:
        text = re.sub(short, full, text)
    return text

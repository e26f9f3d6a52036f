"""What stands around the units of a typed list: its title, headings, labels, totals and asides."""

import re

from bot.engine.wording import shortened
from bot.tabletop.rosters import doubts, outline
from bot.tabletop.rosters.lines import Line
from bot.tabletop.rosters.prices import NUMBER
from bot.tabletop.rosters.roster import LONGEST_NAME
from bot.tabletop.rosters.spelling import spelled

# The figure in a title is a points limit, or one that no single model costs, as in "Game 3".
LEAST_LIMIT, DEAREST = 500, 1000

FRAME = "#=+~_*-–— "
FRAMED = re.compile(r"#|[=+~_*-]{2}|[*_].*[*_]$")
LABEL = re.compile(
    r"(?:[-*•] ?)?(title|name|army|list|faction|codex|race|system|options|other points|profile"
    r"|stats|wargear|weapons?|gear|equipment|keywords|detachments?|cp spent"
    r"|upgrades|relics?|warlord trait) ?:(.*)"
)
TOTAL = re.compile(rf"(?:(?:grand |army )?total(?: points| cost)?|points)\W*{NUMBER}.*")
HEADING = re.compile(
    r"(?:characters?|squads|support|allies|hq|troops?|elites?|fast(?: attack)?|vehicles"
    r"|heavy(?: support)?|sub-?total"
    r"|transports|dedicated transports?|units|psykers|battleline|flyers|lords? of war"
    r"|no force org slot|(?P<options>configuration))(?:[\W\d]|pts|points)*"
)
# Epic's units are detachments too, so one of 8th edition is known by its name or its CP.
DETACHMENT = re.compile(
    r"(?P<name>[a-z -]+ detachment [+-]?\d\d? ?cp|(?:patrol|battalion|brigade|vanguard|spearhead"
    r"|outrider|supreme command|super-heavy auxiliary|air wing|combined arms) detachment)"
    r"(?: \((?P<faction>[^\d].*)\))?(?: \[[^\]]*\])?:?"
)
# Struck out, said to the forum, or the player's own tally.
ASIDE = re.compile(
    r"(?:[-*•>] )?~~[^ ~].*~~|[^:\d]*\?|(?:i|i'\w+|should|is|any|what) .*\?"
    r"|(?:thanks|cheers)\b\D*|(?:cp|command points) ?:? ?\d+|\d+ ?/ ?\d+(?: ?pts| points)?"
)
OF_AN_ARMY = re.compile(r"\b(army|list|roster|warband|crusade|host|(strike|task|battle) ?force)\b")


def as_title(text: str) -> str:
    return shortened(spelled(text.strip(FRAME + ":")), LONGEST_NAME)


def is_title(first: Line, rest: list[Line]) -> bool:
    if first.count or first.characteristics or first.bullet:
        return False
    if first.points is None:
        return not (outline.is_group(first.name) and rest[0].bullet and rest[0].points is None)
    if OF_AN_ARMY.search(first.name.lower()) or not (
        first.gear or doubts.CHEAPEST <= first.points < DEAREST
    ):
        return True
    prices = [line.points for line in rest if line.points is not None]
    if first.points == sum(prices):
        return len(prices) > 1 or bool(rest[0].count and not first.gear)
    is_round = first.points >= LEAST_LIMIT and first.points % 50 == 0
    return is_round and sum(prices) < first.points * 1.1

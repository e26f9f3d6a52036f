"""Telling a comment from dice that were not understood."""

import re

from bot.dice.notation.scanner import QUOTES, Scanner, pattern

# Asterisks round words, as in **Squad**, do not multiply.
EMPHASIS = r"\s+\*+(?!d[\d%])[^\s\d(*+-][^*]*\*"
MARKED = pattern(r"\s*#|\s+!|!\s")
NEXT_ROLL = pattern(r";\s*(?:[-(\d]|d\s*[\d%]|dd66|attack|scatter|artillery|sustained|$)")
STRAY_START = re.compile(
    rf"""
    # Joined to the roll.
      [^\W_]
    # More arithmetic, but not a Discord mention or emoji.
    | (?!{EMPHASIS} | \s*<(?:[@\#]|a?:)) \s* (?: [-+*/)<>=≥≤%^&\\] | [(.,:|]*\s*\d )
    # Another bot's rule, but not a profile's S4 or Ld7.
    | \s* (?!(?:s|ap|ld|ws|bs)\d) [a-z]{{1,3}} [<>=]* \d
    # A rule in words.
    | \s* (?: adv|dis|artillery|sustained|re-?roll\w*|explod\w+ ) \b
    | [\s,]* (?:keep|drop|take|pick|choose|discard)\w* \s+ (?:the\s+)?
      (?:\d|highe|lowe|best|worst|top)
    | \s* (?:highest|lowest|doubled|halved) \s* $
    | \s* (?:plus|minus|times) \s+ (?:one|two|three|four|five|six) \b
    | \s* (?:\w+\s+){{0,2}} (?:twos|threes|fours|fives|sixes|(?:two|three|four|five)\s+plus) \s* $
    | \s* (?:under|over|below|above) \s+ \d
    | \s* (?: plus|minus|times|divided\s+by|highest|lowest|best|worst|needing|needs? ) \s+ \d
    | \s* (?:hitting\s+|wounding\s+|saving\s+)? on \s+ \d
    | \s* (?:and|plus|with) \s+ (?:scatter|artillery|sustained) \b
    """,
    re.VERBOSE | re.IGNORECASE,
)
STRAY_DICE = pattern(r"(?<![a-z\d])\d*(?:dd?|wh)[\d%]|\b\d+df?\b|\d\+|\+\s*\d|\s[-*/]\s*\d")
ADVICE = (
    "This looks like dice, but is not understood. Try 10d6r1 4+ to reroll 1s and count successes, "
    "4d6k3 to keep three, or 2d6; d3 for two rolls. If it is a comment, put # before it."
)


def read_comment(scanner: Scanner) -> str:
    """The typed text up to the next roll. After a mark, it is all the rest."""
    if scanner.take(MARKED):
        start, scanner.at = scanner.at, scanner.end
        return scanner.typed[start:].strip()
    next_roll = NEXT_ROLL.search(scanner.text, scanner.at)
    start, end = scanner.at, next_roll.start() if next_roll else scanner.end
    stray = STRAY_START.match(scanner.text, start, end)
    if stray := stray or STRAY_DICE.search(scanner.text, start, end):
        raise scanner.refusal(ADVICE, stray.start())
    scanner.at = end
    # A quote that touches the roll closes it, or stands for inches. A phone adds a full stop.
    return scanner.typed[start:end].lstrip(QUOTES).strip().lstrip("., ")

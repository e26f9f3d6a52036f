"""Reading what follows NdS: rerolls, explosions, keeps and targets."""

import re

from bot.dice.expression import Explode, Keep, Pool, Reroll, Target
from bot.dice.limits import MAX_THROWS_PER_DIE
from bot.dice.notation.scanner import Scanner, pattern

# In "4+2" and "4+ d3" the plus is arithmetic.
AND_UP = r"\+{1,3}(?!\s*(?:[\d(]|d[\d%]))"
ON = r"(?:(?:(?:hit|wound|sav)[a-z]*\s+)?on|need(?:s|ing)?|at|vs|@|to\s+(?:hit|wound|save))"
TARGET = pattern(
    r"\s*(?P<relation>>=|>>|<=|<<|==|[<>=≥≤]|t(?=\d))\s*(?P<score>-?\d+)"
    rf"(?:{AND_UP})?"
    rf"|,?\s+(?P<on>{ON}\s+)?(?P<needed>\d+)"
    rf"(?:{AND_UP}|\s+or\s+(?:more|better|higher)\b|(?(on)(?<=[2-6])\s?s\b|(?!)))"
)
SPOKEN_TARGET = pattern(rf",?\s+{ON}\s+\d+(?:\+|s\b|\s+or\s)|\s+\d+\s+or\s")
RULE = pattern(
    r"\s*(?P<name>k[hl]?|[dp][hl]|d|r[or]?|ir|eo?|ie|!|held ?)(?P<number>\d+)"
    # With no number, letters must not be the start of a comment, nor "!" the mark of one.
    r"|(?P<bare>!|\s+!\s*$|\s*(?:k[hl]|[dp][hl])(?![a-z])|(?:k|eo?|ie)(?![a-z]))"
)
HIGHEST, LOWEST = r"(?:the\s+)?(?:highe(?:st|r)|best)", r"(?:the\s+)?(?:lowe(?:st|r)|worst)"
KEEP, DROP = r"(?:keep|pick|take|choose)(?:ing)?", r"(?:drop|dropping|discard|discarding)"
# Each group is named after the rule that it spells out. "Keep the highest two" is not one.
IN_WORDS = pattern(
    rf"""(?x) ,?\s+ (?:
      (?P<r> re-?roll(?:ing)? \s+ (?:1\s?s|ones))
    | (?P<kh> {KEEP}\s+{HIGHEST}) | (?P<kl> {KEEP}\s+{LOWEST})
    | (?P<dh> {DROP}\s+{HIGHEST}) | (?P<dl> {DROP}\s+{LOWEST})
    ) \b (?!\s+(?:two|three|four|five|and|or|\d+)\b(?!\+))"""
)
FIELDS = {
    **dict.fromkeys(("r", "ro", "rr", "ir"), "reroll"),
    **dict.fromkeys(("!", "e", "ie", "eo"), "explode"),
    **dict.fromkeys(("k", "kh", "kl", "d", "dl", "pl", "dh", "ph"), "keep"),
    "held": "held",
}


def read_target(scanner: Scanner) -> Target | None:
    found = scanner.take(TARGET)
    if not found:
        return None
    if found["needed"]:
        return Target(">=", scanner.number(found, "needed"))
    score = scanner.number(found, "score")
    match found["relation"]:
        case ">":
            return Target(">=", score + 1)
        case "<":
            return Target("<=", score - 1)
        case "<=" | "<<" | "≤":
            return Target("<=", score)
        case "=" | "==":
            return Target("=", score)
    return Target(">=", score)


def read_rules(scanner: Scanner, pool: Pool) -> None:
    first = scanner.at
    while scanner.at < scanner.end:
        start = scanner.at
        if found := scanner.take(RULE) or scanner.take(IN_WORDS):
            _add_rule(scanner, pool, found)
        elif pool.count == 2 and not pool.target and scanner.sees(SPOKEN_TARGET):
            raise scanner.refusal(
                "Is that for each die or for the total? "
                "Write 2d6 4+ to count each die, or (2d6)>=7 to test the total."
            )
        elif not pool.target and (target := read_target(scanner)):
            pool.target = target
            check_target(scanner, pool, start, rules=scanner.text[first:start])
        else:
            break
    if pool.held is not None and not pool.target:
        raise scanner.refusal("Held successes need a target number, as in 4d6 4+ held 6.")


def check_target(scanner: Scanner, pool: Pool, at: int, rules: str = "") -> None:
    if pool.target and not 1 <= pool.target.score <= pool.sides:
        total = f"({pool.count}d{pool.sides}{rules}){pool.target.relation}{pool.target.score}"
        raise scanner.refusal(
            f"A target counts each die, and no D{pool.sides} shows {pool.target.score}. "
            f"To test the total, write {total}.",
            at,
        )


def _add_rule(scanner: Scanner, pool: Pool, found: re.Match[str]) -> None:
    in_words = found.lastgroup if found.re is IN_WORDS else None
    name = in_words or (found["name"] or found["bare"]).strip().lower()
    field = FIELDS[name]
    if getattr(pool, field) is not None:
        raise scanner.refusal(f"These dice already have a {field} rule.", found.start())
    usual = pool.sides if field == "explode" else 1
    number = usual if in_words else scanner.number(found, "number", usual)
    if field == "held":
        pool.held = number
    elif field == "keep":
        kept = number if name[0] == "k" else pool.count - number
        if not 1 <= kept <= pool.count:
            raise scanner.refusal(f"That must keep from 1 to {pool.count} dice.", found.start())
        pool.keep = Keep(kept, highest=name not in ("kl", "dh", "ph"))
    elif not 1 <= number <= pool.sides:
        raise scanner.refusal(f"No D{pool.sides} shows {number}.", found.start())
    elif field == "reroll":
        pool.reroll = Reroll(number, once=name in ("r", "ro"))
    else:
        pool.explode = Explode(number, once=name == "eo")


def throws_per_die(scanner: Scanner, pool: Pool, at: int) -> float:
    """The average that rerolls and explosions lead to. Refuses dice that would hardly stop."""

    def throws(again: float, once: bool) -> float:
        if once:
            return 1 + again
        if again >= 1:
            raise scanner.refusal("That would never end: every face rolls again.", at)
        return 1 / (1 - again)

    average = 1.0
    if pool.reroll:
        average *= throws(pool.reroll.up_to / pool.sides, pool.reroll.once)
    if pool.explode:
        average *= throws(pool.chance_above(pool.explode.at_least - 1), pool.explode.once)
    if round(average, 6) > MAX_THROWS_PER_DIE:
        raise scanner.refusal(
            f"Rerolls and explosions can average at most {MAX_THROWS_PER_DIE} throws a die.", at
        )
    return average

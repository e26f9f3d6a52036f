"""The short text form of an attack: `attack 10 hit 3+ wound 4+ save 5+ damage d3`."""

import re
from typing import Any

from bot.dice.attacks.attack import EDITIONS, Attack
from bot.dice.notation.scanner import Scanner, pattern

AMOUNT = r"\d*d\d+(?:\s*\+\s*\d+)?|\d+"
ATTACKS = pattern(rf"\s*(?P<attacks>{AMOUNT})(?:\s+(?:shots?|attacks?)\b)?")
ON, OR_MORE = r"\s* (?:on\ |:)? \s*", r"(?:\+|s)?"
WARD = r"inv(?:uln?|ulnerable)? (?:\ save)?"
# A group that ends in an underscore is the same clause with its figure first.
CLAUSE = pattern(
    rf"""(?x) [\s,]* (?:(?:vs|against)\ )? (?:
      (?:damage|dmg) {ON} (?P<damage> {AMOUNT})
    | (?:to\ )? hit(?:ting)? {ON} (?P<hit> \d+) {OR_MORE}
    | bs \s* (?P<bs> \d+) \+?
    | (?:to\ )? wound(?:ing)? {ON} (?P<wound> \d+) {OR_MORE}
    | s(?:tr|trength)? \s* (?P<strength> \d+) (?![\d+])
    | t(?:oughness)? \s* (?P<toughness> \d+) (?![\d+])
    | (?:save|sv|[/(])? \s* (?P<invulnerable__> \d) \+\+ (?:\s*{WARD})? \)?
    | (?:save|saving|sv) {ON} (?P<save> \d+) {OR_MORE}
    | on \s* (?P<save_dice> \d+) d6
    | ap \s* (?P<ap> -?\d+|-)
    | {WARD} {ON} (?P<invulnerable> \d+) \+{{0,2}}
    | w(?:ounds)? \s* (?P<wounds> \d+) (?![\d+])
    | models \s* (?P<models> \d+)
    | (?P<edition> \d+) (?:st|nd|rd|th) (?:\ ed(?:ition)?)?
    | (?P<hit_> \d)\+ \ to\ hit | (?P<wound_> \d)\+ \ to\ wound | (?P<save_> \d)\+ \ save
    | (?P<invulnerable_> \d)\+ \ {WARD} | (?P<models_> \d+) \ models
    | (?P<damage_> {AMOUNT}) \ (?:damage|dmg) | (?P<ap_> -\d) \ ap (?!\s*(?:-|\d(?!\+)))
    | (?P<modifier> [-+]\d+)
    | re-?roll(?:ing)? \s* (?P<reroll> ones|1s|failures|fails|misses|all)
    ) (?![a-z\d])"""
)
# A misspelt clause, or a rule that an attack does not have, must not pass for a comment.
UNREAD = pattern(
    r"[^#;!]*(?:\d|\b(?:hit|wounds?|save|damage|models|re-?rolls?|edition|inv(?:uln\w*)?"
    r"|ap|cover|fnp|feel no pain|rending|poison\w*|twin.?linked)\b)"
)
# A modifier or a reroll belongs to the step named just before it.
STEP_OF = {
    **dict.fromkeys(("hit", "bs"), "hit"),
    **dict.fromkeys(("wound", "strength", "toughness"), "wound"),
    **dict.fromkeys(("save", "save_dice", "ap", "invulnerable"), "save"),
}


def read_attack(scanner: Scanner) -> Attack:
    """Read what follows the word "attack"."""
    first = scanner.take(ATTACKS)
    if not first:
        raise scanner.refusal("The number of attacks should come here, such as 10 or 2d6.")
    fields: dict[str, Any] = {"attacks": _value(scanner, first, "attacks")}
    step = None
    bs_as_score = None
    while found := scanner.take(CLAUSE):
        field = clause = str(found.lastgroup).rstrip("_")
        if clause not in ("modifier", "reroll"):
            step = STEP_OF.get(clause)
        elif step:
            field = f"{step}_modifier" if clause == "modifier" else f"reroll_{step}s"
        else:
            raise scanner.refusal(f"Put a {clause} after its hit, wound or save.", found.start())
        if field in fields:
            raise scanner.refusal("The attack already has this.", found.start())
        fields[field] = _value(scanner, found, clause)
        if clause == "bs" and found[0].endswith("+"):
            bs_as_score = found.start()
    if scanner.sees(UNREAD):
        raise scanner.refusal(
            "This is not understood in an attack. Try attack 10 hit 3+ wound 4+ save 5+ damage d3. "
            "If it is a comment, put # before it."
        )
    attack = Attack(**fields)
    if bs_as_score is not None and attack.edition != 8:
        raise scanner.refusal("Before 8th edition BS has no plus: BS4 hits on 3+.", bs_as_score)
    return attack


def _value(scanner: Scanner, found: re.Match[str], clause: str) -> int | str:
    group = str(found.lastgroup)
    text = "".join(found[group].split()).lower()
    if clause == "reroll":
        return "ones" if text in ("ones", "1s") else "failures"
    if text == "-":
        return 0
    return text if "d" in text else scanner.number(found, group)


def spell_attack(attack: Attack) -> str:
    """Text that `roll` and `odds` read as this attack."""
    clauses = [
        ("attack {}", attack.attacks_amount),
        ("hit {}+", attack.hit),
        ("BS{}", attack.bs),
        ("{:+}", attack.hit_modifier or None),
        ("reroll {}", attack.reroll_hits),
        ("wound {}+", attack.wound),
        ("S{}", attack.strength),
        ("T{}", attack.toughness),
        ("{:+}", attack.wound_modifier or None),
        ("reroll {}", attack.reroll_wounds),
        ("save {}+", attack.save),
        ("on {}D6", attack.save_dice if attack.save_dice > 1 else None),
        ("{:+}", attack.save_modifier or None),
        ("AP{}", attack.ap or None),
        ("invuln {}+", attack.invulnerable),
        ("reroll {}", attack.reroll_saves),
        ("damage {}", attack.damage_amount if attack.damage != 1 else None),
        ("W{}", attack.wounds),
        ("models {}", attack.models),
        ("{}", EDITIONS[attack.edition] if attack.edition != 8 else None),
    ]
    return " ".join(form.format(value) for form, value in clauses if value not in (None, "none"))

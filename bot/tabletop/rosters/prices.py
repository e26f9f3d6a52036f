"""Where a line of a typed list gives its points."""

import re

from bot.refusal import Refusal

NUMBER = r"(?P<points>\d{1,3}[,.]\d{3}(?!\d)|\d{1,9}(?:\.\d\d?)?)"
EACH = r"(?P<each> ?(?:each|ea|per model)\b)?"
PRICED = re.compile(rf"(?<![\w.]){NUMBER} ?(?:(?:pts?|points?|p)\b\.?|(?P<ppm>ppm\b)){EACH}")
NOT_A_LEVEL = r"(?<!level)(?<!mastery)(?<!lvl)(?<!\bml)(?<!\b[x×])"
NOT_SOME = r"(?!(?<=[,;:(]) \d (?:with |w/))"
# From the plainest way to give points to the least plain.
PRICES = (
    PRICED,
    re.compile(rf"{NOT_A_LEVEL}(?:(?<=[)\]])|[:,=@|]|(?<!\d)[–—-]) ?{NUMBER}{EACH}$"),
    re.compile(rf"[(\[] ?{NUMBER}{EACH} ?[)\]]"),
    re.compile(rf"{NOT_A_LEVEL}{NOT_SOME} {NUMBER}{EACH}(?= ?[:,;(|+]| [-–—] | with | w/|$)"),
)
OTHER_COSTS = re.compile(r"(?<=[\[ ])-?\d+ ?(?:pl|cp)(?=[,\]])")
# As in "10 Orks @ 12 = 120", where the sum is what counts.
WORKING = re.compile(r"(?:@ ?\d+ ?(?:pts?|points?)?(?: each)?|\d+ ?(?:pts?|points?) each) ?(?==)")
ITEMISED = re.compile(r" ?\[-?[\d.,]+ ?pts\]")


def figure(digits: str) -> float:
    return float(re.sub(r"[,.](?=\d{3})", "", digits))


def without_itemised_points(text: str, bullet: str) -> str:
    """In a list editor's text, a unit's points include those of its gear and its dotted lines."""
    if bullet == ".":
        return ITEMISED.sub("", text)
    head, colon, gear = text.partition("pts]:")
    return head + colon + ITEMISED.sub("", gear)


def take_price(text: str) -> tuple[re.Match[str] | None, str]:
    for pattern in PRICES:
        match list(pattern.finditer(text)):
            case [price]:
                return price, f"{text[: price.start()]},{text[price.end() :]}"
            case [first, second, *_]:
                raise Refusal(
                    f"Both {first['points']} and {second['points']} look like points. "
                    "Give each unit a line of its own with one total, such as “300 pts”."
                )
    return None, text

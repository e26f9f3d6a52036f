"""What one levelled line of a typed list says."""

import re
from dataclasses import dataclass, field

from bot.engine.wording import shortened
from bot.refusal import Refusal
from bot.tabletop.rosters.prices import (
    OTHER_COSTS,
    WORKING,
    figure,
    take_price,
    without_itemised_points,
)
from bot.tabletop.rosters.profiles import NAME_THE_FIGURES, STAT, STATS
from bot.tabletop.rosters.roster import (
    LONGEST_NAME,
    Characteristics,
    Gear,
    Points,
    as_count,
    as_points,
)
from bot.tabletop.rosters.spelling import spelled
from bot.tabletop.rosters.stands import stand_figures

BULLET = re.compile(r"(?:\d{1,3}[.)](?!\d)|[-–—*•·◦▪‣>+.])? ?")
MARKS = r"[,;:()\[\]|=@]|(?<!\w)[-–—]+(?!\w)| [-–—]|\+|\b(?:armed |equipped )?with\b|\bw/"
AFTER_THE_NAME = re.compile(MARKS)
BETWEEN_GEAR = re.compile(rf"{MARKS}|&|\band\b")
LEVEL = re.compile(r"\b(level|mastery|lvl) ?[:=] ?(?=\d\b)")
LEADERS = "sergeant|sgt|leader|champion|nob|exarch"
LEADER = re.compile(rf"(?<=[,;:(]) ?((?:\w+ )?(?:{LEADERS})) (?:with |has |w/)([^,;)]+)")
ONE_WITH = re.compile(r"(?<=[,;:(]) ?(\d+)(?: ?x)? (?:with\b|w/)")
SOME_WITH = re.compile(
    r"(?<=[,;:(]) ?(\d+)(?: ?x)? "
    r"(?:(?:with |w/)(?=[^,;)]*(?: and |&))|(?=[^,;)]* with (?:a )?targeter))"
    r"([^,;()\d]+)(?=[,;)]|$)"
)
# These are what the launcher fires, and not grenades for the whole squad.
AMMUNITION = re.compile(
    r"(launchers?)(?: ?\(| with | w/ ?|, ?(?=[^,;]*\b(?:frag|krak) missile))"
    r"(?:frag|krak)(?:(?: missiles?| grenades?)?(?: and | ?[&/+,] ?)(?:frag|krak))?"
    r"(?: missiles?| grenades?)?(?= ?(?:[,;)&]|and |$))"
)
COUNT_FIRST = re.compile(r"x?(?P<count>\d{1,9})(?: ?x\b| ?×|[ -]man\b| ) ?(?P<name>.+)")
COUNT_LAST = re.compile(r"(?P<name>.+) (?=[x×]|\d+[x×])[x×]? ?(?P<count>\d{1,9})[x×]?")
GROUPS = "squad|squadron|mob|unit|team|brood|pack|battery|platoon|coven"
# Only a unit is counted in these ways.
HEAD_COUNTS = (
    re.compile(rf"(?:an? )?(?:{GROUPS}) of (?P<count>\d{{1,9}}) (?P<name>.+)"),
    re.compile(rf"(?P<name>.*\b(?:{GROUPS})) of (?P<count>\d{{1,9}})"),
    re.compile(r"(?P<name>.+) (?P<count>\d{1,9}) (?:models|men|strong)"),
)
A_LEADER = rf"(?:1 |an? )?(?P<leader>(?:veteran )?(?:{LEADERS}))\b"
RANK_AND_FILE = r"(?P<count>\d\d?)x? (?P<name>[^\W\d][^,;:(+&]*?)"
AND = r"(?: ?[+&] ?| and | plus )"
LED = (
    re.compile(rf"{A_LEADER}{AND}{RANK_AND_FILE}(?= ?(?:[,;:(]|$| with | w/| [-–—]))"),
    re.compile(rf"{RANK_AND_FILE}{AND}{A_LEADER}(?= ?(?:[,;:(]|$| [-–—]))"),
)
NUMERALS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
NUMERAL = re.compile(rf"^({'|'.join(NUMERALS)}) (?!hand|eye)")
ARTICLE = re.compile("^an? ")
SIZE = re.compile(r"[x×]? ?(\d{1,9}) ?(?:x|×|models?|men|man|strong|of them)?")
SEVERAL = re.compile(rf"\d\d? ?[x×] ?\d\d? |\w+ (?:{GROUPS})s of ")
EACH_HAS = " Each"

ONE_A_LINE = "That is several units. Give each a line of its own."


@dataclass
class Line:
    """A unit, some of its models, a title or a heading: only the lines around it can tell."""

    number: int
    bullet: str
    name: str = ""
    count: int | None = None
    points: Points | None = None
    characteristics: Characteristics = field(default_factory=dict)
    gear: list[Gear] = field(default_factory=list)
    # It goes on after its name, if only with a colon.
    described: bool = False
    # As in "10 Marines 300 pts: sergeant with axe".
    leader: "Line | None" = None
    # As in "2 with axe and pistol" or "1 lascannon with targeter".
    some: list["Line"] = field(default_factory=list)
    keywords: list[str] = field(default_factory=list)
    text: str = ""


def read_line(number: int, text: str) -> Line:
    bullet = BULLET.match(text)
    assert bullet
    line = Line(number, re.sub(r"\d+", "1", bullet[0].strip()), text=text)
    text = LEVEL.sub(r"\1 ", OTHER_COSTS.sub("", text[bullet.end() :]))
    text = WORKING.sub("", without_itemised_points(text, line.bullet))
    line.characteristics, labelled, text = stand_figures(text)
    for stats in STATS.finditer(text):
        figures = re.findall(STAT, stats[0])
        line.characteristics |= {spelled(k): v.replace("d", "D") for k, v in figures}
    price, text = take_price(STATS.sub(",", text))
    text = AMMUNITION.sub(r"\1", text)
    armed, text = SOME_WITH.findall(text), SOME_WITH.sub("", text)
    if leader := LEADER.search(text):
        line.leader = Line(
            0, "-", _counted(leader[1])[0], gear=read_gear(leader[2]), described=True
        )
        text = text.replace(leader[0], "")
    elif led := LED[0].match(text) or LED[1].match(text):
        line.leader = Line(0, "-", spelled(led["leader"]), described=True)
        text = f"{int(led['count']) + 1} {led['name']}{text[led.end() :]}"
    head, *rest = AFTER_THE_NAME.split(ONE_WITH.sub(r"\1 ", text).lstrip(" ,:([])-–—"), 1)
    items = _items("".join(rest))
    line.name, line.count = _head_count(head.strip(" ."))
    if line.count is None and items and (size := SIZE.fullmatch(items[0])):
        line.count, items = as_count(int(size[1])), items[1:]
    if any(re.fullmatch(r"[x×] ?\d+", item) for item in items):
        raise Refusal(ONE_A_LINE)
    line.gear = [_shared_out(gear, line.count or 1) for gear in _gear(items)] + labelled
    # A price leaves a comma in its place.
    line.described = bool("".join(rest).strip(" )]") if price else rest)
    line.some = [
        Line(0, "-", line.name, as_count(int(count)), gear=read_gear(gear), described=True)
        for count, gear in armed
    ]
    if sum(some.count or 0 for some in line.some) > (line.count or 1):
        raise Refusal("That arms more models than it has. Count them all, as in “10 Marines”.")
    if price:
        each = price["each"] or price.groupdict().get("ppm")
        line.points = as_points(figure(price["points"]) * ((line.count or 1) if each else 1))
    return line


def read_gear(text: str) -> list[Gear]:
    return _gear(_items(text))


def read_names(text: str) -> list[str]:
    return [spelled(name) for name in text.split(",") if name.strip()]


def _items(text: str) -> list[str]:
    return [item for part in BETWEEN_GEAR.split(text) if (item := part.strip(" ."))]


def _gear(items: list[str]) -> list[Gear]:
    if stray := next((item for item in items if item.isdecimal()), None):
        raise Refusal(f"What does {shortened(stray, 9)} count? Write, say, “10 Marines 300 pts”.")
    if any(re.fullmatch(r"\d+( \d+\+?){2,}", item) for item in items):
        raise Refusal(NAME_THE_FIGURES)
    # In "9 rifles and a flamer" there is one flamer, but in "with a rifle" there is one each.
    article = "1 " if any(_counted(item)[1] for item in items) else ""
    counted = (_counted(ARTICLE.sub(article, item)) for item in items)
    return [Gear(name=name, count=count) for name, count in counted]


def _shared_out(gear: Gear, models: int) -> Gear:
    """In "2 lances each", the count is for one model."""
    name = gear.name.removesuffix(EACH_HAS)
    return gear if name == gear.name else Gear(name=name, count=gear.count and gear.count * models)


def _head_count(text: str) -> tuple[str, int | None]:
    name, count = _counted(text)
    if found := next(filter(None, (form.fullmatch(text) for form in HEAD_COUNTS)), None):
        return spelled(found["name"]), as_count(int(found["count"]))
    if SEVERAL.match(text):
        raise Refusal(ONE_A_LINE)
    return name, count


def _counted(text: str) -> tuple[str, int | None]:
    if len(text) > LONGEST_NAME + len("500x  #500"):
        raise Refusal(f"A name can have {LONGEST_NAME} letters at most.")
    text = NUMERAL.sub(lambda word: f"{NUMERALS.index(word[1]) + 1} ", text)
    if found := COUNT_FIRST.fullmatch(text) or COUNT_LAST.fullmatch(text):
        return spelled(found["name"]), as_count(int(found["count"]))
    return spelled(text), None

"""Cells, points, lengths and headings as players type them, in small letters."""

import re
from string import ascii_lowercase

from bot.engine.fields import quoted
from bot.engine.scene import Point
from bot.refusal import Refusal
from bot.tabletop.geometry import point
from bot.tabletop.ground.layout import INCH, Layout

POINTS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")
COMPASS = {
    **{name: 45 * step for step, name in enumerate(POINTS)},
    **{name: 45 * step for step, name in enumerate(("n", "ne", "e", "se", "s", "sw", "w", "nw"))},
    **{name: 90 * step for step, name in enumerate(("up", "right", "down", "left"))},
}
# These are reckoned from the way that the unit faces.
TURNS = {"forward": 0, "ahead": 0, "fwd": 0, "straight": 0, "back": 180}
PIVOTS = {"left": -90, "right": 90, "around": 180, "round": 180, "about": 180}

UNIT = r"""(?:cms?\b|centimet(?:re|er)s?\b|inch(?:es)?\b|ins?\b|"|'')"""
# A comma before three digits is no decimal mark.
NUMBER = r"(?:\d+(?:\.\d+|,\d\d?)?|\.\d+)"
LENGTH = rf"(?P<length>{NUMBER}) ?(?P<unit>{UNIT})?"
CELL = re.compile(r"(?:cell |square )?([a-z])[ -]?(\d{1,2})")
# "24,12" is two numbers, so a decimal comma counts only beside another separator.
PAIRS = [
    re.compile(
        rf"\(? ?(?:x ?[=:] ?)?({number}) ?({UNIT})? ?{between} ?"
        rf"(?:y ?[=:] ?)?({number}) ?({UNIT})? ?\)?"
    )
    for number, between in ((r"\d+(?:\.\d+)?", ","), (r"\d+(?:\.\d+|,\d)?", r"(?:[;/x× ]|, )"))
]
HEADING = re.compile(
    r"(?:to |towards? )?(?:the |due |straight )?([a-z]+(?:[ -][a-z]+)??)(?: edge| by)?"
)
ANGLE = re.compile(r"(?:at |bearing )?(\d{1,3}) ?(?:°|º|deg|degrees)|(?:at|bearing) (\d{1,3})")


def length(ground: Layout, number: str, unit: str | None) -> float:
    """In the table's unit, whichever was typed."""
    scale = ground.inch / INCH["cm" if unit[0] == "c" else "in"] if unit else 1
    return float(number.replace(",", ".")) * scale


def heading(text: str, facing: int) -> int | None:
    if angle := ANGLE.fullmatch(text):
        degrees = int(angle[1] or angle[2])
        return degrees % 360 if degrees <= 360 else None
    found = HEADING.fullmatch(text)
    name = re.sub("[ -]|(?<!for)wards?$|(?<=ward)s$", "", found[1]) if found else ""
    return (facing + TURNS[name]) % 360 if name in TURNS else COMPASS.get(name)


def spot(ground: Layout, text: str) -> Point | None:
    """The middle of a cell, or a point."""
    if cell := CELL.fullmatch(text):
        left, top = ascii_lowercase.index(cell[1]) * ground.cell, (int(cell[2]) - 1) * ground.cell
        if left >= ground.width or not 0 <= top < ground.depth:
            last = ground.cell_of(ground.extent)
            raise Refusal(f"{quoted(text.upper())} is off the table, which is A1 to {last}.")
        right, bottom = ground.nearest_on_table(Point(left + ground.cell, top + ground.cell))
        return point((left + right) / 2, (top + bottom) / 2)
    if pair := PAIRS[0].fullmatch(text) or PAIRS[1].fullmatch(text):
        x, x_unit, y, y_unit = pair.groups()
        place = point(length(ground, x, x_unit or y_unit), length(ground, y, y_unit or x_unit))
        return on_table(ground, place, text)
    return None


def on_table(ground: Layout, place: Point, typed: str) -> Point:
    if not ground.holds(place):
        raise Refusal(f"{quoted(typed)} is off the table, which is {ground.size}.")
    return place

"""Squares and the eight ways between them, counted clockwise from north."""

import re

from bot.engine.scene import Marker, Point, Square, column_name

WAYS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
FACINGS = {0: "north", 2: "east", 4: "south", 6: "west"}
QUARTER, HALF = 2, 4
WEDGE, ALL_ROUND = 90, 360


def turned(way: int, by: int) -> int:
    return (way + by) % len(WAYS)


def beside(square: Square, way: int) -> Square:
    across, down = WAYS[way]
    return Square(square.x + across, square.y + down)


def apart(one: Square, other: Square) -> int:
    return max(abs(one.x - other.x), abs(one.y - other.y))


def facing_to(start: Square, end: Square) -> int:
    across, down = end.x - start.x, end.y - start.y
    return max(FACINGS, key=lambda way: across * WAYS[way][0] + down * WAYS[way][1])


def behind(start: Square, end: Square) -> Square:
    """The next square beyond `end`, as seen from `start`."""
    length = apart(start, end) or 1
    return Square(*(b + round((b - a) / length) for a, b in zip(start, end, strict=True)))


def in_arc(start: Square, facing: int, end: Square, arc: int = WEDGE) -> bool:
    across, down = end.x - start.x, end.y - start.y
    x, y = WAYS[facing]
    aside = abs(across * y - down * x) if arc == WEDGE else 0
    return arc == ALL_ROUND or across * x + down * y >= aside


def name(square: Square) -> str:
    return f"{column_name(square.x)}{square.y + 1}"


def middle(square: Square) -> Point:
    return Point(square.x + 0.5, square.y + 0.5)


def read_square(typed: str) -> tuple[Square, int | None] | None:
    """A square such as "C4", with any facing that follows it, as in "c4 north" or "C4 n"."""
    found = re.fullmatch(r"([a-z]) ?(\d\d?)[ ,]*(?:fac(?:e|ing) )?([a-z]*)", typed.strip().lower())
    if not found:
        return None
    square = Square(ord(found[1]) - ord("a"), int(found[2]) - 1)
    if not found[3]:
        return square, None
    return next(((square, way) for way, word in FACINGS.items() if word.startswith(found[3])), None)


def named(square: Square) -> Marker:
    """Its name, written on it in a picture."""
    return Marker(kind="disc", at=middle(square), label=name(square))

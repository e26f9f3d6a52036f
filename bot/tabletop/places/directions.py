"""Reading a place or a route as players type it: C4, 24,12, 6 north, towards the Orks."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from math import dist
from typing import NamedTuple

from bot.engine.fields import Option, quoted
from bot.engine.scene import Point
from bot.engine.wording import one_line
from bot.refusal import Refusal
from bot.tabletop.geometry import along, bearing, offset
from bot.tabletop.ground.layout import Layout
from bot.tabletop.places import coordinates
from bot.tabletop.places.coordinates import LENGTH
from bot.tabletop.places.landmarks import Landmarks

MOST_WAYPOINTS = 8
LONGEST = 400
EXAMPLES = "a cell (C4), a point (24,12), 6 north, or towards something"
# For what has no place yet to reckon from.
FIXED_EXAMPLES = "a cell (C4) or a point (24,12)"

# What phones make of quotes and dashes.
PLAIN = str.maketrans("“”„″‘’′–—−", '""""\'\'\'---')
THEN = re.compile(r"(?:^|,? )(?:and )?then(?: |$)| ?(?:-*>|→) ?")
# A comma or "and" parts two strides, as in "2 north, 3 east", but not the halves of a point.
STRIDE = r"(?:\d[^ ,]* ?[a-z-]+|[a-z-]+ \d[^ ,]*)"
STRIDES = re.compile(rf"({STRIDE})(?:, |,? and )({STRIDE})")
VIA = re.compile(r",? via ")
FACING = re.compile(r"(?:^|,? )(?:and |then )?(?:facing|face|turn(?: to face| to)?)(?: |$)")
# Going left is going west, but a unit turns to its own left.
PIVOT = re.compile(rf"\bturn ({'|'.join(coordinates.PIVOTS)})$")
APPROACH = re.compile(
    r"(?P<how>away(?: from)?|towards?|into|onto|next to|near|beside|behind|up to|to|in|on|at)"
    r" (?P<what>.+)"
)
LENGTH_FIRST = re.compile(rf"{LENGTH} ?(?P<way>[a-z].*|(?<=[ \"])\d.*)")
LENGTH_LAST = re.compile(rf'(?P<way>[^"]*?[^\d ,."]) ?{LENGTH}')


class Directions(NamedTuple):
    waypoints: tuple[Point, ...]
    facing: int | None = None


@dataclass(frozen=True)
class Guide:
    """Reads directions for something that stands at `start`."""

    ground: Layout
    start: Point
    facing: int
    # What can be named besides terrain and objectives, in groups.
    landmarks: Sequence[Sequence[Option[Point]]] = ()
    # Where it is to be behind whatever is at a place.
    behind: Callable[[Point], Point] = lambda place: place

    @cached_property
    def _known(self) -> Landmarks:
        return Landmarks(self.ground, self.start, chain(*self.landmarks))

    def read(self, typed: str) -> Directions:
        if len(typed) > LONGEST:
            raise Refusal(f"Directions have {LONGEST} characters at most.")
        route, *faced = FACING.split(PIVOT.sub(self._pivoted, self._plain(typed)), 1)
        if THEN.search(route) and VIA.search(route):
            raise Refusal("Give the waypoints in order, with “then” between them.")
        legs = [leg for part in VIA.split(route, 1)[::-1] for leg in THEN.split(part) if leg]
        legs = [stride for leg in legs for stride in self._strides(leg)]
        if len(legs) > MOST_WAYPOINTS:
            raise Refusal(f"A route has {MOST_WAYPOINTS} waypoints at most.")
        if not (legs or faced) or faced == [""]:
            raise Refusal(f"Give {EXAMPLES}.")
        path = [self.start]
        for leg in legs:
            path.append(self._leg(leg, path[-1]))
        return Directions(tuple(path[1:]), self._facing(faced[0], path[-1]) if faced else None)

    def place(self, typed: str) -> Point:
        return (self.start, *self.read(typed).waypoints)[-1]

    def _plain(self, typed: str) -> str:
        """The words of a name such as Red Face Boyz are joined, so that none of them splits it."""
        text = one_line(typed).casefold().translate(PLAIN).rstrip(".! ")
        for name in sorted((n.casefold().translate(PLAIN) for n in self._known.names), key=len)[
            ::-1
        ]:
            if name in text and any(word.search(f" {name} ") for word in (THEN, VIA, FACING)):
                text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", _joined, text)
        return text

    def _pivoted(self, turn: re.Match[str]) -> str:
        if turn.start():
            raise Refusal("After a move, say which way it faces, as in “C4 facing west”.")
        return f"face {(self.facing + coordinates.PIVOTS[turn[1]]) % 360}°"

    def _strides(self, leg: str) -> Sequence[str]:
        both = STRIDES.fullmatch(leg)
        ways = (re.sub(r'[\d."]', "", stride).strip() for stride in both.groups()) if both else ()
        return both.groups() if both and all(map(self._is_heading, ways)) else [leg]

    def _facing(self, text: str, here: Point) -> int:
        heading = coordinates.heading(text, self.facing)
        return self._bearing(here, self._leg(text, here), text) if heading is None else heading

    def _leg(self, text: str, here: Point) -> Point:
        if not self._known.is_name(text):
            return self._reckoned(text, here) or self._landmark(text, here)
        named, other = self._landmark(text, here), None
        with suppress(Refusal):
            other = self._reckoned(text, here)
        if other not in (None, named):
            raise Refusal(
                f"{quoted(text)} is also a name. Put the name in quotes, or give a point."
            )
        return named

    def _reckoned(self, text: str, here: Point) -> Point | None:
        if spot := coordinates.spot(self.ground, text):
            return spot
        found = LENGTH_FIRST.fullmatch(text) or LENGTH_LAST.fullmatch(text)
        # In "towards Squad 2", the number is part of the name.
        if found and (found.start("way") or found["unit"] or self._is_heading(found["way"])):
            length = coordinates.length(self.ground, found["length"], found["unit"])
            if goal := self._stride(found["way"], here, length):
                return coordinates.on_table(self.ground, goal, text)
        return self._stride(text, here, None)

    def _is_heading(self, way: str) -> bool:
        return coordinates.heading(way, self.facing) is not None

    def _stride(self, way: str, here: Point, length: float | None) -> Point | None:
        """With no length, as far as the table or the thing named."""
        heading, approach = coordinates.heading(way, self.facing), APPROACH.fullmatch(way)
        if approach and (heading is None or self._known.is_name(approach["what"])):
            goal = self._leg(approach["what"], here)
            if approach["how"] == "behind":
                goal = self.behind(goal)
                # A length would say how far behind, not how far to go.
                return goal if length is None else None
            if not approach["how"].startswith("away"):
                return goal if length is None else along(here, goal, min(length, dist(here, goal)))
            heading = self._bearing(goal, here, way)
        if heading is None:
            return None
        return self.to_edge(here, heading) if length is None else offset(here, heading, length)

    def long_edges(self, here: Point) -> Iterator[tuple[str, str, Point]]:
        """The key and the label of an order to go straight to each, and where that leads."""
        for name, heading in (("North", 0), ("South", 180)):
            yield f"{name.lower()}-edge", name, self.to_edge(here, heading)

    def to_edge(self, here: Point, heading: int) -> Point:
        unit = offset(Point(0, 0), heading, 100)
        sizes = (self.ground.width, self.ground.depth)
        room = [
            (size - at if step > 0 else at) / abs(step) * 100
            for at, step, size in zip(here, unit, sizes, strict=True)
            if step
        ]
        return self.ground.nearest_on_table(offset(here, heading, min(room)))

    def _bearing(self, start: Point, end: Point, text: str) -> int:
        if start == end:
            raise Refusal(f"{quoted(text)} gives no direction, as that is the same spot.")
        return bearing(start, end)

    def _landmark(self, text: str, here: Point) -> Point:
        if found := self._known.find(text, here):
            return found
        raise Refusal(f"{quoted(text)} is not a place on this table. Give {EXAMPLES}.")


def _joined(name: re.Match[str]) -> str:
    return f"_{re.sub('[ >→]', '_', name[0])}_"

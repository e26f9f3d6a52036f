"""A map, read from text, with the distances and lines that never change on it."""

from collections import deque
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from bot.engine.fields import quoted
from bot.engine.scene import Square
from bot.games.space_hulk.maps.compass import FACINGS, WAYS, apart, beside, facing_to, name
from bot.refusal import Refusal

WALL, CORRIDOR, ROOM, DOOR, START, OBJECTIVE, ENTRIES = "#", ".", "o", "+", "S", "X", "123456789"
LONGEST_SIDE = 26
MOST_SQUARES = 300
LONGEST_CORRIDOR = 5
# The most squares on which the boarders deploy.
ZONE = 15
FAR = 999


class Line(NamedTuple):
    """Sight is blocked by any one of the squares, or by both squares of any pinch."""

    squares: frozenset[Square]
    pinches: tuple[tuple[Square, Square], ...]


class Deck:
    def __init__(self, rows: tuple[str, ...]) -> None:
        self.width, self.depth = max((len(row.rstrip()) for row in rows), default=0), len(rows)
        if max(self.width, self.depth) > LONGEST_SIDE:
            raise Refusal(f"A map is at most {LONGEST_SIDE} squares each way.")
        self.floor = {
            Square(x, y): sign.upper().replace("O", ROOM)
            for y, row in enumerate(rows)
            for x, sign in enumerate(row)
            if sign != WALL and not sign.isspace()
        }
        self.around = {
            square: {w: n for w in range(len(WAYS)) if (n := beside(square, w)) in self.floor}
            for square in self.floor
        }
        self.doors, self.objective = self._marked(DOOR), self._marked(OBJECTIVE)
        self.rooms = {*self._marked(ROOM + START + OBJECTIVE)}
        self.entries = {self.floor[s]: s for s in sorted(self._marked(ENTRIES), key=self._sign)}
        self._check_signs()
        [self.start] = self._marked(START)
        self._lines: dict[tuple[Square, Square], tuple[Line, ...]] = {}
        self._steps: dict[Square, dict[Square, int]] = {}
        self._check_layout()
        self.junctions = {s for s in self.floor.keys() - self.rooms if self._bends(s)}
        self.sections = self._divide()
        self.section_of = {square: section for section in self.sections for square in section}
        self.to_objective = self.spread(self.objective)

    def sides(self, square: Square) -> list[Square]:
        return [near for way, near in self.around[square].items() if way in FACINGS]

    def spread(
        self, sources: Iterable[Square], within: Collection[Square] | None = None
    ) -> dict[Square, int]:
        """How many straight steps each square is from the nearest source, nearest first."""
        steps = dict.fromkeys(sources, 0)
        queue = deque(steps)
        while queue:
            square = queue.popleft()
            for near in self.sides(square):
                if near not in steps and (within is None or near in within):
                    steps[near] = steps[square] + 1
                    queue.append(near)
        return steps

    def steps_from(self, square: Square) -> dict[Square, int]:
        if square not in self._steps:
            self._steps[square] = self.spread([square])
        return self._steps[square]

    def downhill(self, square: Square, steps: dict[Square, int]) -> int:
        """The facing that leads to where `steps` is least."""
        return facing_to(square, min(self.sides(square), key=lambda near: steps.get(near, FAR)))

    def zone(self, models: int = ZONE) -> list[Square]:
        """Where so many boarders deploy: near the start, and past a door only for want of room."""
        inside = self.spread([self.start], self.floor.keys() - self.doors)
        beyond = (s for s in self.steps_from(self.start) if s not in (*inside, *self.doors))
        return [*inside, *beyond][: max(models, min(len(inside), ZONE))]

    def entrance(self, sign: str) -> Square:
        return self.start if sign == START else self.entries[sign]

    def lines(self, start: Square, end: Square) -> tuple[Line, ...]:
        """The lines that no wall blocks. One that runs between two squares may take either."""
        if (start, end) not in self._lines:
            self._lines[start, end] = tuple(self._traced(start, end))
        return self._lines[start, end]

    def _traced(self, start: Square, end: Square) -> Iterator[Line]:
        length = apart(start, end) or 1
        for nudge in (length, length - 1):
            path = []
            for step in range(length + 1):
                x = start.x + (2 * (end.x - start.x) * step + nudge) // (2 * length)
                y = start.y + (2 * (end.y - start.y) * step + nudge) // (2 * length)
                if (x, y) not in self.floor:
                    break
                path.append(Square(x, y))
            else:
                gaps = [
                    [s for s in (Square(a.x, b.y), Square(b.x, a.y)) if s in self.floor]
                    for a, b in pairwise(path)
                    if a.x != b.x and a.y != b.y
                ]
                if all(gaps):
                    yield Line(frozenset(path[1:-1]), tuple((gap[0], gap[-1]) for gap in gaps))

    def _sign(self, square: Square) -> str:
        return self.floor[square]

    def _marked(self, signs: str) -> list[Square]:
        return [square for square, sign in self.floor.items() if sign in signs]

    def _bends(self, square: Square) -> bool:
        ways = self.around[square].keys()
        return bool(ways & {0, 4} and ways & {2, 6})

    def _divide(self) -> list[tuple[Square, ...]]:
        """Each room is a section, as is each junction with its arms, and each run of corridor."""
        left, sections = dict(self.floor), []

        def take(squares: Iterable[Square]) -> None:
            if section := tuple(s for s in squares if left.pop(s, None)):
                sections.append(section)

        for square in sorted(self.rooms):
            take(self.spread([square], self.rooms))
        for square in sorted(self.junctions):
            take([square, *(s for s in self.sides(square) if s not in self.junctions)])
        while left:
            run = list(self.spread([min(left)], left))
            pieces = ceil(len(run) / LONGEST_CORRIDOR)
            take(run[: ceil(len(run) / pieces)])
        for [lone] in [section for section in sections if len(section) == 1]:
            halls = {*self.sides(lone)} - self.rooms
            host = next((section for section in sections if halls & {*section}), None)
            if host and (lone,) in sections and lone not in self.rooms:
                sections.remove((lone,))
                sections[sections.index(host)] = (*host, lone)
        return sections

    def _check_signs(self) -> None:
        for square, sign in self.floor.items():
            if sign not in (CORRIDOR, ROOM, DOOR, START, OBJECTIVE, *ENTRIES):
                raise Refusal(f"{name(square)} holds {quoted(sign)}. Use # . o + S X and 1 to 9.")
        if len(self.floor) > MOST_SQUARES:
            raise Refusal(f"A map has at most {MOST_SQUARES} squares of floor.")
        if len(self._marked(START)) != 1:
            raise Refusal("A map needs exactly one S, where the boarders start.")
        if not self.objective:
            raise Refusal("A map needs a room of X, its objective.")
        if not 0 < len(self.entries) == len(self._marked(ENTRIES)):
            raise Refusal("A map needs entries for the defenders, each with its own digit.")

    def _check_layout(self) -> None:
        if cut_off := self.floor.keys() - self.steps_from(self.start).keys():
            raise Refusal(f"{name(min(cut_off))} cannot be reached from the start.")
        if elsewhere := {*self.objective} - self.spread(self.objective[:1], self.rooms).keys():
            raise Refusal(f"The objective is one room, but {name(min(elsewhere))} is a second.")
        for door in self.doors:
            if self.around[door].keys() & FACINGS.keys() not in ({0, 4}, {2, 6}):
                raise Refusal(f"The door at {name(door)} needs a wall on each side, and no more.")
        if crowded := {*self.zone()} & {*self.objective, *self.entries.values()}:
            raise Refusal(
                f"{name(min(crowded))} is one of the {ZONE} squares nearest the start, "
                "so it cannot be an entry or the objective."
            )


read_deck = lru_cache(maxsize=64)(Deck)

"""Changing the table by hand: its terrain, its objectives and its deployment zones."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple

import shapely

from bot.engine.fields import Option, Place
from bot.engine.form import Form
from bot.engine.scene import Marker, Point, Terrain, Zone
from bot.engine.wording import listed, words
from bot.refusal import Refusal
from bot.tabletop.battlefield import Battlefield
from bot.tabletop.geometry import circles, point, touching
from bot.tabletop.ground.layout import MOST_TERRAIN, UNIT_NAMES, Layout, footprint, zone_shape
from bot.tabletop.ground.pieces import NATURES, namesake, nature_of, stock
from bot.tabletop.places.directions import EXAMPLES

MOST_OBJECTIVES = 12
LONGEST_LABEL = 20
# In cells.
LARGEST_PIECE = 4

Thing = Terrain | Marker


class Change(NamedTuple):
    ground: Layout
    # As in "Ada …".
    did: str


def ask_size(
    form: Form, ground: Layout, least: float, widest: float, deepest: float
) -> tuple[int, int]:
    many = f"How many {UNIT_NAMES[ground.unit]}"

    def ask(name: str, way: str, most: float) -> int:
        usual = sorted({int(least), *(round(most * eighths / 8) for eighths in (1, 2, 3, 4, 6))})
        return form.number(name, f"{many} from {way}?", int(least), int(most), usual)

    return ask("width", "left to right", widest), ask("depth", "top to bottom", deepest)


@dataclass(frozen=True)
class Scenery:
    """The questions that lead to one change."""

    view: Battlefield
    side: int
    form: Form

    @property
    def ground(self) -> Layout:
        return self.view.ground

    def ask(self) -> Change:
        terrain, objectives = self.ground.terrain, self.ground.objectives
        bare = "" if terrain or objectives else "The table has no terrain or objectives."
        no_piece = _full(len(terrain), MOST_TERRAIN, "pieces")
        no_objective = _full(len(objectives), MOST_OBJECTIVES, "objectives")
        options = [
            Option("add", "Add terrain", self._add_piece, why_not=no_piece),
            Option("objective", "Add an objective", self._add_objective, why_not=no_objective),
            Option("move", "Move something", self._move, why_not=bare),
            Option("remove", "Remove something", self._remove, why_not=bare),
            Option("clear", "Clear the table", self._clear, why_not=bare),
            Option("zone", "Change a zone", self._zone),
        ]
        return self.form.choice("change", "What changes?", options)()

    def _add_piece(self) -> Change:
        book, middle = self.view.terrain_book, self.ground.middle
        pieces = [pattern.at(middle) for _, pattern in sorted(stock(book).items())]
        plain = (kind for kind in NATURES if not namesake(kind, book))
        pieces += [Terrain(kind=kind, centre=middle, width=1, depth=1) for kind in plain]
        kinds = [Option(p.name.lower(), p.title or p.kind.capitalize(), p) for p in pieces]
        chosen = self.form.choice("kind", "Of what kind?", kinds)
        largest = LARGEST_PIECE * self.ground.cell
        width, depth = ask_size(self.form, self.ground, 1, largest, largest)
        piece = chosen.model_copy(update={"width": width, "depth": depth})
        return self._where(middle, lambda at: self._added(self._moved(piece, at)))

    def _add_objective(self) -> Change:
        taken = [words(marker.label) for marker in self.ground.objectives]
        usual = next(name for n in count(1) if words(name := f"Objective {n}") not in taken)
        label = self.form.text("label", "What is it called?", LONGEST_LABEL, usual)
        marker = Marker(kind="objective", at=self.ground.middle, label=label)
        return self._where(marker.at, lambda at: self._added(self._moved(marker, at)))

    def _move(self) -> Change:
        thing = self._which()

        def put(at: Point) -> Change:
            moved = self._moved(thing, at)
            ground = self._with(moved, self._without(thing))
            return Change(ground, f"moved {self._name(thing)} to {ground.cell_of(_middle(moved))}")

        return self._where(_middle(thing), put)

    def _remove(self) -> Change:
        thing = self._which()
        return Change(self._without(thing), f"removed {self._name(thing)}")

    def _clear(self) -> Change:
        return Change(self.ground.changed(terrain=(), objectives=()), "cleared the table")

    def _zone(self) -> Change:
        ground = self.ground
        sides = [Option(str(z.side), self.view.side_name(z.side), z) for z in ground.zones]
        old = self.form.choice("side", "Whose deployment zone?", sides)
        width, depth = ask_size(self.form, ground, 1, ground.width, ground.depth)

        def put(at: Point) -> Change:
            x, y = ground.nearest_on_table(at, width, depth)
            corner = point(x - width / 2, y - depth / 2)
            new = Zone(side=old.side, corner=corner, width=width, depth=depth)
            zones = tuple(new if zone is old else zone for zone in ground.zones)
            if zone_shape(zones[0]).intersection(zone_shape(zones[1])).area:
                raise Refusal("The two deployment zones would overlap.")
            did = f"made the deployment zone of {self.view.side_name(old.side)}"
            return Change(ground.changed(zones=zones), f"{did} {ground.measures(width, depth)}")

        edge = Point(ground.middle.x, ground.depth * old.side)
        return self._where(ground.middle, put, Option("edge", "On its own edge", edge))

    def _which(self) -> Thing:
        options: list[Option[Thing]] = [
            Option(
                f"{piece.kind} {piece.centre.x:g},{piece.centre.y:g} {piece.width:g}",
                self.ground.name_of(piece),
                piece,
                self.ground.measures(piece.width, piece.depth),
            )
            for piece in self.ground.terrain
        ]
        options += [Option(f"objective {m.label}", m.label, m) for m in self.ground.objectives]
        # Two blasts can leave the very same crater.
        options = [replace(one, key=f"{n} {one.key}") for n, one in enumerate(options)]
        return self.form.choice("piece", "Which one?", options, self.view.scene)

    def _where(self, start: Point, put: Callable[[Point], Change], *usual: Option[Point]) -> Change:
        ground, guide = self.ground, self.view.guide(self.side, start)

        options, unchanged = [], Change(ground, "left the table as it was")
        for spot in (Option("centre", "Centre", ground.middle), *usual):
            try:
                options.append(Option(spot.key, spot.label, put(spot.value)))
            except Refusal as refusal:
                options.append(Option(spot.key, spot.label, unchanged, why_not=str(refusal)))
        options.append(Option("none", "Never mind", unchanged))
        prompt, size = f"Where is its middle? Give {EXAMPLES}.", ground.extent
        return self.form.place(
            Place(
                "to", prompt, options, lambda to: put(guide.place(to)), size, sketch=self.view.scene
            )
        )

    def _moved(self, thing: Thing, to: Point) -> Thing:
        if isinstance(thing, Marker):
            return thing.model_copy(update={"at": to})
        centre = self.ground.nearest_on_table(to, thing.width, thing.depth)
        return thing.model_copy(update={"centre": centre})

    def _added(self, thing: Thing) -> Change:
        return Change(self._with(thing, self.ground), f"added {self._name(thing)}")

    def _with(self, thing: Thing, rest: Layout) -> Layout:
        if isinstance(thing, Marker):
            if rest.is_impassable(thing.at):
                raise Refusal("No model could reach an objective inside a building.")
            # No two objectives share a name, so the new one takes the other's place.
            kept = (m for m in rest.objectives if words(m.label) != words(thing.label))
            return rest.changed(objectives=(*kept, thing))
        self._check_site(thing)
        # A piece of the same kind on the same spot is a correction of its size.
        others = (p for p in rest.terrain if (p.kind, p.centre) != (thing.kind, thing.centre))
        return rest.changed(terrain=(*others, thing))

    def _check_site(self, piece: Terrain) -> None:
        if nature_of(piece).impassable:
            site = footprint(piece)
            under = [
                u.name for u in self.view.on_table() if touching(site, circles(u.living)).any()
            ]
            under += [m.label for m in self.ground.objectives if shapely.intersects_xy(site, *m.at)]
            if under:
                raise Refusal(f"A {piece.name} there would stand on {listed(under[:5])}.")

    def _without(self, thing: Thing) -> Layout:
        return self.ground.changed(
            terrain=tuple(piece for piece in self.ground.terrain if piece is not thing),
            objectives=tuple(marker for marker in self.ground.objectives if marker != thing),
        )

    def _name(self, thing: Thing) -> str:
        if isinstance(thing, Marker):
            return f"{thing.label} at {self.ground.cell_of(thing.at)}"
        return f"the {self.ground.name_of(thing)}"


def _full(there: int, most: int, things: str) -> str:
    return f"The table holds {most} {things} at most." if there >= most else ""


def _middle(thing: Thing) -> Point:
    return thing.at if isinstance(thing, Marker) else thing.centre

"""Putting a unit on the table: in deployment, from reserve, or by a card."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import shapely
from shapely.geometry.base import BaseGeometry

from bot.engine.fields import Option, Place
from bot.engine.form import Form
from bot.engine.scene import Area, Point, Traces
from bot.engine.wording import bold
from bot.refusal import Refusal
from bot.tabletop import templates
from bot.tabletop.battlefield import Battlefield, towards_enemy
from bot.tabletop.geometry import nearest_in, point
from bot.tabletop.movement import marching
from bot.tabletop.movement.marching import March
from bot.tabletop.places.directions import EXAMPLES, FIXED_EXAMPLES
from bot.tabletop.sighting.shelter import shelters
from bot.tabletop.units import Unit

SHELTERS_OFFERED = 3
# How far across an area and down it each place on offer is.
ALONG_A_STRIP = {"West": (0.12, 0.5), "East": (0.88, 0.5), "Middle": (0.5, 0.5)}
ALL_ROUND = {**ALONG_A_STRIP, "North": (0.5, 0.12), "South": (0.5, 0.88)}
OFF_THE_TABLE = ("reserve", "reserves", "in reserve")

Ring = tuple[Point, ...]


def zone(battle: Battlefield, side: int, depth: float | None = None) -> BaseGeometry:
    """A side's deployment zone, or the same stretch of its table edge to another depth."""
    ground, home = battle.ground, battle.ground.zones[side]
    left, right = home.corner.x, home.corner.x + home.width
    if depth is None:
        return shapely.box(left, home.corner.y, right, home.corner.y + home.depth)
    return shapely.box(
        left, ground.depth - depth if side else 0, right, ground.depth if side else depth
    )


def wholly_in(area: BaseGeometry, unit: Unit) -> BaseGeometry:
    """Where its models can stand with no base over the line, unless one is too wide for that."""
    inner = area.buffer(-max(model.radius for model in unit.members))
    return area if inner.is_empty else inner


def at(
    battle: Battlefield,
    unit: Unit,
    place: Point,
    bounds: BaseGeometry,
    facing: int | None = None,
    dug_in: bool = False,
) -> March | None:
    models = unit.living
    going = replace(battle.going(models), dug_in=dug_in)
    heading = towards_enemy(unit.side) if facing is None else facing
    apart = battle.coherency(unit)
    return marching.set_down(going, models, place, heading, apart, bounds)


def places(battle: Battlefield, unit: Unit, bounds: BaseGeometry) -> Iterator[tuple[str, Point]]:
    if bounds.is_empty:
        return
    left, top, right, bottom = bounds.bounds
    cover = shelters(battle.ground, point(*bounds.centroid.coords[0]), battle.keywords(unit))
    within = [(name, place) for name, place in cover if shapely.intersects_xy(bounds, *place)]
    for name, place in within[:SHELTERS_OFFERED]:
        # The place for an obstacle is beside it.
        yield f"{'In' if battle.ground.terrain_at(place) else 'By'} the {name}", place
    width, depth = right - left, bottom - top
    hulls = [model.at for one in battle.on_table() if one.is_vehicle for model in one.living]
    for name, (across, down) in (ALL_ROUND if depth > width / 2 else ALONG_A_STRIP).items():
        place = point(left + across * width, top + down * depth)
        # The middle of the ground round a transport is the transport.
        if not (unit.absent and place in hulls):
            yield name, nearest_in(bounds, place)
    if enemies := [enemy.at for enemy in battle.enemies(unit.side)]:
        nearest = min(enemies, key=lambda at: bounds.centroid.distance(shapely.Point(at)))
        yield "Nearest the enemy", nearest_in(bounds, nearest)


def anywhere(
    battle: Battlefield, unit: Unit, bounds: BaseGeometry, first: Point | None = None
) -> March | None:
    tries = [*([first] if first else []), *(place for _, place in places(battle, unit, bounds))]
    return next(filter(None, (at(battle, unit, place, bounds) for place in tries)), None)


def ask(
    view: Battlefield,
    form: Form,
    unit: Unit,
    bounds: BaseGeometry,
    otherwise: str,
    note: str = "",
    verb: str = "stand",
) -> March | None:
    """Where the unit stands, shown before it is settled. None if the player chose `otherwise`.

    With no `otherwise`, it has to stand somewhere if there is room.
    """
    start = unit.at if unit.present and unit.placed else None
    guide, examples = view.guide(unit.side, start), EXAMPLES if start else FIXED_EXAMPLES

    def typed(text: str) -> March:
        waypoints, facing = guide.read(text)
        place = (guide.start, *waypoints)[-1]
        if bounds.is_empty or bounds.distance(shapely.Point(place)) > view.ground.cell / 2:
            raise Refusal(f"{view.ground.cell_of(place)} is outside the area open to {unit.name}.")
        if march := at(
            view, unit, nearest_in(bounds, place), bounds, facing, view.digs_in(unit, place)
        ):
            return march
        raise Refusal(f"There is no room for {unit.name} at {view.ground.cell_of(place)}.")

    options: list[Option[March | None]] = [
        Option(f"spot-{number}", name, march)
        for number, (name, place) in enumerate(places(view, unit, bounds))
        if (march := at(view, unit, place, bounds))
    ]
    if otherwise or not options:
        options.append(
            Option("none", otherwise or "There is no room", None, synonyms=OFF_THE_TABLE)
        )
    prompt = f"Where does {bold(unit.name)} {verb}? Tap a place, or type {examples}."
    sketch = partial(view.showing, _outline(bounds, view.ground.outline, unit))
    march = form.place(Place("to", prompt, options, typed, view.ground.extent, sketch=sketch))
    if march:
        where = view.ground.cell_of(march.path[-1])
        ring = Traces.of(templates.ring(march.path[-1], 0, side=unit.side))
        if view.digs_in(unit, march.path[-1]):
            note = "It can never move from there."
        prompt = f"{bold(unit.name)} at {where}. {note}".strip()
        form.confirm("confirm", prompt, "Put it here", lambda: view.after(unit, march).crop(ring))
    return march


def _outline(bounds: BaseGeometry, table: BaseGeometry, unit: Unit) -> Traces:
    drawn = partial(Area, side=unit.side)
    areas = [drawn(kind="range", outline=rim, holes=holes) for rim, holes in _polygons(bounds)]
    # The tint of an area that fills most of the table goes unnoticed, so the rest is marked.
    if (closed := table.difference(bounds)).area < bounds.area:
        areas += (
            drawn(kind="template", outline=rim, holes=holes, label="Not here")
            for rim, holes in _polygons(closed)
        )
    return Traces.of(*areas)


def _polygons(ground: BaseGeometry) -> Iterator[tuple[Ring, tuple[Ring, ...]]]:
    """The rim and the holes of each part."""
    for part in shapely.get_parts(ground):
        if not part.is_empty:
            rings = shapely.get_rings(part)
            rim, *holes = (tuple(point(*corner) for corner in ring.coords[:-1]) for ring in rings)
            yield rim, tuple(holes)

"""Area terrain: any part of a base within it is enough, for cover and for movement."""

from collections.abc import Iterator
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from bot.editions.battle import Battle
from bot.engine.scene import Terrain
from bot.tabletop.geometry import LEEWAY
from bot.tabletop.ground.layout import footprint
from bot.tabletop.ground.pieces import nature_of
from bot.tabletop.movement.marching import March
from bot.tabletop.sighting.sight import cover
from bot.tabletop.units import Model, Unit

AREA, GROUND = "area-terrain", "difficult-terrain"
# Each kind of difficult ground, by the word that its figures start with.
DIFFICULT = {"woods": "forest", "ruins": "ruins", "crater": "crater", "water": "water"}


class Shelter(NamedTuple):
    save: int
    name: str


def _touched(view: Battle, way: BaseGeometry, radius: float) -> Iterator[Terrain]:
    """Where the players agreed that a kind is not area terrain, the middle of the base counts."""
    rule = view.entry(AREA)
    for piece in view.ground.terrain:
        if word := DIFFICULT.get(piece.kind):
            reach = (radius - LEEWAY) * rule.number(f"{word}_is_area")
            if footprint(piece).dwithin(way, reach):
                yield piece


def cover_save(view: Battle, model: Model, firer: Model) -> Shelter | None:
    within = _touched(view, shapely.Point(model.at), model.radius)
    saves = [
        Shelter(view.figure(AREA, f"{DIFFICULT[piece.kind]}_save"), view.ground.name_of(piece))
        for piece in within
        if nature_of(piece).cover
    ]
    if not saves and cover(view.ground, model.at, firer.at):
        return Shelter(view.figure("cover-saves", "cover_save"), "cover")
    return min(saves, default=None)


def crossed(view: Battle, model: Model, march: March) -> list[Terrain]:
    """The difficult ground that a model meets as it keeps its place in a unit on the move."""
    (x, y), end = march.spots.get(model.id, model.at), march.path[-1]
    way = [(turn.x + x - end.x, turn.y + y - end.y) for turn in march.path]
    return list(_touched(view, shapely.LineString([way[0], *way]), model.radius))


def is_difficult(view: Battle, unit: Unit, march: March) -> bool:
    """Whether the way slows the unit. Those that it does not slow may find it dangerous."""
    on_foot = not view.has(unit, "fly", "beast") and not _is_driven(view, unit)
    return on_foot and any(crossed(view, model, march) for model in unit.living)


def is_sure_footed(view: Battle, unit: Unit) -> bool:
    return view.has(unit, "move through cover", "monster")


def endangered(view: Battle, unit: Unit, march: March, *, dropping: bool = False) -> list[Model]:
    """All difficult ground is dangerous to a unit that is `dropping` into it by deep strike."""
    if is_sure_footed(view, unit):
        return []
    if dropping or view.has(unit, "fly"):
        march = march.model_copy(update={"path": march.path[-1:]})
    hazards, fast = view.entry(AREA).play["dangerous"], dropping or _is_driven(view, unit)
    return [
        model
        for model in unit.living
        if any(fast or piece.title in hazards for piece in crossed(view, model, march))
    ]


def _is_driven(view: Battle, unit: Unit) -> bool:
    return view.has(unit, "vehicle", "biker", "cavalry") and not view.has(unit, "walker")

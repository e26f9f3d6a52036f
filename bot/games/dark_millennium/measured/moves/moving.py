"""Moves that are made, whether the models chose them or not."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import dist

import numpy as np

from bot.engine.scene import Area, Point
from bot.engine.state import enemy_of
from bot.games.dark_millennium.battle import Action, Battle
from bot.games.dark_millennium.measured import modifiers
from bot.games.dark_millennium.measured.damage import hazards
from bot.games.dark_millennium.measured.modifiers import stat
from bot.tabletop import templates
from bot.tabletop.geometry import (
    TOUCH,
    along,
    apart,
    bearing,
    circles,
    closest,
    clusters,
    gap,
    nearest_in,
    offset,
    point,
)
from bot.tabletop.movement.marching import March
from bot.tabletop.movement.room import Room
from bot.tabletop.units import Model, Unit

# How finely a thrown model's flight is followed.
STEP = 0.25


def paces(battle: Battle, models: Sequence[Model]) -> tuple[float, float]:
    """How far the slowest of them goes, at the usual pace and at its fastest."""

    def of(model: Model) -> tuple[float, float]:
        slowed = bool(battle.marked(model, "slowed"))
        if modifiers.is_vehicle(battle, model) and (speeds := battle.datafax(model).speeds):
            return (speeds[0], speeds[0]) if slowed else (speeds[1], speeds[2])
        move = stat(battle, model, "M")
        return move, move * (1 if slowed else battle.figure("running-and-charging", "multiple"))

    usual, fastest = zip(*map(of, models), strict=True)
    return min(usual), min(fastest)


def able_to_move(battle: Battle, unit: Unit) -> list[Model]:
    """A unit that a barrier has split moves its larger part."""
    able = [model for model in unit.living if not modifiers.why_still(battle, model)]
    parts: dict[tuple[bool, ...], list[Model]] = {}
    for model in able:
        side_of = tuple(templates.covers(barrier, model.at) for barrier in battle.barriers())
        parts.setdefault(side_of, []).append(model)
    return max(parts.values(), key=len, default=[])


def nearest_enemy(battle: Battle, models: Sequence[Model]) -> Model | None:
    enemies = battle.standing(enemy_of(battle.unit_of(models[0]).side))
    return closest(models, enemies)[1] if enemies else None


def why_not_go(battle: Battle, unit: Unit, *places: Point) -> str:
    """Shaken Marines head neither for the enemy nearest to them, nor for the one nearest there."""
    foes = [foe.at for foe in battle.enemies(unit.side)] if unit.shaken else []
    for place in places if foes else ():
        nearest = [min(foes, key=partial(dist, spot)) for spot in (unit.at, place)]
        if (np.subtract(nearest, unit.at) @ np.subtract(place, unit.at) > 0).any():
            return f"{unit.name} is shaken, and cannot move towards the enemy."
    return ""


def facing_the_enemy(
    battle: Battle, models: Sequence[Model], march: March, foe: Unit | None = None
) -> March:
    """Troops turn to this enemy or else the nearest, since they shoot only to their front."""
    ghosts = march.arrived(models)
    if modifiers.is_driven(battle, models[0]) or not (nearest := nearest_enemy(battle, ghosts)):
        return march
    towards = (foe or battle.unit_of(nearest)).at
    return march.model_copy(update={"facings": {g.id: bearing(g.at, towards) for g in ghosts}})


def tracks_of(battle: Battle, march: March) -> hazards.Tracks:
    """Each model's way, as it keeps its place in the formation."""

    def track(model: Model) -> list[Point]:
        shift = np.subtract(model.at, march.path[0])
        turns = (point(*(turn + shift)) for turn in march.path[1:-1])
        return [model.at, *turns, march.spots[model.id]]

    return {model: track(battle.model(model)) for model in march.spots}


def make(play: Action, march: March, tracks: hazards.Tracks | None = None) -> None:
    battle = play.state
    tracks = tracks or tracks_of(battle, march)
    models = [model for model in map(battle.model, march.spots) if model.alive]
    if not models:
        return
    march.apply(models)
    unit = battle.unit_of(models[0])
    if len(march.path) > 1:
        play.trace(march.arrow(unit.side))
    unit.hidden &= battle.in_cover(unit)
    for foe in battle.enemies(unit.side):
        if foe.hidden and apart(models, foe.living) <= TOUCH:
            foe.hidden = False
    _count_heads(battle, unit)
    hazards.cross(play, tracks)


def _count_heads(battle: Battle, unit: Unit) -> None:
    """Those that a power parts from their squad are astray until they are back with it."""
    by_a_power = battle.phase == "psychic" and unit.kind == "squad"
    if by_a_power or any(battle.marked(model, "astray") for model in unit.living):
        parted = strays(battle, unit)
        for model in unit.living:
            if model not in parted:
                battle.unmark(model, *battle.marked(model, "astray"))
            elif by_a_power and not battle.marked(model, "astray"):
                battle.mark(model, "astray")


def strays(battle: Battle, unit: Unit) -> list[Model]:
    """Its models that are out of coherency with its largest part."""
    body = max(clusters(circles(unit.living), battle.coherency(unit)), key=len)
    return [model for place, model in enumerate(unit.living) if place not in body]


def is_astray(battle: Battle, model: Model) -> bool:
    """Once the rest of its squad has fallen, it is the larger part itself."""
    return bool(battle.marked(model, "astray")) and model in strays(battle, battle.unit_of(model))


def blink(play: Action, march: March, start: Point) -> None:
    """A move that crosses nothing on the way."""
    flight = march.model_copy(update={"path": (start, march.path[-1])})
    make(play, flight, {model: [spot, spot] for model, spot in march.spots.items()})


def free_spot(battle: Battle, model: Model, wanted: Point) -> Point | None:
    """The nearest place where it can stand, even touching an enemy."""
    room = Room(battle.going([model]), wanted, 12, berth=0)
    bases = room.around(wanted, model.radius)
    free = room.free(bases, model.at)
    return point(*bases[free.argmax(), :2]) if free.any() else None


def flight(battle: Battle, model: Model, heading: float, distance: float) -> tuple[Point, bool]:
    """Where a straight throw ends, and whether something stopped it short."""
    going, goal = replace(battle.going([model]), portals=()), offset(model.at, heading, distance)
    places = [along(model.at, goal, n) for n in (*np.arange(STEP, distance, STEP), distance)]
    bases = np.array([(*place, model.radius) for place in places])
    free = Room(going, model.at, distance + model.radius, berth=0).free(bases, model.at)
    reached = len(places) if free.all() else int(free.argmin())
    return (model.at, *places)[reached], not free.all()


def put(play: Action, model: Model, at: Point) -> None:
    if at != model.at:
        spots, facings = {model.id: at}, {model.id: model.facing}
        make(play, March(path=(model.at, at), spots=spots, facings=facings))


def throw(play: Action, model: Model, heading: float, distance: float) -> tuple[bool, Model | None]:
    """Whether it ran into something, and the model if that was one."""
    battle = play.state
    end, stopped = flight(battle, model, heading, distance)
    put(play, model, end)
    ahead = model.model_copy(update={"at": offset(end, heading, STEP)})
    others = [other for other in battle.standing() if stopped and other is not model]
    met = closest([ahead], others)[1] if others else None
    return stopped, met if met and not gap(ahead, met) else None


def clear_of(battle: Battle, model: Model, area: Area) -> Point:
    """The nearest place just outside a template."""
    rim = templates.shape_of(area).buffer(model.radius + STEP).boundary
    return battle.ground.nearest_on_table(nearest_in(rim, model.at))

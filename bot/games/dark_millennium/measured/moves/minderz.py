"""A Warphead's Minderz never let go of him."""

from collections.abc import Iterator

import numpy as np

from bot.engine.scene import Point
from bot.games.dark_millennium.battle import Battle
from bot.games.dark_millennium.measured import modifiers
from bot.games.dark_millennium.measured.modifiers import has
from bot.tabletop.geometry import TOUCH, gap, offset, point
from bot.tabletop.movement.room import Room
from bot.tabletop.units import Model, Unit

# Degrees round from his front, in the order that they are tried.
TURNS = (150, 210, 90, 270, 180, 120, 240, 60, 300, 30, 330, 0)
# How far round him anything can be in their way.
ELBOW_ROOM = 9


def are_minderz(battle: Battle, unit: Unit) -> bool:
    return all(has(battle, model, "minder") for model in unit.living)


def charge_of(battle: Battle, unit: Unit) -> Unit | None:
    """The Warphead that this unit holds, if it is his Minderz and has not broken."""
    if unit.broken or not are_minderz(battle, unit):
        return None
    own = (psyker for psyker in battle.present_psykers(unit.side) if psyker.seat == unit.seat)
    return next((psyker for psyker in own if battle.psykers[psyker.id].nature.minded), None)


def follow(battle: Battle, moved: Unit) -> list[tuple[Model, Point]]:
    """If it is a Warphead, his Minderz close up on him. Each comes with the place that it left."""
    followers: list[tuple[Model, Point]] = []
    for unit in battle.on_table(moved.side) if moved.id in battle.psykers else ():
        if charge_of(battle, unit) is moved:
            battle.note_conduct(unit, pace=battle.conduct(moved).pace)
            followers += _gather(battle, unit, moved.living[0])
    return followers


def _gather(battle: Battle, minderz: Unit, warphead: Model) -> Iterator[tuple[Model, Point]]:
    held = modifiers.locked(battle)
    for minder in minderz.living:
        if minder.id in held or modifiers.why_still(battle, minder):
            continue
        if gap(minder, warphead) > TOUCH and (spot := _beside(battle, minder, warphead)):
            left, minder.at, minder.facing = minder.at, spot, warphead.facing
            yield minder, left


def _beside(battle: Battle, minder: Model, warphead: Model) -> Point | None:
    """Behind him if there is room, so that his powers have a clear way ahead.

    One who finds no place at his side stands as near as he can.
    """
    room = Room(battle.going([minder]), warphead.at, ELBOW_ROOM, berth=0)
    apart = warphead.radius + minder.radius + TOUCH / 2
    spots = [offset(warphead.at, warphead.facing + turn, apart) for turn in TURNS]
    touching = [(*spot, minder.radius) for spot in spots]
    bases = np.vstack([touching, room.around(warphead.at, minder.radius)])
    free = room.free(bases, minder.at)
    return point(*bases[free.argmax(), :2]) if free.any() else None

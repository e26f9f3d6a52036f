"""A charge as it strikes home: who meets whom, base to base."""

from collections.abc import Iterator, Sequence
from math import dist

import numpy as np

from bot.tabletop.geometry import (
    LEEWAY,
    TOUCH,
    Floats,
    along,
    circles,
    closest,
    distances,
    gaps,
)
from bot.tabletop.movement.formation import Formation, Reach
from bot.tabletop.movement.routes import Going
from bot.tabletop.units import Model

# The nearest foe may be walled in, so this many pairs of charger and foe are tried.
MOST_APPROACHES = 6
TURNS = np.radians(np.arange(0, 360, 15))


def approaches(
    going: Going, chargers: Sequence[Model], victims: Sequence[Model], allowance: float
) -> Iterator[tuple[int, Reach]]:
    """Each charger who could lead the way, and the path that brings it to a foe."""
    apart = gaps(circles(chargers), circles(victims))
    for pair in np.argsort(apart, axis=None, kind="stable")[:MOST_APPROACHES].tolist():
        lead, met = divmod(pair, len(victims))
        if apart[lead, met] > allowance + LEEWAY and not going.portals:
            return
        start, foe = chargers[lead].at, victims[met].at
        touching = chargers[lead].radius + victims[met].radius
        route = going.route(start, [foe])
        if dist(route[-1], foe) <= touching + TOUCH:
            way = (start, *(turn for turn in route[1:] if dist(turn, foe) > touching + TOUCH))
            path = (*way, along(foe, way[-1], touching))
            if (spare := allowance - going.cost(path)) >= -LEEWAY:
                yield lead, Reach(going, path, spare)


def pile_in(
    unit: Formation, lead: int, victims: Sequence[Model], enemies: Floats, chargers: int
) -> bool:
    """Each charger who can meets a foe, and the rest follow. False if none finds room.

    The first so many models are the chargers, and the others stay where they are.
    """
    foes, attackers = circles(victims), np.zeros(len(victims))
    placed = list(range(chargers, len(unit.models)))
    for base in unit.bases:
        unit.room.take(base)
    for place in _outwards(unit.bases[:chargers], lead):
        model = unit.models[place]
        unit.lift(place)
        tries = unit.open_to(place, _contacts(model, foes))
        tries = tries[unit.beyond(tries, placed) == 0] if placed else tries
        if len(tries):
            met = gaps(tries, foes).argmin(axis=1)
            best = np.lexsort((distances(tries, model.at), attackers[met]))[0]
            attackers[met[best]] += 1
        elif placed:
            tries = unit.around(place, closest([model], victims)[1].at)
            tries = tries[(gaps(tries, enemies) > TOUCH).all(axis=1)]
            tries = np.vstack([tries, unit.bases[place]])
            best = unit.beyond(tries, placed).argmin()
        else:
            return False
        unit.put(place, tries[best])
        unit.draw_in(place, placed or [place])
        placed.append(place)
    return bool(attackers.any())


def _outwards(bases: Floats, first: int) -> list[int]:
    """Each row after its nearest neighbour, so that a unit never has to part."""
    apart, order = gaps(bases, bases), [first]
    while len(order) < len(bases):
        apart[:, order[-1]] = np.inf
        order.append(int(apart[order].min(axis=0).argmin()))
    return order


def _contacts(model: Model, foes: Floats) -> Floats:
    """The places in which this base touches each foe, starting from the nearest."""
    x, y, radius = foes.T[:, :, None]
    turns, apart = np.arctan2(model.at.y - y, model.at.x - x) + TURNS, radius + model.radius
    across, down = (x + apart * np.cos(turns)).ravel(), (y + apart * np.sin(turns)).ravel()
    return np.column_stack([across.round(2), down.round(2), np.full(len(down), model.radius)])

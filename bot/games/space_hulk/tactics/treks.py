"""The AP between a model and the objective, with nobody in the way."""

from collections import defaultdict
from functools import lru_cache
from heapq import heappop, heappush
from itertools import product

from bot.engine.scene import Square
from bot.games.space_hulk.hulk import Hulk, Model
from bot.games.space_hulk.maps.compass import FACINGS
from bot.games.space_hulk.maps.missions import Mission
from bot.games.space_hulk.moves.ground import Ground, Pose


@lru_cache(maxsize=64)
def treks(
    mission: Mission, kit: str, closed: frozenset[Square], wrecked: tuple[Square, ...]
) -> dict[Pose, int]:
    """From each pose. A closed door counts for one, however it is got past."""
    empty, found = Hulk(mission=mission, wrecked=[*wrecked]), dict[Pose, int]()
    ground = Ground(empty, Model(id=0, label="", kit=kit, side=0))
    leads_to = defaultdict[Pose, list[tuple[int, Pose]]](list)
    for at, facing in product(empty.deck.floor, FACINGS):
        for [stride] in ground.moves(at, facing, 0):
            door = stride.to != at and stride.to in closed
            leads_to[stride.to, stride.facing].append((stride.cost + door, (at, facing)))
    queue = [(0, pose) for pose in sorted(product(empty.deck.objective, FACINGS))]
    while queue:
        cost, pose = heappop(queue)
        if pose not in found:
            found[pose] = cost
            for more, before in leads_to[pose]:
                heappush(queue, (cost + more, before))
    return found

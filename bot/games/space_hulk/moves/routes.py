"""Where a model can get to, and the cheapest way there."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from bot.engine.scene import Square
from bot.games.space_hulk.hulk import Hulk, Model
from bot.games.space_hulk.maps.compass import FACINGS
from bot.games.space_hulk.maps.deck import FAR
from bot.games.space_hulk.moves.ground import Ground, Pose, Stride
from bot.games.space_hulk.unseen.sight import clear


class Route(NamedTuple):
    cost: int
    strides: tuple[Stride, ...]


def routes(hulk: Hulk, model: Model, points: int) -> dict[Pose, Route]:
    """Each pose in which it could end a move. A route is the same whatever the points."""
    return dict(explore(hulk, model, points))


def explore(hulk: Hulk, model: Model, points: int) -> Iterator[tuple[Pose, Route]]:
    """The cheapest first, and no further than the caller reads."""
    ground, order = Ground(hulk, model), count()
    queue: list[tuple[int, tuple[int, int], int, int, tuple[Stride, ...]]] = []
    seen: set[tuple[Square, int, int]] = set()

    def extend(
        cost: int, turns: int, strides: tuple[Stride, ...], more: tuple[Stride, ...]
    ) -> None:
        last = more[-1]
        cost += last.cost + (more[0].cost if len(more) > 1 else 0)
        turns = ground.turns_after(turns, last)
        if cost <= points and (last.to, last.facing, turns) not in seen:
            strides += more
            heappush(queue, (cost, _awkwardness(model, strides), next(order), turns, strides))

    if model.at:
        seen.add((model.at, model.facing, model.turns_made))
        for move in ground.moves(model.at, model.facing, model.turns_made):
            extend(0, model.turns_made, (), move)
    elif model.entry and not model.done:
        for stride in ground.way_in():
            extend(0, model.turns_made, (), (stride,))
    found = {(model.at, way) for way in (FACINGS if model.hidden else [model.facing])}
    while queue:
        cost, _, _, turns, strides = heappop(queue)
        _, at, facing, _ = strides[-1]
        if (at, facing, turns) in seen:
            continue
        seen.add((at, facing, turns))
        # Once its activation is over, even a free turn needs an action paid in command points.
        ends = (cost or not model.done) and ground.can_stop(at, "Bypass door" not in ground.costs)
        if ends and (at, facing) not in found and _faithful(hulk, model, at):
            found.add((at, facing))
            yield (at, facing), Route(cost, strides)
        for move in ground.moves(at, facing, turns):
            extend(cost, turns, strides, move)


def _awkwardness(model: Model, strides: tuple[Stride, ...]) -> tuple[int, int]:
    """Of routes that cost the same, it takes one where it looks ahead, then the straightest."""
    at, blind, length, turns = model.at or strides[0].to, 0, 0, False
    for action, to, facing, _ in strides:
        blind += action in ("Sideways", "Backward")
        length += 1 + abs(to.x - at.x) + abs(to.y - at.y)
        at, turns = to, turns or facing != model.facing
    # One that never turns is backing away, with its eyes on the enemy.
    return blind * turns, length


def _faithful(hulk: Hulk, model: Model, square: Square) -> bool:
    """A model whose partner fell stays beside the body, or in sight of it, unless cut off."""
    if not (body := model.mourns) or not model.at:
        return True
    deck, doors, here = hulk.deck, {*hulk.closed}, model.at
    revived = (f.square for f in hulk.friends(model) if f.profile.key == model.profile.unit.partner)
    body = next(revived, body)
    steps = hulk.steps_to(body)
    if steps[here] == FAR:
        return True
    if model.has("vigil"):
        return square == here if model.stands_vigil() else steps[square] < steps[here]
    if clear(deck, here, body, doors):
        return clear(deck, square, body, doors)
    return steps[square] <= steps[here]

"""The single steps and turns that are open to a model."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.engine.scene import Square
from bot.games.space_hulk.hulk import Hulk, Model
from bot.games.space_hulk.maps.compass import FACINGS, HALF, QUARTER, turned
from bot.games.space_hulk.maps.deck import FAR, Deck
from bot.games.space_hulk.unseen.sight import shunned

# By the way of the step, counted from the model's facing.
STEPS = ("Forward", "Forward", "Sideways", *["Backward"] * 3, "Sideways", "Forward")

TURN, ABOUT_TURN, DOOR = "Turn 90°", "Turn 180°", "Door"


class Stride(NamedTuple):
    """One action of a move. For a door, `to` is the door and the model stays put."""

    action: str
    to: Square
    facing: int
    cost: int


Pose = tuple[Square, int]


def cramped(deck: Deck, model: Model, square: Square) -> bool:
    return model.has("massive") and square not in deck.rooms and square not in deck.junctions


class Ground:
    """The board as it lies for one model."""

    def __init__(self, hulk: Hulk, model: Model) -> None:
        self.hulk, self.model, self.deck = hulk, model, hulk.deck
        self.costs, self.traits = model.profile.costs, model.profile.unit.traits
        others = [other for other in hulk.aboard() if other.id != model.id]
        self.taken = {other.square for other in others}
        self.solid = {other.square for other in others if not self._passes(other)}
        self.solid |= {*hulk.wrecked}
        self.closed, self.burning = {*hulk.closed}, {square for square, _ in hulk.fires}
        self.hidden, self.most_turns = model.hidden, hulk.stat(model, "quarter_turns", FAR)
        # Two free quarter turns must not make up an about-turn that has a cost.
        self.one_free_turn = self.costs.get(TURN) == 0 < self.costs.get(ABOUT_TURN, 0)
        self._shunned: dict[Square, bool] = {}

    def _passes(self, other: Model) -> bool:
        friend = other.side == self.model.side
        yields = "get-out-of-my-way" in self.traits or bool(other.mourns and other.has("vigil"))
        return "squeeze-past" in self.traits or (friend and yields)

    def admits(self, start: Square | None, end: Square) -> bool:
        """Doors aside."""
        if end in self.solid:
            return False
        if end in self.burning and start not in self.burning and "fireproof" not in self.traits:
            return False
        if start and start.x != end.x and start.y != end.y:
            # Cutting a corner would leave a Massive model facing a wall for good.
            if "massive" in self.traits and not {start, end} <= self.deck.rooms:
                return False
            corners = (Square(start.x, end.y), Square(end.x, start.y))
            if all(
                c not in self.deck.floor or c in self.solid or c in self.closed for c in corners
            ):
                return False
        if "blip" in self.traits and end not in self._shunned:
            self._shunned[end] = bool(shunned(self.hulk, self.model, [end]))
        return not self._shunned.get(end)

    def can_stop(self, square: Square, opened: bool = False) -> bool:
        return square not in self.taken and (opened or square not in self.closed)

    def moves(self, at: Square, facing: int, turns: int) -> Iterator[tuple[Stride, ...]]:
        costs = self.costs
        if not cramped(self.deck, self.model, at) and turns < self.most_turns:
            for action, by in ((TURN, QUARTER), (TURN, -QUARTER), (ABOUT_TURN, HALF)):
                if action in costs:
                    cost = costs[ABOUT_TURN if self.one_free_turn and turns else action]
                    yield (Stride(action, at, turned(facing, by), cost),)
        for way, to in self.deck.around[at].items():
            if self.admits(at, to):
                for before, after in self._swivels(facing, way):
                    action = "Forward" if self.hidden else STEPS[(way - before) % len(STEPS)]
                    if action in costs:
                        yield from self._through(Stride(action, to, after, costs[action]), facing)

    def turns_after(self, turns: int, stride: Stride) -> int:
        """What becomes of `Model.turns_made`."""
        if self.most_turns < FAR:
            return turns + (stride.action == TURN)
        return int(self.one_free_turn and not stride.cost)

    def _swivels(self, facing: int, way: int) -> list[tuple[int, int]]:
        """Its facing during a step, and after it."""
        if "cloak" in self.traits:
            return [(facing, way if way in FACINGS else facing)]
        if "nimble" not in self.traits:
            return [(facing, facing)]
        aside = (turned(facing, QUARTER), turned(facing, -QUARTER))
        return [(facing, facing), *((facing, new) for new in aside), *((new, new) for new in aside)]

    def _through(self, step: Stride, facing: int) -> Iterator[tuple[Stride, ...]]:
        if step.to not in self.closed or "servo-arm" in self.traits:
            yield (step,)
        elif "Bypass door" in self.costs:
            yield (step._replace(cost=self.costs["Bypass door"]),)
        elif (
            DOOR in self.costs
            and step.action == "Forward"
            and (step.facing == facing or self.hidden)
        ):
            yield (Stride(DOOR, step.to, facing, self.costs[DOOR]), step)

    def way_in(self) -> Iterator[Stride]:
        square = self.deck.entrance(self.model.entry)
        if self.admits(None, square):
            inward = self.deck.downhill(square, self.hulk.to_objective)
            yield Stride("Forward", square, inward, self.hulk.figure("reinforcements", "entry_ap"))

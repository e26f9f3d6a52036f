"""Where the computer would like each model to stand."""

from collections.abc import Callable
from functools import cached_property

from bot.engine.scene import Square
from bot.engine.state import enemy_of
from bot.games.space_hulk.actions.action import Action
from bot.games.space_hulk.actions.common import can_watch
from bot.games.space_hulk.combat.guns import figure, ready
from bot.games.space_hulk.combat.overwatch import lane
from bot.games.space_hulk.hulk import Hulk, Model
from bot.games.space_hulk.maps.compass import apart, beside, in_arc
from bot.games.space_hulk.maps.deck import FAR
from bot.games.space_hulk.moves.ground import Pose, cramped
from bot.games.space_hulk.moves.routes import routes
from bot.games.space_hulk.points import commands, true_profile
from bot.games.space_hulk.profiles import weapon
from bot.games.space_hulk.tactics.spacing import squeezed
from bot.games.space_hulk.tactics.treks import treks
from bot.games.space_hulk.turn.verdict import is_vital
from bot.games.space_hulk.unseen.sight import clear, fire_arc, obstacles

# An enemy this many steps away can strike next turn.
NEAR = 7
# The squares that a boarder gains in a turn, and the AP that it can count on for them.
PACE, MARCH = 3, 3.5
# More escorts than this in front of the leader would fill the objective, and shut it out.
VANGUARD = 4
# Each in steps of progress.
FACING_THE_WAY, FACING_THE_FOE, STRIKING, EXPOSED, THRIFT = 0.6, 2.5, 6.0, 2.5, 0.01


class Outlook:
    def __init__(self, view: Hulk, side: int) -> None:
        self.view, self.side, self.deck = view, side, view.deck
        self.boarding = side == view.boarders
        self.foes = view.aboard(enemy_of(side))
        self.to_foes, self.to_objective = view.to_enemy(side), view.to_objective
        vital = [m for m in view.aboard(side) if self.vital(m) and not self._one_of_many(m)]
        self.leader = min(vital, key=lambda m: self.to_objective[m.square], default=None)
        self.understudies = len(vital) - 1

    @cached_property
    def lanes(self) -> set[Square]:
        return {square for foe in self.foes for square in lane(self.view, foe)}

    @cached_property
    def hurried(self) -> bool:
        left = self.view.mission.turns - self.view.turn - (self.view.mission.objective == "analyse")
        leader = self.leader
        return (
            leader is not None and self.trek(leader, (leader.square, leader.facing)) > MARCH * left
        )

    @cached_property
    def crowded(self) -> bool:
        return sum(self.in_front(m.square) for m in self.view.aboard(self.side)) >= VANGUARD

    @cached_property
    def wary(self) -> bool:
        """Defenders keep out of the lanes until there are enough of them, or it is too late."""
        steps = self.to_objective
        nearest = min((steps[foe.square] for foe in self.foes), default=FAR)
        return nearest > NEAR + PACE and len(self.view.aboard(self.side)) < len(self.foes)

    @cached_property
    def unscreened(self) -> dict[Square, int]:
        """The enemy's steps to each square, with the leader's escorts in their way."""
        escorts = {m.square for m in self.view.aboard(self.side) if not self.leads(m)}
        sources = (square for square, steps in self.to_foes.items() if not steps)
        return self.deck.spread(sources, self.deck.floor.keys() - escorts - {*self.view.wrecked})

    def trek(self, model: Model, pose: Pose) -> int:
        closed, wrecked = frozenset(self.view.closed), tuple(self.view.wrecked)
        return treks(self.view.mission, model.kit, closed, wrecked).get(pose, FAR)

    def in_front(self, square: Square) -> bool:
        """Of the leader."""
        steps = self.to_objective
        return self.leader is not None and steps[square] < steps[self.leader.square]

    def threat(self, model: Model) -> int:
        return self.to_foes.get(self.view.where(model), FAR)

    def leads(self, model: Model) -> bool:
        """It carries the mission, so the command points are its own."""
        return self.leader is not None and model.id == self.leader.id

    def breaks_through(self, model: Model) -> bool:
        """Time is short, and it stands between the leader and an enemy."""
        if not (self.hurried and model.at and self.in_front(model.at)):
            return False
        steps = self.to_objective
        return any(0 < steps[model.at] - steps[foe.square] <= NEAR for foe in self.foes)

    def vital(self, model: Model) -> bool:
        return self.boarding and is_vital(self.view, model)

    def _one_of_many(self, model: Model) -> bool:
        """It is one of the many that a horde needs, and so leads nobody."""
        guns = true_profile(self.view, model).weapons
        return not commands(self.view, self.side) and not any(weapon(g).blasts for g in guns)

    def hunts(self, model: Model) -> bool:
        """It goes for the enemy, as a horde's boarder does if it cannot harm the objective."""
        if not self.boarding:
            return True
        spare = not (self.leader or model.hidden or self.vital(model))
        return spare and self._one_of_many(model) and bool(self.to_foes)

    def goal(self, model: Model) -> dict[Square, int]:
        if self.hunts(model):
            return self.to_foes
        if self.leads(model):
            return self.to_objective
        # Escorts make for the far corner, which leaves the way in clear.
        return self.view.steps_to(
            max(self.deck.objective, key=self.deck.steps_from(self.deck.start).__getitem__)
        )

    def reserve(self, model: Model) -> int:
        """The AP to keep for overwatch or dodging."""
        costs = model.profile.costs
        if self.threat(model) > NEAR + PACE or model.done:
            return 0
        if "Dodge" in costs:
            return 2 * costs["Dodge"]
        wary = (
            self.boarding
            and not self.hurried
            and not self.leads(model)
            and can_watch(self.view, model)
        )
        # Slow Overwatch is not worth holding up the line for.
        rapid = any("overwatch" in weapon(gun).traits for gun in model.profile.weapons)
        return costs.get("Overwatch", 0) * (wary and rapid)

    def fights_uncloaked(self, model: Model) -> bool:
        if "drone" in true_profile(self.view, model).unit.traits:
            return False
        return self.threat(model) <= NEAR or self.to_objective[model.square] <= PACE

    def clears_the_way(self, model: Model, action: Action) -> bool:
        """Whether it opens or breaks a door that lies ahead."""
        if not model.at or "Door" in model.profile.costs or "Bypass door" in model.profile.costs:
            return False
        door = beside(model.at, self.deck.downhill(model.at, self.goal(model)))
        at_door = action.aim.at == door if action.aim else action.kind == "batter"
        return door in self.view.closed and at_door

    def best_move(self, model: Model, points: int) -> Pose | None:
        if (
            self.leads(model)
            and model.at in self.deck.objective
            and self.view.mission.objective == "analyse"
        ):
            return None
        found = routes(self.view, model, max(0, points - self.reserve(model)))
        goal = self.goal(model)
        rated = {
            pose: self._appeal(model, pose, goal, points - route.cost) - THRIFT * route.cost
            for pose, route in found.items()
        }
        now = self._appeal(model, (model.at, model.facing), goal, points) if model.at else -FAR
        pose = max(rated, key=rated.__getitem__, default=None)
        return pose if pose and rated[pose] > now else None

    def _appeal(self, model: Model, pose: Pose, goal: dict[Square, int], points: int) -> float:
        square, facing = pose
        deck, threat = self.deck, self.to_foes.get(square, FAR)
        leading = self.leads(model) and not model.hidden
        appeal: float = -self.trek(model, pose) if leading else -goal.get(square, 0)
        overtakes = self.in_front(square) and not self.in_front(self.view.where(model))
        if overtakes and self.crowded and not self.leads(model):
            return -FAR
        if model.hidden:
            return appeal - STRIKING * squeezed(self.view, model, square)
        ahead = beside(square, facing)
        onward = goal.get(ahead, FAR) < goal.get(square, 0)
        appeal += FACING_THE_WAY * onward - STRIKING * (cramped(deck, model, square) and not onward)
        towards = self.to_foes.get(ahead, FAR) < threat
        if not self.hunts(model):
            if self.leads(model):
                cautious = not (self.hurried or self.understudies)
                exposed = self.unscreened.get(square, FAR) < NEAR and cautious
                barred = threat <= 2 and self._in_sights(model, pose, self.in_front)
                appeal += FACING_THE_WAY * (ahead in deck.objective) + FACING_THE_FOE * barred
                return appeal - STRIKING * exposed
            # One that turns back in the leader's corridor stops the whole line.
            blocking = self.in_front(square) and square not in deck.rooms and not onward
            watchful = towards and threat <= NEAR and not (self.hurried or blocking)
            return appeal + FACING_THE_FOE * watchful
        if threat == 1 and towards and points and "Close assault" in model.profile.costs:
            return appeal + STRIKING
        if points and self._in_sights(model, pose):
            return appeal + STRIKING + points
        return appeal - EXPOSED * (square in self.lanes and self.wary)

    def _in_sights(self, model: Model, pose: Pose, wanted: Callable[[Square], bool] = bool) -> bool:
        square, facing = pose
        guns = [gun for gun in model.profile.weapons if ready(self.view, model, gun)]
        reach = max((figure(self.view, gun, "range") for gun in guns), default=0)
        return any(
            apart(square, foe.square) <= reach
            and wanted(foe.square)
            and self.deck.lines(square, foe.square)
            and in_arc(square, facing, foe.square, fire_arc(model))
            and clear(self.deck, square, foe.square, obstacles(self.view, [model]))
            for foe in self.foes
        )

"""A whole move, taken one stride at a time and stopped by anything new."""

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.scene import Arrow, Point, Square
from bot.engine.state import Seat, enemy_of
from bot.engine.steps import Effect, Question, Step
from bot.games.space_hulk.combat.melee import helpless
from bot.games.space_hulk.hulk import Deed, Game, Hulk, Model
from bot.games.space_hulk.maps.compass import FACINGS, HALF, facing_to, middle, turned
from bot.games.space_hulk.moves.ground import DOOR, Ground, Pose, Stride
from bot.games.space_hulk.moves.reactions import aftermath
from bot.games.space_hulk.moves.routes import Route, routes
from bot.games.space_hulk.moves.strides import FreeShot, destination, stand, take
from bot.games.space_hulk.points import open_points
from bot.games.space_hulk.unseen.blips import Spot
from bot.games.space_hulk.unseen.sight import sees


def walk(play: Game, model: Model, route: Route) -> None:
    last, start = route.strides[-1], [model.at] if model.at else []
    verb = "turns at" if last.to == model.at else "heads for"
    play.announce("moved", f"{model.label} {verb} {destination(model, last)}.")
    news = play.state.news
    play.then(Walk(model=model.id, side=model.side, strides=route.strides, news=news, trail=start))


class Walk(Step, tag="sh.walk"):
    model: int
    side: int
    strides: tuple[Stride, ...]
    news: int
    trail: list[Square]

    def run(self, play: Game) -> None:
        hulk = play.state
        model = hulk.models.get(self.model)
        if model and self.strides and self._may_go_on(hulk, model):
            stride = self.strides[0]
            moved = stride.action != DOOR and stride.to != model.at
            rest = {"strides": self.strides[1:], "trail": self.trail + [stride.to] * moved}
            # A free turn is no action, so it draws no fire.
            answer = [Spot(), FreeShot(model=model.id), *aftermath(model, moved)]
            stray = [Stray(side=enemy_of(model.side), model=model.id)] * (
                moved and model.has("hidden-agenda")
            )
            play.then(*(answer if stride.cost else [Spot()]), *stray, self.model_copy(update=rest))
            take(play, model, stride)
            return
        if model and model.at and not Ground(hulk, model).can_stop(model.at):
            free = hulk.vacant(model.at)
            model.at = next((square for square in reversed(self.trail) if square in free), free[0])
        if model and self.strides:
            where = f" at {stand(model, model.at, model.facing)}" if model.at else ""
            play.announce("halted", f"{model.label} stops{where}.")
        if self.trail:
            play.trace(Arrow(kind="move", path=_path(self.trail), side=self.side))

    def _may_go_on(self, hulk: Hulk, model: Model) -> bool:
        ground, stride = Ground(hulk, model), self.strides[0]
        passing = model.at is not None and not ground.can_stop(model.at)
        if helpless(hulk, model) or hulk.achieved or (hulk.news != self.news and not passing):
            return False
        # A reaction may have worked the door ahead.
        shut = stride.to in hulk.closed
        if stride.action == DOOR:
            return shut
        barred = shut and not (model.has("servo-arm") or model.has("squeeze-past"))
        return stride.to == model.at or (ground.admits(model.at, stride.to) and not barred)


def _path(trail: list[Square]) -> tuple[Point, ...]:
    return tuple(map(middle, trail if len(trail) > 1 else trail * 2))


class Advance(Deed, tag="sh.advance"):
    """Move as near to a square as its own AP allow, or as far from it."""

    goal: Square
    away: bool = False

    def do(self, play: Game, model: Model) -> None:
        if route := approach(play.state, model, self.goal, self.away):
            walk(play, model, route)


def approach(hulk: Hulk, model: Model, goal: Square, away: bool = False) -> Route | None:
    steps, sign = hulk.steps_to(goal), -1 if away else 1
    found = {} if helpless(hulk, model) else routes(hulk, model, open_points(hulk, model))

    def astray(square: Square, facing: int) -> bool:
        """Short of the goal it should face onwards, and at the goal the way that it came in."""
        if square == goal:
            return found[square, facing].strides[-1].action != "Forward"
        return facing != hulk.deck.downhill(square, steps)

    def rank(pose: Pose) -> tuple[int, bool, int]:
        return sign * steps[pose[0]], not away and astray(*pose), found[pose].cost

    best = min(found, key=rank, default=None)
    gains = best and (not model.at or sign * steps[best[0]] < sign * steps[model.at])
    return found[best] if best and gains else None


class Stray(Question, tag="sh.stray"):
    """Hidden Agenda: at a junction where no friend sees him, the enemy picks his way."""

    model: int

    def run(self, play: Game) -> None:
        hulk = play.state
        model = hulk.models.get(self.model)
        if not model or model.at not in hulk.deck.junctions or "led-astray" in model.flags:
            return
        alone = not any(sees(hulk, friend, model.square) for friend in hulk.friends(model))
        if alone and len(self.ways(hulk, model)) > 1:
            play.ask(self)

    def ways(self, hulk: Hulk, model: Model) -> list[int]:
        """Every way but back."""
        sides = (near for near in hulk.deck.sides(model.square) if near not in hulk.wrecked)
        ways = (facing_to(model.square, near) for near in sides)
        return [way for way in ways if way != turned(model.facing, HALF)]

    def task(self, view: Hulk) -> str:
        return f"choose which way {view.models[self.model].label} wanders"

    def answer(self, view: Hulk, seat: Seat, form: Form) -> Effect:
        model = view.models[self.model]
        options = [Option(FACINGS[w], FACINGS[w].title(), w) for w in self.ways(view, model)]
        way = form.choice("way", f"{model.name} is alone at a junction. Which way?", options)

        def wander(play: Game) -> None:
            goal = model.square
            while (onward := view.deck.around[goal].get(way)) and onward not in view.wrecked:
                goal = onward
            model.flags.append("led-astray")
            play.state.news += 1
            play.announce("astray", f"{model.name} wanders off {FACINGS[way]}.")
            steps, found = view.steps_to(goal), routes(view, model, open_points(view, model))
            ahead = [at for at, to in found if to == way and steps[at] <= steps[model.square]]
            if ahead:
                walk(play, model, found[min(ahead, key=steps.__getitem__), way])

        return wander

"""Moving several models towards one square, with each one's cost shown first."""

from collections.abc import Iterator

from bot.engine.fields import Option, Subset
from bot.engine.form import IN_A_MENU, Form
from bot.engine.scene import Scene, Square, Traces
from bot.engine.steps import Effect
from bot.engine.wording import bold
from bot.games.space_hulk.hulk import Game, Hulk, Model
from bot.games.space_hulk.maps.compass import name
from bot.games.space_hulk.moves.ground import DOOR
from bot.games.space_hulk.moves.routes import Route, explore
from bot.games.space_hulk.moves.strides import destination
from bot.games.space_hulk.moves.walking import Advance, approach
from bot.games.space_hulk.points import open_points, pay
from bot.games.space_hulk.views.captions import model_option
from bot.games.space_hulk.views.picture import route_arrow, scene
from bot.games.space_hulk.views.pointing import ask_square, landmarks


def marchers(view: Hulk, models: list[Model]) -> list[Model]:
    """Those that can leave their square, or that may once a friend has made way."""
    walkers = [m for m in models if open_points(view, m)][:IN_A_MENU]
    return walkers if any(any(_steps(view, model)) for model in walkers) else []


def _steps(view: Hulk, model: Model) -> Iterator[Square]:
    found = explore(view, model, open_points(view, model))
    return (square for (square, _), _ in found if square != model.at)


def _goal(view: Hulk, group: list[Model], form: Form) -> Square:
    """A square that at least one of them can get nearer to."""
    reach = [(model.at, {*_steps(view, model)}) for model in group]

    def why_not(goal: Square) -> str:
        steps = view.steps_to(goal)
        gains = any(not at or steps[s] < steps[at] for at, squares in reach for s in squares)
        return f"None of them can get any nearer to {name(goal)}." * (not gains)

    starts, ends = [at for at, _ in reach], {s for _, squares in reach for s in squares}
    places = [p for p in landmarks(view) if p.value not in starts and not why_not(p.value)]
    places = places or [Option(name(square), name(square), square) for square in sorted(ends)]
    prompt = "Towards what? Each goes as far as its AP allow, saving none for overwatch."
    return ask_square(view, form, "to", prompt, places, why_not)


def several(view: Hulk, models: list[Model], form: Form) -> Effect:
    options = [model_option(view, model) for model in models]
    group = form.subset("group", "Who moves?", options, offers_none=False)
    if not any(any(_steps(view, model)) for model in group):
        prompt = "Who moves? Pick at least one whose way is clear."
        form.show(Subset("group", prompt, options, offers_none=False))
    goal = _goal(view, group, form)
    steps = view.steps_to(goal)
    group.sort(key=lambda model: steps[view.where(model)])
    _preview(view, list(_rehearsed(view, group, goal)), form)
    return lambda play: play.then(*(March(model=m.id, goal=goal, news=view.news) for m in group))


def _rehearsed(
    view: Hulk, group: list[Model], goal: Square
) -> Iterator[tuple[Model, Route | None]]:
    """Each one's route, round those who went before it, if nothing new happens."""
    models = {key: model.model_copy() for key, model in view.models.items()}
    trial = view.model_copy(update={"models": models})
    for model in group:
        double = models[model.id]
        if route := approach(trial, double, goal):
            pay(trial, double, route.cost)
            double.at = route.strides[-1].to
            opened = {s.to for s in route.strides if s.action == DOOR or model.has("servo-arm")}
            trial.closed = [door for door in trial.closed if door not in opened]
        yield model, route


def _preview(view: Hulk, plan: list[tuple[Model, Route | None]], form: Form) -> None:
    moves = [(model, route) for model, route in plan if route]
    lines = [f"{bold(model.name)} {_leg(model, route)}" for model, route in plan]
    total = sum(route.cost for _, route in moves)

    def sketch() -> Scene:
        return scene(view).crop(Traces.of(*(route_arrow(*move) for move in moves)))

    prompt = "\n".join(["They go in this order, and stop at anything new.", *lines])
    form.confirm("go", prompt, f"Go, for {total} AP in all", sketch)


def _leg(model: Model, route: Route | None) -> str:
    if not route:
        return "can get no nearer."
    return f"to {destination(model, route.strides[-1])}: {route.cost} AP."


class March(Advance, tag="sh.march"):
    """One of a group. The rest wait for the player once something new has happened."""

    news: int

    def do(self, play: Game, model: Model) -> None:
        if play.state.news == self.news:
            super().do(play, model)

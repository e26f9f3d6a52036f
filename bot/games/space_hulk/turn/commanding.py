"""One model's part in a turn: what it does and, for a move, its facing."""

from collections.abc import Callable
from functools import partial

from bot.engine.fields import Choice, Option, Place, quoted
from bot.engine.form import Form
from bot.engine.scene import Point, Scene, Square, Traces
from bot.engine.steps import Effect
from bot.engine.wording import bold
from bot.games.space_hulk.actions.action import Action
from bot.games.space_hulk.actions.offers import actions
from bot.games.space_hulk.hulk import Hulk, Model
from bot.games.space_hulk.maps.compass import FACINGS, name, read_square
from bot.games.space_hulk.maps.deck import FAR
from bot.games.space_hulk.moves.ground import Pose
from bot.games.space_hulk.moves.routes import Route, routes
from bot.games.space_hulk.moves.walking import walk
from bot.games.space_hulk.points import budget, own_points, price
from bot.games.space_hulk.turn.volleys import order_action
from bot.games.space_hulk.views.captions import describe, model_option
from bot.games.space_hulk.views.picture import close_up, route_arrow, scene
from bot.refusal import Refusal

Rest = Callable[[Form], Effect]


def _action_option(view: Hulk, model: Model, action: Action) -> Option[Rest]:
    aim, detail = action.aim, action.summary(view, model)
    short = budget(view, model) < action.cost
    why_not = f"That costs {action.cost}, and {model.label} has {budget(view, model)}." * short
    synonyms = (aim.key, f"shoot {aim.key}") if aim else ()
    rest = partial(order_action, view, model, action)
    # Shots at doors and empty sections are many, and seldom wanted.
    featured = not aim or bool(aim.target) or aim.key == "objective"
    return Option(action.key, action.label, rest, detail, why_not, synonyms, featured=featured)


def fire(view: Hulk, models: list[Model], form: Form) -> Effect:
    """The way in for /shoot."""
    aimed = {model.id: [a for a in actions(view, model) if a.aim] for model in models}
    armed = {m.id for m in models if any(a.cost <= budget(view, m) for a in aimed[m.id])}
    if not armed:
        raise Refusal("Nobody has a shot to take: each needs a target in sight, and the points.")
    firers = [
        model_option(view, m, f"{m.label} has no shot to take." * (m.id not in armed))
        for m in models
    ]
    model = form.choice("firer", "Who shoots?", firers)
    options = [_action_option(view, model, action) for action in aimed[model.id]]
    return form.choice("target", f"What does {model.name} shoot at?", options)(form)


def command(view: Hulk, model: Model, form: Form) -> Effect:
    points = budget(view, model)
    found = routes(view, model, points)
    cheapest: dict[Square, int] = {}
    for (square, _), route in found.items():
        cheapest.setdefault(square, route.cost)
    deeds = actions(view, model)
    options = [_action_option(view, model, action) for action in deeds]
    own = own_points(view, model)
    reach = [square for square, cost in cheapest.items() if cost <= (own or points)]

    if ahead := _furthest_ahead(view, model, reach):
        goal = "objective" if model.side == view.boarders else "enemy"
        rest = partial(_move, view, model, found, ahead, None)
        detail = f"{name(ahead)} · {price(view, model, cheapest[ahead])}"
        # The key names the square, since how far it gets may rest on secret points.
        key = f"towards-{name(ahead)}"
        options.append(Option(key, f"Towards the {goal}", rest, detail, featured=True))
    # By name, to be found from the picture. What takes command points comes last.
    for square in sorted(cheapest, key=lambda s: (s != model.at, cheapest[s] > own, s)):
        here, cost = square == model.at, price(view, model, cheapest[square])
        label = "Turn on the spot" if here else name(square)
        rest = partial(_move, view, model, found, square, None)
        options.append(Option(name(square), label, rest, cost, featured=here))

    def parse(typed: str) -> Rest:
        if not (place := read_square(typed)):
            return Choice("to", "", options).read(typed)
        square, way = place
        if square not in view.deck.floor:
            raise Refusal(f"{quoted(typed)} is not a square of this deck.")
        if square not in cheapest or (way is not None and not model.hidden and place not in found):
            spare = price(view, model, points) if points else "no points"
            raise Refusal(f"{model.label} cannot get to {quoted(typed)} with {spare}.")
        return partial(_move, view, model, found, square, way)

    prompt = f"{bold(model.name)}, {describe(view, model)}. Pick an action, or a square to go to."
    size = Point(view.deck.width, view.deck.depth)
    in_play = [model.at, *reach, *(action.aim.at for action in deeds if action.aim)]
    sketch = partial(close_up, view, [square for square in in_play if square], cheapest)
    return form.place(Place("to", prompt, options, parse, size, sketch=sketch))(form)


def _furthest_ahead(view: Hulk, model: Model, squares: list[Square]) -> Square | None:
    steps = view.way_ahead(model.side)
    now = steps.get(model.at, FAR) if model.at else FAR
    return min((s for s in squares if steps.get(s, FAR) < now), key=steps.__getitem__, default=None)


def _move(
    view: Hulk, model: Model, found: dict[Pose, Route], square: Square, way: int | None, form: Form
) -> Effect:
    options = [
        Option(FACINGS[facing], f"Face {FACINGS[facing]}", route, price(view, model, route.cost))
        for (at, facing), route in found.items()
        if at == square and (model.hidden or way in (None, facing))
    ]
    if model.hidden:
        options = [Option("go", "Go", options[0].value, options[0].detail)]

    def sketch() -> Scene:
        return scene(view).crop(Traces.of(route_arrow(model, options[0].value)))

    asked = "turns which way" if square == model.at else f"to {name(square)}"
    route = form.choice("facing", f"{model.name} {asked}?", options, sketch)
    return lambda play: walk(play, model, route)

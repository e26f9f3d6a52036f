"""The board and its free tokens, which go wherever a player says."""

from itertools import count, pairwise
from math import dist
from typing import NoReturn

from bot.engine.fields import Option, Place
from bot.engine.form import Form
from bot.engine.play import Play
from bot.engine.scene import Arrow, Point, Traces
from bot.engine.state import Seat
from bot.engine.steps import Effect
from bot.engine.wording import bold
from bot.games.open_table.menus import Use, choose_use
from bot.games.open_table.table import LONGEST_NAME, OpenTable
from bot.refusal import Refusal
from bot.tabletop import templates
from bot.tabletop.battlefield import towards_enemy
from bot.tabletop.by_hand import placing
from bot.tabletop.by_hand.measuring import Tape, Template, blast
from bot.tabletop.geometry import offset
from bot.tabletop.ground.generator import empty_table
from bot.tabletop.ground.layout import CELL, UNIT_NAMES
from bot.tabletop.places.directions import EXAMPLES, Directions
from bot.tabletop.units import Profile, Unit, models_for

MOST_TOKENS = 60
# In cells.
USUAL_TOKEN, WIDEST_TOKEN = 1 / 3, 2
TURNS = {"Turn left": -90, "Turn right": 90, "Turn about": 180}
BLASTS = {"in": (1, 1.5, 2.5, 3), "cm": (3, 6, 12)}


def no_tokens(view: OpenTable) -> str:
    return "" if view.units else "There is no token on the board. /open token adds one."


def not_cleared(view: OpenTable) -> str:
    return "The table can be changed only while no token is on it." if view.units else ""


def use_tokens(view: OpenTable, seat: Seat, form: Form) -> Effect:
    uses = (
        Use("remove", "Remove a token", _remove, no_tokens(view)),
        Use("add", "Add a token", _add),
    )
    return choose_use(view, seat, form, f"Tokens on the board: {len(view.units)}.", uses)


def move_token(view: OpenTable, seat: Seat, form: Form) -> Effect:
    token, ground = _ask_token(view, seat, form, "unit"), view.ground
    route, start = _ask_route(view, form, token), token.at
    path = (start, *route.waypoints)
    distance = sum(dist(*leg) for leg in pairwise(path))
    facing = token.facing if route.facing is None else route.facing

    def move(play: Play[OpenTable]) -> None:
        [model] = play.state.units[token.id].members
        model.at, model.facing = path[-1], facing
        name, side = bold(token.name), token.side
        if distance:
            play.trace(Arrow(kind="move", path=path, side=side))
            did = f"moved {name} {ground.length(distance)} to {ground.cell_of(model.at)}"
            did += "" if route.facing is None else f", facing {facing}°"
        else:
            play.trace(templates.ring(start, 0, side=side))
            did = f"turned {name} to face {facing}°"
        play.announce("moved", f"{seat.name} {did}.")

    return move


def choose_table(view: OpenTable, seat: Seat, form: Form) -> Effect:
    units = [Option(unit, name.capitalize(), unit) for unit, name in UNIT_NAMES.items()]
    unit = form.choice("measure", "Measured in what?", units)
    across, down = placing.USUAL_SIZES[0]
    bare = empty_table(across * CELL[unit], down * CELL[unit], unit)
    return placing.choose_layout(view.model_copy(update={"layout": bare}), seat, form)


def measure(view: OpenTable, seat: Seat, form: Form) -> NoReturn:
    ground = view.ground
    blasts: dict[str, Template] = {
        f"Radius {ground.length(radius)}": blast(radius) for radius in BLASTS[ground.unit]
    }
    Tape(view, blasts, lambda token: {}, lambda token, other: ()).measure(seat, form)


def unseat(play: Play[OpenTable], seat: Seat) -> None:
    table = play.state
    table.units = {key: token for key, token in table.units.items() if token.seat != seat.id}
    table.traces = Traces()


def _ask_token(view: OpenTable, seat: Seat, form: Form, field: str) -> Unit:
    tokens = sorted(view.units.values(), key=lambda token: token.side != seat.side)
    options = [token.option(view.ground.cell_of(token.at)) for token in tokens]
    return form.choice(field, "Which token?", options)


def _ask_route(view: OpenTable, form: Form, token: Unit) -> Directions:
    ground = view.ground
    strides = (round(stride * ground.inch) for stride in placing.STRIDES)
    options = [
        Option(f"{stride} forward", f"{ground.length(stride)} forward", Directions((to,)))
        for stride in strides
        if ground.holds(to := offset(token.at, token.facing, stride))
    ]
    options += [
        Option(label.lower(), label, Directions((), (token.facing + angle) % 360))
        for label, angle in TURNS.items()
    ]
    prompt = f"Where does {bold(token.name)} go? Give {EXAMPLES}; “facing east” turns it."
    read = view.guide(token.side, token.at, token.facing).read
    # A token can go anywhere, so the picture is of the whole table.
    size = Point(ground.width, ground.depth)
    return form.place(Place("to", prompt, options, read, size, sketch=view.scene))


def _add(view: OpenTable, seat: Seat, form: Form) -> Effect:
    if len(view.units) >= MOST_TOKENS:
        raise Refusal(f"The board holds {MOST_TOKENS} tokens at most.")
    ground, taken = view.ground, {token.name.casefold() for token in view.units.values()}
    usual = next(f"Token {number}" for number in count(1) if f"token {number}" not in taken)
    name = form.text("token", "What is it called?", LONGEST_NAME, usual)
    if name.casefold() in taken:
        raise Refusal(f"There is a token called {bold(name)} already. Give this one another name.")
    at = placing.ask_place(view, form, f"Where does {bold(name)} stand?", seat.side, None)
    width = USUAL_TOKEN * ground.cell
    if "size" in form.answers:
        prompt = f"How many {UNIT_NAMES[ground.unit]} across?"
        width = form.number("size", prompt, 1, int(WIDEST_TOKEN * ground.cell))

    def add(play: Play[OpenTable]) -> None:
        key, profiles = play.state.new_id(), (Profile(radius=width / 2),)
        [model] = models_for(key, profiles)
        model.at, model.facing = at, towards_enemy(seat.side)
        play.state.units[key] = Unit(
            id=key,
            seat=seat.id,
            side=seat.side,
            name=name,
            kind="squad",
            points=0,
            profiles=profiles,
            members=[model],
            placed=True,
        )
        play.trace(templates.ring(at, 0, side=seat.side))
        play.announce("token", f"{seat.name} put {bold(name)} at {ground.cell_of(at)}.")

    return add


def _remove(view: OpenTable, seat: Seat, form: Form) -> Effect:
    token = _ask_token(view, seat, form, "token")

    def remove(play: Play[OpenTable]) -> None:
        del play.state.units[token.id]
        play.state.traces = Traces()
        text = f"{seat.name} removed {bold(token.name)} from {view.ground.cell_of(token.at)}."
        play.announce("token", text, shows_board=True)

    return remove

"""The moves that set the table: choosing a layout, changing terrain and placing units."""

from collections.abc import Callable
from math import dist
from typing import Any

from bot.engine.fields import Option, Place
from bot.engine.form import Form
from bot.engine.play import Play
from bot.engine.scene import Arrow, Point, Traces
from bot.engine.state import Seat
from bot.engine.steps import Effect
from bot.engine.system import Move, always, before_the_start, once_started
from bot.engine.wording import bold
from bot.refusal import Refusal
from bot.tabletop.battlefield import Battlefield, stand
from bot.tabletop.by_hand.scenery import Scenery, ask_size
from bot.tabletop.geometry import offset
from bot.tabletop.ground.generator import PIECES, Roll, empty_table, generate
from bot.tabletop.ground.layout import Layout, ready_made
from bot.tabletop.places.directions import EXAMPLES

# In inches.
STRIDES = (4, 8)
# In cells.
USUAL_SIZES = ((8, 8), (12, 8), (16, 8))
SHORTEST_SIDE, LONGEST_SIDE = 4, 24


def ask_place(view: Battlefield, form: Form, prompt: str, side: int, start: Point | None) -> Point:
    ground, guide = view.ground, view.guide(side, start)
    strides = (round(stride * ground.inch) for stride in STRIDES if start)
    ahead = {stride: offset(guide.start, guide.facing, stride) for stride in strides}
    options = [
        Option(f"{stride} forward", f"{ground.length(stride)} forward", to)
        for stride, to in ahead.items()
        if ground.holds(to)
    ]
    options.append(Option("centre", "Centre", ground.middle))
    prompt = f"{prompt} Give {EXAMPLES}."
    return form.place(Place("to", prompt, options, guide.place, ground.extent, sketch=view.scene))


def move_unit(view: Battlefield, seat: Seat, form: Form) -> Effect:
    # Powers push enemy models about, so either side's units may be moved.
    units = sorted(view.units.values(), key=lambda unit: unit.side != seat.side)
    options = [unit.option() for unit in units if unit.alive]
    if not options:
        raise Refusal("There are no units to move. /army use brings some.")
    unit = form.choice("unit", "Which unit?", options)
    start = unit.at if unit.placed else None
    to = ask_place(view, form, f"Where does {bold(unit.name)} stand?", unit.side, start)

    def move(play: Play[Battlefield]) -> None:
        stand(unit, to, view.ground.inch)
        if start:
            play.trace(Arrow(kind="move", path=(start, to), side=unit.side))
        distance = f" {view.ground.length(dist(start, to))}" if start else ""
        text = f"{seat.name} moved {bold(unit.name)}{distance} to {view.ground.cell_of(to)}."
        play.announce("moved", text, shows_board=True)

    return move


def change_terrain(view: Battlefield, seat: Seat, form: Form) -> Effect:
    ground, did = Scenery(view, seat.side, form).ask()
    _preview(view, form, ground, "The table would look like this.", "Make the change")

    def apply(play: Play[Battlefield]) -> None:
        play.state.layout = ground
        play.announce("terrain", f"{seat.name} {did}.", shows_board=True)

    return apply


def choose_layout(view: Battlefield, seat: Seat, form: Form) -> Effect:
    """A move for before the start, as it takes every unit off the table."""
    table = _ask_table(view, form)

    def lay_out(play: Play[Battlefield]) -> None:
        ground = play.state.layout = table(play.roll)
        for unit in play.state.units.values():
            unit.placed = False
        text = f"{seat.name} laid out {bold(ground.title)}, {ground.size}."
        play.announce("layout", text, shows_board=True)

    return lay_out


def _ask_table(view: Battlefield, form: Form) -> Callable[[Roll], Layout]:
    unit = view.ground.unit
    options: list[Option[Layout | str]] = [
        Option(key, layout.title, layout, layout.size)
        for key, layout in ready_made(view.terrain_book).items()
        if layout.unit == unit
    ]
    options += [Option("random", "Random terrain", "random"), Option("empty", "Open ground", "")]
    chosen = form.choice("layout", "Which table?", options)
    if isinstance(chosen, Layout):
        _preview(view, form, chosen, f"{bold(chosen.title)}, {chosen.size}.", "Use this table")
        return lambda roll: chosen
    width, depth = _ask_size(view.ground, form)
    if not chosen:
        return lambda roll: empty_table(width, depth, unit)
    if worlds := [
        Option(key, view.entry(key).title, lay) for key, lay in view.generators().items()
    ]:
        lay = form.choice("world", "On what kind of world?", worlds)
        return lambda roll: lay(roll, empty_table(width, depth, unit))
    densities = [Option(density, density.capitalize(), density) for density in PIECES]
    density = form.choice("density", "How much terrain?", densities)
    return lambda roll: generate(roll, width, depth, unit, density, view.terrain_book)


def _ask_size(ground: Layout, form: Form) -> tuple[float, float]:
    sizes = [(across * ground.cell, down * ground.cell) for across, down in USUAL_SIZES]
    options: list[Option[tuple[float, float] | None]] = [
        Option(f"{width:g}x{depth:g}", ground.measures(width, depth), (width, depth))
        for width, depth in sizes
    ]
    size = form.choice("size", "How big?", [*options, Option("other", "Another size", None)])
    least, most = SHORTEST_SIDE * ground.cell, LONGEST_SIDE * ground.cell
    return size or ask_size(form, ground, least, most, most)


def _preview(view: Battlefield, form: Form, ground: Layout, prompt: str, label: str) -> None:
    changed = view.model_copy(update={"layout": ground, "traces": Traces()})
    form.confirm("confirm", prompt, label, changed.scene)


def _on_own_table(view: Battlefield) -> str:
    instead = "On this table, /move gives orders, and /adjust puts a unit anywhere."
    return instead if view.measured else once_started(view)


TABLE_MOVES: tuple[Move[Any], ...] = (
    Move("layout", "Choose the table", choose_layout, before_the_start, on_board=True),
    Move("terrain", "Change the terrain", change_terrain, always, on_board=True),
    Move("place", "Move a unit", move_unit, _on_own_table, on_board=True),
)

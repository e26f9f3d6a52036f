"""Asking where a battlezone's counter goes, and when to ask where units stand."""

from collections.abc import Callable, Sequence

from bot.engine.fields import Option, Place, Sketch
from bot.engine.form import Form
from bot.engine.scene import Point
from bot.engine.state import enemy_of
from bot.games.battlezones.warzone import Warzone
from bot.tabletop.places.directions import EXAMPLES


def ask_place(
    view: Warzone,
    form: Form,
    question: str,
    options: Sequence[Option[Point]],
    typed: Callable[[str], Point],
    name: str = "to",
    sketch: Sketch | None = None,
) -> Point:
    prompt, ground = f"{question} Tap a place, or type {EXAMPLES}.", view.ground
    size = ground.extent
    return form.place(Place(name, prompt, options, typed, size, sketch=sketch or view.scene))


def in_turn(view: Warzone, count: int) -> dict[int, int]:
    """The side that places each of so many counters, by its number."""
    return {n + 1: enemy_of(view.first) if n % 2 else view.first for n in range(count)}

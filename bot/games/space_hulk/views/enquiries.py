"""Looking at the deck in private, and measuring on it."""

from typing import NoReturn

from bot.dice.faces import counted
from bot.engine.fields import Choice, Option
from bot.engine.form import Form
from bot.engine.scene import Arrow, Scene, Traces
from bot.engine.state import Seat
from bot.engine.steps import Effect
from bot.engine.wording import bold
from bot.games.space_hulk.hulk import Hulk
from bot.games.space_hulk.maps.compass import apart, middle
from bot.games.space_hulk.maps.deck import FAR
from bot.games.space_hulk.unseen.sight import clear, obstacles
from bot.games.space_hulk.views.picture import scene
from bot.games.space_hulk.views.pointing import ask_square


def measure(view: Hulk, seat: Seat, form: Form) -> Effect:
    start = ask_square(view, form, "from", "From which model or square?")
    end = ask_square(view, form, "to", "To which model or square?")
    line = "clear" if clear(view.deck, start, end, obstacles(view)) else "blocked"
    steps = view.steps_to(start)[end]
    walk = counted(steps, "straight step") if steps < FAR else "no way on foot"
    text = f"Range {bold(apart(start, end))}, {walk}. The line is {bold(line)}."
    tape = Traces.of(Arrow(kind="measure", path=(middle(start), middle(end))))
    _show(form, text, scene(view).crop(tape))


def own_view(view: Hulk, seat: Seat, form: Form) -> Effect:
    _show(form, "The deck as your side sees it.", scene(view))


def _show(form: Form, text: str, picture: Scene) -> NoReturn:
    again: list[Option[None]] = [Option("again", "Show it again", None)]
    form.show(Choice("shown", text, again, sketch=lambda: picture))

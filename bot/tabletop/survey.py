"""Who is in, near or across a piece of ground: measured, or else asked of the players."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.play import Play
from bot.engine.scene import Point, Terrain
from bot.engine.state import Seat
from bot.engine.steps import Effect, Question
from bot.engine.wording import bold, listed
from bot.tabletop.battlefield import Battlefield
from bot.tabletop.geometry import LEEWAY, circles
from bot.tabletop.ground.layout import Layout, footprint
from bot.tabletop.ground.pieces import counts_as
from bot.tabletop.modes import OWN
from bot.tabletop.units import Model, Unit

# Gives those of a unit's models that are where a rule means.
Measure = Callable[[Unit], Sequence[Model]]
# Says whether a unit is there. A `Measure` will do.
Test = Callable[[Unit], object]


def pieces_of(ground: Layout, *keys: str) -> list[Terrain]:
    """Those that are, or count as, any of these entries."""
    return [p for p in ground.terrain if any(key in keys for key in counts_as(p))]


def shapes(pieces: Iterable[Terrain]) -> list[BaseGeometry]:
    return list(map(footprint, pieces))


def inside(ground: Sequence[BaseGeometry], models: Sequence[Model]) -> list[Model]:
    """By the middle of each base."""
    return [m for m in models if any(shapely.intersects_xy(shape, *m.at) for shape in ground)]


def near(
    ground: Sequence[BaseGeometry],
    models: Sequence[Model],
    reach: float = 0,
    path: Sequence[Point] = (),
) -> list[Model]:
    """Those within reach now, or at any time on the path by which their unit has just come."""
    if not (ground and models):
        return []
    bases = circles(models)
    way = np.subtract(path, path[-1]) if path[1:] else np.zeros((2, 2))
    trails = shapely.linestrings(way + bases[:, None, :2])
    apart = shapely.distance(np.array(ground, object)[:, None], trails).min(axis=0) - bases[:, 2]
    close = apart <= (reach + LEEWAY if reach else -LEEWAY)
    return [models[place] for place in np.flatnonzero(close).tolist()]


class Surveyor:
    """The measured table answers by itself."""

    def __init__(self, view: Battlefield, form: Form) -> None:
        self.view, self.form = view, form

    def units(self, name: str, prompt: str, units: Sequence[Unit], found: Test) -> list[Unit]:
        return [unit for unit in units if found(unit)]

    def models(self, name: str, prompt: str, units: Sequence[Unit], found: Measure) -> list[Model]:
        return [model for unit in units for model in found(unit)]

    def count(self, name: str, prompt: str, unit: Unit, found: Measure) -> Sequence[Model]:
        return found(unit)


class OwnSurveyor(Surveyor):
    def units(self, name: str, prompt: str, units: Sequence[Unit], found: Test) -> list[Unit]:
        options = [unit.option(self.view.side_name(unit.side)) for unit in units]
        return self.form.subset(name, prompt, options)

    def models(self, name: str, prompt: str, units: Sequence[Unit], found: Measure) -> list[Model]:
        return [
            model
            for unit in self.units(name, prompt, units, found)
            for model in self._last(f"{name}-{unit.id}", f"How many of {unit.name}?", unit, 1)
        ]

    def count(self, name: str, prompt: str, unit: Unit, found: Measure) -> Sequence[Model]:
        return self._last(name, prompt, unit, 0)

    def _last(self, name: str, prompt: str, unit: Unit, least: int) -> list[Model]:
        """The last on the list, which spares a leader."""
        asked = unit.models > least
        return unit.living[::-1][
            : self.form.number(name, prompt, least, unit.models) if asked else least
        ]


def _is_unseen(view: Battlefield) -> bool:
    return view.mode == OWN


def survey(view: Battlefield, form: Form) -> Surveyor:
    return OwnSurveyor(view, form) if _is_unseen(view) else Surveyor(view, form)


class Survey(Question, tag="survey"):
    """Who is in these situations, kept in `surveyed` until it is next asked. A table that can
    be measured needs none, and skips it."""

    situations: tuple[str, ...]
    # The ids of the units that a situation can concern, where that is not all of them.
    among: dict[str, list[int]] = {}
    # What counts as being in them, where their names do not say.
    meaning: str = ""

    def run(self, play: Play[Battlefield]) -> None:
        if self.situations and _is_unseen(play.state):
            play.ask(self.model_copy(update={"side": play.state.spokesman(self.side)}))

    def task(self, view: Battlefield) -> str:
        return "say where units stand"

    def answer(self, view: Battlefield, seat: Seat, form: Form) -> Effect:
        def known(situation: str) -> str:
            return listed(unit.name for unit in view.on_table() if view.was_found(unit, situation))

        def asking(question: str) -> str:
            return " ".join(filter(None, (question, self.meaning, "Until now:")))

        changed = list(self.situations)
        lines = (f"{bold(_headed(one))}: {known(one)}" for one in changed)
        noted = "\n".join([asking("Where do the units stand on your table?"), *lines])
        if len(changed) > 1:
            options = [Option(f"s{n}", _headed(one), one) for n, one in enumerate(changed)]
            prompt = f"{noted}\nPick each that has changed, to name its units, or else tap None."
            changed = form.subset("changed", prompt, options)
        elif any(view.was_found(unit, changed[0]) for unit in view.on_table()):
            changed *= form.whether("changed", noted, "It has changed", "Nothing has changed")
        found = {
            one: survey(view, form).units(
                f"units{self.situations.index(one)}",
                asking(f"Which units are {bold(one)}?") + f" {known(one)}.",
                [unit for unit in view.on_table() if unit.id in self.among.get(one, [unit.id])],
                bool,
            )
            for one in changed
        }

        def note(play: Play[Battlefield]) -> None:
            for situation, units in found.items():
                play.state.surveyed[situation] = [unit.id for unit in units]
                play.announce("survey", f"{_headed(situation)}: {listed(u.name for u in units)}.")
            if not found:
                play.announce("survey", f"{seat.name} said that nothing has changed.")

        return note


def _headed(situation: str) -> str:
    return situation[0].upper() + situation[1:]

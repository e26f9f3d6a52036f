"""Measuring without acting: range, sight and cover, and what a template would cover."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, NoReturn

from bot.dice.faces import counted
from bot.engine.fields import Choice, Offer, Option, Place, Sketch
from bot.engine.form import Form
from bot.engine.scene import Area, Arrow, Point, Traces
from bot.engine.state import Seat
from bot.engine.wording import bold, listed
from bot.tabletop import templates
from bot.tabletop.battlefield import Battlefield
from bot.tabletop.geometry import closest, gap
from bot.tabletop.ground.layout import INCH
from bot.tabletop.places.directions import EXAMPLES
from bot.tabletop.sighting.sight import cover
from bot.tabletop.units import Model, Unit

ARTICLE = re.compile(r"^\s*(?:to\s+)?the\s+", re.I)
# A template as it is laid by a model, at or towards a place.
Template = Callable[[Model, Point], Area]


def blast(radius: float) -> Template:
    return lambda source, place: templates.blast(place, radius)


class End(NamedTuple):
    """A unit, or a bare point as a model with no base."""

    name: str
    models: Sequence[Model]
    unit: Unit | None = None


@dataclass(frozen=True)
class Tape:
    view: Battlefield
    templates: Mapping[str, Template]
    # The distances that matter to a unit, by name.
    ranges: Callable[[Unit], Mapping[str, float]]
    # What the game has to add about one unit against another.
    remarks: Callable[[Unit, Unit], Sequence[str]]
    # The names of the templates that a building stops.
    stopped: Collection[str] = ()

    def measure(self, seat: Seat, form: Form) -> NoReturn:
        start = self._end(form, "from", "Measure from where?", seat.side, None, self.view.scene)
        sketch = partial(self.view.showing, self._rings(start))
        end = self._end(form, "to", f"From {bold(start.name)} to where?", seat.side, start, sketch)
        near, far = closest(start.models, end.models)
        options = [Option(name, name, name) for name in self.templates]
        label = self.view.ground.length(gap(near, far))
        lines = list(self._findings(start, end, near, far))
        marks: list[Area | Arrow] = [Arrow(kind="measure", path=(near.at, far.at), label=label)]
        if "template" in form.answers:
            name = form.choice("template", "Lay which template?", options)
            marks.append(area := self.templates[name](near, end.unit.at if end.unit else far.at))
            lines.append(self._covered(area, near, name in self.stopped))
        sketch = partial(self.view.showing, Traces.of(*marks))
        form.show(Choice("template", "\n".join(lines), options, sketch=sketch))

    def _end(
        self, form: Form, name: str, prompt: str, side: int, start: End | None, sketch: Sketch
    ) -> End:
        view = self.view
        units = sorted(view.on_table(), key=lambda unit: (unit.side == side) == bool(start))
        options = [
            Option(f"u{unit.id}", unit.name, End(unit.name, unit.living, unit))
            for unit in units
            if not (start and unit is start.unit)
        ]
        guide = view.guide(side, start.models[0].at if start else None)

        def spot(place: Point) -> End:
            point = Model(id=0, profile=0, radius=0, wounds=1, at=place)
            return End(f"{view.ground.cell_of(place)} ({place.x:g},{place.y:g})", [point])

        def typed(text: str) -> End:
            offer = Offer(name, prompt, options)
            named = next(filter(offer.matching, (text, ARTICLE.sub("", text))), "")
            return offer.option(named).value if named else spot(guide.place(text))

        options.append(Option("centre", "Centre", spot(view.ground.middle)))
        prompt = f"{prompt} Pick a unit, or type {EXAMPLES}."
        return form.place(Place(name, prompt, options, typed, view.ground.extent, sketch=sketch))

    def _rings(self, start: End) -> Traces:
        if not start.unit:
            return Traces.of(templates.ring(start.models[0].at, 0))
        at, side, length = start.unit.at, start.unit.side, self.view.ground.length
        names: dict[float, list[str]] = {}
        for name, reach in self.ranges(start.unit).items():
            names.setdefault(reach, []).append(name)
        return Traces.of(
            *(templates.ring(at, r, f"{n[0]} {length(r)}", side) for r, n in names.items())
        )

    def _findings(self, start: End, end: End, near: Model, far: Model) -> list[str]:
        view, distance = self.view, gap(near, far)
        inches = distance / view.ground.inch
        other = f'{inches:.1f}"' if view.ground.unit == "cm" else f"{inches * INCH['cm']:.0f} cm"
        seen = view.sight().visible(start.models, end.models)
        if not seen:
            sight = "No line of sight."
        else:
            share = (
                f"{len(seen)} of {len(end.models)} in sight" if len(end.models) > 1 else "In sight"
            )
            watcher, nearest = closest(start.models, seen)
            keywords = view.keywords(end.unit) if end.unit else frozenset()
            shelter = cover(view.ground, nearest.at, watcher.at, keywords)
            sight = f"{share}, {f'in {shelter} cover' if shelter else 'in the open'}."
        remarks = self.remarks(start.unit, end.unit) if start.unit and end.unit else ()
        apart = bold(view.ground.length(distance))
        return [f"{start.name} to {end.name}: {apart} ({other}).", sight, *remarks]

    def _covered(self, area: Area, source: Model, is_stopped: bool) -> str:
        others = [model for model in self.view.standing() if model is not source]
        under = templates.under(area, others)
        covered = self.view.exposed(area, others) if is_stopped else under
        parts = []
        for unit in dict.fromkeys(one.model.unit for one in covered):
            own = [one.wholly for one in covered if one.model.unit == unit]
            parts.append(
                f"{self.view.units[unit].name} ({sum(own)} wholly, {own.count(False)} partly)"
            )
        shielded = len(under) - len(covered)
        aside = f" A building shields {counted(shielded, 'model')} under it." if shielded else ""
        return f"The template covers {listed(parts) if parts else 'nobody'}.{aside}"

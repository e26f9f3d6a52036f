"""Choosing where a power's template falls, with a preview of whom it would reach."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import dist, inf

from bot.engine.fields import Option, Place
from bot.engine.form import Form
from bot.engine.scene import Area, Point, Traces
from bot.engine.state import enemy_of
from bot.engine.wording import bold
from bot.games.dark_millennium import cards
from bot.games.dark_millennium.battle import Battle
from bot.games.dark_millennium.measured import modifiers
from bot.games.dark_millennium.measured.powers import reach, victims
from bot.games.dark_millennium.psychic.casts import Aim
from bot.refusal import Refusal
from bot.tabletop import templates
from bot.tabletop.geometry import along, apart, bearing, gap_to, offset
from bot.tabletop.places.directions import EXAMPLES
from bot.tabletop.units import Model, Unit

UNITS_OFFERED = 8
# How far off the place is that stands for straight ahead.
A_WAY_OFF = 5


def around(view: Battle, form: Form, origin: Model, power: str, force: int) -> Aim:
    side, furthest = view.unit_of(origin).side, reach.reach_of(view, power, force)
    reached = victims.around(view, power, origin, furthest)
    if cards.power(power).aim == "around":
        ring = templates.ring(origin.at, origin.radius + furthest, view.title(power), side)
        _confirm(view, form, power, ring, reached)
    return Aim.on(origin, _enemies(view, side, reached))


def on_a_spot(view: Battle, form: Form, caster: Unit, power: str) -> Aim:
    places = Places(view, caster, power, reach.reach_of(view, power))
    spot = places.ask(form, "target", "Where does")
    area = reach.circle(view, power, spot, caster.side)
    return _laid(view, form, places.nearest_caster(spot), power, area)


def at_both_ends(view: Battle, form: Form, caster: Unit, power: str) -> Aim:
    places = Places(view, caster, power, reach.reach_of(view, power))
    one = places.ask(form, "target", "Where does one end of")
    other = replace(places, taken=one).ask(form, "other-end", "Where does the other end of")
    return Aim(origin=places.nearest_caster(one).id, spots=(one, other))


def ahead(view: Battle, form: Form, caster: Unit, power: str) -> Aim:
    places = Places(view, caster, power, inf)
    towards = places.ask(form, "target", "Which way does")
    origin = places.nearest_caster(towards)
    heading = bearing(origin.at, towards)
    start = offset(origin.at, heading, origin.radius)
    area = reach.ahead(view, power, start, heading, caster.side)
    return _laid(view, form, origin, power, area, heading)


def _laid(view: Battle, form: Form, origin: Model, power: str, area: Area, heading: int = 0) -> Aim:
    reached = [one.model for one in victims.under(view, power, area, origin.at)]
    brief = _confirm(view, form, power, area, reached)
    enemies = _enemies(view, area.side, reached)
    return Aim.on(origin, enemies, area=area, heading=heading, brief=brief)


def _enemies(view: Battle, side: int, models: Sequence[Model]) -> list[Model]:
    return [model for model in models if view.unit_of(model).side != side]


def _confirm(view: Battle, form: Form, power: str, area: Area, reached: Sequence[Model]) -> bool:
    """Whether its caster wants it gone once it has struck."""
    rule, enemies = cards.power(power), len(_enemies(view, area.side, reached))
    would = "could, at its longest," if reach.is_rolled(view, power) else "would"
    own = f" and {len(reached) - enemies} of your own" if not rule.spares_friends else ""
    prompt = f"{bold(view.title(power))} {would} reach {enemies} of the enemy{own}."
    options = [Option("brief", "Cast it, then put it out", True)] if rule.may_be_brief else []
    options.append(Option("yes", "Cast it", False))
    return form.choice("confirm", prompt, options, partial(view.showing, Traces.of(area)))


@dataclass
class Places:
    """Where a caster may point. With no limit, a place gives only a direction."""

    view: Battle
    caster: Unit
    power: str
    limit: float
    # Where the first of two ends is.
    taken: Point | None = None

    def ask(self, form: Form, name: str, asking: str) -> Point:
        view, caster = self.view, self.caster
        furthest = reach.reach_of(view, self.power)
        radius, label = furthest + caster.living[0].radius, view.ground.length(furthest)
        how_far = f"at most {label}" if reach.is_rolled(view, self.power) else label
        prompt = (
            f"{asking} {bold(view.title(self.power))} go? It reaches {how_far}. "
            f"Tap a place, or type {EXAMPLES}."
        )
        ring = Traces.of(templates.ring(caster.at, radius, label, caster.side))
        options = [
            *self._units(furthest),
            Option("ahead", "Straight ahead", self._straight_ahead()),
        ]
        sketch = partial(view.showing, ring)
        return form.place(
            Place(name, prompt, options, self._typed, view.ground.extent, sketch=sketch)
        )

    def nearest_caster(self, place: Point) -> Model:
        return min(self.caster.living, key=lambda model: gap_to(model, place))

    def _why_not(self, place: Point) -> str:
        view, origin = self.view, self.nearest_caster(place)
        away, length = gap_to(origin, place), view.ground.length
        if self.limit == inf:
            return "" if away else "Give a place to aim at, away from the caster."
        if place == self.taken:
            return "Its first end is there."
        machines = (model for model in view.standing() if modifiers.is_vehicle(view, model))
        if cards.power(self.power).aim == "gate" and any(gap_to(m, place) <= 0 for m in machines):
            return f"{view.title(self.power)} cannot stand on a vehicle."
        if away > self.limit:
            title = view.title(self.power)
            return f"That is {length(away)} away, and {title} reaches {length(self.limit)}."
        return "No power crosses the edge of a dome." if view.divides(origin.at, place) else ""

    def _typed(self, text: str) -> Point:
        caster = self.caster
        place = self.view.guide(caster.side, caster.at, caster.facing).place(text)
        if why_not := self._why_not(place):
            raise Refusal(why_not)
        return place

    def _units(self, furthest: float) -> Iterator[Option[Point]]:
        """The nearest units, each with the place in reach that is nearest its middle model."""
        view, own = self.view, self.caster.living
        side = None if cards.power(self.power).target == "place" else enemy_of(self.caster.side)
        units = sorted(view.on_table(side), key=lambda unit: apart(own, unit.living))
        for unit in units[:UNITS_OFFERED]:
            middle = min((model.at for model in unit.living), key=partial(dist, unit.at))
            start, away = self.nearest_caster(middle).at, apart(own, unit.living)
            place = along(start, middle, min(dist(start, middle), self.limit))
            if away <= self.limit and not self._why_not(place):
                detail = view.ground.length(away) + ", out of reach" * (away > furthest)
                yield Option(f"u{unit.id}", unit.name, place, detail)

    def _straight_ahead(self) -> Point:
        origin, facing = self.caster.living[0], self.caster.facing
        if self.limit == inf:
            return offset(origin.at, facing, A_WAY_OFF)
        place = self.view.ground.nearest_on_table(offset(origin.at, facing, self.limit))
        return origin.at if self._why_not(place) else place

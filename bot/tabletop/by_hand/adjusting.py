"""The players have the last word: any public fact about a unit can be set, in the open."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import dist
from typing import Any, NamedTuple

from bot.engine.fields import Option, Place
from bot.engine.form import Form
from bot.engine.play import Play
from bot.engine.scene import Point
from bot.engine.state import Seat
from bot.engine.steps import Effect
from bot.engine.wording import bold
from bot.refusal import Refusal
from bot.tabletop.battlefield import Battlefield, towards_enemy
from bot.tabletop.movement import marching
from bot.tabletop.movement.marching import March
from bot.tabletop.places.directions import EXAMPLES
from bot.tabletop.units import Model, Unit

HIGHEST_STAT, MOST_VICTORY_POINTS = 99, 9
USUAL_STATS = range(1, 11)


class Change(NamedTuple):
    """How it is told, as in "Guardians: …", and how it is made."""

    told: str
    make: Callable[[], None]


Fact = Option[Callable[[], Change]]


def adjust(
    view: Battlefield,
    seat: Seat,
    form: Form,
    totals: Iterable[Fact],
    facts: Callable[[Unit], Sequence[Fact]],
    follow_through: Callable[[Play[Any], Unit], None],
) -> Effect:
    """Set one of a unit's `facts`, or one of the `totals` of the whole battle."""
    options: list[Option[Unit | Fact]] = [
        *(unit.option(view.side_name(unit.side)) for unit in view.units.values()),
        *(Option(total.key, total.label, total, total.detail) for total in totals),
    ]
    what = form.choice("what", "What do you want to set? Everyone sees the change.", options)
    if not isinstance(what, Unit):
        return partial(_make, seat, what.label, what.value())
    change = form.choice("fact", f"Set what about {bold(what.name)}?", facts(what))()
    return partial(change_unit, seat, what, change, follow_through)


def change_unit(
    seat: Seat,
    unit: Unit,
    change: Change,
    follow_through: Callable[[Play[Any], Unit], None],
    play: Play[Any],
) -> None:
    _make(seat, unit.name, change, play)
    follow_through(play, unit)


def _make(seat: Seat, name: str, change: Change, play: Play[Any]) -> None:
    change.make()
    play.announce("adjusted", f"✏️ {seat.name} adjusted {bold(name)}: {change.told}.")


def signed(form: Form, name: str, prompt: str, most: int) -> int:
    """With 0 last, as the safe default."""
    options = [Option(f"{n:+}", f"{n:+}", n) for n in range(most, -most - 1, -1) if n]
    return form.choice(name, prompt, [*options, Option("0", "0", 0)])


def victory_points(
    view: Battlefield, form: Form, award: Callable[[int, int], None]
) -> Iterator[Fact]:
    """One of the `totals` for each side. `award` is given the side, and what it gains."""

    def change(side: int) -> Change:
        prompt = "How many victory points does it gain or lose?"
        points = signed(form, "value", prompt, MOST_VICTORY_POINTS)
        return Change(f"{points:+} VP", partial(award, side, points))

    for side in (0, 1):
        label = f"Victory points of {view.side_name(side)}"
        yield Option(f"vp{side}", label, partial(change, side))


@dataclass
class Adjuster:
    view: Battlefield
    form: Form
    unit: Unit
    coherency: float

    def facts(self) -> Iterator[Fact]:
        unit = self.unit
        yield Option("models", "Models left", self._models, str(unit.models))
        if not unit.alive:
            return
        yield Option("place", "Place and facing", self._place, synonyms=("position", "facing"))
        if self.view.measured and unit.present and unit.placed and self.view.enemies(unit.side):
            yield Option("contact", "Into base contact", self._contact)
        yield Option("wounds", "Wounds left", self._wounds)
        yield Option("profile", "A characteristic", self._profile)
        for flag in () if unit.is_vehicle else ("broken", "shaken", "hidden"):
            yield self.switch(flag, getattr(unit, flag), partial(setattr, unit, flag))
        yield self.switch(unit.hurt_word, unit.hurt, partial(setattr, unit, "hurt"))
        if not unit.absent:
            gone = Change("off the table", partial(setattr, unit, "absent", True))
            yield Option("off", "Off the table", lambda: gone)

    def switch(self, name: str, now: bool, set_to: Callable[[bool], None]) -> Fact:
        change = Change(f"no longer {name}" if now else name, partial(set_to, not now))
        return Option(name.replace(" ", "-"), change.told.capitalize(), lambda: change)

    def which(self, prompt: str) -> Model:
        """Models that are alike and as badly hurt are offered once."""
        kinds = {(model.profile, model.wounds): model for model in self.unit.living}.values()
        options = [Option(f"m{m.id}", self.view.name_of(m), m, f"W{m.wounds}") for m in kinds]
        return options[0].value if len(options) == 1 else self.form.choice("model", prompt, options)

    def revise(self, model: Model, **changes: object) -> None:
        """Change the profile of a model and of all that share it."""
        profiles = list(self.unit.profiles)
        profiles[model.profile] = profiles[model.profile].model_copy(update=changes)
        self.unit.profiles = tuple(profiles)

    def _models(self) -> Change:
        unit = self.unit
        count = self.form.number("value", f"How many of {unit.name} are left?", 0, unit.size)
        risen = unit.model_copy(deep=True)
        risen.models = count
        # Those who return fell where the unit no longer is. The rest stay, even in a fight.
        returning = [model for model in risen.living if not self.view.model(model.id).alive]
        at = min((m.at for m in unit.living), key=partial(dist, unit.at), default=unit.at)
        march = self._ranks(returning, at, unit.facing) if returning and unit.placed else None

        def make() -> None:
            unit.models = count
            if march:
                march.apply(unit.members)

        return Change(f"{count} of {unit.size} left", make)

    def _ranks(self, models: Sequence[Model], at: Point, facing: int) -> March:
        if march := marching.set_down(self.view.going(models), models, at, facing, self.coherency):
            return march
        raise Refusal(f"There is no room for {self.unit.name} at {self.view.ground.cell_of(at)}.")

    def _place(self) -> Change:
        view, unit = self.view, self.unit
        facing = unit.facing if unit.placed else towards_enemy(unit.side)
        guide = view.guide(unit.side, unit.at if unit.placed else None, facing)
        spots, facings = {m.id: m.at for m in unit.living}, {m.id: m.facing for m in unit.living}
        stay = March(path=(unit.at,), spots=spots, facings=facings)

        def typed(text: str) -> March:
            waypoints, turned = guide.read(text)
            heading = facing if turned is None else turned
            if waypoints or not unit.placed:
                return self._ranks(unit.living, (guide.start, *waypoints)[-1], heading)
            return stay.facing(heading)

        prompt = f"Where does {unit.name} stand? Give {EXAMPLES}, and add “facing east” to turn it."
        options = [Option("none", "Leave it", stay)]
        march = self.form.place(
            Place("value", prompt, options, typed, view.ground.extent, sketch=view.scene)
        )
        if march is stay:
            return Change("left where it is", lambda: None)

        def make() -> None:
            march.apply(unit.members)
            unit.placed, unit.absent = True, False

        return Change(f"now at {view.ground.cell_of(march.path[-1])}", make)

    def _contact(self) -> Change:
        """The models meet as they would in a charge, from any distance, but it is no charge."""
        view, unit = self.view, self.unit
        options = [foe.option() for foe in view.enemies(unit.side)]
        foe = self.form.choice("value", f"Which enemy does {bold(unit.name)} touch?", options)
        if not (march := view.charge(unit.living, foe.living, sum(view.ground.extent))):
            raise Refusal(f"{unit.name} has no way to {foe.name}, or no room beside it.")
        return Change(f"in base contact with {foe.name}", partial(march.apply, unit.members))

    def _wounds(self) -> Change:
        model = self.which("Whose wounds?")
        most = max(model.wounds, self.view.profile(model).stats.get("W", 1))
        wounds = self.form.number("value", "How many wounds has it left?", 0, most)

        def make() -> None:
            model.wounds = wounds
            self.unit.hurt = self.unit.is_single and wounds < most

        return Change(f"{self.view.profile(model).name or 'a model'} has W{wounds} left", make)

    def _profile(self) -> Change:
        model = self.which("Whose profile?")
        profile = self.view.profile(model)
        stats = {**dict.fromkeys(self.view.characteristics, 0), **profile.stats}
        options = [Option(name, name, name, str(value or "none")) for name, value in stats.items()]
        name = self.form.choice("characteristic", "Which characteristic?", options)
        value = self.form.number(
            "value", f"What is its {name}?", int(name == "W"), HIGHEST_STAT, USUAL_STATS
        )
        told = f"{profile.name or 'its'} {name} from {stats[name]} to {value}"

        def make() -> None:
            self.revise(model, stats={**profile.stats, name: value})
            for alike in self.unit.living if name == "W" else ():
                if alike.profile == model.profile:
                    alike.wounds = max(1, alike.wounds + value - profile.stats.get("W", 1))

        return Change(told, make)

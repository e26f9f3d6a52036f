"""Meteoric Debris, and the Orbital Bombardment that makes sure of it."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from math import dist

import numpy as np

from bot.editions.attacks.toll import Toll
from bot.editions.picking import asked_again
from bot.editions.rules import throws
from bot.editions.rules.moments import Moment
from bot.editions.rules.records import Lasting
from bot.editions.tables.chores import Chore
from bot.editions.tactics import worth
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.scene import Marker, Point, Scene, Traces
from bot.engine.state import Seat, enemy_of
from bot.engine.steps import Effect, Fact, Question, Step
from bot.engine.wording import bold, listed, shortened
from bot.games.battlezones.command import stratagems
from bot.games.battlezones.command.stratagems import Stratagem
from bot.games.battlezones.warzone import Action, Warzone
from bot.games.battlezones.zones.fury.hazards import ZONE
from bot.games.battlezones.zones.places import ask_place
from bot.refusal import Refusal
from bot.tabletop import templates
from bot.tabletop.geometry import Floats, circles, distances, gap_to, gaps, point
from bot.tabletop.units import Unit

DEBRIS, ORBITAL = "meteoric-debris", "orbital-bombardment"
# In inches, between the places that the bot weighs.
SPACING = 2
PLACES_OFFERED, LONGEST_DETAIL = 3, 60
HOW_IT_FALLS = (
    '{gap}" apart. If a D6 rolls the number of one, every unit within {range}" of that die takes '
    "{mortal_wounds} mortal wounds."
)


class OrbitalBombardment(Stratagem, on=ZONE):
    key, phases = ORBITAL, ("shooting",)

    def at(self, play: Action, moment: Moment) -> Iterator[Step]:
        battle = play.state
        if (moment.kind, battle.phase) == ("phase-start", "shooting"):
            yield CallDebris()

    def why_useless(self, view: Warzone, side: int) -> str:
        to_come = any(isinstance(decision.question, Debris) for decision in view.decisions)
        return "" if to_come else f"You have rolled for {view.title(DEBRIS)} in this phase."

    def ask(self, view: Warzone, side: int, form: Form) -> Effect:
        called = Lasting(source=view.title(ORBITAL), key=ORBITAL, until="phase-end")
        return lambda play: play.state.effects.append(called)


def _is_under(view: Warzone, place: Point, unit: Unit) -> bool:
    return any(gap_to(model, place) <= view.figure(DEBRIS, "range") for model in unit.living)


class Aiming:
    """Where the dice of the side whose turn it is would do most good."""

    def __init__(self, view: Warzone) -> None:
        self.view, self.gap = view, view.figure(DEBRIS, "gap")

    @cached_property
    def _ranked(self) -> Floats:
        view, entry = self.view, self.view.entry(DEBRIS)
        axes = (np.arange(1, side, SPACING) for side in (view.ground.width, view.ground.depth))
        spots = np.stack(np.meshgrid(*axes, [0]), axis=-1).reshape(-1, 3)
        wounds, gains = throws.average(entry.figures["mortal_wounds"]), np.zeros(len(spots))
        for unit in view.on_table():
            struck = gaps(spots, circles(unit.living)).min(axis=1) <= entry.number("range")
            sign = {view.active: -1, enemy_of(view.active): 1}.get(unit.side, 0)
            gains += struck * sign * worth(unit, wounds)
        return spots[np.argsort(-gains, kind="stable")]

    def best(self, count: int, placed: Sequence[Point] = ()) -> list[Point]:
        """As many more as there is room for."""
        spots, places = self._ranked, list(placed)
        for number in range(len(placed) + count):
            if number >= len(placed):
                if not len(spots):
                    break
                places.append(point(*spots[0, :2]))
            spots = spots[distances(spots, places[number]) >= self.gap]
        return places[len(placed) :]

    def victims(self, places: Sequence[Point]) -> str:
        view = self.view
        units = (u for u in view.on_table() if any(_is_under(view, at, u) for at in places))
        marked = sorted((unit.side == view.active, unit.id, unit.name) for unit in units)
        return listed(["your own " * is_own + name for is_own, _, name in marked] or ["nobody"])

    def by_hand(self, form: Form, count: int) -> list[Point]:
        view, placed = self.view, list[Point]()

        def typed(text: str) -> Point:
            place = view.ground.nearest_on_table(view.guide(view.active).place(text))
            if any(dist(place, other) < self.gap for other in placed):
                raise Refusal(f'The dice must be {self.gap}" or more apart.')
            return place

        while len(placed) < count and (spots := self.best(PLACES_OFFERED, placed)):
            options = [
                Option(f"spot-{n}", view.ground.cell_of(spot), spot, self._detail(spot))
                for n, spot in enumerate(reversed(spots))
            ]
            number, so_far = len(placed) + 1, partial(_sketch, view, tuple(placed))
            question = f"Where does die {number} of {count} go?"
            placed.append(ask_place(view, form, question, options, typed, f"die-{number}", so_far))
        return placed

    def _detail(self, place: Point) -> str:
        return shortened(self.victims([place]), LONGEST_DETAIL)


class CallDebris(Chore, tag="bz.call-debris"):
    def do(self, play: Action) -> None:
        play.ask(AimedDebris(side=play.state.active))

    def delegate(self, play: Action) -> None:
        play.ask(Debris(side=play.state.witness))


class Debris(Question, tag="bz.roll-debris"):
    """The players place the dice themselves."""

    def task(self, view: Warzone) -> str:
        return f"place the dice for {view.title(DEBRIS)}"

    def answer(self, view: Warzone, seat: Seat, form: Form) -> Effect:
        count = view.figure(ORBITAL if view.lasts(ORBITAL) else DEBRIS, "markers")
        orbital, more = OrbitalBombardment(), f"{view.figure(ORBITAL, 'markers')} dice"
        label, why_not = stratagems.label(view, ORBITAL), orbital.why_not(view, self.side)
        entry = view.entry(DEBRIS)
        prompt = f"{bold(entry.title)}: place {count} numbered dice, {entry.fill(HOW_IT_FALLS)}"
        fall = self.place(view, form, count, prompt, Option("orbital", label, "", more, why_not))
        return fall or asked_again(self, orbital.use(view, self.side, form))

    def place(
        self, view: Warzone, form: Form, count: int, prompt: str, orbital: Option[str]
    ) -> Effect | None:
        """None if the player calls for the bombardment first."""
        rolls = form.choice("play", prompt, [orbital, Option("roll", "Roll", "roll")])
        return partial(_fall, (), count) if rolls else None


class AimedDebris(Debris, tag="bz.debris"):
    def place(
        self, view: Warzone, form: Form, count: int, prompt: str, orbital: Option[str]
    ) -> Effect | None:
        places = (aiming := Aiming(view)).best(count)
        prompt += f" Placed for you, they threaten {aiming.victims(places)}."
        by_hand, for_me = (
            Option("place", "I place them…", "place"),
            Option("roll", "Place them for me", "roll"),
        )
        if not (
            how := form.choice(
                "play", prompt, [orbital, by_hand, for_me], partial(_sketch, view, places)
            )
        ):
            return None
        places = aiming.by_hand(form, count) if how == "place" else places
        return partial(_fall, places, len(places))


def _dice(places: Sequence[Point]) -> list[Marker]:
    return [Marker(kind="disc", at=at, label=str(n)) for n, at in enumerate(places, 1)]


def _sketch(view: Warzone, places: Sequence[Point]) -> Scene:
    rings = (templates.ring(at, view.figure(DEBRIS, "range"), side=view.active) for at in places)
    return view.scene().model_copy(update={"traces": Traces.of(*rings, *_dice(places))})


def _fall(places: Sequence[Point], count: int, play: Action) -> None:
    battle, [face] = play.state, throws.roll(play, 1, play.state.active, "low")
    where = f", at {listed(map(battle.ground.cell_of, places))}," * bool(places)
    result = f"it struck {bold(f'die {face}')}" if face <= count else "it fell elsewhere"
    heading = f"{bold(battle.title(DEBRIS))} with {count} dice{where}"
    play.announce("debris", f"{heading} rolled {face}: {result}.")
    if face <= count:
        play.trace(*_dice(places))
        play.then(Impact(side=battle.witness, die=face, at=places[face - 1] if places else None))


class Impact(Fact, tag="bz.impact"):
    die: int
    # The players' own table has none.
    at: Point | None

    def task(self, view: Warzone) -> str:
        return "say who is under the debris"

    def answer(self, view: Warzone, seat: Seat, form: Form) -> Effect:
        entry, at = view.entry(DEBRIS), self.at or view.ground.middle
        prompt = f'Which are within {entry.number("range")}" of die {self.die}?'
        units = view.table.which(
            form, "near", prompt, view.on_table(), partial(_is_under, view, at)
        )

        def crash(play: Action) -> None:
            toll = Toll(play)
            view.table.draw(play, templates.blast(at, entry.number("range"), side=view.active))
            for unit in units:
                toll.mortal(unit, entry.figures["mortal_wounds"])
            toll.close("debris", "Under the debris:" if units else "Nobody was near.")

        return crash

"""Telling one unit where to move, with a tap or in words."""

import re
from collections.abc import Iterator
from functools import cached_property, partial
from math import dist
from typing import Any, Generic, TypeVar

from bot.engine.fields import Offer, Option, Place, quoted
from bot.engine.scene import Point, Scene, Traces, centre
from bot.engine.steps import Effect
from bot.engine.wording import bold
from bot.refusal import Refusal
from bot.tabletop import templates
from bot.tabletop.asking.previews import Course, Previews, at_once
from bot.tabletop.movement.routes import BERTH
from bot.tabletop.places.coordinates import LENGTH
from bot.tabletop.places.directions import EXAMPLES, Directions
from bot.tabletop.sighting.shelter import shelters

P = TypeVar("P", bound=Previews[Any])

ENEMIES_OFFERED, PLACES_OFFERED = 3, 2
# In inches: a shorter move is not worth a button.
STEP = 0.1
STAYING = ("hold", "hold position", "stand", "stand still", "stay put")
VERB = re.compile(
    r"\s*(?:(?P<run>run|sprint|speed)|(?P<charge>charge)|(?P<back>retreat|fall back|withdraw)"
    r"|move|walk|go|head(?= to)|drive|advance)\b(?P<rest>.*)",
    re.I | re.S,
)
LEAD_IN = re.compile(r"^\s*(?:(?:at|into|towards?)\s+)?(?:the\s+)?", re.I)

ONLY_A_LENGTH = re.compile(rf"\s*(?:{LENGTH})?\s*", re.I)
NEAREST = r"(^\s*|\b(?:to|towards?|into|in|at|from) )(?:the )?(?:nearest |closest )?"
THE_ENEMY = re.compile(rf"{NEAREST}(?:enemy|nearest|closest)\s*$", re.I)
THE_COVER = re.compile(rf"{NEAREST}cover\s*$", re.I)


class Orders(Generic[P]):
    """The `to` field of a move. A game adds its own orders, and says what holds a unit back."""

    # The answer to a typed charge, when none is on offer.
    no_charge = "There is no enemy on the table to charge."

    def __init__(self, plans: P, stay: Effect) -> None:
        self.plans, self.unit, self._stay = plans, plans.unit, stay

    def why_still(self) -> str:
        """As in "It is …". Empty if it can move."""
        return "" if self.plans.movers else "unable to move"

    def why_not_go(self, place: Point) -> str:
        return ""

    def others(self) -> Iterator[Option[Course]]:
        """What it can do instead of moving."""
        return iter(())

    def ask(self) -> Effect:
        size, options = self.plans.view.ground.extent, list(self._options())
        if self.why_still() and "to" not in self.plans.form.answers:
            # No place is worth typing.
            return self.plans.form.choice("to", self.prompt(), options, self._ranges)()
        field = Place("to", self.prompt(), options, self.typed, size, sketch=self._ranges)
        return self.plans.form.place(field)()

    def prompt(self) -> str:
        plans, name, length = self.plans, bold(self.unit.name), self.plans.view.ground.length
        if why_still := self.why_still():
            return f"{name} is {why_still}."
        at_most = f", or {length(plans.hurry)} at most" if plans.hurry > plans.usual else ""
        return f"{name} moves {length(plans.usual)}{at_most}. Tap a move, or type {EXAMPLES}."

    def typed(self, text: str) -> Course:
        plans, verb = self.plans, VERB.fullmatch(text)
        # The free models of a unit that is held may still have a charge.
        if verb and verb["charge"] and (self.charges or not self.why_still()):
            return self._typed_charge(text, verb["rest"])
        if why_still := self.why_still():
            raise Refusal(f"{self.unit.name} cannot move: it is {why_still}.")
        start = centre(model.at for model in plans.movers)
        guide = plans.view.guide(self.unit.side, start, self.unit.facing)
        directions = guide.read(self._spelt_out(_way(verb) if verb else text))
        if why_not := next(filter(None, map(self.why_not_go, directions.waypoints)), ""):
            raise Refusal(why_not)
        hurried = verb and (verb["run"] or verb[0].lower().split()[0] == plans.quickly.lower())
        return partial(plans.move, directions, bool(hurried))

    @cached_property
    def charges(self) -> list[Option[Course]]:
        return self.plans.charges()

    @cached_property
    def _cover(self) -> list[tuple[str, Point]]:
        view = self.plans.view
        return shelters(view.ground, self.unit.at, view.keywords(self.unit))

    def _options(self) -> Iterator[Option[Course]]:
        yield from self.charges
        if not self.why_still():
            for key, label, place in self._destinations():
                move = partial(self.plans.move, Directions((place,)), False)
                why_not = self.why_not_go(place) or self._why_no_nearer(place)
                yield Option(key, label, move, why_not=why_not)
        yield from self.others()
        yield Option("pass", "Stay", at_once(self._stay), synonyms=STAYING)

    def _why_no_nearer(self, place: Point) -> str:
        """A move costs too much to plan for every button, so only an enemy at hand is tried."""
        plans, inch = self.plans, self.plans.view.ground.inch
        for away, foe in plans.enemies:
            at_hand = foe.at == place and away < 2 * BERTH * inch
            if at_hand and plans.plan(Directions((place,)), plans.hurry).cost < STEP * inch:
                return f"{self.unit.name} can get no nearer to {foe.name}."
        return ""

    def _destinations(self) -> Iterator[tuple[str, str, Point]]:
        view, unit = self.plans.view, self.unit
        for _, enemy in self.plans.enemies[:ENEMIES_OFFERED]:
            yield f"towards-{enemy.id}", f"Towards {enemy.name}", enemy.at
        elsewhere = [one for one in self._cover if dist(one[1], unit.at) > view.ground.inch]
        for number, (name, place) in enumerate(elsewhere[:PLACES_OFFERED]):
            yield f"cover-{number}", f"To the {name}", place
        # Numbered before sorting, so that a secret objective changes no other's key.
        nearest = sorted(enumerate(view.objectives()), key=lambda one: dist(one[1].at, unit.at))
        for number, marker in nearest[:PLACES_OFFERED]:
            # A bare letter reads as a column of the grid.
            name = "objective " * (len(marker.label) == 1) + marker.label
            yield f"objective-{number}", f"To {name}", marker.at
        yield from view.guide(unit.side).long_edges(unit.at)

    def _spelt_out(self, way: str) -> str:
        """With the nearest enemy, or the nearest cover, as a point."""
        foes = [(unit.name, unit.at) for _, unit in self.plans.enemies[:1]]
        for word, places in ((THE_ENEMY, foes), (THE_COVER, self._cover)):
            for _, (x, y) in places[:1]:
                way = word.sub(rf"\g<1>{x},{y}", way)
        return way

    def _typed_charge(self, text: str, whom: str) -> Course:
        if not self.charges:
            raise Refusal(self.no_charge)
        offer = Offer("", "", self.charges)
        nearest = self.charges[0].key if THE_ENEMY.fullmatch(whom.strip()) else ""
        if said := next(filter(offer.matching, (text, LEAD_IN.sub("", whom), nearest)), ""):
            return offer.option(said).value
        raise Refusal(f"No enemy on the table is called {quoted(whom.strip())}.")

    def _ranges(self) -> Scene:
        view, at, side = self.plans.view, self.unit.at, self.unit.side
        reaches = sorted({self.plans.usual, self.plans.hurry})
        rings = (templates.ring(at, reach, view.ground.length(reach), side) for reach in reaches)
        # The whole table, since the place that a player has in mind may be anywhere on it.
        scene: Scene = view.scene()
        return scene.model_copy(update={"traces": Traces.of(*rings)})


def _way(order: re.Match[str]) -> str:
    """Where an order leads. One that names no direction means straight on, or straight back."""
    if ONLY_A_LENGTH.fullmatch(order["rest"]):
        return f"{order['rest']} {'back' if order['back'] else 'forward'}"
    return order["rest"]

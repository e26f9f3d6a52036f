"""How far a unit moves, runs and charges, and what that costs it."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.scene import Point, centre
from bot.engine.steps import Effect
from bot.engine.wording import bold, listed
from bot.games.dark_millennium.battle import Action, Battle
from bot.games.dark_millennium.measured import modifiers
from bot.games.dark_millennium.measured.damage import hazards
from bot.games.dark_millennium.measured.fights import fear, morale
from bot.games.dark_millennium.measured.fire.aiming import must_stand
from bot.games.dark_millennium.measured.moves import crews, manoeuvres, moving, transports
from bot.games.dark_millennium.measured.moves.charging import barring_charges, why_not_charge
from bot.tabletop.asking.charges import ChargePreviews
from bot.tabletop.asking.previews import Course, at_once
from bot.tabletop.geometry import apart
from bot.tabletop.movement.marching import March
from bot.tabletop.places.directions import Directions
from bot.tabletop.units import Model, Unit


class Previews(ChargePreviews[Battle]):
    def __init__(self, view: Battle, form: Form, unit: Unit) -> None:
        locked = modifiers.locked(view)
        movers = [model for model in moving.able_to_move(view, unit) if model.id not in locked]
        usual, self.fastest = moving.paces(view, movers or unit.living)
        super().__init__(view, form, unit, movers, usual, self.fastest)
        self.held = [model for model in unit.living if model.id in locked]
        # Its player has typed that it hides where it arrives.
        self.hiding = False
        self.driven = modifiers.is_driven(view, unit.living[0])
        self._near = view.figure("running-and-charging", "enemy_within")
        if self.driven:
            self.quickly = "Speed"
        elif self.enemies and self.enemies[0][0] <= self._near:
            self.hurry = usual

    def why_not_charge(self) -> str:
        return why_not_charge(self.view, self.unit)

    def chargers(self) -> Sequence[Model]:
        return [model for model in self.movers if not moving.is_astray(self.view, model)]

    def engaged(self) -> Sequence[Model]:
        return [model for model in self.held if not moving.is_astray(self.view, model)]

    def cautions(self, enemy: Unit, march: March) -> Iterator[str]:
        if fear.feels(self.view, self.unit, enemy):
            yield "It fears them, and must pass a Leadership test to go."
        yield from self._perils(march)

    def _perils(self, march: March) -> Iterator[str]:
        if perils := list(hazards.in_the_way(self.view, moving.tracks_of(self.view, march))):
            yield f"⚠️ It would run into {listed(map(bold, perils))}."

    def charged(self, enemy: Unit, march: March) -> Effect:
        return partial(manoeuvres.charge, self.unit, enemy, march)

    def break_off(self) -> Effect:
        broken = " and is broken" if morale.can_break(self.view, self.unit) else ""
        prompt = f"{bold(self.unit.name)} is struck as it turns, then flees{broken}."
        self.form.confirm("confirm", prompt, "Break off")
        return partial(manoeuvres.break_off, self.unit)

    def rides(self) -> Iterator[Option[Course]]:
        view, reach = self.view, self.view.figure(transports.RULE, "within")
        whole = len(self.movers) == self.unit.models
        for transport in transports.with_room_for(view, self.unit) if whole else ():
            if (away := apart(self.movers, transport.living)) <= self.usual + reach:
                way = (transport.at,) if away > reach else ()
                yield Option(
                    f"embark-{transport.id}",
                    f"Embark on {transport.name}",
                    partial(self._embark, transport, way),
                    why_not=moving.why_not_go(view, self.unit, *way),
                    synonyms=("embark",),
                )

    def _embark(self, transport: Unit, way: tuple[Point, ...]) -> Effect:
        march = self.plan(Directions(way), self.usual)
        arrived = march.arrived(self.movers)
        if apart(arrived, transport.living) > self.view.figure(transports.RULE, "within"):
            return self.move(Directions(way), hurried=False)
        prompt = f"{bold(self.unit.name)} embarks. Passengers can neither shoot nor cast."
        prompt = " ".join((prompt, *(self._warnings(march) if march.cost else ())))
        self.form.confirm("confirm", prompt, "Embark", partial(self.picture, march))

        def embark(play: Action) -> None:
            play.then(transports.Embark(unit=self.unit.id, transport=transport.id))
            play.state.note_conduct(self.unit, ordered=True, overwatch=False)
            if march.cost:
                manoeuvres.move(self.unit, march, False, play)

        return embark

    def moved(self, march: March) -> Effect:
        running = march.cost > self.usual and not self.driven
        hiding = self.hiding and not self._why_not_hide(march)
        return partial(manoeuvres.move, self.unit, march, running, hiding=hiding)

    def _why_not_hide(self, march: March) -> str:
        if self.unit.is_vehicle:
            return "A vehicle cannot hide."
        if march.cost > self.usual:
            return "It cannot hide after running."
        return "" if self.view.in_cover(self.unit, march) else "It has no cover to hide in there."

    def variants(self, march: March, verb: str) -> Iterator[Option[Course]]:
        if not (self.hiding or self._why_not_hide(march)):
            hide = partial(manoeuvres.move, self.unit, march, False, hiding=True)
            yield Option("hide", f"{verb} and hide", at_once(hide))

    def faced(self, march: March, foe: Unit | None) -> March:
        return moving.facing_the_enemy(self.view, self.movers, march, foe)

    def remarks(self, march: March, hurried: bool) -> Iterator[str]:
        view, models, fast = self.view, self.unit.living, march.cost > self.usual
        if hurried and self.hurry < self.fastest:
            yield f"It cannot run with an enemy within {view.ground.length(self._near)}."
        if self.hiding:
            yield self._why_not_hide(march) or "It hides there."
        if not march.cost:
            return
        if guns := view.guns_left_by(self.unit):
            yield crews.prospect(view, centre(march.spots.values()), guns)
        if fast and self.driven:
            yield "It shoots less well at this speed."
        elif fast:
            yield "It cannot shoot after running."
        elif any(must_stand(view, model, arm) for model in models for arm in view.arms(model)):
            yield "Its heavy weapons cannot fire after moving."
        if self.unit.hidden and (not self.hiding or self._why_not_hide(march)):
            yield "It comes out of hiding."
        yield from self._warnings(march)

    def _warnings(self, march: March) -> Iterator[str]:
        yield from self._perils(march)
        if warning := barring_charges(self.view, self.unit):
            yield warning

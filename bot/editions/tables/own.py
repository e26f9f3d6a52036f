"""The players' own table: the bot rolls and keeps count, and they say what it cannot see."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from shapely.geometry.base import BaseGeometry

from bot.editions.battle import Action, Battle
from bot.editions.codex.abilities import reminders
from bot.editions.movement import moves, transports
from bot.editions.movement.deployment import DeployOwn
from bot.editions.rules.rule import Case
from bot.editions.tables.chores import Chore
from bot.editions.tables.table import Aim, Approach, Table
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.scene import Point
from bot.engine.state import Seat
from bot.engine.steps import Effect, Question, Step
from bot.engine.wording import bold, listed
from bot.tabletop import table
from bot.tabletop.by_hand.adjusting import Adjuster, Change, Fact
from bot.tabletop.modes import OWN
from bot.tabletop.movement.marching import March
from bot.tabletop.units import Model, Unit

LONGEST_RANGE = 240
# Those at which most weapons and rules change, so that rounding up to one alters nothing.
USUAL_RANGES = (6, 8, 12, 15, 18, 24, 30, 36, 48)


class OwnTable(table.OwnTable, Table, mode=OWN):
    measures = False

    def whether(self, form: Form, name: str, prompt: str, test: Callable[[], bool]) -> bool:
        return form.whether(name, prompt)

    def may(self, test: Callable[[], bool]) -> bool:
        return True

    def see_to(self, chore: Chore, play: Action) -> None:
        chore.delegate(play)

    def debrief(self, *questions: Step) -> Sequence[Step]:
        return questions

    def cautions(self) -> Iterator[str]:
        for rule in self.view.rules if self.view.phase in ("movement", "charge") else ():
            yield from rule.cautions(self.view)

    def found_among(
        self, models: Sequence[Model], situation: str, measure: Callable[[], Sequence[Model]]
    ) -> Sequence[Model]:
        return [model for model in models if self.finds(self.view.units[model.unit], situation)]

    def finds(self, unit: Unit, situation: str) -> bool:
        return self.view.was_found(unit, situation)

    def enemies(self, unit: Unit, reach: float) -> list[Unit]:
        return self.view.enemies(unit.side)

    def nearest(self, unit: Unit, reach: float) -> list[Unit]:
        return self.view.enemies(unit.side)

    def one_of(self, form: Form, prompt: str, units: Sequence[Unit], otherwise: str) -> Unit | None:
        options: list[Option[Unit | None]] = [u.option(self.view.side_name(u.side)) for u in units]
        return form.choice("target", prompt, [*options, Option("none", otherwise, None)])

    def at_hand(self, unit: Unit, reach: float) -> list[Unit]:
        return [foe for foe in self.enemies(unit, reach) if self.view.conduct(foe).charged]

    def locked(self, unit: Unit) -> list[Unit]:
        foes = {one for pair in self.view.melees if unit.id in pair for one in pair}
        units = (self.view.units[foe] for foe in sorted(foes))
        return [foe for foe in units if foe.side != unit.side and foe.present and unit.present]

    def aims(self, form: Form, unit: Unit, target: Unit) -> list[Aim]:
        if target in self.locked(unit):
            return [Aim(model, 0) for model in unit.living]
        question = f"How many inches is {bold(target.name)} from {unit.name}? Round up."
        prompt = " ".join([question, *self.view.remarks("target", Case(unit, target))])
        distance = form.number(f"range-{target.id}", prompt, 0, LONGEST_RANGE, USUAL_RANGES)
        return [Aim(model, distance) for model in unit.living]

    def cover(self, form: Form, firer: Model, target: Unit) -> str:
        sheltered = form.whether(f"cover-{target.id}", f"Is {bold(target.name)} in cover?")
        return "terrain" if sheltered else ""

    def fighters(self, form: Form, models: Sequence[Model], target: Unit) -> list[Model]:
        unit = self.view.units[models[0].unit]
        if unit.models == 1:
            return unit.living
        # Some have been given to another enemy.
        rest = len(models) < unit.models
        counts = [Option(str(n), str(n), n) for n in range(not rest, len(models))]
        whom = f"{'the rest of ' * rest}{bold(unit.name)}"
        prompt = f"How many of {whom} strike {target.name}, after piling in?"
        name = f"models-{target.id}" if rest else "models"
        return list(
            models[: form.choice(name, prompt, [*counts, Option("all", "All", len(models))])]
        )

    def deployment(self, side: int) -> Step:
        return DeployOwn(side=side)

    def set_down(
        self, form: Form, unit: Unit, bounds: BaseGeometry, where: str, otherwise: str
    ) -> March | None:
        prompt = f"Set up {bold(unit.name)} {where}."
        done = form.whether("to", prompt, "Done", otherwise or "There is no room")
        return self.anywhere(unit, bounds) if done else None

    def anywhere(self, unit: Unit, bounds: BaseGeometry, first: Point | None = None) -> March:
        return March.unseen(unit.at)

    def orders(self, form: Form, unit: Unit) -> Effect:
        view, (usual, modifiers) = self.view, moves.speed(self.view, unit)
        why_still, locked = moves.why_still(view, unit), self.locked(unit)

        def hurry(play: Action) -> None:
            play.then(*moves.advance(unit, None, usual))

        options: list[Option[Effect]] = []
        if locked:
            fall_back = partial(moves.move, unit, "fell back", None)
            options.append(Option("fall-back", "Fall back", fall_back, why_not=why_still))
        else:
            move = partial(moves.move, unit, "moved", None)
            options.append(Option("move", "Move", move, why_not=why_still))
        if view.edition.hurry(view, unit) and not locked:
            why_not = why_still or view.why_not("advance", Case(unit))
            options.append(Option("run", view.edition.quickly, hurry, why_not=why_not))
        for ride in [] if why_still else transports.rides(view, unit):
            embark = partial(transports.embark, unit, ride)
            options.append(Option(f"embark-{ride.id}", f"Embark on {ride.name}", embark))
        options.append(Option("pass", "Stay", partial(moves.stay, unit)))
        prompt = why_still or f"{bold(unit.name)} moves {view.ground.length(usual)}{modifiers}."
        return form.choice("to", prompt + reminders(view, "move", unit), options)

    def approach(self, form: Form, unit: Unit, target: Unit, furthest: float) -> Approach:
        prompt = f"How many inches is {bold(target.name)} from {unit.name}? Round up."
        most = min(int(furthest), self.view.figure("charging", "range"))
        distance = form.number(f"distance-{target.id}", prompt, 1, most)
        return Approach(length=distance - self.view.edition.engagement(self.view))

    def close_in(self, unit: Unit, targets: Sequence[Unit], allowance: float) -> None:
        return None

    def put(self, unit: Unit, march: March, play: Action) -> None:
        play.announce("arrived", f"{bold(unit.name)} was set up.")
        moves.shift(play, unit, "arrived", None)

    def own_dice(self, side: int) -> list[Option[Effect]]:
        def leave(play: Action) -> None:
            for unit in play.state.on_table():
                play.state.note(unit, fought=True)
            play.then(Losses(side=side))

        return [Option("pass", "We fight with our own dice", leave)]

    def at_range(self, target: Unit, distance: float) -> Form:
        return Form({f"range-{target.id}": f"{distance:.0f}", f"cover-{target.id}": "no"})

    def engage(self, unit: Unit, target: Unit) -> None:
        self.view.melees.append((unit.id, target.id))

    def disengage(self, unit: Unit) -> None:
        self.view.melees = [pair for pair in self.view.melees if unit.id not in pair]

    def facts(self, adjuster: Adjuster) -> Iterator[Fact]:
        view, unit = self.view, adjuster.unit
        yield Option("combat", "In combat with…", partial(self._combat, adjuster.form, unit))
        for situation in (name for rule in view.rules for name in rule.situations(view)):
            now = self.finds(unit, situation)
            yield adjuster.switch(situation, now, partial(self._situate, unit, situation))

    def _combat(self, form: Form, unit: Unit) -> Change:
        melees = self.view.melees
        foes = self.which(form, "value", "With whom?", self.view.enemies(unit.side), bool)
        others = [pair for pair in melees if unit.id not in pair]

        def make() -> None:
            melees[:] = [*others, *((unit.id, foe.id) for foe in foes)]

        return Change(f"in combat with {listed(foe.name for foe in foes)}", make)

    def _situate(self, unit: Unit, situation: str, inside: bool) -> None:
        others = [other for other in self.view.surveyed.get(situation, ()) if other != unit.id]
        self.view.surveyed[situation] = others + [unit.id] * inside


class Losses(Question, tag="ed.losses"):
    beside = ("loss",)

    def task(self, view: Battle) -> str:
        return "record the losses of the fight phase"

    def answer(self, view: Battle, seat: Seat, form: Form) -> Effect:
        form.confirm("play", "Fight, and record both sides' losses. Morale comes next.", "Done")
        return lambda play: play.announce("ended", f"{seat.name} ended the fight phase.")

"""The short moves around a fight: a Heroic Intervention before it, and consolidating after."""

from collections.abc import Iterator
from functools import partial
from math import inf

from bot.editions.battle import NEUTRAL
from bot.editions.movement import moves
from bot.editions.rules.rule import Case
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.state import Seat
from bot.engine.steps import Effect, Question
from bot.engine.wording import bold
from bot.games.battlezones.warzone import Action, Warzone
from bot.tabletop.movement.marching import March
from bot.tabletop.units import Unit

FIGHTING = "piling-in"


def _may_engage(view: Warzone, unit: Unit, foe: Unit) -> bool:
    """Not a Flyer or an upper floor that it could not charge."""
    return not view.why_not("charge", Case(unit, foe))


class Intervene(Question, tag="bz.intervene"):
    def chances(self, view: Warzone) -> Iterator[tuple[Unit, Unit]]:
        reach = view.figure(FIGHTING, "heroic_range")
        for unit in view.on_table(self.side):
            if view.has(unit, "character") and not (
                view.table.locked(unit) or view.conduct(unit).tried_charge
            ):
                foes = view.table.at_hand(unit, reach)
                yield from ((unit, foe) for foe in foes if _may_engage(view, unit, foe))

    def run(self, play: Action) -> None:
        if any(self.chances(play.state)):
            play.ask(self)

    def task(self, view: Warzone) -> str:
        return "decide on a Heroic Intervention"

    def answer(self, view: Warzone, seat: Seat, form: Form) -> Effect:
        reach = view.figure(FIGHTING, "heroic_range")
        options: list[Option[tuple[Unit, Unit] | None]] = [
            Option(f"u{unit.id}-{foe.id}", f"{unit.name} into {foe.name}", (unit, foe))
            for unit, foe in self.chances(view)
        ]
        prompt = f'A Character within {reach}" of the enemy may move into combat. Does one?'
        if not (chosen := form.choice("unit", prompt, [*options, Option("pass", "Nobody", None)])):
            return lambda play: None
        unit, foe = chosen

        def intervene(play: Action) -> None:
            table = play.state.table
            play.then(self)
            play.state.note(unit, tried_charge=True)
            if table.is_blocked(march := table.close_in(unit, [foe], reach)):
                play.announce("no-charge", f"{unit.name} found no way to {foe.name}.")
                return
            table.engage(unit, foe)
            play.announce("intervened", f"{bold(unit.name)} intervened against {foe.name}.")
            moves.shift(play, unit, "piled in", march)

        return intervene


class Consolidate(Question, tag="bz.consolidate"):
    """A unit that is still in combat closes up unasked, since that costs it nothing.

    The bot's own units always make the move.
    """

    unit: int
    # A charger with nobody left to strike makes its pile-in as part of this move.
    piles_in: bool = False

    def inches(self, view: Warzone) -> int:
        pile_in = view.figure(FIGHTING, "inches") if self.piles_in else 0
        return pile_in + view.figure(FIGHTING, "consolidation")

    def way(self, view: Warzone) -> tuple[Unit, March] | None:
        """The nearest enemy, and the move towards it."""
        unit, inches = view.units[self.unit], self.inches(view)
        near = view.table.enemies(unit, inf) if unit.present else []
        # A Flyer overhead does not keep it from the enemy on the ground.
        foes = [foe for foe in near if not view.has(foe, "flyer") or _may_engage(view, unit, foe)]
        if not foes:
            return None
        if not ((locked := view.table.locked(unit)) or _may_engage(view, unit, foes[0])):
            return None
        table = view.table
        march = (
            table.pile_in(unit, locked, inches) if locked else table.press_on(unit, foes[0], inches)
        )
        return (foes[0], march) if march and march.cost else None

    def run(self, play: Action) -> None:
        unit = play.state.units[self.unit]
        if (way := self.way(play.state)) and play.state.table.locked(unit):
            moves.shift(play, unit, "piled in", way[1])
        elif way and unit.side == NEUTRAL:
            self.move(*way, play)
        elif way:
            play.ask(self)

    def move(self, foe: Unit, march: March, play: Action) -> None:
        unit = play.state.units[self.unit]
        play.announce("moved", f"{bold(unit.name)} consolidated towards {foe.name}.")
        moves.shift(play, unit, "piled in", march)

    def task(self, view: Warzone) -> str:
        return f"consolidate with {view.units[self.unit].name}, or stay"

    def answer(self, view: Warzone, seat: Seat, form: Form) -> Effect:
        unit, inches = view.units[self.unit], self.inches(view)
        options: list[Option[tuple[Unit, March] | None]] = [
            Option("yes", f"Towards {way[0].name}", way) for way in filter(None, [self.way(view)])
        ]
        why = " has nobody left to strike, and" * self.piles_in
        prompt = f'{bold(unit.name)}{why} may move {inches}" towards the nearest enemy.'
        if not (way := form.choice("play", prompt, [*options, Option("pass", "Stay", None)])):
            return lambda play: None
        return partial(self.move, *way)

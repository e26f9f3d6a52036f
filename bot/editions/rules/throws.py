"""Dice as the rules in force read them, and the tests that a whole unit takes."""

from collections.abc import Callable, Sequence
from itertools import product
from math import ceil
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

from bot.dice.attacks import editions
from bot.dice.attacks.attack import Amount
from bot.editions.battle import NEUTRAL, Action, Battle
from bot.editions.rules.modifiers import Modifier, Modifiers
from bot.engine.draws import Wants
from bot.engine.events import EVERYONE
from bot.engine.steps import Step
from bot.engine.wording import bold
from bot.tabletop.units import Model, Unit

Piece = TypeVar("Piece", Unit, Model)

# Past this many, a line gives the count alone.
DICE_SHOWN = 12
FACES = range(1, 7)


def roll(
    play: Action, count: int, side: int | None = None, wants: Wants = "high", sides: int = 6
) -> list[int]:
    faces = (
        play.roll(count, sides, by=None if side == NEUTRAL else side, wants=wants) if count else []
    )
    for rule in play.state.rules if sides == 6 else ():
        faces = [rule.reads(play.state, face) for face in faces]
    return faces


def total(play: Action, dice: object, side: int | None = None, wants: Wants = "high") -> int:
    """Roll a figure such as "D3", "2D6" or 4."""
    amount = Amount.read(str(dice), "roll")
    return sum(roll(play, amount.dice, side, wants, amount.sides), amount.bonus)


def average(dice: object) -> float:
    amount = Amount.read(str(dice), "roll")
    return amount.dice * (amount.sides + 1) / 2 + amount.bonus


def most(dice: object) -> int:
    return Amount.read(str(dice), "roll").most


def at_random(play: Action, among: Sequence[Piece]) -> Piece:
    by_id = {str(one.id): one for one in among}
    return by_id[play.pick(list(by_id), EVERYONE)] if among[1:] else among[0]


def chance_on_two_dice(
    need: float,
    modifiers: Modifiers,
    assured: Callable[[tuple[int, ...]], object] = lambda _: False,
) -> float:
    """Dice that are `assured` pass whatever they come to."""
    pairs = list(product(FACES, repeat=2))
    passes = (ceil(modifiers.on(sum(pair))) >= need or bool(assured(pair)) for pair in pairs)
    once = sum(passes) / len(pairs)
    return 1 - (1 - once) ** 2 if modifiers.reroll == "failures" else once


def contest(play: Action) -> tuple[int, int, int]:
    """A roll-off, untold: the side that wins, its die and the loser's."""
    while True:
        faces = [roll(play, 1, side)[0] for side in (0, 1)]
        if faces[0] != faces[1]:
            return faces.index(max(faces)), max(faces), min(faces)


def roll_off(play: Action, prize: str) -> int:
    """The side that wins."""
    winner, high, low = contest(play)
    name = bold(play.state.side_name(winner))
    play.announce("roll-off", f"{name} won the roll-off for {prize}, {high} to {low}.")
    return winner


class Die(NamedTuple):
    face: int
    passed: bool
    # The face that was rolled again, if one was.
    first: int = 0

    def __str__(self) -> str:
        return f"{self.first}↻{self.face}" if self.first else str(self.face)


def tally(dice: Sequence[Die]) -> str:
    passed = bold(sum(die.passed for die in dice))
    shown = " ".join(map(str, dice))
    return f"{passed} of {len(dice)}" if len(dice) > DICE_SHOWN else f"{shown} → {passed}"


class Score(NamedTuple):
    """What a D6 needs, and why."""

    step: editions.Step
    modifiers: Modifiers

    @classmethod
    def of(cls, view: Battle, name: editions.StepName, need: int, modifiers: Modifiers) -> Self:
        """A score that is fixed, as that of Overwatch is, takes no bonus or penalty."""
        if modifiers.fixed is not None:
            need = int(modifiers.fixed)
            kept = (Modifier(source=m.source, reroll=m.reroll) for m in modifiers if not m.add)
            modifiers = Modifiers(kept)
        bonus, number = int(modifiers.bonus), view.edition.number
        return cls(editions.step_for(name, need, bonus, modifiers.reroll, number), modifiers)

    def roll(self, play: Action, count: int, side: int) -> list[Die]:
        step = self.step
        dice = [Die(face, face >= step.need) for face in roll(play, count * step.possible, side)]
        again = [place for place, die in enumerate(dice) if die.face <= step.reroll_up_to]
        for place, face in zip(again, roll(play, len(again), side), strict=True):
            dice[place] = Die(face, face >= step.reroll_need, dice[place].face)
        return dice

    def __str__(self) -> str:
        need = f"{self.step.need}+" if self.step.possible else "impossible"
        return f"{self.step.name} {need}{self.modifiers}"


class Throw(Step):
    """One roll for a unit, such as a charge. `roll` makes it, and `run` says what came of it."""

    unit: int
    need: float = 0
    modifiers: tuple[Modifier, ...] = ()
    faces: tuple[int, ...] = ()
    # Those that were rolled again.
    before: tuple[int, ...] = ()

    # As in "Guards' … ".
    name: ClassVar[str]
    wants: ClassVar[Wants] = "high"

    @property
    def total(self) -> int:
        return ceil(Modifiers(self.modifiers).on(sum(self.faces)))

    @property
    def passed(self) -> bool:
        return self.total >= self.need

    def failed(self, view: Any) -> bool:
        return not self.passed

    def went_badly(self, view: Any) -> bool:
        return self.failed(view)

    def chance_without(self, face: int, view: Any) -> float:
        """That it would go well if a die with this face were rolled again."""
        kept = list(self.faces)
        kept.remove(face)
        outcomes = (self.model_copy(update={"faces": (*kept, new)}) for new in FACES)
        return sum(not outcome.went_badly(view) for outcome in outcomes) / len(FACES)

    def roll(self, play: Action, dice: object) -> None:
        battle: Battle = play.state
        count, side = Amount.read(str(dice), "roll").dice, battle.units[self.unit].side
        self.faces = tuple(roll(play, count, side, self.wants))
        if self.failed(battle) and Modifiers(self.modifiers).reroll == "failures":
            self.before, self.faces = self.faces, tuple(roll(play, count, side, self.wants))
        play.then(battle.edition.second_chance(battle, self))

    def __str__(self) -> str:
        before, faces = ("+".join(map(str, some)) for some in (self.before, self.faces))
        dice = f"{before} ↻ {faces}" if before else faces
        if dice == str(self.total) and not self.modifiers:
            return bold(dice)
        return f"{dice}{Modifiers(self.modifiers)} = {bold(self.total)}"

"""Rolling an attack through its steps, and dealing its damage."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.dice.attacks.attack import Amount, Attack
from bot.dice.attacks.editions import Step, kills_outright, steps
from bot.dice.stream import Dice


@dataclass(slots=True)
class StepThrow:
    step: Step
    scores: list[int]
    """Before rerolls. A 2D6 save has one score for the pair."""
    rerolls: list[int]
    passed: int
    through: int
    """The attacks that go on to the next step."""


class Losses(NamedTuple):
    dealt: int
    wasted: int
    slain: int


@dataclass(slots=True)
class AttackResult:
    attack: Attack
    attacks: int
    throws: list[StepThrow]
    damage: list[int]
    """Of each unsaved wound, in the order it was dealt."""
    losses: Losses

    @property
    def total(self) -> int:
        """The damage dealt, not counting what was wasted."""
        return self.losses.dealt


def roll_attack(attack: Attack, dice: Dice) -> AttackResult:
    attacks = going = _roll_amounts(1, attack.attacks_amount, dice)[0]
    throws = []
    for step in steps(attack):
        if going:
            throws.append(_throw_step(going, step, dice))
            going = throws[-1].through
    damage = _roll_amounts(going, damage_per_wound(attack), dice)
    return AttackResult(attack, attacks, throws, damage, _deal(damage, attack))


def damage_per_wound(attack: Attack) -> Amount:
    if attack.model_wounds and kills_outright(attack):
        return Amount(0, 1, attack.model_wounds)
    return attack.damage_amount


def _roll_amounts(count: int, amount: Amount, dice: Dice) -> list[int]:
    if not (count and amount.dice):
        return [amount.bonus] * count
    faces = dice.roll(count * amount.dice, amount.sides)
    groups = zip(*[iter(faces)] * amount.dice, strict=True)
    return [sum(group, amount.bonus) for group in groups]


def _throw_step(count: int, step: Step, dice: Dice) -> StepThrow:
    each = Amount(step.dice, 6, 0)
    scores = _roll_amounts(count if step.possible else 0, each, dice)
    rerolls = _roll_amounts(sum(score <= step.reroll_up_to for score in scores), each, dice)
    passed = sum(score >= step.need for score in scores)
    passed += sum(score >= step.reroll_need for score in rerolls)
    return StepThrow(step, scores, rerolls, passed, count - passed if step.is_save else passed)


def _deal(damage: list[int], attack: Attack) -> Losses:
    """A wounded model takes the next wound, and damage never spills onto another."""
    wounds = attack.model_wounds
    if not wounds:
        return Losses(sum(damage), 0, 0)
    slain = hurt = 0
    for amount in damage:
        if slain == attack.models:
            break
        hurt += amount
        if hurt >= wounds:
            slain, hurt = slain + 1, 0
    dealt = slain * wounds + hurt
    return Losses(dealt, sum(damage) - dealt, slain)

"""The distribution of the damage that an attack deals."""

import math

import numpy as np

from bot.dice.attacks.attack import Amount, Attack
from bot.dice.attacks.editions import steps
from bot.dice.attacks.rolling import damage_per_wound
from bot.dice.odds.plans import (
    CALL_WORK,
    Chances,
    Plan,
    add,
    constant,
    repeat,
    series,
    series_work,
    shift,
    tally,
    uniform,
    values,
)


def plan_attack(attack: Attack) -> Plan:
    unsaved = math.prod(1 - step.chance if step.is_save else step.chance for step in steps(attack))
    attacks = _amount(attack.attacks_amount)
    each = _one_attack(_amount(damage_per_wound(attack)), unsaved)
    if wounds := attack.model_wounds:
        return _against_models(
            attacks, each, wounds, min(attack.models or attacks.high, attacks.high)
        )
    certain = repeat(each, attacks.low)
    spare = attacks.width - 1
    if not spare:
        return certain
    work = attacks.work + each.work + series_work(spare, each.width)
    more = Plan(
        0, spare * each.high, work, lambda: series(attacks.compute().tolist(), each.compute())
    )
    return add(certain, more)


def _amount(amount: Amount) -> Plan:
    if not amount.dice:
        return constant(amount.bonus)
    return shift(repeat(uniform(amount.sides), amount.dice), amount.bonus)


def _one_attack(damage: Plan, unsaved: float) -> Plan:
    def compute() -> Chances:
        chances = np.zeros(damage.high + 1)
        chances[0] = 1 - unsaved
        chances[damage.low :] = unsaved * damage.compute()
        return chances

    return Plan(0, damage.high, damage.work, compute)


def _against_models(attacks: Plan, each: Plan, wounds: int, models: int) -> Plan:
    """Follows the wounds that the unit has lost, one attack at a time."""

    def compute() -> Chances:
        damage, amounts = each.compute(), values(each)
        # From the wounds that a model has lost to what it has lost after one more attack.
        moves = np.array(
            [
                tally(np.minimum(amounts + hurt, wounds), damage, wounds + 1)
                for hurt in range(wounds)
            ]
        )
        lost, total = np.zeros((2, models * wounds + 1))
        lost[0] = 1
        living = lost[:-1].reshape(models, wounds)
        for last in [0.0] * (attacks.low - 1) + attacks.compute().tolist():
            moved = living @ moves
            living[:] = moved[:, :-1]
            lost[wounds::wounds] += moved[:, -1]
            if last:
                total += last * lost
        return np.asarray(total, np.float64)

    each_attack = 2 * CALL_WORK + models * (20 + wounds * (5 + wounds / 2))
    work = attacks.work + each.work + 20 * wounds * each.width + attacks.high * each_attack
    return Plan(0, models * wounds, work, compute)

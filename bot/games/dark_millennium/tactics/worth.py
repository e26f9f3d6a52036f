"""Rough measures of what a unit is worth and what it is good at. These are judgement, not rules."""

from collections.abc import Iterable, Sequence
from statistics import fmean

from bot.games.dark_millennium.battle import Battle
from bot.games.dark_millennium.measured import modifiers
from bot.games.dark_millennium.measured.fights import combat, wielding
from bot.games.dark_millennium.measured.fire.shots import Shot
from bot.games.dark_millennium.measured.modifiers import stat
from bot.tabletop.units import Model, Unit

# For a model whose unit has no cost, such as a summoned daemon.
LEAST_WORTH = 5
# Guns with no more range than this are for closing with the enemy.
SIDEARM = 16
# The Strength that it takes to trouble a vehicle by hand.
CAN_OPENER = 7


def price(unit: Unit) -> float:
    """Of one model."""
    return max(unit.points / unit.size, LEAST_WORTH)


def worth(unit: Unit) -> float:
    return price(unit) * unit.models


def worth_of(view: Battle, models: Iterable[Model]) -> float:
    return sum(price(view.unit_of(model)) for model in models)


def damage(view: Battle, shots: Sequence[Shot]) -> float:
    """The points that these shots at one unit can expect to kill."""
    if not shots:
        return 0
    target = view.units[shots[0].target]
    return price(target) * min(target.models, sum(shot.kills(view) for shot in shots))


def gun_range(view: Battle, unit: Unit) -> float:
    return max((arm.weapon.long for model in unit.living for arm in view.arms(model)), default=0)


def is_brawler(view: Battle, unit: Unit) -> bool:
    """Most of its models have only sidearms. One heavy gun does not hold a mob back."""
    short = sum(all(arm.weapon.long <= SIDEARM for arm in view.arms(m)) for m in unit.living)
    return 2 * short > unit.models and not modifiers.is_driven(view, unit.living[0])


def _strength(view: Battle, model: Model) -> int:
    blows = (arm.weapon.strength or 0 for arm in wielding.hand_arms(view, model))
    return max([stat(view, model, "S"), *blows])


def _prowess(view: Battle, model: Model) -> float:
    dice = combat.attack_dice(view, combat.Fighter(model))
    return stat(view, model, "WS") + dice / 2 + _strength(view, model) / 4


def charge_gain(view: Battle, unit: Unit, foe: Unit) -> float:
    """The points that a charge may win, less those that it may lose."""
    if foe.is_vehicle and max(_strength(view, model) for model in unit.living) < CAN_OPENER:
        return 0
    ours, theirs = (fmean(_prowess(view, model) for model in u.living) for u in (unit, foe))
    # Charging counts for one, and so does each extra attacker on a model.
    edge = 1 + ours - theirs + min(2, max(0, unit.models / foe.models - 1))
    wins = min(0.9, max(0.1, 0.5 + edge / 6))
    return min(unit.models, foe.models) * (wins * price(foe) - (1 - wins) * price(unit)) / 2

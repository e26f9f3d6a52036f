"""How a shot or a fight is likely to go."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import product
from math import comb

from bot.games.space_hulk.combat.guns import (
    Aim,
    burnt_next,
    caught,
    edge,
    figure,
    filled,
    hits_needed,
    in_the_way,
    score_needed,
    shield_dice,
)
from bot.games.space_hulk.combat.melee import bonus_of, dice_of, faces, score_of
from bot.games.space_hulk.hulk import Hulk, Model
from bot.games.space_hulk.profiles import weapon

SIDES = 6


def chance(hulk: Hulk, firer: Model, aim: Aim, harder: int = 0) -> float:
    """That one shot harms its target."""
    dice = figure(hulk, aim.weapon, "dice") - shield_dice(hulk, aim.target)
    score = score_needed(hulk, aim.weapon, aim.target, edge(hulk, firer, aim) + harder)
    each = max(0, SIDES + 1 - score) / SIDES
    counts = range(hits_needed(hulk, aim.weapon, aim.target), dice + 1)
    return sum(comb(dice, n) * each**n * (1 - each) ** (dice - n) for n in counts)


def blast_odds(hulk: Hulk, firer: Model, aim: Aim) -> list[tuple[Model, float]]:
    """Everyone whom an Area Effect would catch."""
    models = caught(hulk, aim.weapon, filled(hulk, aim.at))
    return [(model, chance(hulk, firer, replace(aim, target=model))) for model in models]


def direct_odds(hulk: Hulk, firer: Model, aim: Aim) -> list[tuple[Model, float]]:
    """The target, and whoever Immolation would reach behind it."""
    if not aim.target:
        return []
    found = [(aim.target, odds := chance(hulk, firer, aim))]
    if second := burnt_next(hulk, firer, aim.weapon, aim.at):
        harder = hulk.figure("immolation", "kill_modifier")
        found.append((second, odds * chance(hulk, firer, replace(aim, target=second), harder)))
    return found


def endangered(hulk: Hulk, firer: Model, aim: Aim) -> list[Model]:
    """Those of its own side whom the shot may harm."""
    near: list[Model | None] = []
    if "area-effect" in weapon(aim.weapon).traits:
        near += [model for model, odds in blast_odds(hulk, firer, aim) if odds]
    elif aim.target:
        near += [in_the_way(hulk, firer, aim.target), burnt_next(hulk, firer, aim.weapon, aim.at)]
    return [model for model in near if model and model.side == firer.side]


def fight_odds(
    view: Hulk, attacker: Model, defender: Model, charging: bool = False
) -> tuple[float, float]:
    """The chances of killing and of being killed, leaving out parries and guard."""
    mighty = attacker.has("mighty-blow") and not charging
    ours = _scores(dice_of(view, attacker, defender), bonus_of(view, attacker, defender), mighty)
    theirs = _scores(dice_of(view, defender, attacker), bonus_of(view, defender, attacker))
    pairs = [(a - b, p * q) for (a, p), (b, q) in product(ours, theirs)]
    deadly = faces(defender, attacker) and not defender.has("harmless")
    win = sum(odds for lead, odds in pairs if lead > 0) * (not attacker.has("harmless"))
    return win, sum(odds for lead, odds in pairs if lead < 0) * deadly


@cache
def _scores(dice: int, bonus: int, mighty: bool = False) -> list[tuple[int, float]]:
    rolls = product(range(1, SIDES + 1), repeat=dice)
    scores = Counter(score_of(roll, bonus, mighty) for roll in rolls)
    return [(score, ways / SIDES**dice) for score, ways in scores.items()]

"""What a shot is worth, for standing orders and the computer."""

from bot.games.space_hulk.combat.guns import Aim
from bot.games.space_hulk.combat.odds import blast_odds, direct_odds
from bot.games.space_hulk.hulk import Hulk, Model
from bot.games.space_hulk.profiles import weapon

# A friend's life against an enemy's.
LOYALTY = 3


def worth_of(view: Hulk, firer: Model, aim: Aim) -> float:
    """The enemies that it is likely to kill, less the friends."""
    rules = weapon(aim.weapon).traits
    if rules & {"mark", "stun"}:
        return 0
    if "area-effect" in rules:
        victims = blast_odds(view, firer, aim)
    else:
        victims = direct_odds(view, firer, aim)
    return sum(odds * (-LOYALTY if model.owner == firer.side else 1) for model, odds in victims)

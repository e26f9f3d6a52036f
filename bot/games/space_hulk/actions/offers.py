"""The list of all that one model can do."""

from collections.abc import Callable

from bot.games.space_hulk.actions.action import Action, Offers
from bot.games.space_hulk.actions.common import blows, doors, shots, upkeep
from bot.games.space_hulk.actions.leaders import offer_assign, offer_orders, offer_sanction
from bot.games.space_hulk.actions.specials import (
    offer_entrance,
    offer_own_rules,
    offer_rebuild,
    offer_reveal,
    offer_revive,
)
from bot.games.space_hulk.actions.traders import (
    offer_aim,
    offer_restrain,
    offer_scan,
    offer_switch,
)
from bot.games.space_hulk.combat.melee import helpless
from bot.games.space_hulk.hulk import Hulk, Model


def actions(view: Hulk, model: Model) -> list[Action]:
    """Whatever they cost."""
    if helpless(view, model):
        return []
    if model.hidden:
        return [*offer_reveal(view, model), *(doors(view, model) if model.at else ())]
    if not model.at:
        return []
    offers = (shots, blows, doors, upkeep, offer_own_rules)
    found = [action for offer in offers for action in offer(view, model)]
    for action, cost in model.profile.costs.items():
        found += BY_COST[action](view, model, cost) if action in BY_COST else ()
    return found


# By the line of a model's AP costs that grants the action.
BY_COST: dict[str, Callable[[Hulk, Model, int], Offers]] = {
    "Give order": offer_orders,
    "Extreme Sanction": offer_sanction,
    "Revive": offer_revive,
    "Entrance": offer_entrance,
    "Rebuild door": offer_rebuild,
    "Assign drone": offer_assign,
    "Aim": offer_aim,
    "Switch weapon": offer_switch,
    "Restrain": offer_restrain,
    "Scan": offer_scan,
}

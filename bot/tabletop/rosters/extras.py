"""A counted line under a unit may be models or weapons, and only the game knows which."""

from collections.abc import Callable

from bot.tabletop.rosters.roster import Gear, Models, RosterUnit


def with_extra_weapons(unit: RosterUnit, names_a_weapon: Callable[[str], bool]) -> RosterUnit:
    """The unit with each line such as "+ 1 flamer 9 pts" among its gear."""
    first, *others = unit.models

    def is_weapon(line: Models) -> bool:
        # A line with no profile may have been lent the unit's.
        is_model = line.gear or line.characteristics not in ({}, first.characteristics)
        return not is_model and names_a_weapon(line.name)

    weapons = [Gear(name=line.name, count=line.count) for line in others if is_weapon(line)]
    if not weapons:
        return unit
    models = [first, *(line for line in others if not is_weapon(line))]
    armed = unit.model_copy(update={"models": models}).model_copy(deep=True)
    # Beside the rest of the gear, so that no model is given two special weapons.
    bearers = armed if armed.gear else max(armed.models, key=lambda line: line.count)
    bearers.gear += weapons
    return armed

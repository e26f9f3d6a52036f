"""A counted line under a unit may be models or weapons, and only the game knows which."""

from bot.games.dark_millennium.lists import arms
from bot.games.dark_millennium.lists.names import exactly
from bot.games.dark_millennium.lists.reading import Reading
from bot.tabletop.rosters.roster import Gear, Models, RosterUnit


def with_extra_weapons(unit: RosterUnit, reading: Reading) -> RosterUnit:
    """The unit with each line such as "+ 1 flamer 9 pts" among its gear."""
    first, *others = unit.models
    if reading.roster.system or first.name != unit.name:
        return unit

    def is_weapon(line: Models) -> bool:
        is_model = line.gear or line.characteristics or exactly(line.name, reading.faction)
        return not is_model and bool(arms.standard(line.name))

    weapons = (Gear(name=line.name, count=line.count) for line in others if is_weapon(line))
    armed = first.model_copy(update={"gear": [*first.gear, *weapons]})
    return unit.model_copy(update={"models": [armed, *(o for o in others if not is_weapon(o))]})

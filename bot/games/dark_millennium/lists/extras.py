"""A priced line under a unit may be a model or gear, and only the game knows which."""

from bot.games.dark_millennium.army.wargear import armour_named
from bot.games.dark_millennium.lists import arms
from bot.games.dark_millennium.lists.names import exactly, is_character, troop_for
from bot.games.dark_millennium.lists.reading import Reading
from bot.tabletop.rosters.roster import Gear, Models, RosterUnit


def with_priced_gear(unit: RosterUnit, reading: Reading) -> RosterUnit:
    """The unit with each line such as "+ power sword 6 pts" among its gear."""
    first, *others = unit.models
    if reading.roster.system or first.name != unit.name:
        return unit
    alone = first.count == 1 and is_character(troop_for(first, unit, reading.faction)[0])

    def is_gear(line: Models) -> bool:
        if line.gear or line.characteristics or exactly(line.name, reading.faction):
            return False
        return bool(alone or arms.standard(line.name) or armour_named(line.name))

    gear = [*first.gear, *(_as_gear(line) for line in others if is_gear(line))]
    models = [first.model_copy(update={"gear": gear}), *(o for o in others if not is_gear(o))]
    return unit.model_copy(update={"models": models})


def _as_gear(line: Models) -> Gear:
    """Armour and "frag grenades" are for everyone, but a flamer is one flamer."""
    shared = line.count == 1 and (armour_named(line.name) or line.name.endswith("s"))
    return Gear(name=line.name, count=None if shared else line.count)

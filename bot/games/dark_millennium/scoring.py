"""Victory points: the five tables, and the bonus of each mission."""

from collections.abc import Callable

from bot.compendium.entry import Entry
from bot.engine.form import Form
from bot.engine.state import enemy_of
from bot.games.dark_millennium.battle import Battle
from bot.games.dark_millennium.measured import charts
from bot.games.dark_millennium.table import Fate, fate_of
from bot.games.dark_millennium.tables import table_of
from bot.tabletop.units import Unit, UnitKind

TABLES: dict[UnitKind, str] = {
    "squad": "vp-squads",
    "vehicle": "vp-vehicles",
    "character": "vp-characters",
    "squadron": "vp-squadrons",
    "battery": "vp-batteries",
}


def is_lost(unit: Unit) -> bool:
    return not unit.alive or (unit.broken and unit.kind in ("squad", "battery"))


def is_mauled(battle: Battle, unit: Unit) -> bool:
    if unit.is_single:
        return unit.hurt or is_lost(unit)
    percent = battle.figure(TABLES[unit.kind], "lost_percent")
    return is_lost(unit) or 100 * (unit.size - unit.models) >= percent * unit.size


def _is_free(battle: Battle, unit: Unit) -> bool:
    """Summoned daemons, or an escort whose cost is in that of its master."""
    # In a force that was entered by hand, a cost may just not have been given.
    return not unit.points and battle.forces[unit.seat].listed


def _quarry(battle: Battle, side: int) -> list[Unit]:
    return [unit for unit in battle.units_of(enemy_of(side)) if not _is_free(battle, unit)]


def victory_points(battle: Battle, unit: Unit) -> int:
    """What the enemy scores for this unit as it now stands. The two stages add up."""
    if _is_free(battle, unit):
        return 0
    _, for_mauling, for_loss = charts.banded_row(TABLES[unit.kind], unit.points)
    return int(for_mauling) * is_mauled(battle, unit) + int(for_loss) * is_lost(unit)


def score(battle: Battle, side: int) -> int:
    for_losses = sum(victory_points(battle, unit) for unit in battle.units_of(enemy_of(side)))
    army = battle.armies[side]
    return for_losses + (army.mission_bonus or 0) + army.adjustment


def winner(battle: Battle) -> int | None:
    north, south = (score(battle, side) for side in (0, 1))
    return None if north == south else int(south > north)


def mission_bonus(view: Battle, form: Form, side: int, mission: str) -> int:
    return MISSIONS[mission](view, form, view.entry(mission), side)


def _bounty(mission: Entry, fate: Fate) -> int:
    return 0 if fate == "unharmed" else mission.number(fate)


def _assassins(view: Battle, form: Form, mission: Entry, side: int) -> int:
    enemies = view.units_of(enemy_of(side))
    commanders = [unit for unit in enemies if unit.commander]
    fate = (
        fate_of(commanders[0])
        if len(commanders) == 1
        else table_of(view).commanders_fate(form, side)
    )
    return _bounty(mission, fate)


def _engage_and_destroy(view: Battle, form: Form, mission: Entry, side: int) -> int:
    enemies = _quarry(view, side)
    destroyed = sum(u.size - u.models if u.kind == "squadron" else is_lost(u) for u in enemies)
    return destroyed * mission.number("each")


def _dawn_raid(view: Battle, form: Form, mission: Entry, side: int) -> int:
    return mission.number("bonus") * table_of(view).broke_through(form, side)


def _take_and_hold(view: Battle, form: Form, mission: Entry, side: int) -> int:
    return mission.number("bonus") * table_of(view).holds_objective(form, side, mission)


def _witch_hunt(view: Battle, form: Form, mission: Entry, side: int) -> int:
    enemies = _quarry(view, side)
    witches = [(view.psykers[unit.id].mastery, unit) for unit in enemies if unit.id in view.psykers]
    if witches:
        highest = max(mastery for mastery, _ in witches)
        return max(
            _bounty(mission, fate_of(unit)) for mastery, unit in witches if mastery == highest
        )
    dead = (unit for unit in enemies if unit.kind == "character" and not unit.alive)
    return mission.number("each") * sum(u.points >= mission.number("least_points") for u in dead)


def _guerrilla_war(view: Battle, form: Form, mission: Entry, side: int) -> int:
    looted = table_of(view).killed_in_melee(form, side) // mission.number("models")
    wrecks = table_of(view).wrecks_near_home(form, side, mission.number("within"))
    return looted * mission.number("each") + wrecks * mission.number("wreck")


MISSIONS: dict[str, Callable[[Battle, Form, Entry, int], int]] = {
    "assassins": _assassins,
    "engage-and-destroy": _engage_and_destroy,
    "dawn-raid": _dawn_raid,
    "take-and-hold": _take_and_hold,
    "witch-hunt": _witch_hunt,
    "guerrilla-war": _guerrilla_war,
}

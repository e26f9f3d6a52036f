"""Victory points: the five tables, and the bonus of each mission."""

from collections.abc import Callable

from bot.compendium.entry import Entry
from bot.engine.form import Form
from bot.engine.state import enemy_of
from bot.games.dark_millennium.battle import Battle
from bot.games.dark_millennium.table import Fate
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


def is_mauled(unit: Unit) -> bool:
    return is_lost(unit) or (unit.hurt if unit.is_single else 2 * unit.models <= unit.size)


def victory_points(battle: Battle, unit: Unit) -> int:
    """What the enemy scores for this unit as it now stands. The two stages add up."""
    chart = battle.entry(TABLES[unit.kind]).chart
    assert chart
    bands = (row for row in chart.rows if isinstance(row[0], str) or unit.points <= row[0])
    _, for_mauling, for_loss = next(bands)
    return int(for_mauling) * is_mauled(unit) + int(for_loss) * is_lost(unit)


def score(battle: Battle, side: int) -> int:
    for_losses = sum(victory_points(battle, unit) for unit in battle.units_of(enemy_of(side)))
    return for_losses + (battle.armies[side].mission_bonus or 0)


def mission_bonus(view: Battle, form: Form, side: int, mission: str) -> int:
    return MISSIONS[mission](view, form, view.entry(mission), view.units_of(enemy_of(side)))


def _fate(unit: Unit) -> Fate:
    if not unit.alive:
        return "killed"
    return "wounded" if unit.hurt or unit.models < unit.size else "unharmed"


def _bounty(mission: Entry, fate: Fate) -> int:
    return 0 if fate == "unharmed" else mission.number(fate)


def _assassins(view: Battle, form: Form, mission: Entry, enemies: list[Unit]) -> int:
    commanders = [unit for unit in enemies if unit.commander]
    fate = _fate(commanders[0]) if len(commanders) == 1 else view.table.commanders_fate(form)
    return _bounty(mission, fate)


def _engage_and_destroy(view: Battle, form: Form, mission: Entry, enemies: list[Unit]) -> int:
    destroyed = sum(u.size - u.models if u.kind == "squadron" else is_lost(u) for u in enemies)
    return destroyed * mission.number("each")


def _dawn_raid(view: Battle, form: Form, mission: Entry, enemies: list[Unit]) -> int:
    return mission.number("bonus") * view.table.broke_through(form)


def _take_and_hold(view: Battle, form: Form, mission: Entry, enemies: list[Unit]) -> int:
    return mission.number("bonus") * view.table.holds_objective(form, mission)


def _witch_hunt(view: Battle, form: Form, mission: Entry, enemies: list[Unit]) -> int:
    witches = [(view.psykers[unit.id].mastery, unit) for unit in enemies if unit.id in view.psykers]
    if witches:
        highest = max(mastery for mastery, _ in witches)
        return max(_bounty(mission, _fate(unit)) for mastery, unit in witches if mastery == highest)
    dead = (unit for unit in enemies if unit.kind == "character" and not unit.alive)
    return mission.number("each") * sum(u.points >= mission.number("least_points") for u in dead)


def _guerrilla_war(view: Battle, form: Form, mission: Entry, enemies: list[Unit]) -> int:
    looted = view.table.killed_in_melee(form) // mission.number("models")
    wrecks = view.table.wrecks_near_home(form, mission.number("within"))
    return looted * mission.number("each") + wrecks * mission.number("wreck")


MISSIONS: dict[str, Callable[[Battle, Form, Entry, list[Unit]], int]] = {
    "assassins": _assassins,
    "engage-and-destroy": _engage_and_destroy,
    "dawn-raid": _dawn_raid,
    "take-and-hold": _take_and_hold,
    "witch-hunt": _witch_hunt,
    "guerrilla-war": _guerrilla_war,
}

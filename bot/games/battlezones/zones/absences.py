"""A rule keeps a unit off the table until the end of its next Movement phase."""

from bot.editions.rules.moments import Moment
from bot.editions.rules.records import Lasting
from bot.games.battlezones.warzone import Warzone
from bot.tabletop.units import Unit


def _name(key: str, unit: Unit) -> str:
    return f"{key} absence {unit.id}"


def begin(battle: Warzone, unit: Unit, key: str) -> None:
    battle.remembered[_name(key, unit)] = battle.round
    battle.effects.append(
        Lasting(source=battle.title(key), key=key, unit=unit.id, bans=("arrive",))
    )


def over(battle: Warzone, moment: Moment, key: str) -> list[Unit]:
    """Those that must come on now, whose absence this ends."""
    if (moment.kind, battle.phase) != ("phase-end", "movement"):
        return []
    away = (unit for unit in battle.units_of(battle.active) if battle.lasts(key, unit))
    due = {u.id: u for u in away if battle.round > battle.remembered[_name(key, u)]}
    battle.effects = [e for e in battle.effects if e.key != key or e.unit not in due]
    return [unit for unit in due.values() if unit.alive and unit.absent]

"""The blast or the flame of a 2nd edition weapon."""

from collections.abc import Sequence

from bot.games.dark_millennium.army.armoury import Weapon
from bot.games.dark_millennium.battle import Battle
from bot.tabletop.sighting.markers import Laid, lay_blast, lay_flame
from bot.tabletop.units import Model


def flame_size(battle: Battle, template: str) -> tuple[float, float]:
    figures = battle.entry("flamer-templates").figures
    return float(figures[f"{template}_length"]), float(figures[f"{template}_width"])


def lay(
    battle: Battle, firer: Model, weapon: Weapon, victims: Sequence[Model], spared: Sequence[Model]
) -> Laid | None:
    """Aimed at one of `victims`, the first of them among equals."""
    side, target = battle.unit_of(firer).side, battle.unit_of(victims[0])
    if target.kind in ("squadron", "battery"):
        victims = victims[:1]
    if weapon.blast:
        laid = lay_blast(weapon.blast, victims, target.living, spared, side)
    else:
        size = flame_size(battle, weapon.template)
        laid = lay_flame(firer, size, victims, target.living, spared, side)
    return laid and laid._replace(covered=battle.exposed(laid.area, target.living))

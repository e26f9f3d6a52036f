"""Who may shoot at whom, and how well."""

from collections.abc import Iterator
from math import inf

from bot.editions.datasheets.sheet import Weapon
from bot.editions.rules.modifiers import Modifier, Stat
from bot.editions.rules.rule import Case, Deed, Rule
from bot.games.battlezones.warzone import BOOK, Warzone
from bot.tabletop.units import Unit


def _is_screened(view: Warzone, unit: Unit) -> bool:
    small = unit.profiles[0].stats.get("W", 1) < view.figure("characters", "wounds")
    return bool(small and view.has(unit, "character"))


class Shooting(Rule[Warzone], on=BOOK):
    def modifiers(self, view: Warzone, stat: Stat, case: Case) -> Iterator[Modifier]:
        if not (weapon := case.weapon):
            return
        if stat == "hit":
            yield from self._to_hit(view, case, weapon)
        elif stat == "cover" and "ignores cover" in weapon.rules:
            yield Modifier(source=weapon.name, times=0)
        elif stat == "shots" and weapon.kind == "rapid fire":
            half = view.modifiers("range", case).on(weapon.range) / 2
            if case.distance <= half:
                yield Modifier(source="Rapid Fire", times=view.figure("weapon-types", "multiplier"))

    def _to_hit(self, view: Warzone, case: Case, weapon: Weapon) -> Iterator[Modifier]:
        conduct = view.conduct(case.unit)
        if case.kind == "overwatch":
            yield Modifier(source="Overwatch", becomes=view.figure("overwatch", "needs"))
        if weapon.kind == "heavy" and conduct.moved:
            yield Modifier(source="Heavy, moved", add=-view.figure("weapon-types", "heavy_penalty"))
        if weapon.kind == "assault" and conduct.pace == "advanced":
            yield Modifier(source="Advanced", add=-view.figure("weapon-types", "assault_penalty"))
        if "unwieldy" in weapon.rules:
            yield Modifier(source=weapon.name, add=-1)

    def forbids(self, view: Warzone, deed: Deed, case: Case) -> str:
        unit = case.unit
        if deed == "shoot" and view.conduct(unit).pace == "fell back" and not view.has(unit, "fly"):
            return f"{unit.name} fell back, and cannot shoot."
        if deed == "target" and case.kind == "shot" and case.other and case.weapon:
            return self._why_not_target(view, unit, case.other, case.weapon)
        return ""

    def remarks(self, view: Warzone, deed: Deed, case: Case) -> Iterator[str]:
        if deed == "target" and case.other and _is_screened(view, case.other):
            yield "It is a Character, so must be the nearest enemy in sight, except for snipers."

    def _why_not_target(self, view: Warzone, unit: Unit, target: Unit, weapon: Weapon) -> str:
        if view.conduct(unit).pace == "advanced" and weapon.kind != "assault":
            return f"{unit.name} Advanced, and can fire only Assault weapons."
        if locked := view.table.locked(unit):
            fires = weapon.kind == "pistol" and any(foe is target for foe in locked)
            return "" if fires else f"{unit.name} can fire only pistols, at those that it fights."
        if any(friend.side == unit.side for friend in view.table.locked(target)):
            return f"{target.name} is in combat with your own troops."
        if not _is_screened(view, target) or "sniper" in weapon.rules:
            return ""
        if any(near is target for near in view.table.nearest(unit, inf)):
            return ""
        return f"{target.name} is a Character, and not the nearest enemy in sight."

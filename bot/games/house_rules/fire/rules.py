"""Who may shoot at whom, and how well."""

from collections.abc import Iterator

from bot.editions.datasheets.sheet import Weapon
from bot.editions.rules.modifiers import Modifier, Stat
from bot.editions.rules.moments import Moment
from bot.editions.rules.rule import Case, Deed, Rule
from bot.games.house_rules.battle import BOOK, PASSING, Action, Fray, forbid_charge
from bot.games.house_rules.fire.blasts import is_area
from bot.games.house_rules.fire.shooting import BESIDE_ORDNANCE, hint, is_rocked_by
from bot.games.house_rules.tokens import characters
from bot.tabletop.units import Unit

CUMBERSOME = ("heavy", "ordnance", "salvo")
RELENTLESS = ("relentless", "vehicle", "monster", "biker")


def why_snap(view: Fray, case: Case) -> str:
    """Why a weapon can fire only snap shots. Empty if it fires properly."""
    unit, weapon = case.unit, case.weapon
    if case.kind == "overwatch":
        return "Overwatch"
    states = (key for key in (*PASSING, "regrouped") if view.lasts(key, unit))
    if state := next(states, "broken" * unit.broken):
        return state
    if weapon and BESIDE_ORDNANCE in weapon.rules:
        return "Ordnance fired"
    if not (weapon and view.conduct(unit).moved):
        return ""
    if not view.has(unit, *RELENTLESS):
        return "moved" * (weapon.kind in CUMBERSOME)
    if not view.is_inert(unit) or view.has(unit, "heavy", "super-heavy"):
        return ""
    cruised = view.conduct(unit).inches > view.figure("movement", "combat_speed")
    guns = sorted(view.arms(unit.living[0]), key=lambda gun: -gun.strength)
    allowances = len(guns), view.figure("firing", "fast_weapons"), 1, 0
    proper = allowances[cruised if view.has(unit, "fast") else 2 + cruised]
    return "moved" * (weapon.mount not in [gun.mount for gun in guns[:proper]])


def _guns(view: Fray, unit: Unit) -> list[Weapon]:
    arms = dict.fromkeys(weapon for model in unit.living for weapon in view.arms(model))
    return [weapon for weapon in arms if not weapon.is_melee]


class Firing(Rule[Fray], on=BOOK):
    def modifiers(self, view: Fray, stat: Stat, case: Case) -> Iterator[Modifier]:
        if not case.weapon or case.weapon.is_melee:
            return
        if stat == "hit" and (why := why_snap(view, case)):
            need = view.figure("shooting-to-hit", "snap_needs")
            yield Modifier(source=f"snap shot: {why}", becomes=need)
        if stat == "hit" and "twin-linked" in case.weapon.rules:
            yield Modifier(source="Twin-linked", reroll="failures")
        close = 2 * case.distance <= case.weapon.range
        if stat == "shots" and case.weapon.kind == "rapid fire" and close:
            yield Modifier(source="Rapid Fire", times=2)

    def forbids(self, view: Fray, deed: Deed, case: Case) -> str:
        unit = case.unit
        if deed == "shoot" and view.conduct(unit).pace == "advanced":
            return f"{unit.name} ran."
        if deed in ("shoot", "overwatch") and characters.opponents(view, unit):
            return f"{unit.name} is in combat."
        if deed == "overwatch" and view.is_inert(unit):
            return "Only a walker fires Overwatch."
        if deed == "overwatch" and view.conduct(unit).fired_overwatch:
            return f"{unit.name} has fired Overwatch in this turn."
        return self._spares(view, case) if deed == "target" else ""

    def _spares(self, view: Fray, case: Case) -> str:
        unit, target, weapon = case.unit, case.other, case.weapon
        assert target and weapon
        flames = case.kind == "overwatch" and "template" in weapon.rules
        if is_area(weapon) and not flames and (why := why_snap(view, case)):
            return f"{weapon.name} cannot fire snap shots ({why})."
        if not any(profile.stats.get("BS") for profile in unit.profiles):
            return f"{unit.name} has no BS."
        if case.kind == "overwatch":
            return ""
        if characters.opponents(view, target):
            return f"{target.name} is in combat."
        if squad := characters.squad_of(view, target):
            return f"{target.name} has joined {squad.name}, and cannot be picked out."
        squad = characters.squad_of(view, unit)
        shared = view.conduct(squad).targets if squad and case.kind == "shot" else ()
        if shared and target.id not in shared and "witchfire" not in weapon.rules:
            return f"{unit.name} shoots at what his squad shot at."
        return ""

    def remarks(self, view: Fray, deed: Deed, case: Case) -> Iterator[str]:
        if deed == "shoot" and (line := hint(view, case.unit)):
            yield line
        if deed == "shoot":
            rocks = {is_rocked_by(view, case.unit, gun) for gun in _guns(view, case.unit)}
            if rocks == {True, False}:
                yield "If it fires Ordnance, its other guns fire snap shots."
        if deed == "move" and case.march and not view.has(case.unit, *RELENTLESS):
            for gun in (gun for gun in _guns(view, case.unit) if gun.kind in CUMBERSOME):
                fate = "not fire" if is_area(gun) else "fire only snap shots"
                yield f"Its {gun.name} will {fate}."

    def at(self, play: Action, moment: Moment) -> None:
        battle = play.state
        if moment.kind != "attacked" or not moment.unit:
            return
        unit, arms = battle.units[moment.unit], battle.sheets[moment.unit].weapons.values()
        if moment.attack == "overwatch":
            battle.note(unit, fired_overwatch=True)
        if moment.attack != "shot":
            return
        fired = [weapon for weapon in arms if weapon.name in moment.weapons]
        slow = [weapon for weapon in fired if weapon.kind in (*CUMBERSOME, "rapid fire")]
        if slow and not battle.has(unit, *RELENTLESS):
            # A squad and its characters charge together, or not at all.
            for one in characters.acting_with(battle, unit):
                forbid_charge(battle, one, f"{slow[0].name} fired")

"""Who may charge, and what a charge gives."""

from collections.abc import Iterator

from bot.editions.attacks.charging import Overwatch
from bot.editions.movement import moves
from bot.editions.rules.modifiers import Modifier, Stat
from bot.editions.rules.moments import Moment
from bot.editions.rules.rule import Case, Deed, Rule
from bot.engine.steps import Step
from bot.games.house_rules import morale
from bot.games.house_rules.battle import BOOK, Action, Fray
from bot.games.house_rules.fights.combat import Exchange
from bot.games.house_rules.movement import terrain
from bot.games.house_rules.movement.moving import keeping_up
from bot.games.house_rules.tokens import characters
from bot.tabletop.geometry import apart
from bot.tabletop.units import Model, Unit

CHARGING = "charging"
NEVER_LOCKED = Modifier(source="a vehicle is never locked", becomes=-1)


class Assaults(Rule[Fray], on=BOOK):
    def modifiers(self, view: Fray, stat: Stat, case: Case) -> Iterator[Modifier]:
        unit = case.unit
        if stat == "reach" and case.other and any(map(view.is_inert, (unit, case.other))):
            yield NEVER_LOCKED
        way = case.march if stat == "charge" and not terrain.is_sure_footed(view, unit) else None
        if way and terrain.is_difficult(view, unit, way):
            yield Modifier(source="difficult terrain", add=-view.figure(CHARGING, "difficult"))
        if stat == "A" and view.has_charged(unit):
            bonus = view.figure(CHARGING, "rage" if view.has(unit, "rage") else "attacks")
            yield Modifier(source="charged", add=bonus)
        if stat == "S" and view.has_charged(unit) and view.has(unit, "furious charge"):
            yield Modifier(source="Furious Charge", add=view.figure(CHARGING, "furious"))

    def forbids(self, view: Fray, deed: Deed, case: Case) -> str:
        unit, target, conduct = case.unit, case.other, view.conduct(case.unit)
        if deed != "charge":
            return ""
        if view.is_inert(unit) or unit.broken:
            return f"{unit.name} cannot charge."
        if conduct.pace in ("advanced", "arrived"):
            return f"{unit.name} {'ran' if conduct.pace == 'advanced' else 'has just arrived'}."
        party = characters.acting_with(view, unit)
        shot_at = [foe for one in party for foe in view.conduct(one).targets]
        if target and shot_at and target.id not in shot_at:
            return f"{unit.name} can charge only what it shot at."
        if target and (squad := characters.squad_of(view, target)):
            return f"{target.name} has joined {squad.name}, and cannot be picked out."
        if target and (foes := characters.opponents(view, unit)) and target not in foes:
            return f"{unit.name} is in combat already."
        if target and _is_bound(view, unit) and characters.opponents(view, target):
            return "A vehicle cannot charge into a combat."
        if _must_shoot_first(view, unit) and not shot_at:
            return f"{unit.name} can charge only what it shot at."
        if target and not view.table.may(lambda: _sees(view, party, target)):
            return f"{unit.name} cannot see {target.name}."
        return ""

    def remarks(self, view: Fray, deed: Deed, case: Case) -> Iterator[str]:
        if deed == "shoot" and _must_shoot_first(view, case.unit):
            yield "It can charge only what it shoots at."

    def at(self, play: Action, moment: Moment) -> Iterator[Step]:
        """A squad's characters fire Overwatch with it."""
        battle = play.state
        if moment.kind == "declared" and moment.unit and moment.other:
            charger = battle.units[moment.unit]
            for hero in characters.joined(battle, battle.units[moment.other]):
                distance = apart(hero.living, charger.living)
                yield Overwatch(unit=hero.id, charger=charger.id, distance=distance)


def _sees(view: Fray, party: list[Unit], target: Unit) -> bool:
    foes = [model for one in characters.whole(view, target) for model in one.living]
    return any(view.sight().visible(one.living, foes) for one in party)


def _is_bound(view: Fray, unit: Unit) -> bool:
    """By the house rules' limits on a vehicle's charge."""
    return unit.is_vehicle and not (view.is_inert(unit) or view.has(unit, "super-heavy"))


def _must_shoot_first(view: Fray, unit: Unit) -> bool:
    arms = (weapon for model in unit.living for weapon in view.arms(model))
    return _is_bound(view, unit) and not all(weapon.is_melee for weapon in arms)


class Impact(Step, tag="hr.impact"):
    """After a unit's charge, if it struck home. Its characters go in with it."""

    unit: int
    characters: list[int]

    def run(self, play: Action) -> None:
        battle, unit = play.state, play.state.units[self.unit]
        if (charged := battle.conduct(unit).charged) is None:
            return
        target = battle.units[charged]
        heroes = [battle.units[one] for one in self.characters if battle.units[one].present]
        chargers = [unit, *(hero for hero in heroes if _follows(play, hero, unit, target))]
        if battle.is_inert(target):
            battle.combat_round = 1
            group = [*(one.id for one in chargers), target.id]
            play.then(*[Exchange(units=group)] * battle.figure("vehicle-assaults", "rounds"))
        elif target.broken and target.present:
            morale.turn_at_bay(play, target)


def _follows(play: Action, hero: Unit, squad: Unit, target: Unit) -> bool:
    """With no room to reach the enemy, he still keeps up with the squad."""
    battle, inches = play.state, play.state.figure(CHARGING, "range")
    if battle.why_not("charge", Case(hero)):
        return False
    march = battle.table.close_in(hero, [target], inches) or keeping_up(battle, hero, squad, inches)
    battle.note(hero, charged=target.id)
    moves.shift(play, hero, "charged", march)
    play.announce("charged", f"{hero.name} went in with the squad.")
    return True


def attacks(view: Fray, model: Model, rules: tuple[str, ...]) -> int:
    """A second weapon gives one more, unless the one in use needs both hands or special skill."""
    hands = sum(weapon.kind in ("melee", "pistol") for weapon in view.arms(model))
    paired = hands > 1 and not {"two-handed", "specialist weapon"} & {*rules}
    return int(view.stat(model, "A")) + paired

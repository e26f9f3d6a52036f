"""A unit's shooting, and the two ways to split its fire."""

from collections import defaultdict
from collections.abc import Sequence

from bot.editions.attacks import shooting
from bot.editions.attacks.gunnery import Gunnery
from bot.editions.attacks.salvos import Shot
from bot.editions.attacks.volleys import Volley
from bot.editions.datasheets.sheet import Weapon
from bot.engine.form import Form
from bot.engine.steps import Step
from bot.engine.wording import bold
from bot.games.house_rules import morale
from bot.games.house_rules.battle import Action, Fray
from bot.games.house_rules.fire.blasts import is_area
from bot.tabletop.units import Unit

SPLIT_FIRE = "anti-tank-split-fire"
# Among a weapon's rules, for one volley.
BESIDE_ORDNANCE = "beside ordnance"


def is_anti_tank(view: Fray, weapon: Weapon) -> bool:
    rule = view.entry(SPLIT_FIRE)
    pierces = 0 < weapon.ap <= rule.number("ap")
    return pierces and weapon.strength >= rule.number("strength") and not weapon.is_melee


def by_target(shots: Sequence[Shot]) -> dict[int, list[Shot]]:
    groups = defaultdict(list)
    for shot in shots:
        groups[shot.target].append(shot)
    return groups


def _splits_freely(view: Fray, shots: Sequence[Shot]) -> bool:
    """With no test: a vehicle's weapon groups, or the one model that Split Fire allows."""
    unit, groups = view.units[view.model(shots[0].model).unit], by_target(shots).values()
    lone = any(len({shot.model for shot in group}) == 1 for group in groups)
    has_rule = view.has(unit, "split fire") and len(groups) == 2 and lone
    return len(groups) == 1 or unit.is_vehicle or has_rule


def _hunted(view: Fray, shots: Sequence[Shot]) -> int | None:
    """Of two targets, the vehicle that only anti-tank weapons are aimed at."""
    groups = by_target(shots)
    for target, group in groups.items() if len(groups) == 2 else ():
        if view.units[target].is_vehicle and all(is_anti_tank(view, s.weapon) for s in group):
            return target
    return None


def is_rocked_by(view: Fray, unit: Unit, weapon: Weapon) -> bool:
    """Whether firing it leaves a vehicle's other guns only snap shots."""
    return weapon.kind == "ordnance" and unit.is_vehicle and not view.has(unit, "super-heavy")


def _jolted(view: Fray, shots: Sequence[Shot]) -> list[Shot]:
    """Those that a vehicle fires beside its Ordnance."""
    hulls = {
        shot.model
        for shot in shots
        if is_rocked_by(view, view.units[view.model(shot.model).unit], shot.weapon)
    }
    return [shot for shot in shots if shot.model in hulls and shot.weapon.kind != "ordnance"]


def together(view: Fray, shots: Sequence[Shot]) -> list[Shot]:
    def snapped(shot: Shot) -> Shot:
        weapon = shot.weapon.model_copy(update={"rules": (*shot.weapon.rules, BESIDE_ORDNANCE)})
        return shot.model_copy(update={"weapon": weapon})

    jolted = _jolted(view, shots)
    return [snapped(shot) if shot in jolted else shot for shot in shots]


def may_add(view: Fray, declared: Sequence[Shot], shot: Shot) -> bool:
    unit, rule = view.units[view.model(shot.model).unit], view.entry("firing")
    hands = rule.number("monster_weapons" if view.has(unit, "monster") else "weapons")
    if not unit.is_vehicle and sum(one.model == shot.model for one in declared) >= hands:
        return False
    shots = [*declared, shot]
    if unit.is_vehicle and any(is_area(one.weapon) for one in _jolted(view, shots)):
        return False
    return _splits_freely(view, shots) or _hunted(view, shots) is not None


class Fusillade(Step, tag="hr.fusillade"):
    """A squad and its characters all shoot before their targets check morale."""

    units: list[int]

    def run(self, play: Action) -> None:
        units = (play.state.units[unit] for unit in self.units)
        turns = (Shoot(side=unit.side, seat=unit.seat, only=(unit.id,)) for unit in units)
        play.then(*turns, morale.CountLosses.from_now(play.state))


class Shoot(shooting.Shoot, tag="hr.shoot"):
    def fire(self, volley: Volley, play: Action) -> None:
        battle = play.state
        if volley.shots and not _splits_freely(battle, volley.shots):
            volley = volley.model_copy(update={"shots": _tested(play, volley)})
        super().fire(volley, play)


def _tested(play: Action, volley: Volley) -> list[Shot]:
    """The shots as they were declared, or else all at the unit's own target."""
    battle = play.state
    unit, hunted = battle.units[volley.unit], _hunted(battle, volley.shots)
    kept = [shot for shot in volley.shots if shot.target != hunted]
    target = battle.units[kept[0].target]
    passed, dice = morale.check(play, unit)
    outcome = "split its fire" if passed else f"had to fire everything at {target.name}"
    play.announce("split-fire", f"{bold(unit.name)} {outcome}: {dice}.")
    if passed:
        return volley.shots
    gunnery = Gunnery(battle, unit)
    turned = {(shot.model, shot.weapon) for shot in volley.shots if shot.target == hunted}
    more = (s for s in gunnery.shots(Form({}), target) if (s.model, s.weapon) in turned)
    return kept + gunnery.added(kept, more)


def hint(view: Fray, unit: Unit) -> str:
    """What the house rules let this unit do with its guns."""
    guns = {weapon.name: weapon for model in unit.living for weapon in view.arms(model)}
    guns = {name: weapon for name, weapon in guns.items() if not weapon.is_melee}
    if len(guns) < 2:
        return ""
    if unit.is_vehicle:
        return "Each of its weapon groups may have its own target."
    hunters = [
        name
        for name, gun in guns.items()
        if is_anti_tank(view, gun)
        and any(foe.is_vehicle for foe in view.table.enemies(unit, gun.range))
    ]
    if not hunters:
        return ""
    return f"On a Leadership test, its {hunters[0]} may fire at a vehicle instead."

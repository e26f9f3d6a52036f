"""Who can shoot at what. Nothing here rolls a die."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import inf

from bot.engine.state import enemy_of
from bot.engine.wording import listed
from bot.games.dark_millennium.army.arms import Arm
from bot.games.dark_millennium.battle import Battle
from bot.games.dark_millennium.measured import modifiers
from bot.games.dark_millennium.measured.damage.toll import Hit
from bot.games.dark_millennium.measured.fire import markers, to_hit
from bot.games.dark_millennium.measured.fire.shots import Shot
from bot.games.dark_millennium.measured.modifiers import has, stat, subject_to
from bot.tabletop.geometry import apart, circles, gap, gaps, in_arc
from bot.tabletop.sighting.rangefinder import Rangefinder
from bot.tabletop.sighting.sight import Sight
from bot.tabletop.units import Model, Unit


@dataclass(frozen=True)
class Aiming:
    """The table as it is for those who shoot. `reach` multiplies every range."""

    battle: Battle
    overwatch: bool = False
    fleeting: bool = False
    reach: int = 1
    # A power makes them fire, whatever they have done in their own turn.
    compelled: bool = False
    # No heavy weapon may fire.
    light: bool = False
    _ready: dict[int, list[Arm]] = field(default_factory=dict, init=False)

    @cached_property
    def _sight(self) -> Sight:
        return self.battle.sight()

    @cached_property
    def _locked(self) -> set[int]:
        return modifiers.locked(self.battle)

    @cached_property
    def _finders(self) -> list[Rangefinder]:
        return [Rangefinder(self.battle.on_table(side)) for side in (0, 1)]

    def why_not_fire(self, unit: Unit) -> str:
        conduct = self.battle.conduct(unit)
        reasons = {
            "is not on the table": not unit.present,
            "is broken": unit.broken,
            "has fired": conduct.fired and not self.overwatch,
            "fled this turn": conduct.fled,
            f"{conduct.pace} this turn": conduct.pace in ("ran", "bolted", "charged"),
            "is on overwatch": conduct.overwatch and not self.overwatch,
        }
        reason = next((reason for reason, applies in reasons.items() if applies), "")
        if not (reason or any(map(self.ready, unit.living))):
            left = "its crews have left their guns" if self.battle.guns_left_by(unit) else ""
            why = self._why_silent(unit.living[0]) or self.why_unready(unit) or left
            reason = f"cannot fire: {why or 'it has no guns'}"
        return reason and f"{unit.name} {reason}."

    def why_unready(self, unit: Unit) -> str:
        """What is wrong with each of its guns that cannot fire."""
        guns = ((model, arm) for model in unit.living for arm in self._guns(model))
        faults = ((arm.gun, self._fault(model, arm)) for model, arm in guns)
        named = dict.fromkeys(f"its {gun} {fault}" for gun, fault in faults if fault)
        return listed(named) if named else ""

    def ready(self, firer: Model) -> list[Arm]:
        if firer.id not in self._ready:
            guns = [] if self._why_silent(firer) else self._guns(firer)
            self._ready[firer.id] = [arm for arm in guns if not self._fault(firer, arm)]
        return self._ready[firer.id]

    def _guns(self, firer: Model) -> list[Arm]:
        return [arm for arm in self.battle.arms(firer) if arm.weapon.shoots]

    def _why_silent(self, firer: Model) -> str:
        battle = self.battle
        states = {
            "broken": battle.unit_of(firer).broken,
            "in hand-to-hand": firer.id in self._locked,
            "cursed": modifiers.is_cursed(battle, firer),
            "rattled": battle.marked(firer, "rattled"),
        }
        state = next(filter(states.get, states), modifiers.why_idle(battle, firer))
        return state and f"it is {state}"

    def _fault(self, firer: Model, arm: Arm) -> str:
        moved = self.battle.conduct(self.battle.unit_of(firer)).pace and not self.compelled
        if moved and must_stand(self.battle, firer, arm):
            return "is too heavy to fire after a move"
        if self.light and arm.weapon.is_heavy:
            return "is too heavy"
        return "is jammed" if self.battle.marked(firer, "jammed", arm.mount) else ""

    def longest_range(self, firers: Sequence[Model]) -> float:
        return max((self._range(arm) for firer in firers for arm in self.ready(firer)), default=0)

    def _range(self, arm: Arm) -> float:
        if arm.weapon.template:
            return markers.flame_size(self.battle, arm.weapon.template)[0]
        return arm.weapon.long * self.reach

    def targets(self, firers: Sequence[Model], side: int | None = None) -> Iterator[list[Shot]]:
        """For each enemy unit that they can hit, nearest first, every shot that could be taken."""
        return filter(None, (self.shots(firers, unit) for unit in self._in_range(firers, side)))

    def has_target(self, firers: Sequence[Model]) -> bool:
        return any(any(self._shots(firers, unit)) for unit in self._in_range(firers, None))

    def _in_range(self, firers: Sequence[Model], side: int | None) -> Iterator[Unit]:
        side = enemy_of(self.battle.unit_of(firers[0]).side) if side is None else side
        near = self._finders[side].ranges(firers, self.longest_range(firers))
        return (unit for _, unit in near if not self.why_screened(firers, unit))

    def why_screened(self, firers: Sequence[Model], target: Unit) -> str:
        battle = self.battle
        if target.hidden:
            return f"{target.name} is hidden."
        if target.kind != "character" or has(battle, target.living[0], "large"):
            return ""
        near, distance = battle.figure("squad-coherency", "distance"), apart(firers, target.living)
        for _, unit in self._finders[target.side].ranges(target.living, near):
            if unit.kind == "squad" and apart(firers, unit.living) < distance:
                return f"{target.name} is screened by {unit.name}."
        return ""

    def why_out_of_reach(self, firers: Sequence[Model], target: Unit) -> str:
        """Of a target at which they have no shot."""
        distance, length = apart(firers, target.living), self.battle.ground.length
        longest, seen = self.longest_range(firers), self._sight.visible(firers, target.living)
        if distance > longest:
            why = f"is {length(distance)} away, and the longest range is {length(longest)}"
        elif all(model.id in self._locked for model in target.living):
            why = "is in hand-to-hand"
        elif not seen:
            why = "is out of sight"
        elif not any(self._faces(firer, model) for firer in firers for model in seen):
            why = "is outside the arc of fire"
        else:
            why = "is too hard to hit, or friends are in the way"
        return self.why_screened(firers, target) or f"{target.name} {why}."

    def shots(self, firers: Sequence[Model], target: Unit) -> list[Shot]:
        return list(self._shots(firers, target))

    def _shots(self, firers: Sequence[Model], target: Unit) -> Iterator[Shot]:
        barred = self._locked | {firer.id for firer in firers}
        models = [model for model in target.living if model.id not in barred]
        firers = [firer for firer in firers if self.ready(firer)]
        if not (models and firers):
            return
        distances = gaps(circles(firers), circles(models))
        seen = self._sight.between([m.at for m in firers], [m.at for m in models])
        for firer, ranges, sees in zip(firers, distances, seen, strict=True):
            in_view = (n for n in ranges.argsort(kind="stable").tolist() if sees[n])
            ahead = [(ranges[n], models[n]) for n in in_view if self._faces(firer, models[n])]
            for arm in self.ready(firer):
                longest = self._range(arm)
                victims = [model for distance, model in ahead if distance <= longest]
                if victims and (shot := self._shot(firer, arm, victims)):
                    yield shot

    def _faces(self, firer: Model, victim: Model) -> bool:
        ahead = in_arc(firer, victim.at, self.battle.figure("to-hit", "arc"))
        return ahead or modifiers.is_driven(self.battle, firer)

    def _shot(self, firer: Model, arm: Arm, victims: Sequence[Model]) -> Shot | None:
        battle, weapon, marker = self.battle, arm.weapon, None
        if weapon.blast or weapon.template:
            marker = markers.lay(battle, firer, weapon, victims, self._spared(firer, arm, victims))
            if not marker:
                return None
            victims = [marker.aimed_at]
        short = gap(firer, victims[0]) <= weapon.short * self.reach
        band = ("short range", weapon.hit_short) if short else ("long range", weapon.hit_long)
        applied = (band, *to_hit.circumstances(battle, firer, victims[0], self.fleeting))
        shot = Shot(
            firer=firer,
            arm=arm,
            victims=victims,
            marker=marker,
            hit=_hit(battle, firer, arm),
            skill=stat(battle, firer, "BS"),
            modifiers=[(name, value) for name, value in applied if value],
            times=self._times(firer, arm),
        )
        return shot if all(step.possible for step in shot.steps) else None

    def _spared(self, firer: Model, arm: Arm, victims: Sequence[Model]) -> list[Model]:
        """The firer, who may be dominated, and the target's foes that its marker might touch."""
        friends = self._finders[enemy_of(self.battle.unit_of(victims[0]).side)]
        if arm.weapon.blast:
            near = friends.ranges(victims, arm.weapon.blast)
        else:
            near = friends.ranges([firer], self._range(arm))
        return [firer, *(model for _, unit in near for model in unit.living)]

    def _times(self, firer: Model, arm: Arm) -> int:
        battle = self.battle
        if self.overwatch or self.compelled:
            return 1
        still = not battle.conduct(battle.unit_of(firer)).pace
        rapid = still and has(battle, firer, "marine") and "rapid" in arm.weapon.traits
        times = battle.figure("rapid-fire", "shots") if rapid else 1
        return times * (2 if subject_to(battle, firer, "quickening") else 1)


def guided(battle: Battle, force: float = inf) -> Aiming:
    """A heavy weapon takes Guide's full price."""
    return Aiming(
        battle, reach=2, compelled=True, light=force < battle.figure("guide", "max_force")
    )


def _hit(battle: Battle, firer: Model, arm: Arm) -> Hit:
    weapon = arm.weapon
    return Hit(
        kind="shot",
        strength=stat(battle, firer, "S") if weapon.strength is None else weapon.strength,
        damage=weapon.damage,
        save_modifier=weapon.save_modifier,
        penetration=weapon.penetration,
        is_area=bool(weapon.blast or weapon.template),
        source=firer.at,
        attacker=firer,
    )


def must_stand(battle: Battle, firer: Model, arm: Arm) -> bool:
    """Whether it fires only in a turn without a move."""
    braced = modifiers.is_vehicle(battle, firer) or has(battle, firer, "terminator")
    return "heavy" in arm.weapon.traits and not braced

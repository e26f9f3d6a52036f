"""Rolling a unit's shots: hits, sustained fire, blasts and flames."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from bot.dice.faces import counted
from bot.dice.special import JAM, MISFIRE, SpecialDie, roll_scatter, roll_special
from bot.engine.scene import Area, Arrow
from bot.engine.wording import bold, listed
from bot.games.dark_millennium.battle import Action
from bot.games.dark_millennium.measured import modifiers
from bot.games.dark_millennium.measured.damage import areas, harm, vehicles
from bot.games.dark_millennium.measured.damage.toll import Toll
from bot.games.dark_millennium.measured.fire.shots import Shot
from bot.tabletop import templates
from bot.tabletop.geometry import within
from bot.tabletop.units import Model

# How many hits each of a weapon's rounds scored. None is a miss, and 0 a hit that only jammed.
Rounds = list[int | None]


@dataclass
class Volley:
    toll: Toll
    # It hits without a roll, and just once however it is fired.
    guided: bool = False
    # Asked when a shot has hit a vehicle: whether the armour counts as half.
    finds_weak_spot: Callable[[Shot], bool] = lambda shot: False
    # These are told once for each kind of weapon.
    _sustained: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    _glanced: Counter[tuple[str, int]] = field(default_factory=Counter)
    _mishaps: list[str] = field(default_factory=list)
    _wasted: int = 0

    def fire(self, shots: Sequence[Shot]) -> None:
        """Every die to hit is rolled, and every marker placed, before a casualty is removed."""
        toll, standing = self.toll, self.toll.battle.standing()
        for weapon in dict.fromkeys(s.arm.name for s in shots if self.guided or not s.steps):
            toll.say(f"{weapon} hits without a roll")
        rolled = [(shot, self._rounds(shot)) for shot in shots]
        for weapon, scores in self._sustained.items():
            toll.say(f"{weapon}, sustained fire: {_sustained(scores, 'hit')}")
        for mishap, guns in Counter(self._mishaps).items():
            toll.say(f"{mishap} ({guns} of them)" if guns > 1 else mishap)
        linked = (shot.arm.weapon for shot, rounds in rolled if any(rounds))
        for times in sorted({weapon.linked for weapon in linked} - {1}):
            toll.say(f"Each linked hit counts as {times}")
        for shot, rounds in rolled:
            if shot.marker:
                self._burst(shot, shot.marker.area, rounds, standing)
            else:
                self._land(shot, rounds)
        for (weapon, target), hits in self._glanced.items():
            name = toll.battle.units[target].name
            toll.say(f"{weapon}: {counted(hits, 'hit')}, too weak to pierce {name}")
        if self._wasted:
            toll.say(f"{counted(self._wasted, 'hit')} found no model left in range and sight")

    def _rounds(self, shot: Shot) -> Rounds:
        rounds = shot.times
        if shot.arm.salvo and not self.guided:
            rounds = sum(scores := self._sustain(shot, 1))
            self.toll.say(f"{shot.arm.weapon.name}, salvo: {_sustained(scores, 'missile')}")
        return [self._hits(shot) for _ in range(rounds)]

    def _hits(self, shot: Shot) -> int | None:
        if self.guided:
            return 1
        weapon = shot.arm.weapon
        why = ", ".join([f"BS{shot.skill}", *(f"{name} {n:+}" for name, n in shot.modifiers)])
        labels = (f"{weapon.name} ({why}), to hit", f"{weapon.name}, then")
        for label, step in zip(labels, shot.steps, strict=False):
            if not self.toll.test(label, step.need, shot.firer):
                return None
        if not weapon.sustained:
            return 1
        self._sustained[weapon.name] += (scores := self._sustain(shot, weapon.sustained))
        return sum(scores)

    def _sustain(self, shot: Shot, dice: int) -> list[int]:
        battle, weapon = self.toll.battle, shot.arm.weapon
        scores = roll_special(dice, SpecialDie.SUSTAINED, self.toll.play)
        jams = scores.count(JAM)
        if "volatile" in weapon.traits and jams >= battle.figure("dreadnought-jams", "explodes_on"):
            harm.wreck_weapon(self.toll, shot.firer, shot.arm.mount)
            self._mishaps.append(f"{weapon.name} {bold('blew up')}")
            return scores
        if "steady" in weapon.traits and jams:
            jams -= battle.figure("dreadnought-jams", "jams_on") - 1
            self._mishaps.append(f"{weapon.name} ignored its first jam")
        for _ in range(jams):
            battle.mark(shot.firer, "jammed", of=shot.arm.mount)
        if jams > 0:
            turns = counted(jams, "turn")
            self._mishaps.append(f"{weapon.name} {bold('jammed')}, and takes {turns} to clear")
        return scores

    def _land(self, shot: Shot, rounds: Rounds) -> None:
        battle, victims = self.toll.battle, shot.victims
        if shot.arm.salvo:
            victims = _near_the_first(victims, battle.figure("dreadnought-salvo", "apart"))
        spread = battle.figure("sustained-fire", "spread")
        for hits in filter(None, rounds):
            near = _near_the_first(victims, spread)[: None if shot.arm.weapon.sustained else 1]
            for _ in range(hits * shot.arm.weapon.linked):
                if victim := next((model for model in near if model.alive), None):
                    self._strike(shot, victim)
                else:
                    self._wasted += 1

    def _strike(self, shot: Shot, victim: Model) -> None:
        toll, battle = self.toll, self.toll.battle
        if not modifiers.is_vehicle(battle, victim):
            harm.strike(toll, victim, shot.hit)
            return
        halved = self.finds_weak_spot(shot)
        if not (halved or vehicles.can_pierce(battle, victim, shot.hit)):
            self._glanced[shot.arm.weapon.name, shot.target] += 1
            return
        location = vehicles.roll_location(toll, victim, shot.hit, shot.shift(battle))
        harm.strike_at(toll, victim, location, shot.hit, halved=halved)

    def _burst(self, shot: Shot, aimed: Area, rounds: Rounds, standing: Sequence[Model]) -> None:
        toll, partial = self.toll, self.toll.battle.figure("blast-markers", "partial")
        for hits in rounds:
            marker = self._stray(shot, aimed) if hits is None else aimed
            if marker and hits != 0:
                toll.play.trace(marker)
                covered = toll.battle.exposed(marker, standing)
                for _ in range((hits or 1) * shot.arm.weapon.linked):
                    areas.blast(toll, [c for c in covered if c.model.alive], shot.hit, partial)

    def _stray(self, shot: Shot, aimed: Area) -> Area | None:
        """Where a blast that missed bursts, if it does."""
        toll, battle, name = self.toll, self.toll.battle, shot.arm.weapon.name
        [scatter] = roll_scatter(1, toll.play)
        [distance] = roll_special(1, SpecialDie.ARTILLERY, toll.play)
        if distance != MISFIRE:
            drift = min(distance, shot.range / 2)
            marker = templates.shifted(aimed, scatter.degrees, drift)
            toll.say(f"{name} scattered {battle.ground.length(drift)}")
            toll.play.trace(Arrow(kind="scatter", path=(aimed.at, marker.at), side=marker.side))
            return marker
        if not scatter.hit:
            toll.say(f"{name} was a dud")
            return None
        toll.say(f"{name} misfired and {bold('burst on its firer')}")
        harm.wreck_weapon(toll, shot.firer, shot.arm.mount)
        return aimed.model_copy(update={"outline": (shot.firer.at,)})


def _sustained(scores: Sequence[int], noun: str) -> str:
    return f"{' '.join(str(score or 'jam') for score in scores)} → {counted(sum(scores), noun)}"


def _near_the_first(victims: Sequence[Model], reach: float) -> list[Model]:
    alive = [victim for victim in victims if victim.alive]
    return within(alive[:1], alive, reach)


def shoot(play: Action, shots: Sequence[Shot], volley: Volley, how: str = "fired") -> None:
    """Fire these, all from one unit, and tell what came of it."""
    battle = play.state
    unit = battle.unit_of(shots[0].firer)
    nearest: dict[int, Shot] = {}
    for shot in sorted(shots, key=lambda shot: shot.range):
        nearest.setdefault(shot.target, shot)
    for shot in nearest.values():
        play.trace(Arrow(kind="shot", path=(shot.firer.at, shot.victims[0].at), side=unit.side))
    targets = listed(
        f"{bold(battle.units[target].name)} ({battle.ground.length(shot.range)})"
        for target, shot in nearest.items()
    )
    unit.hidden = False
    volley.fire(shots)
    # A vehicle can be crippled without losing a wound.
    harmed = volley.toll.wounds or any(battle.units[target].is_vehicle for target in nearest)
    ending = "" if harmed else " and wounded nobody"
    volley.toll.report("shooting", f"{bold(unit.name)} {how} at {targets}{ending}.")

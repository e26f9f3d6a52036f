"""One weapon's shot and its odds, and the choice of the deadliest."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import prod

from bot.dice.attacks.editions import Step
from bot.games.dark_millennium.army.arms import Arm
from bot.games.dark_millennium.battle import Battle
from bot.games.dark_millennium.measured import modifiers
from bot.games.dark_millennium.measured.damage import harm
from bot.games.dark_millennium.measured.damage.toll import Hit
from bot.games.dark_millennium.measured.fire import chances, to_hit
from bot.games.dark_millennium.measured.fire.chances import (
    SUSTAINED,
    Chances,
    chained,
    exactly,
    one_if,
)
from bot.tabletop.geometry import gap
from bot.tabletop.sighting.markers import Laid
from bot.tabletop.units import Model


@dataclass(frozen=True)
class Shot:
    """One weapon of one model, aimed at one unit."""

    firer: Model
    arm: Arm
    # Those that it can hit, nearest first. A marker is aimed at just one.
    victims: Sequence[Model]
    marker: Laid | None
    hit: Hit
    skill: int
    modifiers: Sequence[to_hit.Modifier]
    times: int

    @property
    def target(self) -> int:
        return self.victims[0].unit

    @property
    def range(self) -> float:
        return gap(self.firer, self.victims[0])

    @property
    def steps(self) -> list[Step]:
        """The rolls to hit, of which a flame needs none."""
        modifier = sum(value for _, value in self.modifiers)
        return [] if self.arm.weapon.template else to_hit.rolls(self.skill, modifier)

    @property
    def at_risk(self) -> list[Model]:
        covered = self.marker.covered if self.marker else ()
        return [*self.victims, *(one.model for one in covered)]

    def can_harm(self, battle: Battle) -> bool:
        return any(harm.can_harm(battle, victim, self.hit) for victim in self.at_risk)

    def shift(self, battle: Battle) -> int:
        """By how much it may move the roll for a vehicle's location."""
        aimed = "aimed" in self.arm.weapon.traits
        return battle.figure("dreadnought-lascannon", "shift") if aimed else 0

    def wounds(self, battle: Battle) -> Iterator[tuple[Model, Chances]]:
        """What it may deal to each model at which it is aimed. A blast that strays deals none."""
        weapon = self.arm.weapon
        rounds = SUSTAINED if self.arm.salvo else exactly(self.times)
        stages = [rounds, one_if(prod(step.chance for step in self.steps))]
        if weapon.sustained:
            stages += [exactly(weapon.sustained), SUSTAINED]
        hits = chained(*stages, exactly(weapon.linked))
        if not self.marker:
            victim, shift = self.victims[0], self.shift(battle)
            yield victim, chained(hits, chances.wounds_of(battle, victim, self.hit, shift=shift))
            return
        partly = chances.on_a_d6(battle.figure("blast-markers", "partial"))
        for victim, over_half, wholly in self.marker.covered:
            squarely = over_half if modifiers.is_vehicle(battle, victim) else wholly
            each = chances.wounds_of(battle, victim, self.hit, squarely)
            yield victim, chained(hits, one_if(1 if squarely else partly), each)

    def kills(self, battle: Battle) -> float:
        """On average, counting a wound as its share of a model."""
        spreads = self.arm.weapon.sustained or self.arm.salvo
        most = len(self.victims) if spreads else min(len(self.victims), self.times)
        return sum(
            chances.mean(wounds, most * victim.wounds) / victim.wounds
            for victim, wounds in self.wounds(battle)
        )


def hand_of(battle: Battle, shot: Shot) -> tuple[int, str]:
    """What a shot uses up: troops fire one weapon each, and a vehicle one from each mount."""
    return shot.firer.id, shot.arm.mount if modifiers.is_vehicle(battle, shot.firer) else ""


def best(battle: Battle, shots: Sequence[Shot]) -> list[Shot]:
    """The deadliest weapon for each model or mount. Harmless ones fire only if all are so."""
    hands: dict[tuple[int, str], list[Shot]] = defaultdict(list)
    for shot in [shot for shot in shots if shot.can_harm(battle)] or shots:
        hands[hand_of(battle, shot)].append(shot)
    return [
        max(hand, key=lambda shot: shot.kills(battle)) if hand[1:] else hand[0]
        for hand in hands.values()
    ]

"""Each edition's rules, which turn an attack into the dice steps it goes through."""

from typing import Literal, NamedTuple

from bot.dice.attacks.attack import Attack, Edition, Rerolls

StepName = Literal["hit", "wound", "save", "invulnerable"]
IMPOSSIBLE = 99


class Step(NamedTuple):
    """One test for each attack still going. Scores are as the dice show, modifiers allowed for."""

    name: StepName
    need: int
    reroll_up_to: int
    reroll_need: int
    dice: int = 1

    @property
    def is_save(self) -> bool:
        return self.name in ("save", "invulnerable")

    @property
    def possible(self) -> bool:
        return self.need <= 6 * self.dice

    @property
    def chance(self) -> float:
        """Of passing, rerolls included."""
        if not self.reroll_up_to:
            return self._at_least(self.need)
        rerolled = 1 - self._at_least(self.reroll_up_to + 1)
        return self._at_least(self.need) + rerolled * self._at_least(self.reroll_need)

    def _at_least(self, score: int) -> float:
        if self.dice == 1:
            return _d6_at_least(score)
        return sum(_d6_at_least(score - first) for first in range(1, 7)) / 6


def _d6_at_least(score: int) -> float:
    return min(6, max(0, 7 - score)) / 6


def steps(attack: Attack) -> list[Step]:
    return _hit_steps(attack) + _wound_steps(attack) + _save_steps(attack)


def score_to_wound(strength: int, toughness: int, edition: Edition) -> int | None:
    """None if the attack can have no effect."""
    if edition != 8:
        return None if toughness - strength >= 4 else min(6, max(2, 4 + toughness - strength))
    if strength > toughness:
        return 2 if strength >= 2 * toughness else 3
    if strength < toughness:
        return 6 if 2 * strength <= toughness else 5
    return 4


def kills_outright(attack: Attack) -> bool:
    """7th edition's instant death."""
    if attack.edition != 7 or not attack.strength or not attack.toughness:
        return False
    return attack.strength >= 2 * attack.toughness


def step_for(
    name: StepName, score: int, modifier: int, rerolls: Rerolls, edition: Edition, dice: int = 1
) -> Step:
    # The lowest roll always fails.
    need = max(score - modifier, dice + 1)
    # 8th edition rerolls before modifiers, so a die that only the modifier fails must stand.
    fails_under = max(2, min(score, need)) if edition == 8 else need
    up_to = {"none": 0, "ones": 1, "failures": fails_under - 1}[rerolls]
    return Step(name, need, up_to, need, dice)


def _hit_steps(attack: Attack) -> list[Step]:
    if attack.bs == 0:
        # A model with no skill cannot shoot, whatever the modifiers.
        return [Step("hit", need=7, reroll_up_to=0, reroll_need=7)]
    score = attack.hit
    if attack.bs:
        score = attack.bs if attack.edition == 8 else 7 - attack.bs
    if score is None:
        return []
    step = step_for("hit", score, attack.hit_modifier, attack.reroll_hits, attack.edition)
    if attack.edition == 2 and 7 <= step.need <= 9:
        six = step_for("hit", 6, 0, attack.reroll_hits, 2)
        return [six, step_for("hit", step.need - 3, 0, "none", 2)]
    if attack.edition == 7 and attack.bs and attack.bs >= 6 and not step.reroll_up_to:
        second_chance = max(2, 12 - attack.bs - attack.hit_modifier)
        return [step._replace(reroll_up_to=step.need - 1, reroll_need=second_chance)]
    return [step]


def _wound_steps(attack: Attack) -> list[Step]:
    score = attack.wound
    if attack.strength and attack.toughness:
        score = score_to_wound(attack.strength, attack.toughness, attack.edition) or IMPOSSIBLE
    if score is None:
        return []
    return [step_for("wound", score, attack.wound_modifier, attack.reroll_wounds, attack.edition)]


def _save_steps(attack: Attack) -> list[Step]:
    saves = []
    rerolls, edition, ap = attack.reroll_saves, attack.edition, abs(attack.ap)
    if attack.invulnerable:
        saves.append(step_for("invulnerable", attack.invulnerable, 0, rerolls, edition))
    if attack.save:
        score, modifier = attack.save, attack.save_modifier
        if edition != 7:
            modifier -= ap
        elif 0 < ap <= score:
            score = IMPOSSIBLE
        saves.append(step_for("save", score, modifier, rerolls, edition, attack.save_dice))
    # A 2nd edition field is rolled as well as the armour. Later editions allow only the best.
    if edition == 2 or not saves:
        return saves
    return [max(saves, key=lambda save: save.chance)]

"""One weapon's attacks on one unit: the scores that they need, their odds and their dice."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property

from bot.dice.attacks.editions import IMPOSSIBLE, score_to_wound
from bot.editions.attacks.toll import Toll
from bot.editions.battle import Battle
from bot.editions.datasheets.sheet import Weapon
from bot.editions.rules import throws
from bot.editions.rules.modifiers import Modifiers, Stat
from bot.editions.rules.rule import AttackKind, Case
from bot.editions.rules.throws import Die, Score, tally
from bot.engine.scene import Shown
from bot.tabletop.units import Model, Unit


class Shot(Shown):
    """One model's use of one weapon, at range or in a fight."""

    model: int
    weapon: Weapon
    # Which of its weapons of this name, from 0.
    copy_number: int = 0
    target: int
    kind: AttackKind = "shot"
    distance: float = 0
    seen: bool = True
    # What shelters the target, as the table has it.
    cover: str = ""
    # How often it is used: in a fight, once for each attack.
    times: int = 1


class Salvo:
    """Shots that need the same scores. An edition says what they need to hit, and the saves."""

    def __init__(self, view: Battle, shot: Shot) -> None:
        self.view, self.shot, self.shots, self.weapon = view, shot, [shot], shot.weapon
        self.model, self.target = view.model(shot.model), view.units[shot.target]
        self.unit = view.units[self.model.unit]
        self.case = Case(
            self.unit, self.target, self.model, None, shot.kind, shot.weapon, shot.distance
        )
        # As it is resolved: who made each shot, the dice to hit, and the parts of its line.
        self.firers: list[Model] = []
        self.hit_dice: list[Die] = []
        self.told: list[str] = []

    def to_hit(self) -> int | None:
        """Before modifiers. None if it hits without a roll."""
        raise NotImplementedError

    def saves(self, victim: Model, score: int) -> Iterable[Score]:
        """Those open to a model that was wounded with this score. It takes the best."""
        raise NotImplementedError

    def modifiers(self, stat: Stat, score: int = 0) -> Modifiers:
        return self.view.modifiers(stat, self.case._replace(score=score) if score else self.case)

    def defence(self, victim: Model, score: int = 0) -> Case:
        """The attack as the target's rules see it."""
        sides = {"unit": self.target, "other": self.unit, "model": victim, "attacker": self.model}
        return Case(**{**self.case._asdict(), **sides, "score": score})

    @cached_property
    def victim(self) -> Model:
        return self.view.edition.victim(self.view, self.target, self.model)

    @cached_property
    def rate(self) -> Modifiers:
        if self.weapon.is_melee:
            return self.modifiers("shots").plus(self.modifiers("A").named("A"))
        reach = self.modifiers("range").bearing_on(self.weapon.range)
        return self.modifiers("shots").plus(reach.named("range"))

    @cached_property
    def hit(self) -> Score | None:
        need = self.to_hit()
        return None if need is None else Score.of(self.view, "hit", need, self.modifiers("hit"))

    @cached_property
    def strength(self) -> tuple[int, Modifiers]:
        own = self.modifiers("S") if self.weapon.times else Modifiers()
        lent = self.modifiers("strength")
        wielder = int(own.on(self.view.printed(self.model, "S")))
        return max(1, int(lent.on(self.weapon.strength_for(wielder)))), own.plus(lent)

    @cached_property
    def toughness(self) -> tuple[int, Modifiers]:
        """That of most of the target's models."""
        usual = max(self.target.living, key=lambda model: self.target.profile_of(model).count)
        modifiers = self.view.modifiers("T", self.defence(usual))
        return max(1, int(modifiers.on(self.view.printed(usual, "T")))), modifiers

    @cached_property
    def wound(self) -> Score:
        (strength, stronger), (toughness, tougher) = self.strength, self.toughness
        need = score_to_wound(strength, toughness, self.view.edition.number) or IMPOSSIBLE
        modifiers = self.modifiers("wound").plus((*stronger.named("S"), *tougher.named("T")))
        return Score.of(self.view, "wound", need, modifiers)

    def save(self, victim: Model, score: int = 0) -> Score | None:
        saves = (save for save in self.saves(victim, score) if save.step.possible)
        return max(saves, key=lambda save: save.step.chance, default=None)

    @cached_property
    def _likeness(self) -> Hashable:
        scores = self.rate, self.hit, self.wound, self.save(self.victim)
        return self.unit.id, self.weapon, self.target.id, scores

    def expected(self) -> float:
        """The wounds that the target can expect to lose, however few it has."""
        shots = sum(s.times * self.rate.on(throws.average(self.weapon.shots)) for s in self.shots)
        save = self.save(self.victim)
        through = self.wound.step.chance * (1 - save.step.chance if save else 1)
        damage = self.modifiers("damage").on(throws.average(self.weapon.damage))
        most = self.view.profile(self.victim).stats.get("W", 1)
        return shots * (self.hit.step.chance if self.hit else 1) * through * min(damage, most)

    def resolve(self, toll: Toll) -> None:
        """Roll it all, as one line of the toll."""
        if not self.target.alive:
            return
        for shot in self.shots:
            rolled = sum(self._rolled_shots(toll) for _ in range(shot.times))
            self.firers += [self.view.model(shot.model)] * rolled
        count = len(self.firers)
        place = len(toll.lines)
        if hits := self.roll_hits(toll, count):
            self.land(toll, hits)
        line = f"{self.weapon.name} ×{count}{self.rate}: {' · '.join(self.told)}"
        toll.lines.insert(place, line)

    def roll_hits(self, toll: Toll, count: int) -> int:
        if not self.hit:
            self.told.append("no roll to hit")
            return count
        self.hit_dice = self.throw(toll, self.hit, count)
        return sum(die.passed for die in self.hit_dice)

    def land(self, toll: Toll, hits: int) -> None:
        """Roll to wound, and then each save and its damage in turn."""
        view, bonus = self.view, int(self.wound.modifiers.bonus)
        scores = [die.face + bonus for die in self.throw(toll, self.wound, hits) if die.passed]
        saves: dict[str, list[Die]] = defaultdict(list)
        wounds: Counter[str] = Counter()
        dealt = []
        for score in scores:
            if not self.target.alive:
                break
            victim = view.edition.victim(view, self.target, self.model)
            save = self.save(victim, score)
            dice = self.dice(toll, save, 1, self.target) if save else []
            name = str(save or self._no_save(victim, score))
            saves[name] += dice
            wounds[name] += 1
            if save:
                toll.saves.append((victim.id, dice[0].face + int(save.modifiers.bonus)))
            if not (dice and dice[0].passed):
                dealt.append(self.damage(toll, victim, score))
                toll.wound(victim, dealt[-1])
        for name, dice in saves.items():
            # With no dice to count, a share of the wounds needs its number.
            share = f" for {wounds[name]}" * (len(saves) > 1)
            self.told.append(f"{name}: {tally(dice)}" if dice else name + share)
        if dealt and (self.weapon.damage != "1" or max(dealt) > 1):
            self.told.append(self.damage_told(victim, dealt))

    def damage_told(self, victim: Model, dealt: list[int]) -> str:
        return f"damage{self.modifiers('damage')} {' '.join(map(str, dealt))}"

    def _no_save(self, victim: Model, score: int) -> str:
        spoilt = (one for save in self.saves(victim, score) for one in save.modifiers)
        return f"no save{Modifiers(dict.fromkeys(spoilt))}"

    def damage(self, toll: Toll, victim: Model, score: int) -> int:
        rolled = throws.total(toll.play, self.weapon.damage, self.unit.side)
        return max(1, int(self.modifiers("damage", score).on(rolled)))

    def dice(self, toll: Toll, score: Score, count: int, unit: Unit) -> list[Die]:
        return score.roll(toll.play, count, unit.side)

    def throw(self, toll: Toll, score: Score, count: int) -> list[Die]:
        dice = self.dice(toll, score, count, self.unit)
        self.told.append(f"{score}: {tally(dice)}" if dice else str(score))
        return dice

    def _rolled_shots(self, toll: Toll) -> int:
        return max(0, int(self.rate.on(throws.total(toll.play, self.weapon.shots, self.unit.side))))


def salvos(view: Battle, shots: Sequence[Shot]) -> list[Salvo]:
    alike: dict[Hashable, Salvo] = {}
    for shot in shots:
        if view.units[shot.target].alive:
            salvo = view.edition.salvo(view, shot)
            if alike.setdefault(salvo._likeness, salvo) is not salvo:
                alike[salvo._likeness].shots.append(shot)
    return list(alike.values())


def expected(view: Battle, shots: Sequence[Shot]) -> float:
    return sum(salvo.expected() for salvo in salvos(view, shots))

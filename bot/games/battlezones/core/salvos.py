"""How 8th edition's attacks hit, are saved and do damage."""

from collections.abc import Iterator
from functools import cached_property

from bot.dice.attacks.editions import IMPOSSIBLE
from bot.editions.attacks.salvos import Salvo
from bot.editions.attacks.toll import Toll
from bot.editions.rules.modifiers import NO_SAVE, Modifier, Modifiers, Stat
from bot.editions.rules.throws import Die, Score, average
from bot.games.battlezones.command import rerolls
from bot.tabletop.units import Model, Unit


class EighthSalvo(Salvo):
    def to_hit(self) -> int | None:
        if "auto hit" in self.weapon.rules:
            return None
        skill: Stat = "WS" if self.weapon.is_melee else "BS"
        return int(self.modifiers(skill).on(self.view.printed(self.model, skill))) or IMPOSSIBLE

    @cached_property
    def cover(self) -> Modifiers:
        """What cover adds to the armour save, or the rule that takes it away."""
        if self.weapon.is_melee:
            return Modifiers()
        terrain = [Modifier(source=self.shot.cover, becomes=1)] if self.shot.cover else []
        rules = Modifiers(terrain).plus(self.view.modifiers("cover", self.defence(self.victim)))
        if not (given := next((one.source for one in rules if one.becomes), "")):
            return Modifiers()
        if taken := next((one.source for one in rules if not one.times), ""):
            return Modifiers([Modifier(source=f"no cover: {taken}")])
        bonus = self.view.figure("cover", "save_bonus")
        return Modifiers([Modifier(source=f"cover: {given}", add=bonus)])

    def saves(self, victim: Model, score: int) -> Iterator[Score]:
        view, case, changes = self.view, self.defence(victim, score), self.modifiers("AP", score)
        ap = min(0, changes.on(self.weapon.ap))
        source = ": ".join(["AP", *dict.fromkeys(one.source for one in changes)])
        pierced = Modifiers([Modifier(source=source, add=ap)] if ap or changes else [])
        armour = pierced.plus((*self.cover, *view.modifiers("save", case)))
        yield Score.of(view, "save", int(view.stat(victim, "Sv")), armour)
        wards = view.modifiers("Inv", case)
        need = int(wards.on(view.printed(victim, "Inv")))
        if need < NO_SAVE and not view.why_not("use invulnerable saves", case):
            modifiers = view.modifiers("invulnerable", case).plus(wards.named("Inv"))
            yield Score.of(view, "invulnerable", need, modifiers)

    def dice(self, toll: Toll, score: Score, count: int, unit: Unit) -> list[Die]:
        return rerolls.one_failure(toll, score, unit, super().dice(toll, score, count, unit))

    def expected(self) -> float:
        if "mortal wounds" not in self.weapon.rules:
            return super().expected()
        hits = (
            len(self.shots) * average(self.weapon.shots) * (self.hit.step.chance if self.hit else 1)
        )
        return hits * average(self.weapon.damage)

    def land(self, toll: Toll, hits: int) -> None:
        if "mortal wounds" not in self.weapon.rules:
            super().land(toll, hits)
            return
        for _ in range(hits):
            toll.mortal(self.target, self.weapon.damage)

    def damage(self, toll: Toll, victim: Model, score: int) -> int:
        near = self.shot.distance <= self.modifiers("range").on(self.weapon.range) / 2
        rolls = 2 if near and "melta" in self.weapon.rules else 1
        return max(Salvo.damage(self, toll, victim, score) for _ in range(rolls))

    def resolve(self, toll: Toll) -> None:
        super().resolve(toll)
        ones = (
            firer for firer, die in zip(self.firers, self.hit_dice, strict=False) if die.face == 1
        )
        for firer in ones if {"overheats", "overheats mortal"} & {*self.weapon.rules} else ():
            if firer.alive:
                toll.say(f"{self.weapon.name} overheated on a 1.")
                toll.wound(firer, 1 if "overheats mortal" in self.weapon.rules else firer.wounds)

"""One weapon's attacks, by 7th edition's charts."""

import re
from collections.abc import Iterator
from functools import cached_property

from bot.dice.attacks.attack import Attack
from bot.dice.attacks.editions import kills_outright, steps
from bot.editions.attacks import salvos
from bot.editions.attacks.toll import Toll
from bot.editions.rules import throws
from bot.editions.rules.modifiers import NO_SAVE, Modifier, Modifiers
from bot.editions.rules.throws import Score, tally
from bot.engine.wording import bold
from bot.games.house_rules.battle import SURGE, Action, Fray
from bot.games.house_rules.fire import armour
from bot.games.house_rules.morale import Pin
from bot.games.house_rules.movement import terrain
from bot.games.house_rules.tokens import bonuses
from bot.tabletop.units import Model

NO_AP = 7
# No characteristic goes higher.
HIGHEST = 10
SPECIAL = "weapon-rules"
# Among a weapon's rules: it makes no roll to hit, and strikes once whatever the Attacks.
SURE, SINGLE = "sure", "single"


class Salvo(salvos.Salvo):
    view: Fray

    @cached_property
    def rules(self) -> set[str]:
        rules = {re.sub(r" [(\d].*", "", rule) for rule in self.weapon.rules}
        if self.weapon.is_melee and any(one.is_on(self.case) for one in self.view.lasts(SURGE)):
            rules |= {"fleshbane", "armourbane", "smash"}
        if self.shot.kind == "shot" and bonuses.obeys(self.view, self.unit, bonuses.SUPPRESS):
            rules.add("pinning")
        return rules | {"smash"} if self.weapon.is_melee and self._is_monster else rules

    @property
    def _is_monster(self) -> bool:
        return self.view.has(self.unit, "monster") and SURE not in self.weapon.rules

    @cached_property
    def rate(self) -> Modifiers:
        return Modifiers() if SINGLE in self.rules else super().rate

    def to_hit(self) -> int | None:
        view = self.view
        trial = "witchfire" in self.rules and view.figure("psychic-shooting", "on")
        if trial or self.rules & {SURE, "template"}:
            return None
        if not self.weapon.is_melee:
            return view.figure("shooting-to-hit", "base") - int(view.stat(self.model, "BS"))
        if view.is_inert(self.target) and view.lasts("immobilised", self.target):
            return None
        skill = view.stat(self.model, "WS")
        theirs = 0 if view.is_inert(self.target) else view.stat(self.victim, "WS")
        chart = "higher" if skill > theirs else "outclassed" if theirs > 2 * skill else "usual"
        return view.figure("close-combat-to-hit", chart)

    @cached_property
    def hit(self) -> Score | None:
        score = super().hit
        if score and not (score.modifiers or self.weapon.is_melee):
            # A very high BS rolls a miss again.
            skill = min(HIGHEST, int(self.view.stat(self.model, "BS")))
            return score._replace(step=steps(Attack(edition=7, bs=skill))[0])
        return score

    @cached_property
    def strength(self) -> tuple[int, Modifiers]:
        strength, modifiers = super().strength
        return min(HIGHEST, strength), modifiers

    @cached_property
    def wound(self) -> Score:
        if self.target.is_vehicle:
            strength, stronger = self.strength
            more = self.modifiers("wound").plus(stronger.named("S"))
            return armour.to_glance(strength, *self._armour, self._penetration_dice, more)
        score, figures = super().wound, self.view.entry(SPECIAL).figures
        for rule in sorted(self.rules & {"fleshbane", "poisoned", "sniper"}):
            # As in "poisoned (2+)".
            stated = re.search(rf"{rule}[ (]+([2-6])\+", " ".join(self.weapon.rules))
            if (
                need := int(stated[1] if stated else figures[rule])
            ) < score.step.need or rule == "sniper":
                fixed = Modifier(source=rule.capitalize(), becomes=need)
                score = Score.of(self.view, "wound", need, score.modifiers.plus([fixed]))
        return score

    @cached_property
    def _armour(self) -> tuple[str, int]:
        whence = None if "barrage" in self.rules else self.model.at
        return armour.facing(self.view, self.victim, whence)

    @property
    def _penetration_dice(self) -> int:
        melts = "melta" in self.rules and 2 * self.shot.distance <= self.weapon.range
        return 2 if melts or "armourbane" in self.rules else 1

    def ap(self, score: int = 0) -> int:
        own = self.weapon.ap or NO_AP
        if "smash" in self.rules or ("rending" in self.rules and score >= 6):
            own = min(own, self.view.figure(SPECIAL, "rending_ap"))
        return max(1, int(self.modifiers("AP").on(own)))

    def saves(self, victim: Model, score: int) -> Iterator[Score]:
        view, case = self.view, self.defence(victim, score)
        if (need := int(view.stat(victim, "Sv"))) < min(self.ap(score), NO_SAVE):
            yield Score.of(view, "save", need, view.modifiers("save", case))
        if (need := int(view.stat(victim, "Inv"))) < NO_SAVE:
            yield Score.of(view, "invulnerable", need, view.modifiers("invulnerable", case))
        if self.weapon.is_melee or self.rules & {"template", "ignores cover"}:
            return
        shelter = terrain.cover_save(view, victim, self.model)
        if view.modifiers("cover", case).on(bool(shelter)):
            need, name = shelter or (view.figure("cover-saves", "cover_save"), "cover by hand")
            yield Score.of(view, "save", need, Modifiers([Modifier(source=name)]))

    def _is_instant_death(self, victim: Model) -> bool:
        toughness = int(self.view.stat(victim, "T")) or 1
        outright = kills_outright(Attack(edition=7, strength=self.strength[0], toughness=toughness))
        eternal = self.view.has(self.target, "eternal warrior")
        return (outright or "instant death" in self.rules) and not eternal

    def damage(self, toll: Toll, victim: Model, score: int) -> int:
        fatal = self._is_instant_death(victim)
        return victim.wounds if fatal else super().damage(toll, victim, score)

    def damage_told(self, victim: Model, dealt: list[int]) -> str:
        fatal = self._is_instant_death(victim)
        return "instant death" if fatal else super().damage_told(victim, dealt)

    def roll_hits(self, toll: Toll, count: int) -> int:
        hits = super().roll_hits(toll, count)
        if self.hit and "gets hot" in self.rules:
            firers = [self.view.model(shot.model) for shot in self.shots]
            for place, die in enumerate(self.hit_dice):
                if die.face == 1:
                    scald(toll, firers[place * len(firers) // count], "Gets Hot")
        return hits

    def land(self, toll: Toll, hits: int) -> None:
        if self.target.is_vehicle:
            able = self.wound.step.possible or "rending" in self.rules
            results = [self._penetrate(toll) for _ in range(hits * able) if self._may_harm()]
            results = results or ["too weak"]
            self.told.append(f"{', '.join(map(str, self.wound.modifiers))}: {'; '.join(results)}")
            return
        before, test = toll.wounds[self.target.id], Pin(unit=self.target.id)
        super().land(toll, hits)
        hurt = toll.wounds[self.target.id] > before
        if hurt and "pinning" in self.rules and test not in toll.play.state.stack:
            toll.play.then(test)

    def _may_harm(self) -> bool:
        """One weapon's hits fall together, so those that a wreck has left over may blow it up."""
        return self.target.alive or armour.may_explode(self.view, self.target, self.ap())

    def _strike_armour(self, play: Action) -> tuple[int, str]:
        """By how much one hit beats the armour, and its dice."""
        side, dice = self.unit.side, self._penetration_dice
        # Ordnance rolls a die more, and drops the lowest.
        faces = sorted(throws.roll(play, dice + (self.weapon.kind == "ordnance"), side))[-dice:]
        if "rending" in self.rules and faces[-1] == 6:
            faces.append(play.roll_figure(SPECIAL, "rending_armour", by=side))
        over = self.strength[0] + sum(faces) + int(self.modifiers("wound").bonus) - self._armour[1]
        return over, "+".join(map(str, faces))

    def _penetrate(self, toll: Toll) -> str:
        play, hull = toll.play, self.victim
        if self.target.alive:
            hull = self.view.edition.victim(self.view, self.target, self.model)
        over, told = self._strike_armour(play)
        if over < 0 and self.modifiers("wound").reroll == "failures":
            over, again = self._strike_armour(play)
            told += f"↻{again}"
        # A bare "6 glances" reads as a count.
        told = f"a {told}"
        if over < 0:
            return f"{told} fails"
        told += f" {bold('penetrates' if over else 'glances')}"
        if save := self.save(hull):
            saved = save.roll(play, 1, self.target.side)
            told += f", {save}: {tally(saved)}"
            if saved[0].passed:
                return told
        toll.wound(hull, self.view.figure(armour.PENETRATION, "hull_points"))
        return f"{told}, {armour.damage(toll, hull, self.ap())}" if over else told


def scald(toll: Toll, model: Model, cause: str) -> None:
    """A wound from a model's own weapon or from the ground, which armour may save."""
    battle = toll.battle
    need = int(min(battle.stat(model, "Sv"), battle.stat(model, "Inv")))
    save = Score.of(battle, "save", need, Modifiers())
    dice = save.roll(toll.play, model.alive, battle.units[model.unit].side)
    toll.say(f"{cause}: {f'{save}: {tally(dice)}' if dice else 'no save'}")
    if not (dice and dice[0].passed):
        toll.wound(model, 1)

"""8th edition, where it parts from 7th in the things that both do."""

from collections.abc import Sequence
from math import dist

from bot.editions.attacks.salvos import Shot
from bot.editions.datasheets.sheet import Weapon
from bot.editions.edition import Edition
from bot.editions.rules import throws
from bot.editions.rules.rule import Case
from bot.editions.rules.throws import Throw
from bot.editions.scoring import Mission
from bot.engine.steps import Step
from bot.games.battlezones.command import rerolls
from bot.games.battlezones.core.salvos import EighthSalvo
from bot.games.battlezones.warzone import BOOK, Warzone
from bot.tabletop.units import Model, Unit


class Eighth(Edition, book=BOOK):
    number = 8
    salvo = EighthSalvo
    quickly, hurried = "Advance", "Advanced"
    scores = ("WS", "BS", "Sv", "Inv")
    charges_several = has_command_points = embarks_hurried = True

    def engagement(self, view: Warzone) -> float:
        return view.figure("charging", "engagement")

    def support(self, view: Warzone) -> float:
        return view.figure("piling-in", "reach")

    def may_add(self, view: Warzone, declared: Sequence[Shot], shot: Shot) -> bool:
        """A model fires its pistols or its other guns, or throws a grenade instead."""
        own = [other.weapon for other in declared if other.model == shot.model]
        alone = any(w.kind == "grenade" or "alone" in w.rules for w in (*own, shot.weapon))
        return not own or (not alone and own[0].is_gun == shot.weapon.is_gun)

    def attacks(self, view: Warzone, model: Model, weapon: Weapon) -> list[tuple[Weapon, int]]:
        extras = [(own, 1) for own in view.arms(model) if "extra attack" in own.rules]
        return super().attacks(view, model, weapon) + extras

    def victim(self, view: Warzone, unit: Unit, attacker: Model | None) -> Model:
        """One that is wounded must be next. Then the plainest and frailest go, from the back."""

        def expendable(model: Model) -> tuple[bool, int, int, float, int]:
            profile = unit.profile_of(model)
            distance = dist(model.at, attacker.at) if attacker else 0
            whole = profile.stats.get("W", 1)
            return model.wounds < whole, profile.count, -whole, distance, model.id

        return max(unit.living, key=expendable)

    def hurry(self, view: Warzone, unit: Unit) -> float:
        most = throws.most(view.entry("advancing").figures["dice"])
        return view.modifiers("advance", Case(unit)).on(most)

    def second_chance(self, view: Warzone, test: Throw) -> Step:
        return rerolls.offer(view, test)


class Objectives(Mission, on=BOOK):
    pass

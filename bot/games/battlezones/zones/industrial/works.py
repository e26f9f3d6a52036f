"""The stratagems that draw on conduits, pipes and reactors."""

from collections.abc import Iterator, Sequence
from functools import partial

import shapely

from bot.editions.attacks.gunnery import PAID_FOR, Gunnery
from bot.editions.datasheets.sheet import Weapon
from bot.editions.rules.modifiers import Modifier, Stat
from bot.editions.rules.moments import Moment
from bot.editions.rules.rule import Case, Deed
from bot.engine.form import Form
from bot.engine.steps import Effect, Step
from bot.engine.wording import bold, listed
from bot.games.battlezones.command.boons import Boon
from bot.games.battlezones.command.stratagems import Offer
from bot.games.battlezones.terrain.cover import REACTORS
from bot.games.battlezones.terrain.nearby import CONDUITS, REGULATORS, Spot
from bot.games.battlezones.warzone import Action, Warzone
from bot.games.battlezones.zones.industrial.firing import BeforeFiring
from bot.games.battlezones.zones.industrial.heights import ZONE, own_arms
from bot.tabletop.geometry import within
from bot.tabletop.survey import near, pieces_of, shapes
from bot.tabletop.units import Model, Unit

# In inches: pipes this close are joined.
JOINT = 1


def _by(view: Warzone, key: str, unit: Unit, *pieces: str) -> Sequence[Model]:
    """The models in a stratagem's range of such terrain. On their own table, the player knows."""

    def is_by(model: Model) -> bool:
        return bool(Spot(key, "", pieces).measure(view, [model]))

    return [model for model in unit.living if view.table.may(partial(is_by, model))]


class OverloadPowerCore(BeforeFiring, on=ZONE):
    key, weapon = "overload-power-core", "Power core"
    upshot = "one model throws a power core when the unit fires"

    def at(self, play: Action, moment: Moment) -> Iterator[Step]:
        """One core is thrown, however often the unit fires Overwatch."""
        battle = play.state
        if self.weapon in moment.weapons:
            spent = (self.key, moment.unit)
            battle.effects = [one for one in battle.effects if (one.key, one.unit) != spent]
        return super().at(play, moment)

    def _throwers(self, view: Warzone, unit: Unit) -> list[tuple[Model, Weapon]]:
        models = _by(view, self.key, unit, CONDUITS) if view.has(unit, "infantry") else ()
        return [(m, w) for m in models for w in own_arms(view, [m]) if w.kind == "grenade"]

    def is_equipped(self, view: Warzone, unit: Unit) -> bool:
        return bool(self._throwers(view, unit))

    def arms(self, view: Warzone, model: Model) -> Iterator[Weapon]:
        unit, figures = view.units[model.unit], view.entry(self.key).figures
        throwers = self._throwers(view, unit) if self.has(view, unit) else []
        if reach := max(
            (grenade.range for one, grenade in throwers if one.id == model.id), default=0
        ):
            yield Weapon(
                name=self.weapon,
                mount=self.weapon,
                kind="grenade",
                range=reach,
                shots=str(figures["hit_rolls"]),
                damage=str(figures["mortal_wounds"]),
                rules=("mortal wounds", PAID_FOR, self.key),
            )


class Tap(BeforeFiring):
    """It feeds one sort of weapon from the pipes."""

    sources: tuple[str, ...]
    words: tuple[str, ...]

    def serves(self, weapon: Weapon | None) -> bool:
        return bool(weapon and any(word in weapon.name.lower() for word in self.words))

    def is_equipped(self, view: Warzone, unit: Unit) -> bool:
        armed = view.has(unit, "infantry") and any(map(self.serves, own_arms(view, unit.living)))
        return armed and bool(_by(view, self.key, unit, *self.sources))

    def boosts(self, view: Warzone, case: Case) -> bool:
        return self.serves(case.weapon) and self.has(view, case.unit)


class PlasmaFeed(Tap, on=ZONE):
    key, sources, words = "plasma-feed", (CONDUITS, REGULATORS), ("plasma",)
    upshot = "plasma has +{strength_bonus} Strength and +{damage_bonus} Damage in this phase"

    def modifiers(self, view: Warzone, stat: Stat, case: Case) -> Iterator[Modifier]:
        if stat in ("strength", "damage") and self.boosts(view, case):
            yield Modifier(source=view.title(self.key), add=view.figure(self.key, f"{stat}_bonus"))


class SiphonPromethium(Tap, on=ZONE):
    key, sources, words = "siphon-promethium", ("fuel-pipes",), ("flame", "burna", "skorcha")
    upshot = "flame weapons have range ×{multiplier} and +{wound_bonus} to wound in this phase"

    def modifiers(self, view: Warzone, stat: Stat, case: Case) -> Iterator[Modifier]:
        if stat == "range" and self.boosts(view, case):
            yield Modifier(source=view.title(self.key), times=view.figure(self.key, "multiplier"))
        elif stat == "wound" and self.boosts(view, case):
            yield Modifier(source=view.title(self.key), add=view.figure(self.key, "wound_bonus"))


class SuperchargedObliteration(Boon, on=ZONE):
    key, gun = "supercharged-obliteration", "plasma obliterator"
    upshot = "its Plasma Obliterator may shoot again"

    def suits(self, view: Warzone, unit: Unit) -> bool:
        armed = any(self.gun in weapon.name.lower() for weapon in own_arms(view, unit.living))
        is_ready = armed and view.conduct(unit).fired and _by(view, self.key, unit, REACTORS)
        return bool(is_ready) and Gunnery(self.trial(view, unit), unit).has_target()

    def at(self, play: Action, moment: Moment) -> Iterator[Step]:
        if moment.attack == "shot" and any(self.gun in name.lower() for name in moment.weapons):
            occasion = "A Plasma Obliterator has fired."
            yield Offer(side=play.state.active, key=self.key, occasion=occasion)

    def grant(self, play: Action, unit: Unit) -> None:
        super().grant(play, unit)
        play.state.note(unit, fired=False)

    def forbids(self, view: Warzone, deed: Deed, case: Case) -> str:
        is_another = deed == "target" and case.weapon and self.gun not in case.weapon.name.lower()
        return "Only its Plasma Obliterator fires again." * bool(
            is_another and self.has(view, case.unit)
        )


class PowerSupply(Boon, on=ZONE):
    key, until = "power-supply", "turn-end"
    upshot = "a {invulnerable_save}+ invulnerable save against shots in this turn"

    def at(self, play: Action, moment: Moment) -> Iterator[Step]:
        battle = play.state
        for side in (0, 1) if moment.kind == "turn-start" else ():
            if generators := self.candidates(battle, side):
                whose = "Your own" if side == battle.active else "The enemy's"
                names = listed((bold(unit.name) for unit in generators), "or")
                whom = f'every unit wholly within {battle.figure(self.key, "shield_range")}" of it'
                occasion = f"{whose} turn is starting. {names} can shield {whom} from shots."
                yield Offer(side=side, key=self.key, occasion=occasion)

    def suits(self, view: Warzone, unit: Unit) -> bool:
        is_generator = "void shield generator" in unit.name.lower()
        return is_generator and bool(_by(view, self.key, unit, REACTORS) or _is_piped(view, unit))

    def ask(self, view: Warzone, side: int, form: Form) -> Effect:
        generator, reach = self.pick(view, side, form), view.figure(self.key, "shield_range")

        def is_shielded(unit: Unit) -> bool:
            return len(within(generator.living, unit.living, reach)) == unit.models

        prompt = f'Which are wholly within {reach}" of {bold(generator.name)}?'
        others = [unit for unit in view.on_table() if unit is not generator]
        units = view.table.which(form, "shielded", prompt, others, is_shielded)
        return lambda play: self.grant_to_all(play, [generator, *units])

    def modifiers(self, view: Warzone, stat: Stat, case: Case) -> Iterator[Modifier]:
        if stat == "Inv" and case.kind != "fight" and self.has(view, case.unit):
            best = view.figure(self.key, "invulnerable_save")
            yield Modifier(source=view.title(self.key), at_most=best)


def _is_piped(view: Warzone, unit: Unit) -> bool:
    """Whether an unbroken run of pipes joins it to a reactor or a regulator."""
    pipes = shapely.buffer(shapes(pieces_of(view.ground, CONDUITS, "fuel-pipes")), JOINT / 2)
    sources = shapes(pieces_of(view.ground, REACTORS, REGULATORS))
    return any(
        near([run], unit.living, JOINT / 2) and shapely.dwithin(run, sources, JOINT / 2).any()
        for run in shapely.get_parts(shapely.union_all(pipes))
    )

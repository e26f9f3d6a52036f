"""The 24 events that bind both armies until the next turn of the player who generated them."""

from collections.abc import Iterator
from typing import Any, ClassVar

from bot.dice.attacks.attack import Amount
from bot.editions.rules.modifiers import NO_SAVE, Modifier, Stat
from bot.editions.rules.records import Lasting
from bot.editions.rules.rule import Case, Deed
from bot.engine.wording import bold
from bot.games.battlezones.psychic import psykers
from bot.games.battlezones.psychic.testing import PsychicTest, WarpRule
from bot.games.battlezones.warzone import BOOK, Action, Warzone
from bot.games.battlezones.zones.rolls import at_random

PERSISTENT: dict[str, "Persistent"] = {}
NO_PSYKER = "No psyker is on the table, so nothing comes of it."


class Persistent(WarpRule):
    key: ClassVar[str]
    # The rolls and figures that it changes.
    stats: ClassVar[tuple[Stat, ...]] = ()

    def __init_subclass__(cls, key: str = "", **options: Any) -> None:
        super().__init_subclass__(on=key and f"{BOOK}/{key}", **options)
        if key:
            cls.key, PERSISTENT[key] = key, cls()

    def begin(self, play: Action) -> Lasting:
        title, side = play.state.title(self.key), play.state.active
        return Lasting(source=title, key=self.key, until="turn-start", whose=side)

    def change(self, view: Warzone, case: Case) -> dict[str, Any]:
        """The parts of its modifier. Empty where it does not apply."""
        raise NotImplementedError

    def modifiers(self, view: Warzone, stat: Stat, case: Case) -> Iterator[Modifier]:
        if stat in self.stats and (parts := self.change(view, case)):
            yield Modifier(source=view.title(self.key), **parts)

    def figure(self, view: Warzone, name: str) -> int:
        return view.figure(self.key, name)


def _is_of_the_warp(view: Warzone, case: Case) -> bool:
    traits = view.profile(case.model).traits if case.model else view.keywords(case.unit)
    return "psyker" in traits or "daemon" in traits


class Gain(Persistent):
    """Every model gains, and Psykers and Daemons most."""

    def change(self, view: Warzone, case: Case) -> dict[str, Any]:
        # A dash on a profile, such as a Building's Move, is never modified.
        if case.model and self.stats[0] not in view.profile(case.model).stats:
            return {}
        return {"add": self.figure(view, "warp_bonus" if _is_of_the_warp(view, case) else "bonus")}


class Loss(Persistent):
    def change(self, view: Warzone, case: Case) -> dict[str, Any]:
        figure = "warp_penalty" if _is_of_the_warp(view, case) else "penalty"
        return {"add": -self.figure(view, figure)}


class RealitySpeeds(Gain, key="reality-speeds"):
    stats = ("M",)


class RealitySlows(Loss, key="reality-slows"):
    stats = ("M",)

    def change(self, view: Warzone, case: Case) -> dict[str, Any]:
        if view.has(case.unit, "flyer"):
            return {"add": -self.figure(view, "maximum_move_penalty")}
        return super().change(view, case)


class Might(Gain, key="empyric-might"):
    stats = ("S",)


class Resilience(Gain, key="empyric-resilience"):
    stats = ("T",)


class Fury(Gain, key="empyric-fury"):
    stats = ("A",)


class Courage(Gain, key="empyric-courage"):
    stats = ("Ld",)


class Terror(Loss, key="empyric-terror"):
    stats = ("Ld",)


class Shield(Persistent, key="empyric-shield"):
    def modifiers(self, view: Warzone, stat: Stat, case: Case) -> Iterator[Modifier]:
        if stat not in ("Inv", "invulnerable") or not case.model:
            return
        rules = (rule for rule in view.rules if not isinstance(rule, Shield))
        lent = any(any(rule.modifiers(view, "Inv", case)) for rule in rules) or any(
            "Inv" in effect.modifiers and effect.is_on(case) for effect in view.effects
        )
        warded, title = lent or view.printed(case.model, "Inv") < NO_SAVE, view.title(self.key)
        if stat == "Inv" and not warded:
            yield Modifier(source=title, becomes=self.figure(view, "invulnerable_save"))
        elif stat == "invulnerable" and warded:
            yield Modifier(source=title, add=self.figure(view, "save_bonus"))


class NullTide(Persistent, key="null-tide"):
    def forbids(self, view: Warzone, deed: Deed, case: Case) -> str:
        return f"Not in a {view.title(self.key)}." if deed == "use invulnerable saves" else ""

    def modifiers(self, view: Warzone, stat: Stat, case: Case) -> Iterator[Modifier]:
        if stat == "save" and case.model and view.stat(case.model, "Inv") < NO_SAVE:
            yield Modifier(source=f"no invulnerable: {view.title(self.key)}")


class Shadows(Persistent, key="warp-shadows"):
    stats = ("hit",)

    def change(self, view: Warzone, case: Case) -> dict[str, Any]:
        for band in ("far", "middle", "near") if case.kind == "shot" else ():
            if case.distance > self.figure(view, f"{band}_range"):
                return {"add": -self.figure(view, f"{band}_penalty")}
        return {}


class Foresight(Persistent, key="empyric-foresight"):
    stats = ("hit",)

    def change(self, view: Warzone, case: Case) -> dict[str, Any]:
        return {"reroll": "failures" if _is_of_the_warp(view, case) else "ones"}


class Unreality(Persistent, key="unreality-reigns"):
    def reads(self, view: Warzone, face: int) -> int:
        low, high = self.figure(view, "low_face"), self.figure(view, "high_face")
        return {low: high, high: low}.get(face, face)

    def modifiers(self, view: Warzone, stat: Stat, case: Case) -> Iterator[Modifier]:
        if stat in ("hit", "advance", "charge", "psychic", "deny", "morale"):
            yield Modifier(source=f"as read under {view.title(self.key)}")


class Interference(Persistent, key="psychic-interference"):
    stats = ("warp charge",)

    def change(self, view: Warzone, case: Case) -> dict[str, Any]:
        return {"add": self.figure(view, "charge_increase")}


class Boon(Persistent, key="psychic-boon"):
    stats = ("warp charge",)

    def change(self, view: Warzone, case: Case) -> dict[str, Any]:
        return {"add": -self.figure(view, "charge_decrease")}


class Surge(Persistent, key="warp-surge"):
    stats = ("power range",)

    def change(self, view: Warzone, case: Case) -> dict[str, Any]:
        return {"times": self.figure(view, "multiplier")}


class Ebb(Persistent, key="warp-ebb"):
    stats = ("power range",)

    def change(self, view: Warzone, case: Case) -> dict[str, Any]:
        return {"times": 1 / self.figure(view, "divisor")}


class Mastery(Persistent, key="empyric-mastery"):
    stats = ("psychic", "deny")

    def change(self, view: Warzone, case: Case) -> dict[str, Any]:
        return {"reroll": "failures"}


class Devastation(Persistent, key="psychic-devastation"):
    stats = ("effects",)

    def change(self, view: Warzone, case: Case) -> dict[str, Any]:
        return {"times": self.figure(view, "times")}


class Terrors(Persistent, key="terrors-of-the-warp"):
    stats = ("perils",)

    def change(self, view: Warzone, case: Case) -> dict[str, Any]:
        dice = view.entry(self.key).figures["mortal_wounds"]
        return {"becomes": Amount.read(str(dice), "roll").sides}


class TotalPower(Persistent, key="total-power"):
    def assures(self, view: Warzone, test: PsychicTest) -> str:
        return view.title(self.key) if test.is_double else ""


class Denizens(Persistent, key="the-denizens-hunger"):
    def imperils(self, view: Warzone, test: PsychicTest) -> str:
        return view.title(self.key) if test.is_double else ""


class Becalmed(Persistent, key="the-warp-becalmed"):
    def forbids(self, view: Warzone, deed: Deed, case: Case) -> str:
        spared = f"{case.unit.name} is spared: {view.title(self.key)}."
        return spared if deed == "suffer Perils" else ""


class Favour(Persistent):
    """It falls on one psyker, of either side."""

    def begin(self, play: Action) -> Lasting:
        view, effect = play.state, super().begin(play)
        if not (unit := at_random(play, psykers.on_table(view))):
            play.announce("empyric", NO_PSYKER)
            return effect
        play.announce("empyric", f"{bold(unit.name)} has {effect.source}.")
        modifier = Modifier(source=effect.source, **self.change(view, Case(unit)))
        whom = {"unit": unit.id, "model": psykers.adept(view, unit).id}
        return effect.model_copy(update={**whom, "modifiers": dict.fromkeys(self.stats, modifier)})

    def modifiers(self, view: Warzone, stat: Stat, case: Case) -> Iterator[Modifier]:
        """Its effect carries them."""
        return iter(())


class Overwhelming(Favour, key="overwhelming-power"):
    stats = ("S", "T", "A")

    def change(self, view: Warzone, case: Case) -> dict[str, Any]:
        return {"times": self.figure(view, "multiplier")}


class Invulnerability(Favour, key="empyric-invulnerability"):
    stats = ("save", "invulnerable")

    def change(self, view: Warzone, case: Case) -> dict[str, Any]:
        return {"reroll": "failures"}

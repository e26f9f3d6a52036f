"""Blasts and flames, which hit whoever is under them."""

from collections import Counter
from functools import cached_property

from bot.dice.special import roll_scatter
from bot.editions.attacks.salvos import Shot
from bot.editions.attacks.toll import Toll
from bot.editions.datasheets.sheet import Weapon
from bot.editions.rules import throws
from bot.engine.scene import Area, Arrow
from bot.engine.wording import bold
from bot.games.house_rules.fire import salvos
from bot.tabletop import templates
from bot.tabletop.sighting import markers
from bot.tabletop.sighting.markers import Laid
from bot.tabletop.units import Model, Unit

BLASTS = "blasts"
SIZES = {"large blast": "large_radius", "blast": "small_radius"}


def is_area(weapon: Weapon) -> bool:
    return bool({*SIZES, "template"} & {*weapon.rules})


class Salvo(salvos.Salvo):
    """Every attack of the game. Most have no marker."""

    @cached_property
    def _has_marker(self) -> bool:
        return is_area(self.weapon) and self.shot.kind == "shot"

    def _lay(self, firer: Model) -> Laid | None:
        view, victims, side = self.view, self.target.living, self.unit.side
        friends = view.standing(side)
        if size := next((size for rule, size in SIZES.items() if rule in self.rules), None):
            radius = float(view.entry(BLASTS).figures[size])
            return markers.lay_blast(radius, victims, victims, friends, side)
        others = [model for model in friends if model.unit != self.unit.id]
        flame = self.weapon.range, view.figure(BLASTS, "flame_width")
        return markers.lay_flame(firer, flame, victims, victims, others, side)

    def expected(self) -> float:
        if not self._has_marker:
            return super().expected()
        laid = self._lay(self.model)
        return super().expected() * len(laid.covered) if laid else 0

    def roll_hits(self, toll: Toll, count: int) -> int:
        if not self._has_marker:
            if "template" in self.rules:
                count = sum(toll.play.roll_figure(BLASTS, "overwatch_hits") for _ in range(count))
            return super().roll_hits(toll, count)
        firers = [self.view.model(shot.model) for shot in self.shots]
        hits, fell = Counter[int](), False
        for place in range(count):
            if area := self._fall(toll, firers[place * len(firers) // count]):
                fell = True
                toll.play.trace(area)
                under = templates.under(area, self.view.standing())
                hits.update(one.model.unit for one in under)
        if "template" in self.rules:
            # The squad stands clear of its own flamer.
            del hits[self.unit.id]
        own = hits.pop(self.target.id, 0)
        if fell:
            self.told.append(f"{bold(own)} under {'it' if count == 1 else 'them'}")
        for unit, caught in hits.items():
            strike(toll, self.shot, self.view.units[unit], caught, "Also under it,")
        return own

    def _fall(self, toll: Toll, firer: Model) -> Area | None:
        """Where the marker comes down."""
        if not (laid := self._lay(firer)):
            self.told.append("held, as it would cover friends")
            return None
        if not self.hit:
            return laid.area
        seen = next(shot.seen for shot in self.shots if shot.model == firer.id)
        if seen and any(die.passed for die in self.throw(toll, self.hit, 1)):
            return laid.area
        (die,) = roll_scatter(1, toll.play)
        rolled = throws.total(toll.play, self.view.entry(BLASTS).figures["scatter"], None)
        if die.hit and not seen:
            self.told.append("on target (unseen)")
            return laid.area
        skill = int(self.view.stat(firer, "BS")) * seen
        inches = max(0, rolled - skill)
        working = f"{rolled} less BS {skill}" if seen else "unseen"
        self.told.append(f"scatters {self.view.ground.length(inches)} ({working})")
        area = templates.shifted(laid.area, die.degrees, inches)
        if inches:
            path = laid.area.outline[0], area.outline[0]
            toll.play.trace(Arrow(kind="scatter", path=path, side=self.unit.side))
        return area


def strike(toll: Toll, shot: Shot, unit: Unit, hits: int, cause: str) -> None:
    """Hits that need no roll, as a line of their own."""
    if unit.alive:
        salvo = Salvo(toll.battle, shot.model_copy(update={"target": unit.id}))
        salvo.told = []
        salvo.land(toll, hits)
        toll.say(f"{cause} {unit.name} ×{hits}: {' · '.join(salvo.told)}")


def burst(toll: Toll, source: Model, unit: Unit, hits: int, strength: int, ap: int = 0) -> None:
    """Those of an explosion or of the warp."""
    rules = "barrage", "ignores cover"
    force = Weapon(name="", mount="", kind="assault", strength=strength, ap=ap, rules=rules)
    shot = Shot(model=source.id, weapon=force, target=unit.id, kind="")
    strike(toll, shot, unit, hits, f"S{strength} hits on")

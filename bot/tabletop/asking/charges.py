"""Previews for games in which a charge is a move of known length."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property, partial

from bot.engine.fields import Option
from bot.engine.lazy import Lazy
from bot.engine.steps import Effect
from bot.engine.wording import bold
from bot.tabletop.asking.previews import B, Course, Previews
from bot.tabletop.geometry import TOUCH, within
from bot.tabletop.movement.marching import March
from bot.tabletop.units import Model, Unit

Plan = Callable[[], March | None]


class ChargePreviews(Previews[B]):
    # How far it charges.
    fastest: float

    def why_not_charge(self) -> str:
        return ""

    def why_not_meet(self, enemy: Unit) -> str:
        """Why it may not charge this enemy in particular."""
        return ""

    def chargers(self) -> Sequence[Model]:
        return self.movers

    def engaged(self) -> Sequence[Model]:
        """Those of the unit who are fighting already, and whom the chargers must not leave."""
        return ()

    def cautions(self, enemy: Unit, march: March) -> Iterator[str]:
        """What the player should know before charging this enemy."""
        return iter(())

    def charged(self, enemy: Unit, march: March) -> Effect:
        raise NotImplementedError

    def charges(self, field: str = "confirm", only: Unit | None = None) -> list[Option[Course]]:
        def charge(distance: float, enemy: Unit) -> Option[Course]:
            plan = cache(partial(self._plan_charge, enemy, distance))
            return Lazy(
                f"charge-{enemy.id}",
                f"Charge {enemy.name}",
                partial(self._charge, enemy, plan, field),
                partial(self.view.ground.length, distance),
                partial(self._why_short, enemy, distance, plan),
            )

        enemies = self.enemies if self.chargers() else []
        return [charge(gap, enemy) for gap, enemy in enemies if only is None or enemy is only]

    def _plan_charge(self, enemy: Unit, distance: float) -> March | None:
        if distance > self.fastest:
            return None
        return self.view.charge(self.chargers(), enemy.living, self.fastest, self.engaged())

    @cached_property
    def _barred(self) -> str:
        return self.why_not_charge()

    def _why_short(self, enemy: Unit, distance: float, plan: Plan) -> str:
        if (barred := self._barred or self.why_not_meet(enemy)) or plan():
            return barred
        length = self.view.ground.length
        if self.engaged() and distance <= self.fastest:
            return f"{self.unit.name} cannot reach {enemy.name} and stay in coherency."
        slow = ", but the way is slow or barred" if distance <= self.fastest else ""
        away = f"{enemy.name} is {length(distance)} away{slow}"
        return f"{away}, and a charge of {length(self.fastest)} falls short."

    def _charge(self, enemy: Unit, plan: Plan, field: str) -> Effect:
        march = plan()
        assert march
        after = march.arrived(self.chargers())
        reach = f"{len(within(enemy.living, after, TOUCH))} of {len(after)} reach"
        prompt = f"{bold(self.unit.name)} charges {bold(enemy.name)}: {reach}."
        prompt = " ".join((prompt, *self.cautions(enemy, march)))
        self.form.confirm(field, prompt, "Charge", partial(self.picture, march))
        return self.charged(enemy, march)

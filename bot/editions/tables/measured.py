"""The table that the bot keeps: it measures, and asks nothing."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from bot.editions.battle import Action
from bot.editions.movement import moves
from bot.editions.movement.deployment import Deploy
from bot.editions.movement.orders import Orders
from bot.editions.rules.rule import Case
from bot.editions.tables.chores import Chore
from bot.editions.tables.table import Aim, Approach, Mark, Table
from bot.engine.form import Form
from bot.engine.scene import Point
from bot.engine.steps import Effect, Step
from bot.engine.wording import bold
from bot.tabletop import table, templates
from bot.tabletop.asking import setting_down
from bot.tabletop.geometry import LEEWAY, apart, circles, closest, gaps, within
from bot.tabletop.modes import MEASURED
from bot.tabletop.movement import marching
from bot.tabletop.movement.marching import March
from bot.tabletop.sighting.rangefinder import Rangefinder
from bot.tabletop.units import IDS_A_UNIT, Model, Unit

# No rule lets models fight from further apart.
LONGEST_REACH = 2


@lru_cache(maxsize=16)
def _all_ranges(bases: tuple[tuple[int, Point, float], ...]) -> dict[int, list[tuple[float, int]]]:
    """From each unit to each, nearest first."""
    if not bases:
        return {}
    rows = np.array([(*at, radius) for _, at, radius in bases])
    ids, firsts = np.unique([model // IDS_A_UNIT for model, _, _ in bases], return_index=True)
    between = np.minimum.reduceat(np.minimum.reduceat(gaps(rows, rows), firsts), firsts, axis=1)
    units = ids.tolist()
    return {
        unit: sorted(zip(row, units, strict=True))
        for unit, row in zip(units, between.clip(0).tolist(), strict=True)
    }


class MeasuredTable(table.MeasuredTable, Table, mode=MEASURED):
    measures = True

    def whether(self, form: Form, name: str, prompt: str, test: Callable[[], bool]) -> bool:
        return test()

    def may(self, test: Callable[[], bool]) -> bool:
        return test()

    def see_to(self, chore: Chore, play: Action) -> None:
        chore.do(play)

    def drawn(self, *marks: Mark) -> Sequence[Mark]:
        return marks

    def finds(self, unit: Unit, situation: str) -> bool:
        tests = (rule.situations(self.view).get(situation) for rule in self.view.rules)
        return unit.present and any(test(unit) for test in tests if test)

    def found_among(
        self, models: Sequence[Model], situation: str, measure: Callable[[], Sequence[Model]]
    ) -> Sequence[Model]:
        return measure()

    def beside(self, unit: Unit, friends: Sequence[Unit]) -> Unit | None:
        near = Rangefinder(friends).ranges(unit.living, self.view.coherency(unit))
        return near[0][1] if near else None

    def _ranges(self, unit: Unit, reach: float) -> list[tuple[float, Unit]]:
        # A question asks this hundreds of times of the same position.
        units = self.view.units
        bases = tuple(
            (model.id, model.at, model.radius)
            for one in units.values()
            if one.placed and not one.absent
            for model in one.members
            if model.wounds > 0
        )
        near = _all_ranges(bases).get(unit.id, ())
        return [(gap, units[n]) for gap, n in near if gap <= reach and units[n].side != unit.side]

    def enemies(self, unit: Unit, reach: float) -> list[Unit]:
        return [enemy for _, enemy in self._ranges(unit, reach)]

    def nearest(self, unit: Unit, reach: float) -> list[Unit]:
        sight, found = self.view.sight(), list[tuple[float, Unit]]()
        for distance, enemy in self._ranges(unit, reach):
            if found and distance > found[0][0] + LEEWAY:
                break
            if sight.visible(unit.living, enemy.living):
                found.append((distance, enemy))
        return [enemy for _, enemy in found]

    def closest(self, unit: Unit, others: Sequence[Unit]) -> list[Unit]:
        away = [apart(unit.living, other.living) for other in others]
        return [other for other, gap in zip(others, away, strict=True) if gap == min(away)]

    def one_of(self, form: Form, prompt: str, units: Sequence[Unit], otherwise: str) -> Unit | None:
        if units[1:] or (units and "target" in form.answers):
            return form.choice("target", prompt, [unit.option() for unit in units])
        return next(iter(units), None)

    def at_hand(self, unit: Unit, reach: float) -> list[Unit]:
        return self.enemies(unit, reach)[:1]

    def _reach(self, unit: Unit, enemy: Unit) -> float:
        return self.view.modifiers("reach", Case(unit, enemy)).on(
            self.view.edition.engagement(self.view)
        )

    def _reached(self, unit: Unit, furthest: float) -> list[Unit]:
        near = self._ranges(unit, furthest)
        return [enemy for distance, enemy in near if distance <= self._reach(unit, enemy)]

    def locked(self, unit: Unit) -> list[Unit]:
        return self._reached(unit, self.view.edition.engagement(self.view))

    def in_reach(self, unit: Unit) -> list[Unit]:
        return self._reached(unit, LONGEST_REACH)

    def aims(self, form: Form, unit: Unit, target: Unit) -> list[Aim]:
        firers, victims = unit.living, target.living
        seen = self.view.sight().between([m.at for m in firers], [m.at for m in victims])
        distances = gaps(circles(firers), circles(victims)).clip(0)
        return [
            Aim(model, float((away[sees] if sees.any() else away).min()), bool(sees.any()))
            for model, away, sees in zip(firers, distances, seen, strict=True)
        ]

    def cover(self, form: Form, firer: Model, target: Unit) -> str:
        return self.view.cover(firer, target)

    def fighters(self, form: Form, models: Sequence[Model], target: Unit) -> list[Model]:
        front = within(target.living, models, self._reach(self.view.units[models[0].unit], target))
        return within(front, models, self.view.edition.support(self.view)) if front else []

    def deployment(self, side: int) -> Step:
        return Deploy(side=side)

    def set_down(
        self, form: Form, unit: Unit, bounds: BaseGeometry, where: str, otherwise: str
    ) -> March | None:
        return setting_down.ask(self.view, form, unit, bounds, otherwise, verb=f"stand ({where})")

    def anywhere(
        self, unit: Unit, bounds: BaseGeometry, first: Point | None = None
    ) -> March | None:
        return setting_down.anywhere(self.view, unit, bounds, first)

    def rejoin(self, model: Model, unit: Unit) -> bool:
        going, gap = self.view.going([model]), self.view.coherency(unit)
        for comrade in unit.living:
            beside = shapely.Point(comrade.at).buffer(gap + comrade.radius + model.radius)
            if march := marching.set_down(going, [model], comrade.at, comrade.facing, gap, beside):
                march.apply([model])
                return True
        return False

    def orders(self, form: Form, unit: Unit) -> Effect:
        return Orders(self.view, form, unit).ask()

    def approach(self, form: Form, unit: Unit, target: Unit, furthest: float) -> Approach | None:
        march = self.close_in(unit, [target], furthest)
        return (
            Approach(length=march.cost - self.view.edition.engagement(self.view), march=march)
            if march
            else None
        )

    def close_in(self, unit: Unit, targets: Sequence[Unit], allowance: float) -> March | None:
        # A move need only end in combat, but the models are put base to base.
        view, reach = self.view, allowance + self.view.edition.engagement(self.view)
        return view.charge(unit.living, [m for foe in targets for m in foe.living], reach)

    def is_blocked(self, march: March | None) -> bool:
        return march is None

    def put(self, unit: Unit, march: March, play: Action) -> None:
        play.trace(templates.spotlight(unit))
        cell = self.view.ground.cell_of(unit.at)
        play.announce("arrived", f"{bold(unit.name)} was set up at {cell}.")
        moves.shift(play, unit, "arrived", march)

    def pile_in(self, unit: Unit, targets: Sequence[Unit], inches: float) -> March | None:
        fighting = {m.id for foe in targets for m in self.fighters(Form({}), unit.living, foe)}
        if len(fighting) == unit.models:
            return None
        return self.close_in(unit, targets, inches - self.view.edition.engagement(self.view))

    def press_on(self, unit: Unit, target: Unit, inches: float) -> March | None:
        goal = closest(unit.living, target.living)[1].at
        return self.close_in(unit, [target], inches) or self.view.march(unit.living, [goal], inches)

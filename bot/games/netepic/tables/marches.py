"""Working out moves on the measured table: those that are ordered, and retreats."""

from collections.abc import Iterator
from math import dist

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.scene import Point, centre
from bot.engine.state import enemy_of
from bot.engine.steps import Effect
from bot.games.netepic.battle import Epic
from bot.games.netepic.tables.table import SHORTEST, Leeway, Stride
from bot.tabletop.asking import orders
from bot.tabletop.asking.charges import ChargePreviews
from bot.tabletop.asking.previews import Course
from bot.tabletop.battlefield import towards_enemy
from bot.tabletop.geometry import bearing, circles, clusters, offset
from bot.tabletop.movement.marching import March
from bot.tabletop.places.directions import Directions
from bot.tabletop.sighting.shelter import shelters
from bot.tabletop.units import Unit


class Previews(ChargePreviews[Epic]):
    def __init__(self, view: Epic, form: Form, leeway: Leeway) -> None:
        super().__init__(view, form, leeway.unit, leeway.movers, leeway.distance, leeway.distance)
        self.leeway, self.fastest = leeway, leeway.distance

    def moved(self, march: March) -> Effect:
        return self.leeway.go(Stride(march))

    def why_not_meet(self, enemy: Unit) -> str:
        if (why := self.leeway.why_not_charge(enemy)) or not self.leeway.is_split:
            return why
        march = self.view.charge(self.movers, enemy.living, self.fastest)
        return "That would break coherency with those that stay." * bool(
            march and self._parts(march)
        )

    def plan(self, directions: Directions, allowance: float) -> March:
        """No further than keeps it in coherency with those of it that cannot move."""
        march = super().plan(directions, allowance)
        while march.cost and self.leeway.is_split and self._parts(march):
            allowance = min(allowance, march.cost) - SHORTEST
            march = super().plan(directions, max(0, allowance))
        return march

    def _parts(self, march: March) -> bool:
        """Whether it leaves the detachment in more pieces than it is in now."""
        models, coherency = self.unit.living, self.view.coherency(self.unit)
        now, then = (clusters(circles(m), coherency) for m in (models, march.arrived(models)))
        return len(then) > len(now)

    def charged(self, enemy: Unit, march: March) -> Effect:
        return self.leeway.go(Stride(march, enemy))

    def faced(self, march: March, foe: Unit | None) -> March:
        """With its best armour to the enemy."""
        end = centre(march.spots.values())
        enemies = (enemy for _, enemy in self.enemies)
        foe = foe or min(enemies, key=lambda enemy: dist(enemy.at, end), default=None)
        return march.facing(bearing(end, foe.at)) if foe else march


class Orders(orders.Orders[Previews]):
    def others(self) -> Iterator[Option[Course]]:
        return iter(self.plans.leeway.others)

    def prompt(self) -> str:
        return self.plans.leeway.worded(self.plans.view, super().prompt())


def retreat(view: Epic, unit: Unit, distance: float) -> March:
    if view.troops[unit.id].shocked and (blast := view.shells.blast):
        goal = view.ground.nearest_on_table(offset(unit.at, bearing(blast, unit.at), distance))
    else:
        goal = _refuge(view, unit)
    return view.march(unit.living, [goal], distance)


def _refuge(view: Epic, unit: Unit) -> Point:
    """The nearest cover that lies homewards and away from the enemy, or else home."""
    ground, here = view.ground, unit.at
    home = view.guide(unit.side).to_edge(here, towards_enemy(enemy_of(unit.side)))
    foes = [enemy.at for enemy in view.enemies(unit.side)]

    def safety(place: Point) -> float:
        return min((dist(place, foe) for foe in foes), default=0)

    refuges = (
        place
        for _, place in shelters(ground, here, view.keywords(unit))
        if abs(place.y - home.y) < abs(here.y - home.y) and safety(place) > safety(here)
    )
    return next(refuges, home)

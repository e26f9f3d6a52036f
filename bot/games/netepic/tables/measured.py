"""The table that the bot keeps: it measures, and asks only where to go."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

import numpy as np
import shapely

from bot.engine.fields import Option, Place
from bot.engine.form import Form
from bot.engine.scene import Area, Arrow, Marker, Point, Terrain, Traces, centre
from bot.engine.steps import Effect, Step
from bot.games.netepic.armies.cards import Weapon
from bot.games.netepic.battle import Action
from bot.games.netepic.rules import Cue, Modifier
from bot.games.netepic.tables import flights, marches
from bot.games.netepic.tables.deployment import Deploy, whereabouts
from bot.games.netepic.tables.table import (
    SHORTEST,
    Aspect,
    Leeway,
    Pair,
    Sighting,
    Sightings,
    Table,
)
from bot.tabletop import geometry, templates
from bot.tabletop.asking import setting_down
from bot.tabletop.contacts import contacts
from bot.tabletop.geometry import bearing, circles, closest, distances, gap_to, gaps, in_arc, within
from bot.tabletop.movement.marching import March
from bot.tabletop.places.directions import EXAMPLES
from bot.tabletop.sighting.rangefinder import Rangefinder
from bot.tabletop.sighting.sight import cover
from bot.tabletop.survey import inside, shapes
from bot.tabletop.units import Model, Unit

# More arrows than these would hide a board that is shown for planning on.
MOST_TRACES = 6


class MeasuredTable(Table):
    @cached_property
    def contacts(self) -> list[Pair]:
        flies = self._flies
        pairs = contacts(self.view.standing(0), self.view.standing(1))
        return [(one, other) for one, other in pairs if flies(one) == flies(other)]

    def _flies(self, model: Model) -> bool:
        return self.view.stand(model).kind == "flier"

    def trace(self, play: Action, *marks: Area | Arrow | Marker) -> None:
        play.trace(*marks)

    def show(self, play: Action, kind: str, text: str) -> None:
        play.state.traces = Traces()
        if len(play.traced) > MOST_TRACES:
            play.traced.clear()
        play.announce(kind, text, shows_board=True)

    def whereabouts(self, unit: Unit) -> str:
        return whereabouts(self.view, unit)

    def apart(self, models: Sequence[Model], others: Sequence[Model]) -> float:
        return geometry.apart(models, others)

    def stands_on(self, unit: Unit, pieces: Sequence[Terrain]) -> bool:
        return unit.present and len(inside(shapes(pieces), unit.living)) == unit.models

    def deployment(self, side: int) -> Step:
        return Deploy(side=side)

    def may_reach(self, models: Sequence[Model], units: Sequence[Unit], reach: float) -> list[Unit]:
        return [unit for _, unit in Rangefinder(units).ranges(models, reach)]

    def move(self, form: Form, leeway: Leeway) -> Effect:
        return marches.Orders(marches.Previews(self.view, form, leeway), leeway.stay).ask()

    def come_on(self, form: Form, unit: Unit, distance: float) -> March | None:
        edge, ground = setting_down.zone(self.view, unit.side, distance), self.view.ground
        if flank := self.view.mission.flanks.get(unit.id):
            left = 0 if flank == "west" else ground.width - distance
            edge = shapely.box(left, 0, left + distance, ground.depth)
        return setting_down.ask(self.view, form, unit, edge, "Stay in reserve")

    def beside(self, unit: Unit, carrier: Unit) -> March | None:
        near = shapely.multipoints([model.at for model in carrier.living])
        bounds = near.buffer(carrier.living[0].radius + self.view.coherency(carrier))
        return setting_down.at(self.view, unit, carrier.at, bounds, carrier.facing)

    def strafe(self, form: Form, unit: Unit) -> March | None:
        return flights.strafing_run(self.view, form, unit)

    def retreat(self, play: Action, unit: Unit, distance: float) -> str:
        march = marches.retreat(self.view, unit, distance)
        if march.cost < SHORTEST:
            return "has no room to fall back"
        march.apply(unit.living)
        play.state.troops[unit.id].spent = march.cost / distance
        play.trace(march.arrow(unit.side))
        play.then(Cue(moment="moved", unit=unit.id, path=march.path))
        ground = self.view.ground
        return f"fell back {ground.length(march.cost)} to {ground.cell_of(unit.at)}"

    def shift(self, play: Action, unit: Unit, heading: float, distance: float) -> None:
        start = unit.at
        for model in unit.living:
            model.at = geometry.offset(model.at, heading, distance)
        play.trace(Arrow(kind="scatter", path=(start, self.view.ground.nearest_on_table(unit.at))))
        if not self.view.ground.holds(unit.at):
            return
        room = shapely.Point(unit.at).buffer(self.view.ground.cell)
        if march := setting_down.at(self.view, unit, unit.at, room, unit.facing):
            march.apply(unit.living)

    def is_off(self, form: Form, unit: Unit) -> bool:
        return not self.view.ground.holds(unit.at)

    def went_beyond(self, form: Form, unit: Unit, share: float, prompt: str) -> bool:
        return self.view.troops[unit.id].spent > share

    def may_close(self, models: Sequence[Model], foes: Sequence[Model], reach: float) -> bool:
        return any(self._closings(models, foes, reach))

    def _closings(
        self, models: Sequence[Model], foes: Sequence[Model], reach: float
    ) -> Iterator[March]:
        """Each is worked out once the one before it has been made."""
        for model in within(foes, models, reach):
            if march := self.view.charge([model], foes, reach):
                yield march

    def close_in(
        self, form: Form, models: Sequence[Model], foes: Sequence[Model], reach: float
    ) -> Callable[[Action], int]:
        def close(play: Action) -> int:
            moved = 0
            for march in self._closings(models, foes, reach):
                march.apply(models)
                side = play.state.units[models[0].unit].side
                play.trace(march.arrow(side))
                moved += 1
            return moved

        return close

    def press_on(
        self, play: Action, models: Sequence[Model], foes: Sequence[Model], reach: float
    ) -> None:
        for model in models:
            self.view.march([model], [closest([model], foes)[1].at], reach).apply([model])

    def sightings(
        self, firers: Sequence[Model], targets: Sequence[Model], *, unseen: bool = False
    ) -> Sightings:
        if not (firers and targets):
            return {}
        apart = gaps(circles(firers), circles(targets)).clip(0).tolist()
        if unseen or self._flies(firers[0]) or self._flies(targets[0]):
            clear = np.ones((len(firers), len(targets)), bool)
        else:
            clear = self.view.sight().between([m.at for m in firers], [m.at for m in targets])
        middle = centre(model.at for model in firers)
        in_sight = np.flatnonzero(clear.any(axis=0)).tolist()
        covers = {n: self._cover(targets[n], middle) for n in in_sight}
        return {
            firer.id: sorted(
                (
                    Sighting(targets[n], row[n], covers[n], self._aspect(targets[n], firer))
                    for n in np.flatnonzero(seen).tolist()
                ),
                key=lambda one: (one.cover is not None, one.distance),
            )
            for firer, row, seen in zip(firers, apart, clear, strict=True)
        }

    def _cover(self, model: Model, seen_from: Point | None) -> Modifier | None:
        if not self.view.takes_cover(model):
            return None
        keywords = self.view.keywords(self.view.units[model.unit])
        shelter = cover(self.view.ground, model.at, seen_from, keywords)
        return self.cover(fortified=shelter == "hard") if shelter else None

    def _aspect(self, target: Model, firer: Model) -> Aspect:
        arc = self._arc
        if in_arc(target, firer.at, arc):
            return "front"
        return "side" if in_arc(target, firer.at, 360 - arc) else "rear"

    @cached_property
    def _arc(self) -> int:
        return self.view.figure("side-and-rear-shots", "arc")

    def prospects(self, nearest: Sighting, kills: Callable[[], float]) -> str:
        facts = (
            self.view.ground.length(round(nearest.distance)),
            nearest.cover and nearest.cover.source,
            f"≈{kills():.1f} kills",
        )
        return ", ".join(filter(None, facts))

    def aim(
        self, form: Form, name: str, prompt: str, targets: Sequence[Option[Unit]], side: int
    ) -> Unit | Point:
        view, prompt = self.view, f"{prompt} You can type {EXAMPLES}."
        size, typed = view.ground.extent, view.guide(side).place
        return form.place(Place[Unit | Point](name, prompt, targets, typed, size))

    def attacked_ground(self, firer: Model, weapon: Weapon, target: Model) -> Area:
        if not weapon.is_flame:
            return templates.blast(target.at, 0)
        width = self.view.figure("teardrops", "width" if weapon.has("flame") else "great_width")
        heading, length = bearing(firer.at, target.at), weapon.range + firer.radius
        return templates.cone(firer.at, heading, length, width)

    def flamed(self, firer: Model, weapon: Weapon, seen: Sequence[Sighting]) -> Sequence[Sighting]:
        area = self.attacked_ground(firer, weapon, seen[0].model)
        target = self.view.units[seen[0].model.unit]
        others = (m for m in self.view.standing(target.side) if m.unit != target.id)
        near = [
            one.model for one in templates.under(area, [m for m in others if not self._flies(m)])
        ]
        covered = {one.model.id for one in templates.under(area, [one.model for one in seen])}
        own = (one for one in seen[1:] if one.model.id in covered)
        return [seen[0], *own, *self.sightings([firer], near).get(firer.id, ())]

    def thickest(self, targets: Sequence[Model], radius: float) -> Point | None:
        bases = circles(targets)
        spots = [centre(model.at for model in targets), *(model.at for model in targets)]
        return max(spots, key=lambda spot: int((distances(bases, spot) <= radius).sum()))

    def under(
        self, form: Form, area: Area | None, aimed_at: Unit | None, *, cover_counts: bool = True
    ) -> list[Sighting]:
        assert area
        covered = (
            one.model for one in templates.under(area, self.view.standing()) if one.over_half
        )
        return [Sighting(m, cover=self._cover(m, None)) for m in covered if not self._flies(m)]

    def holders(
        self, form: Form, objectives: Sequence[Marker], claimants: Sequence[Model]
    ) -> dict[str, int]:
        view, held = self.view, dict(self.view.holders)
        for objective in objectives:
            near = [
                (gap_to(model, objective.at), view.units[model.unit].side) for model in claimants
            ]
            least = min((gap for gap, _ in near), default=None)
            sides = {side for gap, side in near if gap == least}
            if (
                len(sides) == 1
                and least is not None
                and least <= view.figure("objectives", "range")
            ):
                held[objective.label] = sides.pop()
        return held

"""The psykers of a battle, and what their powers in play make of the table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import shapely

from bot.engine.scene import Area, Point
from bot.engine.state import Seat, enemy_of
from bot.games.dark_millennium.measured.records import Records
from bot.games.dark_millennium.psychic.casts import Cast, InPlay
from bot.games.dark_millennium.psychic.psykers import Psyker, casting_daemons, pack_mastery
from bot.tabletop import templates
from bot.tabletop.geometry import within
from bot.tabletop.movement.routes import Going
from bot.tabletop.sighting.sight import Sight
from bot.tabletop.units import Model, Unit


class Psychics(Records):
    psykers: dict[int, Psyker] = {}
    in_play: list[InPlay] = []
    # Powers that ended with a model, kept a while in case the model is saved after all.
    lapsed: list[InPlay] = []

    def psyker_units(self, side: int | None = None) -> list[Unit]:
        units = (self.units[unit] for unit in self.psykers)
        return [unit for unit in units if side in (None, unit.side)]

    def psykers_of(self, seat: Seat) -> list[Unit]:
        """Those that its player casts with."""
        held = [one.id for one in self.seats_held_by(seat)]
        return [unit for unit in self.psyker_units() if unit.seat in held]

    def present_psykers(self, side: int | None = None) -> list[Unit]:
        return [unit for unit in self.psyker_units(side) if unit.present]

    def enemy_psykers(self, unit: Unit) -> list[Unit]:
        return self.present_psykers(enemy_of(unit.side))

    def able_psykers(self, side: int) -> list[Unit]:
        """Those who can use warp cards, strongest first."""
        able = [unit for unit in self.psyker_units(side) if not self.why_unable(unit)]
        return sorted(able, key=self.mastery, reverse=True)

    def why_unable(self, unit: Unit) -> str:
        if not unit.present or unit.broken:
            return f"{unit.name} is {unit.condition}."
        if not self.mastery(unit):
            return f"{unit.name} has no Pink Horrors left."
        if self.psykers[unit.id].stunned or self._is_scourged(unit):
            return f"{unit.name} is stunned until the next psychic phase."
        if all(self.marked(model, "spawn") for model in unit.living):
            return f"{unit.name} is a mindless Chaos Spawn."
        if self.sustains(unit, "holocaust"):
            return f"{unit.name} can do nothing else while the Holocaust burns."
        return ""

    def _is_scourged(self, unit: Unit) -> bool:
        # The rest of a squad fights on when one of its models is stunned.
        casts = (one.cast for one in self.in_play if unit.id in one.cast.targets)
        return unit.is_single and any(cast.rule.stuns for cast in casts)

    def mastery(self, unit: Unit) -> int:
        psyker = self.psykers[unit.id]
        match psyker.nature.form:
            case "squad":
                return min(psyker.mastery, unit.models)
            case "pack":
                return self.pack_mastery(casting_daemons(map(unit.profile_of, unit.living)))
        return psyker.mastery

    def pack_mastery(self, models: int) -> int:
        return pack_mastery(models, self.figure("daemon-units", "models_per_level"))

    def sustains(self, psyker: Unit, power: str) -> InPlay | None:
        own = (one for one in self.in_play if one.cast.caster == psyker.id)
        return next((one for one in own if one.cast.power == power), None)

    def sustaining(self, cast: Cast) -> InPlay | None:
        return next((one for one in self.in_play if one.cast == cast), None)

    def targets(self, cast: Cast) -> list[Unit]:
        """Where it is known which models a power reached, each unit has only those."""
        units = [self.units[target] for target in cast.targets]
        if not cast.models:
            return units
        reached = ([model for model in unit.members if model.id in cast.models] for unit in units)
        return [u.model_copy(update={"members": ms}) for u, ms in zip(units, reached, strict=True)]

    def threatened(self, cast: Cast) -> list[Unit]:
        """Whom an attack falls on. One that is cast on friends falls on the enemies round them."""
        if cast.rule.target != "friend":
            return self.targets(cast)
        friends, reach = list(map(self.model, cast.models)), self.figure(cast.power, "radius")
        return list(map(self.by_itself, within(friends, self.standing(cast.against), reach)))

    def caster_of(self, cast: Cast) -> Model:
        unit = self.units[cast.caster]
        named = (model for model in unit.living if model.id == cast.origin)
        return next(named, (unit.living or unit.members)[0])

    def casters_of(self, cast: Cast) -> list[Model]:
        """Those that a power works on when it is cast on oneself."""
        whole = cast.rule.squad_wide and self.psykers[cast.caster].nature.form == "squad"
        return self.units[cast.caster].living if whole else [self.caster_of(cast)]

    def centre_of(self, one: InPlay) -> Unit:
        """What a ward is measured from. The players' own table knows only the caster's unit."""
        return self.by_itself(self.bearer(one)) if one.cast.origin else self.units[one.cast.caster]

    def bearer(self, one: InPlay) -> Model:
        """The model that a power in play is centred on."""
        on_another = one.rule.target in ("friend", "enemy") and one.subjects
        return self.model(one.subjects[0]) if on_another else self.caster_of(one.cast)

    def areas_of(self, one: InPlay) -> list[Area]:
        title, side = self.title(one.cast.power), self.units[one.cast.caster].side
        radius = float(self.entry("template-sizes").figures["gate_radius"])
        gates = [templates.blast(spot, radius, title, side) for spot in one.cast.spots]
        return [one.area] if one.area else gates

    def _blocking(self, *what: str) -> list[Area]:
        blocking = (one for one in self.in_play if {*what} & {*one.rule.blocks})
        return [area for one in blocking for area in self.areas_of(one)]

    def barriers(self) -> list[Area]:
        return self._blocking("movement", "everything")

    def divides(self, one: Point, other: Point) -> bool:
        """Whether the edge of a dome lies between two places."""
        domes = self._blocking("everything")
        return any(templates.covers(dome, one) != templates.covers(dome, other) for dome in domes)

    def bars(self, start: Point, end: Point) -> bool:
        """Whether the straight way between two places meets the edge of a dome."""
        way, domes = shapely.LineString([start, end]), self._blocking("everything")
        return any(way.intersects(templates.shape_of(dome).boundary) for dome in domes)

    def going(self, movers: Sequence[Model]) -> Going:
        on_foot = not self.unit_of(movers[0]).is_vehicle
        gates = [(one.cast.spots[0], one.cast.spots[1]) for one in self.in_play if one.cast.spots]
        return replace(super().going(movers), barriers=self.barriers(), portals=gates * on_foot)

    def sight(self, screens: Sequence[Area] = (), walls: Sequence[Area] = ()) -> Sight:
        return super().sight(self._blocking("sight"), self._blocking("everything"))

    def auras(self) -> Iterator[Area]:
        """How each power in play is drawn: as its templates, or round the model that bears it."""
        for one in self.in_play:
            entry, bearer = self.entry(one.cast.power), self.bearer(one)
            unlisted = one.rule.target in ("friend", "enemy") and not one.subjects
            if areas := self.areas_of(one):
                yield from areas
            elif self.unit_of(bearer).present and not unlisted:
                radius, side = (
                    float(entry.figures.get("radius", 0)),
                    self.units[one.cast.caster].side,
                )
                yield Area(
                    kind="aura", outline=(bearer.at,), radius=radius, label=entry.title, side=side
                )

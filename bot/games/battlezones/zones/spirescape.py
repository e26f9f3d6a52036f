"""Spirescape: plateaus above the clouds, Turbo Jump, and Duck and Dive."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

import shapely
from shapely.geometry.base import BaseGeometry

from bot.editions.attacks.toll import Toll
from bot.editions.movement.reserves import SetDown
from bot.editions.rules.modifiers import Modifier
from bot.editions.rules.moments import Moment
from bot.editions.rules.records import Lasting
from bot.editions.rules.rule import Rule
from bot.engine.scene import Area
from bot.engine.steps import Step
from bot.engine.wording import bold
from bot.games.battlezones.command.boons import Boon
from bot.games.battlezones.terrain.tables import OfferTables
from bot.games.battlezones.warzone import Action, Warzone
from bot.games.battlezones.zones import absences
from bot.tabletop.geometry import point
from bot.tabletop.ground.layout import ready_made
from bot.tabletop.movement.routes import Going
from bot.tabletop.survey import inside, pieces_of, shapes
from bot.tabletop.units import Model, Unit

ZONE, PLATEAUS = "battlezones/spirescape", "spire-plateaus"


def _solid(view: Warzone) -> BaseGeometry:
    raised = (piece for piece in view.ground.terrain if piece.height)
    return _joined(*shapes([*pieces_of(view.ground, PLATEAUS), *raised]))


@lru_cache(maxsize=16)
def _joined(*pieces: BaseGeometry) -> BaseGeometry:
    return shapely.union_all(pieces)


def _must_land(view: Warzone, unit: Unit) -> bool:
    return view.has(unit, "jump pack") or not view.has(unit, "fly")


class AboveTheClouds(Rule[Warzone], on=ZONE):
    """No order takes a model over the edge. One that is put there in some other way falls."""

    def at(self, play: Action, moment: Moment) -> Iterator[Step]:
        battle = play.state
        if moment.kind == "battle-start":
            battle.layout = battle.ground.changed(soil="clouds")
            if not pieces_of(battle.ground, PLATEAUS):
                tables = [
                    ready_made(battle.book, ZONE)[key] for key in ("two-spires", "the-bridge")
                ]
                yield OfferTables(
                    side=battle.witness, lacking="plateaus", tables=tables, may_keep=False
                )
        elif moment.kind in ("moved", "phase-end"):
            for unit in battle.on_table():
                if moment.unit in (None, unit.id) and _must_land(battle, unit):
                    self._fall(play, unit)

    def _fall(self, play: Action, unit: Unit) -> None:
        def adrift() -> list[Model]:
            safe = inside([_solid(play.state)], unit.living)
            return [model for model in unit.living if model not in safe]

        if falling := play.state.table.found_among(unit.living, "in the clouds", adrift):
            toll = Toll(play)
            for model in falling if play.state.has(unit, "jump pack") else unit.living:
                toll.slay(model)
            toll.close("fell", f"{bold(unit.name)} fell through the clouds.")

    def going(self, view: Warzone, unit: Unit, going: Going) -> Going:
        if not _must_land(view, unit):
            return going
        solid = _solid(view)
        # The plateaus keep a unit in, and the gulfs between them are what its route goes round.
        gulfs = shapely.get_parts(view.ground.outline - solid)
        parts = (*shapely.get_parts(solid), *(gulf for gulf in gulfs if not gulf.interiors))
        rims = (part.exterior.coords[:-1] for part in parts if not part.is_empty)
        edges = [Area(kind="hazard", outline=tuple(point(*xy) for xy in rim)) for rim in rims]
        barriers = going.barriers if going.airborne else (*going.barriers, *edges)
        return replace(
            going, barriers=barriers, footing=solid & going.footing if going.footing else solid
        )

    def cautions(self, view: Warzone) -> Iterator[str]:
        yield "Only Fly crosses the clouds, and a Jump Pack that lands in them is lost."

    def conditions(self, view: Warzone) -> Iterator[str]:
        yield "Spirescape: only Fly crosses the clouds"


class TurboJump(Boon, on=ZONE):
    key, phases = "turbo-jump", ("movement",)
    upshot = "Move ×{multiplier}, with no Advance and no charge in this turn"

    def suits(self, view: Warzone, unit: Unit) -> bool:
        return view.has(unit, "jump pack") and not view.conduct(unit).pace

    def effects(self, view: Warzone, unit: Unit, plain: Lasting) -> Iterator[Lasting]:
        faster = Modifier(source=plain.source, times=view.figure(self.key, "multiplier"))
        yield plain.model_copy(update={"modifiers": {"M": faster}, "bans": ("advance",)})
        yield plain.model_copy(update={"bans": ("charge",), "until": "turn-end"})


class DuckAndDive(Boon, on=ZONE):
    key, phases = "duck-and-dive", ("movement",)
    opens_movement = True
    upshot = "off the table until its next Movement phase ends"

    def suits(self, view: Warzone, unit: Unit) -> bool:
        return view.has(unit, "flyer") and not view.conduct(unit).pace

    def grant(self, play: Action, unit: Unit) -> None:
        super().grant(play, unit)
        play.state.table.disengage(unit)
        play.state.hold_back(unit)
        absences.begin(play.state, unit, self.key)

    def at(self, play: Action, moment: Moment) -> Iterator[Step]:
        gap = play.state.figure(self.key, "enemy_gap")
        for unit in absences.over(play.state, moment, self.key):
            yield SetDown(side=unit.side, unit=unit.id, clear_of=gap, otherwise="")

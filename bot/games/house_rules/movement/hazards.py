"""Dangerous terrain: the test of each model that meets it, and what a mishap does."""

from collections.abc import Iterator
from math import ceil
from typing import Self

from bot.editions.attacks.toll import Toll
from bot.editions.rules import throws
from bot.editions.rules.moments import Moment
from bot.editions.rules.rule import Rule
from bot.engine.steps import Step
from bot.games.house_rules.battle import BOOK, Action, Fray
from bot.games.house_rules.fire import armour
from bot.games.house_rules.fire.salvos import scald
from bot.games.house_rules.movement.terrain import GROUND, endangered
from bot.tabletop.movement.marching import March
from bot.tabletop.units import Model, Unit


class TerrainTest(Step, tag="hr.terrain-test"):
    unit: int
    # By model.
    faces: dict[int, int]

    @classmethod
    def rolled(cls, play: Action, unit: Unit, march: March, *, dropping: bool = False) -> Self:
        models = [model.id for model in endangered(play.state, unit, march, dropping=dropping)]
        faces = throws.roll(play, len(models), unit.side)
        return cls(unit=unit.id, faces=dict(zip(models, faces, strict=True)))

    def failed(self, view: Fray) -> list[Model]:
        mishap = view.figure(GROUND, "mishap")
        return [view.model(model) for model, face in self.faces.items() if face <= mishap]

    def run(self, play: Action) -> None:
        battle, unit, toll = play.state, play.state.units[self.unit], Toll(play)
        for model in self.failed(battle):
            if unit.is_vehicle:
                armour.immobilise(toll, model)
                toll.wound(model, 1)
                toll.say("It is immobilised." if unit.size == 1 else "A vehicle is damaged.")
            else:
                scald(toll, model, "A model is hurt")
        if faces := " ".join(map(str, self.faces.values())):
            risk = f"in dangerous terrain, with a mishap on {battle.figure(GROUND, 'mishap')}"
            toll.close("dangerous", f"{unit.name} {risk}: {faces}.")


def _tests_on_the_way(view: Fray, unit: Unit) -> bool:
    return unit.is_vehicle and unit.size == 1 and not view.has(unit, "fly")


def headway(play: Action, unit: Unit, march: March) -> March:
    """A vehicle that fails its test gets no further than its first inch of that ground."""
    battle = play.state
    if not _tests_on_the_way(battle, unit):
        return march
    play.then(test := TerrainTest.rolled(play, unit, march))
    if not test.failed(battle):
        return march
    parts = (battle.march(unit.living, march.path[1:], n) for n in range(ceil(march.cost)))
    return next((part for part in parts if endangered(battle, unit, part)), march)


class Hazards(Rule[Fray], on=BOOK):
    def at(self, play: Action, moment: Moment) -> Iterator[Step]:
        march = moment.march
        if moment.kind == "moved" and moment.unit and march and march.cost:
            unit = play.state.units[moment.unit]
            tested = moment.pace != "charged" and _tests_on_the_way(play.state, unit)
            if not (tested or moment.pace in ("piled in", "arrived")):
                yield TerrainTest.rolled(play, unit, march)

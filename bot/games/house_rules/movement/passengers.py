"""Leaving a transport, and what befalls a destroyed vehicle's passengers and neighbours."""

from collections import Counter
from collections.abc import Iterator
from typing import Self

from bot.editions.attacks.toll import Toll
from bot.editions.battle import Battle
from bot.editions.movement import transports
from bot.editions.rules.moments import Moment
from bot.editions.rules.rule import Case, Deed, Rule
from bot.engine.form import Form
from bot.engine.state import Seat
from bot.engine.steps import Effect, Fact, Step
from bot.engine.wording import bold, listed
from bot.games.house_rules import morale
from bot.games.house_rules.battle import BOOK, Action, Fray, forbid_charge
from bot.games.house_rules.fire.blasts import burst
from bot.games.house_rules.tokens.characters import is_independent
from bot.tabletop import templates
from bot.tabletop.ground.layout import MOST_TERRAIN
from bot.tabletop.ground.pieces import in_place_of
from bot.tabletop.units import Model, Unit

WRECKS = "wreck-pinning"
EMBARKING = "embarking"


def is_for_assault(view: Battle, transport: Unit) -> bool:
    """An open-topped transport is an assault vehicle."""
    return view.has(transport, "assault vehicle", "open-topped")


class Dismount(transports.Disembark, tag="hr.dismount"):
    """Getting out is the unit's whole move."""

    transport: int = 0

    @classmethod
    def of(cls, view: Battle, unit: Unit) -> Self:
        usual = transports.Disembark.of(view, unit)
        further = view.figure(EMBARKING, "dismount") - view.figure(EMBARKING, "range")
        changes = {"within": usual.within + further, "transport": view.aboard[unit.id]}
        return cls(**dict(usual) | changes)

    def where(self, view: Battle) -> str:
        return f"within {view.ground.length(view.figure(EMBARKING, 'dismount'))} of {self.landmark}"

    def arrived(self, battle: Battle, unit: Unit) -> None:
        transport = battle.units[self.transport]
        battle.note(unit, disembarked=True, pace="moved")
        if battle.conduct(transport).pace == "arrived":
            forbid_charge(battle, unit, f"{transport.name} has just arrived")
        elif battle.conduct(transport).moved and not is_for_assault(battle, transport):
            forbid_charge(battle, unit, f"{transport.name} had moved")

    def decline(self, unit: Unit, play: Action) -> None:
        play.state.note(unit, pace="stayed")
        play.announce("stayed", f"{unit.name} stayed aboard.")


class Wreck(Fact, tag="hr.wreck"):
    """A transport has been destroyed with units aboard."""

    unit: int

    def task(self, view: Fray) -> str:
        return f"say whether {view.units[self.unit].name} exploded"

    def answer(self, view: Fray, seat: Seat, form: Form) -> Effect:
        transport = view.units[self.unit]
        exploded = view.table.whether(
            form,
            "exploded",
            f"Did {bold(transport.name)} explode?",
            lambda: any(hull.id in view.exploded for hull in transport.members),
        )
        # Nothing, a test, or pinned without one.
        shock = 1 + exploded - is_for_assault(view, transport)
        riders = view.passengers(transport)

        def bail_out(play: Action) -> None:
            fate = "exploded, leaving a crater" if exploded else "is wrecked"
            shaken = ["They are unaffected", "They test for pinning", "They are pinned"][shock]
            names = listed(unit.name for unit in riders)
            play.announce("wreck", f"{transport.name} {fate}, with {names} aboard. {shaken}.")
            # At once, since a loss can be recorded while another question is open.
            for unit in riders:
                transports.BailOut.of(play.state, unit).run(play)
            for party in _parties(view, riders) if shock else ():
                morale.pin(play, party, tested=shock == 1)

        return bail_out


def _parties(view: Fray, riders: list[Unit]) -> list[list[Unit]]:
    """The characters aboard are part of the first squad."""
    heroes = [unit for unit in riders if is_independent(view, unit)]
    squads = [unit for unit in riders if unit not in heroes]
    return [[*squads[:1], *heroes], *([squad] for squad in squads[1:])]


def explode(play: Action, hull: Model) -> None:
    battle, toll = play.state, Toll(play)
    unit, strength = battle.units[hull.unit], battle.figure(WRECKS, "strength")
    inches = play.roll_figure(WRECKS, "radius")
    area = templates.blast(hull.at, hull.radius + inches, side=unit.side)
    hits = Counter(one.model.unit for one in templates.under(area, battle.standing()))
    hits.update({rider.id: rider.models for rider in battle.passengers(unit)})
    for caught, count in hits.items():
        burst(toll, hull, battle.units[caught], count, strength)
    if len(battle.ground.terrain) < MOST_TERRAIN:
        crater = in_place_of("crater", BOOK)[0].at(hull.at, (2 * hull.radius + 1,) * 2)
        battle.layout = battle.ground.changed(terrain=(*battle.ground.terrain, crater))
    play.trace(area)
    toll.close(
        "explosion", f"💥 {bold(unit.name)} explodes, out to {battle.ground.length(inches)}."
    )


class Explode(Step, tag="hr.explode"):
    hull: int

    def run(self, play: Action) -> None:
        explode(play, play.state.model(self.hull))


class Abandon(Step, tag="hr.abandon"):
    unit: int

    def run(self, play: Action) -> None:
        battle, transport = play.state, play.state.units[self.unit]
        if not (riders := battle.passengers(transport)):
            return
        if transport.absent:
            toll = Toll(play)
            for rider in riders:
                toll.destroy(rider)
            toll.close("wreck", f"{transport.name} was lost off the table, with all aboard.")
        else:
            play.then(Wreck(side=battle.witness, unit=transport.id))


class Transports(Rule[Fray], on=BOOK):
    def forbids(self, view: Fray, deed: Deed, case: Case) -> str:
        transport = case.other
        if deed != "disembark" or not transport:
            return ""
        cruised = view.conduct(transport).inches > view.figure("movement", "combat_speed")
        return f"{transport.name} moved too fast to leave." if cruised else ""

    def at(self, play: Action, moment: Moment) -> Iterator[Step]:
        battle = play.state
        if moment.kind == "destroyed" and moment.unit:
            hulls = battle.units[moment.unit].members
            yield from (Explode(hull=hull.id) for hull in hulls if hull.id in battle.exploded)
            yield Abandon(unit=moment.unit)
        if moment.kind == "restored":
            battle.exploded = [hull for hull in battle.exploded if not battle.model(hull).alive]

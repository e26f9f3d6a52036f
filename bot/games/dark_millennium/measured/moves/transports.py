"""Riding in a transport: boarding it, leaving it, and escaping its wreck."""

import shapely
from shapely.geometry.base import BaseGeometry

from bot.engine.steps import Step
from bot.engine.wording import bold
from bot.games.dark_millennium.battle import Action, Battle
from bot.games.dark_millennium.measured.damage.toll import Toll
from bot.games.dark_millennium.measured.fights import morale
from bot.games.dark_millennium.measured.modifiers import has, stat
from bot.games.dark_millennium.measured.moves import moving
from bot.tabletop.asking import setting_down
from bot.tabletop.geometry import apart
from bot.tabletop.units import Unit

RULE = "transports"


def _places_for(battle: Battle, unit: Unit) -> int:
    bulky = battle.figure(RULE, "terminator_places")
    return sum(bulky if has(battle, model, "terminator") else 1 for model in unit.living)


def _can_ride(battle: Battle, unit: Unit) -> bool:
    """A Warphead and his Minderz never let go of one another."""
    minded = unit.id in battle.psykers and battle.psykers[unit.id].nature.minded
    awkward = any(has(battle, m, "large") or has(battle, m, "minder") for m in unit.living)
    return unit.kind in ("squad", "character") and unit.present and not (minded or awkward)


def with_room_for(battle: Battle, unit: Unit) -> list[Unit]:
    def has_room(transport: Unit) -> bool:
        riders = (unit, *battle.passengers(transport))
        return sum(_places_for(battle, one) for one in riders) <= battle.figure(RULE, "places")

    vehicles = (one for one in battle.on_table(unit.side) if one.kind == "vehicle")
    transports = (one for one in vehicles if battle.datafax(one.living[0]).role == "transport")
    return list(filter(has_room, transports)) if _can_ride(battle, unit) else []


def embark(unit: Unit, transport: Unit, play: Action) -> None:
    battle = play.state
    battle.hold_back(unit)
    battle.arrivals[unit.id], battle.rides[unit.id], unit.hidden = "aboard", transport.id, False
    play.announce("embarked", f"{bold(unit.name)} embarked on {bold(transport.name)}.")


class Embark(Step, tag="dm.embark"):
    """Once its move is over, if nothing stopped it on the way."""

    unit: int
    transport: int

    def run(self, play: Action) -> None:
        battle = play.state
        unit, transport = battle.units[self.unit], battle.units[self.transport]
        # Once aboard it would escape the test for what overwatch did to it.
        morale.count_losses(play, unit)
        fits, reach = transport in with_room_for(battle, unit), battle.figure(RULE, "within")
        if fits and not unit.broken and apart(unit.living, transport.living) <= reach:
            embark(unit, transport, play)


def why_not_leave(battle: Battle, unit: Unit) -> str:
    if not (transport := battle.ride_of(unit)):
        return ""
    if not transport.present:
        return f"{unit.name} is aboard {transport.name}, which is {transport.condition}."
    speeds = battle.datafax(transport.living[0]).speeds
    too_fast = speeds and battle.conduct(transport).spent > speeds[1]
    return f"{transport.name} is going too fast for {unit.name} to get out." if too_fast else ""


def beside(battle: Battle, unit: Unit, transport: Unit) -> BaseGeometry:
    """Where those who get out can stand."""
    hull = transport.members[0]
    reach = max(battle.figure(RULE, "within"), min(stat(battle, m, "M") for m in unit.living))
    return shapely.Point(hull.at).buffer(hull.radius + reach) & battle.ground.outline


def bail_out(play: Action, *vehicles: Unit) -> None:
    """Of each of these that has been wrecked."""
    for wreck in (unit for unit in vehicles if not unit.alive):
        for unit in play.state.passengers(wreck):
            _escape(play, unit, wreck)


def _escape(play: Action, unit: Unit, wreck: Unit) -> None:
    battle, toll = play.state, Toll(play)
    if not wreck.placed:
        battle.arrivals[unit.id] = "home"
        return
    if march := setting_down.anywhere(battle, unit, beside(battle, unit, wreck), wreck.at):
        battle.settle(unit, moving.facing_the_enemy(battle, unit.living, march))
        battle.note_move(unit, march, "rushed")
    for model in unit.living:
        if not march:
            toll.remove(model)
        elif not toll.test("Unhurt on", battle.figure(RULE, "unhurt_on"), model):
            toll.take(model, 1)
    did = "bailed out of" if march else "had no room to leave"
    toll.report("bailed-out", f"{bold(unit.name)} {did} the wreck of {wreck.name}.")

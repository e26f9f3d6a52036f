"""Carrying out an order in the movement phase."""

import shapely

from bot.engine.scene import centre
from bot.engine.wording import bold
from bot.games.dark_millennium.battle import Action
from bot.games.dark_millennium.measured import modifiers
from bot.games.dark_millennium.measured.damage import vehicles
from bot.games.dark_millennium.measured.damage.toll import Toll
from bot.games.dark_millennium.measured.fights import fear, flight, morale
from bot.games.dark_millennium.measured.moves import moving, overwatch
from bot.games.dark_millennium.measured.records import Pace
from bot.tabletop.ground.layout import footprint
from bot.tabletop.ground.pieces import nature_of
from bot.tabletop.movement.marching import March
from bot.tabletop.sighting.sight import SHELTER
from bot.tabletop.units import Unit

STORM = "storm-of-wrath"


def stay(unit: Unit, play: Action) -> None:
    play.state.note_conduct(unit, ordered=True, overwatch=False)
    where = "aboard" if play.state.ride_of(unit) else "in reserve" if unit.absent else "put"
    play.announce("stayed", f"{bold(unit.name)} stayed {where}.")


def watch(unit: Unit, play: Action) -> None:
    play.state.note_conduct(unit, ordered=True, overwatch=True)
    play.announce("overwatch", f"{bold(unit.name)} went on overwatch.")


def hide(unit: Unit, play: Action) -> None:
    play.state.note_conduct(unit, ordered=True, overwatch=False)
    unit.hidden = True
    play.announce("hid", f"{bold(unit.name)} hid.")


def move(unit: Unit, march: March, running: bool, play: Action, hiding: bool = False) -> None:
    battle = play.state
    battle.note_conduct(unit, ordered=True, overwatch=False)
    if march.cost and not braves_storm(play, unit):
        return
    pace: Pace = "ran" if running else "moved" if march.cost else ""
    battle.note_conduct(unit, turned=True)
    if pace:
        battle.note_move(unit, march, pace)
        unit.hidden = False
    cell = battle.ground.cell_of(centre(march.spots.values()))
    did = f"{pace} {battle.ground.length(march.cost)} to {cell}" if pace else "turned"
    play.announce("moved", f"{bold(unit.name)} {did}{' and hid' if hiding else ''}.")
    if hiding:
        play.then(overwatch.GoToGround(unit=unit.id))
    overwatch.advance(play, unit, march)


def charge(unit: Unit, enemy: Unit, march: March, play: Action) -> None:
    battle = play.state
    battle.note_conduct(unit, ordered=True, overwatch=False)
    if not (braves_storm(play, unit) and fear.dares_to_charge(play, unit, enemy)):
        return
    battle.note_move(unit, march, "charged")
    unit.hidden = enemy.hidden = False
    walls = [footprint(piece) for piece in battle.ground.terrain if nature_of(piece).obstacle]
    for model in map(battle.model, march.spots):
        battle.mark(model, "charging", "combat-ends")
        end = shapely.Point(march.spots[model.id])
        way = shapely.LineString([model.at, march.spots[model.id]])
        if any(wall.intersects(way) and wall.dwithin(end, SHELTER) for wall in walls):
            battle.mark(model, "over an obstacle", "combat-ends")
    play.announce("charged", f"{bold(unit.name)} charged {bold(enemy.name)}.")
    play.then(fear.Loom(charger=unit.id, victim=enemy.id))
    overwatch.advance(play, unit, march, charged=enemy.id)


def break_off(unit: Unit, play: Action) -> None:
    play.state.note_conduct(unit, ordered=True)
    if morale.can_break(play.state, unit):
        flight.rout(play, unit)
    else:
        flight.withdraw(play, unit)


def braves_storm(play: Action, unit: Unit) -> bool:
    battle = play.state
    movers = moving.able_to_move(battle, unit)
    caught = [model for model in movers if modifiers.around(battle, model, STORM, friendly=False)]
    if not caught:
        return True
    if unit.is_vehicle:
        toll = Toll(play)
        for vehicle in caught:
            if toll.test("Out of control on", battle.figure(STORM, "out_of_control"), None):
                vehicles.swerve(battle, vehicle)
        toll.report("storm", f"{unit.name} drove through the {battle.title(STORM)}.")
        return True
    result = morale.test(play, unit, own=True)
    fate = "pressed on" if result.passed else bold("could not move")
    play.announce("storm", f"In the {battle.title(STORM)}, {unit.name} {result} and {fate}.")
    return result.passed

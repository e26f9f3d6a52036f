"""Bringing a unit on from reserve, or out of its transport."""

from functools import partial

import shapely
from shapely.geometry.base import BaseGeometry

from bot.dice.special import roll_scatter
from bot.engine.form import Form
from bot.engine.state import enemy_of
from bot.engine.steps import Effect
from bot.engine.wording import bold
from bot.games.dark_millennium.battle import Action, Battle
from bot.games.dark_millennium.measured.moves import manoeuvres, moving, transports
from bot.games.dark_millennium.measured.moves.charging import barring_charges
from bot.tabletop.asking import setting_down
from bot.tabletop.geometry import offset
from bot.tabletop.movement.marching import March
from bot.tabletop.units import Unit

# Even the slowest unit needs this much room to come on.
SHALLOWEST = 3


def entrance(battle: Battle, unit: Unit) -> BaseGeometry:
    """Where a unit can be after moving on from reserve."""
    if transport := battle.ride_of(unit):
        return transports.beside(battle, unit, transport)
    ground, depth = battle.ground, max(moving.paces(battle, unit.living)[0], SHALLOWEST)
    match battle.arrivals.get(unit.id):
        case "teleport":
            return ground.outline
        case "flank":
            return ground.outline - shapely.box(depth, 0, ground.width - depth, ground.depth)
        case "reinforcement":
            return clear_edge(battle, unit.side).buffer(depth) & ground.outline
    return setting_down.zone(battle, unit.side, depth)


def clear_edge(battle: Battle, side: int) -> BaseGeometry:
    """The part of a side's own edge that is far enough from the enemy for reinforcements."""
    y, clearance = side * battle.ground.depth, battle.figure("reinforcements", "clearance")
    enemies = battle.standing(enemy_of(side))
    near = shapely.union_all([shapely.Point(m.at).buffer(clearance + m.radius) for m in enemies])
    return shapely.LineString([(0, y), (battle.ground.width, y)]) - near


def ask(view: Battle, form: Form, unit: Unit) -> Effect:
    bounds, warning = entrance(view, unit), barring_charges(view, unit)
    if view.arrivals.get(unit.id) == "teleport":
        warning = view.entry("reserves").fill('It may scatter {teleport_scatter}". ') + warning
    stay, verb = ("Stay aboard", "get out") if view.ride_of(unit) else ("Stay in reserve", "arrive")
    march = setting_down.ask(view, form, unit, bounds, stay, warning, verb)
    return partial(arrive, unit, march) if march else partial(manoeuvres.stay, unit)


def arrive(unit: Unit, march: March, play: Action) -> None:
    battle, how, aimed = play.state, "came on", march.path[-1]
    if transport := battle.ride_of(unit):
        how, aimed = f"got out of {transport.name}", transport.at
    elif battle.arrivals.get(unit.id) == "teleport":
        [scatter], how = roll_scatter(1, play), "teleported in"
        drift = 0 if scatter.hit else play.roll_figure("reserves", "teleport_scatter")
        place = battle.ground.nearest_on_table(offset(aimed, scatter.degrees, drift))
        astray = setting_down.at(battle, unit, place, entrance(battle, unit))
        if drift and astray:
            march, how = astray, f"{how}, {battle.ground.length(drift)} astray,"
    march = moving.facing_the_enemy(battle, unit.living, march)
    battle.settle(unit, march)
    battle.note_conduct(unit, ordered=True)
    battle.note_move(unit, march, "moved")
    play.announce("arrived", f"{bold(unit.name)} {how} at {battle.ground.cell_of(unit.at)}.")
    moving.blink(play, march, aimed)


def call_in(play: Action, unit: Unit) -> None:
    """Nobody keeps a unit safe by never bringing it on."""
    battle = play.state
    if battle.arrivals.get(unit.id) not in ("home", "teleport", "reinforcement"):
        return
    if march := setting_down.anywhere(battle, unit, entrance(battle, unit)):
        arrive(unit, march, play)

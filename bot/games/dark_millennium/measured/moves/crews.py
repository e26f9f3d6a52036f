"""The crews of a battery, who leave their guns when they flee and go back once rallied."""

from math import dist

from bot.engine.scene import Point
from bot.engine.wording import bold
from bot.games.dark_millennium.battle import Action, Battle
from bot.games.dark_millennium.measured import modifiers
from bot.games.dark_millennium.measured.moves import moving
from bot.tabletop.units import Unit


def abandon_guns(play: Action, battery: Unit) -> None:
    if not play.state.guns_left_by(battery):
        play.state.abandoned |= {crew.id: crew.at for crew in battery.living}
        play.announce("abandoned", f"The crews of {battery.name} left their guns.")


def _in_reach(battle: Battle, at: Point, guns: Point) -> bool:
    return dist(at, guns) <= battle.figure("support-weapon-crews", "within")


def prospect(battle: Battle, at: Point, guns: Point) -> str:
    """What crews are told of a move that ends there."""
    if _in_reach(battle, at, guns):
        return "Its crews take their guns again when the phase ends."
    return f"Its crews are still {battle.ground.length(dist(at, guns))} from their guns."


def man_guns(play: Action, battery: Unit) -> None:
    """If they have rallied, and are near enough."""
    battle, guns = play.state, play.state.guns_left_by(battery)
    if not guns or battery.broken or modifiers.locked(battle) & {m.id for m in battery.living}:
        return
    if _in_reach(battle, battery.at, guns):
        for crew in battery.living:
            gun = battle.abandoned.pop(crew.id, crew.at)
            moving.put(play, crew, moving.free_spot(battle, crew, gun) or crew.at)
        play.announce("manned", f"The crews of {bold(battery.name)} are back at their guns.")

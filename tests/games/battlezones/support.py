"""An 8th edition battle on an empty table, with each model where a test puts it."""

from bot.engine.scene import Point
from bot.games.battlezones.system import BATTLEZONES
from bot.tabletop.ground.pieces import stock
from tests.editions.support import Game, Troops

MARINE = "M6 WS3+ BS3+ S4 T4 W1 A1 Ld8 Sv3+"
GUARD = "M6 WS4+ BS4+ S3 T3 W1 A1 Ld6 Sv5+"
HERO = "M6 WS2+ BS2+ S4 T4 W5 A4 Ld9 Sv3+"
TANK = "M12 WS6+ BS3+ S6 T7 W11 A3 Ld8 Sv3+"


def marines(at, count=1, gear="boltgun", name="Marines", stats=MARINE, **more):
    return Troops(name, at, count, stats, gear, **more)


def guards(at, count=1, gear="", name="Guards", stats=GUARD, **more):
    return Troops(name, at, count, stats, gear, **more)


def hero(at, gear="", name="Hero", stats=HERO, **more):
    return Troops(name, at, 1, stats, ", ".join(filter(None, ("character", gear))), **more)


def psyker(at, name="Psyker", mastery=1, gear="", **more):
    return hero(at, ", ".join(filter(None, (f"mastery {mastery}", gear))), name, **more)


def coven(at):
    """A squad of three, of whom one is a psyker."""
    return marines(at, 3, "boltgun, 1 mastery 1", "Coven")


def tank(at, gear="", name="Tank", stats=TANK, **more):
    return Troops(name, at, 1, stats, ", ".join(filter(None, ("vehicle", gear))), **more)


class Warzone(Game):
    def until_phase(self, phase, side=0, round=None):
        """Everyone takes the default until somebody is asked in that phase of that side's turn."""
        return self.until(
            lambda s: (s.phase, s.active) == (phase, side) and round in (None, s.round)
        )


def deploying(north, south, *zones, cp=0, warlord="", settings=None, **table):
    """North has won the roll-off, and is to deploy unless a battlezone asks something first."""
    game = Warzone(BATTLEZONES, (north, south), **table)
    for force in game.state.forces.values():
        force.command_points = cp
    game.state.settings |= settings or {}
    if warlord:
        game.unit(warlord).commander = True
    game.take_places()
    game.apply(BATTLEZONES.begin)
    game.north.plays(*(("several", ",".join(zones)) if zones else ()), rolls=[6, 1])
    return game


def battle(north, south, *zones, rolls=(), **table):
    """North's first turn, or whatever is asked before it. `rolls` are the round's first dice."""
    game = deploying(north, south, *zones, **table)
    game.until(lambda state: game.asked.startswith("ed.deploy") and game.awaited is game.south)
    game.take_places()
    game.south.plays(rolls=rolls)
    return game


def piece(title, x, y, *size):
    return stock("battlezones")[title].at(Point(x, y), size or None)

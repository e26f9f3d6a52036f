"""Set pieces for hand-to-hand, morale, strategy cards and the end of the game."""

import re

from bot.engine.wording import unmarked
from bot.games.dark_millennium.system import DARK_MILLENNIUM as SYSTEM
from tests.games.dark_millennium.measured.support import Troops, mustered, table

# No weapon, no save and level characteristics, so that a test sees only what it sets.
PLAIN = {"WS": 3, "S": 3, "T": 3, "W": 1, "I": 3, "A": 1, "Ld": 7, "Sv": 0}
ONE_TURN = (("Turns", 1),)
PASS, FAIL = [1, 2], [6, 5]


def men(name, at, count=1, weapons=(), troop="guardsman", stats=None, **more):
    return Troops(name, troop, at, count, weapons=weapons, stats=PLAIN | (stats or {}), **more)


def red(count=1, at=(30, 20), **more):
    return men("Red", at, count, **more)


def blue(count=1, at=(30, 21), **more):
    return men("Blue", at, count, **more)


def fight(game, *rolls):
    """North ends its movement with nobody to shoot, so the turn runs on with just these dice."""
    game.north.plays("End movement", rolls=list(rolls))
    # Each combat score comes straight after its dice.
    return re.sub(r"\+ WS[^=]*= ", "", game.said)


def kill(victims):
    """The dice of single combats, each of which North wins by one and finishes."""
    return [4, 3, 6] * victims


def before_deployment(north, south, cards=(), enemy_cards=(), **options):
    game = mustered(north, south, **options).start().until("prepare")
    game.north.holds_strategy(*cards)
    game.south.holds_strategy(*enemy_cards)
    return game


def holding(north, south, cards=(), enemy_cards=(), **options):
    game = table(north, south, **options)
    game.north.holds_strategy(*cards)
    game.south.holds_strategy(*enemy_cards)
    return game


def until_asked(game, task):
    while not any(task in wait for wait in game.waiting):
        assert not game.state.finished, f"nobody was asked to {task}"
        game.awaited.takes_the_default()
    return game


def play_out(game):
    """Everyone takes the safe default to the end. Returns all that was asked."""
    asked = []
    while not game.state.finished:
        asked += game.waiting
        game.awaited.takes_the_default()
    return asked


def report(game, name):
    sections = SYSTEM.reports[name].write(game.state.view(0), game.state.seats[0])
    return unmarked("\n".join(line for s in sections for line in (s.title, *s.lines)))

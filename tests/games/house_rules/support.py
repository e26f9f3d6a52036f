"""A game of the house rules on an empty table, in which North's tokens are drawn first."""

from bot.engine import deputy
from bot.engine.scene import Point
from bot.engine.system import MY_MOVE
from bot.games.house_rules.system import HOUSE_RULES
from bot.games.house_rules.tokens.activation import LATER
from bot.tabletop.ground.pieces import stock
from tests.editions.support import Game, Troops

GUARD = "WS3 BS3 S3 T3 W1 I3 A1 Ld7 Sv5+"
HERO = "WS4 BS4 S3 T3 W3 I3 A3 Ld9 Sv5+"
TANK = "BS3 Front12 Side11 Rear10 HP3"
WALKER = "WS4 BS4 S6 I4 A2 Front12 Side12 Rear10 HP3"


def squad(name, at, count=1, gear="", stats=GUARD, **more):
    return Troops(name, at, count, stats, gear, **more)


def hero(at, gear="", name="Hero", **more):
    return Troops(name, at, 1, HERO, f"independent character, {gear}", **more)


def tank(at, gear="", name="Tank", stats=TANK):
    return Troops(name, at, 1, stats, gear)


def piece(title, x, y, size=(6, 6)):
    return stock("house-rules")[title].at(Point(x, y), size)


# They keep a side in the game, and give it a choice of units.
CLERKS, PORTERS = squad("Clerks", (70, 2)), squad("Porters", (70, 46))


class Fray(Game):
    def activates(self, name, *given, rolls=()):
        """It is only given the token, as by a queue."""
        self.until(
            lambda _: self.asked == "hr.activate" and self.awaited.side == self.unit(name).side
        )
        return self.awaited.does(MY_MOVE, name, *given, rolls=rolls, answered={LATER: "yes"})

    def until_asked(self, tag):
        return self.until(lambda _: self.asked == tag)

    def shoots(self, name, *given, rolls=()):
        """It is activated alone, and stays where it is."""
        self.activates(name)
        self.until_asked("hr.shoot")
        return self.awaited.plays(*given, rolls=rolls)

    def charges(self, name, target, rolls=()):
        self.activates(name)
        self.until_asked("ed.declare-charge")
        return self.awaited.plays(target, rolls=rolls)

    def ends_turn(self, rolls=()):
        """All but the last unit of South is marked as having acted, and that one stays."""
        self.state.acted = list(self.state.units)
        self.state.stack = [step for step in self.state.stack if step.tag != "hr.activate"]
        self.state.decisions, self.state.in_hand = [], None
        self.apply(lambda play: play.advance(), rolls)
        return self.heard

    def boards(self, name, transport):
        self.state.hold_back(self.unit(name))
        self.state.aboard[self.unit(name).id] = self.unit(transport).id

    def obeys(self, orders, rolls=()):
        """North's standing orders answer what they can."""
        seats = {self.state.seats[0].id: orders}
        self.apply(lambda play: deputy.follow_orders(self.system, play, seats), rolls)
        return self.heard

    def tokens(self):
        return [self.state.tokens(side) for side in (0, 1)]

    def pools(self, side=0):
        return self.state.pools[side].casting, self.state.pools[side].dispelling

    def condition(self, name):
        return self.state.condition(self.unit(name))


def fray(north, south, rolls=(), settings=(), faction="", **table):
    """North held the first token of turn 1. `rolls` are the turn's first dice."""
    game = Fray(HOUSE_RULES, ([*north, CLERKS], [*south, PORTERS]), **table)
    for setting in settings:
        game.north.does("setting", *setting)
    game.state.forces[game.state.seats[0].id].faction = faction
    game.take_places()
    game.apply(HOUSE_RULES.begin, rolls=[1, 6])
    game.north.plays()
    game.take_places()
    game.script.draws(*["North"] * 40)
    game.south.plays(rolls=rolls)
    return game

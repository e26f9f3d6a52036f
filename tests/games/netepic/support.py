"""A NetEpic battle on an empty table, played through the engine's front door."""

from random import Random

import pytest

from bot.engine.events import sees
from bot.engine.play import Play
from bot.engine.scene import Point
from bot.engine.state import Seat
from bot.engine.system import MY_MOVE
from bot.engine.trials.secrecy import Leak, Watched, check_secrecy
from bot.engine.wording import unmarked
from bot.games.netepic.armies.cards import Army, Card, Detachment, Stand, Stands, Weapon
from bot.games.netepic.battle import Epic
from bot.games.netepic.muster import mustering
from bot.games.netepic.system import NETEPIC
from bot.tabletop.modes import MEASURED
from tests.support.dice import Script

# So many that one of them is all but sure to hold a different secret.
TWINS = 20

RIFLE = Weapon(name="Rifle", range=50, to_hit=5)
CANNON = Weapon(name="Cannon", range=75, to_hit=4, tsm=-1)
HOWITZER = Weapon(name="Howitzer", range=150, barrage=2)

INFANTRY = Stand(name="Trooper", move=10, weapons=(RIFLE,))
UNARMED = Stand(name="Porter", move=10)
TANK = Stand(name="Tank", kind="vehicle", move=20, save=3, weapons=(CANNON,))
CARRIER = Stand(name="Carrier", kind="vehicle", move=25, save=4, transport=2)
GUN = Stand(name="Gun", kind="vehicle", move=10, weapons=(HOWITZER,), traits=("artillery",))
SUPERHEAVY = Stand(name="Giant", kind="superheavy", move=15, save=2, caf=7, weapons=(CANNON,))
FLIER = Stand(name="Plane", kind="flier", move=60, save=4, caf=2, weapons=(RIFLE,))


def like(stand, **changes):
    return stand.model_copy(update=changes)


class Troops:
    """A card of one detachment, or any `card`, in a row that runs east from `at`."""

    def __init__(self, name, stand, at, count=1, order="advance", card=None, **figures):
        self.name, self.at, self.order = name, at, order
        detachment = stand and Detachment(name=name, lines=(Stands(stand=stand, count=count),))
        usual = {"cost": 100, "break_point": count, "vp": 2}
        self.card = card or Card(name=name, detachments=(detachment,), **usual | figures)


class Player:
    def __init__(self, game, side):
        self.game, self.side = game, side

    def _asking(self, ticket):
        return NETEPIC.asking(self.game.state, self.game.state.seats[self.side], ticket)

    def _answers(self, ticket, typed, then_defaults=False):
        asking, answers, typed = self._asking(ticket), {}, list(typed)
        while (typed or then_defaults) and (field := asking.next_field(answers)):
            answers[field.name] = str(typed.pop(0)) if typed else field.default
        assert not typed, f"nothing was asked for {typed}"
        return answers

    def does(self, ticket, *typed, rolls=None):
        """Give these answers in order, and the default to any field after them."""
        answers = self._answers(ticket, typed, then_defaults=True)
        self.game.apply(lambda p: NETEPIC.act(p, p.state.seats[self.side], ticket, answers), rolls)

    def plays(self, *typed, rolls=None):
        self.does(MY_MOVE, *typed, rolls=rolls)

    def learns_nothing_by(self, *typed):
        """Put this answer to the secrecy test against many twins, and leave the game as it is."""
        answers = self._answers(MY_MOVE, typed, then_defaults=True)
        before = self.game.state.model_dump_json()

        def act(play):
            NETEPIC.act(play, play.state.seats[self.side], MY_MOVE, answers)

        act(real := Watched(Epic.model_validate_json(before), Script()(), self.side))
        random = Random(0)
        assert sum(check_secrecy(NETEPIC, before, real, act, random) for _ in range(TWINS))

    def field(self, *typed, ticket=MY_MOVE):
        """What is asked after these answers."""
        return self._asking(ticket).next_field(self._answers(ticket, typed))

    def options(self, *typed, ticket=MY_MOVE):
        return {o.label: o.detail for o in self.field(*typed, ticket=ticket).offered}

    @property
    def heard(self):
        events = (event for event in self.game.events if sees(self.side, event.audience))
        return unmarked("\n".join(event.text for event in events))


class Game:
    def __init__(self, state):
        self.state, self.script, self.events = state, Script(), []
        self.north, self.south = self.players = Player(self, 0), Player(self, 1)

    def apply(self, action, rolls=None):
        """`rolls`, if given, are all the dice that may be rolled."""
        self.script.rolls(*rolls or ())
        play = Play(self.state, self.script())
        action(play)
        rolled = sum(len(record.get("faces", ())) for record in play.dice.record)
        self.events, self.state = (
            play.events,
            Epic.model_validate_json(self.state.model_dump_json()),
        )
        assert rolls is None or rolled == len(rolls), f"{rolled} dice were rolled:\n{self.heard}"

    def unit(self, name):
        return next(one for one in self.state.units.values() if name in (one.name, one.own_name))

    def troops(self, name):
        return self.state.troops[self.unit(name).id]

    def place(self, name, *spots, facing=None):
        for model, spot in zip(self.unit(name).members, spots, strict=False):
            model.at = Point(*spot)
            model.facing = model.facing if facing is None else facing

    @property
    def heard(self):
        return self.north.heard

    @property
    def asked(self):
        """The tag of the open question."""
        return self.state.decisions[-1].question.tag

    @property
    def awaited(self):
        return self.players[self.state.decisions[-1].question.side]

    def until(self, tag, phase=None):
        """Everyone takes the safe default until this is asked."""
        while not (self.asked == tag and phase in (None, self.state.phase)):
            self.awaited.plays()
            assert not self.state.finished, f"nobody was asked {tag}"
        return self

    def give_orders(self, rolls=None, **orders):
        """By the name of each detachment, or else Advance. North wins and moves first."""
        for decision in list(self.state.decisions):
            player = self.players[decision.question.side]
            asking, answers = player._asking(MY_MOVE), {}
            while field := asking.next_field(answers):
                chosen = (o.key for o in field.offered if orders.get(o.label) == _order(field))
                answers[field.name] = ",".join(chosen) or field.default
            if len(self.state.decisions) == 1:
                self.script.rolls(6, 1)
            player.plays(*answers.values())
        self.script.faces.clear()
        self.north.plays("We do", rolls=rolls)
        return self


def _order(field):
    return field.name.replace("-", " ")


def mustered(north, south, agreed=(), terrain=(), objectives=(), mode=MEASURED, settings=None):
    state = Epic(mode=mode, settings={"objectives": {"objectives": 0}, **(settings or {})})
    state.layout = state.ground.changed(terrain=tuple(terrain), objectives=tuple(objectives))
    state.seats = [
        Seat(id=state.new_id(), side=s, name=n) for s, n in enumerate(("North", "South"))
    ]
    for key in agreed:
        state.settings.setdefault(key, {})["agreed"] = 1
    game = Game(state)
    for seat, army in zip(state.seats, (north, south), strict=True):
        cards = tuple(troops.card for troops in army)
        mustering.muster(Play(state, game.script()), seat, Army(title="Army", race="", cards=cards))
    return game


def deployed(north, south, **terms):
    """The first Orders Phase, with each card's detachments in a row, facing the enemy."""
    game = mustered(north, south, **terms)
    game.apply(NETEPIC.begin)
    while game.state.decisions and not game.state.turn:
        game.awaited.plays()
    for troops, fielded in zip((*north, *south), game.state.fielded.values(), strict=False):
        (x, y), units = troops.at, (game.state.units[unit] for unit in fielded.units)
        for model in (model for unit in units if unit.present for model in unit.members):
            model.at, model.facing = Point(x, y), 0 if fielded.side else 180
            x += 2 * model.radius + 1
    return game


def battle(north, south, **terms):
    """The first Movement Phase, in which North has the initiative and moves first."""
    orders = {troops.name: troops.order for troops in (*north, *south)}
    return deployed(north, south, **terms).give_orders(**orders)


def holding(game, *cards):
    """With these fate cards in place of those that were dealt, North's first."""
    piles = game.state.piles
    for side in (0, 1):
        piles["fate"].cards += piles[f"fate/{side}"].cards
    for side, card in enumerate(cards):
        piles["fate"].cards.remove(card)
        piles[f"fate/{side}"].cards = [card]
    return game


def assert_caught(monkeypatch, player, step, leaky_run, *typed):
    """An answer that passes the secrecy test fails it once the step runs in this other way."""
    player.learns_nothing_by(*typed)
    monkeypatch.setattr(step, "run", leaky_run)
    with pytest.raises(Leak):
        player.learns_nothing_by(*typed)

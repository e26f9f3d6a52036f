"""A game played through the engine's front door, and saved and reloaded after every action."""

from collections import Counter
from dataclasses import asdict, dataclass
from functools import cache
from itertools import chain

from bot.engine.events import sees
from bot.engine.play import Play
from bot.engine.state import Seat
from bot.engine.system import MY_MOVE, waits
from bot.engine.wording import unmarked
from bot.games.dark_millennium import battle as piles
from bot.games.dark_millennium import scoring
from bot.games.dark_millennium.battle import Battle
from bot.games.dark_millennium.system import DARK_MILLENNIUM as SYSTEM
from tests.support.dice import Script

FORCE, NULLIFY = "force", "nullify"
SIDES = {"North": 0, "South": 1, "Ally": 0}


@dataclass(frozen=True)
class Unit:
    """A player's answers on adding a unit. With a mastery level it is a psyker."""

    name: str
    kind: str
    mastery: int = 0
    knows: tuple[str, ...] = ()
    points: int = 100
    models: int = 1
    weapon: str = "none"
    god: str = "tzeentch"


def psyker(kind, mastery, *knows, name="", **answers):
    return Unit(name or kind, kind, mastery, knows, **answers)


def librarian(name, mastery, *knows, **answers):
    return psyker("Librarian", mastery, *knows, name=name, **answers)


FARSEER = psyker("Farseer", 4, "destructor", "doom", "fortune", "mind-war")
CHIEF = librarian("Chief", 4, "smite", "strength-of-mind", "quickening", "psychic-shield")
CODICIER = librarian("Codicier", 2, "prescience", "teleportation")
WEIRDBOY = psyker("Weirdboy", 2, "death-wave", "eadbutz")
GUARDIANS = Unit("Guardians", "squad", models=10)
TACTICALS = Unit("Tacticals", "squad", models=10)
CAPTAIN = Unit("Captain", "character")
RHINO = Unit("Rhino", "vehicle")
ELDAR = (FARSEER, GUARDIANS)
MARINES = (CHIEF, CODICIER, CAPTAIN, TACTICALS, RHINO)


class Player:
    def __init__(self, game, seat):
        self.game, self.seat, self.side = game, seat.id, seat.side

    def does(self, ticket, *typed, rolls=None, draws=()):
        """Give these answers in order. `rolls`, if given, are all the dice that may be rolled."""
        answers = self._answers(ticket, typed)
        self.submits(ticket, answers, rolls, draws)

    def submits(self, ticket, answers, rolls=None, draws=()):
        def act(play):
            SYSTEM.act(play, play.state.seat(self.seat), ticket, answers)

        self.game.apply(act, rolls, draws)

    def plays(self, *typed, **dice):
        self.does(MY_MOVE, *typed, **dice)

    def passes(self):
        self.plays("Pass")

    def allows(self, **dice):
        self.plays("Let it through", **dice)

    def records(self, unit, fate, **dice):
        self.does("loss", unit, fate, **dice)

    def plays_strategy(self, *typed, **dice):
        self.does("strategy", *typed, **dice)

    def field(self, *typed, ticket=MY_MOVE):
        """What is asked after these answers."""
        return self._asking(ticket).next_field(self._answers(ticket, typed))

    def options(self, *typed, ticket=MY_MOVE):
        """Each label on offer, with its detail."""
        return {o.label: o.detail for o in self.field(*typed, ticket=ticket).offered}

    def takes_the_default(self, **dice):
        asking, answers = self._asking(MY_MOVE), {}
        while field := asking.next_field(answers):
            answers[field.name] = field.default
        self.submits(MY_MOVE, answers, **dice)

    @property
    def heard(self):
        """What the last action told this player."""
        events = (event for event in self.game.events if sees(self.side, event.audience))
        return unmarked("\n".join(event.text for event in events))

    @property
    def warp(self):
        return self.game.state.cards(piles.warp_hand(self.side))

    @property
    def strategy(self):
        return self.game.state.cards(piles.strategy_hand(self.seat))

    @property
    def score(self):
        return scoring.score(self.game.state, self.side)

    def holds_strategy(self, *cards):
        self.game.arrange(piles.strategy_hand(self.seat), cards, piles.STRATEGY_DECK)

    def holds_mission(self, card):
        self.game.arrange(piles.mission_hand(self.side), [card], piles.MISSION_DECK)

    def _asking(self, ticket):
        return SYSTEM.asking(self.game.state, self.game.state.seat(self.seat), ticket)

    def _answers(self, ticket, typed):
        asking, answers = self._asking(ticket), {}
        for answer in typed:
            field = asking.next_field(answers)
            assert field, f"nothing was asked for {answer!r}"
            answers[field.name] = str(answer)
        return answers


class Game:
    def __init__(self, saved):
        self.state = Battle.model_validate_json(saved)
        self.script, self.events = Script(), []
        self.players = [Player(self, seat) for seat in self.state.seats]
        self.north, self.south, self.ally = [*self.players, None][:3]

    def apply(self, action, rolls=None, draws=()):
        self.script.rolls(*rolls or ())
        self.script.draws(*draws)
        play = Play(self.state, self.script())
        action(play)
        rolled = sum(len(record.get("faces", ())) for record in play.dice.record)
        assert rolls is None or rolled == len(rolls), f"{rolled} dice were rolled, not {rolls}"
        assert not self.script.cards, f"{self.script.cards} could not be drawn"
        self.events = play.events
        self.state = state = Battle.model_validate_json(play.state.model_dump_json())
        if state.started:
            assert state.decisions or state.finished, "the game waits for nobody"
            cards = Counter(chain(*(pile.cards for pile in state.piles.values())))
            assert cards == SYSTEM.census(state), "a card was lost or made"

    def start(self, **dice):
        self.apply(SYSTEM.begin, **dice)
        return self

    def until(self, stage):
        """Everyone takes the safe default until the game gets there."""
        while self.state.stage != stage:
            self.awaited.takes_the_default()
        return self

    def psychic_phase(self, north=(), south=()):
        """Begin the next psychic phase, in which the sides hold just these warp cards."""
        self.until("turn")
        # Sixes give both sides a card, and keep every Weirdboy in control.
        self.script.rolls(*[6] * 9)
        self.awaited.plays("Start the psychic phase")
        while self.waiting[0].endswith("each Weirdboy"):
            crowds = {f"crowd-{unit}": "Up to 10 Orks" for unit in self.state.psykers}
            minded = {f"minderz-{unit}": "No" for unit in self.state.psykers}
            self.awaited.submits(MY_MOVE, {"melee": "No", "same": "no", **crowds, **minded})
        self.script.faces.clear()
        return self.hands(north, south)

    def hands(self, north=(), south=()):
        for side, cards in enumerate((north, south)):
            self.arrange(piles.warp_hand(side), cards, piles.WARP_DECK)
        return self

    def arrange(self, pile, cards, deck):
        """Put the pile's cards back in the deck, and fetch these from wherever they lie."""
        play = Play(self.state, self.script())
        play.move_all(pile, deck)
        sources = [deck, *(name for name in self.state.piles if name != pile)]
        for card in cards:
            play.move([card], next(s for s in sources if card in self.state.cards(s)), pile)

    def teach(self, name, powers):
        """Swap these powers into a psyker's hand."""
        play, hand = Play(self.state, self.script()), piles.secret_powers(self.unit(name))
        for power in [power for power in powers if power not in self.state.cards(hand)]:
            source = next(pile for pile in self.state.piles if power in self.state.cards(pile))
            spare = [card for card in self.state.cards(hand) if card not in powers]
            play.move(spare[:1], hand, source)
            play.move([power], source, hand)

    def unit(self, name):
        return next(one for one in self.state.units.values() if name in (one.name, one.own_name))

    def powers(self, name):
        return self.state.powers(self.unit(name))

    def mastery(self, name):
        return self.state.mastery(self.unit(name))

    def stored(self, name):
        return len(self.state.cards(piles.stored_force(self.unit(name))))

    def decks_of(self, name):
        return Counter(self.state.entry(power).deck for power in self.powers(name))

    @property
    def awaited(self):
        seat = waits(self.state)[-1].seats[0]
        return next(player for player in self.players if player.seat == seat)

    @property
    def waiting(self):
        return [
            f"{' or '.join(self.state.seat(seat).name for seat in wait.seats)} to {wait.task}"
            for wait in waits(self.state)
        ]

    @property
    def said(self):
        """What the last action told the channel."""
        return unmarked("\n".join(e.text for e in self.events if sees(None, e.audience)))

    @property
    def in_play(self):
        return [one.cast.power for one in self.state.in_play]

    @property
    def discards(self):
        return self.state.cards(piles.WARP_DISCARDS)


def mustered(north=ELDAR, south=MARINES, ally=None, *, factions=(), points=(), settings=()):
    """A game that is ready to start. `ally` is the force of a second seat on the north side."""
    return Game(_mustered(_forces(north, south, ally), factions, points, settings))


def battle(north=ELDAR, south=MARINES, ally=None, *, settings=()):
    """A game in its first turn, which is North's."""
    return Game(_first_turn(_forces(north, south, ally), settings))


def _forces(*forces):
    return tuple(tuple(force) for force in forces if force is not None)


@cache
def _mustered(forces, factions, points, settings):
    state = Battle()
    for name, _ in zip(SIDES, forces, strict=False):
        state.seats.append(Seat(id=state.new_id(), side=SIDES[name], name=name))
    game = Game(state.model_dump_json())
    factions, points = factions or ("Eldar", "Space Marines", "Squats"), points or (2000,) * 3
    for player, force, faction, total in zip(game.players, forces, factions, points, strict=False):
        player.does("army", "Enter my own", faction, total, "No")
        for unit in force:
            answers = {name: str(answer) for name, answer in asdict(unit).items()}
            player.submits("psyker" if unit.mastery else "unit", answers)
    for setting in settings:
        game.north.does("setting", *setting)
    return game.state.model_dump_json()


@cache
def _first_turn(forces, settings):
    game = mustered(*forces, settings=settings).start().until("deploy")
    game.north.plays("Deployed")
    game.south.plays("Deployed", rolls=[6, 1])
    for unit in chain(*forces):
        if unit.knows:
            game.teach(unit.name, unit.knows)
    return game.state.model_dump_json()

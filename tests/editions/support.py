"""A 7th or 8th edition battle, played through the engine's front door and saved after each act."""

from bot.editions import mustering
from bot.editions.datasheets.conversion import army_of
from bot.engine.play import Play
from bot.engine.scene import Marker, Point
from bot.engine.state import Seat
from bot.engine.system import MY_MOVE, waits
from bot.engine.wording import unmarked
from bot.tabletop.rosters import typed
from tests.support.dice import Script


class Troops:
    """A unit in a row that runs east from `at`, or in reserve. `more` is further lines of list."""

    def __init__(self, name, at, count, stats, gear="", more="", apart=1.5):
        self.name, self.at, self.apart = name, at, apart
        self.lines = f"{count} {name} 100 pts{': ' * bool(gear)}{gear}\n{stats}"
        self.more = more


class Player:
    def __init__(self, game, side):
        self.game, self.side = game, side

    def _asking(self, ticket):
        return self.game.system.asking(self.game.state, self.game.state.seats[self.side], ticket)

    def _answers(self, ticket, given, then_defaults=False, answered=()):
        asking, answers, given = self._asking(ticket), dict(answered), list(given)
        while (given or then_defaults) and (field := asking.next_field(answers)):
            answers[field.name] = str(given.pop(0)) if given else field.default
        assert not given, f"nothing was asked for {given}"
        return answers

    def does(self, ticket, *given, rolls=(), answered=()):
        """Give these answers in order, and the default to any field after them.

        `rolls` are the first dice, all of which must be rolled. Any after them are seeded.
        """
        answers = self._answers(ticket, given, then_defaults=True, answered=answered)
        act = self.game.system.act
        self.game.apply(lambda play: act(play, play.state.seats[self.side], ticket, answers), rolls)
        return self.game.heard

    def plays(self, *given, rolls=()):
        return self.does(MY_MOVE, *given, rolls=rolls)

    def field(self, *given, ticket=MY_MOVE):
        """What is asked after these answers."""
        return self._asking(ticket).next_field(self._answers(ticket, given))

    def options(self, *given, ticket=MY_MOVE):
        return {o.label: o.detail for o in self.field(*given, ticket=ticket).offered}


class Game:
    def __init__(self, system, armies, mode="measured", terrain=(), objectives=()):
        """Mustered, with no warlords. `objectives` are places, which get the letters A, B…"""
        self.system, self.script, self.events = system, Script(), []
        self.north, self.south = self.players = Player(self, 0), Player(self, 1)
        self.state = state = system.state_type(mode=mode, settings={"mission": {"objectives": 0}})
        markers = tuple(
            Marker(kind="objective", at=Point(*at), label=chr(65 + n))
            for n, at in enumerate(objectives)
        )
        state.layout = state.ground.changed(terrain=tuple(terrain), objectives=markers)
        self.troops = [troops for army in armies for troops in army]
        for side, (name, army) in enumerate(zip(("North", "South"), armies, strict=True)):
            state.seats.append(Seat(id=state.new_id(), side=side, name=name))
            text = "\n".join([*(t.lines for t in army), "", *dict.fromkeys(t.more for t in army)])
            listed = army_of(typed.read(text), system.edition)
            mustering.muster(Play(state, self.script()), state.seats[side], listed)
        for unit in state.units.values():
            unit.commander = False

    def apply(self, action, rolls=()):
        self.script.rolls(*rolls)
        play = Play(self.state, self.script())
        action(play)
        assert not self.script.faces, f"{list(self.script.faces)} were not rolled"
        self.events = play.events
        self.state = state = type(play.state).model_validate_json(play.state.model_dump_json())
        assert not state.started or state.decisions or state.finished, "the game waits for nobody"

    def take_places(self):
        for troops in self.troops:
            if troops.at:
                (x, y), size = troops.at, self.unit(troops.name).size
                self.place(troops.name, *((x + n * troops.apart, y) for n in range(size)))
            else:
                self.state.hold_back(self.unit(troops.name))

    def place(self, name, *spots):
        unit = self.unit(name)
        unit.placed, unit.absent = True, False
        for model, spot in zip(unit.members, spots, strict=False):
            model.at = Point(*spot)

    def unit(self, name):
        units = self.state.units.values()
        return next(unit for unit in units if name in (unit.name, unit.own_name))

    def wounds(self, name):
        return sum(model.wounds for model in self.unit(name).members)

    @property
    def heard(self):
        """What the last action told."""
        return unmarked("\n".join(event.text for event in self.events))

    @property
    def waiting(self):
        return [f"{self.state.seat(w.seats[0]).name} to {w.task}" for w in waits(self.state)]

    @property
    def asked(self):
        """The tag of the newest question."""
        return self.state.decisions[-1].question.tag

    @property
    def awaited(self):
        return self.players[self.state.decisions[-1].question.side]

    def until(self, done):
        """Everyone takes the default until this is true of the state. Returns all that was told."""
        told = []
        while not done(self.state):
            assert not self.state.finished, "the game ended first"
            told.append(self.awaited.plays())
        return "\n".join(told)

"""A stored game with its rules, and who is calling on it."""

import hmac
import json
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from bot.engine.deputy import Orders
from bot.engine.events import Viewer
from bot.engine.play import Play
from bot.engine.scene import Scene
from bot.engine.state import SIDES, Seat, State
from bot.engine.system import NOT_STARTED, OVER, Move, System
from bot.engine.wording import one_line
from bot.games.systems import SYSTEMS
from bot.referee.pace.terms import Pace
from bot.refusal import Refusal
from bot.store.games import GameRow

# The one move that a game master may make, in a game that has it.
ADJUST = "adjust"
# The report of a side's own secrets, which every game has.
HAND = "hand"
NO_GAME = "You are not in a game. Start one in a server's channel with /game new."
# A game master's side, which has no secrets and so has a spectator's view.
NEUTRAL = len(SIDES)


def player_name(shown: str) -> str:
    return one_line(shown) or "A player"


@dataclass(frozen=True)
class Caller:
    user: int
    name: str
    channel: int
    # None in a direct message.
    guild: int | None
    # 0 for an action that the bot takes by itself.
    interaction: int
    # The game that a button belongs to. A command finds its game from where it is used.
    game: int | None = None
    manages_channel: bool = False
    # Whether this is something that a game master may do as a player does.
    may_preside: bool = False

    @classmethod
    def the_bot(cls, game: int) -> Self:
        return cls(user=0, name="", channel=0, guild=None, interaction=0, game=game)

    def presiding(self) -> Self:
        return replace(self, may_preside=True)


class Game:
    def __init__(self, row: GameRow) -> None:
        self.row = row
        self.system: System[Any] = SYSTEMS[row.system]

    @cached_property
    def state(self) -> State:
        if self.row.format > self.system.format:
            raise Refusal("This game was saved by a newer Warpflux. Ask the bot's host to upgrade.")
        state: State = self.system.state_type.model_validate_json(self.row.snapshot)
        return state

    @cached_property
    def pace(self) -> Pace:
        return Pace.model_validate_json(self.row.pace)

    @property
    def orders(self) -> dict[int, Orders]:
        return {int(seat): orders for seat, orders in json.loads(self.row.orders).items()}

    @property
    def orders_followed(self) -> dict[int, Orders]:
        """Whoever answers for a teammate's empty seat does so by their own orders too."""
        orders = self.orders
        for empty in self.vacant_seats():
            if mates := [one for one in self.state.seats_on(empty.side) if self.user_in(one.id)]:
                orders[empty.id] = orders.get(mates[0].id, {})
        return orders

    def give_orders(self, seat: Seat, orders: Orders) -> None:
        self.row.orders = json.dumps({**self.orders, seat.id: orders})

    @property
    def label(self) -> str:
        return f"{self.state.side_name(0)} v {self.state.side_name(1)}"

    @property
    def hand_label(self) -> str:
        """Empty in the lobby, if a hand is something that is dealt."""
        hand = self.system.reports[HAND]
        return hand.label if self.state.started or not hand.secret else ""

    def shortcuts(self, public: State) -> tuple[tuple[str, str], ...]:
        """The keys and labels of the standing orders that it is time to give."""
        orders = self.system.orders if self.row.live else ()
        labels = ((one.key, one.shortcut(public)) for one in orders if one.shortcut)
        return tuple((key, label) for key, label in labels if label)

    @property
    def open_moves(self) -> list[Move[Any]]:
        return self.system.open_moves(self.state) if self.row.live else []

    @property
    def is_played_out(self) -> bool:
        """It is over, and was not closed in the lobby."""
        return not self.row.live and self.state.started

    @property
    def seated_users(self) -> list[int]:
        return [player.user for player in self.row.players if player.seat is not None]

    def scene(self) -> Scene:
        """The table as anyone may see it."""
        return self.system.scene(self.state.view(None))

    def is_seated(self, user: int) -> bool:
        return user in self.seated_users

    def mask(self, user: int) -> int:
        """Stands for a player who deleted their data, so that they still cannot change sides."""
        return -int.from_bytes(hmac.digest(self.row.seed, str(user).encode(), "sha256")[:7])

    def sides_seen(self, user: int) -> set[int]:
        known_as = (user, self.mask(user))
        return {player.side for player in self.row.players if player.user in known_as}

    def has_played(self, user: int) -> bool:
        return bool(self.sides_seen(user))

    def seat_of(self, user: int) -> Seat | None:
        seats = (p.seat for p in self.row.players if p.user == user and p.seat is not None)
        return next(map(self.state.seat, seats), None)

    def side_of(self, user: int) -> Viewer:
        seat = self.seat_of(user)
        return seat.side if seat else None

    def seated(self, user: int) -> Seat:
        if seat := self.seat_of(user):
            return seat
        if self.is_master(user):
            raise Refusal("You are the game master, and have no seat. More… has what you can do.")
        raise Refusal("You have no seat in this game. /game join takes one.")

    def is_master(self, user: int) -> bool:
        return self.pace.master is not None and self.pace.master.user == user

    def is_moderated_by(self, caller: Caller) -> bool:
        return caller.manages_channel and caller.channel == self.row.channel

    def official(self, user: int) -> str:
        """The name of a player or of the game master. Anyone else is refused."""
        if self.pace.master and self.is_master(user):
            return f"Game master {self.pace.master.name}"
        return self.seated(user).name

    def drop_motion(self, play: Play[Any]) -> None:
        if motion := self.pace.motion:
            play.announce("motion", f"The proposal of {motion.text} has lapsed.")
            self.pace.motion = None

    def user_in(self, seat: int) -> int | None:
        return next((player.user for player in self.row.players if player.seat == seat), None)

    def users_on(self, side: int) -> list[int]:
        return [user for seat in self.state.seats_on(side) if (user := self.user_in(seat.id))]

    def vacant_seats(self, side: int | None = None) -> list[Seat]:
        return [seat for seat in self.state.seats if seat.vacant and side in (None, seat.side)]

    def users_for(self, seat: Seat) -> list[int]:
        """Who answers for a seat: its player or, once they have left, their teammates."""
        user = self.user_in(seat.id)
        return [user] if user else [] if seat.computer else self.users_on(seat.side)

    def check_live(self) -> None:
        if not self.row.live:
            raise Refusal(OVER)

    def check_started(self) -> None:
        if not self.state.started:
            raise Refusal(NOT_STARTED)


class Presided(Game):
    """A game as its master acts in it: from a seat on neither side, with nothing in hand."""

    def __init__(self, row: GameRow) -> None:
        super().__init__(row)
        self.system = replace(self.system, glance=lambda view, seat: [])

    def seated(self, user: int) -> Seat:
        return Seat(id=0, side=NEUTRAL, name=self.official(user), moves_made=self.row.revision)


def game_for(caller: Caller, row: GameRow) -> Game:
    game = Game(row)
    return Presided(row) if caller.may_preside and game.is_master(caller.user) else game


class WhichGame(Refusal):
    """A command in a direct message, from someone who plays in several games."""

    def __init__(self, games: list[Game]) -> None:
        super().__init__("You are in several games. Use that command in the game's own channel.")
        self.games = [(game.row.id, game.row.channel, game.label) for game in games]

"""What a game gives the engine, and how a player's answer reaches its rules."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic

from bot.compendium.books import Book
from bot.dice.attacks.attack import Edition
from bot.engine.events import Event
from bot.engine.fields import Field
from bot.engine.form import Answers, Form, Unanswered
from bot.engine.play import Play, S
from bot.engine.policy import ASK, Opponent, Order
from bot.engine.reports import Report
from bot.engine.scene import Scene, Shown
from bot.engine.state import Decision, Seat, State
from bot.engine.steps import Effect
from bot.engine.wording import listed
from bot.refusal import Refusal

# The ticket that stands for whichever decision is open to the player.
MY_MOVE = "move"
REGARDLESS = "regardless"
ANSWERED = "That has been answered already, or was undone, so nothing changed."
OUT_OF_DATE = "That button is out of date, so nothing changed."
NOT_STARTED = "The game has not started: /game start begins it."
OVER = "This game is over. /game new starts another."
ORDERS_TIP = "To wait less for each other, let /game orders answer for you in the enemy's turn."


class Stale(Refusal):
    """An answer to something that is no longer asked."""


@dataclass(frozen=True)
class Move(Generic[S]):
    """Something that a player may do unasked, such as playing a strategy card."""

    id: str
    label: str
    answer: Callable[[S, Seat, Form], Effect]
    # Why the move cannot be made now, from public facts alone; empty if it can.
    why_not: Callable[[S], str]
    on_board: bool = False
    # It only shows something, and ends in `Form.show`.
    enquiry: bool = False


def always(view: State) -> str:
    return ""


def before_the_start(view: State) -> str:
    return "That can only be done before the game starts." if view.started else ""


def once_started(view: State) -> str:
    return "" if view.started else "That can be done once the game has started."


class Wait(Shown):
    seats: tuple[int, ...]
    task: str


@dataclass(frozen=True)
class Asking:
    """One decision or move, as it stands for one seat. `ticket` names this very asking."""

    ticket: str
    seat: Seat
    answer: Callable[[Form], Effect]
    close: Callable[[], None]
    beside: Sequence[str] = ()

    def effect(self, answers: Answers) -> Effect:
        """Raises `Unanswered` at the first field that has no answer."""
        form = Form(answers)
        effect = self.answer(form)
        # An option that was typed is never dropped without a word.
        if unread := [f"“{name}”" for name in answers if name not in form.accepted]:
            prompt = f"This takes no {listed(unread, 'or')}, so that would be left out."
            form.confirm(REGARDLESS, prompt, "Go ahead anyway")
        return effect

    def next_field(self, answers: Answers) -> Field | None:
        try:
            self.effect(answers)
        except Unanswered as unanswered:
            return unanswered.field
        return None

    def carry_out(self, effect: Effect, play: Play[Any]) -> None:
        self.close()
        play.exposure.acted.add(self.seat.side)
        effect(play)
        play.advance()


@dataclass(frozen=True)
class System(Generic[S]):
    id: str
    title: str
    state_type: type[S]
    # The number of the snapshot format.
    format: int
    start: Callable[[Play[S]], None]
    unseat: Callable[[Play[S], Seat], None]
    moves: Sequence[Move[S]]
    # The move that a player is offered on taking a seat.
    first_move: str
    reports: Mapping[str, Report[S]]
    scene: Callable[[S], Scene]
    # What a player needs in sight while deciding.
    glance: Callable[[S, Seat], list[str]]
    # Every card that the game should hold, wherever it lies.
    census: Callable[[S], Counter[str]]
    # The edition of Warhammer 40,000 whose attack rules it uses, if any.
    edition: Edition | None = None
    # The ways to play it, by id, with the usual one first.
    modes: Mapping[str, str] = field(default_factory=dict)
    # Gives a seat the army of an imported roster, in a game that has armies.
    bring: Callable[[Play[S], Seat, Any], None] | None = None
    # Whether the start has to wait for this seat to choose an army.
    lacks_army: Callable[[S, Seat], bool] = lambda view, seat: False
    # The rosters that `/army` offers to read and copy, by keys that no other game uses.
    samples: Callable[[], Mapping[str, Any]] = dict
    # Takes what it needs from the server's own packs, as the game is opened.
    equip: Callable[[Play[S], Sequence[Book]], None] | None = None
    # The tags of questions whose first field rests on public facts alone.
    open_questions: frozenset[str] = frozenset()
    # What players can leave to standing orders, and the computer. See `bot.engine.policy`.
    orders: Sequence[Order[S]] = ()
    opponent: Opponent[S] | None = None
    # The side that won a finished game, if either did.
    winner: Callable[[S], int | None] = lambda state: None
    # The rest is for `warpflux simulate`. The kind of event that opens a phase whose handoffs are
    # counted, and whether one is under way.
    phase_opens: str = ""
    in_phase: Callable[[S], bool] = lambda state: False
    # The events to count, by the name of their total.
    counted: Mapping[str, Callable[[Event], bool]] = field(default_factory=dict)

    def open_moves(self, state: S) -> list[Move[S]]:
        return [] if state.finished else [move for move in self.moves if not move.why_not(state)]

    def asking(self, state: S, seat: Seat, ticket: str) -> Asking:
        """The ticket is `MY_MOVE`, a move's id, or that of an earlier `Asking`."""
        if state.finished:
            raise Refusal(OVER)
        move = next((move for move in self.moves if move.id == ticket.partition(".")[0]), None)
        if not (move or ticket == MY_MOVE or ticket.isdecimal()):
            raise Refusal(f"That command is not part of {self.title}.")
        if not move:
            return _decision(state, seat, ticket)
        first = move.id == self.first_move and not state.started
        return _move(move, state, seat, ticket, first=first)

    def act(self, play: Play[S], seat: Seat, ticket: str, answers: Answers) -> None:
        asking = self.asking(play.state, seat, ticket)
        asking.carry_out(asking.answer(Form(answers)), play)

    def begin(self, play: Play[S]) -> None:
        self.start(play)
        play.state.started = True
        play.advance()
        if any(order.policies and order.default == ASK for order in self.orders):
            play.announce("orders", ORDERS_TIP)


def waits(state: State) -> list[Wait]:
    view = state.view(None)
    questions = (decision.question for decision in view.decisions)
    return [
        Wait(
            seats=tuple(seat.id for seat in view.seats if asked.is_for(seat)), task=asked.task(view)
        )
        for asked in questions
    ]


def position(state: State) -> str:
    if not state.started:
        return NOT_STARTED
    tasks = (
        f"{listed((state.seat(seat).name for seat in wait.seats), 'or')} to {wait.task}"
        for wait in waits(state)
    )
    return f"The game is waiting for {listed(tasks)}."


def open_to(state: State, seat: Seat, ticket: str) -> Decision | None:
    # The newest decision interrupts the others.
    mine = (decision for decision in reversed(state.decisions) if decision.question.is_for(seat))
    return next((one for one in mine if ticket in (MY_MOVE, str(one.id))), None)


def _decision(state: State, seat: Seat, ticket: str) -> Asking:
    decision = open_to(state, seat, ticket)
    if decision is None and ticket == MY_MOVE:
        raise Refusal(f"It is not your move. {position(state)}")
    if decision is None:
        raise Stale(f"{ANSWERED} {position(state)}")
    view = state.view(seat.side)
    return Asking(
        ticket=str(decision.id),
        seat=seat,
        answer=lambda form: decision.question.answer(view, seat, form),
        close=lambda: state.decisions.remove(decision),
        beside=decision.question.beside,
    )


def _move(move: Move[S], state: S, seat: Seat, ticket: str, *, first: bool) -> Asking:
    # Counting a seat's moves makes the second press of a button stale.
    current = f"{move.id}.{seat.first_moves_made if first else seat.moves_made}"
    if ticket not in (move.id, current):
        raise Stale(OUT_OF_DATE)
    if why_not := move.why_not(state.view(None)):
        raise Refusal(why_not)

    def close() -> None:
        seat.moves_made += 1
        seat.first_moves_made += first

    view = state.view(seat.side)
    return Asking(current, seat, lambda form: move.answer(view, seat, form), close)

"""Answering for a seat: by its player's standing orders, or as the computer opponent.

A game describes both with the types of `bot.engine.policy`, in `System.orders` and `.opponent`.
"""

import logging
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from bot.engine.fields import Field
from bot.engine.form import Answers, Form
from bot.engine.orders import in_force
from bot.engine.play import Play, S
from bot.engine.policy import ASK, Brief, Policy, defaults
from bot.engine.policy import Orders as Orders
from bot.engine.state import Decision, Seat, State
from bot.engine.system import System

T = TypeVar("T")
# Orders on both sides could otherwise play on for ever within one action.
MOST_ANSWERS = 200

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Reply:
    """A whole answer to one decision or move."""

    seat: int
    ticket: str
    answers: Answers
    # Every field took its default, as in passing.
    idle: bool = False

    def give(self, system: System[S], play: Play[S]) -> None:
        system.act(play, play.state.seat(self.seat), self.ticket, self.answers)


@dataclass(frozen=True)
class Charge:
    """Something for a policy to answer."""

    seat: Seat
    ticket: str
    policy: Policy[Any]
    question: Any = None
    orders: Orders | None = None

    def reply(self, system: System[S], state: S) -> Reply:
        asking = system.asking(state, self.seat, self.ticket)
        view = state.view(self.seat.side)
        brief = Brief(view, self.seat, self.question, self.orders or {}, asking.answer)
        form = _Delegated(brief, self.policy)
        asking.answer(form)
        return Reply(self.seat.id, asking.ticket, form.accepted, form.idle)


class _Delegated(Form):
    def __init__(self, brief: Brief[Any], policy: Policy[Any]) -> None:
        super().__init__(brief.answers)
        self.brief, self.policy, self.idle = brief, policy, True

    def _ask(self, field: Field, read: Callable[[str], T]) -> T:
        if field.name not in self.answers:
            answer = self.policy(self.brief, field)
            self.brief.answers[field.name] = field.default if answer is None else answer
        self.idle &= self.answers[field.name] == field.default
        return super()._ask(field, read)


def first_to_act(system: System[S], state: S, charges: Sequence[Charge]) -> Reply:
    """Teammates pass only if they all would."""
    passes = []
    for charge in charges:
        if not (reply := charge.reply(system, state)).idle:
            return reply
        passes.append(reply)
    return passes[0]


@contextmanager
def forgiven(play: Play[Any] | None = None) -> Iterator[None]:
    """Log a fault and carry on, with the play as it was. Dice that were rolled stay on record."""
    saved = play.state.model_dump_json() if play else ""
    told, traced = (len(play.events), len(play.traced)) if play else (0, 0)
    try:
        yield
    except Exception as fault:
        # Its message could name a secret card.
        where = "".join(traceback.format_tb(fault.__traceback__))
        log.error("%s in answering for a seat:\n%s", type(fault).__name__, where)
        if play:
            vars(play.state).update(vars(play.state.model_validate_json(saved)))
            del play.events[told:], play.traced[traced:]


def covering(
    system: System[S], state: S, decision: Decision, orders: Mapping[int, Orders]
) -> list[Charge]:
    """One charge for each human who is asked, if the orders of them all cover the decision.

    Only a spectator's view goes into this, so whom the game waits for tells nothing of a hand.
    """
    question, charges = decision.question, []
    for seat in humans(state, decision):
        held = in_force(system, orders.get(seat.id, {}))
        policies = (
            order.policies[question.tag]
            for order in system.orders
            if question.tag in order.policies
            and held[order.key] != ASK
            and order.applies(state.view(None), question, held)
        )
        if not (policy := next(policies, None)):
            return []
        charges.append(Charge(seat, str(decision.id), policy, question, held))
    return charges


def humans(state: State, decision: Decision) -> list[Seat]:
    return [seat for seat in state.seats if decision.question.is_for(seat) and not seat.computer]


def _allies(system: System[S], state: S, decision: Decision) -> list[Charge]:
    """The computer's seats that have pieces of their own to order before the side passes."""
    opponent, question = system.opponent, decision.question
    if not opponent or question.tag not in opponent.shares:
        return []
    policy = opponent.policies.get(question.tag, defaults)
    seats = (seat for seat in state.seats if seat.computer and question.is_for(seat))
    return [Charge(seat, str(decision.id), policy, question) for seat in seats]


def follow_orders(
    system: System[Any], play: Play[Any], orders: Mapping[int, Orders], newer_than: int = 0
) -> None:
    """Answer each open decision that standing orders cover. On a fault, the player is asked."""
    state, tried = play.state, set[int]()
    while len(tried) < MOST_ANSWERS and not state.finished:
        new = (one for one in reversed(state.decisions) if one.id > newer_than)
        decision = next((one for one in new if one.id not in tried), None)
        if decision is None:
            return
        tried.add(decision.id)
        with forgiven():
            if charges := covering(system, state, decision, orders):
                charges += _allies(system, state, decision)
                with forgiven(play):
                    first_to_act(system, state, charges).give(system, play)


def computer_replies(system: System[S], state: S) -> Iterator[Callable[[], Reply | None]]:
    """Ways to find the computer's next answer, best first. The last resort is the defaults."""
    if not (opponent := system.opponent) or state.finished:
        return
    seats = [seat for seat in state.seats if seat.computer]

    def volunteer(seat: Seat) -> Reply | None:
        if move := opponent.volunteers(state.view(seat.side), seat):
            return Charge(seat, move, opponent.policies.get(move, defaults)).reply(system, state)
        return None

    def decide(decision: Decision, policy: Policy[S]) -> Reply | None:
        question, ticket = decision.question, str(decision.id)
        charges = [Charge(s, ticket, policy, question) for s in seats if question.is_for(s)]
        beside_human = humans(state, decision)
        if not charges or (beside_human and question.tag not in opponent.shares):
            return None
        reply = first_to_act(system, state, charges)
        return None if beside_human and reply.idle else reply

    yield from (partial(volunteer, seat) for seat in seats)
    for decision in reversed(state.decisions):
        yield partial(decide, decision, opponent.policies.get(decision.question.tag, defaults))
        yield partial(decide, decision, defaults)


def play_computer(system: System[S], play: Play[S]) -> Reply | None:
    """Give the computer's next answer, if it has one."""
    for find in computer_replies(system, play.state):
        with forgiven(play):
            if reply := find():
                reply.give(system, play)
                return reply
    return None

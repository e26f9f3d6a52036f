"""Random play finishes every game, and notices the faults that it is there to notice."""

from random import Random

import pytest

from bot.dice.stream import Stream
from bot.engine import deputy
from bot.engine.fields import Option
from bot.engine.orders import recommended
from bot.engine.play import Play
from bot.engine.state import Seat, State
from bot.engine.system import Asking
from bot.engine.trials.guessing import random_answers
from bot.engine.trials.secrecy import Leak, Watched
from bot.engine.trials.simulation import simulate
from bot.games.dark_millennium.battle import WARP_DISCARDS, warp_hand
from bot.games.dark_millennium.psychic.bids import Bid
from bot.games.dark_millennium.psychic.defence import Respond
from bot.games.dark_millennium.psychic.phase import ClosePhase
from bot.games.systems import SYSTEMS

DARK_MILLENNIUM = SYSTEMS["dark-millennium"]
RECOMMENDED = recommended(DARK_MILLENNIUM)
# Any seed will do, but this one soon comes to a sealed bid.
EARLY_DUEL = 6


@pytest.mark.parametrize(
    ("mode", "orders"), [("own", {}), ("measured", RECOMMENDED)], ids=["own", "measured"]
)
def test_a_random_game_finishes(mode, orders):
    tally = simulate(DARK_MILLENNIUM, 1, 0, [mode], orders)

    assert tally.finished == 1
    assert tally.secrecy_checks > 0.95 * tally.actions


def deal_in_public(patch):
    patch.setattr(
        Play, "tell", lambda play, side, *said, **details: play.announce(*said, **details)
    )


def show_every_pile(patch):
    patch.setattr(State, "view", lambda state, viewer: state)


def ask_only_holders_of_a_nullify(patch):
    def run(step, play):
        if "nullify" in play.state.cards(warp_hand(step.side)):
            play.ask(step)

    patch.setattr(Respond, "run", run)


def announce_the_bid(patch):
    honest = Bid.answer

    def answer(question, view, seat, form):
        seal = honest(question, view, seat, form)
        return lambda play: (seal(play), play.announce("bid", str(form.answers)))

    patch.setattr(Bid, "answer", answer)


def bar_undo_by_a_hidden_hand(patch):
    def run(step, play):
        if "nullify" in play.state.cards(warp_hand(step.side)):
            play.roll(1, seen_by=step.side)
        play.ask(step)

    patch.setattr(Respond, "run", run)


@pytest.mark.parametrize(
    "plant",
    [
        deal_in_public,
        show_every_pile,
        ask_only_holders_of_a_nullify,
        announce_the_bid,
        bar_undo_by_a_hidden_hand,
    ],
)
def test_a_planted_leak_is_caught(monkeypatch, plant):
    plant(monkeypatch)
    with pytest.raises(Leak):
        simulate(DARK_MILLENNIUM, games=100, seed=EARLY_DUEL, modes=["own"])


def ask_despite_orders_if_a_nullify_is_held(patch):
    honest = deputy.covering

    def covering(system, state, decision, orders):
        hand = state.piles.get(warp_hand(decision.question.side))
        return [] if hand and "nullify" in hand.cards else honest(system, state, decision, orders)

    patch.setattr(deputy, "covering", covering)


def say_that_the_orders_found_no_card(patch):
    honest = deputy.Reply.give

    def give(reply, system, play):
        if "nullify" not in play.state.cards(warp_hand(play.state.seat(reply.seat).side)):
            play.announce("orders", "There was no Nullify to play.")
        honest(reply, system, play)

    patch.setattr(deputy.Reply, "give", give)


@pytest.mark.parametrize(
    "plant", [ask_despite_orders_if_a_nullify_is_held, say_that_the_orders_found_no_card]
)
def test_a_leak_planted_in_standing_orders_is_caught(monkeypatch, plant):
    plant(monkeypatch)
    with pytest.raises(Leak):
        simulate(DARK_MILLENNIUM, games=20, seed=0, modes=["own"], orders=RECOMMENDED)


def test_a_lost_card_is_caught(monkeypatch):
    monkeypatch.setattr(
        ClosePhase, "run", lambda step, play: play.state.piles[WARP_DISCARDS].cards.clear()
    )
    with pytest.raises(AssertionError, match="lost or made"):
        simulate(DARK_MILLENNIUM, games=5, seed=0, modes=["own"])


def test_two_options_with_one_key_are_caught_whichever_is_picked():
    options = [Option(key, key.title(), None) for key in ("left", "right", "left")]
    seat = Seat(id=1, side=0, name="North")
    asking = Asking("1", seat, lambda form: form.choice("way", "Which way?", options), lambda: None)

    with pytest.raises(AssertionError, match="one key"):
        random_answers(asking, Random(0))


def test_a_twin_is_given_only_dice_that_it_could_have_rolled():
    twin = Watched(None, Stream(b"twin"), 0, script=[[270], [3, 4], [5]])

    assert twin.d6() <= 6
    assert len(twin.roll(3)) == 3
    assert twin.d6() == 5

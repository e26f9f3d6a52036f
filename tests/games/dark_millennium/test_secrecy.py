"""Whether a side is asked, and what the enemy hears, never depends on what it secretly holds."""

import pytest

from tests.games.dark_millennium.support import (
    CODICIER,
    FORCE,
    NULLIFY,
    TACTICALS,
    battle,
    librarian,
    mustered,
    psyker,
)

WARP_CARDS = [
    FORCE,
    NULLIFY,
    "destroy-power",
    "reflection",
    "daemonic-attack",
    "energy-drain",
    "psychic-duel",
    "ultimate-force",
]


@pytest.mark.parametrize("card", WARP_CARDS)
@pytest.mark.parametrize("south", [CODICIER, TACTICALS], ids=["with a psyker", "with none"])
def test_any_card_at_all_earns_an_answer_and_a_go(card, south):
    game = battle(south=[south]).psychic_phase([FORCE], [card])
    game.north.plays("Fortune")
    assert game.waiting == ["South to answer Fortune"]
    game.south.allows()
    assert game.waiting == ["South to cast or pass"]


def test_an_empty_hand_is_public_and_so_is_not_asked():
    game = battle().psychic_phase([FORCE, FORCE])
    game.north.plays("Fortune")
    assert game.waiting == ["North to cast or pass"]


@pytest.mark.parametrize("left", [NULLIFY, FORCE])
def test_a_failed_nullify_is_followed_by_a_question_whatever_is_left(left):
    game = battle().psychic_phase([FORCE], [NULLIFY, left])
    game.north.plays("Fortune")
    game.south.plays("Nullify", rolls=[1])
    assert game.waiting == ["South to answer Fortune"]


@pytest.mark.parametrize("power", ["smite", "prescience"])
def test_a_go_comes_whether_or_not_the_secret_power_can_be_paid_for(power):
    game = battle(south=[librarian("Lexicanium", 1, power)]).psychic_phase([FORCE], [FORCE])
    game.north.passes()
    assert game.waiting == ["South to cast or pass"]


@pytest.mark.parametrize("left", [NULLIFY, FORCE])
def test_a_bid_is_asked_for_even_with_nothing_to_burn(left):
    game = battle().psychic_phase([FORCE, left], ["destroy-power"])
    game.north.plays("Doom", "Chief")
    game.south.plays("Destroy Power")
    assert game.waiting == ["North to make a sealed bid"]


@pytest.mark.parametrize(
    ("north", "south"), [("saved", "traitor"), ("traitor", "saved"), ("saved", "ambush")]
)
def test_the_traitors_answer_is_awaited_wherever_he_is(north, south):
    game = battle()
    game.north.holds_strategy("barrage", north)
    game.south.holds_strategy(south)
    game.north.plays_strategy("Barrage")
    assert "South to answer Barrage" in game.waiting


@pytest.mark.parametrize("hand", [[FORCE, FORCE], [NULLIFY, NULLIFY]])
def test_a_loose_warphead_is_asked_whatever_the_hand(hand):
    game = battle([psyker("Warphead", 4, "squish")])
    game.north.plays("Start the psychic phase")
    deal = [hand[0], FORCE, hand[1], FORCE, "squish"]
    game.north.plays("No", "Only Gretchin", "Yes", rolls=[2, 2, 6], draws=deal)
    assert game.waiting == ["North to let off Squish"]


def test_the_enemy_learns_nothing_from_the_deal():
    def seen_by_south(*cards):
        game = mustered([psyker("Warlock", 1)], []).start(draws=cards)
        events = [event for event in game.events if event.audience != 0]
        return events, game.waiting, game.state.view(1)

    assert seen_by_south(
        "dawn-raid", "assassins", "barrage", "saved", "traitor", "ambush", "guide"
    ) == seen_by_south(
        "witch-hunt", "assassins", "delayed", "saved", "crack-shot", "ambush", "fortune"
    )


def test_a_power_is_shown_only_when_it_is_cast():
    game = battle().psychic_phase([FORCE])
    game.north.plays("Fortune")
    assert game.state.view(1).powers(game.unit("Farseer")) == ["?", "?", "?", "fortune"]

"""Nullify: who tries, in what order, and what he needs."""

import pytest

from tests.games.dark_millennium.support import (
    CHIEF,
    CODICIER,
    FORCE,
    NULLIFY,
    battle,
    librarian,
    psyker,
)


@pytest.fixture
def game():
    """The Farseer has cast Fortune, and the Marines hold four Nullify cards."""
    game = battle().psychic_phase([FORCE, FORCE], [NULLIFY] * 4)
    game.north.plays("Fortune")
    return game


@pytest.mark.parametrize(("mastery", "needs"), [(1, 5), (2, 4), (3, 3), (4, 3)])
def test_mastery_against_a_level_two_caster(mastery, needs):
    for roll, in_play in ((needs - 1, ["fortune"]), (needs, [])):
        game = battle([psyker("Warlock", 2, "fortune")], [librarian("Brother", mastery)])
        game.psychic_phase([FORCE], [NULLIFY]).north.plays("Fortune")
        game.south.plays("Nullify", rolls=[roll])
        assert game.in_play == in_play


def test_each_psyker_tries_once_from_the_highest_down():
    game = battle(south=[CODICIER, CHIEF]).psychic_phase([FORCE], [NULLIFY] * 4)
    game.north.plays("Fortune")
    for odds in ("4+ with Chief", "5+ with Codicier", "5+", "5+"):
        assert game.south.options()["Nullify"] == odds
        game.south.plays("Nullify", rolls=[3])
    assert game.in_play == ["fortune"]


def test_the_highest_psyker_tries_again_against_the_next_power(game):
    game.south.plays("Nullify", rolls=[4])
    game.south.passes()
    game.north.plays("Doom", "Captain")
    assert game.south.options()["Nullify"] == "4+ with Chief"


def test_a_broken_psyker_does_not_try(game):
    game.south.records("Chief", "Broken")
    assert game.south.options()["Nullify"] == "5+ with Codicier"


def test_losing_the_psyker_who_tried_does_not_cost_the_next_his_try(game):
    game.south.plays("Nullify", rolls=[1])
    game.north.records("Chief", "Killed")
    assert game.south.options()["Nullify"] == "5+ with Codicier"


def test_a_psyker_who_returns_in_mid_chain_gives_nobody_a_second_try(game):
    game.south.records("Chief", "Broken")
    game.south.plays("Nullify", rolls=[1])
    game.south.records("Chief", "Rallied")
    assert game.south.options()["Nullify"] == "4+ with Chief"
    game.south.plays("Nullify", rolls=[1])
    assert game.south.options()["Nullify"] == "5+"


def test_a_power_in_play_takes_a_go_and_each_psyker_has_one_try_a_phase(game):
    game.south.allows()
    game.south.plays("Nullify Fortune", rolls=[3])
    assert game.waiting == ["North to cast or pass"]
    game.north.passes()
    assert game.south.options()["Nullify Fortune"] == "5+ with Codicier"
    game.psychic_phase([FORCE], [NULLIFY])
    game.south.plays("Nullify Fortune", rolls=[4])
    assert game.in_play == []
    assert "Fortune" not in game.north.options()

"""The flux, the deal, taking goes and what is left when the phase ends."""

import pytest

from bot.refusal import Refusal
from tests.games.dark_millennium.support import (
    CHIEF,
    CODICIER,
    FARSEER,
    FORCE,
    GUARDIANS,
    NULLIFY,
    TACTICALS,
    battle,
    psyker,
)

START = "Start the psychic phase"


def test_the_example_in_the_book():
    game = battle()
    eldar, marines = game.north, game.south
    deal = [FORCE, NULLIFY, FORCE, NULLIFY, NULLIFY, FORCE, NULLIFY]
    eldar.plays(START, rolls=[3, 4], draws=deal)
    assert eldar.warp == [FORCE, FORCE, NULLIFY, NULLIFY]
    assert marines.warp == [FORCE, NULLIFY, NULLIFY]

    eldar.plays("Destructor", "Tacticals")
    marines.plays("Nullify", rolls=[3])
    marines.plays("Nullify", rolls=[5])
    assert "through Codicier, needing 5+, and rolled 5. Destructor was nullified" in game.said
    assert game.discards == [FORCE, FORCE, NULLIFY, NULLIFY]

    marines.plays("Prescience")
    eldar.plays("Nullify", rolls=[2])
    assert "through Farseer, needing 3+" in game.said
    eldar.plays("Nullify", rolls=[4])
    assert "played Nullify, needing 5+" in game.said
    assert game.in_play == ["prescience"]
    assert game.waiting == ["South to move, shoot and fight"]


def test_the_odd_card_and_the_first_go_belong_to_the_side_whose_turn_it_is():
    game = battle().psychic_phase().until("turn")
    game.south.plays(START, rolls=[3, 4])
    assert (len(game.north.warp), len(game.south.warp)) == (3, 4)
    assert game.waiting == ["South to cast or pass"]


@pytest.mark.parametrize(("agreed", "rolled"), [(1, 1), (3, 3), (6, 3)])
def test_the_agreed_flux_is_capped_by_the_psykers_of_both_sides(agreed, rolled):
    game = battle(settings=(("Warp flux dice", agreed),))
    game.north.plays(START, rolls=[2] * rolled)
    assert len(game.north.warp + game.south.warp) == 2 * rolled


@pytest.mark.parametrize("fate", ["Killed", "Broken", "Off the table"])
def test_one_usable_psyker_rolls_one_die(fate):
    game = battle([FARSEER], [CHIEF])
    game.south.records("Chief", fate)
    game.north.plays(START, rolls=[5])
    assert "Warp flux on 1D6" in game.said


def test_a_psychic_squad_is_one_psyker():
    game = battle([psyker("Grey Knights", 4)], [TACTICALS])
    game.north.plays(START, rolls=[5])
    assert "Warp flux on 1D6" in game.said


def test_a_psyker_with_no_power_left_adds_no_die():
    game = battle([FARSEER], [psyker("Prime Psyker", 1)]).psychic_phase(["psychic-duel"])
    game.north.plays("Psychic Duel", "Prime Psyker", rolls=[6, 1])
    game.south.plays(START, rolls=[5])
    assert "Warp flux on 1D6" in game.said


def test_with_no_psykers_there_is_no_phase():
    game = battle([GUARDIANS], [TACTICALS])
    game.north.plays(START, rolls=[])
    assert game.waiting == ["South to move, shoot and fight"]


def test_the_deck_is_shuffled_only_when_it_runs_out():
    game = battle()
    assert len(game.state.cards("warp-deck")) == 36
    for left in (25, 14, 3):
        game.awaited.plays(START, rolls=[6, 5])
        assert len(game.state.cards("warp-deck")) == left
        game.until("turn")
    last_three, kept = game.state.cards("warp-deck"), len(game.north.warp + game.south.warp)
    game.awaited.plays(START, rolls=[3, 2], draws=last_three)
    assert "the discards were shuffled" in game.said
    assert len(game.north.warp + game.south.warp) == kept + 5
    assert game.discards == []


def test_two_passes_in_a_row_end_the_phase():
    game = battle().psychic_phase([FORCE, FORCE], [FORCE, FORCE])
    game.north.passes()
    game.south.plays("Teleportation")
    game.north.allows()
    game.north.passes()
    assert game.waiting == ["South to cast or pass"]
    game.south.passes()
    assert "The psychic phase is over" in game.said


def test_a_power_is_used_once_a_phase_even_if_it_is_stopped():
    game = battle().psychic_phase([FORCE] * 4, [NULLIFY])
    game.north.plays("Destructor", "Tacticals")
    game.south.plays("Nullify", rolls=[4])
    with pytest.raises(Refusal, match="has been used in this phase"):
        game.north.plays("Destructor")
    game.psychic_phase([FORCE] * 2).south.passes()
    assert "Destructor" in game.north.options()


def test_only_destroy_power_and_reflection_are_kept():
    specials = ["daemonic-attack", "energy-drain", "psychic-duel", "ultimate-force"]
    game = battle().psychic_phase([FORCE, NULLIFY, "reflection"], ["destroy-power", *specials])
    game.until("turn")
    assert (game.north.warp, game.south.warp) == (["reflection"], ["destroy-power"])


def test_a_power_that_was_not_dealt_cannot_be_cast():
    game = battle().psychic_phase([FORCE] * 3)
    with pytest.raises(Refusal, match="not open to you"):
        game.north.plays("Guide")
    with pytest.raises(Refusal, match="not your move"):
        game.south.plays("Smite")


def test_a_side_with_no_psykers_is_dealt_cards_but_has_no_go():
    game = battle([GUARDIANS], [CHIEF, CODICIER])
    game.north.plays(START, rolls=[3, 4])
    assert len(game.north.warp) == 4
    assert game.waiting == ["South to cast or pass"]


def test_a_side_with_no_psykers_has_only_nullify_and_daemonic_attack():
    hand = [FORCE, NULLIFY, "destroy-power", "reflection", "daemonic-attack"]
    game = battle([FARSEER], [TACTICALS])
    game.psychic_phase([FORCE] * 2, [*hand, "energy-drain", "psychic-duel"])
    game.north.plays("Destructor", "Tacticals")
    assert game.south.options() == {"Nullify": "5+", "Daemonic Attack": "", "Let it through": ""}
    game.south.allows()
    assert game.south.options() == {"Nullify Destructor on Tacticals": "5+", "Pass": ""}


@pytest.mark.parametrize("turns", [1, 4])
def test_each_side_has_the_agreed_number_of_turns(turns):
    game = battle([GUARDIANS], [TACTICALS], settings=(("Turns", turns),))
    for player in [game.north, game.south] * turns:
        player.plays(START)
    assert game.state.stage == "debrief"

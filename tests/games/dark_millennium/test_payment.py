"""Paying for powers: Force, force weapons, Ultimate Force and a Weirdboy's other cards."""

import pytest

from bot.refusal import Refusal
from tests.games.dark_millennium.support import FORCE, NULLIFY, WEIRDBOY, battle, psyker

ULTIMATE = "ultimate-force"


def armed(weapon="Force rod"):
    return psyker("Farseer", 3, "destructor", "fortune", "guide", weapon=weapon)


def charged(*allies):
    """The Farseer's rod holds two Force cards."""
    return battle([armed(), *allies]).psychic_phase([FORCE] * 2).until("turn")


def test_a_power_needs_its_full_cost():
    game = battle().psychic_phase([FORCE, NULLIFY])
    with pytest.raises(Refusal, match="needs 2 Force"):
        game.north.plays("Destructor")


def test_a_variable_power_offers_each_strength_that_can_be_paid():
    game = battle().psychic_phase([FORCE] * 4)
    assert list(game.north.options("Mind War")) == ["1 Force", "2 Force", "3 Force"]
    game.north.plays("Mind War", "2 Force", "Captain", rolls=[1] * 6)
    assert game.north.warp == [FORCE] * 2


def test_ultimate_force_pays_three_by_itself():
    game = battle().psychic_phase([NULLIFY], [ULTIMATE])
    game.north.passes()
    game.south.plays("Smite", "Guardians")
    assert "It cannot be stopped" in game.said
    assert game.south.warp == []


def test_ultimate_force_is_spent_on_a_cheap_power_only_by_choice():
    game = battle().psychic_phase([FORCE, ULTIMATE])
    assert game.north.options()["Fortune"] == "1 Force"
    game.north.plays("Pay with other cards", "Fortune", "Ultimate Force")
    assert game.north.warp == [FORCE]


def test_ultimate_force_gives_mind_war_three_more_dice():
    game = battle().psychic_phase([ULTIMATE])
    game.north.plays("Mind War", "Captain", rolls=[6] * 7)
    assert "Captain took 7 wounds" in game.said


@pytest.mark.parametrize(
    ("weapon", "holds"),
    [("Force sword", 1), ("Force axe", 1), ("Witch blade", 2), ("Force rod", 3)],
)
def test_spare_force_is_stored_up_to_the_weapons_limit(weapon, holds):
    game = battle([armed(weapon)])
    for _ in range(2):
        game.psychic_phase([FORCE] * 4 + [ULTIMATE]).until("turn")
        assert game.stored("Farseer") == holds


def test_stored_force_makes_up_what_the_hand_lacks():
    game = charged().psychic_phase([FORCE], [])
    game.south.passes()
    game.north.plays("Destructor", "Tacticals")
    assert "with 1 Force and 1 stored Force" in game.said
    assert game.stored("Farseer") == 1


def test_stored_force_gives_a_go_to_an_empty_hand_and_serves_only_its_bearer():
    game = charged(psyker("Warlock", 1, "executioner")).psychic_phase()
    game.south.passes()
    assert game.north.options()["Destructor"] == "2 stored Force"
    assert "Executioner" not in game.north.options()


def test_stored_force_can_be_spent_on_a_blow():
    game = charged()
    game.north.does("spend", "Farseer")
    assert game.stored("Farseer") == 1


def test_force_spent_on_a_blow_during_a_go_cannot_also_pay():
    game = charged().psychic_phase()
    game.south.passes()
    game.north.does("spend", "Farseer")
    with pytest.raises(Refusal, match="needs 2 Force"):
        game.north.plays("Destructor")


def test_a_dead_psykers_stored_force_is_discarded():
    game = charged()
    game.south.records("Farseer", "Killed")
    assert game.psychic_phase([FORCE]).until("turn").stored("Farseer") == 0


def test_a_weirdboy_pays_with_a_nullify_and_loses_it_even_if_stopped():
    game = battle([WEIRDBOY]).psychic_phase([FORCE, FORCE, NULLIFY], [NULLIFY])
    game.north.plays("Death Wave", "Tacticals")
    game.south.plays("Nullify", rolls=[6])
    assert game.discards == [FORCE, FORCE, NULLIFY, NULLIFY]
    assert game.in_play == []


def test_a_weirdboy_may_choose_which_cards_to_burn():
    game = battle([WEIRDBOY]).psychic_phase([FORCE, NULLIFY, "reflection"], [FORCE])
    game.north.plays("Pay with other cards", "Eadbutz", "Reflection", "Chief")
    assert game.north.warp == [FORCE, NULLIFY]


def test_a_weirdboys_ally_must_pay_in_force():
    game = battle([WEIRDBOY, psyker("Warlock", 1, "fortune")]).psychic_phase([NULLIFY])
    assert list(game.north.options()) == ["'Eadbutz", "Pass"]


def test_a_guessed_cost_is_a_setting():
    game = battle(settings=(("Doom", 3),)).psychic_phase([FORCE] * 3)
    assert game.north.options()["Doom"] == "3 Force"

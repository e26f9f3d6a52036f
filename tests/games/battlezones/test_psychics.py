import pytest

from tests.games.battlezones.support import battle, coven, guards, psyker, tank

VEIL = "[Power] Veil: warp charge 6, range 12, text=Enemies hit the chosen unit less well."


def casting(north, south, **table):
    game = battle(north, south, **table)
    game.until_phase("psychic")
    return game


@pytest.mark.parametrize(("rolls", "left"), [([1, 3], 11), ([2, 3, 2], 9), ([5, 6, 6], 5)])
def test_smite_needs_5_and_is_stronger_on_11(rolls, left):
    game = casting([psyker((10, 10))], [tank((10, 25))])
    game.north.plays("Smite", rolls=rolls)

    assert game.wounds("Tank") == left


def test_smite_strikes_the_nearest_and_its_wounds_pass_from_model_to_model():
    game = casting([psyker((10, 10))], [guards((10, 24), 5), tank((24, 20))])
    game.north.plays("Smite", rolls=[3, 4, 3, 1])

    assert (game.unit("Guards").models, game.wounds("Tank")) == (2, 11)


def test_with_no_enemy_in_range_there_is_no_psychic_phase():
    game = battle([psyker((10, 10))], [tank((10, 31))])
    game.north.plays("End movement")

    assert game.waiting == ["South to move"]


@pytest.mark.parametrize(("rolls", "left"), [([3, 4, 1], 10), ([4, 4], 11)])
def test_a_denial_has_to_beat_the_test(rolls, left):
    game = casting([psyker((10, 10))], [tank((10, 25)), psyker((10, 35), "Witch")])
    game.north.plays("Smite", rolls=[3, 4])
    game.south.plays("Deny with Witch", rolls=rolls)

    assert game.wounds("Tank") == left


def test_a_psyker_denies_once_a_turn_and_only_within_24_inches():
    north = [psyker((10, 10)), psyker((12, 10), "Second")]
    game = casting(north, [tank((10, 25)), psyker((10, 35), "Witch"), psyker((10, 36.5), "Far")])
    game.north.plays("Smite by Psyker", rolls=[3, 4])
    assert list(game.south.options()) == ["Deny with Witch", "Let it through"]

    game.south.plays("Deny with Witch", rolls=[6, 6])
    assert "Smite: Tank suffered" in game.north.plays("Smite by Second", rolls=[3, 4])


def test_a_double_6_hurts_the_psyker_and_the_power_still_works():
    game = casting([psyker((10, 10))], [tank((10, 25))])
    game.north.plays("Smite", rolls=[6, 6, 2, 4])

    assert (game.wounds("Psyker"), game.wounds("Tank")) == (3, 7)


def test_a_psyker_slain_by_perils_hurts_those_near_and_the_power_fails():
    game = casting([psyker((10, 10)), tank((16, 10), name="Near")], [tank((10, 25))])
    game.north.does("adjust", "Psyker", "wounds", 1)
    game.north.plays("Smite", rolls=[6, 6, 1, 3])

    assert (game.wounds("Psyker"), game.wounds("Near"), game.wounds("Tank")) == (0, 8, 11)


def test_a_command_re_roll_can_avert_perils():
    game = casting([psyker((10, 10))], [tank((10, 25))], cp=1)
    game.north.plays("Smite", rolls=[1, 1])

    assert "Perils" not in game.north.plays("Re-roll the 1", rolls=[4, 1])
    assert (game.wounds("Psyker"), game.wounds("Tank")) == (5, 10)


def test_another_power_is_tested_and_then_left_to_the_players():
    seer = psyker((10, 10), mastery="2, veil", more=VEIL)
    game = casting([seer], [tank((10, 25))])
    heard = game.north.plays("Veil", rolls=[2, 4])

    assert "Apply it with /adjust" in heard and "less well" in heard.lower()
    assert list(game.north.options()) == ["Smite by Psyker", "End the psychic phase"]


def test_a_squad_outlives_its_psyker_and_is_hurt_by_his_death():
    game = casting([coven((10, 10))], [tank((10, 25))])
    heard = game.north.plays("Smite", rolls=[6, 6, 1, 1])

    assert "The psyker of Coven died of it, and hurt 1 unit nearby" in heard
    assert (game.unit("Coven").models, game.wounds("Tank")) == (1, 11)


def test_the_button_for_smite_says_who_casts_it_and_whom_it_would_strike():
    smite = casting([psyker((10, 10))], [tank((10, 25))]).north.field().offered[0]

    assert (smite.label, smite.detail) == ("Smite by Psyker", "at Tank, 5+, 83%")

"""A character is part of the squad that he has joined."""

import pytest

from tests.games.house_rules.support import fray, hero, squad

FIRER = squad("Firer", (10, 20), 1, "bolt pistol")


@pytest.mark.parametrize(("models", "checks"), [(3, True), (4, False)])
def test_he_counts_among_its_models_for_morale(models, checks):
    game = fray([FIRER], [squad("Foes", (10, 30), models), hero((8.5, 30))])
    assert ("against Ld 9" in game.shoots("Firer", "Foes", rolls=[6, 6])) == checks


def test_he_counts_among_its_models_for_regrouping():
    game = fray([squad("Few", (10, 30), 4), hero((8.5, 30))], [])
    for model in game.unit("Few").members[1:]:
        model.wounds = 0
    game.unit("Few").broken = game.unit("Hero").broken = True
    assert "Few regrouped" in game.activates("Few", "With Hero", rolls=[4, 5])


def test_he_fires_overwatch_with_it():
    game = fray(
        [squad("Raider", (10, 24))], [squad("Foes", (10, 30), 2), hero((8.5, 30), "slugga")]
    )
    assert "Hero fired Overwatch" in game.charges("Raider", "Foes", rolls=[6, 6, 1])
    assert not game.unit("Raider").alive


def test_his_rapid_fire_keeps_it_from_charging():
    game = fray([squad("Men", (10, 20), 2), hero((8.5, 20), "lasgun")], [squad("Foe", (10, 28))])
    game.activates("Men", "With Hero")
    game.north.plays("Stay")
    game.north.plays("Foe", rolls=[1, 1])
    assert game.asked != "ed.declare-charge"


def test_he_is_held_by_its_combat_and_piles_in():
    south = [squad("Foes", (10, 30), 4, "fearless"), hero((8.5, 30), "laspistol")]
    raider = squad("Raider", (14.5, 29), stats="WS1 BS1 S1 T9 W9 I1 A1 Ld7 Sv2+", gear="fearless")
    game = fray([raider, squad("Near", (4, 30))], south)
    game.activates("Hero", "Alone")
    assert game.asked == "ed.declare-charge" and "Near" not in game.south.options()
    game.south.plays("No charge")
    assert "Hero, Close combat weapon" in game.heard + game.ends_turn()


def test_he_shares_its_fate_although_its_pile_in_and_losses_part_them():
    raider = squad("Raider", (10, 29), 1, "fearless", "WS9 BS1 S9 T9 W9 I9 A2 Ld7 Sv2+")
    game = fray([raider], [squad("Foes", (10, 30), 4), hero((16, 30))])
    told = game.ends_turn(rolls=[6] * 4 + [1] * 2 + [6, 6, 1, 6])
    assert "against Ld 9 less 2" in told and "Hero lost by" not in told
    assert not game.unit("Hero").alive

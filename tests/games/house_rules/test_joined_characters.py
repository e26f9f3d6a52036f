"""A character is part of the squad that he has joined."""

import pytest

from tests.games.house_rules.support import fray, hero, squad, tank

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


def test_passengers_get_out_before_their_transport_moves_and_charge_as_one():
    north = [squad("Men", (30, 5), 3), hero((40, 5)), tank((10, 20), "transport 10")]
    game = fray(north, [squad("Foes", (10, 30), 4)])
    game.boards("Men", "Tank")
    game.boards("Hero", "Tank")
    game.activates("Men", "all")
    game.north.plays("10,25")
    game.north.plays("13,25")
    game.north.plays("3 north")
    game.until_asked("ed.declare-charge")
    assert "Hero went in with the squad" in game.north.plays("Foes", rolls=[6, 6])


@pytest.mark.parametrize(("gear", "goes_in"), [("", False), ("beast", True)])
def test_he_charges_with_it_only_if_he_kept_up(gear, goes_in):
    north = [squad("Pack", (10, 10), 2, "beast"), hero((8.5, 10), gear)]
    game = fray([*north, squad("Others", (7.4, 22))], [squad("Foes", (10, 28), 4)])
    game.activates("Pack", "With Hero")
    assert ("Hero will follow" in game.north.field("12 south").prompt) == goes_in
    game.north.plays("12 south")
    assert ("Hero went in" in game.north.plays("Foes", rolls=[6, 6])) == goes_in


def test_it_charges_only_what_he_shot_at():
    south = [squad("Foes", (10, 30), 4), squad("Others", (2, 22), 2)]
    game = fray([squad("Men", (10, 22), 3), hero((8.5, 22), "laspistol")], south)
    game.activates("Men", "With Hero")
    game.north.plays("Stay")
    game.north.plays("Others", rolls=[1])
    assert {"Foes", "Others"} & {*game.north.options()} == {"Others"}


def test_a_squad_that_stands_by_does_not_flee_with_him():
    game = fray([squad("Men", (10, 22), 3), hero((8.5, 22))], [])
    game.unit("Hero").broken = True
    assert "Hero fell back" in game.activates("Hero", rolls=[6, 6])
    assert not game.unit("Men").broken


@pytest.mark.parametrize("first", [[], [squad("Guard", (11, 29))]], ids=["alone", "bereft"])
def test_a_squad_that_stands_by_is_not_cut_down_with_him(first):
    raider = squad("Raider", (10, 29), 1, "fearless", "WS9 BS1 S4 T9 W9 I9 A1 Ld7 Sv2+")
    game = fray([raider], [*first, hero((10, 30)), squad("Others", (10, 32.8), 4)])
    told = game.ends_turn(rolls=[6, 6, 1, 1, 1, 1, 6, 6, 1, 6])
    assert "Hero lost by 1, and broke" in told and not game.unit("Hero").alive
    assert game.unit("Others").models == 4


def test_an_officer_whose_squad_is_in_combat_gives_no_order():
    north = [squad("Men", (10, 30), 4), hero((8.5, 30), "voice of command")]
    game = fray([*north, squad("Others", (10, 36), 2)], [squad("Raider", (14.5, 29))])
    game.activates("Hero", "Alone")
    assert game.asked != "hr.order"


def test_he_steadies_it_although_its_losses_leave_him_standing_apart():
    south = [squad("Foes", (10, 30), 3, apart=2.5), hero((8, 30), "fearless")]
    game = fray([squad("Gunner", (10, 10), 1, "lascannon")], south)
    told = game.shoots("Gunner", "Foes", rolls=[6, 6])
    assert "1 slain" in told and "against Ld" not in told


def test_he_keeps_up_with_a_charge_that_leaves_him_no_room():
    mob = squad("Mob", (7, 24), 8, apart=1.05)
    game = fray([mob, hero((10, 22))], [squad("Foe", (10, 31), 1, "fearless")])
    game.activates("Mob", "With Hero")
    game.until_asked("ed.declare-charge")
    assert "Hero went in with the squad" in game.north.plays("Foe", rolls=[6, 6])
    assert "Mob and Hero against Foe" in game.ends_turn()

"""Shooting, snap fire, barrages and superheavies."""

import pytest

from bot.engine.scene import Point
from bot.games.netepic.armies.cards import Weapon
from bot.games.netepic.fire.barrages import needed_for
from bot.games.netepic.reports import roster
from bot.games.netepic.turn import close_combat
from bot.refusal import Refusal
from bot.tabletop.ground.pieces import stock
from tests.games.netepic.support import (
    CANNON,
    GUN,
    INFANTRY,
    RIFLE,
    SUPERHEAVY,
    TANK,
    UNARMED,
    Troops,
    battle,
    like,
)


def piece(title, x, y, size=(16, 10)):
    return stock("netepic")[title].at(Point(x, y), size)


def firing(firer, target, count=1, **terms):
    north, south = Troops("Us", firer, (60, 30), count), Troops("Them", target, (60, 70), 3)
    return battle([north], [south], **terms).until("ne.fire")


def test_first_fire_then_close_combat_then_advance_and_chargers_do_not_fire():
    north = [
        Troops("Late", INFANTRY, (60, 30)),
        Troops("Early", INFANTRY, (70, 30), order="first fire"),
        Troops("Boss", like(INFANTRY, traits=("command",)), (80, 30)),
        Troops("Rush", INFANTRY, (20, 50), order="charge"),
    ]
    game = battle(north, [Troops("Them", UNARMED, (70, 70), 3), Troops("Bait", UNARMED, (20, 60))])
    game.north.plays("Rush", "Charge Bait")
    game.until("ne.fire")
    assert list(game.north.options()) == ["Early", "Boss", "All fire at will", "Cease fire"]
    game.north.plays("Cease fire", rolls=[6, 6, 1, 1])
    assert "Bait was killed" in game.heard
    assert list(game.north.options()) == ["Late", "All fire at will", "Cease fire"]


def test_sides_take_turns_to_fire_and_the_dead_do_not_reply():
    north = [Troops("A", INFANTRY, (60, 30)), Troops("B", INFANTRY, (70, 30))]
    south = [Troops("X", INFANTRY, (60, 70)), Troops("Y", INFANTRY, (70, 70))]
    game = battle(north, south).until("ne.fire")
    game.north.plays("A", "X", rolls=[5])
    assert list(game.south.options())[:-2] == ["Y"]


def test_firing_at_will_needs_no_more_answers():
    north = [Troops("A", INFANTRY, (60, 30)), Troops("B", INFANTRY, (70, 30))]
    game = battle(north, [Troops("X", UNARMED, (60, 70), 3)]).until("ne.fire")
    game.north.plays("All fire at will", rolls=[5, 6])
    assert game.unit("X").models == 1 and game.state.turn == 2


@pytest.mark.parametrize(
    ("saves", "die", "left"),
    [({"save": 3}, 4, 3), ({"save": 3}, 3, 2), ({"save": 4, "fixed_save": 4}, 4, 3)],
)
def test_tsm_worsens_a_save_but_not_a_fixed_one(saves, die, left):
    game = firing(TANK, like(UNARMED, **saves))
    game.north.plays("Us", "Them", rolls=[4, die])
    assert game.unit("Them").models == left


@pytest.mark.parametrize(("facing", "needed"), [(0, 4), (90, 5), (180, 6)])
def test_side_and_rear_armour(facing, needed):
    game = firing(TANK, TANK)
    game.place("Them", (60, 70), facing=facing)
    game.north.plays("Us", "Them", rolls=[4, 6])
    assert f"Saves on {needed}+" in game.heard


def test_a_recalled_figure_is_a_setting():
    game = firing(TANK, TANK, settings={"side-and-rear-shots": {"rear_penalty": 0}})
    game.place("Them", (60, 70), facing=180)
    game.north.plays("Us", "Them", rolls=[4, 6])
    assert "Saves on 4+" in game.heard


@pytest.mark.parametrize(
    ("title", "rolls", "left"),
    [("Woods", [5], 3), ("Woods", [6], 2), ("Trenches", [6, 3], 3), ("Trenches", [6, 4], 2)],
)
def test_cover_and_a_roll_of_seven(title, rolls, left):
    game = firing(INFANTRY, UNARMED, terrain=[piece(title, 63, 70)])
    game.north.plays("Us", "Them", rolls=rolls)
    assert game.unit("Them").models == left


def test_range_and_sight_are_measured():
    south = [
        Troops(n, UNARMED, at)
        for n, at in (("Far", (60, 90)), ("Hid", (90, 30)), ("Near", (60, 60)))
    ]
    game = battle([Troops("Us", INFANTRY, (60, 30))], south, terrain=[piece("Woods", 75, 30)])
    game.until("ne.fire")
    assert game.north.options("Us") == {"Near": "28 cm, ≈0.3 kills", "Hold fire": ""}
    with pytest.raises(Refusal, match="out of range"):
        game.north.plays("Us", "Far")
    with pytest.raises(Refusal, match="in sight"):
        game.north.plays("Us", "Hid")


def test_weapons_may_split_their_fire():
    south = [Troops("X", UNARMED, (60, 70), 2), Troops("Y", UNARMED, (80, 70), 2)]
    game = battle([Troops("Us", like(TANK, weapons=(CANNON, RIFLE)), (60, 30))], south)
    game.until("ne.fire").north.plays("Us", "split", "X", "Y", rolls=[4, 5])
    assert (game.unit("X").models, game.unit("Y").models) == (1, 1)


def test_a_flame_attacks_each_stand_under_it():
    flamer = Weapon(name="Flamer", range=10, to_hit=4, traits=("flame",))
    game = battle(
        [Troops("Us", like(INFANTRY, weapons=(flamer,)), (60, 30))],
        [Troops("X", UNARMED, (60, 36), 3)],
    )
    game.place("X", (60, 36), (60, 39), (66, 36))
    game.until("ne.fire").north.plays("Us", "X", rolls=[4, 4])
    assert [model.alive for model in game.unit("X").members] == [False, False, True]


def test_a_flame_also_attacks_another_enemy_detachment_under_it():
    flamer = Weapon(name="Flamer", range=10, to_hit=4, traits=("flame",))
    south = [Troops("X", UNARMED, (60, 36), 2), Troops("Y", UNARMED, (60, 39), 2)]
    game = battle([Troops("Us", like(INFANTRY, weapons=(flamer,)), (60, 30))], south)
    game.place("X", (60, 36), (66, 36))
    game.place("Y", (60, 39), (66, 39))
    game.until("ne.fire").north.plays("Us", "X", rolls=[4, 4])
    assert (game.unit("X").models, game.unit("Y").models) == (1, 1)


def test_a_manual_modifier_counts():
    game = firing(INFANTRY, UNARMED)
    game.south.does("adjust", "Us", "To hit ±", "+2", "This turn")
    game.north.plays("Us", "Them", rolls=[3])
    assert "Rifle on 3+ (by hand +2)" in game.heard and game.unit("Them").models == 2


def watched(order, stand=INFANTRY):
    north = Troops("Rush", UNARMED, (60, 50), 2, "charge")
    game = battle([north], [Troops("Watch", stand, (60, 65), 2, order)])
    game.north.plays("Rush", "Charge Watch")
    return game


def test_snap_fire_meets_a_charge_at_minus_one_and_uses_up_the_shot():
    game = watched("first fire")
    game.south.plays("Watch", rolls=[6, 5, 1, 1, 1, 1])
    assert "Rifle on 6+ (snap fire -1)" in game.heard and game.unit("Rush").models == 1
    assert game.state.turn == 2


def test_a_side_is_asked_to_snap_fire_whatever_its_sealed_orders_but_not_for_artillery():
    assert watched("advance").south.options() == {"Hold fire": ""}
    assert watched("first fire", like(INFANTRY, traits=("artillery",))).asked == "ne.activate"


def test_snap_fire_catches_a_move_that_ends_out_of_sight():
    north, south = (
        Troops("Run", TANK, (40, 40), order="charge"),
        Troops("Watch", TANK, (70, 90), order="first fire"),
    )
    game = battle([north], [south], terrain=[piece("Woods", 75, 55)])
    game.north.plays("Run", "78,40")
    assert "Watch" in game.south.options()


def test_barrage_points_set_the_score():
    state = firing(GUN, UNARMED).state
    assert [needed_for(state, points) for points in (1, 2, 3, 6, 7, 9, 30)] == [6, 6, 5, 4, 3, 2, 2]


def test_a_battery_pools_its_points_into_one_template():
    game = firing(GUN, UNARMED, count=3)
    assert "Indirect: Them" not in game.north.options("Us")
    game.north.plays("Us", "Them", rolls=[4, 3, 4])
    assert "6 BP" in game.heard and game.unit("Them").models == 1


def behind_a_hill(*spotters):
    north = [Troops("Guns", GUN, (60, 20), 3, "first fire"), *spotters]
    south = [Troops("Them", UNARMED, (60, 90)), Troops("Rear", UNARMED, (60, 100))]
    return battle(north, south, terrain=[piece("Hill", 62, 50, (40, 10))])


def test_indirect_fire_needs_a_spotter_and_scatters():
    assert behind_a_hill().until("ne.give-orders").unit("Them").alive
    spotter = Troops("Eyes", UNARMED, (120, 80))
    game = behind_a_hill(spotter).until("ne.fire")
    game.north.plays("Guns", "Indirect: Them", rolls=[1, 180, 4, 6, 4])
    assert game.unit("Them").alive and not game.unit("Rear").alive
    game = behind_a_hill(spotter).until("ne.fire")
    game.north.plays("Guns", "Indirect: Them", rolls=[5, 180, 4])
    assert game.unit("Rear").alive and not game.unit("Them").alive


@pytest.mark.parametrize(
    ("agreed", "dice", "alive", "to_hit", "caf"),
    [
        ((), [1, 3], True, "5+ (damaged -1)", 7),
        ((), [2, 3], False, "", 0),
        ((), [1, 4], False, "", 0),
        (["superheavy-damage"], [1, 2], True, "5+ (light damage -1)", 7),
        (["superheavy-damage"], [2, 3], True, "5+ (heavy damage -1)", 3),
        (["superheavy-damage"], [4, 2], True, "5+ (heavy damage -1)", 3),
        (["superheavy-damage"], [4, 5], False, "", 0),
        (["superheavy-damage"], [1, 6], False, "", 0),
    ],
)
def test_superheavy_damage(agreed, dice, alive, to_hit, caf):
    south = [Troops("Giant", SUPERHEAVY, (60, 70)), Troops("Rest", UNARMED, (170, 110))]
    game = battle([Troops("Us", TANK, (60, 30), 2)], south, agreed=agreed).until("ne.fire")
    game.north.plays("Us", "Giant", rolls=[6, 1, dice[0], 6, 1, dice[1]])
    assert game.unit("Giant").alive == alive
    if alive:
        assert close_combat.caf(game.state, game.unit("Giant").living[0]) == caf
        game.south.plays("Giant", "Us", rolls=[4])
        assert f"Cannon on {to_hit}" in game.heard


def test_guns_that_have_no_target_left_share_a_line_and_the_dead_need_no_profile():
    north = Troops("Us", like(INFANTRY, weapons=(RIFLE, CANNON)), (60, 30), 2)
    game = battle([north], [Troops("Them", UNARMED, (60, 70), 1), Troops("Far", UNARMED, (5, 115))])
    game.until("ne.fire").north.plays("Us", "Them", rolls=[6])
    assert "No target left in range and sight: Cannon ×2 and Rifle\n" in game.heard
    assert roster(game.state, None)[1].lines[0].endswith("wiped out")

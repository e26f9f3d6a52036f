import re

import pytest

from bot.refusal import Refusal
from bot.tabletop.geometry import apart
from tests.games.battlezones.support import battle, guards, hero, marines, tank

TOUGH = "M6 WS4+ BS4+ S3 T9 W9 A1 Ld9 Sv2+"


def charging(north, south, **table):
    game = battle(north, south, **table)
    game.until_phase("charge")
    return game


def fights(game):
    """Who fought whom, in order, with every choice left to the default."""
    told = game.until(lambda state: state.phase == "movement")
    return [line.partition(" fought")[0] for line in told.splitlines() if " fought " in line]


def test_a_charge_shows_what_it_needs_and_only_has_to_end_within_an_inch():
    game = charging([marines((10, 10), gear="")], [guards((10, 19))])
    assert game.north.options("Marines")["Guards"] == "needs 7, 58%"

    assert "it reached Guards" in game.north.plays("Marines", "Guards", rolls=[3, 4])
    assert apart(game.unit("Marines").living, game.unit("Guards").living) <= 1


def test_a_charge_that_falls_short_does_not_move():
    game = charging([marines((10, 10), gear="")], [guards((10, 19))])

    assert "failed" in game.north.plays("Marines", "Guards", rolls=[3, 3])
    assert game.unit("Marines").at == (10, 10)


def test_nothing_beyond_12_inches_can_be_charged():
    game = charging(
        [marines((10, 10), gear="")], [guards((10, 23)), guards((23.1, 10), name="Far")]
    )

    assert "Guards" in game.north.options("Marines") and "Far" not in game.north.options("Marines")


def test_overwatch_needs_sixes_and_can_stop_a_charge():
    game = charging([guards((10, 10)), tank((60, 5))], [marines((10, 19))])
    heard = game.north.plays("Guards", "Marines", rolls=[5, 6, 3, 1])

    assert "hit 6+ (Overwatch): 5 6 → 1" in heard
    assert not game.unit("Guards").alive and "needed" not in heard


def test_a_failed_charge_can_be_re_rolled_once_a_phase():
    north = [marines((10, 10), gear=""), marines((19, 19), gear="", name="Others")]
    game = charging(north, [guards((10, 19))], cp=3)
    game.north.plays("Marines", "Guards", rolls=[5, 1])

    assert game.north.options() == {
        "Re-roll the 1": "1 CP, 83% to mend it",
        "Re-roll the 5": "1 CP, 17% to mend it",
        "Keep it": "",
    }
    assert "5+1 ↻ 5+2 = 7: it reached" in game.north.plays("Re-roll the 1", rolls=[2])
    assert "failed" in game.north.plays("Others", "Guards", rolls=[5, 1])
    assert game.state.command_points(0) == 2


def test_a_die_is_not_offered_if_no_new_face_could_make_the_charge():
    game = charging([marines((10, 10), gear="")], [guards((10, 21))], cp=3)
    game.north.plays("Marines", "Guards", rolls=[5, 1])

    assert [*game.north.options()] == ["Re-roll the 1", "Keep it"]


def test_a_model_fights_with_its_best_weapon_and_any_extra_attack():
    game = battle([hero((10, 20), "power fist, chainsword")], [tank((10, 22.2))])
    game.until_phase("fight")
    heard = game.north.plays("Hero", "Tank")

    assert "Power Fist ×4: hit 3+ (-1 Power Fist)" in heard
    assert "Chainsword ×1: hit 2+" in heard


def test_more_attacks_are_named_with_their_source():
    game = battle([hero((10, 20))], [tank((10, 22.2))])
    game.north.does("adjust", "Hero", "A modifier", "Attack", "Plus 1", "This turn", "Banner")
    game.until_phase("fight")

    assert "×5 (A +1 Banner)" in game.north.plays("Hero", "Tank")


def test_a_player_can_name_the_weapon():
    game = battle([hero((10, 20), "power fist")], [tank((10, 22.2))])
    game.until_phase("fight")

    assert "Close combat weapon ×4" in game.north.plays("Hero", "Weapons and", "Close combat")


def test_models_pile_in_but_those_too_far_back_do_not_strike():
    game = battle([guards((10, 20), 6, apart=2.9)], [marines((10, 21.2), gear="", stats=TOUGH)])
    game.until_phase("fight")
    heard = game.north.plays("Guards", "Marines")

    assert any(f"Close combat weapon ×{count}:" in heard for count in (2, 3, 4))


def two_charges(**table):
    north = [guards((x, 10), name=name, stats=TOUGH) for x, name in ((10, "One"), (30, "Two"))]
    south = [guards((x, 14), name=name, stats=TOUGH) for x, name in ((10, "Red"), (30, "Blue"))]
    game = charging(north, south, **table)
    game.north.plays("One", "Red", rolls=[6, 6])
    game.north.plays("Two", "Blue", rolls=[6, 6])
    return game


def test_chargers_fight_first_and_in_later_turns_the_sides_alternate():
    game = two_charges()
    assert fights(game) == ["Two", "One", "Blue", "Red"]

    game.until_phase("fight", side=1)
    assert fights(game) == ["Blue", "Two", "Red", "One"]


def test_a_counter_offensive_comes_between_two_chargers():
    game = two_charges(cp=2)
    game.north.plays("One")
    game.south.plays("Counter-Offensive")

    assert fights(game) == ["Blue", "Two", "Red"]
    assert game.state.command_points(1) == 0


@pytest.mark.parametrize(("answer", "again"), [("Not now", True), ("Not in this phase", False)])
def test_a_counter_offensive_says_what_it_does_and_follows_each_charger(answer, again):
    places = {"A": 10, "B": 30, "C": 50}
    north = [guards((x, 10), name=f"{name}x", stats=TOUGH) for name, x in places.items()]
    south = [guards((x, 14), name=f"{name}y", stats=TOUGH) for name, x in places.items()]
    game = charging(north, south, cp=2)
    for name in places:
        game.north.plays(f"{name}x", f"{name}y", rolls=[6, 6])
    game.north.plays("Ax")
    assert "One of your units fights next" in game.south.field().prompt
    game.south.plays(answer)
    game.north.plays("Bx")

    assert (game.asked == "bz.offer") == again


@pytest.mark.parametrize(("y", "locked"), [(14, True), (25, False)])
def test_a_unit_that_has_won_may_consolidate_towards_the_nearest_enemy(y, locked):
    game = battle([hero((10, 10))], [guards((10, 8.5)), tank((10, y + 1))])
    game.until_phase("fight")
    game.north.plays("Hero", "Guards", rolls=[6, 6, 6, 6, 6, 6, 6, 6, 1])
    told = game.north.plays("Towards Tank")

    assert "Hero consolidated towards Tank" in told
    assert game.unit("Hero").at.y == pytest.approx(13, abs=0.1)
    assert (game.waiting == ["South to fight"]) == locked


def test_on_their_own_table_a_character_may_intervene_against_a_charger():
    game = charging([marines((10, 10), gear="")], [tank((10, 46)), hero((20, 46))], mode="own")
    game.north.plays("Marines", "Tank", 3, rolls=[3, 4])
    game.south.plays("Hero into Marines")
    assert game.state.table.locked(game.unit("Hero")) == [game.unit("Marines")]

    game.north.plays("We fight with our own dice")
    assert game.waiting == ["North to record the losses of the fight phase"]


def test_a_character_can_intervene_from_three_inches():
    game = battle([guards((10, 20), stats=TOUGH)], [hero((10, 23.5))])
    game.until(lambda state: game.asked == "bz.intervene")
    game.south.plays("Hero")

    assert fights(game) == ["Guards", "Hero"]


def test_a_character_on_foot_cannot_intervene_against_a_flyer():
    game = battle([tank((10, 20), "flyer")], [hero((10, 24.5))])
    assert apart(game.unit("Tank").living, game.unit("Hero").living) < 3
    game.north.plays("End movement")

    assert game.waiting == ["South to move"]


def after_losses(left, **table):
    game = battle([marines((60, 5), gear="")], [guards((10, 40), 10)], **table)
    game.north.does("adjust", "Guards", "models", left)
    return game


@pytest.mark.parametrize(("face", "left"), [(3, 7), (4, 6), (6, 4)])
def test_one_model_flees_for_each_point_over_leadership(face, left):
    game = after_losses(7)
    heard = game.north.plays("End movement", rolls=[face])

    assert f"{face} (+3 slain) = {face + 3} against Ld 6" in heard
    assert game.unit("Guards").models == left
    assert (f"Guards: {7 - left} fled, {left} left" in heard) == (left < 7)


def test_losses_count_for_one_turn_only():
    game = after_losses(7)
    game.north.plays("End movement", rolls=[1])

    assert "Morale" not in game.south.plays("End movement")


def test_insane_bravery_passes_the_test_without_a_roll():
    game = after_losses(4, cp=2)
    game.north.plays("End movement")
    game.south.plays("Insane Bravery")

    assert (game.unit("Guards").models, game.state.command_points(1)) == (4, 0)


@pytest.mark.parametrize(("gear", "next_up"), [("", "South to move"), ("fly", "North to charge")])
def test_only_units_that_fly_charge_a_flyer(gear, next_up):
    game = battle([marines((10, 10), gear=gear)], [tank((10, 16), "flyer")])
    game.north.plays("End movement")

    assert game.waiting == [next_up]


def between_two(**table):
    south = [
        marines((9, 15), name="Red", stats=TOUGH),
        marines((12, 16.5), name="Blue", stats=TOUGH),
    ]
    return charging([guards((9, 10), 4, stats=TOUGH)], south, **table)


@pytest.mark.parametrize(("dice", "reached"), [([6, 5], "Red and Blue"), ([2, 2], "Red")])
def test_a_charge_at_two_draws_overwatch_from_both_and_meets_those_in_reach(dice, reached):
    game = between_two()
    heard = game.north.plays("Guards", "Several", "Red,Blue", rolls=[1, 1, 1, 1, *dice])

    assert heard.count("fired Overwatch") == 2 and f"it reached {reached}." in heard
    assert " and ".join(foe.name for foe in game.state.table.locked(game.unit("Guards"))) == reached


def test_models_that_cannot_reach_the_chosen_enemy_strike_the_other():
    game = between_two()
    game.north.plays("Guards", "Several", "Red,Blue", rolls=[1, 1, 1, 1, 6, 5])
    heard = game.north.plays("Guards", "Blue")

    assert "Guards fought Blue" in heard and "Guards fought Red" in heard
    assert sum(map(int, re.findall(r"weapon ×(\d)", heard))) == 4


def test_on_their_own_table_players_give_each_distance_and_share_out_the_models():
    game = between_two(mode="own")
    heard = game.north.plays("Guards", "Several", "Red,Blue", 4, 8, rolls=[1, 1, 1, 1, 3, 4])
    assert "needed 3 and rolled 3+4 = 7: it reached Red and Blue" in heard

    game.north.plays("Guards", "Red")
    heard = game.north.plays("1", "All")
    assert re.findall(r"weapon ×(\d)", heard) == ["1", "3"]


def test_a_charge_that_rolls_what_it_needs_gets_round_friends_who_are_in_the_way():
    north = [guards((10, 10), 3), guards((11.5, 14.95), 3, name="Screen", apart=1.1)]
    game = charging(north, [guards((13, 16), name="Foe")])
    game.place("Guards", (10, 10), (11.5, 9), (15, 10))

    assert "needed 5 and rolled 2+3 = 5: it reached" in game.north.plays(
        "Guards", "Foe", rolls=[2, 3]
    )


def test_a_charger_whose_target_has_fallen_cannot_strike_one_who_intervened():
    north = [hero((10, 10)), hero((13, 10), name="Second")]
    game = battle(north, [guards((11.5, 16)), hero((15, 16), name="Foe")])
    game.until_phase("charge")
    for name in ("Hero", "Second"):
        game.north.plays(name, "Guards", rolls=[6, 6])
    game.south.plays("Foe into Second")
    game.north.plays("Hero", "Guards", rolls=[6] * 8 + [1])

    assert "Second fought" not in game.until(lambda state: state.active == 1)


def test_on_their_own_table_no_charge_is_declared_from_beyond_its_range():
    game = battle([marines((10, 10))], [guards((10, 30))], mode="own")
    game.until_phase("charge")
    with pytest.raises(Refusal, match="from 1 to 12"):
        game.north.plays("Marines", "Guards", 13)


def two_chargers(south):
    game = charging([hero((10, 10)), hero((13, 10), name="Second")], south)
    for name in ("Hero", "Second"):
        game.north.plays(name, "Guards", rolls=[6, 6])
    return game


def test_a_charger_whose_target_has_fallen_piles_in_and_consolidates():
    game = two_chargers([guards((11.5, 16)), tank((19, 19))])
    game.north.plays("Hero", "Guards", rolls=[6] * 8 + [1])
    game.north.plays("Stay")
    assert 'nobody left to strike, and may move 6"' in game.north.field().prompt

    game.north.plays("Towards Tank")
    assert game.waiting == ["South to fight"]


def test_a_charger_whose_own_foes_have_fallen_piles_in_on_the_rest_of_their_unit():
    game = two_chargers([guards((10, 16), 2, apart=3), tank((60, 46))])
    game.north.does("adjust", "Guards", "models", 1)

    assert {"Hero", "Second"} <= set(game.north.options())

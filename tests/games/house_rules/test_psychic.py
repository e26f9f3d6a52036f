import pytest

from tests.games.house_rules.support import fray, hero, squad

SEER = hero((10, 20), "mastery 2, smite", "Seer")
ADEPT = hero((40, 10), "mastery 1", "Adept")
FOES = squad("Foes", (10, 30), 8)
MISSES = [1] * 4


def casting(north=(SEER,), south=(FOES,), rolls=(4, 3), **more):
    game = fray(north, south, rolls=rolls, **more)
    game.activates("Seer")
    game.north.plays("Stay")
    return game


def test_each_pool_gets_the_whole_total_and_loses_a_dead_psykers_levels():
    game = fray([SEER, ADEPT], [FOES], rolls=[4, 2])
    assert (game.pools(0), game.pools(1)) == ((7, 7), (2, 2))
    game.north.does("adjust", "Seer", "Models left", 0)
    assert game.pools(0) == (5, 5)


def test_the_army_with_more_mastery_rolls_first_and_reserves_add_nothing():
    game = fray([ADEPT], [hero(None, "mastery 3", "Late")], rolls=[6, 1])
    assert (game.pools(0), game.pools(1)) == ((2, 2), (6, 6))


def test_a_pool_stops_at_empty():
    game = fray([SEER], [FOES], rolls=[4, 2])
    game.north.does("adjust", "Casting pool of North", 1)
    game.north.does("adjust", "Seer", "Models left", 0)
    assert game.pools() == (0, 4)


def test_casting_and_denying_spend_from_separate_pools_for_the_whole_turn():
    game = casting()
    assert "2, needing 1: cast" in game.north.plays("Smite", "Foes", 3, rolls=[4, 5, 1])
    assert "1, needing 2: not denied" in game.south.plays(2, rolls=[6, 5, *MISSES])
    assert "Smite ×4: hit 3+" in game.heard
    assert (game.pools(0), game.pools(1)) == ((3, 6), (3, 1))
    assert "Smite" not in game.north.options()


def test_a_power_is_denied_when_every_harnessed_charge_is_cancelled():
    game = casting()
    game.north.plays("Smite", "Foes", 2, rolls=[4, 5])
    assert "2, needing 2: denied" in game.south.plays(2, rolls=[6, 6])
    assert "shot at" not in game.heard


def test_a_side_that_has_too_few_dice_to_deny_is_not_asked():
    game = casting(rolls=(4, 1))
    assert "Seer shot at Foes" in game.north.plays("Smite", "Foes", 2, rolls=[4, 5, *MISSES])


def test_a_psyker_of_higher_mastery_with_adamantium_will_denies_on_three():
    game = casting(south=[FOES, hero((8.5, 30), "mastery 3, adamantium will")])
    game.north.plays("Smite", "Foes", 1, rolls=[4])
    assert "must roll 3+" in game.south.field().prompt


@pytest.mark.parametrize(("on", "told"), [(0, "hit 3+: 1 1 1 1"), (1, "no roll to hit · wound")])
def test_the_trial_rule_makes_a_witchfire_hit_without_a_roll(on, told):
    game = casting(settings=[("psychic-shooting.on", 1)] * on)
    game.north.plays("Smite", "Foes", 1, rolls=[4])
    assert told in game.south.plays("Let it through", rolls=MISSES)


def perils(*dice, north=(SEER,)):
    game = casting(north, rolls=(4, 1))
    game.north.plays("Smite", "Foes", 2, rolls=[6, 6, *MISSES, *dice])
    return game


@pytest.mark.parametrize(
    ("dice", "wounds"),
    [
        ([1, 4, 5], 2),
        ([2], 2),
        ([3, 1], 2),
        ([4], 2),
        ([5, 4, 5], 3),
        ([5, 5, 5], 2),
        ([6, 5, 5], 2),
    ],
)
def test_two_sixes_bring_perils_which_allow_no_save(dice, wounds):
    assert perils(*dice).wounds("Seer") == wounds


def test_a_psyker_dragged_into_the_warp_hurts_his_squad_and_the_pools():
    game = perils(1, 6, 6, 2, 2, 2, north=[SEER, squad("Escort", (11.5, 20), 5, "fearless")])
    assert (game.wounds("Seer"), game.wounds("Escort"), game.pools()) == (0, 3, (2, 4))


def test_a_mental_purge_takes_a_power_for_the_game():
    assert "Smite lost" in perils(2).condition("Seer")


def test_a_power_drain_shrinks_every_pool():
    game = perils(3, 2)
    assert (game.pools(0), game.pools(1)) == ((2, 4), (0, 0))


def test_a_warp_surge_lasts_until_the_psyker_next_acts():
    game = perils(6, 1, 2)
    assert game.state.stat(game.unit("Seer").members[0], "Inv") == 3
    game.ends_turn()
    game.activates("Seer")
    assert game.state.stat(game.unit("Seer").members[0], "Inv") == 7


def test_a_psyker_with_no_listed_powers_casts_for_the_players_to_apply():
    game = casting([hero((10, 20), "mastery 1", "Seer")], rolls=(4, 1))
    told = game.north.plays("Another power", 2, "No enemy unit", 3, rolls=[4, 4, 1])
    assert "yours to apply" in told and game.pools() == (2, 5)


def summoning():
    more = "[Power] Call: warp charge 2, range 12, summons=Imps"
    imps = squad("Imps", None, 3, "summoned, laspistol")
    seer = hero((10, 20), "mastery 2, call", "Seer", more=f"{imps.lines}\n{more}")
    game = casting([seer], rolls=(4, 1))
    game.north.plays("Call", 2, rolls=[4, 4])
    return game


def test_a_summoned_unit_cannot_wait_in_reserve():
    game = summoning()
    assert "faded back" in game.north.plays("Give it up")
    assert "Turn 2 of 5. Bag: North 2" in game.until(lambda state: state.round == 2)


def test_a_summoned_unit_shoots_and_charges_at_once_and_has_a_token_next_turn():
    game = summoning()
    game.north.plays("12,26")
    game.north.plays("Do not run")
    assert game.asked == "hr.shoot" and game.tokens()[0] == 1
    assert "Imps shot at Foes" in game.north.plays("Foes", rolls=[1, 1, 1])
    assert "Whom does ⟦Imps⟧ charge" in game.north.field().prompt
    assert "Turn 2 of 5. Bag: North 3" in game.until(lambda state: state.round == 2)


def test_a_joined_psyker_casts_when_his_squad_acts_without_him():
    game = fray([squad("Rifles", (10, 10), 2), hero((8.5, 10), "mastery 1")], [])
    game.activates("Rifles", "Alone")
    game.north.plays("Stay")
    assert game.waiting == ["North to cast with Hero"] and game.condition("Hero") == ""


def test_a_summoned_unit_may_run_instead():
    game = summoning()
    game.north.plays("12,26")
    before = game.unit("Imps").at
    assert 'Imps ran 4"' in game.north.plays("Run", "6 east", rolls=[4])
    assert game.unit("Imps").at.x == pytest.approx(before.x + 4, abs=0.1)
    assert "Imps" not in game.waiting[0]


def test_a_warp_surge_is_the_psykers_alone():
    coven = squad("Coven", (10, 20), 3, "1 mastery 1, smite")
    game = fray([coven], [squad("Foe", (10, 30))], rolls=[6, 1])
    game.activates("Coven")
    game.until_asked("hr.cast")
    game.north.plays("Smite", "Foe", "2 dice", rolls=[6, 6, 1, 1, 1, 1, 6, 1, 1])
    assert sorted(game.state.stat(model, "Inv") for model in game.unit("Coven").living) == [3, 7, 7]


def test_a_summoned_psyker_that_is_given_up_costs_no_dice():
    imps = "5 Imps 0 pts: summoned, mastery 1\nWS3 BS3 S3 T3 W1 I3 A1 Ld7 Sv5+"
    more = f"{imps}\n[Power] Call: warp charge 1, range 12, summons=Imps"
    north = [hero((10, 20), "mastery 2, call, smite", more=more)]
    game = fray(north, [squad("Foe", (10, 30))], rolls=[6, 1])
    game.activates("Hero")
    game.north.plays("Stay")
    game.north.plays("Call", 1, rolls=[4])
    game.south.plays("Let it through")
    game.north.plays("Give it up")
    assert game.pools() == (7, 8) and game.state.phase == "psychic"

import pytest

from tests.games.battlezones.support import battle, guards, marines, tank

FAR = guards((60, 46), name="Far")


def night(north, south, **table):
    return battle(north, south, "night-fight", **table)


@pytest.mark.parametrize(
    ("inches", "hit"),
    [
        (12, "3+: "),
        (12.1, "4+ (-1 Low Visibility)"),
        (24, "4+ (-1"),
        (36, "5+ (-2"),
        (37, "6+ (-3"),
    ],
)
def test_low_visibility_worsens_with_range(inches, hit):
    game = night([marines((10, 5), gear="lascannon")], [guards((10, 6 + inches))])
    game.until_phase("shooting")

    assert f"hit {hit}" in game.north.plays("Marines", "Guards")


def test_light_em_up_lifts_it_from_one_unit_for_the_turn():
    game = night([marines((10, 5), gear="lascannon")], [tank((10, 40))], cp=1)
    game.until_phase("shooting")
    assert "Light 'Em Up (1 CP)" in game.north.field().prompt
    game.north.does("strategy", "Light 'Em Up", "Tank")

    assert "Low Visibility" not in game.north.plays("Marines", "Tank", rolls=[1])
    game.until_phase("shooting", round=2)
    assert "Low Visibility" in game.north.plays("Marines", "Tank")


def test_fog_of_war_delays_an_arrival_just_once_and_it_must_then_come_on():
    game = night([tank((10, 5)), marines(None)], [FAR])
    game.until_phase("movement", round=2)
    assert "delayed" in game.north.plays("Marines", "Bring it on", rolls=[2])

    game.until_phase("movement", round=3)
    assert "Fog of War" not in game.north.plays("End movement")
    assert game.waiting == ["North to set up Marines"]
    game.north.plays()
    assert game.unit("Marines").present


def test_the_first_unit_to_reach_an_objective_identifies_it():
    north = [tank((10, 10)), marines((14, 20))]
    game = night(north, [FAR], objectives=[(10, 22)])

    assert "Sabotaged!" in game.north.plays("Tank", "9 south", rolls=[1, 3])
    assert game.wounds("Tank") == 8
    assert "identified" not in game.north.plays("Marines", "2 west")


def holding(face, enemy):
    return night([marines((10, 10))], [enemy], objectives=[(10, 11)], rolls=[face])


def test_a_grav_wave_generator_shortens_charges():
    game = holding(3, guards((10, 19), 5))
    game.until_phase("charge", side=1)

    assert "3+4 (-2 Grav-wave Generator) = 5" in game.south.plays(
        "Guards", "Marines", rolls=[1, 1, 3, 4]
    )


def test_a_targeting_relay_re_rolls_1s_to_hit():
    game = holding(4, guards((10, 30)))
    game.until_phase("shooting")

    assert "re-roll 1s Targeting Relay): 1↻4 → 1" in game.north.plays(
        "Marines", "Guards", rolls=[1, 4]
    )
    assert [area.label for area in game.state.scene().lasting.areas] == ["Targeting Relay"]


def test_a_scatterfield_re_rolls_1s_to_save():
    game = holding(5, guards((10, 30), gear="lasgun"))
    game.until_phase("shooting", side=1)

    assert "Scatterfield): 1↻3 → 1" in game.south.plays("Guards", "Marines", rolls=[6, 6, 1, 3])


def test_fire_support_strikes_an_enemy_within_36_inches():
    game = night([marines((10, 10))], [tank((10, 40)), FAR], objectives=[(10, 11)], rolls=[6])
    game.north.plays("End movement", rolls=[5])
    assert list(game.north.options()) == ["Tank", "Nobody"]

    game.north.plays("Tank", rolls=[3])
    assert game.wounds("Tank") == 8


def test_on_their_own_table_the_players_say_who_is_at_an_objective():
    game = night([tank((10, 10))], [FAR], objectives=[(10, 30)], mode="own")

    assert "Tank identified objective A" in game.north.plays("Tank", rolls=[2])


@pytest.mark.parametrize(("x", "identified"), [(14, True), (15, False)])
def test_a_unit_identifies_an_objective_that_it_only_passes(x, identified):
    game = night([tank((10, 10))], [FAR], objectives=[(x, 16)])
    assert ("identified" in game.north.plays("Tank", "12 south")) == identified


def test_on_their_own_table_a_charge_can_reach_an_objective():
    game = night([tank((10, 10))], [FAR], objectives=[(10, 30)], mode="own")
    game.until_phase("charge")
    game.north.plays("Tank", "Far", 3, rolls=[6, 6])
    assert "Tank identified objective A" in game.north.plays("Tank", rolls=[2])


def test_on_their_own_table_the_first_question_about_objectives_says_what_to_do():
    game = night([tank((10, 10))], [FAR], objectives=[(10, 30), (50, 30)], mode="own")
    question, *noted, advice = game.north.field().prompt.splitlines()

    assert question.startswith("Where do the units stand")
    assert noted == ["⟦At objective A⟧: none", "⟦At objective B⟧: none"]
    assert "to name its units" in advice


def test_a_round_in_which_no_objective_is_held_says_so():
    game = night([tank((10, 10))], [FAR], objectives=[(10, 30)])
    game.until_phase("movement", round=2)

    assert "Neither side held an objective in round 1." in game.heard

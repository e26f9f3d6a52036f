"""The Wasteland Dust Storm and the Tundric Blizzard."""

import pytest

from bot.editions.movement import moves
from bot.refusal import Refusal
from tests.games.battlezones.support import battle, guards, hero, marines, tank

FAR = tank((60, 46), name="Far")
NORTH, EAST, WEST, SOUTH = 1, 3, 4, 6


def storm(north, south, *rolls, **table):
    return battle(north, south, "wasteland-dust-storm", rolls=rolls, **table)


def blizzard(north, south, *rolls, **table):
    return battle(north, south, "tundric-blizzard", rolls=rolls, **table)


def end_turn(game, *rolls):
    """Of a side that has nothing to do but move."""
    assert game.asked == "ed.manoeuvre"
    return game.awaited.plays(rolls=rolls)


@pytest.mark.parametrize(
    ("face", "inside", "astride"),
    [
        (NORTH, (30, 11.5), (30, 11.6)),
        (EAST, (60.5, 20), (60.4, 20)),
        (WEST, (11.5, 20), (11.6, 20)),
        (SOUTH, (30, 36.5), (30, 36.4)),
    ],
)
def test_the_storm_holds_those_wholly_within_12_inches_of_its_edge(face, inside, astride):
    game = storm([tank((36, 24))], [guards(inside), guards(astride, name="Astride")], face)
    found = [game.state.table.finds(u, "wholly in the storm") for u in game.state.on_table(1)]

    assert found == [True, False]
    assert [area.kind for area in game.state.scene().lasting.areas] == ["haze"]


def test_the_storm_ebbs_and_flows_but_keeps_6_inches():
    game, reaches = storm([tank((36, 30))], [FAR], NORTH), []
    for face in (3, 2, 1, 1):
        end_turn(game)
        end_turn(game, face)
        reaches.append(max(corner.y for corner in game.state.scene().lasting.areas[0].outline))

    assert reaches == [18, 12, 6, 6]


def test_the_surge_wounds_a_flyer_for_sure_and_others_on_a_4_in_their_own_turn():
    north = [tank((10, 5), "flyer", "Jet"), tank((20, 5)), hero((30, 5))]
    game = storm(north, [tank((60, 5), name="Enemy")], NORTH, 3, 4, 3)

    assert [game.wounds(name) for name in ("Jet", "Tank", "Hero", "Enemy")] == [8, 10, 5, 11]


@pytest.mark.parametrize(
    ("firer", "target", "blinded", "shrouded"),
    [(5, 20, 1, 0), (20, 5, 1, 1), (4, 10, 1, 1), (20, 30, 0, 0)],
)
def test_dust_blinds_once_and_gives_cover(firer, target, blinded, shrouded):
    game = storm([hero((10, firer), "boltgun")], [tank((10, target))], NORTH)
    game.until_phase("shooting")
    heard = game.north.plays("Hero", "Tank", rolls=[5, 5, 5])

    assert heard.count("-1 Blinded by Dust") == blinded
    assert heard.count("save 2+ (+1 cover: Shrouded by the Storm)") == shrouded


def test_their_own_table_is_asked_who_is_in_the_storm_only_when_that_can_change():
    game = storm([marines((10, 5), 3)], [FAR], NORTH, mode="own")
    game.north.plays("Marines", rolls=[4])
    assert game.unit("Marines").models == 2

    game.north.plays("End movement")
    assert "Blinded by Dust" in game.north.plays("Marines", "Far", 10, "No")


@pytest.mark.parametrize(
    ("face", "inches", "hit"),
    [
        (2, 12, "3+: "),
        (3, 13, "4+ (-1 Low Visibility)"),
        (4, 24, "3+: "),
        (5, 25, "4+ (-1 Obscured Visibility)"),
        (6, 35, "3+: "),
    ],
)
def test_snow_spoils_the_aim_beyond_its_distance(face, inches, hit):
    game = blizzard([marines((10, 5), gear="lascannon")], [tank((10, 7 + inches))], face)
    game.until_phase("shooting")

    assert f"hit {hit}" in game.north.plays("Marines", "Tank")


def test_hazardous_conditions_cut_ranges_to_12_and_endanger_flying_vehicles():
    south = [tank((10, 19)), tank((20, 19), "fly", "Speeder")]
    game = blizzard([marines((10, 5), gear="lascannon")], south, 1, 1, 3)
    game.until_phase("shooting")

    assert game.wounds("Speeder") == 8
    assert "Speeder" not in game.north.options("Marines")
    cap = "(range at most 12 Hazardous Conditions)"
    assert cap in game.north.field("Marines").prompt
    with pytest.raises(Refusal, match=r"out of range \(range at most 12 Hazardous"):
        game.north.plays("Marines", "Speeder")
    assert f"Lascannon ×1 {cap}" in game.north.plays("Marines", "Tank")


def test_the_cold_halves_the_move_of_a_vehicle_that_cannot_fly_for_one_phase():
    north = [tank((10, 5)), tank((20, 5), name="Warm"), tank((30, 5), "fly", "Speeder")]
    game = blizzard(north, [FAR], 6, 1, 2)
    assert [moves.speed(game.state, u)[0] for u in game.state.on_table(0)] == [6, 12, 12]
    assert "halved by Sub-zero Temperatures" in game.north.plays("Tank", "6 south")

    end_turn(game)
    assert moves.speed(game.state, game.unit("Tank"))[0] == 12


def stalked(gear="lasgun", **table):
    return blizzard([tank((10, 5))], [guards((10, 20), 10, gear)], 6, **table)


def test_only_infantry_that_stands_alone_is_stalked():
    south = [guards((10, 20)), guards((40, 20), name="Escort"), tank((48, 20))]

    assert [*blizzard([tank((10, 5))], south, 6).north.options()] == ["Guards", "Nobody"]


@pytest.mark.parametrize(
    ("rolls", "left"), [([5], 10), ([6, 3], 9), ([6, 4, 2], 8), ([6, 5, 6], 4), ([6, 6], 9)]
)
def test_a_predator_attacks_on_a_6(rolls, left):
    game = stalked()
    game.north.plays("Guards", rolls=rolls)

    assert game.unit("Guards").models == left


def test_a_unit_that_is_attacked_but_unscathed_misses_its_next_shooting():
    game = stalked()
    game.north.plays("Guards", rolls=[6, 1])
    game.until(lambda state: (state.active, state.phase) == (1, "shooting"))

    assert game.state.round == 2


def test_a_taste_for_blood_brings_attacks_on_a_4_and_is_not_rolled_twice():
    game = stalked("")
    game.north.plays("Guards", rolls=[6, 2])
    game.until(lambda state: state.round == 2)

    assert "Fearsome Strike" in game.north.plays("Guards", rolls=[4, 2, 2, 3])


def test_the_stalking_player_picks_the_model_that_is_dragged_off():
    game = stalked("lasgun, 1 flamer")
    game.north.plays("Guards", rolls=[6, 6])
    game.north.plays()

    assert not any("Flamer" in game.state.profile(m).weapons for m in game.unit("Guards").living)


def test_the_log_says_which_kind_of_model_was_dragged_off():
    squad = marines((10, 40), 3, "boltgun, 1 heavy bolter")
    game = battle([marines((60, 5))], [squad], "tundric-blizzard", rolls=[6])
    game.north.plays(game.north.field().offered[0].key, rolls=[6, 6])

    assert "Heavy Bolter" in game.north.plays().partition("was dragged off: ")[2]

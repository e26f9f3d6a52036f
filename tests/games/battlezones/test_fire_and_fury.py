from itertools import combinations
from math import dist

import pytest

from bot.editions.movement import moves
from bot.engine.system import MY_MOVE
from bot.refusal import Refusal
from tests.games.battlezones.support import battle, deploying, guards, hero, marines, piece, tank

ZONE, FAR = "fire-and-fury", tank((60, 46), name="Far")


def fury(north, south, **table):
    return battle(north, south, ZONE, **table)


@pytest.mark.parametrize(("rolls", "wounds"), [([1, 3], 8), ([2], 11)])
def test_burning_skies_wound_a_unit_that_flies_on_a_1(rolls, wounds):
    game = fury([tank((10, 5), "fly"), marines((20, 5)), hero((30, 5))], [FAR])
    game.north.plays("Tank", "6 south", rolls=rolls)

    assert game.wounds("Tank") == wounds
    assert "Burning Skies" not in game.north.plays("Marines", "3 south")


def test_the_earth_cracks_under_a_unit_with_a_model_wholly_in_terrain():
    north = [marines((20, 10)), marines((16.2, 10), name="Astride"), hero((22, 10), "fly")]
    game = fury(north, [FAR], terrain=[piece("Ruins", 20, 10, 8, 8)])
    assert [moves.speed(game.state, unit)[0] for unit in game.state.on_table(0)] == [3, 6, 6]

    assert "halved by The Earth Cracks" in game.north.plays("Marines", "3 north")


def test_a_hill_is_no_terrain_feature_and_does_not_crack():
    game = fury([marines((20, 10))], [FAR], terrain=[piece("Hill", 20, 10)])

    assert moves.speed(game.state, game.unit("Marines"))[0] == 6


@pytest.mark.parametrize(("x", "wounds"), [(10, 3), (40, 5)])
def test_a_charge_through_terrain_risks_mortal_wounds(x, wounds):
    game = fury([hero((10, 10))], [tank((10, 19))], terrain=[piece("Ruins", x, 14, 8, 3)])
    game.until_phase("shooting")
    game.north.plays(rolls=[6])
    game.north.plays("Hero", "Tank", rolls=[6, 6, 1, 2][: 4 if x == 10 else 2])

    assert game.wounds("Hero") == wounds


def aiming(**table):
    south = [tank((30, 30)), hero((37, 30)), hero((30, 39), name="Clear")]
    game = fury([tank((25, 30), name="Own")], south, **table)
    game.until_phase("shooting")
    return game


def test_debris_falls_on_the_die_that_is_rolled_and_wounds_friend_and_foe():
    game = aiming()
    game.north.plays("I place them", "5,5", "31,30", "60,5", rolls=[2, 1, 2, 3])

    assert [game.wounds(name) for name in ("Own", "Tank", "Hero", "Clear")] == [10, 9, 2, 5]


def test_debris_falls_elsewhere_on_any_other_roll():
    assert "fell elsewhere" in aiming().north.plays(rolls=[4])


def test_the_dice_must_be_12_inches_apart():
    with pytest.raises(Refusal, match='12" or more apart'):
        aiming().north.plays("I place them", "5,5", "16,5")


def test_the_bot_aims_the_first_die_at_the_enemy_and_clear_of_its_own():
    game = aiming()
    game.north.plays(rolls=[1, 1, 1, 1])

    assert [game.wounds(name) for name in ("Own", "Tank", "Hero", "Clear")] == [11, 10, 4, 4]


@pytest.mark.parametrize("ticket", ["strategy", MY_MOVE])
def test_orbital_bombardment_places_six_dice(ticket):
    game = aiming(cp=3)
    game.north.does(ticket, "Orbital Bombardment")
    assert "struck die 6" in game.north.plays(rolls=[6])

    dice = [marker.at for marker in game.state.traces.markers if marker.kind == "disc"]
    assert len(dice) == 6 and all(dist(*pair) >= 12 for pair in combinations(dice, 2))
    assert game.state.command_points(0) == 1


def test_their_own_table_is_asked_who_is_in_terrain_and_who_is_under_the_debris():
    game = fury([marines((10, 5), gear="")], [FAR], mode="own")
    game.north.plays("Marines")
    assert 'moves 3" (halved by The Earth Cracks)' in game.north.field("Marines").prompt

    game.until_phase("shooting")
    game.north.plays("Roll", rolls=[3])
    game.north.plays("Far", rolls=[2])
    assert game.wounds("Far") == 9


@pytest.mark.parametrize(
    ("trait", "y", "left"),
    [("Insane Bravado", 19, 2), ("Insane Bravado", 19.2, 0), ("His own", 19, 0)],
)
def test_insane_bravado_spares_those_within_8_inches_their_morale_test(trait, y, left):
    game = deploying([hero((10, 10)), guards((10, y), 10)], [FAR], ZONE, warlord="Hero")
    game.north.plays(trait)
    game.until_phase("movement")
    game.place("Hero", (10, 10))
    game.place("Guards", (10, y), (11.5, y))
    game.north.does("adjust", "Guards", "models", 2)
    game.until_phase("shooting")
    game.north.plays(rolls=[6])

    assert game.unit("Guards").models == left


def test_the_picture_shows_the_dice_that_are_already_placed():
    third = aiming().north.field("I place them", "5,5", "31,30")

    assert "die 3 of 3" in third.prompt
    assert [die.at for die in third.sketch().traces.markers] == [(5, 5), (31, 30)]

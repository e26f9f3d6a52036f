import pytest

from bot.engine.fields import Choice
from bot.refusal import Refusal
from bot.tabletop.geometry import TOUCH, apart
from bot.tabletop.movement.marching import is_coherent
from tests.games.dark_millennium.measured.gunnery import ARROW, HIT
from tests.games.dark_millennium.measured.support import Troops, caster, mustered, piece, table

MARINES = Troops("Marines", "space-marine", (30, 10), 5)
BOYZ = Troops("Boyz", "ork-boy", (30, 40), 10)
TERMINATORS = Troops("Terminators", "terminator", (0, 0), 3, teleports=True)


def deploying(*south):
    game = mustered([MARINES], [BOYZ, *south]).start().until("deploy")
    for player in game.players:
        player.holds_strategy()
    return game


def with_a_reserve():
    game = deploying(Troops("Nobz", "ork-boy", (0, 0), 3))
    game.south.plays("Nobz", "Keep in reserve")
    return game


def test_the_lower_rating_deploys_first_and_the_armies_start_apart():
    game = deploying()
    assert game.waiting == ["South to deploy"]
    assert not game.unit("Marines").placed
    game.south.plays("Boyz", "36,36", "Put it here")
    game.south.plays("Deployed")
    game.north.plays("Marines", "36,12", "Put it here")

    assert apart(game.unit("Boyz").living, game.unit("Marines").living) >= 23
    assert is_coherent(game.unit("Boyz").living, 2)


@pytest.mark.parametrize(("dice", "first"), [([3, 1], "North"), ([1, 1], "South")])
def test_orks_roll_for_the_first_turn_with_a_rating_of_six(dice, first):
    game = deploying()
    game.south.plays("Deployed")
    game.north.plays("Deployed", rolls=dice)

    assert game.waiting == [f"{first} to move"]


@pytest.mark.parametrize("place", ["36,24", "4,44"])
def test_a_place_outside_the_zone_is_refused(place):
    with pytest.raises(Refusal, match="outside the area open to Boyz"):
        deploying().south.plays("Boyz", place)


def test_a_reserve_walks_on_from_its_own_edge_and_counts_as_having_moved():
    game = with_a_reserve().until_phase("movement", 1)
    assert game.south.options()["Nobz"] == "in reserve"
    with pytest.raises(Refusal, match="outside the area"):
        game.south.plays("Nobz", "20,36")
    game.south.plays("Nobz", "20,45", "Put it here")

    assert all(y >= 44 for _, y in game.spots("Nobz"))
    assert game.state.conduct(game.unit("Nobz")).pace == "moved"
    assert "Nobz" not in game.south.options()


def test_a_reserve_comes_on_by_itself_in_the_last_turn():
    game = with_a_reserve().until_phase("movement", 1)
    game.south.plays("End movement")
    assert game.unit("Nobz").absent
    game.until_phase("movement").state.last_turn = 2
    game.until_phase("movement", 1).south.plays("End movement")

    assert game.unit("Nobz").present


@pytest.mark.parametrize(("rolls", "x"), [([HIT, 90], 30), ([ARROW, 90, 3, 4], 37)])
def test_teleporting_scatters_unless_the_die_shows_a_hit(rolls, x):
    game = table([MARINES, TERMINATORS], [BOYZ])
    assert 'may scatter 2D6"' in game.north.field("Terminators", "30,25").prompt
    game.north.plays("Terminators", "30,25", "Put it here", rolls=rolls)

    assert game.unit("Terminators").at == pytest.approx((x, 25), abs=0.5)


def test_a_unit_is_kept_back_by_a_typed_word():
    game = deploying()
    game.south.plays("Boyz", "reserve")

    assert game.unit("Boyz").absent


def test_those_that_find_no_room_are_named():
    game = deploying(*(Troops(f"Wagons {n}", "ork-battlewagon", (0, 0), 12) for n in range(4)))

    assert game.unit("Wagons 3").absent
    assert "In reserve for want of room: " in game.said


def test_minderz_are_deployed_with_their_warphead():
    game = deploying(
        caster("warphead", "warphead", (0, 0)), Troops("Minderz", "minderz", (0, 0), 4)
    )
    assert apart(game.unit("Caster").living, game.unit("Minderz").living) <= TOUCH

    game.south.plays("Caster", "J8", "Put it here")
    assert apart(game.unit("Caster").living, game.unit("Minderz").living) <= TOUCH


def beside_a_building():
    guns = Troops("Guns", "thudd-gun-and-crew", (0, 0), 2, kind="battery")
    game = mustered([MARINES], [BOYZ, guns], [piece("building", 36, 42, 10, 8)])
    for player in game.start().until("deploy").players:
        player.holds_strategy()
    return game


def test_a_battery_may_be_set_up_in_a_building_and_then_never_moves():
    game = beside_a_building()
    assert "never move" in game.south.field("Guns", "in the building").prompt
    game.south.plays("Guns", "in the building", "Put it here")
    game.until_phase("movement", 1)

    assert all(map(game.state.ground.is_impassable, game.spots("Guns")))
    assert isinstance(game.south.field("Guns"), Choice)
    with pytest.raises(Refusal, match="it is dug in"):
        game.south.plays("Guns", "2 north")


def test_nothing_else_stands_in_a_building_and_no_battery_unless_it_is_told_to():
    game = beside_a_building()
    game.south.plays("Boyz", "in the building", "Put it here")

    assert not any(map(game.state.ground.is_impassable, game.spots("Boyz") + game.spots("Guns")))


def test_one_tap_puts_a_unit_as_near_to_the_enemy_as_it_may_be():
    game = deploying()
    game.south.plays("Deployed")
    game.north.plays("Marines", "Nearest the enemy", "Put it here")

    assert apart(game.unit("Marines").living, game.unit("Boyz").living) < 30
    assert 11 <= max(spot.y for spot in game.spots("Marines")) <= 11.5


def test_no_hull_overhangs_the_edge_of_its_zone():
    game = deploying(Troops("Tank", "rhino", (0, 0)))
    game.south.plays("Tank", "16,36", "Put it here")
    [tank] = game.unit("Tank").living

    assert tank.at.y - tank.radius == pytest.approx(36, abs=0.01)

"""Spirescape, Warquake and Geothermal Eruption."""

import pytest

from bot.engine.scene import Point
from bot.refusal import Refusal
from tests.games.battlezones.support import battle, deploying, guards, marines, piece, tank

SPIRES = [piece("Plateau", 18, 12), piece("Plateau", 18, 44, 24, 8)]
FOE = guards((18, 46), 5)


def spires(*north):
    return battle(north, [FOE], "spirescape", terrain=SPIRES, cp=2)


def test_spirescape_brings_its_own_table():
    game = deploying([marines((18, 5))], [guards((54, 44))], "spirescape")
    game.north.plays()

    assert (game.state.ground.title, game.state.scene().soil) == ("The Bridge", "clouds")


@pytest.mark.parametrize(("gear", "leaves"), [("", False), ("jump pack", False), ("fly", True)])
def test_only_fly_stops_over_the_clouds(gear, leaves):
    game = spires(marines((18, 21), gear=gear))
    game.north.plays("Marines", "6 south")

    assert game.unit("Marines").alive
    assert (game.unit("Marines").at.y > 24) == leaves


def test_a_route_follows_the_bridge():
    game = battle([marines((17, 12), 5)], [guards((54, 44))], "spirescape")
    going = game.state.going(game.unit("Marines").living)

    assert going.route(Point(20, 5), [Point(60, 30)])[-1] == (60, 30)


def test_a_unit_that_is_put_in_the_clouds_falls():
    game = spires(marines((18, 21)), tank((10, 10)))
    game.place("Marines", (18, 30))

    assert "Marines fell through the clouds" in game.north.plays("End movement")


def test_turbo_jump_doubles_the_move_and_forbids_the_charge():
    game = spires(marines((18, 21), gear="jump pack", stats="M12 WS3+ BS3+ S4 T4 W1 A1 Ld8 Sv3+"))
    game.north.does("strategy", "Turbo Jump", "Marines")
    game.north.plays("Marines", "21 south")

    assert game.unit("Marines").at.y == 42
    assert (game.state.active, game.asked) == (1, "ed.manoeuvre")


def test_a_flyer_ducks_and_returns_at_the_end_of_its_next_movement():
    game = spires(tank((40, 20), "flyer, fly"), marines((18, 5)))
    game.north.does("strategy", "Duck and Dive", "Tank")
    game.until(lambda _: game.asked == "ed.set-down")
    assert (game.state.round, game.unit("Tank").absent) == (2, True)
    assert "Stay in reserve" not in game.north.options()

    with pytest.raises(Refusal, match="outside the area"):
        game.north.plays("18,44")
    game.north.plays("60,30")
    assert game.unit("Tank").at == (60, 30)


def quake(north, *rolls, mode="measured"):
    """Points 1 and 2 lie on the line across the middle of the table."""
    game = deploying(north, [guards((30, 40), 5)], "warquake", mode=mode)
    for place in ["10,24", "60,24", "20,10", "30,10", "40,10", "50,10"] * (mode == "measured"):
        game.awaited.plays(place)
    game.north.plays()
    game.take_places()
    game.south.plays(rolls=rolls)
    return game


def test_fracture_points_keep_their_distance():
    game = deploying([marines((30, 5))], [guards((30, 40))], "warquake")
    game.north.plays("20,20")

    for place in ("24,20", "6,30"):
        with pytest.raises(Refusal, match='over 6"'):
            game.south.plays(place)


def test_a_double_is_rolled_again_and_the_fault_runs_from_edge_to_edge():
    game = quake([marines((30, 24))], 3, 3, 1, 2, 1)
    [fault] = game.state.scene().lasting.areas
    assert "through points 1 and 2" in game.heard
    assert fault.outline == ((0, 24), (72, 24))
    game.until_phase("shooting")

    assert "hit 4+ (-1 Fault Line)" in game.north.plays("Marines", "Guards")


@pytest.mark.parametrize(
    ("gear", "rolls", "lost"),
    [
        ("", [2], 0),
        ("building", [2, 2, 5], 5),
        ("building", [1], 0),
        ("", [4, 2, 3], 3),
        ("", [4, 1], 0),
        ("", [6, 2, 6], 6),
        ("fly", [6], 0),
    ],
)
def test_the_quake_wounds_those_on_the_fault(gear, rolls, lost):
    assert quake([tank((30, 24), gear)], 1, 2, *rolls).wounds("Tank") == 11 - lost


@pytest.mark.parametrize(("gear", "rolls", "lost"), [("", [4], 1), ("", [3], 0), ("fly", [], 0)])
def test_crossing_the_fault(gear, rolls, lost):
    game = quake([tank((30, 20), gear)], 1, 2, 1)
    game.north.plays("Tank", "8 south", rolls=rolls)

    assert game.wounds("Tank") == 11 - lost


def test_on_their_own_table_the_players_say_who_is_on_the_fault_and_who_crossed_it():
    game = quake([tank((30, 5))], 1, 2, 6, mode="own")
    game.north.plays("Tank", rolls=[2, 3])
    game.north.plays("Tank", "Move")
    game.until(lambda _: game.asked == "bz.crossed-fault")
    game.north.plays("Tank", rolls=[4])

    assert game.wounds("Tank") == 7


def lava(north, aboard=(), **table):
    """From the west. Every counter is pushed 6 inches, so the front is 7 from the edge."""
    game = battle(north, [guards((60, 40))], "geothermal-eruption", rolls=[6, 1, 6], **table)
    for name in aboard:
        game.state.hold_back(game.unit(name))
        game.state.aboard[game.unit(name).id] = game.unit("Tank").id
    for turn in range(8):
        assert game.awaited is game.players[turn % 2]
        game.awaited.plays(rolls=[6])
    return game


def test_the_lava_destroys_each_model_even_partly_behind_it_unless_it_flies():
    game = lava([marines((5.8, 20), 3), tank((3, 30), "fly")])

    assert (game.unit("Marines").models, game.unit("Tank").alive) == (1, True)
    assert [marker.at.x for marker in game.state.scene().lasting.markers] == [7] * 9


def test_no_order_takes_a_unit_into_the_lava():
    game = lava([marines((10, 20))])
    game.north.plays("Marines", "4,20")

    assert 7.4 < game.unit("Marines").at.x < 10


def test_on_their_own_table_the_players_say_whom_the_lava_took():
    game = lava([marines((30, 5), 3)], mode="own")
    game.north.plays("Marines", 2)

    assert game.unit("Marines").models == 1


def test_the_lava_takes_the_passengers_of_a_transport_unless_they_fly():
    north = [
        tank((3, 20), "transport 10"),
        marines((30, 5), 5, "jump pack"),
        marines((40, 5), name="Walkers"),
    ]
    game = lava(north, aboard=("Marines", "Walkers"))
    assert game.unit("Marines").present and not game.unit("Walkers").alive


@pytest.mark.parametrize(("y", "offered"), [(27, True), (31, False)])
def test_nobody_walks_over_the_clouds_to_a_transport(y, offered):
    game = spires(marines((18, 21.5)), tank((18, y), "fly, transport 10"))
    assert ("Embark on Tank" in game.north.options("Marines")) == offered


@pytest.mark.parametrize(("count", "aboard"), [(1, 0), (2, 1)])
def test_the_walk_to_a_transport_may_cross_the_fault(count, aboard):
    game = quake([marines((30, 22), count), tank((30, 30), "transport 10")], 1, 2, 1)
    game.north.plays("Marines", "Embark on Tank", rolls=[4])
    assert (game.unit("Marines").models, len(game.state.aboard)) == (aboard, aboard)


def test_a_flyer_cannot_drop_its_passengers_and_then_dive():
    game = spires(tank((18, 20), "flyer, fly, transport 10"), marines(None))
    game.state.aboard[game.unit("Marines").id] = game.unit("Tank").id
    game.north.plays("Marines", "18,17")
    with pytest.raises(Refusal, match="before any unit moves"):
        game.north.does("strategy", "Duck and Dive")


def test_on_their_own_table_a_unit_with_fly_can_stop_on_the_fault():
    game = quake([tank((30, 5), "fly, heavy bolter")], 1, 2, 1, mode="own")
    game.north.plays()
    game.north.plays("Tank", "Move")
    game.north.plays("Tank")
    assert "-1 Fault Line" in game.north.plays("Tank", "Guards", 12, "No")

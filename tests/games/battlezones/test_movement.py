from math import dist

import pytest

from bot.engine.scene import Point
from bot.refusal import Refusal
from bot.tabletop.geometry import offset
from tests.games.battlezones.support import battle, deploying, guards, marines, tank

FAR = guards((60, 46))
RHINO = "capacity 6"


def test_a_unit_moves_no_further_than_its_move():
    game = battle([marines((10, 10))], [FAR])
    game.north.plays("Marines", "20 south")

    assert game.unit("Marines").at == (10, 16)


def test_an_advance_adds_its_roll_and_bars_the_charge():
    game = battle([marines((10, 10))], [guards((10, 26))])
    heard = game.north.plays("Marines", "advance 12 south", rolls=[2])

    assert 'Marines Advanced 8"' in heard
    assert game.unit("Marines").at == (10, 18)
    assert game.waiting == ["South to move"]


def test_only_assault_weapons_fire_after_an_advance_and_hit_less_well():
    game = battle([marines((10, 10), gear="boltgun, shoota")], [guards((10, 30), 5)])
    game.north.plays("Marines", "advance 7 south", rolls=[3])
    heard = game.north.plays("Marines", "Guards")

    assert "hit 4+ (-1 Advanced)" in heard
    assert "Boltgun" not in heard


@pytest.mark.parametrize(
    ("gear", "next_up"), [("boltgun", "South to move"), ("boltgun, fly", "North to shoot")]
)
def test_after_falling_back_only_those_that_fly_can_shoot(gear, next_up):
    game = battle([marines((10, 20), gear=gear)], [guards((10, 21.2))])

    assert game.north.field("Marines", "Fall back").offered[-1].label == 'Fall back 6"'
    assert 'Marines fell back 6"' in game.north.plays("Marines", "Fall back")
    assert game.waiting == [next_up]


def test_a_damaged_vehicle_moves_by_its_damage_table():
    track = "[Wound track] Tank > Sound: W6, M12\n[Wound track] Tank > Crippled: W1, M3"
    game = battle([tank((10, 10), more=track)], [FAR])
    game.north.does("adjust", "Tank", "wounds", 5)
    game.north.plays("Tank", "20 south")

    assert game.unit("Tank").at == (10, 13)


def test_reserves_wait_for_the_second_round_and_deep_strike_clear_of_the_enemy():
    game = battle([tank((10, 5)), marines(None, gear="deep strike")], [guards((40, 30))])
    with pytest.raises(Refusal, match="from round 2"):
        game.north.plays("Marines")

    game.until_phase("movement", round=2)
    game.north.plays("Marines", "Bring it on")
    game.north.plays("40,22")

    assert 10 < 30 - game.unit("Marines").at.y < 11


def test_other_reserves_come_on_at_their_own_edge():
    game = battle([tank((10, 5)), marines(None)], [FAR])
    game.until_phase("movement", round=2)
    game.north.plays("Marines", "Bring it on")
    with pytest.raises(Refusal, match="outside the area"):
        game.north.plays("40,22")

    game.north.plays("40,4")
    assert game.unit("Marines").present


def test_passengers_ride_along_and_leave_before_the_transport_moves():
    game = battle([tank((10, 10), RHINO), marines((14, 10), 3)], [FAR])
    game.north.plays("Marines", "Embark on Tank")
    game.north.plays("Tank", "12 south")
    game.until_phase("movement", round=2)
    game.north.plays("Marines", "13,24")
    game.north.plays("Marines", "6 south")

    assert game.unit("Marines").at.y > 28


def test_nobody_leaves_a_transport_that_has_moved():
    game = deploying(
        [tank((20, 10), RHINO), marines((40, 10), 3), guards((30, 5), name="Rear")], [FAR]
    )
    game.north.plays("Start in a transport", "Marines in Tank")
    game.until_phase("movement")
    game.north.plays("Tank", "6 south")

    with pytest.raises(Refusal, match="Tank has moved"):
        game.north.plays("Marines")


def test_a_transport_has_room_for_only_so_many():
    game = battle([tank((10, 10), RHINO), marines((12, 13), 7, apart=1)], [FAR])

    assert "Embark on Tank" not in game.north.options("Marines")


def test_each_1_slays_a_passenger_of_a_wreck():
    game = battle([tank((10, 10), RHINO), marines((14, 10), 3)], [FAR])
    game.north.plays("Marines", "Embark on Tank")
    game.north.does("adjust", "Tank", "models", 0, rolls=[1, 2, 6])

    assert game.unit("Marines").present
    assert game.unit("Marines").models == 2


@pytest.mark.parametrize(
    ("gear", "skill", "shape"),
    [("", 6, "vehicle"), ("", 3, "walker"), ("fly", 3, "skimmer"), ("flyer", 5, "aircraft")],
)
def test_a_vehicle_is_drawn_as_what_it_is(gear, skill, shape):
    stats = f"M12 WS{skill}+ BS3+ S6 T7 W11 A3 Ld8 Sv3+"
    game = battle([tank((10, 10), gear, stats=stats)], [FAR])

    assert game.state.shape(game.unit("Tank")) == shape


def test_a_unit_in_combat_is_not_offered_a_move_towards_those_that_it_fights():
    game = battle([marines((10, 10))], [guards((10, 11.2)), guards((40, 40), name="Others")])
    offered = game.north.options("Marines")

    assert "Towards Guards" not in offered and {"Towards Others", "Fall back"} <= {*offered}


def ringed(gear="", foes=3, squad=1):
    """The first of the Marines has an enemy to the north, the south-east and the south-west."""
    game = battle(
        [marines((30, 20), squad, gear, apart=2.9)], [guards((5, 40), foes), tank((60, 46))]
    )
    apart = game.unit("Marines").members[0].radius + game.unit("Guards").members[0].radius
    game.place("Guards", *(offset(Point(30, 20), 120 * n, apart + 0.02) for n in range(3)))
    return game


@pytest.mark.parametrize("squad", [1, 3])
def test_a_unit_with_a_model_in_a_ring_of_enemies_cannot_fall_back(squad):
    field = ringed(squad=squad).north.field("Marines")

    assert "ringed by enemies" in field.prompt
    assert "Fall back" not in [option.label for option in field.offered]


@pytest.mark.parametrize(("gear", "foes"), [("fly", 3), ("", 2)])
def test_a_unit_falls_back_over_a_ring_or_through_a_gap_in_it(gear, foes):
    assert "fell back 6" in ringed(gear, foes).north.plays("Marines", "6 west")


def test_a_unit_in_a_horseshoe_of_enemies_leaves_by_its_open_end():
    game = battle([marines((30, 20))], [guards((5, 40), 5), tank((60, 46))])
    game.place("Guards", *(offset(Point(30, 20), turn, 1.6) for turn in (0, 55, -55, 110, -110)))
    game.north.plays("Marines", "6 north")

    assert game.unit("Marines").at.y > 17


def test_the_area_open_to_a_deep_strike_is_drawn_without_the_ground_near_the_enemy():
    game = battle([tank((10, 5)), marines(None, gear="deep strike")], [guards((40, 24))])
    game.until_phase("movement", round=2)
    game.north.plays("Marines", "Bring it on")
    area, closed = game.north.field().sketch().traces.areas

    assert [9 < dist(hole[0], (40, 24)) < 11 for hole in area.holes] == [True]
    assert (closed.label, set(closed.outline)) == ("Not here", set(area.holes[0]))


@pytest.mark.parametrize(("face", "aboard"), [(1, False), (5, True)])
def test_a_unit_embarks_if_its_advance_takes_it_near_enough(face, aboard):
    game = battle([tank((10, 10), RHINO), marines((10, 24))], [FAR])
    assert "must Advance to reach Tank" in game.north.field("Marines", "Embark on Tank").prompt
    told = game.north.plays("Marines", "Embark on Tank", rolls=[face])

    assert ("embarked on Tank" if aboard else "did not reach Tank") in told
    assert game.unit("Marines").absent == aboard


def test_no_advance_is_offered_to_a_unit_that_can_walk_up_to_its_enemy():
    game = battle([marines((10, 10))], [tank((10, 18))])

    assert not any("Advance" in label for label in game.north.options("Marines", "Towards Tank"))


@pytest.mark.parametrize(("gun", "warned"), [("heavy bolter", True), ("heavy flamer", False)])
def test_a_move_warns_of_heavy_weapons_only_if_they_roll_to_hit(gun, warned):
    game = battle([marines((10, 10), gear=gun)], [FAR])

    assert ("Heavy weapons" in game.north.field("Marines", "3 south").prompt) is warned


def test_no_hull_overhangs_the_edge_of_its_zone():
    game = deploying([tank((10, 5))], [guards((30, 40))])
    game.north.plays("Tank", "16,12", "Put it here")
    [hull] = game.unit("Tank").living

    assert hull.at.y + hull.radius == pytest.approx(12, abs=0.01)

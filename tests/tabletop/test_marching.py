"""Units move as a player would move them."""

from math import dist

import pytest

from bot.engine.scene import Point, centre
from bot.tabletop.geometry import TOUCH, apart, within
from bot.tabletop.ground.generator import empty_table
from bot.tabletop.ground.layout import zone_shape
from bot.tabletop.ground.pieces import stock
from bot.tabletop.movement.marching import charge, is_coherent, march, set_down
from bot.tabletop.movement.routes import Going
from bot.tabletop.templates import blast, covers, line

BUILDING = ("building", 30, 24, 12, 8)


def about(length):
    return pytest.approx(length, abs=0.03)


def middle(models):
    return centre(model.at for model in models)


@pytest.fixture
def go(inches):
    def go(going, models, *waypoints, allowance=4, moves=1):
        for _ in range(moves):
            goals = [inches.at(*waypoint) for waypoint in waypoints]
            moved = march(going, models, goals, inches(allowance), inches(2))
            moved.apply(models)
        return moved

    return go


@pytest.mark.parametrize(("goal", "facing"), [((30, 0), 0), ((72, 30), 90), ((15, 45), 225)])
def test_on_open_ground_every_model_moves_its_whole_allowance(inches, go, goal, facing):
    models = inches.squad(30, 30)
    before = [model.at for model in models]
    moved = go(Going(inches.table()), models, goal)

    assert [dist(m.at, was) for m, was in zip(models, before, strict=True)] == about(
        [inches(4)] * 10
    )
    assert moved.cost == about(inches(4))
    assert {model.facing for model in models} == {facing}


def test_waypoints_are_taken_in_turn(inches, go):
    models = inches.squad(30, 30)
    moved = go(Going(inches.table()), models, (30, 27), (40, 27), allowance=8)

    assert middle(models) == about(inches.at(35, 27))
    assert (len(moved.path), models[0].facing) == (3, 90)


@pytest.mark.parametrize(
    ("pieces", "reached"),
    [
        ([("ruins", 30, 30, 20, 20)], 26),
        ([("ruins", 30, 18, 20, 20)], 25),
        ([("ruins", 30, 27, 20, 2)], 24),
        ([("ruins", 30, 27, 20, 2), ("water", 30, 27, 2, 1)], 24),
        ([("wall", 30, 28, 9, 1), ("wall", 30, 26, 9, 1)], 24),
        ([("hill", 30, 30, 20, 20)], 22),
    ],
)
def test_difficult_ground_costs_double(inches, go, pieces, reached):
    models = inches.squad(30, 30)
    moved = go(Going(inches.table(*pieces)), models, (30, 0), allowance=8)

    assert middle(models) == about(inches.at(30, reached))
    assert moved.cost == about(inches(8))


def test_a_route_takes_the_short_side_of_a_building(inches):
    going = Going(inches.table(BUILDING))
    route = going.route(inches.at(27, 32), [inches.at(27, 16)])

    assert max(turn.x for turn in route[1:-1]) < inches(24)
    assert inches(18) < going.cost(route) < inches(19)


@pytest.mark.parametrize(
    "pieces",
    [
        [BUILDING],
        [("building", 18, 24, 36, 8)],
        [("building", 15, 24, 30, 8), ("building", 52, 24, 40, 8)],
        [BUILDING, ("building", 23, 29, 2, 14), ("building", 37, 29, 2, 14)],
    ],
    ids=["alone", "joined to the edge", "an alley", "a dead end"],
)
def test_a_unit_against_a_building_finds_its_way_and_forms_up(inches, go, pieces):
    models = inches.squad(30, 29.2)
    go(Going(inches.table(*pieces)), models, (30, 10), allowance=8, moves=8)

    assert dist(middle(models), inches.at(30, 10)) < inches(1)
    assert all(dist(model.at, middle(models)) < inches(5) for model in models)


def test_a_tank_does_not_fit_an_alley(inches, go):
    ground = inches.table(("building", 15, 24, 30, 8), ("building", 52, 24, 40, 8))
    [tank] = inches.models((31, 34), radius=2)
    go(Going(ground), [tank], (31, 10), allowance=30)

    assert inches(28) < tank.at.y < inches(31)


def test_a_unit_goes_round_the_enemy_but_through_friends(inches, go):
    others = inches.squad(30, 24)
    past, through = (
        go(Going(inches.table(), **{whose: others}), inches.squad(30, 30), (30, 18), allowance=20)
        for whose in ("enemies", "friends")
    )

    assert past.path[-1] == through.path[-1] == inches.at(30, 18)
    assert past.cost > inches(14) > through.cost


@pytest.mark.parametrize("size", [1, 10])
def test_a_march_on_the_enemy_stops_an_inch_in_front(inches, go, size):
    models, enemies = inches.squad(30, 30), inches.squad(30, 20, size)
    go(Going(inches.table(), enemies=enemies), models, (30, 20), allowance=20)

    assert inches(1) < apart(models, enemies) < inches(1.5)
    assert min(model.at.y for model in models) > inches(20)


def test_a_unit_in_base_contact_can_leave(inches, go):
    models, enemies = inches.squad(30, 26), inches.squad(30, 20)
    going = Going(inches.table(), enemies=enemies)
    charge(going, models, enemies, inches(8)).apply(models)

    assert go(going, models, (30, 48)).cost == about(inches(4))
    assert apart(models, enemies) > inches(1)


def test_a_unit_in_a_corner_moves_along_the_edge(inches, go):
    models, going = inches.squad(6, 6), Going(inches.table())
    go(going, models, (0, 0), allowance=20)
    before = middle(models)
    go(going, models, (72, 0))

    assert middle(models).x - before.x > inches(3.5)


def test_units_that_were_stood_on_each_other_come_apart(inches, go):
    models, friends = inches.squad(30, 30), inches.squad(30, 30)
    go(Going(inches.table(), friends), models, (30, 29))

    assert not within(friends, models, -0.02)


@pytest.mark.parametrize("goal", [(30, 0), (72, 30), (30, 30)])
def test_a_unit_with_gaps_closes_up(inches, go, goal):
    models = inches.models((24, 30), (26, 30), (33, 30), (35, 30), (35, 36))
    go(Going(inches.table()), models, goal)

    assert is_coherent(models, inches(2))


def test_a_scattered_unit_draws_together_over_several_moves(inches, go):
    models, going = inches.models((10, 30), (12, 30), (30, 30)), Going(inches.table())
    go(going, models, (20, 20))
    assert not is_coherent(models, inches(2))

    go(going, models, (20, 20), moves=3)
    assert is_coherent(models, inches(2))


@pytest.mark.parametrize(("goal", "jumps"), [((62, 10), True), ((10, 30), False)])
def test_a_portal_is_taken_when_it_is_shorter(inches, go, goal, jumps):
    going = Going(inches.table(), portals=[(inches.at(60, 10), inches.at(10, 36))])
    models = inches.squad(10, 40)
    moved = go(going, models, goal, allowance=12)

    assert middle(models) == about(inches.at(*goal))
    assert moved.cost == about(inches(6 if jumps else 10))


def test_a_barrier_pens_a_unit_in_unless_there_is_a_portal(inches, go):
    pen, models = blast(inches.at(30, 30), inches(7)), inches.squad(30, 30)
    go(Going(inches.table(), barriers=[pen]), models, (30, 10), allowance=20)
    assert all(covers(pen, model.at) for model in models)

    portals = [(inches.at(30, 30), inches.at(30, 12))]
    go(Going(inches.table(), barriers=[pen], portals=portals), models, (30, 10), allowance=20)
    assert not any(covers(pen, model.at) for model in models)


def test_no_front_rank_hops_a_thin_barrier(inches, go):
    wall, models = line(inches.at(0, 24), inches.at(72, 24), inches(0.2)), inches.squad(30, 30, 20)
    go(Going(inches.table(), barriers=[wall]), models, (30, 10), allowance=20)

    assert inches(24) < min(model.at.y for model in models) < inches(25)


def test_a_flyer_passes_over_everything(inches, go):
    going = Going(inches.table(BUILDING, ("woods", 30, 32, 9, 9)), airborne=True)
    models = inches.squad(30, 32)

    assert go(going, models, (30, 16), allowance=16).path == (inches.at(30, 32), inches.at(30, 16))


@pytest.mark.parametrize("places", [[(30, 40)], [(29, 40), (31, 40)]])
def test_flyers_sent_onto_an_enemy_are_measured_to_where_they_land(inches, go, places):
    going = Going(inches.table(), enemies=inches.squad(30, 20), airborne=True)
    models = inches.models(*places)
    moved = go(going, models, (30, 20), allowance=30)

    assert dist(moved.path[-1], middle(models)) == about(0)
    assert moved.cost == about(dist(inches.at(30, 40), middle(models)))


def test_a_vehicle_crowded_off_its_goal_is_measured_to_where_it_stands(inches, go):
    (tank,) = inches.squad(30, 40, 1, 2)
    moved = go(Going(inches.table(), inches.models((30, 29))), [tank], (30, 30), allowance=18)

    assert moved.path[-1] == tank.at != inches.at(30, 30)
    assert moved.cost == about(dist(inches.at(30, 40), tank.at))


@pytest.mark.parametrize(("away", "reaches"), [(9, True), (9.1, False)])
def test_a_charge_is_measured_from_base_to_base(inches, away, reaches):
    chargers, victims = inches.models((30 + away * 0.6, 20 + away * 0.8)), inches.models((30, 20))

    assert (
        bool(charge(Going(inches.table(), enemies=victims), chargers, victims, inches(8)))
        == reaches
    )


@pytest.mark.parametrize("piece", [("ruins", 30, 25, 20, 3), ("building", 30, 25, 20, 3)])
def test_terrain_can_put_a_foe_out_of_reach(inches, piece):
    chargers, victims = inches.squad(30, 29), inches.squad(30, 21)

    assert charge(Going(inches.table(), enemies=victims), chargers, victims, inches(8))
    assert not charge(Going(inches.table(piece), enemies=victims), chargers, victims, inches(8))


def test_chargers_spread_over_their_foes(inches):
    chargers = inches.models(*((26 + 2 * n, 26) for n in range(5)))
    victims = inches.models(*((26 + 2 * n, 21) for n in range(5)))
    charge(Going(inches.table(), enemies=victims), chargers, victims, inches(8)).apply(chargers)

    assert within(chargers, victims, TOUCH) == victims
    assert within(victims, chargers, TOUCH) == chargers


def test_a_unit_is_not_set_down_far_from_where_it_was_meant(inches):
    going, models = Going(inches.table()), inches.squad(0, 0)
    zone = zone_shape(going.ground.zones[0])

    assert set_down(going, models, inches.at(30, 30), 0, inches(2), zone) is None
    assert set_down(going, models, inches.at(30, 6), 0, inches(2), zone).path == (inches.at(30, 6),)


@pytest.mark.parametrize(
    ("keyword", "allowance", "reached", "level"),
    [("infantry", 8, 25, 3), ("infantry", 5, 27.1, 0), ("vehicle", 8, 22, 0)],
)
def test_climbing_costs_the_height_and_stops_those_who_cannot_pay(
    keyword, allowance, reached, level
):
    gantry, keywords = stock("battlezones")["Gantry"].at(Point(30, 24)), frozenset({keyword})
    going = Going(empty_table(72, 48).changed(terrain=(gantry,)), keywords=keywords)
    path = going.cut((Point(30, 30), Point(30, 22)), allowance)

    assert (path[-1].y, going.ground.level(path[-1], keywords)) == (reached, level)
    assert going.cost(path) <= allowance

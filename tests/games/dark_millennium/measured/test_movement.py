import pytest

from bot.engine.scene import Marker, Point
from bot.refusal import Refusal
from bot.tabletop.geometry import apart
from bot.tabletop.movement.marching import is_coherent
from tests.games.dark_millennium.measured.support import Troops, piece, table

MARINES = Troops("Marines", "space-marine", (30, 10), 5)
SCOUT = Troops("Scout", "space-marine", (20, 10))
WOODS = piece("woods", 33, 10, 14, 8)


def boyz(y=30, x=30, name="Boyz"):
    return Troops(name, "ork-boy", (x, y), 5)


@pytest.mark.parametrize(
    ("order", "end"),
    [
        ("3 south", (33, 13)),
        ('move 3" south', (33, 13)),
        ("33,12", (33, 12)),
        ("F3", (33, 14)),
        ("2 east then 2 south", (35, 12)),
        ("Towards Boyz", (33, 14)),
        ("advance 2 towards the boyz", (33, 12)),
        ("run to Boyz", (33, 18)),
        ("North", (33, 6)),
        ("advance", (33, 14)),
        ('Advance 3"', (33, 13)),
        ("run", (33, 18)),
        ("fall back 3", (33, 7)),
        ("towards the enemy", (33, 14)),
        ("2 away from the nearest enemy", (33, 8)),
        ("2 east, 2 south", (35, 12)),
    ],
)
def test_a_unit_goes_where_it_is_told_and_no_further_than_its_move(order, end):
    game = table([MARINES], [boyz()])
    game.north.plays("Marines", order, "yes")

    assert game.unit("Marines").at == end
    assert is_coherent(game.unit("Marines").living, 2)
    assert "Marines" not in game.north.options()


def test_the_preview_of_a_move_towards_an_enemy_gives_the_range_that_is_left():
    game = table([MARINES], [boyz()])
    preview = game.north.field("Marines", "Towards Boyz").prompt
    game.north.plays("Marines", "Towards Boyz", "yes")
    left = apart(game.unit("Marines").living, game.unit("Boyz").living)

    assert f'It ends {round(left, 1):g}" from Boyz.' in preview


def test_the_preview_says_what_difficult_ground_costs():
    game = table([MARINES], [boyz()], [piece("ruins", 33, 12, 20, 12)])

    assert 'Terrain takes up 2" of that.' in game.north.field("Marines", "10 south").prompt


def test_a_unit_in_charge_range_is_told_when_the_ground_stops_its_charge():
    game = table([MARINES], [boyz()], [piece("ruins", 33, 12, 20, 12)])
    game.place("Boyz", (32, 17))

    assert game.north.options()["Marines"] == "in charge range"
    assert "the way is slow or barred" in game.north.field("Marines").prompt


def test_a_squad_whose_only_free_model_has_been_split_off_can_still_be_given_orders():
    game = table([MARINES], [boyz(18)])
    stray, *rest = game.unit("Marines").living
    stray.at = stray.at._replace(x=stray.at.x + 20)
    game.state.mark(stray, "astray")
    for model in rest:
        game.state.mark(model, "immobilised")

    orders = game.north.options("Marines")

    assert "Stay" in orders and "Charge Boyz" not in orders


def test_the_cover_in_which_a_unit_stands_is_not_offered():
    game = table([MARINES, SCOUT], [boyz()], [WOODS])

    assert "To the woods" in " ".join(game.north.options("Scout"))
    assert "To the woods" not in " ".join(game.north.options("Marines"))


def test_a_bare_direction_is_not_measured_to_the_tables_edge():
    assert "whole way" not in table([MARINES], [boyz()]).north.field("Marines", "South").prompt


def test_the_preview_gives_the_distance_and_moves_nothing():
    game = table([MARINES], [boyz()])
    preview = game.north.field("Marines", "10 south")

    assert '4" to F3. The whole way is 10".' in preview.prompt
    assert [option.label for option in preview.offered] == ['Run 8" instead…', 'Move 4"']
    assert preview.sketch().tokens[0].bases[0].at == (30, 14)
    assert game.spots("Marines")[0] == (30, 10)


def test_a_run_costs_the_shooting():
    game = table([MARINES, SCOUT], [boyz(25)])
    assert "cannot shoot" in game.north.field("Marines", "10 south", "run").prompt
    game.north.plays("Marines", "10 south", "run", "yes")
    game.north.plays("End movement")

    with pytest.raises(Refusal, match="Marines ran this turn"):
        game.north.plays("Marines", "Boyz")


@pytest.mark.parametrize(("y", "end"), [(19, 6), (19.1, 2)])
def test_nobody_runs_with_an_enemy_within_eight_inches(y, end):
    game = table([MARINES], [boyz(y)])
    warned = 'enemy within 8"' in game.north.field("Marines", "run 8 north").prompt
    game.north.plays("Marines", "run 8 north", "yes")

    assert (game.unit("Marines").at.y, warned) == (end, end == 6)


@pytest.mark.parametrize(
    ("kind", "y"), [("woods", 12), ("water", 12), ("crater", 14), ("hill", 14)]
)
def test_difficult_ground_halves_a_move(kind, y):
    game = table([SCOUT], [boyz()], [piece(kind, 20, 12, 10, 10)])
    game.north.plays("Scout", "6 south", "yes")

    assert game.spots("Scout") == [(20, y)]


def test_a_unit_sent_to_a_wall_stops_behind_it():
    game = table([SCOUT], [boyz()], [piece("wall", 20, 14, 8, 0.5)])

    assert "in cover" in game.north.field("Scout", "cover-0").prompt
    game.north.plays("Scout", "cover-0", "yes")
    assert game.spots("Scout")[0].y < 13.5


def test_turning_is_not_moving_and_shifts_nobody():
    gunners = Troops("Gunners", "devastator", (30, 10), 5, apart=2.9, weapons=("lascannon",))
    game = table([gunners], [boyz(), boyz(10, 64, "Far")])
    before = game.spots("Gunners")
    game.north.plays("Gunners", "facing east", "Turn")
    game.north.plays("End movement")

    assert game.spots("Gunners") == before
    assert "Far" in game.north.options("Gunners")


def test_troops_face_the_enemy_that_they_went_towards():
    game = table([MARINES], [boyz(20), boyz(10, 55, "Far")])
    game.north.plays("Marines", "Towards Far", "yes")
    game.north.plays("End movement")

    assert "Far" in game.north.options("Marines")


def test_troops_who_stand_turn_to_the_nearest_enemy():
    game = table([MARINES], [boyz(2)])
    game.north.plays("End movement")

    assert "Boyz" in game.north.options("Marines")


@pytest.mark.parametrize(
    "order", [["Charge Boyz"], ["charge the boyz"], ["into Boyz", "Charge Boyz"]]
)
def test_a_charge_ends_in_contact_and_costs_the_shooting(order):
    game = table([MARINES, SCOUT], [boyz(18), boyz(22, 12, "Far")])
    assert game.north.options()["Marines"] == "in charge range"
    game.north.plays("Marines", *order, "Charge")

    assert apart(game.unit("Marines").living, game.unit("Boyz").living) < 0.2
    with pytest.raises(Refusal, match="Marines charged this turn"):
        game.until_phase("shooting").north.plays("Marines", "Far")


@pytest.mark.parametrize(
    ("y", "terrain", "why"),
    [(19.5, (), '8.5" away, and a charge of 8" falls short'), (18, [WOODS], "slow or barred")],
)
def test_a_charge_that_would_fall_short_is_refused(y, terrain, why):
    game = table([MARINES], [boyz(y)], terrain)

    with pytest.raises(Refusal, match=why):
        game.north.plays("Marines", "charge Boyz")


def test_charges_come_before_other_moves():
    game = table([MARINES, SCOUT], [boyz(18)])
    assert "too late to charge with ⟦Marines⟧" in game.north.field("Scout", "1 north").prompt
    game.north.plays("Scout", "1 north", "yes")

    with pytest.raises(Refusal, match="Charges come before"):
        game.north.plays("Marines", "charge Boyz")


def test_a_unit_in_hand_to_hand_stays_or_breaks_off():
    game = table([MARINES], [boyz(11)])

    assert list(game.north.options("Marines")) == ["Break off…", "Stay"]
    with pytest.raises(Refusal, match="it is in hand-to-hand"):
        game.north.plays("Marines", "2 north")


def test_shaken_marines_never_move_towards_the_enemy():
    game = table([MARINES], [boyz(18)])
    game.unit("Marines").shaken = True

    assert list(game.north.options("Marines")) == ["North", "Overwatch", "Stay"]
    for order in ("2 south", "charge Boyz"):
        with pytest.raises(Refusal, match="shaken"):
            game.north.plays("Marines", order)


def test_a_squadron_keeps_six_inches_apart_and_a_squad_closes_to_two():
    bikes = Troops("Bikes", "space-marine-bike", (10, 10), 3, apart=8)
    game = table([bikes, Troops("Squad", "space-marine", (40, 10), 3, apart=4)], [boyz(40)])
    game.north.plays("Bikes", "20 south", "yes")
    game.north.plays("Squad", "1 south", "yes")

    assert game.spots("Bikes") == [(10, 30), (18, 30), (26, 30)]
    assert is_coherent(game.unit("Squad").living, 2)


@pytest.mark.parametrize("order", [["Hide"], ["1 south", "Move and hide"]])
def test_a_hidden_unit_is_no_target_until_it_fires(order):
    game = table([MARINES, SCOUT], [boyz(24, 25)], [WOODS])
    game.north.plays("Marines", *order)

    with pytest.raises(Refusal, match="Marines is hidden"):
        game.until_phase("shooting", 1).south.plays("Boyz", "Marines")
    game.until_phase("shooting").north.plays("Marines", "Boyz")
    assert not game.unit("Marines").hidden


def test_hiding_needs_cover_and_no_run():
    game = table([MARINES, SCOUT], [boyz(40)], [piece("crater", 33, 18, 12, 6)])

    with pytest.raises(Refusal, match="must be in cover"):
        game.north.plays("Marines", "hide")
    assert list(game.north.options("Marines", "run 8 south")) == ['Run 8"']


@pytest.mark.parametrize(("y", "hidden"), [(13, False), (13.1, True)])
def test_an_enemy_detects_within_its_initiative(y, hidden):
    game = table([MARINES], [boyz(y)], [WOODS])
    game.north.plays("Marines", "Hide")
    game.until_phase("movement", 1).south.plays("End movement")

    assert game.unit("Marines").hidden == hidden


def test_an_objective_is_offered_as_a_place_to_go():
    game = table([SCOUT], [boyz()])
    relic = Marker(kind="objective", at=Point(17, 10), label="Relic")
    game.state.layout = game.state.ground.changed(objectives=(relic,))
    game.north.plays("Scout", "To Relic", "yes")

    assert game.spots("Scout") == [(17, 10)]


def test_a_tank_is_not_held_by_troops_and_cannot_charge_them():
    game = table([Troops("Tank", "rhino", (33, 15))], [boyz(17.5)])

    with pytest.raises(Refusal, match="Tank cannot charge"):
        game.north.plays("Tank", "charge Boyz")
    game.north.plays("Tank", "8 north", "yes")
    assert game.spots("Tank") == [(33, 7)]


def test_cover_and_the_nearest_enemy_need_no_name():
    game = table([MARINES, SCOUT], [boyz(15)], [piece("ruins", 17, 10, 4, 4)])
    with pytest.raises(Refusal, match="No enemy on the table is called “Nobz”"):
        game.north.plays("Marines", "charge Nobz")

    assert "charges" in game.north.field("Marines", "charge nearest").prompt
    assert "in cover" in game.north.field("Scout", "into cover").prompt


def test_a_unit_that_flees_bars_no_charge():
    north = [Troops("Grots", "gretchin", (10, 10), 2), Troops("Boyz", "ork-boy", (30, 20))]
    game = table(north, [Troops("Guard", "guardsman", (30, 25), weapons=())])
    game.unit("Grots").broken = True
    game.until_phase("movement", 1).until_phase("movement")
    assert "Grots fled" in game.said
    game.north.plays("Boyz", "Charge Guard", "Charge")

    assert game.marks("Boyz") == ["charging"]


def test_shaken_marines_do_not_advance_on_a_further_enemy_either():
    foes = [Troops("Near", "ork-boy", (30, 30)), Troops("Far", "ork-boy", (55, 10))]
    game = table([Troops("Marine", "space-marine", (30, 10))], foes)
    game.unit("Marine").shaken = True

    assert list(game.north.options("Marine")) == ["North", "Overwatch", "Stay"]


def test_a_squadron_is_said_to_be_where_those_that_moved_are():
    bikes = Troops("Bikes", "ork-warbike", (10, 10), 2, apart=3)
    game = table([bikes], [Troops("Guard", "guardsman", (30, 30))])
    game.state.mark(game.unit("Bikes").members[0], "immobilised")
    assert '22" to F2' in game.north.field("Bikes", "speed 22 east").prompt
    game.north.plays("Bikes", "speed 22 east", "yes")

    assert '22" to F2' in game.said


@pytest.mark.parametrize(
    ("order", "said"),
    [
        (["stay put"], "stayed put"),
        (["advance on Boyz", "yes"], 'moved 4"'),
        (["embark", "yes"], "embarked"),
    ],
)
def test_an_order_in_a_players_own_words(order, said):
    north = [Troops("Marine", "space-marine", (30, 10)), Troops("Rhino", "rhino", (35, 10))]
    game = table(north, [Troops("Boyz", "ork-boy", (30, 30))])
    game.north.plays("Marine", *order)

    assert said in game.said


@pytest.mark.parametrize("order", ["hide in the woods", "4 south and hide", "Hide in cover"])
def test_a_typed_move_can_end_in_hiding(order):
    game = table([MARINES], [boyz()], [piece("woods", 33, 14, 14, 6)])
    assert "It hides there." in game.north.field("Marines", order).prompt

    game.north.plays("Marines", order, "yes")
    assert game.unit("Marines").hidden


def test_troops_that_fall_short_of_cover_are_told_that_they_cannot_hide():
    game = table([MARINES], [boyz()], [piece("woods", 33, 22, 14, 6)])
    assert "no cover to hide in" in game.north.field("Marines", "hide in the woods").prompt

    game.north.plays("Marines", "hide in the woods", "yes")
    assert not game.unit("Marines").hidden


def test_behind_something_is_its_far_side_from_the_enemy():
    rhino = Troops("Rhino", "rhino", (23, 14))
    game = table([SCOUT, rhino], [boyz(x=20)], [piece("wall", 23, 20, 8, 1)])
    guide = game.state.guide(0)
    assert guide.place("behind the wall") == (23, 18.5)
    assert guide.place("behind boyz") == pytest.approx((23, 33), abs=0.1)

    game.north.plays("Scout", "behind the rhino", "yes")
    assert not game.state.sight().sees(game.unit("Boyz").at, game.unit("Scout").at)


def engaged_at_one_end():
    foes = [Troops("Nob", "ork-boy", (30, 11)), Troops("Far", "ork-boy", (44, 10))]
    return table([MARINES], foes)


def test_free_models_join_their_squads_fight():
    game = engaged_at_one_end()
    game.north.plays("Marines", "charge the nob", "yes")

    assert game.spots("Marines")[0] == (30, 10)
    assert game.marks("Marines") == ["charging"] * 4
    assert is_coherent(game.unit("Marines").living, 2)


def test_free_models_do_not_charge_out_of_coherency():
    with pytest.raises(Refusal, match="cannot reach Far and stay in coherency"):
        engaged_at_one_end().north.plays("Marines", "Charge Far", "yes")

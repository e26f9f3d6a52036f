"""The core game: points, sight, doors, overwatch, close assault, flames and blips."""

import pytest

from bot.games.space_hulk.maps.compass import read_square
from bot.games.space_hulk.moves.routes import routes
from bot.games.space_hulk.moves.strides import destination
from bot.games.space_hulk.unseen.blips import STACK, USED
from bot.games.space_hulk.views.picture import scene
from bot.refusal import Refusal
from tests.games.space_hulk.support import Table, at, square

MARINE, FLAMER, STEALER = "terminator storm-bolter", "terminator heavy-flamer", "genestealer"


def test_moves_cost_what_the_table_says_and_command_points_top_them_up():
    t = Table(cp=2)
    marine = t.put(MARINE, "F3 e")
    offers = t.offers(marine)
    assert (offers["G3"], offers["E3"], offers["L3"]) == ("1 AP", "2 AP", "4 AP + 2 CP")
    assert "M3" not in offers
    assert "CP" not in t.do(marine, "k3 east")
    assert (at(marine), t.cp()) == ("K3", 1)


@pytest.mark.parametrize(("typed", "why"), [("A7", "not a square"), ("P3", "cannot get to")])
def test_a_bad_destination_is_refused_with_its_cause(typed, why):
    t = Table()
    with pytest.raises(Refusal, match=why):
        t.do(t.put(MARINE, "F3 e"), typed)


def test_a_model_is_activated_once_but_for_command_points():
    t = Table(cp=1)
    first, second = t.put(MARINE, "K3 e"), t.put(MARINE, "E3 e")
    t.do(first, "L3 e")
    t.do(second, "F3 e")
    assert t.offers(first)["M3"] == "1 CP"


def test_a_genestealer_turns_for_free_with_a_step():
    t = Table(side=1)
    stealer = t.foe(STEALER, "I3 w")
    t.do(stealer, "H3 south")
    assert (stealer.spent, stealer.facing) == (1, 4)


def test_sight_is_a_wedge_that_models_and_corners_block():
    t = Table()
    marine = t.put(MARINE, "F3 e")
    foes = [t.foe(STEALER, place) for place in ("J3", "L3", "D3", "H5")]
    offers = t.offers(marine)
    assert [f"storm-bolter:{foe.label}" in offers for foe in foes] == [True, False, False, False]


def test_shooting_until_dead_sustains_fire_and_stops_at_the_kill():
    t = Table()
    marine, stealer = t.put(MARINE, "F3 e"), t.foe(STEALER, "M3")
    t.shoot(marine, stealer, 5, 5, 5, 1, shots="3")
    assert (t.alive(stealer), marine.spent) == ([False], 2)


def test_a_step_includes_a_shot_which_is_never_sustained():
    t = Table()
    marine, stealer = t.put(MARINE, "F3 e"), t.foe(STEALER, "M3")
    t.do(marine, "H3 e", 5, 5, 5, 5)
    assert (t.alive(stealer), marine.spent) == ([True], 2)


def test_a_move_opens_a_door_and_stops_at_what_is_behind():
    t = Table()
    marine, blip = t.put(FLAMER, "P3 e"), t.blip("three", "S3")
    t.do(marine, "R3 e")
    assert (at(marine), marine.spent, blip.kit) == ("P3", 1, STEALER)
    assert t.kits(1) == [STEALER] * 3


def test_doors_are_shot_or_battered_down():
    t = Table()
    marine = t.put(MARINE, "P3 e")
    t.do(marine, "batter:Q3", 5)
    assert t.hulk.closed
    t.shoot(marine, "door-Q3", 6, 1)
    assert t.hulk.broken == [square("Q3")]


def test_overwatch_fires_along_the_path_and_a_double_jams():
    t = Table(side=1)
    marine, stealer = t.put(MARINE, "F3 e", stance="overwatch"), t.foe(STEALER, "M3 w")
    t.do(stealer, "I3 w", 1, 2, 3, 3)
    assert (at(stealer), marine.jammed) == ("I3", True)


def test_a_command_point_clears_the_jam_without_a_hand_off():
    t = Table(side=1, cp=1)
    t.put(MARINE, "F3 e", stance="overwatch")
    stealer = t.foe(STEALER, "M3 w")
    t.do(stealer, "I3 w", 3, 3, 6, 1)
    assert (t.alive(stealer), t.cp(), t.seat.side) == ([False], 0, 1)


def test_a_player_who_wants_to_be_asked_is_asked_with_no_points_too():
    t = Table(side=1)
    t.orders = {"react": "ask"}
    t.put(MARINE, "F3 e")
    t.do(t.foe(STEALER, "M3 w"), "L3 w")
    assert t.seat.side == 0


def test_everyone_else_goes_on_overwatch():
    t = Table()
    marines = [t.put(MARINE, "F3 e"), t.put(MARINE, "H5 s", spent=3), t.put(FLAMER, "D3 e")]
    t.answer(unit="watch")
    assert [marine.stance for marine in marines] == ["overwatch", "", ""]
    assert t.hulk.side == 1 and square("P3") in scene(t.hulk.view(1)).deck.lanes[0]


def test_several_move_at_once_the_nearest_first():
    t = Table()
    rear, front = t.put(MARINE, "E3 e"), t.put(MARINE, "F3 e")
    t.answer(unit="several", group="*", to="P3", go="yes")
    assert (at(rear), at(front)) == ("I3", "J3")


@pytest.mark.parametrize("kit", [MARINE, "stormtrooper lasgun", STEALER])
@pytest.mark.parametrize("facing", "ew")
def test_a_march_ends_facing_the_way_that_it_went(kit, facing):
    t = Table()
    model, _ = t.put(kit, f"F3 {facing}"), t.put(MARINE, "B2 e")
    assert "H3, facing east" in t.answer(unit="several", group=model.label, to="H3", go="yes")


@pytest.mark.parametrize(("to", "way"), [("J3 n", "facing east"), ("J3 w", "facing west")])
def test_a_model_looks_where_it_goes_unless_it_is_backing_away(to, way):
    t = Table()
    trooper = t.put("stormtrooper lasgun", "F3 w")
    route = routes(t.hulk, trooper, 4)[read_square(to)]
    steps = [stride for stride in route.strides if stride.cost]
    assert len(steps) == 4 and all(way in destination(trooper, step) for step in steps)


@pytest.mark.parametrize(
    ("facing", "dice", "alive"),
    [
        ("e", [4, 2, 1, 3], [False, True]),
        ("e", [4, 2, 1, 4], [True, True]),
        ("e", [4, 2, 1, 5], [True, False]),
        ("w", [4, 2, 1, 5], [True, True]),
    ],
)
def test_close_assault_and_turning_to_face(facing, dice, alive):
    t = Table(side=1)
    marine, stealer = t.put(MARINE, f"F3 {facing}"), t.foe(STEALER, "G3 w")
    t.attack(stealer, marine, *dice)
    assert (t.alive(marine, stealer), marine.facing) == (alive, 2)


def test_a_parry_comes_before_the_guard_reroll():
    t = Table(side=1)
    sergeant, stealer = t.put("terminator-sergeant", "F3 e", stance="guard"), t.foe(STEALER, "G3 w")
    t.attack(stealer, sergeant, 6, 4, 1, 1, 2, 4)
    assert t.alive(sergeant, stealer) == [True, False]


@pytest.mark.parametrize(
    ("kit", "dice"),
    [
        ("terminator-sergeant thunder-hammer", [5, 5, 4]),
        ("terminator lightning-claws", [5, 5, 5, 1, 5]),
    ],
)
def test_gear_for_close_assault(kit, dice):
    t = Table(side=1)
    marine, stealer = t.put(kit, "F3 e"), t.foe(STEALER, "G3 w")
    t.attack(stealer, marine, *dice)
    assert t.alive(marine, stealer) == [True, False]


def test_flames_fill_a_section_bar_the_way_and_go_out():
    t = Table()
    flamer = t.put(FLAMER, "H4 s")
    inside = [t.foe(STEALER, "H6"), t.foe(STEALER, "J7 w")]
    t.shoot(flamer, inside[0], 2, 1)
    assert t.alive(*inside) == [False, True] and "H6" not in t.offers(flamer)
    t.end()
    t.do(inside[1], "I7 w", 2)
    t.end()
    assert (t.alive(*inside), t.hulk.fires) == ([False, False], [])


def test_a_reloaded_assault_cannon_bursts_on_a_triple():
    t = Table(cp=1)
    gunner = t.put("terminator assault-cannon", "F3 e", fired={"assault-cannon": 10})
    stealer = t.foe(STEALER, "M3")
    assert f"assault-cannon:{stealer.label}" not in t.offers(gunner)
    t.do(gunner, "reload:assault-cannon")
    t.shoot(gunner, stealer, 2, 2, 2)
    assert t.alive(gunner) == [False]


def test_a_blip_keeps_out_of_sight_and_reveals_only_before_it_moves():
    t = Table(side=1)
    t.put(MARINE, "F3 e")
    blip = t.blip("two", "I7")
    assert {"H5", "reveal"} <= {*t.offers(blip)} and "H3" not in t.offers(blip)
    t.do(blip, "H6")
    assert "reveal" not in t.offers(blip)


def test_only_its_owner_sees_what_a_blip_holds():
    t = Table()
    t.blip("three", "I7")
    badges = [scene(t.hulk.view(viewer)).deck.pieces[0].badge for viewer in (0, 1, None)]
    assert badges == ["", "3", ""]


def test_a_marine_near_an_entry_holds_new_blips_back():
    t = Table()
    t.hulk.mission = t.hulk.mission.model_copy(update={"blips": 2})
    t.put(MARINE, "F3 w")
    t.end()
    t.answer(**{"entry-1B": "1", "entry-2B": "2"})
    held, free = t.hulk.team(1)
    assert not t.offers(held) and t.offers(free)["U3"] == "1 AP"


@pytest.mark.parametrize(("dice", "points"), [((2, 5), 5), ((4, 1), 4)])
def test_a_sergeant_redraws_a_poor_counter_in_secret(dice, points):
    t = Table(side=1)
    t.put("terminator-sergeant", "F3 e")
    assert str(points) not in t.end(*dice).replace("of 7", "")
    assert t.cp() == points and not t.hulk.view(1).sealed


def test_destroying_the_objective_wins_and_losing_the_means_loses():
    t = Table()
    t.hulk.closed = []
    t.shoot(t.put(FLAMER, "M3 e"), "objective")
    assert t.hulk.winner == 0
    t = Table(side=1)
    del t.hulk.models[t.spare.id]
    t.attack(t.foe(STEALER, "G3 w"), t.put(FLAMER, "F3 e"), 6, 6, 6, 1)
    assert t.hulk.winner == 1


def test_an_analysis_takes_a_whole_turn():
    t = Table(goal="analyse")
    specialist = t.put(MARINE, "R3 e", specialist=True)
    t.do(specialist, "S3 e")
    assert "analyse" not in t.offers(specialist)
    t.round()
    t.do(specialist, "analyse")
    t.end()
    assert not t.hulk.finished
    t.end()
    assert t.hulk.winner == 0


@pytest.mark.parametrize("ending", ["end", "watch"])
def test_a_specialist_left_alone_analyses_and_holds_his_fire(ending):
    t = Table(cp=3, goal="analyse")
    specialist, stealer = t.put(MARINE, "R3 e", specialist=True), t.foe(STEALER, "U3 w")
    t.answer(unit=ending)
    t.do(stealer, "T3 w")
    t.end()
    assert (t.hulk.winner, specialist.stance, t.cp()) == (0, "", 3)


def test_an_entranced_specialist_forgets_his_analysis():
    t = Table(defenders="daemons", goal="analyse")
    specialist, masque = t.put(MARINE, "R3 e", specialist=True), t.foe("masque", "S3 w")
    t.do(specialist, "analyse")
    t.end()
    t.do(masque, f"entrance:{specialist.label}")
    t.end()
    assert not t.hulk.finished


def test_the_defenders_win_when_time_runs_out():
    t = Table(side=1)
    t.hulk.turn = t.hulk.mission.turns
    assert "out of time" in t.end() and t.hulk.winner == 1


def test_overwatch_fires_at_a_blip_that_its_own_kill_reveals():
    t = Table(side=1)
    t.put(MARINE, "F3 e", stance="overwatch")
    stealer, blip = t.foe(STEALER, "L3 w"), t.blip("one", "N3")
    t.do(stealer, "K3 w", 6, 1, 6, 1)
    assert t.alive(stealer, blip) == [False, False]


def test_a_blip_revealed_in_the_marines_turn_draws_no_overwatch():
    t = Table()
    t.put(MARINE, "F3 e", stance="overwatch")
    blip, marine = t.blip("one", "N3"), t.put(FLAMER, "H3 s")
    t.do(marine, "H4 s")
    t.end()
    assert (blip.kit, t.alive(blip), t.hulk.emerged) == (STEALER, [True], [])


def test_a_hammer_and_shield_leave_no_hand_for_a_gun():
    t = Table()
    sergeant, stealer = t.put("terminator-sergeant thunder-hammer", "F3 e"), t.foe(STEALER, "M3")
    assert not {"overwatch", f"storm-bolter:{stealer.label}"} & {*t.offers(sergeant)}


def test_a_door_cannot_shut_on_a_model():
    t = Table()
    t.hulk.closed = []
    marine = t.put(MARINE, "P3 e")
    assert "door:Q3" in t.offers(marine)
    t.put(MARINE, "Q3 e")
    assert "door:Q3" not in t.offers(marine)


def test_overwatch_is_lost_to_an_assault_and_reaches_twelve_squares():
    t = Table(side=1)
    marine = t.put(MARINE, "B3 e", stance="overwatch")
    assert t.do(t.foe(STEALER, "P3 w"), "N3 w", 1, 2).count("on overwatch") == 1
    t.attack(t.foe(STEALER, "C3 w"), marine, 3, 3, 3, 3)
    assert marine.stance == ""


def test_no_step_squeezes_between_two_models():
    t = Table()
    marine = t.put(MARINE, "A2 e", spent=3)
    t.put(MARINE, "B2")
    assert "B3" in t.offers(marine)
    t.put(MARINE, "A3")
    assert "B3" not in t.offers(marine)


def test_no_more_than_three_blips_lurk_at_each_entry():
    t = Table()
    t.hulk.mission = t.hulk.mission.model_copy(update={"blips": 8})
    t.round()
    assert sorted(blip.entry for blip in t.hulk.team(1)) == [*"111222"]


def test_no_more_than_twenty_two_come_out_of_blips():
    t = Table(side=1)
    for _ in range(21):
        t.hulk.enlist(STEALER, 1, "1")
    t.do(t.blip("three", "I7"), "reveal")
    assert t.kits(1) == [STEALER] * 22


def test_used_blips_make_a_new_stack_only_when_the_old_one_runs_out():
    t = Table(side=1)
    t.hulk.mission = t.hulk.mission.model_copy(update={"blips": 1})
    stack, used = t.hulk.piles[STACK], t.hulk.piles[USED]
    t.do(t.blip("one", "I7"), "reveal")
    stack.cards, used.cards = stack.cards[:1], used.cards + stack.cards[1:]
    t.round()
    assert (len(stack.cards), len(used.cards), t.kits(1).count("blips")) == (0, 21, 1)
    t.round()
    assert (len(stack.cards), len(used.cards), t.kits(1).count("blips")) == (20, 0, 2)


def test_an_analysis_fails_with_the_last_specialist():
    t = Table("sisters", side=1, goal="analyse")
    t.spare.specialist = False
    stealer, winners = t.foe(STEALER, "G3 w"), []
    t.put("hospitalier", "F3 e", specialist=True)
    t.put("hospitalier", "E3 e", specialist=True)
    for place in ("G3 w", "F3 w"):
        stealer.at = square(place)
        t.attack(stealer, t.hulk.foes(stealer)[0], 1, 1, 1)
        t.round()
        winners.append(t.hulk.winner)
    assert winners == [None, 1]

import pytest

from bot.engine.system import MY_MOVE
from bot.refusal import Refusal
from tests.games.house_rules.support import fray, hero, piece, squad, tank

RIFLES, FOES = squad("Rifles", (10, 10), 3, "lasgun"), squad("Foes", (10, 30))
NO_TOKEN = "An order that activates nobody…"
KILL = [6, 1, 1, 6, 1]


def test_every_unit_character_vehicle_and_reserve_has_a_token():
    game = fray([RIFLES, hero((30, 10)), tank((40, 10)), squad("Late", None, 5)], [FOES])
    assert "Turn 1 of 5. Bag: North 5, South 2." in game.heard
    assert "A token for North. Bag: North 4, South 2." in game.heard
    assert game.waiting == ["North to activate a unit"]


def test_the_token_that_is_drawn_decides_who_acts():
    game = fray([squad("Idle", (10, 10))], [FOES])
    game.activates("Idle")
    game.script.cards.appendleft("South")
    game.north.plays("Stay")
    assert game.waiting == ["South to activate a unit"]


def test_a_unit_acts_once_and_the_tokens_return_for_the_next_turn():
    game = fray([RIFLES, hero((30, 10))], [FOES])
    game.shoots("Rifles", "Hold fire")
    with pytest.raises(Refusal, match="Rifles has acted"):
        game.north.plays("Rifles")
    told = game.until(lambda state: state.round == 2)
    assert told.count("activated") == 4 and "Turn 2 of 5. Bag: North 3, South 2." in told


def test_an_activation_is_movement_psychic_shooting_and_assault_in_that_order():
    game = fray([hero((10, 24), "mastery 1, smite, laspistol")], [FOES])
    game.activates("Hero")
    phases = []
    while game.state.phase != "activation" and len(phases) < 4:
        phases.append(game.state.phase)
        game.north.plays()
    assert phases == ["movement", "psychic", "shooting", "assault"]


def test_a_destroyed_unit_loses_its_token_from_the_bag_and_for_good():
    game = fray([RIFLES], [FOES])
    assert "The token of Foes comes out of the bag." in game.shoots("Rifles", "Foes", rolls=KILL)
    assert game.tokens()[1] == 1
    assert "Turn 2 of 5. Bag: North 2, South 1." in game.ends_turn()


def test_a_unit_that_has_acted_loses_the_token_beside_it():
    game = fray([RIFLES], [FOES])
    game.south.does("adjust", "Foes", "Activated")
    assert game.tokens()[1] == 1
    assert "token of Foes" not in game.shoots("Rifles", "Foes", rolls=KILL)
    assert game.tokens()[1] == 1


def test_a_typed_move_activates_its_unit():
    game = fray([RIFLES], [FOES])
    answers = {"unit": "rifles", "to": "3 south", "confirm": "yes"}
    game.apply(lambda play: game.system.act(play, play.state.seats[0], MY_MOVE, answers))
    assert 'Rifles moved 3"' in game.heard and game.asked == "hr.shoot"


def test_a_unit_is_tapped_and_moved_in_one_answer_with_its_character():
    game = fray([RIFLES, hero((8.5, 10))], [FOES])
    taps = "Hero", "With Rifles", "Towards Foes"
    assert "Hero will follow" in game.north.field(*taps).prompt
    told = game.north.plays(*taps)
    assert "Hero and Rifles activated" in told and "Rifles moved" in told and "Hero moved" in told


def test_a_joined_character_acts_with_his_squad_for_one_more_token_and_goes_with_it():
    game = fray([RIFLES, hero((8.5, 10))], [FOES])
    assert "taking 1 more token" in game.activates("Rifles", "With Hero")
    assert game.tokens() == [1, 2]
    game.north.plays("6 south")
    assert game.unit("Hero").at.y > 14
    game.north.plays("Hold fire")
    assert "Hero" in [game.state.units[unit].name for unit in game.state.acted]


def test_a_character_leaves_by_sitting_out_his_squads_activation():
    game = fray([RIFLES, hero((8.5, 10))], [FOES])
    game.activates("Rifles", "Alone")
    game.north.plays("6 south")
    game.north.plays("Hold fire")
    assert game.unit("Hero").at == (8.5, 10)
    assert game.north.options()["Hero"] == ""


def test_a_joined_character_cannot_be_picked_out():
    game = fray([RIFLES], [squad("Foes", (10, 30), 2), hero((8.5, 30))])
    with pytest.raises(Refusal, match="Hero has joined Foes"):
        game.shoots("Rifles", "Hero")


def test_a_transport_and_its_passengers_act_together_for_one_more_token():
    game = fray([RIFLES, tank((30, 10), "transport 10")], [FOES])
    game.boards("Rifles", "Tank")
    assert "Tank and Rifles activated, taking 1 more token" in game.activates("Tank", "With Rifles")
    game.north.plays("4 south")
    assert "Rifles was set up" in game.north.plays("South")
    assert game.tokens() == [1, 2]


def test_reserves_take_a_token_but_cannot_come_on_in_the_first_turn():
    game = fray([squad("Late", None, 3)], [FOES])
    assert "Late cannot come on before turn 2" in game.activates("Late")
    assert game.unit("Late").absent and "acted" in game.condition("Late")


@pytest.mark.parametrize(("roll", "arrives"), [(2, False), (3, True)])
def test_reserves_arrive_on_three_or_more_from_the_second_turn(roll, arrives):
    game = fray([squad("Late", None, 3)], [FOES])
    game.ends_turn()
    game.activates("Late")
    game.north.plays("From my table edge", rolls=[roll])
    assert (game.asked == "ed.set-down") == arrives
    if arrives:
        game.north.plays("Middle")
        assert game.unit("Late").present and game.unit("Late").at.y <= 6
        game.north.plays("Do not run")
    assert "acted" in game.condition("Late")


def test_reserves_may_be_held_back_even_in_the_fourth_turn():
    game = fray([squad("Late", None, 3)], [FOES])
    game.state.round = 4
    game.activates("Late")
    assert "Late stayed in reserve" in game.north.plays("Stay in reserve")


@pytest.mark.parametrize(
    ("dice", "outcome"),
    [
        ([5, 90], "lands on target"),
        ([1, 270, 6, 6, 1], "Late wiped out"),
        ([1, 270, 6, 6, 4], "Delayed"),
    ],
)
def test_a_deep_strike_scatters_and_may_go_wrong(dice, outcome):
    game = fray([squad("Late", None, 3, "deep strike")], [FOES])
    game.state.round = 2
    game.activates("Late")
    game.north.plays("Deep strike", rolls=[6])
    assert outcome in game.north.plays("5,20", rolls=dice)


def test_an_ordered_unit_has_its_whole_turn_and_then_the_officer_goes_on():
    troops = [hero((20, 10), "senior officer, boltgun"), RIFLES, squad("Others", (26, 10), 2)]
    game = fray([*troops, squad("Distant", (50, 10), 2)], [FOES])
    game.activates("Hero")
    game.north.plays("Stay")
    assert [*game.north.options()] == ["Rifles", "Others", NO_TOKEN, "No order"]
    assert "Rifles acted on the order, taking 1 more token" in game.north.plays(
        "Rifles", rolls=[3, 4]
    )
    assert game.tokens()[0] == 3
    game.north.plays("Stay")
    game.north.plays("Hold fire")
    assert "Others did not hear it" in game.north.plays("Others", rolls=[4, 4])
    assert (
        game.tokens()[0] == 3 and "Hero" in game.north.field().prompt and game.asked == "hr.shoot"
    )


def test_an_officer_orders_the_squad_that_he_acts_with_for_no_more_tokens():
    game = fray([RIFLES, hero((8.5, 10), "senior officer")], [FOES])
    game.activates("Rifles", "With Hero")
    game.north.plays("Stay")
    assert "Rifles obeyed" in game.north.plays("Rifles", rolls=[1, 2])
    assert game.tokens()[0] == 1 and game.waiting == ["North to shoot with Rifles"]


def test_an_order_that_does_not_move_shoot_or_assault_activates_nobody():
    game = fray([RIFLES, hero((20, 10), "voice of command")], [FOES])
    game.activates("Hero")
    game.north.plays("Stay")
    assert "Rifles obeyed" in game.north.plays(NO_TOKEN, "Rifles", rolls=[1, 2])
    assert "Rifles" in game.north.options() and game.asked == "hr.activate"


def test_an_officer_who_is_taken_off_the_table_while_asked_has_no_order_to_give():
    game = fray([RIFLES, hero((20, 10), "voice of command")], [FOES])
    game.activates("Hero")
    game.north.plays("Stay")
    game.north.does("adjust", "Hero", "Off the table")
    assert [*game.north.options()] == ["No order"]
    game.north.plays("No order")
    assert game.asked == "hr.activate"


def test_the_character_of_an_ordered_squad_may_keep_his_token():
    officer = hero((20, 10), "voice of command", "Officer")
    game = fray([RIFLES, hero((8.5, 10)), officer], [FOES])
    game.activates("Officer")
    game.north.plays("Stay")
    game.north.plays("Rifles", "Alone", rolls=[1, 2])
    assert game.condition("Rifles") == "acting" and game.condition("Hero") == ""


def test_the_opponent_applies_the_computers_warp_storm_unless_he_waives_it():
    game = fray([RIFLES], [squad("Foes", (10, 30), 1, "warp storm")])
    game.south.plays()
    game.state.seats[1].computer = True
    assert "Warp Storm roll of South" in game.ends_turn()
    assert game.waiting == ["North to apply the Warp Storm"]
    assert "A token for" in game.obeys({"storm": "skip"})


def test_the_warp_storm_comes_before_the_first_token():
    game = fray([RIFLES], [FOES], rolls=[3, 5], faction="Chaos Daemons: Codex")
    assert "Warp Storm roll of North is 8" in game.heard and "A token" not in game.heard
    assert game.waiting == ["North to apply the Warp Storm"]
    assert "A token for North" in game.north.plays()


def kill(game, name):
    return game.north.does("adjust", name, "Models left", 0)


def test_both_sides_can_draw_first_blood_in_the_first_turn_once_each():
    game = fray([RIFLES], [FOES, squad("More", (30, 30))])
    for name in ("Foes", "Rifles", "More"):
        kill(game, name)
    assert [game.state.score(side) for side in (0, 1)] == [1, 1]


def test_after_the_first_turn_only_the_first_kill_is_first_blood():
    game = fray([RIFLES], [FOES])
    game.ends_turn()
    kill(game, "Foes")
    kill(game, "Rifles")
    assert [game.state.score(side) for side in (0, 1)] == [1, 0]


def test_objectives_are_scored_as_each_turn_ends_unless_they_are_contested():
    game = fray([RIFLES], [FOES, squad("Near", (16, 10))], objectives=[(9, 10), (14.5, 10)])
    told = game.ends_turn()
    assert "Holding A in turn 1: North scored 1 VP" in told and game.state.score(1) == 0


def test_a_deep_strike_into_difficult_ground_is_dangerous():
    game = fray([squad("Late", None, 3, "deep strike")], [FOES], terrain=[piece("Ruins", 30, 20)])
    game.state.round = 2
    game.activates("Late")
    game.north.plays("Deep strike", rolls=[6])
    told = game.north.plays("30,20", rolls=[5, 90, 1, 2, 3, 1])
    assert "in dangerous terrain" in told and game.unit("Late").models == 2


@pytest.mark.parametrize(("y", "offered"), [(12.05, False), (13, True)])
def test_no_move_is_offered_towards_an_enemy_that_is_as_near_as_can_be(y, offered):
    game = fray([squad("Rifles", (10, 10))], [squad("Foes", (10, y))])
    game.activates("Rifles")
    labels = [option.label for option in game.north.field().offered]
    assert ("Towards Foes" in labels) == offered


def test_a_preview_says_why_a_move_stops_short():
    friends = [tank((10, 16)), tank((7, 16), name="Left"), tank((13, 16), name="Right")]
    game = fray([squad("Rifles", (10, 10)), *friends], [FOES])
    game.activates("Rifles")
    assert "no room for it further on" in game.north.field("Towards Foes").prompt

import pytest

from bot.games.dark_millennium import battle as piles
from bot.games.dark_millennium.psychic.psykers import Psyker
from bot.refusal import Refusal
from bot.tabletop.movement.marching import is_coherent
from tests.games.dark_millennium import support
from tests.games.dark_millennium.measured.fighting import (
    ONE_TURN,
    blue,
    fight,
    holding,
    men,
    play_out,
    red,
    report,
    until_asked,
)
from tests.games.dark_millennium.measured.support import Table, Troops, piece, table


@pytest.fixture(params=["measured", "own"])
def game(request):
    if request.param == "own":
        return support.battle()
    return table([men("Guardians", (30, 10), 10)], [men("Captain", (30, 40), stats={"W": 3})])


def adjust(game, *answers):
    game.south.does("adjust", *answers, rolls=[])
    assert game.said.startswith("✏️ South")


def test_models_fall_and_return(game):
    adjust(game, "Guardians", "Models left", 4)
    assert game.unit("Guardians").condition == "4 of 10"

    adjust(game, "Guardians", "Models left", 9)
    assert len({model.at for model in game.unit("Guardians").living}) == 9


@pytest.mark.parametrize("state", ["broken", "shaken", "hidden", "wounded"])
def test_a_state_is_set_and_lifted(game, state):
    adjust(game, "Captain", state)
    assert game.unit("Captain").condition == state

    adjust(game, "Captain", f"No longer {state}")
    assert not game.unit("Captain").condition


def test_a_unit_leaves_the_table_and_is_put_back_anywhere_facing_any_way(game):
    adjust(game, "Captain", "Off the table")
    assert game.unit("Captain") not in game.state.on_table()

    adjust(game, "Captain", "Place and facing", "5, 24 facing east")
    captain = game.unit("Captain")
    assert (captain.present, captain.at, captain.facing) == (True, (5, 24), 90)

    adjust(game, "Captain", "Place and facing", "facing west")
    assert (game.unit("Captain").at, game.unit("Captain").facing) == ((5, 24), 270)


def test_a_characteristic_and_wounds(game):
    adjust(game, "Captain", "A characteristic", "W", 5)
    adjust(game, "Captain", "Wounds left", 4)

    assert (game.unit("Captain").members[0].wounds, game.unit("Captain").hurt) == (4, True)


def test_victory_points(game):
    adjust(game, "Victory points of North", "+3")
    adjust(game, "Victory points of North", "-1")

    assert game.north.score == 2
    assert "Adjusted by the players: +2" in report(game, "score")


def test_the_number_of_turns(game):
    adjust(game, "Number of turns", 1)
    play_out(game)

    assert game.state.turn == 1


def test_a_new_characteristic_and_weapon_are_used_in_the_next_fight():
    game = table([red(weapons=["sword", "sword"])], [blue()])
    adjust(game, "Red", "A characteristic", "WS", 5)
    adjust(game, "Red", "A weapon", "Drop the Sword")
    adjust(game, "Red", "A weapon", "Add one", "power fist")
    said = fight(game, 2, 2, 3, 1)

    assert "Red [2 2] 7" in said and "To wound 2+" in said


def test_an_unknown_weapon_is_refused_by_name():
    with pytest.raises(Refusal, match="No weapon is called “banana”"):
        adjust(table([red()], [blue()]), "Red", "A weapon", "Add one", "banana")


def test_a_unit_moves_again_and_shoots_with_the_players_modifier():
    game = table([red(at=(30, 5), weapons=["lasgun"], stats={"BS": 3})], [blue(at=(30, 30))])
    for _ in range(2):
        game.north.plays("Red", "4 south", "Move")
        adjust(game, "Red", "May act again")
    adjust(game, "Red", "Modifier to hit", "-2")
    fight(game)
    game.north.plays("Red", "Blue", rolls=[5])

    assert game.spots("Red") == [(30, 13)] and "6+" in game.said


def test_overwatch():
    game = table([red(at=(30, 10))], [blue(at=(30, 30), weapons=["lasgun"])])
    adjust(game, "Blue", "On overwatch")
    game.north.plays("Red", "4 south", "Move")

    assert game.waiting[0].startswith("South")


def test_a_condition_is_imposed_and_lifted():
    game = table([red(at=(30, 10))], [blue()])
    adjust(game, "Red", "condition", "Pinned")
    with pytest.raises(Refusal, match="pinned"):
        game.north.plays("Red", "4 south", "Move")

    adjust(game, "Red", "condition", "No longer pinned")
    game.north.plays("Red", "4 south", "Move")
    assert game.spots("Red") == [(30, 14)]


@pytest.mark.parametrize(
    "task",
    [
        "get ready for hand-to-hand",
        "follow up",
        "accept the losses",
        "cast or pass",
        "let the enemy rally",
        "North to rally",
        "end the battle",
    ],
)
def test_the_game_goes_on_whatever_is_adjusted_while_a_question_is_open(task):
    psyker = Psyker(kind="librarian", mastery=1, weapon="force-axe")
    north = [red(weapons=["force-axe"], psyker=psyker), men("Cowards", (30, 8), 4)]
    woods = [piece("woods", 32, 8, 12, 6)]
    game = holding(north, [blue()], ["ambush"], ["delayed"], terrain=woods, settings=ONE_TURN)
    game.arrange(piles.stored_force(game.unit("Red")), ["force"], piles.WARP_DECK)
    adjust(game, "Cowards", "Broken")
    game.script.rolls(4, 3, *[5] * 30)
    saved = until_asked(game, task).state.model_dump_json()

    for change in ("Red", "models", 0), ("Red", "off"), ("Blue", "models", 1), ("Cowards", "off"):
        game = Table(saved)
        waiting = game.waiting
        adjust(game, *change)
        assert game.waiting == waiting
        play_out(game)
        assert " VP to " in game.said


def test_a_model_with_only_its_squads_name_is_one_of_it():
    game = table(
        [Troops("Guardsman", "guardsman", (30, 10), 2)], [Troops("Ork", "ork-boy", (9, 40))]
    )

    assert game.state.name_of(game.unit("Guardsman").members[0]) == "Guardsman (one model)"


def test_a_model_that_returns_leaves_the_others_in_their_fight():
    game = table([red(5)], [blue(5)])
    adjust(game, "Red", "Models left", 3)
    fighting = game.spots("Red")
    adjust(game, "Red", "Models left", 5)

    assert game.spots("Red")[:3] == fighting
    assert is_coherent(game.unit("Red").living, 2)


def test_a_unit_that_may_act_again_is_off_overwatch():
    game = table([red(weapons=["lasgun"])], [blue(at=(30, 30))])
    game.north.plays("Red", "Overwatch")
    adjust(game, "Red", "May act again")
    game.north.plays("End movement")

    assert "Red" in game.north.options()


def test_wounds_left_follow_the_characteristic():
    game = table([red(2)], [blue(at=(30, 30))])
    adjust(game, "Red", "A characteristic", "W", 3)
    assert game.wounds("Red") == [3, 3]

    adjust(game, "Red", "A characteristic", "W", 2)
    assert game.wounds("Red") == [2, 2]


def test_a_unit_is_measured_to_with_or_without_its_article():
    game = table([red(3)], [blue(3, at=(30, 30))])
    bare, the = (game.north.field("Red", to, ticket="measure") for to in ("Blue", "the Blue"))

    assert the.prompt == bare.prompt


def test_a_zone_that_is_too_deep_for_its_own_edge_says_so():
    game = table([red()], [blue()])
    with pytest.raises(Refusal, match="would overlap"):
        game.south.does("terrain", "Change a zone", "North", 72, 40, "On its own edge", "yes")


def test_a_unit_is_put_into_base_contact_from_afar_and_fights_with_no_charge_bonus():
    game = table([red(at=(5, 5))], [blue(at=(60, 40))], [piece("building", 30, 22, 8, 8)])
    adjust(game, "Red", "Into base contact", "Blue")

    assert "Red [2] 5 v Blue [2] 5, a stand-off" in fight(game, 2, 2)


def test_terrain_that_is_added_or_moved_to_the_edge_stays_on_the_table():
    game = table([red()], [blue()])
    game.south.does("terrain", "Add terrain", "woods", 10, 6, "1,1", "yes")
    assert game.state.ground.terrain[0].centre == (5, 3)

    game.south.does("terrain", "Move something", "woods", "72,48", "yes")
    assert game.state.ground.terrain[0].centre == (67, 45) and "to L8" in game.said

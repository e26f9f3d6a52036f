import pytest

from bot.refusal import Refusal
from bot.tabletop.geometry import apart
from tests.games.dark_millennium.measured.fighting import men
from tests.games.dark_millennium.measured.support import Troops, mustered, table

RHINO = Troops("Rhino", "rhino", (32, 15), weapons=())
SQUAD = men("Squad", (30, 10), 4)
ENEMY = men("Enemy", (60, 44))


def aboard():
    game = table([SQUAD, RHINO], [ENEMY])
    game.north.plays("Squad", "Embark on Rhino", "Embark")
    return game


def next_turn(game):
    return game.until_phase("movement", side=1).until_phase("movement")


def test_a_squad_rides_along_and_gets_out_where_its_transport_has_gone():
    game = aboard()
    game.north.plays("Rhino", "10 south", "yes")

    assert game.state.condition(game.unit("Rhino")) == "4 aboard"
    with pytest.raises(Refusal, match="Squad has had its orders"):
        game.north.plays("Squad")
    assert next_turn(game).north.options()["Squad"] == "aboard Rhino"
    game.north.plays("Squad", "32,28", "yes")
    assert "Squad got out of Rhino" in game.said
    assert apart(game.unit("Squad").living, game.unit("Rhino").living) < 4
    assert game.state.condition(game.unit("Rhino")) == ""


def test_getting_out_is_a_tap_on_any_side_of_the_hull():
    game = next_turn(aboard())
    asked, preview = game.north.field("Squad"), game.north.field("Squad", "South").sketch()

    assert "get out?" in asked.prompt
    assert [option.label for option in asked.offered][:4] == ["West", "East", "North", "South"]
    assert not any(token.condition for token in preview.tokens)
    game.north.plays("Squad", "Stay aboard")
    assert "Squad stayed aboard." in game.said


def test_nobody_gets_out_at_fast_speed_or_far_from_the_hull():
    game = next_turn(aboard())
    with pytest.raises(Refusal, match="outside the area open to Squad"):
        game.north.plays("Squad", "32,30")
    game.north.plays("Rhino", "speed 24 south", "yes")

    with pytest.raises(Refusal, match="Rhino is going too fast"):
        game.north.plays("Squad")


@pytest.mark.parametrize(("count", "fits"), [(5, True), (6, False)])
def test_a_terminator_takes_two_places(count, fits):
    game = table([men("Squad", (28, 11), count, traits=("terminator",)), RHINO], [ENEMY])

    assert ("Embark on Rhino" in game.north.options("Squad")) == fits


def test_passengers_bail_out_of_a_wreck_and_test_for_their_losses():
    game = aboard()
    game.north.does("adjust", "Rhino", "Models left", 0, rolls=[4, 3, 6, 5])
    assert game.unit("Squad").present
    assert game.wounds("Squad") == [1, 0, 1, 1]

    game.north.plays("End movement", rolls=[1, 2])
    assert "Squad tested for losses" in game.said


def test_the_passengers_of_a_transport_wrecked_in_play_bail_out_as_the_phase_ends():
    game = aboard()
    game.unit("Rhino").models = 0
    game.north.plays("End movement", rolls=[4, 4, 4, 4])

    assert "Squad bailed out" in game.said


def test_a_squad_can_start_aboard_and_is_not_called_in_as_a_reserve():
    game = mustered([SQUAD, RHINO], [ENEMY], factions=("orks", "eldar"), settings=[("Turns", 1)])
    game.start().until("deploy").north.plays("Load Rhino", "Squad")

    assert game.north.options()["Squad"] == "aboard Rhino"
    while not game.state.finished:
        game.awaited.takes_the_default()
    assert game.state.passengers(game.unit("Rhino")) == [game.unit("Squad")]


def test_shaken_marines_do_not_advance_to_embark():
    game = table([SQUAD, Troops("Rhino", "rhino", (32, 17))], [ENEMY])
    game.unit("Squad").shaken = True

    with pytest.raises(Refusal, match="cannot move towards the enemy"):
        game.north.plays("Squad", "Embark on Rhino")


def test_embarking_warns_that_it_bars_a_charge():
    game = table([SQUAD, RHINO, men("Chargers", (60, 40))], [ENEMY])

    assert "too late to charge with" in game.north.field("Squad", "Embark on Rhino").prompt


def test_a_passenger_can_be_kept_in_reserve_instead():
    game = mustered([SQUAD, RHINO], [ENEMY]).start().until("deploy")
    game.south.plays("Deployed")
    game.north.plays("Load Rhino…", "Squad")
    game.north.plays("Squad", "Keep in reserve")

    assert game.north.options()["Squad"] == "off the table"


def test_troops_who_bail_out_in_their_own_turn_have_moved():
    gunner = men("Squad", (30, 10), weapons=["lascannon"])
    game = table([gunner, RHINO], [men("Enemy", (32, 40))])
    game.north.plays("Squad", "Embark on Rhino", "Embark")
    next_turn(game).unit("Rhino").models = 0
    game.north.plays("End movement", rolls=[6])

    assert game.waiting == ["South to move"]


def test_a_squad_beside_its_transport_embarks_without_a_move():
    game = table([men("Squad", (31, 12), 2), RHINO, men("Chargers", (60, 40))], [ENEMY])
    game.north.plays("Squad", "Embark on Rhino", "Embark")

    assert game.said == "Squad embarked on Rhino."
    assert "Charge Enemy" in game.north.options("Chargers")

import pytest

from tests.games.dark_millennium.measured.fighting import FAIL, PASS, blue, men, red
from tests.games.dark_millennium.measured.support import table

NEAR = (30, 26)
RESERVE = men("Reserve", (60, 44))
FLIGHT = [3, 3]


@pytest.mark.parametrize(("dice", "y"), [(PASS, 25), (FAIL, 20)])
def test_it_takes_a_test_to_charge_a_daemon(dice, y):
    game = table([red()], [blue(at=NEAR, traits=("daemon",))])
    assert "must pass a Leadership test" in game.north.field("Red", "charge Blue").prompt
    game.north.plays("Red", "charge Blue", "Charge", rolls=dice)

    assert game.spots("Red")[0].y == pytest.approx(y, abs=0.2)


@pytest.mark.parametrize("trait", ["fear", "fearless"])
def test_the_frightening_and_the_fearless_need_no_test(trait):
    game = table([red(traits=(trait,))], [blue(at=NEAR, traits=("fear",))])
    game.north.plays("Red", "charge Blue", "Charge", rolls=[])

    assert "Red charged Blue" in game.said


def test_a_unit_that_fails_against_a_fearsome_charge_fights_at_half_skill():
    game = table([red(traits=("fear",))], [blue(at=NEAR)])
    game.north.plays("Red", "charge Blue", "Charge", rolls=FAIL)
    game.north.plays("End movement", rolls=[2, 4])

    assert "Red [2] + WS3 + 1 = 6 v Blue [4] + WS2 = 6" in game.said


def test_terror_breaks_those_near_it_as_their_turn_starts_and_they_flee_only_once():
    game = table([red(traits=("terror",))], [blue(2, at=NEAR), RESERVE])
    game.north.plays("End movement", rolls=[*FAIL, *FLIGHT])

    assert "Blue tested for terror" in game.said
    assert game.unit("Blue").broken
    assert game.said.count("Blue fled") == 1


def test_a_unit_tests_for_terror_once_in_a_battle_and_after_that_for_fear():
    game = table([red(traits=("terror",))], [blue(2, at=NEAR)])
    game.north.plays("End movement", rolls=PASS)
    game.south.plays("End movement", rolls=[])
    game.north.plays("Red", "charge Blue", "Charge", rolls=PASS)

    assert "Blue tested for fear" in game.said


@pytest.mark.parametrize(("troop", "broken"), [("guardsman", True), ("space-marine", False)])
def test_fear_breaks_the_outnumbered_but_only_shakes_marines(troop, broken):
    game = table([red(2, traits=("fear",))], [blue(at=NEAR, troop=troop, stats={"T": 9})])
    game.script.rolls(*FAIL)
    game.north.plays("Red", "charge Blue", "Charge")

    assert (game.unit("Blue").broken, game.unit("Blue").shaken) == (broken, not broken)

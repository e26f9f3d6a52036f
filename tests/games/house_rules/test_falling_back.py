import pytest

from bot.games.house_rules.movement.falling_back import FallBack
from bot.tabletop.geometry import apart
from tests.games.house_rules.support import fray, squad

RUNNER = squad("Runner", (20, 24))


def falls_back(game, *dice):
    game.apply(FallBack(units=[game.unit("Runner").id]).run, rolls=dice)
    return game.heard


def cordon(*sides):
    """Ranks of North's troops along these sides of the runner, too far off to be fighting it."""
    ends = {
        "north": [(17, 21), (23, 21)],
        "south": [(17, 27), (23, 27)],
        "west": [(17, 22.1), (17, 25.9)],
        "east": [(23, 22.1), (23, 25.9)],
    }
    game = fray([squad(side.title(), ends[side][0], 2) for side in sides], [RUNNER])
    for side in sides:
        game.place(side.title(), *ends[side])
    return game


@pytest.mark.parametrize("sides", [("south", "west", "east", "north"), ("south", "west", "east")])
def test_a_unit_that_could_only_double_back_is_trapped_and_destroyed(sides):
    game = cordon(*sides)
    assert "Runner had no way out, and was trapped" in falls_back(game, 3, 3)
    assert not game.unit("Runner").alive


def test_a_unit_goes_round_what_is_in_its_way():
    game = cordon("south", "west", "north")
    assert 'Runner fell back 6"' in falls_back(game, 3, 3)
    assert game.unit("Runner").at.x > 23


def test_a_unit_runs_through_those_that_it_fought_and_on_until_it_is_clear():
    game = fray([squad("Ring", (20, 25), 4)], [RUNNER])
    game.place("Ring", (20, 25), (20, 23), (19, 24), (21, 24))
    assert "Runner fell back" in falls_back(game, 1, 1)
    runner = game.unit("Runner")
    assert runner.at.y > 26 and apart(runner.living, game.unit("Ring").living) > 1


def test_a_unit_that_reaches_its_edge_is_lost():
    game = fray([], [squad("Runner", (20, 44))])
    assert "Runner ran off the table" in falls_back(game, 2, 2)
    assert not game.unit("Runner").alive

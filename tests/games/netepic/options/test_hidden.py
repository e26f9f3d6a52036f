"""Deployment behind a screen, and by counters with dummies."""

import pytest

from bot.games.netepic.hidden import counters
from bot.games.netepic.system import NETEPIC
from bot.refusal import Refusal
from tests.games.netepic.support import TANK, UNARMED, Troops, mustered


def begun(way, race="Eldar", companies=1, **terms):
    """North is first."""
    north = [Troops(f"A{n or ''}", UNARMED, 0, kind="company") for n in range(companies)]
    game = mustered([*north, Troops("B", TANK, 0)], [Troops("X", UNARMED, 0)], [way], **terms)
    game.state.forces[1].race = race
    game.apply(NETEPIC.begin, [1, 6] if game.state.measured else None)
    return game


def seen_by_south(game):
    view, seat = game.state.view(1), game.state.seats[1]
    reports = [report.write(view, seat) for report in NETEPIC.reports.values()]
    return game.south.heard, view.model_dump_json(), view.scene(), reports


def test_nothing_shows_from_behind_the_screen_until_both_have_deployed():
    games = [begun("screen-deployment") for _ in range(2)]
    games[0].north.plays("A", "50,12")
    games[1].north.plays("B", "Aboard, or in reserve", "A", "140,20")
    assert seen_by_south(games[0]) == seen_by_south(games[1])
    for game in games:
        game.south.plays()
    assert [game.unit("A").at for game in games] == [(50, 12), (140, 20)]
    assert [game.unit("B").absent for game in games] == [False, True]


def test_no_base_behind_the_screen_overhangs_the_zone():
    game = begun("screen-deployment")
    depth = game.state.ground.zones[0].depth
    game.north.plays("B", f"50,{depth}")
    game.south.plays()

    assert max(m.at.y + m.radius for m in game.unit("B").living) == pytest.approx(depth, abs=0.01)


def test_a_place_outside_the_zone_is_refused():
    with pytest.raises(Refusal, match="outside your deployment zone"):
        begun("screen-deployment").north.plays("A", "90,60")


@pytest.mark.parametrize(
    ("race", "dummies"), [("Eldar", 6), ("Orks", 1), ("Space Marines", 3), ("Tyranids", 3)]
)
def test_dummies_go_by_race(race, dummies):
    assert counters.dummies(begun("dummy-cards", race, 3).state, 0) == dummies


def test_tyranids_count_command_points_and_plain_counters_have_no_dummies():
    game = begun("dummy-cards", "Tyranids", settings={"dummy-cards": {"command_points": 9}})
    assert counters.dummies(game.state, 0) == 2
    assert list(begun("counter-deployment").north.options())[:-1] == ["A", "B"]


def test_a_dummy_looks_like_a_card_until_all_are_turned_up():
    games = [begun("dummy-cards") for _ in range(2)]
    games[0].north.plays("A", "50,12")
    games[1].north.plays("company-0", "50,12")
    assert "Company 1 at D1" in games[0].south.heard
    assert seen_by_south(games[0]) == seen_by_south(games[1])
    for game in games:
        game.south.plays("X", "Middle")
        game.north.plays()
    assert [game.unit("A").at == (50, 12) for game in games] == [True, False]
    assert "Company 1: Dummy" in games[1].heard and not games[1].state.counters


def test_on_the_own_table_the_bot_numbers_the_counters_in_secret():
    game = begun("dummy-cards", mode="own")
    legend = game.north.field().prompt
    assert legend.count("Dummy") == 2 and "Company" not in game.south.heard
    game.north.plays()
    game.south.plays()
    assert legend.rpartition("\n")[0] in game.south.heard and game.unit("A").present

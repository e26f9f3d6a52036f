"""On the players' own table the bot keeps orders, dice, break points and the score."""

import pytest

from bot.engine.scene import Marker, Point
from bot.games.netepic.tables import table_of
from bot.games.netepic.turn import victory
from tests.games.netepic.support import (
    CANNON,
    FLIER,
    GUN,
    INFANTRY,
    RIFLE,
    TANK,
    UNARMED,
    Troops,
    battle,
    like,
)

NOWHERE = (0, 0)


def own(north, south, order="advance", **terms):
    sides = [Troops("A", north, NOWHERE, 3, order)], [Troops("X", south, NOWHERE, 3)]
    return battle(*sides, mode="own", **terms)


def test_a_move_is_told_its_length_and_a_shot_takes_three_taps():
    game = own(INFANTRY, UNARMED)
    assert "moves up to 10 cm" in game.north.field("A").prompt
    game.north.plays("A", "Moved")
    game.until("ne.fire").north.plays("A", "X", "In cover", rolls=[6, 5, 6])
    assert game.unit("X").models == 1


def test_a_shot_can_be_told_its_range_firers_armour_and_modifier():
    game = own(like(TANK, weapons=(CANNON, RIFLE)), TANK).until("ne.fire")
    typed = ("Within 75 cm", "More to say…", "In the open", 1, "Rear", "-1")
    game.north.plays("A", "X", *typed, rolls=[5, 5])
    assert "Cannon on 5+ (by hand -1)" in game.heard and game.unit("X").models == 2


def test_a_charge_is_fought_with_the_stands_that_reached_and_lasts_until_one_leaves():
    game = own(UNARMED, UNARMED, "charge", agreed=["countercharge"])
    game.north.plays("A", "Charge X", 2, 1)
    game.south.plays("Countercharge", 1)
    game.south.plays(rolls=[1, 1, 1, 1, 1, 1, 2, 1, 1, 2, 1, 1, 1, 1])
    assert game.heard.count(") v ") == 3 and game.unit("X").models == 2
    game.give_orders().north.does("adjust", "A", "Out of close combat")
    assert not game.state.contacts


def test_a_barrage_scatters_and_then_asks_who_is_under_it():
    game = own(GUN, UNARMED, "first fire").until("ne.fire")
    assert game.north.options("A")["Indirect: X"] == "within 150 cm, if a friend spots it"
    game.north.plays("A", "Indirect: X", rolls=[1, 90, 2, 3])
    assert "scatters 5 cm →" in game.heard
    game.north.plays("X", 2, "In the open", rolls=[4, 3])
    assert game.unit("X").models == 2


def test_the_players_say_who_holds_the_objectives():
    markers = [Marker(kind="objective", at=Point(x, 60), label=f"O{x}") for x in (30, 60, 90)]
    game = own(UNARMED, UNARMED, objectives=markers).until("ne.claim")
    game.north.plays("Yes", "O30,O60", "O90")
    assert [victory.score(game.state, side) for side in (0, 1)] == [10, 5]


@pytest.mark.parametrize(("again", "engaged"), [(0, 4), (1, 3), (2, 2)])
def test_a_second_charge_is_asked_whether_it_meets_the_same_stands(again, engaged):
    north = [Troops(name, UNARMED, NOWHERE, 2, "charge") for name in "AB"]
    game = battle(
        [*north, Troops("C", UNARMED, NOWHERE)], [Troops("X", UNARMED, NOWHERE, 4)], mode="own"
    )
    game.north.plays("A", "Charge X", 2, 2)
    game.south.plays()
    game.north.plays("B", "Charge X", 2, 2, again)
    assert len({foe for _, foe in game.state.contacts}) == engaged


def test_a_countercharge_joins_the_chargers_that_reached():
    game = own(UNARMED, UNARMED, "charge", agreed=["countercharge"])
    game.north.plays("A", "Charge X", 1, 1)
    game.south.plays("Countercharge", 2)
    assert [one for one, _ in table_of(game.state).contacts] == game.unit("A").living[-1:] * 3


def test_nobody_countercharges_once_snap_fire_has_killed_all_who_reached():
    north, south = (
        Troops("A", UNARMED, NOWHERE, 3, "charge"),
        Troops("X", INFANTRY, NOWHERE, 3, "first fire"),
    )
    game = battle([north], [south], mode="own", agreed=["countercharge"])
    game.north.plays("A", "Charge X", 1, 1)
    assert game.south.options()["X"] == "range 50 cm"
    game.south.plays("X", "In the open", rolls=[6, 1, 1])
    assert (game.asked, game.state.turn) == ("ne.give-orders", 2)


def test_a_detachment_on_fall_back_does_not_countercharge():
    game = own(UNARMED, UNARMED, "charge", agreed=["countercharge"])
    game.south.does("adjust", "X", "Orders", "Fall back")
    game.north.plays("A", "Charge X", 1, 1)
    assert game.asked == "ne.activate"


@pytest.mark.parametrize(
    ("screened", "rolls", "left"), [("Yes", [5, 1, 1, 3], 3), ("No", [5, 1, 1], 2)]
)
def test_a_sniper_rolls_to_pick_out_an_hq_that_the_player_says_is_screened(screened, rolls, left):
    game = own(like(INFANTRY, abilities=("sniper",)), like(UNARMED, abilities=("hq",)))
    assert "is safe" not in game.until("ne.fire").north.field("A", "X").prompt
    game.north.plays("A", "X", "In the open", screened, rolls=rolls)
    assert game.unit("X").models == left


@pytest.mark.parametrize(("firer", "target"), [(GUN, TANK), (INFANTRY, FLIER)])
def test_cover_is_not_asked_before_a_barrage_or_for_a_flier(firer, target):
    game = own(firer, target).until("ne.fire")
    assert list(game.north.options("A", "X")) == ["More to say…", "Fire"]


def test_a_barrage_is_not_asked_for_what_it_would_ignore():
    game = own(GUN, TANK).until("ne.fire")
    assert game.north.field("A", "X", "More to say…", 2) is None

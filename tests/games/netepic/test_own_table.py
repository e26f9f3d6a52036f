"""On the players' own table the bot keeps orders, dice, break points and the score."""

from bot.engine.scene import Marker, Point
from bot.games.netepic.turn import victory
from tests.games.netepic.support import (
    CANNON,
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
    game.south.plays(rolls=[1, 1, 1, 1, 1, 1, 2, 1, 1, 1, 1, 1, 1])
    assert game.heard.count(") v ") == 3 and game.unit("X").models == 2
    game.give_orders().north.does("adjust", "A", "Out of close combat")
    assert not game.state.contacts


def test_a_barrage_scatters_and_then_asks_who_is_under_it():
    game = own(GUN, UNARMED, "first fire").until("ne.fire")
    game.north.plays("A", "Indirect: X", rolls=[1, 90, 2, 3])
    assert "scatters 5 cm →" in game.heard
    game.north.plays("X", 2, "In the open", rolls=[4, 3])
    assert game.unit("X").models == 2


def test_the_players_say_who_holds_the_objectives():
    markers = [Marker(kind="objective", at=Point(x, 60), label=f"O{x}") for x in (30, 60, 90)]
    game = own(UNARMED, UNARMED, objectives=markers).until("ne.claim")
    game.north.plays("Yes", "O30,O60", "O90")
    assert [victory.score(game.state, side) for side in (0, 1)] == [10, 5]

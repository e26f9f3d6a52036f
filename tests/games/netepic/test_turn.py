"""Orders, initiative, activations and transports."""

from random import Random

import pytest

from bot.engine.trials.secrecy import redeal
from bot.games.netepic.armies.cards import Card, Detachment, Stands
from bot.games.netepic.records import Mark
from bot.games.netepic.system import NETEPIC
from bot.games.netepic.turn import orders
from bot.refusal import Refusal
from tests.games.netepic.support import (
    CARRIER,
    INFANTRY,
    TANK,
    UNARMED,
    Troops,
    battle,
    deployed,
    like,
    mustered,
)

FAR = Troops("Orks", UNARMED, (150, 110))


def platoon(at, order="advance"):
    troops = Detachment(name="Riders", lines=(Stands(stand=INFANTRY, count=4),))
    carriers = Detachment(name="Carriers", lines=(Stands(stand=CARRIER, count=2),))
    card = Card(name="Platoon", cost=200, break_point=6, vp=2, detachments=(troops, carriers))
    return Troops("Riders", None, at, order=order, card=card)


def reported(game, player, report):
    seat = game.state.seats[player.side]
    return str(NETEPIC.reports[report].write(game.state.view(player.side), seat))


def test_both_sides_seal_orders_at_once_and_see_only_their_own():
    game = deployed([Troops("A", INFANTRY, (20, 20)), Troops("B", INFANTRY, (40, 20))], [FAR])
    assert len(game.state.decisions) == 2
    game.north.plays("A", "B", "Seal the orders")
    assert game.south.heard == "North sealed the orders."
    assert "First Fire⟧: A" in reported(game, game.north, "hand")
    assert "Charge⟧: B" in reported(game, game.north, "hand")
    assert orders.known_order(game.state.view(1), game.unit("A")) == "sealed"
    assert "First Fire" not in reported(game, game.north, "status")


def test_a_twin_has_other_orders():
    game, seen = battle([Troops("A", INFANTRY, (20, 20))], [FAR]), set()
    for seed in range(12):
        redeal(game.state, 1, (), Random(seed), 1)
        seen.add(orders.known_order(game.state, game.unit("A")))
    assert seen == {"first fire", "advance", "charge"}


def test_a_large_army_is_ordered_a_menu_at_a_time():
    game = deployed([Troops(f"N{n}", UNARMED, (5 * n + 3, 5)) for n in range(27)], [FAR])
    assert len(game.north.options()) == 25
    assert list(game.north.options("")) == ["N25", "N26"]


def test_a_tie_for_initiative_goes_to_whoever_lacked_it():
    game = battle([Troops("A", UNARMED, (20, 20))], [FAR]).until("ne.give-orders")
    game.north.plays()
    game.south.plays(rolls=[4, 4])
    assert "A tie goes to the side that did not have it." in game.heard
    game.south.plays("They do")
    assert (game.state.initiative, game.awaited) == (1, game.north)


def test_sides_alternate_and_each_activation_turns_up_one_counter():
    north = [Troops(name, UNARMED, (x, 20)) for name, x in (("A", 20), ("B", 40), ("C", 60))]
    game = battle(north, [FAR])
    game.north.plays("A", "Stay")
    assert [game.troops(name).order for name in "ABC"] == ["advance", "sealed", "sealed"]
    game.south.plays("Orks", "Stay")
    with pytest.raises(Refusal, match="has been activated"):
        game.north.plays("A")
    game.north.plays("B", "Stay")
    game.north.plays("All the rest stay")
    assert "Advance: C" in game.south.heard and game.state.turn == 2


@pytest.mark.parametrize(
    ("stand", "order", "moved"),
    [
        (UNARMED, "advance", 10),
        (UNARMED, "charge", 20),
        (like(UNARMED, traits=("command",)), "", 20),
    ],
)
def test_an_order_sets_how_far_a_detachment_goes(stand, order, moved):
    game = battle([Troops("A", stand, (20, 20), 2, order)], [FAR])
    game.north.plays("A", "south")
    assert game.unit("A").at.y == 20 + moved


def test_first_fire_does_not_move():
    game = battle([Troops("A", INFANTRY, (20, 20), order="first fire")], [FAR])
    assert game.north.field("A") is None


def test_only_a_charge_enters_close_combat_and_it_pins_by_size():
    south = [Troops("Tank", TANK, (20, 30)), Troops("Foot", UNARMED, (60, 30))]
    north = [Troops("Slow", UNARMED, (30, 30))]
    north += (Troops(name, UNARMED, (x, 20), order="charge") for name, x in (("A", 20), ("B", 60)))
    game = battle([*north], south)
    with pytest.raises(Refusal, match="needs Charge orders"):
        game.north.plays("Slow", "charge Tank")
    game.north.plays("B", "Charge Foot")
    game.until("ne.activate")
    with pytest.raises(Refusal, match="cannot move"):
        game.south.plays("Foot", "5 south")
    game.south.plays("Foot", "Stay")
    game.north.plays("A", "Charge Tank")
    game.until("ne.activate").south.plays("Tank", "10 south")
    assert game.unit("Tank").at.y == 40


def test_marks_change_a_move_until_the_turn_ends():
    game = battle([Troops("A", UNARMED, (20, 20))], [FAR])
    game.state.mark(game.unit("A"), Mark(source="mud", stat="move", times=0.5))
    game.north.plays("A", "south")
    assert game.unit("A").at.y == 25
    assert not game.until("ne.give-orders").troops("A").marks


def test_troops_ride_and_get_out_with_what_is_left_of_their_move():
    game = deployed([platoon((60, 20))], [FAR]).give_orders(Riders="charge")
    assert game.unit("Riders").absent
    game.north.plays("Carriers", "12.5 south")
    game.south.plays()
    assert game.north.options("Riders")["Get out"] == "5 cm left to move"
    game.north.plays("Riders", "Get out")
    start = game.unit("Riders").at
    assert abs(start.y - 32.5) < 6
    game.north.plays("east")
    assert 0 < game.unit("Riders").at.x - start.x <= 5.01


def test_troops_board_a_transport_in_reach_that_has_room():
    north = [Troops("A", UNARMED, (20, 20), 2), Troops("B", UNARMED, (20, 28))]
    game = battle([*north, Troops("Van", CARRIER, (21, 24))], [FAR])
    game.north.plays("A", "Board Van")
    game.south.plays()
    assert game.unit("A").absent and "Board Van" not in game.north.options("B")


def test_stands_die_with_their_transport():
    game = battle([Troops("Tank", TANK, (60, 40))], [platoon((60, 80))]).until("ne.fire")
    game.north.plays("Tank", "Carriers", rolls=[6, 1])
    assert (game.unit("Carriers").models, game.unit("Riders").models) == (1, 2)


def test_a_reserve_comes_on_from_its_own_edge():
    game = battle([Troops("A", UNARMED, (20, 20))], [FAR])
    game.north.does("adjust", "A", "Off the table")
    with pytest.raises(Refusal, match="outside the area"):
        game.north.plays("A", "90,40")
    game.north.plays("A", "90,8")
    assert game.unit("A").present and game.unit("A").at == (90, 8)


def test_a_detachment_that_cannot_advance_is_shown_with_the_order_that_it_would_get():
    game = mustered([], [Troops("X", INFANTRY, 0)])
    game.north.does("army", "storm-troopers")
    game.apply(NETEPIC.begin)
    assert game.until("ne.give-orders").north.options()["Sniper"] == "or else Charge"

"""Where a rule takes one path on the bot's table and another on the players' own."""

import pytest

from bot.engine.scene import Marker, Point
from bot.games.netepic.abilities.gifts import gifts_of
from bot.games.netepic.armies.cards import Card, Detachment, Stands
from bot.games.netepic.armies.catalogue import bundled, card_of, keys_with
from bot.games.netepic.system import NETEPIC
from bot.tabletop.ground.pieces import patterns_of
from bot.tabletop.movement.marching import is_coherent
from tests.games.netepic.support import (
    CARRIER,
    FLIER,
    GUN,
    HOWITZER,
    INFANTRY,
    RIFLE,
    UNARMED,
    Troops,
    battle,
    deployed,
    holding,
    like,
    mustered,
)

TABLES = ("measured", "own")
FAR = Troops("Y", UNARMED, (150, 110))
CONVOY = Card(
    name="Convoy",
    kind="company",
    cost=100,
    break_point=6,
    vp=2,
    detachments=tuple(
        Detachment(name=name, lines=(Stands(stand=stand, count=count),))
        for name, stand, count in (("A", UNARMED, 2), ("B", UNARMED, 2), ("V", CARRIER, 1))
    ),
)


def piece(key, at):
    return patterns_of(bundled(key).id)[0].at(Point(*at))


def one(name, stand=UNARMED, **figures):
    return Troops(name, stand, 0, **figures)


def begun(scenario, north, south, **terms):
    """North defends."""
    game = mustered(north, south, agreed=[scenario], **terms)
    game.apply(NETEPIC.begin)
    return game


def partly_pinned(mode="measured", other=(150, 110), **terms):
    """The last of three stands is in contact."""
    south = [Troops("X", UNARMED, (56, 52)), Troops("Y", UNARMED, other)]
    game = battle([Troops("A", UNARMED, (50, 50), 3, "charge")], south, mode=mode, **terms)
    if mode == "own":
        game.state.contacts = [(game.unit("A").members[-1].id, game.unit("X").members[0].id)]
    return game


@pytest.mark.parametrize("mode", TABLES)
def test_the_free_stands_of_a_pinned_detachment_are_told_to_keep_coherency(mode):
    prompt = partly_pinned(mode).north.field("A").prompt
    assert "Only 2 of 3 can move, keeping within 6 cm of the rest." in prompt


def test_free_stands_move_only_as_far_as_coherency_allows():
    game = partly_pinned()
    game.north.plays("A", "20 west")
    free, _, pinned = models = game.unit("A").living
    assert is_coherent(models, 6) and free.at.x < 47 and pinned.at == (56, 50)


@pytest.mark.parametrize(("other", "is_open"), [((35, 50), False), ((50, 44), True)])
def test_free_stands_charge_only_within_coherency(other, is_open):
    assert ("Charge Y" in partly_pinned(other=other).north.options("A")) == is_open


def test_a_stand_that_stays_is_not_hit_by_the_ground_that_the_rest_cross():
    game = partly_pinned(terrain=[piece("minefield", (53, 50))])
    game.north.plays("A", "3 north", rolls=[1, 1])
    game = partly_pinned("own", terrain=[piece("minefield", (53, 50))])
    game.north.plays("A", "Moved")
    assert game.north.field().high == 2


def test_a_stand_that_is_free_reaches_an_objective_while_another_fights():
    marker = Marker(kind="objective", at=Point(60, 58), label="Capture")
    game = partly_pinned("own", agreed=["advanced-objectives"], objectives=[marker])
    assert "first to move" in game.until("ne.reach").north.field().prompt
    game.north.plays("A", 1)
    assert "reached the Capture objective" in game.heard


@pytest.mark.parametrize("answer", ["Yes", "No"])
def test_a_flier_leaves_the_own_table_in_a_storm_only_if_it_gets_that_far(answer):
    game = battle([Troops("A", FLIER, (0, 0))], [FAR], agreed=["storm"], mode="own")
    assert "flies 120 cm straight for its own edge" in game.heard
    game.north.plays(answer)
    assert game.unit("A").absent == (answer == "Yes")


def test_a_flier_in_a_storm_makes_for_its_edge_and_not_for_cover():
    flier, woods = Troops("A", like(FLIER, move=20), (60, 90)), piece("woods", (40, 75))
    game = battle([flier], [FAR], agreed=["storm"], terrain=[woods])
    assert game.unit("A").at == (60, 50)


@pytest.mark.parametrize(("stand", "sheltered"), [(INFANTRY, True), (FLIER, False)])
def test_a_preview_promises_cover_only_to_those_that_get_it(stand, sheltered):
    game = battle([Troops("A", stand, (40, 68))], [FAR], terrain=[piece("woods", (40, 75))])
    assert ("in cover" in game.north.field("A", "40,75").prompt) == sheltered


def test_a_floater_can_be_blown_off_the_own_table():
    floater = Troops("A", like(FLIER, traits=("floater",)), (0, 0))
    game = battle([floater], [FAR], agreed=["storm", "night"], mode="own")
    game.north.plays("A", "Moved", rolls=[1, 90, 3, 4])
    game.north.plays("Yes")
    assert game.unit("A").absent and game.unit("A").alive


def test_ash_clouds_can_lose_a_flier_off_the_own_table():
    north = [Troops("A", FLIER, (0, 0)), Troops("B", UNARMED, (0, 0))]
    game = deployed(north, [FAR], terrain=[piece("ash-clouds", (9, 9))], mode="own")
    game.give_orders(rolls=[4]).north.plays("Yes")
    assert not game.unit("A").alive


def breaking_out(mode, defender=UNARMED, **terms):
    """X is 15 cm from the far edge, on Charge, and is to move."""
    south = [one("X", cost=200), one("Y")]
    game = begun("break-out", [one("A", defender)], south, mode=mode, **terms)
    game.until("ne.give-orders").give_orders(X="charge", A="first fire").north.plays()
    game.unit("X").absent, game.unit("X").placed = False, True
    game.place("X", (60, 15))
    game.place("A", (70, 1))
    return game


def test_the_last_dash_off_the_own_table_can_be_snap_fired_at():
    game = breaking_out("own", INFANTRY)
    game.south.plays("X", "Off the far edge")
    game.north.plays("A", "In the open", rolls=[6])
    assert not game.unit("X").alive and not game.state.mission.escaped


@pytest.mark.parametrize(("die", "away"), [(1, True), (6, False)])
def test_mines_strike_before_a_detachment_gets_away(die, away):
    game = breaking_out("measured", terrain=[piece("minefield", (60, 8))])
    game.south.plays("X", "North", rolls=[die])
    assert bool(game.state.mission.escaped) == away


def test_a_charge_at_the_edge_of_the_table_is_no_escape():
    game = breaking_out("measured")
    game.south.plays("X", "Charge A")
    assert game.unit("X").present and not game.state.mission.escaped


@pytest.mark.parametrize("mode", TABLES)
def test_a_guard_of_the_spy_who_deep_strikes_waits_off_the_table(mode):
    north = [one("A", UNARMED.gifted("deep-strike")), one("B", cost=300)]
    game = begun("rescue-operation", north, [one("X")], mode=mode)
    game.north.plays("A")
    assert game.until("ne.give-orders").unit("A").absent


def test_the_wreck_of_another_transport_is_not_where_the_spy_is():
    north = [one("V", CARRIER, count=2)]
    game = begun("rescue-operation", north, [one("X")]).until("ne.give-orders")
    game.state.troops[game.state.mission.spy].aboard = game.unit("V").id
    game.state.hold_back(game.unit("The spy"))
    game.place("V", (20, 100), (100, 100))
    game.place("X", (100, 105))
    game.unit("V").members[1].wounds, game.state.turn = 0, 6
    while not game.state.finished:
        game.awaited.plays()
    assert game.state.winner is None


@pytest.mark.parametrize("way", ["screen-deployment", "counter-deployment"])
def test_those_for_whom_the_transports_have_no_room_deploy_in_secret_on_foot(way):
    game = begun(way, [one("A", card=CONVOY)], [one("X")]).until("ne.give-orders")
    assert game.troops("A").aboard and game.unit("B").present


def test_the_own_table_is_told_for_whom_the_transports_have_no_room():
    game = begun("screen-deployment", [one("A", card=CONVOY)], [one("X")], mode="own")
    assert game.north.field("A,B").prompt == "There is no room left for B."
    game.north.plays("A,B")
    assert game.until("ne.give-orders").unit("B").present and game.troops("A").aboard


def test_reinforcements_on_the_own_table_are_asked_who_rides():
    north = [one("C", kind="company"), one("D", kind="company"), one("A", card=CONVOY)]
    game = begun("escalating-confrontation", north, [one("X")], mode="own")
    game.north.plays("C", "D")
    game.until("ne.give-orders")
    game.until("ne.set-up").north.plays("B")
    assert game.unit("A").present and game.troops("B").aboard


def test_two_minefields_on_the_own_table_are_two():
    north = [Troops(name, GUN, (0, 0), order="first fire") for name in "AB"]
    game = battle(north, [FAR], agreed=["ammunition-types"], mode="own").until("ne.fire")
    for name in "AB":
        game.north.plays(name, "Y", "Fire", "dispersed-minefield")
    assert len(set(game.state.ground.terrain)) == 2


@pytest.mark.parametrize("ignoring", [False, True])
def test_a_warmonger_in_close_combat_fires_its_cannon_only_if_it_may_ignore_that(ignoring):
    south = [Troops("X", like(UNARMED, caf=30), (50, 55)), Troops("Y", UNARMED, (50, 100))]
    titan = Troops("Warmonger", None, (50, 50), card=card_of("warmonger"))
    game = deployed([titan], south, agreed=["ignoring-close-combat"] * ignoring)
    game.unit("Warmonger").members[0].wounds = game.unit("X").members[0].wounds = 30
    asked = set()
    while game.state.turn == 1:
        asked.add(game.asked)
        game.awaited.plays()
    assert ("ne.primary" in asked) == ignoring


@pytest.mark.parametrize(("sight", "scatters"), [("Yes", False), ("No: indirectly", True)])
def test_the_own_table_says_whether_a_missile_is_fired_indirectly(sight, scatters):
    missile = like(HOWITZER, abilities=(bundled("warmonger").play["rack"],))
    card = card_of("warmonger").remade(lambda stand: like(stand, weapons=(missile,)))
    game = deployed([Troops("Warmonger", None, (50, 50), card=card)], [FAR], mode="own")
    game.until("ne.primary").north.plays("Y", sight)
    assert ("indirectly" in game.heard) == scatters


def test_the_own_table_is_told_the_least_range_of_flak():
    flak = next(key for key in keys_with("effects") if "flak" in gifts_of((key,)))
    gun = like(INFANTRY, weapons=(like(RIFLE, abilities=(flak,)),))
    game = battle([Troops("A", gun, (0, 0))], [FAR], mode="own").until("ne.fire")
    assert "cannot shoot at the ground within" in game.north.field("A", "Y").prompt


def test_mines_strike_before_a_forced_march_goes_on():
    terms = {"agreed": ["fate-cards"], "terrain": [piece("minefield", (50, 55))]}
    game = deployed([Troops("A", like(UNARMED, move=20), (50, 45))], [FAR], **terms)
    holding(game, "forced-march").until("ne.activate")
    game.north.does("strategy", "Forced March", "A")
    while not (game.asked == "ne.activate" and game.awaited is game.north):
        game.awaited.plays()
    game.north.plays("A", "20 south", rolls=[1])
    assert "braved Minefield" in game.heard and game.asked == "ne.move-on"


def test_the_own_table_is_told_how_to_set_a_scenario_up():
    assert "middle 3 feet" in begun("flank-attack", [one("A")], [one("X")], mode="own").heard

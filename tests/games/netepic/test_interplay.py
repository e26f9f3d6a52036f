"""Where two rules meet."""

import pytest

from bot.engine import deputy
from bot.engine.scene import Marker, Point, Terrain
from bot.games.netepic.armies.cards import Card, Detachment, Stands
from bot.games.netepic.damage import morale
from bot.games.netepic.moves import strides, transports
from bot.games.netepic.system import NETEPIC
from bot.games.netepic.turn import orders, victory
from bot.refusal import Refusal
from bot.tabletop.ground.pieces import patterns_of
from bot.tabletop.modes import MEASURED
from tests.games.netepic.abilities.support import ends_movement, foes, friends, troops
from tests.games.netepic.abilities.test_titans import listed
from tests.games.netepic.options.test_artillery import EVERYTHING, TITAN, shelling
from tests.games.netepic.options.test_fate import dealt, moving, plays
from tests.games.netepic.options.test_missions import begun, one
from tests.games.netepic.support import (
    CANNON,
    CARRIER,
    FLIER,
    GUN,
    INFANTRY,
    SUPERHEAVY,
    TANK,
    UNARMED,
    Troops,
    battle,
    deployed,
    holding,
    like,
)

HOME, SPARE = Troops("Home", UNARMED, (10, 10)), Troops("Spare", UNARMED, (170, 110))
WATCHER = Troops("X", INFANTRY, (60, 70), order="first fire")
BRITTLE = {"break_point": 1, "morale": 4}
SECOND = "close-combat-method-2"


def carrying(game, carrier, *riders):
    for name in riders:
        transports.board(game.state, game.unit(name), game.unit(carrier))
    return game


def test_troops_who_get_out_can_be_snap_fired_at_though_they_go_no_further():
    game = deployed([Troops("C", CARRIER, (60, 40)), Troops("A", UNARMED, (9, 9))], [WATCHER])
    carrying(game, "C", "A").give_orders(X="first fire").north.plays("A", "Get out")
    game.south.plays("X", rolls=[6])
    assert not game.unit("A").alive


def test_troops_who_board_brave_snap_fire_and_mines_on_the_way():
    north = [
        Troops("C", like(CARRIER, transport=3), (76, 40)),
        Troops("A", UNARMED, (60, 40), 3, "charge"),
    ]
    mines = patterns_of("netepic/dispersed-minefield")[0].at(Point(70, 40), (3, 3))
    game = battle(north, [WATCHER], terrain=[mines])
    game.north.plays("A", "Board C")
    game.south.plays("X", rolls=[6, 5, 1])
    assert (game.unit("A").models, game.troops("A").aboard) == (1, game.unit("C").id)


@pytest.mark.parametrize("mode", [MEASURED, "own"])
def test_a_transport_that_falls_back_uses_up_the_move_of_its_passengers(mode):
    north = [Troops("C", CARRIER, (60, 60), morale=4), Troops("A", UNARMED, (9, 9))]
    game = carrying(deployed(north, [SPARE], mode=mode), "C", "A")
    game.troops("C").order = "fall back"
    assert game.give_orders().north.options("A")["Get out"] == ""


def test_those_who_were_pinned_before_a_move_do_not_snap_fire():
    south = [Troops("X", INFANTRY, (58, 60), order="first fire")]
    game = battle([Troops("A", UNARMED, (60, 60), 2)], south)
    game.north.plays("A", "2 north")
    assert game.asked == "ne.activate"


def test_snap_fire_out_of_a_close_combat_costs_the_dice():
    north = [Troops("A", UNARMED, (62.5, 60)), Troops("B", UNARMED, (60, 30))]
    south = [Troops("X", TANK, (60, 60), order="first fire")]
    game = battle(north, south, agreed=["ignoring-close-combat"])
    game.north.plays("B", "5 east")
    game.south.plays("X", rolls=[1])
    game.north.plays(rolls=[1, 1])
    assert not game.unit("X").alive


def test_a_strafer_that_snap_fire_breaks_makes_no_attack():
    north = [Troops("A", FLIER, (60, 20), 2, "strafe", **BRITTLE), HOME]
    game = battle(north, [WATCHER], agreed=["alternate-fliers"])
    game.north.plays("Strafe X")
    game.south.plays("X", rolls=[6, 1, 1])
    assert (game.troops("A").order, game.asked) == ("fall back", "ne.activate")


def test_a_storm_leaves_no_fliers_phase():
    north = [Troops("A", FLIER, (60, 20)), HOME]
    game = battle(north, [SPARE], agreed=["alternate-fliers", "storm", "night"])
    assert "Fliers Phase" not in game.heard


def test_deep_snow_halves_an_odd_move_exactly():
    game = battle([Troops("A", CARRIER, (60, 20))], [SPARE], agreed=["deep-snow"])
    moves = [strides.allowance(game.state, game.unit("A"), one) for one in ("advance", "charge")]
    assert moves == [12.5, 25]


@pytest.mark.parametrize(("spotter_at", "can"), [(72, True), (40, False)])
def test_hidden_troops_can_be_shelled_if_a_spotter_is_near(spotter_at, can):
    woods = Terrain(kind="woods", centre=Point(60, 90), width=6, depth=6)
    north = [Troops("A", GUN, (60, 10), order="first fire"), Troops("B", UNARMED, (70, spotter_at))]
    south = [troops("tanith-tactical", (60, 88), name="X"), SPARE]
    options = battle(north, south, terrain=[woods]).until("ne.fire").north.options("A")
    assert ("X" in options, "Indirect: X" in options) == (False, can)


@pytest.mark.parametrize(
    "stand", [like(UNARMED, fixed_save=6), UNARMED.gifted("cadian-shock-troops")]
)
def test_any_save_shuts_out_gas(stand):
    game = shelling(Troops("X", stand, (60, 100)))
    game.north.plays("A", "X", "Biochemical shells", rolls=[2, 6])
    assert game.unit("X").alive


def test_haywire_hits_on_a_fixed_save():
    game = shelling(Troops("X", like(UNARMED, fixed_save=5), (60, 100)))
    game.north.plays("A", "X", "Haywire", rolls=[5, 4])
    assert not game.unit("X").alive


def test_a_nuke_shakes_passengers_too():
    riders = Troops("Y", UNARMED, (9, 9), morale=4)
    game = shelling(Troops("X", UNARMED, (60, 100)), Troops("C", CARRIER, (120, 100)), riders)
    carrying(game, "C", "Y").north.plays("A", "X", "Nuclear shells", rolls=[3])
    assert game.troops("Y").order == "fall back"


def test_gas_gets_into_a_transport_that_has_unloaded():
    south = [Troops("C", CARRIER, (60, 100)), *(Troops(name, UNARMED, (9, 99)) for name in "XY")]
    game = deployed([Troops("A", GUN, (60, 10))], south, agreed=["biochem-shells"])
    carrying(game, "C", "X", "Y").give_orders(A="first fire").north.plays()
    game.south.plays("X", "Get out")
    game.until("ne.move-on").south.plays("5 east")
    game.until("ne.fire").north.plays("A", "C", "Biochemical shells", rolls=[1, 2])
    assert not game.unit("Y").alive


@pytest.mark.parametrize("load", ["Biochemical shells", "Nuclear shells"])
def test_no_shell_harms_ghazghkull_in_the_waaagh(load):
    north = [Troops("A", GUN, (60, 10), order="first fire")]
    game = battle(
        north, [troops("ghazghkull", (60, 100), name="X", faction="Orks")], agreed=EVERYTHING
    )
    game.south.plays("Call it")
    game.until("ne.fire").script.rolls(6, 1)
    game.north.plays("A", "X", load)
    assert game.unit("X").alive


def test_static_guns_do_not_consolidate():
    north = [Troops("A", like(GUN, traits=("static",), weapons=()), (60, 60), 2)]
    game = battle(north, [Troops("X", UNARMED, (57.5, 60))], agreed=["static-artillery", SECOND])
    assert "A tie." in ends_movement(game, 3, 3, 3, 3, 1, 1, 3, 3)
    assert game.unit("A").members[1].at == (64, 60)


def test_a_casualty_of_method_two_costs_a_titan_one_wound():
    north, south = Troops("A", like(TITAN, weapons=()), (60, 60)), like(UNARMED, caf=7)
    game = battle([north], [Troops("X", south, (0, 0))], agreed=[SECOND])
    game.place("X", (61 + game.unit("A").members[0].radius, 60))
    ends_movement(game, 3, 3, 3, 3, 1, 1, 3, 3)
    assert game.unit("A").members[0].wounds == 3


@pytest.mark.parametrize(("cause", "order"), [(UNARMED, "command"), ("culexus", "fall back")])
def test_only_a_culexus_tests_the_morale_of_a_command_unit(cause, order):
    leader = Troops("X", like(UNARMED, traits=("command", "psyker")), (60, 100), morale=4)
    game = deployed([troops(cause, (60, 10))], [leader]).until("ne.activate")
    game.script.rolls(1)
    game.apply(lambda play: morale.test(play, game.unit("X"), game.unit("A")))
    assert game.troops("X").order == order


def test_a_destroyed_superheavy_leaves_its_detachment_undamaged():
    north = [Troops("A", like(TANK, weapons=(CANNON, CANNON)), (60, 30))]
    game = battle(north, [Troops("X", like(SUPERHEAVY, weapons=()), (60, 60), 2)]).until("ne.fire")
    game.north.plays("A", "X", rolls=[6, 1, 2, 6, 1, 2])
    assert (game.unit("X").models, game.state.condition(game.unit("X"))) == (1, "")


def test_brilliant_strategy_is_not_wasted_after_the_roll():
    game = dealt("brilliant-strategy").until("ne.choose-who-starts")
    with pytest.raises(Refusal, match="before the initiative is rolled"):
        game.north.does("strategy")


def test_mechanical_problems_is_not_offered_on_fliers_that_have_flown():
    game = dealt("mechanical-problems", south=[Troops("X", FLIER, (60, 90)), SPARE])
    game.state.settings["alternate-fliers"] = {"agreed": 1}
    options = game.until("ne.activate").north.options("Mechanical Problems", ticket="strategy")
    assert list(options) == ["Spare"]


def test_low_on_ammo_does_not_stop_psychic_powers():
    game = dealt("low-on-ammo", "confused", south=[troops("impressor", (60, 60), name="X")])
    plays(game.until("ne.activate"), "Low on Ammo", "X")
    assert game.until("ne.cast").state.turn == 1


def test_a_forced_march_ends_when_snap_fire_breaks_the_marchers():
    game = moving(dealt("forced-march", north=[Troops("A", UNARMED, (60, 30), 2, **BRITTLE)]))
    orders.impose(game.state, game.unit("X"), "first fire")
    plays(game, "Forced March", "A")
    game.north.plays("A", "5 east")
    game.south.plays("X", rolls=[6, 1])
    assert game.asked == "ne.fate-chance"


def test_a_late_forced_march_does_not_call_off_an_assault():
    places = {"Assault": Point(60, 30), "Capture": Point(150, 60)}
    markers = [Marker(kind="objective", at=at, label=name) for name, at in places.items()]
    north, agreed = [Troops("A", UNARMED, (60, 30)), HOME], ["fate-cards", "advanced-objectives"]
    game = deployed(north, [SPARE], agreed=agreed, objectives=markers)
    moving(holding(game, "forced-march", "confused"))
    orders.impose(game.state, game.unit("A"), "charge")
    plays(game.until("ne.fate-chance"), "Forced March", "Home")
    game.north.plays("5 east")
    assert game.state.mission.stormers == [game.unit("A").members[0].id]


def test_an_orbital_barrage_follows_its_target_into_a_transport():
    south = [Troops("X", UNARMED, (60, 70)), Troops("C", CARRIER, (90, 70))]
    game = moving(dealt("orbital-barrage", south=south))
    plays(game, "Orbital Barrage", "X")
    carrying(game, "C", "X").until("ne.fate-chance").south.plays(rolls=[4, 1])
    assert not game.unit("C").alive


def test_the_rescue_objective_lies_at_the_wreck_of_its_bearers_transport():
    north = [Troops("C", CARRIER, (86, 40)), Troops("A", UNARMED, (60, 40)), HOME]
    markers = [Marker(kind="objective", at=Point(60, 40), label="Rescue")]
    terms = {"agreed": ["advanced-objectives"], "objectives": markers}
    game = battle(north, [Troops("X", TANK, (60, 90))], **terms).until("ne.fire")
    carrying(game, "C", "A").south.plays("X", "C", rolls=[6, 1])
    assert game.state.ground.objectives[0].at == (86, 40)


def test_losses_score_nothing_in_capture_and_hold():
    south = [Troops("X", UNARMED, (60, 60)), SPARE]
    game = battle([Troops("A", INFANTRY, (60, 30))], south, agreed=["capture-and-hold"])
    game.until("ne.fire").north.plays("A", "X", rolls=[6])
    assert "Broken: X.\n" in game.heard and victory.score(game.state, 0) == 0


def test_the_spy_is_not_broken_by_the_wreck_of_his_transport():
    armies = [Troops("C", CARRIER, (60, 30))], [Troops("X", TANK, (60, 60))]
    game = carrying(deployed(*armies, agreed=["rescue-operation"]), "C", "The spy")
    game.give_orders().until("ne.fire").south.plays("X", "C", rolls=[6, 1])
    assert "only wounded" in game.heard and "Broken: The spy" not in game.heard


def breaking_out():
    """On the players' own table, in the second turn. X and Y share a card, and have come on."""
    parts = [Detachment(name=name, lines=(Stands(stand=UNARMED, count=2),)) for name in "XY"]
    card = Card(name="Both", cost=400, vp=4, detachments=parts, **BRITTLE)
    armies = [Troops("A", INFANTRY, (60, 30))], [Troops("Both", None, (0, 0), card=card)]
    game = deployed(*armies, agreed=["break-out"], mode="own").give_orders()
    game.north.plays()
    for name in "XY":
        game.south.plays(name, "Yes")
    return game.until("ne.give-orders")


def test_nobody_breaks_out_on_first_fire():
    game = breaking_out().give_orders(X="first fire")
    game.north.plays()
    assert game.south.field("X") is None and "Off the far edge" in game.south.options("Y")


def test_those_who_got_away_take_no_break_test():
    game = breaking_out().give_orders()
    game.north.plays()
    game.south.plays("Y", "Off the far edge")
    game.until("ne.fire").north.plays("A", "X", "In the open", rolls=[6, 6])
    assert "X rolled 6" in game.heard and "Y rolled" not in game.heard


def test_the_computer_stays_when_it_has_no_room_to_move():
    game = battle([Troops("A", UNARMED, (60, 40))], [Troops("X", TITAN, (60, 48))])
    game.state.seats[0].computer = True
    game.apply(lambda play: deputy.play_computer(NETEPIC, play))
    assert "A (Advance) stayed." in game.heard and game.unit("A").at == (60, 40)


def test_a_retreat_with_no_room_is_not_made():
    game = deployed([Troops("A", UNARMED, (60, 1), morale=4), HOME], [SPARE])
    game.troops("A").order = "fall back"
    assert "A has no room to fall back." in game.give_orders().heard


def test_the_warmongers_missiles_draw_counter_battery_fire():
    hidden = foes(like(UNARMED, fixed_save=1).gifted("gaunts-guards"), (50, 100))
    north, south = [listed("Guard", "Warmonger")], [hidden, foes(GUN, (150, 110), name="G")]
    game = deployed(north, south, agreed=["counter-battery-fire"])
    game.state.decisions[-1].question.count = 1
    game.north.plays("hand", 0, 0, 0, 0, 1)
    game.give_orders(G="first fire").until("ne.primary").north.plays("X")
    assert game.asked == "ne.counter-battery"
    game.south.plays("G")
    assert "G tracked the shells back" in game.heard


@pytest.mark.parametrize(("fixed_save", "alive"), [(0, False), (6, True)])
def test_later_gas_does_nothing_to_troops_with_a_fixed_save(fixed_save, alive):
    game = shelling(Troops("X", like(UNARMED, fixed_save=fixed_save), (60, 100)), SPARE)
    game.state.turn, game.state.shells.gassed = 2, 1
    game.script.rolls(6, 1)
    game.north.plays("A", "X", "Biochemical shells")
    assert game.unit("X").alive == alive


def pin(game, name, foe):
    game.state.contacts = [(game.unit(foe).living[0].id, game.unit(name).living[0].id)]


def test_a_pinned_detachment_cannot_leave_their_own_table():
    game = begun("Break Out", [one("A"), one("B")], [one("X", cost=200)], mode="own")
    game.north.plays("A")
    game.until("ne.give-orders").give_orders().north.plays()
    game.south.plays("X", "Yes")
    game.until("ne.give-orders").give_orders().north.plays()
    assert "Off the far edge" in game.south.options("X")
    pin(game, "X", "A")
    assert "Off the far edge" not in game.south.options("X")


def test_a_pinned_detachment_cannot_recover_the_book_on_their_own_table():
    ezekiel = troops(UNARMED.gifted("ezekiel"), faction="Dark Angels")
    game = battle([ezekiel, friends(UNARMED, faction="Dark Angels")], [foes()], mode="own")
    game.state.feats.relics = [game.unit("A").living[0].id]
    recover = "Moved, and reached the Book of Salvation"
    assert recover in game.north.options("B")
    pin(game, "B", "X")
    assert recover not in game.north.options("B")


@pytest.mark.parametrize("scenario", ["Break Out", "Rescue Operation"])
def test_a_broken_card_is_worth_nothing_where_the_aim_is_to_escape(scenario):
    game = begun(scenario, [one("A"), one("B", cost=300)], [one("X"), one("Y")])
    game.north.plays("A")
    game.until("ne.give-orders").north.does("adjust", "X", "models", 0)
    assert "Broken: X." in game.heard and "VP to" not in game.heard
    assert victory.score(game.state, 0) == 0

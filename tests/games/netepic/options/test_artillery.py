"""Fire missions, ammunition, counter-battery fire and static guns."""

import pytest

from bot.engine import deputy
from bot.engine.scene import Point, Terrain
from bot.games.netepic.armies.catalogue import bundled, card_of
from bot.games.netepic.armies.lists.importing import army_of
from bot.games.netepic.damage import morale
from bot.games.netepic.system import NETEPIC
from bot.refusal import Refusal
from bot.tabletop.ground.pieces import stock
from bot.tabletop.rosters import typed
from tests.games.netepic.support import (
    CARRIER,
    GUN,
    INFANTRY,
    SUPERHEAVY,
    TANK,
    UNARMED,
    Troops,
    battle,
    like,
)

EVERYTHING = ("fire-missions", "ammunition-types", "biochem-shells", "nuclear-shells")
TITAN = like(SUPERHEAVY, kind="titan", wounds=5)


def shelling(*south, gun=GUN, **terms):
    north = [Troops("A", gun, (60, 10), order="first fire")]
    return battle(north, south, **{"agreed": EVERYTHING} | terms).until("ne.fire")


def test_only_what_was_agreed_can_be_loaded_and_light_guns_lay_no_mines():
    target = Troops("X", UNARMED, (60, 80))
    assert shelling(target, agreed=()).north.field("A", "X") is None
    light = like(GUN, traits=("artillery", "light artillery"))
    game = shelling(target, gun=light, agreed=["ammunition-types"])
    assert list(game.north.options("A", "X")) == ["Smoke", "Haywire", "Fire for Effect"]


@pytest.mark.parametrize(("die", "order"), [(3, "advance"), (4, "first fire")])
def test_harassing_fire_kills_nobody_but_spoils_first_fire(die, order):
    game = shelling(Troops("X", INFANTRY, (60, 55), order="first fire", morale=4))
    game.north.plays("A", "X", "Harassing Fire", rolls=[die])
    assert (game.unit("X").models, game.troops("X").order) == (1, order)


def test_harassing_fire_routs_those_who_are_falling_back():
    game = shelling(Troops("X", UNARMED, (60, 80), morale=4))
    game.troops("X").order = "fall back"
    game.north.plays("A", "X", "Harassing Fire", rolls=[1])
    assert not game.unit("X").alive


def test_mines_hit_nobody_until_he_moves_out_of_them():
    game = shelling(Troops("X", UNARMED, (60, 80)), Troops("Y", UNARMED, (90, 80)))
    game.north.plays("A", "X", "Dispersed Minefield", rolls=[])
    game.give_orders().north.plays()
    game.south.plays("X", "8 north", rolls=[5])
    assert not game.unit("X").alive


def test_smoke_blocks_sight_until_the_end_phase():
    game = shelling(Troops("X", INFANTRY, (60, 50)))
    with pytest.raises(Refusal, match="out of range"):
        game.north.plays("A", "X", "Smoke", "179,119")
    game.north.plays("A", "X", "Smoke", "60,30", rolls=[])
    assert game.state.turn == 2 and not game.state.shells.smoke, "X had no shot"


@pytest.mark.parametrize(
    ("stand", "rolls", "lives"),
    [
        (TANK, [3, 3], False),
        (TANK, [3, 4], True),
        (TANK, [2], True),
        (UNARMED, [], True),
        (like(TANK, shields=1), [], True),
        (like(TANK, traits=("organic armour",)), [], True),
    ],
)
def test_haywire_hits_on_the_armour_save(stand, rolls, lives):
    game = shelling(Troops("X", stand, (60, 100)))
    game.north.plays("A", "X", "Haywire", rolls=rolls)
    assert game.unit("X").alive == lives


def test_gas_is_deadly_only_in_its_first_turn():
    game = shelling(Troops("X", UNARMED, (60, 100)), Troops("Y", UNARMED, (90, 100)))
    game.north.plays("A", "X", "Biochemical shells", rolls=[2])
    game.give_orders(A="first fire").until("ne.fire")
    game.north.plays("A", "Y", "Biochemical shells", rolls=[5])
    assert (game.unit("X").alive, game.unit("Y").alive) == (False, True)


def test_gas_spares_a_superheavy_but_not_those_in_an_open_transport():
    open_topped = like(CARRIER, traits=("open-topped",))
    game = shelling(
        Troops("X", open_topped, (60, 100)),
        Troops("Y", UNARMED, (9, 100)),
        Troops("Z", SUPERHEAVY, (61, 100)),
    )
    game.troops("Y").aboard, game.unit("Y").absent = game.unit("X").id, True
    game.north.plays("A", "X", "Biochemical shells", rolls=[2, 4, 2])
    assert [game.unit(name).alive for name in "XYZ"] == [True, False, True]


def test_a_nuke_has_three_rings_and_shakes_everybody():
    game = shelling(
        Troops("X", like(TANK, save=1), (60, 100)),
        Troops("T", TITAN, (70, 100)),
        Troops("Y", UNARMED, (40, 100)),
        Troops("Z", UNARMED, (150, 100), morale=4),
        terrain=[Terrain(kind="crater", centre=Point(60, 100), width=5, depth=5)],
    )
    game.north.plays("A", "X", "Nuclear shells", rolls=[1, 1, 1, 3, 3])
    assert not (game.unit("X").alive or game.unit("Y").alive or game.state.ground.terrain)
    assert game.unit("T").living[0].wounds == 2 and game.troops("Z").order == "fall back"
    assert game.state.shells.nukes == [1, 0]


@pytest.mark.parametrize("is_the_scenario", [False, True])
def test_a_nuke_spares_a_bridge_only_in_a_bridge_too_far(is_the_scenario):
    bridge = stock("netepic")["Bridge"].at(Point(60, 100))
    game = shelling(Troops("X", UNARMED, (60, 100)), terrain=[bridge])
    game.state.settings["a-bridge-too-far"] = {"agreed": int(is_the_scenario)}
    game.north.plays("A", "X", "Nuclear shells")
    assert (bridge in game.state.ground.terrain) == is_the_scenario


def test_those_whom_a_nuke_shakes_flee_from_the_blast_and_not_for_home():
    game = shelling(Troops("X", UNARMED, (60, 100)), Troops("Z", UNARMED, (90, 100), morale=4))
    game.north.plays("A", "X", "Nuclear shells", rolls=[3])
    game.until("ne.give-orders").give_orders()
    assert game.unit("Z").at == (110, 100)


def test_the_own_table_is_asked_for_each_ring_of_a_nuke():
    game = shelling(Troops("X", UNARMED, (0, 0), 4), mode="own")
    game.north.plays("A", "X", "Fire", "Nuclear shells")
    game.north.plays("X", 1, "X", 1, "X", 1, rolls=[2, 2])
    assert game.unit("X").models == 2


@pytest.mark.parametrize(("gun", "asked"), [(GUN, True), (like(GUN, kind="infantry"), False)])
def test_heavy_guns_answer_an_indirect_barrage_at_once_and_unseen(gun, asked):
    south = [Troops("X", UNARMED, (100, 40)), Troops("W", gun, (60, 100), order="first fire")]
    hills = [
        Terrain(kind="hill", centre=Point(x, y), width=16, depth=16)
        for x, y in ((60, 60), (80, 25))
    ]
    north = [Troops("A", GUN, (60, 10), order="first fire"), Troops("B", UNARMED, (110, 30))]
    game = battle(north, south, agreed=["counter-battery-fire"], terrain=hills).until("ne.fire")
    game.north.plays("A", "Indirect: X", rolls=[6, 1, 1])
    assert (game.asked == "ne.counter-battery") == asked
    if asked:
        game.south.plays("W", rolls=[1, 90, 3, 4])
        assert "at A, indirectly: it scatters 7 cm" in game.heard


def test_static_guns_are_cheaper_and_rout_rather_than_fall_back():
    [card] = army_of(
        typed.read("System: NetEpic\nOptions: no restrictions\nBasilisk Battery: static"), bundled
    ).cards
    assert card.cost == card_of(card.key).cost - 50
    armies = [Troops("A", None, (60, 10), card=card)], [Troops("X", UNARMED, (60, 100))]
    with pytest.raises(Refusal, match="Switch on Static artillery in Optional rules"):
        battle(*armies)
    game = battle(*armies, agreed=["static-artillery"])
    [unit] = game.state.units_of(0)
    assert game.north.field(unit.name) is None
    game.apply(lambda play: morale.fall_back(play, play.state.units[unit.id]))
    game.north.plays()
    game.south.plays()
    assert not game.state.units[unit.id].alive


@pytest.mark.parametrize(
    ("stand", "at", "told"),
    [
        (UNARMED, (60, 100), "Nuclear shells"),
        (UNARMED, (60, 40), "Biochemical shells"),
        (like(TANK, save=2), (60, 40), "Haywire"),
        (like(SUPERHEAVY, save=2, shields=1), (60, 40), "Smoke"),
    ],
)
def test_the_computer_loads_what_suits_the_target(stand, at, told):
    game = shelling(Troops("X", stand, at))
    game.state.seats[0].computer = True
    game.apply(lambda play: deputy.play_computer(NETEPIC, play))
    assert told in game.heard

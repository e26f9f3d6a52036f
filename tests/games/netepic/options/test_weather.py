"""Night, rain, fog, storms and snow."""

import pytest

from bot.games.netepic.moves import strides
from bot.games.netepic.system import NETEPIC
from bot.games.netepic.weather.spotting import spotting_range
from bot.refusal import Refusal
from tests.games.netepic.support import (
    FLIER,
    GUN,
    INFANTRY,
    SUPERHEAVY,
    TANK,
    UNARMED,
    Troops,
    battle,
    deployed,
    like,
    mustered,
)


def facing(own, foe, apart, *conditions, order="advance", count=1, **terms):
    """With their bases so far apart, and every spotting roll a 7."""
    north, south = Troops("A", own, (60, 20), order=order), Troops("X", foe, (60, 0), count)
    game = deployed([north], [south], agreed=conditions, **terms)
    radii = game.unit("A").members[0].radius + game.unit("X").members[0].radius
    game.place("X", *((60, 20 + apart + radii + 4 * n) for n in range(count)))
    game.script.rolls(*[3, 4, 3, 4] * ("night" in conditions or "storm" in conditions))
    for player, typed in ((game.south, ()), (game.north, _ordering(order))):
        player.plays(*typed)
    while game.asked != "ne.activate":
        game.awaited.plays()
    game.script.faces.clear()
    return game


def _ordering(order):
    return {"first fire": ("A",), "charge": ("", "A")}.get(order, ())


def shoots(game):
    while game.state.turn == 1:
        if game.asked == "ne.fire" and game.awaited is game.north:
            return True
        game.awaited.plays()
    return False


@pytest.mark.parametrize(
    ("conditions", "reach"),
    [
        (["night"], 62),
        (["fog"], 55),
        (["storm"], 62),
        (["night", "fog"], 30),
        (["night", "storm"], 55),
    ],
)
def test_how_far_marine_vehicles_spot(conditions, reach):
    game = facing(TANK, UNARMED, 40, *conditions)
    game.state.forces[1].race = "Space Marines"
    assert spotting_range(game.state, game.unit("A")) == reach


@pytest.mark.parametrize(
    ("foe", "apart", "seen"),
    [
        (UNARMED, 27, True),
        (UNARMED, 28, False),
        (like(SUPERHEAVY, weapons=()), 49, True),
        (like(UNARMED, kind="titan"), 49, True),
    ],
)
def test_at_night_only_what_is_spotted_can_be_shot(foe, apart, seen):
    assert shoots(facing(INFANTRY, foe, apart, "night")) == seen


def test_one_careless_stand_gives_away_its_detachment():
    game = facing(like(INFANTRY, weapons=INFANTRY.weapons * 2), UNARMED, 26, "night", count=2)
    assert shoots(game)
    game.north.plays("A", "X", rolls=[6, 6])
    assert not game.unit("X").alive


@pytest.mark.parametrize(("target", "seen"), [("X", True), ("Hold fire", False)])
def test_muzzle_flashes_give_a_firer_away(target, seen):
    game = facing(TANK, INFANTRY, 45, "night", order="first fire").until("ne.fire")
    game.script.rolls(1)
    game.north.plays("A", target)
    assert (game.asked == "ne.fire") == seen


def test_a_barrage_scatters_three_dice_at_night():
    game = facing(GUN, UNARMED, 40, "night", order="first fire").until("ne.fire")
    game.north.plays("A", "Indirect: X", rolls=[1, 90, 4, 4, 4])
    assert "scatters 12 cm" in game.heard


@pytest.mark.parametrize(
    ("conditions", "apart", "needed"),
    [
        (["rain"], 37, 4),
        (["rain"], 38, 5),
        (["storm"], 10, 5),
        (["night", "rain"], 28, 4),
        (["night", "rain"], 29, 5),
        (["rain", "fog"], 26, 5),
    ],
)
def test_rain_and_storms_spoil_the_aim(conditions, apart, needed):
    game = facing(TANK, UNARMED, apart, *conditions).until("ne.fire")
    game.north.plays("A", "X", rolls=[1])
    assert f"Cannon on {needed}+" in game.heard


def test_the_own_table_is_asked_about_half_range_and_told_the_spotting_range():
    game = facing(INFANTRY, UNARMED, 0, "rain", "fog", mode="own").until("ne.fire")
    assert list(game.north.options("A", "X")) == ["Within 10 cm", "Within 50 cm"]
    assert "must be within 20 cm" in game.north.field("A", "X", "Within 50 cm").prompt
    game.north.plays("A", "X", "Within 50 cm", rolls=[5])
    assert "on 6+ (rain -1)" in game.heard


@pytest.mark.parametrize(
    ("own", "rolls", "caf"),
    [
        (UNARMED, [6, 5, 1, 2, 3, 2, 2], 1),
        (UNARMED, [6, 6, 1, 2, 1, 2], 0),
        (like(UNARMED, kind="vehicle"), [6, 5, 1, 2, 1, 2], 0),
    ],
)
def test_an_ambush_gives_caf_and_rerolls_ones(own, rolls, caf):
    game = facing(own, UNARMED, 0, "night")
    game.awaited.plays()
    game.awaited.plays(rolls=rolls)
    assert f"CAF +{caf}) v" in game.heard


@pytest.mark.parametrize(("own", "rolls"), [(TANK, [1, 1]), (INFANTRY, [])])
def test_vehicles_that_charge_in_fog_take_a_test(own, rolls):
    game = facing(own, UNARMED, 90, "fog", order="charge")
    if game.awaited is game.south:
        game.south.plays()
    game.north.plays("A", "10 east", rolls=rolls)
    assert game.unit("A").alive == (not rolls)


def test_a_storm_sends_fliers_home_and_blows_floaters_about():
    north = [Troops("A", FLIER, (60, 20)), Troops("B", like(FLIER, traits=("floater",)), (90, 20))]
    game = battle(north, [Troops("X", UNARMED, (60, 100))], agreed=["storm", "night"])
    assert game.unit("A").absent and list(game.north.options())[:-1] == ["B"]
    game.north.plays("B", "10 south", rolls=[1, 90, 3, 4])
    assert game.unit("B").at == (97, 30)
    game.state.sky.conditions = []
    assert "A" in game.until("ne.give-orders").north.options()


@pytest.mark.parametrize(
    ("own", "move"),
    [
        (INFANTRY, 5),
        (like(INFANTRY, traits=("skimmer",)), 10),
        (INFANTRY.gifted("valhallan-ice-warriors"), 10),
    ],
)
def test_deep_snow_halves_the_move_of_those_without_skis(own, move):
    game = facing(own, UNARMED, 40, "deep-snow")
    assert strides.allowance(game.state, game.unit("A"), "advance") == move


def armies(*agreed):
    return mustered([Troops("A", UNARMED, 0)], [Troops("X", UNARMED, 0)], agreed=agreed)


@pytest.mark.parametrize(
    ("start", "change", "sky"),
    [
        ([1, 1], [1, 6], ["night", "storm"]),
        ([6, 6], [2, 1], []),
        ([6, 6], [3], ["storm"]),
        ([2, 2], [2], ["fog"]),
        ([1, 2], [1, 2], ["deep-snow", "rain"]),
    ],
)
def test_the_weather_is_rolled_and_changes(start, change, sky):
    game = armies("starting-conditions")
    game.apply(NETEPIC.begin, [*start, 6, 1])
    game.awaited.plays()
    game.awaited.plays(rolls=change)
    assert game.state.sky.conditions == sky


def test_a_roll_of_no_conditions_names_those_that_were_agreed():
    game = armies("starting-conditions", "rain")
    game.apply(NETEPIC.begin, [3, 4, 6, 1])
    assert "No special conditions. In force: Rain." in game.heard


def test_a_storm_does_not_go_with_fog():
    with pytest.raises(Refusal, match="storm cannot go with fog"):
        armies("storm", "fog").apply(NETEPIC.begin)

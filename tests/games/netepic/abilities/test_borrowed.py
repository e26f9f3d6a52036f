"""Abilities that the book only names: applied from a later edition or a guess, or else shown."""

import pytest

from bot.engine.scene import Point
from bot.games.netepic.system import NETEPIC
from bot.refusal import Refusal
from bot.tabletop.ground.pieces import patterns_of
from tests.games.netepic.abilities.support import (
    AWAY,
    TOUCHING,
    fight,
    foes,
    friends,
    moved,
    shoot,
    troops,
)
from tests.games.netepic.support import FLIER, INFANTRY, UNARMED, battle, deployed, like, mustered

TITAN = like(UNARMED, kind="titan", wounds=3, shields=1)


def piece(key, at):
    return patterns_of(f"netepic/{key}")[0].at(Point(*at), (6, 6))


@pytest.mark.parametrize(("rolls", "fought"), [([5], False), ([4, 6, 6, 1, 1], True)])
def test_the_psy_scream_kills_before_the_fight(rolls, fought):
    game = fight([troops("jain-zar")], [foes(at=TOUCHING)], *rolls)
    assert not game.unit("X").alive and ("Close combat" in game.heard) == fought


def test_titans_do_not_hear_the_psy_scream():
    assert "Scream" not in fight([troops("jain-zar")], [foes(TITAN, (50, 55))], 6, 6, 1, 1).heard


@pytest.mark.parametrize(
    ("order", "again", "told"), [("advance", [6, 5], "(6 5, CAF +2)"), ("first fire", [], "(1 2,")]
)
def test_a_power_fist_rerolls_both_dice_unless_on_first_fire(order, again, told):
    north = [troops(UNARMED.gifted("claws-of-nurgle"), order=order)]
    assert told in fight(north, [foes(at=TOUCHING)], 1, 2, 4, 4, *again).heard


@pytest.mark.parametrize(
    ("stand", "at", "stopped"),
    [(INFANTRY, (50, 70), True), (INFANTRY, (75, 50), False), (FLIER, (50, 70), False)],
)
def test_a_warp_wave_stops_fire_from_the_front(stand, at, stopped):
    game = moved(battle([troops("wave-serpent"), friends(UNARMED, (60, 60))], [foes(stand, at)]))
    assert ("A" not in game.south.options("X")) == stopped
    if stopped:
        with pytest.raises(Refusal, match="Warp Wave stops shots"):
            game.south.plays("X", "A")


def test_a_fired_warp_wave_hits_and_stuns_as_far_as_it_goes_and_shields_no_more():
    south = [
        foes(INFANTRY, (50, 70)),
        foes(INFANTRY, (50, 75), name="Y"),
        foes(TITAN, (50, 84), name="T"),
        foes(INFANTRY, (50, 95), name="Z"),
    ]
    game = battle([troops("wave-serpent")], south)
    game.north.plays("A", "wave", "X", rolls=[2, 2, 4, 3])
    assert "40 cm long" in game.heard and "A void shield fell" in game.heard
    assert not game.unit("X").alive and game.asked == "ne.move-on"
    assert "X" not in moved(game).south.options() and "Y" not in game.south.options()
    assert "Rifle on 5+" in shoot(game, "Z", "A", rolls=[1])


def test_on_the_own_table_the_players_say_whom_the_wave_sweeps():
    game = battle([troops("wave-serpent")], [foes(), foes(INFANTRY, name="Y")], mode="own")
    game.north.plays("A", "wave", "X", rolls=[3, 4])
    assert "70 cm long and 5 cm wide" in game.heard
    game.north.plays("X", rolls=[4])
    assert not game.unit("X").alive


def sappers(key):
    north = [troops("assault-engineers", count=2)]
    return moved(
        battle(north, [foes(at=AWAY)], terrain=[piece(key, (51, 57)), piece(key, (9, 60))])
    )


@pytest.mark.parametrize(("rolls", "left"), [([1, 4], 1), ([3, 3], 2)])
def test_engineers_clear_a_minefield_that_is_near(rolls, left):
    game = sappers("minefield")
    assert [label[:19] for label in game.north.options("A")] == ["Clear the Minefield", "Hold fire"]
    game.script.rolls(*rolls)
    game.north.plays("A", "t0")
    assert len(game.state.ground.terrain) == left


def test_engineers_demolish_a_building():
    game = sappers("building")
    game.north.plays("A", "t0", rolls=[4, 3, 3])
    assert "It has no save. It collapses" in game.heard


def test_a_death_swoop_is_shown_before_anything_moves():
    game = deployed([troops(UNARMED.gifted("talons"))], [foes()])
    assert "Death Swoop" not in game.heard and "Death Swoop" in game.give_orders().heard


@pytest.mark.parametrize(
    ("key", "shown"), [("abominatus", "3 Chaos Cards"), ("commandos", "Forward Observers")]
)
def test_what_is_settled_once_is_shown_as_the_battle_starts(key, shown):
    game = mustered([troops(key)], [foes()])
    game.apply(NETEPIC.begin)
    assert shown in game.heard

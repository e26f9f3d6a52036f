"""Abilities in close combat. North throws first."""

import pytest

from bot.engine.scene import Point, Terrain
from bot.games.netepic.armies.catalogue import stand_of
from bot.tabletop.modes import OWN
from tests.games.netepic.abilities.support import (
    HERE,
    TOUCHING,
    card,
    ends_movement,
    fight,
    foes,
    friends,
    troops,
)
from tests.games.netepic.support import UNARMED, battle, like

TITAN = like(UNARMED, kind="titan", wounds=12)


def unarmed(key):
    return like(stand_of(key), weapons=(), powers=())


def piece(kind):
    return [Terrain(kind=kind, centre=Point(*HERE), width=12, depth=12)]


@pytest.mark.parametrize(
    ("stand", "order", "caf"),
    [
        (UNARMED.gifted("biological-weaponry"), "advance", 2),
        (UNARMED.gifted("rage"), "charge", 3),
        (UNARMED.gifted("rage"), "advance", 0),
        (UNARMED.gifted("cadian-shock-troops"), "advance", 1),
        (UNARMED.gifted("claws-of-nurgle"), "advance", 2),
        (UNARMED.gifted("nurglings"), "advance", 2),
        (UNARMED.gifted("anubis-warriors"), "advance", 0),
        (UNARMED.gifted("moriar"), "advance", 3),
        (unarmed("cortez"), "advance", 4 + 1),
        # With a Chaplain's ability, which he has from himself.
        (unarmed("logan-grimnar"), "advance", 4 + 4 + 1),
    ],
)
def test_caf(stand, order, caf):
    game = battle([troops(stand, order=order)], [foes(at=TOUCHING)])
    game.script.rolls(6, 6, 1, 1)
    while "Close combat" not in game.heard:
        game.awaited.plays()
    assert f"(6 6, CAF {caf:+})" in game.heard


@pytest.mark.parametrize(
    ("leader", "faction", "reach"),
    [("helveticus", "Orks", 10), ("ulrik", "Space Wolves", 15), ("grimtrek", "Squats", 15)],
)
@pytest.mark.parametrize("near", [True, False])
def test_leaders_add_to_caf(leader, faction, reach, near):
    at = (50 + 2 + reach + (not near), 50)
    north = [troops(UNARMED, faction=faction), friends(unarmed(leader), at)]
    assert f"(6 6, CAF {near:+})" in fight(north, [foes(at=TOUCHING)], 6, 6, 1, 1).heard


def test_a_leader_helps_only_his_own():
    north = [troops(UNARMED, faction="Ultramarines"), friends(unarmed("ulrik"))]
    assert "(6 6, CAF +0)" in fight(north, [foes(at=TOUCHING)], 6, 6, 1, 1).heard


@pytest.mark.parametrize(
    ("stand", "foe", "terrain", "thrown"),
    [
        (unarmed("karandras"), UNARMED, [], "6 6 6, CAF +9"),
        (UNARMED.gifted("catachan-jungle-fighters"), UNARMED, piece("woods"), "6 6 6, CAF +0"),
        (UNARMED.gifted("catachan-jungle-fighters"), UNARMED, [], "6 6, CAF +0"),
        (UNARMED.gifted("assault-engineers"), UNARMED, piece("ruins"), "6 6, CAF +1"),
        (UNARMED.gifted("culexus"), like(UNARMED, traits=("daemon",)), [], "6 6 6, CAF +0"),
        (UNARMED.gifted("culexus"), UNARMED, [], "6 6, CAF +0"),
    ],
)
def test_dice_and_ground(stand, foe, terrain, thrown):
    rolls = [6] * thrown.partition(",")[0].count("6")
    game = fight([troops(stand)], [foes(foe, TOUCHING)], *rolls, 1, 1, terrain=terrain)
    assert f"({thrown})" in game.heard


@pytest.mark.parametrize(
    ("ability", "faction", "rolls", "thrown"),
    [
        ("tycho", "Orks", (2, 3, 6, 1, 1), "6 3"),
        ("tycho", "Eldar", (2, 3, 1, 1), "2 3"),
        ("valhallan-ice-warriors", "Orks", (1, 2, 6, 1, 1), "6 2"),
        ("bjorn", "Orks", (1, 2, 3, 3, 6), "6 2"),
        ("elite", "Orks", (1, 2, 3, 3, 6), "6 2"),
        ("crusader", "Orks", (3, 3, 6, 2, 1), "1 2"),
    ],
)
def test_rerolls(ability, faction, rolls, thrown):
    game = fight([troops(UNARMED.gifted(ability))], [foes(at=TOUCHING, faction=faction)], *rolls)
    assert f"({thrown}, CAF +0)" in game.heard
    assert "X was killed" in game.heard


def test_an_elite_detachment_rerolls_once_a_turn():
    north, south = [troops(UNARMED.gifted("elite"), count=2)], [foes(at=TOUCHING, count=2)]
    assert fight(north, south, 1, 1, 3, 3, 1, 1, 1, 3, 3).heard.count("(Elite)") == 1


def test_an_elite_reroll_is_kept_for_a_fight_that_it_can_save():
    north, south = [troops(UNARMED.gifted("elite"), count=2)], [foes(at=TOUCHING, count=2)]
    assert "rerolled 2 to 6" in fight(north, south, 1, 1, 4, 4, 2, 3, 4, 4, 6).heard


def test_a_fight_names_its_stands_and_says_why_the_figures_changed():
    north = [card("karandras"), friends(UNARMED.gifted("tycho", "combat-leader"), (45, 50))]
    heard = fight(north, [foes(at=(49, 51.7), faction="Orks")], 2, 3, 3, 6, 1, 1).heard
    assert "Karandras: 22 (6 3 3, CAF +10) v 2 (1 1, CAF +0)" in heard
    assert "Karandras: dice +1.\nKarandras: CAF +1 (Combat Leader)." in heard
    assert "Karandras rerolled 2 to 6 (Brother-Captain Tycho)." in heard


@pytest.mark.parametrize("ability", ["marneus-calgar", "nurglings"])
def test_some_are_never_outnumbered(ability):
    south = [foes(at=TOUCHING), foes(at=(50, 48), name="Y")]
    game = battle([troops(UNARMED.gifted(ability))], south)
    assert "(2 2, CAF +0)" in ends_movement(game, 6, 6, 1, 1, 6, 6, 2, 2)


def test_asmodai_deals_a_die_of_wounds():
    game = fight([troops(unarmed("asmodai"))], [foes(TITAN, (50, 55))], 6, 6, 1, 1, 4)
    assert game.unit("X").living[0].wounds == 8


def test_the_manglers_hit_for_each_point_of_the_margin():
    mangler, warlord = like(TITAN, caf=22).gifted("manglers"), like(TITAN, caf=14, shields=6)
    game = fight([troops(mangler)], [foes(warlord, (50, 58))], 5, 4, 4, 3)
    assert "31 (5 4, CAF +22) v 21" in game.heard
    assert "Manglers: 10 hits." in game.heard
    assert game.unit("X").living[0].wounds == 2


def test_the_standard_of_retribution_kills_the_killer():
    bearer = UNARMED.gifted("standard-of-retribution")
    north = [troops(UNARMED, faction="Dark Angels"), friends(bearer)]
    game = fight(north, [foes(at=TOUCHING)], 1, 1, 6, 6)
    assert not game.unit("A").alive
    assert not game.unit("X").alive


def test_a_daemon_does_not_regenerate_from_a_daemon_hunter():
    daemon = like(UNARMED, traits=("daemon",)).gifted("regeneration")
    assert fight([troops(UNARMED)], [foes(daemon, TOUCHING)], 6, 6, 1, 1, 4).unit("X").alive
    hunter = troops(UNARMED.gifted("daemon-hunter"))
    assert "Regeneration" not in fight([hunter], [foes(daemon, TOUCHING)], 6, 6, 1, 1).heard


def test_baharroth_may_break_off():
    game = fight([troops(UNARMED.gifted("baharroth"))], [foes(at=TOUCHING)])
    game.north.plays("Break off", rolls=[6, 6, 1, 1])
    assert game.unit("X").alive
    assert game.unit("A").at.y < 48


def test_a_plague_carrier_infects_those_that_it_charges():
    carrier = troops(UNARMED.gifted("plague-carrier"), order="charge")
    game = battle([carrier], [foes(like(UNARMED, save=5), (50, 60))])
    game.north.plays("A", "charge X", rolls=[4, 5])
    assert "Saves on 6+: 5\nX was killed" in game.heard


def test_on_their_own_table_the_players_say_who_is_near_and_in_woods():
    catachans = troops(UNARMED.gifted("catachan-jungle-fighters"), order="charge")
    game = battle([catachans, friends(UNARMED.gifted("combat-leader"))], [foes()], mode=OWN)
    game.north.plays("A", "Charge X")
    game.until("survey")
    assert "⟦Within 10 cm of B (North)⟧: none" in game.north.field().prompt
    game.north.plays("s0,s1", "A", "A", rolls=[6, 6, 6, 1, 1])
    assert "(6 6 6, CAF +1)" in game.heard

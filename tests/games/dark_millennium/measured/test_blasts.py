import pytest

from tests.games.dark_millennium.measured.gunnery import (
    ARROW,
    HIT,
    MISFIRE,
    fire,
    firer,
    next_shooting,
    shooting,
    target,
)
from tests.games.dark_millennium.measured.support import Troops, piece

FRAG = firer("frag-missile")
EAST = 90


def test_those_wholly_under_a_blast_are_hit_and_those_partly_under_on_a_four():
    game = shooting(FRAG, target(count=4, apart=2, stats={"Sv": 0}))
    said = fire(game, 4, 3, 4, 6, 6)

    assert "Partly under the marker, so hit on 4+: 3 4 → 1 of 2" in said
    assert game.wounds("Target") == [1, 0, 0, 1]


def test_flak_is_better_against_a_blast():
    assert "Armour save 6+: 6 → saved" in fire(shooting(FRAG, target()), 4, 6, 6)


@pytest.mark.parametrize(("die", "artillery", "drift"), [(ARROW, 2, 4), (HIT, 2, 4), (ARROW, 5, 7)])
def test_a_miss_scatters_no_more_than_half_the_range(die, artillery, drift):
    bystander = Troops("Bystander", "guardsman", (30 + drift, 25), stats={"Sv": 0})
    game = shooting(FRAG, target(), bystander)

    assert f'scattered {drift}"' in fire(game, 1, die, EAST, artillery, 6)
    assert (game.wounds("Target"), game.wounds("Bystander")) == ([1], [0])


def test_a_misfire_with_an_arrow_is_a_dud():
    game = shooting(FRAG, target(weapons=()))

    assert "was a dud" in fire(game, 1, ARROW, EAST, MISFIRE)
    assert "Firer" in next_shooting(game).north.options()


def test_a_misfire_with_a_hit_bursts_on_the_firer_and_wrecks_the_launcher():
    north = firer("frag-missile", "krak-missile", stats={"W": 2, "Sv": 0})
    game = shooting(north, target(weapons=()))
    game.north.plays("Firer", "split", "Target", rolls=[1, HIT, EAST, MISFIRE, 6])

    assert game.wounds("Firer") == [1]
    assert "Firer" not in next_shooting(game).north.options()


@pytest.mark.parametrize(
    ("south", "missile"), [(target(count=6), "Frag"), (target("rhino"), "Krak")]
)
def test_a_launcher_fires_the_better_missile(south, missile):
    game = shooting(firer("frag-missile", "krak-missile"), south)
    game.north.plays("Firer", "Target")

    assert f"• {missile} missile (" in game.said
    assert game.said.count("to hit") == 1


def test_a_flame_needs_no_roll_to_hit_and_burns_all_under_it():
    game = shooting(firer("flamer"), target(count=3, y=15))
    game.place("Target", (30, 15.5), (30, 17), (30, 25))

    assert "Flamer hits without a roll" in fire(game, 3, 3)
    assert game.wounds("Target") == [0, 0, 1]


def test_a_flame_reaches_as_far_as_its_setting():
    for length, reaches in ((8, False), (12, True)):
        setting = ("flamer-templates.flamer_length", length)
        game = shooting(firer("flamer"), target(y=21), settings=[setting])

        assert ("Firer" in game.north.options()) == reaches


@pytest.mark.parametrize(("weapon", "y"), [("flamer", 13), ("frag-missile", 15)])
def test_no_marker_is_laid_on_a_friend(weapon, y):
    friend = Troops("Friend", "guardsman", (30, y))
    game = shooting(firer(weapon), target(y=17), friends=[friend])

    assert "Firer" not in game.north.options()


def test_a_blast_hits_one_location_of_a_vehicle_and_may_hit_the_others():
    game = shooting(firer("battlecannon"), target("rhino"))
    said = fire(game, 4, 1, 1, 1, 1, 4, 1, 1, 1)

    assert "tracks: 8+D6+2D6 fell short of armour 15: 11" in said
    assert "hull: 8+D6+2D6 fell short" in said


@pytest.mark.parametrize(("weapon", "to_hit"), [("flamer", ()), ("frag-missile", (6,))])
def test_a_building_shields_those_behind_it(weapon, to_hit):
    victims = target(count=5, y=25, apart=5, stats={"Sv": 0})
    game = shooting(firer(weapon), victims, terrain=[piece("building", 30, 16, 2, 0.4)])
    game.place("Target", (30, 15.2), (30, 16.7))
    fire(game, *to_hit, 6)

    assert game.wounds("Target") == [0, 1, 1, 1, 1]

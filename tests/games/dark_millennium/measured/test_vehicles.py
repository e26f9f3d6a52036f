import re

import pytest

from bot.refusal import Refusal
from tests.games.dark_millennium.measured.gunnery import (
    JAM,
    ONE,
    SPARE,
    THREE,
    TWO,
    fire,
    firer,
    next_shooting,
    shooting,
    target,
)
from tests.games.dark_millennium.measured.support import Troops, piece, table

LASCANNON = firer("lascannon")
# The locations of a Predator, and the dice of a lascannon that pierce any of them.
TRACKS, HULL, SPONSON, TURRET = 1, 2, 4, 5
PIERCES = (6, 6, 6)


def damaged(location, result, south=None):
    game = shooting(LASCANNON, south or target("predator"))
    fire(game, 6, location, *PIERCES, result)
    return game


def dreadnought(*weapons):
    return firer(*(f"dreadnought-{weapon}" for weapon in weapons), troop="space-marine-dreadnought")


@pytest.mark.parametrize(
    ("y", "facing", "needs"),
    [(25, 0, 20), (25, 45, 20), (25, 46, 18), (25, 180, 18), (36.4, 0, 20), (36.5, 0, 21)],
)
def test_the_armour_to_match_depends_on_facing_and_range(y, facing, needs):
    game = shooting(firer("lascannon", count=2), target("predator", y=y))
    game.place("Target", (30, y), facing=facing).place("Firer", (30, 10), (30, 10))
    said = fire(game, 6, 6, HULL, 1, 6, needs - 17, HULL, 2, 6, needs - 17, 1)

    assert f"fell short of armour {needs}: {needs - 1}" in said
    assert f"= {needs} pierced armour {needs}" in said


def test_hits_that_fail_on_one_location_share_a_line():
    game = shooting(firer("lascannon", count=2), target("predator"))

    assert "fell short of armour 20: 12 13" in fire(game, 6, 6, HULL, 1, 1, 1, HULL, 1, 1, 2)


def test_a_weapon_of_fixed_damage_adds_only_a_die():
    game = shooting(firer("boltgun"), target("ork-warbike"))

    assert "rider: 4+D6 fell short of armour 9: 8" in fire(game, 6, 1, 4)


def test_hits_that_cannot_pierce_are_one_line():
    game = shooting(firer(count=3), target("predator"))

    assert "Lasgun: 3 hits, too weak to pierce Target" in fire(game, 6, 6, 6)


def test_a_result_of_none_leaves_the_vehicle_undamaged():
    assert damaged(TRACKS, 1).unit("Target").condition == ""


def test_a_shaken_vehicle_misses_one_shooting_phase():
    game = damaged(HULL, 1)
    asked = set()
    while game.state.turn < 3:
        asked.add((game.state.turn, *game.waiting))
        game.awaited.takes_the_default()

    assert (1, "South to shoot") not in asked
    assert (2, "South to shoot") in asked


def test_a_slowed_vehicle_keeps_to_slow_speed():
    game = damaged(TRACKS, 2).until_phase("movement", 1)
    game.south.plays("Target", "speed 20 east", "yes")

    assert game.spots("Target") == [(38, 25)]


def test_a_vehicle_that_swerves_moves_by_itself_and_takes_no_order():
    game = damaged(TRACKS, 4).until_phase("movement", 1)

    assert game.spots("Target") != [(30, 25)]
    assert "Target" not in game.south.options()


def test_an_immobilised_vehicle_shoots_but_never_moves():
    game = damaged(TRACKS, 5).until_phase("movement", 1)

    with pytest.raises(Refusal, match="it is immobilised"):
        game.south.plays("Target", "2 east")
    assert "Target" in game.until_phase("shooting", 1).south.options()


def test_a_lost_weapon_fires_no_more():
    game = damaged(SPONSON, 3, target("predator", weapons=("lascannon", "lascannon")))
    game.until_phase("shooting", 1).script.rolls(1, 1)
    game.south.plays("Target", "Firer")

    assert "to hit 2+: 1 → no" in game.said


@pytest.mark.parametrize(("vehicle", "lost"), [("predator", False), ("rhino", True)])
def test_a_vehicle_is_disabled_with_its_last_crewman(vehicle, lost):
    game = damaged(3, 3, target(vehicle))

    assert game.unit("Target").condition == ("destroyed" if lost else "damaged")


def test_a_vehicle_that_can_neither_move_nor_fight_is_disabled():
    game = shooting(firer("linked-lascannon"), target("predator", weapons=("autocannon",)))

    assert "disabled it" in fire(game, 6, TRACKS, *PIERCES, 5, SPONSON, *PIERCES, 3)
    assert not game.unit("Target").alive


@pytest.mark.parametrize(("result", "blast", "left"), [(5, (), [1, 1]), (6, (6,), [0, 1])])
def test_only_an_explosion_hits_those_within_three_inches(result, blast, left):
    escort = Troops("Escort", "guardsman", (35.5, 25), 2, stats={"Sv": 0})
    game = shooting(LASCANNON, target("predator"), escort)
    said = fire(game, 6, HULL, *PIERCES, result, *blast)

    assert ("Explosion: To wound 3+ (Escort)" in said) == bool(blast)
    assert not game.unit("Target").alive
    assert game.wounds("Escort") == left


@pytest.mark.parametrize(("order", "needs"), [("18 east", 2), ("run 19 east", 3)])
def test_a_tank_moves_and_fires_every_gun_but_worse_at_fast_speed(order, needs):
    game = table([firer("lascannon", "lascannon", troop="predator"), SPARE], [target()])
    game.north.plays("Firer", order, "yes")
    game.north.plays("End movement")

    assert f"to hit {needs}+: 1 1 → 0 of 2" in fire(game, 1, 1)


def test_the_nearest_vehicle_of_a_squadron_is_hit():
    game = shooting(LASCANNON, target("ork-warbike", 3)).place(
        "Target", (25, 25), (30, 22), (35, 25)
    )
    fire(game, 6, 3, *PIERCES, 4)

    assert [bool(wounds) for wounds in game.wounds("Target")] == [True, False, True]


def test_a_blast_is_aimed_at_the_nearest_gun_of_a_battery():
    battery = target("thudd-gun-and-crew", 3, kind="battery", stats={"Sv": 0})
    game = shooting(firer("battlecannon"), battery).place("Target", (30, 22), (30, 27), (31.7, 27))
    fire(game, 6, 6, 6, 6)

    assert game.wounds("Target") == [1, 2, 2]


@pytest.mark.parametrize(("troop", "kind"), [("ork-warbike", ""), ("rapier-and-crew", "battery")])
def test_each_weapon_of_a_squadron_or_battery_picks_its_own_target(troop, kind):
    north = firer("lascannon", troop=troop, count=2, apart=3, kind=kind)
    game = shooting(north, target(), Troops("Other", "guardsman", (36, 26)))
    assert "number 2" in game.north.field("Firer", "split", "Target").prompt
    game.north.plays("Firer", "split", "Target", "Other", rolls=[6, 6, 6, 1, 1, 6, 1, 1])

    assert game.wounds("Target") == game.wounds("Other") == [0]


@pytest.mark.parametrize(
    ("weapon", "dice", "ready"),
    [
        ("storm-bolter", [JAM], [True, True]),
        ("assault-cannon", [JAM, ONE, ONE, 1, 1], [True, True]),
        ("assault-cannon", [JAM, JAM, ONE, 1], [False, True]),
        ("assault-cannon", [JAM, JAM, JAM], [False, False]),
    ],
)
def test_a_dreadnought_ignores_its_first_jam_but_not_three(weapon, dice, ready):
    game = shooting(dreadnought(weapon), target(weapons=()))
    fire(game, 6, *dice)

    assert ["Firer" in next_shooting(game).north.options() for _ in ready] == ready
    assert game.unit("Firer").alive


def test_each_missile_of_a_salvo_rolls_to_hit_and_stays_within_two_inches():
    game = shooting(dreadnought("krak-missile"), target(count=4, apart=2.5))
    said = fire(game, THREE, 6, 6, 6, 6, 1, 6, 1)

    assert said.splitlines()[1].endswith("salvo: 3 → 3 missiles")
    assert game.wounds("Target") == [0, 0, 1, 1]


def test_a_dreadnought_may_fire_a_single_missile_of_either_kind():
    game = shooting(dreadnought("frag-missile", "krak-missile"), target(count=4))
    game.north.plays("Firer", "split", "none", "none", "Target", rolls=[1])

    assert "Krak missile arm (" in game.said


def test_a_jammed_salvo_fires_nothing_and_silences_the_launcher_alone():
    game = shooting(dreadnought("krak-missile", "storm-bolter"), target(count=4, weapons=()))
    fire(game, JAM, 1)

    assert "missile" not in fire(next_shooting(game), 1)
    assert "missile" in fire(next_shooting(game), TWO, 1, 1, 1)


@pytest.mark.parametrize(("choices", "rolls"), [(["Target"], [6, 1]), (["none", "Target"], [1])])
def test_a_multi_melta_fires_a_narrow_beam_or_as_a_heavy_flamer(choices, rolls):
    game = shooting(dreadnought("narrow-beam", "broad-beam"), target(y=19))
    game.north.plays("Firer", "split", *choices, rolls=rolls)

    assert ("to hit" in game.said) == (len(rolls) == 2)
    assert "To wound 2+: 1 → no" in game.said


@pytest.mark.parametrize(("rolled", "struck"), [(SPONSON, "hull"), (6, "turret"), (TRACKS, "hull")])
def test_a_twin_lascannon_shifts_its_location_by_one(rolled, struck):
    game = shooting(dreadnought("twin-lascannon"), target("predator"))

    assert re.search(f"Target, {struck}: .*: 12 12", fire(game, 6, *[rolled, 1, 1, 1] * 2))


@pytest.mark.parametrize(("cover", "struck"), [("hill", "rider"), ("crater", "bike")])
def test_a_twin_lascannon_cannot_shift_onto_what_is_behind_cover(cover, struck):
    game = shooting(
        dreadnought("twin-lascannon"),
        target("space-marine-bike"),
        terrain=[piece(cover, 30, 25, 6, 6)],
    )
    # A bike whose rider is the weaker spot.
    bike = game.state.datafax(game.unit("Target").members[0])
    rider, frame = bike.locations
    armoured = bike.model_copy(
        update={"locations": (rider, frame.model_copy(update={"front": 30}))}
    )
    game.state.forces[game.south.seat].datafaxes["space-marine-bike"] = armoured
    game.script.rolls(6, 3)
    game.north.plays("Firer", "Target")

    assert game.said.split("Target, ")[1].startswith(struck)


@pytest.mark.parametrize(
    ("troop", "shape"),
    [
        ("rhino", "vehicle"),
        ("sentinel", "walker"),
        ("ork-warbike", "bike"),
        ("land-speeder", "skimmer"),
    ],
)
def test_walkers_and_bikes_are_not_drawn_as_tanks(troop, shape):
    assert table([SPARE], [target(troop)]).state.scene().tokens[-1].shape == shape

"""Each of the book's terrain entries. North stands at 30, 20 and looks south."""

import pytest

from bot.editions.rules.rule import Case
from tests.games.battlezones.support import battle, guards, marines, piece, psyker, tank

HOME, FAR = (30, 20), (60, 44)


@pytest.mark.parametrize(
    ("title", "y", "target", "covered"),
    [
        ("Crater", 32, guards, True),
        ("Crater", 32, tank, False),
        ("Woods", 32, guards, True),
        ("Woods", 32, tank, True),
        ("Woods", 35.4, tank, False),
        ("Battlescape", 32, guards, True),
        ("Ruins", 32, guards, True),
        ("Ruins", 32, tank, True),
        ("Gantry", 32, guards, True),
        ("Plasma Regulator", 32, guards, True),
        ("Hill", 32, guards, False),
        ("Container", 32, guards, False),
        ("Barricade", 30.5, guards, True),
        ("Barricade", 29, guards, False),
        ("Barricade", 33.5, guards, False),
        ("Barricade", 30, tank, False),
        ("Plasma Conduit", 30.5, guards, True),
        ("Fuel Pipes", 30.5, guards, True),
        ("Servohauler", 28, guards, True),
        ("Servohauler", 26, guards, False),
        ("Statue", 28, guards, True),
        ("Reactor", 27, tank, True),
        ("Reactor", 37, tank, False),
        ("Eldritch Ruin", 29.5, guards, True),
        ("Barbed Venomgorse", 28, guards, False),
    ],
)
def test_cover(title, y, target, covered):
    game = battle([marines(HOME)], [target((30, 32), name="Foe")], terrain=[piece(title, 30, y)])
    game.until_phase("shooting")

    assert ("in cover" in game.north.options("Marines")["Foe"]) == covered


def test_the_whole_unit_must_be_in_cover_and_the_save_names_it():
    def shot(count):
        game = battle([marines(HOME)], [guards((31, 32), count)], terrain=[piece("Crater", 30, 32)])
        game.until_phase("shooting")
        return game.north.plays("Marines", "Guards", rolls=[6, 6, 6, 6])

    assert "save 4+ (+1 cover: Crater)" in shot(1)
    assert "cover" not in shot(3)


def charge(title, charger=marines, rolls=(3, 4), y=24, **table):
    game = battle(
        [charger(HOME, name="We")], [guards((30, 28))], terrain=[piece(title, 30, y)], **table
    )
    game.until_phase("charge")
    game.north.plays("We", "Guards", rolls=rolls)
    return game


@pytest.mark.parametrize(
    ("title", "charger", "inches"),
    [
        ("Tanglewire", marines, 4),
        ("Crater", marines, 5),
        ("Tanglewire", tank, 7),
        ("Tank Traps", tank, 4),
        ("Tank Traps", marines, 7),
        ("Tank Traps", lambda at, name: tank(at, "titanic", name), 7),
        ("Woods", tank, 5),
        ("Ruins", marines, 7),
    ],
)
def test_a_charge_roll_of_seven(title, charger, inches):
    assert f"= {inches}: " in charge(title, charger).heard


def test_wire_halves_an_advance_and_woods_do_not():
    def advance(title):
        game = battle([marines(HOME)], [guards(FAR)], terrain=[piece(title, 30, 24)])
        game.north.plays("Marines", "advance 12 south", rolls=[5])
        return game.unit("Marines").at.y

    assert (advance("Tanglewire"), advance("Woods")) == (29, 31)


@pytest.mark.parametrize(
    ("title", "x", "gear", "rolls", "left"),
    [
        ("Battlescape", 30, "", [1, 2, 1], 1),
        ("Battlescape", 30, "fly", [], 3),
        ("Shardwrack Spine", 39, "", [1, 2], 2),
        ("Barbed Venomgorse", 35.5, "", [2, 3, 1], 1),
        ("Barbed Venomgorse", 45, "", [], 3),
    ],
)
def test_an_advance_risks_a_die_for_each_model(title, x, gear, rolls, left):
    game = battle([marines((29.5, 20), 3, gear)], [guards(FAR)], terrain=[piece(title, x, 26)])
    told = game.north.plays("Marines", "advance 12 south", rolls=[6, *rolls])

    assert game.unit("Marines").models == left
    assert ("dangerous ground" in told) == bool(rolls)


def test_an_ordinary_move_risks_nothing():
    game = battle([marines(HOME)], [guards(FAR)], terrain=[piece("Battlescape", 30, 24)])

    assert "dangerous" not in game.north.plays("Marines", "6 south")


def test_on_their_own_table_the_players_say_what_a_charge_crosses():
    terrain = [piece("Battlescape", 5, 5), piece("Tanglewire", 20, 5)]
    game = battle([marines(HOME, 3)], [guards(FAR)], terrain=terrain, mode="own")
    game.until_phase("charge")
    game.north.plays("Marines", "Guards", 5)

    assert "4+4 (-2 Battlescape) = 6" in game.north.plays("battlescape", rolls=[4, 4])
    game.north.plays(2, rolls=[1, 6])
    assert game.unit("Marines").models == 2


def test_grapple_weed_hunts_stops_short_and_then_wounds_or_catches_those_who_hurry():
    weed = piece("Grapple Weed", 30, 29)
    game = battle([marines(HOME, 5, apart=1.2)], [guards(FAR)], terrain=[weed], rolls=[6, 6, 4])

    assert game.state.ground.terrain[0].centre.y == pytest.approx(22.75, abs=0.15)
    assert game.unit("Marines").models == 4
    told = game.north.plays("Marines", "advance 12 north", rolls=[1, 1, 6, 6, 6, 2])
    assert "2 mortal wounds (D3)" in told


def test_grapple_weed_stays_when_nobody_is_near_and_halts_at_other_terrain():
    terrain = [
        piece("Grapple Weed", 30, 32),
        piece("Grapple Weed", 5, 44),
        piece("Barricade", 30, 26),
    ]
    game = battle([marines(HOME)], [guards(FAR)], terrain=terrain, rolls=[6, 6])

    assert [round(p.centre.y) for p in game.state.ground.terrain[:2]] == [29, 44]


@pytest.mark.parametrize("title", ["Fuel Pipes", "Plasma Conduit", "Reactor", "Plasma Regulator"])
@pytest.mark.parametrize(("save", "left"), [([6, 1], 0), ([6, 2], 1), ([5], 1)])
def test_a_save_of_seven_beside_a_hazard_risks_a_mortal_wound(title, save, left):
    y = {"Reactor": 32, "Plasma Regulator": 36}.get(title, 34.5)
    game = battle([marines(HOME)], [guards((30, 36))], terrain=[piece(title, 30, y)])
    game.until_phase("shooting")
    told = game.north.plays("Marines", "Guards", rolls=[6, 6, *save])

    assert game.unit("Guards").models == left
    assert ("struck its cover" in told) == (save[0] == 6)


@pytest.mark.parametrize(("title", "fights"), [("Barricade", True), ("Tanglewire", False)])
def test_units_fight_across_a_barricade_at_two_inches_and_can_still_shoot(title, fights):
    game = battle([marines(HOME)], [guards((30, 22.8), 5)], terrain=[piece(title, 30, 21.4)])

    game.north.plays("End movement")
    assert "Marines" in game.north.options() and game.state.phase == "shooting"
    assert ("Marines fought Guards" in game.until_phase("movement", side=1)) == fights


def test_two_on_top_of_an_armed_container_fire_its_storm_bolters():
    game = battle(
        [guards((28.5, 20), 3)], [marines((30, 40))], terrain=[piece("Armed Container", *HOME)]
    )
    game.until_phase("shooting")

    assert "Container's storm bolter ×4" in game.north.plays("Guards", "Marines")


@pytest.mark.parametrize(
    ("faction", "leadership"), [("Space Marines", 9), ("Chaos Space Marines", 8)]
)
def test_a_statue_heartens_the_imperium(faction, leadership):
    game = battle([marines(HOME)], [guards(FAR)], terrain=[piece("Statue", 30, 24)])
    unit = game.unit("Marines")
    game.state.forces[unit.seat].faction = faction

    assert game.state.stat(unit.living[0], "Ld") == leadership


def test_an_eldritch_ruin_helps_psykers_and_hinders_blows():
    game = battle([psyker(HOME)], [guards((30, 21.5), 9)], terrain=[piece("Eldritch Ruin", 26, 20)])
    assert game.state.modifiers("deny", Case(game.unit("Psyker"))).bonus == 1
    game.until_phase("psychic")
    cast = game.north.plays(next(iter(game.north.options())), rolls=[2, 2])

    assert "2+2 (+1 Eldritch Ruin) = 5" in cast
    assert "hit 3+ (-1 Death World Forests)" in game.until_phase("movement", side=1)


def test_a_hill_blocks_sight():
    game = battle([marines(HOME)], [guards((30, 36))], terrain=[piece("Hill", 30, 28)])

    assert "shot at" not in game.until_phase("movement", side=1)
    assert not game.state.sight().sees(game.unit("Marines").at, game.unit("Guards").at)


def test_infantry_climb_tall_ruins():
    game = battle([marines(HOME)], [guards(FAR)], terrain=[piece("Tall Ruins", 30, 25)])

    assert 'moved 6"' in game.north.plays("Marines", "3 south")


@pytest.mark.parametrize(
    ("title", "gear", "charges"),
    [("Ruins", "", True), ("Tall Ruins", "", False), ("Tall Ruins", "fly", True)],
)
def test_only_those_who_can_climb_charge_an_upper_floor(title, gear, charges):
    game = battle([tank(HOME, gear)], [guards((30, 28))], terrain=[piece(title, 30, 28)])
    game.north.plays("End movement")

    assert (game.waiting == ["North to charge"]) == charges


@pytest.mark.parametrize(("y", "end"), [(28.5, 28.5), (23.5, 22.75)])
def test_grapple_weed_can_leave_a_piece_that_it_is_beside_but_not_cross_it(y, end):
    terrain = [piece("Grapple Weed", 30, y), piece("Barricade", 30, 26)]
    game = battle([tank((30, 19))], [guards(FAR)], terrain=terrain, rolls=[6, 6])
    assert game.state.ground.terrain[0].centre.y == pytest.approx(end, abs=0.15)


def test_the_top_of_a_container_has_no_cover_even_among_ruins():
    terrain = [piece("Ruins", 30, 32), piece("Container", 30, 32)]
    game = battle([marines(HOME)], [guards((30, 32))], terrain=terrain)
    game.until_phase("shooting")
    told = game.north.plays("Marines", "Guards", rolls=[6, 6, 6, 6])
    assert "save 5+ (no cover: on a Container)" in told


def test_on_their_own_table_a_charge_can_end_in_a_death_world_forest():
    plant = piece("Shardwrack Spine", 10, 22)
    game = battle([marines((10, 10), gear="")], [tank((10, 20))], mode="own", terrain=[plant])
    game.until_phase("charge")
    game.north.plays("Marines", "Tank", 3)
    game.north.plays(rolls=[6, 6])
    game.north.plays("Marines")
    assert "hit 4+ (-1 Death World Forest" in game.north.plays("Marines", "Tank")


@pytest.mark.parametrize(("roll", "inches"), [(3, 9), (6, 9), (4, 10)])
def test_wire_halves_only_an_advance_that_the_roll_takes_as_far(roll, inches):
    game = battle([marines((10, 10))], [tank((60, 46))], terrain=[piece("Tanglewire", 10, 21.5)])

    assert f'Advanced {inches}"' in game.north.plays("Marines", "advance 12 south", rolls=[roll])

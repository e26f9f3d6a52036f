from bot.editions.reports import datasheets
from tests.games.house_rules.support import fray, piece, squad, tank

FOES = squad("Foes", (10, 30), 5)
WRECK = "BS3 Front12 Side11 Rear10 HP1"


def test_the_move_of_a_tank_that_sticks_is_told_as_far_as_it_got():
    game = fray([tank((10, 10))], [FOES], terrain=[piece("Forest", 10, 16)])
    game.activates("Tank")
    told = game.north.plays("12 south", rolls=[1])
    assert 'Tank moved 2" to' in told and told.count("dangerous terrain") == 1


def test_a_tank_may_lose_its_last_hull_point_to_the_ground():
    game = fray([tank((10, 10), stats=WRECK)], [FOES], terrain=[piece("Forest", 10, 16)])
    game.activates("Tank")
    assert "Tank destroyed" in game.north.plays("12 south", rolls=[1])


def test_the_hits_that_a_wreck_has_left_over_may_explode_it():
    game = fray([squad("Guns", (10, 10), 3, "lascannon")], [tank((10, 30), stats=WRECK)])
    told = game.shoots("Guns", "Tank", rolls=[4, 4, 4, 3, 6, 6])
    assert "a 3 glances; a 6 penetrates, damage 6+1: Explodes\n" in told and "Tank explodes" in told


def test_hits_that_could_not_explode_a_wreck_are_not_rolled():
    game = fray([squad("Guns", (10, 10), 1, "autocannon")], [tank((10, 30), stats=WRECK)])
    assert "5 glances\n" in game.shoots("Guns", "Tank", rolls=[4, 4, 5])


def test_ordnance_leaves_a_tanks_other_guns_snap_shots():
    game = fray([tank((10, 10), "heavy bolter, battle cannon")], [FOES])
    game.activates("Tank")
    game.until_asked("hr.shoot")
    assert "If it fires Ordnance" in game.north.field().prompt
    told = game.north.plays("Weapon by weapon", "Foes", "Foes")
    assert "Heavy Bolter ×3: hit 6+ (snap shot: Ordnance fired)" in told


def test_they_fire_properly_if_the_ordnance_is_silent():
    game = fray([tank((10, 10), "heavy bolter, battle cannon")], [FOES])
    assert "×3: hit 4+" in game.shoots("Tank", "Weapon by weapon", "Foes", "Do not fire it")


def test_a_flamer_is_not_fired_beside_ordnance():
    game = fray([tank((10, 22), "flamer, battle cannon")], [FOES])
    assert game.shoots("Tank", "Foes").count(" ×1: ") == 1


def test_the_datasheet_of_a_tank_gives_hull_points():
    game = fray([tank((10, 10))], [FOES])
    lines = [line for one in datasheets(game.state, game.state.seats[0]) for line in one.lines]
    assert any("HP3" in line and "Front" in line for line in lines)

import pytest

from bot.refusal import Refusal
from tests.games.dark_millennium.measured.support import Troops, piece, table

WATCHER = Troops("Watcher", "space-marine", (30, 10), weapons=("boltgun",))
GUNNERS = (("Near", 30), ("Far", 40))
ASKED = ["North to fire on overwatch or hold fire"]


def watching(at=(30, 28), terrain=(), troop="ork-boy", count=3):
    south = [Troops("Boyz", troop, at, count), Troops("Nob", "ork-boy", (20, 28))]
    game = table([WATCHER], south, terrain)
    game.north.plays("Watcher", "Overwatch")
    return game.until_phase("movement", 1)


def test_overwatch_gives_up_the_units_own_shooting():
    game = table(
        [WATCHER, Troops("Other", "guardsman", (33, 10))], [Troops("Boyz", "ork-boy", (30, 28))]
    )
    game.north.plays("Watcher", "Overwatch")
    game.north.plays("End movement")

    with pytest.raises(Refusal, match="is on overwatch"):
        game.north.plays("Watcher", "Boyz")


def test_it_fires_once_without_rapid_fire_and_the_move_goes_on():
    game = watching()
    game.south.plays("Boyz", "4 north", "yes")
    assert game.waiting == ASKED
    game.north.plays("Fire", rolls=[3, 4])

    assert game.spots("Boyz") == [(31.5, 24), (33, 24)]
    game.south.plays("Nob", "4 north", "yes")
    assert game.waiting == ["South to move"]


def test_the_picture_joins_the_watcher_to_where_it_saw_the_mover():
    game = watching()
    game.south.plays("Boyz", "4 north", "yes")

    assert "Watcher, on overwatch, saw Boyz on the way, at F5." in game.said
    assert game.state.traces.arrows[-1].path == (game.unit("Watcher").at, game.unit("Boyz").at)


@pytest.mark.parametrize(("mark", "of"), [("pinned", ""), ("rattled", ""), ("jammed", "boltgun/1")])
def test_a_unit_that_cannot_fire_cannot_go_on_overwatch(mark, of):
    game = table([WATCHER], [Troops("Boyz", "ork-boy", (30, 28))])
    game.state.mark(game.unit("Watcher").living[0], mark, of=of)

    with pytest.raises(Refusal, match=f"Watcher cannot fire: .* is {mark}"):
        game.north.plays("Watcher", "Overwatch")


def test_waiting_keeps_the_shot_until_its_own_turn():
    game = watching()
    for unit in ("Boyz", "Nob"):
        game.south.plays(unit, "1 north", "yes")
        game.north.plays("Hold fire")
    game.until_phase("movement").until_phase("movement", 1)
    game.south.plays("Boyz", "1 north", "yes")

    assert game.waiting == ["South to move"]


@pytest.mark.parametrize(("at", "order"), [((30, 42), "4 north"), ((52, 12), "2 north")])
def test_a_move_out_of_range_or_arc_draws_no_fire(at, order):
    game = watching(at)
    game.south.plays("Boyz", order, "yes")

    assert game.waiting == ["South to move"]


def test_a_dash_between_buildings_is_shot_in_the_gap():
    walls = [piece("building", x, 24, 6, 2) for x in (25.5, 34.5)]
    game = watching((26, 28), walls, count=1)
    game.south.plays("Boyz", "run 8 east", "yes")
    assert game.waiting == ASKED
    game.north.plays("Fire", rolls=[6, 6])

    assert 28 <= game.unit("Boyz").members[0].at.x <= 32
    assert not game.unit("Boyz").alive


def test_a_charger_is_a_fleeting_target():
    game = watching((29, 17))
    game.south.plays("Boyz", "Charge Watcher", "Charge")
    game.north.plays("Fire", rolls=[2])

    assert "short range +1, fleeting target -1), to hit 3+" in game.said


def test_a_unit_is_shot_on_its_way_into_hiding():
    game = watching(terrain=[piece("crater", 31.5, 24, 8, 3)])
    game.south.plays("Boyz", "4 north", "Move and hide")
    game.north.plays("Fire", rolls=[1])

    assert "fleeting target -1" in game.said
    assert game.unit("Boyz").hidden


def test_a_unit_that_leaves_its_hiding_place_is_shot():
    game = watching(terrain=[piece("crater", 31.5, 28, 8, 3)])
    game.unit("Boyz").hidden = True
    assert "comes out of hiding" in game.south.field("Boyz", "4 north").prompt
    game.south.plays("Boyz", "4 north", "yes")

    assert game.waiting == ASKED


def test_a_vehicle_stops_where_it_is_immobilised():
    gunners = [Troops(name, "devastator", (x, 10), weapons=("lascannon",)) for name, x in GUNNERS]
    game = table(gunners, [Troops("Rhino", "rhino", (30, 25))])
    for name, _ in GUNNERS:
        game.north.plays(name, "Overwatch")
    game.until_phase("movement", 1).south.plays("Rhino", "15 south", "yes")
    hit_at = game.spots("Rhino")
    game.north.plays("Fire", rolls=[6, 1, 6, 6, 6, 5])
    game.north.plays("Hold fire")

    assert game.marks("Rhino") == ["immobilised"]
    assert game.spots("Rhino") == hit_at != [(30, 40)]


@pytest.mark.parametrize(("dice", "aboard"), [([1, 2], True), ([6, 6, 1, 1], False)])
def test_a_squad_tests_for_its_losses_before_it_embarks(dice, aboard):
    game = table(
        [WATCHER], [Troops("Boyz", "ork-boy", (30, 25), 3), Troops("Van", "rhino", (32, 30))]
    )
    game.north.plays("Watcher", "Overwatch")
    game.until_phase("movement", 1).south.plays("Boyz", "Embark on Van", "Embark")
    game.north.plays("Fire", rolls=[6, 6, *dice])

    assert (game.unit("Boyz").absent, game.unit("Boyz").broken) == (aboard, not aboard)


def test_a_gun_that_is_being_cleared_keeps_no_watch():
    squad = Troops("Watcher", "space-marine", (30, 10), 2, weapons=("boltgun",))
    game = table([squad], [Troops("Boyz", "ork-boy", (30, 28), weapons=())])
    game.state.mark(game.unit("Watcher").living[0], "jammed", of="boltgun/1")
    game.north.plays("Watcher", "Overwatch")
    game.until_phase("movement", 1).south.plays("Boyz", "1 north", "yes")
    game.north.plays("Fire", rolls=[1])

    assert not game.until_phase("movement").marks("Watcher")


def test_a_tank_that_drives_across_a_gun_shows_it_the_side():
    gun = Troops("Gun", "devastator", (30, 10), weapons=("lascannon",))
    game = table([gun], [Troops("Russ", "leman-russ", (24, 28))])
    game.north.plays("Gun", "Overwatch")
    game.until_phase("movement", 1).south.plays("Russ", "10 east", "yes")
    game.north.plays("Fire", rolls=[6, 2, 1, 1, 1])

    assert "hull: 9+D6+2D6 fell short of armour 18" in game.said


def test_a_squad_that_a_card_routs_on_the_way_does_not_finish_its_move():
    game = watching()
    game.north.holds_strategy("craven-cowardice")
    game.south.plays("Boyz", "4 east", "yes")
    game.unit("Boyz").shaken = True
    game.north.plays_strategy("Craven Cowardice", "Boyz")
    fled_to = game.spots("Boyz")
    game.north.plays("Hold fire")

    assert game.spots("Boyz") == fled_to

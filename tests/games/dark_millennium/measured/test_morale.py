import pytest

from bot.games.dark_millennium.measured.fights import morale
from tests.games.dark_millennium.measured.fighting import FAIL, PASS, blue, fight, men, red
from tests.games.dark_millennium.measured.support import Troops, caster, piece, table

WOODS = piece("woods", 32, 8, 12, 6)
FAR = men("Far", (60, 44))
# The dice of a fight in which South's model wins by one and kills.
SLAIN = [3, 4, 6]


def mauled(*friends, count=4, terrain=(), **more):
    """Red is about to lose its first model to an enemy that cannot follow up."""
    game = table([red(count, apart=2, **more), *friends], [blue(kind="character")], terrain)
    game.north.does("adjust", "Blue", "condition", "Immobilised")
    return game


def test_a_squad_tests_on_losing_a_quarter_and_holds_on_its_leadership():
    assert "rolled 7 against Ld7 and held" in fight(mauled(), *SLAIN, 3, 4)


def test_smaller_losses_need_no_test():
    assert "tested" not in fight(mauled(count=5), *SLAIN)


def test_a_squad_that_fails_flees_away_from_the_enemy_and_cannot_rally_yet():
    game = mauled().place("Red", (30, 20), (29, 17), (30, 17), (31, 17))
    said = fight(game, *SLAIN, 4, 4, 2, 3)

    assert game.unit("Red").broken
    assert game.unit("Red").at == (30, 12)
    assert "cannot rally: it fled in this turn" in said


def test_losses_add_up_over_a_turn_and_are_tested_once():
    gunner = men("Gunner", (30, 5), weapons=["lasgun"], stats={"BS": 5})
    game = table([gunner, red(at=(39, 21))], [blue(at=(30, 15), count=4), FAR])
    game.place("Blue", (30, 15), (32, 17), (34, 19), (38, 21))
    game.north.plays("End movement")
    game.north.plays("Gunner", "Blue", rolls=[6, 6, *PASS, 4, 3, 6])
    game.north.plays("Stay", rolls=[])

    assert game.unit("Blue").models == 2 and not game.unit("Blue").broken


@pytest.mark.parametrize(("y", "leadership"), [(7, 10), (6.5, 7)])
def test_a_commander_lends_his_leadership_within_twelve_inches(y, leadership):
    commander = men("Chief", (32, y), stats={"Ld": 10}, commander=True)

    assert f"against Ld{leadership}" in fight(mauled(commander), *SLAIN, *PASS)


def test_the_death_of_the_commander_tests_units_within_twelve_inches():
    near, far = men("Near", (30, 8), 3), men("Distant", (30, 6), 3)
    game = mauled(near, far, count=1, commander=True, stats={"Ld": 10})
    said = fight(game, *SLAIN, *PASS)

    assert "Near tested for the commander's death: rolled 3 against Ld7" in said
    assert "Distant" not in said


def test_the_standard_gives_a_second_try():
    game = mauled(men("Banner", (32, 12), traits=("standard",)))

    assert "rolled 11, then 3 against Ld7 and held" in fight(game, *SLAIN, *FAIL, *PASS)


def test_marines_are_shaken_by_one_failure_and_broken_by_the_next():
    game = mauled(troop="space-marine")
    fight(game, *SLAIN, *FAIL)
    assert (game.unit("Red").shaken, game.unit("Red").broken) == (True, False)

    game.place("Blue", (32, 21)).south.plays("End movement", rolls=[*SLAIN, *FAIL, 1, 1, 1, 1])
    assert (game.unit("Red").shaken, game.unit("Red").broken) == (False, True)


@pytest.mark.parametrize(("crew", "tested"), [(7, 9), (9, 10)])
def test_a_battery_adds_two_up_to_ten(crew, tested):
    game = mauled(kind="battery", stats={"Ld": crew})

    assert f"against Ld{tested}" in fight(game, *SLAIN, *PASS)


def test_a_battery_adds_nothing_to_its_commanders_leadership():
    game = mauled(men("Chief", (32, 12), stats={"Ld": 8}, commander=True), kind="battery")

    assert "against Ld9" in fight(game, *SLAIN, *PASS)


@pytest.mark.parametrize("trait", ["servitor", "fearless"])
def test_some_never_test(trait):
    assert "tested" not in fight(mauled(kind="battery", traits=(trait,)), *SLAIN)


def test_a_squadron_never_tests():
    bikes = Troops("Bikes", "ork-warbike", (30, 21.5), 2, apart=5, weapons=())
    game = table([red(weapons=["power-fist"])], [bikes])
    game.script.rolls(6, 6, 20, 6, 5)
    game.north.plays("End movement")
    game.north.plays("Stay", rolls=[])

    assert game.unit("Bikes").models == 1 and not game.unit("Bikes").broken


def test_a_broken_squad_at_a_quarter_of_its_size_is_removed():
    game = mauled()
    game.unit("Red").models = 2

    assert "too few to go on" in fight(game, *SLAIN, *FAIL)
    assert not game.unit("Red").alive


def wavering(*friends, at=(30, 8), state="Broken", **more):
    game = table([red(4, at, **more), *friends], [FAR], [WOODS])
    game.north.does("adjust", "Red", state)
    return game


def test_the_broken_run_for_cover_in_each_movement_phase_and_hide_there():
    game = wavering(at=(30, 16))
    assert "cannot rally: it is not in cover" in fight(game)

    game.south.plays("End movement", rolls=[4, 4])
    assert game.unit("Red").at.y == 9.5
    assert "it fled in this turn" in fight(game)

    game.south.plays("End movement", rolls=[])
    assert game.unit("Red").hidden


@pytest.mark.parametrize(("dice", "broken"), [((3, 4), False), ((4, 4), True)])
def test_a_rally_is_a_leadership_test(dice, broken):
    game = wavering()
    fight(game, *dice)

    assert game.unit("Red").broken == broken
    assert game.waiting == ["South to move"]


def test_nobody_rallies_whose_nearest_friends_are_broken():
    game = wavering(men("Others", (30, 14), 2), men("Steady", (5, 5), 2))
    game.north.does("adjust", "Others", "Broken")

    assert "Red cannot rally: its nearest friends are broken" in fight(game)


def test_a_rally_of_two_gives_a_free_turn_without_hand_to_hand():
    game = wavering(men("Others", (5, 5), 2)).place("Far", (31, 13))
    fight(game, 1, 1)
    assert list(game.north.options()) == ["Red", "End movement"]

    game.north.plays("Red", "Charge Far", "Charge")
    assert "fought" not in fight(game)
    assert game.waiting == ["South to move"]


def test_a_rally_of_twelve_removes_the_squad():
    game = wavering()
    fight(game, 6, 6)

    assert not game.unit("Red").alive


@pytest.mark.parametrize(("die", "shaken"), [(1, False), (6, True)])
def test_two_and_twelve_are_nothing_special_to_shaken_marines(die, shaken):
    game = wavering(state="Shaken", troop="space-marine")
    fight(game, die, die)

    assert (game.unit("Red").models, game.unit("Red").shaken) == (4, shaken)
    assert game.waiting == ["South to move"]


def test_shaken_marines_rally_only_in_cover():
    game = wavering(at=(30, 20), state="Shaken", troop="space-marine")

    assert "cannot rally: it is not in cover" in fight(game)


@pytest.mark.parametrize(("y", "leadership"), [(17, 8), (16.5, 7)])
def test_madboyz_borrow_leadership_only_from_a_warphead_within_two_inches(y, leadership):
    chief = men("Chief", (40, 15), stats={"Ld": 10}, commander=True)
    game = mauled(chief, caster("warphead", "warphead", (34, y)), traits=("madboy",))

    assert morale.leadership(game.state, game.unit("Red")) == leadership


def test_the_broken_run_on_from_cover_that_is_too_small_for_them():
    cover = [piece("crater", 30, 20.5, 2, 2), piece("woods", 30, 32, 9, 6)]
    game = table([red(at=(30, 2))], [blue(5, at=(27, 20))], cover)
    game.unit("Blue").broken = True
    fight(game, 4, 4)

    assert game.unit("Blue").at == (30, 28)


@pytest.mark.parametrize("count", [1, 4])
def test_the_broken_stop_at_the_edge_of_the_table(count):
    game = table([red(at=(30, 2))], [blue(count, at=(30, 47.5))])
    game.unit("Blue").broken = True

    assert "Blue had nowhere left to flee." in fight(game, 4, 4)
    assert game.unit("Blue").present


def test_the_broken_do_not_run_past_another_enemy_for_cover():
    north = [red(at=(30, 12)), men("Flankers", (42, 22))]
    game = table(north, [blue(at=(30, 20))], [piece("woods", 52, 22, 8, 6)])
    game.unit("Blue").broken = True
    fight(game, 4, 4)

    assert game.unit("Blue").at == (30, 28)

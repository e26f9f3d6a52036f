from bot.engine.scene import Point
from tests.games.dark_millennium.measured.fighting import FAIL, PASS, men, play_out
from tests.games.dark_millennium.measured.gunnery import HIT, MISFIRE, fire, firer, shooting, target
from tests.games.dark_millennium.measured.support import Troops, piece, table

GUNS = [Point(34, 25), Point(38, 25)]
CRATER = piece("crater", 36, 33, 16, 6)


def battery(name, at):
    return Troops(name, "thudd-gun-and-crew", at, 3, "battery", 117, apart=4, stats={"W": 1})


def broken(cover=CRATER, flight=(4, 4), **options):
    """It has lost one gun of three and its nerve. South is to move."""
    south = battery("Target", (30, 25)), men("Far", (65, 45))
    game = shooting(firer("lascannon"), *south, terrain=[cover], **options)
    fire(game, 6, 6, 1, 1)
    game.north.plays("End shooting", rolls=[*FAIL, *flight])
    return game


def rallied(**options):
    game = broken(**options)
    game.south.plays("End movement", rolls=PASS)
    return game


def test_crews_that_flee_leave_their_guns_behind():
    game = broken()

    assert "The crews of Target left their guns" in game.said
    assert [m.at for m in game.state.lasting().markers if m.label == "Gun"] == GUNS
    assert game.unit("Target").at.y > 32


def test_rallied_crews_fire_again_only_from_their_guns():
    game = rallied().until_phase("movement", 1)
    assert "Overwatch" not in game.south.options("Target")
    game.south.plays("Target", "Back to the guns", "Run", "yes")
    game.south.plays("End movement")

    assert game.spots("Target") == GUNS
    assert "Overwatch" in game.until_phase("movement", 1).south.options("Target")


def test_guns_with_no_crew_at_the_end_count_as_destroyed():
    game = rallied(settings=[("Turns", 2)])
    assert game.north.score == 0
    play_out(game)

    assert not game.unit("Target").alive


def test_crews_dug_into_a_building_hide_and_rally_there():
    game = broken(piece("building", 34, 25, 16, 6), flight=())
    assert game.unit("Target").hidden
    game.south.plays("End movement", rolls=PASS)

    assert not game.unit("Target").broken


def test_a_gun_that_a_misfire_wrecks_is_a_loss():
    game = shooting(battery("Firer", (30, 10)), target(stats={"T": 10}))
    fire(game, 1, 6, 6, HIT, 90, MISFIRE)
    game.north.plays("End shooting", rolls=PASS)

    assert game.wounds("Firer") == [0, 1, 1]
    assert "Firer tested for losses" in game.said


def test_guns_that_are_dug_in_turn_to_the_enemy():
    house = piece("building", 34, 10, 12, 4)
    game = table([battery("Guns", (30, 10))], [men("Flank", (65, 10))], [house])
    game.north.plays("End movement")

    assert "Flank" in game.north.options("Guns")


def test_crews_add_to_their_leadership_only_for_a_break_test():
    assert "against Ld7 and rallied" in rallied().said


def test_a_preview_says_whether_the_crews_reach_their_guns():
    south = rallied().until_phase("movement", 1).south

    assert "from their guns" in south.field("Target", "2 south").prompt
    assert "take their guns again" in south.field("Target", "Back to the guns", "Run").prompt

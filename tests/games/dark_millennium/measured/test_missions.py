from dataclasses import replace

import pytest

from bot.engine.scene import Marker, Point
from bot.games.dark_millennium.battle import mission_hand
from bot.games.dark_millennium.psychic.psykers import Psyker
from tests.games.dark_millennium.measured.fighting import (
    ONE_TURN,
    blue,
    fight,
    kill,
    men,
    play_out,
    red,
    report,
)
from tests.games.dark_millennium.measured.support import Troops, mustered, table

HOME = red(4, at=(30, 5))


def tank(name, at, count=1, **more):
    return Troops(name, "rhino", at, count, apart=5, weapons=(), **more)


def last_turn(mission, north, south):
    game = table(north, south, settings=ONE_TURN)
    game.south.holds_mission("dawn-raid" if mission != "dawn-raid" else "assassins")
    game.north.holds_mission(mission)
    return game


def left(game, name, models):
    game.north.does("adjust", name, "Models left", models)


def bonus(game):
    assert not any("report" in wait or "confirm" in wait for wait in play_out(game))
    return game.state.armies[0].mission_bonus


# The book's tables: for the most points of each band, the VP at each stage and in all.
SQUADS = {100: (0, 1), 101: (1, 2), 300: (1, 3), 400: (2, 4), 450: (2, 5)}
TABLES = {
    "squad": SQUADS,
    "vehicle": SQUADS,
    "character": {50: (0, 0), 51: (0, 1), 200: (0, 2), 250: (0, 3), 301: (0, 4)},
    "squadron": {100: (0, 1), 185: (1, 2), 300: (1, 3), 400: (2, 4), 500: (2, 5), 501: (3, 7)},
    "battery": {100: (0, 1), 117: (1, 2), 300: (1, 3), 301: (2, 4)},
}


@pytest.mark.parametrize("kind", TABLES)
def test_each_band_of_a_victory_point_table(kind):
    single = kind in ("vehicle", "character")
    unit = tank("", (0, 0)) if kind in ("vehicle", "squadron") else blue()
    count = 1 if single else 3 if kind == "battery" else 4
    enemies = [
        replace(
            unit, name=f"Of {points}", at=(30, 20 + 5 * n), count=count, kind=kind, points=points
        )
        for n, points in enumerate(TABLES[kind])
    ]
    game = table([HOME], enemies)
    for points, (mauled, lost) in TABLES[kind].items():
        name, before = f"Of {points}", game.north.score
        if single:
            game.north.does("adjust", name, game.unit(name).hurt_word)
        else:
            left(game, name, count - 1)
            assert game.north.score == before
            left(game, name, count - 2)
        assert game.north.score - before == mauled
        left(game, name, 0)
        assert game.north.score - before == lost


@pytest.mark.parametrize(
    ("kind", "state", "points"),
    [("squad", "Broken", 3), ("battery", "Broken", 3), ("squad", "Shaken", 0)],
)
def test_broken_counts_as_wiped_out_and_shaken_does_not(kind, state, points):
    game = table([HOME], [blue(4, kind=kind, points=250)])
    game.north.does("adjust", "Blue", state)

    assert game.north.score == points


@pytest.mark.parametrize(("gap", "score"), [(6, 0), (6.5, 1)])
def test_a_vehicle_that_ends_out_of_coherency_counts_as_destroyed(gap, score):
    game = last_turn("assassins", [HOME], [tank("Tanks", (20, 40), 4, points=185)])
    left(game, "Tanks", 3)
    game.place("Tanks", (20, 40), (25, 40), (29 + gap, 40))
    assert game.north.score == 0

    play_out(game)
    assert game.north.score - game.state.armies[0].mission_bonus == score


@pytest.mark.parametrize("mission", ["assassins", "witch-hunt"])
@pytest.mark.parametrize(("wounds", "earned"), [(2, 0), (1, 1), (0, 5)])
def test_a_hunt_scores_its_quarry_alone(mission, wounds, earned):
    master, pupil = (Psyker(kind="librarian", mastery=level) for level in (2, 1))
    chief = blue(stats={"W": 2}, commander=True, psyker=master)
    game = last_turn(mission, [HOME], [men("Pupil", (40, 40), psyker=pupil), chief])
    left(game, "Pupil", 0)
    game.north.does("adjust", "Blue", "Wounds left", wounds)

    assert bonus(game) == earned


def test_a_witch_hunt_with_no_psyker_scores_characters_of_fifty_points():
    heroes = [men(f"Of {points}", (points, 40), points=points) for points in (49, 50, 60)]
    game = last_turn("witch-hunt", [HOME], heroes)
    for hero in heroes:
        left(game, hero.name, 0)

    assert bonus(game) == 2


def test_engage_and_destroy_scores_each_squad_vehicle_and_character():
    enemies = [blue(4), men("Half", (5, 30), 4), men("Hero", (5, 40)), tank("Tanks", (30, 40), 3)]
    game = last_turn("engage-and-destroy", [HOME], enemies)
    for name, models in {"Blue": 0, "Half": 2, "Hero": 0, "Tanks": 1}.items():
        left(game, name, models)

    assert bonus(game) == 4
    assert "North won, 6 VP to 0" in game.said


@pytest.mark.parametrize(
    ("raider", "change", "earned"),
    [
        (red(4, at=(30, 37)), ("Models left", 3), 5),
        (red(4, at=(30, 37)), ("Models left", 2), 0),
        (red(4, at=(30, 35)), ("Models left", 4), 0),
        (red(4, at=(2, 40)), ("Models left", 4), 0),
        (red(at=(30, 37)), ("Models left", 1), 0),
        (tank("Red", (30, 37)), ("Models left", 1), 5),
        (tank("Red", (30, 37)), ("Damaged",), 0),
    ],
    ids=["squad", "half lost", "short", "wide", "character", "vehicle", "damaged"],
)
def test_dawn_raid(raider, change, earned):
    game = last_turn("dawn-raid", [raider], [blue(at=(60, 44))])
    game.north.does("adjust", "Red", *change)

    assert bonus(game) == earned


def test_a_squad_aboard_a_damaged_transport_makes_a_dawn_raid():
    game = last_turn("dawn-raid", [tank("Tank", (30, 40)), red(4, at=(28, 36))], [blue()])
    game.north.plays("Red", "Embark on Tank", "Embark")
    game.north.does("adjust", "Tank", "Damaged")
    assert bonus(game) == 5


@pytest.mark.parametrize(("own", "enemy", "earned"), [(3.5, 4, 5), (3.6, 9, 0), (3, 2, 0)])
def test_take_and_hold(own, enemy, earned):
    game = last_turn("take-and-hold", [red(at=(36, 24 - own))], [blue(at=(36, 24 + enemy))])

    assert bonus(game) == earned
    assert "Take and Hold" in [marker.label for marker in game.state.scene().lasting.markers]


def test_guerrilla_war_scores_each_three_slain_hand_to_hand_and_wrecks_near_home():
    enemies = [blue(5), men("Shot", (5, 40), 4), tank("Near", (5, 25)), tank("Far", (60, 27))]
    game = last_turn("guerrilla-war", [red(5)], enemies)
    for name in ("Shot", "Near", "Far"):
        left(game, name, 0)
    fight(game, *kill(5))

    assert "earns you 2 VP" in report(game, "mission")
    assert bonus(game) == 2


@pytest.mark.parametrize(
    ("settings", "die", "turns"),
    [((), [], 4), ((("Turns", 2),), [], 2)]
    + [((("Roll for the length", 1),), [die], turns) for die, turns in ((2, 3), (3, 4), (5, 5))],
)
def test_each_side_plays_the_turns_that_were_set_or_rolled(settings, die, turns):
    game = mustered([HOME], [blue()], settings=settings)
    game.script.rolls(*die)
    asked = play_out(game.start())

    assert asked.count("North to move") == asked.count("South to move") == turns


def test_a_secret_objective_changes_no_order_that_leads_to_a_public_one():
    game = table([red(at=(36, 20))], [blue()])
    relay = Marker(kind="objective", at=Point(2, 2), label="Relay")
    game.state.layout = game.state.ground.changed(objectives=(relay,))

    def key_of_the_relay(mission):
        game.state.piles[mission_hand(0)].cards = [mission]
        offered = game.north.field(game.state.units_of(0)[0].name).offered
        return next(option.key for option in offered if option.label == "To Relay")

    assert key_of_the_relay("take-and-hold") == key_of_the_relay("dawn-raid")

"""The five victory point tables and the six missions."""

import pytest

from bot.refusal import Refusal
from tests.games.dark_millennium.support import (
    CHIEF,
    GUARDIANS,
    MARINES,
    Unit,
    battle,
    librarian,
    mustered,
)

# Least points, most points, and the totals for the first stage and for both.
SQUADS = [(0, 100, 0, 1), (101, 200, 1, 2), (201, 300, 1, 3), (301, 400, 2, 4), (401, 900, 2, 5)]
BANDS = {
    "squad": SQUADS,
    "vehicle": SQUADS,
    "character": [
        (0, 50, 0, 0),
        (51, 100, 0, 1),
        (101, 200, 0, 2),
        (201, 300, 0, 3),
        (301, 900, 0, 4),
    ],
    "squadron": [*SQUADS[:4], (401, 500, 2, 5), (501, 900, 3, 7)],
    "battery": [*SQUADS[:3], (301, 900, 2, 4)],
}
STAGES = {"vehicle": ("Damaged", "Destroyed"), "character": ("Wounded", "Killed")}


def scored(unit, *fates):
    """North's victory points after each fate of this enemy unit."""
    game, scores = battle([], [unit]), []
    for fate in fates:
        game.north.records(unit.name, fate)
        scores.append(game.north.score)
    return scores


def bonus(mission, losses=(), answers=(), south=MARINES):
    """What North's mission adds at the end of a game with these enemy losses."""
    game = last_turn_over(mission, south)
    for loss in losses:
        game.north.records(*loss)
    before = game.north.score
    game.until("scoring")
    if answers:
        game.north.plays(*answers)
    assert game.state.finished
    return game.north.score - before


def last_turn_over(mission="engage-and-destroy", south=MARINES):
    game = battle([GUARDIANS], south, settings=(("Turns", 1),))
    game.north.holds_mission(mission)
    game.south.holds_mission("engage-and-destroy")
    return game.until("debrief")


@pytest.mark.parametrize(
    ("kind", "least", "most", "first", "both"),
    [(kind, *band) for kind, bands in BANDS.items() for band in bands],
)
def test_each_band_of_each_table(kind, least, most, first, both):
    for points in (least, most):
        unit = Unit("Foe", kind, points=points, models=4)
        assert scored(unit, *STAGES.get(kind, ("2 left", "Wiped out"))) == [first, both]


def test_three_thudd_guns():
    guns = Unit("Thudd guns", "battery", points=117, models=3)
    assert scored(guns, "2 left", "1 left", "Wiped out") == [0, 1, 2]


def test_a_squadron_of_four():
    bikes = Unit("Bikes", "squadron", points=185, models=4)
    assert scored(bikes, "3 left", "2 left", "Wiped out") == [0, 1, 2]


def test_a_broken_squad_counts_as_wiped_out_until_it_rallies():
    squad = Unit("Terminators", "squad", points=450, models=5)
    assert scored(squad, "Broken", "Rallied", "3 left", "2 left", "Wiped out") == [5, 0, 0, 2, 5]


def test_a_character_scores_only_when_killed():
    hero = Unit("Hero", "character", points=250)
    assert scored(hero, "Wounded", "Broken", "Killed") == [0, 0, 3]


@pytest.mark.parametrize(("fate", "points"), [("Killed", 5), ("Wounded", 1), ("Unharmed", 0)])
def test_the_assassins(fate, points):
    assert bonus("assassins", answers=[fate]) == points


def test_the_assassins_knows_the_commander_of_a_sample_army():
    game = mustered([], [], settings=(("Turns", 1),))
    game.south.does("army", "tzeentch")
    game.start(draws=["assassins", "engage-and-destroy"]).until("debrief")
    game.north.records("Lord of Change", "Wounded")
    assert "The Assassins earned North 1 VP" in game.until("scoring").said


def test_engage_and_destroy_scores_each_squad_vehicle_and_character():
    losses = [("Tacticals", "Broken"), ("Rhino", "Destroyed"), ("Captain", "Killed")]
    assert bonus("engage-and-destroy", [*losses, ("Chief", "Wounded")]) == 3


def test_engage_and_destroy_scores_each_vehicle_of_a_squadron():
    bikes = Unit("Bikes", "squadron", models=3)
    assert bonus("engage-and-destroy", [("Bikes", "1 left")], south=[bikes]) == 2


@pytest.mark.parametrize("mission", ["dawn-raid", "take-and-hold"])
@pytest.mark.parametrize(("done", "points"), [("Yes", 5), ("No", 0)])
def test_dawn_raid_and_take_and_hold(mission, done, points):
    assert bonus(mission, answers=[done]) == points


@pytest.mark.parametrize(
    ("losses", "points"),
    [
        ([("Chief", "Wounded"), ("Chief", "Killed")], 5),
        ([("Chief", "Wounded")], 1),
        ([("Codicier", "Killed"), ("Captain", "Killed")], 0),
    ],
)
def test_witch_hunt_wants_the_highest_psyker(losses, points):
    assert bonus("witch-hunt", losses) == points


def test_witch_hunt_is_content_with_either_of_two_equals():
    assert bonus("witch-hunt", [("Twin", "Killed")], south=[CHIEF, librarian("Twin", 4)]) == 5


def test_witch_hunt_with_no_psykers_wants_characters_of_fifty_points():
    heroes = [Unit(f"Hero {points}", "character", points=points) for points in (49, 50, 200)]
    assert bonus("witch-hunt", [(hero.name, "Killed") for hero in heroes], south=heroes) == 2


@pytest.mark.parametrize(("kills", "wrecks", "points"), [(2, 0, 0), (3, 0, 1), (8, 2, 4)])
def test_guerrilla_war(kills, wrecks, points):
    assert bonus("guerrilla-war", answers=[kills, wrecks]) == points


def test_the_higher_score_wins_and_equal_scores_draw():
    assert "A draw, 0 VP to 0" in last_turn_over().until("scoring").said
    game = last_turn_over()
    game.south.records("Guardians", "Wiped out")
    assert "South won, 2 VP to 0" in game.until("scoring").said


def test_a_late_loss_must_be_confirmed_again_by_the_side_that_had_agreed():
    game = last_turn_over()
    game.north.plays("The losses are right")
    game.south.records("Guardians", "Wiped out")
    game.south.plays("The losses are right")
    assert game.waiting == ["North to confirm the losses"]


def test_no_loss_is_recorded_once_missions_are_revealed():
    game = last_turn_over("dawn-raid").until("scoring")
    with pytest.raises(Refusal, match="from deployment to the last turn"):
        game.north.records("Captain", "Killed")


def test_the_minderz_of_a_listed_army_score_nothing_by_themselves():
    game = mustered()
    game.south.does("army", "Orks")
    game.start().until("turn").north.records("Minderz", "Wiped out")

    assert game.north.score == 0

from random import Random

import pytest

from bot.engine import deputy, orders
from bot.engine.form import Form
from bot.engine.trials.simulation import RandomGame, Tally
from bot.games.house_rules.system import HOUSE_RULES
from tests.games.house_rules.support import fray, hero, squad, tank

FIRST, SECOND = squad("First", (10, 10), 2, "lasgun"), squad("Second", (20, 10), 2, "lasgun")
FOES = squad("Foes", (10, 30), 10, "fearless")


def queue(game, *names):
    answers = {f"unit-{place}": name for place, name in enumerate((*names, "none"))}
    form = Form({"order": "queue", **answers})
    return orders.edit(HOUSE_RULES, game.state, game.state.seats[0], {}, form)


def test_the_queue_gives_each_token_to_the_next_unit_that_has_not_acted():
    game = fray([FIRST, SECOND], [FOES])
    standing = queue(game, "Second", "First")
    assert "Second activated" in game.obeys(standing) and game.asked == "hr.move"
    game.until_asked("hr.activate")
    assert "First activated" in game.obeys(standing)


def test_queued_units_can_play_a_whole_run_of_tokens_unasked():
    game = fray([FIRST, SECOND], [FOES])
    told = game.obeys({**queue(game, "Second", "First"), "queued": "hold"})
    assert told.index("Second shot at Foes") < told.index("First shot at Foes")
    assert game.unit("First").at.y == 10 and "Clerks" in game.north.field().prompt


def test_denial_is_covered_with_the_fewest_dice_for_an_even_chance():
    game = fray(
        [hero((10, 10), "mastery 1")], [hero((10, 20), "mastery 1, smite", "Seer")], rolls=[6, 6]
    )
    game.activates("Seer")
    game.south.plays("Stay")
    game.south.plays("Smite", "Hero", 1, rolls=[4])
    assert "on 5+ (+1 a psyker): 5 1 → 1, needing 1: denied" in game.obeys(
        {"deny": "even"}, rolls=[5, 1]
    )


def test_the_computer_plays_out_a_turn_and_fights():
    north = [FIRST, hero((8.5, 10), "mastery 1, smite, voice of command"), SECOND]
    game = fray(north, [squad("Foes", (10, 20), 5, "chainsword, fearless")], rolls=[6, 1])
    told = ""
    for seat in game.state.seats:
        seat.computer = True
    while game.state.round == 1:
        game.apply(lambda play: deputy.play_computer(HOUSE_RULES, play))
        told += game.heard
    assert "First and Hero activated" in told and "tried Smite" in told and "gave the order" in told


@pytest.mark.parametrize(
    ("firer", "rolls"),
    [
        (squad("Guns", (10, 10), 8, "lasgun, 1 lascannon"), [1, 2]),
        (tank((10, 10), "heavy bolter, lascannon", "Guns"), []),
    ],
)
def test_the_computer_splits_its_fire_between_a_tank_and_troops(firer, rolls):
    game = fray([firer], [squad("Foes", (10, 20), 10, "fearless"), tank((20, 30))])
    told = game.obeys({**queue(game, "Guns"), "queued": "hold"}, rolls)
    assert "Guns shot at Foes" in told and "Guns shot at Tank" in told


def test_a_short_random_game_finishes():
    game = RandomGame(HOUSE_RULES, Random(1), tally := Tally(), "measured")
    game.state.settings["mission"] = {"rounds": 1}
    game.saved = game.state.model_dump_json()
    game.play_out()
    assert tally.finished == 1 and tally.counts["tokens"] > 8


def test_the_computer_leaves_no_objective_to_a_unit_that_cannot_get_there():
    game = fray([FIRST, tank((30, 15))], [squad("Foes", (60, 46))], objectives=[(30, 20)])
    game.state.mark(game.unit("Tank"), "immobilised")
    game.activates("First")
    game.state.seats[0].computer = True
    game.place("First", (30, 32), (31.5, 32))
    game.apply(lambda play: deputy.play_computer(HOUSE_RULES, play))
    assert game.unit("First").at.y < 30

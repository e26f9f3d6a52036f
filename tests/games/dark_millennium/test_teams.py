"""Two seats on one side: each has its force, and they share warp cards, mission and score."""

import pytest

from bot.refusal import Refusal
from tests.games.dark_millennium.support import FORCE, NULLIFY, Unit, battle, mustered, psyker

SQUATS = [psyker("Ancestor Lord", 3, "mental-fortress"), Unit("Warriors", "squad", models=5)]


def test_strategy_cards_go_by_each_players_own_points():
    game = mustered(ally=SQUATS, points=(2000, 4000, 2000)).start()
    assert [len(player.strategy) for player in game.players] == [2, 4, 2]


def test_each_seat_chooses_and_redraws_for_its_own_psykers():
    game = mustered(south=[], ally=SQUATS).start()
    assert game.waiting == ["Ally to choose disciplines"]
    game.ally.plays("3 Squat")
    assert game.waiting == ["North to keep or redraw powers", "Ally to keep or redraw powers"]
    assert "Ancestor Lord" in game.ally.field().prompt


def test_allies_use_their_best_strategy_rating():
    game = mustered([], [], [], factions=("Tyranids", "Eldar", "Space Marines")).start()
    assert "North & Ally 5, South 4" in game.until("deploy").said


def test_either_takes_the_sides_go_with_his_own_psykers_and_the_shared_hand():
    game = battle(ally=SQUATS).psychic_phase([FORCE, FORCE], [NULLIFY])
    assert game.waiting == ["North or Ally to cast or pass"]
    assert "Mental Fortress" not in game.north.options()
    assert "Fortune" not in game.ally.options()
    game.ally.plays("Mental Fortress")
    assert game.north.warp == [FORCE]
    with pytest.raises(Refusal, match="not your move"):
        game.north.plays("Fortune")


def test_their_psykers_make_one_nullify_chain():
    game = battle(ally=SQUATS).psychic_phase([NULLIFY] * 2, [FORCE])
    game.north.passes()
    game.south.plays("Prescience")
    game.ally.plays("Nullify", rolls=[1])
    assert "through Farseer" in game.said
    assert game.north.options()["Nullify"] == "3+ with Ancestor Lord"


def test_a_strategy_card_is_its_holders_but_either_may_answer_with_the_traitor():
    game = battle(ally=SQUATS)
    game.north.holds_strategy("barrage")
    game.ally.holds_strategy("traitor", "saved")
    game.south.holds_strategy("booby-traps")
    with pytest.raises(Refusal, match="not open to you"):
        game.ally.plays_strategy("Barrage")
    game.south.plays_strategy("Booby Traps")
    game.north.plays("Play Traitor")
    assert game.ally.strategy == ["saved"]


def test_a_teammate_plays_the_strategy_cards_of_a_seat_that_was_left_for_its_force():
    game = mustered(ally=SQUATS).start().until("prepare")
    game.north.holds_strategy()
    game.ally.holds_strategy("divine-inspiration")
    game.state.seat(game.ally.seat).vacant = True
    game.north.plays_strategy("Divine Inspiration")
    assert "The force of Ally has +1 Ld" in game.said


def test_a_teammate_casts_with_the_psykers_of_a_seat_that_was_left_but_the_computer_does_not():
    game = battle(ally=SQUATS).psychic_phase([FORCE, FORCE], [NULLIFY])
    game.state.seat(game.ally.seat).vacant = True
    assert {"Fortune", "Mental Fortress"} <= {*game.north.options()}
    game.state.seat(game.north.seat).computer = True
    assert "Mental Fortress" not in game.north.options()


def test_the_enemy_scores_for_the_losses_of_both():
    game = battle(ally=SQUATS)
    game.south.records("Guardians", "Wiped out")
    game.south.records("Warriors", "Wiped out")
    assert game.south.score == 2

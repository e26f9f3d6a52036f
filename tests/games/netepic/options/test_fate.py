"""The fate deck, and what each card does."""

import pytest

from bot.engine import deputy
from bot.games.netepic.damage import morale
from bot.games.netepic.fate import deck
from bot.games.netepic.system import NETEPIC
from bot.games.netepic.turn import orders
from bot.refusal import Refusal
from tests.games.netepic.support import INFANTRY, TANK, UNARMED, Troops, deployed, holding, like

NORTH = [Troops("A", INFANTRY, (60, 30), morale=4)]
SOUTH = [Troops("X", INFANTRY, (60, 70))]


def dealt(own, theirs="low-on-ammo", north=NORTH, south=SOUTH, **terms):
    return holding(deployed(north, south, agreed=["fate-cards"], **terms), own, theirs)


def obey(game, held=None, rolls=None):
    both = {seat.id: held or {} for seat in game.state.seats}
    game.apply(lambda play: deputy.follow_orders(NETEPIC, play, both), rolls)


def moving(game):
    """North has the initiative, and the chances to play a card have been let go."""
    game.south.plays()
    game.north.plays()
    game.awaited.plays()
    game.awaited.plays(rolls=[6, 1])
    game.north.plays("We do")
    return game.until("ne.activate")


def plays(game, *typed, rolls=None):
    game.north.does("strategy", *typed)
    game.south.plays(rolls=rolls)


def test_each_side_alone_sees_its_card_and_an_unplayed_one_is_discarded():
    game = moving(dealt("confused"))
    assert deck.held(game.state.view(1), 0) == ["?"]
    game.until("ne.give-orders")
    assert game.state.cards(deck.DISCARDS) == ["confused", "low-on-ammo"]
    assert game.heard.count("Your fate card") == 1 and len(game.state.cards("fate")) == 12


def test_a_card_is_refused_out_of_its_time():
    with pytest.raises(Refusal, match="Its time: Movement Phase"):
        dealt("confused").north.does("strategy")


@pytest.mark.parametrize("card", ["escape-fate", "low-on-ammo"])
def test_the_enemy_is_asked_whatever_he_holds_and_only_escape_fate_cancels(card):
    game = moving(dealt("mechanical-problems", card))
    game.north.does("strategy", "Mechanical Problems", "X")
    assert [one.question.tag for one in game.state.decisions] == ["ne.escape-fate"]
    obey(game)
    game.north.plays()
    assert (game.south.field("X") is None) == (card != "escape-fate")


def test_brilliant_strategy_is_played_for_one_who_has_left_it_and_wins_unrolled():
    game = dealt("low-on-ammo", "brilliant-strategy")
    game.north.plays()
    game.south.plays()
    obey(game, rolls=[])
    assert (game.asked, game.awaited) == ("ne.choose-who-starts", game.south)


def test_psychic_blast_needs_a_psyker():
    with pytest.raises(Refusal, match="needs a psyker"):
        dealt("psychic-blast").north.does("strategy")
    north = [Troops("A", like(UNARMED, traits=("psyker",)), (60, 30))]
    game = dealt("psychic-blast", north=north, south=[Troops("X", TANK, (60, 70), 2)])
    plays(game, "Psychic Blast", "X", rolls=[4, 4])
    assert game.unit("X").models == 1 and len(game.state.decisions) == 2


def test_counter_attack_rolls_misses_again():
    game = moving(dealt("counter-attack")).until("ne.fire")
    plays(game, "Counter Attack", "A", "Shooting")
    game.script.rolls(4, 5)
    game.north.plays("A", "X")
    assert not game.unit("X").alive


def test_counter_attack_rolls_low_combat_dice_again():
    game = moving(dealt("counter-attack", south=[Troops("X", INFANTRY, (60, 32))]))
    plays(game, "Counter Attack", "A", "Close combat")
    game.until("ne.fate-chance").south.plays(rolls=[3, 4, 6, 4, 4])
    assert not game.unit("X").alive


@pytest.mark.parametrize("ahead", [True, False])
def test_forced_march_adds_to_a_finished_move(ahead):
    game = moving(dealt("forced-march", south=[Troops("X", UNARMED, (60, 70))]))
    if ahead:
        plays(game, "Forced March", "A")
    game.north.plays("A", "10 east")
    if not ahead:
        plays(game, "Forced March", "A")
    game.north.plays("30 east")
    assert game.unit("A").at == (80, 30)


def test_divine_inspiration_stands_in_for_one_test():
    game = moving(dealt("divine-inspiration"))
    plays(game, "Divine Inspiration", "A")
    for rolls, order in (([], "sealed"), ([1], "fall back")):
        game.apply(lambda play: morale.test(play, game.unit("A")), rolls)
        assert game.troops("A").order == order


def test_divine_inspiration_rallies():
    game = moving(dealt("divine-inspiration"))
    orders.impose(game.state, game.unit("A"), "fall back")
    plays(game, "Divine Inspiration", "A")
    game.until("ne.give-orders")
    assert game.troops("A").order == ""


def test_confused_shifts_an_order_one_step():
    game = moving(dealt("confused"))
    plays(game, "Confused", "X", "Towards Charge")
    assert game.troops("X").order == "charge"


def test_low_on_ammo_that_is_played_ahead_allows_a_warp_wave_in_the_movement_phase():
    serpent = Troops("A", TANK.gifted("wave-serpent"), (60, 30))
    game = moving(dealt("confused", north=[serpent]))
    game.south.does("strategy", "Low on Ammo", "A")
    assert "Fire the Warp Wave…" in game.until("ne.activate").north.options("A")


def test_low_on_ammo_silences_a_detachment():
    game = moving(dealt("low-on-ammo", "confused")).until("ne.fire")
    plays(game, "Low on Ammo", "X")
    game.north.plays()
    assert game.state.turn == 2


def test_an_orbital_barrage_lands_when_movement_ends():
    game = moving(dealt("orbital-barrage", south=[Troops("X", TANK, (60, 70), 2)]))
    plays(game, "Orbital Barrage", "X", rolls=[])
    game.until("ne.fate-chance").south.plays(rolls=[4, 4, 3])
    assert game.unit("X").models == 1

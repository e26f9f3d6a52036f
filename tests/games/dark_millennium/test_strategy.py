"""Strategy cards: when each may be played, the Traitor, and those that the bot applies."""

import pytest

from bot.refusal import Refusal
from tests.games.dark_millennium.support import FORCE, NULLIFY, battle, mustered, psyker

SET_UP = {"special-issue", "divine-inspiration"}
ANY_TIME = {
    "saved",
    "virus-outbreak",
    "look-out-sir",
    "craven-cowardice",
    "malfunction",
    "insane-courage",
    "booby-traps",
}
OWN_TURN = {"barrage", "crack-shot", "reinforcements"}
BEFORE_DEPLOYMENT = {"brilliant-strategy", "forced-march", "traitor", "delayed"}
EVERY_CARD = SET_UP | ANY_TIME | OWN_TURN | BEFORE_DEPLOYMENT | {"ambush", "flank-march"}


def before_deployment():
    return mustered().start().until("prepare")


def second_turn():
    return battle().psychic_phase().psychic_phase().until("turn")


def playable(player):
    player.holds_strategy(*EVERY_CARD)
    return {option.key for option in player.field(ticket="strategy").offered}


def holding(game, north=(), south=()):
    game.north.holds_strategy(*north)
    game.south.holds_strategy(*south)
    return game


def test_before_deployment():
    assert playable(before_deployment().north) == SET_UP | BEFORE_DEPLOYMENT


def test_during_deployment_only_the_side_that_goes_first_can_still_delay():
    game = before_deployment().until("deploy")
    assert playable(game.north) == SET_UP | {"ambush", "delayed"}
    assert playable(game.south) == SET_UP | {"ambush"}
    game.north.plays("Deployed")
    assert playable(game.north) == SET_UP | {"ambush"}


def test_in_the_first_turn():
    assert playable(battle().north) == ANY_TIME | OWN_TURN
    assert playable(battle().south) == ANY_TIME


def test_in_a_psychic_phase():
    assert playable(battle().psychic_phase().north) == ANY_TIME


def test_flank_march_waits_for_the_second_turn():
    assert playable(second_turn().north) == ANY_TIME | OWN_TURN | {"flank-march"}


def test_a_card_out_of_its_time_is_refused_and_kept():
    game = holding(battle(), ["ambush", "barrage"])
    with pytest.raises(Refusal, match="is played during deployment"):
        game.north.plays_strategy("Ambush")
    assert game.north.strategy == ["ambush", "barrage"]


@pytest.mark.parametrize(
    ("card", "roll", "rating"), [("brilliant-strategy", 6, 10), ("traitor", 2, 6)]
)
def test_a_better_strategy_rating_changes_who_deploys_first(card, roll, rating):
    game = holding(before_deployment(), [card])
    game.north.plays_strategy(card, rolls=[roll])
    assert f"North {rating}, South 5" in game.until("deploy").said
    assert game.waiting == ["South to deploy"]


@pytest.mark.parametrize(
    ("moment", "typed"),
    [
        (before_deployment, ["brilliant-strategy"]),
        (before_deployment, ["forced-march"]),
        (before_deployment, ["delayed"]),
        (lambda: before_deployment().until("deploy"), ["ambush"]),
        (battle, ["barrage"]),
        (battle, ["booby-traps"]),
        (battle, ["reinforcements", "Not recorded here"]),
        (second_turn, ["flank-march"]),
    ],
)
def test_the_traitor_cancels_eight_cards_before_any_dice(moment, typed):
    game = holding(moment(), typed[:1], ["traitor"])
    game.north.plays_strategy(*typed, rolls=[])
    game.south.plays("Play Traitor", rolls=[])
    assert "is cancelled" in game.said
    assert ("counts as Delayed" in game.said) == (typed == ["flank-march"])
    assert game.north.strategy == game.south.strategy == []


def test_he_is_no_answer_to_the_others():
    game = holding(battle(), ["virus-outbreak"], ["traitor"])
    game.north.plays_strategy("Virus Outbreak")
    assert "Virus Outbreak took effect" in game.said


def test_nobody_is_asked_once_the_traitor_has_been_seen():
    game = holding(battle(), ["barrage", "booby-traps"], ["traitor", "saved"])
    game.north.plays_strategy("Barrage")
    game.south.plays("Play Traitor")
    game.north.plays_strategy("Booby Traps")
    assert "Booby Traps took effect" in game.said


def test_deployment_and_other_cards_wait_for_the_traitors_answer():
    game = holding(before_deployment(), ["brilliant-strategy", "delayed"], ["saved"])
    game.south.plays("Ready")
    game.north.plays_strategy("Brilliant Strategy")
    with pytest.raises(Refusal, match="South to answer Brilliant Strategy"):
        game.north.plays_strategy("Delayed")
    game.north.plays("Ready")
    game.south.allows(rolls=[3])
    assert game.waiting == ["South to deploy"]


def test_a_card_played_in_mid_cast_is_settled_first_and_the_cast_goes_on():
    game = holding(battle(), ["booby-traps"], ["traitor"]).psychic_phase([FORCE], [NULLIFY])
    game.north.plays("Fortune")
    game.north.plays_strategy("Booby Traps")
    game.south.plays("Play Traitor")
    assert game.waiting == ["South to answer Fortune"]


@pytest.mark.parametrize("card", ["saved", "look-out-sir"])
def test_a_saved_psyker_keeps_his_power_in_play(card):
    game = holding(battle(), [card]).psychic_phase([FORCE] * 4, ["daemonic-attack"])
    game.north.plays("Fortune")
    game.south.allows()
    game.south.passes()
    game.north.plays("Destructor", "Tacticals")
    game.south.plays("Daemonic Attack", rolls=[1])
    assert game.in_play == []
    game.north.plays_strategy(card, "Farseer")
    assert game.in_play == ["fortune"]
    assert game.south.score == 0


def test_saved_returns_one_model_and_never_a_vehicle():
    game = holding(battle(), south=["saved"])
    game.north.records("Rhino", "Destroyed")
    game.north.records("Tacticals", "5 left")
    assert "Rhino" not in game.south.options("Saved", ticket="strategy")
    game.south.plays_strategy("Saved", "Tacticals")
    assert game.unit("Tacticals").models == 6


def test_insane_courage_rallies_a_broken_squad():
    game = holding(battle(), ["insane-courage"])
    game.south.records("Guardians", "Broken")
    game.north.plays_strategy("Insane Courage", "Guardians")
    assert not game.unit("Guardians").broken


def test_craven_cowardice_removes_only_a_broken_enemy_squad():
    game = holding(battle(), ["craven-cowardice"])
    game.north.records("Guardians", "Broken")
    assert list(game.north.options("Craven", ticket="strategy")) == ["Not recorded here"]
    game.north.records("Tacticals", "Broken")
    game.north.plays_strategy("Craven", "Tacticals")
    assert not game.unit("Tacticals").alive


def test_reinforcements_can_be_scored_a_second_time():
    game = holding(battle(), ["reinforcements"])
    game.south.records("Guardians", "Wiped out")
    game.north.plays_strategy("Reinforcements", "Guardians")
    assert game.unit("Guardians 2").models == 10
    game.south.records("Guardians 2", "Wiped out")
    assert game.south.score == 2


def test_a_psychic_squad_returns_with_the_powers_that_its_losses_took():
    game = holding(battle([psyker("Grey Knights", 4, name="Knights")]), ["reinforcements"])
    dealt = game.powers("Knights")
    game.south.records("Knights", "2 left")
    game.south.records("Knights", "Wiped out")
    game.north.plays_strategy("Reinforcements", "Knights")
    assert game.powers("Knights 2") == dealt


@pytest.mark.parametrize(("victim", "leadership"), [("Farseer", 10), ("Warlock", 9)])
def test_divine_inspiration_raises_the_leadership_of_its_players_own_force(victim, leadership):
    game = mustered(south=[psyker("Hive Tyrant", 4)], ally=[psyker("Warlock", 1)])
    holding(game.start().until("prepare"), ["divine-inspiration"])
    game.north.plays_strategy("Divine Inspiration")
    game.psychic_phase([], [FORCE] * 2)
    if game.awaited is game.north:
        game.north.passes()
    game.south.plays("Psychic Scream", victim)
    game.north.plays(4, 9, rolls=[1, 1])
    assert f"Ld{leadership})" in game.said

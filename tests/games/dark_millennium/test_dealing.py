"""Before the battle: powers, strategy cards and missions."""

import pytest

from bot.refusal import Refusal
from tests.games.dark_millennium.support import FARSEER, battle, librarian, mustered, psyker

FARSEER_ONLY = {"doom", "battle-fate", "mind-war"}
TZEENTCH = ["bolt-of-change", "boon-of-tzeentch", "fire-storm", "pink-fire"]


def horrors(models):
    return psyker("Daemon unit", 1, name="Horrors", models=models)


@pytest.mark.parametrize(
    ("kind", "primary", "tertiary"),
    [
        ("Librarian", "Librarian", ["Inquisition", "Adeptus"]),
        ("Inquisitor", "Inquisition", ["Librarian", "Adeptus"]),
        ("Grey Knights", "Inquisition", ["Librarian", "Adeptus"]),
        ("Ancestor Lord", "Squat", ["Adeptus"]),
        ("Chaos Magus", "Tzeentch", ["Adeptus"]),
        ("Genestealer Magus", "Tyranid", ["Adeptus"]),
    ],
)
def test_a_psyker_may_borrow_but_keeps_one_primary_power(kind, primary, tertiary):
    game = mustered([psyker(kind, 2)], []).start()
    splits = {f"2 {primary}", *(f"1 {primary}, 1 {deck}" for deck in tertiary)}
    assert set(game.north.options()) == splits
    game.north.plays(f"1 {primary}, 1 Adeptus")
    assert game.decks_of(kind) == {primary.lower(): 1, "adeptus": 1}


@pytest.mark.parametrize(
    ("kind", "deck"),
    [
        ("Prime Psyker", "adeptus"),
        ("Weirdboy", "ork"),
        ("Warlock", "eldar"),
        ("Farseer", "eldar"),
        ("Hive Tyrant or Patriarch", "tyranid"),
    ],
)
@pytest.mark.parametrize("mastery", [1, 4])
def test_one_power_a_level_from_the_only_discipline(kind, deck, mastery):
    game = mustered([psyker(kind, mastery)], []).start()
    assert game.decks_of(kind) == {deck: mastery}


@pytest.mark.parametrize("god", ["slaanesh", "tzeentch", "nurgle"])
def test_a_magus_draws_from_his_own_god(god):
    game = mustered([psyker("Chaos Magus", 1, god=god)], []).start()
    assert game.decks_of("Chaos Magus") == {god: 1}


def test_a_warphead_is_always_level_four():
    assert mustered([psyker("Warphead", 1)], []).start().decks_of("Warphead") == {"ork": 4}


def test_the_highest_mastery_is_dealt_first():
    game = mustered([psyker("Hive Tyrant", 2)], [psyker("Patriarch", 3)]).start()
    assert (len(game.powers("Hive Tyrant")), len(game.powers("Patriarch"))) == (1, 3)


@pytest.mark.parametrize(
    ("lucky", "unlucky"), [("Hive Tyrant", "Patriarch"), ("Patriarch", "Hive Tyrant")]
)
def test_equals_draw_lots_and_the_loser_may_get_nothing(lucky, unlucky):
    game = mustered([psyker("Hive Tyrant", 4)], [psyker("Patriarch", 4)])
    game.start(draws=[str(game.unit(lucky).id)])
    assert len(game.powers(lucky)) == 4
    assert f"No power was left for {unlucky}" in game.said


def test_every_primary_power_is_dealt_before_any_tertiary():
    primes = [psyker("Prime Psyker", 3, name="First"), psyker("Prime Psyker", 3, name="Second")]
    game = mustered([librarian("Chief", 4)], [*primes, psyker("Prime Psyker", 1)]).start()
    game.north.plays("1 Librarian, 3 Adeptus")
    assert game.decks_of("Prime Psyker") == {"adeptus": 1}
    assert game.decks_of("Chief") == {"librarian": 3, "adeptus": 1}


def test_a_warlock_is_never_dealt_a_farseers_power():
    game = mustered([psyker("Warlock", 4), psyker("Warlock", 3, name="Novice")], []).start()
    dealt = game.powers("Warlock") + game.powers("Novice")
    assert len(dealt) == 5
    assert not FARSEER_ONLY & set(dealt)


def test_a_farseer_can_be_dealt_them_all():
    game = mustered([psyker("Farseer", 3)], []).start(draws=sorted(FARSEER_ONLY))
    assert set(game.powers("Farseer")) == FARSEER_ONLY


def test_the_weirdboy_trades_eadbutz_for_brain_bursta():
    game = mustered([psyker("Weirdboy", 2)], []).start(draws=["eadbutz", "waaagh"])
    game.north.plays("Eadbutz", draws=["brain-bursta"])
    assert game.powers("Weirdboy") == ["brain-bursta", "waaagh"]
    assert game.state.stage == "prepare"


def test_a_redraw_never_returns_a_card_just_given_up():
    game = mustered([FARSEER], []).start()
    first = game.powers("Farseer")
    game.north.plays("*")
    assert len(set(first + game.powers("Farseer"))) == 8


def test_a_power_is_kept_if_its_deck_has_nothing_to_swap():
    tyranid = ["catalyst", "hypnotic-gaze", "psychic-scream"]
    game = mustered([psyker("Hive Tyrant", 3)], []).start(draws=tyranid)
    game.north.plays("0,1,2")
    assert "The deck had nothing to swap, so Hive Tyrant kept" in game.north.heard
    assert "in place of Catalyst:" in game.north.heard
    assert "Catalyst" not in game.south.heard
    assert len(game.powers("Hive Tyrant")) == 3


def test_no_redraw_is_offered_from_an_empty_deck():
    game = mustered([psyker("Hive Tyrant", 4)], []).start()
    assert len(game.powers("Hive Tyrant")) == 4
    assert "North to keep or redraw powers" not in game.waiting


@pytest.mark.parametrize("allowed", [0, 1, 3])
def test_the_number_of_redraws_is_a_setting(allowed):
    game = mustered([FARSEER], [], settings=(("Redraws", allowed),)).start()
    for _ in range(allowed):
        assert game.waiting == ["North to keep or redraw powers"]
        game.north.plays("*")
    assert game.state.stage == "prepare"


def test_a_greater_daemon_knows_all_four_and_leaves_the_deck_whole():
    game = battle([psyker("Greater Daemon", 4), psyker("Chaos Magus", 4)], [])
    assert game.powers("Greater Daemon") == game.powers("Chaos Magus") == TZEENTCH


@pytest.mark.parametrize(
    ("models", "mastery"), [(1, 1), (5, 1), (6, 2), (10, 2), (11, 3), (15, 3), (16, 4), (30, 4)]
)
def test_a_daemon_unit_has_a_level_for_every_five_models(models, mastery):
    game = mustered([horrors(models)], []).start()
    assert game.mastery("Horrors") == len(game.powers("Horrors")) == mastery


def test_daemon_units_draw_after_even_the_weakest_magus():
    game = mustered([horrors(16)], [psyker("Chaos Magus", 1)]).start()
    assert (len(game.powers("Chaos Magus")), len(game.powers("Horrors"))) == (1, 3)


def test_daemon_units_wait_for_a_magus_whose_adeptus_deck_ran_out():
    primes = [psyker("Prime Psyker", 4, name=name) for name in ("First", "Second")]
    game = mustered([psyker("Chaos Magus", 3), horrors(16)], primes).start()
    game.north.plays("1 Tzeentch, 2 Adeptus")
    assert game.decks_of("Chaos Magus") == {"tzeentch": 3}
    assert game.decks_of("Horrors") == {"tzeentch": 1}


@pytest.mark.parametrize(
    ("points", "cards"), [(1000, 1), (1001, 2), (1500, 2), (2000, 2), (4000, 4)]
)
def test_a_strategy_card_for_each_thousand_points_or_part(points, cards):
    assert len(mustered([], [], points=(points, 500)).start().north.strategy) == cards


def test_a_strategy_deck_that_runs_out_is_shared_evenly():
    game = mustered([], [], [], points=(9000, 9000, 9000)).start()
    assert [len(player.strategy) for player in game.players] == [6, 6, 6]


@pytest.mark.parametrize(
    ("factions", "barred"),
    [
        (("Orks", "Eldar"), {"assassins", "witch-hunt"}),
        (("Eldar", "Tyranids"), {"dawn-raid", "guerrilla-war"}),
    ],
)
def test_some_armies_cannot_draw_some_missions(factions, barred):
    drawn = set()
    for seed in range(30):
        game = mustered([], [], factions=factions)
        game.script.actions = seed
        drawn |= set(game.start().state.cards("mission/0"))
    assert len(drawn) == 4
    assert not drawn & barred


def test_missions_are_secret_unless_the_players_say_otherwise():
    secret = mustered([], []).start(draws=["dawn-raid", "assassins"])
    assert "Dawn Raid" in secret.north.heard
    assert "Dawn Raid" not in secret.south.heard
    shown = mustered([], [], settings=(("Missions secret", 0),)).start(draws=["dawn-raid"])
    assert "North drew Dawn Raid" in shown.said


def test_the_lower_rating_deploys_first_and_orks_count_six_for_the_first_turn():
    game = mustered([], [], factions=("Eldar", "Orks")).start().until("deploy")
    assert game.waiting == ["South to deploy"]
    game.south.plays("Deployed")
    game.north.plays("Deployed", rolls=[3, 1, 3, 2])
    assert "North 3 + 4 = 7, South 1 + 6 = 7" in game.said
    assert game.waiting == ["South to move, shoot and fight"]


def test_forces_are_fixed_once_the_cards_are_dealt():
    with pytest.raises(Refusal, match="before the game starts"):
        battle().north.does("psyker")

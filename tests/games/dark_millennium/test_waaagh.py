"""Waaagh! power, the 'Eadbangerz table and Warpheadz."""

import pytest

from tests.games.dark_millennium.support import FORCE, NULLIFY, WEIRDBOY, battle, mustered, psyker

WARPHEAD = psyker("Warphead", 4, "kop-dis", "squish", "da-krunch", "power-vomit")
FLUX = [2, 2]


def counting(*orks):
    """The Ork player is asked who is near his psykers."""
    game = battle(orks or [WEIRDBOY])
    game.north.plays("Start the psychic phase", rolls=[])
    return game


def eadbangerz(*rolls, draws=()):
    """The Weirdboy holds a Force and a Nullify, and has lost control."""
    game = counting()
    deal = [FORCE, FORCE, NULLIFY, FORCE]
    game.north.plays("No", "Up to 10 Orks", rolls=[*FLUX, 1, *rolls], draws=[*deal, *draws])
    return game


def nullify_odds(game):
    """North's odds when the Codicier casts."""
    if game.awaited is game.north:
        game.north.passes()
    game.south.plays("Prescience")
    return game.north.options()["Nullify"]


@pytest.mark.parametrize(
    ("melee", "crowd", "power"),
    [
        ("No", "Only Gretchin", 1),
        ("No", "Up to 5 Orks", 2),
        ("No", "Up to 10 Orks", 3),
        ("No", "Madboyz", 4),
        ("Yes", "Nobody", 2),
        ("Yes", "Only Gretchin", 3),
        ("Yes", "Up to 5 Orks", 4),
        ("Yes", "Over 10 Orks", 6),
    ],
)
def test_the_best_row_counts_and_four_or_more_earns_a_card(melee, crowd, power):
    game = counting()
    game.north.plays(melee, crowd, rolls=[*FLUX, 6])
    assert f"against Waaagh! power {power} and kept control" in game.said
    assert len(game.north.warp) == 2 + (power >= 4)


def test_an_equal_total_loses_control_but_keeps_the_bonus_card():
    game = counting()
    game.north.plays("Yes", "Over 10 Orks", rolls=[*FLUX, 4, 4])
    assert "lost control" in game.said
    assert len(game.north.warp) == 3


def test_each_weirdboy_is_counted_and_tested_by_himself():
    game = counting(WEIRDBOY, psyker("Weirdboy", 1, name="Runt"))
    game.north.plays("No", "Madboyz", "Madboyz", rolls=[*FLUX, 3, 3, 4])
    assert "Runt rolled 3 + mastery 1 against Waaagh! power 4 and lost control" in game.said
    assert len(game.north.warp) == 4


def test_a_weirdboy_alone_takes_no_test_and_can_only_nullify():
    game = counting()
    game.north.plays("No", "Nobody", rolls=FLUX)
    assert list(game.hands([FORCE, NULLIFY], [FORCE]).north.options()) == ["Pass"]
    assert nullify_odds(game) == "4+ with Weirdboy"


@pytest.mark.parametrize(
    ("answers", "powers"), [(["As before"], [4, 3]), (["Count again", "Nobody", "Nobody"], [2, 2])]
)
def test_the_crowds_of_the_last_count_take_one_tap(answers, powers):
    game = counting(WEIRDBOY, psyker("Weirdboy", 2, name="Runt"))
    game.north.plays("No", "Up to 5 Orks", "Only Gretchin", rolls=[*FLUX, 6, 6])
    game.until("turn").awaited.plays("Start the psychic phase")
    game.north.plays("Yes", *answers, rolls=[*FLUX, 6, 6])

    assert [game.state.psykers[game.unit(n).id].waaagh for n in ("Weirdboy", "Runt")] == powers


def test_a_weirdboy_who_returns_in_mid_phase_has_no_waaagh_to_cast_with():
    game = battle([WEIRDBOY])
    game.north.records("Weirdboy", "Off the table")
    game.psychic_phase([FORCE], [FORCE]).north.records("Weirdboy", "Back in action")
    game.south.plays("Prescience")
    game.north.allows()
    assert list(game.north.options()) == ["Pass"]


def test_six_costs_a_card_of_the_players_choice():
    game = eadbangerz(6)
    game.north.plays("Nullify")
    assert game.north.warp == [FORCE]
    assert "'Eadbutz" in game.north.options()


def test_five_costs_a_card_at_random():
    game = eadbangerz(5, draws=[FORCE])
    assert game.north.warp == [NULLIFY]
    assert "'Eadbutz" in game.north.options()


def test_four_stops_his_casting_but_not_his_nullifying():
    game = eadbangerz(4)
    assert list(game.north.options()) == ["Pass"]
    assert nullify_odds(game) == "4+ with Weirdboy"


def test_three_also_takes_a_power_for_good():
    game = eadbangerz(3, draws=["death-wave"])
    assert game.powers("Weirdboy") == ["eadbutz"]
    assert list(game.north.options()) == ["Pass"]


def test_two_knocks_him_out_until_the_next_phase():
    game = eadbangerz(2)
    assert nullify_odds(game) == "5+"
    game.psychic_phase([FORCE]).south.passes()
    assert "'Eadbutz" in game.north.options()


def test_one_kills_him_and_rolls_the_reach_of_the_blast():
    game = eadbangerz(1, 5)
    assert 'The blast reached 5"' in game.said
    assert not game.unit("Weirdboy").alive


class TestWarphead:
    def unminded(self, power):
        game = counting(WEIRDBOY, WARPHEAD)
        crowd = "Only Gretchin"
        game.north.plays(
            "No", crowd, crowd, "Yes", rolls=[*FLUX, 6, 6], draws=[FORCE] * 4 + [power]
        )
        return game

    def test_with_minderz_he_casts_as_the_player_likes(self):
        game = counting(WARPHEAD)
        game.north.plays("No", "Only Gretchin", "No")
        assert game.waiting == ["North to cast or pass"]

    def test_without_them_he_fires_a_random_power_before_anyone_else(self):
        game = self.unminded("kop-dis")
        assert list(game.north.options()) == ["Pay 1 Force"]
        game.north.plays("Pay", "Captain")
        game.south.allows()
        game.south.passes()
        assert "'Eadbutz" in game.north.options()

    def test_a_power_that_cannot_be_paid_for_leaves_the_go_free(self):
        game = self.unminded("da-krunch")
        game.north.plays("Carry on")
        assert game.north.warp == [FORCE] * 2
        assert "'Eadbutz" in game.north.options()

    def test_his_death_before_he_fires_leaves_the_go_free(self):
        game = self.unminded("kop-dis")
        game.south.records("Warphead", "Killed")
        game.north.plays("Carry on")
        assert game.waiting == ["North to cast or pass"]


def test_minderz_that_are_listed_are_not_asked_about():
    game = mustered()
    game.north.does("army", "Orks")
    game.start().until("turn")
    game.awaited.records("Minderz", "0")
    game.awaited.plays("Start the psychic phase")
    game.north.plays("No", "Only Gretchin", "Only Gretchin")

    assert not game.state.psykers[game.unit("Warphead").id].minderz

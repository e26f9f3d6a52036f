import pytest

from bot.refusal import Refusal
from tests.games.dark_millennium.measured.powers.support import (
    PLENTY,
    cultists,
    lord,
    marines,
    psyker_of,
    ready,
    rhino,
    rival,
)
from tests.games.dark_millennium.measured.support import Troops
from tests.games.dark_millennium.support import NULLIFY


def beamed(*foes, **more):
    game = ready("beam-of-slaanesh", *foes, **more)
    return game.casts("beam-of-slaanesh", foes[0].name, rolls=[6, 6, 6])


@pytest.mark.parametrize(("test", "stats"), [([3, 3, 4], [4, 8, 5, 10]), ([3, 4, 4], [2, 4, 3, 5])])
def test_beam_of_slaanesh_halves_every_characteristic_rounding_up(test, stats):
    game = ready("beam-of-slaanesh", lord()).casts("beam-of-slaanesh", "Lord", rolls=test)

    assert game.stats("Lord", "M", "WS", "T", "Ld") == stats


@pytest.mark.parametrize(("test", "shoots"), [([2, 2], True), ([2, 3], False)])
def test_beam_of_slaanesh_makes_its_victim_stupid(test, shoots):
    game = beamed(marines())
    game.script.rolls(*test)

    assert game.can_shoot("Marines") == shoots


def test_beam_of_slaanesh_outlasts_its_caster_until_a_nullify_cures_it():
    game = beamed(lord(), friends=[psyker_of("scan", at=(20, 5), name="Other")]).loses("Caster")
    game.psychic_phase(PLENTY, [NULLIFY], side=1)
    assert game.stats("Lord", "T") == [3]

    game.south.plays("Nullify Beam of Slaanesh", rolls=[5])
    assert game.stats("Lord", "T") == [5]


@pytest.mark.parametrize(("roll", "toughness"), [(3, 4), (4, 2)])
def test_acquiescence_takes_a_touching_model_that_does_not_roll_under_initiative(roll, toughness):
    game = ready("acquiescence", marines())
    assert not game.offers("acquiescence")

    game.place("Marines", (30, 11)).casts("acquiescence", "Marines", rolls=[roll])
    assert game.stats("Marines", "T") == [toughness]


def test_fleshy_curse_is_resisted_on_toughness_and_spares_enclosed_crew():
    game = ready("fleshy-curse", lord(), rhino((40, 20)))
    assert game.targets("fleshy-curse") == ["Lord"]

    assert game.casts("fleshy-curse", "Lord", rolls=[2, 3]).marks("Lord") == []


def test_fleshy_curse_makes_a_spawn_that_lurches_over_others_now_and_each_turn():
    game = ready("fleshy-curse", lord(), cultists((33, 20)))
    game.casts("fleshy-curse", "Lord", rolls=[3, 3, 1, 90, 3, 3, 3])
    assert (game.spots("Lord"), game.left("Cultists")) == ([(36, 20)], 0)

    game.script.rolls(1, 180, 2, 2)
    assert game.until_move(1).spots("Lord") == [(36, 24)]


def test_fleshy_curse_leaves_a_psyker_no_mind_for_warp_cards():
    game = ready("fleshy-curse", rival()).casts("fleshy-curse", "Rival", rolls=[6, 6, 1, 90, 1, 1])

    assert game.state.able_psykers(1) == []


@pytest.mark.parametrize(("test", "shoots"), [([4, 4], True), ([4, 5], False)])
def test_pavane_of_slaanesh_sets_a_whole_squad_dancing_on_one_test(test, shoots):
    game = ready("pavane-of-slaanesh", marines(count=3))

    assert (
        game.casts("pavane-of-slaanesh", "Marines", "all", rolls=test).can_shoot("Marines")
        == shoots
    )


def test_pavane_of_slaanesh_holds_its_dancers_until_it_is_withdrawn():
    game = ready("pavane-of-slaanesh", marines()).casts(
        "pavane-of-slaanesh", "Marines", rolls=[6, 6]
    )
    with pytest.raises(Refusal, match="dancing"):
        game.moves("Marines", "4 south")

    game.psychic_phase(PLENTY).north.plays("Withdraw Pavane")
    assert game.moves("Marines", "4 south").spots("Marines") == [(30, 24)]


GUNS = Troops("Guns", "thudd-gun-and-crew", (30, 20), kind="battery")


def test_fleshy_curse_takes_one_crewman_of_a_gun():
    game = ready("fleshy-curse", GUNS).casts("fleshy-curse", "Guns", rolls=[6, 6])

    assert (game.wounds("Guns"), game.marks("Guns")) == ([1], [])


def test_the_beam_does_not_halve_the_crew_of_a_gun():
    game = beamed(GUNS, friends=[marines((32, 10), name="Own")])
    game.until_move(1).shoots("Own", "Guns", rolls=[6, 6])

    assert game.wounds("Guns") == [1]


def test_a_victim_who_is_beamed_twice_needs_one_nullify():
    game = beamed(lord()).next_phase().casts("beam-of-slaanesh", "Lord", rolls=[6, 6, 6])

    assert game.in_play == ["beam-of-slaanesh"]

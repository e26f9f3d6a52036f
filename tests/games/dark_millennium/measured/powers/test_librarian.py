import pytest

from bot.refusal import Refusal
from tests.games.dark_millennium.measured.powers.support import (
    PLENTY,
    cultists,
    lord,
    marines,
    ready,
    rhino,
    rival,
)
from tests.games.dark_millennium.measured.support import Troops, piece
from tests.games.dark_millennium.support import FORCE

GUNNER = marines(weapons=("lascannon",))


def test_psychic_shield_rolls_for_each_wound_of_a_shot():
    game = ready("psychic-shield", GUNNER).casts("psychic-shield")
    game.shoots("Marines", "Caster", [6, 6, 3, 4, 1, 2, 3, 4, 5, 6, 3])

    assert game.wounds("Caster") == [2]
    assert game.in_play == ["psychic-shield"]


@pytest.mark.parametrize(("shield", "wounds", "in_play"), [(4, 4, []), (3, 2, ["psychic-shield"])])
def test_psychic_shield_rolls_once_against_a_power_and_is_spent_if_it_holds(
    shield, wounds, in_play
):
    game = ready("psychic-shield", rival("scourging")).hands(PLENTY, [FORCE] * 3)
    game.casts("psychic-shield").south.allows()
    game.casts("scourging", "Caster", by=game.south)
    game.north.allows(rolls=[2, 6, 1, shield, 6, 1, 1, 1])

    assert game.wounds("Caster") == [wounds]
    assert game.in_play == in_play


def test_teleportation_goes_as_far_as_was_rolled_and_over_a_building():
    game = ready("teleportation", terrain=[piece("building", 30, 14, 20, 4)])
    game.casts("teleportation", rolls=[2, 2, 3, 3]).north.plays("30 south", "Move")

    assert game.spots("Caster") == [(30, 20)]


def test_teleportation_into_combat_counts_as_a_charge_in_the_next_round():
    game = ready("teleportation", cultists()).casts("teleportation", rolls=[6] * 4)
    game.north.plays("Into combat with Cultists", "Move")

    assert game.until_move(1).marks("Caster") == ["charging"]


def test_prescience_rerolls_a_failed_save_until_the_next_psychic_phase():
    game = ready("prescience", marines()).casts("prescience")
    game.shoots("Marines", "Caster", [6, 6, 1, 6])

    assert game.wounds("Caster") == [4]
    assert game.psychic_phase(side=1).in_play == []


def test_quickening_doubles_a_move_and_the_shots():
    game = ready("quickening", cultists((30, 30), 5), friends=[marines((34, 10))])
    game.casts("quickening", "Marines").moves("Marines", "20 south")
    game.shoots("Marines", "Cultists", [6] * 4)

    assert game.spots("Marines") == [(34, 18)]
    assert game.left("Cultists") == 3
    assert game.stats("Marines", "I", "A") == [8, 2]


def test_quickening_reaches_six_inches_and_no_vehicle():
    friends = [marines((37, 10)), marines((22.9, 10), name="Far"), rhino((30, 5))]

    assert ready("quickening", friends=friends).targets("quickening") == ["Caster", "Marines"]


def test_quickening_ends_with_the_librarian():
    game = ready("quickening", friends=[marines((34, 10))]).casts("quickening", "Marines")

    assert game.loses("Caster").stats("Marines", "M") == [4]


@pytest.mark.parametrize(("x", "rolls", "left"), [(37, [4], 1), (37, [5, 6], 0), (37.1, [6], 0)])
def test_strength_of_mind_stops_attacks_within_six_inches_that_do_not_beat_his_mastery(
    x, rolls, left
):
    game = ready("strength-of-mind", rival("carmine-assassin"), friends=[cultists((x, 10))])
    game.hands(PLENTY, [FORCE] * 3).casts("strength-of-mind").south.allows()
    game.casts("carmine-assassin", "Cultists", by=game.south).north.allows(rolls=rolls)

    assert game.left("Cultists") == left


def test_iron_arm_doubles_strength_and_toughness_and_halves_the_move():
    game = ready("iron-arm", friends=[marines((33, 10))]).casts("iron-arm", "Marines")

    assert game.stats("Marines", "S", "T") == [8, 8]
    assert game.moves("Marines", "9 south").spots("Marines") == [(33, 12)]
    assert game.loses("Marines").in_play == []


@pytest.mark.parametrize(("rolls", "wounds"), [([4], 4), ([3, 1, 1], 2)])
def test_iron_arm_saves_whatever_the_weapon(rolls, wounds):
    game = ready("iron-arm", GUNNER).casts("iron-arm", "Caster")

    assert game.shoots("Marines", "Caster", [6, 6, *rolls]).wounds("Caster") == [wounds]


@pytest.mark.parametrize(("test", "wounds"), [([4, 4], 3), ([4, 5], 0)])
def test_smite_kills_outright_on_a_failed_test_at_minus_two(test, wounds):
    game = ready("smite", lord(), terrain=[piece("building", 30, 14, 20, 3)])

    assert game.casts("smite", "Lord", rolls=test).wounds("Lord") == [wounds]


@pytest.mark.parametrize(("rolls", "left"), [([3], 1), ([4, 6, 6], 0)])
def test_smite_hits_a_partly_covered_model_on_a_four(rolls, left):
    game = ready("smite", cultists((32, 20))).casts("smite", "10 south", rolls=rolls)

    assert game.left("Cultists") == left


def test_smite_takes_one_of_a_vehicles_crew():
    game = ready("smite", Troops("Tank", "leman-russ", (30, 20)))

    assert game.casts("smite", "Tank", rolls=[6, 6]).marks("Tank") == ["crewman lost"]


def test_smite_is_refused_past_its_range():
    with pytest.raises(Refusal, match='away, and Smite reaches 24"'):
        ready("smite").casts("smite", "25 south")


def test_salamander_burns_all_on_the_rolled_line_and_tests_a_squad_that_lost_a_model():
    foes = cultists((30, 20), 10), cultists((30, 22), name="Beyond")
    game = ready("salamander", *foes, friends=[marines((30, 15))])
    game.casts("salamander", "5 south", rolls=[2] * 5 + [3, 4, 2, 6, 6, 1, 1])

    assert [game.left(name) for name in ("Marines", "Cultists", "Beyond")] == [0, 9, 1]
    assert game.unit("Cultists").broken


def test_teleporting_from_one_combat_into_another_is_a_charge():
    game = ready("teleportation", cultists((30, 30)), lord()).place("Cultists", (30, 11))
    game.casts("teleportation", rolls=[6] * 4).north.plays("Into combat with Lord", "Move")

    assert game.marks("Caster") == ["charging"]

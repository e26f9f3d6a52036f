import pytest

from tests.games.dark_millennium.measured.powers.support import (
    cultists,
    lord,
    marines,
    ready,
    rhino,
)
from tests.games.dark_millennium.measured.support import Troops


def test_miasma_of_pestilence_hits_the_living_within_six_inches_but_not_nurgles_own():
    foes = cultists((37, 10)), cultists((30, 17.1), name="Far"), rhino((25, 10))
    game = ready("miasma-of-pestilence", *foes, friends=[Troops("Own", "plague-marine", (30, 7))])
    game.casts("miasma-of-pestilence", rolls=[4])

    assert [game.left(name) for name in ("Cultists", "Far", "Rhino", "Own")] == [0, 1, 1, 1]


def test_miasma_of_pestilence_hits_a_model_once_as_it_comes_within_range():
    game = ready("miasma-of-pestilence", cultists()).casts("miasma-of-pestilence")
    game.moves("Cultists", "4 north", [1]).until_move(0)

    assert game.moves("Cultists", "1 north").left("Cultists") == 1


def test_miasma_of_pestilence_goes_with_its_caster():
    game = ready("miasma-of-pestilence", cultists()).casts("miasma-of-pestilence")

    assert game.moves("Caster", "4 south", [4]).left("Cultists") == 0


def test_aura_of_decay_takes_an_attack_from_those_within_three_inches():
    foes = lord((30, 14)), lord((34.1, 10), name="Far")
    game = ready("aura-of-decay", *foes).casts("aura-of-decay", "Caster")

    assert [game.stats(name, "A") for name in ("Lord", "Far", "Caster")] == [[2], [3], [2]]


def test_aura_of_decay_can_go_on_a_model_that_he_touches_and_ends_with_it():
    friends = cultists((31, 10)), cultists((28, 10), name="Apart")
    game = ready("aura-of-decay", friends=friends)
    assert game.targets("aura-of-decay") == ["Caster", "Cultists"]

    assert game.casts("aura-of-decay", "Cultists").stats("Cultists", "A") == [0]
    assert game.loses("Cultists").in_play == []


def test_plague_wind_makes_a_plaguebearer_of_every_three_wounds():
    game = ready("plague-wind", cultists(count=10))
    game.casts("plague-wind", "Cultists", "all", rolls=[4, 4, 3] + [4] * 7 + [3])
    daemons = game.unit("Plaguebearers")

    assert (game.left("Cultists"), daemons.models, daemons.side) == (3, 2, 0)


def test_plague_wind_allows_armour_and_can_pick_one_model():
    game = ready("plague-wind", marines(count=3), rhino((40, 20)))
    assert game.targets("plague-wind") == ["Marines"]

    game.casts("plague-wind", "Marines", "3", rolls=[2, 2, 2, 4, 3, 4, 2])
    assert game.wounds("Marines") == [1, 1, 0]


@pytest.mark.parametrize(("save", "wounds"), [(3, 3), (2, 0)])
def test_stream_of_corruption_kills_outright_unless_armour_saves(save, wounds):
    game = ready("stream-of-corruption", lord((30, 17)), rhino((30, 20)), cultists((32.2, 17)))
    game.casts("stream-of-corruption", "5 south", rolls=[save])

    assert game.wounds("Lord") + game.wounds("Rhino") + game.wounds("Cultists") == [wounds, 1, 1]


def test_stream_of_corruption_only_wounds_the_very_tough():
    game = ready("stream-of-corruption", lord((30, 17), stats={"T": 7}))

    assert game.casts("stream-of-corruption", "Lord", rolls=[1, 2]).wounds("Lord") == [1]


def test_miasma_of_pestilence_is_not_left_behind_when_its_caster_embarks():
    game = ready("miasma-of-pestilence", cultists(), friends=[rhino((33, 10))])
    game.casts("miasma-of-pestilence").until_move(1).until_move(0)
    game.north.plays("Caster", "Embark on Rhino", "Embark")

    assert "Miasma" not in game.moves("Cultists", "28,15").said

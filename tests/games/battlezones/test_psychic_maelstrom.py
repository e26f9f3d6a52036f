import pytest

from bot.games.battlezones.psychic import psykers
from tests.games.battlezones.support import battle, coven, guards, psyker, tank

WARD = "[Power] Ward: warp charge 5, range 12"


def maelstrom(*friends, south=None, caster=None, **table):
    north = [caster or psyker((10, 10)), *friends]
    game = battle(north, south or [tank((10, 42))], "psychic-maelstrom", **table)
    game.until_phase("psychic")
    return game


def terrors(game, *rolls):
    """A double 2, which with the Maelstrom's bonus is a Smite for 1 wound, and then these."""
    return game.north.plays("Smite", rolls=[2, 2, 1, *rolls])


def test_the_warp_overflows_into_tests_and_denials():
    game = maelstrom(south=[psyker((10, 30), "Witch")])

    assert "1+2 (+2 The Warp Overflows) = 5, manifested" in game.north.plays("Smite", rolls=[1, 2])
    assert "denied Smite: 1+3 (+2 The Warp Overflows)" in game.south.plays("Witch", rolls=[1, 3])


def test_a_psyker_tries_one_more_power_at_twice_the_range():
    game = maelstrom(caster=psyker((10, 10), gear="Ward", more=WARD))
    game.north.plays("Smite", rolls=[3, 4, 2])
    assert game.wounds("Tank") == 9

    assert 'range is now 24"' in game.north.plays("Ward", rolls=[3, 4])


def test_any_double_brings_terrors_after_the_power_in_place_of_perils():
    game = maelstrom()
    heard = game.north.plays("Smite", rolls=[6, 6, 4, 3])

    assert heard.index("Tank suffered 4") < heard.index("A Door Closes")
    assert game.wounds("Psyker") == 5 and not psykers.known(game.state, game.unit("Psyker"))


def test_a_fate_worse_than_death_gives_the_enemy_a_spawn():
    game = maelstrom(guards((50, 5)))
    terrors(game, 1)
    game.south.plays("Middle")

    spawn = game.unit("Chaos Spawn")
    assert not game.unit("Psyker").alive and spawn.side == 1 and abs(spawn.at.y - 10) < 3


@pytest.mark.parametrize(("wounds", "near"), [(3, 9), (4, 11)])
def test_overload_hurts_those_nearby_if_it_kills(wounds, near):
    game = maelstrom(tank((16, 10), name="Near"))
    game.unit("Psyker").members[0].wounds = wounds
    terrors(game, 2, 3, *[2] * (wounds == 3))

    assert game.wounds("Near") == near


def test_a_timeslip_repeats_a_power_and_costs_no_try():
    game = maelstrom(caster=psyker((10, 10), gear="Ward", more=WARD))
    terrors(game, 4)
    game.north.plays("Smite", rolls=[3, 4, 3])

    assert game.wounds("Tank") == 7
    assert [*game.north.options()] == ["Ward by Psyker", "End the psychic phase"]


@pytest.mark.parametrize(("rolls", "side"), [([4, 5], 0), ([5, 5], 1)])
def test_possession_needs_more_than_leadership(rolls, side):
    game = maelstrom(guards((50, 5)))
    terrors(game, 5, *rolls)
    game.until_phase("movement", side=1)

    assert ("Psyker" in game.south.options()) == bool(side)


def test_a_transformation_lasts_until_the_next_psychic_phase():
    game = maelstrom()
    terrors(game, 6)

    def now():
        return [game.state.stat(game.unit("Psyker").living[0], stat) for stat in ("S", "Inv")]

    game.until_phase("movement", round=2)
    assert now() == [10, 2]
    game.until_phase("psychic")
    assert now() == [4, 7]


def test_the_terrors_fall_on_the_psyker_of_a_squad():
    game = maelstrom(caster=coven((10, 10)))
    terrors(game, 6)
    assert [game.state.stat(model, "S") for model in game.unit("Coven").living] == [10, 4, 4]
    game = maelstrom(caster=coven((10, 10)))
    assert "died of it" in terrors(game, 2, 1, 1) and game.unit("Coven").models == 1

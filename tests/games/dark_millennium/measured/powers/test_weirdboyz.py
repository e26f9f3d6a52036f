import pytest

from bot.tabletop.geometry import TOUCH, gap
from tests.games.dark_millennium.measured.powers.support import (
    PLENTY,
    cultists,
    lord,
    marines,
    on_the_table,
    psyker_of,
)
from tests.games.dark_millennium.measured.support import Troops, caster
from tests.games.dark_millennium.support import FORCE, NULLIFY


def mob(count, troop="ork-boy", at=(24, 6), name="Boyz"):
    return Troops(name, troop, at, count, apart=1.1)


def opened(game, *rolls):
    """North's first psychic phase opens with a flux of 6, and then these dice."""
    game.script.rolls(6, *rolls)
    while game.state.active == 0 and game.state.stage != "psychic":
        game.awaited.takes_the_default()
    return game


def weirdboy(*friends, foes=()):
    return on_the_table([psyker_of("squish", "eadbutz", mastery=2), *friends], foes, faction="orks")


def absorbed(game):
    return game.state.psykers[game.unit("Caster").id].waaagh


@pytest.mark.parametrize(
    ("friends", "level", "cards"),
    [
        ([mob(3, "gretchin")], 1, 3),
        ([mob(5)], 2, 3),
        ([mob(10), mob(3, "gretchin", (24, 4), "Grots")], 3, 3),
        ([mob(11)], 4, 4),
        ([mob(1, "ork-madboy")], 4, 4),
        ([mob(11, at=(38, 10))], 2, 3),
    ],
)
def test_the_orks_within_twelve_inches_are_counted(friends, level, cards):
    game = opened(weirdboy(*friends), 6)

    assert (absorbed(game), len(game.north.warp)) == (level, cards)


@pytest.mark.parametrize("state", ["hidden", "broken"])
def test_orks_who_hide_or_flee_are_not_counted(state):
    game = weirdboy(mob(11), mob(1, "gretchin", (24, 4), "Grots"))
    setattr(game.unit("Boyz"), state, True)

    assert absorbed(opened(game, 6)) == 1


def test_a_fight_anywhere_adds_two_and_a_tie_loses_control():
    brawler = Troops("Brawler", "ork-boy", (60, 30), weapons=())
    game = weirdboy(
        mob(11), brawler, foes=[cultists((60, 31), weapons=(), stats={"WS": 3, "I": 2})]
    )
    game.script.rolls(3, 3)
    opened(game, 4, 4)

    assert (absorbed(game), len(game.north.warp)) == (6, 4)
    assert not game.offers("eadbutz") and "lost control" in game.said


def overcome(*rolls, near=()):
    return opened(weirdboy(mob(11), *near, foes=[lord()]), 1, *rolls)


def test_yuuurgh_costs_a_card_of_his_choice():
    game = overcome(6).hands([FORCE, FORCE, NULLIFY])
    game.north.plays("Nullify")

    assert game.north.warp == [FORCE, FORCE]
    assert game.offers("squish")


def test_fzzzap_costs_a_card_at_random():
    game = overcome(5)

    assert len(game.north.warp) == 3
    assert game.offers("squish")


@pytest.mark.parametrize(("roll", "powers"), [(4, 2), (3, 1)])
def test_an_aching_head_or_a_lost_power_stops_him_casting(roll, powers):
    game = overcome(roll)

    assert len(game.powers("Caster")) == powers
    assert not game.offers("squish")


def test_passing_out_bursts_the_heads_that_touch_him_and_leaves_him_helpless():
    near = [cultists((31, 10), 2, apart=1.2), marines((29, 10))]
    game = overcome(2, 4, 4, near=near)

    assert (game.wounds("Cultists"), game.left("Marines")) == ([0, 1], 1)
    assert game.marks("Caster") == ["stunned"]
    assert game.psychic_phase(side=1).marks("Caster") == []


def test_an_eadbang_kills_him_and_tests_all_within_a_roll():
    game = overcome(1, 2, 4, 3, near=[cultists((31.5, 10), 3)])

    assert (game.left("Caster"), game.wounds("Cultists")) == (0, [0, 1, 1])


def warphead(*friends):
    head = caster("warphead", "warphead", (30, 10), "squish", "power-vomit")
    minderz = Troops("Minderz", "minderz", (28, 7), 4)
    return on_the_table([head, minderz, *friends], [lord((30, 26))], faction="orks")


def gaps_to_him(game):
    return [gap(minder, game.unit("Caster").living[0]) for minder in game.unit("Minderz").living]


def test_minderz_keep_hold_of_their_warphead_and_take_no_orders():
    game = warphead().moves("Caster", "4 south")

    assert game.spots("Caster") == [(30, 14)]
    assert max(gaps_to_him(game)) <= TOUCH
    game.until_move(1).until_move(0)
    assert "Minderz" not in game.north.options()


def test_minderz_stand_clear_of_his_powers():
    game = warphead().moves("Caster", "4 south").psychic_phase(PLENTY)

    assert game.casts("power-vomit", "Lord", rolls=[1]).left("Minderz") == 4


def test_a_warphead_with_no_minderz_casts_at_random_and_runs_for_the_biggest_mob():
    game = warphead(mob(2), mob(9, at=(55, 10), name="Horde"))
    for _ in range(4):
        game.loses("Minderz")
    assert opened(game, 6).waiting[0].startswith("North to let off")

    [(x, _)] = game.until_move(1).until_move(0).spots("Caster")
    assert x == pytest.approx(38, abs=0.1)
    assert "Caster" not in game.north.options()


def test_minderz_with_no_room_at_his_side_keep_as_near_as_they_can():
    game = warphead().place("Caster", (3, 2)).moves("Caster", "0.6,0.6")

    assert max(gaps_to_him(game)) <= 2

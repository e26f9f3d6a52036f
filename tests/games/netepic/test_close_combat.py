"""Close combat and its options."""

import pytest

from bot.games.netepic.system import NETEPIC
from bot.refusal import Refusal
from tests.games.netepic.support import (
    INFANTRY,
    TANK,
    UNARMED,
    Troops,
    battle,
    like,
    mustered,
)

SECOND, THIRD = "close-combat-method-2", "close-combat-method-3"
SPARE = Troops("Spare", UNARMED, (170, 110))


def fought(north, south, rolls, spots, **terms):
    """With the stands put in contact, and nobody moving."""
    game = battle(north, south, **terms)
    for name, places in spots.items():
        game.place(name, *places)
    game.north.plays()
    game.south.plays(rolls=rolls)
    return game


def left(game, *names):
    return [game.unit(name).models for name in names]


@pytest.mark.parametrize(
    ("rolls", "survivors"), [([3, 3, 4, 3], [1, 0]), ([3, 3, 4, 4], [1, 1]), ([3, 3, 5, 4], [0, 1])]
)
def test_the_lower_total_is_lost_with_no_save(rolls, survivors):
    north, south = (
        Troops("A", like(UNARMED, caf=2, save=2), (60, 60)),
        Troops("X", like(UNARMED, save=2), (62, 60)),
    )
    assert left(fought([north], [south], rolls, {}), "A", "X") == survivors


def test_each_earlier_fight_gives_the_next_opponent_a_die():
    rolls = [1, 1, 6, 6, 1, 1, 1, 6, 6, 3, 3, 3, 4, 6, 6]
    spots = {"A": [(58, 60), (62, 60), (60, 58)]}
    game = fought([Troops("A", UNARMED, (0, 0), 3)], [Troops("X", UNARMED, (60, 60))], rolls, spots)
    assert left(game, "A", "X") == [1, 0]


def test_falling_back_costs_caf():
    game = battle([Troops("A", UNARMED, (60, 60))], [Troops("X", UNARMED, (62, 60))])
    game.north.does("adjust", "X", "Orders", "Fall back")
    game.north.plays()
    game.south.plays(rolls=[3, 3, 4, 3])
    assert left(game, "A", "X") == [1, 0]


def test_countercharge_brings_in_those_within_five_centimetres():
    def charged(*agreed):
        north, south = (
            Troops("A", UNARMED, (60, 50), order="charge"),
            Troops("X", UNARMED, (60, 60), 4),
        )
        game = battle([north], [south], agreed=agreed)
        game.north.plays("A", "Charge X")
        return game

    assert charged().asked == "ne.activate"
    game = charged("countercharge")
    game.south.plays("Countercharge")
    assert "1 more in contact" in game.heard and game.unit("X").members[3].at == (69, 60)
    assert game.asked == "ne.activate" and "X" in game.south.options()


def tank_among_infantry(*agreed):
    north = [
        Troops("Tank", TANK, (60, 60), order="first fire"),
        Troops("Ours", INFANTRY, (60, 30), order="first fire"),
    ]
    south = [
        Troops("Foot", INFANTRY, (62.5, 60), order="first fire"),
        Troops("Theirs", INFANTRY, (60, 75), order="first fire"),
    ]
    return battle(north, south, agreed=agreed).until("ne.fire")


def test_models_in_contact_neither_shoot_nor_are_shot():
    game = tank_among_infantry()
    assert "Tank" not in game.north.options() and "Foot" not in game.north.options("Ours")
    game.north.plays()
    assert "Tank" not in game.south.options("Theirs")


def test_ignoring_close_combat_frees_the_unpinned_at_the_cost_of_their_dice():
    game = tank_among_infantry("ignoring-close-combat")
    assert "Foot" not in game.north.options("Ours") and "Foot" in game.north.options("Tank")
    game.north.plays("Tank", "Theirs", rolls=[1])
    assert "Foot" not in game.south.options() and "Tank" in game.south.options("Theirs")
    game.south.plays()
    game.north.plays(rolls=[1, 1])
    assert "0 (no dice, CAF +0) v 2" in game.heard and not game.unit("Tank").alive


def melee(rolls, stand=UNARMED, x=(62, 60)):
    north = Troops("A", stand, (60, 60), 4, "charge", morale=2)
    south = Troops("X", UNARMED, (0, 0), 5, morale=3)
    spots = {
        "A": [(60, 60), (56, 60), (50, 60), (47, 60)],
        "X": [x, *((70 + 3 * n, 60) for n in range(4))],
    }
    return fought([north], [south, SPARE], rolls, spots, agreed=[SECOND])


def test_method_two_costs_the_loser_the_difference_and_drives_him_off():
    # 3, a casualty, Charge orders and morale 2 make 3. The higher die, 4, and morale 3 make 1.
    game = melee([6, 6, 1, 1, 3, 2, 4, 4, 3])
    assert left(game, "A", "X") == [4, 2] and game.unit("X").at.y > 65


def test_method_two_destroys_a_loser_who_fails_morale_and_counts_elites():
    game = melee([6, 6, 1, 1, 3, 2, 4, 4, 2], like(UNARMED, abilities=("elite",)))
    assert "elite +1" in game.heard and left(game, "A", "X") == [4, 0]


def test_method_two_consolidates_on_a_tie():
    game = melee([3, 3, 3, 3, 2, 2, 3, 3])
    assert left(game, "A", "X") == [4, 5] and game.unit("A").members[3].at.x == 52


@pytest.mark.parametrize("agreed", [(), [THIRD]])
def test_method_three_begins_with_the_most_outnumbered(agreed):
    # The first of A touches both of X, and the second of X is beset by all three of A.
    spots = {"A": [(60, 60), (64, 60), (62, 62)], "X": [(58, 60), (62, 60)]}
    game = battle(
        [Troops("A", UNARMED, (0, 0), 3)], [Troops("X", UNARMED, (0, 0), 2), SPARE], agreed=agreed
    )
    for name, places in spots.items():
        game.place(name, *places)
    game.north.plays()
    # A wins the first fight, and loses all that follow.
    game.script.rolls(6, 6, 1, 1, 1, 1, 6, 6, 6, 1, 1, 1, 6, 6, 1, 1, 1, 1, 6, 6)
    game.south.plays()
    assert [model.alive for model in game.unit("X").members] == [bool(agreed), not agreed]


def test_the_two_methods_are_alternatives():
    game = mustered([Troops("A", UNARMED, (0, 0))], [SPARE])
    game.north.does("rules", f"{SECOND},{THIRD}")
    with pytest.raises(Refusal, match="alternatives"):
        game.apply(NETEPIC.begin)

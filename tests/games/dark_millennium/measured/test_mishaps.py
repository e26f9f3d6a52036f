"""Guns that blow up, and guns that cannot fire."""

import pytest

from bot.refusal import Refusal
from tests.games.dark_millennium.measured.gunnery import (
    JAM,
    ONE,
    SPARE,
    fire,
    firer,
    next_shooting,
    shooting,
    target,
)
from tests.games.dark_millennium.measured.support import table

DREADNOUGHT, CANNON = "space-marine-dreadnought", "dreadnought-assault-cannon"
ROCK = target(y=17, stats={"T": 10, "W": 99})


def malfunction(gunner, roll):
    game = shooting(gunner, ROCK)
    game.south.holds_strategy("malfunction")
    game.north.plays("Firer", "Target", rolls=[])
    game.script.rolls(roll)
    game.south.plays("Malfunction")
    return game


@pytest.mark.parametrize(
    ("weapon", "troop"),
    [("assault-cannon", "terminator"), ("heavy-flamer", "terminator"), (CANNON, DREADNOUGHT)],
)
def test_a_heavy_weapon_that_may_move_and_fire_can_malfunction(weapon, troop):
    assert malfunction(firer(weapon, troop=troop), 1).marks("Firer") == ["wrecked"]


@pytest.mark.parametrize("roll", [1, 3], ids=["no harm", "weapon destroyed"])
def test_a_malfunction_damages_a_vehicle_and_takes_just_one_gun(roll):
    game = malfunction(firer("lascannon", "storm-bolter", troop="predator", points=165), roll)
    assert (game.marks("Firer").count("wrecked"), game.south.score) == (1, 1)


def test_a_vehicle_rattled_in_its_own_shooting_phase_misses_the_next():
    game = malfunction(firer("lascannon", "storm-bolter", troop="predator"), 2)
    with pytest.raises(Refusal, match="it is rattled"):
        next_shooting(game).north.plays("Firer")
    assert "Firer" in next_shooting(game).north.options()


def test_any_assault_cannon_blows_up_on_three_jams():
    game = shooting(firer("assault-cannon", troop="terminator"), ROCK)
    fire(game, 6, JAM, JAM, JAM)
    assert game.marks("Firer") == ["wrecked"]


@pytest.mark.parametrize(("immobile", "score"), [(False, 1), (True, 2)])
def test_a_dreadnought_whose_last_gun_blows_up_is_damaged_or_disabled(immobile, score):
    game = shooting(firer(CANNON, troop=DREADNOUGHT, points=165), ROCK)
    if immobile:
        game.north.does("adjust", "Firer", "condition", "Immobilised")
    fire(game, 6, JAM, JAM, JAM)
    assert game.south.score == score


def test_a_refusal_names_a_launcher_once_whatever_it_fires():
    game = shooting(firer("frag-missile", "krak-missile"), ROCK)
    game.state.note_conduct(game.unit("Firer"), pace="moved")
    with pytest.raises(Refusal, match="fire: its missile launcher is too heavy to fire after a"):
        game.north.plays("Firer")


def test_a_refusal_names_the_gun_that_is_jammed():
    game = shooting(firer("heavy-bolter"), ROCK)
    fire(game, 6, JAM, ONE)
    with pytest.raises(Refusal, match="Firer cannot fire: its heavy bolter is jammed"):
        next_shooting(game).north.plays("Firer")


@pytest.mark.parametrize(
    ("sidearms", "why"), [((), "cannot fire:"), (("laspistol",), "no target.*, and")]
)
def test_a_refusal_names_the_gun_that_moved(sidearms, why):
    game = table([firer("lascannon", *sidearms), SPARE], [target(y=40)])
    game.north.plays("Firer", "1 south", "Move")
    game.north.plays("End movement")
    with pytest.raises(Refusal, match=f"{why} its lascannon is too heavy to fire after a move"):
        game.north.plays("Firer")

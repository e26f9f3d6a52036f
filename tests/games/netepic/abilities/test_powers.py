"""The psychic powers."""

import pytest

from bot.engine import deputy
from bot.engine.scene import Point, Terrain
from bot.games.netepic.system import NETEPIC
from bot.tabletop.modes import OWN
from tests.games.netepic.abilities.support import (
    TOUCHING,
    card,
    foes,
    moved,
    shoot,
    troops,
)
from tests.games.netepic.support import INFANTRY, TANK, UNARMED, battle, like

PSYKER = like(UNARMED, traits=("psyker",))
TITAN = like(UNARMED, kind="titan", save=2, wounds=8)


def casting(power, *south, **terms):
    return moved(battle([troops(like(PSYKER, powers=(power,)))], south, **terms))


def cast(power, target, *rolls):
    game = casting(power, foes(target))
    game.north.plays(power, "X", rolls=rolls)
    return game


@pytest.mark.parametrize(
    ("power", "target", "rolls", "dead"),
    [
        ("purge-psyker", PSYKER, (2, 2, 3), "X"),
        ("purge-psyker", PSYKER, (1, 1, 4), ""),
        ("purge-psyker", PSYKER, (1, 1, 5), "A"),
        ("destroy-daemon", like(UNARMED, traits=("daemon",)), (3, 3, 5), "X"),
        ("destroy-daemon", like(UNARMED, traits=("wraith",)), (3, 3, 3, 3), ""),
        ("destroy-daemon", like(UNARMED, traits=("greater daemon",)), (3, 3, 5, 4, 4), "A"),
        ("mind-blast", TANK, (4,), "X"),
        ("mind-blast", TANK, (3,), ""),
        ("mind-blast", like(TANK, shields=1), (4, 4), ""),
        ("mind-blast", like(TANK, shields=1), (4, 3), "X"),
        ("mental-blast", like(UNARMED, fixed_save=2), (4,), "X"),
        ("mental-blast", like(UNARMED, psychic_save=4), (4, 4), ""),
        ("mental-blast", UNARMED.gifted("khornes-shield"), (4, 2), ""),
        ("mental-blast", UNARMED.gifted("grey-knights"), (4, 5), ""),
        ("hellfire", TANK, (4, 4, 4, 4, 4), "X"),
        ("hellfire", TANK, (3, 3, 3, 3, 3), ""),
    ],
)
def test_who_dies(power, target, rolls, dead):
    game = cast(power, like(target, weapons=()), *rolls)
    assert "".join(name for name in "AX" if not game.unit(name).alive) == dead


def test_hellfire_deals_a_die_of_hits_to_what_has_wounds():
    assert cast("hellfire", TITAN, 4, 4, 4, 4, 4, 5).unit("X").living[0].wounds == 3


@pytest.mark.parametrize(
    ("power", "target"),
    [
        ("purge-psyker", foes()),
        ("destroy-daemon", foes()),
        ("mind-blast", foes(like(UNARMED, traits=("robot",)))),
        ("mind-blast", foes(at=(50, 80))),
    ],
)
def test_nobody_is_asked_without_a_target(power, target):
    assert casting(power, target).asked != "ne.cast"


def test_only_njal_needs_no_line_of_sight():
    wall = [Terrain(kind="building", centre=Point(50, 60), width=20, depth=6)]
    for key, asked in (("njal-stormcaller", True), ("mephiston", False)):
        assert (moved(battle([troops(key)], [foes()], terrain=wall)).asked == "ne.cast") == asked


def test_the_transfixed_roll_no_dice():
    game = casting("transfixing-gaze", foes(at=TOUCHING))
    game.north.plays("Transfixing Gaze", "X", rolls=[4, 1, 1])
    assert "(no dice, CAF +0)" in game.heard


def test_a_wind_blast_pins_only_those_with_no_save():
    game = casting("wind-blast", foes(INFANTRY), foes(like(INFANTRY, save=6), (52.5, 70), name="Y"))
    game.north.plays("Wind Blast", "X", rolls=[])
    assert [*game.south.options()][:2] == ["Y", "All fire at will"]


def test_ectoplasmic_defenders():
    game = casting("ectoplasmic-defenders", foes(at=TOUCHING), foes(at=(50, 48), name="Y"))
    game.north.plays("Ectoplasmic Defenders", rolls=[6, 6, 1, 1, 6, 6, 2, 2])
    assert "14 (6 6, CAF +2) v 4 (2 2, CAF +0)" in game.heard


def test_psychic_healing():
    game = casting("psychic-healing", foes(INFANTRY))
    game.north.plays("Psychic Healing")
    assert "Saves on 5+: 5" in shoot(game, "X", "A", rolls=[6, 5])


def test_centarius_raises_a_legionnaire_in_place_of_his_victim():
    game = battle([card("centarius", (50, 55))], [foes(count=2)])
    game.state.on_table(0)[0].members[-1].wounds = 0
    moved(game).north.plays("Claim a stand", "X", rolls=[5])
    assert (game.unit("X").models, game.state.on_table(0)[0].models) == (1, 6)
    assert game.heard.startswith("Sergeant Centarius used")


def test_on_their_own_table_the_player_gives_the_range_of_hellfire():
    game = casting("hellfire", foes(), mode=OWN)
    game.north.plays("Hellfire", "X", 21, rolls=[4, 4, 4, 4, 4])
    assert "falls short" in game.heard


def test_a_standing_order_casts_at_the_dearest_target():
    game = casting("mind-blast", foes(), foes(at=(56, 70), name="Y", cost=400))
    held = {game.state.seats[0].id: {"abilities": "bot"}}
    game.apply(lambda play: deputy.follow_orders(NETEPIC, play, held))
    assert "used Mind Blast on Y" in game.heard

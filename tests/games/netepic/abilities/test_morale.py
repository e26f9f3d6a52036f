"""Abilities that cause, spare or change morale tests."""

import pytest

from bot.games.netepic.armies.cards import Card, Detachment, Stands
from bot.games.netepic.turn import victory
from bot.tabletop.modes import OWN
from tests.games.netepic.abilities.support import (
    AWAY,
    NEAR,
    card,
    ends_movement,
    foes,
    friends,
    moved,
    shoot,
    troops,
)
from tests.games.netepic.support import INFANTRY, UNARMED, Troops, battle, deployed, like

IDLE = foes(at=AWAY, name="Z")
CRACK = like(INFANTRY, weapons=(INFANTRY.weapons[0].model_copy(update={"to_hit": 2}),))


def broken(ability="", *others, faction="", enemy="", rolls=(), **terms):
    """North's A loses one of two stands, and so tests on 4+."""
    stand = UNARMED.gifted(*filter(None, [ability]))
    north = [troops(stand, count=2, break_point=1, morale=4, faction=faction, **terms), *others]
    game = battle(north, [foes(CRACK, faction=enemy)])
    shoot(game, "X", "A", rolls=[6, *rolls])
    return game


def leader(ability, at=(60, 50)):
    return friends(UNARMED.gifted(ability), at)


@pytest.mark.parametrize(
    ("ability", "faction", "reach", "needed"),
    [
        ("inspirational", "", 10, 3),
        ("ghazghkull", "Orks", 25, 3),
        ("storm-trooper-commander", "Imperial Guard", 10, 3),
        ("culexus", "", 25, 5),
    ],
)
def test_leaders_change_the_roll(ability, faction, reach, needed):
    near, far = (leader(ability, (50 + 2 + reach + more, 50)) for more in (0, 4))
    assert f"for {needed}+" in broken("", near, faction=faction, rolls=[6]).heard
    assert "for 4+" in broken("", far, faction=faction, rolls=[6]).heard


@pytest.mark.parametrize(
    ("ability", "faction"),
    [
        ("helveticus", "Ultramarines"),
        ("standard-of-fortitude", "Dark Angels"),
        ("yarrick", "Imperial Guard"),
        ("grimtrek", "Squats"),
        ("the-emperor", "Legio Custodes"),
    ],
)
def test_leaders_spare_their_own_the_test(ability, faction):
    assert "needs no morale test" in broken("", leader(ability), faction=faction).heard
    assert "rolled 6" in broken("", leader(ability), faction="Orks", rolls=[6]).heard


@pytest.mark.parametrize(
    ("ability", "enemy", "told"),
    [
        ("fearless", "", "needs no morale test"),
        ("mordian-iron-guard", "", "for 3+"),
        ("valhallan-ice-warriors", "Orks", "for 3+"),
        ("valhallan-ice-warriors", "Eldar", "for 4+"),
    ],
)
def test_own_nerve(ability, enemy, told):
    assert told in broken(ability, enemy=enemy).heard


def test_kreugers_tanks_unnerve_the_enemy_once():
    tanks = foes(UNARMED.gifted("kreugers-heroes"), (50, 60), 3, name="Y")
    game = battle([troops(UNARMED, count=2, break_point=1, morale=4)], [foes(CRACK), tanks])
    assert "for 5+ (Kreuger's Heroes -1)" in shoot(game, "X", "A", rolls=[6, 6])


def test_ulrik_gives_space_wolves_a_reroll_anywhere():
    game = broken("", leader("ulrik", AWAY), faction="Space Wolves", rolls=[1, 5])
    assert "rolled 1 for 4+, then 5 by the reroll of Ulrik" in game.heard


def test_chenkovs_rerolls_are_counted_and_a_broken_company_adds_one():
    game = deployed([leader("chenkov")], [foes()])
    rolled = game.state.feats.rerolls[0]
    game = broken("", leader("chenkov"), faction="Imperial Guard", rolls=[1, 5])
    assert "then 5 by the reroll of Captain Chenkov" in game.heard
    assert game.state.feats.rerolls[0] == rolled - 1
    game = broken("", leader("chenkov"), faction="Imperial Guard", rolls=[6], kind="company")
    assert game.state.feats.rerolls[0] == rolled + 1


def test_chenkovs_rerolls_outlive_him():
    guard = troops(UNARMED, count=2, break_point=1, morale=4, faction="Imperial Guard")
    game = battle([guard, leader("chenkov")], [foes(CRACK)])
    game.unit("B").models = 0
    assert "reroll of Captain Chenkov" in shoot(game, "X", "A", rolls=[6, 1, 5])


def charged(ability, *rolls, faction="", others=(), own=""):
    charger = troops(UNARMED.gifted(ability), order="charge", faction=own)
    game = battle([charger], [foes(at=(50, 60), morale=4, faction=faction), *others, IDLE])
    game.north.plays("A", "charge X", rolls=rolls)
    return game


@pytest.mark.parametrize(
    "ability",
    ["terror", "dante", "helveticus", "al-rahem", "nurglesque-appearance", "daemonic-appearance"],
)
def test_a_terrible_charge_causes_a_test(ability):
    assert charged(ability, 1).troops("X").order == "fall back"


def test_yarrick_terrifies_only_orks():
    assert charged("yarrick", 1, faction="Orks").troops("X").order == "fall back"
    assert "Morale" not in charged("yarrick", faction="Eldar").heard


@pytest.mark.parametrize("ability", ["fear", "centarius"])
def test_fear_costs_caf(ability):
    game = charged(ability, 1)
    game.south.plays(rolls=[6, 6, 1, 1])
    assert "(1 1, CAF -2)" in game.heard


def test_cassius_guards_against_tyranids():
    cassius = foes(UNARMED.gifted("cassius"), NEAR, name="Y")
    terms = {"faction": "Imperial Guard", "others": [cassius]}
    assert "needs no morale test" in charged("terror", own="Tyranids", **terms).heard
    assert "rolled 6" in charged("terror", 6, own="Orks", **terms).heard


def test_the_war_howl_comes_before_any_counter_is_turned_up():
    game = deployed([troops(UNARMED.gifted("war-howl"))], [foes(at=(50, 60), morale=4)])
    game.north.plays()
    game.south.plays(rolls=[1, 6, 1])
    assert game.troops("X").order == "fall back"


def test_psykers_near_a_culexus_test_in_the_end_phase():
    psyker = foes(like(UNARMED, traits=("psyker",)), morale=2)
    game = battle([troops(UNARMED.gifted("culexus"))], [psyker])
    assert "rolled 2 for 3+ (Culexus Assassin -1), and falls back" in ends_movement(game, 2)


def led(ability, **figures):
    lines = (Stands(stand=UNARMED.gifted(ability)), Stands(stand=UNARMED, count=2))
    detachment = Detachment(name="A", lines=lines)
    card = Card(
        name="A", cost=100, break_point=3, morale=4, vp=1, detachments=(detachment,), **figures
    )
    return Troops("A", None, (50, 50), card=card)


def test_aspect_warriors_charge_to_avenge_their_lord():
    game = battle([led("phoenix-lords")], [foes(CRACK, (50, 95))])
    game.place("A", (50, 50), (50, 40), (53, 40))
    assert "wants revenge" in shoot(game, "X", "A", rolls=[6, 1])
    assert "Rally" not in game.heard
    game.give_orders()
    assert "A (Charge) moved 20 cm" in game.heard
    moved(game).south.plays("pass", rolls=[1])
    assert "rages on" in game.heard


def test_gaunts_guards_are_spared_only_the_break_test():
    guards = [card("ibram-gaunt")]
    game = battle(guards, [foes(CRACK.gifted("terror"), (65, 60), order="charge")])
    game.north.plays("pass")
    game.south.plays("X", "Charge Gaunt's Personal Guards")
    assert "Gaunt's Personal Guards rolled" in game.heard

    game = battle(guards, [foes(CRACK, (65, 60))])
    game.unit("Gaunt's Personal Guards").models = 5
    heard = shoot(game, "X", "Gaunt's Personal Guards", rolls=[6])
    assert "Guards needs no morale test (Commissar Colonel Ibram Gaunt)" in heard


def test_gaunts_death_shakes_those_under_his_command():
    guard = friends(UNARMED, (65, 50), morale=4, faction="Imperial Guard")
    game = battle([troops(UNARMED.gifted("ibram-gaunt")), guard], [foes(CRACK)])
    shoot(game, "X", "A", rolls=[6, 1])
    assert game.troops("B").order == "fall back"


def test_anubis_warriors_teleport_round_the_edge_instead_of_falling_back():
    north = [troops(UNARMED.gifted("anubis-warriors"), (3, 50), 2, break_point=1, morale=4)]
    game = battle(north, [foes(CRACK, (3, 70))])
    assert "teleports 12 cm" in shoot(game, "X", "A", rolls=[6, 1, 1, 270, 6, 6])
    assert game.unit("A").at.x > game.state.ground.width - 12
    assert game.troops("A").order != "fall back"


def test_the_lost_book_maddens_dark_angels_until_they_recover_it():
    ezekiel = troops(UNARMED.gifted("ezekiel"), faction="Dark Angels")
    game = battle([ezekiel, friends(UNARMED, (50, 40), faction="Dark Angels")], [foes(CRACK)])
    shoot(game, "X", "A", rolls=[6])
    assert victory.score(game.state, 1) == 2 + 5
    game.give_orders()
    assert game.troops("B").order == "charge"
    game.north.plays("B", "Book")
    game.south.plays()
    assert "recovered the Book of Salvation" in game.heard
    assert victory.score(game.state, 1) == 2


def test_the_book_is_recovered_on_their_own_table_too():
    ezekiel = troops(UNARMED.gifted("ezekiel"), faction="Dark Angels")
    game = battle([ezekiel, friends(UNARMED, faction="Dark Angels")], [foes(CRACK)], mode=OWN)
    shoot(game, "X", "A", "In the open", rolls=[6])
    game.until("ne.give-orders").give_orders().north.plays("B", "recover")
    assert game.asked == "ne.snap-fire" and victory.score(game.state, 1) == 7
    game.south.plays()
    assert victory.score(game.state, 1) == 2

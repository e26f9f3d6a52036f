"""Command points in the enemy's turn, spent by a player or by standing orders."""

import pytest

from bot.engine.play import Play
from bot.engine.system import MY_MOVE
from bot.games.space_hulk.system import SPACE_HULK
from bot.games.space_hulk.unseen.stealth import cloak_unseen
from tests.games.space_hulk.support import Loaded, Table, at


def surprised(force, kit):
    """A Genestealer comes up on a model's flank, and a friend sees it."""
    t = Table(force, side=1, cp=1)
    t.orders["react"] = "ask"
    model, stealer = t.put(kit, "H3 n"), t.foe("genestealer", "D3 e")
    t.put(kit, "B3 e")
    t.do(stealer, "E3 e")
    return t, model, stealer


def asked(t):
    return [o.key for o in SPACE_HULK.asking(t.hulk, t.seat, MY_MOVE).next_field({}).offered]


@pytest.mark.parametrize(
    ("gun", "fire", "dice"),
    [
        ("storm-bolter", "yes", [6, 1]),
        ("assault-cannon", "yes", [5, 1, 2]),
        ("storm-bolter", "no", []),
    ],
)
def test_one_point_turns_a_marine_and_fires(gun, fire, dice):
    t, marine, stealer = surprised("terminators", f"terminator {gun}")
    t.answer(dice, unit=marine.label, to="H3 west", fire=fire)
    assert (t.alive(stealer), t.cp(), marine.free_shot) == ([not dice], 0, False)


def test_a_turn_that_is_normally_free_costs_a_point():
    t, trooper, _ = surprised("stormtroopers", "stormtrooper lasgun")
    trooper.done = True
    t.answer(unit=trooper.label, to="H3 west")
    assert (at(trooper), trooper.facing, t.cp()) == ("H3", 6, 0)


def test_a_drone_is_not_offered_a_reaction():
    t, _, _ = surprised("tau", "gun-drone")
    assert asked(t) == ["pass"]


@pytest.mark.parametrize(("friend", "dice"), [("L3 e", []), ("H6 s", [1, 2])])
def test_standing_orders_do_not_burn_through_into_a_friend(friend, dice):
    t = Table("chosen", side=1, cp=1)
    t.put("furio", "J3 e")
    t.put("twins", friend)
    t.do(t.foe("genestealer", "K3 n"), "K3 w", *dice)
    assert t.cp() == (not dice)


def test_standing_orders_spare_an_entranced_friend():
    t = Table("chosen", "daemons", side=1, cp=1)
    t.put("curk", "J3 e")
    gunner = t.put("chosen-gunner plasma-gun", "K3 e")
    t.do(t.foe("masque", "L3 w"), f"entrance:{gunner.label}")
    t.do(gunner, "K3 n")
    assert (t.alive(gunner), t.cp()) == ([True], 1)


def test_a_cloaked_suit_uncloaks_and_fires_in_one_reaction():
    t = Table("tau", side=1, cp=1)
    t.orders["react"] = "ask"
    suit, stealer = t.put("xv25 burst-cannon", "D3 e"), t.foe("genestealer", "K3 e")
    cloak_unseen(Play(t.hulk, Loaded(None)))
    t.do(stealer, "L3 e")
    t.answer(unit=suit.label, to="show:east")
    t.answer([6, 1, 2], unit=suit.label, to=f"burst-cannon:{stealer.label}")
    assert (t.alive(stealer), t.cp()) == ([False], 0)


def test_the_points_of_the_litanies_can_answer_the_same_action():
    t = Table("sisters", side=1)
    t.orders["react"] = "ask"
    matriarch, stealer = t.put("matriarch", "J3 e"), t.foe("genestealer", "L3 w")
    t.do(stealer, "K3 w")
    t.answer(unit=matriarch.label, to="litanies")
    t.answer([5], unit=matriarch.label, to=f"sos-bolt-pistol:{stealer.label}")
    assert (t.alive(stealer), t.cp()) == ([False], 2)


def test_a_door_shut_in_reaction_stops_a_cultist_who_is_barging_past():
    t = Table("terminators", "cultists", side=1, cp=1)
    t.orders["react"], t.hulk.closed = "ask", []
    marine, _ = t.put("terminator lightning-claws", "R2 w"), t.foe("cultist", "P3 e")
    t.put("terminator lightning-claws", "T3 w")
    cultist = t.foe("cultist", "O3 e")
    t.do(cultist, "R3 e", 1)
    t.answer(unit=marine.label, to="door:Q3")
    assert at(cultist) == "O3"

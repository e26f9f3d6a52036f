"""The alternate flier rules, and evasion."""

import pytest

from bot.games.netepic.armies.cards import Card, Detachment, Stands, Weapon
from bot.refusal import Refusal
from tests.games.netepic.support import (
    FLIER,
    INFANTRY,
    TANK,
    UNARMED,
    Troops,
    battle,
    deployed,
    like,
)

AGREED = ["alternate-fliers"]
FLAK = like(TANK, weapons=(Weapon(name="Flak", range=20, to_hit=4, traits=("aa",)),))
SPARE = Troops("Spare", UNARMED, (10, 10))
TARGET = Troops("X", UNARMED, (60, 70), 3)


def planes(name, count, order="strafe"):
    return Troops(name, FLIER, (60, 20), count, order)


def test_without_the_option_fliers_take_the_usual_orders_and_cannot_charge_the_ground():
    game = battle([planes("Planes", 1, "charge")], [TARGET])
    with pytest.raises(Refusal, match="only with each other"):
        game.north.plays("Planes", "charge X")


def test_a_strafer_attacks_before_movement_and_leaves():
    game = battle([planes("Planes", 2), SPARE], [TARGET], agreed=AGREED)
    assert game.state.phase == "Fliers" and game.troops("X").order == "sealed"
    game.north.plays("Strafe X")
    game.north.plays("X", rolls=[5, 5])
    assert game.unit("X").models == 1 and game.unit("Planes").absent
    assert list(game.north.options()) == ["Spare", "All the rest stay"]


def test_a_flight_must_reach_the_far_edge():
    game = battle([planes("Planes", 1)], [TARGET], agreed=AGREED)
    with pytest.raises(Refusal, match="leaves by a side"):
        game.north.plays("10,0 then 120,40")


def test_fighters_meet_fighters_first_and_an_engaged_strafer_loses_its_attack():
    south = [planes("Escort", 1, "dogfight"), planes("Bombers", 2)]
    game = deployed(
        [planes("Fighters", 2, "dogfight"), Troops("A", UNARMED, (60, 30), 3)], south, agreed=AGREED
    )
    game.give_orders(rolls=[6, 6, 1, 1, 3, 3, 3, 3], Fighters="dogfight", Escort="dogfight")
    assert not game.unit("Escort").alive and game.unit("Bombers").models == 2
    game.south.plays("Strafe A")
    game.south.plays("A", rolls=[6])
    assert game.unit("A").models == 2


def test_aa_fires_anywhere_on_the_line_and_others_only_where_it_stops():
    south = [
        TARGET,
        Troops("Flak", FLAK, (63, 112), order="first fire"),
        Troops("Far", INFANTRY, (40, 112), order="first fire"),
        Troops("Near", INFANTRY, (80, 60), order="first fire"),
    ]
    game = battle([planes("Planes", 1)], south, agreed=AGREED)
    game.north.plays("Strafe X")
    assert list(game.south.options()) == ["Flak", "Hold fire"]
    game.south.plays("Hold fire")
    assert list(game.south.options()) == ["Near", "Hold fire"]


def test_an_evading_flier_is_harder_to_hit_and_makes_no_attack():
    south = [TARGET, Troops("Flak", FLAK, (63, 112), order="first fire")]
    game = battle([planes("Planes", 1), SPARE], south, agreed=AGREED)
    game.north.plays("Strafe X", "Fly", 1)
    game.south.plays("Flak", rolls=[5])
    assert "Flak on 6+ (snap fire -1, evading -1)" in game.heard and game.asked == "ne.activate"


def test_a_loaded_flier_must_strafe_and_may_land_its_troops():
    troops = Detachment(name="Paras", lines=(Stands(stand=UNARMED, count=2),))
    ship = Detachment(name="Ship", lines=(Stands(stand=like(FLIER, transport=2, weapons=())),))
    card = Card(name="Drop", cost=100, break_point=3, vp=1, detachments=(troops, ship))
    game = deployed([Troops("Drop", None, (0, 0), card=card)], [TARGET], agreed=AGREED)
    assert game.troops("Ship").order == "strafe"
    game.give_orders().north.plays("100,60", "Fly", 0, "Yes")
    assert game.unit("Paras").present and abs(game.unit("Paras").at.x - 100) < 8
    assert "Paras got out of Ship" in game.heard

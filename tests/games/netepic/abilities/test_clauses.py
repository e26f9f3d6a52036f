"""Single clauses of the book's characters, units and list rules."""

import pytest

from bot.engine.play import Play
from bot.engine.scene import Point
from bot.games.netepic.damage.harm import Toll
from bot.games.netepic.moves import strides
from bot.games.netepic.system import NETEPIC
from bot.games.netepic.terrain.buildings import BUILDING
from bot.games.netepic.turn.close_combat import caf
from bot.refusal import Refusal
from bot.tabletop.ground.pieces import patterns_of
from tests.games.netepic.abilities.support import (
    AWAY,
    BESIDE,
    TOUCHING,
    card,
    fight,
    foes,
    shoot,
    troops,
)
from tests.games.netepic.abilities.test_titans import listed
from tests.games.netepic.support import INFANTRY, UNARMED, Troops, battle, like, mustered
from tests.games.netepic.test_lists import WAIVED, army

PLAIN = "move 10cm, CAF +2"
CAPTAIN = f"- 1 Captain: {PLAIN}, command, HQ"


def ranks(card):
    return [(line.stand.name, line.count) for one in card.detachments for line in one.lines]


@pytest.mark.parametrize(
    ("hero", "stand", "left"),
    [
        ("Ragnar", "Terminator", (1, 6, 3)),
        ("Lysander", "Veteran", (1, 6, 3)),
        ("Invictus", "Terminator", (6, 4)),
        ("Namaan", "Scout", (6, 4)),
    ],
)
def test_a_character_replaces_the_stand_that_the_book_names(hero, stand, left):
    lines = [CAPTAIN, f"- 6 Hunters: {PLAIN}", f"- 4 Old {stand}s: {PLAIN}"]
    cards = army("Space Marines", WAIVED, "First 900 pts: company", *lines, hero).cards
    assert tuple(count for _, count in ranks(cards[0])) == left


def test_invictus_takes_his_place_in_the_company_and_not_in_a_support_card():
    company = ("Terminator Company 3000 pts: company", CAPTAIN, "- 4 Terminators")
    support, host, _ = army("Ultramarines", "Terminators", *company, "Invictus").cards
    assert (support.size, ranks(host)) == (4, [("Terminator", 4)])


@pytest.mark.parametrize(
    ("faction", "lines", "why"),
    [
        ("Ultramarines", "6 Marine Company\nTerminators\nInvictus", "company card with “Term"),
        ("Space Wolves", "6 Marine Company\nTerminators\nRagnar", "company card with “Term"),
        ("Dark Angels", "6 Marine Company\nScouts\nNamaan", "company card with “Scout"),
        ("Grey Knights", "Terminators", "company card with “Term"),
        *[("Chaos", one, "cannot join") for one in ("Lightning", "Thunder", "Maelstrom")],
    ],
)
def test_lists_that_the_book_forbids(faction, lines, why):
    with pytest.raises(Refusal, match=why):
        army(faction, lines)


def test_only_the_long_fangs_of_a_company_may_ignore_the_howl():
    lines = ("Great Company 500 pts", f"- 2 Grey Hunters: {PLAIN}", f"- 2 Long Fangs: {PLAIN}")
    company = Troops("B", None, BESIDE, card=army("Space Wolves", *lines).cards[0])
    game = battle([troops("ragnar-blackmane", faction="Space Wolves"), company], [foes(at=AWAY)])
    assert list(game.north.options("Call it")) == ["Long Fangs"]


def test_not_even_the_ground_kills_ghazghkull_in_the_waaagh():
    game = battle([troops("ghazghkull", faction="Orks")], [foes(at=AWAY)])
    game.north.plays("Call it")
    Toll(Play(game.state, game.script()), "Magma").remove(game.unit("A").living[0])
    assert game.unit("A").alive


def test_a_tarantula_has_no_geneseed_to_mutate():
    north = [listed("Cursed Founding", name) for name in ("Tarantula (Autocannon)", "Scouts")]
    game = mustered(north, [foes()])
    game.script.rolls(6, 6, 1)
    game.apply(NETEPIC.begin)
    assert ["rage" in one.card.abilities for one in game.state.cards_of(0)] == [False, True]


def test_a_storm_trooper_commander_hastens_no_other_infantry():
    guardsmen = listed("Storm Troopers", "Whiteshields", BESIDE)
    game = battle([troops("storm-trooper-commander"), guardsmen], [foes(at=AWAY)])
    assert strides.allowance(game.state, game.state.units_of(0)[1], "advance") == 10


def test_a_shot_that_was_not_fired_on_the_fly_has_no_penalty():
    game = battle([troops(INFANTRY.gifted("tallarn-desert-fighters"))], [foes(at=(50, 110))])
    for answers in (("A", "on-the-fly"), (), ()):
        game.north.plays(*answers)
    game.place("X", (50, 70))
    assert "Rifle on 5+: 5" in shoot(game, "A", "X", rolls=[5])


def test_a_serpent_that_a_wave_has_stunned_sends_none_back():
    game = battle([troops("wave-serpent")], [foes("wave-serpent", count=2)])
    game.place("X", (50, 70), (50, 118))
    game.north.plays("A", "wave", "X", rolls=[3, 3, 1])
    game.north.plays()
    game.south.plays("X", "wave", "A")
    assert "and 5 cm wide" in game.heard


def test_a_serpent_in_close_combat_sends_no_wave():
    game = battle([troops("wave-serpent")], [foes(at=TOUCHING)])
    assert "Fire the Warp Wave…" not in game.north.options("A")


def test_anubis_warriors_have_their_bonus_only_if_they_made_the_charge():
    warriors = troops(UNARMED.gifted("anubis-warriors"), order="charge")
    heard = fight([warriors], [foes(at=TOUCHING)], 3, 3, 3, 3).heard
    assert "6 (3 3, CAF +0) v 6" in heard and "A tie harms neither." in heard
    game = battle([warriors], [foes(at=(50, 60))])
    game.north.plays("A", "Charge X")
    assert caf(game.state, game.unit("A").living[0], game.unit("X").living[0]) == 2


@pytest.mark.parametrize("trait", ["greater daemon", "wraith"])
def test_the_callidus_cannot_pass_for_what_is_not_human(trait):
    game = battle([card("callidus")], [foes(like(UNARMED, traits=(trait,))), foes(name="Y")])
    strikes = [label for label in game.north.options("Callidus") if "Strike" in label]
    assert strikes == ["Strike from within Y"]


def test_mental_blast_kills_whatever_the_wounds():
    game = battle([troops("impressor")], [foes(like(UNARMED, wounds=2))]).until("ne.cast")
    game.north.plays("Mental Blast", "X", rolls=[4])
    assert not game.unit("X").alive


def test_a_legionnaire_who_rises_is_out_of_the_fight_in_which_he_fell():
    game = battle([card("centarius", order="charge")], [foes(count=3)], mode="own")
    fallen = game.state.units_of(0)[0].members[-1]
    game.state.contacts = [(fallen.id, foe.id) for foe in game.unit("X").members]
    fallen.wounds = 0
    game.until("ne.cast").script.rolls(5)
    game.north.plays("Claim a stand", "X")
    assert "rose in its place" in game.heard and "Close combat" not in game.heard


@pytest.mark.parametrize("order", ["advance", ""])
def test_snipers_who_lose_their_first_fire_orders_do_not_shoot(order):
    game = battle([troops("snipers", order="first fire")], [foes()])
    game.north.plays("pass")
    game.troops("A").order = order
    game.south.plays("pass")
    assert game.state.turn == 2


def test_method_two_counts_the_terror_of_a_titan_attribute():
    horror = troops(UNARMED.gifted("daemonic-appearance"))
    rolls = (3, 3, 3, 3, 2, 2, 3, 3)
    game = fight([horror], [foes(at=TOUCHING)], *rolls, agreed=["close-combat-method-2"])
    assert "North rolled 2 (terror +1): 3" in game.heard


@pytest.mark.parametrize(("order", "alive"), [("first fire", False), ("command", True)])
def test_a_vindicare_on_first_fire_picks_the_lord_out_of_his_retinue(order, alive):
    game = battle([card("vindicare", order=order)], [card("karandras", (50, 100))])
    game.until("ne.fire").script.rolls(6, 1, 1, 6)
    game.north.plays("Vindicare", "Karandras")
    assert game.unit("Karandras").members[0].alive == alive


def test_a_vindicare_picks_the_lord_out_when_he_snap_fires_from_a_face_down_counter():
    game = battle([card("karandras")], [card("vindicare", (50, 100), order="first fire")])
    game.north.plays("Karandras", "south")
    game.script.rolls(6, 1, 1, 6)
    game.south.plays("Vindicare")
    assert not game.unit("Karandras").members[0].alive
    assert "The death of its leader tests the nerve of Karandras" in game.heard


@pytest.mark.parametrize(("gaze", "attacks"), [(3, True), (4, False)])
def test_a_transfixed_colossus_attacks_no_building(gaze, attacks):
    house = patterns_of(f"netepic/{BUILDING}")[0].at(Point(50, 44), (10, 10))
    game = battle([troops("colossus")], [foes("mephiston", (50, 80))], terrain=[house])
    game.until("ne.cast").script.rolls(gaze)
    game.south.plays("Transfixing Gaze", "A")
    assert (game.asked == "ne.siege") == attacks

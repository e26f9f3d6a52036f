"""Abilities that touch orders, movement, deployment and armies as a whole."""

import pytest

from bot.engine.scene import Point, Terrain
from bot.games.netepic.system import NETEPIC
from bot.games.netepic.turn import victory
from bot.refusal import Refusal
from bot.tabletop.modes import OWN
from tests.games.netepic.abilities.support import (
    AWAY,
    HERE,
    ends_movement,
    foes,
    friends,
    open_orders,
    reach,
    shoot,
    troops,
)
from tests.games.netepic.support import (
    CARRIER,
    INFANTRY,
    UNARMED,
    battle,
    deployed,
    like,
    mustered,
)

FAR = foes(at=AWAY)
ICE = [Terrain(kind="ice", centre=Point(*HERE), width=12, depth=12)]
COMMANDER = like(UNARMED, traits=("command",))
DAEMON = like(UNARMED, traits=("daemon",))


@pytest.mark.parametrize(
    ("stand", "order", "terrain", "distance"),
    [
        (UNARMED.gifted("increased-speed"), "advance", [], 15),
        (UNARMED.gifted("sloth"), "charge", [], 10),
        (UNARMED.gifted("warty-body"), "advance", [], 5),
        (UNARMED.gifted("valhallan-ice-warriors"), "advance", ICE, 20),
        (UNARMED.gifted("valhallan-ice-warriors"), "advance", [], 10),
        (COMMANDER.gifted("eversor"), "charge", [], 30),
        (COMMANDER.gifted("eversor"), "command", [], 20),
    ],
)
def test_moves(stand, order, terrain, distance):
    assert f"{distance} cm" in reach(battle([troops(stand, order=order)], [FAR], terrain=terrain))


@pytest.mark.parametrize(
    ("ability", "faction"),
    [
        ("corbulo", "Blood Angels"),
        ("force-march", "Salamanders"),
        ("storm-trooper-commander", "Storm Troopers"),
    ],
)
def test_leaders_hurry_their_own(ability, faction):
    stand = UNARMED.gifted(*["storm-troopers"] * (faction == "Storm Troopers"))
    north = [troops(stand, order="charge", faction=faction), friends(UNARMED.gifted(ability))]
    assert "30 cm" in reach(battle(north, [FAR]))


@pytest.mark.parametrize("ability", ["marneus-calgar", "ragnar-blackmane"])
def test_initiative(ability):
    game = deployed([troops(UNARMED.gifted(ability))], [FAR])
    game.north.plays()
    game.south.plays(rolls=[3, 3])
    assert "North 4" in game.heard


def test_lemartes_lets_the_death_company_first_fire():
    assert "first-fire" not in open_orders([troops("death-company")])
    assert open_orders([troops("death-company"), friends("lemartes")])["first-fire"] == ["A"]


def test_lemartes_is_exposed_while_they_do():
    def may_be_shot(order):
        north = [
            troops("death-company", order=order),
            friends(COMMANDER.gifted("hq", "lemartes"), (50, 46)),
        ]
        game = battle(north, [foes(INFANTRY, (50, 95))]).until("ne.fire")
        return "B" in game.south.options("X")

    assert may_be_shot("first fire")
    assert not may_be_shot("advance")


def test_snipers_never_advance_and_hold_no_objectives():
    sniper = troops(UNARMED.gifted("snipers"))
    assert open_orders([sniper]) == {"first-fire": ["A"]}
    game = deployed([sniper], [FAR])
    assert victory.claimants(game.state) == game.unit("X").living


def test_catachans_do_not_ride():
    catachans = troops(UNARMED.gifted("catachan-jungle-fighters"))
    assert "Board B" in battle([troops(UNARMED), friends(CARRIER)], [FAR]).north.options("A")
    assert "Board B" not in battle([catachans, friends(CARRIER)], [FAR]).north.options("A")


@pytest.mark.parametrize(
    ("ability", "stand", "faction", "again"),
    [
        ("ibram-gaunt", UNARMED, "Imperial Guard", False),
        ("master-of-ravenwing", like(UNARMED, kind="cavalry"), "", False),
        ("grimtrek", UNARMED, "Squats", True),
    ],
)
def test_orders_are_changed_on_activation(ability, stand, faction, again):
    third = troops(stand, (56, 54), name="C", faction=faction)
    game = battle(
        [troops(stand, faction=faction), friends(COMMANDER.gifted(ability)), third], [FAR]
    )
    game.north.plays("A", "Change to Charge")
    assert "20 cm" in game.north.field().prompt
    game.north.plays()
    game.south.plays("pass")
    assert ("Change to Charge" in game.north.options("C")) == again


def test_the_battle_howl_is_a_triple_charge_and_comes_once():
    wolves = troops(UNARMED, order="first fire", faction="Space Wolves")
    fangs = troops(UNARMED, (50, 45), name="Long Fangs", faction="Space Wolves")
    game = deployed([wolves, friends(COMMANDER.gifted("ragnar-blackmane")), fangs], [FAR])
    game.give_orders(A="first fire").north.plays("Call it", "Long Fangs")
    assert "30 cm" in reach(game)
    assert game.troops("Long Fangs").order == "sealed"
    assert game.until("ne.give-orders").give_orders().asked == "ne.activate"


def test_the_waaagh():
    north = [troops(COMMANDER.gifted("ghazghkull"), faction="Orks")]
    game = battle(north, [foes(INFANTRY)])
    game.north.plays("Call it")
    heard = shoot(game, "X", "A", rolls=[6])
    assert "on 6+ (Waaagh! -1): 6\nNothing can harm A." in heard
    game = battle(north, [foes(at=(50, 52))])
    game.north.plays("Call it")
    assert "(6 6 6, CAF +0)" in ends_movement(game, 6, 6, 6, 1, 1)


def test_moriar_goes_for_the_nearest_enemy():
    game = battle(
        [troops("moriar", order="charge")], [foes(at=(50, 65)), foes(at=(90, 50), name="Y")]
    )
    assert "A (Charge) charged X" in game.heard


def test_an_eversor_who_has_charged_never_stops():
    game = battle([troops(COMMANDER.gifted("eversor"), order="charge")], [FAR])
    game.until("ne.give-orders").give_orders()
    assert "A (Charge) moved 30 cm" in game.heard


def stricken(flaw, *others, rolls=(), **terms):
    game = deployed([troops(INFANTRY.gifted(flaw)), *others], [foes()], **terms)
    while game.asked == "ne.give-orders":
        game.awaited.plays()
    game.script.rolls(1, *rolls)
    game.awaited.plays()
    return game


def test_confusion_and_seizures():
    assert stricken("confusion").troops("A").order == ""
    game = stricken("seizures")
    while game.state.turn == 1:
        assert game.asked != "ne.fire"
        game.awaited.plays()


def test_the_homicidal_attack_whoever_is_nearest():
    assert "A (Charge) charged X" in stricken("homicidal").heard
    game = stricken("homicidal", friends(UNARMED), rolls=[6, 6, 1, 1])
    assert not game.unit("B").alive
    game = stricken("homicidal", friends(UNARMED), mode=OWN)
    game.north.plays("B", "Yes", rolls=[6, 6, 1, 1])
    assert not game.unit("B").alive


def begun(north, south, *rolls, **terms):
    game = mustered(north, south, **terms)
    game.script.rolls(*rolls)
    game.apply(NETEPIC.begin)
    return game


def infiltrations(north, south=FAR):
    game, prompts = begun(north, [south]), []
    while not game.state.turn:
        if game.asked == "ne.move-on":
            prompts.append(game.awaited.field().prompt)
        game.awaited.plays()
    return prompts


@pytest.mark.parametrize(
    ("stand", "distance"),
    [
        ("commandos", 20),
        (UNARMED.gifted("desert-tigers"), 20),
        ("catachan-devil", 20),
        (CARRIER.gifted("infiltration"), 25),
        ("snipers", 40),
    ],
)
def test_infiltration(stand, distance):
    (prompt,) = infiltrations([troops(stand)])
    assert f"{distance} cm" in prompt


def test_namaan_gives_scouts_a_second_move():
    scouts = troops("scout-marine", faction="Dark Angels")
    assert len(infiltrations([scouts, friends(UNARMED.gifted("namaan"))])) == 2


def test_enhanced_senses_keep_infiltrators_off():
    game = begun([troops("commandos")], [foes(UNARMED.gifted("enhanced-senses"))])
    game.awaited.plays()
    game.place("A", HERE)
    game.place("X", (50, 87))
    game.awaited.plays()
    game.place("A", HERE)
    assert game.state.decisions[-1].question.distance == 10


def test_a_deep_strike_scatters_and_then_moves():
    game = battle([troops("paratroopers", order="charge"), friends()], [FAR])
    assert game.unit("A").absent
    game.north.plays("A", "Deep Strike", "100,60", rolls=[1, 90, 5, 5])
    assert game.unit("A").at == pytest.approx((110, 60), abs=1)
    assert "30 cm" in game.north.field().prompt


def test_vaul_rings_save_against_fire_at_the_landing():
    game = battle([troops("anubis-warriors")], [foes(INFANTRY, order="first fire")])
    game.north.plays("A", "Deep Strike", "50,50", rolls=[6, 1])
    game.south.plays("X", rolls=[6, 3])
    assert "Saves on 3+: 3" in game.heard
    assert not game.troops("A").marks


def test_the_callidus_takes_the_place_of_her_victim():
    game = battle([troops("callidus")], [foes(), foes(DAEMON, AWAY, name="Y")])
    assert "Strike from within Y" not in game.north.options("A")
    game.north.plays("A", "Strike from within X", rolls=[3, 3, 3, 3])
    assert (game.unit("X").alive, game.unit("A").at) == (False, (50, 70))
    assert "10 cm" in game.north.field().prompt


def test_a_cursed_founding_rolls_mutations_for_its_infantry():
    north = [
        troops(UNARMED, faction="Cursed Founding"),
        friends(CARRIER, faction="Cursed Founding"),
    ]
    game = begun(north, [FAR], 3, 5, 2)
    assert "Increased Speed. Their base move gains 5 cm." in game.heard
    assert [one.card.abilities for one in game.state.cards_of(0)] == [("increased-speed",), ()]


def test_grey_knights_fight_only_chaos_whose_daemons_grow_strong():
    knights = [troops(UNARMED, faction="Grey Knights")]
    with pytest.raises(Refusal, match="only against Chaos"):
        begun(knights, [FAR])
    game = begun(knights, [foes(DAEMON, faction="Chaos")])
    assert [one.card.abilities for one in game.state.fielded.values()] == [
        ("grey-knights", "daemon-hunter"),
        ("regeneration",),
    ]
    assert "2 times its usual Chaos Cards" in game.heard


def test_a_sustained_assault_replaces_broken_daemons():
    daemons = foes(DAEMON, count=2, break_point=1, morale=4, faction="Chaos")
    north = [troops(INFANTRY, faction="Grey Knights")]
    game = battle(north, [daemons], agreed=["daemonic-sustained-assault"])
    shoot(game, "A", "X", rolls=[6, 6, 1])
    assert not game.unit("X").alive
    assert [(unit.models, unit.absent) for unit in game.state.alive(1)] == [(2, True)]

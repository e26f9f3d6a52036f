"""Abilities in shooting and in being shot at."""

import pytest

from bot.games.netepic.armies.cards import Weapon
from bot.games.netepic.armies.catalogue import stand_of
from bot.refusal import Refusal
from bot.tabletop.modes import OWN
from tests.games.netepic.abilities.support import (
    AWAY,
    HERE,
    NEAR,
    WOODS,
    foes,
    friends,
    moved,
    shoot,
    troops,
)
from tests.games.netepic.support import (
    GUN,
    INFANTRY,
    SUPERHEAVY,
    TANK,
    UNARMED,
    battle,
    like,
)

ARMOURED = like(UNARMED, save=5)


@pytest.mark.parametrize(
    ("firer", "order", "dice", "told"),
    [
        (INFANTRY.gifted("enhanced-senses"), "advance", 1, "on 4+ (Enhanced Senses +1)"),
        (INFANTRY.gifted("clumsy"), "advance", 1, "on 6+ (Clumsy -1)"),
        (stand_of("whiteshields").gifted("clumsy"), "advance", 1, "on 6+:"),
        ("lysander", "advance", 1, "on 3+ (Sergeant Lysander +2)"),
        ("tarantula-multi-melta", "first fire", 2, "on 5+: 1 1\n"),
        ("tarantula-multi-melta", "advance", 1, "on 5+: 1\n"),
        ("vindicare", "first fire", 3, "Exitus Rifle on 3+: 1 1\n"),
        ("vindicare", "advance", 2, "Exitus Rifle on 3+: 1\n"),
    ],
)
def test_firers(firer, order, dice, told):
    game = battle([troops(firer, order=order)], [foes()])
    assert told in shoot(game, "A", "X", rolls=[1] * dice)


@pytest.mark.parametrize(
    ("target", "order", "rolls", "told"),
    [
        ("invictus", "advance", [1], "on 6+ (Captain Invictus -1)"),
        (UNARMED.gifted("hard-to-hit"), "advance", [1], "on 6+ (Hard to Hit -1)"),
        ("warhound", "charge", [1], "on 6+ (Warhound dodge -1)"),
        ("warhound", "advance", [1], "on 5+:"),
        (ARMOURED.gifted("enhanced-bone-structure"), "advance", [6, 4], "Saves on 4+"),
        (ARMOURED.gifted("frail"), "advance", [6, 4], "Saves on 6+"),
        (ARMOURED.gifted("warty-body"), "advance", [6, 4], "Saves on 4+"),
        (UNARMED.gifted("psychic-shield"), "advance", [6, 4], "Saves on 6+"),
        (UNARMED.gifted("cadian-shock-troops"), "advance", [6, 4], "Saves on 6+"),
        (UNARMED.gifted("storm-troopers"), "advance", [6], "X was killed"),
        ("cortez", "advance", [6, 1, 4], "Regeneration on 4+: 4\nNo losses"),
    ],
)
def test_targets(target, order, rolls, told):
    game = battle([troops(INFANTRY)], [foes(target, order=order)])
    assert told in shoot(game, "A", "X", rolls=rolls)


def test_storm_troopers_save_against_barrages():
    game = battle([troops(GUN)], [foes(UNARMED.gifted("storm-troopers"))])
    assert "Saves on 6+: 6" in shoot(game, "A", "X", rolls=[6, 6])


@pytest.mark.parametrize(
    ("helper", "patient"), [("ulrik", UNARMED), ("xavier", like(TANK, save=0))]
)
@pytest.mark.parametrize(("x", "saved"), [(58, True), (70, False)])
def test_medics_and_mechanics(helper, patient, x, saved):
    game = battle([troops(INFANTRY)], [foes(patient), foes(helper, (x, 90 - 20), name="Y")])
    assert ("Saves on 5+" in shoot(game, "A", "X", rolls=[6, *[5] * saved])) == saved


def test_the_standard_of_devastation_doubles_first_fire():
    bearer = like(stand_of("bethor"), abilities=("standard-of-devastation",), weapons=())
    game = battle([troops(bearer), friends(order="first fire", faction="Dark Angels")], [foes()])
    assert "on 5+: 2 1" in shoot(game, "B", "X", rolls=[1, 2])


def test_quickdraw_snap_fires_without_a_penalty():
    game = battle([troops(UNARMED)], [foes(INFANTRY.gifted("quickdraw"), order="first fire")])
    game.north.plays("A", "5 south")
    game.south.plays("X", rolls=[1])
    assert "on 5+ (snap fire -1, Quickdraw +1)" in game.heard


def test_the_culexus_hurts_psykers_more():
    psyker = like(ARMOURED, save=4, traits=("psyker",))
    heard = shoot(battle([troops("culexus")], [foes(psyker)]), "A", "X", rolls=[4, 1, 6])
    assert "on 4+: 4 1\nSaves on 6+" in heard


def escorted(firer, escort, order="advance", **terms):
    south = [foes(UNARMED.gifted("hq")), foes(at=escort, name="Y")]
    return battle([troops(firer, order=order)], south, **terms)


def test_an_hq_is_safe_among_troops_unless_it_is_closest():
    with pytest.raises(Refusal, match="is an HQ among other troops"):
        shoot(escorted(INFANTRY, (50, 66)), "A", "X", rolls=[])
    assert "X was killed" in shoot(escorted(INFANTRY, (50, 74)), "A", "X", rolls=[6])
    assert "X was killed" in shoot(escorted(INFANTRY, (50, 57)), "A", "X", rolls=[6])


def test_a_sniper_must_pick_out_an_hq_and_the_vindicare_need_not():
    game = escorted(INFANTRY.gifted("sniper"), (50, 66))
    assert "Picks out the HQ on 4+: 3\nNo losses" in shoot(game, "A", "X", rolls=[6, 3])
    game = escorted("vindicare", (50, 66), "first fire")
    assert "X was killed" in shoot(game, "A", "X", rolls=[6, 1])


def test_on_their_own_table_the_firer_is_told_what_to_check():
    game = battle([troops(INFANTRY)], [foes("vindicare")], mode=OWN).until(
        "ne.fire", "Advance fire"
    )
    prompt = game.north.field("A", "X").prompt
    assert "is an HQ" in prompt
    assert "in cover is seen only from 25 cm" in prompt


@pytest.mark.parametrize(
    ("ability", "terrain", "hidden"),
    [
        ("stealth", [WOODS], True),
        ("stealth", [], False),
        ("tanith", [WOODS], True),
        ("tanith", [], False),
        ("gaunts-guards", [], True),
        ("ibram-gaunt", [], True),
    ],
)
def test_some_are_seen_only_from_near(ability, terrain, hidden):
    def is_a_target(y):
        game = battle([troops(INFANTRY, (50, y))], [foes(UNARMED.gifted(ability))], terrain=terrain)
        return moved(game).asked == "ne.fire"

    assert is_a_target(50)
    assert is_a_target(35) != hidden


def test_only_first_fire_catches_baharroth():
    lord = like(stand_of("baharroth"), weapons=(), abilities=("baharroth",))
    assert moved(battle([troops(INFANTRY)], [foes(lord)])).asked != "ne.fire"
    assert moved(battle([troops(INFANTRY, order="first fire")], [foes(lord)])).asked == "ne.fire"


@pytest.mark.parametrize(("at", "shielded"), [(NEAR, True), ((50, 85), True), ((70, 70), False)])
def test_azraels_field_covers_those_in_it_and_behind_it(at, shielded):
    azrael = foes(like(stand_of("azrael"), weapons=()), (52, 70), name="Y")
    game = battle([troops(INFANTRY)], [foes(at=at), azrael])
    heard = shoot(game, "A", "X", rolls=[6, *[1, 90] * shielded])
    assert ("glanced off the force field.\nNo losses" in heard) == shielded


def test_asurmens_hits_multiply_or_he_fires_a_barrage():
    game = battle([troops("asurmen")], [foes(like(UNARMED, save=2))])
    assert "Saves on 3+: 6 6 6" in shoot(game, "A", "X", rolls=[4, 1, 1, 3, 6, 6, 6])
    game = battle([troops("asurmen")], [foes(count=2)])
    assert "X was wiped out" in shoot(game, "A", "Barrage: X", rolls=[4, 4])


def test_silent_death_flies_on():
    game = battle([troops("jain-zar", (50, 58))], [foes(count=4)])
    heard = shoot(game, "A", "X", rolls=[4, 5, 6, 6, 4])
    assert "Hops on 5+: 5\nHops on 6+: 6 6\nThen on 4+: 4\nX was wiped out" in heard


def test_fuegans_hits_cause_a_test():
    game = battle([troops("fuegan", (50, 62))], [foes(like(UNARMED, fixed_save=2), morale=4)])
    assert "falls back" in shoot(game, "A", "X", rolls=[4, 6, 1])


@pytest.mark.parametrize(("y", "save"), [(70, 5), (90, 4), (115, 3)])
def test_the_maugetar_weakens_with_range(y, save):
    game = battle([troops("maugan-ra")], [foes(like(UNARMED, save=2), (50, y))])
    assert f"Saves on {save}+: 6\n" in shoot(game, "A", "X", rolls=[6, 1, 6])


def test_a_psychic_save_stops_the_shots_of_tigurius():
    tigurius = like(stand_of("tigurius"), powers=())
    game = battle([troops(tigurius, (50, 60))], [foes(like(UNARMED, psychic_save=4))])
    assert "Psychic save on 4+: 4\nNo losses" in shoot(game, "A", "X", rolls=[6, 4])


def test_a_teardrop_is_not_wasted_on_a_stand_that_another_gun_has_killed():
    game = battle([troops("bjorn")], [foes(at=(50, 58), count=2)])
    game.place("X", (50, 58), (60, 58))
    assert "X was wiped out" in shoot(game, "A", "X", rolls=[1, 6, 1, 1])


def test_penetrating_adds_to_damage():
    lance = like(INFANTRY, weapons=(Weapon(name="Lance", range=50, to_hit=2, penetrating=3),))
    game = battle([troops(lance)], [foes(like(SUPERHEAVY, save=0))])
    assert "Damage roll 4: destroyed" in shoot(game, "A", "X", rolls=[6, 1])
    game = battle([troops(lance)], [foes(like(UNARMED, kind="titan", wounds=4))])
    assert "lost 2 wounds (2 left)" in shoot(game, "A", "X", rolls=[6, 4])


def test_tallarns_fire_on_the_fly():
    game = battle(
        [troops(INFANTRY.gifted("tallarn-desert-fighters"), HERE)],
        [foes(), foes(at=AWAY, name="Y")],
    )
    game.north.plays("A", "Move, fire and move on")
    game.north.plays("4 south")
    game.north.plays("X", rolls=[1])
    assert "on 6+ (on the fly -1)" in game.heard
    assert "6 cm" in game.north.field().prompt

"""Void shields, Chaos attributes, plasma, the Warmonger and Abominatus."""

import pytest

from bot.games.netepic.armies.lists.importing import army_of
from bot.games.netepic.flags import flag, flagged
from bot.games.netepic.system import NETEPIC
from bot.refusal import Refusal
from bot.tabletop.rosters import typed
from tests.games.netepic.abilities.support import AWAY, foes, moved, reach, shoot, troops
from tests.games.netepic.support import (
    INFANTRY,
    TANK,
    UNARMED,
    Troops,
    battle,
    deployed,
    like,
    mustered,
)

SHIELDED = like(UNARMED, kind="titan", wounds=3, shields=2)


def listed(faction, line, at=(50, 40)):
    roster = typed.read(f"System: NetEpic\nFaction: {faction}\nOptions: no restrictions\n{line}")
    card = army_of(roster).cards[0]
    return Troops(card.detachments[0].name, None, at, card=card)


def test_shields_stop_hits_fall_to_heavy_guns_and_are_repaired():
    game = battle([troops(INFANTRY)], [foes(SHIELDED)])
    assert "A void shield held." in shoot(game, "A", "X", rolls=[6])
    game = battle([troops(TANK, count=3)], [foes(SHIELDED)])
    heard = shoot(game, "A", "X", rolls=[6, 6, 6, 4, 3])
    assert "A void shield fell. ×2\nX lost 1 wound (2 left)" in heard
    assert "repairs shields on 4+: 4 3. 1 are up." in heard


def gifted(line, die=6):
    game = mustered([listed("Chaos", line)], [foes()])
    game.script.rolls(die)
    game.apply(NETEPIC.begin)
    return game


def test_a_titan_keeps_and_pays_for_as_many_attributes_as_it_rolls():
    game = gifted("Reaver: nurglings, warty body, plague carrier", die=5)
    assert "has Nurglings and Warty Body, but not Plague Carrier" in game.heard
    assert game.state.points(0) == 500 + 150 + 150
    assert gifted("Warhound: nurglings", die=1).state.points(0) == 250 + 75


def test_wings_make_a_flier_that_cannot_dodge():
    titan = next(gifted("Warhound: wings").state.cards_of(0)[0].card.stands)
    assert (titan.kind, titan.move, titan.abilities) == ("flier", 50, ("wings",))


def mutant(attribute, *south):
    line = f"Idol Titan 100 pts: move 10, CAF 0, Warlord, {attribute}"
    return battle([listed("Chaos", line, (50, 50))], [*south, foes(at=AWAY, name="Z")])


def test_the_stream_of_corruption_allows_no_save_but_a_titans():
    game = mutant("stream of corruption", foes(like(UNARMED, fixed_save=2)))
    assert "X was killed" in shoot(game, "Idol Titan", "X", rolls=[3])
    game = mutant("stream of corruption", foes(like(SHIELDED, shields=0, save=2)))
    assert "Saves on 4+: 4" in shoot(game, "Idol Titan", "X", rolls=[3, 4])


def test_the_bolt_of_change_makes_a_spawn():
    game = mutant("bolt of change", foes())
    shoot(game, "Idol Titan", "X", rolls=[3])
    assert (game.unit("Chaos Spawn").side, game.unit("Chaos Spawn").present) == (0, True)


def test_the_magic_of_tzeentch_makes_horrors():
    game = moved(mutant("magic of tzeentch", foes(count=2)))
    game.north.plays("Magic of Tzeentch", "X", rolls=[5, 5])
    assert (game.unit("X").alive, game.unit("Pink Horror").models) == (False, 2)


def test_horrors_burst_from_a_fallen_titan():
    game = mutant("ecstatic duplication", foes(INFANTRY))
    shoot(game, "X", "Idol Titan", rolls=[6])
    assert (game.unit("Pink Horror").side, game.unit("Pink Horror").models) == (0, 5)


def powered(line, *plasma, south=None, count=8):
    game = deployed([listed("Guard", line)], south or [foes(TANK, (50, 100), 12)])
    game.state.decisions[-1].question.count = count
    game.north.plays(*plasma)
    while game.asked == "ne.give-orders":
        game.awaited.plays()
    game.awaited.plays("We do" if game.awaited is game.north else "They do")
    return game


def by_hand(engines=0, fire=0, shields=0, sensorium=0, missiles=0, green=0, red=0, **terms):
    given = (engines, fire, shields, sensorium, missiles, green, red)
    return powered("Warmonger", "hand", *given, count=20, **terms)


def test_the_warmonger_rolls_plasma_and_is_offered_plans():
    game = deployed([listed("Guard", "Warmonger")], [foes()])
    count = game.state.decisions[-1].question.count
    assert 3 <= count <= 8
    plan = game.north.options()["Stand and fire"]
    assert sum(int(word.strip(",")) for word in plan.split() if word[0].isdigit()) == count


@pytest.mark.parametrize(("engines", "distance"), [(1, "10 cm"), (2, "20 cm")])
def test_engines(engines, distance):
    assert distance in reach(by_hand(engines=engines), "Warmonger")


def test_without_plasma_it_does_nothing():
    game = by_hand()
    game.north.plays("Warmonger")
    assert "Warmonger (Advance) stayed" in game.heard
    while game.state.turn == 1:
        assert game.asked not in ("ne.fire-once", "ne.primary")
        game.awaited.plays()


@pytest.mark.parametrize(("fire", "phase"), [(1, "Advance fire"), (2, "First Fire")])
def test_fire_control_sets_when_it_fires_even_on_a_charge(fire, phase):
    game = by_hand(engines=2, fire=fire).until("ne.fire-once")
    assert game.state.phase == phase


def test_the_sensorium_adds_range_and_flak_has_a_least_range():
    def guns(y, sensorium):
        game = by_hand(fire=2, sensorium=sensorium, south=[foes(like(TANK, fixed_save=1), (50, y))])
        game.until("ne.fire-once").north.plays("X")
        return [gun for gun in ("Sensorium Guns", "Secondary", "Flak") if gun in game.heard]

    assert guns(110, 0) == ["Flak"]
    assert guns(110, 1) == ["Sensorium Guns", "Secondary", "Flak"]
    assert guns(80, 0) == ["Secondary"]


@pytest.mark.parametrize(("shields", "told"), [(0, None), (1, "on 5+"), (2, "on 4+")])
def test_shields_are_repaired_by_their_plasma(shields, told):
    game = by_hand(shields=shields, south=[foes(at=AWAY)])
    game.state.feats.shields_lost[game.unit("Warmonger").living[0].id] = 1
    game.until("ne.allocate")
    assert f"repairs shields {told}" in game.heard if told else "repairs" not in game.heard


def test_a_primary_weapon_gives_a_muzzle_flash():
    game = by_hand(green=1, red=1).until("ne.primary")
    game.state.sky.conditions = ["fog"]
    game.north.plays("X", rolls=[1, 1])
    assert flagged(game.state, game.unit("Warmonger"), "muzzle flash")


def test_low_on_ammo_silences_the_primary_weapons():
    game = by_hand(green=1)
    flag(game.state, game.unit("Warmonger"), "Low on Ammo")
    while game.state.turn == 1:
        assert game.asked != "ne.primary"
        game.awaited.plays()


def test_the_vengeance_cannon_fires_by_the_counter_and_overheats():
    game = by_hand(green=2, red=1).until("ne.primary")
    game.north.plays("X", rolls=[1, 1, 1, 1])
    assert "overheated" not in game.heard
    game.script.rolls(2, 2, 1)
    game.north.plays("X")
    assert "The Vengeance Cannon overheated." in game.heard
    assert "cannon" not in game.until("ne.allocate").north.options()["Stand and fire"]


def test_missiles_are_spent_and_the_spotter_plane_lets_them_fire_unseen():
    hidden = [foes(like(UNARMED, fixed_save=1).gifted("gaunts-guards"), (50, 100))]
    game = by_hand(missiles=2, south=hidden)
    for fired in range(3):
        game.until("ne.primary").north.plays("X")
        assert "fired 8 BP at X, indirectly" in game.heard
        assert len(*game.state.feats.launched.values()) == fired + 1
    assert game.state.turn == 2


def test_abominatus_always_advances_and_cannot_overcharge_both():
    game = deployed([listed("Chaos", "Abominatus")], [foes(at=(50, 110))])
    game.state.decisions[-1].question.count = 12
    assert "Stand and fire" not in game.north.options()
    with pytest.raises(Refusal, match="from 0 to 1"):
        game.north.plays("hand", 2, 2)
    game = powered("Abominatus", "Charge", south=[foes(at=(50, 110))])
    game.north.plays("X")
    assert "Abominatus (Charge) moved 30 cm" in game.heard


@pytest.mark.parametrize("traits", [(), ("robot",)])
def test_abominatus_daunts_those_that_it_charges_but_not_robots(traits):
    game = powered("Abominatus", "Charge", south=[foes(like(INFANTRY, traits=traits), morale=4)])
    game.north.plays("X")
    assert (game.asked == "ne.snap-fire") == bool(traits)
    while "Close combat" not in game.heard:
        game.awaited.plays()
    assert ("tests the nerve of X" in game.heard) != bool(traits)


@pytest.mark.parametrize("ahead", [0, 1])
def test_blood_rage(ahead):
    game = battle([troops(INFANTRY.gifted("blood-rage"))], [foes()])
    game.state.adjustments[0] = ahead
    assert f"on {5 - ahead}+" in shoot(game, "A", "X", rolls=[1])


def test_a_warmonger_that_stands_with_overcharged_guns_may_snap_fire_in_place_of_its_shot():
    game = by_hand(fire=2, south=[foes(like(TANK, fixed_save=1), (50, 80))])
    game.north.plays("pass")
    game.south.plays("X", "5 north")
    game.north.plays("Warmonger")
    assert "Warmonger snap fired at X" in game.heard
    while game.state.turn == 1:
        assert game.asked != "ne.fire-once"
        game.awaited.plays()

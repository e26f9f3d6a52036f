"""Psychic squads that shrink, and losses recorded while something else is being decided."""

import pytest

from tests.games.dark_millennium.support import FORCE, NULLIFY, WEIRDBOY, battle, psyker

KNIGHTS = psyker(
    "Grey Knights", 4, "aura-of-fire", "aura-of-fortitude", "vortex", "holocaust", name="Knights"
)


@pytest.mark.parametrize(
    ("bought", "left", "mastery"), [(4, 4, 4), (4, 3, 3), (2, 3, 2), (2, 1, 1)]
)
def test_grey_knights_have_no_more_mastery_than_models(bought, left, mastery):
    game = battle([psyker("Grey Knights", bought)])
    game.south.records("Grey Knights", f"{left} left")
    assert game.mastery("Grey Knights") == len(game.powers("Grey Knights")) == mastery


@pytest.mark.parametrize(("left", "mastery"), [(15, 3), (11, 3), (10, 2), (5, 1)])
def test_daemons_lose_a_power_with_each_level(left, mastery):
    game = battle([psyker("Daemon unit", 4, name="Horrors", models=16)])
    game.south.records("Horrors", f"{left} left")
    assert game.mastery("Horrors") == len(game.powers("Horrors")) == mastery


def test_a_loss_recorded_in_error_gives_the_same_power_back():
    game = battle([KNIGHTS])
    game.south.records("Knights", "2 left", draws=["vortex", "holocaust"])
    game.north.records("Knights", "3 left")
    assert game.powers("Knights") == ["aura-of-fire", "aura-of-fortitude", "holocaust"]


def test_a_power_lost_to_casualties_does_not_replace_one_lost_in_a_duel():
    game = battle([KNIGHTS])
    game.south.records("Knights", "3 left")
    game.psychic_phase(["psychic-duel"]).north.plays("Psychic Duel", "Chief", rolls=[1, 6])
    game.north.records("Knights", "Broken")
    assert len(game.powers("Knights")) == 2


def test_the_shrunken_squad_nullifies_at_its_new_level():
    game = battle(south=[KNIGHTS]).psychic_phase([FORCE], [NULLIFY])
    game.north.plays("Fortune")
    game.north.records("Knights", "3 left")
    assert game.south.options()["Nullify"] == "5+ with Knights"


def test_aura_of_fire_ends_when_any_knight_dies():
    game = battle([KNIGHTS]).psychic_phase([FORCE] * 2)
    game.north.plays("Aura of Fire")
    game.north.plays("Aura of Fortitude")
    game.south.records("Knights", "4 left")
    assert game.in_play == ["aura-of-fortitude"]


def test_it_ends_even_if_the_knight_rejoined_after_it_was_cast():
    game = battle([KNIGHTS])
    game.south.records("Knights", "4 left")
    game.psychic_phase([FORCE]).north.plays("Aura of Fire")
    game.north.records("Knights", "5 left")
    game.south.records("Knights", "4 left")
    assert game.in_play == []


@pytest.mark.parametrize(
    ("cast", "fallen"), [(["Fortune"], "Farseer"), (["Doom", "Captain"], "Captain")]
)
def test_a_power_does_not_stay_if_what_it_needs_falls_in_mid_cast(cast, fallen):
    game = battle().psychic_phase([FORCE], [NULLIFY])
    game.north.plays(*cast)
    game.south.records(fallen, "Killed")
    game.south.allows()
    assert game.in_play == []
    assert game.waiting == ["South to cast or pass"]


@pytest.mark.parametrize(
    ("kind", "power"), [("Hive Tyrant", "psychic-scream"), ("Inquisitor", "scourging")]
)
def test_nothing_is_asked_about_a_victim_who_fell_in_mid_cast(kind, power):
    game = battle([psyker(kind, 1, power)]).psychic_phase([FORCE] * 2, [NULLIFY])
    game.north.plays(game.state.title(power), "Codicier")
    game.north.records("Codicier", "Killed")
    game.south.allows(rolls=[])
    assert game.waiting == ["South to cast or pass"]


def test_saving_the_old_victim_in_mid_cast_does_not_make_two_dooms():
    game = battle().psychic_phase([FORCE])
    game.north.plays("Doom", "Captain")
    game.psychic_phase([FORCE], [NULLIFY]).south.passes()
    game.north.records("Captain", "Killed")
    game.north.plays("Doom", "Chief")
    game.south.records("Captain", "Wounded")
    game.south.allows()
    assert [one.cast.targets for one in game.state.in_play] == [[game.unit("Chief").id]]


def test_bids_are_opened_even_if_the_caster_falls_between_them():
    game = battle().psychic_phase([FORCE] * 2, ["destroy-power", FORCE])
    game.north.plays("Doom", "Chief")
    game.south.plays("Destroy Power", rolls=[3, 3])
    game.south.plays("Burn 1 Force")
    game.south.records("Farseer", "Killed")
    game.north.plays("Burn nothing")
    assert "Farseer lost Doom" in game.said


def test_a_side_that_loses_its_last_psyker_on_its_go_can_still_pass():
    game = battle().psychic_phase([FORCE, "energy-drain"], [FORCE])
    game.south.records("Farseer", "Killed")
    assert list(game.north.options()) == ["Pass"]


def test_the_phase_goes_on_if_the_weirdboy_falls_before_he_is_counted():
    game = battle([WEIRDBOY])
    game.north.plays("Start the psychic phase")
    game.south.records("Weirdboy", "Killed")
    game.north.plays(rolls=[2, 2])
    assert game.waiting == ["South to cast or pass"]


def test_a_holocaust_whose_caster_fell_needs_no_test():
    game = battle([KNIGHTS]).psychic_phase([FORCE] * 3)
    game.north.plays("Holocaust")
    game.south.records("Knights", "Wiped out")
    game.north.plays("Carry on", rolls=[])
    assert game.state.stage == "turn"


def test_a_ward_that_ends_before_it_is_measured_stops_nothing():
    game = battle().psychic_phase([FORCE], [FORCE] * 2)
    game.north.passes()
    game.south.plays("Strength of Mind")
    game.north.allows()
    game.north.plays("Doom", "Captain")
    game.north.does("end-power", "Strength of Mind")
    game.south.plays(rolls=[])
    assert game.in_play == ["doom"]

"""Every power can be cast, and those that fall on minds and hands are applied."""

import pytest

from bot.compendium.books import load_book
from tests.games.dark_millennium.support import (
    CODICIER,
    FARSEER,
    FORCE,
    MARINES,
    NULLIFY,
    TACTICALS,
    WEIRDBOY,
    battle,
    psyker,
)

# Each card's least cost in Force, with a star if it stays on the table once it has worked.
DECKS = {
    "Librarian": "psychic-shield 1* teleportation 1 prescience 1* quickening 2* "
    "strength-of-mind 2* iron-arm 2* smite 3 salamander 2",
    "Inquisitor": "purge-psyker 1 aura-of-fire 1* aura-of-fortitude 1* storm-of-wrath 3* "
    "destroy-daemon 2 scourging 1* holocaust 3* vortex 3*",
    "Prime Psyker": "scan 1 displacement 2 gate 1* hellfire 2* assail 1 carmine-assassin 1 "
    "lightning-arc 3 machine-curse 2*",
    "Weirdboy": "squish 2 eadbutz 1 kop-dis 1 da-krunch 3 power-vomit 2 brain-bursta 2 "
    "death-wave 3* waaagh 3*",
    "Farseer": "doom 1* battle-fate 1* fortune 1* executioner 1 mind-war 1 guide 1 "
    "eldritch-storm 3* destructor 2*",
    "Ancestor Lord": "mental-fortress 1* domination 1 hammer-of-fury 3 force-dome 2*",
    "Hive Tyrant": "psychic-scream 2 horror 1 hypnotic-gaze 1* catalyst 3*",
    "Chaos Magus": "beam-of-slaanesh 2* acquiescence 1* fleshy-curse 3 pavane-of-slaanesh 2* "
    "pink-fire 1 boon-of-tzeentch 1 fire-storm 3 bolt-of-change 2 "
    "miasma-of-pestilence 2* aura-of-decay 1* plague-wind 3 stream-of-corruption 2",
}
POWERS = {
    power: (kind, int(cost[0]), cost.endswith("*"))
    for kind, deck in DECKS.items()
    for power, cost in zip(deck.split()[::2], deck.split()[1::2], strict=True)
}
INQUISITOR = psyker("Inquisitor", 3, "purge-psyker", "holocaust", "aura-of-fortitude")
TYRANT = psyker("Hive Tyrant", 1, "psychic-scream")


def ready(caster, south=MARINES):
    """North's go, with plenty of Force and nothing to stop it."""
    return battle([caster], south).psychic_phase([FORCE] * 5)


def guarded(caster, ward, south=MARINES):
    """As `ready`, once South has cast this power."""
    game = battle([caster], south).psychic_phase([FORCE] * 5, [FORCE] * POWERS[ward][1])
    game.north.passes()
    game.south.plays(game.state.title(ward))
    game.north.allows()
    return game


def test_the_sixty_powers_are_all_listed_here():
    entries = load_book("dark-millennium").entries.values()
    assert {entry.key for entry in entries if entry.kind == "power"} == set(POWERS)
    assert len(POWERS) == 60


@pytest.mark.parametrize("power", POWERS)
def test_a_power_costs_what_its_card_says_and_takes_effect(power):
    kind, cost, stays = POWERS[power]
    game = battle([psyker(kind, 1)], [psyker("Warlock", 1), TACTICALS])
    game.teach(kind, [power])
    game.psychic_phase([FORCE] * cost, [NULLIFY])
    title = game.state.title(power)
    target = game.north.field(title)
    game.north.plays(title, *([target.default] if target else []))
    assert game.north.warp == []
    game.south.allows()
    assert title in game.said
    assert "took effect" in game.said or "went through" in game.said
    if game.waiting == [f"South to test against {title}"]:
        game.south.plays("Failed")
    assert game.in_play == [power] * stays


@pytest.mark.parametrize("power", ["doom", "beam-of-slaanesh", "acquiescence", "destroy-daemon"])
def test_a_power_with_no_strength_and_no_rule_for_vehicles_cannot_be_aimed_at_one(power):
    game = ready(psyker(POWERS[power][0], 1, power))
    targets = game.north.options(game.state.title(power))
    assert "Captain" in targets
    assert "Rhino" not in targets


def test_a_power_that_the_players_resolve_comes_with_its_rolls():
    game = ready(psyker("Weirdboy", 1, "squish"))
    game.north.plays("Squish", "Captain", rolls=[])
    [effect] = [event for event in game.events if event.kind == "effect"]
    assert "2D6" in [roll.dice for roll in effect.rolls]
    assert game.unit("Captain").condition == ""


def test_boon_of_tzeentch_draws_two_cards_in_secret():
    game = battle([psyker("Chaos Magus", 1, "boon-of-tzeentch")]).psychic_phase([FORCE])
    game.north.plays("Boon", draws=[NULLIFY, "reflection"])
    assert game.north.warp == [NULLIFY, "reflection"]
    assert "Reflection" in game.north.heard
    assert "Reflection" not in game.south.heard


class TestScan:
    @pytest.fixture
    def game(self):
        return battle([psyker("Prime Psyker", 1, "scan")]).psychic_phase([FORCE], ["reflection"])

    def test_it_shows_the_warp_hand_and_one_power_of_each_psyker_in_range(self, game):
        game.north.plays("Scan", "Chief")
        game.south.allows(draws=["smite"])
        assert "Enemy warp cards: Reflection. Chief knows Smite." in game.north.heard
        assert "Codicier" not in game.north.heard
        assert "Smite" not in game.south.heard

    def test_it_shows_nothing_with_no_psyker_in_range(self, game):
        game.north.plays("Scan", "")
        game.south.allows()
        assert "Reflection" not in game.north.heard


class TestMindWar:
    def test_four_dice_and_one_a_force_card_wound_on_sixes(self):
        game = ready(FARSEER)
        game.north.plays("Mind War", "3 Force", "Captain", rolls=[6, 5, 6, 1, 2, 3, 4])
        assert "Captain took 2 wounds" in game.said

    def test_a_crewman_faces_two_dice_and_one_a_force_card(self):
        game = ready(FARSEER)
        game.north.plays("Mind War", "1 Force", "Rhino", rolls=[6, 1, 1])
        assert "took 1 wound" in game.said

    def test_a_psyker_loses_powers_in_place_of_wounds(self):
        game = ready(FARSEER)
        game.north.plays("Mind War", "1 Force", "Codicier", rolls=[6, 6, 1, 1, 1])
        assert game.powers("Codicier") == []
        assert "wound" not in game.said

    def test_a_psyker_with_too_few_powers_takes_d3_wounds_as_well(self):
        game = ready(FARSEER)
        game.north.plays("Mind War", "1 Force", "Codicier", rolls=[6, 6, 6, 1, 1, 2])
        assert game.powers("Codicier") == []
        assert "Codicier took 2 wounds" in game.said


class TestOrkPowers:
    @pytest.mark.parametrize(("roll", "floored"), [(2, False), (3, False), (4, True)])
    def test_eadbutz_must_win_the_contest(self, roll, floored):
        game = battle([WEIRDBOY]).psychic_phase([FORCE], [FORCE])
        game.north.plays("Eadbutz", "Codicier")
        game.south.allows(rolls=[roll, 3])
        assert ("Codicier took 1 wound" in game.said) == floored
        assert ("Prescience" in game.south.options()) != floored

    def test_its_victim_still_nullifies_and_casts_again_next_phase(self):
        game = battle([WEIRDBOY], [CODICIER]).psychic_phase([FORCE] * 4, [NULLIFY])
        game.north.plays("Eadbutz", "Codicier")
        game.south.allows(rolls=[6, 1])
        game.south.passes()
        game.north.plays("Death Wave", "Codicier")
        assert game.south.options()["Nullify"] == "4+ with Codicier"
        assert "Prescience" in game.psychic_phase([], [FORCE]).south.options()

    def test_waaagh_floors_each_psyker_whose_mastery_is_beaten(self):
        game = battle([psyker("Weirdboy", 1, "waaagh")]).psychic_phase([FORCE] * 3, [FORCE])
        game.north.plays("Waaagh", "Chief,Codicier")
        game.south.allows(rolls=[4, 3])
        assert "Codicier took 1 wound" in game.said
        assert list(game.south.options()) == ["Psychic Shield", "Pass"]


class TestPsychicScream:
    def scream(self, game, rolls, victim="Codicier"):
        game.north.plays("Psychic Scream", victim)
        if game.south.warp:
            game.south.allows()
        game.south.plays(4, 9, rolls=rolls)

    @pytest.mark.parametrize(
        ("rolls", "result"),
        [
            ([2, 2], "unaffected"),
            ([2, 3], "stunned"),
            ([4, 5], "stunned"),
            ([5, 5], "driven insane"),
        ],
    )
    def test_one_roll_is_read_against_toughness_and_leadership(self, rolls, result):
        game = ready(TYRANT)
        self.scream(game, rolls)
        assert result in game.said
        assert game.unit("Codicier").alive == (result != "driven insane")
        assert game.north.score == (result == "driven insane")

    def test_a_stunned_psyker_can_use_no_warp_cards(self):
        game = battle([psyker("Hive Tyrant", 2, "psychic-scream", "horror")], [CODICIER])
        game.psychic_phase([FORCE] * 3, [FORCE, NULLIFY, "reflection"])
        self.scream(game, [3, 3])
        game.north.plays("Horror")
        assert game.south.options() == {"Nullify": "5+", "Let it through": ""}

    def test_prescience_gives_no_second_roll(self):
        game = guarded(TYRANT, "prescience")
        self.scream(game, [6, 6])
        assert not game.unit("Codicier").alive

    @pytest.mark.parametrize(("save", "lives"), [(3, False), (4, True)])
    def test_psychic_shield_saves_on_four_and_is_spent(self, save, lives):
        game = guarded(TYRANT, "psychic-shield")
        self.scream(game, [6, 6, save], "Chief")
        assert game.unit("Chief").alive == lives
        assert game.in_play == []


@pytest.mark.parametrize(
    ("rolls", "result"),
    [
        ([2, 6, 1], "Chief took 2 wounds"),
        ([4, 1, 1], "shrugged it off"),
        ([2, 2, 1], "shrugged it off"),
        ([2, 2, 2, 5], "Inquisitor took 5 wounds"),
        ([1, 1, 6, 3], "Inquisitor took 3 wounds"),
    ],
)
def test_purge_psyker_keeps_the_better_die_and_feeds_back_at_double(rolls, result):
    game = ready(psyker("Inquisitor", 1, "purge-psyker"))
    game.north.plays("Purge Psyker", "Chief", rolls=rolls)
    assert result in game.said


class TestHolocaust:
    @pytest.fixture
    def game(self):
        game = ready(INQUISITOR, [CODICIER])
        game.north.plays("Holocaust")
        return game

    def test_a_passed_leadership_test_stops_it(self, game):
        game.north.plays("Try to stop it", 9, rolls=[4, 5])
        assert game.in_play == []
        assert "Purge Psyker" in game.north.options()

    @pytest.mark.parametrize(
        ("answers", "rolls"), [(["Try to stop it", 9], [5, 5]), (["Let it burn"], [])]
    )
    def test_it_wounds_its_caster_and_leaves_him_no_go(self, game, answers, rolls):
        game.north.plays(*answers, rolls=rolls)
        assert "Inquisitor took 1 wound" in game.said
        assert game.state.stage == "turn"

    def test_it_burns_again_after_the_next_deal_to_which_its_caster_adds_no_die(self, game):
        game.north.plays("Let it burn")
        game.south.plays("Start the psychic phase", rolls=[4])
        assert "Holocaust acts again" in game.said
        assert game.waiting == ["North to stop the Holocaust or let it burn"]

    def test_its_caster_cannot_nullify(self, game):
        game.north.plays("Let it burn")
        game.psychic_phase([NULLIFY], [FORCE]).north.plays("Let it burn")
        game.south.plays("Prescience")
        assert game.north.options()["Nullify"] == "5+"

    def test_aura_of_fortitude_makes_the_test_one_of_ten(self):
        game = ready(INQUISITOR)
        game.north.plays("Aura of Fortitude")
        game.north.plays("Holocaust")
        game.north.plays("Try to stop it", rolls=[5, 5])
        assert game.in_play == ["aura-of-fortitude"]


def test_prescience_rerolls_only_the_librarians_own_failed_nullify():
    game = battle().psychic_phase([FORCE], [FORCE, NULLIFY, NULLIFY])
    game.north.passes()
    game.south.plays("Prescience")
    game.north.allows()
    game.north.plays("Fortune")
    game.south.plays("Nullify", rolls=[1])
    game.south.plays("Nullify", rolls=[1, 5])
    assert "Fortune was nullified" in game.said


class TestScourging:
    @pytest.fixture
    def game(self):
        game = battle([psyker("Inquisitor", 1, "scourging")]).psychic_phase([FORCE], [FORCE])
        game.north.plays("Scourging", "Codicier")
        game.south.allows()
        game.south.plays("Failed")
        return game

    def test_a_stunned_psyker_does_nothing_until_the_next_phase(self, game):
        assert "Prescience" not in game.south.options()
        assert "Prescience" in game.psychic_phase([], [FORCE]).south.options()

    def test_the_stun_goes_with_the_card(self, game):
        game.north.does("end-power", "Scourging")
        assert "Prescience" in game.south.options()


class TestStrengthOfMind:
    @pytest.fixture
    def game(self):
        return guarded(FARSEER, "strength-of-mind")

    @pytest.mark.parametrize(("roll", "gets_through"), [(4, False), (5, True)])
    def test_an_attack_must_roll_over_his_mastery(self, game, roll, gets_through):
        game.north.plays("Doom", "Chief", rolls=[roll])
        assert ("doom" in game.in_play) == gets_through

    @pytest.mark.parametrize(("near", "rolls"), [("Yes", [1]), ("No", [])])
    def test_it_covers_others_within_six_inches(self, game, near, rolls):
        game.north.plays("Doom", "Captain")
        assert 'within 6"' in game.south.field().prompt
        game.south.plays(near, rolls=rolls)
        assert ("doom" in game.in_play) == (near == "No")

    def test_it_stops_neither_a_blessing_nor_ultimate_force(self, game):
        game.hands([FORCE, "ultimate-force"]).north.plays("Fortune", rolls=[])
        game.north.plays("Doom", "Chief", rolls=[])
        assert game.in_play == ["strength-of-mind", "fortune", "doom"]


class TestWards:
    @pytest.mark.parametrize(("ward", "needs"), [("aura-of-fortitude", 4), ("mental-fortress", 5)])
    def test_a_ward_saves_its_caster_from_a_power(self, ward, needs):
        warden = psyker(POWERS[ward][0], 1, ward)
        saved, struck = (guarded(WEIRDBOY, ward, [warden]) for _ in range(2))
        saved.north.plays("Eadbutz", warden.name, rolls=[needs])
        struck.north.plays("Eadbutz", warden.name, rolls=[needs - 1, 6, 1])
        assert "took 1 wound" not in saved.said
        assert "took 1 wound" in struck.said

    def test_a_friend_in_the_aura_has_its_save_and_its_leadership(self):
        game = guarded(TYRANT, "aura-of-fortitude", [INQUISITOR, CODICIER])
        game.north.plays("Psychic Scream", "Codicier")
        game.south.plays("Yes", 4, rolls=[3, 5, 5])
        assert "(T4, Ld10) rolled 10: stunned" in game.said

    def test_a_ward_whose_caster_is_off_the_table_covers_nobody(self):
        game = guarded(WEIRDBOY, "aura-of-fortitude", [INQUISITOR, CODICIER])
        game.south.records("Inquisitor", "Off the table")
        game.north.plays("Eadbutz", "Codicier", rolls=[6, 1])
        assert "Codicier took 1 wound" in game.said

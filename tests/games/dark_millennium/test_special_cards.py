"""The six special warp cards."""

import pytest

from bot.refusal import Refusal
from tests.games.dark_millennium.support import (
    CHIEF,
    FARSEER,
    FORCE,
    MARINES,
    NULLIFY,
    WEIRDBOY,
    battle,
    psyker,
)

DESTROY, REFLECTION, DAEMON = "destroy-power", "reflection", "daemonic-attack"
DRAIN, DUEL, ULTIMATE = "energy-drain", "psychic-duel", "ultimate-force"


def destructor(north=(), south=(), target="Chief"):
    """The Farseer has cast Destructor, and these cards are left."""
    game = battle().psychic_phase([FORCE, FORCE, *north], south)
    game.north.plays("Destructor", target)
    return game


class TestDestroyPower:
    @pytest.mark.parametrize(
        ("caster", "defender", "kept"), [(3, 4, False), (4, 4, True), (5, 4, True)]
    )
    def test_the_casting_is_stopped_and_a_higher_total_takes_the_power(
        self, caster, defender, kept
    ):
        game = destructor(south=[DESTROY])
        game.south.plays("Destroy Power", rolls=[caster, defender])
        assert game.in_play == []
        assert ("destructor" in game.powers("Farseer")) == kept

    def test_each_force_card_burnt_adds_one(self):
        game = destructor([FORCE, FORCE], [DESTROY, FORCE, FORCE, FORCE])
        game.south.plays("Destroy Power", rolls=[4, 3])
        game.south.plays("Burn 3 Force")
        game.north.plays("Burn 1 Force")
        assert "Farseer lost Destructor" in game.said
        assert (game.north.warp, game.south.warp) == ([FORCE], [])

    def test_rolls_and_bids_are_sealed_until_both_are_in(self):
        def seen_by_north(roll, bid):
            game = destructor([FORCE], [DESTROY, FORCE])
            game.south.plays("Destroy Power", rolls=[2, roll])
            heard = game.north.heard
            game.south.plays(bid)
            return heard, game.north.heard, game.north.field(), game.state.view(0)

        assert seen_by_north(1, "Burn nothing") == seen_by_north(6, "Burn 1 Force")

    def test_only_force_can_be_burnt_except_by_orks(self):
        game = battle([WEIRDBOY]).psychic_phase([FORCE, NULLIFY], [DESTROY, NULLIFY])
        game.north.plays("Eadbutz", "Chief")
        game.south.plays("Destroy Power", rolls=[1, 1])
        assert list(game.north.options()) == ["Burn 1 Nullify", "Burn nothing"]
        assert list(game.south.options()) == ["Burn nothing"]

    def test_it_can_follow_a_failed_nullify(self):
        game = destructor(south=[NULLIFY, DESTROY], target="Tacticals")
        game.south.plays("Nullify", rolls=[1])
        assert game.south.options()["Destroy Power"] == 'if within 6" of your psyker'

    @pytest.mark.parametrize("card", ["Destroy Power", "Reflection"])
    def test_it_and_reflection_answer_only_attacks(self, card):
        game = battle().psychic_phase([FORCE], [DESTROY, REFLECTION])
        game.north.plays("Fortune")
        with pytest.raises(Refusal, match="only attacks"):
            game.south.plays(card)


class TestReflection:
    def test_the_power_strikes_the_first_thing_within_four_dice(self):
        game = destructor(south=[REFLECTION])
        game.south.plays("Reflection", rolls=[1, 2, 3, 4])
        assert 'flies 10"' in game.south.field().prompt
        game.south.plays("Guardians")
        assert "Destructor on Guardians went through" in game.said

    def test_a_power_that_falls_short_is_spent(self):
        game = destructor([FORCE, FORCE], [REFLECTION])
        game.south.plays("Reflection", rolls=[1, 1, 1, 1])
        game.south.plays("Nothing")
        assert game.in_play == []
        assert "Destructor" not in game.north.options()

    def test_a_farseer_can_lose_powers_to_his_own_mind_war(self):
        game = battle().psychic_phase([FORCE], [REFLECTION])
        game.north.plays("Mind War", "Chief")
        game.south.plays("Reflection", rolls=[6] * 4)
        game.south.plays("Farseer", rolls=[6, 1, 1, 1, 1], draws=["doom"])
        assert "doom" not in game.powers("Farseer")

    def test_a_moving_template_is_turned_back_and_its_caster_may_still_answer(self):
        game = battle([WEIRDBOY]).psychic_phase([ULTIMATE])
        game.north.plays("Death Wave", "Tacticals")
        game.psychic_phase().psychic_phase([NULLIFY], [REFLECTION, FORCE])
        game.north.passes()
        game.south.plays("Reflect Death Wave", rolls=[3] * 4)
        game.south.plays("Weirdboy")
        game.south.passes()
        game.north.plays("Nullify Death Wave", rolls=[4])
        assert game.in_play == []


class TestDaemonicAttack:
    @pytest.mark.parametrize(("roll", "lives"), [(3, False), (4, True)])
    def test_mastery_is_added_and_force_deducted(self, roll, lives):
        game = battle([psyker("Warlock", 2, "destructor")]).psychic_phase([FORCE] * 2, [DAEMON])
        game.north.plays("Destructor", "Tacticals")
        game.south.plays("Daemonic Attack", rolls=[roll])
        assert "Destructor was nullified" in game.said
        assert game.unit("Warlock").alive == lives

    @pytest.mark.parametrize(("roll", "lives"), [(2, False), (3, True)])
    def test_ultimate_force_works_but_the_caster_must_survive(self, roll, lives):
        game = battle().psychic_phase([ULTIMATE], [DAEMON])
        game.north.plays("Doom", "Captain")
        game.south.plays("Daemonic Attack", rolls=[roll])
        assert game.in_play == ["doom"]
        assert game.unit("Farseer").alive == lives

    def test_a_power_that_ends_with_its_caster_is_not_said_to_stay(self):
        game = battle().psychic_phase([ULTIMATE], [DAEMON])
        game.north.plays("Destructor", "Tacticals")
        game.south.plays("Daemonic Attack", rolls=[1])
        assert game.in_play == [] and "It stays in play" not in game.said

    @pytest.mark.parametrize("kind", ["Weirdboy", "Warphead", "Grey Knights"])
    def test_the_resilient_are_affected_only_on_a_six(self, kind):
        power = "scourging" if kind == "Grey Knights" else "kop-dis"
        game = battle([psyker(kind, 1, power)]).psychic_phase([FORCE], [DAEMON, NULLIFY])
        game.north.plays(power, "Tacticals")
        game.south.plays("Daemonic Attack", rolls=[5])
        assert list(game.south.options()) == ["Nullify", "Let it through"]

    def test_a_squad_loses_one_model(self):
        game = battle([psyker("Grey Knights", 1, "scourging")]).psychic_phase([FORCE], [DAEMON])
        game.north.plays("Scourging", "Tacticals")
        game.south.plays("Daemonic Attack", rolls=[6, 3])
        assert game.unit("Grey Knights").models == 4


class TestPsychicDuel:
    @pytest.mark.parametrize(
        ("rolls", "farseer", "codicier"), [([2, 3], 4, 1), ([2, 4], 4, 2), ([2, 5], 3, 2)]
    )
    def test_the_loser_forgets_a_power_and_a_draw_does_nothing(self, rolls, farseer, codicier):
        game = battle().psychic_phase([DUEL], [FORCE])
        game.north.plays("Psychic Duel", "Codicier", rolls=rolls)
        assert (len(game.powers("Farseer")), len(game.powers("Codicier"))) == (farseer, codicier)
        assert game.waiting == ["South to cast or pass"]

    def test_a_power_in_play_ends_if_it_is_forgotten(self):
        game = battle().psychic_phase([FORCE], [DUEL])
        game.north.plays("Fortune")
        game.south.allows()
        game.south.plays("Psychic Duel", "Codicier", "Farseer", rolls=[6, 1], draws=["fortune"])
        assert game.in_play == []

    def test_it_needs_an_enemy_psyker(self):
        with pytest.raises(Refusal, match="No enemy psyker"):
            battle(south=[]).psychic_phase([DUEL]).north.plays("Psychic Duel")


class TestEnergyDrain:
    def test_it_takes_every_card_and_power_and_ends_the_phase(self):
        game = battle([psyker("Farseer", 4, "doom", weapon="Force rod")], MARINES)
        game.psychic_phase([FORCE] * 3).north.plays("Doom", "Captain")
        game.psychic_phase([DRAIN, REFLECTION, FORCE], [DESTROY, FORCE])
        game.south.plays("Prescience")
        game.north.allows()
        assert game.stored("Farseer") == 2
        game.north.plays("Energy Drain", rolls=[])
        assert game.north.warp == game.south.warp == game.in_play == []
        assert game.stored("Farseer") == 0
        assert game.state.stage == "turn"

    def test_it_cannot_interrupt_a_casting(self):
        with pytest.raises(Refusal, match="not open to you"):
            destructor(south=[DRAIN]).south.plays("Energy Drain")


class TestUltimateForce:
    @pytest.fixture
    def game(self):
        game = battle([FARSEER], [CHIEF])
        game.psychic_phase([ULTIMATE], [NULLIFY, DESTROY, REFLECTION, DRAIN])
        game.north.plays("Destructor", "Chief")
        return game

    def test_nothing_stops_the_power_in_that_phase(self, game):
        assert list(game.south.options()) == ["Let it through"]
        game.south.allows()
        assert list(game.south.options()) == ["Energy Drain", "Pass"]
        game.south.plays("Energy Drain")
        assert game.in_play == ["destructor"]

    def test_it_can_be_nullified_in_a_later_phase(self, game):
        game.psychic_phase([], [NULLIFY]).south.plays("Nullify Destructor", rolls=[4])
        assert game.in_play == []

import pytest

from bot.refusal import Refusal
from tests.games.dark_millennium.measured.powers.support import (
    cultists,
    lord,
    marines,
    ready,
    rhino,
    rival,
)
from tests.games.dark_millennium.measured.support import Troops
from tests.games.dark_millennium.support import FORCE


def daemon(at=(30, 20), **more):
    """T7 and W8, with a 4+ aura."""
    return Troops("Daemon", "keeper-of-secrets-profile", at, **more)


def test_purge_psyker_wounds_by_the_margin():
    game = ready("purge-psyker", rival(stats={"W": 4}), cultists((35, 20)))
    assert game.targets("purge-psyker") == ["Rival"]

    assert game.casts("purge-psyker", "Rival", rolls=[1, 4, 3, 1, 6, 1]).wounds("Rival") == [2]


def test_purge_psyker_needs_a_psyker_in_range():
    assert not ready("purge-psyker", rival(at=(60, 40))).offers("purge-psyker")


def test_purge_psyker_feeds_back_when_the_score_is_doubled():
    game = ready("purge-psyker", rival(), mastery=2)

    assert game.casts("purge-psyker", "Rival", rolls=[1, 1, 4, 3, 1, 1, 3]).wounds("Caster") == [2]


@pytest.mark.parametrize(("ward", "roll"), [("aura-of-fortitude", 4), ("strength-of-mind", 2)])
def test_purge_psyker_feedback_can_be_warded(ward, roll):
    game = ready(f"purge-psyker {ward}", rival(), mastery=2).casts(ward)

    assert game.casts("purge-psyker", "Rival", rolls=[1, 1, 4, roll]).wounds("Caster") == [4]


@pytest.mark.parametrize(("aura", "wounds"), [(4, 4), (3, 3)])
def test_aura_of_fire_cancels_a_wound_from_a_shot(aura, wounds):
    game = ready("aura-of-fire", marines()).casts("aura-of-fire")

    assert game.shoots("Marines", "Caster", [6, 6, 1, aura]).wounds("Caster") == [wounds]
    assert game.left("Marines") == 1


def test_aura_of_fire_turns_a_blow_on_its_striker():
    game = ready("aura-of-fire", lord(stats={"A": 1}), stats={"A": 1}).casts("aura-of-fire")
    game.melee("Lord", (30, 11), [3, 3, 6, 1, 4])

    assert (game.wounds("Caster"), game.wounds("Lord")) == ([4], [2])


@pytest.mark.parametrize(
    ("model", "rolls", "left"), [("1", [4], 2), ("1", [3, 6], 1), ("2", [6], 1)]
)
def test_aura_of_fortitude_wards_only_the_models_within_nine_inches(model, rolls, left):
    foe = rival("carmine-assassin")
    game = ready("aura-of-fortitude", foe, friends=[cultists((40, 10), 2)], south=[FORCE] * 2)
    game.casts("aura-of-fortitude").south.allows()
    game.casts("carmine-assassin", "Cultists", model, by=game.south).north.allows(rolls=rolls)

    assert game.left("Cultists") == left


def test_aura_of_fortitude_lends_its_leadership_to_a_whole_squad():
    friends = cultists((40, 10), 2), cultists((19, 10), name="Far")
    game = ready("aura-of-fortitude", friends=friends).casts("aura-of-fortitude")

    assert game.stats("Cultists", "Ld", model=1) + game.stats("Far", "Ld") == [10, 7]


@pytest.mark.parametrize(("test", "y"), [([4, 4], 24), ([4, 5], 20)])
def test_storm_of_wrath_holds_an_enemy_that_fails_its_test(test, y):
    game = ready("storm-of-wrath", marines()).casts("storm-of-wrath")

    assert game.moves("Marines", "4 south", test).spots("Marines") == [(30, y)]


def test_storm_of_wrath_spoils_shots_into_it_and_leaves_friends_alone():
    game = ready("storm-of-wrath", marines((30, 30)), friends=[cultists((34, 10))])
    game.casts("storm-of-wrath").shoots("Marines", "Caster", [4])

    assert game.wounds("Caster") == [4]
    assert game.moves("Cultists", "4 east").spots("Cultists") == [(38, 10)]


def test_storm_of_wrath_can_send_a_vehicle_out_of_control():
    game = ready("storm-of-wrath", rhino()).casts("storm-of-wrath")

    assert game.moves("Rhino", "4 south", [5]).marks("Rhino") == ["swerving"]


@pytest.mark.parametrize(
    ("rolls", "daemons", "own"),
    [([3, 3, 1], 0, 4), ([3, 2, 1], 4, 4), ([1, 1, 3], 8, 4), ([1, 1, 4, 2, 1, 1], 8, 2)],
)
def test_destroy_daemon_banishes_halves_fails_or_feeds_back(rolls, daemons, own):
    game = ready("destroy-daemon", daemon()).casts("destroy-daemon", "Daemon", rolls=rolls)

    assert game.wounds("Daemon") + game.wounds("Caster") == [daemons, own]


def test_destroy_daemon_is_wasted_on_a_mortal_in_the_way():
    game = ready("destroy-daemon", daemon(), cultists((30, 15)))
    assert "behind Cultists" in game.north.options("Destroy Daemon")["Daemon"]

    game.casts("destroy-daemon", "Daemon")
    assert game.wounds("Daemon") + game.wounds("Cultists") == [8, 1]


def test_scourging_hits_and_stuns_until_the_next_psychic_phase():
    game = ready("scourging", lord()).casts("scourging", "Lord", rolls=[2, 5, 3, 4, 6, 5])
    assert game.wounds("Lord") == [2]

    with pytest.raises(Refusal, match="stunned"):
        game.moves("Lord", "4 south")
    assert game.psychic_phase().moves("Lord", "4 south").spots("Lord") == [(30, 24)]


def test_scourging_has_strength_eight_against_a_daemon():
    game = ready("scourging", daemon()).casts("scourging", "Daemon", rolls=[1, 3, 1, 1, 1])

    assert (game.wounds("Daemon"), game.in_play) == ([7], [])


def test_holocaust_hits_the_living_of_both_sides_within_twelve_inches():
    foes = cultists((30, 23)), cultists((43.1, 10), name="Far"), rhino((24, 14))
    game = ready("holocaust", *foes, friends=[cultists((34, 10), name="Own")])
    game.casts("holocaust", rolls=[3, 3]).north.plays("Try to stop it", rolls=[5, 5])

    assert [game.left(name) for name in ("Own", "Cultists", "Far", "Rhino")] == [0, 0, 1, 1]
    assert (game.wounds("Caster"), game.in_play) == ([4], [])


def test_holocaust_burns_its_caster_and_strikes_again_while_he_cannot_stop_it():
    game = ready("holocaust", cultists()).casts("holocaust", rolls=[2])
    game.script.rolls(6, 5)
    game.north.plays("Try to stop it")
    assert game.wounds("Caster") == [3]

    game.until_move(1).script.rolls(3)
    game.until_phase("psychic", 1).north.plays("Let it burn")
    assert (game.left("Cultists"), game.wounds("Caster")) == (0, [2])
    with pytest.raises(Refusal, match="burning"):
        game.moves("Caster", "4 north")


def test_vortex_asks_what_became_of_those_that_it_crossed():
    game = ready("vortex", cultists((30, 18), 3), lord((30, 26)))
    game.casts("vortex", "5 south", rolls=[3, 3, 3])
    assert game.south.field().high == 1

    game.south.takes_the_default()
    assert (game.wounds("Cultists"), game.wounds("Lord")) == ([0, 1, 1], [3])


def test_vortex_drifts_as_each_turn_begins_until_it_vanishes():
    game = ready("vortex", lord((30, 26))).casts("vortex", "5 south", rolls=[3, 3, 3])
    game.north.passes()
    game.north.plays("6 south")
    game.south.plays(0)
    assert (game.left("Lord"), game.waiting) == (0, ["South to move"])

    while game.waiting != ["North to roll on the Vortex chart"]:
        game.awaited.takes_the_default()
    game.north.plays("It vanishes")
    assert (game.in_play, game.waiting) == ([], ["North to move"])


def test_vortex_asks_about_a_model_that_walks_into_it():
    game = ready("vortex", lord((30, 24))).casts("vortex", "5 south", rolls=[3, 3, 3])
    game.moves("Lord", "4 north").south.plays(0)

    assert game.left("Lord") == 0

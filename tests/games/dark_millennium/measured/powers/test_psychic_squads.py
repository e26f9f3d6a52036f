import pytest

from bot.games.dark_millennium.army.wargear import bundled_troop
from tests.games.dark_millennium.measured.powers.support import (
    PLENTY,
    cultists,
    lord,
    marines,
    on_the_table,
    rival,
)
from tests.games.dark_millennium.measured.support import caster
from tests.games.dark_millennium.support import FORCE


def knights(*powers, foes=(), south=(), mastery=4):
    """Five in a row from (30, 10) to (36, 10)."""
    squad = caster(
        "grey-knights", "grey-knights", (30, 10), *powers, name="Knights", mastery=mastery, count=5
    )
    return on_the_table([squad], foes).psychic_phase(PLENTY, south)


def test_a_squad_casts_from_whichever_model_is_in_range():
    game = knights("scourging", foes=[cultists((60, 10))])

    assert game.casts("scourging", "Cultists", rolls=[1, 3]).left("Cultists") == 0


def test_a_ward_is_measured_from_the_model_that_was_named_and_ends_with_it():
    game = knights("aura-of-fortitude", foes=[rival("carmine-assassin")], south=[FORCE])
    game.place("Knights", (15, 10)).casts("aura-of-fortitude", "1").south.allows()
    game.casts("carmine-assassin", "Knights", "1", by=game.south).north.allows(rolls=[6])
    assert (game.left("Knights"), game.in_play) == (4, ["aura-of-fortitude"])

    game = knights("aura-of-fortitude").casts("aura-of-fortitude", "5")
    assert game.loses("Knights").in_play == []


def test_grey_knights_teleport_together():
    game = knights("teleportation").casts("teleportation", rolls=[2] * 4)
    game.north.plays("8 south", "Move")

    assert [y for _, y in game.spots("Knights")] == pytest.approx([18] * 5, abs=1)


def test_aura_of_fire_covers_every_knight_until_one_falls():
    game = knights("aura-of-fire", foes=[marines((40, 20))]).casts("aura-of-fire")

    assert game.shoots("Marines", "Knights", [6, 6, 1, 1, 4]).left("Knights") == 5
    assert game.loses("Knights").in_play == []


def test_daemonic_attack_takes_only_the_knight_who_cast():
    game = knights("holocaust", south=["daemonic-attack"]).casts("holocaust", "2")
    game.south.plays("Daemonic Attack", rolls=[6, 2])

    assert game.wounds("Knights") == [1, 0, 1, 1, 1]


@pytest.mark.parametrize(("before", "after"), [(4, 3), (2, 2)])
def test_mastery_and_powers_never_outnumber_the_knights(before, after):
    game = knights("scourging", mastery=before).loses("Knights").loses("Knights")

    assert (game.mastery("Knights"), len(game.powers("Knights"))) == (after, after)


def test_a_pack_of_daemons_names_one_bearer_and_loses_mastery_with_its_numbers():
    pack = caster(
        "daemons", "plaguebearer", (30, 10), "aura-of-decay", god="nurgle", mastery=2, count=6
    )
    game = on_the_table([pack], [lord((30, 14)), lord((37.5, 14), name="Far")]).psychic_phase(
        PLENTY
    )
    game.casts("aura-of-decay", "Caster", "1")

    assert game.stats("Lord", "A") + game.stats("Far", "A") == [2, 3]
    assert (game.mastery("Caster"), game.loses("Caster").mastery("Caster")) == (2, 1)


def test_blue_horrors_add_nothing_to_mastery():
    pack = caster("daemons", "pink-horror", (30, 10), god="tzeentch", mastery=2, count=6)
    game = on_the_table([pack], [lord()])
    horrors = game.unit("Caster")
    horrors.profiles += (bundled_troop("blue-horror"),)
    horrors.members[0].profile = 1

    assert game.mastery("Caster") == 1

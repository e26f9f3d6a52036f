"""What is measured from the psyker of a squad, and not from his comrades."""

import pytest

from tests.games.battlezones.support import battle, marines, piece, tank

# The psyker is at the west end of the row.
COVEN = marines((10, 10), 6, "boltgun, 1 mastery 1", "Coven", apart=2.5)


@pytest.mark.parametrize(("x", "bonus"), [(6, True), (26, False)])
def test_an_eldritch_ruin_helps_only_if_he_is_near_it(x, bonus):
    game = battle([COVEN], [tank((10, 25))], terrain=[piece("Eldritch Ruin", x, 10)])
    game.until_phase("psychic")
    assert ("Eldritch Ruin" in game.north.plays("Smite", rolls=[1, 2])) == bonus


@pytest.mark.parametrize(("x", "wounds"), [(4, 9), (28, 11)])
def test_his_death_by_perils_hurts_those_near_him(x, wounds):
    game = battle([COVEN, tank((x, 10), name="Near")], [tank((10, 25))])
    game.until_phase("psychic")
    game.north.plays("Smite", rolls=[1, 1, 1, 1, 2][: 5 if x == 4 else 4])
    assert game.wounds("Near") == wounds

"""In a mirror match, every unit can be told from its namesake."""

import pytest

from bot.refusal import Refusal
from tests.games.house_rules.support import fray, squad


@pytest.fixture
def mirror():
    north = [squad("Claws", (10, 20), 1, "bolt pistol"), squad("Claws", (40, 20))]
    game = fray(north, [squad("Claws", (10, 30)), squad("Claws", (40, 30))])
    for name, at in (("Claws (North)", (10, 20)), ("Claws (South)", (10, 30))):
        game.place(name, at)
    return game


def test_namesakes_say_their_side_but_not_in_the_picture(mirror):
    assert [*mirror.north.options()] == ["Claws (North)", "Claws 2 (North)", "Clerks"]
    assert [token.label for token in mirror.state.scene().tokens].count("Claws") == 2


def test_the_side_is_typed_only_where_either_could_be_meant(mirror):
    assert "Claws (North) shot at Claws (South)" in mirror.shoots("Claws", "claws")
    with pytest.raises(Refusal, match=r"could mean Claws 2 \(North\).* or Claws 2 \(South\)"):
        mirror.north.field("claws 2", ticket="adjust")
    assert "Claws 2 (South)" in mirror.north.field("claws 2 south", ticket="adjust").prompt

"""What a reply tells someone who does not know the notation yet."""

import pytest

from bot.dice.notation.parser import parse
from bot.dice.odds.exact import odds
from bot.dice.odds.wording import describe_odds
from bot.refusal import Refusal


@pytest.mark.parametrize(
    ("typed", "advised"), [("4d6k3>=12", "(4d6k3)>=12"), ("10d6 4+ reroll 1s", "10d6r1 4+")]
)
def test_a_refusal_advises_the_roll_that_was_meant(typed, advised):
    with pytest.raises(Refusal) as refused:
        parse(typed)

    assert advised in str(refused.value)
    assert not parse(advised).comment


def test_the_odds_of_a_test_are_its_chance_of_passing():
    assert "Passes **58.3%**" in describe_odds(odds("(2d6)<=7"))

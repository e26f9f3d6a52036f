"""What a reply tells someone who does not know the notation yet."""

import pytest

from bot.dice.notation.parser import parse
from bot.dice.odds.exact import odds
from bot.dice.odds.wording import describe_odds
from bot.refusal import Refusal


@pytest.mark.parametrize(
    ("typed", "advised"), [("4d6k3>=12", "(4d6k3)>=12"), ("2d6 on 7+", "(2d6)>=7")]
)
def test_a_refusal_advises_the_roll_that_was_meant(typed, advised):
    with pytest.raises(Refusal) as refused:
        parse(typed)

    assert advised in str(refused.value)
    assert not parse(advised).comment


@pytest.mark.parametrize(
    ("spoken", "plain"),
    [
        ("10d6 on 4+", "10d6 4+"),
        ("10d6 hitting on 3’s, rerolling 1s", "10d6r1 3+"),
        ("10d6 4 or more", "10d6 4+"),
        ("6d6 5++", "6d6 5+"),
        ("3d6 drop lowest", "3d6k2"),
        ("2d6 pick the highest", "2d6k1"),
        ("attack 10 save 3+/5++", "attack 10 save 3+ invuln 5+"),
        ("attack 10 save 5++", "attack 10 invuln 5+"),
        ("attack 10 shots hitting on 3s, str 4 vs t4", "attack 10 hit 3+ s4 t4"),
        ("attack 5 4+ to wound 3+ save 2 damage -1 ap", "attack 5 wound 4+ sv3+ ap-1 damage 2"),
    ],
)
def test_a_roll_as_it_is_spoken(spoken, plain):
    assert (parse(spoken).parts, parse(spoken).comment) == (parse(plain).parts, "")


@pytest.mark.parametrize(
    "typed",
    ["10d6 on fours", "2d6 highest", "d6 plus one", "10d6 3+ -1 to hit", "attack 5 sv3+ in cover"],
)
def test_a_rule_that_is_not_applied_never_passes_for_a_comment(typed):
    with pytest.raises(Refusal):
        parse(typed)


def test_the_odds_of_a_test_are_its_chance_of_passing():
    assert "Passes **58.3%**" in describe_odds(odds("(2d6)<=7"))

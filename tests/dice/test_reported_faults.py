"""Faults that users reported in other dice bots."""

import pytest

from bot.dice.rolling import roll
from bot.dice.stream import Stream
from bot.dice.wording import describe
from bot.refusal import Refusal
from tests.dice.scripted import rolling


def test_damage_is_a_comment_and_not_a_die():
    rolled = rolling("1d6+1 damage", 4)
    assert (rolled.total, rolled.comment) == (5, "damage")


def test_capitals_and_phone_dashes_roll_as_written():
    assert rolling("2D6+D3", 4, 5, 3).total == 12
    assert rolling("2d6 − 1", 4, 5).total == 8


@pytest.mark.parametrize("text", ["1d1e1", "1d6ir6", "1d6ir5!"])
def test_an_endless_roll_is_refused_before_any_die(text):
    with pytest.raises(Refusal, match="never end"):
        rolling(text)


@pytest.mark.parametrize(
    ("text", "limit"),
    [("9999999d999999999", "10,000 dice"), ("(" * 5000 + "1d6" + ")" * 5000, "500 characters")],
    ids=["dice", "brackets"],
)
def test_a_huge_roll_is_refused_by_naming_the_limit(text, limit):
    with pytest.raises(Refusal, match=limit):
        rolling(text)


def test_many_big_rolls_are_summarised():
    rolled = roll("20#500d100", Stream(b"seed"))
    text = describe(rolled)
    assert len(text) <= 1500
    assert all(f"**{result.total}**" in text for result in rolled.results)


def test_a_one_rerolled_into_a_one_stands():
    assert rolling("10d6r1", 1, *[2] * 9, 1).total == 19


@pytest.mark.parametrize("comment", ["@everyone", "<@1234>", "<:skull:1234>", "**Squad** _Alpha_"])
def test_a_comment_never_reaches_the_markdown(comment):
    rolled = rolling(f"1d6 {comment}", 3)
    assert (rolled.comment, describe(rolled)) == (comment, "1D6 (3) = **3**")

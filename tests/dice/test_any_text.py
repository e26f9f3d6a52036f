from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.dice.odds.exact import odds
from bot.dice.odds.wording import describe_odds
from bot.refusal import Refusal
from tests.dice.any_text import PIECES, STARTS, check_roll


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.sampled_from(STARTS), st.lists(st.sampled_from(PIECES) | st.text(max_size=3)))
def test_any_text_rolls_or_is_refused(start, pieces):
    check_roll(start + "".join(pieces))


def test_near_notation_rolls_and_has_odds_or_is_refused():
    rng = Random(0)
    for _ in range(5000):
        text = rng.choice(STARTS) + "".join(rng.choices(PIECES, k=rng.randint(1, 5)))
        if check_roll(text):
            with suppress(Refusal):
                exact = odds(text)
                assert sum(exact.distribution.values()) == pytest.approx(1), text
                assert len(describe_odds(exact)) <= 1500

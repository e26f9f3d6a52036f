import math
from collections import Counter
from random import Random

import pytest
from icepool import d

from bot.dice.odds.exact import odds
from bot.dice.odds.wording import describe_odds, percent
from bot.dice.rolling import roll
from bot.dice.stream import Stream
from bot.refusal import Refusal
from tests.dice import oracle


def assert_agrees(text, die):
    ours, ways = odds(text), die.denominator()
    for value in {*ours.distribution, *die.outcomes()}:
        assert abs(ours.distribution.get(value, 0) - die.quantity(value) / ways) < 1e-12, text
    assert all(die.quantity(value) for value in ours.distribution), text
    assert ours.mean == pytest.approx(float(die.mean()), rel=1e-11, abs=1e-11), text


@pytest.mark.parametrize("generate", [oracle.pool, oracle.expression, oracle.attack])
def test_odds_agree_with_icepool(generate):
    for seed in range(150):
        assert_agrees(*generate(Random(seed)))


def test_large_odds_agree_with_icepool():
    assert_agrees("100d6", 100 @ d(6))
    assert_agrees("2d600", 2 @ d(600))
    assert_agrees("1000d6k3", d(6).highest(1000, 3))
    assert_agrees("40d6kl20", d(6).lowest(40, 20))
    assert_agrees("3d1k2; 2#d3", 2 + 2 @ d(3))


@pytest.mark.parametrize(
    "text",
    [generate(Random(seed))[0] for generate in (oracle.pool, oracle.attack) for seed in range(12)]
    + [
        "d66 - 2 artillery * sustained + scatter",
        "3d6! 5+ held 2",
        "3d6r1!5k2",
        "attack 9 bs2 -2 reroll failures save 3+ on 2d6 ap-6 invuln 6+ reroll failures 2nd",
        "attack 6 bs7 s8 t4 save 2+ ap2 invuln 5+ w3 models 4 7th",
        "attack 6 hit 3+ -1 reroll failures save 3+ ap-2 reroll failures damage d6 w4",
    ],
)
def test_the_roller_agrees_with_the_odds(text):
    rolls, stream, exact = 2000, Stream(text.encode()), odds(text)
    seen = Counter(roll(text, stream).total for _ in range(rolls))
    assert set(seen) <= set(exact.distribution)
    remaining = rolls
    for total, chance in exact.at_least().items():
        # Five standard deviations, with slack for totals that hardly ever come up.
        assert abs(remaining - rolls * chance) <= 5 * math.sqrt(rolls * chance * (1 - chance)) + 2
        remaining -= seen[total]


def test_at_least():
    exact = odds("2d6")
    assert exact.at_least()[7] == pytest.approx(21 / 36) == exact.chance_of_at_least(7)
    assert exact.chance_of_at_least(13) == 0


def test_models_slain():
    assert odds("attack 1 damage d3 w2").slain.distribution == pytest.approx({0: 1 / 3, 1: 2 / 3})
    assert odds("attack 1 damage d3").slain is None


def test_only_endless_explosions_are_cut_off():
    exact = odds("1+(d6!)")
    assert exact.cut_off == (19, pytest.approx(6**-20, rel=1e-9, abs=0))
    assert max(exact.distribution) == 121
    assert "Cut off after 19 explosions" in describe_odds(exact)
    assert odds("d6eo6").cut_off is None


def test_ten_thousand_dice_have_odds():
    assert odds("10000d6").mean == pytest.approx(35_000)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("10000d100", "200,000 values"),
        ("1000d100k500", "work"),
        ("attack 10000 damage d6 w10", "work"),
        ("6/(d3-2)", "zero"),
    ],
)
def test_odds_past_the_limits_are_refused(text, reason):
    with pytest.raises(Refusal, match=reason):
        odds(text)


def test_wording():
    assert describe_odds(odds("2d6 4+ @everyone")).splitlines() == [
        "2D6 4+",
        "Mean **1.00**",
        "At least: **1+**\u00a075.0% · **2+**\u00a025.0%",
        "-# counting 4+",
    ]
    assert [percent(chance) for chance in (0, 1e-9, 1 - 1e-9, 1)] == [
        "0.0%",
        "<0.1%",
        ">99.9%",
        "100.0%",
    ]

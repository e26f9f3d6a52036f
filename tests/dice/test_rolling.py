import pytest

from bot.dice.follow_ups import again, carries, reroll_failures
from bot.dice.luck import Luck, luck
from bot.dice.rolling import roll
from bot.dice.stream import Stream
from bot.dice.wording import describe
from bot.refusal import Refusal
from tests.dice.scripted import Scripted, rolling


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("1+d6*2-3", [4], 6),
        ("10-d6-1", [4], 5),
        ("(1+d6)*2", [4], 10),
        ("d6/2*2", [5], 4),
        ("-d6/2", [5], -3),
        ("4d6k3", [1, 5, 3, 6], 14),
        ("4d6kl3", [1, 5, 3, 6], 9),
        ("3d6r2", [1, 2, 3, 2, 6], 11),
        ("2d6rr1", [1, 3, 1, 1, 5], 8),
        ("2d6!", [6, 1, 6, 2], 15),
        ("2d6eo6", [6, 1, 6], 13),
        ("2d6!r1", [6, 2, 1, 3], 11),
        ("2d6! 4+", [6, 1, 5], 2),
        ("3d6!k1", [6, 5, 6, 1, 6, 2], 14),
        ("4d6<=2", [1, 2, 3, 4], 2),
        ("(2d6)<=7", [3, 4], 1),
        ("d66", [3, 5], 35),
        ("2 artillery", [5, 6], 10),
        ("6 sustained", [1, 2, 3, 4, 5, 6], 9),
        ("2#d6; d3", [4, 5, 1], 10),
    ],
)
def test_totals(text, faces, total):
    assert rolling(text, *faces).total == total


@pytest.mark.parametrize(
    ("text", "faces", "shown"),
    [
        ("2d6+1", [3, 4], "2D6 (3, 4) + 1 = **8**"),
        ("4d6d1", [1, 5, 3, 6], "4D6kh3 (6, 5, 3, ~~1~~) = **14**\n-# keeping the highest 3"),
        ("2d6>3", [3, 4], "2D6 4+ (3, **4**) = **1 success**\n-# counting 4+"),
        ("30d3", [1, 3, 3] * 10, "30D3 (1s: 10, 3s: 20) = **70**"),
        ("scatter", [4, 90], "scatter (**→ 90°, 3 o’clock**)"),
        ("scatter", [5, 360], "scatter (**HIT**, small arrow ↑ 0°, 12 o’clock)"),
        ("artillery", [6], "artillery (**MISFIRE**) = **0**"),
        ("2 sustained", [5, 6], "2 sustained fire (3, **JAM**) = **3**"),
        ("2#d6", [1, 2], "1D6 (1) = **1**\n1D6 (2) = **2**\nTotal **3**"),
        ("d6+1 4+", [2], "1D6 (2) + 1 = **3**, needing 4+: **fail**\n-# testing the total for 4+"),
    ],
)
def test_wording(text, faces, shown):
    assert describe(rolling(text, *faces)) == shown


@pytest.mark.parametrize(
    "text",
    [
        "100#100d1000000*1000000",
        "10000 scatter",
        "10000 artillery",
        "100#attack 100 hit 3+ wound 3+ save 4+",
        "+".join(f"20d{sides}r2!k9" for sides in range(10, 50)),
        "+".join(["d6"] * 166),
    ],
)
def test_the_biggest_rolls_fit_one_message(text):
    assert len(describe(roll(text, Stream(b"big")))) <= 1500


@pytest.mark.parametrize("text", ["6/(d6-1)", "d6*1000000*1000000*1000000"])
def test_impossible_arithmetic_is_refused(text):
    with pytest.raises(Refusal):
        rolling(text, 1)


@pytest.mark.parametrize(("text", "face"), [("d6!", 6), ("d6rr1", 1)])
def test_loaded_dice_cannot_roll_for_ever(text, face):
    with pytest.raises(Refusal, match="limit"):
        roll(text, Scripted(*[face] * 600))


def test_failures_are_rerolled_once_and_successes_carried():
    first = rolling("5d6 4+ bolters", 1, 2, 3, 4, 5)
    assert again(first) == "5d6 4+ bolters"
    second = rolling(reroll_failures(first), 1, 2, 6)
    assert second.total == 3
    assert "adding 2 already made" in describe(second)
    assert reroll_failures(second) is None
    assert carries(second) == {target: f"3D6 {target}+" for target in (2, 3, 4, 5, 6)}


def test_follow_ups_are_offered_only_where_they_mean_something():
    assert reroll_failures(rolling("2d6 4+", 4, 5)) is None
    assert reroll_failures(rolling("2d6r1 4+", 2, 5)) is None
    assert reroll_failures(rolling(reroll_failures(rolling("d6 4+", 1)), 1)) is None
    assert not carries(rolling("2d6 4+", 1, 2))
    assert not carries(rolling("2d6", 4, 5))
    assert not carries(rolling("d100 4+", 50))


def test_luck_counts_every_numbered_face():
    total = luck(rolling("2d6r1k1 + artillery", 1, 6, 6, 3)) + luck(rolling("d2", 2))
    assert (total.dice, total.actual, total.expected) == (4, 3, 2)
    assert total.variance == pytest.approx(3 * 35 / 12 / 25 + 1 / 4)
    assert luck(rolling("attack 1 hit 3+ save 4+", 6, 1)).dice == 1
    assert Luck().percentile == 0.5 < total.percentile

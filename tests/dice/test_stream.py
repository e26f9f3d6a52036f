import hashlib
from collections import Counter

import pytest

from bot.dice.stream import Stream


def test_faces_follow_the_published_recipe():
    digest = hashlib.shake_256(b"seed" + (3).to_bytes(8) + (7).to_bytes(8)).digest(2000)
    expected = [byte % 6 + 1 for byte in digest if byte < 252]
    assert Stream(b"seed", 3, 7).roll(1000, 6) == expected[:1000]
    assert Stream(b"seed", 3, 7).roll(1, 1000) == [int.from_bytes(digest[:8]) % 1000 + 1]


@pytest.mark.parametrize("sides", [1, 6, 129, 255, 256, 1_000_000])
def test_dice_are_the_same_together_or_one_by_one(sides):
    single = Stream(b"seed")
    assert Stream(b"seed").roll(200, sides) == [single.roll(1, sides)[0] for _ in range(200)]


@pytest.mark.parametrize("sides", [6, 100, 171, 255, 360])
def test_no_face_is_favoured(sides):
    counts = Counter(Stream(b"fair").roll(500 * sides, sides))
    assert sorted(counts) == list(range(1, sides + 1))
    chi_squared = sum((count - 500) ** 2 / 500 for count in counts.values())
    assert chi_squared < sides + 5 * (2 * sides) ** 0.5


def test_the_record_holds_every_die_and_card():
    stream = Stream(b"seed")
    faces, card = stream.roll(3, 6), stream.draw(["b", "c", "a"])
    assert stream.record == [{"sides": 6, "faces": faces}, {"pile": ["a", "b", "c"], "card": card}]


def test_the_order_of_a_pile_does_not_matter():
    assert Stream(b"seed").draw("abcdefgh") == Stream(b"seed").draw("hgfedcba")

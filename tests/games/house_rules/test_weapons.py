"""The core rules of weapons, on which the house rules stand."""

import pytest

from tests.games.house_rules.support import fray, squad, tank

GIANT = squad("Target", (10, 16), stats="WS3 BS3 S3 T7 W3 I3 A1 Ld7 Sv3+")
TANK = tank((10, 17), name="Target")
CAR = tank((10, 17), name="Target", stats="BS3 Front10 Side10 Rear10 HP3")


def shot(rules, target, rolls, stats="WS3 BS3 S3 T3 W1 I3 A1 Ld7 Sv5+"):
    gun = f"Weapon Gun: range 24, S4, {rules}"
    game = fray([squad("Gunner", (10, 10), 1, "gun", stats, more=gun)], [target])
    return game.shoots("Gunner", "Target", rolls=rolls)


@pytest.mark.parametrize(
    ("rules", "target", "rolls", "told"),
    [
        ("rapid fire", GIANT, [1, 1], "Gun ×2"),
        ("assault 1, twin-linked", GIANT, [1, 4, 1], "1↻4"),
        ("assault 1, gets hot", GIANT, [1, 4], "Gunner killed"),
        ("assault 1, rending", GIANT, [4, 6], "no save"),
        ("assault 1, poisoned", GIANT, [4, 4, 1], "1 wound lost"),
        ("assault 1, poisoned (2+)", GIANT, [4, 2, 1], "1 wound lost"),
        ("assault 1, Poisoned 3+", GIANT, [4, 3, 1], "1 wound lost"),
        ("assault 1, fleshbane", GIANT, [4, 2, 1], "1 wound lost"),
        ("assault 1, instant death", GIANT, [4, 6, 1], "Target killed"),
        ("assault 1, pinning", GIANT, [4, 6, 1, 4, 4], "Target became pinned"),
        ("assault 1, melta", TANK, [4, 4, 4], "4+4 glances"),
        ("assault 1, rending", TANK, [4, 6, 2], "6+2 glances"),
        ("ordnance 1", CAR, [4, 2, 5], ": a 5 fails"),
    ],
)
def test_a_weapons_rule(rules, target, rolls, told):
    assert told in shot(rules, target, rolls)


def test_a_very_high_bs_rolls_a_miss_again():
    assert "1↻5" in shot("assault 1", GIANT, [1, 5, 1], "WS3 BS7 S3 T3 W1 I3 A1 Ld7")


def test_the_split_fire_rule_needs_neither_a_test_nor_a_vehicle():
    hunters = squad("Hunters", (10, 10), 3, "split fire, lasgun, 1 heavy bolter")
    game = fray([hunters], [GIANT, squad("More", (20, 30))])
    told = game.shoots("Hunters", "Weapon by weapon", "More", "Target", rolls=[1] * 7)
    assert "shot at More" in told and "shot at Target" in told and "Ld" not in told

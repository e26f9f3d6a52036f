import pytest

from bot.dice.attacks.attack import Attack
from bot.dice.attacks.editions import score_to_wound
from bot.dice.attacks.rolling import roll_attack
from bot.dice.odds.exact import odds
from bot.dice.wording import describe
from bot.refusal import Refusal
from tests.dice.scripted import Scripted, rolling


@pytest.mark.parametrize(
    ("clauses", "chance"),
    [
        ("hit 3+ wound 4+ save 5+", 4 / 6 * 3 / 6 * 4 / 6),
        ("hit 3+ reroll ones", 4 / 6 * 7 / 6),
        ("hit 3+ reroll failures", 8 / 9),
        ("hit 2+ +3", 5 / 6),
        ("save 2+ +3", 1 / 6),
        # 8th edition
        ("bs3", 4 / 6),
        ("hit 6+ -1", 0),
        ("hit 3+ -1 reroll failures", 3 / 6 + 2 / 6 * 3 / 6),
        ("hit 4+ +1 reroll failures", 8 / 9),
        ("save 3+ ap-2", 4 / 6),
        ("save 3+ +1 ap2", 3 / 6),
        ("save 3+ ap-4", 1),
        ("save 3+ ap-4 invuln 4+", 3 / 6),
        ("save 2+ invuln 4+", 1 / 6),
        # 7th edition
        ("bs4 7th", 4 / 6),
        ("bs0 7th", 0),
        ("bs0 +1 7th", 0),
        ("bs0 2nd", 0),
        ("bs6 7th", 5 / 6 + 1 / 6 * 1 / 6),
        ("bs10 7th", 5 / 6 + 1 / 6 * 5 / 6),
        ("bs6 reroll failures 7th", 35 / 36),
        ("hit 3+ -1 reroll failures 7th", 3 / 4),
        ("save 3+ ap4 7th", 2 / 6),
        ("save 3+ ap3 7th", 1),
        ("save 3+ ap3 invuln 5+ 7th", 4 / 6),
        ("s3 t7 7th", 0),
        # 2nd edition
        ("bs7 2nd", 5 / 6),
        ("bs2 -2 2nd", 1 / 6 * 3 / 6),
        ("hit 8+ 2nd", 1 / 6 * 2 / 6),
        ("hit 9+ 2nd", 1 / 36),
        ("hit 10+ 2nd", 0),
        ("save 3+ on 2d6 2nd", 1 / 36),
        ("save 3+ on 2d6 ap-6 2nd", 26 / 36),
        ("save 3+ on 2d6 ap-6 reroll failures 2nd", (26 / 36) ** 2),
        ("save 3+ on 2d6 ap-10 2nd", 1),
        ("save 3+ invuln 5+ 2nd", 2 / 6 * 4 / 6),
    ],
)
def test_the_chance_of_one_attack(clauses, chance):
    assert odds(f"attack 1 {clauses}").mean == pytest.approx(chance, abs=1e-14)


def test_the_wound_charts():
    for edition in (2, 7):
        scores = [score_to_wound(4, toughness, edition) for toughness in range(1, 10)]
        assert scores == [2, 2, 3, 4, 5, 6, 6, None, None]
    scores = [score_to_wound(4, toughness, 8) for toughness in range(1, 10)]
    assert scores == [2, 2, 3, 4, 5, 5, 5, 6, 6]


def test_an_attack_is_told_step_by_step():
    rolled = rolling(
        "attack d6 hit 3+ reroll ones wound 4+ save 5+ damage d3 w2",
        *[4, 1, 3, 4, 5, 6, 4, 5, 6, 4, 1, 2, 3, 6, 1, 3, 1],
    )
    assert describe(rolled).splitlines() == [
        "1D6 = **4 attacks**",
        "Hit 3+ (1, **3**, **4**, **5**), reroll 1s (**6**) = **4 hits**",
        "Wound 4+ (**4**, **5**, **6**, **4**) = **4 wounds**",
        "Save 5+ (1, 2, 3, **6**) = **1 save**, 3 failed",
        "Damage 1D3 (1, 3, 1)",
        "**3 damage** (2 more wasted), **1 model slain**, one left on 1 wound",
        "-# 8th edition rules",
    ]


def test_seven_to_hit_takes_a_six_and_then_a_four():
    result = roll_attack(Attack(attacks=3, hit=7, edition=2), Scripted(6, 5, 6, 3, 4))
    assert len(result.damage) == 1


def test_damage_past_the_last_model_is_wasted():
    result = roll_attack(Attack(attacks=5, damage=2, wounds=3, models=2), Scripted())
    assert result.losses == (6, 4, 2)


@pytest.mark.parametrize(("edition", "strength", "slain"), [(7, 8, 1), (7, 7, 0), (8, 8, 0)])
def test_instant_death(edition, strength, slain):
    attack = Attack(strength=strength, toughness=4, wounds=3, edition=edition)
    assert roll_attack(attack, Scripted(6)).losses.slain == slain


@pytest.mark.parametrize(
    "fields",
    [
        {"attacks": 0},
        {"attacks": "lots"},
        {"damage": "d0"},
        {"damage": "d66"},
        {"edition": 9},
        {"hit": 0},
        {"hit": 3, "bs": 4},
        {"strength": 4},
        {"wound": 4, "strength": 4, "toughness": 4},
        {"hit_modifier": -1},
        {"reroll_wounds": "ones"},
        {"reroll_saves": "ones"},
        {"hit": 3, "reroll_hits": "twos"},
        {"save_dice": 2},
        {"save": 3, "save_dice": 2, "reroll_saves": "ones"},
    ],
)
def test_a_senseless_attack_is_refused(fields):
    with pytest.raises(Refusal):
        Attack(**fields)

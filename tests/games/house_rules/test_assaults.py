import pytest

from bot.refusal import Refusal
from tests.games.house_rules.support import WALKER, fray, hero, piece, squad, tank

RAIDER, FOE = squad("Raider", (10, 25), 1, "fearless"), squad("Foe", (10, 30), 1, "fearless")
CHARGE = [6, 6]


def test_a_charge_locks_its_target_and_the_fight_waits_for_the_end_of_the_turn():
    game = fray([RAIDER], [FOE])
    told = game.charges("Raider", "Foe", rolls=CHARGE)
    assert "it reached Foe" in told and "⚔️" not in told
    game.until(lambda _: game.awaited is game.south)
    assert game.south.options()["Foe"] == "in combat"
    assert "Foe activated" in game.south.plays("Foe") and "Foe" not in game.south.field().prompt


def test_two_rounds_are_fought_with_the_charge_bonus_and_hammer_of_wrath_in_the_first():
    jumper = squad("Raider", (10, 25), 1, "fearless, jump")
    game = fray([jumper], [FOE], objectives=[(70, 3)])
    game.charges("Raider", "Foe", rolls=CHARGE)
    first, second = game.ends_turn(rolls=[1] * 6).split("Round 2")
    assert "Raider, Hammer of Wrath ×1" in first and "Raider, Close combat weapon ×2" in first
    assert "Hammer" not in second and "Raider, Close combat weapon ×1" in second
    assert "Holding A" in second


def test_higher_initiative_strikes_first_and_an_unwieldy_weapon_last():
    game = fray([squad("Raider", (10, 25), 1, "power fist")], [FOE])
    game.charges("Raider", "Foe", rolls=CHARGE)
    told = game.ends_turn(rolls=[6, 6, 1])
    assert "Raider killed" in told and "Power Fist" not in told


@pytest.mark.parametrize(
    ("dice", "outcome"),
    [([3, 3], "held"), ([3, 4, 3, 3], "Foes wiped out"), ([3, 4, 4, 3, 3, 3], 'fell back 6"')],
)
def test_the_loser_checks_morale_after_each_round(dice, outcome):
    quick = squad("Raider", (10, 25), stats="WS3 BS3 S3 T3 W1 I3 A1 Ld7 Sv5+")
    game = fray([quick], [squad("Foes", (10, 30), 2)])
    game.charges("Raider", "Foes", rolls=CHARGE)
    told = game.ends_turn(rolls=[6, 1, 6, 1, 1, 1, *dice])
    assert outcome in told.partition("Round 2")[0]
    assert ("Round 2" in told) == (outcome == "held")


def test_a_vehicle_is_fought_at_once_for_one_round_and_locks_nobody():
    game = fray([squad("Raider", (10, 24), 1, "krak grenades")], [tank((10, 30))])
    game.activates("Raider")
    game.north.plays("Stay")
    game.north.plays("Hold fire")
    told = game.north.plays("Tank", rolls=[*CHARGE, 3, 6])
    assert (
        "At once" in told and "Krak Grenades ×1: hit 3+: 3 → 1 · S6 against front armour 12" in told
    )
    assert game.wounds("Tank") == 2 and not game.state.table.locked(game.unit("Raider"))
    assert "⚔️" not in game.ends_turn()


def test_each_attacker_strikes_the_facing_that_he_is_at():
    game = fray([squad("Raiders", (9, 27), 2, "power maul", apart=3)], [tank((10, 30))])
    game.place("Raiders", (10, 27.5), (12.2, 29))
    told = game.charges("Raiders", "Tank", rolls=[*CHARGE, 3, 3, 3, 3])
    assert "front armour 12: too weak" in told and "side armour 11" in told


def test_a_walker_is_fought_at_the_end_of_the_turn():
    game = fray([RAIDER], [tank((10, 30), name="Walker", stats=WALKER)])
    assert "⚔️" not in game.charges("Raider", "Walker", rolls=CHARGE)
    assert "Round 2" in game.ends_turn(rolls=[1] * 7)


def test_a_vehicle_charges_only_what_it_shot_at_and_never_into_a_combat():
    walker = tank((16, 24), "storm bolter", "Walker", WALKER)
    game = fray([RAIDER, walker], [FOE, squad("Shot", (18, 30)), squad("Spared", (22, 28))])
    game.charges("Raider", "Foe", rolls=CHARGE)
    game.activates("Walker")
    game.north.plays("Stay")
    with pytest.raises(Refusal, match="Foe is in combat"):
        game.north.plays("Foe")
    game.north.plays("Shot", rolls=[1, 1])
    assert [*game.north.options()] == ["Shot", "With modifiers…", "No charge"]


@pytest.mark.parametrize(
    ("gear", "drives", "may"),
    [
        ("", False, True),
        ("", True, False),
        ("open-topped", True, True),
        ("assault vehicle", True, True),
    ],
)
def test_passengers_may_charge_from_a_transport_that_has_not_moved(gear, drives, may):
    game = fray([RAIDER, tank((10, 20), f"transport 10, {gear}")], [FOE])
    game.boards("Raider", "Tank")
    game.activates("Tank", "With Raider")
    game.north.plays("2 south" if drives else "Stay")
    game.north.plays("10,26")
    game.north.plays("Do not run")
    assert (game.asked == "ed.declare-charge") == may


def test_a_character_charges_with_his_squad():
    game = fray([squad("Raiders", (10, 25), 2), hero((8.5, 25))], [squad("Foes", (10, 30), 2)])
    game.activates("Raiders", "With Hero")
    game.north.plays("Stay")
    assert "Hero went in with the squad" in game.north.plays("Foes", rolls=CHARGE)


def test_troops_that_fired_rapid_fire_weapons_cannot_charge():
    game = fray([squad("Raider", (10, 25), 1, "lasgun")], [FOE])
    game.shoots("Raider", "Foe", rolls=[1, 1])
    assert game.asked != "ed.declare-charge"


def test_abilities_are_shown_before_the_fights_and_adjust_applies_them():
    more = 'Ability Frenzy: Text="One more attack in close combat."'
    game = fray([squad("Raider", (10, 25), 1, "fearless, frenzy", more=more)], [FOE])
    game.charges("Raider", "Foe", rolls=CHARGE)
    game.ends_turn()
    assert "One more attack in close combat." in game.north.field().prompt
    game.north.does("adjust", "Raider", "A modifier", "Attack", "Plus 1 Attack", "This turn")
    assert "Raider, Close combat weapon ×3" in game.north.plays(rolls=[1] * 7)


def test_two_units_with_the_same_blows_each_have_their_own_line():
    north = [squad("Left", (10, 10), 1, "fearless"), squad("Right", (12, 10), 1, "fearless")]
    game = fray(north, [squad("Foes", (10, 11), 2, "fearless", apart=2)])
    told = game.ends_turn()
    assert "Left, Close combat weapon ×1" in told and "Right, Close combat weapon ×1" in told


def test_a_joined_character_is_charged_only_with_his_squad():
    game = fray([RAIDER], [squad("Foes", (10, 30), 2), hero((8.5, 30))])
    game.activates("Raider")
    game.until_asked("ed.declare-charge")
    assert "Foes" in game.north.options() and "Hero" not in game.north.options()


CRATER = [piece("Crater", 10, 24)]
FAR = squad("Far", (10, 30.5))


def test_a_charge_that_no_roll_could_make_is_offered_only_with_modifiers():
    game = fray([squad("Raider", (10, 18))], [FAR, squad("Near", (16, 18))], terrain=CRATER)
    game.activates("Raider")
    game.until_asked("ed.declare-charge")
    assert [*game.north.options()] == ["Near", "With modifiers…", "No charge"]
    assert "Far" in game.north.options("With modifiers…", "Plus 1 to charge")


@pytest.mark.parametrize(("text", "asked"), [("It is brave.", False), ("Add 2 to charges.", True)])
def test_a_unit_that_can_reach_nobody_is_asked_to_charge_only_if_it_has_an_ability(text, asked):
    raider = squad("Raider", (10, 18), 1, "knack", more=f'Ability Knack: Text="{text}"')
    game = fray([raider], [FAR], terrain=CRATER)
    game.activates("Raider")
    game.north.plays("Stay")
    assert (game.asked == "ed.declare-charge") == asked


@pytest.mark.parametrize(("gear", "may"), [("", False), ("super-heavy", True)])
def test_only_a_super_heavy_vehicle_charges_into_a_combat(gear, may):
    game = fray([RAIDER, tank((16, 26), gear, "Walker", WALKER)], [FOE])
    game.charges("Raider", "Foe", rolls=CHARGE)
    game.activates("Walker")
    game.north.plays("Stay")
    assert (game.asked == "ed.declare-charge") == may


def test_a_walker_that_holds_its_fire_cannot_charge():
    game = fray([tank((10, 24), "storm bolter", "Walker", WALKER)], [FOE])
    game.activates("Walker")
    game.north.plays("Stay")
    assert "only what it shoots at" in game.north.field().prompt
    game.north.plays("Hold fire")
    assert game.asked != "ed.declare-charge"


@pytest.mark.parametrize(("dice", "condition"), [([3, 4], ""), ([4, 4], "wiped out")])
def test_a_broken_unit_that_is_charged_regroups_or_is_destroyed(dice, condition):
    game = fray([RAIDER], [squad("Foes", (10, 30), 2)])
    game.unit("Foes").broken = True
    game.charges("Raider", "Foes", rolls=[*CHARGE, *dice])
    assert game.condition("Foes") == condition


def test_an_immobilised_walker_does_not_pile_in():
    walker = tank((10, 27.8), "walker, power fist", "Walker", WALKER)
    game = fray([walker], [squad("Foes", (10, 29.5), 3, "fearless", apart=2.9)])
    game.state.mark(game.unit("Walker"), "immobilised")
    assert "1 slain" in game.ends_turn(rolls=[6, 1, 6])
    assert game.unit("Walker").at == (10, 27.8)


def test_nobody_charges_from_a_transport_that_has_just_come_on():
    game = fray([RAIDER, tank(None, "transport 10, assault vehicle")], [squad("Foe", (10, 16))])
    game.boards("Raider", "Tank")
    game.ends_turn()
    game.activates("Tank", "With Raider")
    game.north.plays("From my table edge", rolls=[6])
    for answer in ("10,6", "10,11", "Do not run"):
        game.north.plays(answer)
    assert game.asked != "ed.declare-charge"


def test_a_flamer_fires_overwatch_at_any_range():
    game = fray([RAIDER], [squad("Foe", (10, 21), 1, "flamer")])
    assert "Flamer ×1: no roll to hit" in game.charges("Raider", "Foe")


def test_a_unit_fires_overwatch_once_a_turn():
    game = fray([RAIDER, squad("Second", (14, 10))], [squad("Foe", (12, 18), 1, "lasgun")])
    assert "fired Overwatch" in game.charges("Raider", "Foe", rolls=[1, 1, 1, 1])
    assert "fired Overwatch" not in game.charges("Second", "Foe", rolls=[1, 1])
    game.ends_turn()
    assert "fired Overwatch" in game.charges("Second", "Foe")


@pytest.mark.parametrize(
    ("gear", "odds"),
    [("", "needs 2 (-2 difficult terrain), 92%"), ("move through cover", "needs 2, 100%")],
)
def test_the_odds_of_a_short_charge_through_a_crater(gear, odds):
    game = fray([squad("Raider", (10, 24), 1, gear)], [squad("Foe", (10, 26.05))], terrain=CRATER)
    game.activates("Raider")
    game.until_asked("ed.declare-charge")
    assert game.north.options()["Foe"] == odds


def test_a_unit_cannot_charge_what_it_cannot_see():
    game = fray([RAIDER, tank((10, 28))], [squad("Foe", (10, 32)), squad("Seen", (16, 25))])
    game.activates("Raider")
    game.until_asked("ed.declare-charge")
    assert "Seen" in game.north.options() and "Foe" not in game.north.options()


def test_a_charger_strikes_the_unit_that_it_charged():
    game = fray(
        [RAIDER],
        [
            squad("Other", (60, 30), 1, "fearless"),
            tank((30, 30), name="Strider", stats=WALKER, gear="walker"),
        ],
    )
    game.place("Strider", (10, 32))
    game.charges("Raider", "Strider", rolls=CHARGE)
    x, y = game.unit("Raider").at
    game.place("Other", (x, y - 1))
    assert "against front armour" in game.ends_turn(rolls=[1] * 2 + [6] * 3).split("Round 2")[0]

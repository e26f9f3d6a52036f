import pytest

from bot.refusal import Refusal
from tests.games.house_rules.support import fray, hero, piece, squad, tank

HUNTERS = squad("Hunters", (10, 10), 3, "lasgun, 1 lascannon")
GUNNER = squad("Gunner", (10, 10), 1, "lascannon")
FOES, TANK = squad("Foes", (10, 30), 4), tank((20, 30))
SPLIT = "Weapon by weapon", "Tank", "Foes"


def test_anti_tank_weapons_split_off_at_a_vehicle_on_a_leadership_test():
    game = fray([HUNTERS], [FOES, TANK])
    told = game.shoots("Hunters", *SPLIT, rolls=[3, 4, 1, 1, 1])
    assert "Hunters split its fire: 3+4 against Ld 7" in told
    assert "shot at Tank" in told and "shot at Foes" in told


def test_a_failed_test_sends_everything_at_one_target():
    game = fray([HUNTERS], [FOES, TANK])
    told = game.shoots("Hunters", *SPLIT, rolls=[4, 4, 1, 1, 1])
    assert "shot at Tank" not in told and "Lascannon ×1" in told and "Lasgun ×2" in told


@pytest.mark.parametrize(
    ("gun", "splits"), [("plasma gun", True), ("autocannon", False), ("heavy bolter", False)]
)
def test_anti_tank_is_strength_six_and_ap_three(gun, splits):
    game = fray([squad("Hunters", (10, 10), 3, f"lasgun, 1 {gun}")], [FOES, TANK])
    game.activates("Hunters")
    game.north.plays("Stay")
    assert ("Foes" in game.north.options("Weapon by weapon", "Tank")) == splits


def test_anti_tank_weapons_cannot_split_off_at_troops():
    game = fray([HUNTERS], [FOES, squad("More", (20, 30))])
    with pytest.raises(Refusal, match="not open"):
        game.shoots("Hunters", "Weapon by weapon", "More", "Foes")


def test_a_monster_splits_its_fire_and_may_charge_either_target():
    beast = squad("Beast", (15, 22), 1, "monstrous creature, meltagun, storm bolter")
    game = fray([beast], [FOES, TANK, squad("More", (5, 25))])
    game.shoots("Beast", *SPLIT, rolls=[1, 2, 1, 1, 1])
    assert {"Tank", "Foes"} == {*game.north.options()} - {"With modifiers…", "No charge"}


def test_a_vehicle_aims_each_weapon_group_with_no_test():
    game = fray(
        [tank((10, 10), "heavy bolter, multi-laser", "Russ")], [FOES, squad("More", (20, 30))]
    )
    told = game.shoots("Russ", "Weapon by weapon", "Foes", "More", rolls=[1] * 6)
    assert "shot at Foes" in told and "shot at More" in told and "Ld" not in told


def test_a_vehicle_that_moved_fires_one_weapon_properly():
    game = fray([tank((10, 10), "heavy bolter, lascannon", "Russ")], [FOES])
    game.activates("Russ")
    game.north.plays("3 south")
    told = game.north.plays("Foes", rolls=[1] * 4)
    assert "Lascannon ×1: hit 4+" in told and "Heavy Bolter ×3: hit 6+" in told


@pytest.mark.parametrize(
    ("at", "armour"),
    [((20, 10), "front armour 12"), ((5, 30), "side armour 11"), ((20, 45), "side armour 11")],
)
def test_the_rear_of_a_vehicle_counts_as_its_side(at, armour):
    game = fray([squad("Gunner", at, 1, "lascannon")], [TANK])
    assert f"S9 against {armour}: a 1 fails" in game.shoots("Gunner", "Tank", rolls=[4, 1])


@pytest.mark.parametrize(
    ("dice", "condition"),
    [
        ([3], "HP2"),
        ([4, 2], "HP2, shaken"),
        ([4, 3], "HP2, stunned"),
        ([4, 4], "HP2, Heavy Bolter lost"),
        ([4, 5], "HP2, immobilised"),
        ([4, 6, 1], "destroyed"),
    ],
)
def test_a_hit_on_a_vehicle_glances_or_rolls_for_damage(dice, condition):
    game = fray([GUNNER], [tank((10, 30), "heavy bolter")])
    game.shoots("Gunner", "Tank", rolls=[4, *dice])
    assert game.condition("Tank") == condition


def test_a_second_immobilised_result_says_that_it_costs_a_hull_point():
    game = fray([GUNNER], [tank((10, 30), "heavy bolter")])
    game.state.mark(game.unit("Tank"), "immobilised")
    said = game.shoots("Gunner", "Tank", rolls=[4, 4, 5])
    assert "already immobilised, so 1 more hull point" in said
    assert game.condition("Tank") == "HP1, immobilised"


def test_a_stunned_vehicle_stays_still_and_snap_fires_for_one_activation():
    game = fray([GUNNER], [tank((10, 30), "heavy bolter")])
    game.shoots("Gunner", "Tank", rolls=[4, 4, 3])
    game.activates("Tank")
    assert "snap shot: stunned" in game.south.plays("Gunner", rolls=[1, 1, 1])
    game.ends_turn()
    assert game.condition("Tank") == "HP2"


@pytest.mark.parametrize(
    ("x", "area", "cover"), [(13.3, 1, True), (13.6, 1, False), (13.3, 0, False)]
)
def test_any_part_of_a_base_in_area_terrain_gives_its_cover_save(x, area, cover):
    forest, setting = piece("Forest", 10, 30), ("area-terrain.forest_is_area", area)
    game = fray([GUNNER], [squad("Foes", (x, 30))], terrain=[forest], settings=[setting])
    told = game.shoots("Gunner", "Foes", rolls=[4, 4, *[5] * cover])
    assert ("save 5+ (Forest" in told) == cover == game.unit("Foes").alive


@pytest.mark.parametrize(("x", "inches"), [(13.3, 3), (13.6, 6)])
def test_any_part_of_a_base_in_difficult_terrain_slows_it(x, inches):
    game = fray([squad("Scout", (x, 10))], [FOES], terrain=[piece("Forest", 10, 10)])
    game.activates("Scout")
    game.north.plays("6 south", rolls=[2, 3] * (inches < 6))
    assert game.unit("Scout").at.y == 10 + inches


def test_any_part_of_a_base_in_dangerous_terrain_tests():
    game = fray([squad("Scout", (13.3, 10))], [FOES], terrain=[piece("Toxic Pool", 10, 10)])
    game.activates("Scout")
    assert "Scout killed" in game.north.plays("6 south", rolls=[6, 6, 1, 4])


def test_difficult_terrain_can_immobilise_a_tank():
    game = fray([tank((10, 10))], [FOES], terrain=[piece("Forest", 10, 16)])
    game.activates("Tank")
    game.north.plays("12 south", rolls=[1])
    assert "HP2, immobilised" in game.condition("Tank") and game.unit("Tank").at == (10, 12)


@pytest.mark.parametrize(("dice", "condition"), [([1, 2], ""), ([6, 1], "in Tank")])
def test_difficult_terrain_slows_the_walk_to_a_transport(dice, condition):
    north = [squad("Men", (10, 10)), tank((10, 19), "transport 10")]
    game = fray(north, [FOES], terrain=[piece("Forest", 10, 13)])
    game.activates("Men")
    game.north.plays("Embark on Tank", rolls=dice)
    assert game.condition("Men").removesuffix("acted").strip(", ") == condition


def test_a_blast_is_not_laid_over_its_own_firer():
    game = fray([tank((10, 10), "battle cannon")], [squad("Foe", (10, 13.1))])
    assert "held, as it would cover friends" in game.shoots("Tank", "Foe")


MORTAR = squad("Mortar", (10, 10), 1, "mortar")
EAST = 90


def test_a_blast_that_hits_is_centred_on_a_model():
    game = fray([MORTAR], [FOES])
    assert "hit 4+: 4 → 1 · 3 under it" in game.shoots("Mortar", "Foes", rolls=[4, 1, 1, 1])


@pytest.mark.parametrize("scatter_die", [1, 6])
def test_a_blast_that_misses_always_scatters_less_the_firers_bs(scatter_die):
    game = fray([MORTAR], [FOES, squad("More", (19.5, 30))])
    told = game.shoots("Mortar", "Foes", rolls=[3, scatter_die, EAST, 5, 6, 1])
    assert 'scatters 8" (11 less BS 3) · 0 under it' in told and "Also under it, More ×1" in told


def test_a_stray_blast_can_kill_a_unit_outright():
    weakling = squad("Seer", (19.5, 30), stats="WS3 BS3 S3 T2 W2 I3 A1 Ld7 Sv5+")
    game = fray([MORTAR], [FOES, weakling])
    told = game.shoots("Mortar", "Foes", rolls=[3, 1, EAST, 5, 6, 6, 1])
    assert "instant death" in told and "Seer killed" in told


def test_a_scatter_is_never_less_than_nothing():
    game = fray([MORTAR], [FOES])
    assert 'scatters 0" (2 less BS 3) · 3 under it' in game.shoots(
        "Mortar", "Foes", rolls=[3, 1, EAST, 1, 1]
    )


@pytest.mark.parametrize(
    ("scatter_die", "told"),
    [(5, "on target (unseen) · 3 under it"), (1, 'scatters 7" (unseen)')],
)
def test_a_blast_with_no_line_of_sight_rolls_only_scatter_and_takes_off_no_bs(scatter_die, told):
    game = fray([MORTAR], [FOES], terrain=[piece("Forest", 11, 20, (12, 4))])
    assert told in game.shoots("Mortar", "Foes", rolls=[scatter_die, EAST, 3, 4])
    assert "hit 4+" not in game.heard


def test_a_flame_hits_all_under_it_and_ignores_cover():
    flamer = squad("Flamer", (12, 24), 1, "flamer")
    game = fray([flamer], [FOES], terrain=[piece("Forest", 12, 30)])
    assert "no save" in game.shoots("Flamer", "Foes", rolls=[6])


def test_double_toughness_kills_outright_and_ap_removes_the_save():
    ogre = squad("Ogre", (10, 30), stats="WS3 BS3 S3 T4 W3 I3 A1 Ld7 Sv2+")
    game = fray([GUNNER], [ogre])
    told = game.shoots("Gunner", "Ogre", rolls=[4, 2])
    assert "no save · instant death" in told and "Ogre killed" in told


def test_morale_is_checked_as_soon_as_the_firer_has_finished():
    game = fray([GUNNER], [FOES])
    told = game.shoots("Gunner", "Foes", rolls=[4, 4, 4, 4, 2, 3])
    assert "Foes lost 1, and broke: 4+4 against Ld 7" in told
    assert game.unit("Foes").broken and game.unit("Foes").at.y == pytest.approx(35, abs=0.2)
    assert "Foes regrouped" in game.activates("Foes", rolls=[3, 3])


def test_morale_waits_for_the_character_who_shoots_with_his_squad():
    game = fray([squad("Rifles", (10, 10), 2, "lasgun"), hero((8.5, 10), "boltgun")], [FOES])
    game.activates("Rifles", "With Hero")
    game.north.plays("Stay")
    assert "against Ld" not in game.north.plays("Foes", rolls=[4, 1, 4, 1])
    assert "Foes lost 1, and held" in game.north.plays("Foes", rolls=[1, 1, 2])


def test_a_move_warns_of_the_heavy_weapons_that_it_spoils():
    game = fray([squad("Crews", (10, 10), 2, "1 lascannon, 1 mortar")], [FOES])
    game.activates("Crews")
    warning = game.north.field("Towards Foes").prompt
    assert "Lascannon will fire only snap shots" in warning and "Mortar will not fire" in warning


def test_less_than_a_quarter_lost_needs_no_check():
    game = fray([GUNNER], [squad("Foes", (10, 30), 5)])
    assert "against Ld" not in game.shoots("Gunner", "Foes", rolls=[4, 4])


WRECKED, EXPLODED = [4, 3], [4, 4, 6, 1, 1, 1]


@pytest.mark.parametrize(
    ("gear", "fate", "test", "pinned"),
    [
        ("", WRECKED, [4, 4], True),
        ("", WRECKED, [3, 4], False),
        ("assault vehicle", WRECKED, [], False),
        ("", EXPLODED, [], True),
        ("assault vehicle", EXPLODED, [4, 4], True),
        ("assault vehicle", EXPLODED, [3, 4], False),
    ],
)
def test_the_passengers_of_a_destroyed_transport(gear, fate, test, pinned):
    carrier = tank((10, 30), f"transport 10, {gear}", stats="BS3 Front12 Side11 Rear10 HP1")
    game = fray([GUNNER], [carrier, squad("Riders", (30, 40), 2)])
    game.boards("Riders", "Tank")
    told = game.shoots("Gunner", "Tank", rolls=[*fate, *test])
    assert game.unit("Riders").present and ("pinned" in game.condition("Riders")) == pinned
    assert ("against Ld" in told) == bool(test)
    assert [one.title for one in game.state.ground.terrain] == ["Crater"] * (fate == EXPLODED)


def test_a_blast_that_cannot_hit_still_scatters():
    clumsy = squad("Mortar", (10, 10), 1, "mortar", "WS3 BS1 S3 T3 W1 I3 A1 Ld7")
    game = fray([clumsy], [FOES])
    told = game.shoots("Mortar", "With modifiers", "Minus 1 to hit", "Foes", rolls=[1, EAST, 6, 6])
    assert 'scatters 11"' in told


def blown_up(gear, *rolls):
    carrier = tank((10, 30), "transport 10", stats="BS3 Front12 Side11 Rear10 HP1")
    game = fray([GUNNER], [carrier, squad("Riders", (30, 40), 4, gear)])
    game.boards("Riders", "Tank")
    return game.shoots("Gunner", "Tank", rolls=[4, 4, 6, 1, *rolls])


def test_passengers_check_morale_for_their_losses_in_an_explosion():
    assert "Riders lost 1, and held: 1+2" in blown_up("", 6, 1, 1, 1, 1, 1, 2)


def test_fearless_passengers_are_told_that_they_are_not_pinned():
    assert "Riders is Fearless, and cannot be pinned" in blown_up("fearless", 1, 1, 1, 1)

import pytest

from bot.engine.scene import Point
from bot.refusal import Refusal
from bot.tabletop.ground.pieces import stock
from tests.games.battlezones.support import GUARD, MARINE, battle, guards, hero, marines, tank


def shooting(north, south, **table):
    game = battle(north, south, **table)
    game.until_phase("shooting")
    return game


def piece(title, x, y):
    return stock("battlezones")[title].at(Point(x, y))


def test_a_volley_is_one_message_with_every_die():
    game = shooting([marines((10, 10), 3)], [guards((10, 30), 5)])
    game.north.plays("Marines", "Guards", rolls=[3, 2, 6, 3, 5, 5, 4])

    assert game.events[0].text.replace("⟦", "").replace("⟧", "").splitlines() == [
        'Marines shot at Guards (19", open).',
        "Boltgun ×3: hit 3+: 3 2 6 → 2 · wound 3+: 3 5 → 2 · save 5+: 5 4 → 1",
        "Guards: 1 slain, 4 left.",
    ]


def test_targets_come_with_range_cover_and_odds():
    game = shooting([marines((10, 10), 3)], [guards((10, 30), 5), guards((60, 46), name="Far")])

    assert game.north.options("Marines") == {
        "Guards": '19", open, ≈0.9 kills',
        "With modifiers…": "",
        "Hold fire": "",
    }
    with pytest.raises(Refusal, match="Far is out of range"):
        game.north.plays("Marines", "Far")


def test_the_choice_of_target_is_pictured_with_those_that_can_be_shot():
    game = shooting([marines((10, 10), 3)], [guards((10, 30), 5), guards((60, 46), name="Far")])
    [tape] = game.north.field("Marines").sketch().traces.arrows

    assert tape.path == (game.unit("Marines").at, game.unit("Guards").at)


def test_a_shooting_phase_with_no_target_says_so():
    game = battle([marines((10, 10))], [guards((60, 46))])
    game.north.plays("End movement")

    assert "No unit of North has a target" in game.heard


@pytest.mark.parametrize(("y", "shots"), [(23, "×2 (×2 Rapid Fire)"), (23.1, "×1:")])
def test_rapid_fire_doubles_at_half_range(y, shots):
    game = shooting([marines((10, 10))], [guards((10, y), 5)])

    assert f"Boltgun {shots}" in game.north.plays("Marines", "Guards")


def test_a_heavy_weapon_hits_less_well_after_moving():
    game = battle([marines((10, 10), gear="heavy bolter")], [guards((10, 40), 5)])
    game.north.plays("Marines", "1 south")

    assert "hit 4+ (-1 Heavy, moved)" in game.north.plays("Marines", "Guards")


def test_ap_and_cover_change_the_save():
    north, south = [marines((10, 10), gear="heavy bolter")], [guards((10, 30), stats=MARINE)]
    game = shooting(north, south, terrain=[piece("Woods", 10, 30)])
    heard = game.north.plays("Marines", "Guards", rolls=[3, 1, 1, 3, 3])

    assert "save 3+ (-1 AP, +1 cover" in heard
    assert game.unit("Guards").alive


def test_an_invulnerable_save_ignores_ap():
    game = shooting(
        [marines((10, 10), gear="lascannon")], [guards((10, 30), stats=f"{MARINE} Inv4+")]
    )

    assert "invulnerable 4+: 4 → 1" in game.north.plays("Marines", "Guards", rolls=[3, 2, 4])


def test_damage_does_not_spill_over_and_the_wounded_go_first():
    ogres = guards((10, 30), 3, stats="M6 WS3+ BS4+ S5 T5 W3 A3 Ld9 Sv6+")
    game = shooting([marines((10, 10), 2, "lascannon")], [ogres])
    game.north.plays("Marines", "Guards", rolls=[3, 3, 3, 3, 2, 6])

    assert sorted(model.wounds for model in game.unit("Guards").members) == [0, 3, 3]


def test_a_melta_takes_the_better_of_two_dice_at_half_range():
    game = shooting([marines((10, 10), gear="meltagun")], [tank((10, 17))])
    game.north.plays("Marines", "Tank", rolls=[3, 3, 2, 5])

    assert game.wounds("Tank") == 6


def test_a_supercharged_gun_is_fired_only_when_asked_for_and_slays_on_a_1():
    def game():
        return shooting(
            [marines((10, 10), gear="plasma gun"), tank((60, 5))], [guards((10, 30), 5)]
        )

    assert "Supercharged" not in game().north.plays("Marines", "Guards")
    risky = game()
    risky.north.plays("Marines", "Weapon by weapon", "Do not fire it", "Guards", rolls=[1])
    assert not risky.unit("Marines").alive


def test_weapons_can_take_different_targets():
    north = [tank((10, 10), "lascannon, heavy bolter")]
    game = shooting(north, [guards((10, 30), 5), tank((30, 30), name="Foe")])
    heard = game.north.plays("Tank", "Weapon by weapon", "Foe", "Guards")

    assert heard.index("shot at Foe") < heard.index("Lascannon") < heard.index("shot at Guards")


def test_one_model_throws_a_grenade_and_none_fires_a_pistol_beside_its_gun():
    north = [marines((10, 10), 3, "boltgun, bolt pistol, krak grenades")]
    heard = shooting(north, [tank((11, 15))]).north.plays("Marines", "Tank")

    assert "Krak Grenades ×1" in heard and "Boltgun ×4" in heard
    assert "Pistol" not in heard


def test_in_combat_only_pistols_fire_and_nobody_else_shoots_in():
    north = [marines((10, 20), gear="boltgun, bolt pistol"), marines((10, 5), name="Others")]
    game = shooting(north, [guards((10, 21.2), 5)])

    assert "Others" not in game.north.options()
    heard = game.north.plays("Marines", "Guards")
    assert "Bolt Pistol" in heard and "Boltgun" not in heard


def test_a_character_is_a_target_only_when_it_is_nearest():
    game = shooting([marines((10, 10))], [guards((10, 25)), hero((14, 28))])
    with pytest.raises(Refusal, match="not the nearest"):
        game.north.plays("Marines", "Hero")

    game.place("Hero", (14, 20))
    assert "Hero" in game.north.options("Marines")


def test_only_an_indirect_weapon_fires_at_what_it_cannot_see():
    north = [marines((10, 10)), marines((10, 12), gear="mortar", name="Crew")]
    game = shooting(north, [guards((10, 30))], terrain=[piece("Woods", 10, 20)])

    assert list(game.north.options()) == ["Crew", "End shooting"]


def test_modifiers_given_by_hand_are_named_and_last_for_one_volley():
    game = shooting([marines((10, 10))], [guards((10, 30), 5)])
    given = "Minus 1 to hit,Re-roll 1s to wound,In cover"
    heard = game.north.plays("Marines", "With modifiers", given, "Guards", rolls=[4, 1, 3, 4])

    assert "hit 4+ (-1 by hand)" in heard
    assert "wound 3+ (re-roll 1s by hand): 1↻3 → 1" in heard
    assert "save 4+ (+1 cover: by hand): 4 → 1" in heard
    assert not game.state.effects


def test_an_adjusted_modifier_lasts_as_long_as_it_was_given_for():
    game = shooting([marines((10, 10))], [guards((10, 30), 9)])
    game.south.does("adjust", "Guards", "A modifier", "To be hit", "Minus 1", "This turn", "Smoke")

    assert "hit 4+ (-1 Smoke)" in game.north.plays("Marines", "Guards")
    game.until_phase("shooting", round=2)
    assert "Smoke" not in game.north.plays("Marines", "Guards")


def test_a_units_abilities_are_shown_where_they_matter():
    lines = "[Ability] Drill: text=Shoots twice.\n[Ability] Zeal: text=Charges further."
    game = shooting(
        [marines((10, 10), gear="boltgun, drill, zeal", more=lines)], [guards((10, 30))]
    )
    prompt = game.north.field("Marines").prompt

    assert "shoots twice" in prompt.lower() and "Zeal" not in prompt


def test_a_command_re_roll_is_ordered_ahead_and_mends_one_die():
    game = shooting([marines((10, 10), 2)], [guards((10, 30), 5)], cp=1)
    game.north.does("strategy", "Command Re-roll", "Marines", "To hit")

    assert "hit 3+: 1↻5 2 → 1" in game.north.plays("Marines", "Guards", rolls=[1, 2, 5])
    assert game.state.command_points(0) == 0


def test_on_their_own_table_a_target_beyond_range_leaves_the_unit_its_shots():
    game = battle([marines((10, 10))], [guards((10, 30))], mode="own")
    game.until_phase("shooting")

    assert "can fire at Guards at that range" in game.north.plays("Marines", "Guards", 25)
    assert "Boltgun ×1" in game.north.plays("Marines", "Guards", 24, "no")


def test_a_helper_falls_before_the_character_whom_he_serves():
    mek = guards((10, 30), 2)
    mek.lines += f"\n- Mek\n{GUARD.replace('W1', 'W4')}"
    game = shooting([marines((20, 10), 1, "lascannon")], [mek])
    game.place("Guards", (20, 29), (20, 30))

    assert "1 slain, 1 left" in game.north.plays("Marines", "Guards", rolls=[3, 3, 1])


def test_on_their_own_table_the_range_to_a_character_comes_with_his_rule():
    game = battle([marines((10, 10))], [hero((10, 20)), guards((20, 20))], mode="own")
    game.until_phase("shooting")

    assert "must be the nearest enemy" in game.north.field("Marines", "Hero").prompt
    assert "nearest" not in game.north.field("Marines", "Guards").prompt


def test_on_their_own_table_a_pistol_in_combat_needs_no_range():
    game = battle([marines((10, 10), gear="bolt pistol")], [guards((10, 20))], mode="own")
    game.state.table.engage(game.unit("Marines"), game.unit("Guards"))
    game.until_phase("shooting")

    assert "in cover?" in game.north.field("Marines", "Guards").prompt

from functools import partial

import pytest

from bot.compendium.books import load_book
from bot.editions.movement import moves
from bot.engine import deputy
from bot.games.battlezones.core import morale
from bot.games.battlezones.psychic import psykers
from bot.games.battlezones.system import BATTLEZONES
from bot.games.battlezones.zones.empyric.instants import INSTANTS
from bot.games.battlezones.zones.empyric.persistent import PERSISTENT
from bot.tabletop.geometry import apart
from bot.tabletop.movement.marching import is_coherent
from tests.games.battlezones.support import (
    MARINE,
    coven,
    deploying,
    guards,
    hero,
    marines,
    psyker,
    tank,
)

PSYKER, FAR = psyker((10, 10)), tank((60, 46), name="Far")
WARD = "[Power] Ward: warp charge 5, range 12"


def ready(north, south, **table):
    """South's next answer ends deployment, and brings North's first event."""
    game = deploying(north, south, "empyric-storms", **table)
    game.north.plays()
    game.take_places()
    return game


def generate(game, event, *rolls):
    game.south.plays(rolls=[*divmod(event, 10), *rolls])
    return game


def storm(event, north, south=(FAR,), rolls=(), **table):
    return generate(ready(north, south, **table), event, *rolls)


def smite(event, *rolls, y=25):
    game = storm(event, [PSYKER], [tank((10, y))])
    game.until_phase("psychic")
    game.north.plays("Smite", rolls=rolls)
    return game


def shot(event, firer, target, *rolls):
    game = storm(event, [firer], [target])
    game.until_phase("shooting")
    return game.north.plays(firer.name, target.name, rolls=rolls)


def test_every_row_of_the_table_is_applied_as_its_card_says():
    entries = load_book("battlezones").entries
    kinds = dict.fromkeys(PERSISTENT, "Persistent") | dict.fromkeys(INSTANTS, "Instantaneous")
    rows = entries["empyric-storms-table"].table.rows

    assert {row.entry: entries[row.entry].figures["duration"] for row in rows} == kinds
    assert len(kinds) == 36


def test_the_first_die_is_the_tens_and_an_event_lasts_until_its_player_s_next_turn():
    game = storm(63, [tank((10, 5))])
    game.north.plays(rolls=[3, 6])
    assert game.state.conditions() == ("Empyric Storms: Unreality Reigns, Empyric Terror",)

    game.south.plays(rolls=[1, 1])
    assert game.state.conditions() == ("Empyric Storms: Empyric Terror, Psychic Interference",)


def test_an_event_that_is_in_effect_is_rolled_again():
    game = storm(11, [tank((10, 5))])

    assert "in effect, and then rolled 12, Psychic Boon" in game.north.plays(rolls=[1, 1, 1, 2])


def test_the_deck_gives_no_event_twice():
    game = deploying(
        [tank((10, 5))], [FAR], "empyric-storms", settings={"empyric-storms": {"deck": 1}}
    )
    game.script.draws("warp-blast", "warp-blast")
    told = game.until(lambda state: state.round == 2)

    assert told.count(" drew ") == 3 and told.count("drew Warp Blast") == 1


@pytest.mark.parametrize(
    ("event", "stat", "plain", "warp"),
    [
        (25, "M", 7, 9),
        (26, "M", 5, 3),
        (32, "S", 5, 6),
        (33, "T", 5, 6),
        (34, "A", 2, 3),
        (35, "Ld", 9, 10),
        (36, "Ld", 7, 6),
    ],
)
def test_a_characteristic_changes_for_both_sides_and_most_for_the_warp(event, stat, plain, warp):
    south = [marines((10, 40), gear="daemon", name="Daemon"), marines((20, 40), name="Enemy")]
    game = storm(event, [marines((20, 5)), psyker((10, 5), stats=MARINE)], south)

    assert [game.state.stat(m, stat) for m in game.state.standing()] == [plain, warp, warp, plain]


def test_reality_slows_a_daemonic_flyer_by_just_an_inch():
    game = storm(26, [tank((10, 5), "flyer, daemon")])

    assert game.state.stat(game.unit("Tank").living[0], "M") == 11


@pytest.mark.parametrize(
    ("event", "named"),
    [(32, "S +1 Empyric Might"), (33, "T +1 Empyric Resilience"), (34, "×2 (A +1 Empyric Fury)")],
)
def test_a_fight_names_the_event(event, named):
    game = storm(event, [marines((10, 10), gear="")], [guards((10, 11.5))])
    game.until_phase("fight")

    assert named in game.north.plays("Marines", "Guards", rolls=[4])


@pytest.mark.parametrize(
    ("event", "rolls", "told", "psyker_has", "tank_has"),
    [
        (11, [2, 3], "needing 6 (+1 Psychic Interference)", 5, 11),
        (12, [1, 3, 2], "needing 4 (-1 Psychic Boon)", 5, 9),
        (15, [2, 2, 2], "unstoppable (Total Power)", 5, 9),
        (16, [3, 3, 1, 2], "Perils of the Warp (The Denizens Hunger)", 4, 9),
        (46, [1, 2, 3, 4, 2], "1+2 ↻ 3+4 (re-roll failures Empyric Mastery)", 5, 9),
        (52, [1, 1], "spared: The Warp Becalmed", 5, 11),
        (53, [3, 4, 2, 3], "again (×2 Psychic Devastation)", 5, 6),
        (61, [1, 1, 4], "Terrors of the Warp: Psyker suffered 4 mortal wounds (D6)", 1, 11),
        (63, [1, 2, 2], "6+2 (as read under Unreality Reigns)", 5, 9),
    ],
)
def test_an_event_bears_on_a_psychic_test(event, rolls, told, psyker_has, tank_has):
    game = smite(event, *rolls)

    assert told in game.heard
    assert (game.wounds("Psyker"), game.wounds("Tank")) == (psyker_has, tank_has)


def test_total_power_cannot_be_denied_and_mastery_re_rolls_a_denial():
    for event in (15, 46):
        game = storm(event, [PSYKER], [psyker((10, 20), "Witch")])
        game.until_phase("psychic")
        game.north.plays("Smite", rolls=[3, 3])
        assert (game.asked == "bz.deny") == (event == 46)

    assert "Witch denied" in game.south.plays("Witch", rolls=[1, 2, 3, 4])


@pytest.mark.parametrize(("event", "reach"), [(21, 36), (22, 9)])
def test_a_surge_doubles_the_range_of_powers_and_an_ebb_halves_it(event, reach):
    for beyond in (0, 0.1):
        game = storm(event, [psyker((10, 5))], [tank((10, 7 + reach + beyond))])
        game.north.plays()
        assert (game.asked == "bz.cast") == (not beyond)


@pytest.mark.parametrize(
    ("event", "ward", "save"),
    [
        (13, "", "invulnerable 6+ (Inv =6 Empyric Shield)"),
        (13, " Inv4+", "invulnerable 3+ (+1 Empyric Shield)"),
        (14, " Inv4+", "save 6+ (-3 AP, no invulnerable: Null Tide)"),
    ],
)
def test_the_shield_gives_or_betters_an_invulnerable_save_and_the_tide_takes_it(event, ward, save):
    stats = (MARINE if ward else MARINE.replace("Sv3+", "Sv6+")) + ward
    target = marines((10, 20), name="Target", stats=stats)

    assert save in shot(event, marines((10, 5), gear="lascannon"), target, 4, 4)


@pytest.mark.parametrize(
    ("inches", "hit"), [(12, "3+: "), (13, "4+ (-1 Warp Shadows"), (25, "5+ (-2"), (37, "6+ (-3")]
)
def test_warp_shadows_worsen_with_range(inches, hit):
    firer = marines((10, 5), gear="lascannon")

    assert f"hit {hit}" in shot(31, firer, guards((10, 6 + inches)))


@pytest.mark.parametrize(
    ("gear", "face", "dice"), [("", 1, "1↻5"), ("", 2, "2"), (", daemon", 2, "2↻5")]
)
def test_foresight_re_rolls_1s_or_for_the_warp_every_miss(gear, face, dice):
    firer, rolls = marines((10, 5), gear=f"lascannon{gear}"), [face, *[5] * ("↻" in dice)]

    assert f"Empyric Foresight): {dice} →" in shot(42, firer, guards((10, 20)), *rolls)


def test_overwhelming_power_doubles_one_psyker():
    game = storm(51, [marines((10, 5))], [psyker((10, 40))])
    marine, adept = ([game.state.stat(m, s) for s in "STA"] for m in game.state.standing())

    assert (marine, adept) == ([4, 4, 1], [8, 8, 8])


def test_invulnerability_re_rolls_a_psyker_s_saves():
    heard = shot(54, marines((10, 5)), psyker((10, 25)), 4, 4, 2, 5)

    assert "re-roll failures Empyric Invulnerability): 2↻5" in heard


@pytest.mark.parametrize("event", [43, 44, 51, 54, 55, 56, 64])
def test_an_event_for_a_psyker_does_nothing_without_one(event):
    game = storm(event, [marines((10, 5))])

    assert "nothing comes of it" in game.heard and game.waiting == ["North to move"]


def test_apotheosis_teaches_a_character_smite_with_perils_for_any_failure():
    game = storm(23, [hero((10, 10))], [tank((10, 25))])
    game.until_phase("psychic")

    assert "(Psychic Apotheosis)" in game.north.plays("Smite", rolls=[1, 3, 2])
    assert game.wounds("Hero") == 3


def test_a_warp_tunnel_takes_a_free_unit_that_is_no_vehicle_and_counts_as_its_move():
    north = [marines((10, 5), gear="lascannon"), tank((20, 5)), hero((60, 43.8))]
    game = storm(24, north)
    assert [*game.north.options()] == ["Marines", "Nobody"]
    assert 'more than 9" from the enemy' in game.north.field("Marines").prompt

    game.north.plays("Marines", "50,44")
    assert 9 < apart(game.unit("Marines").living, game.unit("Far").living) < 10
    assert "Marines" not in game.north.options()


def test_regeneration_heals_one_wound_and_raises_nobody():
    game = ready([hero((10, 5)), guards((20, 5), 2)], [FAR])
    game.unit("Far").members[0].wounds, game.unit("Guards").models = 4, 1
    generate(game, 41)

    assert [game.wounds(name) for name in ("Hero", "Guards", "Far")] == [5, 1, 5]


def test_feedback_wounds_each_psyker_on_a_4():
    game = storm(43, [PSYKER], [psyker((10, 40), "Witch")], rolls=[3, 4])

    assert (game.wounds("Psyker"), game.wounds("Witch")) == (5, 4)


def test_a_conduit_casts_unopposed_in_the_enemy_s_turn_and_then_suffers_perils():
    game = storm(44, [tank((10, 5))], [psyker((10, 20), gear="Ward", more=WARD)])
    game.south.plays("Smite", rolls=[3, 2])

    assert (game.wounds("Tank"), game.wounds("Psyker")) == (8, 3)


@pytest.mark.parametrize(
    ("gear", "said", "rolls", "models"),
    [("troops", (), [3], 5), ("", ("Yes",), [2], 4), ("", ("No",), [], 3)],
)
def test_resurrection_returns_one_model_or_d3_troops_in_coherency(gear, said, rolls, models):
    game = ready([guards((10, 5), 6, gear)], [FAR])
    game.unit("Guards").models = 2
    game.place("Guards", (40, 20), (41.5, 20))
    generate(game, 45).north.plays("Guards", *said, rolls=rolls)

    assert game.unit("Guards").models == models and is_coherent(game.unit("Guards").living, 2)


@pytest.mark.parametrize(
    ("event", "roll_off", "name", "side"),
    [(55, [2, 5], "Chaos Spawn", 1), (56, [], "Daemon Prince", 0)],
)
def test_a_psyker_who_rolls_his_leadership_is_transformed(event, roll_off, name, side):
    north = [PSYKER, guards((40, 5))]
    assert "resisted" in storm(event, north, rolls=[4, 4]).heard

    game = storm(event, north, rolls=[4, 5, *roll_off])
    game.players[side].plays("Middle")
    assert not game.unit("Psyker").alive and game.unit(name).side == side
    assert apart(game.unit(name).living, game.unit("Psyker").members) <= 6


def test_a_warp_blast_wounds_each_unit_on_a_1():
    game = storm(62, [tank((10, 5))], rolls=[2, 1, 3])

    assert (game.wounds("Tank"), game.wounds("Far")) == (11, 8)


def test_a_stun_takes_one_power_on_a_6():
    two = partial(psyker, gear="Ward", more=WARD)
    game = storm(64, [two((10, 5))], [two((10, 40), "Witch")], rolls=[6, 5])

    assert [len(psykers.known(game.state, unit)) for unit in game.state.on_table()] == [1, 2]


@pytest.mark.parametrize(
    ("event", "name", "models"),
    [
        (event, name, models)
        for event, key, models in ((65, "daemontide", 10), (66, "empyric-breach", 1))
        for name in load_book("battlezones").entries[key].play["summons"]
    ],
)
def test_the_winner_of_a_roll_off_summons_daemons_that_cannot_move(event, name, models):
    game = storm(event, [tank((10, 5))], rolls=[5, 2])
    game.north.plays(name, "52,38")
    daemons = game.unit(name)

    assert (daemons.side, daemons.models) == (0, models) and game.state.has(daemons, "daemon")
    assert apart(daemons.living, game.unit("Far").living) > 9
    assert game.state.sheets[daemons.id].weapons and name not in game.north.options()


def test_on_their_own_table_the_players_can_do_without_models_that_they_lack():
    game = storm(65, [tank((10, 5))], rolls=[5, 2], mode="own")
    game.north.plays("Bloodletters", "Do without")

    assert len(game.state.units) == 2


@pytest.mark.parametrize(
    ("event", "told"), [(24, "Guards was set up"), (45, "regained"), (66, "gained")]
)
def test_the_computer_uses_its_events(event, told, caplog):
    game = ready([guards((10, 5), 3, "troops")], [FAR])
    game.unit("Guards").models, game.state.seats[0].computer = 2, True
    generate(game, event, *[5, 2] * (event == 66))
    game.apply(lambda play: deputy.play_computer(BATTLEZONES, play))

    assert told in game.heard and not caplog.records


def test_overwhelming_power_is_for_the_psyker_and_not_for_his_squad():
    game = storm(51, [coven((10, 5))])
    assert [game.state.stat(model, "A") for model in game.unit("Coven").living] == [2, 1, 1]


def test_feedback_falls_on_the_psyker_of_a_squad_which_then_casts_no_more():
    game = storm(43, [coven((10, 5))], [tank((10, 20))], rolls=[4])
    game.north.plays("End movement")
    assert game.unit("Coven").models == 2 and game.state.phase == "shooting"


def test_mastery_does_not_re_roll_a_double_that_total_power_has_manifested():
    game = storm(15, [tank((10, 25))], [PSYKER])
    game.north.plays(rolls=[4, 6])
    game.until_phase("psychic", side=1)
    assert "unstoppable" in game.south.plays("Smite", rolls=[2, 2])


@pytest.mark.parametrize(
    ("event", "face", "offered"), [(15, 2, False), (52, 6, False), (16, 4, True)]
)
def test_a_re_roll_is_offered_for_a_double_only_if_the_event_makes_it_bad(event, face, offered):
    game = storm(event, [PSYKER], [tank((10, 25))], cp=1)
    game.until_phase("psychic")
    game.north.plays("Smite", rolls=[face, face])
    assert (game.asked == "bz.second-chance") == offered


def test_a_squad_goes_at_its_slowest_and_tests_on_its_best_leadership_as_events_leave_them():
    fast, afraid = (storm(event, [coven((10, 5))]) for event in (25, 36))
    assert moves.speed(fast.state, fast.unit("Coven"))[0] == 7
    assert morale.leadership(afraid.state, afraid.unit("Coven"))[0] == 7


def test_a_building_needs_no_move_or_leadership_and_never_moves():
    bunker = tank((10, 10), "building", "Bunker", "M- WS- BS5+ S- T8 W12 A- Ld- Sv3+")
    game = storm(25, [bunker], [guards((10, 16))])
    assert moves.speed(game.state, game.unit("Bunker"))[0] == 0
    game.north.plays()
    assert game.state.active == 1


def test_total_power_does_not_outlive_the_psyker_of_a_squad():
    game = storm(15, [coven((10, 10))], [tank((10, 20))])
    game.until_phase("psychic")
    game.north.plays("Smite", rolls=[6, 6, 1, 1])
    assert (game.unit("Coven").models, game.wounds("Tank")) == (1, 11)


def test_a_conduit_is_told_that_the_becalmed_warp_spares_him():
    game = storm(52, [tank((10, 5))], [psyker((10, 40))])
    assert "Psyker is spared" in game.north.plays(rolls=[4, 4])


def test_on_their_own_table_a_unit_that_tunnels_out_of_the_dust_escapes_its_surge():
    zones = "wasteland-dust-storm", "empyric-storms"
    game = deploying([marines((10, 5))], [FAR], *zones, mode="own")
    game.until(lambda _: game.asked == "survey")
    game.north.plays("Marines", rolls=[2, 4])
    told = game.north.plays("Marines", "Done") + game.north.plays("It has changed")

    assert "Wholly in the storm: none" in told and "Surge" not in told


def test_the_chance_to_cast_counts_the_doubles_of_total_power():
    game = storm(15, [PSYKER], [tank((10, 25))])
    game.until_phase("psychic")

    assert game.north.options()["Smite by Psyker"] == f"at Tank, 5+, {32 / 36:.0%}"

import pytest

from bot.refusal import Refusal
from tests.games.dark_millennium.measured.gunnery import (
    JAM,
    ONE,
    SPARE,
    THREE,
    TWO,
    fire,
    firer,
    next_shooting,
    shooting,
    target,
)
from tests.games.dark_millennium.measured.support import Troops, piece, table


@pytest.mark.parametrize(
    ("north", "south", "terrain", "needs"),
    [
        (firer(), target(), (), 4),
        (firer(), target(y=23), (), 3),
        (firer(), target(y=23.1), (), 4),
        (firer(), target(), [piece("woods", 30, 25, 6, 6)], 5),
        (firer(), target(), [piece("ruins", 30, 25, 6, 6)], 6),
        (firer(), target(), [piece("wall", 30, 23.5, 6, 0.5)], 6),
        (firer(), target(), [piece("wall", 30, 26.5, 6, 0.5)], 4),
        (firer(), target(traits=("large",)), (), 3),
        (firer(traits=("targeter",)), target(), (), 3),
        (firer(traits=("targeter",)), target(), [piece("crater", 30, 25, 4, 4)], 5),
        (firer(stats={"BS": 9}), target(), (), 2),
    ],
)
def test_the_score_to_hit(north, south, terrain, needs):
    game = shooting(north, south, terrain=terrain)

    assert f"to hit {needs}+: {needs - 1} → no" in fire(game, needs - 1)


@pytest.mark.parametrize(("moved", "needs"), [(9, 4), (10, 5), (20, 5), (21, 6)])
def test_a_fast_target_is_harder_to_hit(moved, needs):
    game = table([firer("lascannon"), SPARE], [target("land-speeder", y=40)])
    game.until_phase("movement", 1).south.plays("Target", f"run {moved} east", "yes")
    game.until_phase("shooting")

    assert f"to hit {needs}+" in fire(game, 1)


@pytest.mark.parametrize(("penalty", "second"), [(0, 4), (1, 5), (2, 6)])
def test_needing_seven_or_more_takes_a_six_and_a_second_roll(penalty, second):
    game = shooting(
        firer(count=3, stats={"BS": 2}),
        target(count=5),
        terrain=[piece("crater", 33, 25, 12, 6)],
    )
    game.state.note_conduct(game.unit("Firer"), to_hit=-penalty)
    fire(game, 5, 6, second - 1, 6, second, 6)

    assert game.unit("Target").models == 4


def test_needing_ten_is_no_shot():
    game = table([firer(stats={"BS": 1}), SPARE], [target()], [piece("crater", 30, 25, 6, 6)])
    game.state.note_conduct(game.unit("Firer"), to_hit=-2)
    game.north.plays("End movement")

    assert "Firer" not in game.north.options()


def test_marines_who_stand_fire_twice_and_those_who_move_once():
    marines = firer("boltgun", troop="space-marine", count=2)
    assert "1 1 1 1 → 0 of 4" in fire(shooting(marines, target()), 1, 1, 1, 1)

    game = table([marines, SPARE], [target()])
    game.north.plays("Firer", "1 south", "Move")
    game.north.plays("End movement")
    assert ": 1 1 → 0 of 2" in fire(game, 1, 1)


@pytest.mark.parametrize("north", [firer("boltgun"), firer("lasgun", troop="space-marine")])
def test_rapid_fire_needs_both_a_marine_and_a_bolter(north):
    assert ": 1 → no" in fire(shooting(north, target()), 1)


@pytest.mark.parametrize(("toughness", "needs"), [(1, 2), (2, 3), (3, 4), (4, 5), (5, 6), (6, 6)])
def test_the_score_to_wound(toughness, needs):
    game = shooting(firer(count=2), target(count=5, stats={"T": toughness}))
    fire(game, 6, 6, needs - 1, needs)

    assert game.unit("Target").models == 4


def test_a_target_four_tougher_is_never_wounded():
    game = shooting(firer(), target(stats={"T": 7}))

    assert "S3 cannot wound T7" in fire(game, 6)


@pytest.mark.parametrize(
    ("weapon", "south", "fails", "saves"),
    [
        ("lasgun", target("space-marine", 5), [3], [4]),
        ("autopistol", target(count=5), [5], [6]),
        ("lascannon", target("terminator", 5, apart=2), [4, 4, 1, 1], [4, 5]),
        ("lascannon", target(count=5, stats={"Field": 4}), [3, 1, 1], [4]),
        ("lasgun", target("space-marine", 5, stats={"Field": 5}), [4, 3], [4, 4]),
    ],
)
def test_saves(weapon, south, fails, saves):
    game = shooting(firer(weapon, count=2), south)
    fire(game, 6, 6, 6, *saves, 6, *fails)

    assert game.unit("Target").models == 4


def test_damage_is_rolled_after_the_save_and_falls_on_one_model():
    game = shooting(firer("lascannon"), target("ogryn", 3, apart=2.5, stats={"W": 3}))
    fire(game, 6, 6, 6, 6)

    assert game.wounds("Target") == [0, 3, 3]


def test_sustained_hits_spread_four_inches_from_the_nearest_and_no_further():
    game = shooting(firer("heavy-stubber"), target(count=6, apart=2.5))
    said = fire(game, 4, THREE, THREE, 3, 3, 3)

    assert "sustained fire: 3 3 → 6 hits" in said
    assert "3 hits found no model left in range and sight" in said
    assert game.wounds("Target") == [0, 0, 0, 1, 1, 1]


@pytest.mark.parametrize(("dice", "silent"), [((JAM, ONE, 1), 1), ((JAM, JAM), 2)])
def test_each_jam_costs_a_shooting_phase_and_the_other_die_counts(dice, silent):
    game = shooting(firer("heavy-stubber"), target(count=5, weapons=()))
    fire(game, 4, *dice)
    ready = ["Firer" in next_shooting(game).north.options() for _ in range(silent + 1)]

    assert ready == [False] * silent + [True]


def test_a_volley_says_that_linked_hits_double_and_that_it_came_to_nothing():
    said = fire(shooting(firer("linked-boltgun"), target()), 6, 1, 1)

    assert said.startswith('Firer fired at Target (14") and wounded nobody.')
    assert "• Each linked hit counts as 2\n• To wound 3+: 1 1" in said


def test_the_choice_of_target_is_pictured():
    game = shooting(firer(), target())
    (tape,) = game.north.field("Firer").sketch().traces.arrows

    assert tape.path == (game.unit("Firer").at, game.unit("Target").at)


def test_a_squads_sustained_fire_is_one_line():
    game = shooting(firer("storm-bolter", count=3), target(count=5))

    assert fire(game, 4, ONE, 4, JAM, 4, TWO, 1, 3, 1).splitlines() == [
        'Firer fired at Target (14").',
        "• Storm bolter (BS3), to hit 4+: 4 4 4 → 3 of 3",
        "• Storm bolter, sustained fire: 1 jam 2 → 3 hits",
        "• Storm bolter jammed, and takes 1 turn to clear",
        "• To wound 3+: 1 3 1 → 1 of 3",
        "💥 Target lost 1: 4 left.",
    ]


@pytest.mark.parametrize(("troop", "fires"), [("guardsman", False), ("terminator", True)])
def test_heavy_weapons_after_a_move(troop, fires):
    game = table([firer("lascannon", troop=troop), SPARE], [target()])
    warned = "heavy weapons cannot fire" in game.north.field("Firer", "1 south").prompt
    game.north.plays("Firer", "1 south", "Move")
    game.north.plays("End movement")

    assert ("Firer" in game.north.options()) == fires != warned


def test_a_unit_fires_once():
    game = shooting(firer(), target())
    fire(game, 1)

    with pytest.raises(Refusal, match="Firer has fired"):
        fire(game, 1)


@pytest.mark.parametrize(
    ("at", "terrain", "why"),
    [
        ((30, 40), (), 'is 29" away, and the longest range is 24"'),
        ((45, 20), (), "is outside the arc of fire"),
        ((22, 26), [piece("woods", 26, 18, 3, 3)], "is out of sight"),
    ],
)
def test_a_target_that_cannot_be_shot_is_refused_with_the_reason(at, terrain, why):
    game = shooting(firer(), target(y=20), Troops("Other", "guardsman", at), terrain=terrain)

    assert list(game.north.options("Firer")) == ["Target"]
    with pytest.raises(Refusal, match=why):
        game.north.plays("Firer", "Other")


def test_vehicles_block_sight_and_troops_do_not():
    for troop, seen in (("rhino", False), ("guardsman", True)):
        game = shooting(firer(), target(), Troops("Screen", troop, (30, 18)))

        assert ("Target" in game.north.options("Firer")) == seen


@pytest.mark.parametrize(("squad_at", "screened"), [(23, True), (27, False), (20, False)])
def test_a_character_is_screened_by_a_nearer_squad_beside_him(squad_at, screened):
    game = shooting(firer(), target(), Troops("Squad", "guardsman", (29, squad_at), 3))

    assert ("Target" not in game.north.options("Firer")) == screened


def test_nobody_shoots_into_or_out_of_hand_to_hand():
    brawler, other = (
        Troops("Brawler", "guardsman", (30, 24)),
        Troops("Other", "guardsman", (26, 28)),
    )
    game = shooting(firer(), target(), other, friends=[brawler])

    with pytest.raises(Refusal, match="Target is in hand-to-hand"):
        fire(game)
    with pytest.raises(Refusal, match="Brawler cannot fire: it is in hand-to-hand"):
        game.north.plays("Brawler", "Other")


@pytest.mark.parametrize(
    ("north", "south", "detail"),
    [
        (firer(count=4), target(count=5), '14", open, ≈1.0 kills'),
        (firer(count=2), target(), '14", open, ≈44% to kill'),
        (firer(), target(stats={"W": 2}), '14", open, ≈25% to wound'),
        (firer(count=2), target(stats={"W": 2}), '14", open, ≈6% to kill'),
        # However many hits it scores, half of the time it misses.
        (firer("assault-cannon"), target(), '14", open, ≈49% to kill'),
        (firer("linked-lascannon"), target("predator"), '12.5", open, ≈14% to kill'),
        (firer("dreadnought-twin-lascannon"), target("predator"), '12.5", open, ≈18% to kill'),
        (firer("linked-lascannon"), target(count=5), '14", open, ≈0.5 kills'),
    ],
)
def test_targets_are_listed_with_range_cover_and_odds(north, south, detail):
    assert shooting(north, south).north.options("Firer")["Target"] == detail


def test_a_squad_can_fire_each_kind_of_weapon_at_its_own_target():
    tank = Troops("Tank", "rhino", (22, 28))
    game = shooting(firer("lasgun", "lascannon", count=2), target(count=5), tank)
    game.north.plays("Firer", "Weapon by weapon", "Do not fire it", "Tank", rolls=[1, 1])

    assert "fired at Tank" in game.said
    assert "Lasgun" not in game.said


def test_crack_shot_waits_for_the_weapon_that_was_named():
    game = shooting(firer("boltgun", "lascannon", troop="predator"), target("predator"))
    game.north.holds_strategy("crack-shot")
    game.north.plays("Firer", "Weapon by weapon", "Target", "Target", "Lascannon", rolls=[6, 1])

    assert game.north.strategy == ["crack-shot"]


def test_the_message_says_how_many_models_had_a_shot():
    game = shooting(firer("lasgun", count=2), target(y=26)).place("Firer", (30, 2), (30, 0.5))

    assert "1 of its 2 models fired" in fire(game, 1)


def test_a_slog_through_woods_makes_no_fast_target():
    game = table([firer("lascannon"), SPARE], [target("termagant")], [piece("woods", 33, 25, 9, 4)])
    game.until_phase("movement", 1).south.plays("Target", "run 12 east", "yes")
    assert 'ran 12"' in game.said
    game.until_phase("shooting")

    assert "(BS3, soft cover -1), to hit" in fire(game, 1)


def test_a_bike_that_its_squadron_left_behind_is_no_fast_target():
    game = table(
        [firer("lascannon"), SPARE], [target("ork-warbike", 2, apart=3, weapons=("boltgun",))]
    )
    game.state.mark(game.unit("Target").members[0], "immobilised")
    game.until_phase("movement", 1).south.plays("Target", "speed 22 east", "yes")
    game.south.plays("End movement")
    game.until_phase("shooting")

    assert "(BS3), to hit" in fire(game, 1)


def test_guns_that_jam_alike_are_told_in_one_line():
    game = shooting(firer("shuriken-catapult", count=2), target())

    assert "takes 1 turn to clear (2 of them)" in fire(game, 6, 6, JAM, JAM)


def test_no_more_kills_are_promised_than_there_are_models_in_range():
    squad = target(count=3, y=33)
    game = table([firer("shuriken-catapult", count=10, at=(24, 11)), SPARE], [squad])
    game.place("Target", (30, 33), (30, 37), (30, 39)).north.plays("End movement")

    assert game.north.options("Firer")["Target"].endswith("≈1.0 kills")


@pytest.mark.parametrize("tough", [target(stats={"T": 8}), target("predator", y=30)])
def test_a_gun_that_cannot_harm_the_target_holds_fire(tough):
    said = fire(shooting(firer("lasgun", "lascannon", troop="rhino"), tough), 1)

    assert "Lascannon" in said and "Lasgun" not in said


def test_a_harmless_gun_can_still_be_fired_weapon_by_weapon():
    game = shooting(firer("lasgun", "lascannon", troop="rhino"), target(stats={"T": 8}))
    game.north.plays("Firer", "Weapon by weapon…", "Target", "Do not fire it", rolls=[1])

    assert "Lasgun" in game.said

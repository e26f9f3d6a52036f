"""Height Advantage and the seven stratagems."""

import pytest

from bot.editions.rules.rule import Case
from bot.refusal import Refusal
from tests.games.battlezones.support import battle, deploying, guards, hero, marines, piece, tank

HOME, ZONE = (30, 20), "industrial-worlds"
GANTRY = piece("Gantry", 60, 5)


def works(north, south, *terrain, phase="shooting", **table):
    game = battle(north, south, ZONE, terrain=[GANTRY, *terrain], cp=3, **table)
    game.until_phase(phase)
    return game


def test_a_table_without_a_structure_is_offered_the_manufactorum():
    game = deploying([marines(HOME)], [guards((30, 40))], ZONE)
    game.north.plays("Manufactorum")

    assert game.state.ground.title == "Manufactorum"


@pytest.mark.parametrize(
    ("theirs", "told"), [("Ruins", "no cover: Height"), ("Gantry", "+1 cover")]
)
def test_shooting_down_from_a_structure_ignores_cover(theirs, told):
    game = works([marines(HOME)], [guards((30, 36))], piece("Gantry", *HOME), piece(theirs, 30, 36))

    assert told in game.north.plays("Marines", "Guards", rolls=[6, 6])


def test_on_their_own_table_the_players_say_who_is_up_high():
    game = battle([marines(HOME)], [guards((30, 36))], ZONE, mode="own")
    game.until(lambda _: game.asked == "survey")
    game.north.plays("Marines")
    game.until_phase("shooting")

    assert "no cover: Height" in game.north.plays("Marines", "Guards", 20, "yes", rolls=[6, 6])


@pytest.mark.parametrize(("hooks", "y"), [(False, 23), (True, 26)])
def test_grappling_hooks_make_climbing_free(hooks, y):
    game = works([marines(HOME)], [guards((60, 44))], piece("Gantry", 30, 25), phase="movement")
    if hooks:
        game.north.does("strategy", "Grappling Hooks", "Marines")
    game.north.plays("Marines", "6 south")

    assert game.unit("Marines").at.y == y


def test_long_bomb_doubles_a_grenades_range_from_above():
    game = works([marines(HOME, gear="frag grenades")], [guards((30, 31))], piece("Gantry", *HOME))
    offer = game.north.field()
    assert "can reach a target only with" in offer.prompt
    assert [option.label for option in offer.offered] == ["Long Bomb (1 CP)", "Not now"]
    assert "Marines: grenades thrown from above have range ×2" in game.north.plays("Long Bomb")

    assert "(Long Bomb) ×" in game.north.plays("Marines", "Guards")


def test_a_power_core_deals_mortal_wounds_on_one_hit_roll():
    north = [marines(HOME, gear="frag grenades")]
    game = works(north, [tank((30, 26))], piece("Plasma Conduit", 30, 18.5))
    game.north.does("strategy", "Overload Power Core", "Marines")
    game.north.plays("Marines", "Tank", rolls=[3, 3])

    assert game.wounds("Tank") == 8


def test_plasma_feed_needs_a_conduit_and_adds_strength_and_damage():
    north = [marines(HOME, gear="plasma gun")]
    game = works(north, [tank((30, 40))], piece("Plasma Conduit", 30, 18.5))
    game.north.does("strategy", "Plasma Feed", "Marines")

    assert "wound 3+ (S +1 Plasma Feed)" in game.north.plays("Marines", "Tank", rolls=[6, 3, 1])
    assert game.wounds("Tank") == 9
    with pytest.raises(Refusal, match="No unit of yours"):
        works(north, [tank((30, 40))]).north.does("strategy", "Plasma Feed")


def test_siphon_promethium_is_offered_before_overwatch():
    south = [marines((30, 32), gear="flamer")]
    game = works([tank(HOME)], south, piece("Fuel Pipes", 30, 33.5), phase="charge")
    game.north.plays("Tank", "Marines")
    told = game.south.plays("yes")

    assert "fired Overwatch" in told
    assert "+1 Siphon Promethium" in told


def test_a_supercharged_obliterator_fires_once_more():
    gun = "Weapon Plasma obliterator: range 72, heavy 1, S8"
    game = works(
        [tank(HOME, "plasma obliterator", more=gun)],
        [tank((30, 44), name="Foe")],
        piece("Reactor", 24, 20),
    )
    game.north.plays("Tank", "Foe", rolls=[1])
    game.north.plays("yes")

    assert "Plasma Obliterator ×1" in game.north.plays("Tank", "Foe", rolls=[1])
    assert game.state.phase != "shooting"


@pytest.mark.parametrize("pipes", [[(36, 20), (44, 20)], [(36, 20)]])
def test_power_supply_needs_an_unbroken_pipe(pipes):
    north = [tank(HOME, name="Void Shield Generator"), guards((30, 24))]
    terrain = [piece("Reactor", 50.5, 20), *(piece("Fuel Pipes", *at) for at in pipes)]
    game = battle(north, [marines((30, 44))], ZONE, terrain=[GANTRY, *terrain], cp=3)
    if not pipes[1:]:
        assert game.waiting == ["North to move"]
        return
    game.north.plays("Not now")
    assert "Power Supply" not in game.north.options(ticket="strategy")
    game.until(lambda state: state.active == 1)
    game.north.plays("Power Supply")

    assert game.state.modifiers("Inv", Case(game.unit("Guards"), kind="shot")).on(7) == 4


def test_grappling_hooks_come_before_any_unit_moves():
    game = works([marines(HOME), guards((10, 10))], [tank((60, 44))], phase="movement")
    game.north.plays("Guards", "3 south")
    with pytest.raises(Refusal, match="before any unit moves"):
        game.north.does("strategy", "Grappling Hooks")


def test_a_power_core_can_be_thrown_in_overwatch():
    south = [marines((30, 27), gear="frag grenades")]
    game = works([tank(HOME)], south, piece("Plasma Conduit", 30, 28.5), phase="charge")
    game.north.plays("Tank", "Marines")
    game.south.plays("yes", rolls=[6, 3])
    assert game.wounds("Tank") == 8


@pytest.mark.parametrize(("y", "offered"), [(28, False), (35, True), (40, False)])
def test_siphon_promethium_is_offered_to_a_unit_that_has_no_target_without_it(y, offered):
    north, pipes = [marines(HOME, gear="flamer")], piece("Fuel Pipes", 30, 18.5)
    game = works(north, [guards((30, y))], pipes, phase="movement")
    game.north.plays("End movement")
    assert (game.waiting == ["North to decide on Siphon Promethium"]) == offered


def test_one_power_core_is_thrown_at_one_charger():
    north = [tank(HOME), tank((35, 22), name="Second")]
    south = [marines((30, 27), gear="frag grenades")]
    game = works(north, south, piece("Plasma Conduit", 30, 28.5), phase="charge")
    game.north.plays("Tank", "Marines")
    game.south.plays("yes", rolls=[6, 3, 1, 1])
    game.until(lambda _: game.asked == "ed.declare-charge")
    assert "Frag Grenades ×" in game.north.plays("Second", "Marines")


def test_the_empyric_shield_betters_the_save_of_a_power_supply():
    north = [tank(HOME, name="Void Shield Generator"), guards((30, 24))]
    terrain = [GANTRY, piece("Reactor", 24, 20)]
    game = battle(north, [marines((30, 44))], ZONE, "empyric-storms", terrain=terrain, cp=2)
    game.north.plays("Power Supply", rolls=[1, 3])
    case = Case(unit := game.unit("Guards"), model=unit.living[0], kind="shot")
    assert game.state.modifiers("invulnerable", case).bonus == 1


def test_a_power_core_is_not_offered_against_a_charger_beyond_its_range():
    south = [marines((30, 32), gear="frag grenades")]
    game = works([tank(HOME)], south, piece("Plasma Conduit", 30, 33.5), phase="charge")
    assert "the charge failed" in game.north.plays("Tank", "Marines", rolls=[1, 1])


@pytest.mark.parametrize(("pace", "y"), [("fell back", 40), ("advanced", 40), ("", 46)])
def test_plasma_feed_is_refused_to_a_unit_that_could_fire_no_plasma(pace, y):
    north = [marines(HOME, gear="plasma gun"), tank((50, 20), "lascannon")]
    game = works(north, [guards((30, y))], piece("Plasma Conduit", 30, 18.5))
    game.state.note(game.unit("Marines"), pace=pace)
    with pytest.raises(Refusal, match="No unit of yours"):
        game.north.does("strategy", "Plasma Feed")


@pytest.mark.parametrize(
    ("troops", "fired"),
    [
        (hero(HOME, "frag grenades, meltagun"), ["Power core"]),
        (marines(HOME, 3, "frag grenades, 1 plasma gun"), ["Power core", "Plasma Gun"]),
    ],
)
def test_a_power_core_that_is_paid_for_is_thrown_and_by_the_plainest_model(troops, fired):
    game = works([troops], [tank((30, 25))], piece("Plasma Conduit", 31, 18.5))
    game.north.does("strategy", "Overload Power Core", troops.name)
    told = game.north.plays(troops.name, "Tank")
    assert all(f"{weapon} ×" in told for weapon in fired)


def test_against_a_brood_only_the_unit_that_it_charges_can_siphon_promethium():
    north = [marines(HOME, gear="flamer"), marines((10, 10), gear="flamer", name="Others")]
    game = battle(north, [tank((60, 44))], ZONE, "genestealer-infestation", cp=1, mode="own")
    game.north.plays("Marines", "Move")
    game.until(lambda _: game.asked == "bz.stirred-blips")
    game.north.plays("1")
    game.north.plays("Marines", 5)
    assert game.north.field("yes") is None
    assert "Marines: flame weapons" in game.north.plays("yes")


def test_on_their_own_table_those_who_are_up_high_stay_there_by_default():
    game = battle([marines(HOME)], [guards((30, 36))], ZONE, mode="own")
    game.until(lambda _: game.asked == "survey")
    game.north.plays("Marines")
    game.until(lambda _: game.asked == "survey")

    assert "nothing has changed" in game.awaited.plays()
    assert list(game.state.surveyed.values()) == [[game.unit("Marines").id]]


def test_an_obliterator_with_no_target_left_is_not_offered_a_second_shot():
    gun = "Weapon Plasma obliterator: range 30, heavy 1, S8"
    south = [guards((HOME[0], HOME[1] + 14)), tank((70, 46), name="Far")]
    game = works([tank(HOME, "plasma obliterator", more=gun)], south, piece("Reactor", 24, 20))
    game.until_phase("shooting")
    game.north.plays("Tank", "Guards", rolls=[6, 6, 1])

    assert game.waiting == ["South to move"]

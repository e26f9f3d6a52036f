import pytest

from bot.refusal import Refusal
from tests.games.dark_millennium.measured.powers.support import (
    cultists,
    lord,
    marines,
    on_the_table,
    psyker_of,
    ready,
    rhino,
    rival,
)
from tests.games.dark_millennium.measured.support import Troops, piece
from tests.games.dark_millennium.support import FORCE
from tests.games.dark_millennium.tactics.support import computer_plays


def guardians(at=(34, 10), count=1, **more):
    return Troops("Guardians", "eldar-guardian", at, count, **more)


def test_doom_makes_every_hit_wound_and_doubles_the_wounds():
    game = ready("doom", lord((34, 20)), friends=[guardians(weapons=("lasgun",))])
    game.casts("doom", "Lord").shoots("Guardians", "Lord", [6, 1])

    assert game.wounds("Lord") == [1]


def test_doom_doubles_only_what_a_psychic_shield_lets_through():
    shielded = rival("psychic-shield", stats={"W": 4})
    game = ready("doom", shielded, friends=[guardians(weapons=("lascannon",))], south=[FORCE])
    game.casts("doom", "Rival").south.allows()
    game.casts("psychic-shield", by=game.south).north.allows()

    assert game.shoots("Guardians", "Rival", [6, 1, 2, 3, 3, 2]).wounds("Rival") == [2]


def test_doom_spares_vehicles_outlasts_the_farseer_and_ends_with_its_victim():
    game = ready("doom", lord(), rhino((40, 20)), friends=[guardians()])
    assert game.targets("doom") == ["Lord"]

    assert game.casts("doom", "Lord").loses("Caster").in_play == ["doom"]
    assert game.loses("Lord").in_play == []


def test_battle_fate_adds_one_to_hit_until_the_next_psychic_phase():
    game = ready("battle-fate", cultists((34, 30)), friends=[guardians(weapons=("lasgun",))])
    game.next_phase().casts("battle-fate", "Guardians").shoots("Guardians", "Cultists", [3, 4])

    assert game.left("Cultists") == 0
    assert game.psychic_phase().in_play == []


def test_battle_fate_on_a_transport_includes_its_passengers():
    friends = [guardians(weapons=("lasgun",)), Troops("Carrier", "rhino", (34, 14), weapons=())]
    game = on_the_table([psyker_of("battle-fate"), *friends], [cultists((34, 30))], (), "eldar")
    game.north.plays("Guardians", "Embark on Carrier", "Embark")
    game.psychic_phase().next_phase().casts("battle-fate", "Carrier")
    game.moves("Guardians", "South").shoots("Guardians", "Cultists", [2])

    assert "Battle Fate +1" in game.said


def test_battle_fate_adds_one_to_the_combat_score():
    game = ready(
        "battle-fate", cultists(weapons=(), stats={"WS": 3, "I": 9}), friends=[guardians()]
    )
    game.casts("battle-fate", "Guardians").melee("Cultists", (34, 11), [3, 3, 6])

    assert (game.left("Guardians"), game.left("Cultists")) == (1, 0)


def test_mind_war_wounds_on_sixes_with_no_armour_and_a_die_for_each_force():
    game = ready("mind-war", lord((30, 46)))
    game.casts("mind-war", "force+force", "Lord", rolls=[6, 5, 6, 1, 1, 1])

    assert game.wounds("Lord") == [1]


def test_mind_war_rolls_fewer_dice_against_a_crewman():
    game = ready("mind-war", rhino()).casts("mind-war", "force", "Rhino", rolls=[1, 1, 6])

    assert game.left("Rhino") == 0


@pytest.mark.parametrize(("rolls", "wounds"), [([6, 6, 1, 1, 1], 2), ([6, 6, 6, 1, 1, 1], 1)])
def test_mind_war_strips_a_psykers_powers_before_it_wounds(rolls, wounds):
    game = ready("mind-war", rival()).casts("mind-war", "force", "Rival", rolls=rolls)

    assert (game.powers("Rival"), game.wounds("Rival")) == ([], [wounds])


@pytest.mark.parametrize(
    ("troop", "x", "save", "wounds"),
    [("eldar-guardian", 39, 4, 1), ("eldar-guardian", 39.1, 4, 0), ("wraithguard", 39, 3, 1)],
)
def test_fortune_adds_two_to_the_saves_of_living_eldar_within_eight_inches(troop, x, save, wounds):
    game = ready("fortune", marines((50, 20)), friends=[Troops("Kin", troop, (x, 10))])

    assert game.casts("fortune").shoots("Marines", "Kin", [6, 6, save]).wounds("Kin") == [wounds]


def test_executioner_fights_one_model_for_each_force_without_moving_the_caster():
    game = ready("executioner", cultists(count=3, weapons=()))
    game.casts("executioner", "force+force", "Cultists", "1", rolls=[2, 2, 2, 2, 6] * 2)

    assert game.wounds("Cultists") == [0, 0, 1]
    assert game.spots("Caster") == [(30, 10)]


def test_executioner_ends_harmlessly_at_its_first_defeat():
    game = ready("executioner", cultists(count=2, weapons=(), stats={"WS": 9}))
    game.casts("executioner", "force+force", "Cultists", "1", rolls=[2, 2, 2, 5])

    assert (game.wounds("Caster"), game.left("Cultists")) == ([4], 2)


def test_guide_scores_one_sure_hit_at_double_range():
    game = ready("guide", cultists((34, 46), 2), friends=[guardians()])
    game.casts("guide", "force", "Guardians").north.plays("Shoot Cultists", rolls=[3])

    assert game.left("Cultists") == 1


def test_guide_is_not_wasted_on_a_model_with_nothing_to_shoot_at():
    game = ready("guide", cultists((70, 40)), friends=[guardians(weapons=())])

    assert "Guide" not in game.north.options()


def test_guide_is_offered_for_a_heavy_weapon_only_at_two_force():
    game = ready("guide", cultists(), friends=[guardians(weapons=("lascannon",))])

    assert game.targets("guide", "1 Force") == ["Caster"]
    assert "Shoot Cultists" in game.casts("guide", "2 Force", "Guardians").north.options()


def test_guide_costs_two_force_when_only_a_heavy_weapon_has_a_target():
    game = ready("guide", cultists(), friends=[guardians(weapons=("lascannon",))], weapons=())
    assert game.north.options()["Guide"] == "2 Force"

    with pytest.raises(Refusal, match="Guide needs 2 Force"):
        game.hands([FORCE]).north.plays("Guide")


def test_eldritch_storm_flings_models_to_its_edge_and_pins_them():
    game = ready("eldritch-storm", marines((31, 20))).casts(
        "eldritch-storm", "10 south", rolls=[1, 180]
    )
    [(x, y)] = game.spots("Marines")

    assert (x, y) == pytest.approx((31, 23.5), abs=0.3)
    with pytest.raises(Refusal, match="pinned"):
        game.moves("Marines", "4 south")
    assert game.psychic_phase().marks("Marines") == []


def test_eldritch_storm_strikes_on_a_hit_and_sends_vehicles_out_of_control():
    game = ready("eldritch-storm", cultists((28.5, 20)), rhino((33, 20)))
    game.casts("eldritch-storm", "10 south", rolls=[6, 270, 4])

    assert (game.left("Cultists"), game.marks("Rhino")) == (0, ["swerving"])


def test_eldritch_storm_blocks_sight_and_movement():
    game = ready("eldritch-storm", marines((30, 24))).casts("eldritch-storm", "10 south")
    assert not game.can_shoot("Marines")

    [(x, y)] = game.psychic_phase().moves("Marines", "4 north").spots("Marines")
    assert (x - 30) ** 2 + (y - 20) ** 2 > 3**2


@pytest.mark.parametrize(("rolls", "left"), [([4], 1), ([5, 2], 0)])
def test_destructor_allows_a_dodge_on_initiative_but_no_armour(rolls, left):
    game = ready("destructor", marines((30, 17))).casts("destructor", "Marines", rolls=rolls)

    assert game.left("Marines") == left


def test_destructor_sweeps_on_each_phase_until_it_leaves_the_table():
    game = ready("destructor", cultists((30, 30))).casts("destructor", "Cultists")

    assert game.next_phase(6, 2).left("Cultists") == 0
    assert game.next_phase().in_play == ["destructor"]
    assert game.next_phase().in_play == []


def test_destructor_hits_a_model_that_walks_into_it():
    game = ready("destructor", cultists((34, 18))).casts("destructor", "5 south")

    assert game.moves("Cultists", "4 west", [6, 2]).left("Cultists") == 0


def test_a_preview_warns_of_walking_into_the_destructor():
    game = ready("destructor", cultists((34, 18))).casts("destructor", "5 south")
    south = game.until_phase("movement", 1).south

    assert "run into" in south.field("Cultists", "4 west").prompt
    assert "run into" not in south.field("Cultists", "4 east").prompt


def test_a_target_out_of_range_is_refused_with_its_distance():
    game = ready("executioner", marines((30, 17)), cultists((30, 30)))

    with pytest.raises(Refusal, match='Cultists is 19" away, and Executioner reaches 18"'):
        game.north.plays("Executioner", "1 Force", "Cultists")


def test_aiming_the_destructor_says_who_is_out_of_its_reach():
    aiming = ready("destructor", marines((30, 17)), cultists((30, 30))).north.field("Destructor")

    assert 'It reaches 10".' in aiming.prompt
    assert [option.detail for option in aiming.offered[:2]] == ['6"', '19", out of reach']


def test_destructor_is_stopped_by_a_building():
    game = ready("destructor", cultists((30, 30)), terrain=[piece("building", 30, 25, 8, 3)])

    assert game.casts("destructor", "Cultists").next_phase().in_play == []
    assert game.left("Cultists") == 1


def test_destructor_hits_a_dreadnought_with_no_dodge_and_goes_out():
    game = ready("destructor", Troops("Dread", "space-marine-dreadnought", (30, 17)))
    game.casts("destructor", "Dread", rolls=[1, 6, 12, 4, 1, 1])

    assert (game.marks("Dread"), game.in_play) == (["immobilised"], [])


def test_neither_guide_nor_executioner_works_on_a_vehicle():
    walker = Troops("Walker", "eldar-war-walker", (34, 10))
    game = ready("guide executioner", rhino(), cultists((32, 20)), friends=[walker])

    assert game.targets("guide", "2 Force") == ["Caster"]
    assert game.targets("executioner", "2 Force") == ["Cultists"]


def fortified(power, *foes):
    game = ready(power, rival("mental-fortress"), *foes, south=[FORCE])
    game.north.passes()
    game.casts("mental-fortress", by=game.south).north.allows()
    return game


@pytest.mark.parametrize(("save", "doomed"), [(4, True), (5, False)])
def test_a_ward_saves_against_doom(save, doomed):
    game = fortified("doom").casts("doom", "Rival", rolls=[save])

    assert ("doom" in game.in_play) == doomed


def test_no_ward_covers_a_crewman_against_mind_war():
    game = fortified("mind-war", rhino((35, 20)))
    game.casts("mind-war", "1 Force", "Rhino", rolls=[6, 1, 1])

    assert game.left("Rhino") == 0


@pytest.mark.parametrize(
    ("answer", "rolls", "left"), [("Malfunction", [1], 1), ("Let this unit fire", [6, 1, 1], 0)]
)
def test_a_guided_heavy_weapon_can_malfunction(answer, rolls, left):
    game = ready("guide", cultists(), friends=[guardians(weapons=("lascannon",))])
    game.south.holds_strategy("malfunction")
    game.casts("guide", "2 Force", "Guardians").north.plays("Shoot Cultists")
    game.south.plays(answer, rolls=rolls)

    assert game.left("Cultists") == left


def test_guide_does_not_make_a_broken_model_shoot():
    game = ready("guide", cultists(), friends=[guardians()])
    game.north.does("adjust", "Guardians", "Broken")

    assert game.targets("guide", "1 Force") == ["Caster"]


def test_a_guided_blast_is_not_laid_on_friends():
    friends = [guardians(weapons=("frag-missile",)), marines((31.5, 20))]
    game = ready("guide", cultists(), friends=friends)

    assert "Shoot Cultists" not in game.casts("guide", "2 Force", "Guardians").north.options()


def test_a_shot_is_lost_if_its_target_leaves_while_the_enemy_decides():
    game = ready("guide", cultists(), friends=[guardians(weapons=("lascannon",))])
    game.south.holds_strategy("malfunction")
    game.casts("guide", "2 Force", "Guardians").north.plays("Shoot Cultists")
    game.south.does("adjust", "Cultists", "Off the table")
    game.south.plays("Let this unit fire", rolls=[])

    assert "Guardians no longer had a shot." in game.north.heard


def test_a_power_misses_a_model_that_leaves_while_the_enemy_decides():
    game = ready("executioner", cultists(), south=[FORCE])
    game.casts("executioner", "1 Force", "Cultists")
    game.south.does("adjust", "Cultists", "Off the table")
    game.south.allows(rolls=[])

    assert "It met nothing that it could harm" in game.north.heard


def test_a_daemon_finds_no_caster_who_has_died_meanwhile():
    game = ready("doom", cultists(), rival(), south=["daemonic-attack"]).casts("doom", "Cultists")
    game.south.does("adjust", "Caster", "Models left", "0")
    game.south.plays("Daemonic Attack", rolls=[])

    assert "Doom was nullified" in game.north.heard


def test_the_computer_guides_a_heavy_weapon():
    game = ready("guide", cultists(), friends=[guardians(weapons=("lascannon",))], weapons=())
    game.teach("Caster", ["guide"])
    computer_plays(game, game.north)

    assert "cast Guide on Guardian" in game.north.heard

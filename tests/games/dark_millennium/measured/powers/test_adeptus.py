import pytest

from bot.refusal import Refusal
from tests.games.dark_millennium.measured.powers.support import (
    PLENTY,
    cultists,
    lord,
    marines,
    ready,
    rhino,
    rival,
)
from tests.games.dark_millennium.measured.support import Troops, piece


def test_scan_finds_the_hidden_in_range():
    game = ready("scan", cultists((30, 46)), cultists((45, 46), name="Far"))
    game.unit("Cultists").hidden = game.unit("Far").hidden = True
    game.casts("scan")

    assert (game.unit("Cultists").hidden, game.unit("Far").hidden) == (False, True)


@pytest.mark.parametrize(("at", "seen"), [((30, 46), True), ((45, 46), False)])
def test_scan_shows_its_caster_alone_the_cards_of_a_psyker_in_range(at, seen):
    game = ready("scan", rival("smite", at=at, mastery=1), south=["reflection"]).casts("scan")
    game.south.allows()

    assert ("Reflection" in game.north.heard, "knows Smite" in game.north.heard) == (seen, seen)
    assert "Reflection" not in game.said and "Smite" not in game.south.heard


def test_displacement_moves_a_squad_anywhere_on_the_table_but_no_vehicle():
    game = ready("displacement", friends=[marines((60, 5), 3), rhino((20, 5))])
    assert game.targets("displacement") == ["Caster", "Marines"]

    game.casts("displacement", "Marines", "all", rolls=[3, 3, 3]).north.plays("20 south", "Move")
    assert game.spots("Marines") == [(60, 14), (61.5, 14), (63, 14)]


def test_displacement_can_take_one_model_of_a_squad_into_combat():
    game = ready("displacement", cultists(), friends=[marines((30, 14), 2)])
    game.casts("displacement", "Marines", "2", rolls=[3, 3, 3])
    assert "Displacement on Chaos Marine of Marines" in game.said
    game.north.plays("Into combat with Cultists", "Move")

    assert game.spots("Marines")[0] == (30, 14)
    assert game.marks("Marines") == ["astray", "charging"]


def test_gate_carries_troops_of_either_side_from_one_end_to_the_other():
    game = ready("gate", cultists((30, 28))).casts("gate", "16 south", "8 north")

    assert game.moves("Cultists", "27 north").spots("Cultists") == [(30, 1)]


def test_gate_is_too_small_for_a_vehicle_and_blocks_sight():
    game = ready("gate", marines((30, 30)), rhino((34, 28))).casts("gate", "16 south", "8 north")

    assert game.moves("Rhino", "27 north").spots("Rhino") == [(34, 10)]
    assert not game.can_shoot("Marines")


def test_gate_ends_are_not_in_one_place():
    with pytest.raises(Refusal, match="first end is there"):
        ready("gate").casts("gate", "5 south", "5 south")


def test_gate_ends_must_both_be_in_range():
    with pytest.raises(Refusal, match='reaches 18"'):
        ready("gate").casts("gate", "5 south", "20 east")


def test_hellfire_hits_all_that_it_touches_and_blocks_sight():
    game = ready("hellfire", cultists((30, 20), 3), marines((30, 28)))
    game.casts("hellfire", "10 south", rolls=[3, 2])

    assert game.wounds("Cultists") == [0, 1, 1]
    assert not game.can_shoot("Marines")


def test_hellfire_hits_a_model_that_walks_through_it():
    game = ready("hellfire", cultists((30, 23))).casts("hellfire", "10 south")

    assert game.moves("Cultists", "4 north", [3]).left("Cultists") == 0


def test_hellfire_does_not_hit_again_a_model_that_walks_out():
    game = ready("hellfire", cultists()).casts("hellfire", "Cultists", rolls=[1])

    assert game.moves("Cultists", "4 south").left("Cultists") == 1


def test_hellfire_hits_a_model_that_is_displaced_into_it():
    game = ready("hellfire displacement", friends=[cultists((40, 20))])
    game.casts("hellfire", "10 south").casts("displacement", "Cultists", rolls=[6] * 3)
    game.north.plays("10 west", "Move", rolls=[3])

    assert game.left("Cultists") == 0


def test_hellfire_need_not_be_left_and_moves_when_cast_again():
    assert ready("hellfire").casts("hellfire", "10 south", "brief").in_play == []

    game = ready("hellfire").casts("hellfire", "10 south").next_phase().casts("hellfire", "9 east")
    assert [one.area.at for one in game.state.in_play] == [(39, 10)]


def test_hellfire_rolls_for_each_location_of_a_vehicle():
    game = ready("hellfire", rhino()).casts("hellfire", "Rhino", rolls=[3, 3, 4, 6, 6, 5])

    assert game.marks("Rhino") == ["immobilised"]


def test_assail_moves_and_turns_any_one_model():
    game = ready("assail", cultists(count=3)).casts("assail", "Cultists", "3")
    game.north.plays("9 south facing east", "Move")

    assert game.spots("Cultists") == [(30, 20), (31.5, 20), (33, 26)]
    assert game.unit("Cultists").members[2].facing == 90


def test_assail_can_push_a_model_into_flames():
    game = ready("assail hellfire", cultists((36, 20))).casts("hellfire", "10 south")
    game.casts("assail", "Cultists").north.plays("Towards the Hellfire", "Move", rolls=[3])

    assert game.left("Cultists") == 0


def test_assail_knocks_a_model_off_overwatch():
    game = ready("assail", marines())
    game.until_move(1).south.plays("Marines", "Overwatch")
    game.psychic_phase(PLENTY, side=1).casts("assail", "Marines").north.plays("Stay")

    assert not game.state.conduct(game.unit("Marines")).overwatch


@pytest.mark.parametrize(("roll", "marks"), [(3, []), (4, ["swerving"])])
def test_assail_can_send_a_moving_vehicle_out_of_control(roll, marks):
    game = ready("assail", rhino()).moves("Rhino", "4 east").psychic_phase(PLENTY, side=1)

    assert game.casts("assail", "Rhino", rolls=[roll]).marks("Rhino") == marks


@pytest.mark.parametrize(("roll", "wounds"), [(4, 3), (5, 0)])
def test_carmine_assassin_kills_unless_the_roll_is_under_toughness(roll, wounds):
    game = ready("carmine-assassin", lord(), terrain=[piece("building", 30, 14, 20, 3)])

    assert game.casts("carmine-assassin", "Lord", rolls=[roll]).wounds("Lord") == [wounds]


def test_carmine_assassin_picks_any_model_within_eighteen_inches():
    game = ready("carmine-assassin", cultists((30, 28.5), 5))
    assert len(game.targets("carmine-assassin", "Cultists")) == 3

    game.casts("carmine-assassin", "Cultists", "2", rolls=[3])
    assert game.wounds("Cultists") == [1, 0, 1, 1, 1]


@pytest.mark.parametrize(("rolls", "left"), [([6, 3], 1), ([6, 4], 0)])
def test_carmine_assassin_gives_an_enclosed_crewman_two_dice(rolls, left):
    game = ready("carmine-assassin", rhino()).casts("carmine-assassin", "Rhino", rolls=rolls)

    assert game.left("Rhino") == left


def test_lightning_arc_jumps_from_kill_to_kill_up_to_six():
    game = ready("lightning-arc", cultists(count=8))

    assert game.casts("lightning-arc", "Cultists", "1", rolls=[2, 1] * 6).left("Cultists") == 2


def test_lightning_arc_stops_at_a_survivor_or_a_gap_of_over_six_inches():
    game = ready("lightning-arc", cultists(count=3))
    assert game.casts("lightning-arc", "Cultists", "1", rolls=[2, 1, 1]).left("Cultists") == 2

    game = ready("lightning-arc", cultists(count=2, apart=7.1))
    assert game.casts("lightning-arc", "Cultists", "1", rolls=[2, 1]).left("Cultists") == 1


def test_lightning_arc_asks_where_to_jump_when_there_is_a_choice():
    game = ready("lightning-arc", cultists(count=2), lord((26, 22)))
    game.casts("lightning-arc", "Cultists", "1", rolls=[2, 1]).north.plays("Lord", rolls=[3, 5, 2])

    assert (game.left("Cultists"), game.wounds("Lord")) == (1, [1])


def test_lightning_arc_pierces_armour_and_goes_on_to_another_location():
    game = ready("lightning-arc", rhino())
    game.casts("lightning-arc", "Rhino", rolls=[1, 1, 1, 7, 5, 3, 6, 4, 5])

    assert "6+D3+D6+D12 = 15" in game.said
    assert game.left("Rhino") == 0


def test_machine_curse_stops_guns_until_they_leave_it():
    game = ready("machine-curse", marines()).casts("machine-curse", "Marines")
    assert not game.can_shoot("Marines")

    game = ready("machine-curse", marines()).casts("machine-curse", "Marines")
    assert game.moves("Marines", "4 east").can_shoot("Marines")


@pytest.mark.parametrize(
    "troop", ["rhino", "terminator", "space-marine-dreadnought", "rapier-and-crew"]
)
def test_machine_curse_stops_machines_moving(troop):
    game = ready("machine-curse", Troops("Machine", troop, (30, 20)))
    game.casts("machine-curse", "Machine")

    with pytest.raises(Refusal, match="cursed"):
        game.moves("Machine", "4 east")


def test_machine_curse_does_not_hold_a_monster_that_saves_as_a_terminator():
    game = ready("machine-curse", Troops("Beast", "carnifex", (30, 20)))
    game.casts("machine-curse", "Beast")

    assert game.moves("Beast", "4 east").spots("Beast") == [(34, 20)]


def test_a_model_flung_from_its_squad_cannot_charge_until_it_is_back():
    game = ready("assail", cultists((30, 22), count=3)).casts("assail", "Cultists", "1")
    game.north.plays("6 north", "Move")

    with pytest.raises(Refusal, match='a charge of 8" falls short'):
        game.until_move(1).south.plays("Cultists", "charge Caster")
    game.south.plays("Cultists", "run 3 north", "yes")
    assert game.marks("Cultists") == []


def test_gate_does_not_stand_on_a_vehicle():
    with pytest.raises(Refusal, match="cannot stand on a vehicle"):
        ready("gate", rhino()).casts("gate", "30, 20", "30, 5")


def test_lightning_arc_shows_the_dice_for_its_wounds():
    game = ready("lightning-arc", lord()).casts("lightning-arc", "Lord", rolls=[3, 5, 2])

    assert game.said.splitlines()[2:] == [
        "• To wound 3+: 3 → yes",
        "• Armour save 6+: 5 → failed",
        "• Wounds on 1D3: 2",
        "💥 Lord took 2 wounds: 1 left.",
    ]


def test_an_attack_gives_a_hidden_psyker_away_and_scan_does_not():
    game = ready("scan lightning-arc", cultists())
    game.unit("Caster").hidden = True

    assert game.casts("scan").unit("Caster").hidden
    assert not game.casts("lightning-arc", "Cultists", rolls=[1]).unit("Caster").hidden


def test_lightning_arc_goes_no_further_from_a_victim_who_is_saved():
    game = ready("lightning-arc", cultists(count=2), marines((30, 24)))
    game.south.holds_strategy("saved")
    game.casts("lightning-arc", "Cultists", "1", rolls=[6, 1])
    game.south.plays_strategy("Saved!", "Cultists")

    assert list(game.north.options()) == ["Nowhere"]

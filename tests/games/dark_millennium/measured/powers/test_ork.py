import pytest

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
from tests.games.dark_millennium.support import FORCE


def test_squish_deals_two_dice_less_strength_in_hits_each_saved_alone():
    game = ready("squish", lord()).casts("squish", "Lord", rolls=[4, 4, 4, 5, 4, 4, 3])

    assert game.wounds("Lord") == [2]


def test_squish_takes_off_a_vehicles_ram_strength():
    game = ready("squish", rhino()).casts("squish", "Rhino", rolls=[4, 4, 1, 5, 5, 5])

    assert game.marks("Rhino") == ["immobilised"]


@pytest.mark.parametrize(("rolls", "wounds", "casts"), [([1, 2, 1], 1, False), ([1, 3], 2, True)])
def test_eadbutz_wounds_and_silences_a_psyker_who_loses(rolls, wounds, casts):
    game = ready("eadbutz", rival("scan"), south=[FORCE]).casts("eadbutz", "Rival")
    game.south.allows(rolls=rolls)

    assert game.wounds("Rival") == [wounds]
    assert ("Scan" in game.south.options()) == casts


def test_kop_dis_throws_a_model_straight_back():
    game = ready("kop-dis", cultists()).casts("kop-dis", "Cultists", rolls=[3])

    assert game.spots("Cultists") == [(30, 24)]


def test_kop_dis_hits_both_models_in_a_collision():
    game = ready("kop-dis", cultists(), cultists((30, 23), name="Behind"))
    game.casts("kop-dis", "Cultists", rolls=[6, 2, 2])

    assert (game.left("Cultists"), game.left("Behind")) == (0, 0)


def test_kop_dis_pushes_a_template_over_what_lies_behind_it():
    game = ready("kop-dis", rival("hellfire", at=(40, 20)), cultists((30, 24)), south=[FORCE] * 2)
    game.hands(PLENTY, [FORCE] * 2).north.passes()
    game.casts("hellfire", "10 west", by=game.south).north.allows()
    game.casts("kop-dis", "Hellfire", rolls=[6, 3])

    assert game.state.in_play[0].area.at == (30, 27)
    assert game.left("Cultists") == 0


@pytest.mark.parametrize(("rolls", "left"), [([3], 1), ([4, 2], 0)])
def test_da_krunch_stamps_on_those_who_do_not_roll_under_initiative(rolls, left):
    game = ready("da-krunch", marines()).casts("da-krunch", "Marines", rolls=rolls)

    assert game.left("Marines") == left


def test_da_krunch_can_be_dodged_by_a_dreadnought_but_not_by_a_tank():
    game = ready("da-krunch", Troops("Dread", "space-marine-dreadnought", (30, 20)))
    assert game.casts("da-krunch", "Dread", rolls=[4]).left("Dread") == 1

    game = ready("da-krunch", rhino()).casts("da-krunch", "Rhino", rolls=[3, 4, 1, 8, 5])
    assert game.left("Rhino") == 0


def test_power_vomit_goes_eighteen_inches_through_friends_and_buildings():
    foes = cultists((30, 28.9)), cultists((30, 30), name="Far")
    friend, house = cultists((30, 13), name="Own"), piece("building", 30, 20, 8, 4)
    game = ready("power-vomit", *foes, friends=[friend], terrain=[house])
    game.casts("power-vomit", "5 south", rolls=[2, 2])

    assert [game.left(name) for name in ("Caster", "Own", "Cultists", "Far")] == [1, 0, 0, 1]


@pytest.mark.parametrize(("toughness", "roll", "wounds"), [(4, 3, 3), (4, 4, 0), (7, 6, 0)])
def test_brain_bursta_kills_unless_the_roll_is_under_toughness(toughness, roll, wounds):
    game = ready("brain-bursta", lord(stats={"T": toughness}))

    assert game.casts("brain-bursta", "Lord", rolls=[roll]).wounds("Lord") == [wounds]


def test_brain_bursta_strikes_a_friend_in_the_way():
    game = ready("brain-bursta", lord(), friends=[cultists((30, 15))])
    game.casts("brain-bursta", "Lord", rolls=[6])

    assert (game.wounds("Lord"), game.left("Cultists")) == ([3], 0)


@pytest.mark.parametrize(("kind", "offered"), [("building", False), ("wall", True)])
def test_brain_bursta_needs_a_line_of_sight(kind, offered):
    game = ready("brain-bursta", lord(), terrain=[piece(kind, 30, 15, 8, 1)])

    assert game.offers("brain-bursta") == offered


def test_death_wave_kills_on_a_roll_of_toughness_so_the_very_tough_are_safe():
    foes = lord((30, 15)), lord((30, 18), name="Giant", stats={"T": 7}), cultists((32, 20))
    game = ready("death-wave", *foes).casts("death-wave", "Lord", rolls=[3] * 4 + [3, 5, 6])

    assert [game.left(name) for name in ("Lord", "Giant", "Cultists")] == [0, 1, 1]


def test_death_wave_rolls_on_each_phase_and_cannot_be_withdrawn():
    game = ready("death-wave", lord((30, 30))).casts("death-wave", "Lord", rolls=[3] * 4)
    game.next_phase(3, 3, 3, 3, 5).south.passes()

    assert game.left("Lord") == 0
    assert not [label for label in game.north.options() if "Withdraw" in label]
    assert game.next_phase(3, 3, 3, 3).in_play == []


@pytest.mark.parametrize(("rolls", "left"), [([4], 1), ([5, 4], 0)])
def test_death_wave_reaches_a_vehicles_crew_on_a_five(rolls, left):
    game = ready("death-wave", rhino()).casts("death-wave", "Rhino", rolls=[4] * 4 + rolls)

    assert game.left("Rhino") == left


@pytest.mark.parametrize(("rolls", "wounds", "skill"), [([2], 2, 4), ([3, 1], 1, 2)])
def test_waaagh_floors_a_psyker_on_a_roll_over_his_mastery(rolls, wounds, skill):
    game = ready("waaagh", rival()).casts("waaagh", rolls=rolls)

    assert game.wounds("Rival") + game.stats("Rival", "WS") == [wounds, skill]
    assert game.until_move(1).stats("Rival", "WS") == [4]


def test_waaagh_gives_whole_mobs_skill_and_a_second_chance_at_a_break_test():
    mob = Troops("Boyz", "ork-boy", (64.5, 10), 3)
    game = ready("waaagh", marines((68, 20)), friends=[mob]).casts("waaagh")
    assert game.stats("Boyz", "WS", model=2) == [4]

    game.shoots("Marines", "Boyz", [6, 6, 6, 6, 3, 4])
    assert (game.left("Boyz"), game.unit("Boyz").broken) == (2, False)
    assert game.psychic_phase(side=1).stats("Boyz", "WS") == [3]


def test_squish_cannot_be_dodged():
    game = ready("squish", Troops("Assassin", "imperial-assassin", (30, 20), stats={"W": 2}))
    game.casts("squish", "Assassin", rolls=[3, 3, 4])

    assert game.wounds("Assassin") == [1]

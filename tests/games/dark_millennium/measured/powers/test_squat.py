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
from tests.games.dark_millennium.support import FORCE


@pytest.mark.parametrize(("x", "rolls", "left"), [(43, [5], 1), (43, [4, 6], 0), (43.1, [6], 0)])
def test_mental_fortress_saves_friends_within_twelve_inches_on_a_five(x, rolls, left):
    foe = rival("carmine-assassin")
    game = ready("mental-fortress", foe, friends=[cultists((x, 10))], south=[FORCE])
    game.casts("mental-fortress").south.allows()
    game.casts("carmine-assassin", "Cultists", by=game.south).north.allows(rolls=rolls)

    assert game.left("Cultists") == left


def test_domination_makes_a_model_shoot_its_friends():
    game = ready("domination", marines(), cultists((30, 15)))
    game.casts("domination", "Marines", rolls=[3, 4])
    assert list(game.north.options()) == ["Shoot Cultists", "Move it…", "Do nothing"]

    game.north.plays("Shoot Cultists", rolls=[2, 3])
    assert game.left("Cultists") == 0


def test_domination_makes_a_normal_move():
    game = ready("domination", marines()).casts("domination", "Marines", rolls=[3, 4])
    game.north.plays("Move it", "9 east", "Move")

    assert game.spots("Marines") == [(34, 20)]


def test_domination_never_makes_a_model_shoot_itself():
    game = ready("domination", marines(count=2))
    game.place("Marines", (30, 20), (30, 17)).casts("domination", "Marines", "2", rolls=[6, 6])
    game.north.plays("Shoot Marines", rolls=[6, 6, 1])

    assert game.wounds("Marines") == [1, 0]


@pytest.mark.parametrize(
    ("victim", "test"), [(marines(name="It"), [3, 3]), (rhino(name="It"), [4, 4])]
)
def test_domination_is_resisted_at_minus_two_and_enclosed_crew_have_ten(victim, test):
    game = ready("domination", victim).casts("domination", "It", rolls=test)

    assert game.waiting == ["North to cast or pass"]


def test_hammer_of_fury_hits_and_throws_back_enemies_within_nine_inches():
    foes = cultists((30, 20)), lord((35, 10), stats={"S": 6}), cultists((19.9, 10), name="Far")
    game = ready("hammer-of-fury", *foes, friends=[marines((30, 6))])
    game.casts("hammer-of-fury", rolls=[1, 4, 4])

    assert [game.spots(name)[0] for name in ("Cultists", "Lord", "Far", "Marines")] == [
        (30, 23),
        (35, 10),
        (19.9, 10),
        (30, 6),
    ]
    assert game.wounds("Lord") == [2]


def test_hammer_of_fury_hits_every_location_and_unsettles_a_moving_vehicle():
    game = ready("hammer-of-fury", rhino()).moves("Rhino", "3 north").psychic_phase(PLENTY, side=1)

    assert game.casts("hammer-of-fury", rolls=[1] * 4).marks("Rhino") == ["swerving"]


def test_force_dome_stops_moves_shots_and_powers_at_its_edge():
    game = ready("force-dome domination", marines()).casts("force-dome", "Marines")
    assert not game.offers("domination")

    [(_, y)] = game.moves("Marines", "4 south").spots("Marines")
    assert y <= 22.5
    game.script.rolls(6, 6, 6)
    assert not game.can_shoot("Marines")


@pytest.mark.parametrize(("rolls", "in_play"), [([1, 1, 2], []), ([1, 2, 2], ["force-dome"])])
def test_force_dome_is_broken_by_a_roll_under_strength(rolls, in_play):
    game = ready("force-dome", lord((32.4, 20))).casts("force-dome", "10 south").until_move(1)
    game.script.rolls(*rolls)
    game.south.plays("End movement")

    assert game.in_play == in_play


def test_force_dome_cannot_be_entered_by_displacement():
    game = ready("force-dome displacement", friends=[cultists((40, 20))])
    game.casts("force-dome", "10 south").casts("displacement", "Cultists", rolls=[6] * 3)
    game.north.plays("10 west", "Move")

    [(x, y)] = game.spots("Cultists")
    assert (x - 30) ** 2 + (y - 20) ** 2 > 3**2


@pytest.mark.parametrize(("power", "rolls"), [("power-vomit", []), ("death-wave", [6] * 4)])
def test_force_dome_stops_a_power_that_would_pass_right_through_it(power, rolls):
    game = ready(power, rival("force-dome", at=(40, 20)), cultists((30, 25)), south=[FORCE] * 2)
    game.north.passes()
    game.casts("force-dome", "30,18", by=game.south).north.allows()
    game.casts(power, "30,30", rolls=rolls)

    assert (game.left("Cultists"), game.in_play) == (1, ["force-dome"])


def dominated(*foes, **more):
    return ready("domination", *foes, **more).casts("domination", "Marines", rolls=[6, 6])


def test_a_dominated_model_cannot_walk_out_of_hand_to_hand():
    game = dominated(marines()).place("Caster", (30, 19))

    assert list(game.north.options()) == ["Do nothing"]


def test_a_dominated_model_lays_no_blast_on_itself():
    game = dominated(marines(weapons=("frag-missile",)), cultists((30, 18.5)))

    assert "Shoot Cultists" not in game.north.options()


def test_a_dominated_model_that_was_taken_off_the_table_does_nothing():
    game = dominated(marines(), cultists((30, 15)))
    game.south.does("adjust", "Marines", "Off the table")

    assert list(game.north.options()) == ["Do nothing"]


@pytest.mark.parametrize(("answer", "left"), [("Malfunction", 1), ("Let this unit fire", 0)])
def test_a_dominated_heavy_weapon_can_be_made_to_malfunction_by_its_own_side(answer, left):
    game = dominated(marines(weapons=("lascannon",)), cultists((30, 15)))
    game.south.holds_strategy("malfunction")
    game.north.plays("Shoot Cultists")
    game.south.plays(answer, rolls=[1] if left else [6, 6, 1, 1])

    assert game.left("Cultists") == left

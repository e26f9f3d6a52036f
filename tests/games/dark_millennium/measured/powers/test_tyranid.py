import pytest

from tests.games.dark_millennium.measured.powers.support import (
    cultists,
    lord,
    marines,
    ready,
    rhino,
    rival,
)
from tests.games.dark_millennium.measured.support import Troops
from tests.games.dark_millennium.support import FORCE
from tests.games.dark_millennium.tactics.support import computer_plays


def stealers(at=(30, 16), count=1):
    return Troops("Stealers", "genestealer", at, count)


@pytest.mark.parametrize(
    ("rolls", "left", "acts"), [([2, 2], 1, True), ([4, 4], 1, False), ([4, 5], 0, False)]
)
def test_psychic_scream_spares_stuns_or_maddens(rolls, left, acts):
    game = ready("psychic-scream", rival()).casts("psychic-scream", rolls=rolls)

    assert (game.left("Rival"), game.can_shoot("Rival")) == (left, acts)


def test_psychic_scream_leaves_a_psyker_fighting_with_a_skill_of_one():
    weak = cultists((50, 10), weapons=(), stats={"WS": 1})
    game = ready("psychic-scream", rival(weapons=()), friends=[weak])
    game.casts("psychic-scream", rolls=[4, 4])
    assert game.stats("Rival", "WS") == [1]

    game.melee("Rival", (50, 11), [3, 3, 6])
    assert game.left("Cultists") == 0


@pytest.mark.parametrize(("pay", "broken"), [("force", False), ("force+force", True)])
def test_horror_calls_a_break_test_further_for_each_force(pay, broken):
    game = ready("horror", cultists(count=5), rhino((25, 12)), Troops("D", "daemonette", (34, 10)))
    game.casts("horror", pay, rolls=[6, 6, 1, 1] if broken else [])

    assert game.unit("Cultists").broken == broken


def test_horror_frightens_friends_too():
    game = ready("horror", friends=[Troops("Gaunts", "termagant", (33, 10), 3)])

    assert game.casts("horror", "force", rolls=[6, 6, 1, 1]).unit("Gaunts").broken


def test_hypnotic_gaze_holds_each_model_near_the_brood_that_fails_its_test():
    game = ready("hypnotic-gaze", marines((30, 22.5), 3), friends=[stealers()])
    game.casts("hypnotic-gaze", "Stealers", rolls=[4, 5, 4, 4]).moves("Marines", "4 south")

    assert [y for _, y in game.spots("Marines")] == [22.5, 26.5, 26.5]
    assert game.next_phase().marks("Marines") == ["mesmerised"]


def test_hypnotic_gaze_lets_go_when_the_brood_leaves_or_dies():
    def gazed():
        game = ready("hypnotic-gaze", marines(), friends=[stealers()])
        return game.casts("hypnotic-gaze", "Stealers", rolls=[6, 6])

    assert gazed().loses("Stealers").marks("Marines") == []
    assert gazed().moves("Stealers", "4 north").marks("Marines") == ["mesmerised"]
    assert gazed().moves("Stealers", "4 north").until_move(1).marks("Marines") == []


def test_hypnotic_gaze_is_only_for_warriors_stealers_and_hybrids():
    game = ready("hypnotic-gaze", friends=[stealers(), Troops("Gaunts", "termagant", (33, 10))])

    assert game.targets("hypnotic-gaze") == ["Stealers"]


@pytest.mark.parametrize(("save", "left"), [([3, 3], 1), ([2, 3], 0)])
def test_catalyst_saves_on_two_dice(save, left):
    game = ready("catalyst", marines((30, 30)), friends=[stealers()]).casts("catalyst", "Stealers")

    assert game.shoots("Marines", "Stealers", [6, 6, *save]).left("Stealers") == left


def test_catalyst_makes_a_brood_charge_with_double_attacks():
    game = ready("catalyst", lord((30, 28)), friends=[stealers()]).casts("catalyst", "Stealers")

    assert game.until_move(0).marks("Stealers") == ["charging"]
    assert game.stats("Stealers", "A") == [8]


def test_catalyst_drives_a_brood_at_an_enemy_that_it_cannot_charge():
    game = ready("catalyst", lord((30, 40)), friends=[stealers()]).casts("catalyst", "Stealers")

    assert game.until_move(0).spots("Stealers") == [(30, 22)]
    assert "Stealers" not in game.north.options()


def test_hypnotic_gaze_is_an_attack_on_its_victims_and_not_on_the_brood():
    foes = rival("strength-of-mind", at=(30, 26)), cultists((30, 21))
    hand = (FORCE, FORCE, "destroy-power")
    game = ready("hypnotic-gaze", *foes, friends=[stealers()], south=hand)
    game.north.passes()
    game.casts("strength-of-mind", by=game.south).north.allows()
    game.casts("hypnotic-gaze", "Stealers")
    assert "Destroy Power" in game.south.options()

    game.south.allows(rolls=[2])
    assert game.in_play == ["strength-of-mind"]


def test_horror_counts_only_those_who_can_break():
    game = ready("horror", cultists((30, 14)), rhino((26, 12)), friends=[stealers()])
    prompt = game.north.field("The Horror", "3 Force").prompt

    assert "reach 1 of the enemy and 0 of your own" in prompt


def test_the_computer_pays_for_the_horror_to_reach():
    game = ready("horror", cultists((30, 25), 3))
    computer_plays(game, game.north)

    assert "Horror on Cultists with 3 Force" in game.north.heard

"""What the log says of a roll, for a player who checks it against the book."""

import pytest

from tests.games.space_hulk.support import Table


def test_a_shot_at_a_fallen_target_is_wasted_but_may_jam():
    t = Table(side=1)
    for place in ("E3 e", "H1 s"):
        t.put("terminator storm-bolter", place, stance="overwatch")
    told = t.do(t.foe("genestealer", "I3 w"), "H3 w", 6, 1, 6, 6)
    assert "at the fallen 1G: [6 6], wasted.\n2T jams." in told


def test_a_gun_with_too_few_dice_says_so():
    t = Table("chosen", "daemons")
    dural, swarm = t.put("dural", "E3 e"), t.foe("nurglings", "H3 w")
    assert t.offers(dural)[f"bolter:{swarm.label}"] == "1 AP · too few dice: needs 2 hits"
    assert "(6+, needs 2 hits): [6], no effect." in t.shoot(dural, swarm, 6)


@pytest.mark.parametrize(("roll", "answer"), [(5, "no"), (6, "yes")])
def test_a_roll_for_a_kan_gives_its_answer(roll, answer):
    t = Table(defenders="grots")
    firer, swarm = t.put("terminator storm-bolter", "E3 e"), t.foe("grot-swarm", "H3 w")
    assert f"Does a Kan hear? (6+): [{roll}], {answer}." in t.shoot(firer, swarm, 4, 4, roll)


def test_each_roll_for_a_daemon_is_shown():
    t = Table(defenders="daemons", side=1)
    assert t.do(t.blip("one", "I7", "daemon-blip"), "reveal", 6, 2).splitlines()[:2] == [
        "Daemonic Arrival rolls 6: Bloodcrusher, who may not appear now.",
        "Daemonic Arrival rolls 2: Nurglings.",
    ]


def test_a_move_that_is_cut_short_gives_the_facing():
    t = Table()
    marine = t.put("terminator storm-bolter", "G3 e")
    t.blip("one", "M3")
    assert "1T stops at H3, facing east." in t.do(marine, "J3 e", 1, 2)

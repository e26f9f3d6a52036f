"""How the computer handles its blips."""

from bot.engine.deputy import Charge
from bot.engine.system import MY_MOVE
from bot.games.space_hulk.system import SPACE_HULK
from bot.games.space_hulk.tactics.computer import activate
from tests.games.space_hulk.support import Table, at


def computers_turn(table):
    """All that it does before it would end the turn."""
    told = ""
    while True:
        answers = Charge(table.seat, MY_MOVE, activate).reply(SPACE_HULK, table.hulk).answers
        if answers["unit"] == "pass":
            return told
        told += table.answer(None, **answers)


def defending():
    table = Table(side=1)
    table.put("terminator storm-bolter", "E3 west")
    return table


def test_a_blip_with_no_room_moves_to_where_it_has_some():
    table = defending()
    table.blip("three", "H1")
    assert "revealed" not in computers_turn(table)

    table.round()
    told = computers_turn(table)
    assert "3 × Genestealer" in told and told.count("joins it") == 2


def test_a_blip_with_room_is_revealed():
    table = defending()
    table.blip("two", "H1")
    assert "2G joins it" in computers_turn(table)


def test_blips_in_a_corridor_leave_a_gap():
    table = defending()
    table.hulk.closed = []
    blips = [table.blip("three", place) for place in ("P3", "Q3")]
    computers_turn(table)
    assert [at(blip) for blip in blips] == ["J3", "L3"]

"""Lists as they are posted on forums and in chats."""

import pytest

from bot.refusal import Refusal
from bot.tabletop.rosters.typed import read

FIRST = "Captain 90 pts\n"


@pytest.mark.parametrize(
    ("posted", "plain"),
    [
        ("Troops: Scouts (5), rifles - 60", "5 Scouts 60 pts: rifles"),
        ("[b]Fast[/b]\n[i]5 Scouts[/i] - 60pts", "5 Scouts 60 pts"),
        ("⚔️ Troops ⚔️\n🔹 5 Scouts 60pts <:skull:123>", "5 Scouts 60 pts"),
        ("5 Scouts.......60\nSubtotal 150", "5 Scouts 60 pts"),
        ("Scouts 5x ~60 pts / 4 PL", "5 Scouts 60 pts"),
        ("5 Scouts 60pts, all with rifles, one has a flamer", "5 Scouts 60 pts: rifles, 1 flamer"),
        ("3 Walkers — 180 pts — each with 2 lances", "3 Walkers 180 pts: 6 lances"),
        ("Lord 65pts\n+ daemon axe 35pts\nRelic: crown", "Lord 100 pts: daemon axe, crown"),
    ],
)
def test_a_posted_line_reads_as_a_plain_one(posted, plain):
    assert read(FIRST + posted) == read(FIRST + plain)


@pytest.mark.parametrize(
    ("posted", "plain", "note"),
    [
        ("Jump pack\nClaws x2", "- Jump pack\n- 2 Claws", "unit above: “Jump Pack” and “Claws”"),
        (
            "Scout Squad 60\n4 Scouts with rifles\nSergeant",
            "Scout Squad 60\n- 4 Scouts: rifles\n- Sergeant",
            "unit above: “Scouts” and “Sergeant”",
        ),
        ("~~3 Bikes 90~~", "", "Line 2 is left out"),
        ("I have 40 points left, maybe a Rhino?", "", "Line 2 is left out"),
    ],
)
def test_the_likelier_reading_is_taken_and_noted(posted, plain, note):
    roster = read(FIRST + posted)

    assert roster.units == read(FIRST + plain).units
    assert [note in one for one in roster.notes] == [True]


@pytest.mark.parametrize(
    ("posted", "note"),
    [
        ("35 Rhino", "with no points: “Rhino”"),
        ("- flamer 5pts", "of its own: “Flamer”"),
        ("Avengers (5)", "without a count: “Avengers”"),
        ("Scout Squad 55pts: 4 scouts", "without a count: “Scout Squad”"),
        ("10 Sisters 120+15pts", "with its figures: “Sisters 120”"),
        ("3 Suits @ 65 pts", "whole unit: “Suits”"),
        ("Boyz: 19 + Nob w/ klaw 155pts", "one more model: “Nob”"),
    ],
)
def test_a_doubtful_reading_is_noted(posted, note):
    assert [note in one for one in read(FIRST + posted).notes] == [True]


@pytest.mark.parametrize("posted", ["Boyz x20 120pts (x2)", "Two squads of Scouts 120pts"])
def test_several_units_on_a_line_are_refused(posted):
    with pytest.raises(Refusal, match="several units"):
        read(FIRST + posted)

"""Lists as players type them, and as we write them back."""

import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.refusal import Refusal
from bot.tabletop.rosters.files import read_roster
from bot.tabletop.rosters.typed import read
from bot.tabletop.rosters.writing import written
from tests.support.rosters import EIGHTH_EDITION, SECOND_EDITION, profile, ros, selection

LIST = """Captain 120 pts: power sword, commander
10 Tactical Marines 300 pts: boltgun, 1 flamer
M4 WS4 BS4 S4 T4 W1 I4 A1 Ld8 Sv3+
Scout Squad (100)
- 4 Scouts: arc gun
- Sergeant
Weapon Arc gun: range 12/24, S5, damage D3, heavy
"""


def models_of(text):
    return [[(m.count, m.name) for m in unit.models] for unit in read(text).units]


def test_a_list():
    roster = read(LIST)
    marines = roster.units[1].models[0]

    assert (roster.points, roster.title) == (520, "")
    assert models_of(LIST)[2] == [(4, "Scouts"), (1, "Sergeant")]
    assert [(gear.count, gear.name) for gear in marines.gear] == [(None, "Boltgun"), (1, "Flamer")]
    assert (marines.characteristics["WS"], marines.characteristics["Sv"]) == ("4", "3+")
    assert roster.profiles_of("ARC GUNS")[0].characteristics == {
        "Range": "12/24",
        "S": "5",
        "Damage": "D3",
        "Heavy": "",
    }


@pytest.mark.parametrize(
    "line",
    [
        "10x Tactical Marines (300): boltgun",
        "10 x Tactical Marines - 300pts - boltgun",
        "• 10× Tactical Marines [300 points] with boltgun",
        "1. Tactical Marines x10, boltgun, 300 pts",
        "Tactical Marines (10 models) 300 pts: boltgun",
        "Tactical Marines (10), boltgun = 300",
        "10 Tactical Marines (boltgun) 300",
        "10 Tactical Marines 300: boltgun.",
        "10 Tactical Marines w/ boltgun 300",
        "**10 Tactical Marines** @ 30 pts each; boltgun",
        "300 pts – 10 Tactical Marines: boltgun",
        "Tactical Marines, 10, 300pts, boltgun",
        "Ten Tactical Marines 300 pts with a boltgun",
        "Squad of 10 Tactical Marines 300 pts: boltgun",
        "Tactical Marines 10 models 300 pts: boltgun",
        "10 Tactical Marines, boltgun @ 30 = 300",
        "10x Tactical Marines [300pts]: Boltgun [20pts]",
        "10x Tactical Marines [300pts]\n. Boltgun [20pts]",
        "```\n10 Tactical Marines 300p\n- boltgun\n```",
        "+ Troops +\n10x Tactical Marines [9 PL, 300pts]: Boltgun\n++ Total: [9 PL, 300pts] ++",
        "Squads:\n10 Tactical Marines (300)\nWargear: boltgun\nTotal: 300",
    ],
)
def test_ways_to_say_one_thing(line):
    assert read(line) == read("10 Tactical Marines 300 pts: boltgun")


@pytest.mark.parametrize(
    "change",
    [
        str.upper,
        str.lower,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", " \n\n\t"),
        lambda text: text.replace(" ", " \u00a0"),
        lambda text: text.replace(" ", "\t"),
        lambda text: text.replace(": ", ":").replace(", ", ",").replace(" pts", "pts"),
        lambda text: text.replace(":", " :").replace(",", " ,").replace("(100)", "( 100 )"),
        lambda text: "\ufeff" + text,
    ],
)
def test_case_spacing_and_line_ends_change_nothing(change):
    assert read_roster(change(LIST).encode()) == read(LIST)


@pytest.mark.parametrize(
    "title",
    [
        "Ultramarines",
        "2nd Company",
        "# Tuesday",
        "++ Blue (750) ++",
        "Ultramarines 520 pts",
        "Ultramarines (1,000 points)",
        "500 pts Ultramarines",
        "500 point Ultramarines",
        "1500 Ultramarines",
        "My list, 12 May 2026",
        "Game 3",
        "Armageddon: the return",
        "Kill Team Ajax",
        "Title: 5 Angry Men",
        "Blue Army\nby a friend\n=====",
    ],
)
def test_a_title_changes_nothing_else(title):
    roster = read(f"{title}\n{LIST}")
    assert roster.title
    assert roster.units == read(LIST).units


@pytest.mark.parametrize(
    "text", ["Land Raider 220\nCaptain 100", "Captain 100\nChaplain 100", "- Rhino\n- 5 Scouts 100"]
)
def test_a_first_unit_is_no_title(text):
    assert len(read(text).units) == 2


def test_models_among_a_unit_and_besides_it():
    assert models_of("10 Orks 120\n- Nob: axe") == [[(9, "Orks"), (1, "Nob")]]
    assert models_of("10 Orks 120\n+ Nob: axe") == [[(10, "Orks"), (1, "Nob")]]
    assert read("10 Orks: nob with axe 120") == read("10 Orks 120\n- Nob: axe")
    assert read("10 Orks 120\n+ Nob 20 pts").points == 140


def test_ways_to_give_a_profile():
    forms = ("\nM 4, WS 3, T 4", "\nM WS T\n4 3 4", ": M4 WS3 T4", "\nOrk: M:4 WS:3 T:4")
    for form in forms:
        [orks] = read(f"5 Orks 60 pts{form}").units[0].models
        assert (orks.characteristics, orks.gear) == ({"M": "4", "WS": "3", "T": "4"}, [])


def test_what_is_left_out_is_said():
    assert read("Mine\nRhino\n5 Orks 60\nTotal 70").notes == [
        "“Rhino” has no count or points, so it is not a unit.",
        "The units add up to 60 points, not 70.",
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Captain 100 pts: sword 6 pts", "Both 100 and 6 look like points"),
        ("0 Orks 10 pts", "from 1 to 500"),
        ("4 3 3 3 4 1 2 1 7", "Name each figure"),
        ("5 Orks 60 pts: axe, 12", "What does 12 count"),
        ("o" * 200 + " 5 pts", "150 letters"),
    ],
)
def test_a_doubtful_line_is_named(line, cause):
    with pytest.raises(Refusal, match=f"Line 3, .*{cause}"):
        read(f"5 Orks 60\n\n{line}")


@pytest.mark.parametrize("file", [LIST.encode(), SECOND_EDITION, EIGHTH_EDITION])
def test_a_written_list_reads_back(file):
    roster = read_roster(file)
    assert read(written(roster)) == roster


PIECES = [*'aZé#*-+:,;"()[]>=/\n', " ", " ", "5", "10", "x", "pts", "with", "T4", "Weapon", "Total"]
texts = st.lists(st.sampled_from([*PIECES, "Squad", "Troops", "Ork"]), max_size=7).map("".join)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.lists(texts, min_size=6, max_size=6))
def test_any_names_read_back(names):
    unit, model, gear, kind, key, value = names
    carried = selection(gear, profile(gear, kind, {key: value}))
    models = selection(model, profile(model, "Unit", {key: value}), carried, type="model", number=2)
    roster = read_roster(ros(selection(unit, models, type="unit", points=7.5), carried))
    assert read(written(roster)) == roster


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.lists(texts, max_size=4))
def test_any_text_is_refused_or_reads_back(lines):
    roster = None
    with suppress(Refusal):
        roster = read("\n".join(["5 Orks 60", *lines]))
    assert not roster or read(written(roster)).units == roster.units


@pytest.mark.parametrize(
    "line",
    ["Nob and 9 Orks 120: axe", "1 nob + 9x orks (120) with axe", "9 Orks & a Nob, axe, 120"],
)
def test_a_leader_and_his_troops_are_one_unit(line):
    assert read(line) == read("10 Orks 120: axe\n- Nob")


def test_an_article_is_a_count_among_counted_gear():
    assert read("10 Orks 120: 9 guns and a flamer") == read("10 Orks 120: 9 guns, 1 flamer")


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("10 Marines 300 + Rhino 50", "Both 300 and 50 look like points"),
        ("2x 10 Orks 120", "several units"),
        ("2 Tactical Squads 600 pts\n- Sergeant\n- 9 Marines", "several units"),
        ("2x Tactical Squad 600 pts\n- 10 Marines", "several units"),
        ("8 Kroot 80 pts: 5 4 3 4 3 1 3 1 7", "Name each figure"),
    ],
)
def test_a_line_that_would_be_misread_is_refused(line, why):
    with pytest.raises(Refusal, match=why):
        read(line)


@pytest.mark.parametrize(
    ("line", "beside"),
    [
        ("Ability Aim: Re-roll hit rolls of 1 when shooting.", {}),
        ("Ability Aim: hard to hit", {}),
        ('[Abilities] Aim: Within 6", spend 2 points; then add 1', {}),
        ("[Power] Aim: wc 6, Pick a unit within 18, and it adds 1.", {"Wc": "6"}),
        ("[Power] Aim: Every model in a line is hit, range 18, S4", {"Range": "18", "S": "4"}),
        ("[Power] Aim: text=Add 1, if INFANTRY, range=12", {"Range": "12"}),
    ],
)
def test_the_text_of_an_ability_or_a_power_is_kept_as_it_is_typed(line, beside):
    roster = read(f"5 Guards 50 pts: aim\n{line}")
    figures = dict(roster.profiles[0].characteristics)
    text = figures.pop("Text")

    assert figures == beside
    assert re.search(rf"(: |\d, |=){re.escape(text)}($|, range)", line)
    assert read(written(roster)) == roster


def test_one_squad_is_the_models_that_are_listed_under_it():
    squad = "Tactical Squad 300 pts\n- Sergeant\n- 9 Marines"
    assert read(f"1 {squad}").units[0].size == read(f"1x {squad}").units[0].size == 10


@pytest.mark.parametrize("count", [1, 2])
def test_teams_are_models_with_their_gear_under_them(count):
    [teams] = read(f"{count} Weapon Teams 40 pts\n- 2 lascannons").units[0].models
    assert (teams.count, teams.gear[0].name) == (count, "Lascannons")

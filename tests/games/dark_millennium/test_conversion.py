"""Typed lists and roster files as 2nd edition armies."""

import re
from pathlib import Path

import pytest

from bot.games.dark_millennium.army.armies import sample_armies
from bot.games.dark_millennium.lists.conversion import convert
from bot.games.dark_millennium.lists.examples import sample_rosters
from bot.refusal import Refusal
from bot.tabletop.rosters.files import read_roster
from bot.tabletop.rosters.typed import read
from bot.tabletop.rosters.writing import written
from tests.support.rosters import EIGHTH_EDITION, SECOND_EDITION

MANUAL = (Path(__file__).parents[3] / "docs" / "armies.md").read_text("utf-8")
SIMPLE, HOME_MADE, *_ = re.findall("```text\n(.*?)```", MANUAL, re.DOTALL)


def army_of(text, measured=True):
    army, notes = convert(read(text), measured=measured)
    return army, " ".join(notes)


def unit_of(text):
    return army_of(f"Title: Test\nFaction: Space Marines\n{text}")[0].units[0]


def weapons_of(unit):
    return [(profile.count, sorted(profile.weapons)) for profile in unit.profiles]


def test_the_manuals_first_list():
    army, notes = army_of(SIMPLE)
    captain, librarian, squad, terminators, rhino = army.units

    assert (army.title, army.faction, notes) == ("Tuesday Patrol", "space-marines", "")
    assert [unit.kind for unit in army.units] == [*["character"] * 2, *["squad"] * 2, "vehicle"]
    assert captain.commander
    assert captain.profiles[0].stats["Field"] == 5
    assert (librarian.psyker.mastery, librarian.psyker.weapon) == (3, "force-axe")
    assert librarian.profiles[0].stats["W"] == 3
    assert weapons_of(squad) == [
        (1, ["bolt-pistol", "boltgun", "flamer"]),
        (1, ["bolt-pistol", "boltgun", "frag-missile", "krak-missile"]),
        (8, ["bolt-pistol", "boltgun"]),
    ]
    assert weapons_of(terminators)[1] == (1, ["power-sword", "storm-bolter"])
    assert terminators.teleports
    assert rhino.profiles[0].datafax == "rhino"


def test_the_manuals_own_troops_weapons_and_datafax():
    army, notes = army_of(HOME_MADE)
    [miners], [crawler] = (unit.profiles for unit in army.units)
    [gun], datafax = (army.weapons[key] for key in miners.weapons), army.datafaxes[crawler.datafax]

    assert (notes, miners.stats["T"], miners.stats["Sv"]) == ("", 4, 5)
    assert (gun.short, gun.long, gun.hit_short, gun.strength) == (8, 20, 1, 5)
    assert (gun.damage, gun.save_modifier, gun.sustained, gun.traits) == ("D3", -2, 1, ("heavy",))
    assert (datafax.speeds, datafax.crew, datafax.enclosed) == ((6, 12, 18), 2, False)
    assert [(at.on, at.front, at.side) for at in datafax.locations] == [
        ((1, 2), 14, 14),
        ((3, 4, 5, 6), 18, 16),
    ]


def test_likely_slips_are_pointed_out():
    _, notes = army_of("Warphead\n10 Orks 120 with flamer\nGretchin Mob 50\nBig Ork Ugg 30")
    assert "“Warphead” was read as the title" in notes
    assert "For only one, write “1 Flamer”" in notes
    assert "Gretchin Mob is one model" in notes
    assert "Big Ork Ugg counts as Ork Boy" in notes


def test_case_and_title_change_nothing():
    untitled = SIMPLE.partition("\n")[2]
    assert army_of(untitled.upper())[0].units == army_of(SIMPLE)[0].units
    assert army_of(f"Orks\n{untitled}")[0].faction == "space-marines"


def test_a_2nd_edition_roster():
    army, notes = convert(read_roster(SECOND_EDITION), measured=True)
    librarian, squad, rhino = army.units

    assert [unit.points for unit in army.units] == [156, 350, 50]
    assert (librarian.psyker.mastery, librarian.psyker.weapon) == (3, "force-axe")
    assert weapons_of(squad)[0] == (1, ["boltgun", "krak-grenade", "own/arc gun"])
    assert {(p.stats["Sv"], p.traits) for p in squad.profiles} == {(3, ("marine",))}
    assert (squad.size, army.weapons["own/arc gun"].sustained) == (10, 2)
    assert rhino.profiles[0].datafax == "rhino"
    assert "Not used by the bot: Odd Lantern." in notes


@pytest.mark.parametrize("measured", [True, False])
def test_another_edition_is_refused_with_its_profiles_named(measured):
    named = "(?s)8th Edition.*Watchman w/ Rifle, Watch Sergeant, Watch Master and Hound.*Rifle"
    with pytest.raises(Refusal, match=named):
        convert(read_roster(EIGHTH_EDITION), measured=measured)


def test_without_its_system_line_it_suits_the_players_own_table():
    text = re.sub("System.*", "", written(read_roster(EIGHTH_EDITION)))
    army, notes = army_of(text, measured=False)
    assert [(unit.size, unit.points) for unit in army.units] == [(5, 64), (2, 85)]
    assert "Not a 2nd edition WS: Watchman" in notes


def test_only_the_measured_table_needs_profiles():
    text = "Faction: Eldar\n3 Moon Dancers 90 pts: moon blade\n2 Singers 40: T3"
    with pytest.raises(Refusal, match=r"(?s)known or given: Moon Dancers.*lacks M.*Singers"):
        army_of(text)
    army, notes = army_of(text, measured=False)
    assert army.units[1].profiles[0].stats == {"T": 3}
    assert "Moon Dancers" in notes
    assert "Not used by the bot: Moon Blade." in notes


@pytest.mark.parametrize(
    ("line", "psyker"),
    [
        ("Epistolary Varro 160", ("librarian", 3, None)),
        ("Level 2 Inquisitor 150", ("inquisitor", 2, None)),
        ("Sorcerer of Nurgle 150: ML3", ("chaos-magus", 3, "nurgle")),
        ("Lord of Change 300", ("greater-daemon", 4, "tzeentch")),
        ("Ork Weirdboy 80", ("weirdboy", 2, None)),
        ("5 Grey Knights 375", ("grey-knights", 2, None)),
        ("Captain 150: librarian, mastery: 1", ("librarian", 1, None)),
    ],
)
def test_psykers(line, psyker):
    found = unit_of(line).psyker
    assert (found.kind, found.mastery, found.god) == psyker


def test_grey_knights_are_priced_by_the_book():
    army, notes = army_of("5 Grey Knights: mastery 3, aegis suits, teleport")
    assert (army.units[0].points, army.units[0].teleports) == (675, True)
    army, notes = army_of("5 Grey Knights 600 pts: level 1, Land Raider")
    assert [(unit.kind, unit.points) for unit in army.units] == [("squad", 380), ("vehicle", 220)]
    assert "the list has 600 points; the book, 570" in notes


@pytest.mark.parametrize("minderz", ["", "+ 4 Minderz", "4 Minderz"])
def test_a_warphead_comes_with_his_minderz(minderz):
    army, _ = army_of(f"1 Warphead\n{minderz}")
    assert [(u.kind, u.size, u.points) for u in army.units] == [
        ("character", 1, 194),
        ("squad", 4, 0),
    ]


def test_a_swapped_gun_is_paid_for():
    army, notes = army_of(
        "Faction: Guard\n1 Leman Russ 205: 2 heavy flamers instead of heavy bolters"
    )
    assert army.units[0].points == 225
    assert weapons_of(army.units[0]) == [(1, ["battlecannon", *["heavy-flamer"] * 2, "lascannon"])]
    assert "+20 points by the book" in notes


def test_squadrons_batteries_cards_and_dreadnought_arms():
    army, _ = army_of(
        "Faction: Marines\n3 Land Speeders 450: 1 extra armour, 1 dozer card\n2 Tarantulas 130\n"
        "Dreadnought 190: twin lascannon, power fist"
    )
    speeders, guns, dreadnought = army.units
    assert (speeders.kind, guns.kind) == ("squadron", "battery")
    assert [p.cards for p in speeders.profiles] == [("Reinforced Armour",), ("Dozer",), ()]
    assert weapons_of(dreadnought) == [
        (1, ["dreadnought-power-fist", "dreadnought-twin-lascannon"])
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 Warphead\n1 Warphead", "1 Warphead at most"),
        ("1 Ork War Buggy 45\n1 Ork War Buggy 45", "must all be in one unit"),
        ("10 Orks", "Orks has no points"),
        ("41 Orks 400", "40 models at most"),
        ("1 Warboss 2001", "from 0 to 2000"),
        ("1 Warlock 90: mastery 5", "from 1 to 4"),
        ("3 Things 30", "Which army is this"),
        ("5 Orks 60: as Squig Lord", "cannot count as Squig Lord"),
        ("1 Warboss 90: 30 boltguns", "over 12 weapons"),
        ("5 Grey Knights: teleport, land raider", "cannot teleport"),
        (HOME_MADE.replace("3-6", "4-6"), "cover each score"),
        (HOME_MADE.replace("explodes", "melts"), "Hull's damage is six of"),
    ],
)
def test_a_list_that_breaks_the_rules(text, cause):
    with pytest.raises(Refusal, match=cause):
        army_of(text, measured=False)


def test_a_weapon_profile_that_cannot_be_played_is_named():
    _, notes = army_of(HOME_MADE.replace("damage D3", "damage 99D99") + "Weapon Spare: S3")
    assert "The profile of Rock Cutter is not used: damage is a sum of dice" in notes
    assert "Spare" in notes


def essence(unit):
    profiles = [
        (p.count, p.stats, sorted(p.weapons), set(p.traits), p.datafax, p.cards, p.radius)
        for p in unit.profiles
    ]
    return unit.model_dump(exclude={"profiles"}), profiles


@pytest.mark.parametrize("key", sample_armies())
def test_an_exported_sample_is_the_same_army(key):
    (army, notes), sample = army_of(written(sample_rosters()[key])), sample_armies()[key]
    assert (army.faction, notes) == (sample.faction, "")
    assert list(map(essence, army.units)) == list(map(essence, sample.units))


@pytest.mark.parametrize(
    ("line", "note"),
    [
        ("5 Terminators 315: storm bolters, assault cannon", "every model has “Assault Cannon”"),
        ("10 Marines 300: meltagun", "every model has “Meltagun”"),
        ("2 x Tactical Squad 600", "one unit of 2 models"),
        ("Captain on a bike 120\n5 Marines 150", "Not used by the bot: Bike"),
    ],
)
def test_what_may_be_meant_otherwise_is_said(line, note):
    assert note in army_of(line)[1]


def test_armour_in_a_name_is_worn_and_the_rank_still_counts():
    librarian = unit_of("Librarian in Terminator armour 200 pts (psyker 4)")

    assert librarian.psyker.mastery == librarian.profiles[0].stats["W"] == 4
    assert "terminator" in librarian.profiles[0].traits


def test_a_rank_among_the_gear_brings_its_profile():
    librarian = unit_of("Librarian 141 pts: epistolary")

    assert librarian.psyker.mastery == librarian.profiles[0].stats["W"] == 3


def test_gear_with_a_line_and_points_of_its_own_is_no_unit():
    with pytest.raises(Refusal, match="Power Sword is gear"):
        army_of("Captain 120\n- power sword 6 pts", measured=False)
    captain = unit_of("Captain 120\n+ power sword 6 pts\n+ combat drugs 10 pts")
    assert (captain.kind, captain.size, captain.points) == ("character", 1, 136)
    assert "power-sword" in captain.profiles[0].weapons

    squad = unit_of("10 Tactical Marines 300\n+ 1 flamer 9 pts\n+ Sergeant 30 pts")
    assert (squad.size, squad.points) == (11, 339)
    assert [one.count for one in squad.profiles if "flamer" in one.weapons] == [1]
    assert unit_of("Tactical Squad 300\n- 10 Marines: boltgun\n+ 1 lascannon 30 pts").size == 10


def test_a_troop_of_ones_own_can_be_a_crewed_gun():
    assert unit_of("Battery of 3 Rapiers 195").size == 3
    assert unit_of("2 Guns 100: as guardsman, crewed, lascannon").kind == "battery"


def test_only_pink_horrors_count_towards_mastery():
    army, _ = army_of("Faction: Chaos\n5 Pink Horrors 100 pts\n+ 6 Blue Horrors 60 pts")
    assert army.units[0].psyker.mastery == 1


def test_a_keeper_of_secrets_is_not_taken_for_several():
    assert army_of("Faction: Chaos\nKeeper of Secrets 300 pts")[1] == ""


def test_combat_squads_share_the_points_and_the_special_weapons():
    army, _ = army_of("10 Tactical Marines 351 pts: 1 flamer, 1 lascannon, combat squads")

    assert [(unit.size, unit.points) for unit in army.units] == [(5, 175), (5, 176)]
    assert [unit.profiles[0].weapons[0] for unit in army.units] == ["flamer", "lascannon"]
    with pytest.raises(Refusal, match="Only 10 Space Marines split"):
        army_of("10 Guardsmen 100 pts: combat squads")


@pytest.mark.parametrize(
    "typed",
    [
        "1 missile launcher with frag and krak missiles",
        "1 missile launcher (frag & krak)",
        "1 missile launcher, frag and krak missiles",
        "krak missiles, 1 missile launcher",
    ],
)
def test_a_launchers_missiles_are_not_handed_to_the_whole_squad(typed):
    squad = "10 Tactical Marines 350 pts: "

    assert unit_of(squad + typed) == unit_of(squad + "1 missile launcher")


def test_grenades_after_a_launcher_are_everyones():
    unit = unit_of("10 Tactical Marines 350 pts: 1 missile launcher, frag and krak grenades")

    assert all({"frag-grenade", "krak-grenade"} <= {*one.weapons} for one in unit.profiles)


def test_some_models_with_two_things_have_both_and_the_rest_neither():
    unit = unit_of("10 Assault Marines 380 pts: 2 with plasma pistol and power fist")

    assert weapons_of(unit) == [
        (8, ["bolt-pistol", "chainsword"]),
        (2, ["plasma-pistol", "power-fist"]),
    ]


def test_a_guns_targeter_is_only_its_bearers():
    unit = unit_of("10 Tactical Marines 350 pts: 1 lascannon with targeter")

    assert [(one.count, "targeter" in one.traits) for one in unit.profiles] == [
        (9, False),
        (1, True),
    ]


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("Assault Squad 380 pts: 2 with axe and sword", "arms more models than it has"),
        ("10 Scouts 200 pts\n- 4 Snipers: 2 with axe and sword", "Split Snipers, under Scouts"),
    ],
)
def test_some_models_are_taken_only_from_a_counted_unit(typed, why):
    with pytest.raises(Refusal, match=why):
        unit_of(typed)


def test_a_count_before_with_is_not_points():
    squad = "10 Tactical Marines 350"

    assert unit_of(f"{squad}: 2 with flamers") == unit_of(f"{squad} pts: 2 flamers")


@pytest.mark.parametrize(
    ("line", "name"),
    [("Chaplains", "Chaplain"), ("Apothecaries", "Apothecary"), ("Commissars", "Commissar")],
)
def test_several_characters_on_a_line_are_a_unit_each(line, name):
    army, notes = army_of(f"Faction: Space Marines\n2 {line} 201 pts: commander")

    assert [(u.name, u.kind, u.size, u.points, u.commander) for u in army.units] == [
        (name, "character", 1, 100, True),
        (name, "character", 1, 101, False),
    ]
    assert "2 characters, who share the 201 points" in notes
    assert unit_of(f"2 {line} 201 pts: squad").size == 2


def test_several_psykers_on_a_line_each_cast():
    army, _ = army_of("Faction: Eldar\n2 Warlocks 80 pts each: mastery 2")

    assert [(unit.points, unit.psyker.mastery) for unit in army.units] == [(80, 2)] * 2


@pytest.mark.parametrize(
    ("line", "mastery"),
    [
        ("Warlock 50 pts", 1),
        ("Warlock Champion 90 pts", 2),
        ("Warlock Master 120 pts", 3),
        ("Master Sorcerer 120 pts: of Nurgle", 3),
        ("Sorcerer Lord 200 pts: of Tzeentch", 4),
        ("Sorcerer Lord 200 pts: of Tzeentch, mastery 2", 2),
    ],
)
def test_a_psykers_title_gives_his_mastery(line, mastery):
    army, _ = army_of(f"Faction: {'Eldar' if 'Warlock' in line else 'Chaos'}\n1 {line}")

    assert army.units[0].psyker.mastery == mastery


def test_a_terminals_colours_are_no_part_of_a_list():
    coloured = b"\x1b[1;31m10 Orks\x1b[0m 120 pts\n\x1b[32mWarboss\x1b(B\x1b[m\x1b[K 90 pts"

    assert read_roster(coloured) == read_roster(b"10 Orks 120 pts\nWarboss 90 pts")

import pytest

from bot.editions.datasheets.conversion import army_of
from bot.editions.datasheets.samples import sample_armies, sample_rosters
from bot.refusal import Refusal
from bot.tabletop.rosters import typed
from bot.tabletop.rosters.files import read_roster
from bot.tabletop.rosters.writing import written

SEVENTH = "WS3 BS3 S3 T3 W1 I3 A1 Ld7 Sv5+"
EIGHTH = "M6 WS4+ BS4+ S3 T3 W1 A1 Ld6 Sv5+"


def army(edition, *lines, **how):
    return army_of(typed.read("\n".join(lines)), edition, **how)


def profile(kind, name, **cells):
    cells = "".join(
        f'<characteristic name="{key.replace("_", " ")}">{value}</characteristic>'
        for key, value in cells.items()
    )
    return (
        f'<profile name="{name}" typeName="{kind}">'
        f"<characteristics>{cells}</characteristics></profile>"
    )


def selection(name, *profiles, within="", number=1, kind="upgrade", keywords=(), cp=0):
    categories = "".join(f'<category name="{word}"/>' for word in keywords)
    return (
        f'<selection name="{name}" number="{number}" type="{kind}">'
        f"<profiles>{''.join(profiles)}</profiles><selections>{within}</selections>"
        f'<costs><cost name="pts" value="10"/><cost name="CP" value="{cp}"/></costs>'
        f"<categories>{categories}</categories></selection>"
    )


def catalogued(edition, *units):
    xml = (
        f'<roster name="Patrol" gameSystemName="Warhammer 40,000 {edition}th Edition"><forces>'
        f'<force name="Battalion Detachment +5CP"><selections>{"".join(units)}</selections>'
        "</force></forces></roster>"
    )
    return read_roster(xml.encode())


def gun(name, **changes):
    cells = {"Range": '24"', "Type": "Rapid Fire 1", "S": 4, "AP": 0, "D": 1} | changes
    return profile("Weapon", name, **cells)


def crawler():
    body = profile("Unit", "Crawler", M="*", WS="6+", BS="*", S=6, T=7, W=10, A=3, Ld=8, Save="3+")
    rows = [
        profile("Wound Track", name, Remaining_W=left, Characteristic_1=move, Characteristic_2=bs)
        for name, left, move, bs in [
            ("Crawler 1", "5-10+", '12"', "3+"),
            ("Crawler 2", "1-4", '6"', "5+"),
        ]
    ]
    hold = profile("Transport", "Hold", Capacity="It can transport 6 INFANTRY models.")
    dome = profile("Abilities", "Dome", Description="This model has a 5+ invulnerable save.")
    torch = gun("Torch", Type="Heavy 2D6", Abilities="This weapon automatically hits.")
    guns = selection("2x Torches", torch) + selection("Relic", cp=-1)
    return selection(
        "Crawler", body, *rows, hold, dome, within=guns, kind="model", keywords=["Vehicle", "Fly"]
    )


def test_a_catalogued_vehicle_has_its_keywords_damage_table_hold_and_guns():
    force = army_of(catalogued(8, crawler()), 8)
    (sheet,) = force.units
    (hull,) = sheet.profiles
    assert (sheet.kind, sheet.capacity, hull.stats["Inv"]) == ("vehicle", 6, 5)
    assert sheet.has("fly") and not sheet.has("infantry")
    assert [(sheet.stats(hull, w)["M"], sheet.stats(hull, w)["BS"]) for w in (5, 4)] == [
        (12, 3),
        (6, 5),
    ]
    assert [(one.shots, one.rules) for one in sheet.arms(hull)] == [("2D6", ("auto hit",))] * 2
    assert force.command_points == 3 + 5 - 1


def test_an_exported_roster_is_the_same_army():
    roster = catalogued(8, crawler())
    assert army_of(typed.read(written(roster)), 8) == army_of(roster, 8)


def test_a_gun_that_a_catalogue_counts_once_for_a_squad_arms_every_model():
    body = profile(
        "Unit", "Guard", M='6"', WS="3+", BS="3+", S=4, T=4, W=1, A=1, Ld=7, Save="2+/5++"
    )
    within = selection("Guard", body, number=5, kind="model") + selection("Rifle", gun("Rifle"))
    force = army_of(catalogued(8, selection("Guards", within=within, kind="unit")), 8)
    (guards,) = force.units[0].profiles
    assert (guards.count, guards.weapons) == (5, ("Rifle",))
    assert (guards.stats["Sv"], guards.stats["Inv"]) == (2, 5)
    assert "Guards: every model has the Rifle." in force.notes


def test_drones_lend_their_guns_to_a_seventh_edition_vehicle():
    hull = profile(
        "Vehicle", "Skiff", BS=3, Front=11, Side=10, Rear=10, HP=2, Type="Fast, Open-topped"
    )
    drone = profile("Unit", "Drone", WS=2, BS=2, S=3, T=4, W=1, I=4, A=1, Ld=7, Save="4+")
    carbine = profile("Weapon", "Carbine", Range='18"', Strength=5, AP=5, Type="Assault 2, Pinning")
    within = selection("Two Drones", drone, carbine)
    force = army_of(catalogued(7, selection("Skiff", hull, within=within, kind="model")), 7)
    (skiff,) = force.units[0].profiles
    assert skiff.weapons == ("Carbine", "Carbine") and skiff.stats["W"] == 2
    assert {"vehicle", "fast", "open-topped"} <= {*skiff.traits}
    assert force.units[0].weapons["Carbine"].rules == ("pinning",)


def test_a_special_weapon_replaces_the_basic_gun_of_its_bearer():
    (squad,) = army(7, "5 Guards 50: lasgun, 1 meltagun", SEVENTH).units
    assert [(one.count, one.weapons) for one in squad.profiles] == [
        (1, ("Meltagun",)),
        (4, ("Lasgun",)),
    ]


@pytest.mark.parametrize(("edition", "stats"), [(7, SEVENTH), (8, EIGHTH)])
@pytest.mark.parametrize("leader", ["", "- Sergeant: chainsword"])
def test_a_counted_weapon_under_a_squad_is_no_model(edition, stats, leader):
    squad = "10 Guards 70 pts: lasgun, 1 flamer"
    (extra,) = army(edition, squad, stats, leader, "+ 1 lascannon 30 pts").units
    (inline,) = army(edition, f"{squad}, 1 lascannon", stats, leader).units
    assert (extra.points, extra.profiles) == (100, inline.profiles)


@pytest.mark.parametrize(
    ("typed_in", "strength"),
    [("S7", 7), ("S+2", 5), ("Sx2", 6), ("S x2", 6), ("S user", 3), ("", 3)],
)
def test_strength_as_players_type_it(typed_in, strength):
    force = army(7, "1 Hero 50: club", SEVENTH, f"Weapon Club: melee, AP4, {typed_in}")
    assert force.units[0].weapons["Club"].strength_for(3) == strength


def test_psykers_have_their_powers_and_a_summoned_unit_is_not_in_the_army():
    daemons = sample_armies(7)["7th-daemons"]
    flame, summoning = daemons.units[0].psyker.powers
    assert (daemons.units[0].psyker.mastery, flame.shot.shots) == (3, "D6")
    assert summoning.summons.name == "Lesser Daemons"
    assert "Lesser Daemons" not in [unit.name for unit in daemons.units]
    (smite,) = army(8, "1 Witch 50: psyker", EIGHTH).units[0].psyker.powers
    assert (smite.charge, smite.mortal_wounds, smite.surge_wounds) == (5, "D3", "D6")


def test_what_cannot_be_used_is_named():
    force = army(
        7, "1 Hero 50: zapper, lucky hat", SEVENTH, "Weapon Zapper: range 12, S 2D6, heavy 1"
    )
    assert "Zapper is left to the players: its Strength" in force.notes[0]
    assert "Lucky Hat" in force.notes[1]
    assert [ability.name for ability in force.units[0].abilities] == ["Lucky Hat"]


def test_a_model_without_a_profile_plays_only_on_the_players_own_table():
    with pytest.raises(Refusal, match="No profile is given: Guards"):
        army(7, "5 Guards 50")
    assert army(7, "5 Guards 50", measured=False).notes == ("No profile is given: Guards.",)


@pytest.mark.parametrize(
    ("edition", "lines", "why"),
    [
        (7, ["5 Guards 50", EIGHTH], "profiles of another edition: Guards"),
        (8, ["5 Guards 50", SEVENTH], "profiles of another edition: Guards"),
        (8, ["System: Warhammer 40,000 9th Edition", "5 Guards 50", EIGHTH], "It is for .* 9th"),
        (7, ["41 Guards 50", SEVENTH], "40 models at most"),
        (7, ["5 Guards 50", "WS3 BS3 S3 T3 W1"], "lacks I, A and Ld: Guards"),
        (7, ["5 Guards 50: summoned", SEVENTH], "a unit that is not summoned"),
    ],
)
def test_a_list_that_cannot_be_played_is_refused_with_the_reason(edition, lines, why):
    with pytest.raises(Refusal, match=why):
        army(edition, *lines)


@pytest.mark.parametrize("edition", [7, 8])
def test_the_samples_are_evenly_matched_and_wholly_understood(edition):
    armies = sample_armies(edition).values()
    assert len({one.points for one in armies}) == 1
    assert not [note for one in [*armies, *sample_rosters(edition).values()] for note in one.notes]


def test_a_gun_that_is_listed_under_a_heading_of_its_own_name_is_one_gun():
    body = profile("Unit", "Chief", M='6"', WS="3+", BS="3+", S=4, T=4, W=4, A=3, Ld=8, Save="3+")
    within = selection("Rifle", within=selection("Rifle", gun("Rifle")))
    (chief,) = army_of(catalogued(8, selection("Chief", body, within=within)), 8).units
    assert chief.profiles[0].weapons == ("Rifle",)


@pytest.mark.parametrize(
    ("edition", "short", "full"),
    [
        (8, f"{EIGHTH}/4++", f"{EIGHTH} Inv4+"),
        (8, f"{EIGHTH} (4++)", f"{EIGHTH} Inv4+"),
        (8, f"{EIGHTH}, 4+ invulnerable save", f"{EIGHTH} Inv4+"),
        (8, "M6 WS4+ BS4+ Str 3 T3 W1 A1 Ld6 Sv 5+ invuln 4+", f"{EIGHTH} Inv4+"),
        (8, EIGHTH.replace("A1", "AD6"), EIGHTH.replace("A1", "A3")),
        (7, f"{SEVENTH} 5++", f"{SEVENTH} Inv5+"),
        (7, "BS3 AV 12/11/10 HP3", "BS3 Front12 Side11 Rear10 HP3"),
        (7, "BS3 F12 S11 R10 3HP", "BS3 Front12 Side11 Rear10 HP3"),
    ],
)
def test_a_profile_in_players_shorthand(edition, short, full):
    assert army(edition, "1 Scout 20 pts", short) == army(edition, "1 Scout 20 pts", full)


@pytest.mark.parametrize(
    "short",
    [
        "Weapon Zapper: 30” Rapid Fire 1 S4 AP-1 D2",
        'Weapon: Zapper: 30", rapid fire 1, Str 4, AP–1, Dmg 2',
        "Weapon zapper - range 30 rapid fire 1 S 4 AP -1 damage 2",
    ],
)
def test_a_weapon_in_players_shorthand(short):
    scout = "1 Scout 20 pts: zapper", EIGHTH
    full = "Weapon Zapper: range 30, rapid fire 1, S4, AP-1, damage 2"
    assert army(8, *scout, short) == army(8, *scout, full)


def test_a_common_weapon_is_known_however_it_is_spaced():
    [unit] = army(7, "5 Scouts 50 pts: bolters. 1 melta gun, 1 multilaser", SEVENTH).units
    assert set(unit.weapons) == {"Boltgun", "Meltagun", "Multi-Laser"}


@pytest.mark.parametrize("line", ["BS3 Hull12 HP3", f"{SEVENTH} fearless"])
def test_a_profile_that_cannot_be_read_does_not_become_a_unit(line):
    with pytest.raises(Refusal, match=r"Line 2.*Name each figure"):
        army(7, "1 Scout 20 pts", line)


def test_a_list_editors_text_gives_detachments_and_options_and_each_weapon_once():
    roster = typed.read(
        "++ Battalion Detachment +5CP (Orks) [4 PL, 63pts] ++\n+ Configuration +\nClan: Goffs\n"
        "+ Troops +\nBoyz [4 PL, 63pts]\n. 9x Boy W/ Slugga: 9x Slugga\n"
        "++ Patrol Detachment (Orks) [3 PL, 60pts] ++\n+ Dedicated Transport +\nTrukk [60pts]"
    )
    assert [(unit.name, unit.points) for unit in roster.units] == [("Boyz", 63), ("Trukk", 60)]
    assert (roster.faction, len(roster.detachments), len(roster.options)) == ("Orks", 2, 2)
    assert len(list(roster.units[0].all_gear())) == 1
    assert army_of(roster, 8, measured=False).command_points == 8


def test_teleport_strike_is_known_by_its_name_alone():
    force = army(8, "5 Knights 85 pts: Teleport Strike", "M6 WS3+ BS3+ S4 T4 W1 A1 Ld7 Sv3+")
    assert force.units[0].has("deep strike") and not force.notes

"""The book's cards, and the lists that players make of them and of their own."""

import re
from pathlib import Path

import pytest

from bot.compendium.books import load_book
from bot.games.netepic.armies.catalogue import card_of, keys_with, stand_of
from bot.games.netepic.armies.lists.importing import army_of
from bot.games.netepic.armies.samples import sample_armies
from bot.refusal import Refusal
from bot.tabletop.rosters import typed
from bot.tabletop.rosters.files import read_roster
from bot.tabletop.rosters.writing import written

ENTRIES = load_book("netepic").entries
GUIDE = Path(__file__).parents[3] / "docs/netepic-armies.md"
WAIVED = "Options: no restrictions"
OWN = """Title: Third Company
Faction: Ultramarines
Battle Company 750 pts: company, break point 9, morale 2, VP 8
- 1 Captain: move 10cm, save 4+/5+f, CAF +5, command, HQ, psychic save 4+, bolter
- 6 Tactical: move 10cm, save none, CAF -1, bolter
- 6 Tactical
- 3 Rhinos
3 Whirlwinds 150 pts: vehicle, artillery, PD 2, break point 2, morale 2, VP 2, launcher
move 25cm, save 4+, CAF +0
Weapon Bolter: range 50cm, dice 2, to hit 5+, TSM -1
Weapon Launcher: range 150cm, 2 BP, TSM 0, ignores cover
"""
AS_TYPED = """army: Third Company
race: ultramarines chapter
Battle Company (750): Break Point: 9, Morale: 2+, 8 VP
* Captain - Move: 10 cm Save: 4+/5+ f CAF: 5, Commander, hq, 4+ Psychic Save, bolters
* 6x Tactical - M10 Sv- CAF–1, bolters
* 6x Tactical
* 3x Rhino
Whirlwinds x3 150pts BP 2 morale 2 vp 2, tank, artillery, PD(2), move 25 save 4+ caf 0, launcher
weapon bolter: 50cm, 2 dice, 5+, -1
weapon launcher: 150 cm, 2BP, ignore cover
"""
TABLE = """Third Company
Faction: Ultramarines
Company Card|Contents|Break Point|Morale|Victory Points|Cost
Battle Company|Captain stand & 6 Tactical stands 6 Tactical stands & 3 Rhinos|8+1|2|8|750
Support Cards|||||
Whirlwinds|3 Whirlwinds|2|2|2|150

Troop Type|Move|Save|CAF|Weapons|Range|Attack Dice|To-Hit Roll|TSM|Notes
Captain|10 cm|4+/5+f|+5|Bolter|50 cm|2|5+|-1|"Command, HQ, 4+ Psychic Save"
Tactical|10 cm|-|-1|Bolter|50 cm|2|5+|-1|
Whirlwinds|25 cm|4+|0|Launcher *|150 cm|2 BP|-|0|"Vehicle, Artillery, PD(2), * Ignores Cover"
"""


def read(text):
    return army_of(read_roster(text.encode()))


def army(faction, *lines):
    return read("\n".join(["System: NetEpic", f"Faction: {faction}", *lines]))


def test_every_printed_profile_is_on_a_card():
    fielded = {stand.key for key in keys_with("card") for stand in card_of(key).stands}
    printed = {
        key
        for key, entry in ENTRIES.items()
        if entry.source == "printed" and any("Save" in one.stats for one in entry.profiles)
    }
    assert len(printed) == 71
    assert printed <= fielded


def test_every_character_with_rules_has_a_card():
    for key, entry in ENTRIES.items():
        if entry.kind == "character":
            assert ("card" in entry.play) == (entry.source != "blank"), key


def test_every_card_is_read_by_its_name():
    for key in keys_with("card"):
        title = ENTRIES[key].title.removesuffix(" (stand-in)")
        assert army("Orks", WAIVED, title).cards[0].key == key


def test_every_ability_and_power_is_an_entry_that_does_something():
    for key in keys_with("card"):
        for stand in card_of(key).stands:
            assert {*stand.abilities} <= {*keys_with("effects")}, key
            assert {*stand.powers} <= {*keys_with("power")}, key


def test_a_profile_is_read_as_printed():
    companion = stand_of("custodes-companion")
    assert (companion.save, companion.fixed_save, companion.psychic_save) == (4, 5, 4)
    gun = stand_of("tarantula-autocannon").weapons[0]
    assert (gun.range, gun.dice, gun.to_hit, gun.tsm) == (50, 2, 5, -1)
    assert stand_of("tarantula-autocannon").caf == -3


@pytest.mark.parametrize(
    ("key", "figures"),
    [
        ("dante", (300, 6, 0, 3, 6)),
        ("legio-custodes", (1000, 13, 1, 10, 26)),
        ("storm-trooper-company", (700, 16, 3, 8, 32)),
        ("karandras", (300, 4, 2, 3, 5)),
        ("logan-grimnar", (150, 1, 0, 2, 1)),
    ],
)
def test_cards(key, figures):
    card = card_of(key)
    assert (card.cost, card.break_point, card.morale, card.vp, card.size) == figures


def test_the_samples_have_something_for_every_option():
    cards = [card for sample in sample_armies().values() for card in sample.cards]
    stands = [stand for card in cards for stand in card.stands]
    assert {"infantry", "vehicle", "superheavy", "flier"} <= {stand.kind for stand in stands}
    assert any(stand.has("artillery") and stand.weapons[0].barrage for stand in stands)
    assert any(stand.transport for stand in stands)
    assert any(stand.powers for stand in stands)
    assert not [note for sample in sample_armies().values() for note in sample.notes]


def test_own_cards():
    company, battery = read(OWN).cards
    assert (company.kind, company.cost, company.break_point) == ("company", 750, 9)
    assert (company.morale, company.vp, company.race) == (2, 8, "Space Marines")
    assert [detachment.size for detachment in company.detachments] == [1, 6, 6, 3]
    captain, *_, tactical, _, _, rhino = company.stands
    assert (captain.save, captain.fixed_save, captain.psychic_save, captain.caf) == (4, 5, 4, 5)
    assert (captain.traits, captain.abilities) == (("command",), ("hq",))
    bolter = tactical.weapons[0]
    assert (tactical.save, tactical.caf, rhino.transport) == (0, -1, 2)
    assert (bolter.range, bolter.dice, bolter.to_hit, bolter.tsm) == (50, 2, 5, -1)
    launcher, point_defense = next(battery.stands).weapons
    assert (launcher.barrage, launcher.traits, point_defense.dice) == (2, ("ignores cover",), 2)


@pytest.mark.parametrize(
    "text",
    [
        AS_TYPED,
        written(read_roster(OWN.encode())),
        written(read_roster(TABLE.encode())),
        *(TABLE.replace("|", mark) for mark in "|\t;,"),
        TABLE.replace("|-1|", "|−1|"),
        "\ufeff" + TABLE.replace("|", ";").replace("\n", ";;\r\n"),
    ],
)
def test_a_list_reads_the_same_however_it_is_typed_or_saved(text):
    assert read(text).cards == read(OWN).cards


def test_what_was_assumed_is_said():
    notes = army("Orks", "4 Buggies 150 pts: move 30, save 6+, CAF 1, dakka", "Maelstorm").notes
    assert notes == (
        "Buggies is infantry, as no class such as “vehicle” is given.",
        "Buggies is given break point 2 and VP 2.",
        "Buggies has no morale value, so it never tests.",
        "“Maelstorm” was read as Maelstrom Detachment.",
        "Not used by the bot: Dakka.",
    )


@pytest.mark.parametrize(
    ("line", "costs"),
    [
        ("2 Lightning", [100, 100]),
        ("4 Lightning", [100]),
        ("4 Lightning Detachments", [100] * 4),
        ("4 Lightning 400 pts", [100] * 4),
        ("6 Lightning 150 pts", [150]),
        ("Wave Serpents: bright lances", [225]),
        ("Warmonger", [1900]),
        ("Warmonger 1600 pts: 2 rockets\nWeapon Rocket: 100cm, 6 BP", [1600]),
    ],
)
def test_counts_and_prices(line, costs):
    assert [card.cost for card in army("Eldar", line).cards] == costs


def test_a_regiment_costs_for_each_infantry_detachment():
    (company,) = army("Guard", "Guard Company: Cadians").cards
    assert (company.cost, company.vp) == (600 + 3 * 50, 6 + 3)


def test_attributes_cost_by_the_hull():
    cards = army("Chaos", "Warhound: nurglings", "Imperator: plague carrier").cards
    assert [card.cost for card in cards] == [250 + 75, 2250 + 100]


def test_transports_are_swapped():
    (company,) = army("Guard", "Storm Trooper Company", "Assault Transport").cards
    assert [one.name for one in company.detachments[4:7]] == ["Chimera", "Rhino", "Rhino"]
    assert (company.cost, company.vp) == (750, 9)
    (company,) = army("Marines", "Marine Company", "Storm Rhino Transports").cards
    assert sum(stand.key == "storm-rhino" for stand in company.stands) == 9


def test_a_character_takes_the_place_of_a_stand():
    veterans, _ = army("Imperial Fists", WAIVED, "Veteran Detachment", "Lysander").cards
    assert (veterans.size, veterans.cost) == (5, 250)


def test_characters_need_their_own_shares_of_the_army():
    four_thousand = ["5 Marine Company", "Storm Rhino", "Calgar"]
    assert army("Ultramarines", *four_thousand).points == 4000
    with pytest.raises(Refusal, match="together need 7000 points of Ultramarines"):
        army("Ultramarines", *four_thousand, "Tigurius")


@pytest.mark.parametrize(
    ("faction", "lines", "why"),
    [
        ("Ultramarines", "6 Marine Company\nDante", "needs 4000 points of Blood Angels"),
        ("Guard", "Chenkov\nChenkov", "only one Captain Chenkov"),
        ("Imperial Fists", "2 Marine Company\nLysander", "“Veteran”"),
        ("Guard", "Tanith Company", "needs Commissar Colonel Ibram Gaunt"),
        ("Guard", "Snipers", "needs Storm Trooper Company"),
        ("Guard", "Guard Company\n2 Whiteshields", "limited to 1 for each company"),
        ("Guard", "Guard Platoon: Cadians\nGuard Platoon: Mordians", "one Elite Regiment"),
        ("Guard", "Basilisk: Cadians", "upgrade for infantry"),
        ("Eldar", "Custodes", "cannot join an army of Eldar"),
        ("Eldar", "Wave Serpent: star cannons, bright lances", "only one gun"),
        ("Grey Knights", "Tactical Marines", "“Terminator”"),
        ("Grey Knights", "Terminators\nScouts", "cannot be fielded with “Scout”"),
        ("Grey Knights", "Terminators\nLightning", "cannot ally with Eldar"),
        ("Chaos", "Reaver: talons", "Talons needs Wings"),
        ("Chaos", "Imperator: wings", "cannot have Wings"),
        ("Chaos", "Abominatus: nurglings", "is for an ordinary"),
        ("Chaos", "Abominatus", "3 to 5 support cards"),
        ("Chaos", "Abaddon", "no rules"),
        ("Orks", "Lighting Detachmnt", "Did you mean Lightning Detachment"),
        ("Orks", "5 Boyz: move 10, CAF 1", "give its cost"),
        ("Orks", "5 Boyz 90 pts: move 10, save 6+", "CAF is missing"),
        (
            "Orks",
            "5 Boyz 90 pts: move 10, save 9+, CAF 1",
            "save should be less than or equal to 6",
        ),
        ("Orks", "5 Boyz 90 pts: move 10, CAF 1, break point 6", "from 1 to its 5 stands"),
        ("Orks", "5 Boyz 90 pts: move 10, CAF 1, gun\nWeapon Gun: 2 dice, 5+", "range is missing"),
        ("Orks", '5 Boyz 90 pts: move 10, CAF 1, gun\nWeapon Gun: range 24", 5+', "in cm"),
        ("Orks", "5 Boyz 90 pts: move 9, CAF 1, gun\nWeapon Gun: 9cm, 5+, TSM (1)", "TSM should"),
        ("Orks", "30 Boyz 90 pts: move 10, CAF 1", "20 stands at most"),
        ("Orks", "499 Thunder", "40 cards at most"),
        ("Smurfs", "Thunder", "Whose army is it?"),
    ],
)
def test_refusals_name_the_cause(faction, lines, why):
    with pytest.raises(Refusal, match=why):
        army(faction, lines)


def test_a_list_of_another_game_is_refused_in_a_line():
    with pytest.raises(Refusal, match="none of the book's cards"):
        read("Warboss 90 pts: commander\n10 Ork Boyz 120 pts: boltgun")


@pytest.mark.parametrize("text", re.findall(r"```text\n(.*?)```", GUIDE.read_text("utf-8"), re.S))
def test_the_lists_in_the_guide_are_read_with_nothing_assumed(text):
    assert read(text).notes == ()


def guard(lines):
    return army_of(typed.read(f"System: NetEpic\nFaction: Imperial Guard\n{lines}"))


HUNTERS = "3 Hunters 250 pts: vehicle, move 20cm, CAF +3, gun\nWeapon Gun: "


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        ("Baneblade: break point 0", "break point should be from 1"),
        ("Guard Company: break point 99", "break point should be from 1"),
        (HUNTERS + "range 150cm, 0 BP", "cannot be 0"),
        (HUNTERS + "range 50cm, to hit 0+", "cannot be 0"),
        ('3 Hunters 250 pts: move 8", CAF +3', "move in cm"),
        ("3 Hunters 250 pts: move 20cm, save 2+ or so, CAF +3", "save cannot be read"),
        ("2 Tactical Detachments 500 pts\n- 6 Tactical Marines\n- 3 Rhinos", "several units"),
        ("2x Tactical Detachment 500 pts\n- 6 Tactical Marines\n- 3 Rhinos", "several units"),
        ("2 Battle Groups 500 pts: 6 Tactical Marines, 3 Rhinos", "is that 2 cards"),
    ],
)
def test_a_figure_that_would_spoil_a_card_is_refused(lines, why):
    with pytest.raises(Refusal, match=why):
        guard(lines)


@pytest.mark.parametrize(
    ("gun", "figures"),
    [
        ("range 150cm, 2 BP, barrage template", (150, 0)),
        ("range 75cm, to hit 5+, autoloader", (75, 5)),
    ],
)
def test_a_remark_on_a_weapon_does_not_override_its_figures(gun, figures):
    [weapon] = next(guard(HUNTERS + gun).cards[0].stands).weapons
    assert (weapon.range, weapon.to_hit) == figures and not weapon.is_flame


@pytest.mark.parametrize(
    ("lines", "points", "note"),
    [
        ("6 Basilisks", 500, "is 2 cards of 3 stands"),
        ("4 Basilisks", 1000, "is 4 cards of 3 stands"),
        ("Basilisk Battery 300 pts: move 15cm", 300, "has one stand"),
        ("Support cards:\n3 Basilisks", 250, "is one card"),
    ],
)
def test_a_number_of_stands_is_read_as_cards_and_the_player_is_told(lines, points, note):
    army = guard(lines)
    assert army.points == points and note in " ".join(army.notes)


@pytest.mark.parametrize(
    "save", ["2+ all around", "2+ (all-round)", "2+, all round", "2+/5+f all around armour"]
)
def test_a_save_can_be_all_around(save):
    hunters = guard(f"3 Hunters 250 pts: vehicle, move 20cm, save {save}, CAF +3")
    stand = next(hunters.cards[0].stands)
    assert (stand.save, stand.caf, stand.traits) == (2, 3, ("all-round armour",))
    assert not any("Not used" in note for note in hunters.notes)


def test_a_stand_in_titan_is_of_its_army_unless_it_is_named_an_ally():
    own, ally = army("Ultramarines", "Warlord", "Reaver: chaos, nurglings").cards
    assert (own.faction, own.race, ally.race) == ("Ultramarines", "Space Marines", "Chaos")
    assert read("System: NetEpic\nWarlord\nTerminator Detachment").race == "Space Marines"
    with pytest.raises(Refusal, match="only for Chaos"):
        army("Ultramarines", "Reaver: nurglings")

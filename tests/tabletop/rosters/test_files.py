"""Roster files of each age, and files that are no roster."""

import json
import zipfile
from contextlib import redirect_stdout
from random import Random

import pytest

from bot.cli import main
from bot.refusal import Refusal
from bot.tabletop.rosters.files import LARGEST_FILE, read_roster
from tests.support.rosters import EIGHTH_EDITION, SECOND_EDITION, gun, ros, selection, zipped

OLD = b"""<roster name="Old" points="75.0" battleScribeVersion="1.15"><forces><force
catalogueName="Raiders"><categories><category><selections>
<selection name="Raiders" type="unit" number="1" points="10.0"><rules><rule name="Swift"/></rules>
<selections><selection name="Raider" type="model" number="5" points="45.0"><profiles>
<profile name="Raider"><characteristics><characteristic name="T" value="3"/></characteristics>
</profile><profile name="Carbine"><characteristics><characteristic name="Range" value="18"/>
</characteristics></profile></profiles></selection></selections></selection>
</selections></category></categories><forces><force><categories><category><selections>
<selection name="Guide" type="model" number="1" points="20.0"/>
</selections></category></categories></force></forces></force></forces></roster>"""


@pytest.fixture
def shown(tmp_path, capsys):
    def show(file, *options):
        (tmp_path / "list.rosz").write_bytes(file)
        assert main(["roster", str(tmp_path / "list.rosz"), *options]) == 0
        out = capsys.readouterr().out
        return json.loads(out) if options else out

    return show


def test_units_have_their_models_weapons_and_abilities(shown):
    roster = shown(EIGHTH_EDITION, "--json")
    squad, master = roster["units"]

    assert (roster["points"], squad["points"], master["points"]) == (159, 64, 85)
    assert [(m["count"], m["characteristics"]["A"]) for m in squad["models"]] == [
        (4, "1"),
        (1, "2"),
    ]
    assert [weapon["characteristics"] for weapon in squad["weapons"]] == [
        {"Range": '24"', "S": "4"}
    ]
    assert [ability["name"] for ability in squad["abilities"]] == ["Steadfast"]
    assert [models["name"] for models in master["models"]] == ["Watch Master", "Hound"]
    assert [option["name"] for option in roster["options"]] == ["Chapter", "Iron Owls"]


def test_battlescribe_1_15(shown):
    roster = shown(OLD, "--json")
    raiders, _ = roster["units"]

    assert (roster["points"], raiders["models"][0]["characteristics"]) == (75, {"T": "3"})
    assert [weapon["name"] for weapon in raiders["weapons"]] == ["Carbine"]
    assert "Raiders (5 models, 55 pts)\n  Swift\n  • 5 Raider: Carbine" in shown(OLD)


def test_packing_and_encoding_change_nothing():
    wide = SECOND_EDITION.decode().replace("UTF-8", "UTF-16").encode("utf-16")
    files = zipped(SECOND_EDITION), b"\xef\xbb\xbf" + SECOND_EDITION, b"\r\n" + SECOND_EDITION, wide
    assert all(read_roster(file) == read_roster(SECOND_EDITION) for file in files)


def test_two_weapons_of_one_name_keep_their_own_profiles():
    guns = (selection("Gun", gun("Gun", 6, 12, strength)) for strength in (3, 5))
    roster = read_roster(ros(*(selection("Guard", one, type="model") for one in guns)))
    carried = (roster.profiles_of(unit.models[0].gear[0].name) for unit in roster.units)
    assert [one.characteristics["Strength"] for [one] in carried] == ["3", "5"]


ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 9}">' for n in range(12))
DEEP = "<selection><selections>" * 2000 + "</selections></selection>" * 2000
WRONG = {
    "not an army list": [b"", b"Dear all,\nsee you on Tuesday.\nBring dice."],
    "neither a roster nor UTF-8": [b"\x89PNG\r\n\x1a\n\0\0", "5 Orks 60".encode("utf-16")],
    "JSON": [b'{"roster": {}}'],
    "DOCTYPE": [f'<!DOCTYPE r [<!ENTITY e0 "a">{ENTITIES}]><roster>&e12;</roster>'.encode()],
    "data file": [b"<catalogue/>"],
    "not a BattleScribe": [b"<svg/>"],
    "damaged": [SECOND_EDITION[:900], zipped(SECOND_EDITION)[:200], b"<"],
    "no units": [ros(selection("Chapter"))],
    "not a number": [ros(selection("A", type="unit", points="lots"))],
    "points at most": [ros(selection("A", type="unit", points=n)) for n in ("nan", "1e99")],
    "from 1 to 500": [ros(selection("A", type="model", number=10**9))],
    "200 units": [ros(selection("A", type="unit") * 201), b"1 Ork 9\n" * 201],
    "far deeper": [ros(DEEP)],
    "far more": [b"<roster>" + b"<a/>" * 200_000],
    "too big": [bytes(LARGEST_FILE + 1), zipped(bytes(4 * LARGEST_FILE)), b"a" * 400_000],
    "another archive": [zipped(zipped(SECOND_EDITION))],
    "2 files": [zipped(SECOND_EDITION, EIGHTH_EDITION)],
    "not packed": [zipped(SECOND_EDITION, method=zipfile.ZIP_BZIP2)],
    "lines at most": [b"a\n" * 3000],
}


@pytest.mark.parametrize("cause", WRONG)
def test_a_wrong_file_is_refused_with_its_cause(cause):
    for file in WRONG[cause]:
        with pytest.raises(Refusal, match=cause):
            read_roster(file)


def test_a_corrupted_file_is_read_or_refused():
    random, refused = Random(1), 0
    for whole in [OLD, zipped(OLD)] * 300:
        file = bytearray(whole)
        file[random.randrange(len(file))] = random.randrange(256)
        try:
            read_roster(bytes(file))
        except Refusal:
            refused += 1
    assert refused > 300


def test_the_output_is_utf_8_whatever_the_locale(tmp_path):
    (tmp_path / "list.txt").write_bytes("10 Éldar Guardians 140 pts".encode())
    with (tmp_path / "out").open("w", encoding="ascii") as out, redirect_stdout(out):
        assert main(["roster", str(tmp_path / "list.txt")]) == 0
    assert "Éldar Guardians" in (tmp_path / "out").read_text("utf-8")


def test_a_missing_file(tmp_path, capsys):
    assert main(["roster", str(tmp_path / "none.ros")]) == 2
    assert "No such file" in capsys.readouterr().err

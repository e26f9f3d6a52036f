"""Places and routes as people type them on phones."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine.fields import Option
from bot.engine.scene import Marker, Point
from bot.refusal import Refusal
from bot.tabletop.ground.generator import empty_table
from bot.tabletop.places.directions import Guide
from tests.support.tables import Ruler

START = Point(30, 30)
TERRAIN = [("woods", 20, 20, 6, 6), ("woods", 60, 9, 6, 6), ("ruins", 45, 40, 6, 6)]
GROUND = (
    Ruler("in")
    .table(*TERRAIN)
    .model_copy(update={"objectives": (Marker(kind="objective", at=Point(50, 24), label="Relay"),)})
)
ENEMIES = {
    "Orks": (30, 10),
    "Red Face Boyz": (1, 1),
    "Now and Then": (2, 2),
    "Death in Iron": (3, 3),
    "In Nomine": (4, 4),
    "Squad 1": (5, 5),
    "Squad 2": (6, 6),
    "3rd Platoon": (7, 7),
    "Gork’s Fist": (8, 8),
    "Centre Guard": (9, 9),
    "B2": (10, 10),
    "Guard": (17, 11),
    "Scouts": (13, 13),
    "Via Dolorosa": (14, 14),
    "4 Horsemen": (15, 15),
}
FRIENDS = {"Guard": (40, 44), "Scouts": START}
LANDMARKS = [
    [Option("", name, Point(*at), player) for name, at in units.items()]
    for units, player in ((ENEMIES, "Ada"), (FRIENDS, "Bo"))
]
GUIDE = Guide(GROUND, START, 90, LANDMARKS)

PLACES = {
    (15, 21): ["c4", "C 4", " C-4. ", "to C4", "cell c4", "c\u200b4"],
    (24, 12): [
        "24,12",
        " 24 , 12 ",
        "24 12",
        "24x12",
        "(24; 12)",
        "24” 12”",
        "X=24 Y=12",
        "24in/12in",
        "24in 30.48cm",
        "to 24,12",
    ],
    (24.5, 12.5): ["24.5,12.5", "24,5 12,5", "24,5; 12,5", "24,5, 12,5"],
    (30, 24): [
        '6" north',
        "6” North",
        "6’’ north",
        "6″ N",
        "north 6in",
        "6 in north",
        "6n",
        "north 6",
        "up 6",
        "6 inches to the north",
        "6 northwards",
        "15.24cm north",
        "6 at 0°",
        "6 towards north",
    ],
    (30, 27.5): ["2.5 north", "2,5 north", "north 2,5"],
    (34.18, 25.82): ["15cm ne"],
    (34.24, 25.76): ["6 north-east", "6 north east", "6 north–east", "northeast 6", "6 45°"],
    (36, 30): [
        "6 forward",
        "6 straight ahead",
        "east by 6",
        "forwards 6",
        "6 right",
        "6 e",
        "6 bearing 90",
        "6 at 90",
    ],
    (24, 30): ["6 back", "6 backwards", "6 left"],
    (30, 0): ["north", "due north", "the north edge"],
    (30, 26): ["4 towards orks", '4" toward the Orks', 'towards orks 4"', "4 to 30,0"],
    (30, 34): ["4 away from orks", "4in away from the orks"],
    (30, 48): ["away from Orks"],
    (30, 10): ["orks", "towards “Orks”", "40 towards orks", "next to the orks"],
    (20, 20): ["toward the woods", "into wood", "the nearest woods", "woods at D4"],
    (60, 9): ["woods at K2", "into woods k2"],
    (45, 40): ["into ruins", "in the ruins", "up to the ruins"],
    (50, 24): ["relay", "to the relay", "objective relay", "towards the objective"],
    (36, 24): ["centre", "the middle"],
    (6, 6): ['towards "squad 2"'],
    (10, 10): ["“B2”", 'towards "b2"'],
    (9, 9): ["cell B2"],
    (17, 11): ["guard at C2"],
    (40, 44): ["guard g8", "nearest guard", "Guard (Bo)"],
    (13, 13): ["towards scouts"],
    (8, 8): ["gorks fist", "Gork's Fist"],
}


@pytest.mark.parametrize("place", PLACES, ids=lambda place: PLACES[place][0])
def test_a_place(place):
    assert {typed: GUIDE.place(typed) for typed in PLACES[place]} == dict.fromkeys(
        PLACES[place], place
    )


@pytest.mark.parametrize("name", sorted(ENEMIES.keys() - {"B2", "Guard"}))
def test_a_name_is_never_taken_apart(name):
    assert GUIDE.place(name) == GUIDE.place(f"towards {name}") == ENEMIES[name]
    assert GUIDE.read(f"C4 then {name} facing west") == (((15, 21), ENEMIES[name]), 270)


@pytest.mark.parametrize(
    "typed", ["C4 then D5", "c4, then d5", "C4 and then D5", "D5 via C4", "c4>d5", "C4 —> D5"]
)
def test_waypoints(typed):
    assert GUIDE.read(typed) == (((15, 21), (21, 27)), None)


@pytest.mark.parametrize(
    ("typed", "waypoints", "facing"),
    [
        ("facing west", (), 270),
        ("face the orks", (), 0),
        ("turn east", (), 90),
        ("turn left", (), 0),
        ("turn around", (), 270),
        ('north 6" and 3 west, turn to face south', ((30, 24), (27, 24)), 180),
        ("6 north then 3 west, facing 135°", ((30, 24), (27, 24)), 135),
        ("C4 then face C8", ((15, 21),), 180),
    ],
)
def test_a_facing(typed, waypoints, facing):
    assert GUIDE.read(typed) == (waypoints, facing)


@pytest.mark.parametrize(
    ("why", "texts"),
    [
        ("is not a place", ["24", "24,5,12", "-3,4", "nan,nan", "y=12 x=24", "24,12 6", "6 orks"]),
        ("is not a place", ["north -6", "-6 north", "6' north", "6 at 400°", "1,500 north"]),
        ("is not a place", ["towards squad 3", "towards orks 4", "6 north 3 east", "C4 D5"]),
        ("is off the table", ["73,1", "1,49", "N6", "C9", "c0", "31 north"]),
        ("could mean Guard · Ada at C2 or Guard · Bo at G8", ["guard", "4 towards the guard"]),
        ("could mean Squad 1", ["towards squad"]),
        ("is also a name", ["b2", "towards B2"]),
        ("which way it faces", ["C4 then turn left"]),
        ("in order", ["C4 then D5 via C5"]),
        ("no direction", ["away from 30,30", "C4 facing C4"]),
        ("Give a cell", ["", "then", "C4 facing", "🔥"]),
        ("at most", ["C4 then " * 9, "1" * 5000]),
    ],
)
def test_what_is_unclear_is_refused(why, texts):
    for typed in texts:
        with pytest.raises(Refusal, match=why):
            GUIDE.read(typed)


@pytest.mark.parametrize(
    ("typed", "place"),
    [("c4", (37.5, 52.5)), ("15 north", (50, 35)), ('10" north', (50, 24.6)), ("G7", (95, 95))],
)
def test_a_table_in_centimetres(typed, place):
    assert Guide(empty_table(100, 100, "cm"), Point(50, 50), 0).place(typed) == place


WORDS = [
    "6",
    "24,5",
    '"',
    "cm",
    "north",
    "then",
    "via",
    "facing",
    "to",
    "away",
    "c4",
    "the",
    "orks",
]


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.text() | st.text("0123456789,. x²٣") | st.lists(st.sampled_from(WORDS)).map(" ".join))
def test_any_text_is_on_the_table_or_refused(typed):
    with suppress(Refusal):
        assert GROUND.holds(GUIDE.place(typed))

from collections import Counter

from bot.compendium.books import load_book

BOOK = load_book("battlezones")
PRINTED = [entry for entry in BOOK.entries.values() if entry.source == "printed"]
D6 = range(1, 7)
D66 = [10 * tens + units for tens in D6 for units in D6]


def test_everything_printed_has_an_entry():
    assert Counter(entry.kind for entry in PRINTED if entry.kind != "rule") == {
        "terrain": 20,
        "battlezone": 11,
        "stratagem": 11,
        "event": 36,
        "table": 7,
        "unit": 1,
        "weapon": 1,
    }
    assert {"hazardous-cover", "scratch-built-terrain", "insane-bravado"} <= BOOK.entries.keys()


def test_the_empyric_table_points_at_each_card_once():
    rows = BOOK.entries["empyric-storms-table"].table.rows
    assert sorted(row.entry for row in rows) == sorted(BOOK.deck("empyric"))
    assert all(row.title == BOOK.entries[row.entry].title for row in rows)


def test_twelve_events_are_instantaneous_and_the_rest_persist():
    rows = BOOK.entries["empyric-storms-table"].table.rows
    instant = {23, 24, 41, 43, 44, 45, 55, 56, 62, 64, 65, 66}
    for row in rows:
        duration = BOOK.entries[row.entry].figures["duration"]
        assert duration == ("Instantaneous" if row.low in instant else "Persistent"), row.title


def test_each_table_covers_its_dice_once():
    for entry in BOOK.entries.values():
        if entry.table:
            scores = [score for row in entry.table.rows for score in range(row.low, row.high + 1)]
            assert scores == {"1d6": list(D6), "d66": D66}[entry.table.dice], entry.id


def test_references_stay_in_the_book():
    ids = {entry.id for entry in BOOK.entries.values()}
    assert {other for entry in BOOK.entries.values() for other in entry.references()} <= ids

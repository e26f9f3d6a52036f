from collections import Counter

from bot.compendium.books import load_book

ENTRIES = load_book("house-rules").entries.values()


def test_the_twenty_house_rules_have_entries():
    assert Counter(entry.kind for entry in ENTRIES if entry.source == "printed") == {"rule": 20}


def test_each_table_covers_its_scores_once():
    scores = {
        entry.key: [score for row in entry.table.rows for score in range(row.low, row.high + 1)]
        for entry in ENTRIES
        if entry.table
    }
    assert scores == {
        "perils-of-the-warp": [1, 2, 3, 4, 5, 6],
        "deep-strike-mishap": [1, 2, 3, 4, 5, 6],
        # Only a weapon's AP bonus reaches 7.
        "vehicle-damage": [1, 2, 3, 4, 5, 6, 7],
    }


def test_references_stay_in_the_book():
    ids = {entry.id for entry in ENTRIES}
    assert {other for entry in ENTRIES for other in entry.references()} <= ids

"""What must hold for all of data/, and the contents of Dark Millennium."""

from collections import Counter
from importlib.resources import files

import pytest

from bot.compendium.books import BOOKS, COVER, load_book
from bot.dice.notation.parser import parse
from bot.dice.odds.exact import odds

every_book = pytest.mark.parametrize("book", BOOKS)
# The highest score of each table that goes past its dice: only a modifier gets there.
MODIFIED_UP_TO = {"house-rules/vehicle-damage": 7}


def entries(book):
    return load_book(book).entries.values()


def shown(value):
    """Every string in a dumped entry."""
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list | tuple):
        return [text for part in value for text in shown(part)]
    return [value] if isinstance(value, str) else []


def test_every_folder_with_a_cover_is_a_book():
    covered = {folder.name for folder in files("data").iterdir() if (folder / COVER).is_file()}
    assert covered == set(BOOKS)


@every_book
def test_references_resolve(book):
    ids = {entry.id for other in BOOKS for entry in entries(other)}
    for entry in entries(book):
        assert set(entry.references()) <= ids, entry.id


@every_book
def test_each_table_covers_its_scores_once(book):
    for entry in entries(book):
        if entry.table:
            scores = list(odds(entry.table.dice).distribution)
            scores += range(scores[-1] + 1, MODIFIED_UP_TO.get(entry.id, 0) + 1)
            covered = [score for row in entry.table.rows for score in range(row.low, row.high + 1)]
            # A row of a D66 table may span two tens, and so scores that no dice show.
            gaps = set(range(scores[0], scores[-1])) - set(scores)
            assert [score for score in covered if score not in gaps] == scores, entry.id


@every_book
def test_all_dice_are_read_whole(book):
    for entry in entries(book):
        rolls = [entry.fill(roll.dice) for roll in entry.rolls]
        for dice in rolls + ([entry.table.dice] if entry.table else []):
            # What the parser cannot read, it takes for a comment.
            assert parse(dice).comment == "", entry.id


@every_book
def test_every_card_has_a_deck_and_every_deck_has_cards(book):
    assert {entry.deck for entry in entries(book)} - {None} == set(load_book(book).decks)


@every_book
def test_no_placeholder_is_left_unfilled(book):
    for entry in entries(book):
        templates = set(entry.templates())
        for text in shown(entry.model_dump(exclude={"play"})):
            filled = entry.fill(text) if text in templates else text
            assert not {"{", "}"} & set(filled), entry.id


class TestDarkMillennium:
    @pytest.fixture
    def book(self):
        return load_book("dark-millennium")

    def test_decks(self, book):
        assert {deck: len(book.deck(deck)) for deck in book.decks} == {
            **dict.fromkeys(["librarian", "inquisition", "adeptus", "ork", "eldar"], 8),
            **dict.fromkeys(["squat", "tyranid", "slaanesh", "tzeentch", "nurgle"], 4),
            "warp": 36,
            "strategy": 18,
            # Each of the six is printed twice.
            "mission": 12,
        }

    @pytest.mark.parametrize(
        ("field", "value", "count"),
        [
            ("kind", "power", 60),
            ("kind", "mission", 6),
            ("deck", "warp", 8),
            ("deck", "strategy", 18),
        ],
    )
    def test_different_cards(self, book, field, value, count):
        assert sum(getattr(entry, field) == value for entry in book.entries.values()) == count

    def test_psykers_and_dreadnought_rules(self, book):
        counts = Counter((entry.section, entry.kind) for entry in book.entries.values())
        assert counts["Psykers", "unit"] == 10
        assert counts["Dreadnoughts", "weapon"] == 5

    def test_profiles(self, book):
        names = {profile.name for entry in book.entries.values() for profile in entry.profiles}
        assert names == {"Warphead", "Minder", "Grey Knight"}

    def test_rows_of_tables(self, book):
        rows = {
            "eadbangerz": 6,
            "vp-squads": 5,
            "vp-vehicles": 5,
            "vp-characters": 5,
            "vp-squadrons": 6,
            "vp-batteries": 4,
            "weapon-prices": 17,
        }
        tables = {key: book.entries[key].table or book.entries[key].chart for key in rows}
        assert {key: len(table.rows) for key, table in tables.items()} == rows

    def test_components(self, book):
        assert book.entries["vehicle-cards"].number("cards") == 10
        assert book.entries["counters"].number("counters") == 9
        assert sum(key.endswith(("-template", "gate-markers")) for key in book.entries) == 7

import pytest

from bot.chat import painter, pictures
from tests.support.club import labels
from tests.support.openings import started


@pytest.mark.logs_errors
async def test_cards_that_cannot_be_drawn_are_replaced_by_a_note(club, monkeypatch, caplog):
    def fail(cards):
        raise OSError(cards[0].title)

    monkeypatch.setattr(pictures, "draw_cards", fail)
    monkeypatch.setattr(painter, "_kept", {})
    await started(club)

    [note] = club.north.dms
    assert "could not be sent" in note.content
    assert "My hand" in labels(note)
    assert club.rows("SELECT * FROM outbox") == []
    assert "failed with Unwritable" in caplog.text
    assert "Assassins" not in caplog.text

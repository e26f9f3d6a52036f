import gc
import logging
from functools import cache

import pytest

from bot.chat import pictures
from bot.client import OBJECTS_A_COLLECTION
from bot.demo.server import simulated_server
from bot.render.cards import draw_cards
from tests.support.club import Club
from tests.support.dice import Script

drawn_once = cache(draw_cards)


def pytest_collection_finish():
    # As in the running bot: the collector would walk the books and the tests again and again.
    gc.freeze()
    gc.set_threshold(OBJECTS_A_COLLECTION)


@pytest.fixture
async def club(tmp_path, caplog, request, monkeypatch):
    """The bot on a simulated server. All that it sends is held to Discord's limits."""
    # Many tests deal the same hands, and drawing those is the dearest part of an opening.
    monkeypatch.setattr(pictures, "draw_cards", lambda cards: drawn_once(tuple(cards)))
    script = Script()
    async with simulated_server(tmp_path, script) as server:
        club = Club(server, tmp_path / "demo.sqlite3", script)
        yield club
        club.check_limits()
    logged = caplog.get_records("setup") + caplog.get_records("call")
    errors = [record.getMessage() for record in logged if record.levelno >= logging.ERROR]
    assert bool(errors) == bool(request.node.get_closest_marker("logs_errors")), errors

import sqlite3
from contextlib import closing

import pytest

from bot.refusal import Refusal
from bot.store.database import Database


async def test_a_new_database_is_private_to_its_owner(tmp_path):
    database = Database(tmp_path / "new" / "games.sqlite3")
    await database.open()
    await database.close()

    assert database.path.stat().st_mode & 0o077 == 0


async def test_a_newer_database_is_refused_untouched(tmp_path):
    path = tmp_path / "games.sqlite3"
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 999")
    before = path.read_bytes()

    with pytest.raises(Refusal, match="newer Warpflux"):
        await Database(path).open()
    assert path.read_bytes() == before


async def test_a_file_that_is_no_database_is_refused_untouched(tmp_path):
    path = tmp_path / "army-list.txt"
    path.write_text("Ten Guardians and a Farseer. " * 10)

    with pytest.raises(Refusal, match="cannot be opened: file is not a database"):
        await Database(path).open()
    assert path.read_text().startswith("Ten Guardians")

"""The bot as a process of its own, with a folder for its home."""

import asyncio
import json
import re
import sqlite3
import sys
from contextlib import asynccontextmanager, closing
from pathlib import Path

from bot.engine.events import EVERYONE
from tests.loopback.server import TOKEN, Discord

ROOT = Path(__file__).parents[2]
LAUNCHER = ("tests.loopback.launcher",)


class Bot:
    def __init__(self, discord, home, module=LAUNCHER):
        self.discord, self.home, self.module = discord, home, module
        self.database = home / "games.sqlite3"
        # Nothing is inherited, so a developer's own token and database are out of reach.
        self.environment = {
            "HOME": str(home),
            "PYTHONPATH": str(ROOT),
            "LOOPBACK_PORT": str(discord.port),
            "DISCORD_TOKEN": TOKEN,
            "WARPFLUX_DATABASE": str(self.database),
        }
        self._log, self._process = home / "output.txt", None

    @property
    def running(self):
        return self._process is not None and self._process.returncode is None

    @property
    def output(self):
        """Both streams of every start so far."""
        return self._log.read_text("utf-8")

    async def launch(self):
        with self._log.open("ab") as log:
            self._process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", *self.module),
                cwd=self.home,
                env=self.environment,
                stdout=log,
                stderr=log,
            )

    async def start(self):
        """Launch, and wait until it is on the gateway."""
        before = len(self.discord.identifies)
        await self.launch()
        await self.discord.until(lambda: self.discord.identifies[before:] or not self.running)
        assert self.running, self.output

    async def exit_code(self):
        await self.discord.until(lambda: not self.running)
        return self._process.returncode

    async def stop(self, sign):
        self._process.send_signal(sign)
        return await self.exit_code()

    async def kill(self):
        if self.running:
            self._process.kill()
            await self._process.wait()

    def rows(self, sql, *values):
        with closing(sqlite3.connect(f"{self.database.as_uri()}?mode=ro", uri=True)) as connection:
            return connection.execute(sql, values).fetchall()

    def secrets(self):
        """The token, each game's seed, and all that any player was told in private."""
        seeds = [seed for [seed] in self.rows("SELECT seed FROM games")]
        events = [e for [row] in self.rows("SELECT events FROM history") for e in json.loads(row)]
        private = [event for event in events if event["audience"] != EVERYONE]
        return {
            TOKEN,
            *(text for seed in seeds for text in (seed.hex(), seed[:8].hex(), repr(seed))),
            *(event["text"] for event in private),
            *(card["title"] for event in private for card in event["cards"]),
        }

    def secrets_in(self, shown):
        text = str(shown)
        return {s for s in self.secrets() if re.search(rf"(?<!\w){re.escape(s)}(?!\w)", text)}


@asynccontextmanager
async def hosted(home, module=LAUNCHER):
    """A bot that is not yet started, and a server for it. Neither outlives the block."""
    async with Discord() as discord:
        bot = Bot(discord, home, module)
        try:
            yield bot
        finally:
            await bot.kill()

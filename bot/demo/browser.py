"""A game to play in the browser."""

import asyncio
import re
import time
import webbrowser
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import simcord

from bot.demo.autoplay import awaited, moves, seated, start_game
from bot.demo.games import DEMOS, Settings
from bot.demo.page import page_of
from bot.demo.server import Server, simulated_server
from bot.refusal import Refusal

TICK_SECONDS = 0.1
SOLO = "The computer has the other seat."
BOTH_SEATS = "Open a tab for each seat, or switch viewer."


async def serve(game: str, settings: Settings, port: int | None, *, open_browser: bool) -> None:
    with TemporaryDirectory() as folder:
        async with simulated_server(Path(folder), names=DEMOS[game].players) as server:
            await start_game(server, game, settings)
            await _play_to_the_first_turn(server, game)
            viewers = sorted(seated(server, game), key=lambda one: one not in awaited(server))
            turn = asyncio.Lock()
            try:
                async with page_of(server, viewers, port, turn) as page:
                    print(f"The game is at {page.url}")
                    print(SOLO if len(viewers) == 1 else BOTH_SEATS, "Ctrl+C stops.", flush=True)
                    if open_browser:
                        await asyncio.to_thread(webbrowser.open, page.url)
                    await _keep_fresh(server, page, turn)
            except (OSError, simcord.SetupError) as error:
                raise Refusal(f"The demo's page cannot be served: {error}") from None


async def _play_to_the_first_turn(server: Server, game: str) -> None:
    setting_up = moves(server, game, Random())
    while not any(re.search("(Turn|Round) 1", message.content) for message in server.public):
        await anext(setting_up)
    server.dismiss_private_messages()
    await awaited(server)[0].slash(server.channel, "board")


async def _keep_fresh(server: Server, page: simcord.Preview, turn: asyncio.Lock) -> None:
    """Show each tab what the other did. The simulated clock, which stands still, catches up."""
    closed = asyncio.create_task(page.wait_closed())
    requests, shown, since = 0, None, time.monotonic()
    while not (await asyncio.wait([closed], timeout=TICK_SECONDS))[0]:
        if requests == len(server.env.http_requests):
            continue
        async with turn:
            requests = len(server.env.http_requests)
            public = [(message.id, message.content) for message in server.public]
            if public != shown:
                await server.env.advance_time(time.monotonic() - since)
                shown, since = public, time.monotonic()
                await page.refresh()

"""A game to play in the browser."""

import asyncio
import webbrowser
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord

from bot.demo.server import simulated_server
from bot.refusal import Refusal


async def serve(port: int | None, *, open_browser: bool) -> None:
    with TemporaryDirectory() as folder:
        async with simulated_server(Path(folder)) as server:
            await server.muster("eldar", "space-marines")
            await server.players[0].slash(server.channel, "game start")
            page = server.env.preview(
                server.channel, viewers=server.players, layout="channel", port=port
            )
            try:
                async with page:
                    print(f"The game is at {page.url}")
                    print("Open a tab for each seat, or switch viewer. Ctrl+C stops.", flush=True)
                    if open_browser:
                        await asyncio.to_thread(webbrowser.open, page.url)
                    await _keep_fresh(server.env, page)
            except (OSError, simcord.SetupError) as error:
                raise Refusal(f"The demo's page cannot be served: {error}") from None


async def _keep_fresh(env: simcord.Env, page: simcord.Preview) -> None:
    """The simulated clock stands still, and the page does not refresh by itself."""
    closed = asyncio.create_task(page.wait_closed())
    while not (await asyncio.wait([closed], timeout=1))[0]:
        # A player's action may be under way; the next tick will do.
        with suppress(simcord.SetupError):
            await env.advance_time(1)
            await page.refresh()

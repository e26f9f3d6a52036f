"""The demo's page rests on parts of simcord that are not public."""

import asyncio
import re

import aiohttp

from bot.demo.page import SCRIPT, STYLE, page_of


async def read(address):
    async with aiohttp.request("GET", address) as response:
        return await response.text()


async def test_the_page_has_our_additions_and_each_picture_as_it_was_drawn(club):
    await club.north.slash("odds", dice="2d6")
    drawn = await club.last.attachments[0].read()

    async with page_of(club.server, [club.north.actor], None, asyncio.Lock()) as page:
        address = page.url.partition("#")[0]
        html, style, script = [await read(address + name) for name in ("", "preview.css", "app.js")]
        shown = await page._media_worker.validate("chart", drawn)
        await club.north.slash("roll", dice="no dice")
        assert not club.env.errors_since(0)

    assert style.endswith(STYLE) and script.endswith(SCRIPT)
    needed = re.findall(r'getElementById\((".+?")', SCRIPT)
    assert needed and all(f"id={name}" in html for name in needed)
    assert (shown.normalized, shown.content_type) == (drawn, "image/png")


async def test_a_tap_during_a_refresh_waits_for_it_and_counts(club):
    rolled, turn = await club.north.slash("roll", dice="2d6"), asyncio.Lock()

    async with page_of(club.server, [club.north.actor], None, turn) as page:
        tab = page._open_page()
        [key] = re.findall(r"message:\d+:component:[\w.]+", str(page._page_payload(tab)))[:1]
        tap = {"protocol_version": 3, "sequence": 1, "request_id": "tap", "kind": "click"}
        tap |= {"generation": tab.generation, "bot_generation": club.env._generation}
        tap |= {"published_revision": tab.revision, "target_id": rolled.id, "control_key": key}
        async with turn:
            tapping = asyncio.create_task(page._action(tab.id, tap))
            await page.refresh()
        await tapping

    assert "rolled again" in club.last.content

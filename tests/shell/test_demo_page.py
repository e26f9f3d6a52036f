"""The demo's page rests on parts of simcord that are not public."""

import aiohttp

from bot.demo.page import STYLE, page_of


async def test_the_page_has_our_style_and_each_picture_as_it_was_drawn(club):
    await club.north.slash("odds", dice="2d6")
    drawn = await club.last.attachments[0].read()

    async with page_of(club.server, [club.north.actor], None) as page:
        address = page.url.partition("#")[0]
        async with aiohttp.request("GET", f"{address}preview.css") as response:
            style = await response.text()
        shown = await page._media_worker.validate("chart", drawn)
        await club.north.slash("roll", dice="no dice")
        assert not club.env.errors_since(0)

    assert style.endswith(STYLE)
    assert (shown.normalized, shown.content_type) == (drawn, "image/png")

"""simcord's browser page, fitted to a channel that is full of pictures.

These changes reach past its public interface, which is why its version is pinned.
"""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from io import BytesIO
from math import inf
from typing import Any
from unittest.mock import patch

import simcord
from aiohttp import web
from PIL import Image, UnidentifiedImageError
from simcord.preview._media import MediaInfo, MediaWorker
from simcord.preview._queries import _message_navigation
from simcord.preview._server import PreviewServer

from bot.demo.server import Server
from bot.refusal import Refusal

STYLE = """
/* Opening a menu draws every message again. For that moment a picture would grow to hold its long
   alt text, and push the menu off the screen, which shuts it. */
.attachment-image { min-height: 0; }
/* As in Discord, a message's buttons are below its pictures. */
.channel-message { display: flex; flex-direction: column; }
.message-components { order: 1; }
/* An option's long description would push the Send button off a phone's screen. */
.channel-composer { grid-template-columns: minmax(0, 1fr); }
/* The tools for a bot's developer would take two rows of a phone's screen. */
#messages-toggle, #capture-open, #inspector-toggle, #view-action-output { display: none; }
"""

SCRIPT = """
// After a tap near the end of the channel, stay at the end. The page would lose it whenever a panel
// changed its height or moved, and leave the next question off the screen.
{
  const timeline = document.getElementById("channel-timeline");
  let following = false;
  const follow = () => { if (following) timeline.scrollTop = timeline.scrollHeight; };
  const isNearEnd = () => timeline.scrollHeight - timeline.scrollTop < 1.5 * timeline.clientHeight;
  timeline.addEventListener("click", () => { following = isNearEnd(); }, true);
  for (const byHand of ["wheel", "pointerdown", "keydown"]) {
    document.addEventListener(byHand, () => { following = false; }, { passive: true });
  }
  timeline.addEventListener("scroll", follow);
  new ResizeObserver(follow).observe(document.getElementById("channel-message-list"));
}
"""
ADDITIONS = {"/preview.css": STYLE, "/app.js": SCRIPT}


class Fitted(PreviewServer):
    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        if addition := ADDITIONS.get(request.path):
            response.text = f"{response.text}{addition}"
        return response


class AsDrawn(MediaWorker):
    """simcord would encode each picture again in a new process, and drop all but eight at once."""

    async def validate(
        self, key: str, blob: bytes, *, media_time: float | None = None
    ) -> MediaInfo:
        try:
            picture = Image.open(BytesIO(blob), formats=("PNG", "GIF"))
        except UnidentifiedImageError:
            return await super().validate(key, blob, media_time=media_time)
        kind = str(picture.format)
        return MediaInfo(kind, *picture.size, 1, 0, blob, Image.MIME[kind], memory_limited=True)


def _index_of_none(preview: simcord.Preview, page: Any, _: object) -> Any:
    """The hidden list of messages would parse the whole channel again at every press."""
    return _message_navigation(preview, page, [])


@asynccontextmanager
async def page_of(
    server: Server, viewers: list[simcord.MemberActor], port: int | None, turn: asyncio.Lock
) -> AsyncIterator[simcord.Preview]:
    """simcord does one thing at a time, so whatever else uses it must hold the `turn`."""
    page = server.env.preview(server.channel, viewers=viewers, layout="channel", port=port)
    page._server, page._media_worker = Fitted(page, port or 0), AsDrawn()
    errors_since, act = server.env.errors_since, page._action

    async def act_in_turn(tab: str | None, action: Mapping[str, Any]) -> dict[str, Any]:
        """A tap counts even if its tab has not seen the latest refresh, as it would in Discord."""
        async with turn:
            return await act(tab, {**action, "published_revision": page._get_page(tab).revision})

    def faults_since(cursor: int) -> list[BaseException]:
        """A refusal is an answer, but the page would call the command's outcome uncertain."""
        return [error for error in errors_since(cursor) if not isinstance(error.__cause__, Refusal)]

    with (
        patch("simcord.preview._snapshot._message_navigation", _index_of_none),
        # Otherwise a tab goes blank after ten idle minutes.
        patch.object(page, "_PAGE_LEASE_SECONDS", inf),
        patch.object(page, "_action", act_in_turn),
        patch.object(server.env, "errors_since", faults_since),
    ):
        async with page:
            yield page

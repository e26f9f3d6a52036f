"""Where pictures are drawn, one at a time and off the event loop."""

import asyncio
import logging
import os
import pickle
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections.abc import AsyncIterator, Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

from cachetools import LRUCache

from bot.render.picture import Picture
from bot.render.studio import LENGTH

log = logging.getLogger(__name__)

PATIENCE_SECONDS = 30
# Room for every card of the books.
KEPT_BYTES = 4 * 10**6

# It has to pickle.
Draw = Callable[[], Picture]


class Kept(NamedTuple):
    """A small picture that is wanted again and again."""

    key: Hashable
    draw: Draw


Drawing = Picture | Kept | Draw


class Studio:
    """A process that draws. It is ended after any exchange that is not whole, so that no picture,
    which may be a hand, can ever answer another request."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._process: Process | None = None

    async def draw(self, drawing: Draw) -> Picture:
        async with self._turn:
            try:
                async with asyncio.timeout(PATIENCE_SECONDS):
                    return await self._exchange(drawing)
            except BaseException:
                await self.close()
                raise

    async def open(self) -> Process:
        if not self._process or self._process.returncode is not None:
            self._process = await _start()
        return self._process

    async def close(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate()

    async def _exchange(self, drawing: Draw) -> Picture:
        process = await self.open()
        assert process.stdin and process.stdout
        process.stdin.write(pickle.dumps(drawing))
        [length] = LENGTH.unpack(await process.stdout.readexactly(LENGTH.size))
        picture: Picture = pickle.loads(await process.stdout.readexactly(length))
        return picture


async def _start() -> Process:
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "bot.render.studio"),
        stdin=PIPE,
        stdout=PIPE,
        stderr=DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        # Out of reach of Ctrl+C, so that it can draw what is still owed.
        start_new_session=True,
    )


_thread = ThreadPoolExecutor(1, "pictures")
_studio: Studio | None = None
_kept = LRUCache[Hashable, Picture](KEPT_BYTES, lambda picture: picture.nbytes)


@asynccontextmanager
async def own_process() -> AsyncIterator[None]:
    """Drawing then has a core of its own, and no answer waits for the interpreter behind it."""
    global _studio
    _studio = studio = Studio()
    try:
        await studio.open()
        yield
    finally:
        _studio = None
        await studio.close()


def is_at_hand(drawing: Drawing) -> bool:
    return isinstance(drawing, Kept) and drawing.key in _kept


async def paint(drawing: Drawing) -> Picture:
    if isinstance(drawing, Picture):
        return drawing
    if not isinstance(drawing, Kept):
        return await _draw(drawing)
    if (picture := _kept.get(drawing.key)) is None:
        picture = _kept[drawing.key] = await _draw(drawing.draw)
    return picture


async def _draw(drawing: Draw) -> Picture:
    if _studio:
        try:
            return await _studio.draw(drawing)
        except Exception as error:
            # It may have been killed. If not, the fault comes again below, with its frames.
            log.warning("The painter's process failed with %s", type(error).__name__)
    return await asyncio.get_running_loop().run_in_executor(_thread, drawing)

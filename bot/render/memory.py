"""Caches that are bounded in bytes, since a sprite may be of any size."""

import threading
from collections.abc import Callable
from functools import partial
from typing import ParamSpec, Protocol, TypeVar

from cachetools import LRUCache, cached, keys

KEY_BYTES = 2000  # for the arguments, which are kept as well


class Sized(Protocol):
    @property
    def nbytes(self) -> int: ...


Arguments = ParamSpec("Arguments")
Drawn = TypeVar("Drawn", bound=Sized)


def remembered(
    megabytes: int,
) -> Callable[[Callable[Arguments, Drawn]], Callable[Arguments, Drawn]]:
    """Keeps the results last used. Threads share them, so nothing may paint on one.

    Functions that are given the same decorator share its bytes.
    """
    store: LRUCache[object, Sized] = LRUCache(
        megabytes * 10**6, lambda drawn: drawn.nbytes + KEY_BYTES
    )
    lock = threading.Lock()

    def remember(draw: Callable[Arguments, Drawn]) -> Callable[Arguments, Drawn]:
        return cached(store, partial(keys.hashkey, draw), lock)(draw)

    return remember


# Tables and deck plans share these.
among_backdrops, among_figures = remembered(megabytes=4), remembered(megabytes=2)

"""The connection that writes, on a thread of its own. It commits all that is waiting in one trip.

A trip to a thread costs more than most statements do, and a commit far more than either.
"""

import asyncio
import sqlite3
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]

# After this long a trip takes on no more, so that the first job's caller is not kept waiting.
TRIP_SECONDS = 0.02


@dataclass
class Job:
    work: Work[Any]
    durable: bool
    done: asyncio.Future[Any]
    result: Any = None
    error: Exception | None = None

    def run(self, connection: sqlite3.Connection) -> None:
        try:
            self.result = self.work(connection)
        except Exception as error:
            self.error = error

    def report(self) -> None:
        if self.done.cancelled():
            return
        if self.error:
            self.done.set_exception(self.error)
        else:
            self.done.set_result(self.result)


class Writer:
    """A trip is one transaction. A job that fails is taken back alone, and none is answered
    before the commit."""

    _synchronous = "FULL"

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection, self._thread = connection, ThreadPoolExecutor(1, "database")
        self._waiting: deque[Job] = deque()
        self._driver: asyncio.Task[None] | None = None
        self.trips = 0

    def submit(self, work: Work[T], *, durable: bool = False) -> asyncio.Future[T]:
        job = Job(work, durable, asyncio.get_running_loop().create_future())
        self._waiting.append(job)
        if not self._driver or self._driver.done():
            self._driver = asyncio.create_task(self._drive())
        return job.done

    async def close(self) -> None:
        if self._driver:
            await asyncio.wait([self._driver])
        await asyncio.to_thread(self._connection.close)

    async def _drive(self) -> None:
        while self._waiting:
            jobs = await asyncio.get_running_loop().run_in_executor(self._thread, self._trip)
            self.trips += 1
            for job in jobs:
                job.report()
            # Those just answered may have more to ask, and can then share the next trip.
            await asyncio.sleep(0)

    def _take(self, most: int) -> Iterator[Job]:
        deadline = time.perf_counter() + TRIP_SECONDS
        for _ in range(most):
            yield self._waiting.popleft()
            if time.perf_counter() > deadline:
                return

    def _trip(self) -> list[Job]:
        connection, waiting, jobs = self._connection, self._waiting.copy(), list[Job]()
        try:
            self._sync("FULL" if any(job.durable for job in waiting) else "NORMAL")
            connection.execute("BEGIN IMMEDIATE")
            for job in self._take(len(waiting)):
                jobs.append(job)
                self._attempt(job)
            connection.commit()
        except Exception as error:
            # If the transaction could not begin, all who waited for it fail together.
            jobs = jobs or [self._waiting.popleft() for _ in waiting]
            for job in jobs:
                job.error = error
            with suppress(sqlite3.Error):
                connection.rollback()
        return jobs

    def _attempt(self, job: Job) -> None:
        connection = self._connection
        connection.execute("SAVEPOINT job")
        job.run(connection)
        if job.error:
            if not connection.in_transaction:
                # SQLite has rolled everything back, as it may on a full disk.
                raise job.error
            connection.execute("ROLLBACK TO job")
        connection.execute("RELEASE job")

    def _sync(self, synchronous: str) -> None:
        if synchronous != self._synchronous:
            self._connection.execute(f"PRAGMA synchronous = {synchronous}")
            self._synchronous = synchronous

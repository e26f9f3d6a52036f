"""A steady stream of actions on a large database.

Run `python -m benchmarks.load`. Presses come at random moments, whether or not the last ones were
answered, and each in a game that the process has not seen. One in ten is an action of a measured
battle that posts the board. The others are psychic-phase actions on the players' own table.
"""

import argparse
import asyncio
import gc
import statistics
import time
from collections.abc import Sequence
from random import Random

from benchmarks.rig.actions import Action, battle, stock
from benchmarks.rig.probe import REFUSED
from benchmarks.rig.server import Asked, Server, running
from benchmarks.throughput import commands, entry_ids

BOARD_IN = 10
WARM_UP_SECONDS = 5
MB = 10**6


def p99(values: Sequence[float]) -> float:
    return statistics.quantiles(values, n=100, method="inclusive")[-1]


def judge(name: str, value: float, unit: str, most: float | None = None) -> None:
    verdict = "" if most is None else f"  target {most:g} {'met' if value <= most else 'MISSED'}"
    print(f"{name:<40}{value:>10,.2f} {unit:<3}{verdict}")


async def stream(server: Server, presses: Sequence[Asked], rate: float) -> list[float]:
    """Seconds from when each press was due until its first response."""
    random, due, moments = Random(1), time.perf_counter(), []
    for asked in presses:
        moments.append(due := due + random.expovariate(rate))
        await asyncio.sleep(due - time.perf_counter())
        await server.send(asked)
    await server.probe()
    assert not [asked for asked in presses if REFUSED in asked.response.content]
    return [asked.answered.result() - due for asked, due in zip(presses, moments, strict=True)]


async def measure(games: int, rate: float, seconds: float) -> None:
    plain = [action for action in await battle("own") if action.psychic and not action.pictured]
    boards = [action for action in await battle("measured") if action.board]
    warm_up, count, random = int(rate * WARM_UP_SECONDS), int(rate * seconds), Random(1)
    games = max(games, warm_up + count)
    async with running() as bot:
        server = bot.discord
        actions = [random.choice(plain if n % BOARD_IN else boards) for n in range(games)]
        copies = await asyncio.to_thread(stock, bot.database, actions)
        presses = list(map(Action.press, actions, copies))
        random.shuffle(presses)
        gc.disable()
        # A bot that has run for weeks has every answer and card of the books in memory.
        entries = entry_ids()
        for asked in commands("rules", "query", entries)(len(entries)):
            await server.ask(asked)
        await stream(server, presses[:warm_up], rate)
        [[stored]], tally = bot.rows("SELECT count(*) FROM history"), server.tally.copy()
        before, start = await server.probe(watch=True), time.perf_counter()
        measured, waits, memory = presses[warm_up:][:count], [], [before["memory"]]
        for quarter in range(4):
            waits += await stream(server, measured[quarter * count // 4 :][: count // 4], rate)
            memory.append((after := await server.probe())["memory"])
        took, sent = time.perf_counter() - start, server.tally - tally
        assert bot.rows("SELECT count(*) FROM history") == [(stored + len(waits),)]
        size = bot.database.stat().st_size
    print(f"{games:,} games in {size / MB:,.0f} MB; {len(waits):,} actions in {took:.0f} s")
    judge("acknowledgement, median", statistics.median(waits) * 1e3, "ms")
    judge("acknowledgement, p99", p99(waits) * 1e3, "ms", 100)
    judge("acknowledgement, worst", max(waits) * 1e3, "ms")
    lags = [lag for lag, times in after["lags"] for _ in range(times)]
    judge("event-loop lag, p99", p99(lags) * 1e3, "ms", 20)
    judge("memory, peak", after["peak"] / MB, "MB", 250)
    print(f"{'memory, at each quarter':<40}" + "".join(f"{one / MB:>10.1f}" for one in memory))
    judge("CPU", 100 * (after["cpu"] - before["cpu"]) / took, "%")
    judge("counted requests an action", sent["counted"] / len(waits), "", 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000, help="at least one for each action")
    parser.add_argument("--rate", type=float, default=100, help="actions a second")
    parser.add_argument("--seconds", type=float, default=60)
    options = parser.parse_args()
    asyncio.run(measure(options.games, options.rate, options.seconds))


if __name__ == "__main__":
    main()

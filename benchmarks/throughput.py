"""Interactions a second through the real process, against a command that does nothing.

Run `python -m benchmarks.throughput`. Each case keeps a number of interactions in flight, and is
timed until the bot has sent all that they owe. The cases take turns, and the median round counts.
"""

import argparse
import asyncio
import gc
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.rig.actions import Action, battle, stock
from benchmarks.rig.probe import REFUSED
from benchmarks.rig.server import PEER, Asked, running
from benchmarks.rules import read_lookups
from bot.compendium.books import BOOKS, load_book
from tests.loopback import payloads
from tests.loopback.payloads import AUTOCOMPLETE, COMMAND, new_id
from tests.loopback.process import Bot

IN_FLIGHT, PEOPLE = 50, 500
DICE = ("d6", "2d6+1", "10d6 4+", "4d6kh3", "20d6 3+ bolters", "d20", "3d6", "scatter")
QUERIES = Path(__file__).with_name("fresh-queries.tsv")
NOTHING = "peer: do nothing"


class Case(NamedTuple):
    bot: Bot
    make: Callable[[int], list[Asked]]
    # Interactions a round, at a length of 1, and the share of the peer's throughput to reach.
    count: int
    target: float | None = None
    # Whether each query's suggestions are asked for first, before the clock starts.
    suggested: bool = False


class Round(NamedTuple):
    seconds: float
    cpu: float
    counted: float
    uploads: float


def commands(name: str, option: str = "", values: Sequence[str] = ("",)) -> Callable[..., list]:
    people = cycle([(payloads.user(new_id(), "Player"), new_id()) for _ in range(PEOPLE)])
    data = cycle([payloads.command(name, {option: value} if option else {}) for value in values])
    return lambda count: [Asked(COMMAND, *next(people), next(data)) for _ in range(count)]


def entry_ids() -> list[str]:
    entries = [entry.id for book in BOOKS for entry in load_book(book).entries.values()]
    Random(1).shuffle(entries)
    return entries


def presses(bot: Bot, actions: Sequence[Action], count: int) -> list[Asked]:
    """Each in a game of its own, spread evenly over the actions."""
    chosen = [actions[n * len(actions) // count] for n in range(count)]
    return list(map(Action.press, chosen, stock(bot.database, chosen)))


async def timed(case: Case, count: int) -> Round:
    """All figures are for one interaction."""
    server, waiting = case.bot.discord, case.make(count)
    queue = iter(waiting)

    async def keep_asking() -> None:
        for asked in queue:
            await server.ask(asked)

    for asked in waiting * case.suggested:
        [option] = asked.data["options"]
        typing = asked.data | {"options": [option | {"focused": True}]}
        await server.ask(Asked(AUTOCOMPLETE, asked.user, asked.channel, typing))
    server.forget()
    gc.collect()
    before, tally, start = await server.probe(), server.tally.copy(), time.perf_counter()
    await asyncio.gather(*(keep_asking() for _ in range(IN_FLIGHT)))
    after, sent = await server.probe(), server.tally - tally
    refused = [asked.response.content for asked in waiting if REFUSED in asked.response.content]
    assert not refused, refused[0]
    totals = server.latest - start, after["cpu"] - before["cpu"], sent["counted"], sent["uploads"]
    return Round(*(total / count for total in totals))


async def measure(rounds: int, length: float, only: str) -> None:
    own, measured = await battle("own"), await battle("measured")
    queries = [lookup.query for lookup in read_lookups(QUERIES)]
    # Too many for any to be remembered when it comes round again.
    unheard = [*dict.fromkeys(lookup.query for lookup in read_lookups())]
    entries = entry_ids()
    psychic = [action for action in own if action.psychic and not action.pictured]
    plain = [action for action in measured if not action.pictured]
    boards = [action for action in measured if action.board]
    results: dict[str, list[Round]] = defaultdict(list)
    async with running() as ours, running(PEER) as peer:
        cases = {
            NOTHING: Case(peer, commands("nothing"), 2000),
            "peer: /roll on d20": Case(peer, commands("roll", "dice", ("2d6+1", "4d6kh3")), 2000),
            "/roll": Case(ours, commands("roll", "dice", DICE), 2000, 0.6),
            "/rules, picked": Case(ours, commands("rules", "query", entries), len(entries), 0.6),
            "/rules, typed": Case(ours, commands("rules", "query", queries), 1000, 0.6, True),
            "/rules, never suggested": Case(ours, commands("rules", "query", unheard), 500, 0.6),
            "psychic action": Case(ours, partial(presses, ours, psychic), 300, 0.12),
            "measured action": Case(ours, partial(presses, ours, plain), 150),
            "measured, with a board": Case(ours, partial(presses, ours, boards), 50),
            "a whole own-table game": Case(ours, partial(presses, ours, own), len(own)),
            "a whole measured game": Case(ours, partial(presses, ours, measured), len(measured)),
        }
        cases = {name: case for name, case in cases.items() if only in name or name == NOTHING}
        gc.disable()
        # The first round only warms up.
        for _ in range(1 + rounds):
            for name, case in cases.items():
                results[name].append(await timed(case, max(1, int(case.count * length))))
    medians = {
        name: Round(*map(statistics.median, zip(*all_rounds[1:], strict=True)))
        for name, all_rounds in results.items()
    }
    report(medians, {name: case.target for name, case in cases.items()})


def report(medians: dict[str, Round], targets: dict[str, float | None]) -> None:
    heads = ("a second", "of peer", "CPU, ms", "by CPU", "counted", "uploads")
    print(f"{'':<26}" + "".join(f"{head:>10}" for head in heads))
    peer = medians[NOTHING]
    for name, one in medians.items():
        share, target = peer.seconds / one.seconds, targets[name]
        verdict = (
            f"  target {target:.0%} {'met' if share >= target else 'MISSED'}" if target else ""
        )
        print(
            f"{name:<26}{1 / one.seconds:>10,.0f}{share:>10.1%}{one.cpu * 1e3:>10.2f}"
            f"{peer.cpu / one.cpu:>10.1%}{one.counted:>10.2f}{one.uploads:>10.2f}{verdict}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--length", type=float, default=1, help="scales each round")
    parser.add_argument("--only", default="", help="the cases with this in their name")
    options = parser.parse_args()
    asyncio.run(measure(options.rounds, options.length, options.only))


if __name__ == "__main__":
    main()

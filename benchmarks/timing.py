"""Timing rivals side by side on a machine that may be busy."""

import time
import timeit
from collections.abc import Callable, Iterable, Mapping
from functools import partial

ROUNDS = 25
BATCH_SECONDS = 0.003
CASE_SECONDS = 6


def best_times(rivals: Mapping[str, Callable[[], object]]) -> dict[str, float]:
    """Each rival's best seconds a call. They take turns, so that noise falls on all alike."""
    deadline = time.monotonic() + CASE_SECONDS
    timers = {name: timeit.Timer(call) for name, call in rivals.items()}
    best = {name: timer.timeit(1) for name, timer in timers.items()}
    for done in range(ROUNDS):
        if done >= 2 and time.monotonic() > deadline:
            break
        for name, timer in timers.items():
            calls = max(1, int(BATCH_SECONDS / best[name]))
            best[name] = min(best[name], timer.timeit(calls) / calls)
    return best


def race(
    label: str, target: float, ours: Callable[[], object], **peers: Callable[[], object]
) -> None:
    """Print how many times faster we are than the fastest peer."""
    times = best_times({"ours": ours, **peers})
    ratio = min(times[peer] for peer in peers) / times["ours"]
    columns = "".join(f"{name:>9} {seconds * 1e6:>11,.1f} µs" for name, seconds in times.items())
    verdict = "met" if ratio >= target else "MISSED"
    print(f"{label:<28}{columns}{ratio:>9.1f}×  target {target:g}× {verdict}", flush=True)


def report(title: str, call: Callable[[str], object], texts: Iterable[str]) -> None:
    print(f"\n{title}")
    for text, seconds in best_times({text: partial(call, text) for text in texts}).items():
        print(f"{seconds * 1e3:10.3f} ms  {text[:70]}")

"""Timing rivals in turn, so that whatever else the machine does falls on all alike."""

import gc
import time
from collections.abc import Callable
from statistics import median
from typing import Any, NamedTuple

import numpy as np

clock = time.perf_counter

Job = Callable[[int], Callable[[], Any]]
"""Given the number of a round, it gets ready, and returns the work to be timed."""


class Timed(NamedTuple):
    seconds: float
    """The median."""
    results: list[Any]
    """One for each round."""


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    start = clock()
    result = work()
    return clock() - start, result


def interleaved(rounds: int, *jobs: Job) -> list[Timed]:
    gc.collect()
    runs = [[timed(job(number)) for job in jobs] for number in range(rounds)]
    return [
        Timed(median(seconds for seconds, _ in own), [result for _, result in own]) for own in zip(*runs, strict=True)
    ]


def require_same(what: str, ours: Any, theirs: Any) -> None:
    """A ratio means nothing unless both sides have worked out the same cells."""
    if wrong := np.count_nonzero(~np.isclose(ours, theirs, rtol=0, atol=1e-9)):
        raise SystemExit(f"{what}: {wrong:,} of {np.size(ours):,} cells differ between the two sides")

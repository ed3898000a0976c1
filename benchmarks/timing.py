"""Times several jobs in turn, so that whatever else the machine does slows them all alike."""

import gc
import time
from collections.abc import Callable
from statistics import median
from typing import Any, NamedTuple

import numpy as np

clock = time.perf_counter

Work = Callable[[], Any]
"""A call to be timed."""
Job = Callable[[int], Work]
"""A function that takes the number of a round, prepares it off the clock, and returns the work to be timed."""


class Timing(NamedTuple):
    """A job's median time, and what it returned in each round."""

    seconds: float
    results: list[Any]


def time_once(work: Work) -> tuple[float, Any]:
    """Run the work, and return the seconds that it took and its result."""
    start = clock()
    result = work()
    return clock() - start, result


def time_in_turn(rounds: int, *jobs: Job) -> list[Timing]:
    """Run every job once in each round, and return a timing for each job."""
    gc.collect()
    by_round = [[time_once(job(number)) for job in jobs] for number in range(rounds)]
    by_job = zip(*by_round, strict=True)
    return [Timing(median(seconds for seconds, _ in runs), [result for _, result in runs]) for runs in by_job]


def require_same(what: str, ours: Any, theirs: Any) -> None:
    """Stop the benchmarks unless both sides worked out the same cells, without which a ratio means nothing."""
    if wrong := np.count_nonzero(~np.isclose(ours, theirs, rtol=0, atol=1e-9)):
        raise SystemExit(f"{what}: {wrong:,} of {np.size(ours):,} cells differ between the two sides")

"""Long jobs on several cores.

Threads are enough, because the work is in numpy calls that let go of the interpreter. They need no guarded
`__main__`, share every cache, and run alike in a script, a spawned process and a frozen build.
"""

import math
import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

THREADS = min(4, os.cpu_count() or 1)
"""The most threads that one job uses. More would only queue for the interpreter."""


def map_in_batches(
    work: Callable[[list[T]], Iterable[R]], items: list[T], size: int, progress: Callable[[float], None] | None = None
) -> list[R]:
    """All the results of `work` on even batches of the items, each at most `size` long, in order.

    Progress is told between batches, on the calling thread. If it cancels, those that have not begun never do.
    """
    count = math.ceil(len(items) / size)
    if count > 1:  # so that no thread is left to finish alone
        count = min(len(items), math.ceil(count / THREADS) * THREADS)
    batches = [items[len(items) * part // count : len(items) * (part + 1) // count] for part in range(count)]
    if count < 2:
        return [result for batch in batches for result in work(batch)]
    pool = ThreadPoolExecutor(THREADS)
    results: list[R] = []
    try:
        for done, more in enumerate(pool.map(work, batches), 1):
            results += more
            if progress:
                progress(done / count)
    finally:
        pool.shutdown(cancel_futures=True)
    return results

"""Long jobs on all the threads that they may use, beside the same on one."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from benchmarks.mansions import field, named, walked
from benchmarks.table import Row, faster
from benchmarks.timing import interleaved, require_same
from mansion import parallel


def _on(threads: int, layer: str, _: int) -> Callable[[], Any]:
    parallel.THREADS = threads
    return partial(field, walked(named("palace")), layer)


def rows() -> Iterator[Row]:
    threads = parallel.THREADS
    for layer in ("watched", "mean_risk"):
        one, several = interleaved(11, partial(_on, 1, layer), partial(_on, threads, layer))
        require_same(layer, several.results[0], one.results[0])
        yield faster(f"The `{layer}` field on {threads} threads, palace", several.seconds, "one thread", one.seconds, 1)

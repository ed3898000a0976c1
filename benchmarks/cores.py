"""Long jobs on all the threads that they may use, beside the same on one."""

from collections.abc import Iterator
from functools import partial

from benchmarks.mansions import layer_values, load_mansion, plan_with_laps
from benchmarks.table import Row, speedup_row
from benchmarks.timing import Work, require_same, time_in_turn
from mansion import parallel


def _prepare_layer(threads: int, layer: str, _: int) -> Work:
    parallel.THREADS = threads
    return partial(layer_values, plan_with_laps(load_mansion("palace")), layer)


def rows() -> Iterator[Row]:
    """Yield a row for each of two layers over time."""
    threads = parallel.THREADS
    for layer in ("watched", "mean_risk"):
        one, several = time_in_turn(11, partial(_prepare_layer, 1, layer), partial(_prepare_layer, threads, layer))
        require_same(layer, several.results[0], one.results[0])
        work = f"The `{layer}` overlay on several threads, palace"
        yield speedup_row(work, several.seconds, "one thread", one.seconds, 1)._replace(note=f"{threads} threads")

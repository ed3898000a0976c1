"""Weak points, a rehearsal and advice on every core beside one, and advice toward a fair game. All are wall times."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from benchmarks.mansions import load_mansion
from benchmarks.table import Row, format_duration, speedup_row
from mansion import advise, find_heist, processes, rehearse
from mansion.caching import clear_caches
from mansion.heist.advice.fair.aim import Aim
from mansion.heist.advice.fair.ways import fair_advice
from mansion.plan.plan import plan_of
from mansion.words import percent

_JOBS: dict[str, Callable[..., Any]] = {
    "Weak points": partial(find_heist, weak_points=True),
    "A rehearsal": rehearse,
    "Advice for $60": partial(advise, spend=60),
}


def _time_cold(work: Callable[[], Any], cores: int) -> tuple[float, Any]:
    """The seconds and the result of some work as a command does it: from empty caches, with no process started."""
    usual, processes.CORES = processes.CORES, cores
    clear_caches()
    processes.stop_idle_processes()
    start = time.perf_counter()
    try:
        result = work()
    finally:
        processes.CORES = usual
    return time.perf_counter() - start, result


def cores_row(name: str, work: Callable[[], Any]) -> Row:
    """Time some work on one core and on two, and stop the benchmarks unless both give the same result."""
    (one, alone), (two, shared) = _time_cold(work, 1), _time_cold(work, 2)
    if alone != shared:
        raise SystemExit(f"{name}: the results differ between one core and two")
    return speedup_row(name, two, "one core", one, 1.3)


def rows() -> Iterator[Row]:
    for name, job in _JOBS.items():
        yield cores_row(f"{name} on two cores, palace", partial(job, load_mansion("palace")))
    aim = Aim(escape=0.2)
    took, advice = _time_cold(partial(fair_advice, plan_of(load_mansion("manor")), aim), processes.CORES)
    shares = ", ".join(percent(way.after.share) for way in advice.ways)
    note = f"from {percent(advice.before.share)} to {shares or 'no way'}"
    yield Row(
        "Advice toward 20% of escapes, manor", format_duration(took), target="2 minutes", met=took < 120, note=note
    )

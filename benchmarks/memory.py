"""The memory of a process that shows every overlay of the palace, and of one that is edited all day."""

import gc
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.mansions import field, movables, named, nudged
from benchmarks.table import Row
from mansion import find_heist
from mansion.audit.check import findings
from mansion.edit.history import History
from mansion.overlays.layers import LAYERS
from mansion.plan.plan import plan_of

_EDITS = 5000


def _megabytes(key: str) -> float:
    gc.collect()
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    return int(status[key].split()[0]) / 1024


def _every_overlay() -> float:
    plan = plan_of(named("palace"))
    findings(plan)
    for layer in LAYERS:
        field(plan, layer)
    find_heist(plan.mansion)
    return _megabytes("VmHWM")


def _many_edits() -> list[float]:
    """The memory in use half way, when the history and the caches are full, and at the end."""
    house, random, found = named("house"), Random(0), []
    history = History(house)
    for done in range(1, _EDITS + 1):
        item = random.choice(movables(house, random.choice(("light", "piece of furniture", "door", "room"))))
        history.record("Move", nudged(house, item, random.uniform(-0.5, 0.5)))
        field(plan := plan_of(history.present), "light")
        if done % 10 == 0:
            findings(plan)
        if done % (_EDITS // 2) == 0:
            found.append(_megabytes("VmRSS"))
    return found


def _alone(work: Callable[[], Any]) -> Any:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(work).result()


def rows() -> Iterator[Row]:
    if sys.platform != "linux":
        yield Row("Memory", beside="skipped, because it is read from Linux's `/proc`")
        return
    peak = _alone(_every_overlay)
    yield Row(
        "Peak memory with every overlay and a heist, palace", f"{peak:.0f} MB", target="under 800 MB", met=peak < 800
    )
    half, whole = _alone(_many_edits)
    figures = f"{whole:.0f} MB", f"after {_EDITS // 2:,}", f"{half:.0f} MB", f"{whole / half - 1:+.1%}"
    yield Row(f"Memory after {_EDITS:,} edits, house", *figures, "within 5%", whole < 1.05 * half)

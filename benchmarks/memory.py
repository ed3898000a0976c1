"""The memory of a process that shows every overlay of the palace, and of one that is edited all day."""

import gc
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.mansions import layer_values, load_mansion, movable_items, nudged
from benchmarks.table import Row
from benchmarks.timing import Work
from mansion import find_heist
from mansion.audit.check import findings
from mansion.edit.history import History
from mansion.overlays.layers import LAYERS
from mansion.plan.plan import plan_of

_EDITS = 5000


def _megabytes(key: str) -> float:
    """One of this process's sizes from Linux's `/proc`: `VmRSS` is the present one, and `VmHWM` the peak."""
    gc.collect()
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    return int(status[key].split()[0]) / 1024


def _peak_with_every_overlay() -> float:
    plan = plan_of(load_mansion("palace"))
    findings(plan)
    for layer in LAYERS:
        layer_values(plan, layer)
    find_heist(plan.mansion)
    return _megabytes("VmHWM")


def _memory_during_edits() -> list[float]:
    """The megabytes in use half way through the edits, when the history and the caches are full, and at the end."""
    house, random, sizes = load_mansion("house"), Random(0), []
    history = History(house)
    for done in range(1, _EDITS + 1):
        item = random.choice(movable_items(house, random.choice(("light", "piece of furniture", "door", "room"))))
        history.record("Move", nudged(house, item, random.uniform(-0.5, 0.5)))
        layer_values(plan := plan_of(history.present), "light")
        if done % 10 == 0:
            findings(plan)
        if done % (_EDITS // 2) == 0:
            sizes.append(_megabytes("VmRSS"))
    return sizes


def _in_new_process(work: Work) -> Any:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(work).result()


def rows() -> Iterator[Row]:
    """Yield a row for the peak and one for the growth, each measured in a process of its own."""
    if sys.platform != "linux":
        yield Row("Memory", beside="skipped, because it is read from Linux's `/proc`")
        return
    peak = _in_new_process(_peak_with_every_overlay)
    work = "One process, with every overlay and a heist, palace"
    yield Row(work, f"{peak:.0f} MB", target="under 800 MB", met=peak < 800)
    half, whole = _in_new_process(_memory_during_edits)
    figures = f"{whole:.0f} MB", f"after {_EDITS // 2:,}", f"{half:.0f} MB", f"{whole / half - 1:+.1%}"
    target = f"within 5% of that after {_EDITS // 2:,}"
    yield Row(f"After {_EDITS:,} edits, house", *figures, target, whole < 1.05 * half, f"{figures[-1]} since then")

"""Each job from nothing, in the palace beside the house, which has a tenth of its rooms."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from benchmarks.mansions import NAMES, cold, field, named
from benchmarks.table import Row, within
from benchmarks.timing import interleaved
from mansion import find_heist
from mansion.audit.check import findings
from mansion.caching import clear_caches
from mansion.overlays.layers import LAYERS
from mansion.plan.plan import Plan, plan_of
from samples import sample


def _opening(name: str, _: int) -> Callable[[], Any]:
    clear_caches()
    return lambda: plan_of(sample(name)).storey(0)


def _from_nothing(work: Callable[[Plan], Any], name: str, _: int) -> Callable[[], Any]:
    return partial(work, cold(named(name)))


def rows() -> Iterator[Row]:
    jobs: dict[str, Callable[[str, int], Callable[[], Any]]]
    jobs = {"Opening, as far as the walls": _opening, "Checking": partial(_from_nothing, findings)}
    for layer in LAYERS:
        jobs[f"The `{layer}` field"] = partial(_from_nothing, partial(field, layer=layer))
    jobs["The heist"] = partial(_from_nothing, lambda plan: find_heist(plan.mansion))
    for work, job in jobs.items():
        house, palace = interleaved(3 if work == "The heist" else 5, *(partial(job, name) for name in NAMES))
        yield within(f"{work}, palace", palace.seconds, "the house", house.seconds, 12)

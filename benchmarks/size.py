"""Each job from nothing, in the palace beside the house, which has a tenth of its rooms."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from benchmarks.mansions import CONDITIONS, MANSION_NAMES, cold_plan, layer_values, load_mansion
from benchmarks.table import Row, format_duration, slowdown_row
from benchmarks.timing import Work, time_in_turn
from mansion import find_heist
from mansion.audit.check import findings
from mansion.caching import clear_caches
from mansion.overlays.layers import LAYERS
from mansion.overlays.light_bands import light_bands
from mansion.plan.plan import Plan, plan_of
from mansion.storage.files import load
from samples import path_of


def _prepare_open_file(name: str, _: int) -> Work:
    clear_caches()
    return lambda: plan_of(load(path_of(name))).storey(0)


def _prepare_cold(work: Callable[[Plan], Any], name: str, _: int) -> Work:
    return partial(work, cold_plan(load_mansion(name)))


def rows() -> Iterator[Row]:
    """Yield two rows each for opening the file, the findings, every layer and the heist."""
    jobs: dict[str, Callable[[str, int], Work]]
    jobs = {
        "Opening the file and finding its walls": _prepare_open_file,
        "The findings": partial(_prepare_cold, findings),
    }
    for layer in LAYERS:
        jobs[f"The `{layer}` overlay"] = partial(_prepare_cold, partial(layer_values, layer=layer))
    jobs["The light as shapes"] = partial(_prepare_cold, lambda plan: light_bands(plan, 0, CONDITIONS))
    jobs["The heist"] = partial(_prepare_cold, lambda plan: find_heist(plan.mansion))
    for work, job in jobs.items():
        house, palace = time_in_turn(3 if work == "The heist" else 5, *(partial(job, name) for name in MANSION_NAMES))
        yield Row(f"{work}, house", format_duration(house.seconds))
        yield slowdown_row(f"{work}, palace", palace.seconds, "the house", house.seconds, 12)

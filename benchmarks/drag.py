"""The computing in one step of a drag, in the palace beside the house."""

from collections.abc import Callable, Iterator
from functools import partial
from statistics import median, quantiles
from typing import Any

from benchmarks.mansions import MANSION_NAMES, layer_values, load_mansion, movable_items, nudged, pick_evenly
from benchmarks.table import Row, format_duration, slowdown_row
from benchmarks.timing import time_once
from mansion.audit.bill import bill_of
from mansion.audit.check import findings
from mansion.model.extent import check_limits
from mansion.model.items import Item
from mansion.model.mansion import Mansion
from mansion.plan.plan import Plan, plan_of

_DRAGS = 10
_STEPS = 4


def _edit(mansion: Mansion, item: Item, steps: int) -> Plan:
    """Move the item, and work out what the window must have before it can paint."""
    after = nudged(mansion, item, steps)
    check_limits(after)
    plan = plan_of(after)
    plan.storey(0)
    for figure in after.figures:
        plan.lap(figure)
    bill_of(plan)
    return plan


_BACKGROUND_STAGES: dict[str, Callable[[Plan], Any]] = {
    "light": partial(layer_values, layer="light"),
    "findings": findings,
}
"""The stages of a step that the window works out on other threads."""


def _time_drag(mansion: Mansion, item: Item) -> Iterator[list[float]]:
    """Drag the item, and yield for each step the seconds of the edit and of each background stage."""
    for stage in _BACKGROUND_STAGES.values():
        stage(plan_of(mansion))
    for steps in range(1, _STEPS + 1):
        seconds, plan = time_once(partial(_edit, mansion, item, steps))
        yield [seconds, *(time_once(partial(stage, plan))[0] for stage in _BACKGROUND_STAGES.values())]


def rows() -> Iterator[Row]:
    """Yield a row for each kind of item and each stage of a step."""
    for what in ("light", "piece of furniture", "room"):
        steps: dict[str, list[list[float]]] = {name: [] for name in MANSION_NAMES}
        for number in range(_DRAGS):
            for name in MANSION_NAMES:
                mansion = load_mansion(name)
                steps[name] += _time_drag(mansion, pick_evenly(movable_items(mansion, what), number, _DRAGS))
        for place, stage in enumerate(("edit, walls, laps and bill", *_BACKGROUND_STAGES)):
            house, palace = ([step[place] for step in steps[name]] for name in MANSION_NAMES)
            row = slowdown_row(f"Drag a {what}, palace: {stage}", median(palace), "the house", median(house), None)
            ours, theirs = (format_duration(quantiles(each, n=20, method="inclusive")[-1]) for each in (palace, house))
            yield row._replace(note=f"95%: {ours} and {theirs}")

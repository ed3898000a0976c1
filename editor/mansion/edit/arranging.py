"""Lining things up, and spacing them evenly."""

from collections.abc import Collection
from itertools import accumulate
from typing import Literal

from mansion.edit.contents import interior_of
from mansion.edit.moving import Motion
from mansion.geometry.plane import Box, pair, point
from mansion.model.extent import footprint
from mansion.model.mansion import Mansion
from mansion.plan.plan import plan_of

Edge = Literal["west", "east", "north", "south", "centre", "middle"]
"""What `aligning` lines up. `centre` puts things one above another, and `middle` side by side."""


def _boxes(mansion: Mansion, ids: Collection[str]) -> dict[str, Box]:
    """The bounding box of each item by its id, leaving out those that a selected room carries along."""
    plan = plan_of(mansion)
    inner = interior_of(plan, ids).item_ids()
    return {each: Box.around(footprint(plan.items[each])) for each in ids if each not in inner}


def _as_motions(shifts: dict[str, complex]) -> dict[str, Motion]:
    return {each: Motion(point(pair(shift))) for each, shift in shifts.items()}


def aligning(mansion: Mansion, ids: Collection[str], edge: Edge) -> dict[str, Motion]:
    """By id, the motions that put the same edge of each item in line with that edge of the whole selection."""
    boxes = _boxes(mansion, ids)
    if len(boxes) < 2:
        return {}
    whole = Box.around(at for box in boxes.values() for at in box.corners)

    def place(box: Box) -> complex:
        across = {"west": box.west, "east": box.east, "centre": box.centre.real}
        down = {"north": box.north, "south": box.south, "middle": box.centre.imag}
        return complex(across.get(edge, 0), down.get(edge, 0))

    return _as_motions({each: place(whole) - place(box) for each, box in boxes.items()})


def distributing(mansion: Mansion, ids: Collection[str], *, across: bool) -> dict[str, Motion]:
    """By id, the motions that leave equal gaps: from west to east if `across`, and else from north to south."""
    spans = sorted(
        (box.west, box.width, each) if across else (box.north, box.height, each)
        for each, box in _boxes(mansion, ids).items()
    )
    if len(spans) < 3:
        return {}
    reach = max(start + size for start, size, _ in spans) - spans[0][0]
    gap = (reach - sum(size for _, size, _ in spans)) / (len(spans) - 1)
    starts = accumulate((size + gap for _, size, _ in spans), initial=spans[0][0])
    axis = 1 if across else 1j
    return _as_motions({each: (new - old) * axis for (old, _, each), new in zip(spans, starts, strict=False)})

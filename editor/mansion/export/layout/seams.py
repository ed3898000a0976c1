"""Where to cut a length that is too long for a sheet, so that the seams miss what must stay whole."""

import math
from typing import NamedTuple

import numpy as np

from mansion.caching import cached_by_hash
from mansion.export.layout.packing import FIT_TOLERANCE

OPENING, SYMBOL = 1e6, 3.0
"""The costs of a seam through an opening or its tag, and through a light or stairs."""
_PART, _OFF_GRID = 1e3, 5.0
"""The costs of one more part, and of a seam that is not on the inch grid."""
_NARROW, _NARROW_PART = 1.5, 20.0
"""A part shorter than so many inches has no room for its badge, and costs this much more."""


class SeamObstacle(NamedTuple):
    """A stretch of the length, in inches, and the cost of a seam inside it. A seam at either end is free."""

    low: float
    high: float
    cost: float


@cached_by_hash
def seam_positions(
    low: float, high: float, most: float, obstacles: tuple[SeamObstacle, ...]
) -> tuple[float, list[float]]:
    """The cheapest way to divide a length into parts no longer than `most`: its cost, and the ends of the parts.

    Among ways that cost the same, the parts are as even as can be.
    """
    count = max(1, math.ceil((high - low - FIT_TOLERANCE / 2) / most))
    if count == 1:
        return 0, [low, high]
    starts, ends, costs = np.array(obstacles).reshape(-1, 3).T
    halves = np.arange(math.ceil(2 * low), 2 * high) / 2
    inner = np.concatenate((halves, np.linspace(low, high, count + 1), starts, ends))
    places = np.array([low, *np.unique(inner[(inner > low + 0.01) & (inner < high - 0.01)]), high])
    crossed = (starts + FIT_TOLERANCE < places[:, None]) & (places[:, None] < ends - FIT_TOLERANCE)
    own = crossed @ costs + _OFF_GRID * (np.abs(places - places.round()) > FIT_TOLERANCE)
    own[-1] = 0
    firsts = places.searchsorted(places - most - FIT_TOLERANCE / 2)
    total, before = np.zeros(len(places)), np.zeros(len(places), dtype=int)
    for index in range(1, len(places)):
        lengths = places[index] - places[firsts[index] : index]
        ways = total[firsts[index] : index] + (lengths / most) ** 2 + _NARROW_PART * (lengths < _NARROW)
        before[index], total[index] = firsts[index] + ways.argmin(), ways.min() + _PART + own[index]
    chosen = [len(places) - 1]
    while chosen[-1]:
        chosen.append(before[chosen[-1]])
    return float(own[chosen[1:-1]].sum()), places[chosen[::-1]].tolist()

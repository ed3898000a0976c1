"""Tests of a few lines at a time against many segments, where numpy's fixed costs would be most of the work."""

from typing import Any

import numpy as np
import shapely

from mansion.geometry.plane import GRAZE, Points, Segments
from mansion.geometry.segments import as_lines


def line_between(start: complex, end: complex) -> Any:
    """The shapely line between two points."""
    return shapely.linestrings([(start.real, start.imag), (end.real, end.imag)])


def lines_from(start: complex | Points, ends: Points) -> Any:
    """An array of shapely lines to some ends, of shape (n,), from one start or from a start each."""
    both = np.empty((len(ends), 2), dtype=np.complex128)
    both[:, 0], both[:, 1] = start, ends
    return shapely.linestrings(both.view(np.float64).reshape(-1, 2, 2))


class PreparedSegments:
    """Segments with a spatial index. Touching counts as meeting. Use it from one thread only."""

    def __init__(self, segments: Segments) -> None:
        # Each is made a little long, so that rounding lets no line slip past a jamb or a corner.
        runs = np.diff(segments)
        longer = segments + np.exp(1j * np.angle(runs)) * [-GRAZE, GRAZE]
        self._all = shapely.multilinestrings(as_lines(longer)) if len(segments) else shapely.MultiLineString()
        shapely.prepare(self._all)

    def meet(self, lines: Any) -> Any:
        """Whether a shapely line, or each of an array of them, meets any of the segments."""
        return shapely.intersects(self._all, lines)

    def is_clear(self, start: complex, end: complex) -> bool:
        """Whether the line between two points meets none of the segments."""
        return not self.meet(line_between(start, end))

"""Which part of the plan the players' window shows."""

import math
from typing import NamedTuple

from mansion.geometry.plane import Box
from mansion.render.players import frame_round

_LEAST_INCHES, _MOST_INCHES = 4, 1000


def _whole_inches(at: complex) -> complex:
    return complex(math.floor(at.real + 0.5), math.floor(at.imag + 0.5))


class Framing(NamedTuple):
    """The box that the Owner has chosen to show. At true scale only its centre counts."""

    box: Box
    pixels_per_inch: float | None = None
    """The screen's own pixels to an inch at true scale, or None if the box is fitted to the window."""

    def frame(self, size: complex) -> Box:
        """What a window of that many pixels shows. At true scale its corner is on the grid, which so never moves."""
        if not self.pixels_per_inch:
            return frame_round(self.box, size)
        inches = size / self.pixels_per_inch
        corner = _whole_inches(self.box.centre - inches / 2)
        return Box.around((corner, corner + inches))

    def moved(self, by: complex) -> "Framing":
        """The framing moved that far or, at true scale, by the nearest whole inches."""
        return self._replace(box=self.box.shifted(_whole_inches(by) if self.pixels_per_inch else by))

    def zoomed(self, factor: float) -> "Framing":
        """The framing with everything that many times as large, unless that would pass a limit."""
        box = self.box
        half, longest = complex(box.width, box.height) / factor / 2, max(box.width, box.height) / factor
        is_allowed = longest >= _LEAST_INCHES if factor > 1 else longest <= _MOST_INCHES
        return self._replace(box=Box.around((box.centre - half, box.centre + half))) if is_allowed else self

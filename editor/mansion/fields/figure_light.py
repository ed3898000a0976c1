"""The light on a figure, from the sixteen squares of its base."""

from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from mansion.caching import cached
from mansion.fields.conditions import Conditions
from mansion.fields.light import light
from mansion.fields.patches import Levels
from mansion.fields.sample_points import SampleGrid, SamplePoints, sample_grid
from mansion.geometry.plane import Mask
from mansion.geometry.segments import segments_meet
from mansion.model.rules import RULEBOOK
from mansion.plan.plan import Plan
from mansion.plan.storey import Storey

_ALONG = RULEBOOK.whole("base.squares")
_STEPS = ((np.arange(_ALONG) + 0.5) / _ALONG - 0.5) * RULEBOOK["base.side"]
_OFFSETS = (_STEPS + 1j * _STEPS[:, None]).ravel()
SQUARES = len(_OFFSETS)


class _Bases:
    """The squares of a figure standing at each site."""

    def __init__(self, storey: Storey, samples: SamplePoints) -> None:
        self._sites = samples
        # At the centre of a half-inch cell, a figure's squares are cells of the quarter-inch grid.
        if isinstance(samples, SampleGrid) and samples.cells_per_inch * 2 == _ALONG:
            self.squares: SamplePoints = sample_grid(samples.level, samples.layout, samples.box.grown(1), _ALONG)
        else:
            self.squares = SamplePoints(
                samples.level, samples.layout, (samples.asked[..., None] + _OFFSETS).reshape(1, -1)
            )
        self.joined = self._joined(storey)

    def each(self, values: NDArray[Any]) -> NDArray[Any]:
        """Values on the squares, as sixteen for each site."""
        if isinstance(self.squares, SampleGrid):
            rows, columns = self._sites.at.shape
            values = sliding_window_view(values, (_ALONG, _ALONG))[3::2, 3::2][:rows, :columns]
        return values.reshape(*self._sites.at.shape, SQUARES)

    def _joined(self, storey: Storey) -> Mask:
        """Which squares no wall or shut door cuts off from the figure's centre."""
        centres = self._sites.at.ravel()
        squares = self.each(self.squares.at).reshape(-1, SQUARES)
        reach = float(np.abs(_OFFSETS).max()) + 0.01
        wall, site = self._sites.index.along(storey.opaque, reach)
        pair, square = np.nonzero(segments_meet(centres[site, None], squares[site], *storey.opaque[wall].T[..., None]))
        joined = np.ones(squares.shape, dtype=bool)
        joined[site[pair], square] = False
        return joined.reshape(*self._sites.at.shape, SQUARES)


@cached
def _bases(storey: Storey, samples: SamplePoints) -> _Bases:
    return _Bases(storey, samples)


def square_levels(plan: Plan, samples: SamplePoints, conditions: Conditions) -> Levels:
    """The light on each of the sixteen squares, along the last axis."""
    bases = _bases(plan.storey(samples.level), samples)
    levels: Levels = bases.each(light(plan, bases.squares, conditions)) * bases.joined
    return levels


def light_from_squares(levels: Levels) -> Levels:
    lit = np.count_nonzero(levels, axis=-1)
    share = np.select(
        [lit >= RULEBOOK["base.fully_lit"], lit >= RULEBOOK["base.partly_lit"]], [1, RULEBOOK["base.partly_share"]]
    )
    found: Levels = (levels.max(axis=-1) * share).astype(np.int16)
    return found


def figure_light(plan: Plan, samples: SamplePoints, conditions: Conditions) -> Levels:
    return light_from_squares(square_levels(plan, samples, conditions))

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

_SQUARES_A_SIDE = RULEBOOK.whole("base.squares")
_STEPS = ((np.arange(_SQUARES_A_SIDE) + 0.5) / _SQUARES_A_SIDE - 0.5) * RULEBOOK["base.side"]
SQUARE_OFFSETS = (_STEPS + 1j * _STEPS[:, None]).ravel()
"""Shape (16,): from a figure's centre to the centre of each square of its base."""
SQUARES = len(SQUARE_OFFSETS)


class _Bases:
    """The squares of a figure standing at each sample point."""

    def __init__(self, storey: Storey, samples: SamplePoints) -> None:
        self._samples = samples
        # At the centre of a half-inch cell, a figure's squares are cells of the quarter-inch grid.
        if isinstance(samples, SampleGrid) and samples.cells_per_inch * 2 == _SQUARES_A_SIDE:
            self.squares: SamplePoints = sample_grid(
                samples.level, samples.layout, samples.box.grown(1), _SQUARES_A_SIDE
            )
        else:
            squares = (samples.asked[..., None] + SQUARE_OFFSETS).reshape(1, -1)
            self.squares = SamplePoints(samples.level, samples.layout, squares)
        self.joined = self._joined(storey)

    def per_figure(self, values: NDArray[Any]) -> NDArray[Any]:
        """Regroup values on the squares into the shape of the sample points, with a last axis of sixteen."""
        if isinstance(self.squares, SampleGrid):
            rows, columns = self._samples.at.shape
            values = sliding_window_view(values, (_SQUARES_A_SIDE, _SQUARES_A_SIDE))[3::2, 3::2][:rows, :columns]
        return values.reshape(*self._samples.at.shape, SQUARES)

    def _joined(self, storey: Storey) -> Mask:
        """Which squares no wall or shut door cuts off from the figure's centre."""
        centres = self._samples.at.ravel()
        squares = self.per_figure(self.squares.at).reshape(-1, SQUARES)
        reach = float(np.abs(SQUARE_OFFSETS).max()) + 0.01
        wall, figure = self._samples.index.along(storey.opaque, reach)
        pair, square = np.nonzero(
            segments_meet(centres[figure, None], squares[figure], *storey.opaque[wall].T[..., None])
        )
        joined = np.ones(squares.shape, dtype=bool)
        joined[figure[pair], square] = False
        return joined.reshape(*self._samples.at.shape, SQUARES)


_bases = cached(_Bases)


def square_levels(plan: Plan, samples: SamplePoints, conditions: Conditions) -> Levels:
    """Shape (rows, columns, 16): the light on each square of the base of a figure at each sample point."""
    bases = _bases(plan.storey(samples.level), samples)
    levels: Levels = bases.per_figure(light(plan, bases.squares, conditions)) * bases.joined
    return levels


def light_from_squares(levels: Levels) -> Levels:
    """The light on a figure, given its squares' levels on the last axis: all, part or none of the brightest."""
    lit = np.count_nonzero(levels, axis=-1)
    share = np.select(
        [lit >= RULEBOOK["base.fully_lit"], lit >= RULEBOOK["base.partly_lit"]], [1, RULEBOOK["base.partly_share"]]
    )
    found: Levels = (levels.max(axis=-1) * share).astype(np.int16)
    return found


def figure_light(plan: Plan, samples: SamplePoints, conditions: Conditions) -> Levels:
    """The light on a figure that stands at each sample point."""
    return light_from_squares(square_levels(plan, samples, conditions))

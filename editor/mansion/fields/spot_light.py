"""The light at one point, or on one figure, for a game that asks about spots one at a time."""

from collections.abc import Iterator

import numpy as np

from mansion.fields.conditions import Conditions
from mansion.fields.figure_light import SQUARE_OFFSETS
from mansion.fields.light import Lamp, LightSource, Moonbeam, Rays, light_sources
from mansion.fields.patches import Levels
from mansion.geometry.bounds import boxes_meet
from mansion.geometry.plane import Box, Points, points
from mansion.geometry.point_index import PointIndex
from mansion.geometry.prepared_segments import PreparedSegments, lines_from
from mansion.plan.plan import Plan

_BASE_REACH = 0.4
"""How many inches east, west, north and south of a figure the centres of its squares lie, at most."""


class SpotLight:
    """The light on one level under some conditions. `walls` holds its walls and shut doors."""

    def __init__(self, plan: Plan, level: int, conditions: Conditions, walls: PreparedSegments) -> None:
        self._storey, self._walls, self._furniture = plan.storey(level), walls, plan.furniture(level)[1]
        shining = light_sources(plan, level, conditions)
        self._ids = {source: item.id for item, source in shining if plan.items.get(item.id) == item}
        sources = [source for _, source in shining]
        self._lamps: list[LightSource] = [each for each in sources if isinstance(each, Lamp)]
        self._beams: list[LightSource] = [each for each in sources if isinstance(each, Moonbeam)]
        self._lamp_bounds = Lamp.bounds(self._lamps) if self._lamps else np.zeros((4, 0))
        self._beam_bounds = Moonbeam.bounds(self._beams) if self._beams else np.zeros((4, 0))

    def at_point(self, at: complex) -> int:
        """The light level at a point that is not on a wall."""
        return int(self._levels(points([at]), Box.about(at, 0))[0])

    def on_squares(self, centre: complex) -> Levels:
        """Shape (16,): the light on each square of a figure's base. One that a wall cuts off is dark."""
        box = Box.about(centre, _BASE_REACH)
        if not (boxes_meet(box, self._lamp_bounds).any() or boxes_meet(box, self._beam_bounds).any()):
            return np.zeros(len(SQUARE_OFFSETS), dtype=np.int16)
        if not self._storey.layout.has_wall_in(box):
            return self._levels(centre + SQUARE_OFFSETS, box)
        squares = self._storey.layout.off_walls(centre + SQUARE_OFFSETS)
        levels: Levels = self._levels(squares, box) * ~self._walls.meet(lines_from(centre, squares))
        return levels

    def brightest_on(self, centre: complex) -> str:
        """The id of the light or the moonlit window that gives a figure most light, or "" for none or a fireball."""
        squares = self._storey.layout.off_walls(centre + SQUARE_OFFSETS)
        squares = squares[~self._walls.meet(lines_from(centre, squares))]
        totals = [
            (total, self._ids.get(source, ""))
            for sources, rays in self._rays(squares, Box.about(centre, 1))
            for source, total in zip(sources, np.bincount(rays.source, rays.levels(sources)), strict=False)
            if total
        ]
        return max(totals)[1] if totals else ""

    def _levels(self, at: Points, box: Box) -> Levels:
        """The light level at a few points, all of which are in the box."""
        levels = np.zeros(len(at), dtype=np.int16)
        for sources, rays in self._rays(at, box):
            np.maximum.at(levels, rays.sample, rays.levels(sources))
        return levels

    def _rays(self, at: Points, box: Box) -> Iterator[tuple[list[LightSource], Rays]]:
        """The lamps that may reach the box, and then the moonbeams, each with their rays to the points."""
        if lamps := [self._lamps[index] for index in np.flatnonzero(boxes_meet(box, self._lamp_bounds))]:
            yield lamps, self._trace_lamps(lamps, at)
        if beams := [self._beams[index] for index in np.flatnonzero(boxes_meet(box, self._beam_bounds))]:
            yield beams, Moonbeam.trace(beams, PointIndex(at), self._storey.occluders, self._furniture)

    def _trace_lamps(self, lamps: list[LightSource], at: Points) -> Rays:
        """Test the line from each lamp to each point, which for so few is quicker than a sweep."""
        places = points(each[0] for each in lamps)
        lamp, sample = np.nonzero(np.abs(at - places[:, None]) <= np.array([[each.value + 0.01] for each in lamps]))
        clear = ~self._walls.meet(lines_from(places[lamp], at[sample]))
        lamp, sample = lamp[clear], sample[clear]
        starts, ends = places[lamp], at[sample]
        pieces = self._furniture[self._furniture.near(Box.around(np.append(starts, at)))]
        line, piece = np.nonzero(pieces.crossed_by(starts, ends) & ~pieces.contain(starts))
        return Rays(lamp, sample, np.abs(ends - starts), line, piece)

"""The half-inch cells on which thieves and figures find their ways, and the steps that join them."""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np
import shapely

from mansion.caching import cached
from mansion.fields.sample_points import SampleGrid, sample_grid
from mansion.game.movement.access import REACH, flights, thief_barriers
from mansion.game.movement.level_samples import LevelSamples
from mansion.geometry.plane import GRAZE, Box, Floats, Ints, Mask, Points, Segments, as_shapes, point
from mansion.geometry.segments import as_lines, clear_lines, in_box, segments_meet
from mansion.model.rules import RULEBOOK
from mansion.plan.layout import OUTSIDE
from mansion.plan.plan import Plan
from mansion.plan.walking import STAIRS_LENGTH, Spot, WalkMap

CELLS_PER_INCH = RULEBOOK.whole("thief.lattice")
_FURNITURE_INCHES = 2.0
"""Among equally safe and quick routes, a step onto furniture counts as this many inches more."""


Walls = Callable[[WalkMap], Segments]
"""A function that gives the segments that stop a walker on a level."""


class Moves(NamedTuple):
    """How a thief of one Speed gets from cell to cell. Cells are numbered from 0."""

    shifts: Ints
    """Shape (kinds of step,): what each kind of step adds to the number of a cell."""
    inches: Floats
    """Shape (kinds of step, cells): the length of the step into each cell, or infinity if it is blocked."""
    flights: Ints
    """Shape (n, 2): the start and end cells of each flight, once upward and once downward."""
    flight_phases: int
    edge: Ints
    """The cells at the edge of the grounds, where he enters and leaves."""
    goal: Ints
    """The cells from which he can take the treasure."""


def _offset(coordinates: Iterable[float]) -> float:
    """How far most of the coordinates lie from the page's half-inch lines: over −0.25 inch, and up to 0.25."""
    cell = 1 / CELLS_PER_INCH
    commonest = Counter(round(each % cell, 6) % cell for each in coordinates).most_common(1)
    offset = commonest[0][0] if commonest else 0
    return offset - cell if offset > cell / 2 else offset


def lattice_boxes(plan: Plan) -> dict[int, Box]:
    """What the lattice spans on each level that has a floor. All are as wide as the grounds, so that rows line up.

    The cells' edges run through most of the rooms' corners, so the cells move with the building.
    """
    corners = [corner for room in plan.mansion.rooms for corner in room.outline]
    shift = complex(_offset(x for x, _ in corners), _offset(y for _, y in corners))
    found = {}
    for level in plan.levels:
        if level == 0:
            found[level] = plan.grounds.shifted(shift)
        elif plan.rooms(level):
            _, north, _, south = Box.around(plan.layout(level).segments - shift).grown(0.01).rounded_out()
            found[level] = plan.grounds._replace(north=north, south=south).shifted(shift)
    return found


def _hops(speed: int) -> list[tuple[int, int]]:
    """The rows and columns of every step within one phase's stride."""
    cells = RULEBOOK.stride(speed) * CELLS_PER_INCH + GRAZE
    span = range(-int(cells), int(cells) + 1)
    return [hop for hop in product(span, span) if 0 < math.hypot(*hop) <= cells]


class _OpenSteps:
    """Which steps are open on one level."""

    def __init__(self, walk_map: WalkMap, walls: Walls, grid: SampleGrid, speed: int) -> None:
        self._grid, self._walls = grid, walls(walk_map)
        tree = shapely.STRtree(as_lines(self._walls))
        self._near = tree.query(as_shapes(grid.at.ravel()), "dwithin", RULEBOOK.stride(speed) + 0.01)
        self.open = {hop: self._open_into(*hop) for hop in _hops(speed)}

    def _open_into(self, down: int, across: int) -> Mask:
        """Shape (rows, columns): whether a step of that many cells can be taken into each cell."""
        at, floor = self._grid.at, self._grid.has_floor
        rows, columns = np.indices(at.shape)
        origin = (rows - down).clip(0, at.shape[0] - 1), (columns - across).clip(0, at.shape[1] - 1)
        found: Mask = (origin[0] == rows - down) & (origin[1] == columns - across) & floor & floor[origin]
        cell, wall = self._near
        found.flat[cell[segments_meet(at[origin].ravel()[cell], at.ravel()[cell], *self._walls[wall].T)]] = False
        return found


_open_steps = cached(_OpenSteps)


_level_samples = cached(LevelSamples)


class Lattice:
    """The half-inch cells of every level that has a floor, numbered in one run."""

    def __init__(self, plan: Plan, top_speed: int, *, upper_windows: bool, walls: Walls = thief_barriers) -> None:
        self.plan, self._top_speed, self._upper_windows, self._walls = plan, top_speed, upper_windows, walls
        self.grids = {
            level: sample_grid(level, plan.layout(level), box, CELLS_PER_INCH)
            for level, box in lattice_boxes(plan).items()
        }
        self.places = _level_samples([*self.grids.values()])

    def moves(self, speed: int) -> Moves:
        """Every step and flight that can be taken at a Speed, which is at most the top one."""
        hops = _hops(speed)
        walk_map, top_speed = self.plan.walk_map, self._top_speed
        levels = [_open_steps(walk_map(level), self._walls, grid, top_speed) for level, grid in self.grids.items()]
        opened = np.array([np.concatenate([each.open[hop].ravel() for each in levels]) for hop in hops])
        down, across = np.array(hops).T
        return Moves(
            shifts=down * self.places.numbers[0].shape[1] + across,
            inches=np.where(
                opened, np.hypot(down, across)[:, None] / CELLS_PER_INCH + self._furniture_inches, math.inf
            ),
            flights=self._flights,
            flight_phases=math.ceil(STAIRS_LENGTH / RULEBOOK.stride(speed) - GRAZE),
            edge=self._edge,
            goal=self._goal,
        )

    def centre(self, cell: int) -> Spot:
        """The centre of a cell, a hair inside a room if that is on a wall."""
        return self.places.spot(cell)._replace(at=complex(self._centres[cell]))

    @cached_property
    def _centres(self) -> Points:
        return self.places.gather(lambda samples: samples.at)

    @cached_property
    def _furniture_inches(self) -> Floats:
        extra = np.zeros(self.places.count)
        for level, grid in self.grids.items():
            furniture = self.plan.furniture(level)[1]
            for piece, corners in enumerate(furniture.corners()):
                window = grid.window(Box.around(corners))
                under = furniture[np.arange(len(furniture)) == piece].contain(grid.at[window])[..., 0]
                extra[self.places.numbers[level][window][under]] = _FURNITURE_INCHES
        return extra

    @cached_property
    def _edge(self) -> Ints:
        numbers = self.places.numbers[0]
        return np.setdiff1d(numbers, numbers[1:-1, 1:-1])

    @cached_property
    def _goal(self) -> Ints:
        treasures = self.plan.treasures
        if not (treasures and (grid := self.grids.get(treasures[0].level))):
            return np.array([], dtype=np.intp)
        at, level = point(treasures[0].at), grid.level
        room = self.plan.room_at(at, level)
        inside = grid.rooms == (grid.layout.index[room.id] if room else OUTSIDE)
        near: Mask = inside & grid.has_floor & (np.abs(grid.asked - at) <= REACH)
        return self.places.numbers[level][near]

    @cached_property
    def _flights(self) -> Ints:
        ends = [[self.nearest_cell(end) for end in flight] for flight in flights(self.plan, self._upper_windows)]
        upward = np.array([pair for pair in ends if None not in pair], dtype=np.intp).reshape(-1, 2)
        return np.concatenate([upward, upward[:, ::-1]])

    def nearest_cell(self, spot: Spot) -> int | None:
        """The nearest cell that no wall parts from the spot. Among equals, the first in reading order."""
        walk_map = self.plan.walk_map(spot.level)
        if not walk_map.storey.has_floor(spot.at):
            return None
        grid = self.grids[spot.level]
        window = grid.window(Box.about(spot.at, 1 / CELLS_PER_INCH))
        near, walls = grid.at[window].ravel(), self._walls(walk_map)
        joined = (
            clear_lines(spot.at, near, walls[in_box(walls, Box.about(spot.at, 2))]) & grid.has_floor[window].ravel()
        )
        away = np.where(joined, np.abs(near - spot.at).round(3), math.inf)
        return int(self.places.numbers[spot.level][window].flat[away.argmin()]) if joined.any() else None


def count_cells(plan: Plan) -> int:
    """How many cells the plan's lattice has, over all levels, without making it."""
    return round(sum(box.width * box.height for box in lattice_boxes(plan).values())) * CELLS_PER_INCH**2

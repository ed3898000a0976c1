"""Where in each room a figure can stand."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

import numpy as np
import shapely

from mansion.geometry.plane import Box, Floats, Points, as_shapes, point, points, to_xy
from mansion.model.items import Figure, Room, item_points
from mansion.model.rules import RULEBOOK
from mansion.plan.plan import Plan
from mansion.plan.walking import Spot

_BASE_SIDE = RULEBOOK["base.side"]
_GRID = 0.25
_MOST_STEPS = 80
"""The most places that are tried along one side of a room."""
_MARGINS = (0.45, 0.28, 0.1)
"""The inches kept from walls and furniture, each tried only where the one before leaves no floor."""
_CLEAR_OF_A_WAY_IN = 0.9


class Places:
    """The free floor of each room. It depends on the building and the furniture, and on nobody who is in it."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._found: dict[str, tuple[Points, Floats]] = {}

    def of(self, room: Room) -> tuple[Points, Floats]:
        """Points in the largest patch of a room's free floor, and the inches from each to a wall or furniture."""
        if room.id not in self._found:
            self._found[room.id] = self._survey(room)
        return self._found[room.id]

    def _survey(self, room: Room) -> tuple[Points, Floats]:
        shape, furniture = self._plan.layout(room.level).shape(room), self._plan.furniture(room.level)[1]
        box = Box(*shape.bounds).rounded_out()
        floor = shape.difference(shapely.union_all(shapely.polygons(to_xy(furniture[furniture.near(box)].corners()))))
        step = _GRID * np.ceil(max(box.width, box.height) / _GRID / _MOST_STEPS)
        grid = (np.arange(box.west, box.east, step)[:, None] + 1j * np.arange(box.north, box.south, step)).ravel()
        for margin in _MARGINS:
            patch = max(shapely.get_parts(floor.buffer(-margin, quad_segs=2)), key=shapely.area, default=None)
            if len(spots := grid[shapely.contains_xy(patch, grid.real, grid.imag)]):
                return spots, shapely.distance(floor.boundary, as_shapes(spots))
        return points([]), np.zeros(0)

    def ways_in(self, room: Room) -> Points:
        """The middles of a room's doors and arches, and the stairs on its level."""
        gaps, stairs = self._plan.storey(room.level).gaps_of(room), self._plan.mansion.stairs
        flights = (point(flight.at) for flight in stairs if room.level - flight.level in (0, 1))
        return points([*(gap.middle for gap in gaps if gap.opening.kind != "window"), *flights])


class FreePlaces:
    """Hands out places, so that no two figures start or stand on one another."""

    def __init__(self, places: Places, plan: Plan) -> None:
        self.places = places
        self._taken = defaultdict[int, list[complex]](list)
        for treasure in plan.treasures:
            self._taken[treasure.level].append(point(treasure.at))
        for figure in plan.mansion.figures:
            self.take(figure)

    def take(self, figure: Figure) -> None:
        """Keep others from the place where a figure starts."""
        at, level = item_points(figure)[0]
        self._taken[level].append(point(at))

    def free(self, room: Room) -> tuple[Points, Floats]:
        """Those of a room's `Places` where a base would overlap no other, and is in no doorway if that can be had."""
        spots, space = self.places.of(room)
        apart = spots[:, None] - points(self._taken[room.level])
        is_free = (np.maximum(abs(apart.real), abs(apart.imag)) >= _BASE_SIDE).all(axis=1)
        is_clear = is_free & (abs(spots[:, None] - self.places.ways_in(room)) >= _CLEAR_OF_A_WAY_IN).all(axis=1)
        chosen = is_clear if is_clear.any() else is_free
        return spots[chosen], space[chosen]

    def best(self, room: Room, merit: Callable[[Points, Floats], Any] = lambda spots, space: space) -> Spot | None:
        """The free place of the highest merit, which by default is the most open one, or None if the room is full."""
        spots, space = self.free(room)
        return Spot(complex(spots[merit(spots, space).round(6).argmax()]), room.level) if len(spots) else None

    def near(self, room: Room, at: complex) -> Spot | None:
        """The free place that is nearest to a point."""
        return self.best(room, lambda spots, space: -abs(spots - at))

    def far_from(self, room: Room, at: complex) -> Spot | None:
        """An open place that is far from a point."""
        return self.best(room, lambda spots, space: abs(spots - at) + 2 * np.minimum(space, 0.9))

"""Bay windows: a room's outside wall pushed out, with a window in each of the three new walls."""

from dataclasses import replace
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np
import shapely

from mansion.edit.items import IdGenerator, add_items, remove_items, replace_items
from mansion.edit.openings import fit_opening, walls_near
from mansion.edit.polygons import outline_of
from mansion.edit.rehousing import rehouse
from mansion.errors import MansionError
from mansion.geometry.plane import TOLERANCE, from_xy, pair, points, to_xy
from mansion.geometry.segments import distances, nearest_on, sides
from mansion.model.items import Opening, Room
from mansion.model.mansion import Mansion
from mansion.plan.layout import Wall
from mansion.plan.plan import plan_of
from mansion.plan.storey import Storey

BAY_WINDOWS = 3
"""How many windows a bay has."""
_WIDTHS = (3, 2)
"""The inches of wall that a bay takes. The narrower is for where the wider does not fit."""
_DEPTH = 0.25
"""How far a bay juts out, as a share of its width. Its sides stand at 45°."""
_GLAZED = 0.75
"""The share of each of a bay's walls that is window."""
_WALL_REACH = 1.5
"""How many inches from a wall a bay may be asked for."""


class Bay(NamedTuple):
    """Where a bay window would go."""

    level: int
    wall: Wall
    corners: tuple[complex, ...]
    """Its four corners, in the direction of the wall. The first and the last are on the wall."""

    @classmethod
    def on(cls, level: int, wall: Wall, middle: complex, width: float) -> "Bay":
        """The bay of that width about a point of an outside wall."""
        half, depth = wall.along * width / 2, width * _DEPTH
        front, half_front = middle - wall.inward * depth, half - wall.along * depth
        return cls(level, wall, (middle - half, front - half_front, front + half_front, middle + half))

    @property
    def room(self) -> Room:
        """The room that it enlarges."""
        return next(room for room in self.wall.rooms if room.indoors)


def place_for_bay(mansion: Mansion, level: int, near: complex, step: float = 0) -> Bay:
    """The bay in the outside wall nearest to a point. Raises `MansionError`, saying why, if there is no room for one.

    It keeps clear of doors and arches, and takes the place of windows.
    """
    plan = plan_of(mansion)
    storey = plan.storey(level)
    walls = [wall for wall in walls_near(storey, near, _WALL_REACH) if wall.is_outside]
    walls = [wall for wall in walls if level >= 0 or len(wall.rooms) == 2]
    if not walls:
        raise MansionError("a bay window goes in an outside wall, above ground")
    walls.sort(key=lambda wall: abs(nearest_on(wall.start, wall.end, near) - near))
    windows = {opening.id for opening in plan.openings(level) if opening.kind == "window"}
    for wall, width in product(walls, _WIDTHS):
        middle = fit_opening(storey, [wall], near, width, windows, step)
        if middle is not None and abs(middle - near) <= width / 2 + _WALL_REACH:
            bay = Bay.on(level, wall, middle, width)
            if _is_on_its_wall(bay) and _is_clear(storey, bay):
                return bay
    raise MansionError(f"a bay window needs {min(_WIDTHS)} inches of straight wall with no door, and space outside")


def _is_on_its_wall(bay: Bay) -> bool:
    wall = bay.wall
    return all(abs(nearest_on(wall.start, wall.end, at) - at) <= TOLERANCE for at in bay.corners[::3])


def _is_clear(storey: Storey, bay: Bay) -> bool:
    """Whether no wall stands in a bay's place, or touches its front."""
    place = shapely.Polygon(to_xy(points(bay.corners))).buffer(-2 * TOLERANCE)
    front = shapely.LineString(to_xy(points(bay.corners[1:3]))).buffer(0.1)
    return not storey.layout.wall_tree.query([place, front], "intersects").size


def add_bay(mansion: Mansion, bay: Bay) -> Mansion:
    """Push a glazed bay out of its wall. Windows that were there go, and a courtyard beyond it gives up the floor."""
    plan = plan_of(mansion)
    storey, first, last = plan.storey(bay.level), bay.corners[0], bay.corners[-1]
    middle, width = (first + last) / 2, abs(last - first)
    replaced = {
        span.gap.opening.id
        for span in storey.spans_in(bay.wall)
        if abs(span.middle - middle) < (width + abs(span.end - span.start)) / 2 - TOLERANCE
    }
    # Every outline that runs along the wall bends with it: the room's, a courtyard's, and any that they are islands in.
    near = [each for room in bay.wall.rooms for each in (room, *storey.layout.rooms_around(room))]
    bent = [room for room in dict.fromkeys(near) if distances(sides(from_xy(room.outline)), middle).min() <= TOLERANCE]
    ids = IdGenerator(mansion)
    windows = [
        Opening(
            id=ids.fresh("window"),
            kind="window",
            level=bay.level,
            at=pair((a + b) / 2),
            width=round(abs(b - a) * _GLAZED, 2),
        )
        for a, b in pairwise(bay.corners)
    ]
    result = replace_items(remove_items(mansion, replaced), *(_bent_round(room, bay) for room in bent))
    return rehouse(plan, add_items(result, *windows), bent)


def _bent_round(room: Room, bay: Bay) -> Room:
    """A room whose outline runs along a bay's wall, with that outline taken round the bay."""
    ring = from_xy(room.outline)
    first, last = bay.corners[0], bay.corners[-1]
    off_base = np.abs(nearest_on(first, last, ring) - ring)
    side = int(distances(sides(ring), (first + last) / 2).argmin())
    start, end = sides(ring)[side]
    corners = bay.corners if ((end - start) / bay.wall.along).real > 0 else bay.corners[::-1]
    kept = np.insert(off_base > TOLERANCE, side + 1, [True] * len(corners))
    return replace(room, outline=outline_of(np.insert(ring, side + 1, corners)[kept]))

"""One level's walls, openings and furniture. Each room keeps its own outline, so a shared wall is there twice."""

from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from shapely import affinity
from shapely.ops import substring

NEAR = 1e-3
"""The distance in inches within which two points, or a point and a wall, coincide."""
HAIR = 1e-5
"""How far in inches a point on a wall is moved to one side of it."""
GENTLE = 31
"""A wall that turns by fewer degrees than this has no corner there."""


def shapely_points(at):
    """Shapely points for complex ones."""
    return shapely.points(np.real(at), np.imag(at))


def shapely_lines(starts, ends):
    """Shapely lines between complex points. The starts and the ends are broadcast against each other."""
    both = np.stack(np.broadcast_arrays(starts, ends), axis=-1).astype(complex)
    return shapely.linestrings(np.stack([both.real, both.imag], axis=-1))


def tree_of(stretches):
    """An `STRtree` of (start, end) pairs, each a little long so that rounding lets no line slip past an end."""
    a, b = np.array(stretches, dtype=complex).reshape(-1, 2).T
    overshoot = 1e-11 * (b - a) / abs(b - a)
    return shapely.STRtree(shapely_lines(a - overshoot, b + overshoot))


@lru_cache(32)
def _as_one_shape(tree):
    shape = shapely.multilinestrings(tree.geometries) if len(tree) else shapely.MultiLineString()
    shapely.prepare(shape)
    return shape


def clear_of(rays, tree):
    """For each shapely line, whether it touches none of the lines in the tree."""
    return ~shapely.intersects(_as_one_shape(tree), rays)


def rectangle(fixture):
    """A fixture's shapely polygon, a little large because a file holds only six decimals."""
    x, y = (side / 2 + 1e-6 for side in fixture.size)
    return affinity.translate(affinity.rotate(shapely.box(-x, -y, x, y), fixture.angle, origin=(0, 0)), *fixture.at)


def faded(value, distance):
    """The level of a light or sound of that value at a distance: all of it to 1 inch, then one less each inch."""
    inches = np.ceil(np.round(distance - NEAR, 9))
    return np.maximum(0, value + 1 - np.maximum(1, inches))


def cell_centres(box, cells_per_inch):
    """The complex centres of the cells in a box, shape (rows, columns)."""
    west, north, east, south = box
    step = 1 / cells_per_inch
    return np.arange(west + step / 2, east, step) + 1j * np.arange(north + step / 2, south, step)[:, None]


def _nearest_on_side(at, a, b):
    return a + (b - a) * min(1, max(0, ((at - a) / (b - a)).real))


def _lies_on(at, a, b):
    return abs(_nearest_on_side(at, a, b) - at) <= NEAR


def _own_floor(room, rooms):
    """A room's outline less every smaller room that lies within it."""
    floor = whole = shapely.Polygon(room.outline)
    for other in (shapely.Polygon(other.outline) for other in rooms):
        if other.area < whole.area - NEAR and whole.buffer(NEAR).contains(other):
            floor = shapely.snap(floor, other, NEAR).difference(other)
    return floor


def _rings(floor):
    """The corners of each ring of a floor, in the order in which turning a side by 1j points into the floor."""
    rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(floor)))
    return [[complex(*at) for at in ring.coords] for ring in rings]


class Hole(NamedTuple):
    """The stretch of wall that a door, arch or window takes up. On a curve, it has one for each straight part."""

    opening: object
    start: complex
    end: complex
    beside: list
    """Each room that the hole opens into, with the unit normal that points into that room."""

    @property
    def is_shut_door(self):
        return self.opening.kind == "door" and not self.opening.open


class Level:
    """The walls, openings and furniture of one level of a mansion, whose rooms may nest but must not cross."""

    def __init__(self, mansion, number):
        self.mansion, self.number = mansion, number
        self.rooms = self.on_this_level(mansion.rooms)
        self.shapes = [_own_floor(room, self.rooms) for room in self.rooms]
        self._rings = [
            (room, ring) for room, shape in zip(self.rooms, self.shapes, strict=True) for ring in _rings(shape)
        ]
        self._sides = [(room, a, b) for room, ring in self._rings for a, b in pairwise(ring)]
        self._outlines = tree_of([(a, b) for _, a, b in self._sides])
        self._by_a_wall = _as_one_shape(self._outlines).buffer(10 * NEAR, 2)
        shapely.prepare(self._by_a_wall)
        self._moved_inside = cache(self._moved_inside)
        self.holes = []
        for opening in self.on_this_level(mansion.openings):
            self._cut(opening)
        self.walls = [stretch for _, a, b in self._sides for stretch in self._solid_parts(a, b)]
        self.opaque = tree_of(self.walls + [(hole.start, hole.end) for hole in self.holes if hole.is_shut_door])
        self.furniture = shapely.STRtree([rectangle(piece) for piece in self.fixtures("furniture")])

    def on_this_level(self, items):
        return [item for item in items if item.level == self.number]

    def fixtures(self, kind):
        return [fixture for fixture in self.on_this_level(self.mansion.fixtures) if fixture.kind == kind]

    def _cut(self, opening):
        """Add a hole for the opening, unless it is on no wall, leads into earth, or overlaps a joint or a hole."""
        at = complex(*opening.at)
        sides = [(room, a, b) for room, a, b in self._sides if _lies_on(at, a, b)]
        if not sides or (self.number < 0 and len({room.id for room, _, _ in sides}) < 2):
            return
        _, a, b = sides[0]
        middle, half = _nearest_on_side(at, a, b), opening.width / 2
        joints = [a for _, a, _ in self._sides] + [end for hole in self.holes for end in (hole.start, hole.end)]
        ends = [middle + reach * (b - a) / abs(b - a) for reach in (-half, half)]
        start, end = (next((joint for joint in joints if abs(joint - end) <= NEAR), end) for end in ends)
        overhangs = any(_lies_on(joint, start, end) and abs(joint - middle) < half - NEAR for joint in joints)
        if overhangs:
            self._cut_round_curve(opening, middle)
        elif not any(_lies_on(middle, hole.start, hole.end) for hole in self.holes):
            self.holes.append(Hole(opening, start, end, [(room, 1j * (b - a) / abs(b - a)) for room, a, b in sides]))

    def _cut_round_curve(self, opening, middle):
        """Add a hole in each side that an opening takes in, if it passes only gentle bends and meets no other hole."""
        ring = next(ring for _, ring in self._rings if any(_lies_on(middle, a, b) for a, b in pairwise(ring)))
        thrice = shapely.LineString([(at.real, at.imag) for at in ring[:-1] * 3 + ring[-1:]])
        inches = shapely.LineString(thrice.coords[: len(ring)]).project(shapely_points(middle)) + thrice.length / 3
        taken = substring(thrice, inches - opening.width / 2, inches + opening.width / 2)
        parts = [(a, b) for a, b in pairwise(complex(*at) for at in taken.coords) if abs(b - a) > NEAR]
        ends = parts[0][0], parts[-1][1]
        for joint in {a for _, a, _ in self._sides}:
            is_passed = any(_lies_on(joint, *part) for part in parts) and min(abs(joint - end) for end in ends) > NEAR
            if is_passed and not self._is_gentle_bend(joint):
                return
        for a, b in parts:
            for hole in self.holes:
                shared = [at for at in (a, b) if _lies_on(at, hole.start, hole.end)]
                shared += [at for at in (hole.start, hole.end) if _lies_on(at, a, b)]
                if any(abs(one - other) > NEAR for one in shared for other in shared):
                    return
        joints = [a for _, a, _ in self._sides] + [end for hole in self.holes for end in (hole.start, hole.end)]
        for part in parts:
            start, end = (next((joint for joint in joints if abs(joint - at) <= NEAR), at) for at in part)
            sides = [(room, a, b) for room, a, b in self._sides if _lies_on(start, a, b) and _lies_on(end, a, b)]
            self.holes.append(Hole(opening, start, end, [(room, 1j * (b - a) / abs(b - a)) for room, a, b in sides]))

    def _is_gentle_bend(self, at):
        """Whether walls leave a point in just two directions, which are nearly opposite."""
        ends = [end for _, a, b in self._sides if _lies_on(at, a, b) for end in (a, b) if abs(end - at) > NEAR]
        turns = [abs(np.angle((end - at) / (ends[0] - at), deg=True)) for end in ends]
        onward = [turn for turn in turns if turn > 0.1]
        return min(onward) > 180 - GENTLE and max(onward) - min(onward) < 0.1

    def _solid_parts(self, a, b):
        """The stretches of the side from `a` to `b` that no hole takes up."""
        holes = [hole for hole in self.holes if _lies_on(hole.start, a, b) and _lies_on(hole.end, a, b)]
        ends = sorted([a, b, *(end for hole in holes for end in (hole.start, hole.end))], key=lambda at: abs(at - a))
        return [(start, end) for start, end in zip(ends[::2], ends[1::2], strict=True) if abs(end - start) > NEAR]

    def off_wall(self, at):
        """One point or an array of them, with those on a wall moved a hair inside the first room that they touch."""
        flat = np.array(at, dtype=complex).ravel()
        near = np.flatnonzero(shapely.intersects_xy(self._by_a_wall, flat.real, flat.imag))
        for index in set(near[self._outlines.query(shapely_points(flat[near]), "dwithin", NEAR)[0]]):
            flat[index] = self._moved_inside(complex(flat[index]))
        return flat.reshape(np.shape(at))[()]

    def _moved_inside(self, at):
        touched = [(room, a, b) for room, a, b in self._sides if _lies_on(at, a, b)]
        sides = [(a, b) for room, a, b in touched if room is touched[0][0]]
        corners = [end for side in sides for end in side if abs(end - at) <= NEAR]
        if not corners:
            sides = [min(sides, key=lambda side: abs(_nearest_on_side(at, *side) - at))]
        inward = sum(1j * (b - a) / abs(b - a) for a, b in sides)
        return (corners[0] if corners else _nearest_on_side(at, *sides[0])) + HAIR * inward / abs(inward)

    def is_earth(self, at):
        """Whether the point is below ground and in no room."""
        return self.number < 0 and not any(shape.contains(shapely_points(at)) for shape in self.shapes)

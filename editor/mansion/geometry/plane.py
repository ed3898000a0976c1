"""Points, bearings and boxes."""

import cmath
import math
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple, Self

import numpy as np
import shapely
from numpy.typing import NDArray

Pair = tuple[float, float]
"""A point as it is stored: (x, y)."""
Points = NDArray[np.complex128]
"""An array of points or vectors, each x + yj. Its shape is (n,) unless it is said to be another."""
Segments = NDArray[np.complex128]
"""An array of shape (n, 2), with the two ends of each segment."""
Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Mask = NDArray[np.bool_]

TOLERANCE = 1e-3
"""Points this close to each other, or to a wall, coincide."""
HAIR = 1e-5
"""How far a point is pushed to put it on one side of a line."""
GRAZE = 1e-9
"""Lines this close touch: far above rounding error, and far below a hair."""


def point(pair: Pair) -> complex:
    """A stored (x, y) as a complex number."""
    return complex(pair[0], pair[1])


def pair(at: complex) -> Pair:
    """A point as it is stored. Rounding stops repeated edits from drifting."""
    x, y = float(at.real), float(at.imag)
    if (x * 64).is_integer() and (y * 64).is_integer():  # as most are, which need no rounding, and that is slow
        return x + 0.0, y + 0.0
    return round(x, 6) + 0.0, round(y, 6) + 0.0


def points(values: Iterable[complex]) -> Points:
    """Some points as an array of shape (n,)."""
    return np.fromiter(values, np.complex128)


def from_xy(rows: Any) -> Points:
    """Points from anything shaped as rows of x and y."""
    return np.array(rows, dtype=np.float64).reshape(-1, 2).view(np.complex128)[:, 0]


def to_xy(values: Points) -> Floats:
    """Points as real numbers, with x and y along a new last axis."""
    return np.stack([values.real, values.imag], axis=-1)


def as_shape(at: complex) -> shapely.Point:
    """A point as a shapely point."""
    return shapely.Point(at.real, at.imag)


def as_shapes(at: Points) -> Any:
    """Points as an array of shapely points."""
    return shapely.points(to_xy(at))


def cross(a: Any, b: Any) -> Any:
    """The cross product of vectors or arrays of them, which is positive where `b` is clockwise of `a` on the page."""
    return a.real * b.imag - a.imag * b.real


def dot(a: Any, b: Any) -> Any:
    """The dot product of vectors, or of arrays of them."""
    return a.real * b.real + a.imag * b.imag


def unit(vector: complex) -> complex:
    """The vector of length 1 in the same direction."""
    return vector / abs(vector)


@lru_cache(1024)
def rotation(degrees: float) -> complex:
    """The factor that turns a point clockwise. Right angles are exact."""
    quarters, rest = divmod(degrees, 90)
    return (1, 1j, -1, -1j)[int(quarters) % 4] * cmath.rect(1, math.radians(rest))


def heading(degrees: float) -> complex:
    """The unit vector of a bearing: clockwise from north, which is up the page."""
    return -1j * rotation(degrees)


def bearing(vector: complex) -> float:
    """The direction of a vector in degrees clockwise from north, from 0 up to 360."""
    return round(math.degrees(cmath.phase(vector * 1j)), 9) % 360


def tolerant_ceil(lengths: Any) -> Any:
    """The ceiling of each length, where one within the tolerance of a whole number is that number."""
    return np.ceil(lengths - (TOLERANCE + GRAZE))


class Box(NamedTuple):
    """A rectangle square to the page."""

    west: float
    north: float
    east: float
    south: float

    @classmethod
    def around(cls, values: Points | Iterable[complex]) -> Self:
        """The smallest box that holds the points, of which there must be some."""
        if isinstance(values, np.ndarray) and values.size > 16:
            return cls(*(float(end(along)) for end in (np.min, np.max) for along in (values.real, values.imag)))
        few = values.ravel().tolist() if isinstance(values, np.ndarray) else [*values]
        x, y = [float(at.real) for at in few], [float(at.imag) for at in few]
        return cls(min(x), min(y), max(x), max(y))

    @classmethod
    def about(cls, centre: complex, reach: float) -> Self:
        """The square that extends `reach` to every side of a centre."""
        return cls(centre.real - reach, centre.imag - reach, centre.real + reach, centre.imag + reach)

    @property
    def width(self) -> float:
        return self.east - self.west

    @property
    def height(self) -> float:
        return self.south - self.north

    @property
    def origin(self) -> complex:
        """The north-west corner."""
        return complex(self.west, self.north)

    @property
    def centre(self) -> complex:
        return complex(self.west + self.east, self.north + self.south) / 2

    @property
    def corners(self) -> Points:
        """The four corners, clockwise from the north-west."""
        west, north, east, south = self
        return from_xy([(west, north), (east, north), (east, south), (west, south)])

    def grown(self, margin: float) -> "Box":
        return Box(self.west - margin, self.north - margin, self.east + margin, self.south + margin)

    def shifted(self, by: complex) -> "Box":
        return Box(self.west + by.real, self.north + by.imag, self.east + by.real, self.south + by.imag)

    def rounded_out(self) -> "Box":
        """The box grown to whole numbers, where a side within the tolerance of one is taken to be on it."""
        west, north, east, south = self.grown(-TOLERANCE)
        return Box(math.floor(west), math.floor(north), math.ceil(east), math.ceil(south))

    def holds(self, at: Any) -> Any:
        """Whether a point, or each of an array of points, is in the box or on its edge."""
        return (self.west <= at.real) & (at.real <= self.east) & (self.north <= at.imag) & (at.imag <= self.south)

    def meets(self, other: "Box") -> bool:
        across = self.west <= other.east and other.west <= self.east
        return across and self.north <= other.south and other.north <= self.south

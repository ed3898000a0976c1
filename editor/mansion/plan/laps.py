"""Where a figure is, and which way it faces, at any moment of the game."""

import cmath
import math
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy as np

from mansion.geometry.plane import TOLERANCE, Floats, Ints, Points, bearing, point, points
from mansion.model.items import Figure, Room
from mansion.model.people import stride_of
from mansion.model.routes import CircleRoute, KitchenRound, Post, route_points
from mansion.model.rules import PHASES_PER_TURN
from mansion.plan.walking import Pathfinder, Spot, Walk, step_length

_ARRIVED = 1e-6
"""Inches short of a waypoint at which a figure is on it, whatever the rounding."""
_FEW_POSES = 10
"""Fewer poses than this are quicker one by one."""


class Pose(NamedTuple):
    """Where a figure stands, in inches, and the bearing that it faces, in degrees."""

    at: complex
    level: int
    facing: float

    @property
    def spot(self) -> Spot:
        # This is `Spot(self.at, self.level)` in half the time, which a game asks for millions of times.
        return tuple.__new__(Spot, self[:2])


class Poses(NamedTuple):
    """The fields of n poses, as three arrays of shape (n,)."""

    at: Points
    levels: Ints
    facings: Floats


@dataclass(frozen=True)
class MeasuredWalk:
    """A walk that can give the pose at any distance along it."""

    walk: Walk

    @cached_property
    def distances(self) -> list[float]:
        """Inches from the start to each spot."""
        return [*accumulate((step_length(a, b) for a, b in pairwise(self.walk)), initial=0.0)]

    @property
    def length(self) -> float:
        return self.distances[-1]

    @cached_property
    def _facings(self) -> list[float]:
        """The bearing of each step. On stairs it is that of the next step on the flat."""
        flat = [bearing(b.at - a.at) if abs(b.at - a.at) > TOLERANCE else None for a, b in pairwise(self.walk)]
        ahead = next((facing for facing in flat if facing is not None), 0.0)
        facings = []
        for facing in reversed(flat):
            ahead = ahead if facing is None else facing
            facings.append(ahead)
        return facings[::-1] or [0.0]

    def pose(self, inches: float) -> Pose:
        """The pose at a distance from the start of the walk."""
        step = bisect_right(self.distances, inches + _ARRIVED) - 1
        if step >= len(self.walk) - 1:
            return Pose(*self.walk[-1], self._facings[-1])
        start, end = self.walk[step : step + 2]
        share = max(0.0, inches - self.distances[step]) / (self.distances[step + 1] - self.distances[step])
        at = start.at + (end.at - start.at) * share if start.level == end.level else start.at
        return Pose(at, start.level, self._facings[step])

    def track(self, inches: Floats) -> Poses:
        """The poses at an array of distances from the start, all of which are short of the end."""
        at, levels = points(spot.at for spot in self.walk), np.array([spot.level for spot in self.walk])
        marks = np.array(self.distances)
        step = np.minimum(marks.searchsorted(inches + _ARRIVED, "right"), len(marks) - 1) - 1
        share = np.maximum(0, inches - marks[step]) / np.diff(marks)[step] * (np.diff(levels) == 0)[step]
        return Poses(at[step] + np.diff(at)[step] * share, levels[step], np.array(self._facings)[step])


@dataclass(frozen=True)
class Lap:
    """One repeat of a figure's route. This base class is for a figure that stays put or whose route is blocked."""

    figure: Figure
    start: Pose
    legs: tuple[Walk, ...] = ()
    """The stretches of the route that can be walked, each once, for drawing."""
    breaks: tuple[tuple[Spot, Spot], ...] = ()
    """The two ends of each stretch of the route that cannot be walked."""

    @property
    def length(self) -> float:
        """The inches walked in one lap."""
        return 0.0

    @cached_property
    def _stride(self) -> float:
        return stride_of(self.figure)

    @property
    def phases(self) -> float:
        """How many phases one lap takes."""
        route = self.figure.route
        if isinstance(route, Post) and route.sweep:
            return PHASES_PER_TURN * 360 / route.sweep
        return self.length / self._stride

    def pose(self, phase: float) -> Pose:
        """The pose in a phase of the game. A fraction of a phase gives a pose in between, for smooth playback."""
        return self.pose_after(phase + self.figure.route.offset)

    def track(self, phases: Sequence[float]) -> Poses:
        """The poses in each of those phases of the game."""
        poses = [*map(self.pose, phases)]
        levels, facings = np.array([pose.level for pose in poses], np.intp), np.array([pose.facing for pose in poses])
        return Poses(points(pose.at for pose in poses), levels, facings)

    def pose_after(self, phases: float) -> Pose:
        """The pose that many phases from the lap's own start, ignoring the route's offset."""
        route = self.figure.route
        turned = route.sweep * (phases // PHASES_PER_TURN) if isinstance(route, Post) else 0
        return self.start._replace(facing=(self.start.facing + turned) % 360)

    def _inches_walked(self, phases: Any) -> Any:
        """How far into its current lap the figure is after a number of phases, or after each of an array."""
        return (phases * self._stride + _ARRIVED) % self.length - _ARRIVED


@dataclass(frozen=True, kw_only=True)
class CircleLap(Lap):
    """The lap of a figure that walks clockwise round a circle, from its northmost point."""

    circle: CircleRoute

    @property
    def length(self) -> float:
        return math.tau * self.circle.radius

    def pose_after(self, phases: float) -> Pose:
        outward = cmath.rect(self.circle.radius, self._inches_walked(phases) / self.circle.radius) * -1j
        return Pose(point(self.circle.centre) + outward, self.start.level, bearing(outward * 1j))


@dataclass(frozen=True, kw_only=True)
class WalkedLap(Lap):
    """The lap of a figure that walks from waypoint to waypoint."""

    measured: MeasuredWalk

    @property
    def length(self) -> float:
        return self.measured.length

    def pose_after(self, phases: float) -> Pose:
        return self.measured.pose(max(0.0, self._inches_walked(phases)))

    def track(self, phases: Sequence[float]) -> Poses:
        if len(phases) < _FEW_POSES:
            return super().track(phases)
        return self.measured.track(np.maximum(0, self._inches_walked(np.array(phases) + self.figure.route.offset)))


def _turning_spot(kitchen: Spot, bedroom: Room, pathfinder: Pathfinder) -> Spot:
    """The free spot nearest the bedroom's middle, passing over any that furniture shuts off."""
    spots = [Spot(at, bedroom.level) for at in pathfinder.walk_maps[bedroom.level].free_spots(bedroom)]
    return next((spot for spot in spots if pathfinder.walk(kitchen, spot)), spots[0])


def lap_of(figure: Figure, pathfinder: Pathfinder, guest_bedrooms: Sequence[Room]) -> Lap:
    """Work out a figure's lap from its route, with no cache."""
    route = figure.route
    if isinstance(route, CircleRoute):
        north = Pose(point(route.centre) - 1j * route.radius, figure.level, 90)
        return CircleLap(figure, north, circle=route)
    stops = [pathfinder.off_wall(point(at), level) for at, level in route_points(route, figure.level)]
    if isinstance(route, Post):
        return Lap(figure, Pose(*stops[0], route.facing % 360))
    if isinstance(route, KitchenRound):
        stretches = [(stops[0], _turning_spot(stops[0], room, pathfinder)) for room in guest_bedrooms]
    else:
        stretches = [*pairwise([*stops, stops[0]] if route.kind == "circular" else stops)]

    walks = [pathfinder.walk(*stretch) for stretch in stretches]
    legs = tuple(walk for walk in walks if walk)
    breaks = tuple(stretch for stretch, walk in zip(stretches, walks, strict=True) if not walk)
    if isinstance(route, KitchenRound):
        order = [way for leg in legs for way in (leg, leg[::-1])]
    else:
        order = [*legs] if route.kind == "circular" else [*legs, *(leg[::-1] for leg in reversed(legs))]
    measured = MeasuredWalk((stops[0], *(spot for leg in order for spot in leg[1:])))
    if breaks or measured.length < TOLERANCE:
        ahead = stretches[0][1].at - stops[0].at if stretches else 0
        return Lap(figure, Pose(*stops[0], bearing(ahead) if ahead else 0), legs, breaks)
    return WalkedLap(figure, measured.pose(0), legs, measured=measured)

"""Which rooms a thief can see into."""

import cmath
import math
from collections.abc import Container, Iterator

import numpy as np

from mansion.fields.sight import SightLines
from mansion.geometry.plane import dot, heading, points
from mansion.geometry.prepared_segments import lines_from
from mansion.plan.laps import Pose
from mansion.plan.storey import Storey

_SHARES = (0.5, 0.25, 0.75, 0.02, 0.98)
"""How far along the part of an opening that is in his view the points lie that stand for it."""
_INSIDE = 0.002
"""How many inches inside the room those points lie."""


class RoomViews:
    """The arches, windows and open doors of one level, as a line just inside each room that they open."""

    def __init__(self, storey: Storey, sight: SightLines) -> None:
        self._sight = sight
        sides = [
            (span, room)
            for span in storey.gap_spans
            if not span.gap.opening.is_shut_door and not storey.gives_onto_earth(span.gap)
            for room in span.wall.rooms
        ]
        self._rooms = [room.id for _, room in sides]
        self._inward = points(span.wall.towards(room) for span, room in sides)
        self._starts = points(span.start for span, _ in sides) + self._inward * _INSIDE
        self._ends = points(span.end for span, _ in sides) + self._inward * _INSIDE

    def rooms_seen(self, pose: Pose, degrees: float, skipping: Container[str]) -> set[str]:
        """The ids of the rooms that have an opening in a field of view of that width, on a clear line."""
        targets = [*self._points_in_view(pose, degrees, skipping)]
        found: set[str] = set()
        if targets:
            blocked = self._sight.walls.meet(lines_from(pose.at, points(at for _, at in targets))).tolist()
            for (room, at), is_blocked in zip(targets, blocked, strict=True):
                if not is_blocked and room not in found and self._sight.is_clear(pose.at, at):
                    found.add(room)
        return found

    def _points_in_view(self, pose: Pose, degrees: float, skipping: Container[str]) -> Iterator[tuple[str, complex]]:
        """Points of each opening that leads away from him and is within the angle of his view, with its room's id."""
        ahead, half = heading(pose.facing), math.radians(degrees) / 2
        left, right = ahead * cmath.rect(1, -half), ahead * cmath.rect(1, half)
        wedges = [(left, right)] if degrees <= 180 else [(left, ahead), (ahead, right)]
        away = np.flatnonzero(dot(self._starts - pose.at, self._inward) > 0)
        for index, start, end in zip(
            away.tolist(), self._starts[away].tolist(), self._ends[away].tolist(), strict=True
        ):
            if (room := self._rooms[index]) not in skipping:
                for wedge in wedges:
                    if part := _part_in_wedge(start - pose.at, end - pose.at, *wedge):
                        yield from ((room, pose.at + part[0] + (part[1] - part[0]) * share) for share in _SHARES)


def _part_in_wedge(start: complex, end: complex, left: complex, right: complex) -> tuple[complex, complex] | None:
    """The part of a line that lies between two directions from the origin, which are at most 180° apart."""
    for edge in (left, -right):
        before, after = (start / edge).imag, (end / edge).imag
        if before < 0 and after < 0:
            return None
        if before < 0 or after < 0:
            crossing = start + (end - start) * before / (before - after)
            start, end = (crossing, end) if before < 0 else (start, crossing)
    return start, end

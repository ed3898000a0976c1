"""Which rooms a thief can see into."""

import math
from collections.abc import Container

import numpy as np

from mansion.fields.sight import SightLines
from mansion.geometry.plane import dot, heading, points
from mansion.geometry.prepared_segments import lines_from
from mansion.plan.laps import Pose
from mansion.plan.storey import Storey

_SHARES = (0.5, 0.25, 0.75, 0.02, 0.98)
"""How far along an opening the points lie that stand for it."""
_INSIDE = 0.002
"""How many inches inside the room those points lie."""


class RoomViews:
    """The arches, windows and open doors of one level, as a few points just inside each room that they open."""

    def __init__(self, storey: Storey, sight: SightLines) -> None:
        self._sight = sight
        sides = [
            (span, room)
            for span in storey.gap_spans
            if not span.gap.opening.is_shut_door and not storey.gives_onto_earth(span.gap)
            for room in span.wall.rooms
        ]
        self._rooms = [room.id for _, room in sides for _ in _SHARES]
        self._inward = points(span.wall.towards(room) for span, room in sides for _ in _SHARES)
        along = points(span.start + (span.end - span.start) * share for span, _ in sides for share in _SHARES)
        self._at = along + self._inward * _INSIDE

    def rooms_seen(self, pose: Pose, degrees: float, skipping: Container[str]) -> set[str]:
        """The ids of the rooms that have an opening in a field of view of that width, on a clear line."""
        offsets = self._at - pose.at
        ahead = dot(offsets, heading(pose.facing)) >= np.abs(offsets) * math.cos(math.radians(degrees) / 2) - 1e-9
        facing = np.flatnonzero(ahead & (dot(offsets, self._inward) > 0)).tolist()
        if not (wanted := [index for index in facing if self._rooms[index] not in skipping]):
            return set()
        blocked = self._sight.walls.meet(lines_from(pose.at, self._at[wanted])).tolist()
        found: set[str] = set()
        for index, is_blocked in zip(wanted, blocked, strict=True):
            room = self._rooms[index]
            if not is_blocked and room not in found and self._sight.is_clear(pose.at, complex(self._at[index])):
                found.add(room)
        return found

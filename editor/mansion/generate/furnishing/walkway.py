"""Keeps a walkable way between a room's doors, its stairs and the front of each piece of furniture."""

from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from mansion.generate.furnishing.survey import RoomSurvey

_HALF_WIDTHS = (0.4, 0.25, 0.12, 0.02)
"""The first is the usual way's. The others are for a room that is already narrower than that somewhere."""
_REACH = 0.1


class Walkway:
    """The floor on which a walker's centre can be, and the groups of places that it must keep joined."""

    def __init__(self, survey: RoomSurvey) -> None:
        bare = shapely.difference(survey.floor, survey.obstacles)
        joined = self._joined_at(bare, _HALF_WIDTHS[-1], survey.destinations)
        for self._half_width in _HALF_WIDTHS:
            if self._joined_at(bare, self._half_width, survey.destinations) == joined:
                break
        self._free: BaseGeometry = shapely.buffer(bare, -self._half_width, quad_segs=3)
        self._groups = [[survey.destinations[index] for index in group] for group in sorted(joined)]

    @staticmethod
    def _joined_at(bare: BaseGeometry, half_width: float, places: list[BaseGeometry]) -> set[tuple[int, ...]]:
        """The indices of the places that each patch of floor joins, for a way that wide."""
        patches = shapely.get_parts(shapely.buffer(bare, -half_width, quad_segs=3))
        groups = (shapely.dwithin(patch, places, half_width + _REACH).nonzero()[0] for patch in patches if places)
        return {tuple(group.tolist()) for group in groups if len(group)}

    def try_to_block(self, outline: BaseGeometry, front: BaseGeometry | None) -> bool:
        """Take an outline out of the way, unless that would part any places or leave its own front out of reach."""
        free = shapely.difference(self._free, shapely.buffer(outline, self._half_width, quad_segs=3))
        patches = shapely.get_parts(free)
        serving = [self._patches_joining(patches, group) for group in self._groups]
        if not all(map(len, serving)):
            return False
        if front is not None:
            reached = (len(self._patches_joining(each, [front])) for each in serving)
            group = next((group for group, is_reached in zip(self._groups, reached, strict=True) if is_reached), None)
            if group is not None:
                group.append(front)
            elif self._groups:
                return False
            elif len(self._patches_joining(patches, [front])):
                self._groups.append([front])
        self._free = free
        return True

    def _patches_joining(self, patches: Any, places: list[BaseGeometry]) -> Any:
        return patches[shapely.dwithin(patches[:, None], places, self._half_width + _REACH).all(axis=1)]

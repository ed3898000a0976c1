"""What a figure has in view."""

import cmath
import math
from collections.abc import Iterable, Sequence
from functools import partial

import numpy as np
import shapely

from mansion.caching import cached, cached_by_region
from mansion.fields.patches import EMPTY_PATCH, FieldPatch, split_into_patches
from mansion.fields.sample_points import SamplePoints
from mansion.geometry.occluders import Occluders
from mansion.geometry.plane import Box, Mask, Points, heading, points
from mansion.geometry.point_index import LINES_AT_ONCE
from mansion.geometry.prepared_segments import PreparedSegments, line_between, lines_from
from mansion.geometry.segments import sides
from mansion.geometry.viewshed import Viewsheds
from mansion.parallel import map_in_batches
from mansion.plan.laps import Pose
from mansion.plan.walking import WalkMap
from mansion.progress import Progress, no_progress

View = tuple[Pose, float]
"""A pose, and the whole width of the field of view in degrees."""

_VIEWS_AT_ONCE = 600
_EDGE_RADIANS = 1e-7


def _viewsheds(views: Sequence[View], occluders: Occluders) -> Viewsheds:
    eyes, facings = points(pose.at for pose, _ in views), points(heading(pose.facing) for pose, _ in views)
    return Viewsheds(eyes, occluders, facing=facings, view=np.array([width for _, width in views], dtype=float))


@cached
def _framed(walk_map: WalkMap, frame: Box) -> Occluders:
    """What blocks sight on a level, with the sides of a frame to stop the views outdoors."""
    return Occluders(np.concatenate([walk_map.storey.opaque, sides(frame.corners)]), walk_map.furniture)


def view_outlines(walk_map: WalkMap, views: Iterable[View], frame: Box) -> list[Points]:
    """The outline of what is in each view inside a frame, cut by walls, shut doors and furniture."""
    return _viewsheds([*views], _framed(walk_map, frame)).outlines()


class SightLines:
    """Tests of single lines of sight on one level, for a game that asks thousands. Use it from one thread only."""

    def __init__(self, walk_map: WalkMap) -> None:
        self.walls = PreparedSegments(walk_map.storey.opaque)
        """The walls and shut doors."""
        self._furniture = walk_map.furniture.tree()

    def is_clear(self, eye: complex, target: complex) -> bool:
        """Whether no wall, shut door or furniture is between two points. A piece that holds either is no cover."""
        line = line_between(eye, target)
        if self.walls.meet(line):
            return False
        pieces = self._furniture.geometries[self._furniture.query(line, "intersects")]
        return all(any(shapely.intersects_xy(piece, at.real, at.imag) for at in (eye, target)) for piece in pieces)

    def are_clear(self, eyes: complex | Points, targets: Points) -> Mask:
        """`is_clear` for some targets, of shape (n,), from one eye or from an eye each."""
        lines = lines_from(eyes, targets)
        clear: Mask = ~self.walls.meet(lines)
        lines[~clear] = None
        line, piece = self._furniture.query(lines, "intersects")
        if len(line):
            ends = np.array([np.broadcast_to(eyes, targets.shape)[line], targets[line]])
            is_stood_on = shapely.intersects_xy(self._furniture.geometries[piece], ends.real, ends.imag).any(axis=0)
            clear[line[~is_stood_on]] = False
        return clear


def is_ahead(view: View, target: complex) -> bool:
    """Whether a point lies within the angle of a view, whatever is in the way. The edge of a view is inside it."""
    pose, degrees = view
    offset = (target - pose.at) / heading(pose.facing)
    return not offset or abs(cmath.phase(offset)) <= math.radians(degrees) / 2 + _EDGE_RADIANS


@cached_by_region(megabytes=32)
def points_in_view(
    views: list[View], walk_map: WalkMap, samples: SamplePoints, *, progress: Progress = no_progress
) -> list[FieldPatch]:
    """For each view, the sample points that are in it and on a clear line. `walk_map` is that of their level."""
    storey = walk_map.storey
    here = [(pose, width) for pose, width in views if pose.level == storey.level and not storey.is_earth(pose.at)]
    trace = partial(_trace, walk_map, samples)
    found = dict(zip(here, map_in_batches(trace, here, _VIEWS_AT_ONCE, progress), strict=True))
    return [found.get(view, EMPTY_PATCH) for view in views]


def _trace(walk_map: WalkMap, samples: SamplePoints, views: list[View]) -> list[FieldPatch]:
    viewsheds, half = _viewsheds(views, walk_map.occluders), len(views) // 2
    if half and samples.index.most_in(viewsheds.areas()).sum() > LINES_AT_ONCE:
        return _trace(walk_map, samples, views[:half]) + _trace(walk_map, samples, views[half:])
    lines = viewsheds.lines(samples.index)
    return split_into_patches(lines.eye, len(views), lines.target, np.ones(len(lines.eye), dtype=bool))

"""What a figure has in view."""

from collections.abc import Iterable, Sequence

import numpy as np

from mansion.caching import recent
from mansion.fields.patches import EMPTY_PATCH, FieldPatch, split_into_patches, store
from mansion.fields.sample_points import SamplePoints
from mansion.geometry.occluders import Occluders
from mansion.geometry.plane import Box, Points, heading, points
from mansion.geometry.point_index import LINES_AT_ONCE
from mansion.geometry.segments import sides
from mansion.geometry.viewshed import Viewsheds
from mansion.parallel import map_in_batches
from mansion.plan.laps import Pose
from mansion.plan.plan import Plan
from mansion.plan.walking import Spot, WalkMap
from mansion.progress import Progress, no_progress

View = tuple[Pose, float]
"""A pose, and the whole width of the field of view in degrees."""

_AT_ONCE = 600


def _viewsheds(looks: Sequence[View], occluders: Occluders) -> Viewsheds:
    eyes, facings = points(pose.at for pose, _ in looks), points(heading(pose.facing) for pose, _ in looks)
    return Viewsheds(eyes, occluders, facing=facings, view=np.array([view for _, view in looks], dtype=float))


@recent(4)
def _framed(walk_map: WalkMap, frame: Box) -> Occluders:
    return Occluders(np.concatenate([walk_map.storey.opaque, sides(frame.corners)]), walk_map.furniture)


def view_outlines(walk_map: WalkMap, poses_and_views: Iterable[View], frame: Box) -> list[Points]:
    """The outline of what is in each view inside a frame, cut by walls, shut doors and furniture."""
    return _viewsheds([*poses_and_views], _framed(walk_map, frame)).outlines()


def on_clear_line(plan: Plan, eye: Spot, target: Spot) -> bool:
    occluders = plan.walk_map(eye.level).occluders
    return eye.level == target.level and bool(occluders.clear(points([eye.at]), points([target.at]))[0])


class Sight:
    """Which of some sites are in view."""

    def __init__(self, walk_map: WalkMap, samples: SamplePoints) -> None:
        self._footing, self._sites = walk_map, samples
        self._tiles = store(32)

    def in_view(self, looks: Iterable[View], progress: Progress = no_progress) -> dict[View, FieldPatch]:
        """The sites in each view."""
        return self._tiles.many(looks, lambda missing: self._look(missing, progress))

    def _look(self, looks: list[View], progress: Progress) -> list[FieldPatch]:
        storey, occluders, targets = self._footing.storey, self._footing.occluders, self._sites.index
        here = [(pose, view) for pose, view in looks if pose.level == storey.level and not storey.is_earth(pose.at)]

        def batch(some: list[View]) -> list[FieldPatch]:
            views, half = _viewsheds(some, occluders), len(some) // 2
            if half and targets.most_in(views.areas()).sum() > LINES_AT_ONCE:
                return batch(some[:half]) + batch(some[half:])
            lines = views.lines(targets)
            return split_into_patches(lines.eye, len(some), lines.target, np.ones(len(lines.eye), dtype=bool))

        found = dict(zip(here, map_in_batches(batch, here, _AT_ONCE, progress), strict=True))
        return [found.get(look, EMPTY_PATCH) for look in looks]


@recent(4)
def _sight(walk_map: WalkMap, samples: SamplePoints) -> Sight:
    return Sight(walk_map, samples)


def sight_of(plan: Plan, samples: SamplePoints) -> Sight:
    return _sight(plan.walk_map(samples.level), samples)

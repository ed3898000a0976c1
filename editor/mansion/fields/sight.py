"""What a figure has in view."""

from collections.abc import Iterable, Sequence

import numpy as np

from mansion.caching import recent
from mansion.fields.sites import Sites
from mansion.fields.tiles import NOWHERE, Tile, split, store
from mansion.geometry.plane import Box, Points, heading, points
from mansion.geometry.screens import Screens
from mansion.geometry.segments import sides
from mansion.geometry.targets import LINES_AT_ONCE
from mansion.geometry.viewshed import Viewsheds
from mansion.parallel import batched
from mansion.plan.laps import Pose
from mansion.plan.plan import Plan
from mansion.plan.walking import Footing, Spot
from mansion.progress import Progress, unwatched

Look = tuple[Pose, float]
"""A pose, and the whole width of the field of view in degrees."""

_AT_ONCE = 600


def _viewsheds(looks: Sequence[Look], screens: Screens) -> Viewsheds:
    eyes, facings = points(pose.at for pose, _ in looks), points(heading(pose.facing) for pose, _ in looks)
    return Viewsheds(eyes, screens, facing=facings, view=np.array([view for _, view in looks], dtype=float))


@recent(4)
def _framed(footing: Footing, frame: Box) -> Screens:
    return Screens(np.concatenate([footing.storey.opaque, sides(frame.corners)]), footing.furniture)


def cones(footing: Footing, poses_and_views: Iterable[Look], frame: Box) -> list[Points]:
    """The outline of what is in each view inside a frame, cut by walls, shut doors and furniture."""
    return _viewsheds([*poses_and_views], _framed(footing, frame)).outlines()


def on_clear_line(plan: Plan, eye: Spot, target: Spot) -> bool:
    screens = plan.footing(eye.level).screens
    return eye.level == target.level and bool(screens.clear(points([eye.at]), points([target.at]))[0])


class Sight:
    """Which of some sites are in view."""

    def __init__(self, footing: Footing, sites: Sites) -> None:
        self._footing, self._sites = footing, sites
        self._tiles = store(32)

    def in_view(self, looks: Iterable[Look], progress: Progress = unwatched) -> dict[Look, Tile]:
        """The sites in each view."""
        return self._tiles.many(looks, lambda missing: self._look(missing, progress))

    def _look(self, looks: list[Look], progress: Progress) -> list[Tile]:
        storey, screens, targets = self._footing.storey, self._footing.screens, self._sites.targets
        here = [(pose, view) for pose, view in looks if pose.level == storey.level and not storey.is_earth(pose.at)]

        def batch(some: list[Look]) -> list[Tile]:
            views, half = _viewsheds(some, screens), len(some) // 2
            if half and targets.most_in(views.areas()).sum() > LINES_AT_ONCE:
                return batch(some[:half]) + batch(some[half:])
            lines = views.lines(targets)
            return split(lines.eye, len(some), lines.target, np.ones(len(lines.eye), dtype=bool))

        found = dict(zip(here, batched(batch, here, _AT_ONCE, progress), strict=True))
        return [found.get(look, NOWHERE) for look in looks]


@recent(4)
def _sight(footing: Footing, sites: Sites) -> Sight:
    return Sight(footing, sites)


def sight_of(plan: Plan, sites: Sites) -> Sight:
    return _sight(plan.footing(sites.level), sites)

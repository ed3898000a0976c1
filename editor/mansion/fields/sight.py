"""What a figure has in view."""

import numpy as np

from mansion.caching import Store, recent
from mansion.fields.sites import Sites, Tile
from mansion.geometry.plane import Box, Points, heading
from mansion.geometry.segments import in_box, is_clear, sides
from mansion.geometry.viewshed import Viewshed
from mansion.plan.laps import Pose
from mansion.plan.plan import Plan
from mansion.plan.walking import Footing, Spot


def _viewshed(footing: Footing, pose: Pose, view: float, frame: Box | None = None) -> Viewshed:
    walls = [footing.storey.opaque, footing.furniture.far_sides(pose.at), *([sides(frame.corners)] if frame else [])]
    return Viewshed(pose.at, np.concatenate(walls), heading(pose.facing), view)


def cone(footing: Footing, pose: Pose, view: float, frame: Box) -> Points:
    """The outline of what is in view inside a frame, cut by walls, shut doors and furniture."""
    return _viewshed(footing, pose, view, frame).outline()


def on_clear_line(plan: Plan, eye: Spot, target: Spot) -> bool:
    if eye.level != target.level:
        return False
    box = Box.around((eye.at, target.at)).grown(0.01)
    walls, furniture = plan.storey(eye.level).opaque, plan.furniture(eye.level)[1]
    cover = furniture[furniture.near(box)].far_sides(eye.at)
    return is_clear(eye.at, target.at, np.concatenate([walls[in_box(walls, box)], cover]))


class Sight:
    """Which of some sites are in view from a pose."""

    def __init__(self, footing: Footing, sites: Sites) -> None:
        self._footing, self._sites = footing, sites
        self._tiles: Store[Tile] = Store(48 * 2**20, lambda tile: tile.values.nbytes + 500)

    def in_view(self, pose: Pose, view: float) -> Tile:
        return self._tiles.get((pose, view), lambda: self._look(pose, view))

    def _look(self, pose: Pose, view: float) -> Tile:
        if pose.level != self._sites.level or self._footing.storey.is_earth(pose.at):
            return Tile((slice(0), slice(0)), np.zeros((0, 0), dtype=bool))
        viewshed = _viewshed(self._footing, pose, view)
        window = self._sites.window(viewshed.bounds())
        return Tile(window, viewshed.sees(self._sites.at[window]))


@recent(6)
def _sight(footing: Footing, sites: Sites) -> Sight:
    return Sight(footing, sites)


def sight_of(plan: Plan, sites: Sites) -> Sight:
    return _sight(plan.footing(sites.level), sites)

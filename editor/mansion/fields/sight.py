"""What a figure has in view."""

import numpy as np

from mansion.caching import Store, recent
from mansion.fields.sites import Sites, Tile
from mansion.geometry.blocks import Blocks
from mansion.geometry.plane import Box, Points, heading
from mansion.geometry.segments import in_box, is_clear
from mansion.geometry.viewshed import Viewshed
from mansion.plan.laps import Pose
from mansion.plan.plan import Plan
from mansion.plan.storey import Storey
from mansion.plan.walking import Spot


def _viewshed(storey: Storey, furniture: Blocks, pose: Pose, view: float) -> Viewshed:
    walls = np.concatenate([storey.opaque, furniture.far_sides(pose.at)])
    return Viewshed(pose.at, walls, heading(pose.facing), view)


def cone(plan: Plan, pose: Pose, view: float) -> Points:
    """The outline of what is in view, cut by walls, shut doors and furniture."""
    return _viewshed(plan.storey(pose.level), plan.furniture(pose.level)[1], pose, view).outline()


def on_clear_line(plan: Plan, eye: Spot, target: Spot) -> bool:
    if eye.level != target.level:
        return False
    box = Box.around((eye.at, target.at)).grown(0.01)
    walls, furniture = plan.storey(eye.level).opaque, plan.furniture(eye.level)[1]
    cover = furniture[furniture.near(box)].far_sides(eye.at)
    return is_clear(eye.at, target.at, np.concatenate([walls[in_box(walls, box)], cover]))


class Sight:
    """Which of some sites are in view from a pose."""

    def __init__(self, storey: Storey, furniture: Blocks, sites: Sites) -> None:
        self._storey, self._furniture, self._sites = storey, furniture, sites
        self._tiles: Store[Tile] = Store(48 * 2**20, lambda tile: tile.values.nbytes + 500)

    def in_view(self, pose: Pose, view: float) -> Tile:
        return self._tiles.get((pose, view), lambda: self._look(pose, view))

    def _look(self, pose: Pose, view: float) -> Tile:
        if pose.level != self._sites.level or self._storey.is_earth(pose.at):
            return Tile((slice(0), slice(0)), np.zeros((0, 0), dtype=bool))
        viewshed = _viewshed(self._storey, self._furniture, pose, view)
        window = self._sites.window(viewshed.bounds())
        return Tile(window, viewshed.sees(self._sites.at[window]))


@recent(6)
def _sight(storey: Storey, furniture: Blocks, sites: Sites) -> Sight:
    return Sight(storey, furniture, sites)


def sight_of(plan: Plan, sites: Sites) -> Sight:
    return _sight(plan.storey(sites.level), plan.furniture(sites.level)[1], sites)

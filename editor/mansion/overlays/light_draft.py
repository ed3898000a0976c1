"""The light while rooms are moved: shapes where they still hold, and cells, which are far quicker, elsewhere."""

from dataclasses import replace

import numpy as np

from mansion.fields.sample_points import CellSlices
from mansion.geometry.plane import Box
from mansion.overlays.layers import Heatmap
from mansion.plan.layout import OUTSIDE, Layout

_GONE = -2
"""The room index of a cell whose room has been deleted."""


def with_kept_bands(heat: Heatmap, layout: Layout, earlier: Heatmap, earlier_layout: Layout) -> Heatmap:
    """A light heatmap with the bands of an earlier one, on each floor that has the same shape and the same cells."""
    shared = Box(*map(max, heat.box[:2], earlier.box[:2]), *map(min, heat.box[2:], earlier.box[2:]))
    if not earlier.bands or min(shared.width, shared.height) <= 0:
        return heat
    now, then = _cells_in(heat, shared), _cells_in(earlier, shared)
    # OUTSIDE is the last index.
    renumbered = np.array([*(layout.index.get(room.id, _GONE) for room in earlier_layout.rooms), OUTSIDE])
    rooms, earlier_rooms = heat.rooms[now], renumbered[earlier.rooms[then]]
    differs = (heat.values[now] != earlier.values[then]) | (rooms != earlier_rooms)
    changed = {*np.unique(rooms[differs]).tolist(), *np.unique(earlier_rooms[differs]).tolist()}
    floors = {room.id: earlier_layout.drawn_floor(room) for room in earlier_layout.rooms}
    kept: set[str | None] = {
        room.id
        for place, room in enumerate(layout.rooms)
        if place not in changed and floors.get(room.id) == layout.drawn_floor(room)
    }
    if OUTSIDE not in changed and heat.box == earlier.box:
        kept.add(None)
    return replace(heat, bands={key: floor for key, floor in earlier.bands.items() if key in kept})


def _cells_in(heat: Heatmap, box: Box) -> CellSlices:
    """The rows and the columns of a heatmap that fill a box of whole inches."""
    west, north, east, south = (round(side * heat.layer.cells_per_inch) for side in box.shifted(-heat.box.origin))
    return slice(north, south), slice(west, east)

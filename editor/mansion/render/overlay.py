"""A heatmap as pictures, or as hatching.

Each room has its own picture, clipped to its own floor and padded with its own values, so a colour
neither bleeds through a wall nor steps along it.
"""

from itertools import product
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from PySide6.QtGui import QImage

from mansion.caching import cached
from mansion.fields.sample_points import CellSlices
from mansion.geometry.plane import Box, Floats
from mansion.geometry.regions import Region, region_shape
from mansion.overlays.layers import Heatmap
from mansion.plan.layout import OUTSIDE, Layout
from mansion.render import paths
from mansion.render.colour_scales import ColourScale
from mansion.render.hatching import hatched_cells, weights_of
from mansion.render.light import band_sprites
from mansion.render.marks import Mark, Picture, Shape, Sprites, sprite
from mansion.render.styles import DARK_THEMES
from mansion.render.theme import LAWN, Theme, unthemed

_GROUNDS_BLOCK_SIDE = 6
"""The least side, in inches, of the squares of the grounds that each make one sprite."""
_PADDING = 2
"""How many cells beyond its walls a room's values are carried."""
_ELSEWHERE = np.float32(-1)
"""The value of a cell that belongs to another room."""


def _image(rows: NDArray[np.intp], colours: NDArray[np.uint8]) -> QImage:
    """An image with one pixel for each of `rows`, which is a (height, width) array of indices into `colours`."""
    pixels = np.ascontiguousarray(colours[rows])
    image = QImage(pixels.data, rows.shape[1], rows.shape[0], rows.shape[1] * 4, QImage.Format.Format_RGBA8888)
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


class RoomCells(NamedTuple):
    """The heatmap's values in a box round one room, as bytes so that two can be compared."""

    cells: bytes
    """The values as float32, row by row. The cells of other rooms hold −1."""
    columns: int
    box: Box

    @property
    def values(self) -> NDArray[np.float32]:
        return np.frombuffer(self.cells, dtype=np.float32).reshape(-1, self.columns)


def _padded(values: NDArray[np.float32]) -> NDArray[np.float32]:
    """A room's values, of shape (rows, columns), with each carried a few cells beyond its walls."""
    values = values.copy()
    for _ in range(_PADDING):
        for lines in (values, values[::-1], values.T, values.T[::-1]):
            np.copyto(lines[1:], lines[:-1].copy(), where=lines[1:] < 0)
    return values


def hatch_weights(values: NDArray[Any], scale: ColourScale) -> NDArray[np.intp]:
    """The weight of hatching for each value. For light it is the lack of it that takes ink, except on black."""
    shares = values / scale.top
    if scale.measure == "light" and scale.theme not in DARK_THEMES:
        shares = 0.65 * (1 - shares) ** 2
    # These two are at their top over much of the grounds, so they stop short of the heaviest lines.
    return weights_of(shares * (0.65 if scale.measure in ("blind", "phases") else 1))


def _room_picture(patch: RoomCells, floor: Region, scale: ColourScale) -> list[Mark]:
    if not patch.cells or patch.values.max() < 0:
        return []
    if scale.is_hatched:
        return hatched_cells(hatch_weights(_padded(patch.values), scale), patch.box, region_shape(floor))
    image = _image(scale.rows(_padded(patch.values)), scale.colours())
    return [Picture(image, patch.box, paths.region_outline(floor))]


def _grounds_picture(patch: RoomCells, block: Box, scale: ColourScale) -> list[Mark]:
    """One block of the overlay on the grounds.

    It lies under the floors, and is opaque so that neighbouring blocks can overlap without a seam.
    """
    if patch.values.max() < 0:
        return []
    if scale.is_hatched:
        return hatched_cells(hatch_weights(_padded(patch.values), scale), patch.box, shapely.box(*block))
    east, south = min(block.east + 0.25, patch.box.east), min(block.south + 0.25, patch.box.south)
    outline, colours = paths.rectangle(block._replace(east=east, south=south)), scale.colours_over(LAWN)
    if patch.values.max() == 0:  # as most blocks are, and one colour is quicker to make and to paint
        return [Shape(outline, unthemed(f"#{colours[0, :3].tobytes().hex()}"))]
    return [Picture(_image(scale.rows(_padded(patch.values)), colours), patch.box, outline)]


def _with_margins(bounds: Floats, grounds: Box, per_inch: int) -> list[tuple[Box, CellSlices]]:
    """Each box grown to whole inches and one more, as far as the grounds go, and its cells.

    `bounds` has shape (boxes, 4): west, north, east and south in inches.
    """
    corner = np.tile(grounds[:2], 2)
    boxes = np.hstack([np.floor(bounds[:, :2]) - 1, np.ceil(bounds[:, 2:]) + 1]).clip(corner, np.tile(grounds[2:], 2))
    cells = np.rint((boxes - corner) * per_inch).astype(int)
    return [
        (Box(*box), (slice(north, south), slice(west, east)))
        for box, (west, north, east, south) in zip(boxes.tolist(), cells.tolist(), strict=True)
    ]


@cached
def _room_slices(layout: Layout, grounds: Box, per_inch: int) -> list[tuple[Box, CellSlices]]:
    return _with_margins(np.nan_to_num(shapely.bounds(layout.shapes).reshape(-1, 4)), grounds, per_inch)


@cached
def _grounds_blocks(grounds: Box, per_inch: int) -> list[tuple[Box, tuple[Box, CellSlices]]]:
    """The grounds in squares, so that a change repaints only those near it."""
    side = max(_GROUNDS_BLOCK_SIDE, round(max(grounds.width, grounds.height) / 12))
    corners = product(*(range(int(low), int(high), side) for low, high in (grounds[::2], grounds[1::2])))
    blocks = [Box(x, y, min(x + side, grounds.east), min(y + side, grounds.south)) for x, y in corners]
    return [*zip(blocks, _with_margins(np.array(blocks), grounds, per_inch), strict=True)]


def colour_layers(heatmap: Heatmap, layout: Layout, theme: Theme) -> dict[str, Sprites]:
    """The drawing layers of a heatmap's colours. `layout` is the one that the heatmap was worked out on."""
    bands, values = heatmap.bands or {}, heatmap.values.astype(np.float32)
    scale = ColourScale(heatmap.layer.measure, heatmap.top, theme)

    def patch(room: int, box: Box, slices: CellSlices) -> RoomCells:
        cells = np.where(heatmap.rooms[slices] == room, values[slices], _ELSEWHERE)
        return RoomCells(cells.tobytes(), cells.shape[1], box)

    per_inch = heatmap.layer.cells_per_inch
    room_slices = _room_slices(layout, heatmap.box, per_inch)
    rooms: Sprites = {
        room.id: sprite(_room_picture, patch(index, *room_slices[index]), layout.drawn_floor(room), scale)
        for index, room in enumerate(layout.rooms)
        if room.id not in bands
    }
    indoors = {"light": band_sprites(bands, theme) | rooms} if scale.measure == "light" else {"overlay": rooms}
    if heatmap.level or None in bands:
        return indoors
    blocks = ((block, patch(OUTSIDE, *margined)) for block, margined in _grounds_blocks(heatmap.box, per_inch))
    grounds: Sprites = {block: sprite(_grounds_picture, cells, block, scale) for block, cells in blocks}
    return indoors | {"grounds_overlay": grounds}

"""A heatmap as pictures, numbers and a legend.

Each room has its own picture, clipped to its own floor and padded with its own values, so a colour
neither bleeds through a wall nor steps along it.
"""

from functools import cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage, QPainterPath, QTransform

from mansion.caching import cached
from mansion.fields.sample_points import CellSlices
from mansion.geometry.plane import Box, Floats
from mansion.geometry.regions import Region
from mansion.overlays.layers import Heatmap, Measure
from mansion.plan.layout import OUTSIDE, Layout
from mansion.render import paths
from mansion.render.fonts import EM, font
from mansion.render.marks import Mark, Picture, Shape, Sprites, Text, sprite
from mansion.render.styles import DARK_THEMES
from mansion.render.theme import INK, LAWN, PAPER, SOFT_INK, Theme, themed_colour
from mansion.words import number

_FLOOR_COLOUR = "#efe4d0"
"""About the colour of what lies under an overlay."""
_NUMERAL_SIZE = 0.3
_BLOCK_SIDE = 4
"""The side, in inches, of the squares whose numbers make one sprite."""
_GROUNDS_BLOCK_SIDE = 6
_PADDING = 2
_ELSEWHERE = np.float32(-1)

# Every ramp runs steadily from light to dark or back, so it reads in grey too.
_LIGHT = {0: "#b81e2550", 0.125: "#a0484078", 0.25: "#9a7a5c70", 0.5: "#9ae09a50", 0.75: "#a8ffd868", 1: "#c8fffbd0"}
_RAMPS: dict[Measure, dict[float, str]] = {
    "light": _LIGHT,
    "sound": {0: "#00d8f0e0", 0.12: "#70a0dcc8", 0.5: "#a830a0b8", 1: "#d01c2f80"},
    "chance": {0: "#00ffe9a0", 0.08: "#70ffd970", 0.5: "#a8f08038", 1: "#c8901838"},
    "share": {0: "#00d0e0ff", 0.08: "#60a8c8f8", 0.5: "#a05c78dc", 1: "#d0382080"},
    "phases": {0: "#00f0d8f0", 0.1: "#70e0a8d8", 0.4: "#a0b058b0", 1: "#c8381450"},
    "blind": {0: "#00281838", 1: "#b8281838"},
}


class ColourScale(NamedTuple):
    """How a heatmap's values, from 0 to `top`, are shown as colours and numbers."""

    measure: Measure
    top: float
    theme: Theme

    def rows(self, values: NDArray[Any]) -> NDArray[np.intp]:
        """The row of the colour table, from 0 to 255, for each value. The result has the shape of `values`."""
        return np.asarray(np.clip(values / self.top, 0, 1) * 255 + 0.5, dtype=np.intp)

    def numeral(self, value: float) -> str:
        return str(round(value * 100)) if self.measure in ("chance", "share") else number(value, 0)


def colour_scale_of(heatmap: Heatmap, theme: Theme) -> ColourScale:
    """The colour scale of a heatmap in a theme."""
    return ColourScale(heatmap.layer.measure, heatmap.top, theme)


@cache
def _colours(measure: Measure, theme: Theme) -> NDArray[np.uint8]:
    """The colour table of a measure, of shape (256, 4): red, green, blue and alpha."""
    stops = _RAMPS[measure]
    channels = np.array([QColor(colour).getRgb() for colour in stops.values()], dtype=float)
    if theme in DARK_THEMES and measure != "light":
        # On a dark floor it is brightness that stands out.
        channels[:, :3] = channels[::-1, :3] if len(stops) > 2 else (200, 170, 240)
    if theme in ("ink", "low_ink"):
        darkness = np.linspace(0, 0.5, 256)[:: -1 if measure == "light" else 1]
        return np.stack([*np.zeros((3, 256)), darkness * 255], axis=1).astype(np.uint8)
    shares = np.linspace(0, 1, 256)
    return np.stack([np.interp(shares, [*stops], channel) for channel in channels.T], axis=1).astype(np.uint8)


@cache
def _colours_over(ground: str, measure: Measure, theme: Theme) -> NDArray[np.uint8]:
    """The colour table of a measure as it looks over a ground of one colour. It is opaque, of shape (256, 4)."""
    colours = _colours(measure, theme)
    cover = colours[:, 3:] / 255
    mixed = colours[:, :3] * cover + np.array(themed_colour(ground, theme).getRgb())[:3] * (1 - cover)
    return np.asarray(np.insert(mixed.round(), 3, 255, axis=1), dtype=np.uint8)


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


def _room_picture(patch: RoomCells, floor: Region, scale: ColourScale) -> list[Mark]:
    if not patch.cells or patch.values.max() < 0:
        return []
    image = _image(scale.rows(_padded(patch.values)), _colours(scale.measure, scale.theme))
    return [Picture(image, patch.box, paths.region_outline(floor))]


def _grounds_picture(patch: RoomCells, block: Box, scale: ColourScale) -> list[Mark]:
    """One block of the overlay on the grounds.

    It lies under the floors, and is opaque so that neighbouring blocks can overlap without a seam.
    """
    if patch.values.max() < 0:
        return []
    image = _image(scale.rows(_padded(patch.values)), _colours_over(LAWN, scale.measure, scale.theme))
    return [Picture(image, patch.box, paths.rectangle(block))]


@cache
def _glyphs(text: str) -> QPainterPath:
    path = QPainterPath()
    path.addText(0, 0, font("sans"), text)
    middle = path.boundingRect().center()
    return QTransform().scale(_NUMERAL_SIZE / EM, _NUMERAL_SIZE / EM).map(path.translated(-middle))


def _numerals(inches: RoomCells, scale: ColourScale) -> list[Mark]:
    """The numbers of a block that has one value an inch.

    They are outlines, so that a search of the page is not swamped by them.
    """
    rows, columns = np.nonzero(inches.values > scale.top * 0.005)
    values, origin = inches.values[rows, columns], inches.box.origin
    colours = _colours_over(_FLOOR_COLOUR, scale.measure, scale.theme)[scale.rows(values)]
    brightness = colours @ (0.3, 0.59, 0.11, 0) / 255
    inked = (brightness > 0.5) != (scale.theme in DARK_THEMES)  # the night theme swaps ink and paper
    inks = {PAPER: QPainterPath(), INK: QPainterPath()}
    for row, column, value, in_ink in zip(*(each.tolist() for each in (rows, columns, values, inked)), strict=True):
        glyphs = _glyphs(scale.numeral(value)).translated(origin.real + column, origin.imag + row)
        inks[INK if in_ink else PAPER].addPath(glyphs)
    for path in inks.values():
        path.setFillRule(Qt.FillRule.WindingFill)
    return [Shape(path, ink) for ink, path in inks.items() if not path.isEmpty()]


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
    blocks = [Box(x, y, min(x + side + 0.25, grounds.east), min(y + side + 0.25, grounds.south)) for x, y in corners]
    return [*zip(blocks, _with_margins(np.array(blocks), grounds, per_inch), strict=True)]


def colour_layers(heatmap: Heatmap, layout: Layout, theme: Theme) -> dict[str, Sprites]:
    """The drawing layers of a heatmap's colours. `layout` is the one that the heatmap was worked out on."""
    scale, values = colour_scale_of(heatmap, theme), heatmap.values.astype(np.float32)

    def patch(room: int, box: Box, slices: CellSlices) -> RoomCells:
        cells = np.where(heatmap.rooms[slices] == room, values[slices], _ELSEWHERE)
        return RoomCells(cells.tobytes(), cells.shape[1], box)

    per_inch = heatmap.layer.cells_per_inch
    room_slices = _room_slices(layout, heatmap.box, per_inch)
    rooms: Sprites = {
        room.id: sprite(_room_picture, patch(index, *room_slices[index]), layout.drawn_floor(room), scale)
        for index, room in enumerate(layout.rooms)
    }
    if heatmap.level:
        return {"overlay": rooms}
    blocks = ((block, patch(OUTSIDE, *margined)) for block, margined in _grounds_blocks(heatmap.box, per_inch))
    grounds: Sprites = {block: sprite(_grounds_picture, cells, block, scale) for block, cells in blocks}
    return {"overlay": rooms, "grounds_overlay": grounds}


def number_sprites(heatmap: Heatmap, theme: Theme, within: Box) -> Sprites:
    """The value in each square inch, in blocks so that a change redraws only those near it."""
    if heatmap.layer.measure == "blind":
        return {}
    scale, per_inch = colour_scale_of(heatmap, theme), heatmap.layer.cells_per_inch
    picked = (slice(per_inch // 2, None, per_inch),) * 2
    floor = (heatmap.rooms[picked] != OUTSIDE) | (heatmap.level == 0)
    values = (heatmap.values[picked] * floor).astype(np.float32)
    first = heatmap.box.origin + (per_inch // 2 + 0.5) / per_inch * (1 + 1j)
    found: Sprites = {}
    for row, column in product(*(range(0, side, _BLOCK_SIDE) for side in values.shape)):
        corner = first + complex(column, row)
        box = Box(corner.real, corner.imag, corner.real + _BLOCK_SIDE, corner.imag + _BLOCK_SIDE)
        if box.meets(within):
            block = values[row : row + _BLOCK_SIDE, column : column + _BLOCK_SIDE]
            found[row, column] = sprite(_numerals, RoomCells(block.tobytes(), block.shape[1], box), scale)
    return found


LEGEND_HEIGHT = 0.5


def legend(title: str, scale: ColourScale, width: float) -> list[Mark]:
    """A title over a row of numbered swatches, `LEGEND_HEIGHT` tall."""
    if scale.measure == "blind":
        steps = {0.0: "seen", 1.0: "never seen"}
    elif scale.measure in ("chance", "share"):
        steps = {share: f"{share:.0%}" for share in (0, 0.1, 0.25, 0.5, 0.75, 1)}
    else:
        count = int(scale.top) if scale.top <= 12 else 6
        steps = {value: number(value, 0) for value in np.rint(np.linspace(0, scale.top, count + 1))}
    unit = " (phases)" if scale.measure == "phases" else ""
    marks: list[Mark] = [Text(0.07j, title + unit, 0.135, INK, "bold")]
    each = width / len(steps)
    for index, (value, words) in enumerate(steps.items()):
        pixel = _image(scale.rows(np.array([[value]])), _colours_over(_FLOOR_COLOUR, scale.measure, scale.theme))
        box = Box(index * each, 0.19, (index + 1) * each, 0.35)
        marks += [Picture(pixel, box), Text(complex(box.centre.real, 0.44), words, 0.115, INK, align=0.5)]
    return [*marks, Shape(paths.rectangle(Box(0, 0.19, width, 0.35)), stroke=SOFT_INK, width=0.008, square=True)]

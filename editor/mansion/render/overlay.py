"""A heatmap as pictures, numbers and a legend.

Each room has its own picture, clipped to its outline and padded with its own values, so a colour
neither bleeds through a wall nor steps along it.
"""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage, QPainterPath, QTransform

from mansion.fields.layers import Heatmap, Measure
from mansion.geometry.plane import Box, Floats, Pair, from_xy
from mansion.plan.layout import OUTSIDE, Layout
from mansion.render import paths
from mansion.render.fonts import EM, font
from mansion.render.marks import Mark, Picture, Shape, Sprites, Text, sprite
from mansion.render.theme import INK, PAPER, SOFT_INK, Theme, shown
from mansion.words import number

_FLOOR = "#efe4d0"
"""About the colour of what lies under an overlay."""
_NUMERAL = 0.3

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


class Scale(NamedTuple):
    measure: Measure
    top: float
    theme: Theme

    def rows(self, values: Floats) -> NDArray[np.intp]:
        return np.rint(np.clip(values / self.top, 0, 1) * 255).astype(np.intp)

    def numeral(self, value: float) -> str:
        return str(round(value * 100)) if self.measure in ("chance", "share") else number(value, 0)


def scale_of(heatmap: Heatmap, theme: Theme) -> Scale:
    return Scale(heatmap.layer.measure, heatmap.top, theme)


@cache
def _colours(measure: Measure, theme: Theme) -> NDArray[np.uint8]:
    """256 rows of red, green, blue and alpha."""
    stops = _RAMPS[measure]
    channels = np.array([QColor(colour).getRgb() for colour in stops.values()], dtype=float)
    if theme == "night" and measure != "light":
        # On a dark floor it is brightness that stands out.
        channels[:, :3] = channels[::-1, :3] if len(stops) > 2 else (200, 170, 240)
    if theme == "low_ink":
        darkness = np.linspace(0, 0.5, 256)[:: -1 if measure == "light" else 1]
        return np.stack([*np.zeros((3, 256)), darkness * 255], axis=1).astype(np.uint8)
    shares = np.linspace(0, 1, 256)
    return np.stack([np.interp(shares, [*stops], channel) for channel in channels.T], axis=1).astype(np.uint8)


@cache
def _over_floor(measure: Measure, theme: Theme) -> Floats:
    """The same colours as they look on a floor."""
    colours = _colours(measure, theme) / 255
    under = np.array(shown(_FLOOR, theme).getRgbF())[:3]
    mixed: Floats = colours[:, :3] * colours[:, 3:] + under * (1 - colours[:, 3:])
    return mixed


def _image(rows: NDArray[np.intp], colours: NDArray[np.uint8]) -> QImage:
    pixels = np.ascontiguousarray(colours[rows])
    image = QImage(pixels.data, rows.shape[1], rows.shape[0], rows.shape[1] * 4, QImage.Format.Format_RGBA8888)
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


@lru_cache(maxsize=1024)
def _nearest_known(unknown: bytes, columns: int) -> NDArray[np.intp]:
    from scipy.ndimage import distance_transform_edt  # slow to import, and not needed to open the window

    mask = np.frombuffer(unknown, dtype=bool).reshape(-1, columns)
    row, column = np.asarray(distance_transform_edt(mask, return_distances=False, return_indices=True))
    return np.asarray(row * columns + column, dtype=np.intp)


class Patch(NamedTuple):
    """The cells round one room. Those of other rooms hold NaN."""

    cells: bytes
    columns: int
    box: Box

    @property
    def values(self) -> Floats:
        return np.frombuffer(self.cells, dtype=np.float32).reshape(-1, self.columns).astype(float)


def _wash(patch: Patch, outline: tuple[Pair, ...] | None, scale: Scale) -> list[Mark]:
    values = patch.values
    if (unknown := np.isnan(values)).all():
        return []
    filled = values.take(_nearest_known(unknown.tobytes(), patch.columns))
    image = _image(scale.rows(filled), _colours(scale.measure, scale.theme))
    return [Picture(image, patch.box, (outline and paths.polygon(from_xy(outline))) or None)]


@cache
def _glyphs(text: str) -> QPainterPath:
    path = QPainterPath()
    path.addText(0, 0, font("sans"), text)
    middle = path.boundingRect().center()
    return QTransform().scale(_NUMERAL / EM, _NUMERAL / EM).map(path.translated(-middle))


def _numerals(patch: Patch, scale: Scale) -> list[Mark]:
    """The value in each square inch. They are outlines, so that a search of the page is not swamped by them."""
    per_inch = round(patch.columns / patch.box.width)
    values = patch.values[per_inch // 2 :: per_inch, per_inch // 2 :: per_inch]
    first = patch.box.origin + (per_inch // 2 + 0.5) / per_inch * (1 + 1j)
    brightness = _over_floor(scale.measure, scale.theme) @ (0.3, 0.59, 0.11)
    inks = {INK: QPainterPath(), PAPER: QPainterPath()}
    rows, columns = np.nonzero(values > scale.top * 0.005)
    for row, column, value in zip(rows.tolist(), columns.tolist(), values[rows, columns], strict=True):
        # The night theme swaps ink and paper.
        ink = INK if (brightness[scale.rows(value)] > 0.5) != (scale.theme == "night") else PAPER
        inks[ink].addPath(_glyphs(scale.numeral(value)).translated(first.real + column, first.imag + row))
    for path in inks.values():
        path.setFillRule(Qt.FillRule.WindingFill)
    return [Shape(path, ink) for ink, path in inks.items() if not path.isEmpty()]


def _patch(heatmap: Heatmap, box: Box, room: int) -> Patch:
    per_inch, origin = heatmap.layer.cells_per_inch, heatmap.box.origin
    west, east = (max(0, round((x - origin.real) * per_inch)) for x in (box.west, box.east))
    north, south = (max(0, round((y - origin.imag) * per_inch)) for y in (box.north, box.south))
    window = slice(north, south), slice(west, east)
    cells = np.where(heatmap.rooms[window] == room, heatmap.values[window], np.nan).astype(np.float32)
    return Patch(cells.tobytes(), cells.shape[1], box)


def overlay_sprites(heatmap: Heatmap, layout: Layout, theme: Theme) -> dict[str, Sprites]:
    """The layers that a heatmap adds to a level. `layout` is the one that it was worked out on."""
    scale = scale_of(heatmap, theme)
    patches = {
        room.id: _patch(heatmap, Box.around(layout.rings[index]).rounded_out().grown(1), index)
        for index, room in enumerate(layout.rooms)
    }
    washes: Sprites = {room.id: sprite(_wash, patches[room.id], room.outline, scale) for room in layout.rooms}
    outside: Sprites = {}
    if heatmap.level == 0:
        # This one lies under the floors, so it needs no clip.
        patches[""] = _patch(heatmap, heatmap.box, OUTSIDE)
        outside[""] = sprite(_wash, patches[""], None, scale)
    numerals: Sprites = {key: sprite(_numerals, patch, scale) for key, patch in patches.items()}
    return {"grounds_overlay": outside, "overlay": washes, "numbers": {} if scale.measure == "blind" else numerals}


LEGEND_HEIGHT = 0.5


def legend(title: str, scale: Scale, width: float) -> list[Mark]:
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
        pixel = np.append(_over_floor(scale.measure, scale.theme)[scale.rows(np.array(value))], 1) * 255
        box = Box(index * each, 0.19, (index + 1) * each, 0.35)
        marks += [
            Picture(_image(np.zeros((1, 1), dtype=np.intp), pixel[None].astype(np.uint8)), box),
            Text(complex(box.centre.real, 0.44), words, 0.115, INK, align=0.5),
        ]
    return [*marks, Shape(paths.rectangle(Box(0, 0.19, width, 0.35)), stroke=SOFT_INK, width=0.008, square=True)]

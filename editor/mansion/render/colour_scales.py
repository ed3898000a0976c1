"""The colours in which an overlay's values are shown, in each theme."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor

from mansion.overlays.layers import Heatmap, Measure
from mansion.render.styles import DARK_THEMES, INK_THEMES
from mansion.render.theme import CREAM, WOOD, Theme, faded, themed_colour, unthemed
from mansion.words import number

Ramp = str
"""The stops of a scale, between commas. Each is a percentage of the way along it and a colour as aarrggbb."""

# Every ramp runs steadily from light to dark or back, so it reads in grey too.
_ON_LIGHT_GROUND: dict[Measure, Ramp] = {
    "light": "0 b00c1440, 12 963c2c58, 25 88804048, 50 74e88828, 75 68ffc848, 100 78fff8c8",
    "sound": "0 00d8f0e0, 12 70a0dcc8, 50 a830a0b8, 100 d01c2f80",
    "chance": "0 00ffe9a0, 8 70ffd970, 50 a8f08038, 100 c8901838",
    "share": "0 00d0e0ff, 8 60a8c8f8, 50 a05c78dc, 100 d0382080",
    "phases": "0 00f0d8f0, 10 58e0b8dc, 40 88b070b8, 100 a8482468",
    "blind": "0 00282450, 100 98282450",
}
_ON_DARK_GROUND: dict[Measure, Ramp] = {
    "light": "0 8c080b20, 12 68784078, 25 80c05858, 50 a4ff9040, 75 b8ffc860, 100 ccfff4c8",
    "sound": "0 001c6088, 12 701c7898, 50 9828b0b0, 100 c0b8f4d8",
    "chance": "0 00a02850, 8 70b83858, 50 b0f07038, 100 d0ffd878",
    "share": "0 004048c0, 8 684860d8, 50 9868a0f8, 100 c8c8ecff",
    "phases": "0 00583080, 10 48704098, 40 709858b8, 100 90d8a8e8",
    "blind": "0 00c8aaf0, 100 80c8aaf0",
}
_ON_BLUE: dict[Measure, Ramp] = _ON_DARK_GROUND | {
    "light": "0 9c06163c, 12 607858a0, 25 88c87080, 50 b8ffa058, 75 ccffd070, 100 dcfff6d0",
    "chance": "0 00e06090, 8 70e06890, 50 c8ff9058, 100 e0ffe890",
    "sound": "0 0030b8c0, 12 6828b0b8, 50 a848dcb8, 100 d0d8ffd8",
    "share": "0 0060a8ff, 8 5860b0ff, 50 9890dcff, 100 d0e8faff",
    "phases": "0 009860d0, 10 489868d8, 40 70c080e0, 100 a0f0b8f0",
}
_MOON_ON_LIGHT_GROUND = "0 b00c1440, 12 a8385488, 25 a04c78b8, 50 a090c4f8, 100 b0e8f8ff"
_MOON_ON_DARK_GROUND = "0 8c080b20, 12 783468b8, 25 844c8ce0, 50 a890ccff, 100 c0e8f8ff"
_LIGHT_IN_INK = "0 00000000, 12 0b000000, 50 04000000, 100 00000000"
"""In ink, the dark is hatched and not filled. So only what is dimly lit has a tint."""
_LIGHT_IN_NIGHT_INK = "0 78000000, 12 14ffffff, 100 68ffffff"
_WASH = faded(CREAM, 0.75)
"""What mutes the floors under an overlay, or a pink carpet would pass for a risk."""


class ColourScale(NamedTuple):
    """How a heatmap's values, from 0 to `top`, are shown as colours and numbers."""

    measure: Measure
    top: float
    theme: Theme
    is_banded: bool = False
    """Whether it is drawn as the light's own shapes, and not from cells."""
    has_moon: bool = False

    @property
    def is_hatched(self) -> bool:
        """Whether hatching stands in for colour."""
        return self.theme in INK_THEMES

    def rows(self, values: NDArray[Any]) -> NDArray[np.intp]:
        """The row of the colour table, from 0 to 255, for each value. The result has the shape of `values`."""
        return np.asarray(np.clip(values / self.top, 0, 1) * 255 + 0.5, dtype=np.intp)

    def colours(self, *, moon: bool = False) -> NDArray[np.uint8]:
        """The colour table, of shape (256, 4): red, green, blue and alpha."""
        return _table(self.measure, self.theme, moon)

    def colours_over(self, ground: str = WOOD) -> NDArray[np.uint8]:
        """The colour table as it looks over a ground of one colour, which makes it opaque."""
        return _table_over(ground, self.measure, self.theme)

    def fill(self, value: float, *, moon: bool = False) -> str:
        """The colour of one value, for a `Shape`."""
        red, green, blue, alpha = self.colours(moon=moon)[self.rows(np.array(value))].tolist()
        return unthemed(f"#{alpha:02x}{red:02x}{green:02x}{blue:02x}")

    def numeral(self, value: float) -> str:
        return str(round(value * 100)) if self.measure in ("chance", "share") else number(value, 0)


def colour_scale_of(heatmap: Heatmap, theme: Theme) -> ColourScale:
    """The colour scale of a heatmap in a theme."""
    has_moon = any(band.is_moon for floor in (heatmap.bands or {}).values() for band in floor.bands)
    return ColourScale(heatmap.layer.measure, heatmap.top, theme, heatmap.bands is not None, has_moon)


def _ramp(measure: Measure, theme: Theme, moon: bool) -> Ramp:
    is_dark = theme in DARK_THEMES
    if theme in INK_THEMES:
        return _LIGHT_IN_NIGHT_INK if is_dark else _LIGHT_IN_INK
    if moon:
        return _MOON_ON_DARK_GROUND if is_dark else _MOON_ON_LIGHT_GROUND
    if theme == "blueprint":
        return _ON_BLUE[measure]
    return (_ON_DARK_GROUND if is_dark else _ON_LIGHT_GROUND)[measure]


@cache
def _table(measure: Measure, theme: Theme, moon: bool) -> NDArray[np.uint8]:
    stops = {int(stop[:-8]) / 100: f"#{stop[-8:]}" for stop in _ramp(measure, theme, moon).split(",")}
    channels = np.array([QColor(colour).getRgb() for colour in stops.values()], dtype=float)
    shares = np.linspace(0, 1, 256)
    table = np.stack([np.interp(shares, [*stops], channel) for channel in channels.T], axis=1)
    if measure != "light" and theme not in INK_THEMES:
        table = _over(table, themed_colour(_WASH, theme))
    return table.round().astype(np.uint8)


@cache
def _table_over(ground: str, measure: Measure, theme: Theme) -> NDArray[np.uint8]:
    return _over(_table(measure, theme, moon=False), themed_colour(ground, theme)).round().astype(np.uint8)


def _over(table: NDArray[Any], under: QColor) -> NDArray[np.float64]:
    """The single colours that look like those of a table laid over another, which must not be wholly clear."""
    cover = table[:, 3:] / 255
    showing = under.alphaF() * (1 - cover)
    mixed = table[:, :3] * cover + np.array(under.getRgb())[:3] * showing
    return np.hstack([mixed / (cover + showing), (cover + showing) * 255])

"""Colours. Marks are drawn in the paper palette, and a theme turns that into what is shown."""

import colorsys
from functools import cache
from typing import Literal

from PySide6.QtGui import QColor

Theme = Literal["paper", "night", "low_ink"]

INK = "#2b2a33"
SOFT_INK = "#66626b"
RULE = "#bdb7ad"
PAPER = "#ffffff"
CREAM = "#fbf8f1"
LAWN = "#e7edda"
SKY = "#eef3f6"
EARTH = "#dcd2c3"
GRID = "#1f2b2a33"
GLASS = "#cfe6f2"
TIMBER = "#dcbf94"
DARK_TIMBER = "#b98f5f"
STONE = "#d9d8d4"
CLOTH = "#a9bccb"
LEAF = "#9dbb86"
FLAME = "#ffb627"
EMBER = "#e4572e"
GOLD = "#f2c230"
DANGER = "#d62839"
ACCENT = "#1479d6"

GUARD_COLOURS = ("#1d5fb8", "#c1272d", "#0a8f86", "#c75a00", "#3c40c6", "#b0186a")
CIVILIAN_COLOURS = ("#8e3fc7", "#2f9418", "#c4318f", "#a87400", "#0a86b3", "#a3451a")


def faded(colour: str, opacity: float) -> str:
    """The colour with an opacity from 0 to 1, as "#aarrggbb"."""
    return f"#{round(opacity * 255):02x}{colour[-6:]}"


@cache
def themed_colour(colour: str, theme: Theme) -> QColor:
    """A colour of the paper palette as a theme shows it."""
    plain = QColor(colour)
    red, green, blue = plain.redF(), plain.greenF(), plain.blueF()
    hue, lightness, saturation = colorsys.rgb_to_hls(red, green, blue)
    if theme == "low_ink":
        grey = 0.3 * red + 0.59 * green + 0.11 * blue
        grey = 1 if grey > 0.7 else grey
        return QColor.fromRgbF(grey, grey, grey, plain.alphaF())
    if theme == "night":
        # Strong colours carry meaning, so they keep it and only brighten; the rest turn from light to dark.
        strong = max(red, green, blue) - min(red, green, blue) > 0.45
        tone = (max(lightness, 0.6), saturation * 0.85) if strong else (1 - lightness * 0.87, saturation * 0.45)
        return QColor.fromRgbF(*colorsys.hls_to_rgb(hue, *tone), plain.alphaF())
    return plain

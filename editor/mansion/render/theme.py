"""Colours. Marks are drawn in the paper palette, and a theme turns that into what is shown."""

import colorsys
from functools import cache

from PySide6.QtGui import QColor

from mansion.render.styles import Theme as Theme

INK = "#2b2a33"
SOFT_INK = "#66626b"
RULE = "#bdb7ad"
PAPER = "#ffffff"
CREAM = "#fbf8f1"
LAWN = "#e7edda"
SKY = "#eef3f6"
EARTH = "#dcd2c3"
DESK = "#eeede6"
GRID = "#172b2a33"
WALL_SHADOW = "#1f3a2c28"
DIRT = "#ebe1cd"
WOOD = "#f1dfbf"
MARBLE = "#f6f5f2"
METAL = "#d8dee3"
GARDEN = "#d3e3bd"
CARPET, CARPET_EDGE = "#ebd3ce", "#b98683"
RUG, RUG_TRIM = "#d9a9a0", "#9c5f5a"
DOOR, DOOR_EDGE = "#d0944e", "#4a3220"
GLASS = "#cfe6f2"
TIMBER = "#dcbf94"
DARK_TIMBER = "#b98f5f"
STONE = "#d9d8d4"
CLOTH = "#a9bccb"
LEAF = "#9dbb86"
FLAME = "#ffb627"
EMBLEM, WAX = "#33291f", "#fffaf0"
"""The dark and the light of what is drawn on a flame's colour, which is bright in every theme."""
RAY = "#ef9b0f"
EMBER = "#e4572e"
GOLD = "#f2c230"
DANGER = "#d62839"
ACCENT = "#1479d6"

GUARD_COLOURS = ("#1d5fb8", "#c1272d", "#0a8f86", "#c75a00", "#3c40c6", "#b0186a")
CIVILIAN_COLOURS = ("#8e3fc7", "#2f9418", "#c4318f", "#a87400", "#0a86b3", "#a3451a")

_ON_FLAME = {EMBLEM: EMBLEM, WAX: WAX}
_NIGHT = {
    **_ON_FLAME,
    INK: "#dfe3ea",
    SOFT_INK: "#a3a9b5",
    PAPER: "#1b1d23",
    CREAM: "#2a2d35",
    DESK: "#17191d",
    LAWN: "#1b2223",
    SKY: "#1a1f29",
    EARTH: "#1e1c1d",
    GRID: "#12dfe3ea",
    WALL_SHADOW: "#47000000",
    DIRT: "#353436",
    WOOD: "#443c3b",
    MARBLE: "#3f4450",
    METAL: "#2c3947",
    GARDEN: "#263a34",
    CARPET: "#43303f",
    CARPET_EDGE: "#8d6480",
    RUG: "#683c4c",
    RUG_TRIM: "#b87f8c",
    DOOR: "#f0a848",
    DOOR_EDGE: "#c07c24",
    GLASS: "#4a8fb8",
    TIMBER: "#7d6350",
    DARK_TIMBER: "#5f4839",
    STONE: "#5d626d",
    CLOTH: "#4d6784",
    LEAF: "#447659",
}
"""The night theme's own shades. Merely turned from light to dark, warm floors would be the colour of mud."""
_BLUE = "#1a4a86"
_BLUEPRINT = {
    **_ON_FLAME,
    INK: "#f4f9ff",
    SOFT_INK: "#b4cdec",
    **dict.fromkeys((PAPER, CREAM, DESK, LAWN, SKY), _BLUE),
    EARTH: "#153d70",
    GRID: "#1cffffff",
    WALL_SHADOW: "#3804193a",
    **dict.fromkeys((DIRT, WOOD, MARBLE, METAL, CARPET), "#22579a"),
    GARDEN: "#1d508e",
    DOOR: "#ffd28c",
    DOOR_EDGE: "#e8ac58",
    GLASS: _BLUE,
}
_INK = {RULE: "#b8b8b8", DARK_TIMBER: "#dddddd", WALL_SHADOW: "#14000000", GRID: "#12000000"}
_CHOSEN_SHADES: dict[Theme, dict[str, str]] = {
    "night": _NIGHT,
    "blueprint": _BLUEPRINT,
    "ink": _INK,
    "low_ink": _INK,
    "night_ink": _ON_FLAME | {DOOR_EDGE: _NIGHT[DOOR_EDGE]},
}
_STRONG_CHROMA = 0.45
"""Colours more vivid than this carry a meaning, such as whose route a line is, so themes keep their hue."""


def faded(colour: str, opacity: float) -> str:
    """The colour with an opacity from 0 to 1, as "#aarrggbb"."""
    return f"#{round(opacity * 255):02x}{colour[-6:]}"


def unthemed(colour: str) -> str:
    """The colour, marked so that every theme shows it as it is. It is for what has chosen its colours by theme."""
    return f"={colour}"


@cache
def themed_colour(colour: str, theme: Theme) -> QColor:
    """A colour of the paper palette as a theme shows it."""
    if theme == "paper" or colour.startswith("="):
        return QColor(colour.removeprefix("="))
    chosen, plain = _CHOSEN_SHADES.get(theme, {}), QColor(colour)
    if colour in chosen:
        return QColor(chosen[colour])
    shown = QColor(chosen[plain.name()]) if plain.name() in chosen else _derived_shade(plain, theme)
    shown.setAlpha(plain.alpha())
    return shown


def _derived_shade(plain: QColor, theme: Theme) -> QColor:
    """How a theme shows a colour for which it has no shade of its own."""
    channels = plain.redF(), plain.greenF(), plain.blueF()
    hue, lightness, saturation = colorsys.rgb_to_hls(*channels)
    grey = 0.3 * channels[0] + 0.59 * channels[1] + 0.11 * channels[2]
    if max(channels) - min(channels) > _STRONG_CHROMA and theme != "low_ink":
        least = {"ink": 0, "blueprint": 0.76}.get(theme, 0.64)
        return QColor.fromRgbF(*colorsys.hls_to_rgb(hue, max(lightness, least), saturation))
    if theme == "night":
        return QColor.fromRgbF(*colorsys.hls_to_rgb(hue, 1 - lightness * 0.87, saturation * 0.4))
    if theme == "blueprint":
        return QColor.fromHslF(QColor(_BLUE).hslHueF(), 0.58, min(0.96, 0.34 + 1.15 * (1 - grey) ** 1.8))
    if theme == "night_ink":
        return QColor.fromHslF(0, 0, 1 - 0.9 * themed_colour(plain.name(), "ink").redF())
    return QColor(PAPER) if grey > 0.7 else QColor.fromRgbF(grey, grey, grey)

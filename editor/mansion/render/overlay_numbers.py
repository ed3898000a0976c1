"""An overlay's value, written in every square."""

from functools import lru_cache
from itertools import product

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainterPath, QTransform

from mansion.geometry.bounds import bounds_around, overlapping_pairs
from mansion.geometry.plane import Box, Ints
from mansion.geometry.rectangles import Rectangles
from mansion.overlays.layers import Heatmap
from mansion.plan.layout import OUTSIDE
from mansion.render import paths
from mansion.render.colour_scales import ColourScale, colour_scale_of
from mansion.render.fonts import EM, font
from mansion.render.marks import Mark, Shape, Sprites, sprite
from mansion.render.overlay import RoomCells
from mansion.render.styles import DARK_THEMES
from mansion.render.theme import INK, PAPER, Theme, faded

_NUMERAL_SIZE, _LARGEST_SIZE = 0.28, 0.5
_CLEARING = 0.72
"""The radius of the gap in any hatching behind a number, as a share of its size."""
_BLOCK_SIDE = 4
"""The side, in inches, of the squares whose numbers make one sprite."""


@lru_cache(maxsize=1024)
def _glyphs(text: str, size: float) -> QPainterPath:
    path = QPainterPath()
    path.addText(0, 0, font("sans"), text)
    middle = path.boundingRect().center()
    return QTransform().scale(size / EM, size / EM).map(path.translated(-middle))


def _numerals(inches: RoomCells, scale: ColourScale, size: float) -> list[Mark]:
    """The numbers of a block that has one value an inch.

    They are outlines, so that a search of the page is not swamped by them.
    """
    rows, columns = np.nonzero(inches.values > scale.top * 0.005)
    values, origin = inches.values[rows, columns], inches.box.origin
    brightness = scale.colours_over()[scale.rows(values)] @ (0.3, 0.59, 0.11, 0) / 255
    inked = (brightness > 0.55) != (scale.theme in DARK_THEMES)  # a dark theme swaps ink and paper
    inked |= scale.is_hatched
    inks = {PAPER: QPainterPath(), INK: QPainterPath()}
    for row, column, value, in_ink in zip(*(each.tolist() for each in (rows, columns, values, inked)), strict=True):
        glyphs = _glyphs(scale.numeral(value), size).translated(origin.real + column, origin.imag + row)
        inks[INK if in_ink else PAPER].addPath(glyphs)
    for path in inks.values():
        path.setFillRule(Qt.FillRule.WindingFill)
    marks: list[Mark] = [Shape(path, faded(ink, 0.8)) for ink, path in inks.items() if not path.isEmpty()]
    if scale.is_hatched and not scale.is_banded:
        return [Shape(paths.circles((origin + columns + 1j * rows).tolist(), _CLEARING * size), PAPER), *marks]
    return marks


def _furnished(first: complex, shape: tuple[int, ...], furniture: Rectangles) -> Ints:
    """The flat indices of the places that furniture stands on, in a grid of that shape with one place an inch."""
    rows, columns = np.indices(shape).reshape(2, -1)
    at = first + columns + 1j * rows
    place, piece = overlapping_pairs(bounds_around(at), furniture.bounds)
    return place[furniture.contain(at[place], piece)]


def number_sprites(heatmap: Heatmap, theme: Theme, within: Box, least: float = 0) -> Sprites:
    """The value in each square inch of bare floor, in blocks so that a change redraws only those near it.

    They are at least `least` inches high, and are left out if that is too large for a square.
    """
    size = max(_NUMERAL_SIZE, least)
    if heatmap.layer.measure == "blind" or size > _LARGEST_SIZE:
        return {}
    scale, per_inch = colour_scale_of(heatmap, theme)._replace(has_moon=False), heatmap.layer.cells_per_inch
    picked = (slice(per_inch // 2, None, per_inch),) * 2
    floor = (heatmap.rooms[picked] != OUTSIDE) | (heatmap.level == 0)
    values = (heatmap.values[picked] * floor).astype(np.float32)
    first = heatmap.box.origin + (per_inch // 2 + 0.5) / per_inch * (1 + 1j)
    values.flat[_furnished(first, values.shape, heatmap.furniture)] = 0
    found: Sprites = {}
    for row, column in product(*(range(0, side, _BLOCK_SIDE) for side in values.shape)):
        corner = first + complex(column, row)
        box = Box(corner.real, corner.imag, corner.real + _BLOCK_SIDE, corner.imag + _BLOCK_SIDE)
        if box.meets(within):
            block = values[row : row + _BLOCK_SIDE, column : column + _BLOCK_SIDE]
            found[row, column] = sprite(_numerals, RoomCells(block.tobytes(), block.shape[1], box), scale, size)
    return found

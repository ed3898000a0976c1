"""Furniture and rugs seen from above. Each style is drawn to any size, with its back to the north."""

import cmath
import math
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtGui import QPainterPath

from mansion.geometry.plane import Box, Pair, point
from mansion.model.field_types import keyword
from mansion.model.items import Fixture
from mansion.render import paths
from mansion.render.marks import Mark, Shape, placement
from mansion.render.theme import CLOTH, CREAM, DARK_TIMBER, GLASS, INK, LEAF, SOFT_INK, STONE, TIMBER

_RUG, _RUG_TRIM = "#d9a9a0", "#9c5f5a"


class _Sketch:
    """Draws in shares of a piece's width and depth, from its back left corner."""

    def __init__(self, size: Pair) -> None:
        self.width, self.depth = size
        self.least = min(size)
        self.shapes: list[Shape] = []

    def at(self, across: float, down: float) -> complex:
        return complex((across - 0.5) * self.width, (down - 0.5) * self.depth)

    def add(self, path: QPainterPath, fill: str | None, stroke: str | None = INK) -> None:
        self.shapes.append(Shape(path, fill, stroke, 0.016 if self.shapes else 0.024))

    def box(
        self, left: float, top: float, right: float, bottom: float, fill: str | None, rounding: float = 0.02
    ) -> None:
        self.add(paths.rectangle(Box.around((self.at(left, top), self.at(right, bottom))), rounding), fill)

    def oval(self, left: float, top: float, right: float, bottom: float, fill: str | None) -> None:
        self.add(paths.ellipse(Box.around((self.at(left, top), self.at(right, bottom)))), fill)

    def disc(self, across: float, down: float, radius: float, fill: str | None) -> None:
        self.add(paths.circle(self.at(across, down), radius * self.least), fill)

    def lines(self, *lines: tuple[float, float, float, float]) -> None:
        self.add(paths.polylines((self.at(*ends[:2]), self.at(*ends[2:])) for ends in lines), None, SOFT_INK)

    def inset(self, inches: float, fill: str | None, stroke: str = SOFT_INK) -> None:
        box = Box.around((self.at(0, 0), self.at(1, 1))).grown(-min(inches, self.least * 0.4))
        self.add(paths.rectangle(box), fill, stroke)

    def parts(self, inches: float) -> list[tuple[float, float]]:
        """The width cut into equal shares of about that many inches."""
        count = min(60, max(1, round(self.width / inches)))
        return [(index / count, (index + 1) / count) for index in range(count)]


def _plain(pen: _Sketch) -> None:
    pen.box(0, 0, 1, 1, TIMBER)


def _bed(pen: _Sketch) -> None:
    pen.box(0, 0, 1, 1, CREAM, 0.05)
    pen.box(0, 0, 1, 0.06, DARK_TIMBER)
    for left, right in pen.parts(0.75):
        margin = (right - left) * 0.14
        pen.box(left + margin, 0.1, right - margin, 0.25, CREAM, 0.07)
    pen.box(0, 0.31, 1, 1, CLOTH, 0.05)
    pen.box(0, 0.31, 1, 0.42, CREAM)


def _table(pen: _Sketch) -> None:
    pen.box(0, 0, 1, 1, TIMBER, 0.08)
    pen.inset(0.09, None)
    pen.disc(0.5, 0.5, 0.15, CREAM)


def _chair(pen: _Sketch) -> None:
    pen.box(0.04, 0.08, 0.96, 1, TIMBER, 0.1)
    pen.box(0.2, 0.32, 0.8, 0.86, CLOTH, 0.06)
    pen.box(0, 0, 1, 0.2, DARK_TIMBER, 0.05)


def _sofa(pen: _Sketch) -> None:
    pen.box(0, 0, 1, 1, CLOTH, 0.12)
    arm = min(0.2, 0.17 / pen.width)
    for left, right in pen.parts(0.7):
        pen.box(arm + left * (1 - 2 * arm), 0.28, arm + right * (1 - 2 * arm), 1, CLOTH, 0.06)


def _desk(pen: _Sketch) -> None:
    pen.box(0, 0, 1, 1, DARK_TIMBER)
    pen.box(0.25, 0.3, 0.75, 0.88, LEAF)
    pen.box(0.42, 0.42, 0.58, 0.8, CREAM, 0)
    pen.disc(0.86, 0.28, 0.08, INK)


def _wardrobe(pen: _Sketch) -> None:
    pen.box(0, 0, 1, 1, TIMBER)
    hangers = [((left + right) / 2 - 0.015, 0.14, (left + right) / 2 + 0.015, 0.72) for left, right in pen.parts(0.2)]
    pen.lines((0, 0.43, 1, 0.43), *hangers)
    pen.box(0, 0.84, 0.5, 1, DARK_TIMBER, 0)
    pen.box(0.5, 0.84, 1, 1, DARK_TIMBER, 0)


def _shelf(pen: _Sketch) -> None:
    pen.box(0, 0, 1, 1, DARK_TIMBER)
    for index, (left, right) in enumerate(pen.parts(0.12)[1:-1]):
        pen.box(left, 0.15, right, 0.62 + 0.28 * (index * 0.618 % 1), (CLOTH, _RUG, CREAM, LEAF)[index * 3 % 4], 0)


def _chest(pen: _Sketch) -> None:
    pen.box(0, 0, 1, 1, DARK_TIMBER, 0.05)
    pen.lines((0, 0.33, 1, 0.33), (0, 0.66, 1, 0.66))
    for left in (0.15, 0.75):
        pen.box(left, 0, left + 0.1, 1, STONE, 0)
    pen.box(0.44, 0.78, 0.56, 1, STONE)


def _statue(pen: _Sketch) -> None:
    pen.box(0, 0, 1, 1, STONE)
    pen.disc(0.5, 0.5, 0.43, None)
    pen.oval(0.17, 0.35, 0.83, 0.63, CREAM)
    pen.disc(0.5, 0.53, 0.14, CREAM)


def _piano(pen: _Sketch) -> None:
    body = paths.line(pen.at(1, 0.62), pen.at(1, 1), pen.at(0, 1), pen.at(0, 0.2))
    for controls in (((0, -0.07), (0.5, -0.07), (0.55, 0.22)), ((0.6, 0.5), (1, 0.4), (1, 0.62))):
        body.cubicTo(*(part for control in controls for part in (pen.at(*control).real, pen.at(*control).imag)))
    pen.add(body, SOFT_INK)
    pen.box(0.05, 0.84, 0.95, 1, CREAM, 0)
    pen.lines(*((left, 0.84, left, 0.94) for left, _ in pen.parts(0.09)[1:]))


def _stove(pen: _Sketch) -> None:
    pen.box(0, 0, 1, 1, STONE)
    pen.lines((0, 0.84, 1, 0.84))
    for left, right in pen.parts(0.5):
        pen.disc((left + right) / 2, 0.42, 0.25, SOFT_INK)
        pen.disc((left + right) / 2, 0.42, 0.11, STONE)


def _bath(pen: _Sketch) -> None:
    pen.box(0, 0, 1, 1, CREAM, pen.least * 0.3)
    pen.add(paths.rectangle(Box.around((pen.at(0, 0), pen.at(1, 1))).grown(-pen.least * 0.12), pen.least * 0.3), GLASS)
    pen.disc(*((0.2, 0.5) if pen.width > pen.depth else (0.5, 0.2)), 0.05, SOFT_INK)


def _privy(pen: _Sketch) -> None:
    pen.oval(0.1, 0.2, 0.9, 1, CREAM)
    pen.oval(0.27, 0.42, 0.73, 0.87, GLASS)
    pen.box(0, 0, 1, 0.3, CREAM, 0.04)


def _crate(pen: _Sketch) -> None:
    pen.box(0, 0, 1, 1, TIMBER, 0)
    pen.inset(0.08, None)
    pen.lines((0, 0, 1, 1), (1, 0, 0, 1))


def _barrel(pen: _Sketch) -> None:
    pen.oval(0, 0, 1, 1, DARK_TIMBER)
    pen.oval(0.12, 0.12, 0.88, 0.88, TIMBER)
    pen.lines((0.35, 0.16, 0.35, 0.84), (0.65, 0.16, 0.65, 0.84))


def _plant(pen: _Sketch) -> None:
    pen.box(0, 0, 1, 1, STONE, 0.06)
    for leaf in (0.5 + 0.5j + cmath.rect(0.26, index * math.tau / 7) for index in range(7)):
        pen.disc(leaf.real, leaf.imag, 0.19, LEAF)
    pen.disc(0.5, 0.5, 0.2, LEAF)


def _rug(pen: _Sketch) -> None:
    pen.add(paths.rectangle(Box.around((pen.at(0, 0), pen.at(1, 1)))), _RUG, _RUG_TRIM)
    pen.inset(0.1, None, CREAM)
    pen.inset(0.18, None, _RUG_TRIM)
    for reach, fill in ((0.26, CREAM), (0.13, _RUG)):
        corners = ((0.5 - reach, 0.5), (0.5, 0.5 - reach), (0.5 + reach, 0.5), (0.5, 0.5 + reach))
        pen.add(paths.polygon(pen.at(*corner) for corner in corners), fill, _RUG_TRIM)


class FurnitureStyle(NamedTuple):
    draw: Callable[[_Sketch], None]
    size: Pair
    """What a new piece measures."""


STYLES = {
    "bed": FurnitureStyle(_bed, (1.5, 2)),
    "table": FurnitureStyle(_table, (2, 1)),
    "chair": FurnitureStyle(_chair, (0.5, 0.5)),
    "sofa": FurnitureStyle(_sofa, (2, 0.75)),
    "desk": FurnitureStyle(_desk, (1.5, 0.75)),
    "wardrobe": FurnitureStyle(_wardrobe, (1.5, 0.5)),
    "shelf": FurnitureStyle(_shelf, (2, 0.5)),
    "chest": FurnitureStyle(_chest, (1, 0.5)),
    "statue": FurnitureStyle(_statue, (1, 1)),
    "piano": FurnitureStyle(_piano, (1.5, 1.5)),
    "stove": FurnitureStyle(_stove, (1.5, 0.75)),
    "bath": FurnitureStyle(_bath, (2, 1)),
    "privy": FurnitureStyle(_privy, (0.5, 0.75)),
    "crate": FurnitureStyle(_crate, (1, 1)),
    "barrel": FurnitureStyle(_barrel, (0.75, 0.75)),
    "plant": FurnitureStyle(_plant, (0.75, 0.75)),
}


def style_of(fixture: Fixture) -> FurnitureStyle | None:
    return STYLES.get(keyword(fixture.style)) if fixture.traits.is_obstacle else None


def furniture_marks(fixture: Fixture) -> list[Mark]:
    style = style_of(fixture)
    pen = _Sketch(fixture.size)
    (_rug if fixture.traits.covers_floor else style.draw if style else _plain)(pen)
    place = placement(point(fixture.at), angle=fixture.angle)
    return [replace(shape, path=place.map(shape.path)) for shape in pen.shapes]

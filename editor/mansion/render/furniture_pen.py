"""Draws the shapes of a piece of furniture by shares of its size, so that one drawing fits any size."""

from PySide6.QtGui import QPainterPath

from mansion.geometry.plane import Box, Pair
from mansion.render import paths
from mansion.render.marks import Shape
from mansion.render.theme import INK, SOFT_INK


class FurniturePen:
    """Collects the shapes of one piece. Positions are shares of its width and depth, from its back left corner."""

    def __init__(self, size: Pair) -> None:
        self.width, self.depth = size
        self.shorter_side = min(size)
        self.shapes: list[Shape] = []

    def at(self, across: float, down: float) -> complex:
        """The point at those shares of the width and depth, in inches from the piece's centre."""
        return complex((across - 0.5) * self.width, (down - 0.5) * self.depth)

    def add(self, path: QPainterPath, fill: str | None, stroke: str | None = INK) -> None:
        """Add a shape. The first is the piece's outline, and has a heavier line."""
        self.shapes.append(Shape(path, fill, stroke, 0.013 if self.shapes else 0.022))

    def box(
        self, left: float, top: float, right: float, bottom: float, fill: str | None, rounding: float = 0.02
    ) -> None:
        """Add a rectangle whose corners are rounded by that many inches."""
        self.add(paths.rectangle(Box.around((self.at(left, top), self.at(right, bottom))), rounding), fill)

    def oval(self, left: float, top: float, right: float, bottom: float, fill: str | None) -> None:
        """Add the ellipse that fills a rectangle."""
        self.add(paths.ellipse(Box.around((self.at(left, top), self.at(right, bottom)))), fill)

    def disc(self, across: float, down: float, radius: float, fill: str | None) -> None:
        """Add a circle whose radius is a share of the piece's shorter side."""
        self.add(paths.circle(self.at(across, down), radius * self.shorter_side), fill)

    def lines(self, *lines: tuple[float, float, float, float]) -> None:
        """Add faint straight lines, each given by the shares of its two ends."""
        self.add(paths.polylines((self.at(*ends[:2]), self.at(*ends[2:])) for ends in lines), None, SOFT_INK)

    def inset(self, inches: float, fill: str | None, stroke: str = SOFT_INK) -> None:
        """Add a rectangle that many inches inside the piece's edges."""
        box = Box.around((self.at(0, 0), self.at(1, 1))).grown(-min(inches, self.shorter_side * 0.4))
        self.add(paths.rectangle(box), fill, stroke)

    def columns(self, inches: float) -> list[tuple[float, float]]:
        """The left and right edges of equal columns across the piece, each about that many inches wide."""
        count = min(60, max(1, round(self.width / inches)))
        return [(index / count, (index + 1) / count) for index in range(count)]

"""The four kinds of mark, and how each is painted."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QImage, QPaintEngine, QPainter, QPainterPath, QPen, QTransform

from mansion.geometry.plane import Box
from mansion.render.fonts import EM, Typeface, drawable, font, metrics, text_width
from mansion.render.missing_fonts import note_missing
from mansion.render.theme import INK, Theme, themed_colour
from mansion.words import printable

LINE_WIDTH = 0.022
"""The usual width of a drawn line, in inches."""
_DASH_SCALE = 200


@dataclass(frozen=True, slots=True)
class Shape:
    """A path with a fill colour, an outline colour or both. Lengths are inches."""

    path: QPainterPath
    fill: str | None = None
    stroke: str | None = None
    width: float = LINE_WIDTH
    dashes: tuple[float, ...] = ()
    """The lengths of a dash, a gap, and so on, in inches. A solid line has none."""
    square: bool = False
    """Whether the outline has flat ends and sharp corners, instead of round ones."""

    def pen(self, theme: Theme) -> QPen:
        if not self.stroke:
            return QPen(Qt.PenStyle.NoPen)
        pen = QPen(themed_colour(self.stroke, theme), self.width)
        pen.setCapStyle(Qt.PenCapStyle.FlatCap if self.square or self.dashes else Qt.PenCapStyle.RoundCap)
        pen.setJoinStyle(Qt.PenJoinStyle.MiterJoin if self.square else Qt.PenJoinStyle.RoundJoin)
        if self.dashes:
            pen.setDashPattern([length / self.width for length in self.dashes])
        return pen

    def brush(self, theme: Theme) -> QBrush:
        return QBrush(themed_colour(self.fill, theme)) if self.fill else QBrush()


@dataclass(frozen=True, slots=True)
class Text:
    """One line of text, `size` inches high and turned `angle` degrees clockwise.

    `at` is level with the middle of its capitals, and `align` is 0, 0.5 or 1 of the way along it.
    """

    at: complex
    text: str
    size: float
    colour: str = INK
    face: Typeface = "sans"
    align: float = 0
    angle: float = 0

    @property
    def one_line(self) -> str:
        """The text as it was typed, but with spaces for line breaks and control characters."""
        return printable(self.text).replace("\n", " ")

    @property
    def drawn_text(self) -> str:
        """The text as it is drawn, with an empty box for each character that no font has."""
        return drawable(self.one_line, self.face)

    def transform(self) -> QTransform:
        """The transform from the font's pixels, with the start of the baseline at the origin, to inches."""
        scale = self.size / EM
        placed = QTransform().translate(self.at.real, self.at.imag).rotate(self.angle).scale(scale, scale)
        width = text_width(self.drawn_text, EM, self.face)
        return placed.translate(-self.align * width, metrics(self.face).capHeight() / 2)


@dataclass(frozen=True, slots=True)
class Picture:
    """An image stretched over a box, and cut to the `clip` path if there is one.

    It is then turned `angle` degrees clockwise about the box's north-west corner. The clip does not turn.
    """

    image: QImage
    box: Box
    clip: QPainterPath | None = None
    opacity: float = 1
    angle: float = 0

    def turn(self) -> QTransform:
        """The transform that turns the box by the picture's angle."""
        return placement(self.box.origin, angle=self.angle, origin=self.box.origin)


@dataclass(frozen=True, slots=True)
class Group:
    """Marks with their own coordinates, which `transform` maps to the parent's. The clip is in their own too."""

    marks: Iterable["Mark | Group"]
    transform: QTransform
    clip: QPainterPath | None = None


Mark = Shape | Text | Picture
Marks = list[Mark | Group]


class Sprite(NamedTuple):
    """A recipe for marks. Two that compare equal draw the same, so the canvas redraws only what changed."""

    draw: Callable[..., list[Mark]]
    inputs: tuple[Any, ...]
    at: complex = 0
    """Where the origin of the marks goes. The canvas just moves a sprite that differs only in this."""

    def marks(self) -> list[Mark]:
        marks = self.draw(*self.inputs)
        return [_shifted(mark, self.at) for mark in marks] if self.at else [*marks]


def _shifted(mark: Mark, by: complex) -> Mark:
    if isinstance(mark, Shape):
        return replace(mark, path=mark.path.translated(by.real, by.imag))
    if isinstance(mark, Text):
        return replace(mark, at=mark.at + by)
    clip = None if mark.clip is None else mark.clip.translated(by.real, by.imag)
    return replace(mark, box=mark.box.shifted(by), clip=clip)


Sprites = dict[Hashable, Sprite]


def sprite(draw: Callable[..., list[Mark]], *inputs: Any, at: complex = 0) -> Sprite:
    """The sprite whose marks are `draw(*inputs)`, with their origin moved to `at`."""
    return Sprite(draw, inputs, at)


def placement(at: complex, scale: float = 1, angle: float = 0, origin: complex = 0) -> QTransform:
    """The transform that puts `origin` at `at`, scaled and turned clockwise about it."""
    transform = QTransform().translate(at.real, at.imag).rotate(angle).scale(scale, scale)
    return transform.translate(-origin.real, -origin.imag)


def as_rect(box: Box) -> QRectF:
    """A box as a Qt rectangle."""
    return QRectF(box.west, box.north, box.width, box.height)


def as_point(at: complex) -> QPointF:
    """A point as a Qt point."""
    return QPointF(at.real, at.imag)


def paint(painter: QPainter, marks: Iterable[Mark | Group], theme: Theme) -> None:
    """Paint marks in a theme's colours. The painter must already be scaled to inches."""
    hints = QPainter.RenderHint
    painter.setRenderHints(hints.Antialiasing | hints.SmoothPixmapTransform | hints.LosslessImageRendering)
    for mark in marks:
        if isinstance(mark, Shape):
            paint_shape = _paint_dashed if mark.dashes else _paint_shape
            if not mark.path.isEmpty():
                paint_shape(painter, mark, theme)
            continue
        painter.save()
        if isinstance(mark, Text):
            _paint_text(painter, mark, theme)
        elif isinstance(mark, Group):
            painter.setTransform(mark.transform, combine=True)
            _clip(painter, mark.clip)
            paint(painter, mark.marks, theme)
        else:
            _clip(painter, mark.clip)
            painter.setOpacity(mark.opacity)
            if mark.angle:
                painter.setTransform(mark.turn(), combine=True)
            painter.drawImage(as_rect(mark.box), _smoothed(mark.image))
        painter.restore()


def _clip(painter: QPainter, path: QPainterPath | None) -> None:
    if path is not None:
        painter.setClipPath(path, Qt.ClipOperation.IntersectClip)


def _paint_text(painter: QPainter, text: Text, theme: Theme) -> None:
    typed, drawn = text.one_line, text.drawn_text
    if typed != drawn:
        note_missing(set(typed) - set(drawn))
    painter.setTransform(text.transform(), combine=True)
    painter.setFont(font(text.face))
    painter.setPen(themed_colour(text.colour, theme))
    # An SVG holds the characters themselves, and whoever opens it may have the font.
    painter.drawText(QPointF(), typed if painter.paintEngine().type() == QPaintEngine.Type.SVG else drawn)


def _paint_shape(painter: QPainter, shape: Shape, theme: Theme) -> None:
    painter.setPen(shape.pen(theme))
    painter.setBrush(shape.brush(theme))
    painter.drawPath(shape.path)


def _paint_dashed(painter: QPainter, shape: Shape, theme: Theme) -> None:
    """Paint a dashed shape in small units.

    Qt takes a unit for a pixel when it dashes. In inches, a PDF's circle would be an octagon and an SVG's solid.
    """
    path, dashes = placement(0, _DASH_SCALE).map(shape.path), tuple(length * _DASH_SCALE for length in shape.dashes)
    painter.save()
    painter.scale(1 / _DASH_SCALE, 1 / _DASH_SCALE)
    _paint_shape(painter, replace(shape, path=path, width=shape.width * _DASH_SCALE, dashes=dashes), theme)
    painter.restore()


def _smoothed(image: QImage) -> QImage:
    """A picture of a few cells, enlarged here because many PDF viewers would show it as blocks."""
    factor = min(6, 2400 // max(image.width(), image.height(), 1))
    if factor < 2:
        return image
    return image.scaled(image.size() * factor, mode=Qt.TransformationMode.SmoothTransformation)

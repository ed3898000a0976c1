"""The four kinds of mark, and how each is painted."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QImage, QPaintEngine, QPainter, QPainterPath, QPen, QTransform

from mansion.geometry.plane import Box
from mansion.render.fonts import EM, Face, drawable, font, metrics, text_width
from mansion.render.missing_fonts import note_missing
from mansion.render.theme import INK, Theme, themed_colour
from mansion.words import printable

LINE = 0.022
"""The usual width of a drawn line."""
_ENLARGED = 200


@dataclass(frozen=True, slots=True)
class Shape:
    path: QPainterPath
    fill: str | None = None
    stroke: str | None = None
    width: float = LINE
    dashes: tuple[float, ...] = ()
    """In inches: dash, gap, and so on."""
    square: bool = False
    """Flat ends and sharp corners, instead of round ones."""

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
    """One line. `at` is level with the middle of its capitals, and `align` is 0, 0.5 or 1 of the way along it."""

    at: complex
    text: str
    size: float
    colour: str = INK
    face: Face = "sans"
    align: float = 0
    angle: float = 0

    @property
    def one_line(self) -> str:
        """The text as it was typed, but with spaces for line breaks and control characters."""
        return printable(self.text).replace("\n", " ")

    @property
    def clean(self) -> str:
        """The text as it is drawn, with an empty box for each character that no font has."""
        return drawable(self.one_line, self.face)

    def transform(self) -> QTransform:
        """From the font's pixels, with the start of the baseline at the origin, to inches."""
        scale = self.size / EM
        placed = QTransform().translate(self.at.real, self.at.imag).rotate(self.angle).scale(scale, scale)
        width = text_width(self.clean, EM, self.face)
        return placed.translate(-self.align * width, metrics(self.face).capHeight() / 2)


@dataclass(frozen=True, slots=True)
class Picture:
    image: QImage
    box: Box
    clip: QPainterPath | None = None
    opacity: float = 1


@dataclass(frozen=True, slots=True)
class Group:
    """Marks in their own space. The clip is in that space too."""

    marks: Iterable["Mark | Group"]
    transform: QTransform
    clip: QPainterPath | None = None


Mark = Shape | Text | Picture
Marks = list[Mark | Group]


class Sprite(NamedTuple):
    """A recipe for marks. Two that compare equal draw the same, so the canvas redraws only what changed."""

    draw: Callable[..., list[Mark]]
    inputs: tuple[Any, ...]

    def marks(self) -> list[Mark]:
        return self.draw(*self.inputs)


Sprites = dict[Hashable, Sprite]


def sprite(draw: Callable[..., list[Mark]], *inputs: Any) -> Sprite:
    return Sprite(draw, inputs)


def placement(at: complex, scale: float = 1, angle: float = 0, origin: complex = 0) -> QTransform:
    """The transform that puts `origin` at `at`, scaled and turned clockwise about it."""
    return (
        QTransform().translate(at.real, at.imag).rotate(angle).scale(scale, scale).translate(-origin.real, -origin.imag)
    )


def as_rect(box: Box) -> QRectF:
    return QRectF(box.west, box.north, box.width, box.height)


def as_point(at: complex) -> QPointF:
    return QPointF(at.real, at.imag)


def paint(painter: QPainter, marks: Iterable[Mark | Group], theme: Theme) -> None:
    hints = QPainter.RenderHint
    painter.setRenderHints(hints.Antialiasing | hints.SmoothPixmapTransform | hints.LosslessImageRendering)
    for mark in marks:
        if isinstance(mark, Shape):
            if not mark.path.isEmpty():
                (_paint_enlarged if mark.dashes else _paint_shape)(painter, mark, theme)
            continue
        painter.save()
        if isinstance(mark, Text):
            _paint_text(painter, mark, theme)
        else:
            if isinstance(mark, Group):
                painter.setTransform(mark.transform, combine=True)
            if mark.clip is not None:
                painter.setClipPath(mark.clip, Qt.ClipOperation.IntersectClip)
            if isinstance(mark, Group):
                paint(painter, mark.marks, theme)
            else:
                painter.setOpacity(mark.opacity)
                painter.drawImage(as_rect(mark.box), _smoothed(mark.image))
        painter.restore()


def _paint_text(painter: QPainter, text: Text, theme: Theme) -> None:
    typed, drawn = text.one_line, text.clean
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


def _paint_enlarged(painter: QPainter, shape: Shape, theme: Theme) -> None:
    """Qt takes a unit for a pixel when it dashes. In inches, a PDF's circle would be an octagon and an SVG's solid."""
    path, dashes = placement(0, _ENLARGED).map(shape.path), tuple(length * _ENLARGED for length in shape.dashes)
    painter.save()
    painter.scale(1 / _ENLARGED, 1 / _ENLARGED)
    _paint_shape(painter, replace(shape, path=path, width=shape.width * _ENLARGED, dashes=dashes), theme)
    painter.restore()


def _smoothed(image: QImage) -> QImage:
    """A picture of a few cells, enlarged here because many PDF viewers would show it as blocks."""
    factor = min(6, 2400 // max(image.width(), image.height(), 1))
    if factor < 2:
        return image
    return image.scaled(image.size() * factor, mode=Qt.TransformationMode.SmoothTransformation)

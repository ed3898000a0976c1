"""Marks as Qt's stock graphics items, which paint without Python."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QBrush, QPen, QPixmap, QTransform
from PySide6.QtWidgets import (
    QGraphicsItem,
    QGraphicsPathItem,
    QGraphicsPixmapItem,
    QGraphicsSimpleTextItem,
)

from mansion.render.fonts import font, metrics
from mansion.render.marks import Mark, Picture, Shape, Text
from mansion.render.theme import Theme, themed_colour


def graphics_item(mark: Mark, theme: Theme) -> QGraphicsItem:
    """A stock item that looks like the mark in a theme's colours."""
    if isinstance(mark, Shape):
        shape = QGraphicsPathItem(mark.path)
        shape.setPen(mark.pen(theme))
        shape.setBrush(mark.brush(theme))
        return shape
    if isinstance(mark, Text):
        text = QGraphicsSimpleTextItem()
        text.setFont(font(mark.face))
        text.setText(mark.drawn_text)
        text.setBrush(themed_colour(mark.colour, theme))
        text.setTransform(mark.transform().translate(0, -metrics(mark.face).ascent()))
        return text
    return _picture_item(mark)


def _picture_item(mark: Picture) -> QGraphicsItem:
    box, image = mark.box, mark.image
    place = QTransform().translate(box.west, box.north).scale(box.width / image.width(), box.height / image.height())
    place *= mark.turn()
    if mark.clip is not None:
        brush = QBrush(QPixmap.fromImage(image))
        brush.setTransform(place)
        clipped = QGraphicsPathItem(mark.clip)
        clipped.setPen(QPen(Qt.PenStyle.NoPen))
        clipped.setBrush(brush)
        return clipped
    whole = QGraphicsPixmapItem(QPixmap.fromImage(image))
    whole.setTransformationMode(Qt.TransformationMode.SmoothTransformation)
    whole.setShapeMode(QGraphicsPixmapItem.ShapeMode.BoundingRectShape)
    whole.setTransform(place)
    whole.setOpacity(mark.opacity)
    return whole

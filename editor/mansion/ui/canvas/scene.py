"""The graphics scene, kept in step with a drawing. It holds only stock items, which paint without Python."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QBrush, QPen, QPixmap, QTransform
from PySide6.QtWidgets import (
    QGraphicsItem,
    QGraphicsPathItem,
    QGraphicsPixmapItem,
    QGraphicsScene,
    QGraphicsSimpleTextItem,
)

from mansion.render.fonts import font, metrics
from mansion.render.level import LAYER_ORDER
from mansion.render.marks import Mark, Picture, Shape, Sprite, Sprites, Text
from mansion.render.theme import Theme, themed_colour

LAYERS = (*LAYER_ORDER, "selection", "ghost", "tool")
_OPACITY = {"ghost": 0.65}


@dataclass
class _SpriteItems:
    """A sprite, and the graphics items that show it."""

    sprite: Sprite
    items: list[QGraphicsItem]
    depth: float | None = None
    """Its place in the stacking order of its layer, between 0 and 1."""


def _fill_depths(depths: list[float | None]) -> list[float]:
    """Increasing depths with each None filled in. Known depths are kept if possible, as a change repaints items."""
    count = len(depths)
    ranks, known = zip((-1, 0), *(each for each in enumerate(depths) if each[1] is not None), (count, 1), strict=True)
    found = np.interp(np.arange(-1, count + 1), ranks, known)
    rising: list[float] = (found if np.diff(found).min() > 1e-9 else np.linspace(0, 1, count + 2))[1:-1].tolist()
    return rising


class Scene(QGraphicsScene):
    """A graphics scene that shows named layers of sprites, and replaces only those that change."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self._theme: Theme = "paper"
        self._layers: dict[str, Sprites] = {name: {} for name in LAYERS}
        self._shown: dict[str, dict[Hashable, _SpriteItems]] = {name: {} for name in LAYERS}

    def set_theme(self, theme: Theme) -> None:
        if theme != self._theme:
            layers, self._theme = dict(self._layers), theme
            self.sync({name: {} for name in layers})
            self.sync(layers)

    def sync(self, layers: Mapping[str, Sprites]) -> None:
        """Bring those layers up to date, redrawing only the sprites that differ."""
        for name, sprites in layers.items():
            before, self._layers[name] = self._layers[name], sprites
            if sprites is not before and [*sprites.items()] != [*before.items()]:
                self._sync_layer(name, sprites)

    def _sync_layer(self, name: str, sprites: Sprites) -> None:
        shown_now = self._shown[name]
        for key in [key for key, each in shown_now.items() if sprites.get(key) != each.sprite]:
            for item in shown_now.pop(key).items:
                self.removeItem(item)
        in_order = [shown_now.get(key) or self._add(name, key, sprite) for key, sprite in sprites.items()]
        for each, depth in zip(in_order, _fill_depths([each.depth for each in in_order]), strict=True):
            if each.depth != depth:
                each.depth = depth
                for item in each.items:
                    item.setZValue(LAYERS.index(name) + depth)

    def _add(self, name: str, key: Hashable, sprite: Sprite) -> _SpriteItems:
        added = self._shown[name][key] = _SpriteItems(sprite, [self._item(mark) for mark in sprite.marks()])
        for item in added.items:
            if name in _OPACITY:
                item.setOpacity(_OPACITY[name])
            self.addItem(item)
        return added

    def _item(self, mark: Mark) -> QGraphicsItem:
        if isinstance(mark, Shape):
            shape = QGraphicsPathItem(mark.path)
            shape.setPen(mark.pen(self._theme))
            shape.setBrush(mark.brush(self._theme))
            return shape
        if isinstance(mark, Text):
            text = QGraphicsSimpleTextItem()
            text.setFont(font(mark.face))
            text.setText(mark.drawn_text)
            text.setBrush(themed_colour(mark.colour, self._theme))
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

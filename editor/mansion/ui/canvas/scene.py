"""The graphics scene, kept in step with a drawing. It holds only stock items, which paint without Python."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass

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
from mansion.render.level import ORDER
from mansion.render.marks import Mark, Picture, Shape, Sprite, Sprites, Text
from mansion.render.theme import Theme, shown

LAYERS = (*ORDER, "selection", "ghost", "tool")
_OPACITY = {"ghost": 0.65}


@dataclass
class _Shown:
    sprite: Sprite
    items: list[QGraphicsItem]
    rank: int = -1


class Scene(QGraphicsScene):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self._theme: Theme = "paper"
        self._layers: dict[str, Sprites] = {name: {} for name in LAYERS}
        self._shown: dict[str, dict[Hashable, _Shown]] = {name: {} for name in LAYERS}

    def set_theme(self, theme: Theme) -> None:
        if theme != self._theme:
            layers, self._theme = dict(self._layers), theme
            self.sync({name: {} for name in layers})
            self.sync(layers)

    def sync(self, layers: Mapping[str, Sprites]) -> None:
        """Bring those layers up to date, redrawing only the sprites that differ."""
        for name, sprites in layers.items():
            if sprites is not self._layers[name]:
                self._sync_layer(name, sprites)
                self._layers[name] = sprites

    def _sync_layer(self, name: str, sprites: Sprites) -> None:
        shown_now = self._shown[name]
        for key in [key for key, each in shown_now.items() if sprites.get(key) != each.sprite]:
            for item in shown_now.pop(key).items:
                self.removeItem(item)
        for rank, (key, sprite) in enumerate(sprites.items()):
            if (each := shown_now.get(key)) is None:
                each = shown_now[key] = _Shown(sprite, [self._item(mark) for mark in sprite.marks()])
                for item in each.items:
                    if name in _OPACITY:
                        item.setOpacity(_OPACITY[name])
                    self.addItem(item)
            if each.rank != rank:
                each.rank, depth = rank, LAYERS.index(name) + rank / 1e6
                for item in each.items:
                    item.setZValue(depth)

    def _item(self, mark: Mark) -> QGraphicsItem:
        if isinstance(mark, Shape):
            shape = QGraphicsPathItem(mark.path)
            shape.setPen(mark.pen(self._theme))
            shape.setBrush(mark.brush(self._theme))
            return shape
        if isinstance(mark, Text):
            text = QGraphicsSimpleTextItem()
            text.setFont(font(mark.face))
            text.setText(mark.clean)
            text.setBrush(shown(mark.colour, self._theme))
            text.setTransform(mark.transform().translate(0, -metrics(mark.face).ascent()))
            return text
        return _picture_item(mark)


def _picture_item(mark: Picture) -> QGraphicsItem:
    box, image = mark.box, mark.image
    place = QTransform().translate(box.west, box.north).scale(box.width / image.width(), box.height / image.height())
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

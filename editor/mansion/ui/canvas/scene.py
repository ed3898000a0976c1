"""The graphics scene, kept in step with a drawing. It holds only stock items, which paint without Python."""

import math
import time
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field

import numpy as np
from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QBrush, QPen, QPixmap, QTransform
from PySide6.QtWidgets import (
    QGraphicsItem,
    QGraphicsPathItem,
    QGraphicsPixmapItem,
    QGraphicsScene,
    QGraphicsSimpleTextItem,
    QGraphicsView,
)

from mansion.render.fonts import font, metrics
from mansion.render.level import LAYER_ORDER
from mansion.render.marks import Mark, Picture, Shape, Sprite, Sprites, Text
from mansion.render.theme import Theme, themed_colour

LAYERS = (*LAYER_ORDER[:-1], "route_detail", "selection", "handles", "figures", "ghost", "tool")
"""The layers on screen, from the bottom up. Figures lie over the marks of editing, so that their tags can be read."""
_OPACITY = {"ghost": 0.65}
_MOST_AT_ONCE = 100
"""The most changed sprites on which a start is made without waiting for a later turn of the event loop."""
_TURN_SECONDS = 0.02
_MOST_REMOVED = 1500
"""About the most graphics items that are removed in one turn."""
_TURNS_A_PAINT = 12
"""How often a large change is painted while it is being drawn. Painting after each turn would treble its time."""
_PAINT_NOTHING = QGraphicsView.ViewportUpdateMode.NoViewportUpdate
PAINT_CHANGES = QGraphicsView.ViewportUpdateMode.BoundingRectViewportUpdate
"""How a view follows the scene. One box round all the changes is quicker to paint than a box round each."""


@dataclass(eq=False)
class _SpriteItems:
    """A sprite, and the graphics items that show it."""

    layer: str
    sprite: Sprite | None = None
    """What should be shown, which is None once it has left its layer."""
    drawn: Sprite | None = None
    """What the items show."""
    items: list[QGraphicsItem] = field(default_factory=list)
    depth: float | None = None
    """Its place in the stacking order of its layer, between 0 and 1."""

    @property
    def z_value(self) -> float:
        return LAYERS.index(self.layer) + (self.depth or 0)

    def shift_items(self) -> bool:
        """Bring the items up to date by moving them, if the sprite differs only in its place. Says whether it did."""
        new, old = self.sprite, self.drawn
        if not (new and old and new.draw == old.draw and new.inputs == old.inputs):
            return False
        self.drawn = new
        for item in self.items:
            item.setPos(new.at.real, new.at.imag)
        return True


def _fill_depths(depths: list[float | None]) -> list[float]:
    """Increasing depths with each None filled in. Known depths are kept if possible, as a change repaints items."""
    count = len(depths)
    ranks, known = zip((-1, 0), *(each for each in enumerate(depths) if each[1] is not None), (count, 1), strict=True)
    found = np.interp(np.arange(-1, count + 1), ranks, known)
    rising: list[float] = (found if np.diff(found).min() > 1e-9 else np.linspace(0, 1, count + 2))[1:-1].tolist()
    return rising


class Scene(QGraphicsScene):
    """A graphics scene that shows named layers of sprites, and replaces only those that change.

    A large change is drawn over several turns of the event loop, so that the window goes on answering. Until its turn
    comes, each sprite stays as it was.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self._theme: Theme = "paper"
        self._layers: dict[str, Sprites] = {name: {} for name in LAYERS}
        self._shown: dict[str, dict[Hashable, _SpriteItems]] = {name: {} for name in LAYERS}
        self._waiting: dict[_SpriteItems, None] = {}
        """The sprites whose items are out of date, those that have waited longest first."""
        self._unpainted_turns = 0
        self._next_turn = QTimer(self, interval=0)
        self._next_turn.timeout.connect(self._take_turn)
        self._last_turn, self._has_passed = 0.0, False

    @property
    def busy(self) -> bool:
        """Whether part of a large change has yet to be drawn."""
        return self._next_turn.isActive()

    def set_theme(self, theme: Theme) -> None:
        if theme != self._theme:
            self._theme = theme
            everything = [each for layer in self._shown.values() for each in layer.values()]
            for each in everything:
                each.drawn = None
            self._draw_now_or_later(everything)

    def sync(self, layers: Mapping[str, Sprites]) -> None:
        """Bring those layers up to date, redrawing only the sprites that differ."""
        changed: list[_SpriteItems] = []
        for name, sprites in layers.items():
            before, self._layers[name] = self._layers[name], sprites
            if sprites is not before and [*sprites.items()] != [*before.items()]:
                changed += self._sync_layer(name, sprites)
        self._draw_now_or_later(changed)

    def finish(self) -> None:
        """Draw at once whatever is still waiting."""
        self._draw_waiting(math.inf)

    def _sync_layer(self, name: str, sprites: Sprites) -> list[_SpriteItems]:
        """Restack a layer and move its shifted sprites. Returns those that must be redrawn or removed."""
        before = self._shown[name]
        shown = self._shown[name] = {key: before.pop(key) if key in before else _SpriteItems(name) for key in sprites}
        changed = [*before.values()]
        for each in changed:
            each.sprite = None
        depths = _fill_depths([each.depth for each in shown.values()])
        for each, sprite, depth in zip(shown.values(), sprites.values(), depths, strict=True):
            if each.depth != depth:
                each.depth = depth
                for item in each.items:
                    item.setZValue(each.z_value)
            if each.sprite != sprite:
                each.sprite = sprite
                if not each.shift_items():
                    changed.append(each)
        return changed

    def _draw_now_or_later(self, changed: list[_SpriteItems]) -> None:
        self._waiting.update(dict.fromkeys(changed))
        if len(changed) <= _MOST_AT_ONCE:
            self._draw(changed, _TURN_SECONDS)
        if self._waiting and not self.busy:
            self._next_turn.start()
            self._unpainted_turns = 0
            for view in self.views():
                view.setViewportUpdateMode(_PAINT_NOTHING)

    def _take_turn(self) -> None:
        """Draw some waiting sprites, or let input in first if this turn has been spent on painting or other work."""
        self._has_passed = not self._has_passed and time.monotonic() - self._last_turn > _TURN_SECONDS
        if not self._has_passed:
            self._draw_waiting(_TURN_SECONDS)
        self._last_turn = time.monotonic()

    def _draw_waiting(self, seconds: float) -> None:
        """Draw waiting sprites for about that long. The views are painted after the last, and now and then before."""
        self._draw([*self._waiting], seconds)
        self._unpainted_turns += 1
        if not self._waiting:
            self._next_turn.stop()
        elif self._unpainted_turns < _TURNS_A_PAINT:
            return
        self._unpainted_turns = 0
        for view in self.views():
            view.setViewportUpdateMode(_PAINT_NOTHING if self.busy else PAINT_CHANGES)
            view.viewport().update()

    def _draw(self, changed: list[_SpriteItems], seconds: float) -> None:
        """Give new items to as many of those waiting sprites as can be drawn in that time."""
        deadline = time.monotonic() + seconds
        old: list[QGraphicsItem] = []
        new: list[QGraphicsItem] = []
        for each in changed:
            del self._waiting[each]
            if not each.shift_items():
                items = self._items_of(each)
                old += each.items
                new += items
                each.drawn, each.items = each.sprite, items
            if time.monotonic() > deadline or (len(old) > _MOST_REMOVED and seconds < math.inf):
                break
        # Qt sorts all its items again whenever one is added after one was removed.
        for item in old:
            self.removeItem(item)
        for item in new:
            self.addItem(item)

    def _items_of(self, each: _SpriteItems) -> list[QGraphicsItem]:
        if not (sprite := each.sprite):
            return []
        items, z_value = [*map(self._item, sprite.draw(*sprite.inputs))], each.z_value
        for item in items:
            item.setZValue(z_value)
            if sprite.at:
                item.setPos(sprite.at.real, sprite.at.imag)
            if each.layer in _OPACITY:
                item.setOpacity(_OPACITY[each.layer])
        return items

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

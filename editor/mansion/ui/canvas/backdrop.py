"""The part of the plan that stands still while figures move, which a view keeps as a picture."""

from collections.abc import Iterable
from typing import cast

from PySide6.QtCore import QObject, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QRegion, QTransform
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene

from mansion.ui.widgets.exception_guard import guarded

_MOST_STRIPS = 3
"""An exposed region of more rectangles than this is painted as the one box round them."""
_EDGE_PIXELS = 2
"""How far a smoothed edge may reach beyond its item's box."""


class SceneWithBackdrop(QGraphicsScene):
    """A scene whose background is a second scene, the `backdrop`.

    A view that caches its background paints the backdrop's items again only where they change or come into view.
    """

    def __init__(self, parent: QObject | None) -> None:
        super().__init__(parent)
        self.backdrop = QGraphicsScene(self)
        for scene in (self, self.backdrop):
            scene.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        # A scene with no rectangle of its own measures all its items whenever one changes.
        self.backdrop.setSceneRect(0, 0, 1, 1)
        self._is_repaint_due = False

    def repaint_backdrop(self, changed: QRectF) -> None:
        """Have the views paint a part of the backdrop again.

        The backdrop's own `changed` signal will not do, since it names the whole scene whenever an item is removed.
        """
        for view in self.views() if not changed.isNull() else ():
            edge = _EDGE_PIXELS / view.transform().m11()
            view.invalidateScene(changed.adjusted(-edge, -edge, edge, edge), QGraphicsScene.SceneLayer.BackgroundLayer)
            self._is_repaint_due = True

    def repaint_under(self, items: Iterable[QGraphicsItem]) -> None:
        """Have the views paint the place of some of this scene's own items, which are about to move or change.

        Qt does that itself unless the backdrop has just changed. Then it paints first, and forgets where they were.
        """
        for item in items if self._is_repaint_due else ():
            self.update(item.sceneBoundingRect())

    @guarded
    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        self._is_repaint_due = False
        painter.fillRect(rect, self.backgroundBrush())
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        to_pixels = painter.worldTransform()
        to_inches = to_pixels.inverted()[0]
        painter.setWorldTransform(QTransform())
        exposed = (
            painter.clipRegion() if painter.hasClipping() else QRegion(to_pixels.mapRect(QRectF(rect)).toAlignedRect())
        )
        # A slanting pan exposes two thin strips, and the box round them is the whole view.
        strips = cast(Iterable[QRect], exposed) if exposed.rectCount() <= _MOST_STRIPS else [exposed.boundingRect()]
        for strip in strips:
            painter.save()
            painter.setClipRect(strip, Qt.ClipOperation.IntersectClip)
            painter.setWorldTransform(to_pixels)
            near = to_inches.mapRect(QRectF(strip.adjusted(-_EDGE_PIXELS, -_EDGE_PIXELS, _EDGE_PIXELS, _EDGE_PIXELS)))
            self.backdrop.render(painter, near, near)
            painter.restore()
        painter.setWorldTransform(to_pixels)

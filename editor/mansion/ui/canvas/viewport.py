"""A graphics view that pans and zooms."""

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QGuiApplication, QNativeGestureEvent, QPainter, QResizeEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import QGraphicsView

from mansion.geometry.plane import Box
from mansion.model.limits import MAX_COORDINATE
from mansion.render.marks import as_point, as_rect
from mansion.ui.canvas.scrolling import NOTCH, WheelDetector
from mansion.ui.state import preferences
from mansion.ui.widgets.exception_guard import guarded

_MIN_ZOOM, _MAX_ZOOM = 1.0, 400.0
_LARGEST_FIT = 56.0


class Viewport(QGraphicsView):
    """A view of the plan that pans, zooms and converts between pixels and inches. Zoom is in pixels an inch."""

    zoomed = Signal()
    moved = Signal()
    """Another part of the plan is in view."""

    def __init__(self) -> None:
        super().__init__()
        self.setSceneRect(as_rect(Box.about(0, 3 * MAX_COORDINATE)))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.NoAnchor)
        self.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        self.setOptimizationFlag(QGraphicsView.OptimizationFlag.DontSavePainterState)  # stock items set their own
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheBackground)
        self.setFrameShape(QGraphicsView.Shape.NoFrame)
        self.setInteractive(False)
        self.setAcceptDrops(False)
        self._pinch = _PinchFilter(self)
        self._wheel_detector = WheelDetector(QGuiApplication.platformName())
        self._fitted: Box | None = None
        self.setTransform(QTransform.fromScale(32, 32))

    @property
    def zoom(self) -> float:
        return self.transform().m11()

    @property
    def middle(self) -> QPointF:
        return QPointF(self.viewport().width(), self.viewport().height()) / 2

    @property
    def visible_box(self) -> Box:
        return Box.around((self.to_inches(QPointF()), self.to_inches(self.middle * 2)))

    def to_inches(self, pixel: QPointF) -> complex:
        at = self.viewportTransform().inverted()[0].map(pixel)
        return complex(at.x(), at.y())

    def to_pixel(self, at: complex) -> QPointF:
        return self.viewportTransform().map(as_point(at))

    def pan(self, pixels: QPointF) -> None:
        self._fitted = None
        for bar, amount in ((self.horizontalScrollBar(), pixels.x()), (self.verticalScrollBar(), pixels.y())):
            bar.setValue(bar.value() - round(amount))
        if self.devicePixelRatioF() % 1:  # the kept background would slip by the fractions of a pixel
            self.resetCachedContent()
        self.moved.emit()

    def _zoom_about(self, at: complex, pixel: QPointF, zoom: float) -> None:
        zoom = min(max(zoom, _MIN_ZOOM), _MAX_ZOOM)
        self.setTransform(QTransform.fromScale(zoom, zoom))
        self.pan(pixel - self.to_pixel(at))
        self.zoomed.emit()

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        about = self.middle if about is None else about
        self._zoom_about(self.to_inches(about), about, self.zoom * factor)

    def _zoom_to_fit(self, box: Box) -> float:
        return min(self.viewport().width() / box.width, self.viewport().height() / box.height)

    def fit(self, box: Box) -> None:
        """Zoom to show a box, and keep it fitted as the window changes size, until the user pans or zooms."""
        self._zoom_about(box.centre, self.middle, min(self._zoom_to_fit(box), _LARGEST_FIT))
        self._fitted = box

    def reveal(self, box: Box) -> None:
        """Bring a box into view, moving no further and zooming out no more than it must."""
        view, roomy = self.visible_box, box.grown(1)
        if view.holds(box.grown(0.3).corners).all():
            return
        if (zoom := self._zoom_to_fit(roomy)) < self.zoom or not view.meets(roomy):
            self._zoom_about(box.centre, self.middle, min(zoom, self.zoom))
        else:
            across = max(0, view.west - roomy.west) + min(0, view.east - roomy.east)
            down = max(0, view.north - roomy.north) + min(0, view.south - roomy.south)
            self.pan(QPointF(across, down) * self.zoom)

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._fitted:
            self.fit(self._fitted)
        self.moved.emit()

    def _scroll_zooms(self, event: QWheelEvent) -> bool:
        """Whether a scroll zooms rather than pans. Ctrl always zooms; Shift and a sideways scroll pan."""
        is_wheel, angle = self._wheel_detector.is_wheel(event), event.angleDelta()
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            return True
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier or abs(angle.x()) >= abs(angle.y()):
            return False
        mode = preferences.scroll_mode()
        return mode == "zoom" or (mode == "by_device" and is_wheel)

    @guarded
    def wheelEvent(self, event: QWheelEvent) -> None:
        if self._scroll_zooms(event):
            self.zoom_by(1.2 ** (event.angleDelta().y() / NOTCH), event.position())
            return
        pixels = QPointF(event.angleDelta()) / 2 if event.pixelDelta().isNull() else QPointF(event.pixelDelta())
        sideways = event.modifiers() & Qt.KeyboardModifier.ShiftModifier and not pixels.x()
        self.pan(QPointF(pixels.y(), 0) if sideways else pixels)


class _PinchFilter(QObject):
    """Zooms on a trackpad pinch. Overriding the view's own `event` would hold the GIL through each painting."""

    def __init__(self, view: Viewport) -> None:
        super().__init__(view)
        self._view = view
        view.viewport().installEventFilter(self)

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self._zoom(event)
            return True
        return False

    @guarded
    def _zoom(self, event: QNativeGestureEvent) -> None:
        self._view.zoom_by(1 + event.value(), event.position())

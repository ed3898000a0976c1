"""The window that the players look at."""

from PySide6.QtCore import QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
    QScreen,
    QShowEvent,
    QWindow,
)
from PySide6.QtWidgets import QWidget

from mansion.geometry.plane import Box
from mansion.overlays.players_view import PlayersView
from mansion.render.marks import Text, paint
from mansion.render.players import THEME, paint_house, paint_play
from mansion.render.theme import unthemed
from mansion.ui.players.framing import Framing
from mansion.ui.players.ruler import ruler_marks
from mansion.ui.widgets.exception_guard import guarded

BLACKOUT_KEY = "B"
_USUAL_SIZE = QSize(960, 540)


class PlayersWindow(QWidget):
    """Shows a `PlayersView`, a ruler or nothing. It is handed nothing else of the game, and has no controls."""

    blackout_requested = Signal()
    escape_pressed = Signal()
    resized = Signal()
    screen_changed = Signal()
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()  # with a parent it would stay in front of the Owner's window, and be minimised with it
        self.setWindowTitle("Players’ window")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(320, 180)
        self.resize(_USUAL_SIZE)
        self._native: QWindow | None = None
        self.view: PlayersView | None = None
        """What it shows, or None while it is covered."""
        self.framing = Framing(Box(0, 0, 1, 1))
        self.ruler: float | None = None
        """The pixels to an inch of a ruler to show instead, while the screen is being measured."""
        self._house, self._house_key = QPixmap(), tuple[object, ...]()

    @property
    def pixels(self) -> complex:
        """Its width and height."""
        return complex(self.width(), self.height())

    @property
    def frame(self) -> Box:
        """The part of the plan that it shows when it is uncovered, in inches."""
        return self.framing.frame(self.pixels)

    def fill(self, screen: QScreen) -> None:
        """Show it over the whole of a screen, with no pointer."""
        self._move_to(screen, screen.geometry())
        self.setCursor(Qt.CursorShape.BlankCursor)
        self.showFullScreen()

    def show_framed(self, screen: QScreen) -> None:
        """Show it as an ordinary window: where it last was or, if it was filling a screen, in the middle of this."""
        if self.isFullScreen():
            place = QRect(QPoint(), _USUAL_SIZE.boundedTo(screen.availableSize()))
            place.moveCenter(screen.availableGeometry().center())
            self._move_to(screen, place)
        self.unsetCursor()
        self.showNormal()

    def _move_to(self, screen: QScreen, place: QRect) -> None:
        """Put it there with a new native window, since the old one would spring back to its place and scaling."""
        self.hide()
        self.destroy()
        self.setWindowState(Qt.WindowState.WindowNoState)
        self.setScreen(screen)
        self.setGeometry(place)

    @guarded
    def showEvent(self, event: QShowEvent) -> None:
        """Closing destroys the native window, so each new one must be watched."""
        if (native := self.windowHandle()) is not self._native:
            self._native = native
            native.screenChanged.connect(self.screen_changed)

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.black)
            if self.ruler:
                paint(painter, ruler_marks(self.pixels, self.ruler), THEME)
            elif self.view:
                painter.drawPixmap(0, 0, self._house_picture(self.view))
                paint_play(painter, self.view, self.frame, self.pixels)
            else:
                words = Text(self.pixels / 2, "Covered", self.height() / 28, unthemed("#2e323c"), "serif", 0.5)
                paint(painter, [words], THEME)

    def _house_picture(self, view: PlayersView) -> QPixmap:
        """The house and its light, which are slow to paint and stay the same through most phases."""
        ratio = self.devicePixelRatioF()
        if (key := (view.house, view.light, self.frame, self.pixels, ratio)) != self._house_key:
            self._house, self._house_key = QPixmap(self.size() * ratio), key
            self._house.setDevicePixelRatio(ratio)
            with QPainter(self._house) as painter:
                paint_house(painter, view, self.frame, self.pixels)
        return self._house

    @guarded
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == ord(BLACKOUT_KEY) and not event.isAutoRepeat():
            self.blackout_requested.emit()
        elif event.key() == Qt.Key.Key_Escape:
            self.escape_pressed.emit()

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self.resized.emit()

    @guarded
    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

"""The frame on the Owner's canvas round what the players' window shows."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPen
from PySide6.QtWidgets import QGraphicsRectItem, QLabel

from mansion.render.marks import as_rect
from mansion.ui.canvas.canvas import Canvas
from mansion.ui.canvas.sprite_items import LAYERS
from mansion.ui.players.controller import PlayersController
from mansion.ui.players.framing import Framing
from mansion.ui.state.document import Document
from mansion.ui.widgets.exception_guard import guarded

_COLOUR = "#9a4fd6"


class PlayersFrame(QLabel):
    """The tab by which the frame is dragged. It stays in view, and leaves clicks inside the frame to the game.

    The players' picture moves only when the tab is let go, so that it does not swim before them.
    """

    def __init__(self, canvas: Canvas, document: Document, players: PlayersController) -> None:
        super().__init__(canvas, textFormat=Qt.TextFormat.PlainText)
        self._canvas, self._document, self._players = canvas, document, players
        self.setAccessibleName("Players’ frame")
        self.setToolTip("Drag this to move what the players see.")
        self.setStyleSheet(f"QLabel {{ background: {_COLOUR}; color: white; font-weight: bold; padding: 3px 8px }}")
        self.setCursor(Qt.CursorShape.SizeAllCursor)
        self.outline = QGraphicsRectItem()
        self.outline.setZValue(len(LAYERS))
        canvas.scene().addItem(self.outline)
        self._pressed = QPointF()
        self._dragged: Framing | None = None
        for signal in (players.changed, canvas.moved, document.changed):
            signal.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        players, canvas = self._players, self._canvas
        self.setVisible(players.is_open)
        self.outline.setVisible(players.is_open)
        if not players.is_open:
            return
        frame = (self._dragged or players.window.framing).frame(players.window.pixels)
        is_here = players.level == self._document.level
        pen = QPen(QColor(_COLOUR), 2, Qt.PenStyle.SolidLine if is_here else Qt.PenStyle.DashLine)
        pen.setCosmetic(True)
        self.outline.setPen(pen)
        self.outline.setRect(as_rect(frame))
        notes = [] if is_here else [self._document.mansion.level_name(players.level)]
        self.setText(" · ".join(["Players’ view", *notes, *(["covered"] if players.is_covered else [])]))
        self.adjustSize()
        corner, spare = canvas.to_pixel(frame.origin), canvas.viewport().size() - self.size()
        self.move(round(min(max(corner.x(), 0), spare.width())), round(min(max(corner.y(), 0), spare.height())))

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Any other button gives a drag up."""
        self._pressed = event.globalPosition()
        self._dragged = self._players.window.framing if event.buttons() == Qt.MouseButton.LeftButton else None
        self._refresh()

    @guarded
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._dragged:
            moved = (event.globalPosition() - self._pressed) / self._canvas.zoom
            self._dragged = self._players.window.framing.moved(complex(moved.x(), moved.y()))
            self._refresh()

    @guarded
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        dragged, self._dragged = self._dragged, None
        if dragged:
            self._players.set_framing(dragged)

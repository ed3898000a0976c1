"""A small bar that floats on the canvas and asks what should happen next."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QPushButton

from mansion.geometry.plane import Box
from mansion.ui.canvas.viewport import Viewport
from mansion.ui.widgets.basic import button, hbox, label, no_mnemonic, plain_tooltip
from mansion.ui.widgets.exception_guard import guarded

_MARGIN_PIXELS = 10


class Choice(NamedTuple):
    """One button of a `ChoiceBar`."""

    text: str
    run: Callable[[], object]
    tooltip: str = ""
    hover: Callable[[bool], object] | None = None
    """Told when the pointer comes onto the button and when it leaves, so that the choice can be previewed."""


class ChoiceBar(QFrame):
    """A sentence and a few buttons over the plan. It never takes the keyboard, and leaves the canvas in use."""

    def __init__(self, canvas: Viewport) -> None:
        super().__init__(canvas, frameShape=QFrame.Shape.StyledPanel)
        self.setAutoFillBackground(True)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self._canvas = canvas
        self._beside: Box | None = None
        self._is_at_foot = False
        self._choices: dict[QObject, Choice] = {}
        self.words = label("")
        self.words.setWordWrap(False)
        self._row = hbox()
        self._parts = hbox(self.words, self._row)
        self._parts.setContentsMargins(10, 6, 6, 6)
        self.setLayout(self._parts)
        self.hide()
        canvas.moved.connect(self._place)

    def show_choices(
        self, text: str, choices: Iterable[Choice], beside: Box | None = None, *, at_foot: bool = False
    ) -> None:
        """Show the bar just below a box on the plan, or else at the top or the foot of the canvas."""
        for old in self.findChildren(QPushButton):
            self._row.removeWidget(old)
            old.hide()
            old.deleteLater()
        self._choices, self._beside, self._is_at_foot = {}, beside, at_foot
        self.words.setText(text)
        for choice in choices:
            made = button(no_mnemonic(choice.text), choice.run)
            made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            made.setToolTip(choice.tooltip and plain_tooltip(choice.tooltip))
            made.installEventFilter(self)
            self._row.addWidget(made)
            made.show()
            self._choices[made] = choice
        self._place()
        self.show()

    def uncover(self, box: Box) -> None:
        """Pan a box of the plan out from under the bar at the top of the canvas, zooming out if it would not fit.

        A view that shows only part of the box is the user's own choice, and is left alone.
        """
        canvas = self._canvas
        top, bottom = self.geometry().bottom() + _MARGIN_PIXELS, canvas.height() - _MARGIN_PIXELS
        north = complex(box.centre.real, box.north)
        if canvas.to_pixel(north).y() >= top or bottom <= top or not canvas.visible_box.holds(box.corners).all():
            return
        canvas.zoom_by(min(1, (bottom - top) / (box.height * canvas.zoom)), canvas.to_pixel(north))
        canvas.pan(QPointF(0, top - canvas.to_pixel(north).y()))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Enter, QEvent.Type.Leave):
            self._note_hover(watched, event.type() == QEvent.Type.Enter)
        return False

    @guarded
    def _note_hover(self, watched: QObject, is_on: bool) -> None:
        if (choice := self._choices.get(watched)) and choice.hover:
            choice.hover(is_on)

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A press that misses the buttons must not reach the plan beneath."""
        event.accept()

    def _place(self) -> None:
        canvas, beside = self._canvas, self._beside
        self._parts.setDirection(QBoxLayout.Direction.LeftToRight)
        if self._parts.sizeHint().width() > canvas.width() - 2 * _MARGIN_PIXELS:
            # The buttons go above the words, where they hold still however many lines there are.
            self._parts.setDirection(QBoxLayout.Direction.BottomToTop)
        self._parts.activate()
        self.adjustSize()
        middle, top = canvas.width() / 2, float(canvas.height() if self._is_at_foot else 0)
        if beside:
            below = canvas.to_pixel(complex(beside.centre.real, beside.south))
            middle, top = below.x(), below.y() + _MARGIN_PIXELS
        left = min(middle - self.width() / 2, canvas.width() - self.width() - _MARGIN_PIXELS)
        top = min(top, canvas.height() - self.height() - _MARGIN_PIXELS)
        self.move(round(max(left, _MARGIN_PIXELS)), round(max(top, _MARGIN_PIXELS)))

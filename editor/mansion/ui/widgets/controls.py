"""Controls that hold one value. Each has `show_value`, where `...` means mixed or none, and says what is `entered`."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QPlainTextEdit, QSpinBox, QWidget

from mansion.model.limits import MAX_NOTE
from mansion.ui.widgets.exception_guard import guarded
from mansion.ui.widgets.number_parsing import parse_number
from mansion.words import number

_MIXED = "Mixed"
_PAUSE_MS = 1000


class _UndoShortcutFilter(QObject):
    """A field that holds no unfinished typing leaves Undo and Redo to the window."""

    def __init__(self, control: QWidget, line: QLineEdit) -> None:
        super().__init__(control)
        self._line = line
        control.installEventFilter(self)

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent) or self._line.isModified():
            return False
        return event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)


class DropDown(QComboBox):
    """A drop-down list of values, which `options` maps to their texts."""

    entered = Signal(object)

    def __init__(self, name: str, options: Mapping[Any, str], run: Callable[[Any], object] | None = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaxVisibleItems(20)
        self.set_options(options)
        self.activated.connect(lambda index: self.entered.emit(self._values[index]))
        if run:
            self.entered.connect(run)

    def set_options(self, options: Mapping[Any, str]) -> None:
        self._values = [*options]
        self.clear()
        self.addItems([*options.values()])

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()]

    def show_value(self, value: Any) -> None:
        self.setCurrentIndex(self._values.index(value) if value in self._values else -1)

    @guarded
    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling a panel must not change what it passes over."""
        event.ignore()


class CheckBox(QCheckBox):
    """A check box, which shows its name only if it is `labelled`."""

    entered = Signal(object)

    def __init__(self, name: str, *, labelled: bool = False) -> None:
        super().__init__(name if labelled else "")
        self.setAccessibleName(name)
        self.clicked.connect(lambda: self.entered.emit(self.isChecked()))

    def show_value(self, value: Any) -> None:
        if value is ...:
            self.setCheckState(Qt.CheckState.PartiallyChecked)
        elif self.isTristate() or self.isChecked() != value:
            self.setCheckState(Qt.CheckState.Checked if value else Qt.CheckState.Unchecked)
            self.setTristate(False)


class IntegerField(QSpinBox):
    """A spin box for a whole number."""

    entered = Signal(object)

    def __init__(self, name: str, *, least: int = 0, most: int, step: int = 1) -> None:
        super().__init__(minimum=least, maximum=most, singleStep=step)
        self.setAccessibleName(name)
        self.setKeyboardTracking(False)
        self._is_mixed = self._was_typed_in = False
        self.lineEdit().textEdited.connect(self._note_typing)
        self.editingFinished.connect(self._finish)
        self._filter = _UndoShortcutFilter(self, self.lineEdit())
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.valueChanged.connect(lambda value: self.entered.emit(value))

    def show_value(self, value: Any) -> None:
        self._is_mixed = value is ...
        with QSignalBlocker(self):
            if value is ...:
                self.clear()
            elif value != self.value() or not self.text():
                self.setValue(value)

    def revert(self) -> None:
        self.lineEdit().setText("" if self._is_mixed else str(self.value()))
        self._was_typed_in = False

    def _note_typing(self) -> None:
        self._was_typed_in = True

    def _finish(self) -> None:
        self.lineEdit().setModified(False)
        if self._is_mixed and self._was_typed_in:  # the number may be the one that it held unseen
            self.entered.emit(self.value())
        self._was_typed_in = False

    @guarded
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class TextField(QLineEdit):
    """A line of text, which is reported when the user has changed it and moves on."""

    entered = Signal(object)

    def __init__(self, name: str, *, blank: str = "") -> None:
        """`blank` says what no text means."""
        super().__init__(placeholderText=blank)
        self.setAccessibleName(name)
        self._blank, self._shown = blank, ""
        self._filter = _UndoShortcutFilter(self, self)
        self.editingFinished.connect(self._finish)

    def show_value(self, value: Any) -> None:
        self.setPlaceholderText(_MIXED if value is ... else self._blank)
        text = "" if value is None or value is ... else self._format(value)
        if text != self._shown or not self.isModified():
            self._shown = text
            self.revert()

    def revert(self) -> None:
        self.setModified(False)
        if self.text() != self._shown:
            self.setText(self._shown)
            self.setCursorPosition(0)

    def _format(self, value: Any) -> str:
        return str(value)

    def _enter(self, text: str) -> None:
        self.entered.emit(text)

    def _finish(self) -> None:
        if (typed := self.text()) != self._shown:
            self.revert()  # it stays so, unless the edit is accepted
            self._enter(typed)


class NumberField(TextField):
    """A field for a number. Other text keeps the old value, except that if `blank` is given, no text means None."""

    rejected = Signal(str)

    def __init__(self, name: str, *, blank: str = "", money: bool = False) -> None:
        super().__init__(name, blank=blank)
        self._money = money

    def _format(self, value: Any) -> str:
        return number(value, 3)

    def _enter(self, text: str) -> None:
        value = parse_number(text, money=self._money)
        if value is not None or (self._blank and not text.strip()):
            self.entered.emit(value)
        else:
            self.rejected.emit(f"“{text}” is not a number, so {self.accessibleName()} is as it was.")


class TextArea(QPlainTextEdit):
    """A box of several lines, reported at each pause in the typing too, so that a crash cannot take a long note."""

    entered = Signal(object)

    def __init__(self, name: str) -> None:
        super().__init__(tabChangesFocus=True)
        self.setAccessibleName(name)
        self.setFixedHeight(90)
        self._pause = QTimer(self, interval=_PAUSE_MS, singleShot=True)
        self._pause.timeout.connect(self._finish)
        self.textChanged.connect(self._pause.start)

    def show_value(self, value: Any) -> None:
        if not self.document().isModified() and (text := "" if value is ... else value) != self.toPlainText():
            self.setPlainText(text)

    @guarded
    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._finish()

    def _finish(self) -> None:
        if self.document().isModified():
            self.document().setModified(False)
            self.entered.emit(self.toPlainText()[:MAX_NOTE])


Control = DropDown | CheckBox | IntegerField | TextField | TextArea

"""The canvas widget, which turns mouse and keyboard events into calls on the current tool."""

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication

from mansion.edit.snapping import Snap
from mansion.geometry.plane import Box
from mansion.model.extent import extent
from mansion.render.tracing import tracing_box
from mansion.ui.canvas.viewport import Viewport
from mansion.ui.commands import selection_commands
from mansion.ui.state.workspace import Workspace
from mansion.ui.tools.select import SelectTool
from mansion.ui.tools.tool import Gesture, Pointer, Tool
from mansion.ui.tools.waypoints import WaypointTool
from mansion.ui.widgets.exception_guard import guarded

_Key, _Button, _Modifier = Qt.Key, Qt.MouseButton, Qt.KeyboardModifier
_ARROWS: dict[int, complex] = {_Key.Key_Left: -1, _Key.Key_Right: 1, _Key.Key_Up: -1j, _Key.Key_Down: 1j}
_DRAG_PIXELS = 4
_EMPTY_VIEW = Box(-3, -3, 21, 15)


class Canvas(Viewport):
    """The view of the plan. It holds the current tool and gesture, and hands them the pointer in inches."""

    tool_changed = Signal()
    tool_updated = Signal()
    """The current tool's marks, cursor or hint may have changed."""
    menu_requested = Signal(QPoint, object)
    """Asks for the context menu at a screen position. The second value is the `Pointer`, or None if a key asked."""

    def __init__(self, workspace: Workspace, usual_tool: Tool | None = None) -> None:
        """`usual_tool` is in hand whenever no other is. By default it is the select tool."""
        super().__init__()
        self.setAccessibleName("Canvas")
        self.viewport().setMouseTracking(True)
        self._workspace = workspace
        self._usual_tool = usual_tool
        self.tool: Tool = usual_tool or SelectTool(workspace)
        self.gesture: Gesture | None = None
        self.pointer: Pointer | None = None
        self._pressed = QPointF()
        self._dragged = False
        self._pan_from: QPointF | None = None
        self._space_held = False
        self._moved_by_keys = False
        self._arrow_turn = QTimer(self, interval=0, singleShot=True)
        """Active from an arrow key's work until the next turn of the event loop."""
        workspace.tool_requested.connect(self.set_tool)
        workspace.reveal_requested.connect(self.reveal)
        workspace.document.opened.connect(self.fit_all)
        workspace.document.changed.connect(self._keep_to_one_level)
        self._level = 0

    @property
    def _has_usual_tool(self) -> bool:
        return self.tool is self._usual_tool or isinstance(self.tool, SelectTool)

    def _keep_to_one_level(self) -> None:
        """Cancel unfinished input when the level changes. Only a route's waypoints may go on to another level."""
        before, self._level = self._level, self._workspace.document.level
        if before != self._level:
            if self.gesture:
                self.cancel_input()
            elif not isinstance(self.tool, WaypointTool):
                self.tool.cancel()
            self._workspace.analysis.point_at(self.pointer.at if self.pointer else None)

    def set_tool(self, tool: Tool | None) -> None:
        """Cancel any unfinished input and switch to a tool. None means the usual tool."""
        self.cancel_input()
        self._workspace.hover(())
        if tool or not self._has_usual_tool:
            self.tool = tool or self._usual_tool or SelectTool(self._workspace)
            self.tool_changed.emit()
        if tool:
            self.setFocus()
        self.tool_updated.emit()

    def fit_all(self) -> None:
        mansion = self._workspace.document.mansion
        boxes = [extent(mansion), *(tracing_box(info.tracing) for info in mansion.levels if info.tracing)]
        corners = [at for box in boxes if box for at in box.corners]
        self.fit(Box.around(corners).grown(1.5) if corners else _EMPTY_VIEW)

    def cancel_input(self) -> bool:
        """Give up the gesture, sketch or preview that is under way. Says whether there was one."""
        dragging, self.gesture = self.gesture is not None, None
        sketching, previewing = self.tool.cancel(), self._workspace.document.is_previewing
        self._workspace.document.cancel_preview()
        self.tool_updated.emit()
        return dragging or sketching or previewing

    def remove_last_point(self) -> bool:
        """Take back the last point of a sketch. Says whether there was one."""
        return not self.gesture and self.tool.remove_last_point()

    def escape(self) -> None:
        """Cancel unfinished input if there is any. Otherwise go back to the select tool, or clear its selection."""
        if not self.cancel_input():
            if self._has_usual_tool:
                self._workspace.document.select(())
            self.set_tool(None)

    def _update_pointer(self, at: complex, modifiers: Qt.KeyboardModifier) -> Pointer:
        free = modifiers & (_Modifier.ControlModifier | _Modifier.AltModifier)
        snap = Snap(0) if free else self._workspace.view.state.snap
        self.pointer = Pointer(at, snap, 1 / self.zoom, bool(modifiers & _Modifier.ShiftModifier), self.visible_box)
        return self.pointer

    def _pointer_of(self, event: QMouseEvent) -> Pointer:
        return self._update_pointer(self.to_inches(event.position()), event.modifiers())

    def _press(self, pointer: Pointer) -> None:
        if self._has_usual_tool:
            self._workspace.document.cancel_preview()  # a panel's preview
        self.gesture, self._dragged = self.tool.press(pointer), False

    def _release(self, pointer: Pointer) -> None:
        gesture, self.gesture = self.gesture, None
        if gesture and self._dragged:
            gesture.finish(pointer)
        elif gesture:
            gesture.click(pointer)

    def _follow(self, pointer: Pointer) -> None:
        if not self.gesture:
            self.tool.hover(pointer)
        elif self._dragged:
            self.gesture.move(pointer)
        self._workspace.analysis.point_at(pointer.at)
        self.tool_updated.emit()

    def follow_palette_drag(self, event: QMouseEvent, *, drop: bool) -> None:
        """Follow a drag that began on another widget. A drop is a click."""
        pixel = self.viewport().mapFromGlobal(event.globalPosition())
        if self.viewport().rect().contains(pixel.toPoint()):
            self._follow(pointer := self._update_pointer(self.to_inches(pixel), event.modifiers()))
            if drop:
                self._press(pointer)
                self._release(pointer)
                self.tool_updated.emit()

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.gesture or (self._pan_from is not None and event.buttons() != event.button()):
            self.cancel_input()
            return
        self._pressed, self._dragged = event.position(), False
        if event.button() != _Button.LeftButton or self._space_held:
            self._pan_from = event.position()
        else:
            self._press(self._pointer_of(event))
        self.tool_updated.emit()

    @guarded
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        pointer = self._pointer_of(event)
        if event.button() == _Button.LeftButton and not self.gesture:
            self.tool.double_click(pointer)
            self.tool_updated.emit()
        else:
            self.mousePressEvent(event)

    @guarded
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._moved_by_keys = False
        self._dragged |= (event.position() - self._pressed).manhattanLength() > _DRAG_PIXELS
        if self._pan_from is None:
            self._follow(self._pointer_of(event))
        elif self._dragged:
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            self.pan(event.position() - self._pan_from)
            self._pan_from = event.position()

    @guarded
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pointer = self._pointer_of(event)
        panned, self._pan_from = self._pan_from is not None, None
        if not panned:
            self._release(pointer)
        elif event.button() == _Button.RightButton and not self._dragged:
            if self._has_usual_tool:
                self.menu_requested.emit(event.globalPosition().toPoint(), pointer)
            elif not self.tool.accept():
                self.set_tool(None)
        self.tool_updated.emit()

    @guarded
    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        """The mouse opens the menu on release, because a drag with the same button pans."""
        if event.reason() == QContextMenuEvent.Reason.Keyboard and not self.gesture:
            self.menu_requested.emit(event.globalPos(), None)

    @guarded
    def leaveEvent(self, event: QEvent) -> None:
        if not (self.gesture or QApplication.activePopupWidget()):  # a menu's Paste goes where the menu was opened
            self.pointer = None
            self._workspace.hover(())
            self._workspace.analysis.point_at(None)
            self.tool_updated.emit()

    @guarded
    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._space_held = False

    @guarded
    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, here = event.key(), self.pointer.at if self.pointer else self.to_inches(self.middle)
        if key == _Key.Key_Space:
            self._space_held = True
        elif self.gesture:
            self._follow(self._update_pointer(here, event.modifiers()))
        elif key in _ARROWS:
            # Repeats that piled up during a slow nudge are dropped, or the selection would run on after the release.
            if not (event.isAutoRepeat() and self._arrow_turn.isActive()):
                self._arrow(_ARROWS[key], self._update_pointer(here, event.modifiers()))
                self._arrow_turn.start()
        elif key in (_Key.Key_Return, _Key.Key_Enter):
            # Enter clicks where the arrow keys have led. Otherwise it ends a sketch, if there is one.
            if self._moved_by_keys or not self.tool.accept():
                self._press(pointer := self._update_pointer(here, event.modifiers()))
                self._release(pointer)
            self._moved_by_keys = False
            self.tool_updated.emit()
        else:
            event.ignore()

    @guarded
    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == _Key.Key_Space and not event.isAutoRepeat():
            self._space_held = False

    def _arrow(self, way: complex, pointer: Pointer) -> None:
        """Arrows nudge the selection, pan if there is none, and steer the pointer of a tool that places things."""
        step = way * (pointer.snap.step or 0.05) * (4 if pointer.shift else 1)
        if not self._has_usual_tool:
            self._moved_by_keys = True
            at = pointer.snap.point(pointer.at + step)
            self.reveal(Box.about(at, 0.5))
            self.pointer = pointer._replace(at=at)
            self._follow(self.pointer)
        elif self._workspace.document.selection:
            self._workspace.document.cancel_preview()
            selection_commands.nudge(self._workspace, step)
        else:
            self.pan(QPointF(way.real, way.imag) * -60)

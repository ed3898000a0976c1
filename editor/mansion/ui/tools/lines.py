"""The tape measure and the knife, which take a line between two points, and those that place a tracing picture."""

from dataclasses import replace

from PySide6.QtCore import Qt

from mansion.edit import levels, reshaping
from mansion.edit.tracing import turn_tracing
from mansion.geometry.plane import bearing, pair, point
from mansion.model.mansion import Mansion
from mansion.model.rules import PHASES_PER_TURN, RULEBOOK
from mansion.plan.plan import Plan
from mansion.render.marks import Mark
from mansion.render.tracing import tracing_box
from mansion.ui.canvas.highlights import dots, guide_line, length_text, pointer_tag, text_tag
from mansion.ui.dialogs.messages import ask_text
from mansion.ui.tools.tool import Drag, Gesture, Pointer, Tool
from mansion.ui.widgets.number_parsing import parse_number
from mansion.words import counted, number


class LineTool(Tool):
    """The base of the tools that take a straight line, from one drag or two clicks."""

    start: complex | None = None
    end: complex | None = None

    def snapped_point(self, pointer: Pointer) -> complex:
        return pointer.snap.corner(pointer.at, self.layout)

    def line_drawn(self, start: complex, end: complex) -> None:
        """Act on the finished line."""

    def caption(self, length: float) -> str:
        return length_text(length)

    def press(self, pointer: Pointer) -> Gesture | None:
        if self.start is None or self.end is not None:
            self.start, self.end = self.snapped_point(pointer), None
        return _LineGesture(self)

    def end_at(self, pointer: Pointer) -> None:
        if self.start is not None and (end := self.snapped_point(pointer)) != self.start:
            self.end = end
            self.line_drawn(self.start, end)

    def cancel(self) -> bool:
        begun, self.start, self.end = self.start is not None, None, None
        return begun

    def marks(self, pointer: Pointer | None, pixel: float) -> list[Mark]:
        end = self.snapped_point(pointer) if pointer and self.end is None else self.end
        if self.start is None or end is None:
            return []
        words = text_tag((self.start + end) / 2 - 18j * pixel, self.caption(abs(end - self.start)), pixel)
        return [guide_line((self.start, end), pixel), dots((self.start, end), pixel), *words]


class _LineGesture(Gesture):
    """A press of a line tool, which ends the line where the button is released."""

    def __init__(self, tool: LineTool) -> None:
        self._tool = tool
        self._pointer: Pointer | None = None

    def move(self, pointer: Pointer) -> None:
        self._pointer = pointer

    def finish(self, pointer: Pointer) -> None:
        self._tool.end_at(pointer)

    click = finish

    def marks(self, pixel: float) -> list[Mark]:
        return self._tool.marks(self._pointer, pixel)


class TapeTool(LineTool):
    """The tool that measures a line, in inches and in the thief's turns."""

    key = "measure"
    hint = "Drag, or click two points, to measure. Turns are at the thief’s Speed, set in the Overlay panel."

    def caption(self, length: float) -> str:
        speed = self.workspace.view.state.conditions.speed
        turns = length / RULEBOOK.stride(speed) / PHASES_PER_TURN
        return f"{length_text(length)} · {counted(turns, 'turn')} at Speed {speed}"


class SplitTool(LineTool):
    """The tool that splits a room along a line."""

    key = "split"
    hint = "Drag a line across a room to split it in two."

    def line_drawn(self, start: complex, end: complex) -> None:
        self.cancel()
        if room := self.layout.room_at((start + end) / 2):
            self.document.apply("Split room", lambda mansion: reshaping.split_room(mansion, room, start, end))
        else:
            self.workspace.message_posted.emit("The middle of the line must be in the room to split.")


class ScalePictureTool(LineTool):
    """The tool that scales the tracing picture by a line of known length."""

    key = "scale_picture"
    hint = "Click two points on the picture whose distance you know, such as the ends of a wall."

    def snapped_point(self, pointer: Pointer) -> complex:
        return pointer.at

    def line_drawn(self, start: complex, end: complex) -> None:
        level = self.document.level
        text = ask_text(self.workspace.window, "Scale the picture", "How many table inches apart are they?")
        length, tracing = parse_number(text or ""), self.plan.mansion.level_info(level).tracing
        self.cancel()
        if text is not None and not (length and length > 0):
            self.workspace.message_posted.emit(f"“{text}” is not a length, so the picture is as it was.")
        elif length and tracing:
            factor = length / abs(end - start)
            # The first point lands on the grid, so that the walls that are traced do too.
            at = self.workspace.view.state.snap.point(start) + (point(tracing.at) - start) * factor

            def edit(mansion: Mansion) -> Mansion:
                scaled = replace(tracing, at=pair(at), width=round(tracing.width * factor, 6))
                return levels.set_level_info(mansion, level, tracing=scaled)

            self.document.apply("Scale picture", edit)
            self.workspace.tool_requested.emit(None)


class MovePictureTool(Tool):
    """The tool that drags the tracing picture into place."""

    key = "move_picture"
    cursor = Qt.CursorShape.SizeAllCursor
    hint = "Drag the picture into place. Esc when you are done."

    def press(self, pointer: Pointer) -> Gesture | None:
        level = self.document.level
        if not (tracing := self.plan.mansion.level_info(level).tracing):
            return None

        def edit(mansion: Mansion, now: Pointer) -> Mansion:
            at = point(tracing.at) + now.snap.point(now.at - pointer.at)
            return levels.set_level_info(mansion, level, tracing=replace(tracing, at=pair(at)))

        return Drag(self.workspace, "Move picture", edit)


class TurnPictureTool(Tool):
    """The tool that turns the tracing picture about its middle, by dragging."""

    key = "turn_picture"
    cursor = Qt.CursorShape.OpenHandCursor
    hint = "Drag round the picture’s middle to turn it. Hold Shift for steps of 15°. Esc when you are done."

    def press(self, pointer: Pointer) -> Gesture | None:
        level = self.document.level
        if not (tracing := self.plan.mansion.level_info(level).tracing):
            return None
        middle = tracing_box(tracing).centre

        def angle_at(now: Pointer) -> float:
            # A scan is often askew by a degree or less, so the usual steps would be too coarse.
            step = 15 if now.shift else 0.1
            angle = tracing.angle + bearing(now.at - middle) - bearing(pointer.at - middle)
            return round(angle / step) * step % 360

        def edit(mansion: Mansion, now: Pointer) -> Mansion:
            return turn_tracing(mansion, level, angle_at(now), middle)

        def annotate(_: Plan, now: Pointer) -> list[Mark]:
            tag = pointer_tag(now.at, now.view, f"{number(angle_at(now), 1)}°", now.pixel)
            return [guide_line((middle, now.at), now.pixel), dots((middle,), now.pixel), *tag]

        return Drag(self.workspace, "Turn picture", edit, annotate=annotate)

    def marks(self, pointer: Pointer | None, pixel: float) -> list[Mark]:
        tracing = self.plan.mansion.level_info(self.document.level).tracing
        return [dots((tracing_box(tracing).centre,), pixel)] if tracing else []

"""The base classes of the tools and their gestures."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from mansion.edit.snapping import Snap
from mansion.geometry.plane import TOLERANCE, Box
from mansion.model.mansion import Mansion
from mansion.plan.layout import Layout
from mansion.plan.plan import Plan, plan_of
from mansion.render.marks import Mark, Sprite
from mansion.ui.state.workspace import Workspace

_REACH_PIXELS = 7
_OFF_WALL = 0.25


class Pointer(NamedTuple):
    """Where the pointer is on the plan, in inches, with the snapping in force and whether Shift is held."""

    at: complex
    snap: Snap
    pixel: float
    """One pixel of the screen, in inches."""
    shift: bool
    view: Box
    """The part of the plan that the canvas shows."""

    @property
    def reach(self) -> float:
        """How near a thing must be for the pointer to hit it, in inches."""
        return _REACH_PIXELS * self.pixel

    def spot(self, layout: Layout) -> complex:
        """The snapped point, but never on a wall, where a light could end up shining into the wrong room."""
        snapped = self.snap.point(self.at)
        if not (self.snap.step and layout.nearest_wall(snapped, TOLERANCE)):
            return snapped
        around = (snapped + complex(x, y) * _OFF_WALL for x in (0, -1, 1) for y in (0, -1, 1))
        room = layout.room_at(self.at)
        free = (at for at in around if not layout.nearest_wall(at, TOLERANCE) and layout.room_at(at) == room)
        return min(free, key=lambda at: abs(at - snapped) + abs(at - self.at) / 10, default=self.at)


DragEdit = Callable[[Mansion, Pointer], Mansion]
"""Makes the edited mansion from the one at the start of a drag, and from where the pointer is."""


class Gesture:
    """One press of the button. It ends in `finish` after a drag, and in `click` without one."""

    def move(self, pointer: Pointer) -> None:
        """Follow the pointer while the button is held."""

    def finish(self, pointer: Pointer) -> None:
        """End the gesture, when the button is released after a drag."""

    def click(self, pointer: Pointer) -> None:
        """End the gesture, when the button is released where it was pressed."""

    def marks(self, pixel: float) -> list[Mark]:
        return []


class Drag(Gesture):
    """Previews an edit of the mansion as it was at the press, so errors do not add up, and makes one undo step."""

    def __init__(
        self,
        workspace: Workspace,
        label: str,
        edit: DragEdit,
        *,
        clicked: Callable[[Pointer], object] | None = None,
        finished: Callable[[], object] | None = None,
        annotate: Callable[[Plan, Pointer], list[Mark]] | None = None,
    ) -> None:
        self._document, self._label, self._edit = workspace.document, label, edit
        self._clicked, self._finished, self._annotate = clicked, finished, annotate
        self._pointer: Pointer | None = None

    @staticmethod
    def placing(
        workspace: Workspace, label: str, edit: DragEdit, press: Pointer, finished: Callable[[], object]
    ) -> "Drag":
        """A drag that previews its edit from the press on, and commits it after a plain click too."""
        drag: Drag = Drag(workspace, label, edit, clicked=lambda pointer: drag.finish(pointer), finished=finished)
        drag.move(press)
        return drag

    def move(self, pointer: Pointer) -> None:
        self._pointer = pointer
        self._document.preview(lambda mansion: self._edit(mansion, pointer))

    def finish(self, pointer: Pointer) -> None:
        self.move(pointer)
        self._document.commit(self._label)
        if self._finished:
            self._finished()

    def click(self, pointer: Pointer) -> None:
        if self._clicked:
            self._clicked(pointer)

    def marks(self, pixel: float) -> list[Mark]:
        return self._annotate(self._document.plan, self._pointer) if self._annotate and self._pointer else []


class Tool:
    """The base of the tools, which say what the pointer does on the canvas."""

    key = ""
    """Which palette entry or action shows as pressed."""
    cursor = Qt.CursorShape.CrossCursor
    holds_names_still = True
    """Whether rooms' names stay put during the tool's previews, so that they do not hop about as the pointer moves."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.document = workspace.document

    @property
    def plan(self) -> Plan:
        """The mansion without any preview."""
        return plan_of(self.document.committed)

    @property
    def layout(self) -> Layout:
        return self.plan.layout(self.document.level)

    @property
    def hint(self) -> str:
        """The status line's sentence on what to do next."""
        raise NotImplementedError

    def press(self, pointer: Pointer) -> Gesture | None:
        """Handle a press of the left button, and return the gesture that follows it until release, if any."""
        raise NotImplementedError

    def hover(self, pointer: Pointer) -> None:
        """Follow the pointer while no button is held."""

    def double_click(self, pointer: Pointer) -> None:
        """Handle the second click of two. The first has already been pressed and released."""

    def accept(self) -> bool:
        """Finish the sketch that is under way, and say whether there was one."""
        return False

    def remove_last_point(self) -> bool:
        """Take back the last point of the sketch that is under way, and say whether there was one."""
        return False

    def cancel(self) -> bool:
        """Forget the sketch that is under way, and say whether there was one."""
        return False

    def preview_sprite(self, pointer: Pointer) -> Sprite | None:
        """A picture of what a click would place, which is shown faintly."""
        return None

    def handle_marks(self, pixel: float) -> list[Mark]:
        """The handles that can be dragged, which are drawn under the figures. `pixel` is one screen pixel in inches."""
        return []

    def marks(self, pointer: Pointer | None, pixel: float) -> list[Mark]:
        """The guides and tags to draw over the plan. `pixel` is one screen pixel in inches."""
        return []

    def options(self) -> list[QWidget]:
        """The controls to show above the canvas."""
        return []

"""The tool that inserts space along a line, or takes it out."""

from functools import partial

from PySide6.QtWidgets import QWidget

from mansion.edit.inserting_space import Strip, crushed_rooms, insert_space
from mansion.geometry.plane import TOLERANCE, Box, dot
from mansion.model.extent import extent
from mansion.model.mansion import Mansion
from mansion.plan.plan import Plan
from mansion.render import paths
from mansion.render.marks import Mark, Shape
from mansion.render.theme import ACCENT, DANGER, faded
from mansion.ui.canvas.highlights import dots, length_text, pointer_tag
from mansion.ui.state.workspace import Workspace
from mansion.ui.tools.tool import Drag, Gesture, Pointer, Tool
from mansion.ui.widgets.controls import DropDown
from mansion.words import listed

_LINE_INCHES = 1000
"""The line is drawn this far each way, which is past the edge of any view."""


class InsertSpaceTool(Tool):
    """A drag opens a strip square to itself, and pushes ahead of it all that lies beyond the press."""

    key = "insert_space"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.takes_out = False
        self.on_all_levels = True

    @property
    def hint(self) -> str:
        if self.takes_out:
            return "Drag across the strip to take out. What lies beyond it closes up."
        return (
            "Drag from where the space should open, the way that the rest should move. With Shift, it takes space out."
        )

    def options(self) -> list[QWidget]:
        mode = DropDown("Space", {False: "Insert space", True: "Take space out"}, partial(self._set, "takes_out"))
        levels = DropDown(
            "Levels to change", {True: "On all levels", False: "On this level"}, partial(self._set, "on_all_levels")
        )
        mode.show_value(self.takes_out)
        levels.show_value(self.on_all_levels)
        return [mode, levels]

    def _set(self, option: str, value: bool) -> None:
        setattr(self, option, value)
        self.workspace.tool_requested.emit(self)

    def _strip(self, press: Pointer, pointer: Pointer) -> Strip:
        """The strip runs square to the page, or along a slanted wall at the press, whichever suits the drag."""
        start, pull = press.snap.corner(press.at, self.layout), pointer.at - press.at
        axes = [1, 1j]
        if wall := self.layout.nearest_wall(start, TOLERANCE):
            axes.append(wall.along * 1j)
        normal = max((axis * sign for axis in axes for sign in (1, -1)), key=lambda way: round(dot(pull, way), 6))
        inches = pointer.snap.length(dot(pull, normal))
        return Strip(start, normal, -inches if self.takes_out != pointer.shift else inches)

    def press(self, pointer: Pointer) -> Gesture | None:
        before = self.plan
        levels = before.levels if self.on_all_levels else [self.document.level]
        footprint_before = (extent(before.mansion, ["rooms"]) or Box.about(0, 0)).corners

        def edit(mansion: Mansion, now: Pointer) -> Mansion:
            strip = self._strip(pointer, now)
            return insert_space(mansion, strip, levels) if strip.inches else mansion

        def annotate(_: Plan, now: Pointer) -> list[Mark]:
            strip = self._strip(pointer, now)
            words = f"{'Take out' if strip.inches < 0 else 'Insert'} {length_text(abs(strip.inches))}"
            return [_band(strip, now.pixel), *pointer_tag(now.at, now.view, words, now.pixel)]

        label = "Take space out" if self.takes_out != pointer.shift else "Insert space"

        def finished() -> None:
            crushed = [*map(before.name_of, crushed_rooms(before.mansion, self.document.committed))]
            remark = f"Less than half is left of {listed(crushed)}." if crushed else ""
            self.workspace.report_losses(before.mansion, remark)
            # A house that was wholly in view stays so.
            if (box := extent(self.document.committed, ["rooms"])) and pointer.view.holds(footprint_before).all():
                self.workspace.reveal_requested.emit(box)

        return Drag(self.workspace, label, edit, finished=finished, annotate=annotate)

    def marks(self, pointer: Pointer | None, pixel: float) -> list[Mark]:
        if not pointer:
            return []
        at = pointer.snap.corner(pointer.at, self.layout)
        lines = paths.polylines((at - way * _LINE_INCHES, at + way * _LINE_INCHES) for way in (1, 1j))
        return [Shape(lines, None, faded(ACCENT, 0.6), 1.5 * pixel), dots([at], pixel)]


def _band(strip: Strip, pixel: float) -> Shape:
    """The space that is inserted, or the seam at which it is taken out."""
    along, across = strip.normal * 1j * _LINE_INCHES, strip.normal * max(strip.inches, 0)
    corners = (strip.through + step for step in (-along, along, along + across, -along + across))
    colour = ACCENT if strip.inches >= 0 else DANGER
    return Shape(paths.polygon(corners), faded(colour, 0.15), colour, 2 * pixel)

"""The tool that pushes a bay window out of an outside wall."""

from mansion.edit.bay_windows import BAY_WINDOWS, Bay, add_bay, place_for_bay
from mansion.errors import MansionError
from mansion.geometry.plane import pair
from mansion.model.mansion import Mansion
from mansion.render import floors, walls
from mansion.render.marks import Mark, Sprite, sprite
from mansion.ui.canvas.highlights import pointer_tag
from mansion.ui.tools.tool import Drag, Gesture, Pointer, Tool


class BayWindowTool(Tool):
    """The tool that adds a bay window to the outside wall under the pointer, at each click."""

    key = "bay_window"

    @property
    def hint(self) -> str:
        return "Click an outside wall to push a bay window out of it. Esc when you are done."

    def _bay(self, pointer: Pointer) -> Bay:
        return place_for_bay(self.plan.mansion, self.document.level, pointer.at, pointer.snap.step or 0.01)

    def press(self, pointer: Pointer) -> Gesture | None:
        def edit(mansion: Mansion, now: Pointer) -> Mansion:
            return add_bay(mansion, self._bay(now))

        return Drag.placing(self.workspace, "Add bay window", edit, pointer, lambda: self.document.select([]))

    def preview_sprite(self, pointer: Pointer) -> Sprite | None:
        try:
            return sprite(_ghost, self._bay(pointer))
        except MansionError:
            return None

    def marks(self, pointer: Pointer | None, pixel: float) -> list[Mark]:
        return pointer_tag(pointer.at, pointer.view, f"Bay window · {BAY_WINDOWS} windows", pixel) if pointer else []


def _ghost(bay: Bay) -> list[Mark]:
    floor = floors.floor(tuple(map(pair, bay.corners)), bay.room.flooring, carpet=False, garden=False)
    return floor + walls.bay_marks(bay.corners)

"""The tool that places openings, stairs, lights, fixtures and notes."""

from dataclasses import replace

import shapely
from PySide6.QtWidgets import QWidget

from mansion.edit.items import IdGenerator, add_items
from mansion.edit.openings import place_for_opening, put_opening
from mansion.errors import MansionError
from mansion.geometry.plane import Box, as_shape, dot, pair, point, to_xy
from mansion.geometry.rectangles import rectangle_corners
from mansion.geometry.segments import in_box
from mansion.geometry.viewshed import Viewshed
from mansion.model.items import Fixture, Light, Note, Opening, Stairs
from mansion.model.mansion import Mansion
from mansion.plan.storey import Storey
from mansion.render import paths, symbols, walls
from mansion.render.marks import Mark, Shape, Sprite, sprite
from mansion.render.theme import FLAME, faded
from mansion.ui.canvas.highlights import pointer_tag, price_label
from mansion.ui.state.workspace import Workspace
from mansion.ui.tools.straddle_warning import straddle_warning
from mansion.ui.tools.tool import Drag, Gesture, Pointer, Tool
from mansion.ui.widgets.basic import icon_button
from mansion.ui.widgets.controls import DropDown

Placeable = Opening | Stairs | Light | Fixture | Note

_WALL_REACH = 1.5


class PlaceTool(Tool):
    """The tool that places a copy of a sample item at each click."""

    def __init__(self, workspace: Workspace, key: str, sample: Placeable) -> None:
        """`sample` is what to place. Its id is the stem of the new ids."""
        super().__init__(workspace)
        self.key, self.sample = key, sample
        self._going_down = False
        self._last_put: complex | None = None

    @property
    def can_turn(self) -> bool:
        return isinstance(self.sample, Stairs) or (isinstance(self.sample, Fixture) and self.sample.is_rectangle)

    def turn(self, degrees: float) -> None:
        if isinstance(self.sample, Fixture | Stairs):
            self.sample = replace(self.sample, angle=(self.sample.angle + degrees) % 360)

    @property
    def hint(self) -> str:
        noun = self.sample.noun
        if isinstance(self.sample, Opening):
            swing = " It opens to the side that you click on." if noun == "door" else ""
            return f"Click a wall to put the {noun} in it.{swing} Esc when you are done."
        where = " in a stairway" if isinstance(self.sample, Stairs) else ""
        turning = " ] turns it." if self.can_turn else ""
        return f"Click{where} to place the {noun}.{turning} Esc when you are done."

    def options(self) -> list[QWidget]:
        found: list[QWidget] = []
        if isinstance(self.sample, Stairs):
            names = {False: "Up from this level", True: "Down from this level"}
            found.append(DropDown("Direction", names, lambda down: setattr(self, "_going_down", down)))
        if self.can_turn:
            found.append(icon_button("rotate-right", "Turn it (])", lambda: self.turn(90)))
        return found

    def _item(self, pointer: Pointer) -> Placeable:
        sample = replace(self.sample, level=self.document.level - 1 if self._going_down else self.document.level)
        if isinstance(sample, Opening):
            step = pointer.snap.step or 0.01
            at = place_for_opening(self.plan.mansion, replace(sample, id="\0"), pointer.at, _WALL_REACH, step)
            if at is None or not (wall := self.layout.nearest_wall(at, 0.01)):
                raise MansionError(f"there is no wall here with room for the {sample.noun}")
            swings_back = sample.kind == "door" and dot(pointer.at - at, wall.along * 1j) < 0
            return replace(sample, at=pair(at), flip_swing=swings_back)
        if isinstance(sample, Fixture) and sample.is_rectangle:
            corners = rectangle_corners(0, sample.size, sample.angle)
            return replace(sample, at=pair(pointer.snap.flush_shift([corners], pointer.at, self.layout)))
        return replace(sample, at=pair(pointer.spot(self.layout)))

    def press(self, pointer: Pointer) -> Gesture | None:
        fresh = IdGenerator(self.document.committed).fresh(self.sample.id)

        def edit(mansion: Mansion, now: Pointer) -> Mansion:
            item, self._last_put = replace(self._item(now), id=fresh), now.at
            return put_opening(mansion, item) if isinstance(item, Opening) else add_items(mansion, item)

        def finished() -> None:
            self.document.select({fresh} & self.plan.items.keys())
            if isinstance(self.sample, Note) or (isinstance(self.sample, Fixture) and self.sample.traits.is_treasure):
                self.workspace.tool_requested.emit(None)
            if isinstance(self.sample, Note):
                self.workspace.rename_requested.emit()

        return Drag.placing(self.workspace, f"Add {self.sample.noun}", edit, pointer, finished)

    def _is_where_last_put(self, pointer: Pointer) -> bool:
        """Whether the pointer has hardly left the last item placed, where a preview would look like a second one."""
        return self._last_put is not None and abs(pointer.at - self._last_put) < 0.5

    def preview_sprite(self, pointer: Pointer) -> Sprite | None:
        if self._is_where_last_put(pointer):
            return None
        try:
            item = self._item(pointer)
        except ValueError:  # no wall is near, or the pointer is beyond the limits
            return None
        if isinstance(item, Light):
            value = self.plan.rules.whole(f"lights.{item.kind}.value")
            return sprite(_light_preview, item, self.plan.storey(item.level), value)
        if isinstance(item, Opening):
            gap = Storey(item.level, self.layout, (item,)).gaps.get(item.id)
            return walls.gap_sprite(gap) if gap else None
        if isinstance(item, Stairs):
            return sprite(walls.stairs, item, not self._going_down)
        return sprite(symbols.note_marks if isinstance(item, Note) else symbols.fixture_symbol, item)

    def marks(self, pointer: Pointer | None, pixel: float) -> list[Mark]:
        if not pointer or isinstance(self.sample, Note):
            return []
        marks = pointer_tag(pointer.at, pointer.view, price_label(self.sample, self.plan.rules), pixel)
        if isinstance(self.sample, Fixture) and self.preview_sprite(pointer):
            return [*straddle_warning(self.plan, self.document.level, [self._item(pointer)], pixel), *marks]
        return marks


def _light_preview(light: Light, storey: Storey, value: int) -> list[Mark]:
    """The light's symbol, and a ring for each level of its light as far as the walls let it go."""
    at = storey.layout.off_wall(point(light.at))
    near = storey.opaque[in_box(storey.opaque, Box.about(at, value))]
    lit = shapely.make_valid(shapely.Polygon(to_xy(Viewshed(at, near).outline())), method="structure")
    rings = (lit.intersection(as_shape(at).buffer(reach)) for reach in range(1, value + 1))
    shapes = [Shape(paths.outline(ring), faded(FLAME, 0.16), FLAME, 0.015) for ring in rings]
    return [*shapes, *symbols.light_symbol(light, True)]

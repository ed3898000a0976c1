"""The select tool: pick things, and drag them, their handles or a wall."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from mansion.edit import reshaping, routes, towers, wall_dragging
from mansion.edit.moving import Motion
from mansion.edit.openings import place_for_opening, put_opening
from mansion.geometry.plane import TOLERANCE, Box, dot, pair, point
from mansion.heist.playtest.footfall import Cluster
from mansion.model.extent import bounding_box, footprint
from mansion.model.items import Figure, Fixture, Item, Opening, Room, ThiefRoute, item_points, levels_of
from mansion.model.mansion import Mansion
from mansion.model.routes import LineRoute
from mansion.plan.layout import Layout, Wall
from mansion.plan.plan import Plan, plan_of
from mansion.render import paths
from mansion.render.marks import Mark, Shape
from mansion.render.theme import ACCENT, faded
from mansion.ui.canvas.highlights import pointer_tag
from mansion.ui.canvas.picking import figures_on_show, is_on_route, items_at, items_in_box
from mansion.ui.state.document import Document, Edit
from mansion.ui.state.workspace import Workspace
from mansion.ui.tools.furniture_drag import backing_onto_walls
from mansion.ui.tools.handles import Handle, handles_of, measurements
from mansion.ui.tools.straddle_warning import straddle_warning
from mansion.ui.tools.tool import Drag, DragEdit, Gesture, Pointer, Tool
from mansion.ui.widgets.controls import CheckBox


class SelectTool(Tool):
    """The default tool, which selects items and drags them, their handles or a wall."""

    key = "select"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.cursor = Qt.CursorShape.ArrowCursor
        self._hint = ""
        self._wall: Wall | None = None

    @property
    def hint(self) -> str:
        if (
            not self._hint
            and len(levels := {item.level for item in self.document.selected}) > 1
            and self.document.selects_on_all_levels
        ):
            return f"The selection spans {len(levels)} levels. Drag to move all of it."
        if self._hint or self.document.selection:
            return self._hint or "Drag to move; hold Ctrl or Alt to go off the grid. Click again for what lies beneath."
        return "Click to select, and Shift-click for more. Drag a room or a wall to move it. Right-drag pans."

    def options(self) -> list[QWidget]:
        box = CheckBox("Select on all levels", labelled=True)
        box.setToolTip("A box, and Select all, also take what lies above and below.")
        box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        box.show_value(self.document.selects_on_all_levels)
        box.entered.connect(lambda: toggle_all_levels(self.workspace))
        return [box]

    def handles(self, pixel: float) -> list[Handle]:
        items = self.document.selected
        unlocked = all(map(self.workspace.view.state.can_pick, items))
        return handles_of(self.document, items, pixel) if unlocked else []

    def items_under(self, pointer: Pointer) -> list[Item]:
        view_state, routed_plan = self.workspace.view.state, self.workspace.analysis.routed_plan
        return items_at(self.plan, self.document.level, view_state, pointer.at, pointer.reach, routed_plan)

    def handle_at(self, pointer: Pointer) -> Handle | None:
        near = [each for each in self.handles(pointer.pixel) if abs(each.at - pointer.at) <= pointer.reach]
        return min(near, key=lambda each: abs(each.at - pointer.at), default=None)

    def _wall_at(self, pointer: Pointer, stack: list[Item]) -> Wall | None:
        is_on_a_room = stack and isinstance(stack[0], Room)
        return self.layout.nearest_wall(pointer.at, pointer.reach * 0.8) if is_on_a_room else None

    def _cluster_at(self, pointer: Pointer, stack: list[Item]) -> Cluster | None:
        """The games of a playtest that are marked under the pointer, unless more than a room is there to pick."""
        is_clear = not (pointer.shift or (stack and not isinstance(stack[0], Room)))
        overlay = self.workspace.view.state.playtest_on_show if is_clear else None
        return overlay.cluster_at(pointer.at, self.document.level) if overlay else None

    def hover(self, pointer: Pointer) -> None:
        handle = self.handle_at(pointer)
        stack = [] if handle else self.items_under(pointer)
        self._wall = self._wall_at(pointer, stack)
        figure = stack[0] if stack and isinstance(stack[0], Figure) else None
        self.workspace.hover([figure.id] if figure else [])
        self.cursor, self._hint = Qt.CursorShape.ArrowCursor, ""
        if handle:
            self.cursor = Qt.CursorShape.PointingHandCursor
            square = " Shift keeps a rectangle square." if handle.label == "Move corner" else ""
            removal = " Double-click to remove it." if handle.remove else ""
            self._hint = f"Drag to {handle.label.lower()}.{square}{removal}"
        elif self._cluster_at(pointer, stack):
            self.cursor, self._hint, self._wall = Qt.CursorShape.PointingHandCursor, "Click to watch such a game.", None
        elif self._wall:
            upright = abs(self._wall.along.imag) > abs(self._wall.along.real)
            self.cursor = Qt.CursorShape.SplitHCursor if upright else Qt.CursorShape.SplitVCursor
            self._hint = "Drag to move this wall. Double-click to add a corner."
        elif figure and figure.id not in self.document.selection:
            self._hint = f"{self.plan.name_of(figure)}. The numbers show where each turn ends. Click to select."

    def handle_marks(self, pixel: float) -> list[Mark]:
        if not (handles := self.handles(pixel)):
            return []
        standing = figures_on_show(self.workspace.analysis.routed_plan, self.document.level, self.workspace.view.state)
        return [mark for handle in handles for mark in handle.marks(pixel, [at for _, at in standing])]

    def marks(self, pointer: Pointer | None, pixel: float) -> list[Mark]:
        if pointer and self._wall in self.layout.walls and self._wall:
            return [Shape(paths.line(self._wall.start, self._wall.end), None, faded(ACCENT, 0.6), 7 * pixel)]
        return []

    def press(self, pointer: Pointer) -> Gesture | None:
        if handle := self.handle_at(pointer):
            return self._reshape(handle.label, handle.edit, self.document.selection[:1])
        stack = self.items_under(pointer)
        if cluster := self._cluster_at(pointer, stack):
            self.workspace.cluster_picked.emit(cluster)
            return None
        if pointer.shift or not stack:
            return _BoxSelect(self, pointer, stack[0] if stack else None)
        # Whatever is selected stays in hand, unless it is only the room round something smaller.
        held = [item for item in stack if item.id in self.document.selection]
        held = [item for item in held if isinstance(stack[0], Room) or not isinstance(item, Room)]
        grabbed = held[0] if held else stack[0]
        was_alone = self.document.selection == (grabbed.id,)
        beneath = stack[(stack.index(grabbed) + 1) % len(stack)] if was_alone else grabbed

        def clicked(_: Pointer) -> None:
            self.document.select([beneath.id])

        if wall := self._wall_at(pointer, stack):
            rooms = tuple(room.id for room in wall.rooms)
            return self._reshape("Move wall", partial(_drag_wall, self.document.level, wall, pointer), rooms, clicked)
        if not held:
            self.document.select([grabbed.id])
        movable = [item for item in self.document.selected if self.workspace.view.state.can_pick(item)]
        plain_drag = partial(_drag_items, self.document, movable, grabbed, pointer)
        edit = backing_onto_walls(self.document, movable, pointer, plain_drag)
        return Drag(self.workspace, "Move", edit, clicked=clicked, annotate=self._straddle_warning)

    def _straddle_warning(self, plan: Plan, pointer: Pointer) -> list[Mark]:
        return straddle_warning(plan, self.document.level, self.document.selected, pointer.pixel)

    def _reshape(
        self, label: str, edit: DragEdit, ids: tuple[str, ...], clicked: Callable[[Pointer], None] | None = None
    ) -> Drag:
        before = self.plan

        def annotate(plan: Plan, pointer: Pointer) -> list[Mark]:
            reshaped = (room.id for room in plan.rooms(self.document.level) if before.items.get(room.id) != room)
            marks = self._straddle_warning(plan, pointer)
            for each in sorted({*ids, *reshaped} & plan.items.keys()):
                words, drawn = measurements(plan.items[each], pointer.pixel)
                marks += drawn + (pointer_tag(pointer.at, pointer.view, words, pointer.pixel) if words else [])
            return marks

        finished = partial(self.workspace.report_losses, before.mansion)
        return Drag(self.workspace, label, edit, clicked=clicked, finished=finished, annotate=annotate)

    def point_edit(self, pointer: Pointer) -> tuple[str, Edit] | None:
        """The label and the edit that add or remove a corner or waypoint under the pointer, if there is one."""
        if handle := self.handle_at(pointer):
            return (handle.label.replace("Move", "Remove"), handle.remove) if handle.remove else None
        level, stack = self.document.level, self.items_under(pointer)
        for item in stack:
            if isinstance(item, ThiefRoute) or (isinstance(item, Figure) and isinstance(item.route, LineRoute)):
                add = partial(routes.add_waypoint, item=item, at=pointer.spot(self.layout), level=level)
                return ("Add waypoint", add) if is_on_route(self.plan, item, level, pointer.at, pointer.reach) else None
        if self._wall_at(pointer, stack):
            rooms = [item for item in stack if isinstance(item, Room)]
            room = next((each for each in rooms if each.id in self.document.selection), rooms[0])
            return "Add corner", partial(reshaping.add_corner, room=room, near=pointer.snap.point(pointer.at))
        return None

    def double_click(self, pointer: Pointer) -> None:
        if found := self.point_edit(pointer):
            self.document.apply(*found)
        elif stack := self.items_under(pointer):
            self.document.select([stack[0].id])
            self.workspace.rename_requested.emit()


def _drag_wall(level: int, wall: Wall, press: Pointer, mansion: Mansion, pointer: Pointer) -> Mansion:
    if tower := next(filter(towers.is_round, plan_of(mansion).layout(level).owners_of(wall)), None):
        box = towers.tower_box(tower)
        radius = pointer.snap.length(box.width / 2 * abs(pointer.at - box.centre) / abs(press.at - box.centre))
        return towers.resize_tower(mansion, tower, max(towers.LEAST_RADIUS, radius))
    normal = wall.along * 1j
    stands = dot(wall.start, normal)
    pulled = dot(pointer.at - press.at, normal)
    square = abs(normal.real * normal.imag) < 1e-9
    distance = pointer.snap.length(stands + pulled) - stands if square else pointer.snap.length(pulled)
    return wall_dragging.drag_wall(mansion, level, wall, distance)


def _drag_items(
    document: Document, items: list[Item], grabbed: Item, press: Pointer, mansion: Mansion, pointer: Pointer
) -> Mansion:
    shift, ids = pointer.at - press.at, [item.id for item in items]
    if len(items) == 1 and isinstance(grabbed, Opening):
        at = place_for_opening(mansion, grabbed, point(grabbed.at) + shift, within=3, step=pointer.snap.step or 0.01)
        return mansion if at is None else put_opening(mansion, replace(grabbed, at=pair(at)))
    layout = plan_of(mansion).layout(grabbed.level)
    return document.moved(ids, Motion(snapped_shift(layout, items, grabbed, shift, pointer, ids)))


def snapped_shift(
    layout: Layout, items: list[Item], leader: Item, shift: complex, pointer: Pointer, lifted: Collection[str] = ()
) -> complex:
    """Snap a move: rooms and furniture go flush with walls (not those of `lifted` rooms), the rest to the grid."""
    rooms = [item for item in items if isinstance(item, Room) and item.level == leader.level]
    if rooms or (isinstance(leader, Fixture) and leader.is_rectangle):
        rings = [footprint(item) for item in rooms] or [footprint(leader)]
        return pointer.snap.flush_shift(rings, shift, layout, lifted if rooms else ())
    anchor = point(item_points(leader)[0][0])
    return pointer._replace(at=anchor + shift).spot(layout) - anchor


def _ids_in_box(workspace: Workspace, box: Box) -> list[str]:
    document, view_state = workspace.document, workspace.view.state
    return [
        item.id for level in document.selectable_levels for item in items_in_box(document.plan, level, view_state, box)
    ]


def toggle_all_levels(workspace: Workspace) -> None:
    """Let the selection span the levels, and extend it to what lies above and below it; or keep it to this level."""
    document = workspace.document
    document.selects_on_all_levels = not document.selects_on_all_levels
    here = [item for item in document.selected if document.level in levels_of(item)]
    box = bounding_box(here) if document.selects_on_all_levels else None
    found = _ids_in_box(workspace, box.grown(TOLERANCE)) if box else []
    elsewhere = [each for each in found if document.level not in levels_of(document.plan.items[each])]
    document.select([*(item.id for item in here), *elsewhere])
    workspace.tool_requested.emit(SelectTool(workspace))


class _BoxSelect(Gesture):
    """A press that selects what is in a dragged box. A click toggles the item under it instead."""

    def __init__(self, tool: SelectTool, press: Pointer, under: Item | None) -> None:
        self._tool, self._start, self._under = tool, press.at, under
        self._kept = tool.document.selection if press.shift else ()
        self._box: Box | None = None

    def move(self, pointer: Pointer) -> None:
        tool, self._box = self._tool, Box.around((self._start, pointer.at))
        tool.document.select([*self._kept, *_ids_in_box(tool.workspace, self._box)])

    def click(self, pointer: Pointer) -> None:
        kept, toggled = self._kept, [self._under.id] if self._under else []
        self._tool.document.select(each for each in (*kept, *toggled) if (each in kept) != (each in toggled))

    def marks(self, pixel: float) -> list[Mark]:
        return [Shape(paths.rectangle(self._box), faded(ACCENT, 0.1), ACCENT, pixel)] if self._box else []

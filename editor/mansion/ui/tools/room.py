"""The room tool: a click drops the default room, a drag draws a rectangle or a tower, and clicks draw a polygon."""

from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import get_args

import shapely
from PySide6.QtWidgets import QWidget

from mansion.edit import rooms, towers
from mansion.edit.items import IdGenerator
from mansion.edit.polygons import outline_of
from mansion.geometry.plane import Box, Pair, from_xy
from mansion.model.items import Room
from mansion.model.kinds import Floor, RoomKind
from mansion.model.mansion import Mansion
from mansion.plan.plan import Plan
from mansion.render import floors, paths
from mansion.render.marks import Mark, Shape, Sprite, sprite
from mansion.render.theme import ACCENT, INK
from mansion.ui.canvas.highlights import dots, guide_line, length_text, pointer_tag, price_label, room_sizes, text_tag
from mansion.ui.state.workspace import Workspace
from mansion.ui.tools.tool import Drag, Gesture, Pointer, Tool
from mansion.ui.widgets.controls import CheckBox, DropDown
from mansion.words import titled

_SMALLEST = 0.5
_ONE_ONLY = ("master_bedroom", "trophy_room", "vault")


@dataclass
class RoomSettings:
    """The kind and floor of the next room, which are kept from one room tool to the next."""

    kind: RoomKind = "master_bedroom"
    name: str = ""
    """For a named hallway, such as a library."""
    floor: Floor | None = None
    carpet: bool = False
    joins: int = 0
    """For a stairway: 1 or -1 to build it on the level above or below too."""

    @property
    def title(self) -> str:
        """What the status line calls the next room."""
        return self.name or titled(self.kind)

    def skip_unique_kind(self, mansion: Mansion) -> bool:
        """Switch to a hallway if the mansion already has its one room of this kind, and say whether it has."""
        if done := self.kind in _ONE_ONLY and any(room.kind == self.kind for room in mansion.rooms):
            self.kind = "hallway"
        return done


class RoomTool(Tool):
    """The tool that adds a rectangular room, by a click or a drag."""

    def __init__(self, workspace: Workspace, settings: RoomSettings) -> None:
        super().__init__(workspace)
        self.settings = settings
        self.key = f"room:{settings.name.lower() or settings.kind}"

    @property
    def hint(self) -> str:
        return f"{self.settings.title}: click for a 4 × 5 room, or drag a rectangle. Esc when you are done."

    def options(self) -> list[QWidget]:
        settings = self.settings
        shapes = {
            RoomTool: "Rectangle",
            PolygonTool: "Polygon",
            RoundTool: "Round tower",
            OctagonTool: "Octagonal tower",
        }
        shape = DropDown("Shape", shapes)
        shape.entered.connect(lambda tool: self.workspace.tool_requested.emit(tool(self.workspace, settings)))
        shape.show_value(type(self))
        names = {None: "Usual floor"} | {floor: f"{titled(floor)} floor" for floor in get_args(Floor)}
        floor = DropDown("Floor", names, lambda value: setattr(settings, "floor", value))
        floor.show_value(settings.floor)
        carpet = CheckBox("Carpet", labelled=True)
        carpet.entered.connect(lambda on: setattr(settings, "carpet", on))
        carpet.show_value(settings.carpet)
        found: list[QWidget] = [shape, floor, carpet]
        if settings.kind == "stairway":
            names = {0: "This level only", 1: "With stairs up", -1: "With stairs down"}
            found.append(joins := DropDown("Stairs", names, lambda value: setattr(settings, "joins", value)))
            joins.setToolTip("With stairs, the same stairway is built on the other level too.")
            joins.show_value(settings.joins)
        return found

    def _room(self, outline: tuple[Pair, ...]) -> Room:
        kind, floor, carpet = self.settings.kind, self.settings.floor, self.settings.carpet
        fresh = IdGenerator(self.document.committed).fresh("room")
        return Room(
            id=fresh,
            kind=kind,
            name=self.settings.name,
            outline=outline,
            level=self.document.level,
            floor=floor,
            carpet=carpet,
        )

    def _with_room(self, mansion: Mansion, outline: tuple[Pair, ...]) -> Mansion:
        room = self._room(outline)
        if room.kind == "stairway" and self.settings.joins:
            return rooms.add_stairway(mansion, room, room.level + self.settings.joins)
        return rooms.add_room(mansion, room)

    def _build(self, outline: tuple[Pair, ...]) -> bool:
        fresh = IdGenerator(self.document.committed).fresh("room")
        if done := self.document.apply("Add room", lambda mansion: self._with_room(mansion, outline)):
            self._done(fresh)
        return done

    def _done(self, room_id: str) -> None:
        if room_id in self.plan.items:
            self.document.select([room_id])
            if self.settings.skip_unique_kind(self.plan.mansion):
                self.workspace.tool_requested.emit(type(self)(self.workspace, self.settings))

    def _default_outline(self, pointer: Pointer) -> tuple[Pair, ...]:
        """The default room about the pointer, pushed out of its neighbours if a short push will do."""
        ring = Box.around((0, rooms.DEFAULT_SIZE)).corners
        ring += pointer.snap.flush_shift([ring], pointer.at - rooms.DEFAULT_SIZE / 2, self.layout)
        if not pointer.snap.step:
            return outline_of(ring)
        box = Box.around(ring)
        edges = [Box(*shape.bounds) for shape in self.layout.shapes[self.layout.tree.query(shapely.box(*box))]]
        across = {0.0, *(push for edge in edges for push in (edge.east - box.west, edge.west - box.east))}
        downs = {0.0, *(push for edge in edges for push in (edge.south - box.north, edge.north - box.south))}
        for push in sorted((complex(x, y) for x in across for y in downs), key=abs):
            if Box.around(ring + push).holds(pointer.at) and not self._overlaps(outline_of(ring + push)):
                return outline_of(ring + push)
        return outline_of(ring)

    def _overlaps(self, outline: tuple[Pair, ...]) -> bool:
        return bool(len(self.layout.tree.query(shapely.Polygon(outline).buffer(-0.01), "intersects")))

    def _dragged_outline(self, start: complex, pointer: Pointer) -> tuple[Pair, ...] | None:
        """The outline that a drag from `start` to the pointer draws, or None while it is too small."""
        span = pointer.snap.corner(pointer.at, self.layout) - start
        is_wide = min(abs(span.real), abs(span.imag)) >= _SMALLEST
        return rooms.rectangle_outline(start, start + span) if is_wide else None

    def press(self, pointer: Pointer) -> Gesture | None:
        start = pointer.snap.corner(pointer.at, self.layout)
        fresh = IdGenerator(self.document.committed).fresh("room")

        def edit(mansion: Mansion, now: Pointer) -> Mansion:
            outline = self._dragged_outline(start, now)
            return self._with_room(mansion, outline) if outline else mansion

        def annotate(plan: Plan, now: Pointer) -> list[Mark]:
            room = plan.items.get(fresh)
            if isinstance(room, Room):
                return room_sizes(room, now.pixel)
            return [guide_line((start, now.at), now.pixel)]

        def clicked(_: Pointer) -> None:
            self._build(self._default_outline(pointer))

        finished = partial(self._done, fresh)
        return Drag(self.workspace, "Add room", edit, clicked=clicked, finished=finished, annotate=annotate)

    def _sample(self) -> Room:
        return self._room(rooms.rectangle_outline(0, rooms.DEFAULT_SIZE))

    def preview_sprite(self, pointer: Pointer) -> Sprite | None:
        outline = self._default_outline(pointer)
        return sprite(_ghost, self._sample(), outline, self._overlaps(outline))

    def marks(self, pointer: Pointer | None, pixel: float) -> list[Mark]:
        if not pointer:
            return []
        words = price_label(self._sample(), self.plan.rules).replace(titled(self.settings.kind), self.settings.title)
        corner = dots([pointer.snap.corner(pointer.at, self.layout)], pixel, 3.5)
        return [corner, *pointer_tag(pointer.at, pointer.view, words, pixel)]


def _ghost(room: Room, outline: tuple[Pair, ...], overlaps: bool) -> list[Mark]:
    walls = Shape(paths.polygon(from_xy(outline)), stroke=ACCENT if overlaps else INK, width=0.1, square=True)
    return [walls] if overlaps else [*floors.floor(outline, room.flooring, room.carpet, not room.indoors), walls]


class RoundTool(RoomTool):
    """The tool that adds a round room, by a click on its centre or a drag out from there."""

    sides = towers.ROUND

    @property
    def hint(self) -> str:
        return f"{self.settings.title}: click the tower’s centre, or drag out from it. Esc when you are done."

    def _default_outline(self, pointer: Pointer) -> tuple[Pair, ...]:
        return towers.tower_outline(pointer.snap.corner(pointer.at, self.layout), towers.USUAL_RADIUS, self.sides)

    def _dragged_outline(self, start: complex, pointer: Pointer) -> tuple[Pair, ...] | None:
        radius = pointer.snap.length(abs(pointer.at - start))
        return towers.tower_outline(start, radius, self.sides) if radius >= towers.LEAST_RADIUS else None

    def preview_sprite(self, pointer: Pointer) -> Sprite | None:
        # A tower is meant to stand on a corner of the house, so lying over other rooms is not shown as a fault.
        return sprite(_ghost, self._sample(), self._default_outline(pointer), False)


class OctagonTool(RoundTool):
    """The tool that adds an octagonal room, as a round one is added."""

    sides = towers.OCTAGONAL


class PolygonTool(RoomTool):
    """The tool that adds a room of any shape, by a click on each corner."""

    def __init__(self, workspace: Workspace, settings: RoomSettings) -> None:
        super().__init__(workspace, settings)
        self._corners: list[complex] = []

    @property
    def hint(self) -> str:
        if len(self._corners) < 3:
            return f"{self.settings.title}: click each corner in turn. Backspace takes one back."
        return "Click the next corner. To close the room, click the first corner, double-click or press Enter."

    def press(self, pointer: Pointer) -> Gesture | None:
        at = pointer.snap.corner(pointer.at, self.layout)
        ends = self._corners[:1] + self._corners[-1:]
        if any(at == end or abs(pointer.at - end) <= pointer.reach for end in ends):
            self.accept()
        else:
            self._corners.append(at)
        return None

    def double_click(self, pointer: Pointer) -> None:
        self.accept()

    def accept(self) -> bool:
        sketching = bool(self._corners)
        if len(self._corners) >= 3 and self._build(outline_of(self._corners)):
            self._corners = []
        return sketching

    def remove_last_point(self) -> bool:
        sketching, self._corners = bool(self._corners), self._corners[:-1]
        return sketching

    def cancel(self) -> bool:
        sketching, self._corners = bool(self._corners), []
        return sketching

    def preview_sprite(self, pointer: Pointer) -> Sprite | None:
        return None

    def marks(self, pointer: Pointer | None, pixel: float) -> list[Mark]:
        corners = self._corners + ([pointer.snap.corner(pointer.at, self.layout)] if pointer else [])
        marks: list[Mark] = [guide_line(corners, pixel), dots(self._corners, pixel)]
        for start, end in pairwise(corners):
            if start != end:
                marks += text_tag((start + end) / 2, length_text(abs(end - start)), pixel)
        dot_and_price = super().marks(pointer, pixel)
        return marks + (dot_and_price[:1] if self._corners else dot_and_price)

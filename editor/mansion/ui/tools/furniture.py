"""The tool that places a piece of furniture, or a set of them as one."""

from collections.abc import Sequence
from dataclasses import replace

from mansion.audit.bill import price_of, price_tag
from mansion.edit.against_walls import motion_to_wall
from mansion.edit.items import IdGenerator, add_items
from mansion.edit.moving import Motion, transform_item
from mansion.geometry.rectangles import rectangle_corners
from mansion.model.furniture_sets import FurnitureSet
from mansion.model.items import Fixture
from mansion.model.mansion import Mansion
from mansion.model.rules import Rules
from mansion.render import symbols
from mansion.render.marks import Mark, Sprite, sprite
from mansion.ui.canvas.highlights import pointer_tag, price_label
from mansion.ui.state.workspace import Workspace
from mansion.ui.tools.place import PlaceTool
from mansion.ui.tools.straddle_warning import straddle_warning
from mansion.ui.tools.tool import Drag, Gesture, Pointer
from mansion.words import dollars, spaced, titled


class FurnitureTool(PlaceTool):
    """The tool that places a piece or a set at each click. What backs onto a wall turns to the wall that it nears."""

    def __init__(self, workspace: Workspace, key: str, furniture: FurnitureSet) -> None:
        super().__init__(workspace, key, furniture.fixtures[0])
        self._furniture = furniture
        self._angle = 0.0
        """The angle away from walls."""
        self._shown_angle = 0.0
        self._is_turned = False
        """Whether the user has turned it since the last was placed, so that no wall may turn it."""

    def turn(self, degrees: float) -> None:
        self._angle = self._shown_angle = (self._shown_angle + degrees) % 360
        self._is_turned = True

    @property
    def hint(self) -> str:
        walls = " It backs onto a near wall; Ctrl or Alt frees it." if self._furniture.backs_onto_wall else ""
        return f"Click to place the {spaced(self._furniture.name)}.{walls} ] turns it. Esc when you are done."

    def _pieces(self, pointer: Pointer) -> list[Fixture]:
        """The pieces where a click would put them. Each has its style for an id."""
        furniture, level = self._furniture, self.document.level
        pieces = [piece.as_fixture(piece.style, 0, self._angle, level) for piece in furniture.pieces]
        step = pointer.snap.step if furniture.backs_onto_wall else 0
        motion = motion_to_wall(self.plan.storey(level), pieces, pointer.at, step, keep_angle=self._is_turned)
        if not motion:
            corners = rectangle_corners(0, furniture.size, self._angle)
            motion = Motion(pointer.snap.flush_shift([corners], pointer.at, self.layout))
        self._shown_angle = motion.of_bearing(self._angle)
        return [transform_item(piece, motion) for piece in pieces]

    def press(self, pointer: Pointer) -> Gesture | None:
        generator = IdGenerator(self.document.committed)
        ids = [generator.fresh(piece.style) for piece in self._furniture.pieces]

        def edit(mansion: Mansion, now: Pointer) -> Mansion:
            self._last_put = now.at
            return add_items(
                mansion, *(replace(piece, id=id) for piece, id in zip(self._pieces(now), ids, strict=True))
            )

        def finished() -> None:
            self._is_turned = False
            self.document.select(id for id in ids if id in self.plan.items)

        drag: Drag = Drag(
            self.workspace,
            f"Add {spaced(self._furniture.name)}",
            edit,
            clicked=lambda now: drag.finish(now),
            finished=finished,
            annotate=lambda plan, now: straddle_warning(plan, self.document.level, map(plan.items.get, ids), now.pixel),
        )
        drag.move(pointer)
        return drag

    def _ghost_pieces(self, pointer: Pointer) -> list[Fixture]:
        """The pieces to show under the pointer: none where they were just placed, or beyond the limits."""
        if self._is_where_last_put(pointer):
            return []
        try:
            return self._pieces(pointer)
        except ValueError:
            return []

    def preview_sprite(self, pointer: Pointer) -> Sprite | None:
        pieces = self._ghost_pieces(pointer)
        return sprite(_ghost, tuple(pieces)) if pieces else None

    def marks(self, pointer: Pointer | None, pixel: float) -> list[Mark]:
        if not pointer:
            return []
        furniture, rules = self._furniture, self.plan.rules
        words = price_label(self.sample, rules)
        if len(furniture.pieces) > 1:
            words = f"{titled(furniture.name)} · {set_price_tag(furniture, rules)}"
        warning = straddle_warning(self.plan, self.document.level, self._ghost_pieces(pointer), pixel)
        return [*warning, *pointer_tag(pointer.at, pointer.view, words, pixel)]


def set_price_tag(furniture: FurnitureSet, rules: Rules) -> str:
    """What all the pieces of a set cost, in the words of `price_tag`."""
    price = sum(price_of(piece, rules) for piece in furniture.fixtures)
    return dollars(price) if price else price_tag(furniture.fixtures[0], rules)


def _ghost(pieces: Sequence[Fixture]) -> list[Mark]:
    return [mark for piece in pieces for mark in symbols.fixture_symbol(piece)]

"""Dragging furniture that backs onto a wall."""

from mansion.edit.against_walls import dragged_motion_to_wall
from mansion.edit.moving import move_items
from mansion.model.items import Item
from mansion.model.mansion import Mansion
from mansion.plan.plan import plan_of
from mansion.ui.state.document import Document
from mansion.ui.tools.tool import DragEdit, Pointer


def backing_onto_walls(document: Document, items: list[Item], press: Pointer, plain_drag: DragEdit) -> DragEdit:
    """A drag that stands a piece or a set against the wall that it nears, and is otherwise `plain_drag`.

    Furniture that the last undo step turned keeps its angle.
    """
    ids, history = {item.id for item in items}, document.history
    items = [item for item in document.committed.items if item.id in ids]  # a set's main piece is first in the file
    is_just_turned = history.undo_label == "Rotate" and not {*items} <= {*history.previous.mansion.items}

    def edit(mansion: Mansion, pointer: Pointer) -> Mansion:
        storey, shift = plan_of(mansion).storey(document.level), pointer.at - press.at
        motion = dragged_motion_to_wall(storey, items, shift, pointer.snap.step, keep_angle=is_just_turned)
        return move_items(mansion, ids, motion) if motion else plain_drag(mansion, pointer)

    return edit

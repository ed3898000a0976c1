"""The commands that act on the selection."""

from collections.abc import Callable

import shapely
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from mansion.edit import arranging, clipboard, reshaping, rooms
from mansion.edit.contents import interior_of
from mansion.edit.moving import Motion
from mansion.errors import MansionError
from mansion.geometry.plane import Box
from mansion.model.extent import bounding_box
from mansion.model.items import Item, Opening, Room, Stairs
from mansion.model.mansion import Mansion
from mansion.plan.layout import Layout
from mansion.storage.format import decode, encode
from mansion.ui.canvas.picking import pickable_items
from mansion.ui.state.workspace import Workspace
from mansion.ui.tools.handles import pivot_of
from mansion.ui.tools.select import snapped_shift
from mansion.ui.tools.tool import Pointer

MIME_TYPE = "application/x-mansion"

_last_copy: dict[bytes, Mansion] = {}
"""What this program last put on the clipboard, by its bytes, so that pasting it here need not read them."""


def editable_selection(workspace: Workspace) -> list[Item]:
    """The selected items that are neither hidden nor locked."""
    return [*filter(workspace.view.state.can_pick, workspace.document.selected)]


def _apply(workspace: Workspace, label: str, edit: Callable[[Mansion, list[str]], Mansion]) -> None:
    if ids := [item.id for item in editable_selection(workspace)]:
        workspace.document.apply(label, lambda mansion: edit(mansion, ids))
    elif workspace.document.selected:
        workspace.message_posted.emit("That is hidden or locked. The Outline panel frees it.")


def _transform(workspace: Workspace, label: str, motion: Motion) -> None:
    _apply(workspace, label, lambda _, ids: workspace.document.moved(ids, motion))


def select_all(workspace: Workspace) -> None:
    """Select every item that can be picked, on the level on show or on all."""
    document = workspace.document
    workspace.tool_requested.emit(None)
    levels = document.selectable_levels
    document.select(item.id for level in levels for item in pickable_items(document.plan, level, workspace.view.state))


def delete(workspace: Workspace) -> None:
    """Delete the selection, with the contents of any rooms in it."""
    _apply(workspace, "Delete", rooms.delete_with_contents)


def nudge(workspace: Workspace, step: complex) -> None:
    """Move the selection by `step` inches."""
    _transform(workspace, "Nudge", Motion(step))


def rotate(workspace: Workspace, degrees: float) -> None:
    """Turn the selection clockwise about its middle."""
    _transform(workspace, "Rotate", Motion(degrees=degrees, pivot=pivot_of(editable_selection(workspace))))


def mirror(workspace: Workspace, degrees: float = 0) -> None:
    """Mirror the selection left to right about its centre, and then turn it by `degrees`."""
    if box := bounding_box(editable_selection(workspace)):
        _transform(workspace, "Mirror", Motion(degrees=degrees, mirrored=True, pivot=box.centre))


def flip(workspace: Workspace) -> None:
    """Mirror the selection top to bottom."""
    mirror(workspace, 180)


def rename(workspace: Workspace) -> None:
    """Give the keyboard to the selection's name in the inspector."""
    workspace.rename_requested.emit()


def align(workspace: Workspace, edge: arranging.Edge) -> None:
    """Line the selected items up along one edge."""
    move = workspace.document.moved_each
    _apply(workspace, "Align", lambda mansion, ids: move(arranging.aligning(mansion, ids, edge)))


def distribute(workspace: Workspace, *, across: bool) -> None:
    """Space the selected items evenly, from west to east if `across`, or else from north to south."""
    move = workspace.document.moved_each
    _apply(workspace, "Distribute", lambda mansion, ids: move(arranging.distributing(mansion, ids, across=across)))


def selected_rooms(workspace: Workspace) -> list[Room]:
    """The selected rooms that are neither hidden nor locked."""
    rooms = [item for item in workspace.document.selected if isinstance(item, Room)]
    return [*filter(workspace.view.state.can_pick, rooms)]


def merge(workspace: Workspace) -> None:
    """Merge the second of the two selected rooms into the first."""
    keeper, other = selected_rooms(workspace)
    workspace.document.apply("Merge rooms", lambda mansion: reshaping.merge_rooms(mansion, keeper, other))


def copy(workspace: Workspace) -> None:
    """Copy the selection to the desktop's clipboard, so that another window can paste it too."""
    piece = clipboard.copy_items(workspace.document.committed, workspace.document.selection)
    data, contents = QMimeData(), encode(piece)
    _last_copy.clear()
    _last_copy[contents] = piece
    data.setData(MIME_TYPE, contents)
    QGuiApplication.clipboard().setMimeData(data)


def cut(workspace: Workspace) -> None:
    """Copy the selection to the clipboard, and delete it."""
    copy(workspace)
    _apply(workspace, "Cut", rooms.delete_with_contents)


def paste(workspace: Workspace, pointer: Pointer | None) -> None:
    """Paste under the pointer or, with no pointer, at the place that the items were copied from."""
    data = QGuiApplication.clipboard().mimeData()
    contents = bytes(data.data(MIME_TYPE).data()) if data else b""
    try:
        piece = _last_copy.get(contents) or decode(contents)
    except MansionError:
        piece = Mansion()
    if not (box := bounding_box(piece.items)):
        workspace.message_posted.emit("There is nothing from a mansion on the clipboard.")
        return
    document = workspace.document
    leader = next((item for item in piece.items if not isinstance(item, Opening | Stairs)), piece.items[0])
    shift = 0j
    if pointer:
        layout = document.plan.layout(document.level)
        shift = snapped_shift(layout, piece.items, leader, pointer.at - box.centre, pointer)
    _add_copy(workspace, "Paste", piece, shift, document.level - leader.level)


def duplicate(workspace: Workspace) -> None:
    """Copy the selection: rooms go flush against a free side, and anything else a little way off."""
    document, step = workspace.document, workspace.view.state.snap.step
    shift = max(step, 0.5) * (1 + 1j)
    if box := bounding_box(chosen := selected_rooms(workspace)):
        shift = _shift_to_free_ground(document.plan.layout(chosen[0].level), box)
    if ids := [item.id for item in editable_selection(workspace)]:
        _add_copy(workspace, "Duplicate", clipboard.copy_items(document.committed, ids), shift, 0)


def _shift_to_free_ground(layout: Layout, box: Box) -> complex:
    whole = Box.around(layout.segments) if len(layout.segments) else box
    for shift in (box.width, 1j * box.height, -box.width, -1j * box.height):
        if not shapely.intersects(layout.footprint, shapely.box(*Box.around(box.corners + shift).grown(-0.01))):
            return shift
    return whole.east - box.west


def _add_copy(workspace: Workspace, label: str, piece: Mansion, shift: complex, levels: int) -> None:
    document = workspace.document
    ids: list[str] = []

    def edit(mansion: Mansion) -> Mansion:
        result, ids[:] = clipboard.paste_items(mansion, piece, shift, levels)
        return result

    workspace.tool_requested.emit(None)  # first, because a change of tool clears the status line
    if document.apply(label, edit):
        inside = interior_of(document.plan, ids)  # which goes where its room goes, so need not be selected
        carried = {item.id for item in (*inside.contents(), *(opening for opening, _ in inside.openings()))}
        workspace.reveal(each for each in ids if each not in carried)

"""The commands on rooms: Cut to fit, Swap, and choosing decoys."""

from mansion.edit import cutting as cuts
from mansion.edit.decoys import set_decoy
from mansion.edit.swapping import swap_rooms
from mansion.model.items import Room
from mansion.model.mansion import Mansion
from mansion.ui.commands.selection_commands import selected_rooms
from mansion.ui.state.document import Edit
from mansion.ui.state.workspace import Workspace
from mansion.words import listed


def cutting(workspace: Workspace) -> Edit:
    """The edit by which the rooms just dropped, or else the selected ones, cut their places out of the others."""
    if drop := workspace.document.drop:
        return lambda mansion: cuts.cut_to_fit(drop.undone_in(mansion), mansion, {room.id for room in drop.rooms})
    ids = {room.id for room in selected_rooms(workspace)}
    return lambda mansion: cuts.cut_overlaps(mansion, ids)


def can_cut(workspace: Workspace) -> bool:
    """Whether a room has just been dropped on another, or a selected one overlaps another."""
    plan, selection = workspace.document.plan, workspace.document.selection
    overlaps = (both for level in plan.levels for *both, _ in plan.layout(level).overlaps) if selection else ()
    return bool(workspace.document.drop) or any(
        (one.id in selection) != (other.id in selection) for one, other in overlaps
    )


def _rooms_to_swap(workspace: Workspace) -> list[Room]:
    """A room just dropped and the one beneath, or else two selected rooms, or else none."""
    if drop := workspace.document.drop:
        return [*drop.rooms, drop.under[0]] if len(drop.rooms) == 1 else []
    return rooms if len(rooms := selected_rooms(workspace)) == 2 else []


def swapping(workspace: Workspace) -> Edit | None:
    """The edit that swaps a room just dropped with the one beneath, or else two selected rooms, if there are such."""
    drop, rooms = workspace.document.drop, _rooms_to_swap(workspace)
    if not rooms:
        return None

    def edit(mansion: Mansion) -> Mansion:
        mansion = drop.undone_in(mansion) if drop else mansion
        return swap_rooms(mansion, *(room for room in mansion.rooms if room.id in (rooms[0].id, rooms[1].id)))

    return edit


def cut_to_fit(workspace: Workspace) -> None:
    """Make the edit of `cutting`, and say what had no place left."""
    before = workspace.document.committed
    if workspace.document.settle_drop("Cut to fit", cutting(workspace)):
        workspace.report_losses(before)


def swap(workspace: Workspace) -> None:
    """Make the edit of `swapping`, and say what had no place left, and which rooms followed on other levels."""
    document = workspace.document
    before, levels = document.committed, {room.level for room in _rooms_to_swap(workspace)}
    if (edit := swapping(workspace)) and document.settle_drop("Swap rooms", edit):
        plan, same = document.plan, {*before.rooms}
        names = [plan.name_of(room) for room in plan.mansion.rooms if room.level not in levels and room not in same]
        remark = f"{listed(names)} changed places too, to keep the stairs in line." if names else ""
        workspace.report_losses(before, remark)


def are_decoys(workspace: Workspace) -> bool:
    """Whether rooms are selected, and all of them are decoys."""
    return {room.decoy for room in selected_rooms(workspace)} == {True}


def toggle_decoys(workspace: Workspace) -> None:
    """Make the selected rooms decoys or, if they all are, ordinary rooms."""
    rooms, wanted = selected_rooms(workspace), not are_decoys(workspace)

    def edit(mansion: Mansion) -> Mansion:
        for room in rooms:
            mansion = set_decoy(mansion, room, wanted)
        return mansion

    workspace.document.apply("Change decoy", edit)

"""The commands that act on the level on show, and on its tracing picture."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from mansion.edit import levels
from mansion.errors import MansionError
from mansion.geometry.plane import Box, pair
from mansion.model.extent import extent
from mansion.model.mansion import Mansion, Tracing
from mansion.storage.files import errors_prefixed_with
from mansion.storage.json_text import read_bytes
from mansion.storage.pictures import pack, picture_size
from mansion.ui.commands.photo_orientation import upright
from mansion.ui.dialogs.messages import ask_file, ask_text, show_error
from mansion.ui.state.workspace import Workspace
from mansion.ui.tools.lines import ScalePictureTool, TurnPictureTool

PICTURE_SUFFIXES = ".png .jpg .jpeg .webp"
_DEFAULT_PICTURE_BOX = Box(0, 0, 24, 18)


def _apply_and_show_level(workspace: Workspace, label: str, edit: Callable[[Mansion], tuple[Mansion, int]]) -> None:
    """Apply an edit that returns a mansion and its new level, and show that level."""
    made: list[int] = []
    origin = workspace.document.level

    def apply(mansion: Mansion) -> Mansion:
        result, level = edit(mansion)
        made.append(level)
        return result

    if workspace.document.preview(apply):
        workspace.document.show_level(made[0])
        workspace.document.commit(label, origin)


def add_level(workspace: Workspace, *, above: bool) -> None:
    """Insert an empty level above or below the one on show, and go to it."""
    below = workspace.document.level if above else workspace.document.level - 1
    _apply_and_show_level(workspace, "Add level", lambda mansion: levels.insert_level_above(mansion, below))


def duplicate_level(workspace: Workspace) -> None:
    """Copy the level on show, and go to the copy."""
    _apply_and_show_level(workspace, "Duplicate level", partial(levels.duplicate_level, level=workspace.document.level))


def rename_level(workspace: Workspace) -> None:
    """Ask for a new name for the level on show."""
    level = workspace.document.level
    name = ask_text(workspace.window, "Rename the level", "Name:", workspace.document.mansion.level_name(level))
    if name is not None:
        workspace.document.apply("Rename level", lambda mansion: levels.set_level_info(mansion, level, name=name))


def delete_level(workspace: Workspace) -> None:
    """Delete the level on show, with all that is on it."""
    level, name = workspace.document.level, workspace.document.mansion.level_name(workspace.document.level)
    if workspace.document.apply("Delete level", lambda mansion: levels.delete_level(mansion, level)):
        workspace.message_posted.emit(f"Deleted {name}. Undo brings it back.")


def change_level(workspace: Workspace, by: int) -> None:
    """Go up `by` levels, or down if it is negative."""
    workspace.document.show_level(workspace.document.level + by)


def tracing_of(workspace: Workspace) -> Tracing | None:
    """The tracing picture of the level on show, if it has one."""
    return workspace.document.mansion.level_info(workspace.document.level).tracing


def _set_tracing(workspace: Workspace, label: str, tracing: Tracing | None) -> bool:
    level = workspace.document.level
    return workspace.document.apply(label, lambda mansion: levels.set_level_info(mansion, level, tracing=tracing))


def add_picture(workspace: Workspace, path: Path | None = None) -> None:
    """Put a picture under the level on show, and start the tool that scales it. With no `path`, ask for one."""
    if not (path := path or ask_file(workspace.window, "Pick a picture to trace over", {"Pictures": PICTURE_SUFFIXES})):
        return
    try:
        with errors_prefixed_with(path):
            picture_size(original := read_bytes(path))  # refuses a huge one before it is decoded
            width, height = picture_size(picture := upright(original))
    except MansionError as error:
        show_error(workspace.window, "That picture cannot be used.", str(error))
        return
    box = extent(workspace.document.mansion, ["rooms"]) or _DEFAULT_PICTURE_BOX
    inches = max(1, min(box.width, box.height * width / height))
    if _set_tracing(
        workspace, "Add picture", Tracing(at=pair(box.origin), width=round(inches, 2), image=pack(picture))
    ):
        workspace.view.set(hidden=workspace.view.state.hidden - {"tracing"})
        workspace.reveal_requested.emit(box)
        workspace.tool_requested.emit(ScalePictureTool(workspace))


def turn_picture(workspace: Workspace) -> None:
    """Start the tool that turns the picture, and select nothing, so that the Inspector offers the picture's angle."""
    workspace.document.select(())
    workspace.tool_requested.emit(TurnPictureTool(workspace))


def remove_picture(workspace: Workspace) -> None:
    """Remove the tracing picture of the level on show."""
    _set_tracing(workspace, "Remove picture", None)

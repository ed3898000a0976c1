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
from mansion.ui.dialogs.messages import ask_file, ask_text, refuse
from mansion.ui.state.workspace import Workspace
from mansion.ui.tools.lines import ScalePictureTool

PICTURES = ".png .jpg .jpeg .webp"
_FIRST_PLACE = Box(0, 0, 24, 18)


def _make(space: Workspace, label: str, edit: Callable[[Mansion], tuple[Mansion, int]]) -> None:
    """An edit that makes a level, which is then shown."""
    made: list[int] = []
    origin = space.document.level

    def apply(mansion: Mansion) -> Mansion:
        result, level = edit(mansion)
        made.append(level)
        return result

    if space.document.preview(apply):
        space.document.show_level(made[0])
        space.document.commit(label, origin)


def add_level(space: Workspace, *, above: bool) -> None:
    below = space.document.level if above else space.document.level - 1
    _make(space, "Add level", lambda mansion: levels.insert_level_above(mansion, below))


def duplicate_level(space: Workspace) -> None:
    _make(space, "Duplicate level", lambda mansion: levels.duplicate_level(mansion, space.document.level))


def rename_level(space: Workspace) -> None:
    level = space.document.level
    name = ask_text(space.window, "Rename the level", "Name:", space.document.mansion.level_name(level))
    if name is not None:
        space.document.apply("Rename level", lambda mansion: levels.set_level_info(mansion, level, name=name))


def delete_level(space: Workspace) -> None:
    level, name = space.document.level, space.document.mansion.level_name(space.document.level)
    if space.document.apply("Delete level", lambda mansion: levels.delete_level(mansion, level)):
        space.said.emit(f"Deleted {name}. Undo brings it back.")


def change_level(space: Workspace, by: int) -> None:
    space.document.show_level(space.document.level + by)


def tracing_of(space: Workspace) -> Tracing | None:
    return space.document.mansion.level_info(space.document.level).tracing


def _trace(space: Workspace, label: str, tracing: Tracing | None) -> bool:
    return space.document.apply(label, partial(levels.set_level_info, level=space.document.level, tracing=tracing))


def add_picture(space: Workspace, path: Path | None = None) -> None:
    if not (path := path or ask_file(space.window, "Pick a picture to trace over", {"Pictures": PICTURES})):
        return
    try:
        with errors_prefixed_with(path):
            picture_size(original := read_bytes(path))  # refuses a huge one before it is decoded
            width, height = picture_size(picture := upright(original))
    except MansionError as error:
        refuse(space.window, "That picture cannot be used.", str(error))
        return
    box = extent(space.document.mansion, ["rooms"]) or _FIRST_PLACE
    inches = max(1, min(box.width, box.height * width / height))
    if _trace(space, "Add picture", Tracing(at=pair(box.origin), width=round(inches, 2), image=pack(picture))):
        space.viewing.set(hidden=space.viewing.now.hidden - {"tracing"})
        space.revealed.emit(box)
        space.tool_wanted.emit(ScalePictureTool(space))


def remove_picture(space: Workspace) -> None:
    _trace(space, "Remove picture", None)

"""Everything that can be placed, in the order of the palette."""

from typing import NamedTuple, get_args

from mansion.edit.rooms import DEFAULT_SIZE, rectangle_outline
from mansion.model.field_types import CivilianKind, Grade, LightKind, OpeningKind, RoomKind
from mansion.model.fixture_kinds import FIXTURE_KINDS
from mansion.model.items import Civilian, Fixture, Guard, Item, Light, Note, Opening, Room, Stairs
from mansion.model.routes import Post
from mansion.render.furniture import STYLES
from mansion.ui.state.workspace import Workspace
from mansion.ui.tools.place import PlaceTool
from mansion.ui.tools.room import PolygonTool, RoomSettings, RoomTool
from mansion.ui.tools.route import route_tool
from mansion.ui.tools.tool import Tool
from mansion.words import titled


class Entry(NamedTuple):
    key: str
    name: str
    sample: Item


_HERE = (0, 0)
_STANDING = Post(at=_HERE, facing=180)
_FURNITURE = [Fixture(id=name, kind="furniture", at=_HERE, size=each.size, style=name) for name, each in STYLES.items()]


def _entry(stem: str, sample: Item) -> Entry:
    return Entry(stem, titled(stem.rpartition(":")[2]), sample)


def _fixtures() -> list[Entry]:
    """An entry for each kind of fixture that has no styles. Furniture has an entry for each style instead."""
    styled = {piece.kind for piece in _FURNITURE}
    kinds = ((kind, traits) for kind, traits in FIXTURE_KINDS.items() if kind not in styled)
    return [_entry(kind, Fixture(id=kind, kind=kind, at=_HERE, size=traits.size)) for kind, traits in kinds]


TABS = {
    "Build": {
        "Rooms": [
            _entry(f"room:{kind}", Room(id="room", kind=kind, outline=rectangle_outline(0, DEFAULT_SIZE)))
            for kind in get_args(RoomKind)
        ],
        "Ways through": [
            *(_entry(kind, Opening(id=kind, kind=kind, at=_HERE)) for kind in get_args(OpeningKind)),
            _entry("stairs", Stairs(id="stairs", at=_HERE)),
        ],
    },
    "Furnish": {
        "Lights": [_entry(kind, Light(id=kind, kind=kind, at=_HERE)) for kind in get_args(LightKind)],
        "Fixtures": [
            *_fixtures(),
            _entry("note", Note(id="note", at=_HERE, text="")),
        ],
        "Furniture": [_entry(piece.id, piece) for piece in _FURNITURE],
    },
    "People": {
        "Guards": [_entry(f"figure:{kind}", Guard(id="guard", kind=kind, route=_STANDING)) for kind in get_args(Grade)],
        "Civilians": [
            _entry(f"figure:{kind}", Civilian(id=kind, kind=kind, route=_STANDING)) for kind in get_args(CivilianKind)
        ],
    },
}
ENTRIES = {entry.key: entry for sections in TABS.values() for entries in sections.values() for entry in entries}


class Toolbox:
    """Makes the tool for an entry, and remembers what was last used."""

    def __init__(self, space: Workspace) -> None:
        self._space = space
        self._room = RoomSettings()
        self._last: dict[str, str] = {}

    def take(self, key: str, in_hand: Tool | None = None) -> None:
        sample, space = ENTRIES[key].sample, self._space
        self._last[sample.kind if isinstance(sample, Fixture) else sample.LIST] = key
        if isinstance(sample, Room):
            self._room.kind = sample.kind
            space.tool_wanted.emit((PolygonTool if isinstance(in_hand, PolygonTool) else RoomTool)(space, self._room))
        elif isinstance(sample, Civilian | Guard):
            space.tool_wanted.emit(route_tool(space, sample, is_new=True))
        elif isinstance(sample, Opening | Stairs | Light | Fixture | Note):
            space.tool_wanted.emit(PlaceTool(space, key, sample))
        space.free_layers([sample])

    def take_room(self, *, polygon: bool) -> None:
        self._room.move_on(self._space.document.committed)
        self._space.tool_wanted.emit((PolygonTool if polygon else RoomTool)(self._space, self._room))

    def take_last(self, family: str, usual: str) -> None:
        """The entry of that list, or kind of fixture, that was last used."""
        self.take(self._last.get(family, usual))

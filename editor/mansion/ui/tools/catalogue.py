"""Everything that can be placed, in the order of the palette."""

from typing import NamedTuple, get_args

from mansion.edit.rooms import DEFAULT_SIZE, rectangle_outline
from mansion.generate.furnishing.recipes import NAMED_HALLWAYS
from mansion.model.fixture_kinds import FIXTURE_KINDS
from mansion.model.furniture_sets import SETS, FurnitureSet, single_piece
from mansion.model.items import Civilian, Fixture, Guard, Item, Light, Note, Opening, Room, Stairs
from mansion.model.kinds import CivilianKind, Grade, LightKind, OpeningKind, RoomKind
from mansion.model.routes import Post
from mansion.ui.state.workspace import Workspace
from mansion.ui.tools.bay_window import BayWindowTool
from mansion.ui.tools.furniture import FurnitureTool
from mansion.ui.tools.place import PlaceTool
from mansion.ui.tools.room import PolygonTool, RoomSettings, RoomTool
from mansion.ui.tools.route import route_tool
from mansion.ui.tools.tool import Tool
from mansion.words import titled


class PaletteEntry(NamedTuple):
    """One line of the palette, with a sample of the item that it places."""

    key: str
    name: str
    sample: Item
    furniture: FurnitureSet | None = None
    """The piece or set of furniture that it places, if it does. The sample is then the main piece."""


_ORIGIN = (0, 0)
_DEFAULT_OUTLINE = rectangle_outline(0, DEFAULT_SIZE)
_STANDING = Post(at=_ORIGIN, facing=180)


def _entry(stem: str, sample: Item) -> PaletteEntry:
    return PaletteEntry(stem, titled(stem.rpartition(":")[2]), sample)


def _fixtures() -> list[PaletteEntry]:
    """An entry for each kind of fixture that has no styles. Furniture has an entry for each style instead."""
    kinds = ((kind, traits) for kind, traits in FIXTURE_KINDS.items() if kind != "furniture")
    return [_entry(kind, Fixture(id=kind, kind=kind, at=_ORIGIN, size=traits.size)) for kind, traits in kinds]


def _pieces(styles: str) -> list[PaletteEntry]:
    """An entry for each of those styles of furniture, which are separated by spaces."""
    return [
        PaletteEntry(each.name, titled(each.name), each.fixtures[0], each) for each in map(single_piece, styles.split())
    ]


def _sets(**titles: str) -> list[PaletteEntry]:
    """An entry for each set of furniture that is named, under a title that is short enough for the palette."""
    return [PaletteEntry(f"set:{name}", title, SETS[name].fixtures[0], SETS[name]) for name, title in titles.items()]


TABS = {
    "Build": {
        "Rooms": [
            _entry(f"room:{kind}", Room(id="room", kind=kind, outline=_DEFAULT_OUTLINE)) for kind in get_args(RoomKind)
        ],
        "Named hallways": [
            _entry(f"room:{name}", Room(id="room", kind="hallway", name=titled(name), outline=_DEFAULT_OUTLINE))
            for name in NAMED_HALLWAYS
        ],
        "Ways through": [
            *(_entry(kind, Opening(id=kind, kind=kind, at=_ORIGIN)) for kind in get_args(OpeningKind)),
            _entry(BayWindowTool.key, Opening(id=BayWindowTool.key, kind="window", at=_ORIGIN)),
            _entry("stairs", Stairs(id="stairs", at=_ORIGIN)),
        ],
    },
    "Furnish": {
        "Lights": [_entry(kind, Light(id=kind, kind=kind, at=_ORIGIN)) for kind in get_args(LightKind)],
        "Fixtures": [*_fixtures(), _entry("note", Note(id="note", at=_ORIGIN, text=""))],
        "Beds and seats": _pieces("bed chair armchair sofa bench"),
        "Tables": _pieces("table round_table desk nightstand workbench"),
        "Storage": _pieces("wardrobe shelf chest sideboard dresser display_case weapon_rack safe crate barrel"),
        "Fire and water": _pieces("fireplace stove bath washstand privy"),
        "Ornaments": _pieces("piano statue plant globe fountain"),
    },
    "Sets": {
        "Dining": _sets(
            table_for_two="Table for two",
            table_for_four="Table for four",
            table_for_six="Table for six",
            table_for_eight="Table for eight",
            table_for_twelve="Table for twelve",
            round_table_for_four="Round table set",
            table_and_benches="Table, benches",
        ),
        "Sleeping": _sets(
            grand_bed="Grand bed",
            bed_and_nightstands="Double bed",
            single_bed="Single bed",
            bed_and_footlocker="Cot, footlocker",
        ),
        "Sitting": _sets(
            fireside_suite="Fireside suite",
            fireside_chairs="Fireside chairs",
            sofa_and_armchairs="Sofa, armchairs",
            armchairs_and_table="Two armchairs",
            row_of_chairs="Row of chairs",
            bench_and_plants="Bench, plants",
            piano_and_seat="Piano, seat",
        ),
        "Working": _sets(
            desk_and_chair="Desk, chair",
            desk_with_visitors="Desk, three seats",
            stove_and_worktop="Stove, worktop",
            stores="Stores",
        ),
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

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._room = RoomSettings()
        self._last: dict[str, str] = {}

    def choose(self, key: str, in_hand: Tool | None = None) -> None:
        """Switch to the tool for a palette entry. A room takes the shape that the tool `in_hand` draws."""
        sample, workspace = ENTRIES[key].sample, self._workspace
        self._last[sample.kind if isinstance(sample, Fixture) else sample.LIST] = key
        if isinstance(sample, Room):
            self._room.kind, self._room.name = sample.kind, sample.name
            tool = type(in_hand) if isinstance(in_hand, RoomTool) else RoomTool
            workspace.tool_requested.emit(tool(workspace, self._room))
        elif key == BayWindowTool.key:
            workspace.tool_requested.emit(BayWindowTool(workspace))
        elif isinstance(sample, Civilian | Guard):
            workspace.tool_requested.emit(route_tool(workspace, sample, is_new=True))
        elif furniture := ENTRIES[key].furniture:
            workspace.tool_requested.emit(FurnitureTool(workspace, key, furniture))
        elif isinstance(sample, Opening | Stairs | Light | Fixture | Note):
            workspace.tool_requested.emit(PlaceTool(workspace, key, sample))
        workspace.show_and_unlock([sample])

    def choose_room(self, *, polygon: bool) -> None:
        self._room.skip_unique_kind(self._workspace.document.committed)
        self._workspace.tool_requested.emit((PolygonTool if polygon else RoomTool)(self._workspace, self._room))

    def choose_last(self, family: str, usual: str) -> None:
        """Choose the entry last used from a family (a mansion's list, or a kind of fixture), or else `usual`."""
        self.choose(self._last.get(family, usual))

"""Everything that can be placed, with its symbol and price."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QMouseEvent, QPalette
from PySide6.QtWidgets import QApplication, QTabBar

from mansion.audit.bill import price_tag
from mansion.edit.bay_windows import BAY_WINDOWS
from mansion.geometry.plane import Box
from mansion.model.items import Item, Note, Room
from mansion.render.swatches import bay_swatch, set_swatch, swatch
from mansion.render.theme import Theme
from mansion.ui.canvas.canvas import Canvas
from mansion.ui.panels.panel import Panel
from mansion.ui.panels.suggested_prices import suggested_prices_button
from mansion.ui.state.workspace import Workspace
from mansion.ui.tools.bay_window import BayWindowTool
from mansion.ui.tools.catalogue import TABS, PaletteEntry, Toolbox
from mansion.ui.tools.furniture import set_price_tag
from mansion.ui.widgets.appearance import pixmap
from mansion.ui.widgets.basic import Table, one_shot_button, vbox
from mansion.ui.widgets.exception_guard import guarded
from mansion.ui.widgets.icons import icon, set_icon
from mansion.ui.widgets.key_names import with_native_keys
from mansion.words import counted

_SYMBOL_PIXELS = 21
_ROOM_ICONS = {
    "master_bedroom": "bed-king-outline",
    "bedroom": "bed-double-outline",
    "guest_room": "bed-single-outline",
    "trophy_room": "trophy-outline",
    "vault": "safe-square-outline",
    "foyer": "door-open",
    "hallway": "floor-plan",
    "corridor": "arrow-expand-horizontal",
    "stairway": "stairs",
    "kitchen": "stove",
    "toilet": "toilet",
    "bathroom": "bathtub-outline",
    "barracks": "shield-sword-outline",
    "generator_room": "lightning-bolt-outline",
    "courtyard": "tree-outline",
}
_NAMED_HALLWAY_ICONS = {
    "dining room": "silverware-fork-knife",
    "drawing room": "sofa-outline",
    "library": "bookshelf",
    "study": "desk",
    "ballroom": "music",
}


def symbol_of(item: Item, theme: Theme) -> QIcon:
    """The icon for an item in the palette."""
    if isinstance(item, Room):
        return icon(_ROOM_ICONS[item.kind])
    return QIcon(pixmap([swatch(item, Box(0, 0, 1, 1))], 1 + 1j, _SYMBOL_PIXELS, theme))


def _entry_symbol(entry: PaletteEntry, theme: Theme) -> QIcon:
    """The icon for a line of the palette, which shows every piece of a set."""
    if isinstance(entry.sample, Room) and entry.sample.name:
        return icon(_NAMED_HALLWAY_ICONS[entry.sample.name.lower()])
    if entry.key == BayWindowTool.key:
        return QIcon(pixmap([bay_swatch(Box(0, 0, 1, 1))], 1 + 1j, _SYMBOL_PIXELS, theme))
    if entry.furniture:
        return QIcon(pixmap([set_swatch(entry.furniture, Box(0, 0, 1, 1))], 1 + 1j, _SYMBOL_PIXELS, theme))
    return symbol_of(entry.sample, theme)


class _EntryTable(Table):
    """The palette's list. A press picks an entry's tool, so an entry can be clicked or dragged onto the canvas."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__("Things to place", ("What", "Price"))
        self._canvas, self._is_carrying = canvas, False

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        row = self.itemAt(event.position().toPoint())
        self._is_carrying = row is not None and not row.isDisabled()
        if row and self._is_carrying:
            self.picked.emit(self.value_of(row))

    @guarded
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._is_carrying:
            self._canvas.follow_palette_drag(event, drop=False)

    @guarded
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._is_carrying:
            self._is_carrying = False
            self._canvas.follow_palette_drag(event, drop=True)


class PalettePanel(Panel):
    """The panel from which the user picks what to place."""

    def __init__(self, workspace: Workspace, canvas: Canvas, toolbox: Toolbox, furnish: Callable[[], object]) -> None:
        super().__init__(workspace, workspace.document.committed_changed, workspace.view.changed)
        self._canvas, self._toolbox = canvas, toolbox
        self._shown: object = None
        self._lines: list[PaletteEntry | str] = []
        self.tabs = QTabBar(expanding=True, drawBase=False, usesScrollButtons=False)
        self.tabs.setAccessibleName("Parts of the palette")
        for name in TABS:
            self.tabs.addTab(name)
        self.table = _EntryTable(canvas)
        self.table.setHeaderHidden(True)
        self.table.setAlternatingRowColors(False)
        self.table.setIconSize(QSize(_SYMBOL_PIXELS, _SYMBOL_PIXELS))
        self.furnish = one_shot_button("", furnish)
        self.furnish.setToolTip(with_native_keys("Preview furniture, a rug and lights that suit each room (Shift+F)"))
        set_icon(self.furnish, "auto-fix")
        self.suggest = suggested_prices_button(workspace)
        self.setLayout(layout := vbox(self.tabs, self.furnish, self.table, self.suggest))
        layout.setSpacing(0)
        self.tabs.currentChanged.connect(self.refresh)
        self.table.picked.connect(self._take)
        canvas.tool_changed.connect(self._follow_tool)
        for signal in (self.tabs.currentChanged, workspace.document.changed):
            signal.connect(self._show_buttons)
        self._show_buttons()

    def _show_buttons(self) -> None:
        """Offer prices on the Build tab until there are house rules, and furnishing on the Furnish tab."""
        tab = self.tabs.tabText(self.tabs.currentIndex())
        self.suggest.setVisible(tab == "Build" and not self.document.committed.house_rules)
        self.furnish.setVisible(tab == "Furnish")
        rooms = sum(isinstance(item, Room) for item in self.document.selected)
        self.furnish.setText(f"Furnish {counted(rooms, 'selected room') if rooms else 'every bare room'}")

    def _take(self, line: PaletteEntry | str) -> None:
        if isinstance(line, PaletteEntry):
            self._toolbox.choose(line.key, self._canvas.tool)

    def refresh(self) -> None:
        sections, rules = [*TABS.values()][self.tabs.currentIndex()], self.document.plan.rules
        if (wanted := (sections, rules, self.view.state.panel_theme)) != self._shown:
            self._shown = wanted
            self._lines = []
            for name, entries in sections.items():
                self._lines += [name, *entries]
            self.table.fill([], [])
            self.table.fill([*map(self._cells, self._lines)], [*self._lines])
            self._decorate()
            self._mark_tool()

    def _cells(self, line: PaletteEntry | str) -> tuple[str, str]:
        if isinstance(line, str):
            return line, ""
        if line.key == BayWindowTool.key:
            return line.name, price_tag(line.sample, self.document.plan.rules, BAY_WINDOWS)
        if line.furniture:
            return line.name, set_price_tag(line.furniture, self.document.plan.rules)
        return line.name, "" if isinstance(line.sample, Note) else price_tag(line.sample, self.document.plan.rules)

    def _decorate(self) -> None:
        quiet, bold = QApplication.palette().brush(QPalette.ColorRole.PlaceholderText), self.font()
        bold.setBold(True)
        for row, line in zip(self.table.rows, self._lines, strict=True):
            row.setSizeHint(0, QSize(0, _SYMBOL_PIXELS + 1))
            if isinstance(line, str):
                row.setFont(0, bold)
                row.setForeground(0, quiet)
                row.setFlags(Qt.ItemFlag.NoItemFlags)
            else:
                row.setIcon(0, _entry_symbol(line, self.view.state.panel_theme))
                row.setForeground(1, quiet)

    def _follow_tool(self) -> None:
        for index, sections in enumerate(TABS.values()):
            if any(entry.key == self._canvas.tool.key for entries in sections.values() for entry in entries):
                self.tabs.setCurrentIndex(index)
        self._mark_tool()

    def _mark_tool(self) -> None:
        self.table.clearSelection()
        for row, line in zip(self.table.rows, self._lines, strict=True):
            if isinstance(line, PaletteEntry) and line.key == self._canvas.tool.key:
                self.table.setCurrentItem(row)
                row.setSelected(True)

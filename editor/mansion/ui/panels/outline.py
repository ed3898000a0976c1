"""Everything in the mansion by layer, to search, select, hide and lock."""

from itertools import groupby

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QPoint, QSignalBlocker, Qt
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QLineEdit, QTreeWidget, QTreeWidgetItem

from mansion.model.items import Civilian, Fixture, Guard, Item, Note, Room, item_points
from mansion.plan.plan import Plan
from mansion.plan.walking import Spot
from mansion.ui.panels.panel import Panel
from mansion.ui.state.view_state import GROUPS, group_of
from mansion.ui.state.workspace import Workspace
from mansion.ui.widgets.basic import DATA, vbox
from mansion.ui.widgets.row_hover import RowHover
from mansion.words import one_line

_SHOWN, _LOCKED = 1, 2
_MOST_ROWS = 400
"""The most items that one layer lists. The search finds the rest."""
_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


def _spot_of(item: Item) -> Spot:
    at, level = item_points(item)[0]
    return Spot(complex(*at), level)


def _caption(plan: Plan, item: Item, place: str, level: int) -> str:
    name = one_line(item.text)[:60] or "Note" if isinstance(item, Note) else plan.name_of(item)
    places = [] if isinstance(item, Room) else [place]
    if len(plan.levels) > 1:
        places.append(plan.mansion.level_name(level))
    return f"{name}  ·  {', '.join(places)}" if places else name


def _keywords(item: Item) -> str:
    """What a search finds besides the caption."""
    return f"{item.id} {item.noun} {item.kind if isinstance(item, Room | Fixture | Civilian | Guard) else ''}"


class OutlinePanel(Panel):
    """The panel that lists every item by layer, with a search field and boxes to show and lock each layer."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.changed, workspace.view.changed)
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the outline")
        self.tree = QTreeWidget()
        self.tree.setAccessibleName("Outline")
        self.tree.setHeaderLabels(("Layer", "Show", "Lock"))
        self.tree.setIndentation(12)
        self.tree.setUniformRowHeights(True)
        self.tree.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.tree.header().setStretchLastSection(False)
        self.tree.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.groups = {name: QTreeWidgetItem(self.tree) for name in GROUPS}
        self.rows: dict[str, QTreeWidgetItem] = {}
        self._listed: object = None
        self._filled: object = None
        self._marked: object = None
        self._open_before: set[str] | None = None
        """The layers that were unfolded when the search began."""
        self.setLayout(vbox(self.search, self.tree, margin=2))
        self.search.textChanged.connect(self.refresh)
        self.search.returnPressed.connect(lambda: workspace.reveal([*self.rows]))
        self.tree.itemSelectionChanged.connect(self._select)
        self.tree.itemChanged.connect(self._switch)
        RowHover(self.tree.viewport(), self._ids_at, workspace.hover)

    def _ids_at(self, pixel: QPoint) -> list[str]:
        return [each] if (row := self.tree.itemAt(pixel)) and (each := row.data(0, DATA)) else []

    def refresh(self) -> None:
        if self.document.is_previewing:
            return
        plan, view_state, words = self.document.plan, self.view.state, self.search.text().casefold().split()
        with QSignalBlocker(self.tree):
            if (listed := (plan, words)) != self._listed:
                self._listed = listed
                self._list(plan, words)
            if (marked := (self.document.selection, view_state.hidden, view_state.locked)) != self._marked:
                self._marked = marked
                self._mark()

    def _list(self, plan: Plan, words: list[str]) -> None:
        found: dict[str, dict[str, str]] = {name: {} for name in GROUPS}
        spots = [*map(_spot_of, plan.items.values())]
        places = plan.place_names(spots)
        for item, spot in zip(plan.items.values(), spots, strict=True):
            caption = _caption(plan, item, places[spot], spot.level)
            if all(word in f"{caption} {_keywords(item)}".casefold() for word in words):
                found[group_of(item)][item.id] = caption
        if (found, words) != self._filled:
            self._filled, self._marked = (found, words), None
            self._fill(found, words)

    def _fill(self, found: dict[str, dict[str, str]], words: list[str]) -> None:
        """Make a row for each caption. They are given by layer, and then by the item's id."""
        if words and self._open_before is None:
            self._open_before = {name for name, group in self.groups.items() if group.isExpanded()}
        elif not words and self._open_before is not None:
            for name, group in self.groups.items():
                group.setExpanded(name in self._open_before)
            self._open_before = None
        scrolled, self.rows = self.tree.verticalScrollBar().value(), {}
        for name, group in self.groups.items():
            group.takeChildren()
            group.setText(0, f"{name} ({len(found[name])})")
            group.setHidden(bool(words) and not found[name])
            group.setExpanded(bool(words) or group.isExpanded())
            for each, caption in [*found[name].items()][:_MOST_ROWS]:
                row = self.rows[each] = QTreeWidgetItem(group, [caption])
                row.setData(0, DATA, each)
                row.setFirstColumnSpanned(True)
        self.tree.verticalScrollBar().setValue(scrolled)

    def _mark(self) -> None:
        view_state, selection = self.view.state, set(self.document.selection)
        for name, group in self.groups.items():
            group.setCheckState(_SHOWN, _UNTICKED if name in view_state.hidden else _TICKED)
            group.setCheckState(_LOCKED, _TICKED if name in view_state.locked else _UNTICKED)
        # Qt's time to select grows with the square of the number of ranges, so neighbouring rows go in one.
        ranges, model = QItemSelection(), self.tree.model()
        for group in self.groups.values():
            parent = self.tree.indexFromItem(group)
            chosen = [model.index(row, 0, parent).data(DATA) in selection for row in range(group.childCount())]
            for is_chosen, run in groupby(range(len(chosen)), chosen.__getitem__):
                if is_chosen:
                    rows = [*run]
                    ranges.select(model.index(rows[0], 0, parent), model.index(rows[-1], _LOCKED, parent))
        self.tree.selectionModel().select(ranges, QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def _select(self) -> None:
        if ids := [each for row in self.tree.selectedItems() if (each := row.data(0, DATA))]:
            self.workspace.reveal(ids)

    def _switch(self) -> None:
        def ticked(column: int) -> frozenset[str]:
            return frozenset(name for name, group in self.groups.items() if group.checkState(column) == _TICKED)

        self.view.set(hidden=self.view.state.hidden.union(GROUPS) - ticked(_SHOWN), locked=ticked(_LOCKED))

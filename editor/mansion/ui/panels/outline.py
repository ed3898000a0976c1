"""Everything in the mansion by layer, to search, select, hide and lock."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QLineEdit, QTreeWidget, QTreeWidgetItem

from mansion.model.items import Civilian, Fixture, Guard, Item, Note, Room, item_points
from mansion.plan.plan import Plan
from mansion.ui.panels.panel import Panel
from mansion.ui.state.view_state import GROUPS, group_of
from mansion.ui.state.workspace import Workspace
from mansion.ui.widgets.basic import DATA, vbox
from mansion.words import one_line

_SHOWN, _LOCKED = 1, 2
_MOST_ROWS = 400
"""The most items that one layer lists. The search finds the rest."""
_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


def _caption(plan: Plan, item: Item) -> str:
    at, level = item_points(item)[0]
    name = one_line(item.text)[:60] or "Note" if isinstance(item, Note) else plan.name_of(item)
    places = [] if isinstance(item, Room) else [plan.place_name(complex(*at), level)]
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
        self._marked: object = None
        self._open_before: set[str] | None = None
        """The layers that were unfolded when the search began."""
        self.setLayout(vbox(self.search, self.tree, margin=2))
        self.search.textChanged.connect(self.refresh)
        self.search.returnPressed.connect(lambda: workspace.reveal([*self.rows]))
        self.tree.itemSelectionChanged.connect(self._select)
        self.tree.itemChanged.connect(self._switch)

    def refresh(self) -> None:
        if self.document.is_previewing:
            return
        plan, view_state, words = self.document.plan, self.view.state, self.search.text().casefold().split()
        with QSignalBlocker(self.tree):
            if (listed := (plan, words)) != self._listed:
                self._listed, self._marked = listed, None
                self._list(plan, words)
            if (marked := (self.document.selection, view_state.hidden, view_state.locked)) != self._marked:
                self._marked = marked
                self._mark()

    def _list(self, plan: Plan, words: list[str]) -> None:
        found: dict[str, dict[str, str]] = {name: {} for name in GROUPS}
        for item in plan.items.values():
            caption = _caption(plan, item)
            if all(word in f"{caption} {_keywords(item)}".casefold() for word in words):
                found[group_of(item)][item.id] = caption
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
        for each, row in self.rows.items():
            if row.isSelected() != (each in selection):
                row.setSelected(each in selection)

    def _select(self) -> None:
        if ids := [each for row in self.tree.selectedItems() if (each := row.data(0, DATA))]:
            self.workspace.reveal(ids)

    def _switch(self) -> None:
        def ticked(column: int) -> frozenset[str]:
            return frozenset(name for name, group in self.groups.items() if group.checkState(column) == _TICKED)

        self.view.set(hidden=self.view.state.hidden.union(GROUPS) - ticked(_SHOWN), locked=ticked(_LOCKED))

"""Every guard and civilian, the rooms that they need, and who is left out of the preview."""

from PySide6.QtCore import QPoint, QSignalBlocker, Qt
from PySide6.QtGui import QIcon

from mansion.audit.bill import price_tag
from mansion.audit.quotas import quotas
from mansion.model.items import Figure
from mansion.model.people import health_of, inches_a_turn
from mansion.render import people
from mansion.render.marks import Group, placement
from mansion.ui.panels.item_facts import describe_items, rooms_needed
from mansion.ui.panels.panel import Panel
from mansion.ui.state.workspace import Workspace
from mansion.ui.widgets.appearance import pixmap
from mansion.ui.widgets.basic import Table, button, hbox, label, one_shot_button, plain_tooltip, set_warning, vbox
from mansion.ui.widgets.row_hover import RowHover
from mansion.words import number


class RosterPanel(Panel):
    """The People panel, which lists the figures, and leaves those that are unticked out of the overlays."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(
            workspace, workspace.document.changed, workspace.view.changed, workspace.analysis.routes_changed
        )
        self.needs = label(wrap=True)
        self.table = Table("People", ("Who", "In./turn", "Health", "Price"))
        self.table.picked.connect(lambda each: workspace.reveal([each]))
        RowHover(self.table.viewport(), self._ids_at, workspace.hover)
        self.table.itemChanged.connect(self._leave_out_unticked)
        self.single = button("Single out", self._single_out)
        self.single.setToolTip("Leave out everyone but those who are selected.")
        self.everyone = one_shot_button("Everyone", lambda: self._leave_out(set()))
        self.setLayout(vbox(self.needs, self.table, hbox(self.single, self.everyone), margin=6))
        self._shown: object = None
        self._badges: object = None

    @property
    def _figures(self) -> list[Figure]:
        return [*self.document.mansion.guards, *self.document.mansion.civilians]

    def _ids_at(self, pixel: QPoint) -> list[str]:
        return [self.table.value_of(row)] if (row := self.table.itemAt(pixel)) else []

    def refresh(self) -> None:
        plan, view_state, figures = self.document.plan, self.view.state, self._figures
        left_out, selection = view_state.conditions.left_out, self.document.selection
        has_routes = self.workspace.analysis.routed_plan.mansion == plan.mansion
        wanted = plan, left_out, selection, view_state.panel_theme, has_routes
        if self.document.is_previewing or wanted == self._shown:
            return
        self._shown = wanted
        self.needs.setText(rooms_needed(plan.mansion) if figures else "Add people from the palette’s People tab.")
        set_warning(self.needs, any(each.built < each.needed for each in quotas(plan.mansion)))
        self.single.setEnabled(any(each.id in selection for each in figures))
        self.everyone.setEnabled(bool(left_out))
        rows: list[tuple[str, ...]] = [
            (plan.name_of(each), number(inches_a_turn(each)), str(health_of(each)), price_tag(each, plan.rules))
            for each in figures
        ]
        with QSignalBlocker(self.table):
            self.table.fill(rows, [each.id for each in figures])
            self._show_badges()
            for row, each in zip(self.table.rows, figures, strict=True):
                row.setCheckState(0, Qt.CheckState.Unchecked if each.id in left_out else Qt.CheckState.Checked)
                if has_routes:  # or the tooltips would hold up the window while every route was found
                    row.setToolTip(0, plain_tooltip(" ".join(describe_items(plan, [each]))))
                if row.isSelected() != (each.id in selection):
                    row.setSelected(each.id in selection)

    def _show_badges(self) -> None:
        by_id, theme = people.badges(self.document.mansion), self.view.state.panel_theme
        badges = [by_id[each.id] for each in self._figures]
        if (badges, theme) != self._badges:
            self._badges = badges, theme
            for row, badge in zip(self.table.rows, badges, strict=True):
                marks = Group(people.figure_marks(0, 135, badge), placement(0.4 + 0.4j))
                row.setIcon(0, QIcon(pixmap([marks], 0.8 + 0.8j, 24, theme)))

    def _leave_out(self, ids: set[str]) -> None:
        self.view.set_conditions(left_out=frozenset(ids))

    def _leave_out_unticked(self) -> None:
        table = self.table
        self._leave_out({table.value_of(row) for row in table.rows if row.checkState(0) == Qt.CheckState.Unchecked})

    def _single_out(self) -> None:
        self._leave_out({each.id for each in self._figures}.difference(self.document.selection))

"""The properties of what is selected, or of the mansion while nothing is."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QWidget

from mansion.edit.items import set_fields
from mansion.model.items import Civilian, Guard, Item
from mansion.model.mansion import Mansion
from mansion.model.people import route_name, routes_for
from mansion.plan.plan import plan_of
from mansion.ui.commands.selection_commands import editable_selection
from mansion.ui.panels.item_facts import describe_items
from mansion.ui.panels.panel import Panel
from mansion.ui.panels.properties import PROPERTIES, MansionAndLevel, Move, Property
from mansion.ui.state.workspace import Workspace
from mansion.ui.tools.route import route_tool
from mansion.ui.widgets.basic import button, label, one_line_label, scroll_area, vbox, widget_of
from mansion.ui.widgets.controls import Control, DropDown, NumberField, TextField
from mansion.words import capitalized, counted


class Inspector(Panel):
    """The panel with a control for each property that all the selected items share."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.changed, workspace.view.changed)
        self.heading = one_line_label(bold=True)
        self.facts = label(wrap=True, quiet=True)
        self.controls: dict[Property, Control] = {}
        self._form = QWidget()
        self._built_for: object = None
        self._shown: object = None
        self._described: tuple[str, ...] = ()
        self._route_box: DropDown | None = None
        self._column = vbox(self.heading, self._form, None, margin=8)
        # The description lies under the fields, so that they hold still as it grows.
        self.facts.setContentsMargins(8, 0, 8, 6)
        self.facts.setAlignment(Qt.AlignmentFlag.AlignTop)
        layout = vbox(scroll_area(widget_of(self._column)), self.facts)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def focus_on_name(self) -> None:
        self.refresh()
        if first := next(iter(self.controls.values()), None):
            first.setFocus()
            if isinstance(first, TextField):
                first.selectAll()

    def refresh(self) -> None:
        plan, items = self.document.plan, self.document.selected
        subjects: list[Any] = items or [MansionAndLevel(plan.mansion, self.document.level)]
        if (wanted := (plan, subjects, self.view.state.hidden, self.view.state.locked)) == self._shown:
            return
        self._shown = wanted
        properties = [each for each in PROPERTIES if all(map(each.applies, subjects))]
        routes = routes_for(items[0].kind) if len(items) == 1 and isinstance(items[0], Civilian | Guard) else ()
        if (shape := (properties, routes)) != self._built_for:
            self._built_for = shape
            self._build(properties, items[0] if routes else None)
        heading = counted(len(items), "thing") if items else "Mansion"
        self.heading.setText(plan.name_of(items[0]) if len(items) == 1 else heading)
        self._form.setEnabled(all(map(self.view.state.can_pick, items)))
        self._describe("\n".join(describe_items(plan, items)) or "Select something on the plan to change it here.")
        self._show_route()
        for each, control in self.controls.items():
            first, *rest = map(each.read, subjects)
            control.show_value(first if all(value == first for value in rest) else ...)
            control.setEnabled(not all(map(each.is_fixed, subjects)))

    def _describe(self, text: str) -> None:
        """Show the description. It never shrinks for the same selection, which would shift fields that are scrolled."""
        selection = self.document.selection
        self.facts.setMinimumHeight(self.facts.height() if selection and selection == self._described else 0)
        self._described = selection
        self.facts.setText(text)

    def _show_route(self) -> None:
        """Name the figure's route in the Route box, even if it is of a kind that the box does not offer."""
        figure = next(iter(self.document.selected), None)
        if self._route_box and isinstance(figure, Civilian | Guard):
            name = route_name(figure.route.kind, guard=isinstance(figure, Guard))
            self._route_box.setPlaceholderText(capitalized(name))
            self._route_box.show_value(figure.route.kind)

    def _build(self, properties: list[Property], figure: Item | None) -> None:
        form = QFormLayout(verticalSpacing=4, fieldGrowthPolicy=QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        form.setContentsMargins(0, 0, 0, 0)
        self.controls = {each: each.control(each.name) for each in properties}
        for each, control in self.controls.items():
            form.addRow(each.name, control)
            control.entered.connect(partial(self._write, each))
            if isinstance(control, NumberField):
                control.rejected.connect(self.workspace.message_posted)
        self._route_box = None
        if isinstance(figure, Civilian | Guard):
            is_guard = isinstance(figure, Guard)
            names = {kind: capitalized(route_name(kind, guard=is_guard)) for kind in routes_for(figure.kind)}
            self._route_box = DropDown("Draw a new route", names, self._redraw)
            self._route_box.setToolTip("Pick a kind of route, even the same one, to draw it afresh.")
            form.insertRow(2, "Route", self._route_box)
        if isinstance(figure, Guard):
            form.addRow(button("Deal the points evenly", self._spread_skill_points))
        old, self._form = self._form, widget_of(form)
        self._column.replaceWidget(old, self._form)
        old.hide()
        old.deleteLater()  # one of its controls may be in the middle of telling us something

    def _write(self, what: Property, value: Any) -> None:
        ids, level = [item.id for item in self.document.selected], self.document.level

        def edit(mansion: Mansion) -> Mansion:
            if isinstance(what.write, Move):
                items = filter(what.applies, filter(None, map(plan_of(mansion).items.get, ids)))
                return self.document.moved_each({item.id: what.write.motion_to(item, value) for item in items})
            for each in ids:
                if (item := plan_of(mansion).items.get(each)) and what.applies(item) and not what.is_fixed(item):
                    mansion = what.write(mansion, item, value)
            return mansion if ids else what.write(mansion, MansionAndLevel(mansion, level), value)

        if what in self.controls:
            before = self.document.committed
            self.document.apply(f"Change {what.name.partition(' (')[0].lower()}", edit)
            self.workspace.report_losses(before)
            self._shown = None  # a refused value is put back
            self.refresh()

    def _redraw(self, kind: str) -> None:
        if isinstance(figure := self.document.selected[0], Civilian | Guard):
            self.workspace.tool_requested.emit(route_tool(self.workspace, figure, kind, is_new=False))
        self._show_route()  # the figure keeps its route until the new one is drawn

    def _spread_skill_points(self) -> None:
        self.workspace.tool_requested.emit(None)  # or a route that is being redrawn would be dealt in too
        guards = editable_selection(self.workspace)
        self.document.apply("Deal points evenly", lambda mansion: set_fields(mansion, guards, skills=None))

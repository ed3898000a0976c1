"""The overlay, its what-if switches, and its figures room by room."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QDial, QFormLayout

from mansion.fields.conditions import MAX_SPEED, MAX_TURNS
from mansion.model.rules import PHASES_PER_TURN
from mansion.overlays.layers import LAYERS
from mansion.render.captions import overall_caption, value_caption
from mansion.ui.panels.panel import Panel
from mansion.ui.state.live_analysis import OverlayResult
from mansion.ui.state.view_state import ViewController
from mansion.ui.state.workspace import Workspace
from mansion.ui.widgets.basic import Table, hbox, label, scroll_area, vbox, widget_of
from mansion.ui.widgets.controls import CheckBox, Control, DropDown, IntegerField
from mansion.words import capitalized, compass_point, number, percent

OVERLAYS = {None: "No overlay"} | {name: layer.title for name, layer in LAYERS.items()}
MOODS = {"calm": "Calm", "bored": "Bored", "alarm": "Alarm"}
_WHO = {"all": "Everyone", "guards": "Guards", "civilians": "Civilians"}
_IN_PHASES = f"Gaps are in phases, {PHASES_PER_TURN} to a turn"
_DIAL_ZERO = 180
"""A dial starts at the bottom, and a bearing at the top."""


def overlay_choice(view: ViewController) -> DropDown:
    """A drop-down list of the overlays, which both sets and follows the one on show."""
    widget = DropDown("Overlay", OVERLAYS, lambda name: view.set(overlay=name))
    view.changed.connect(lambda: widget.show_value(view.state.overlay))
    return widget


def bind_to_condition(view: ViewController, key: str, control: Control) -> Control:
    """Make a control set and follow the field `key` of the view's conditions, and return the control."""

    def show() -> None:
        control.show_value(getattr(view.state.conditions, key))

    control.entered.connect(lambda value: view.set_conditions(**{key: value}))
    view.changed.connect(show)
    show()
    return control


class OverlayPanel(Panel):
    """The panel that picks the overlay and its conditions, and tabulates it room by room."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.changed, workspace.analysis.overlay_changed)
        tied = partial(bind_to_condition, self.view)
        self.dial = QDial(wrapping=True, notchesVisible=True)
        self.dial.setRange(0, 360)
        self.dial.setSingleStep(5)
        self.dial.setPageStep(45)
        self.dial.setAccessibleName("Moon’s bearing")
        self.dial.setFixedSize(60, 60)
        self.dial.sliderPressed.connect(
            lambda: workspace.tool_requested.emit(None)
        )  # its release commits what is previewed
        self.dial.valueChanged.connect(self._turn_moon)
        self.dial.sliderReleased.connect(lambda: self.document.commit("Move the moon"))
        self.moon = CheckBox("Moon", labelled=True)
        self.moon.entered.connect(self._switch_moon)
        self.numbers = CheckBox("Numbers", labelled=True)
        self.numbers.setToolTip("Write the overlay’s value in every square.")
        self.numbers.entered.connect(lambda _: self.view.toggle_numbers())
        self.view.changed.connect(self._show_numbers)
        self._show_numbers()
        self.headline = label(wrap=True, bold=True)
        self.table = Table("Rooms under the overlay", ("Room", "Share", "Mean", "Most"))
        self.table.setMinimumHeight(110)
        self.table.picked.connect(lambda room: workspace.reveal([room]))
        self._tabled: OverlayResult | None = None
        switches = vbox(
            self.moon,
            tied("snuffed", CheckBox("Flames snuffed", labelled=True)),
            tied("power_off", CheckBox("Power off", labelled=True)),
        )
        switches.setSpacing(1)
        self._form = form = QFormLayout(verticalSpacing=4)
        self._rows = {
            "speed": tied("speed", IntegerField("Thief’s Speed", least=1, most=MAX_SPEED)),
            "who": tied("who", DropDown("Watchers", _WHO)),
            "turns": tied("turns", IntegerField("Over turns", least=1, most=MAX_TURNS)),
        }
        for control in self._rows.values():
            form.addRow(control.accessibleName(), control)
        choice = hbox(overlay_choice(self.view), self.numbers)
        choice.setStretch(0, 1)
        parts = choice, hbox(switches, None, self.dial), form, self.headline, self.table
        self.setLayout(vbox(scroll_area(widget_of(column := vbox(*parts, margin=8)))))
        column.setStretchFactor(self.table, 1)

    def _show_numbers(self) -> None:
        self.numbers.show_value(self.view.state.shows_numbers)

    def _switch_moon(self, on: bool) -> None:
        bearing = (self.dial.value() + _DIAL_ZERO) % 360 if on else None
        self.document.apply("Add the moon" if on else "Remove the moon", lambda mansion: replace(mansion, moon=bearing))

    def _turn_moon(self, value: int) -> None:
        self.view.set(overlay=self.view.state.overlay or "light")
        self.document.preview(lambda mansion: replace(mansion, moon=round((value + _DIAL_ZERO) / 5) * 5 % 360))
        if not self.dial.isSliderDown():
            self.document.commit("Move the moon")

    def refresh(self) -> None:
        moon, overlay = self.document.mansion.moon, self.workspace.analysis.overlay
        self.moon.show_value(moon is not None)
        self.moon.setText("Moon" if moon is None else f"Moon {compass_point(moon)}, {number(moon % 360)}°")
        if moon is not None and not self.dial.isSliderDown():
            with QSignalBlocker(self.dial):
                self.dial.setValue(round(moon + _DIAL_ZERO) % 360)
        if not overlay:
            self.headline.setText("")
            self.table.fill([], [])
        elif overlay is not self._tabled:
            self._tabulate(overlay)
        self._tabled = overlay

    def _tabulate(self, overlay: OverlayResult) -> None:
        heat, plan = overlay.heat, overlay.plan
        rooms, measure = plan.rooms(heat.level), heat.layer.measure
        overall = _IN_PHASES if measure == "phases" else capitalized(overall_caption(heat))
        self.headline.setText(f"{overall}. {overlay.headline}".strip())
        self.table.setHeaderLabels(("Room", capitalized(heat.layer.meaning), "Mean", "Most"))
        rows: list[Any] = [
            (plan.names[room.id], percent(share), value_caption(measure, mean), value_caption(measure, most))
            for room, (share, mean, most) in zip(rooms, heat.by_room(len(rooms)), strict=True)
        ]
        self.table.fill(rows, [room.id for room in rooms])

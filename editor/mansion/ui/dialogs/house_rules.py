"""The dialog for a group's own prices and values."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QGridLayout, QTabWidget, QWidget

from mansion.audit.bill import price_name
from mansion.model.rules import check_house_rule, default_rules, house_rule_ranges
from mansion.ui.state.document import Document
from mansion.ui.widgets.basic import label, scroll_area, set_warning, vbox, widget_of
from mansion.ui.widgets.controls import NumberField
from mansion.words import capitalized, number

_TABS = {
    "Rooms": ("rooms",),
    "Floors and walls": ("floors", "carpet", "openings", "stairs", "sound"),
    "Lights and fixtures": ("lights", "moon", "fixtures"),
    "People": ("guards", "civilians", "traits", "gear"),
}
_MEASURES = {"price": "price ($)", "value": "light", "footsteps": "footsteps ×", "sound": "sound"}
_NAMES = {
    "moon.value": "Moon: light",
    "sound.shut_door": "Shut door: inches added to a sound",
    "sound.window": "Window: inches added to a sound",
}
_SOURCES = {"book": "the book says {}", "ours": "our ruling is {}", "unset": "the book gives none"}
_Button = QDialogButtonBox.StandardButton


def rule_name(key: str) -> str:
    """The label for a house rule's key, such as "Moon: light" for `moon.value`."""
    return _NAMES.get(key) or f"{price_name(key)}: {_MEASURES[key.rpartition('.')[2]]}"


class HouseRulesDialog(QDialog):
    """A dialog with a field for each house rule. OK applies them all as one undo step."""

    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent)
        self.setWindowTitle("House rules")
        self._document, self._rules = document, dict(document.committed.house_rules)
        self.fields: dict[str, NumberField] = {}
        self.error_label, self._error_seen = label(wrap=True), ""
        set_warning(self.error_label, True)
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("Groups of rules")
        for name, groups in _TABS.items():
            keys = [key for group in groups for key in house_rule_ranges() if key.partition(".")[0] == group]
            self.tabs.addTab(scroll_area(widget_of(vbox(self._grid(keys), None, margin=8))), name)
        buttons = QDialogButtonBox(_Button.Ok | _Button.Cancel | _Button.RestoreDefaults)
        buttons.accepted.connect(self._apply)
        buttons.rejected.connect(self.reject)
        buttons.button(_Button.RestoreDefaults).clicked.connect(self._restore)
        hint = label("These are saved with the mansion. Leave a box empty to keep the usual number.", quiet=True)
        self.setLayout(vbox(hint, self.tabs, self.error_label, buttons, margin=10))
        self.resize(560, 580)

    def _grid(self, keys: list[str]) -> QGridLayout:
        grid = QGridLayout()
        grid.setVerticalSpacing(4)
        grid.setColumnStretch(0, 1)
        for row, key in enumerate(keys):
            value, source = default_rules()[key]
            field = NumberField(rule_name(key), blank="not set" if source == "unset" else number(value), money=True)
            field.setFixedWidth(90)
            field.show_value(self._rules.get(key))
            field.entered.connect(partial(self._set, key))
            field.rejected.connect(self.error_label.setText)
            self.fields[key] = field
            source_note = label(_SOURCES[source].format(number(value)), quiet=True)
            for column, part in enumerate((label(rule_name(key)), field, source_note)):
                grid.addWidget(part, row, column)
        return grid

    def _set(self, key: str, value: float | None) -> None:
        try:
            if value is None:
                self._rules.pop(key, None)
            else:
                check_house_rule(key, value)
                self._rules[key] = value
        except ValueError as error:
            self.error_label.setText(capitalized(str(error).replace(f'"{key}"', rule_name(key))) + ".")
        else:
            self.error_label.setText("")
        self.fields[key].show_value(self._rules.get(key))

    def _restore(self) -> None:
        for key in self.fields:
            self._set(key, None)

    def _apply(self) -> None:
        """Apply the rules and close, unless there is a new error, which keeps the dialog open once to be read."""
        self.tabs.setFocus()  # which finishes the entry in hand
        if self.error_label.text() not in ("", self._error_seen):
            self._error_seen = self.error_label.text()
            return
        self._document.apply("Change house rules", lambda mansion: replace(mansion, house_rules=self._rules))
        self.accept()

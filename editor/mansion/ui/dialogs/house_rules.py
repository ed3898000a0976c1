"""The dialog for a group's own prices and values."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QGridLayout, QTabWidget, QWidget

from mansion.audit.bill import price_name
from mansion.errors import MansionError
from mansion.model.rules import (
    check_house_rule,
    default_rules,
    house_rule_ranges,
    is_rule_of_play,
    suggested_prices,
    with_suggested_prices,
)
from mansion.storage.format import SUFFIX as MANSION_SUFFIX
from mansion.storage.house_rules import SUFFIX, load_house_rules, save_house_rules
from mansion.ui.dialogs.budget import apply_house_rules
from mansion.ui.dialogs.messages import ask_file, show_error
from mansion.ui.state import preferences
from mansion.ui.state.document import Document
from mansion.ui.widgets.basic import button, hbox, label, scroll_area, set_warning, vbox, widget_of
from mansion.ui.widgets.controls import NumberField
from mansion.words import capitalized, counted, number, one_line, titled

_TABS = {
    "Rooms": ("rooms",),
    "Floors and walls": ("floors", "carpet", "openings", "stairs", "sound"),
    "Lights and fixtures": ("lights", "moon", "fixtures"),
    "People": ("guards", "civilians", "traits", "gear"),
    "Play": ("play.thieves", "play.actions", "play.table", "play.fights"),
    "Kit": ("play.items",),
}
_MEASURES = {
    "price": "price ($)",
    "value": "light",
    "footsteps": "footsteps ×",
    "sound": "sound",
    "points": "skill points",
    "limit": "most carried",
    "dice": "dice",
    "light": "light",
}
_NAMES = {
    "moon.value": "Moon: light",
    "sound.shut_door": "Shut door: inches added to a sound",
    "sound.window": "Window: inches added to a sound",
    "play.thieves.health": "Thief: health",
    "play.thieves.view": "Thief: degrees of view",
    "play.thieves.notice": "Thief: Notice, added to each die",
    "play.actions.climb.target": "Climbing: die needed",
    "play.actions.take.within": "Take the treasure: reach in inches",
    "play.actions.snuff.within": "Snuff a flame: reach in inches",
    "play.actions.stop_generator.within": "Stop a generator: reach in inches",
    "play.actions.lift.within": "Lift a body: reach in inches",
    "play.actions.door.within": "Open or shut a door: reach in inches",
    "play.actions.lift.speed_share": "Carrying a body: distance walked ×",
    "play.actions.leave.within": "Get away: inches from the grounds’ edge",
    "play.actions.arrow.within": "Any arrow: range in inches",
    "play.items.moss_arrow.within": "Moss arrow: radius in inches",
    "play.items.noisemaker_arrow.turns": "Noisemaker arrow: turns that it lasts",
    "play.items.healing_potion.turns": "Healing potion: turns until it works",
    "play.table.take_up.rooms": "Take a room off the table: rooms from every thief",
    "play.table.relight.within": "A guard relights: reach in inches",
    "play.table.treasure.within": "Find the treasure in the dark: inches",
    "play.fights.blow.target": "Blow: die needed to wound",
    "play.fights.armour.share": "Armour: wounds taken ×",
    "play.fights.sound": "Fight: sound",
    "play.fights.fireball.target": "Fireball: die needed to wound",
    "play.fights.fireball.within": "Fireball: radius in inches",
}
_SOURCES = {"book": "the book says {}", "ours": "our ruling is {}", "unset": "the book gives none"}
_Button = QDialogButtonBox.StandardButton


def rule_name(key: str) -> str:
    """The label for a house rule's key, such as "Moon: light" for `moon.value`."""
    if key in _NAMES:
        return _NAMES[key]
    *groups, thing, measure = key.split(".")
    if is_rule_of_play(key):
        return f"{titled(thing)}{' thief' if 'thieves' in groups else ''}: {_MEASURES[measure]}"
    return f"{price_name(key)}: {_MEASURES[measure]}"


def _source_note(key: str) -> str:
    """Where a rule's usual number comes from, and our suggestion if it has none."""
    value, source = default_rules()[key]
    note = _SOURCES[source].format(number(value))
    return f"{note}; we suggest {number(suggested_prices()[key])}" if key in suggested_prices() else note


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
            keys = [key for group in groups for key in house_rule_ranges() if key.startswith(f"{group}.")]
            self.tabs.addTab(scroll_area(widget_of(vbox(self._grid(keys), None, margin=8))), name)
        buttons = QDialogButtonBox(_Button.Ok | _Button.Cancel)
        buttons.accepted.connect(self._apply)
        buttons.rejected.connect(self.reject)
        buttons.addButton(button("Empty every box", self._empty), QDialogButtonBox.ButtonRole.ResetRole)
        hint = label("These are saved with the mansion. Leave a box empty to keep the usual number.", quiet=True)
        self.notice, self.default_state = label(wrap=True), label(quiet=True)
        suggest = button("Use our suggested prices", self._suggest)
        suggest.setToolTip("Fill in every price that is not set. They are this editor’s, not the book’s.")
        files = hbox(suggest, None, button("Load…", self._load), button("Save…", self._save))
        self._clear_default = button("Clear", lambda: self._store_default({}))
        self._clear_default.setToolTip("Start new mansions with no house rules.")
        default = hbox(
            self.default_state, None, button("Use these for new mansions", self._make_default), self._clear_default
        )
        self.setLayout(vbox(hint, files, self.tabs, self.notice, self.error_label, default, buttons, margin=10))
        self._show_default_state()
        self.resize(620, 620)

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
            source_note = label(_source_note(key), quiet=True)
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

    def _empty(self) -> None:
        self._show_rules({}, "Every box is empty, so the usual numbers apply.")

    def _show_rules(self, house_rules: Mapping[str, float], notice: str) -> None:
        """Put these rules in place of all those in the fields, and say what was done."""
        for key in self.fields:
            self._set(key, house_rules.get(key))
        self.notice.setText(notice)

    def _entered_rules(self) -> dict[str, float]:
        """The rules in the fields, including a number that is still being typed."""
        self.tabs.setFocus()
        return dict(self._rules)

    def _suggest(self) -> None:
        entered = self._entered_rules()
        filled = with_suggested_prices(entered)
        count = len(filled) - len(entered)
        done = f"Filled in {counted(count, 'price')} with our suggestions, which are not from the book."
        self._show_rules(filled, done if count else "Every price is set already. Empty a box to get our suggestion.")

    def _load(self) -> None:
        kinds = {"House rules and mansions": f"{SUFFIX} {MANSION_SUFFIX}"}
        if not (path := ask_file(self, "Load house rules", kinds)):
            return
        try:
            loaded = load_house_rules(path)
        except MansionError as error:
            show_error(self, "Those house rules cannot be loaded.", str(error))
            return
        if loaded:
            self._show_rules(loaded, f"Loaded {counted(len(loaded), 'rule')} from “{one_line(path.name)}”.")
        else:
            self.notice.setText(f"“{one_line(path.name)}” has no house rules, so these are as they were.")

    def _save(self) -> None:
        entered = self._entered_rules()
        if not (path := ask_file(self, "Save the house rules", {"House rules": SUFFIX}, "House rules")):
            return
        try:
            save_house_rules(entered, path)
        except MansionError as error:
            show_error(self, "The house rules were not saved.", str(error))
        else:
            self.notice.setText(f"Saved {counted(len(entered), 'rule')} to “{one_line(path.name)}”.")

    def _make_default(self) -> None:
        self._store_default(self._entered_rules())

    def _store_default(self, house_rules: Mapping[str, float]) -> None:
        """Store the rules for new mansions at once, whether the dialog is then accepted or not."""
        try:
            preferences.set_default_house_rules(house_rules)
        except MansionError as error:
            show_error(self, "The rules for new mansions were not changed.", str(error))
        self._show_default_state()

    def _show_default_state(self) -> None:
        try:
            count = len(preferences.default_house_rules())
            state = f"New mansions start with {counted(count, 'house rule') if count else 'no house rules'}."
        except MansionError:
            state = "The rules for new mansions cannot be read."
        self.default_state.setText(state)
        self._clear_default.setEnabled(preferences.has_default_house_rules())

    def _apply(self) -> None:
        """Apply the rules and close, unless there is a new error, which keeps the dialog open once to be read."""
        self.tabs.setFocus()  # which finishes the entry in hand
        if self.error_label.text() not in ("", self._error_seen):
            self._error_seen = self.error_label.text()
            return
        if apply_house_rules(self, self._document, "Change house rules", self._rules):
            self.accept()

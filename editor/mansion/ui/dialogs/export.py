"""The one dialog for every sheet, to a file or to a printer."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QLocale
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QDialog, QFormLayout

from mansion.errors import MansionError
from mansion.export.files import pages_of
from mansion.export.formats import writers
from mansion.export.formats.print_job import drawn_sheets
from mansion.export.options import MAX_CONTACTS, ONLY_FOR, PAPERS, ExportOptions
from mansion.fields.conditions import Conditions
from mansion.progress import Cancelled
from mansion.render.missing_fonts import font_warnings
from mansion.render.styles import STYLES
from mansion.ui.commands import selection_commands
from mansion.ui.commands.export_commands import ask_export_path, write_files, written_sentence
from mansion.ui.dialogs.messages import show_error
from mansion.ui.dialogs.preview import PagePicture, PagePreview, draw_page
from mansion.ui.dialogs.waiting import progress_shown
from mansion.ui.panels.overlay import OVERLAYS
from mansion.ui.state import preferences
from mansion.ui.state.view_state import overlay_kind
from mansion.ui.state.workspace import Workspace
from mansion.ui.widgets.basic import button, hbox, icon_button, label, run_dialog, vbox, widget_of
from mansion.ui.widgets.controls import CheckBox, Control, DropDown, IntegerField, NumberField
from mansion.words import capitalized, counted, titled

_SHEETS = {
    "plan": ("Plan", "One page a level, with the key and the bill. It shows the secrets."),
    "tiles": ("Room tiles", "Each room at true scale, to cut out and lay down when a thief sees it."),
    "outside": ("Outside", "The grounds at true scale, with a blank roof. Every game starts on it."),
    "poster": ("Poster", "A whole level at true scale, across several sheets."),
    "owner": ("Owner’s sheets", "Secret: the maps, who is where in each turn, the figures’ cards and the rules."),
    "thief": ("Thief’s handout", "What his Contacts roll tells him, and no more."),
    "rules": ("Rules", "The game in brief, with your house rules. It holds no secret."),
}
_ONLY_FOR = ONLY_FOR | {"overlay": ("plan",)}
_STORED_AS = {"paper": "paper", "style": "print_style"}
"""The options that are remembered, and the key of each in the settings."""
_FILES = {"PDF": ".pdf", "SVG, a file a page": ".svg", "PNG, a file a page": ".png"}
_ONE_LEVEL_KNOWN = 5
"""The Contacts result that reveals the map of one level."""


def _usual_paper() -> str:
    imperial = QLocale().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada)
    stored, default = preferences.settings().value("paper"), "letter" if imperial else "a4"
    return next((paper for paper in PAPERS if paper == stored), default)


class ExportDialog(QDialog):
    """The options of a sheet beside a preview of its pages, with buttons to save it and to print it."""

    def __init__(self, workspace: Workspace, stem: str) -> None:
        super().__init__(workspace.window)
        self.setWindowTitle("Export and print")
        self._workspace, self._stem, self._plan = workspace, stem, workspace.document.plan
        view_state = workspace.view.state
        style = preferences.stored_style("print_style", view_state.style)
        self._chosen = ExportOptions(paper=_usual_paper(), style=style, conditions=view_state.conditions)
        self._overlay = view_state.overlay
        self.page_picture: PagePicture | None = None
        self.preview, self.count = PagePreview(), label(bold=True)
        self._about, self.outcome, self._page_number = label(wrap=True, quiet=True), label(wrap=True), label()
        self.warning = label(wrap=True)
        self._job_warnings: list[str] = []
        self._form = QFormLayout(fieldGrowthPolicy=QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.controls = self._controls()
        for key, control in self.controls.items():
            self._form.addRow("" if isinstance(control, CheckBox) else control.accessibleName(), control)
            control.entered.connect(partial(self._choose, key))
        self._form.insertRow(1, self._about)
        self.save, self.print = button("Save as PDF…", self._save), button("Print…", self._print)
        self.format = DropDown("File", {name: name for name in _FILES})
        self.format.entered.connect(lambda name: self.save.setText(f"Save as {name[:3]}…"))
        self._form.addRow("File", self.format)
        buttons = hbox(self.save, self.print)
        side = widget_of(vbox(self._form, None, self.count, self.outcome, buttons, button("Close", self.reject)))
        side.setFixedWidth(290)
        self.next = icon_button("chevron-right", "Next page", partial(self._turn_page, 1))
        previous = icon_button("chevron-left", "Previous page", partial(self._turn_page, -1))
        page = vbox(self.preview, self.warning, hbox(None, previous, self._page_number, self.next, None))
        self.setLayout(hbox(side, page, margin=10))
        page.setStretch(0, 1)
        self.resize(workspace.window.size().boundedTo(preferences.FIRST_SIZE) * 0.86)
        self.finished.connect(workspace.export_queue.cancel)
        self.preview.show_message("Drawing the page…")
        self._refresh()

    def _controls(self) -> dict[str, Control]:
        plan, rooms = self._plan, tuple(room.id for room in selection_commands.selected_rooms(self._workspace))
        margin = NumberField("Margin (in)")
        margin.rejected.connect(self.outcome.setText)
        some_or_all = {(): "All", rooms: f"The {counted(len(rooms), 'room')} selected"}
        chosen = DropDown("Rooms", some_or_all if rooms else {(): "All (or select some first)"})
        level_names = {level: plan.mansion.level_name(level)[:24] for level in plan.levels}
        chosen.setToolTip("To reprint some rooms alone, select them on the plan first.")
        return {
            "sheet": DropDown("Sheet", {key: name for key, (name, _) in _SHEETS.items()}),
            "contacts": IntegerField("Successes", least=1, most=MAX_CONTACTS),
            "level": DropDown("Level", {None: "All"} | level_names),
            "rooms": chosen,
            "overlay": DropDown("Overlay", OVERLAYS),
            "numbers": CheckBox("Numbers in the squares", labelled=True),
            "paper": DropDown("Paper", {key: key.title() for key in PAPERS}),
            "margin": margin,
            "style": DropDown("Style", {style: titled(style) for style in STYLES}),
            "light_rings": CheckBox("Light rings", labelled=True),
            "counters": CheckBox("Counters and markers", labelled=True),
            "secrets": CheckBox("Show the secrets", labelled=True),
        }

    def _applies(self, key: str) -> bool:
        """Whether an option has any effect on the chosen sheet."""
        sheet = self._chosen.sheet
        if (key, sheet) == ("level", "thief"):
            return self._chosen.contacts == _ONE_LEVEL_KNOWN
        if key == "level" and sheet in ("rules", "outside"):
            return False
        if key == "numbers":
            return bool(self._overlay) and self._applies("overlay")
        return sheet in _ONLY_FOR.get(key, _SHEETS)

    @property
    def options(self) -> ExportOptions:
        chosen = {key: self._value(key) for key in self.controls if self._applies(key)}
        # The what-if switches belong to an overlay, whose caption names them.
        switches = self._chosen.conditions
        conditions = switches if chosen.get("overlay") else Conditions(turns=switches.turns)
        return ExportOptions(**chosen, conditions=conditions)

    def _value(self, key: str) -> Any:
        if key == "numbers":
            return overlay_kind(self._overlay) in self._workspace.view.state.numbered
        return self._overlay if key == "overlay" else getattr(self._chosen, key)

    def _choose(self, key: str, value: Any) -> None:
        self.outcome.setText("")
        self._job_warnings = []
        try:
            if key == "overlay":
                self._overlay = value
            elif key == "numbers":
                self._workspace.view.toggle_numbers(self._overlay)
            else:
                self._chosen = replace(self._chosen, **{key: value})
        except MansionError as error:
            self.outcome.setText(f"{capitalized(str(error))}.")
        if key in _STORED_AS:
            preferences.settings().setValue(_STORED_AS[key], value)
        self._refresh(self.page_picture.page if self.page_picture and key != "sheet" else 0)

    def _turn_page(self, by: int) -> None:
        if self.page_picture:
            self._refresh((self.page_picture.page + by) % self.page_picture.pages)

    def _refresh(self, page: int = 0) -> None:
        for key, control in self.controls.items():
            control.show_value(self._value(key))
            self._form.setRowVisible(control, self._applies(key))
        self._about.setText(_SHEETS[self._chosen.sheet][1])
        self._page_number.setText("Drawing…")
        work = partial(draw_page, self._plan.mansion, self.options, page)
        self._workspace.export_queue.submit(work, self._show, failed=self._show_refusal)

    def _show(self, found: PagePicture) -> None:
        self.page_picture = found
        self.preview.show_page(found.png)
        self._show_warnings()
        self._page_number.setText(f"Page {found.page + 1} of {found.pages}")
        self.count.setText(f"{counted(found.pages, 'sheet')} of {self._chosen.paper.title()}")

    def _show_refusal(self, cause: str) -> None:
        self.page_picture = None
        self.preview.show_message(f"{capitalized(cause)}.")
        self._page_number.setText("")
        self.count.setText("")
        self._show_warnings()

    def _show_warnings(self) -> None:
        """Show the warnings of the last export or print, which cover every page, or else those of the page on show."""
        warnings = self._job_warnings or (self.page_picture.warnings if self.page_picture else [])
        self.warning.setText("\n".join(warnings))
        self.warning.setVisible(bool(warnings))

    def _show_outcome(self, outcome: str, warnings: list[str]) -> None:
        self.outcome.setText(outcome)
        self._job_warnings = warnings
        self._show_warnings()

    def _save(self) -> None:
        self.save.setFocus()  # which finishes a margin that is being typed
        kind, stem = self.format.value, f"{self._stem}-{self._chosen.sheet}"
        if path := ask_export_path(self, "Save the sheets", kind, _FILES[kind], stem):
            report = write_files(self._workspace, self, path, self.options)
            self._refresh(self.page_picture.page if self.page_picture else 0)
            self._show_outcome(written_sentence(report) if report else "", report.get("warnings", []) if report else [])

    def _print(self) -> None:
        self.print.setFocus()  # which finishes a margin that is being typed
        self.outcome.setText("")
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setDocName(self._plan.mansion.title)
        try:
            pages = pages_of(self._plan, self.options)
            writers.set_paper(printer, pages[0])
            dialog = QPrintDialog(printer, self)
            dialog.setMinMax(1, len(pages))
            if run_dialog(dialog):
                self.print_on(printer)
        except MansionError as error:
            show_error(self, "Printing failed.", f"{capitalized(str(error))}.")

    def print_on(self, printer: QPrinter) -> None:
        """Draw every sheet, which can be cancelled, and then send the job, which cannot."""
        try:
            with progress_shown(self, "Drawing the sheets…", cancellable=True) as progress:
                sheets = drawn_sheets(printer, pages_of(self._plan, self.options), progress)
        except Cancelled:
            self._show_outcome("Cancelled. Nothing was sent to the printer.", [])
            return
        with (
            progress_shown(self, "Sending to the printer…", cancellable=False) as progress,
            font_warnings() as warnings,
        ):
            writers.print_pages(printer, sheets, self.options.theme, progress)
        self._workspace.exported.emit()
        count = len(sheets) * (printer.copyCount() if printer.supportsMultipleCopies() else 1)
        self._show_outcome(f"Sent {counted(count, 'sheet')} to the printer.", warnings)

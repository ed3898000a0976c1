"""The main window, which only puts the parts together."""

import os
from pathlib import Path
from typing import ClassVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QGuiApplication
from PySide6.QtWidgets import QApplication

from mansion.storage import vtt
from mansion.ui.base_window import BaseWindow
from mansion.ui.canvas.canvas import Canvas
from mansion.ui.canvas.drop_offer import DropOffer
from mansion.ui.canvas.presenter import Presenter
from mansion.ui.commands import export_commands, level_commands
from mansion.ui.commands.actions import ActionContext
from mansion.ui.commands.file_commands import FileCommands, ask_file_to_open
from mansion.ui.commands.menus import Menus
from mansion.ui.dialogs.house_rules import HouseRulesDialog
from mansion.ui.docks import Docks
from mansion.ui.editor_page import EditorPage
from mansion.ui.generate.commands import GenerateCommands
from mansion.ui.heist.panel import HeistPanel
from mansion.ui.jobs.job_queue import JobQueue
from mansion.ui.panels.bill import BillPanel
from mansion.ui.panels.findings import FindingsPanel
from mansion.ui.panels.inspector import Inspector
from mansion.ui.panels.outline import OutlinePanel
from mansion.ui.panels.overlay import OverlayPanel
from mansion.ui.panels.palette import PalettePanel
from mansion.ui.panels.roster import RosterPanel
from mansion.ui.panels.status import StatusLine
from mansion.ui.panels.timeline import TimelineBar
from mansion.ui.panels.welcome import WelcomePage
from mansion.ui.play.controller import GameController
from mansion.ui.play.mode import PlayMode
from mansion.ui.state import preferences
from mansion.ui.state.file_kinds import GAMES
from mansion.ui.state.workspace import Workspace
from mansion.ui.tools.catalogue import Toolbox
from mansion.ui.widgets import appearance
from mansion.ui.widgets.basic import run_dialog, vbox, widget_of
from mansion.ui.widgets.controls import IntegerField, TextArea, TextField
from mansion.ui.widgets.double_clicks import StrayDoubleClickFilter
from mansion.ui.widgets.exception_guard import guarded


class MainWindow(BaseWindow):
    """One editor window, which builds the canvas, menus and panels round a workspace and connects them."""

    _others: ClassVar[set["MainWindow"]] = set()
    """Windows that were opened from another. Python must hold them."""

    def __init__(self) -> None:
        super().__init__()
        self.workspace = workspace = Workspace(self)
        self.document, self.view = workspace.document, workspace.view
        self.is_editing = False
        self.theme = str(preferences.settings().value("theme", "system"))
        preferences.restore_view_settings(self.view)
        self._apply_theme()
        self.files, self.toolbox, self.canvas = FileCommands(workspace), Toolbox(workspace), Canvas(workspace)
        self.presenter = Presenter(workspace, self.canvas)
        self.drop_offer = DropOffer(workspace, self.canvas)
        self.inspector, self.heist, self.timeline = Inspector(workspace), HeistPanel(workspace), TimelineBar(workspace)
        self.generate = GenerateCommands(workspace, self.canvas, self.files, self.heist.advise)
        parts = self.canvas, self.files, self.toolbox, self.timeline, self.heist, self.generate
        context = ActionContext(self, workspace, self.document, self.view, *parts)
        self.game = GameController(self)
        self.menus = Menus(self, context)
        self.panels = {
            "Palette": PalettePanel(workspace, self.canvas, self.toolbox, self.generate.furnish),
            "Outline": OutlinePanel(workspace),
            "Inspector": self.inspector,
            "Overlay": OverlayPanel(workspace),
            "People": RosterPanel(workspace),
            "Heist": self.heist,
            "Findings": FindingsPanel(workspace),
            "Bill": BillPanel(workspace, self.edit_house_rules),
        }
        self.docks = Docks(self, self.panels, self.menus.submenus["Panels"])
        self.page = EditorPage(context, self.menus)
        self.setCentralWidget(widget_of(vbox(self.page)))
        self.status = status = StatusLine(workspace, self.canvas)
        self.setStatusBar(status)
        for queue in self.findChildren(JobQueue):
            status.follow(queue)
        status.hide()
        self.menus.toolbar.hide()
        self.play = PlayMode(self, self.game, context, self._show_editor)
        self.restore_place()
        self.file_dropped.connect(self.open_any_file)
        self.document.opened.connect(self._start_editing)
        self.document.selection_changing.connect(self.finish_typing)
        for signal in (self.document.committed_changed, self.document.opened, self.game.committed_changed):
            signal.connect(self._show_title)
        workspace.rename_requested.connect(self._edit_name)
        self.heist.playtests.game_fetched.connect(self.play.watch)
        self.heist.show_requested.connect(lambda: self.docks.show("Heist"))
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)
        self.menus.refresh()

    def start(self, file: Path | None = None) -> None:
        """Offer any work that a crash left, and then open the file, or else the welcome page."""
        StrayDoubleClickFilter(self)
        recovered = self.files.recover() | self.play.files.recover()
        if file and not recovered:
            self.open_any_file(file)
        elif file and not self.has_open(file):
            self.open_new_window(file)
        if not self.is_editing:
            self.welcome = WelcomePage(self.files, self.generate.new_mansion, self.open_any_file, self.show_manual)
            self.page.add_welcome(self.welcome)
            if not self.game.is_running:
                self.page.show()
                self.welcome.generate.setFocus()

    @property
    def has_mansion(self) -> bool:
        """Whether a mansion is on show, to edit or to play in."""
        return self.is_editing or self.game.is_running

    def has_open(self, path: Path) -> bool:
        origins = filter(None, (self.document.origin, self.game.origin))
        return any(os.path.realpath(origin.path) == os.path.realpath(path) for origin in origins)

    def open_any_file(self, path: Path | None = None) -> None:
        """Open a mansion or a game, import a virtual tabletop map or add a tracing picture, by the file's ending."""
        if not (path := path or ask_file_to_open(self)):
            return
        if path.suffix.lower() == GAMES.suffix:
            self.play.files.open(path)
        elif self.game.is_running:  # the game keeps its window
            self.open_new_window(path)
        elif path.suffix.lower() in vtt.SUFFIXES:
            export_commands.import_map(self.workspace, self.files, path)
        elif self.is_editing and path.suffix.lower() in level_commands.PICTURE_SUFFIXES.split():
            level_commands.add_picture(self.workspace, path)
        else:
            self.files.open(path)

    def _start_editing(self) -> None:
        if not self.is_editing:
            self.is_editing = True
            self.page.remove_welcome()
            for part in (self.page, self.menus.toolbar, self.status):
                part.show()
            self.docks.restore()  # after the rest, or the panels would take the room of whatever is hidden
            self.timeline.refresh()
            self.menus.refresh()
        self.canvas.setFocus()

    def _show_editor(self, is_shown: bool) -> None:
        """Bring back the editor as it was, or put it away for a game."""
        self.page.setVisible(is_shown)
        policy = Qt.ContextMenuPolicy  # the window's own menu would bring the editing panels back
        self.setContextMenuPolicy(policy.DefaultContextMenu if is_shown else policy.NoContextMenu)
        if self.is_editing:
            self.timeline.pause()
            self.docks.put_away(not is_shown)
            self.menus.toolbar.setVisible(is_shown)
            self.status.setVisible(is_shown)
        if is_shown:
            self.menus.install()
            self.canvas.setFocus()

    def run_game(self) -> None:
        self.play.set_up(self.document.plan)

    def _show_title(self) -> None:
        files, work = (self.play.files, self.game) if self.game.is_running else (self.files, self.document)
        self.set_title(files.name if self.has_mansion else None, is_modified=work.is_modified)

    def _edit_name(self) -> None:
        self.docks.show("Inspector")
        self.inspector.focus_on_name()

    def finish_typing(self) -> None:
        """Commit the text that is being typed in a field, so that a command such as Save does not miss it."""
        if isinstance(self.focusWidget(), TextField | TextArea | IntegerField):
            self.canvas.setFocus()

    def escape(self) -> None:
        """Give up what is being typed in a field, or else pass Esc on to the canvas."""
        if isinstance(field := self.focusWidget(), TextField | IntegerField):
            field.revert()
        if not isinstance(field, TextField | TextArea | IntegerField):
            self.canvas.escape()
        self.canvas.setFocus()

    def set_theme(self, choice: str) -> None:
        preferences.settings().setValue("theme", choice)
        for window in QApplication.topLevelWidgets():
            if isinstance(window, MainWindow):
                window.theme = choice
                window._apply_theme()

    def _apply_theme(self) -> None:
        appearance.apply_theme(self, dark=(dark := appearance.is_dark(self.theme)))
        self.view.set(is_dark=dark)

    def open_new_window(self, file: Path | None = None) -> "MainWindow":
        window = MainWindow()
        self._others.add(window)
        window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        window.destroyed.connect(lambda: MainWindow._others.discard(window))
        window.show()
        window.start(file)
        return window

    def edit_house_rules(self) -> None:
        run_dialog(HouseRulesDialog(self, self.document))

    def export(self) -> None:
        from mansion.ui.dialogs.export import ExportDialog  # printing is slow to import

        run_dialog(ExportDialog(self.workspace, self.files.stem))

    def reset_layout(self) -> None:
        self.docks.reset()

    def find_command(self) -> None:
        self.menus.find_command()

    def show_shortcuts(self) -> None:
        self.menus.show_shortcuts()

    @guarded
    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()
        self.finish_typing()
        self.canvas.cancel_input()
        if self.play.files.may_discard() and self.files.may_discard():
            self.timeline.pause()
            self.game.close()
            self.play.files.recovery.discard()
            self.files.recovery.discard()
            for queue in self.findChildren(JobQueue):
                queue.close()
            self.docks.save_layout()
            self.save_place()
            preferences.save_view_settings(self.view.state)
            self.close_manual()
            event.accept()


def open_windows() -> list[MainWindow]:
    """The editor's main windows that have not been closed."""
    return [each for each in QApplication.topLevelWidgets() if isinstance(each, MainWindow) and each.isVisible()]

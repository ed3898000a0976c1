"""The middle of the editor's window."""

from PySide6.QtWidgets import QStackedWidget

from mansion.ui.commands.actions import ActionContext
from mansion.ui.commands.menus import Menus
from mansion.ui.panels.level_bar import LevelBar
from mansion.ui.panels.status import Readout
from mansion.ui.panels.welcome import WelcomePage
from mansion.ui.widgets.basic import vbox, widget_of


class EditorPage(QStackedWidget):
    """The canvas between its bars or, until a mansion is opened, the welcome page. It starts hidden."""

    def __init__(self, ui: ActionContext, menus: Menus) -> None:
        super().__init__()
        self.levels, self.readout = LevelBar(ui.workspace, ui.canvas), Readout(ui.workspace)
        self.levels.offer_changes(menus.bar["Level"], menus.actions["rename_level"].trigger)
        ui.timeline.cones_button.setDefaultAction(menus.actions["show_cones"])
        column = vbox(self.levels, ui.canvas, self.readout, ui.timeline)
        column.setSpacing(0)
        self.addWidget(widget_of(column))
        self.hide()

    def add_welcome(self, welcome: WelcomePage) -> None:
        self.setCurrentIndex(self.addWidget(welcome))

    def remove_welcome(self) -> None:
        """Take the welcome page away, since even out of sight its width would squeeze the panels."""
        if welcome := self.widget(1):
            self.removeWidget(welcome)
            self.updateGeometry()

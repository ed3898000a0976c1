"""The Owner's controls for the players' window: a bar under his canvas, and entries for the Play menu."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QSizePolicy, QWidget

from mansion.game.state import ThiefState
from mansion.ui.commands.actions import Action
from mansion.ui.play.controller import GameController
from mansion.ui.players.controller import PlayersController
from mansion.ui.players.screens import screen_title
from mansion.ui.players.window import BLACKOUT_KEY
from mansion.ui.widgets.basic import button, hbox, icon_button, label, one_line_label, set_warning
from mansion.ui.widgets.controls import CheckBox, DropDown

_ZOOM_STEP = 1.25


def players_actions(players: PlayersController) -> dict[str, Action]:
    """The rows that the players' window adds to a game's table of actions."""
    return {
        "players_window": Action(
            "Players’ &window", lambda _: players.toggle_open(), "F8", checked=lambda _: players.is_open
        ),
        "blackout": Action(
            "&Black it out",
            lambda _: players.toggle_cover(),
            BLACKOUT_KEY,
            enabled=lambda _: players.is_open,
            checked=lambda _: players.is_open and players.is_covered,
            interrupts=False,
        ),
        "measure_screen": Action(
            "Set its true &scale…", lambda _: players.measure(), enabled=lambda _: players.is_open
        ),
    }


class PlayersBar(QWidget):
    """Chooses the players' screen, level and scale, and says which thieves they cannot see. It shows while they do."""

    def __init__(self, game: GameController, players: PlayersController) -> None:
        super().__init__()
        self._game, self._players = game, players
        self._cover = button(f"Black out ({BLACKOUT_KEY})", players.toggle_cover)
        self._cover.setFixedWidth(self._cover.sizeHint().width())
        self._screen = DropDown("Players’ screen", {}, players.fill_screen)
        self._level = DropDown("Players’ level", {}, players.show_level)
        for choice, most in ((self._screen, 170), (self._level, 130)):
            choice.setFixedWidth(most)
        self._true_scale = CheckBox("True scale", labelled=True)
        self._true_scale.entered.connect(players.set_true_scale)
        self._zooms = (
            icon_button("magnify-minus-outline", "Zoom the players’ view out", lambda: players.zoom_by(1 / _ZOOM_STEP)),
            icon_button("magnify-plus-outline", "Zoom the players’ view in", lambda: players.zoom_by(_ZOOM_STEP)),
        )
        fit = icon_button("fit-to-screen-outline", "Show the players the whole house", players.fit)
        self.warning = one_line_label(bold=True)
        self.warning.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        set_warning(self.warning, True)
        self._show = button("", lambda: players.show_thief(players.thieves_out_of_view()[0]))
        controls = (self._cover, self._screen, self._level, self._true_scale, *self._zooms, fit)
        for control in (*controls, self._show):
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keyboard with the game
        row = hbox(label("Players", bold=True), *controls, self.warning, self._show, margin=4)
        row.setStretchFactor(self.warning, 1)
        self.setLayout(row)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        players.changed.connect(self._refresh)
        self.hide()

    def _refresh(self) -> None:
        players = self._players
        self.setVisible(players.is_open)
        if not players.is_open:
            return
        self._cover.setText(f"{'Uncover' if players.is_covered else 'Black out'} ({BLACKOUT_KEY})")
        filled = {each: f"Fill {screen_title(each)}" for each in QGuiApplication.screens()}
        self._screen.set_options({None: "In a window", **filled})
        self._screen.show_value(players.filled_screen)
        self._screen.view().setMinimumWidth(self._screen.view().sizeHintForColumn(0) + 24)
        self._level.set_options({level: self._game.game.mansion.level_name(level) for level in players.levels})
        self._level.show_value(players.level)
        self._true_scale.show_value(players.is_true_scale)
        for zoom in self._zooms:
            zoom.setEnabled(not players.is_true_scale)
        missing = players.thieves_out_of_view()
        self.warning.setText(" ".join(map(self._whereabouts, missing)))
        self._show.setVisible(bool(missing))
        self._show.setText(f"Show {self._tag(missing[0])}" if missing else "")

    def _tag(self, thief: ThiefState) -> str:
        return f"T{[each.id for each in self._game.shown.thieves].index(thief.id) + 1}"

    def _whereabouts(self, thief: ThiefState) -> str:
        is_on_level = thief.pose.level == self._players.level
        return f"{self._tag(thief)} is {'out of frame' if is_on_level else 'on another level'}."

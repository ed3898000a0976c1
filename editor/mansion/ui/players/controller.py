"""Keeps the players' window in step with a game, and does with it what the Owner asks."""

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from mansion.game.knowledge import known
from mansion.game.known_house import known_levels
from mansion.game.state import GameState, ThiefState
from mansion.overlays.players_view import players_view
from mansion.ui.play.controller import GameController
from mansion.ui.players import screens
from mansion.ui.players.framing import Framing
from mansion.ui.players.ruler import RulerDialog, bar_pixels
from mansion.ui.players.window import PlayersWindow
from mansion.ui.widgets.basic import run_dialog

_FIGURE_RADIUS, _ROOM_ROUND_THIEF = 0.5, 3


class PlayersController(QObject):
    """Owns the players' window. What it shows changes with the game, but where it looks only at the Owner's word."""

    changed = Signal()
    """The window has opened or closed, or what it shows is different."""

    def __init__(self, owner: QWidget, game: GameController) -> None:
        super().__init__(owner)
        self._owner, self._game = owner, game
        self.window = window = PlayersWindow()
        self.is_open, self.is_covered, self.level = False, True, 0
        self.filled_screen: QScreen | None = None
        self._is_framed = False
        """Whether the players have seen the frame, or the Owner has set it. Till then it keeps to the whole house."""
        # The Owner's own window answers first, and changes that come together are drawn once.
        self._redraw = QTimer(self, interval=0, singleShot=True)
        self._redraw.timeout.connect(self._show_game)
        window.blackout_requested.connect(self.toggle_cover)
        window.escape_pressed.connect(self._leave_full_screen)
        window.resized.connect(self.changed)
        window.closed.connect(self._note_closed)
        window.screen_changed.connect(self._use_screens_scale)
        self.destroyed.connect(window.deleteLater)
        game.changed.connect(self._redraw.start)
        game.opened.connect(self._start_afresh)
        game.closed.connect(window.close)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.screenAdded.connect(self.changed)
        application.screenRemoved.connect(self._note_unplugged)

    @property
    def busy(self) -> bool:
        """Whether the window has yet to catch up with the game."""
        return self._redraw.isActive()

    @property
    def _state(self) -> GameState:
        """The state to show. The Owner's tries at a start are not shown, nor is a replay before the game is over."""
        game, none = self._game, frozenset[str]()
        state = game.shown if game.game.state.ending else game.game.state
        if game.night.is_placing:
            return state._replace(thieves=(), laid=none, explored=none, on_table=none, treasure_found=False)
        return state

    @property
    def levels(self) -> list[int]:
        """The levels that may be shown."""
        world = self._game.world
        return sorted({self.level, *known_levels(world, known(world, self._state))})

    @property
    def is_true_scale(self) -> bool:
        return self.window.framing.pixels_per_inch is not None

    def thieves_out_of_view(self) -> list[ThiefState]:
        """The thieves on their feet who are on another level, or not wholly in the frame."""
        frame = self.window.frame.grown(-_FIGURE_RADIUS)
        playing = (thief for thief in self._state.thieves if thief.is_playing)
        return [thief for thief in playing if thief.pose.level != self.level or not frame.holds(thief.pose.at)]

    def toggle_open(self) -> None:
        """Open the window, covered, on the screen that it last filled unless the Owner is using that. Or close it."""
        if self.is_open:
            self.window.close()
            return
        self.is_open = True
        usual = screens.usual_screen()
        self._place(None if usual == self._owner.screen() else usual, self._owner.screen())

    def _note_closed(self) -> None:
        self.is_open, self.is_covered, self.window.view = False, True, None
        self.changed.emit()

    def _start_afresh(self) -> None:
        self.is_covered, self._is_framed = True, False
        self._show_game()

    def _show_game(self) -> None:
        self._redraw.stop()
        if not self.is_open:
            return
        if not self._is_framed:
            self.level = next((thief.pose.level for thief in self._state.thieves if thief.is_playing), 0)
            self.window.framing, self._is_framed = self._whole_house(), not self.is_covered
        self.window.view = None if self.is_covered else players_view(self._game.world, self._state, self.level)
        self.window.update()
        self.changed.emit()

    def _whole_house(self) -> Framing:
        return self.window.framing._replace(box=players_view(self._game.world, self._state, self.level).bounds)

    def toggle_cover(self) -> None:
        self.is_covered = not self.is_covered
        self._show_game()

    def show_level(self, level: int) -> None:
        self.level, self._is_framed = level, True
        self._show_game()

    def set_framing(self, framing: Framing) -> None:
        self.window.framing, self._is_framed = framing, True
        self._show_game()

    def fit(self) -> None:
        """Show all that they know of the house or, at true scale, its middle."""
        self.set_framing(self._whole_house())

    def zoom_by(self, factor: float) -> None:
        self.set_framing(self.window.framing.zoomed(factor))

    def show_thief(self, thief: ThiefState) -> None:
        """Go to a thief's level and, unless he is then in the frame, pan until he has some room round him."""
        frame, at, by = self.window.frame, thief.pose.at, 0j
        if not frame.grown(-_FIGURE_RADIUS).holds(at):
            inner = frame.grown(-min(_ROOM_ROUND_THIEF, frame.width / 2, frame.height / 2))
            by = at - complex(min(max(at.real, inner.west), inner.east), min(max(at.imag, inner.north), inner.south))
        self.level = thief.pose.level
        self.set_framing(self.window.framing.moved(by))

    def fill_screen(self, screen: QScreen | None) -> None:
        """Fill a screen with the window, or with None give it back its frame. The choice is remembered."""
        screens.remember_screen(screen)
        self._place(screen)
        if screen == self._owner.screen():
            self.window.activateWindow()  # it hides the Owner's controls, so Esc must reach it

    def _leave_full_screen(self) -> None:
        if self.filled_screen:
            self._place(None)

    def _place(self, screen: QScreen | None, framed_on: QScreen | None = None) -> None:
        self.filled_screen = screen
        if screen:
            self.window.fill(screen)
        else:
            self.window.show_framed(framed_on or self.window.screen())
        self._use_screens_scale()

    def _note_unplugged(self, screen: QScreen) -> None:
        """Left to itself, the window would fill the Owner's screen instead."""
        if self.is_open and screen is self.filled_screen:
            self.is_covered = True
            self._place(None, self._owner.screen())
        self.changed.emit()

    @property
    def _screen(self) -> QScreen:
        return self.filled_screen or self.window.screen()

    def _use_screens_scale(self) -> None:
        self.window.framing = self.window.framing._replace(pixels_per_inch=screens.true_scale_of(self._screen))
        self._show_game()

    def set_true_scale(self, is_on: bool) -> None:
        """Switch true scale on or off. A screen that has not been measured is measured first."""
        if is_on and not screens.measured_scale(self._screen):
            self.measure()
        else:
            screens.remember_true_scale(self._screen, is_on)
            self._use_screens_scale()

    def measure(self) -> None:
        """Ask for a measure of the window's screen, and go to true scale."""
        screen = self._screen
        reported = min(max(screen.physicalDotsPerInch(), screens.LEAST_PIXELS), screens.MOST_PIXELS)
        guess = screens.measured_scale(screen) or reported
        dialog = RulerDialog(self._owner, bar_pixels(self.window.pixels), guess, self._show_ruler)
        if run_dialog(dialog) and screen in QGuiApplication.screens():
            screens.remember_scale(screen, dialog.pixels_per_inch)
            screens.remember_true_scale(screen, True)
        self._show_ruler(None)
        self._use_screens_scale()

    def _show_ruler(self, pixels_per_inch: float | None) -> None:
        self.window.ruler = pixels_per_inch
        self.window.update()

"""The bar that plays the game forward."""

import math
import time

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QSlider, QToolButton

from mansion.model.rules import PHASES_PER_TURN
from mansion.ui.panels.overlay import MOODS, bind_to_condition
from mansion.ui.panels.panel import Panel
from mansion.ui.state.workspace import Workspace
from mansion.ui.widgets.basic import hbox, icon_button, label
from mansion.ui.widgets.controls import DropDown
from mansion.ui.widgets.icons import set_icon

_PHASES_A_SECOND = 3
_FRAME_MS = 16


def _moment_caption(phase: int) -> str:
    """The caption for a phase. Turn t ends at phase 6t."""
    return f"Turn {math.ceil(phase / PHASES_PER_TURN)} · phase {phase}" if phase else "Start"


class TimelineBar(Panel):
    """The bar with the play button and the slider that set the phase on show."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.view.changed)
        self.play = icon_button("play", "Play (P)", self.toggle)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setPageStep(PHASES_PER_TURN)
        self.slider.setAccessibleName("Phase")
        self.slider.valueChanged.connect(self.go_to)
        self.caption = label()
        self.caption.setMinimumWidth(self.caption.fontMetrics().horizontalAdvance(_moment_caption(288)))
        self._timer = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._advance)
        self._ticked, self._has_moved = 0.0, False
        self.mood = mood = bind_to_condition(self.view, "mood", DropDown("Mood", MOODS))
        mood.setToolTip("Calm: civilians bored, guards interested. Bored: everyone. Alarm: panicked and alert.")
        self.cones_button = QToolButton(autoRaise=True)
        layout = hbox(
            icon_button("skip-backward", "Back to the start (Home)", lambda: self.go_to(0)),
            icon_button("chevron-double-left", "Back a turn (<)", lambda: self.step(-PHASES_PER_TURN)),
            icon_button("chevron-left", "Back a phase (,)", lambda: self.step(-1)),
            self.play,
            icon_button("chevron-right", "On a phase (.)", lambda: self.step(1)),
            icon_button("chevron-double-right", "On a turn (>)", lambda: self.step(PHASES_PER_TURN)),
            self.slider,
            self.caption,
            self.cones_button,
            mood,
            margin=2,
        )
        layout.setSpacing(2)
        self.setLayout(layout)
        workspace.document.opened.connect(self.pause)
        workspace.phase_requested.connect(self.go_to)
        workspace.play_requested.connect(self.toggle)

    @property
    def is_playing(self) -> bool:
        return self._timer.isActive()

    def refresh(self) -> None:
        view_state = self.view.state
        with QSignalBlocker(self.slider):
            self.slider.setMaximum(view_state.last_phase)
            self.slider.setValue(view_state.conditions.phase)
        self.caption.setText(_moment_caption(view_state.conditions.phase))
        if view_state.moment and not self._has_moved:
            # Cones clutter a plan that is being drawn, but are the point of playing it.
            self._has_moved = True
            self.view.set(hidden=view_state.hidden - {"cones"})

    def toggle(self) -> None:
        if self.is_playing:
            self.pause()
            return
        if self.view.state.moment >= self.view.state.last_phase:
            self.view.go_to(0)
        self._ticked = time.monotonic()
        self._timer.start()
        set_icon(self.play, "pause")

    def pause(self) -> None:
        """Stop playing, on a whole phase, so that the figures stand where the overlay has them."""
        self._timer.stop()
        set_icon(self.play, "play")
        self.view.go_to(self.view.state.conditions.phase)

    def go_to(self, phase: int) -> None:
        self.pause()
        self.view.go_to(min(max(0, phase), self.view.state.last_phase))

    def step(self, phases: int) -> None:
        """Go to the next multiple of `phases`, or back if it is negative, so a turn's step lands on a turn's end."""
        here = self.view.state.conditions.phase
        self.go_to((here // phases + 1) * phases)

    def _advance(self) -> None:
        before, self._ticked = self._ticked, time.monotonic()
        moment = self.view.state.moment + min(self._ticked - before, 0.25) * _PHASES_A_SECOND
        now, playback = self.view.state, self.view.state.playback
        end = playback.last_phase if playback and now.moment < playback.last_phase else now.last_phase
        if moment < end:
            self._follow_thief(now.moment, moment)
            self.view.go_to(moment)
        else:
            self.go_to(end)

    def _follow_thief(self, before: float, now: float) -> None:
        """Show the thief's level if he has taken the stairs between two moments."""
        if playback := self.view.state.playback:
            level = playback.thief_level(now)
            if level is not None and level != playback.thief_level(before):
                self.document.show_level(level)

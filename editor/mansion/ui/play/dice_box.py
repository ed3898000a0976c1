"""The box that calls for the rolls of a phase, and takes what the real dice show."""

from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from mansion.game.dice import SIDES, Roll
from mansion.game.game_night import faces_with, seeded_faces
from mansion.ui.play.controller import GameController
from mansion.ui.widgets.basic import button, hbox, label, one_shot_button, set_warning, vbox, widget_of
from mansion.words import counted

_COUNTED = "blow", "fireball"
"""The kinds of roll in which each success counts. Any other only succeeds or fails."""
_MOST_LISTED = 4


class _FacesField(QLineEdit):
    """A field that leaves the letters to the window's commands, so that Undo and the blackout work during a roll."""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            is_answer = event.key() in map(ord, "YN") and not event.modifiers() & Qt.KeyboardModifier.ControlModifier
            if ord("A") <= event.key() <= ord("Z") and not is_answer:
                event.ignore()
                return True
        return super().event(event)


class DiceBox(QWidget):
    """Asks for the first roll that is due, as its faces or as its outcome, and lists those that will follow."""

    def __init__(self, game: GameController) -> None:
        super().__init__()
        self._game = game
        self.due, self.later, self._problem = label(wrap=True, bold=True), label(wrap=True, quiet=True), label()
        set_warning(self._problem, True)
        self.faces = _FacesField()
        self.faces.setAccessibleName("Faces")
        self.faces.returnPressed.connect(self._take_faces)
        self.faces.textEdited.connect(self._take_letter)
        self._outcomes = QWidget()
        self._row = hbox(self.faces, self._outcomes)
        rest = button("Roll the rest for me", self._roll_all)
        self.setLayout(vbox(self.due, self._row, self._problem, rest, self.later))  # so the button stays put

    @property
    def _rolls(self) -> tuple[Roll, ...]:
        return self._game.night.call.due if self._game.night.call else ()

    def refresh(self) -> None:
        (roll, *others), narrator = self._rolls, self._game.narrator
        self.due.setText(f"{narrator.roll_due(roll)}.")
        lines = [f"Then {narrator.roll_due(each).partition(':')[0]}." for each in others[:_MOST_LISTED]]
        more = [f"And {len(others) - _MOST_LISTED} more."] if others[_MOST_LISTED:] else []
        self.later.setText("\n".join(lines + more))
        self.later.setVisible(bool(others))
        self._problem.hide()
        self.faces.clear()
        self.faces.setPlaceholderText(counted(len(roll.faces), "face"))
        self.faces.setToolTip("Type the faces and press Enter. With none typed, the editor makes this roll.")
        counts = {str(hits): hits for hits in range(len(roll.faces) + 1)}
        outcomes = counts if roll.key.kind in _COUNTED else {"Yes": roll.hits, "No": 0}
        buttons = [one_shot_button(text, partial(self._take_outcome, hits)) for text, hits in outcomes.items()]
        for each in buttons:
            each.setFixedWidth(max(24, each.fontMetrics().horizontalAdvance(each.text()) * 2))
        caption = [label("Wounds")] if roll.key.kind in _COUNTED else []
        old, self._outcomes = self._outcomes, widget_of(row := hbox(*caption, *buttons))
        row.setSpacing(2)
        self._row.replaceWidget(old, self._outcomes)
        old.hide()
        old.deleteLater()

    def _take_outcome(self, successes: int) -> None:
        self._game.throw({roll.key: faces_with(roll, successes) for roll in self._rolls[:1]}, stand_ins=True)

    def _take_letter(self, text: str) -> None:
        roll = self._rolls[0]
        if text.lower() == "n" or (text.lower() == "y" and roll.key.kind not in _COUNTED):
            self._take_outcome(roll.hits if text.lower() == "y" else 0)

    def _take_faces(self) -> None:
        roll, digits = self._rolls[0], [*self.faces.text().replace(",", "").replace(" ", "")]
        if not digits:
            self._game.throw(seeded_faces(self._game.game, [roll]))
        elif len(digits) == len(roll.faces) and {*digits} <= {*map(str, range(1, SIDES + 1))}:
            self._game.throw({roll.key: tuple(map(int, digits))})
        else:
            self._problem.setText(f"This roll needs {counted(len(roll.faces), 'face')}, from 1 to {SIDES}.")
            self._problem.show()

    def _roll_all(self) -> None:
        self._game.throw(seeded_faces(self._game.game, self._rolls))

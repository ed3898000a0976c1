"""How a playtest's games end, as a bar in four colours over its key."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QColor, QPixmap
from PySide6.QtWidgets import QFrame, QGridLayout, QToolButton, QWidget

from mansion.game.state import Ending
from mansion.heist.playtest.reasons import ENDING_NAMES
from mansion.heist.playtest.tally import Tally
from mansion.render.theme import DANGER, GOLD
from mansion.ui.widgets.basic import hbox, vbox
from mansion.words import percent

_COLOURS: dict[Ending, str] = {"unnoticed": "#12a35a", "away": GOLD, "caught": DANGER, "empty_handed": "#8b8f99"}
_SIDE = 10


class EndingsBar(QWidget):
    """Shows the share of each ending. Each entry of its key is a button, which reports the `picked` ending."""

    picked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._parts = {ending: QFrame() for ending in ENDING_NAMES}
        self.buttons = {ending: self._button(ending) for ending in ENDING_NAMES}
        self._bar, key = hbox(*self._parts.values()), QGridLayout()
        for place, (ending, part) in enumerate(self._parts.items()):
            part.setFixedHeight(_SIDE)
            part.setStyleSheet(f"background: {_COLOURS[ending]}")
            key.addWidget(self.buttons[ending], place % 2, place // 2)
        self.setLayout(column := vbox(self._bar, key))
        for layout, spacing in ((self._bar, 1), (key, 0), (column, 2)):
            layout.setSpacing(spacing)

    def _button(self, ending: Ending) -> QToolButton:
        swatch = QPixmap(_SIDE, _SIDE)
        swatch.fill(QColor(_COLOURS[ending]))
        entry = QToolButton(autoRaise=True, toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        entry.setIcon(swatch)
        entry.setIconSize(QSize(_SIDE, _SIDE))
        entry.setAccessibleName(ENDING_NAMES[ending])
        entry.clicked.connect(lambda: self.picked.emit(ending))
        return entry

    def show_tally(self, tally: Tally) -> None:
        for ending, name in ENDING_NAMES.items():
            share, part = tally.ended(ending), self._parts[ending]
            part.setVisible(share.share > 0)
            self._bar.setStretchFactor(part, round(share.share * 1000))
            self.buttons[ending].setText(f"{percent(share.share)} {name.lower()}")
            self.buttons[ending].setToolTip(f"{name}: {share.text}. Click to watch such a game.")

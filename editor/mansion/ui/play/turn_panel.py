"""The panel that plays the game on, and says what has happened and what to do on the table."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Mapping
from functools import partial
from operator import attrgetter

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction, QPalette
from PySide6.QtWidgets import QWidget

from mansion.game.events import Event, EventKind
from mansion.game.game_night import stops_play
from mansion.game.narration import ENDINGS
from mansion.model.rules import PHASES_PER_TURN, turn_of
from mansion.plan.walking import Spot
from mansion.ui.play.controller import GameController
from mansion.ui.play.dice_box import DiceBox
from mansion.ui.play.fitted_list import FittedList
from mansion.ui.play.instructions import Instruction, contacts_instruction, instructions
from mansion.ui.widgets.basic import TextList, button, hbox, label, vbox
from mansion.words import listed

_TOLD_AS_INSTRUCTIONS: frozenset[EventKind] = frozenset({"laid", "taken_up", "appears", "vanishes"})
_NOTHING = Instruction("Nothing to change.")
_PUT_BACK = Instruction("Undone. To put the table back:")
_EARLIER = Instruction("From before that, if not yet done:")


def moment_caption(phase: int) -> str:
    """A phase in the table's terms, such as "Turn 3, after phase 2 of 6". Between two turns it names the next."""
    done = phase % PHASES_PER_TURN
    return f"Turn {turn_of(phase + 1)}" + (f", after phase {done} of {PHASES_PER_TURN}" if done else "")


class TurnPanel(QWidget):
    """The turn, the buttons that play on, the rolls that are due, the table's instructions and the turn's events."""

    def __init__(self, game: GameController, reveal: Callable[[Spot], object]) -> None:
        super().__init__()
        self._game = game
        self._actions: Mapping[str, QAction] = {}
        self.heading, self.prompt = label(bold=True, scale=1.3), label(wrap=True)
        self.prompt.setMinimumHeight(2 * self.prompt.fontMetrics().lineSpacing())
        self.prompt.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._next_turn = button("Next turn", lambda: self._actions["next_turn"].trigger())
        self._next_phase = button("Next phase", lambda: self._actions["next_phase"].trigger())
        self._replay = button("Replay the game", lambda: self._actions["replay"].trigger())
        self._go_back = button("Play on from here", lambda: self._actions["play_from_here"].trigger())
        for each in (self._next_turn, self._next_phase, self._replay, self._go_back):
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            each.setMinimumHeight(34)
        self._next_turn.setDefault(True)
        self.dice = DiceBox(game)
        for later in (self._replay, self._go_back, self.dice):
            later.hide()  # or the panel would start wide enough for all at once
        self.table, self.events = FittedList("On the table"), TextList("What happened")
        for lines in (self.table, self.events):
            lines.picked.connect(lambda spot: spot and reveal(spot))
        self.events_heading = label(bold=True)
        buttons = hbox(self._next_turn, self._next_phase, self._replay, self._go_back)
        lists = label("On the table", bold=True), self.table, self.events_heading, self.events
        self.setLayout(vbox(self.heading, self.prompt, buttons, self.dice, *lists, margin=6))

    def take_actions(self, actions: Mapping[str, QAction]) -> None:
        """Make the buttons run the menu bar's actions."""
        self._actions = actions
        self._next_turn.setToolTip(f"{actions['next_turn'].toolTip()}. It stops early if something happens.")
        self._next_phase.setToolTip(actions["next_phase"].toolTip())

    def refresh(self) -> None:
        game, night, state = self._game, self._game.night, self._game.shown
        is_live = not (game.is_replaying or state.ending or night.call)
        self.heading.setText(self._heading())
        self.prompt.setText(prompt := self._prompt())
        self.prompt.setVisible(bool(prompt))
        self._next_turn.setText("Start" if night.is_placing else "Next turn" if state.is_between_turns else "Play on")
        self._next_turn.setVisible(is_live)
        self._next_phase.setVisible(is_live and not night.is_placing)
        back = "Back to the editor" if game.is_only_watched else "Back to the game"
        self._replay.setText(back if game.is_replaying else "Replay the game")
        self._replay.setVisible(game.is_replaying or state.ending is not None)
        self._go_back.setVisible(game.is_replaying)
        self._go_back.setEnabled(state.phase < game.game.state.phase)
        self.dice.setVisible(is_due := night.call is not None and not game.is_replaying)
        if is_due:
            self.dice.refresh()
        self.table.fill(self._instructions())
        for row, line in enumerate(self.table.shown):
            if line in (_PUT_BACK, _EARLIER):
                (font := self.table.font()).setBold(True)
                self.table.item(row).setFont(font)
        self.table.fit_height()
        self._show_events()

    def _instructions(self) -> list[Instruction]:
        game, night, state = self._game, self._game.night, self._game.shown
        to_state_from = partial(instructions, game.world, game.narrator, now=state)
        if night.is_placing:  # a try at a start may look into rooms that the players must not see
            return [contacts_instruction(state), Instruction("Lay nothing until you have pressed Start.")]
        if game.is_replaying:
            return to_state_from(game.game.states[state.phase - 1] if state.phase else None) or [_NOTHING]
        usual = to_state_from(night.on_table)
        if game.undone and (back := to_state_from(game.undone)):
            return [_PUT_BACK, *back, *([_EARLIER, *usual] if usual else [])]
        return usual or [_NOTHING]

    def _heading(self) -> str:
        game, state = self._game, self._game.shown
        if game.night.is_placing:
            return "Place the thieves"
        if state.ending:
            return f"Over, in turn {turn_of(state.phase)}"
        if game.night.call and not game.is_replaying:
            return f"Turn {turn_of(state.phase + 1)}, dice for phase {state.phase % PHASES_PER_TURN + 1}"
        return moment_caption(state.phase)

    def _prompt(self) -> str:
        game, night, state = self._game, self._game.night, self._game.shown
        if state.ending:
            return ENDINGS[state.ending]
        if game.is_replaying:
            return "A replay, with everything shown."
        if night.is_placing:
            return "Drag each thief to where he starts, and press Enter."
        if night.call:
            return ""
        waiting = [
            game.narrator.tags[each.id]
            for each in state.thieves
            if night.may_plot(each) and each.id not in night.orders
        ]
        if not waiting:
            return "Press Enter to play the turn." if state.is_between_turns else "Set the table, and press Enter."
        if state.is_between_turns:
            return f"Plot {listed(waiting)}, and press Enter. A thief with no plot stands still."
        return f"{listed(waiting)} may plot afresh, being surprised. Otherwise the old plot stands."

    def _show_events(self) -> None:
        """List the events of the turn on show. Those that are news, and that matter, are in bold."""
        game, phase, by_phase = self._game, self._game.shown.phase, attrgetter("phase")
        events = game.game.events
        self.events_heading.setText(f"What happened in turn {turn_of(phase)}" if phase else "What happened")
        first = bisect_left(events, (turn_of(phase) - 1) * PHASES_PER_TURN + 1 if phase else 0, key=by_phase)
        news = bisect_left(events, phase, key=by_phase) if game.is_replaying else game.night.first_new_event
        places = range(first, bisect_right(events, phase, key=by_phase))
        shown = [place for place in places if events[place].kind not in _TOLD_AS_INSTRUCTIONS]
        self.events.fill((self._line(events[place]), events[place].spot) for place in shown)
        for row, place in enumerate(shown):
            item, font = self.events.item(row), self.events.font()
            font.setBold(place >= news and stops_play(events[place]))
            item.setFont(font)
            role = QPalette.ColorRole.Text if place >= news else QPalette.ColorRole.PlaceholderText
            item.setForeground(self.palette().brush(role))
        QTimer.singleShot(0, self, self.events.scrollToBottom)  # once the lists have their new heights

    def _line(self, event: Event) -> str:
        phase = f"{(event.phase - 1) % PHASES_PER_TURN + 1} · " if event.phase else ""
        narrator, roll = self._game.narrator, event.roll
        if roll and roll.key in self._game.night.told:
            return f"{phase}{narrator.roll_due(roll)}. Thrown: {narrator.outcome(roll)}."
        return phase + narrator.sentence(event)

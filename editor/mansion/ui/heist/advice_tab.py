"""The Advice tab: ways to make the house a fair game, to preview and to apply."""

from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QProgressBar, QWidget

from mansion.geometry.plane import Box
from mansion.heist.advice.changes import Change, apply_changes
from mansion.heist.advice.fair.aim import Aim
from mansion.heist.advice.fair.ways import FairAdvice, Way, fair_advice
from mansion.heist.playtest.games import PlaytestThief
from mansion.model.limits import MAX_MONEY
from mansion.model.mansion import Mansion
from mansion.plan.plan import plan_of
from mansion.ui.heist.playtests import PlaytestController
from mansion.ui.heist.settings import remember_number, remembered_number
from mansion.ui.jobs.job_queue import JobQueue
from mansion.ui.state.view_state import group_of
from mansion.ui.state.workspace import Workspace
from mansion.ui.widgets.basic import Table, TextList, button, hbox, label, one_shot_button, set_warning, vbox, widget_of
from mansion.ui.widgets.controls import IntegerField, NumberField
from mansion.words import capitalized, dollars, percent

_INVITATION = (
    "The editor tries changes against the playtest’s thief, and offers a few ways to make the house harder or easier. "
    "It alters nothing that is locked, and takes a minute or two."
)


class _Question(NamedTuple):
    """The mansion and the thief that advice is about."""

    mansion: Mansion
    thief: PlaytestThief


class AdviceTab(QWidget):
    """The tab that asks for a share of escapes and a sum, and previews and applies the ways that are found."""

    def __init__(self, workspace: Workspace, playtests: PlaytestController) -> None:
        super().__init__()
        self._workspace, self._playtests, self.queue = workspace, playtests, JobQueue(self, is_long=True)
        usual = Aim()
        self.aim = Aim(
            escape=remembered_number("escape", usual.escape, 1),
            spend=remembered_number("spend", usual.spend, MAX_MONEY),
        )
        self._asked: _Question | None = None
        self._found: FairAdvice | None = None
        self._notice, self._is_notice_a_fault = "", False
        self._seen = self._question
        self.run = button("", lambda: self.queue.abandon() if self.queue.title else self.advise())
        self.bar, self.summary = QProgressBar(), label(wrap=True)
        self.bar.setAccessibleName("Progress of the advice")
        self.ways, self.lines = Table("Ways to a fair game", ("Way", "Price", "Escapes")), TextList("Changes")
        self.ways.picked.connect(lambda _: self._preview())
        self.ways.currentItemChanged.connect(lambda: self._list_changes())
        self.lines.picked.connect(self._preview)
        self.apply = one_shot_button("Apply this way", self._apply)
        self._results = widget_of(results := vbox(self.ways, self.lines, self.apply))
        self.setLayout(column := vbox(self._aim_controls(), self.bar, self.summary, self._results, margin=6))
        for layout, stretching in ((results, self.lines), (column, self._results)):
            layout.setSpacing(4)
            layout.setStretchFactor(stretching, 1)
        column.addStretch(0)
        self.queue.progressed.connect(self._show_progress)
        self.queue.progressed.connect(playtests.stop_processes_later)
        self.queue.abandoned.connect(self._refresh)
        playtests.changed.connect(self._notice_changes)
        workspace.document.committed_changed.connect(self._notice_changes)
        self._refresh()

    def _aim_controls(self) -> QWidget:
        share = IntegerField("Share of escapes", most=100, step=5)
        share.setSuffix("%")
        share.show_value(round(self.aim.escape * 100))
        share.entered.connect(lambda value: self._set_aim("escape", value / 100))
        self._spend = NumberField("Sum to spend", blank="the budget", money=True)
        self._spend.entered.connect(self._set_sum)
        self._spend.rejected.connect(self._workspace.message_posted)
        self._show_sum()
        top = hbox(label("He should get away in"), share, label("of games"), None)
        rows = vbox(top, hbox(label("Spend up to $"), self._spend, self.run))
        rows.setSpacing(4)
        return widget_of(rows)

    def _set_aim(self, key: str, value: Any) -> None:
        self.aim = replace(self.aim, **{key: value})
        remember_number(key, value)

    def _set_sum(self, value: float | None) -> None:
        if value is None or 0 <= value <= MAX_MONEY:
            self._set_aim("spend", MAX_MONEY if value is None else value)
        else:
            self._workspace.message_posted.emit(f"The sum to spend must be from $0 to {dollars(MAX_MONEY)}.")
        self._show_sum()

    def _show_sum(self) -> None:
        self._spend.show_value(None if self.aim.spend == MAX_MONEY else self.aim.spend)

    @property
    def _question(self) -> _Question:
        return _Question(self._workspace.document.committed, self._playtests.thief)

    @property
    def _advice(self) -> FairAdvice | None:
        """The latest advice, while it is about the mansion and the thief as they are. So undo brings it back."""
        return self._found if self._asked == self._seen else None

    @property
    def way(self) -> Way | None:
        """The way that is chosen in the table."""
        row = self.ways.currentItem()
        return self.ways.value_of(row) if row and self._advice else None

    def advise(self) -> None:
        """Start looking for ways to the aim, in the background."""
        self._workspace.document.cancel_preview()
        self._asked, self._found = (question := self._question), None
        layers = self._workspace.view.state.locked
        locked = frozenset(item.id for item in question.mansion.items if group_of(item) in layers)
        aim = replace(self.aim, thief=question.thief, locked=locked)
        self.queue.submit(
            partial(fair_advice, plan_of(question.mansion), aim), self._take, "Trying changes", self._fail
        )
        self._say("")

    def _take(self, found: FairAdvice) -> None:
        self._found = found
        self._say("")

    def _fail(self, cause: str) -> None:
        self._say(capitalized(cause).removesuffix(".") + ".", is_fault=True)

    def _notice_changes(self) -> None:
        if (question := self._question) != self._seen:
            self._seen, was_running = question, bool(self.queue.title)
            self.queue.cancel()
            self._say("The advice was stopped, because the mansion or the thief has changed." if was_running else "")

    def _say(self, notice: str, *, is_fault: bool = False) -> None:
        self._notice, self._is_notice_a_fault = notice, is_fault
        self._refresh()

    def _show_progress(self) -> None:
        self.bar.setValue(round(self.queue.progress * 100))

    def _refresh(self) -> None:
        advice, is_running = self._advice, bool(self.queue.title)
        self.run.setText("Cancel" if is_running else "Advise me")
        self.bar.setVisible(is_running)
        self.summary.setText(self._notice or (advice.summary if advice else _INVITATION))
        set_warning(self.summary, self._is_notice_a_fault)
        ways = [*advice.ways] if advice else []
        self._results.setVisible(bool(ways))
        self.ways.setCurrentIndex(QModelIndex())
        self.ways.fill([(way.title, _signed(way.spent), percent(way.after.share)) for way in ways], ways)
        if ways:
            self.ways.setCurrentItem(self.ways.rows[0])
            rows = len(ways) * self.ways.sizeHintForRow(0)
            self.ways.setFixedHeight(self.ways.header().sizeHint().height() + rows + 2 * self.ways.frameWidth())

    def _list_changes(self) -> None:
        lines: list[tuple[str, Change | None]] = []
        if way := self.way:
            lines.append((capitalized(way.outcome), None))
            for change, price in zip(way.changes, way.prices, strict=True):
                cost = f": {_signed(price)}" if price else ""
                lines.append((f"{change.text}{cost}. {change.purpose}", change))
        self.lines.fill(lines)

    def _preview(self, change: Change | None = None) -> None:
        """Show the chosen way on the plan, and go to one of its changes or else to the first."""
        workspace, document = self._workspace, self._workspace.document
        if not (way := self.way):
            return
        workspace.tool_requested.emit(None)
        if not document.preview(partial(apply_changes, changes=way.changes)):
            return
        shown = [change] if change else way.changes
        if spots := [each.spot for each in shown if each.spot]:
            document.show_level(level := spots[0].level)
            workspace.reveal_requested.emit(Box.around(at for at, own in spots if own == level).grown(1))
        document.select([id for each in shown for id in each.ids])
        workspace.message_posted.emit(f"A preview of “{way.title}”. Apply it, or press Esc.")

    def _apply(self) -> None:
        way = self.way
        if way and self._workspace.document.apply("Take advice", partial(apply_changes, changes=way.changes)):
            self._say(f"“{way.title}” is applied, as one step to undo. With it, {way.outcome}")
            self._workspace.message_posted.emit(f"Applied “{way.title}”.")


def _signed(price: float) -> str:
    return f"+{dollars(price)}" if price > 0 else dollars(price)

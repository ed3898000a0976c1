"""The lines under the canvas: the readout, what the tool wants next, any long job, and how the mansion stands."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLabel, QProgressBar, QSizePolicy, QStatusBar

from mansion.audit.bill import bill_of
from mansion.ui.canvas.canvas import Canvas
from mansion.ui.jobs.job_queue import JobQueue
from mansion.ui.panels.findings import verdict
from mansion.ui.state.workspace import Workspace
from mansion.ui.widgets.basic import across, holding, icon_button, label, one_line_label, warn
from mansion.ui.widgets.key_names import with_native_keys
from mansion.words import dollars

_MESSAGE_MS = 7000


class Readout(QLabel):
    """What is under the pointer. A chance names everyone who rolls, so it gets a second line."""

    def __init__(self, space: Workspace) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, alignment=Qt.AlignmentFlag.AlignTop)
        self._viewing, self._lines = space.viewing, 0
        self.setContentsMargins(6, 3, 6, 1)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        space.live.readout_changed.connect(self._show)
        space.viewing.changed.connect(self._make_room)
        self._make_room()

    def _make_room(self) -> None:
        lines = 2 if self._viewing.now.overlay in ("seen", "heard", "risk") else 1
        if lines != self._lines:
            self._lines = lines
            self.setWordWrap(lines > 1)
            self.setFixedHeight(lines * self.fontMetrics().lineSpacing() + 5)

    def _show(self, text: str) -> None:
        room = self.contentsRect().width() * self._lines - 80 * (self._lines - 1)
        self.setText(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room))


class StatusLine(QStatusBar):
    def __init__(self, space: Workspace, canvas: Canvas) -> None:
        super().__init__()
        self._space, self._canvas = space, canvas
        self._lanes: list[JobQueue] = []
        self.hint, self.message = one_line_label(), one_line_label(bold=True)
        self.total, self.verdict, self._doing = label(), label(), label()
        self._bar = QProgressBar(maximum=100, textVisible=False)
        self._bar.setAccessibleName("Progress")
        self._bar.setFixedSize(90, 12)
        self.cancel = icon_button("close-circle-outline", "Cancel", self._cancel)
        self.job = holding(across(self._doing, self._bar, self.cancel))
        self.addWidget(self.hint, 1)
        self.addWidget(self.message, 1)
        for part in (self.job, self.verdict, self.total):
            self.addPermanentWidget(part)
            part.setContentsMargins(6, 0, 6, 0)
        self.setFixedHeight(self.job.sizeHint().height() + 4)
        self._timer = QTimer(self, interval=_MESSAGE_MS, singleShot=True)
        self._timer.timeout.connect(self._forget)
        canvas.tool_changed.connect(self._forget)
        canvas.stirred.connect(self._show_hint)
        space.said.connect(self._say)
        space.document.changed.connect(self._show_total)
        space.live.findings_changed.connect(self._show_verdict)
        self._forget()
        self._show_job()

    def follow(self, lane: JobQueue) -> None:
        self._lanes.append(lane)
        lane.progressed.connect(self._show_job)

    def _say(self, text: str) -> None:
        self.message.setText(text)
        self.hint.hide()
        self.message.show()
        self._timer.start()

    def _forget(self) -> None:
        self.message.hide()
        self.hint.show()

    def _show_hint(self) -> None:
        self.hint.setText(with_native_keys(self._canvas.tool.hint))

    def _show_total(self) -> None:
        bill = bill_of(self._space.document.plan)
        self.total.setText(f"{dollars(bill.total)}: {bill.balance}")
        warn(self.total, bill.is_over)
        self._show_hint()

    def _show_verdict(self) -> None:
        findings = self._space.live.findings
        self.verdict.setText(verdict(findings))
        warn(self.verdict, any(each.severity == "error" for each in findings))

    def _at_work(self) -> JobQueue | None:
        return next((each for each in self._lanes if each.title), None)

    def _show_job(self) -> None:
        lane = self._at_work()
        self.job.setVisible(lane is not None)
        if lane:
            self._doing.setText(lane.title)
            self._bar.setValue(round(lane.share * 100))

    def _cancel(self) -> None:
        if lane := self._at_work():
            lane.abandon()

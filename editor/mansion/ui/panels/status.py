"""The lines under the canvas: the readout, what the tool wants next, any long job, and how the mansion stands."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLabel, QProgressBar, QSizePolicy, QStatusBar

from mansion.audit.bill import bill_of
from mansion.ui.canvas.canvas import Canvas
from mansion.ui.jobs.job_queue import JobQueue
from mansion.ui.panels.findings import verdict
from mansion.ui.state.workspace import Workspace
from mansion.ui.widgets.basic import hbox, icon_button, label, one_line_label, set_warning, widget_of
from mansion.ui.widgets.key_names import with_native_keys
from mansion.words import dollars

_MESSAGE_MS = 7000


class Readout(QLabel):
    """A description of the spot under the pointer. It has two lines for overlays that name everyone who rolls."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, alignment=Qt.AlignmentFlag.AlignTop)
        self._view, self._lines = workspace.view, 0
        self.setContentsMargins(6, 3, 6, 1)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        workspace.analysis.readout_changed.connect(self._show)
        workspace.view.changed.connect(self._fit_height)
        self._fit_height()

    def _fit_height(self) -> None:
        lines = 2 if self._view.state.overlay in ("seen", "heard", "risk") else 1
        if lines != self._lines:
            self._lines = lines
            self.setWordWrap(lines > 1)
            self.setFixedHeight(lines * self.fontMetrics().lineSpacing() + 5)

    def _show(self, text: str) -> None:
        room = self.contentsRect().width() * self._lines - 80 * (self._lines - 1)
        self.setText(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room))


class StatusLine(QStatusBar):
    """The status bar: the tool's hint or a passing message, a running job, the verdict and the total price."""

    def __init__(self, workspace: Workspace, canvas: Canvas) -> None:
        super().__init__()
        self._workspace, self._canvas = workspace, canvas
        self._queues: list[JobQueue] = []
        self.hint, self.message = one_line_label(), one_line_label(bold=True)
        self.total, self.verdict, self._doing = label(), label(), label()
        self._bar = QProgressBar(maximum=100, textVisible=False)
        self._bar.setAccessibleName("Progress")
        self._bar.setFixedSize(90, 12)
        self.cancel = icon_button("close-circle-outline", "Cancel", self._cancel)
        self.job = widget_of(hbox(self._doing, self._bar, self.cancel))
        self.addWidget(self.hint, 1)
        self.addWidget(self.message, 1)
        for part in (self.job, self.verdict, self.total):
            self.addPermanentWidget(part)
            part.setContentsMargins(6, 0, 6, 0)
        self.setFixedHeight(self.job.sizeHint().height() + 4)
        self._timer = QTimer(self, interval=_MESSAGE_MS, singleShot=True)
        self._timer.timeout.connect(self._hide_message)
        canvas.tool_changed.connect(self._hide_message)
        canvas.tool_updated.connect(self._show_hint)
        workspace.message_posted.connect(self._show_message)
        workspace.document.changed.connect(self._show_total)
        workspace.analysis.findings_changed.connect(self._show_verdict)
        self._hide_message()
        self._show_job()

    def follow(self, queue: JobQueue) -> None:
        """Show the progress of a queue's titled jobs."""
        self._queues.append(queue)
        queue.progressed.connect(self._show_job)

    def _show_message(self, text: str) -> None:
        self.message.setText(text)
        self.hint.hide()
        self.message.show()
        self._timer.start()

    def _hide_message(self) -> None:
        self.message.hide()
        self.hint.show()

    def _show_hint(self) -> None:
        self.hint.setText(with_native_keys(self._canvas.tool.hint))

    def _show_total(self) -> None:
        bill = bill_of(self._workspace.document.plan)
        self.total.setText(f"{dollars(bill.total)}: {bill.balance}")
        set_warning(self.total, bill.is_over)
        self._show_hint()

    def _show_verdict(self) -> None:
        findings = self._workspace.analysis.findings
        self.verdict.setText(verdict(findings))
        set_warning(self.verdict, any(each.severity == "error" for each in findings))

    def _busy_queue(self) -> JobQueue | None:
        return next((each for each in self._queues if each.title), None)

    def _show_job(self) -> None:
        queue = self._busy_queue()
        self.job.setVisible(queue is not None)
        if queue:
            self._doing.setText(queue.title)
            self._bar.setValue(round(queue.progress * 100))

    def _cancel(self) -> None:
        if queue := self._busy_queue():
            queue.abandon()

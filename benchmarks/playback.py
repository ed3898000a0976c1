"""Frames of playback with every view cone, and the repaint that they rest on, in the real window."""

from collections.abc import Iterator
from statistics import median, quantiles

from PySide6.QtCore import QEvent, QObject

from benchmarks import timing
from benchmarks.mansions import MANSION_NAMES
from benchmarks.table import Row, format_duration, slowdown_row, speedup_row
from benchmarks.trial import Trial, in_a_new_application

_FRAMES = 60
_FRAMES_A_PHASE = 20


class _PaintCounter(QObject):
    count = 0

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        self.count += event.type() == QEvent.Type.Paint
        return False


def _frame(trial: Trial, moment: float, paints: _PaintCounter) -> float:
    """The seconds from a new moment until every figure and cone is worked out, in the scene and painted."""
    before, began = paints.count, timing.clock()
    trial.view.go_to(moment)
    is_drawn = not trial.window.presenter.busy
    trial.catch_up()
    seconds = timing.clock() - began
    if not is_drawn or paints.count == before:
        raise SystemExit("playback: a frame was timed without being drawn and painted")
    return seconds


def _playing(name: str) -> Iterator[Row]:
    trial, paints = Trial(name), _PaintCounter()
    trial.canvas.viewport().installEventFilter(paints)
    trial.view.set(hidden=frozenset())
    trial.catch_up()
    times = [
        (_frame(trial, frame / _FRAMES_A_PHASE, paints), trial.repainting(from_kept=True), trial.repainting())
        for frame in range(1, _FRAMES + 1)
    ]
    frames, kept_times, whole_times = zip(*times, strict=True)
    slow, usual, kept, whole = quantiles(frames, n=20)[-1], median(frames), median(kept_times), median(whole_times)
    row = slowdown_row(f"Playing with every view cone, {name}", slow, "repainting", whole, 2)
    yield row._replace(note=f"median {format_duration(usual)}, or {usual / kept:.1f} repaints from the kept picture")
    yield speedup_row(f"Repainting from the kept picture, {name}", kept, "every item", whole, 2)
    trial.leave()


def rows() -> Iterator[Row]:
    for name in MANSION_NAMES:
        yield from in_a_new_application(_playing, name)

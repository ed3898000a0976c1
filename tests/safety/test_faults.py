"""A fault in the editor, or in its worker, costs neither the window nor the work."""

import os
import sys
import threading

import pytest
from PySide6.QtGui import QGuiApplication

from driver import wait_until
from mansion.errors import MansionError
from mansion.progress import Cancelled, no_progress
from mansion.storage.files import load
from mansion.ui.app import report_fault
from mansion.ui.jobs import worker as worker_module
from mansion.ui.jobs.job_queue import JobQueue
from mansion.ui.jobs.worker import Worker
from safety import worker_jobs


@pytest.mark.qt_no_exception_capture
@pytest.mark.parametrize(
    ("place", "keys"),
    [
        ("commands.selection_commands.nudge", "Left"),
        ("commands.file_commands.write", "Ctrl+S"),
        ("state.live_analysis.drawable_heatmap", "1"),
    ],
    ids=["in an event", "in a command", "in a job"],
)
def test_a_fault_is_shown_and_the_work_can_be_saved(users, file, monkeypatch, place, keys):
    monkeypatch.setattr(sys, "excepthook", report_fault)
    closed, user = users(), users(file)
    closed.window.close()
    user.press("Ctrl+A", "Right")
    work = user.mansion
    with monkeypatch.context() as patch:
        patch.setattr(f"mansion.ui.{place}", worker_jobs.fail)
        user.will_answer("Copy the details")
        user.press(keys)
        wait_until(lambda: user.dialogs)
    assert "Something went wrong" in user.dialogs[0]
    assert "in fail\n" in QGuiApplication.clipboard().text()
    user.activate()
    user.press("Ctrl+S")
    assert load(file) == work


def test_a_crashed_worker_is_reported_and_replaced(users, file):
    user = users(file)
    worker = user.analysis.coverage_queue.worker
    user.press("5")
    wait_until(lambda: worker.process)
    worker.process.kill()
    user.settle()
    assert ("worker crashed" in user.messages[-1], user.view.state.overlay) == (True, None)
    user.press("5")
    user.settle()
    assert user.analysis.overlay.heat.values.max() == 1


@pytest.fixture(scope="module")
def worker():
    yield (made := Worker())
    made.stop()


def cancel(share):
    raise Cancelled


def test_a_worker_outlives_a_refusal_a_fault_and_a_cancelled_job(worker):
    first = worker.run(worker_jobs.process_id, no_progress)
    with pytest.raises(MansionError, match="too large"):
        worker.run(worker_jobs.refuse, no_progress)
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        worker.run(worker_jobs.fail, no_progress)
    with pytest.raises(Cancelled):
        worker.run(worker_jobs.go_on, cancel)
    assert worker.run(worker_jobs.process_id, no_progress) == first != os.getpid()


def test_a_job_that_will_not_stop_is_ended(worker, monkeypatch):
    worker.run(worker_jobs.process_id, no_progress)  # so that it is the job that is cancelled, and not the start
    monkeypatch.setattr(worker_module, "_PATIENCE", 0.05)
    with pytest.raises(Cancelled):
        worker.run(worker_jobs.hang, cancel)
    assert worker.process is None


def test_a_newer_job_replaces_a_waiting_one(qapp):
    queue, gate, results = JobQueue(None), threading.Event(), []
    started = threading.Event()
    queue.submit(lambda _: started.set() or (gate.wait() and "running"), results.append)
    wait_until(started.is_set)
    for name in ("stale", "newest"):
        queue.submit(lambda _, name=name: name, results.append)
    gate.set()
    wait_until(lambda: not queue.busy)
    assert results == ["running", "newest"]


def test_closing_a_queue_stops_its_job_and_delivers_nothing(qapp):
    queue, results, threads = JobQueue(None), [], {*threading.enumerate()}
    queue.submit(worker_jobs.go_on, results.append)
    qapp.processEvents()
    queue.close()
    queue.submit(lambda _: "late", results.append)
    wait_until(lambda: not queue.busy)
    assert (results, {*threading.enumerate()} - threads) == ([], set())

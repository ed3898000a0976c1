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
from safety import chores


@pytest.mark.qt_no_exception_capture
@pytest.mark.parametrize(
    ("place", "keys"),
    [
("commands.selection_commands.nudge", "Left"), ("commands.file_commands.write", "Ctrl+S"), ("state.live_analysis.heatmap", "1")],
    ids=["in an event", "in a command", "in a job"],
)
def test_a_fault_is_shown_and_the_work_can_be_saved(users, file, monkeypatch, place, keys):
    monkeypatch.setattr(sys, "excepthook", report_fault)
    closed, user = users(), users(file)
    closed.window.close()
    user.press("Ctrl+A", "Right")
    work = user.mansion
    with monkeypatch.context() as patch:
        patch.setattr(f"mansion.ui.{place}", chores.fail)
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
    worker = user.live.long.worker
    user.press("5")
    wait_until(lambda: worker.process)
    worker.process.kill()
    user.settle()
    assert ("worker crashed" in user.said[-1], user.viewing.now.overlay) == (True, None)
    user.press("5")
    user.settle()
    assert user.live.overlay.heat.values.max() == 1


@pytest.fixture(scope="module")
def worker():
    yield (made := Worker())
    made.stop()


def cancel(share):
    raise Cancelled


def test_a_worker_outlives_a_refusal_a_fault_and_a_cancelled_job(worker):
    first = worker.run(chores.process_id, no_progress)
    with pytest.raises(MansionError, match="too large"):
        worker.run(chores.refuse, no_progress)
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        worker.run(chores.fail, no_progress)
    with pytest.raises(Cancelled):
        worker.run(chores.go_on, cancel)
    assert worker.run(chores.process_id, no_progress) == first != os.getpid()


def test_a_job_that_will_not_stop_is_ended(worker, monkeypatch):
    worker.run(chores.process_id, no_progress)  # so that it is the job that is cancelled, and not the start
    monkeypatch.setattr(worker_module, "_PATIENCE", 0.05)
    with pytest.raises(Cancelled):
        worker.run(chores.hang, cancel)
    assert worker.process is None


def test_a_newer_job_replaces_a_waiting_one(qapp):
    lane, gate, results = JobQueue(None), threading.Event(), []
    lane.submit(lambda _: gate.wait() and "running", results.append)
    qapp.processEvents()
    for name in ("stale", "newest"):
        lane.submit(lambda _, name=name: name, results.append)
    gate.set()
    wait_until(lambda: not lane.busy)
    assert results == ["running", "newest"]


def test_closing_a_lane_stops_its_job_and_delivers_nothing(qapp):
    lane, results, threads = JobQueue(None), [], {*threading.enumerate()}
    lane.submit(chores.go_on, results.append)
    qapp.processEvents()
    lane.close()
    lane.submit(lambda _: "late", results.append)
    wait_until(lambda: not lane.busy)
    assert (results, {*threading.enumerate()} - threads) == ([], set())

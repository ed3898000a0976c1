"""Work that is split into batches and shared among threads."""

import threading

import pytest

from mansion import parallel
from mansion.progress import Cancelled


@pytest.mark.parametrize("count", [0, 3, 10])
def test_batches_come_back_in_order(count):
    assert parallel.map_in_batches(lambda some: [-each for each in some], [*range(count)], 3) == [*range(0, -count, -1)]


def test_batches_run_side_by_side(monkeypatch):
    monkeypatch.setattr(parallel, "THREADS", 2)
    both = threading.Barrier(2, timeout=30)
    assert sorted(parallel.map_in_batches(lambda _: [both.wait()], [0, 1], 1)) == [0, 1]


def test_cancelling_drops_the_batches_that_have_not_begun_and_leaves_no_thread(monkeypatch):
    monkeypatch.setattr(parallel, "THREADS", 2)
    threads, begun, never = threading.active_count(), [], threading.Event()

    def work(some):
        begun.extend(some)
        never.wait(0.01)
        return some

    def cancel(share):
        raise Cancelled

    with pytest.raises(Cancelled):
        parallel.map_in_batches(work, [*range(2000)], 1, cancel)
    assert len(begun) < 2000
    assert threading.active_count() == threads

"""An export of several files replaces all of them or none, and leaves no temporary file however it is stopped."""

import os
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from mansion import export_sheets
from mansion.errors import MansionError
from mansion.progress import Cancelled
from mansion.storage.atomic import write_all
from mansion.ui.jobs import worker as worker_module
from mansion.ui.jobs.worker import Worker
from safety import worker_jobs
from safety.write_failures import held_open
from samples import path_of, sample

posix = pytest.mark.skipif(os.name != "posix", reason="Windows ends a process without sending it a signal")


@pytest.fixture
def folder(tmp_path):
    (made := tmp_path / "out").mkdir()
    return made


def contents_of(folder):
    return {each.name: each.read_bytes() for each in folder.iterdir()}


@pytest.mark.parametrize("held", ["a", "c", "d"])
def test_a_file_that_is_held_open_leaves_every_file_as_it_was(folder, held):
    before = {name: f"old {name}".encode() for name in "acd"}
    for name, data in before.items():
        (folder / name).write_bytes(data)
        os.utime(folder / name, (1e9, 1e9))
    files = [(folder / name, b"new") for name in "abcd"]
    with held_open(folder / held), pytest.raises(MansionError) as refusal:
        write_all(files)
    assert str(refusal.value).startswith(f"{folder / held}: cannot be written: ")
    assert str(refusal.value).endswith("If another program has it open, close it there and try again")
    assert (contents_of(folder), {each.stat().st_mtime for each in folder.iterdir()}) == (before, {1e9})
    write_all(files)
    assert contents_of(folder) == dict.fromkeys("abcd", b"new")


def test_an_export_over_a_page_that_is_held_open_changes_no_page(folder):
    pages = export_sheets(sample("worked"), folder / "tiles.svg", sheet="tiles")["written"]
    before = contents_of(folder)
    assert len(pages) > 1
    with held_open(Path(pages[-1])), pytest.raises(MansionError, match="another program"):
        export_sheets(sample("worked"), folder / "tiles.svg", sheet="tiles", low_ink=True)
    assert contents_of(folder) == before


def test_a_file_that_cannot_be_put_back_is_named(folder, monkeypatch):
    replace, calls = Path.replace, []

    def only_once(source, target):
        calls.append(target)
        if len(calls) > 1:
            raise OSError(0, "the drive has gone")
        return replace(source, target)

    (folder / "a").write_bytes(b"old")
    monkeypatch.setattr(Path, "replace", only_once)
    with pytest.raises(MansionError, match=r"b: cannot be written: the drive has gone\n.*could not be undone: .*a$"):
        write_all([(folder / name, b"new") for name in "ab"])


def test_cancelling_while_files_are_written_changes_nothing(folder):
    def cancel(share):
        raise Cancelled

    (folder / "a").write_bytes(b"old")
    with pytest.raises(Cancelled):
        write_all([(folder / name, b"new") for name in "ab"], cancel)
    assert contents_of(folder) == {"a": b"old"}


def export_and_signal(folder, signal_name, function, call):
    """Runs `mansion export`, which gets the signal as it makes that call of that function."""
    script = f"""if True:
        import itertools, os, signal
        from mansion.cli.launch import main
        from mansion.export.formats import writers

        def signalling(*arguments, usual={function}, calls=itertools.count(1)):
            if next(calls) == {call}:
                signal.raise_signal(signal.{signal_name})
            return usual(*arguments)

        signal.signal(signal.SIGINT, signal.default_int_handler)  # whatever the test run inherited
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        {function} = signalling
        main()
    """
    arguments = ["export", path_of("worked"), "--sheet", "tiles", "-o", folder / "tiles.svg"]
    done = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, text=True, timeout=120)
    assert (done.returncode != 0, done.stdout, done.stderr) == (True, "", "")


@pytest.mark.parametrize("signal_name", ["SIGINT", "SIGTERM"])
def test_a_signal_while_pages_are_drawn_leaves_nothing(folder, signal_name):
    export_and_signal(folder, signal_name, "writers.svg_bytes", call=2)
    assert contents_of(folder) == {}


@pytest.mark.parametrize(("signal_name", "function"), [("SIGINT", "os.replace"), ("SIGTERM", "os.fsync")])
def test_a_signal_while_pages_are_written_waits_until_all_are_in_place(folder, tmp_path, signal_name, function):
    export_and_signal(folder, signal_name, function, call=2)
    pages = export_sheets(sample("worked"), tmp_path / "tiles.svg", sheet="tiles")["written"]
    assert contents_of(folder).keys() == {Path(page).name for page in pages}


def test_a_write_leaves_the_signal_handlers_as_they_were(folder):
    before = [signal.getsignal(each) for each in (signal.SIGINT, signal.SIGTERM)]
    write_all([(folder / "a", b"new")])
    assert [signal.getsignal(each) for each in (signal.SIGINT, signal.SIGTERM)] == before


def cancel_once_begun(share):
    if share:
        raise Cancelled


def test_a_worker_that_is_ended_while_it_draws_leaves_nothing(folder, monkeypatch):
    monkeypatch.setattr(worker_module, "_PATIENCE", 0.05)
    worker = Worker()
    with pytest.raises(Cancelled):
        worker.run(partial(worker_jobs.hang_after_one_page, folder), cancel_once_begun)
    assert (worker.process, contents_of(folder)) == (None, {})


@posix
def test_a_worker_that_is_ended_while_it_writes_finishes_first(folder):
    worker = Worker()

    def end_once_begun(share):
        if share:
            worker.stop()

    with pytest.raises(MansionError, match="worker"):
        worker.run(partial(worker_jobs.write_until_terminated, folder), end_once_begun)
    assert contents_of(folder) == {"a": b"new", "b": b"new"}

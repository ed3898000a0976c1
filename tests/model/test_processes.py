"""Work in child processes. Its functions are from the standard library, so that a child starts at once."""

import os
import subprocess
import sys
import threading

import pytest

from mansion import processes
from mansion.errors import MansionError
from mansion.progress import Cancelled

PID = "__import__('time').sleep(0.02) or __import__('os').getpid()"
FROZEN_PROGRAM = """
import subprocess, sys
from mansion import processes
from mansion.cli.launch import main
if sys.argv[1:]:
    main()
sys.frozen, start = True, subprocess.Popen
subprocess.Popen = lambda words, **more: start([words[0], __file__, *words[1:]], **more)
print([*processes.map_in_processes(abs, [-3], lambda: None, least_each=None)])
"""


@pytest.fixture(autouse=True)
def _two_cores(monkeypatch):
    monkeypatch.setattr(processes, "CORES", 2)


def results(function, items, **options):
    return [each for _, each in sorted(processes.map_in_processes(function, items, lambda: None, **options))]


def test_every_item_has_its_result():
    assert results(abs, range(0, -51, -1)) == [*range(51)]


def test_the_processes_stay_between_calls_until_they_are_stopped():
    first = {pid for _ in range(3) for pid in results(eval, [PID] * 6)}
    assert os.getpid() not in first
    assert set(results(eval, [PID] * 6)) & first
    for thread in threading.enumerate():
        if "feed_one_process" in thread.name:
            thread.join()
    processes.stop_idle_processes()
    assert not set(results(eval, [PID] * 6)) & first


def test_a_little_work_starts_no_process():
    assert set(results(eval, [PID] * 5, least_each=3)) == {os.getpid()}


def test_a_fault_or_a_crash_is_reported_and_the_next_call_works():
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        results(eval, ["1", "1 / 0"])
    with pytest.raises(MansionError, match="stopped unexpectedly"):
        results(os._exit, [1, 1])
    assert results(abs, [-1, -2]) == [1, 2]


def test_cancelling_leaves_the_rest_undone(tmp_path):
    def cancel():
        if any(tmp_path.iterdir()):
            raise Cancelled

    calls = [f"{PID} and __import__('os').mkdir({str(tmp_path / str(each))!r})" for each in range(200)]
    with pytest.raises(Cancelled):
        [*processes.map_in_processes(eval, calls, cancel)]
    assert results(abs, [-1, -2]) == [1, 2]
    assert len([*tmp_path.iterdir()]) < 100


def test_a_frozen_build_starts_its_own_program(tmp_path):
    """A script stands in for the built program, which is all that such a build can start."""
    (script := tmp_path / "program.py").write_text(FROZEN_PROGRAM)
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=60, check=True)
    assert done.stdout == "[(0, 3)]\n"


@pytest.mark.parametrize("ending", ["", "os._exit(0)"])
def test_a_script_needs_no_guard_and_leaves_no_process_even_if_it_dies(tmp_path, ending):
    script = tmp_path / "script.py"
    script.write_text(
        "import os\nfrom mansion import processes\nprocesses.CORES = 2\n"
        f"print(sorted(processes.map_in_processes(abs, [-3, -4], lambda: None)), flush=True)\n{ending}"
    )
    # The children share the script's error stream, so this returns only when they too have ended.
    done = subprocess.run([sys.executable, "-Werror", script], capture_output=True, text=True, timeout=60, check=True)
    assert (done.stdout, done.stderr) == ("[(0, 3), (1, 4)]\n", "")

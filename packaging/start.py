"""Runs Mansion Editor from a checkout, on a machine that has only Python.

    python3 packaging/start.py [FILE]         open the editor
    python3 packaging/start.py test [ARGS]    run the tests
    python3 packaging/start.py mansion ARGS   run the command line

The first run makes `.venv` in the checkout and fills it.
"""

import hashlib
import os
import runpy
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
IN_PARALLEL = ("-n", "auto", "--maxprocesses", "4", "--dist", "worksteal")
"""Each process takes one long run of tests, so that neighbours share what they have worked out."""


def succeeds(*command, **options):
    return subprocess.run(command, check=False, **options).returncode == 0


def install_from_system(command):
    """Run a package manager's command if that needs no password, and otherwise stop and print it."""
    as_root = [] if os.geteuid() == 0 else ["sudo", "-n"]
    may = not as_root or (shutil.which("sudo") and succeeds(*as_root, "true", stderr=subprocess.DEVNULL))
    if may:
        print("Installing system packages:", " ".join(command), file=sys.stderr)
        quietly = {"stdout": sys.stderr, "env": {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}}
        if command[0] == "apt-get":
            succeeds(*as_root, "apt-get", "update", "-qq", **quietly)
        if succeeds(*as_root, *command, **quietly):
            return
    sys.exit(f"Some system packages are missing. Run this, and then try again:\n  sudo {' '.join(command)}")


def ensure_libraries(*, window):
    system = runpy.run_path(str(ROOT / "editor/mansion/system.py"))
    if missing := system["missing_libraries"](window=window):
        install_from_system(system["install_command"](missing) or sys.exit(system["library_trouble"](window=window)))


def ensure_environment():
    if PYTHON.exists() and any(PYTHON.parent.glob("pip*")):
        return
    if not succeeds(sys.executable, "-c", "import ensurepip", stderr=subprocess.DEVNULL) and shutil.which("apt-get"):
        install_from_system(["apt-get", "install", "-y", "python{}.{}-venv".format(*sys.version_info)])
    if not succeeds(sys.executable, "-m", "venv", "--clear", ENVIRONMENT):
        sys.exit(f"Python could not make an environment in {ENVIRONMENT}.")


def ensure_packages(extras):
    """Install again only when `pyproject.toml` has changed, or the checkout has moved."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    stamp = ENVIRONMENT / f"installed{extras}"
    if not (stamp.exists() and stamp.read_text() == wanted):
        print("Installing packages into .venv; this happens once.", file=sys.stderr)
        if not succeeds(PYTHON, "-m", "pip", "install", "--quiet", "--editable", f".{extras}", cwd=ROOT):
            sys.exit("The packages could not be installed; pip's message is above.")
        stamp.write_text(wanted)


def hand_over(command):
    """Run the program in place of this script, so that it alone answers Ctrl+C and can finish a write first."""
    if os.name == "posix":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Windows cannot replace a process, but tells both of a Ctrl+C
    return subprocess.call(command)


def main(arguments):
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Mansion Editor needs Python {}.{} or newer.".format(*OLDEST_PYTHON))
    job = arguments.pop(0) if arguments[:1] in (["test"], ["mansion"]) else "editor"
    if job != "mansion" or {"export", "heatmap"} & {*arguments[:1]}:  # the other commands load no Qt
        ensure_libraries(window=job != "mansion")
    ensure_environment()
    ensure_packages("[dev]" if job == "test" else "")
    if job == "test":
        return subprocess.call([PYTHON, "-m", "pytest", *IN_PARALLEL, *arguments], cwd=ROOT)
    return hand_over([PYTHON, "-m", "mansion.cli" if job == "mansion" else "mansion.ui", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)

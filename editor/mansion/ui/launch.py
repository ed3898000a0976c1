"""The `mansion-editor` command. It checks that a window can open before it loads Qt, which would abort."""

import argparse
import gc
import multiprocessing
import signal
import sys
from pathlib import Path

from mansion.processes import serve_if_asked
from mansion.system import window_trouble


def main() -> None:
    """Run the `mansion-editor` command, and exit when its last window closes."""
    # Ctrl+C in the terminal ends the program without a traceback. Unsaved work is left to recover.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    multiprocessing.freeze_support()
    serve_if_asked()
    parser = argparse.ArgumentParser(prog="mansion-editor", description="Build a mansion for the game Thief.")
    about_files = "a .mansion or .game file to open, each in a window"
    parser.add_argument("files", nargs="*", type=Path, metavar="file", help=about_files)
    files = parser.parse_args().files
    if trouble := window_trouble():
        parser.exit(2, f"mansion-editor: {trouble}\n")
    gc.disable()  # importing makes no garbage, and the window collects on a timer of its own
    from mansion.ui.app import run

    sys.exit(run(files))

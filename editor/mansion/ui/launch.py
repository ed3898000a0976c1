"""The `mansion-editor` command. It checks that a window can open before it loads Qt, which would abort."""

import argparse
import multiprocessing
import sys
from pathlib import Path

from mansion.system import window_trouble


def main() -> None:
    multiprocessing.freeze_support()
    parser = argparse.ArgumentParser(prog="mansion-editor", description="Draw a mansion for the game Thief.")
    parser.add_argument("file", nargs="?", type=Path, help="a .mansion file to open")
    file = parser.parse_args().file
    if trouble := window_trouble():
        parser.exit(2, f"mansion-editor: {trouble}\n")
    from mansion.ui.app import run

    sys.exit(run(file))

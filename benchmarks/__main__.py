"""The command: runs the groups of rows that were asked for, and prints one Markdown table."""

import argparse
import os
import platform
import time
from importlib import import_module
from importlib.metadata import version

from benchmarks import timing
from benchmarks.pages import write_figures
from benchmarks.table import HEADER, markdown_row

GROUPS = (
    "viewshed",
    "light",
    "sound",
    "sight",
    "hearing",
    "heist_search",
    "window",
    "playback",
    "game",
    "playtest",
    "thief",
    "generating",
    "balancing",
    "stalls",
    "size",
    "cores",
    "advice",
    "memory",
)
"""The modules of this package that can be run. Each has a `rows()` that yields `table.Row`s."""


def main() -> None:
    """Read the command line, and print each row as soon as it is measured."""
    parser = argparse.ArgumentParser("python -m benchmarks", description="Time the editor beside its baselines.")
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"any of {', '.join(GROUPS)}; by default all")
    parser.add_argument("--cpu", action="store_true", help="count processor time, which is steadier on a busy machine")
    parser.add_argument("--write", action="store_true", help="put the figures in the README and docs/performance.md")
    options = parser.parse_args()
    if unknown := [name for name in options.groups if name not in GROUPS]:
        parser.error(f"there is no group {unknown[0]}: choose from {', '.join(GROUPS)}")
    if options.cpu and options.write:
        parser.error("the pages give wall times, so --write does not go with --cpu")
    if options.cpu:
        timing.clock = time.process_time

    libraries = ", ".join(f"{name} {version(name)}" for name in ("numpy", "scipy", "shapely"))
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    clock = "processor" if options.cpu else "wall"
    method = f"with Python {platform.python_version()} on {machine}, {libraries}, in {clock} time."
    print(f"Measured {method}\n")
    print(HEADER)
    rows = []
    for name in options.groups or GROUPS:
        for row in import_module(f"benchmarks.{name}").rows():
            rows.append(row)
            print(markdown_row(row.cells.values()), flush=True)
    if options.write:
        missed = write_figures(rows, None if options.groups else method)
        print("\nThese rows were not measured, and keep their figures:", *missed or ["none"], sep="\n  ")


if __name__ == "__main__":
    main()

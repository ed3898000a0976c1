"""The command: runs the groups of rows that were asked for, and prints one Markdown table."""

import argparse
import os
import platform
import time
from importlib import import_module
from importlib.metadata import version
from importlib.util import find_spec

from benchmarks import timing
from benchmarks.table import HEADER

GROUPS = ("viewshed", "light", "sound", "sight", "hearing", "heist_search", "drag", "window", "size", "cores", "memory")
"""Each is a module of this package with a `rows()` that yields `table.Row`s."""


def main() -> None:
    groups = [name for name in GROUPS if find_spec(f"benchmarks.{name}")]
    parser = argparse.ArgumentParser("python -m benchmarks", description="Time the editor beside its baselines.")
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"any of {', '.join(groups)}; by default all")
    parser.add_argument("--cpu", action="store_true", help="count processor time, which is steadier on a busy machine")
    asked = parser.parse_args()
    if unknown := [name for name in asked.groups if name not in groups]:
        parser.error(f"there is no group {unknown[0]}: choose from {', '.join(groups)}")
    if asked.cpu:
        timing.clock = time.process_time

    libraries = ", ".join(f"{name} {version(name)}" for name in ("numpy", "scipy", "shapely"))
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"{machine}, Python {platform.python_version()}, {libraries}; {'processor' if asked.cpu else 'wall'} time\n")
    print(HEADER)
    for name in asked.groups or groups:
        for row in import_module(f"benchmarks.{name}").rows():
            print(row.markdown, flush=True)


if __name__ == "__main__":
    main()

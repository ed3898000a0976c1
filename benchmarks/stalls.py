"""How long the window stops answering during large edits of the palace.

`Trial.longest_stall` says what a stall is. The light overlay is on, and the whole palace is in view.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from statistics import median

from benchmarks import timing
from benchmarks.mansions import pick_evenly
from benchmarks.table import Row, format_duration, stall_row
from benchmarks.trial import Trial, in_a_new_application
from driver import named
from mansion.geometry.plane import pair
from mansion.model.extent import box_of

_ROUNDS = 3
_REST = 1.1
"""Seconds between two edits, which is long enough for garbage to be collected."""
_Steps = Iterator[tuple[str, list[Callable[[], object]]]]
"""The name of each thing to time, and its inputs. What the generator does between them is off the clock."""


def _keys(trial: Trial, *keys: str) -> list[Callable[[], object]]:
    return [partial(trial.press, key) for key in keys]


def _drag(trial: Trial, start: complex, shift: complex) -> list[Callable[[], object]]:
    """The inputs of a drag in three moves."""
    moves = [partial(trial.drag_on_to, *pair(start + shift * share)) for share in (0.5, 0.75, 1)]
    return [partial(trial.hold, pair(start)), *moves, trial.let_go]


def _with_everything_selected(trial: Trial, number: int) -> _Steps:
    grip = trial.grip(pick_evenly(trial.mansion.rooms, number, _ROUNDS))
    yield "Select all", _keys(trial, "Ctrl+A")
    yield "Nudge everything", _keys(trial, ("Right", "Down", "Left")[number % 3])
    yield "Undo that", _keys(trial, "Ctrl+Z")
    yield "Drag everything", _drag(trial, grip, (2 + number) * (1 + 1j))
    yield "Rotate everything", _keys(trial, "]")
    trial.undo_all()
    trial.press("Ctrl+A")
    yield "Copy and delete everything", _keys(trial, "Ctrl+C", "Del")
    yield "Paste it", _keys(trial, "Ctrl+V")
    trial.undo_all()
    trial.menu("all_levels")
    yield "Select on all levels", _keys(trial, "Ctrl+A")
    trial.menu("all_levels")
    trial.undo_all()


def _rearranging(trial: Trial, number: int) -> _Steps:
    room, other = (pick_evenly(trial.mansion.rooms, each, 2 * _ROUNDS) for each in (number, number + _ROUNDS))
    box = box_of(room)
    trial.press("R")
    yield "Draw a room over others", _drag(trial, box.centre, complex(box.width, box.height))
    trial.undo_all()
    yield "Drag a wall", _drag(trial, trial.bare_wall(room), 2 + 2j)
    trial.undo_all()
    trial.press("I")
    yield "Insert space", _drag(trial, box.centre, 4)
    for choice in ("Swap", "Cut to fit"):
        trial.undo_all()
        grip = trial.grip(room)
        trial.drag(pair(grip), pair(grip + box_of(other).centre - box.centre + 1 + 1j))
        yield choice, [partial(trial.click_on, named(trial.window.drop_offer, choice))]
    trial.undo_all()


def _furnishing(trial: Trial, _: int) -> _Steps:
    bare = replace(trial.mansion, fixtures=tuple(trial.document.plan.treasures), lights=(), budget=None)
    trial.document.apply("Empty the rooms", lambda _: bare)
    yield "Preview furnishing every room", _keys(trial, "Shift+F")
    trial.undo_all()


def _stalls(name: str) -> Iterator[Row]:
    trial = Trial(name)
    trial.view.set(overlay="light")
    stalls: dict[str, list[float]] = defaultdict(list)
    waits: dict[str, list[float]] = defaultdict(list)
    collections = []
    for number in range(_ROUNDS):
        for steps in (_with_everything_selected, _rearranging, _furnishing):
            for work, inputs in steps(trial, number):
                trial.catch_up()
                before, began = (trial.mansion, trial.document.selection), timing.clock()
                stalls[work].append(max(map(trial.longest_stall, inputs)))
                waits[work].append((timing.clock() - began) / len(inputs))
                if before == (trial.mansion, trial.document.selection):
                    raise SystemExit(f"{work}: nothing happened")
                collections.append(trial.longest_stall(partial(trial.rest, _REST)))
    for work, found in stalls.items():
        worst, wait = format_duration(max(found)), format_duration(median(waits[work]))
        yield stall_row(work, median(found))._replace(note=f"worst {worst}; all has followed in {wait}")
    row = stall_row("Collecting garbage in the next pause", median(collections))
    yield row._replace(note=f"worst {format_duration(max(collections))}")
    trial.leave()


def rows() -> Iterator[Row]:
    """Yield a row for each edit, with the median of three tries."""
    yield from in_a_new_application(_stalls, "palace")

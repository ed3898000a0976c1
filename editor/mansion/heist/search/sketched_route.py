"""A route that the Owner sketched for the thief, scored like the one that the search finds."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from mansion.errors import MansionError
from mansion.fields.conditions import MAX_TURNS, Conditions
from mansion.game.movement.level_samples import level_samples_at
from mansion.game.movement.thief_paths import thief_pathfinder
from mansion.geometry.plane import TOLERANCE, point
from mansion.heist.result import Heist
from mansion.heist.search.exposure import Exposure, ThiefSteps
from mansion.heist.search.route_events import edge_beside
from mansion.heist.search.scoring import score_route
from mansion.heist.thief import Thief
from mansion.model.items import ThiefRoute, item_points
from mansion.model.rules import PHASES_PER_TURN, RULEBOOK, turn_of
from mansion.plan.laps import MeasuredWalk
from mansion.plan.plan import Plan
from mansion.plan.walking import Walk
from mansion.progress import Progress, between
from mansion.words import did_you_mean, listed


def sketch_named(plan: Plan, id: str) -> ThiefRoute:
    """The sketched thief's route with that id. An unknown id raises `MansionError`."""
    sketches = {sketch.id: sketch for sketch in plan.mansion.thief_routes}
    if id not in sketches:
        raise MansionError(f'there is no thief’s route "{id}"{did_you_mean(id, sketches) if sketches else ""}')
    return sketches[id]


def score_sketch(plan: Plan, sketch: ThiefRoute, thief: Thief, conditions: Conditions, progress: Progress) -> Heist:
    """Score a sketched route.

    The thief walks from point to point at the sketch's own Speed, round walls, and waits a phase at a repeated point.
    """
    pathfinder = thief_pathfinder(plan, upper_windows=thief.upper_windows)
    points = [pathfinder.off_wall(point(at), level) for at, level in item_points(sketch)]
    runs: list[Walk] = [(points[0],)]
    for index, (start, end) in enumerate(pairwise(points)):
        progress(index / len(points) / 4)
        if start == end:
            runs.append((start,))
        elif walk := pathfinder.walk(start, end):
            runs[-1] += walk[1:]
        else:
            names = f"{plan.place_name(*start)} to {plan.place_name(*end)}"
            return Heist(speed=sketch.speed, summary=f"There is no way from point {index + 1} to the next: {names}.")

    strides: list[Walk | None] = []  # None is a phase of waiting
    for index, run in enumerate(runs):
        if index:
            strides.append(None)
        strides += _strides(MeasuredWalk(run), RULEBOOK.stride(sketch.speed))
    if len(strides) > MAX_TURNS * PHASES_PER_TURN:
        raise MansionError(f'the route "{sketch.id}" takes more than the limit of {MAX_TURNS} turns; shorten it')
    spots, walked = [points[0]], []
    for stride in strides:
        way = tuple(pathfinder.off_wall(*spot) for spot in stride or spots[-1:])
        spots.append(way[-1])
        walked.append(way)
    places, numbers = level_samples_at(plan, spots)
    phases = range(sketch.start_phase, sketch.start_phase + len(spots))
    exposure = Exposure(plan, places, conditions, phases, sketch.speed, between(progress, 0.25, 1))
    speeds = np.array([sketch.speed, *(sketch.speed if stride else 0 for stride in strides)])
    heist = score_route(exposure, ThiefSteps(np.array(phases), numbers, speeds), thief, walked)
    faults = listed(_shortcomings(plan, heist, thief))
    return replace(heist, summary=f"{heist.summary} But he {faults}.") if faults else heist


def _strides(measured: MeasuredWalk, stride: float) -> Iterator[Walk]:
    """What he walks in each phase, with its bends."""
    for phase in range(math.ceil((measured.length - TOLERANCE) / stride)):
        start, end = phase * stride, (phase + 1) * stride
        bends = (
            spot for spot, mark in zip(measured.walk, measured.distances, strict=True) if start + TOLERANCE < mark < end
        )
        yield measured.pose(start).spot, *bends, measured.pose(end).spot


def _shortcomings(plan: Plan, heist: Heist, thief: Thief) -> Iterator[str]:
    if not edge_beside(plan, heist.steps[0].spot):
        yield "does not start at the edge of the grounds"
    if heist.theft is None:
        yield "never reaches the treasure"
    if not edge_beside(plan, heist.steps[-1].spot):
        yield "does not end at the edge of the grounds"
    if turn_of(heist.steps[-1].phase) > thief.turns:
        yield f"is still there after turn {thief.turns}"

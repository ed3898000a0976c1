"""The distractions that each guard passes on his route."""

import math
from collections.abc import Iterable

import numpy as np

from mansion.caching import cached, cached_by_hash, cached_by_region
from mansion.game.distractions import FIXED_DISTRACTIONS, Distraction, FixedDistractions, fixed_distractions_of
from mansion.geometry.bounds import Bounds, as_bounds, grow_bounds, intersect_bounds, overlapping_pairs, union_bounds
from mansion.geometry.plane import Box
from mansion.geometry.ragged import group_starts
from mansion.model.items import Guard
from mansion.model.rules import PHASES_PER_TURN
from mansion.plan.laps import Lap
from mansion.plan.plan import Plan
from mansion.plan.tracks import Tracker
from mansion.plan.walking import Pathfinder, Spot

_MEETING_PHASES = 20 * PHASES_PER_TURN
"""How long two guards are followed to see whether they meet."""
_GUARD_KINDS = tuple(map(Distraction, ("interested_guard", "bored_guard")))
_SIGHT_RANGE = max(each.within for each in FIXED_DISTRACTIONS)
_MEETING_RANGE = max(each.within for each in _GUARD_KINDS)
_SLACK = 0.1
"""More inches than a guard or a distraction can be moved to keep it off a wall."""

_Passed = dict[Distraction, Spot]
"""Where a guard is when he first comes near each kind of distraction."""


class _Patrol:
    """Where a lap leads in each of its own phases, and in each of those that guards are followed for."""

    def __init__(self, lap: Lap) -> None:
        self.lap_phases = max(1, math.ceil(lap.phases)) if lap.length else 1
        self.at, self.levels, _ = lap.track(range(max(self.lap_phases, _MEETING_PHASES)))
        self.box = Box.around(self.at)


_patrol_of = cached_by_hash(_Patrol)


def _boxes(patrols: Iterable[_Patrol]) -> Bounds:
    return grow_bounds(as_bounds(patrol.box for patrol in patrols), _SLACK)


def _lines_between(pairs: list[tuple[_Patrol, _Patrol]]) -> Bounds:
    """For each pair of patrols, a box that holds every line on which the one may have the other within range."""
    own, other = map(_boxes, zip(*pairs, strict=True))
    return intersect_bounds(union_bounds(own, other), *(grow_bounds(each, _MEETING_RANGE) for each in (own, other)))


@cached_by_region(lambda patrols: grow_bounds(_boxes(patrols), _SIGHT_RANGE), megabytes=1)
def _first_fixed_distractions(
    patrols: list[_Patrol], distractions: FixedDistractions, tracker: Tracker
) -> list[_Passed]:
    """For each patrol, where each kind of fixed distraction is first seen."""
    owner = np.arange(len(patrols)).repeat([patrol.lap_phases for patrol in patrols])
    levels = np.concatenate([patrol.levels[: patrol.lap_phases] for patrol in patrols])
    eyes = tracker.off_walls(np.concatenate([patrol.at[: patrol.lap_phases] for patrol in patrols]), levels)
    eye, kind, _ = distractions.seen_from(eyes, levels)
    firsts = np.sort(np.unique(owner[eye] * len(FIXED_DISTRACTIONS) + kind, return_index=True)[1])
    found: list[_Passed] = [{} for _ in patrols]
    for first, index in zip(eye[firsts].tolist(), kind[firsts].tolist(), strict=True):
        found[owner[first]][FIXED_DISTRACTIONS[index]] = Spot(complex(eyes[first]), int(levels[first]))
    return found


@cached_by_region(_lines_between, megabytes=1)
def _first_meetings(pairs: list[tuple[_Patrol, _Patrol]], pathfinder: Pathfinder, tracker: Tracker) -> list[_Passed]:
    """For each pair of patrols, where the one first has the other within each range."""
    at = np.array([[patrol.at[:_MEETING_PHASES] for patrol in both] for both in pairs])
    levels = np.array([[patrol.levels[:_MEETING_PHASES] for patrol in both] for both in pairs])
    away = np.where(levels[:, 0] == levels[:, 1], np.abs(at[:, 0] - at[:, 1]), np.inf)
    pair, phase = np.nonzero(away <= _MEETING_RANGE)
    level, away = levels[pair, 0, phase], away[pair, phase]
    eyes, others = tracker.off_walls(at[pair, :, phase].ravel(), level.repeat(2)).reshape(-1, 2).T
    clear = np.zeros(len(pair), dtype=bool)
    for each in set(level.tolist()):
        here = level == each
        clear[here] = pathfinder.walk_maps[each].occluders.are_clear(eyes[here], others[here])
    found: list[_Passed] = [{} for _ in pairs]
    for distraction in _GUARD_KINDS:
        met = np.flatnonzero(clear & (away <= distraction.within))
        for first in met[group_starts(pair[met])].tolist():
            found[pair[first]][distraction] = Spot(complex(eyes[first]), int(level[first]))
    return found


def _passed(plan: Plan) -> list[_Passed]:
    """For each guard, the kinds of distraction that he comes near, and where he first does."""
    patrols = [_patrol_of(plan.lap(guard)) for guard in plan.mansion.guards]
    fixed = _first_fixed_distractions(patrols, fixed_distractions_of(plan), plan.tracker)
    own, other = overlapping_pairs(_boxes(patrols), grow_bounds(_boxes(patrols), _MEETING_RANGE))
    near = sorted(zip(own.tolist(), other.tolist(), strict=True))
    pairs = [(patrols[one], patrols[two]) for one, two in near if one != two]
    meetings: dict[_Patrol, _Passed] = {patrol: {} for patrol in patrols}
    for (patrol, _), met in _first_meetings(pairs, plan.pathfinder, plan.tracker).items():
        meetings[patrol] = met | meetings[patrol]
    return [
        fixed[patrol] | {each: met[each] for each in _GUARD_KINDS if each in met} for patrol, met in meetings.items()
    ]


@cached
def _distractions(plan: Plan) -> dict[str, dict[Distraction, str]]:
    passed = _passed(plan)
    names = plan.place_names(spot for each in passed for spot in each.values())
    return {
        guard.id: {distraction: names[spot] for distraction, spot in each.items()}
        for guard, each in zip(plan.mansion.guards, passed, strict=True)
    }


def distractions_on_route(plan: Plan, guard: Guard) -> dict[Distraction, str]:
    """Each kind of distraction that one of the plan's guards comes near, and the place where he first does."""
    return _distractions(plan)[guard.id]

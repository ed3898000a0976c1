"""The distractions that each guard passes on his route."""

import math
import operator
from collections.abc import Callable, Hashable
from functools import partial
from typing import TypeVar

import numpy as np

from mansion.caching import Store, itemwise, recent
from mansion.game.distractions import FIXED_DISTRACTIONS, Distraction, fixed_distractions_of
from mansion.geometry.bounds import (
    Bounds,
    RegionHash,
    as_bounds,
    grow_bounds,
    intersect_bounds,
    overlapping_pairs,
    union_bounds,
)
from mansion.geometry.plane import Box
from mansion.geometry.ragged import group_starts
from mansion.model.items import Guard
from mansion.model.rules import PHASES_PER_TURN
from mansion.plan.laps import Lap
from mansion.plan.plan import Plan
from mansion.plan.walking import Spot

T = TypeVar("T", bound=Hashable)

_MEETING_PHASES = 20 * PHASES_PER_TURN
"""How long two guards are followed to see whether they meet."""
_GUARDS = tuple(map(Distraction, ("interested_guard", "bored_guard")))
_SIGHT_RANGE = max(each.within for each in FIXED_DISTRACTIONS)
_MEETING_RANGE = max(each.within for each in _GUARDS)
_SLACK = 0.1
"""More than settling can move a guard or a distraction."""

_Passed = dict[Distraction, Spot]


class _Patrol:
    """Where a lap leads in each of its own phases, and in each of those that guards are followed for."""

    def __init__(self, lap: Lap) -> None:
        self.lap_phases = max(1, math.ceil(lap.phases)) if lap.length else 1
        self.at, self.levels, _ = lap.track(range(max(self.lap_phases, _MEETING_PHASES)))
        self.box = Box.around(self.at)


_patrols = itemwise(_Patrol)


def _first_sights(plan: Plan, patrols: list[_Patrol]) -> list[_Passed]:
    """For each patrol, where each kind of sight is first seen."""
    owner = np.arange(len(patrols)).repeat([patrol.lap_phases for patrol in patrols])
    levels = np.concatenate([patrol.levels[: patrol.lap_phases] for patrol in patrols])
    eyes = plan.standing(np.concatenate([patrol.at[: patrol.lap_phases] for patrol in patrols]), levels)
    eye, kind, _ = fixed_distractions_of(plan).seen_from(eyes, levels)
    firsts = np.sort(np.unique(owner[eye] * len(FIXED_DISTRACTIONS) + kind, return_index=True)[1])
    found: list[_Passed] = [{} for _ in patrols]
    for first, sight in zip(eye[firsts].tolist(), kind[firsts].tolist(), strict=True):
        found[owner[first]][FIXED_DISTRACTIONS[sight]] = Spot(complex(eyes[first]), int(levels[first]))
    return found


def _first_meetings(plan: Plan, pairs: list[tuple[_Patrol, _Patrol]]) -> list[_Passed]:
    """For each pair of patrols, where the one first has the other within each range."""
    at = np.array([[patrol.at[:_MEETING_PHASES] for patrol in both] for both in pairs])
    levels = np.array([[patrol.levels[:_MEETING_PHASES] for patrol in both] for both in pairs])
    away = np.where(levels[:, 0] == levels[:, 1], np.abs(at[:, 0] - at[:, 1]), np.inf)
    pair, phase = np.nonzero(away <= _MEETING_RANGE)
    level, away = levels[pair, 0, phase], away[pair, phase]
    eyes, others = plan.standing(at[pair, :, phase].ravel(), level.repeat(2)).reshape(-1, 2).T
    clear = np.zeros(len(pair), dtype=bool)
    for each in set(level.tolist()):
        here = level == each
        clear[here] = plan.walk_map(each).occluders.clear(eyes[here], others[here])
    found: list[_Passed] = [{} for _ in pairs]
    for distraction in _GUARDS:
        met = np.flatnonzero(clear & (away <= distraction.within))
        for first in met[group_starts(pair[met])].tolist():
            found[pair[first]][distraction] = Spot(complex(eyes[first]), int(level[first]))
    return found


_PASSED: Store[_Passed] = Store(5000, lambda passed: 1)
"""By a patrol or a pair of them, and all that lies in their lines of sight."""


def _recalled(
    asked: list[T], boxes: Bounds, censuses: list[RegionHash], follow: Callable[[list[T]], list[_Passed]]
) -> list[_Passed]:
    """What following each would find. It is followed anew only if something in its box has changed."""
    keys = [*zip(asked, *(census.region_keys(boxes).tolist() for census in censuses), strict=True)]
    found = _PASSED.many(keys, lambda missing: follow([each for each, *_ in missing]))
    return [found[key] for key in keys]


def _passed(plan: Plan) -> list[_Passed]:
    """For each guard, the kinds of distraction that he comes near, and where he first does."""
    patrols = _patrols([plan.lap(guard) for guard in plan.mansion.guards])
    boxes = grow_bounds(as_bounds(patrol.box for patrol in patrols), _SLACK)
    built = [census for level in plan.levels for census in plan.walk_map(level).sight_hashes]
    ranges = grow_bounds(boxes, _SIGHT_RANGE)
    sights = _recalled(patrols, ranges, built + fixed_distractions_of(plan).censuses, partial(_first_sights, plan))

    ranges = grow_bounds(boxes, _MEETING_RANGE)
    near = np.array(overlapping_pairs(boxes, ranges))
    own, other = near[:, np.lexsort(near[::-1])]
    own, other = own[own != other], other[own != other]
    lines = intersect_bounds(union_bounds(boxes[:, own], boxes[:, other]), ranges[:, own], ranges[:, other])
    pairs = [(patrols[one], patrols[two]) for one, two in zip(own.tolist(), other.tolist(), strict=True)]
    meetings: list[_Passed] = [{} for _ in patrols]
    for one, met in zip(own.tolist(), _recalled(pairs, lines, built, partial(_first_meetings, plan)), strict=True):
        meetings[one] = met | meetings[one]
    in_order = ({each: met[each] for each in _GUARDS if each in met} for met in meetings)
    return [*map(operator.or_, sights, in_order)]


@recent(4)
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

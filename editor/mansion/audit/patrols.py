"""The distractions that each guard passes on his route."""

import math
import operator
from collections.abc import Iterator
from itertools import islice

import numpy as np

from mansion.audit.distractions import STILL, Distraction, sights_of
from mansion.caching import Store, itemwise, recent
from mansion.geometry.bounds import overlapping
from mansion.geometry.plane import Box, Ints, Points
from mansion.geometry.ragged import leads
from mansion.model.items import Guard
from mansion.model.rules import PHASES_PER_TURN
from mansion.plan.laps import Lap
from mansion.plan.plan import Plan
from mansion.plan.walking import Spot

_MEETING_PHASES = 20 * PHASES_PER_TURN
"""How long two guards are followed to see whether they meet."""
_GUARDS = tuple(map(Distraction, ("interested_guard", "bored_guard")))
_FARTHEST = max(each.within for each in (*STILL, *_GUARDS)) + 1


class _Patrol:
    """Where a lap leads in each of its own phases, and in each of those that guards are followed for."""

    def __init__(self, lap: Lap) -> None:
        self.lap_phases = max(1, math.ceil(lap.phases)) if lap.length else 1
        self.at, self.levels, _ = lap.track(range(max(self.lap_phases, _MEETING_PHASES)))
        self.box = Box.around(self.at)


_patrols = itemwise(_Patrol)

_Passed = dict[Distraction, Spot]


def _spots(plan: Plan, at: Points, levels: Ints) -> list[Spot]:
    return [*map(Spot, plan.standing(at, levels).tolist(), levels.tolist())]


def _first_sights(plan: Plan, patrols: list[_Patrol]) -> Iterator[_Passed]:
    """For each patrol, where each kind of sight is first seen."""
    at = np.concatenate([patrol.at[: patrol.lap_phases] for patrol in patrols])
    spots = _spots(plan, at, np.concatenate([patrol.levels[: patrol.lap_phases] for patrol in patrols]))
    near, walked = sights_of(plan).near_each(spots), iter(spots)
    for patrol in patrols:
        found: _Passed = {}
        for spot in islice(walked, patrol.lap_phases):
            for distraction in near[spot]:
                found.setdefault(distraction, spot)
        yield found


def _first_meetings(plan: Plan, groups: list[tuple[_Patrol, ...]]) -> list[_Passed]:
    """For the first patrol of each group, where he first meets the earliest of the others that he meets at all."""
    found: list[_Passed] = [{} for _ in groups]
    if not (pairs := [(place, own, other) for place, (own, *others) in enumerate(groups) for other in others]):
        return found
    at = np.array([[patrol.at[:_MEETING_PHASES] for patrol in both] for _, *both in pairs])
    levels = np.array([[patrol.levels[:_MEETING_PHASES] for patrol in both] for _, *both in pairs])
    away = np.where(levels[:, 0] == levels[:, 1], np.abs(at[:, 0] - at[:, 1]), np.inf)
    pair, phase = np.nonzero(away <= max(each.within for each in _GUARDS))
    level, away, group = levels[pair, 0, phase], away[pair, phase], np.array([place for place, *_ in pairs])[pair]
    eyes, others = (plan.standing(at[pair, side, phase], level) for side in (0, 1))
    clear = np.zeros(len(pair), dtype=bool)
    for each in set(level.tolist()):
        here = level == each
        clear[here] = plan.footing(each).screens.clear(eyes[here], others[here])
    for distraction in _GUARDS:
        met = np.flatnonzero(clear & (away <= distraction.within))
        for first in met[leads(group[met])].tolist():
            found[group[first]][distraction] = Spot(complex(eyes[first]), int(level[first]))
    return found


_PASSED: Store[_Passed] = Store(1000, lambda passed: 1)
"""By a guard's patrol, those of the guards near him, and all else within his range."""


def _passed(plan: Plan) -> list[_Passed]:
    """For each guard, the kinds of distraction that he comes near, and where he first does."""
    patrols = _patrols([plan.lap(guard) for guard in plan.mansion.guards])
    boxes = np.array([patrol.box.grown(_FARTHEST / 2) for patrol in patrols]).reshape(-1, 4).T
    groups = [[patrol] for patrol in patrols]
    for own, other in sorted(zip(*(each.tolist() for each in overlapping(boxes, boxes)), strict=True)):
        groups[own] += [patrols[other]] * (own != other)
    ranges = np.array([patrol.box.grown(_FARTHEST) for patrol in patrols]).reshape(-1, 4).T
    around = zip(*(census.digests(ranges).tolist() for census in sights_of(plan).censuses), strict=True)
    keys = [*zip(map(tuple, groups), around, strict=True)]

    def followed(missing: list[tuple[tuple[_Patrol, ...], tuple[int, ...]]]) -> Iterator[_Passed]:
        some = [group for group, _ in missing]
        return map(operator.or_, _first_sights(plan, [own for own, *_ in some]), _first_meetings(plan, some))

    found = _PASSED.many(keys, followed)
    return [found[key] for key in keys]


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

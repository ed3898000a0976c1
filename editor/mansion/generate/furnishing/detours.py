"""Catches the one way in which furniture that is clear of every route can still change a lap.

A walker cuts a corner more tightly where something stands close to it. So a piece beside a way that nobody takes
can make that way the shorter one.
"""

from collections.abc import Sequence

import shapely

from mansion.edit.items import add_items
from mansion.generate.furnishing.arrangement import Arrangement
from mansion.generate.furnishing.survey import outline_of
from mansion.geometry.plane import point
from mansion.model.items import Fixture, Light
from mansion.plan.laps import Lap
from mansion.plan.plan import Plan
from mansion.plan.walking import Spot

_TIGHTENS_CORNER = 0.6
"""A piece that is farther than this from a corner does not alter how walkers take it."""


def first_detour(plan: Plan, arrangements: list[Arrangement], added: Sequence[Sequence[Fixture | Light]]) -> set[Spot]:
    """Where the first lap differs that the items added to each room would change. It is empty if none would."""
    if not any(added):
        return set()
    walkers = [figure for figure in plan.mansion.figures if any(len(leg) > 2 for leg in plan.lap(figure).legs)]
    if not walkers:
        return set()
    # Finding ways is slow among much furniture, and the other pieces can only lengthen the ways that nobody takes.
    suspects = [
        item
        for arrangement, items in zip(arrangements, added, strict=True)
        for item in items
        if isinstance(item, Fixture)
        and item.traits.is_obstacle
        and shapely.dwithin(arrangement.survey.walked_round, outline_of(item), _TIGHTENS_CORNER)
    ]
    trial = Plan(add_items(plan.mansion, *suspects))
    changes = (_spots_of(plan.lap(figure)) ^ _spots_of(trial.lap(figure)) for figure in walkers)
    return next(filter(None, changes), set())


def _spots_of(lap: Lap) -> set[Spot]:
    spots = (spot for leg in lap.legs for spot in leg)
    return {Spot(complex(round(at.real, 6), round(at.imag, 6)), level) for at, level in spots}


def drop_nearest_group(arrangements: list[Arrangement], detour: set[Spot]) -> None:
    """Take the group of furniture that is nearest to a change in a lap out of its arrangement."""

    def distance(piece: Fixture) -> tuple[bool, float]:
        return min((level != piece.level, abs(at - point(piece.at))) for at, level in detour)

    groups = [(arrangement, group) for arrangement in arrangements for group in arrangement.groups if group.pieces]
    arrangement, group = min(groups, key=lambda both: min(map(distance, both[1].pieces)))
    arrangement.groups.remove(group)
    if group.is_essential:
        arrangement.missing.append(group.pieces[0].style)

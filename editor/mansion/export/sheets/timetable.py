"""Where each figure is at the end of each turn, and when each guard must roll for boredom."""

from functools import lru_cache
from typing import NamedTuple

from mansion.export.sheets.tile_references import tile_name, tile_numbers
from mansion.game.boredom_checks import BoredomCheck, boredom_check_of
from mansion.geometry.plane import bearing
from mansion.model.items import Figure, Guard
from mansion.model.rules import PHASES_PER_TURN
from mansion.plan.laps import Pose
from mansion.plan.plan import Plan
from mansion.plan.squares import nearest_square
from mansion.words import compass_point, number

CACHED_FIGURES = 256
"""How many figures' slow facts are cached, so that a preview on other paper need only set the type again."""


class Place(NamedTuple):
    """Where a figure stands, in few words, and the bearing that it faces."""

    tile: str
    """Such as "#47 Kitchen" or, outdoors, "2 in N of #47"."""
    square: str
    facing: float


def compass_letters(degrees: float) -> str:
    """The nearest of the eight compass points to a bearing, such as "NE"."""
    return "".join(word[0] for word in compass_point(degrees).upper().split("-"))


@lru_cache(maxsize=CACHED_FIGURES)
def places(plan: Plan, figure: Figure, turns: int) -> list[Place]:
    """A figure's place at the start, and at the end of each turn up to `turns`."""
    poses = plan.poses(figure, [turn * PHASES_PER_TURN for turn in range(turns + 1)])
    found = {pose: _place(plan, pose) for pose in set(poses)}
    return [found[pose] for pose in poses]


def _place(plan: Plan, pose: Pose) -> Place:
    if not (square := nearest_square(plan, pose.at, pose.level)):
        return Place(plan.place_name(*pose.spot), f"{number(pose.at.real, 1)}, {number(pose.at.imag, 1)}", pose.facing)
    tile = tile_name(plan, square.room)
    if square.beyond:
        way = f"{number(abs(square.beyond), 1)} in {compass_letters(bearing(square.beyond))}"
        tile = f"{way} of #{tile_numbers(plan.mansion.rooms)[square.room.id]}"
    return Place(tile, square.name, pose.facing)


def boredom_check(plan: Plan, figure: Figure) -> BoredomCheck | None:
    """A figure's roll against boredom, if it has one."""
    return boredom_check_of(figure, plan.lap(figure)) if isinstance(figure, Guard) else None


def boredom_phases(plan: Plan, figure: Figure, turn: int) -> list[int]:
    """The phases of a turn, counted from 1, in which a figure that has kept to its route rolls for boredom."""
    check = boredom_check(plan, figure)
    if not turn or not check:
        return []
    before = (turn - 1) * PHASES_PER_TURN + figure.route.offset
    return [phase for phase in range(1, PHASES_PER_TURN + 1) if check.is_due(before + phase)]

"""Keeps track of where the walls still have space, while many openings are added."""

import math
from collections import defaultdict
from typing import Any

import shapely

from mansion.edit.items import IdGenerator
from mansion.generate.plans.adjacency import CIRCULATION, Border
from mansion.geometry.plane import TOLERANCE, as_shapes, dot, pair, points, to_xy
from mansion.model.items import Opening
from mansion.model.kinds import OpeningKind
from mansion.plan.plan import Plan
from mansion.plan.wall_runs import WallRun, run_of

_LEAST_PIER = 0.4
"""The inches of wall that are left between two openings."""
_DOOR_CLEARANCE = 0.15
_DOOR_SPACING = 1.9
"""The inches between the middles of two doors of one room that keep them out of each other's way."""


class WallSpace:
    """The openings that a plan has, and those that are `added` to it."""

    def __init__(self, plan: Plan) -> None:
        self._ids = IdGenerator(plan.mansion)
        self._taken: defaultdict[tuple[int, complex, complex], list[tuple[float, float]]] = defaultdict(list)
        self._doors: defaultdict[str, list[complex]] = defaultdict(list)
        self.added: list[Opening] = []
        self.ways: list[tuple[str, str]] = []
        """The ids of the rooms that the plan's own doors and arches join. The grounds are ""."""
        self._furniture: dict[int, shapely.STRtree] = {}
        for level in plan.levels:
            storey = plan.storey(level)
            pieces: Any = shapely.polygons(to_xy(plan.furniture(level)[1].corners()))
            self._furniture[level] = shapely.STRtree(pieces)
            for gap in storey.gaps.values():
                run = run_of(storey.layout, gap.wall)
                self._taken_in(run, level).append((run.inches_to(gap.middle, gap.wall), gap.opening.width))
                if gap.opening.kind != "window" and storey.has_floor_both_sides(gap):
                    left, right = (room.id if room else "" for room in (gap.wall.left, gap.wall.right))
                    self.ways.append((left, right))

    def _taken_in(self, run: WallRun, level: int) -> list[tuple[float, float]]:
        """The middle and the width of each opening in a run."""
        return self._taken[level, run.walls[0].start, run.walls[0].end]

    def is_free(self, border: Border, place: float, width: float) -> bool:
        """Whether an opening fits with its middle that many inches along a border."""
        taken = self._taken_in(border.run, border.room.level)
        is_clear = all(abs(place - at) >= (width + other) / 2 + _LEAST_PIER - TOLERANCE for at, other in taken)
        return is_clear and width / 2 - TOLERANCE <= place <= border.run.length - width / 2 + TOLERANCE

    def _blocked(self, border: Border, places: list[float], width: float) -> set[float]:
        """Those of the places along a border at which a door would have furniture before it."""
        if not len((furniture := self._furniture[border.room.level]).geometries):
            return set()
        middles = as_shapes(points(map(border.run.point_at, places)))
        return {places[index] for index in furniture.query(middles, "dwithin", width / 2 + _DOOR_CLEARANCE)[0]}

    def _is_cramped(self, border: Border, place: float, width: float) -> bool:
        """Whether a door at a place would stand hard against a corner, or swing into another door."""
        rooms = [room for room in (border.room, border.beyond) if room and room.kind not in CIRCULATION]
        doors = [door for room in rooms for door in self._doors[room.id]]
        margin = min(place, border.run.length - place) - width / 2
        return margin < 0.25 or any(abs(door - border.run.point_at(place)) < _DOOR_SPACING for door in doors)

    def add(
        self, border: Border, kind: OpeningKind, place: float, width: float, *, name: str = "", is_open: bool = False
    ) -> bool:
        """Add an opening at a place along a border. Returns whether it fitted.

        A door or an arch takes the nearest good place, and a window may move half an inch aside. A door opens into
        the border's room, and is hung towards the nearer corner.
        """
        run = border.run
        places = [place, place + math.copysign(0.5, place - run.length / 2)]
        if kind != "window":
            places = [place, *(step / 4 for step in range(int(4 * run.length)))]
            blocked = self._blocked(border, places, width)
            places.sort(
                key=lambda other: (other in blocked, self._is_cramped(border, other, width), abs(other - place))
            )
        elif place == run.length / 2 or not 1 <= places[1] <= run.length - 1:
            del places[1]
        found = next((each for each in places if self.is_free(border, each, width)), None)
        if found is None:
            return False
        at = run.point_at(found)
        wall = run.nearest_wall(at) if border.is_curved else run.walls[0]
        self._taken_in(run, border.room.level).append((found, width))
        opening = Opening(
            id=self._ids.fresh(kind),
            kind=kind,
            name=name,
            level=border.room.level,
            at=pair(at),
            width=width,
            open=is_open,
            flip_hinge=kind == "door" and (found > run.length / 2) == run.runs_with(wall),
            flip_swing=kind == "door" and bool(dot(wall.towards(border.room), wall.along * 1j) < 0),
        )
        self.added.append(opening)
        for room in wall.rooms if kind == "door" else []:
            self._doors[room.id].append(at)
        return True

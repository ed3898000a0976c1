"""What one Contacts result tells a thief, and nothing more. His sheet is drawn from this alone."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from mansion.export.secrecy import without_secrets
from mansion.export.sheets.decoy_rooms import is_bedroom, suspected_rooms
from mansion.geometry.plane import TOLERANCE, Box, from_xy, point, points
from mansion.model.extent import footprint
from mansion.model.items import Item, Room, levels_of
from mansion.model.mansion import Mansion
from mansion.plan.plan import Plan, plan_of
from mansion.render.routes import polylines_on_level

ROOMS, GUARDS, ROUTES, ONE_MAP, EVERY_MAP = range(2, 7)
"""The successes that each thing takes."""


class Doorway(NamedTuple):
    kind: str
    start: complex
    end: complex
    inward: complex


class Patrol(NamedTuple):
    guard: int
    """His place among the guards, from 0."""
    runs: list[list[complex]]
    """A post is one run of one point."""


@dataclass(frozen=True, kw_only=True)
class KnownLevel:
    level: int
    name: str
    building: BaseGeometry
    """The indoor rooms as one shape. For a cellar, which has no outside, it is the floor above ground."""
    enclosure: BaseGeometry
    """The same with the courtyards."""
    doorways: list[Doorway]
    bedrooms: list[BaseGeometry]
    suspects: list[BaseGeometry]
    generators: list[complex]
    patrols: list[Patrol]
    whole: Plan | None
    """Everything that is built, if he has this level's map."""

    @property
    def has_news(self) -> bool:
        return bool(self.level >= 0 or self.bedrooms or self.suspects or self.generators or self.patrols or self.whole)

    @property
    def mapped(self) -> list[Item]:
        return [item for item in self.whole.mansion.items if self.level in levels_of(item)] if self.whole else []

    @property
    def reach(self) -> list[complex]:
        """Points whose bounding box holds all that he knows of the level."""
        return [
            *from_xy(shapely.get_coordinates([self.enclosure, *self.bedrooms, *self.suspects])).tolist(),
            *self.generators,
            *(at for patrol in self.patrols for run in patrol.runs for at in run),
            *(at for item in self.mapped for at in footprint(item).tolist()),
        ]


class Briefing(NamedTuple):
    title: str
    levels: list[KnownLevel]
    suspects: int
    guards: int | None

    @property
    def world(self) -> Box:
        return Box.around(points(at for known in self.levels for at in known.reach or [0j])).grown(1.25)


def briefing(plan: Plan, contacts: int, mapped_level: int) -> Briefing:
    """`mapped_level` is the one whose whole map he gets with five successes."""
    suspects = suspected_rooms(plan) if contacts >= ROOMS else []
    levels = sorted({0, *(room.level for room in plan.mansion.rooms), *[mapped_level] * (contacts == ONE_MAP)})
    whole = _disguised(without_secrets(plan), suspects) if contacts >= ONE_MAP else None
    known = (
        _known(plan, level, contacts, suspects, whole if contacts == EVERY_MAP or level == mapped_level else None)
        for level in levels
    )
    guards = len(plan.mansion.guards) if contacts >= GUARDS else None
    return Briefing(plan.mansion.title, [each for each in known if each.has_news], len(suspects), guards)


def _known(plan: Plan, level: int, contacts: int, suspects: list[Room], whole: Plan | None) -> KnownLevel:
    above_ground = plan.layout(max(level, 0))
    rooms = plan.rooms(level) if contacts >= ROOMS else ()
    generators = plan.generators(level) if contacts >= GUARDS else ()
    return KnownLevel(
        level=level,
        name=(plan.mansion if whole else Mansion()).level_name(level),
        building=_bare(shapely.union_all([above_ground.shape(room) for room in above_ground.rooms if room.indoors])),
        enclosure=_bare(shapely.union_all(above_ground.shapes)),
        doorways=_doorways(plan, level) if level >= 0 else [],
        bedrooms=_outlines([room for room in rooms if is_bedroom(room)]),
        suspects=_outlines([room for room in rooms if room in suspects]),
        generators=sorted((point(each.at) for each in generators), key=_by_place),
        patrols=_patrols(plan, level) if contacts >= ROUTES else [],
        whole=whole,
    )


def _by_place(at: complex) -> tuple[float, float]:
    return at.imag, at.real


def _bare(shape: BaseGeometry) -> BaseGeometry:
    """Without the corners along its sides, which would show in the file where the inner walls meet them."""
    return shapely.normalize(shapely.simplify(shapely.normalize(shape), TOLERANCE))


def _outlines(rooms: list[Room]) -> list[BaseGeometry]:
    return sorted((_bare(shapely.Polygon(room.outline)) for room in rooms), key=lambda shape: shape.bounds)


def _doorways(plan: Plan, level: int) -> list[Doorway]:
    found = []
    for gap in plan.storey(level).gaps.values():
        wall = gap.wall
        if wall.is_outside or len(wall.rooms) == 1:
            inward = wall.inward if wall.is_outside else wall.towards(wall.rooms[-1])
            found.append(Doorway(gap.opening.kind, gap.start, gap.end, inward))
    return sorted(found, key=lambda doorway: _by_place(doorway.start))


def _patrols(plan: Plan, level: int) -> list[Patrol]:
    """Where each guard goes, but not when, how fast or which way he looks."""
    found = []
    for index, lap in enumerate(map(plan.lap, plan.mansion.guards)):
        runs = polylines_on_level(level, lap.legs) if lap.legs else [[lap.start.at]] * (lap.start.level == level)
        found += [Patrol(index, runs)] * bool(runs)
    return found


def _disguised(plan: Plan, suspects: list[Room]) -> Plan:
    """The rooms that may hold the treasure have plain furniture, so that a stove does not rule one out."""
    fixtures = tuple(
        replace(each, style="") if plan.room_of(each) in suspects else each for each in plan.mansion.fixtures
    )
    return plan_of(replace(plan.mansion, fixtures=fixtures))

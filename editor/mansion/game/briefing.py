"""What one Contacts result tells a thief, and nothing more. His sheet and the players' window share it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from mansion.game.contacts import EVERY_MAP, GUARDS, ONE_MAP, ROOMS, ROUTES
from mansion.game.secrecy import without_secrets
from mansion.geometry.plane import TOLERANCE, Box, dot, from_xy, point, points
from mansion.geometry.regions import without_joints
from mansion.model.extent import footprint
from mansion.model.items import Item, Room, levels_of
from mansion.model.mansion import Mansion
from mansion.plan.decoys import is_bedroom, suspected_rooms
from mansion.plan.plan import Plan, plan_of
from mansion.plan.walking import polylines_on_level
from mansion.words import capitalized

_NAMELESS = ("trophy_room", "vault", "hallway")
"""The kinds of room left unnamed on a thief's map.

The treasure's rule names the first two. Hallways go without too, or having no name would be as good as one.
"""


class OuterOpening(NamedTuple):
    """A door, window or arch that can be seen from outside. `inward` is the unit vector into the building."""

    kind: str
    line: tuple[complex, ...]
    """The points that it runs through along its wall."""
    inward: complex


class GuardTrack(NamedTuple):
    """The lines that one guard walks on one level, with no timing."""

    guard: int
    """The guard's index among the guards, from 0."""
    runs: list[list[complex]]
    """The points of each line. A post is one line of one point."""


@dataclass(frozen=True, kw_only=True)
class KnownLevel:
    """What a thief's contacts have told him of one level."""

    level: int
    name: str
    building: BaseGeometry
    """The indoor rooms as one shape. For a cellar, which has no outside, it is the floor above ground."""
    enclosure: BaseGeometry
    """All the rooms as one shape, courtyards included."""
    openings: list[OuterOpening]
    bedrooms: list[BaseGeometry]
    suspects: list[BaseGeometry]
    """The outlines of the rooms that may hold the treasure."""
    generators: list[complex]
    tracks: list[GuardTrack]
    full_plan: Plan | None
    """The plan without its secrets, if he has this level's whole map."""

    @property
    def has_content(self) -> bool:
        """Whether there is anything to show him of this level."""
        return self.level >= 0 or any((self.bedrooms, self.suspects, self.generators, self.tracks, self.full_plan))

    @property
    def mapped_items(self) -> list[Item]:
        """The items on his whole map of this level. There are none if he lacks that map."""
        items = self.full_plan.mansion.items if self.full_plan else []
        return [item for item in items if self.level in levels_of(item)]

    @property
    def room_names(self) -> list[tuple[BaseGeometry, str]]:
        """The outline of each room that has a label, and the label. An Owner's name might say anything, so none is."""
        named = [(shape, "Bedroom. Treasure?" if shape in self.bedrooms else "Treasure?") for shape in self.suspects]
        named += [(shape, "Bedroom") for shape in self.bedrooms if shape not in self.suspects]
        rooms = self.full_plan.rooms(self.level) if self.full_plan else ()
        return named + [
            (shapely.Polygon(room.outline), capitalized(room.noun))
            for room in rooms
            if not (is_bedroom(room) or room.kind in _NAMELESS or is_among(room, self.suspects))
        ]

    @property
    def extreme_points(self) -> list[complex]:
        """Points whose bounding box holds all that he knows of the level."""
        return [
            *from_xy(shapely.get_coordinates([self.enclosure, *self.bedrooms, *self.suspects])).tolist(),
            *self.generators,
            *(at for track in self.tracks for run in track.runs for at in run),
            *(at for item in self.mapped_items for at in footprint(item).tolist()),
        ]


class Briefing(NamedTuple):
    """All that a thief's contacts have told him of a mansion."""

    title: str
    levels: list[KnownLevel]
    suspects: int
    """How many rooms were named as those that may hold the treasure."""
    guards: int | None
    """How many guards there are, or None if he was not told."""

    @property
    def world(self) -> Box:
        """The box that all his maps show, in table inches."""
        return Box.around(points(at for known in self.levels for at in known.extreme_points or [0j])).grown(1.25)


def briefing(plan: Plan, contacts: int, mapped_level: int) -> Briefing:
    """What a thief learns with `contacts` successes. `mapped_level` is the one whose whole map he gets with five."""
    suspects = suspected_rooms(plan) if contacts >= ROOMS else []
    levels = {0, *(room.level for room in plan.mansion.rooms)}
    if contacts == ONE_MAP:
        levels.add(mapped_level)
    full_plan = _disguised(without_secrets(plan), suspects) if contacts >= ONE_MAP else None
    full_plans = dict.fromkeys(levels if contacts == EVERY_MAP else [mapped_level], full_plan)
    known = (_known_level(plan, level, contacts, suspects, full_plans.get(level)) for level in sorted(levels))
    guards = len(plan.mansion.guards) if contacts >= GUARDS else None
    return Briefing(plan.mansion.title, [each for each in known if each.has_content], len(suspects), guards)


def is_among(room: Room, shapes: list[BaseGeometry]) -> bool:
    """Whether a room's outline is one of those shapes."""
    own = shapely.Polygon(room.outline)
    return any(own.hausdorff_distance(shape) <= 2 * TOLERANCE for shape in shapes)


def _known_level(plan: Plan, level: int, contacts: int, suspects: list[Room], full_plan: Plan | None) -> KnownLevel:
    above_ground = plan.layout(max(level, 0))
    rooms = plan.rooms(level) if contacts >= ROOMS else ()
    generators = plan.generators(level) if contacts >= GUARDS else ()
    indoors = [above_ground.shape(room) for room in above_ground.rooms if room.indoors]
    return KnownLevel(
        level=level,
        name=(plan.mansion if full_plan else Mansion()).level_name(level),
        building=without_joints(shapely.union_all(indoors)),
        enclosure=without_joints(shapely.union_all(above_ground.shapes)),
        openings=_outer_openings(plan, level) if level >= 0 else [],
        bedrooms=_outlines([room for room in rooms if is_bedroom(room)]),
        suspects=_outlines([room for room in rooms if room in suspects]),
        generators=sorted((point(each.at) for each in generators), key=_by_place),
        tracks=_guard_tracks(plan, level) if contacts >= ROUTES else [],
        full_plan=full_plan,
    )


def _by_place(at: complex) -> tuple[float, float]:
    return at.imag, at.real


def _outlines(rooms: list[Room]) -> list[BaseGeometry]:
    return sorted((without_joints(shapely.Polygon(room.outline)) for room in rooms), key=lambda shape: shape.bounds)


def _outer_openings(plan: Plan, level: int) -> list[OuterOpening]:
    found = []
    for gap in plan.storey(level).gaps.values():
        wall = gap.wall
        if wall.is_outside or len(wall.rooms) == 1:
            inward = wall.inward if wall.is_outside else wall.towards(wall.rooms[-1])
            inward = gap.swing if dot(gap.swing, inward) > 0 else -gap.swing
            found.append(OuterOpening(gap.opening.kind, gap.line, inward))
    return sorted(found, key=lambda opening: _by_place(opening.line[0]))


def _guard_tracks(plan: Plan, level: int) -> list[GuardTrack]:
    """Where each guard goes, but not when, how fast or which way he looks."""
    found = []
    for index, lap in enumerate(map(plan.lap, plan.mansion.guards)):
        if runs := polylines_on_level(level, lap.legs):
            found.append(GuardTrack(index, runs))
        elif not lap.legs and lap.start.level == level:
            found.append(GuardTrack(index, [[lap.start.at]]))
    return found


def _disguised(plan: Plan, suspects: list[Room]) -> Plan:
    """The plan with plain furniture in the rooms that may hold the treasure, so that a stove does not rule one out."""
    rooms = [plan.items[room.id] for room in suspects]
    fixtures = (replace(each, style="") if plan.room_of(each) in rooms else each for each in plan.mansion.fixtures)
    return plan_of(replace(plan.mansion, fixtures=tuple(fixtures)))

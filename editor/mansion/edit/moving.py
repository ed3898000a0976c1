"""Moving, turning and mirroring. A room takes its islands, openings and contents, and the route points inside it."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import chain
from typing import NamedTuple, TypeVar

from mansion.edit.contents import Content, interior_of, with_islands
from mansion.edit.items import replace_items
from mansion.edit.openings import fit_opening, move_covered_windows, move_opening, place_for_opening, refit_openings
from mansion.edit.routes import with_points
from mansion.geometry.plane import Pair, bearing, dot, heading, pair, point, rotation
from mansion.model.items import (
    Figure,
    Fixture,
    Item,
    Light,
    Note,
    Opening,
    Room,
    Stairs,
    ThiefRoute,
    is_plainly_simple,
    item_points,
    levels_of,
)
from mansion.model.limits import MAX_COORDINATE
from mansion.model.mansion import Mansion
from mansion.model.record import replace_unchecked
from mansion.model.routes import Post
from mansion.plan.plan import Plan, plan_of
from mansion.plan.walking import Spot

T = TypeVar("T", bound=Item)


class Motion(NamedTuple):
    """A mirroring from east to west, then a turn, both about `pivot`, and then a shift."""

    shift: complex = 0
    degrees: float = 0
    mirrored: bool = False
    pivot: complex = 0

    def of_vector(self, vector: complex) -> complex:
        """A direction after the mirroring and the turn."""
        return (-vector.conjugate() if self.mirrored else vector) * rotation(self.degrees)

    def of_point(self, at: Pair) -> Pair:
        """A stored point after the whole motion."""
        if not (self.degrees or self.mirrored or self.pivot):
            return pair(point(at) + self.shift)
        return pair(self.pivot + self.of_vector(point(at) - self.pivot) + self.shift)

    def then(self, other: "Motion") -> "Motion":
        """The one motion that does this one and then the other."""
        origin = self.pivot - self.of_vector(self.pivot) + self.shift
        shift = other.pivot + other.of_vector(origin - other.pivot) + other.shift
        degrees = (other.degrees + (-self.degrees if other.mirrored else self.degrees)) % 360
        return Motion(point(pair(shift)), degrees, self.mirrored != other.mirrored)

    def of_bearing(self, degrees: float) -> float:
        """A bearing after the mirroring and the turn."""
        if not (self.degrees or self.mirrored):
            return degrees
        return round(bearing(self.of_vector(heading(degrees))), 6) % 360


_STILL = Motion()


def transform_item(item: T, motion: Motion) -> T:
    """Apply a motion to one item, with no thought for its neighbours."""
    if isinstance(item, (Fixture, Opening, Light, Note, Stairs)) and motion != _STILL:
        x, y = at = motion.of_point(item.at)
        if abs(x) <= MAX_COORDINATE and abs(y) <= MAX_COORDINATE:  # which is the one check that a move can fail
            if isinstance(item, Stairs) or (isinstance(item, Fixture) and item.is_rectangle):
                return replace_unchecked(item, at=at, angle=motion.of_bearing(item.angle))
            return replace_unchecked(item, at=at)
    if isinstance(item, Room) and motion != _STILL:
        outline = [*map(motion.of_point, item.outline)]
        if max(map(abs, chain(*outline))) <= MAX_COORDINATE and is_plainly_simple(outline):
            return replace_unchecked(item, outline=tuple(outline))
    return transform_points(item, [motion] * len(item_points(item)))


def transform_points(item: T, motions: list[Motion]) -> T:
    """Apply a motion of its own to each of the item's points."""
    points = [
        (at if motion == _STILL else motion.of_point(at), level)
        for (at, level), motion in zip(item_points(item), motions, strict=True)
    ]
    if isinstance(item, Room):
        return replace(item, outline=tuple(at for at, _ in points))
    if isinstance(item, Figure) and isinstance(item.route, Post):
        return replace(
            item, route=replace(item.route, at=points[0][0], facing=motions[0].of_bearing(item.route.facing))
        )
    if isinstance(item, Figure | ThiefRoute):
        return with_points(item, points)
    if isinstance(item, Stairs) or (isinstance(item, Fixture) and item.is_rectangle):
        return replace(item, at=points[0][0], angle=motions[0].of_bearing(item.angle))
    return replace(item, at=points[0][0])


def move_items(mansion: Mansion, ids: Collection[str], motion: Motion) -> Mansion:
    """Apply one motion to the items. An opening that is moved without its room stays in a wall if one is near."""
    return move_each(mansion, dict.fromkeys(ids, motion))


def move_each(mansion: Mansion, motions: Mapping[str, Motion]) -> Mansion:
    """Move each item by the motion under its id. A room takes what it held at the start, whatever it passes over."""
    plan = plan_of(mansion)
    motions = _with_islands(plan, motions)
    inside = interior_of(plan, motions)

    def motion_in(room: Room | None) -> Motion:
        return motions.get(room.id, _STILL) if room else _STILL

    all_motions = dict(motions)
    carried = [item for item in inside.contents() if item.id not in motions]
    all_motions |= {item.id: motion_in(room) for item, room in zip(carried, _owners(plan, carried), strict=True)}
    room_openings = {opening.id: opening for opening, _ in inside.openings()}
    split_openings = []
    for opening in room_openings.values():
        gap = plan.storey(opening.level).gaps.get(opening.id)
        sides = plan.layout(opening.level).owners_of(gap.wall) if gap else [inside.room_at((opening.at, opening.level))]
        room_motions = [motion_in(room) for room in sides]
        # A shared opening stays with a room that stays.
        all_motions[opening.id] = _STILL if _STILL in room_motions else room_motions[0]
        if room_motions[0] != room_motions[-1]:
            split_openings.append(opening)

    changes = [transform_item(plan.items[each], motion) for each, motion in all_motions.items() if motion != _STILL]
    if inside.ids:
        walkers = [each for each in (*mansion.figures, *mansion.thief_routes) if each.id not in all_motions]
        room_at = inside.rooms_at(place for routed in walkers for place in item_points(routed))
        for routed in walkers:
            room_motions = [motion_in(room_at.get(place)) for place in item_points(routed)]
            if room_motions.count(_STILL) < len(room_motions):
                changes.append(transform_points(routed, room_motions))
    result = replace_items(mansion, *changes)

    for opening in split_openings:
        result = _keep_between_rooms(plan, result, transform_item(opening, all_motions[opening.id]))
    for loose in changes:
        if isinstance(loose, Opening) and loose.id not in room_openings:
            result = move_opening(result, loose, place_for_opening(result, loose, point(loose.at), within=1))
    if inside.ids:
        result = move_covered_windows(mansion, result, drop=False)
    opening_motions = {opening: all_motions[opening.id] for opening in room_openings.values()}
    return _rehang_doors(plan, refit_openings(mansion, result), opening_motions)


def _with_islands(plan: Plan, motions: Mapping[str, Motion]) -> dict[str, Motion]:
    """The motions, and for each island that has none of its own, that of the innermost moving room round it."""
    found = dict(motions)
    for island in (plan.items[each] for each in with_islands(plan, motions) - motions.keys()):
        if isinstance(island, Room):
            around = plan.layout(island.level).rooms_around(island)
            found[island.id] = next(motions[room.id] for room in around if room.id in motions)
    return found


def _owners(plan: Plan, items: list[Content]) -> list[Room | None]:
    """The room that each item moves with. Stairs go with their foot, so moving both ends in turn moves them once."""
    ends = [[Spot(point(item.at), level) for level in sorted(levels_of(item))] for item in items]
    room_at = plan.rooms_at(spot for spots in ends for spot in spots)
    return [next(filter(None, map(room_at.get, spots)), None) for spots in ends]


def _keep_between_rooms(before: Plan, mansion: Mansion, opening: Opening) -> Mansion:
    """Put an opening whose two rooms have moved apart in a wall that they still share, if there is one."""
    sides = before.storey(opening.level).gaps[opening.id].wall.rooms
    rooms = {room.id for room in sides}
    storey = plan_of(mansion).storey(opening.level)
    shared = [wall for wall in storey.layout.walls_of(sides[0]) if {room.id for room in wall.rooms} == rooms]
    place = fit_opening(storey, shared, point(opening.at), opening.width, {opening.id})
    return move_opening(mansion, opening, place)


def _rehang_doors(before: Plan, mansion: Mansion, motions: Mapping[Opening, Motion]) -> Mansion:
    """Keep each turned door's hinge and swing, although its wall may run the other way after the turn."""
    doors = []
    for opening, motion in motions.items():
        if opening.kind != "door" or not (motion.degrees or motion.mirrored):
            continue
        old, new = (plan.storey(opening.level).gaps.get(opening.id) for plan in (before, plan_of(mansion)))
        if old and new:
            hinge = dot(motion.of_vector(old.hinge - old.middle), new.wall.along) > 0
            swing = dot(motion.of_vector(old.swing), new.wall.along * 1j) < 0
            doors.append(replace(new.opening, flip_hinge=hinge, flip_swing=swing))
    return replace_items(mansion, *doors)

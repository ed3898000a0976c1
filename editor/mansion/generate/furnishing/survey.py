"""What a room holds before it is furnished, and which parts of its floor must stay clear."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, pairwise
from typing import Generic, TypeVar

import shapely
from shapely.geometry.base import BaseGeometry

from mansion.geometry.plane import Pair, Points, as_shape, as_shapes, bearing, from_xy, heading, point, points, to_xy
from mansion.geometry.rectangles import rectangle_corners
from mansion.model.furniture_styles import style_of
from mansion.model.items import Figure, Fixture, Light, Room, item_points
from mansion.model.routes import CircleRoute, Post
from mansion.plan.plan import Plan
from mansion.plan.storey import Gap

T = TypeVar("T")

FRONT_CLEARANCE = 0.6
"""Inches kept free before a piece that is used from the front."""
_ROUTE_CLEARANCE = 0.5
"""Half of a figure's base."""
_BEND_CLEARANCE = 0.85
"""A walker takes a corner more tightly when anything stands nearer than this to the bend, which would alter the lap."""
_QUIET_APPROACH = 3
"""Inches round the treasure, and round the ways into its room, in which no rug may lie."""
_STAIRS, _STAIRS_WITH_LANDINGS = (1, 1.8), (1.3, 3.2)
_LONGEST_DOOR_LEAF = 1.5


def rectangle(centre: complex, size: Pair, angle: float) -> shapely.Polygon:
    """A rectangle turned clockwise about its centre."""
    return shapely.Polygon(to_xy(rectangle_corners(centre, size, angle)))


def outline_of(fixture: Fixture) -> shapely.Polygon:
    """The floor that a piece of furniture or a rug covers."""
    return rectangle(point(fixture.at), fixture.size, fixture.angle)


def line_through(spots: Iterable[complex]) -> shapely.LineString:
    """The line that joins two or more points."""
    return shapely.LineString(to_xy(points(spots)))


@dataclass(frozen=True)
class RoomSurvey:
    """One room as the furnisher finds it."""

    room: Room
    floor: BaseGeometry
    doors: list[Gap]
    """Its doors and arches."""
    windows: list[Gap]
    furniture: list[Fixture]
    has_light: bool
    has_rug: bool
    has_generator: bool
    treasures: list[complex]
    symbols: list[complex]
    """Where its clocks, generators and treasures are."""
    obstacles: BaseGeometry
    """The furniture that stands on its floor, even in part."""
    keep_clear: BaseGeometry
    """Where no furniture may stand: doorways, stairs, routes, and the space round what the user placed."""
    before_windows: BaseGeometry
    """Where no tall furniture may stand."""
    no_rugs: BaseGeometry
    """Where no rug may lie: on stairs, on other rugs, and on the approach to the treasure."""
    destinations: list[BaseGeometry]
    """The doorways, stairs and treasure that a walkable way must join."""

    @cached_property
    def inner_corners(self) -> Points:
        """The corners of the floor that lie within its convex hull, which include all that jut into the room."""
        corners = from_xy(shapely.get_coordinates(self.floor))
        found: Points = corners[~shapely.dwithin(self.floor.convex_hull.boundary, as_shapes(corners), 1e-6)]
        return found

    @cached_property
    def walked_round(self) -> BaseGeometry:
        """Everything that a walker may have to turn at: jambs, jutting corners and furniture."""
        jambs = points(end for door in self.doors for end in (door.start, door.end))
        return shapely.union_all([*as_shapes(jambs), *as_shapes(self.inner_corners), self.obstacles])


class _Nearby(Generic[T]):
    """Things on one level, found by the shapes that they cover."""

    def __init__(self, entries: Iterable[tuple[BaseGeometry, T]]) -> None:
        self._entries = [*entries]
        self._tree = shapely.STRtree([shape for shape, _ in self._entries])

    def within(self, inches: float, of: BaseGeometry) -> list[tuple[BaseGeometry, T]]:
        """Each thing that comes that near to a shape, with its own shape, in the order given."""
        return [self._entries[index] for index in sorted(self._tree.query(of, "dwithin", inches).tolist())]


class LevelSurveyor:
    """Indexes one level once, so that surveying a room takes no longer in a large house than in a small one."""

    def __init__(self, plan: Plan, level: int) -> None:
        self._layout = layout = plan.layout(level)
        self._gaps = _Nearby((line_through((gap.start, gap.end)), gap) for gap in plan.storey(level).gaps.values())
        things: list[Light | Fixture] = [*plan.lights(level), *plan.fixtures(level)]
        self._things = _Nearby((as_shape(layout.off_wall(point(each.at))), each) for each in things)
        self._rectangles = _Nearby((outline_of(each), each) for each in plan.fixtures(level) if each.is_rectangle)
        flights = [flight for flight in plan.mansion.stairs if level in (flight.level, flight.level + 1)]
        self._stairs = _Nearby((rectangle(point(each.at), _STAIRS, each.angle), each) for each in flights)
        self._plan, self._level = plan, level
        treasures = [each for each in plan.treasures if each.level == level]
        rooms = [room for room in (*plan.treasure_rooms, *map(plan.room_of, treasures)) if room and room.level == level]
        self._approaches = _Nearby((shape, None) for shape in self._treasure_approaches(treasures, rooms))
        self._shared_floor: defaultdict[str, list[shapely.Geometry]] = defaultdict(list)
        for one, other, shared in layout.overlaps:
            for room, neighbour in ((one, other), (other, one)):
                own, around = layout.shape(room), layout.shape(neighbour)
                if not (around.area > own.area and around.covers(own)):
                    self._shared_floor[room.id].append(shared)

    @cached_property
    def _routes(self) -> _Nearby[float]:
        return _Nearby(_route_shapes(self._plan, self._level))

    def _floor_of(self, room: Room) -> BaseGeometry:
        """The room's floor, less what it shares with any room that lies within it or crosses it."""
        floor: BaseGeometry = self._layout.shape(room)
        for shared in self._shared_floor[room.id]:
            floor = floor.difference(shared)
        return floor

    def is_bare(self, room: Room) -> bool:
        """Whether no piece of furniture is centred in one of the level's rooms."""
        things = self._things.within(0, self._floor_of(room))
        return not any(isinstance(thing, Fixture) and thing.traits.is_obstacle for _, thing in things)

    def _treasure_approaches(self, treasures: list[Fixture], rooms: list[Room]) -> Iterator[BaseGeometry]:
        yield from (as_shape(point(treasure.at)).buffer(_QUIET_APPROACH) for treasure in treasures)
        for floor in map(self._layout.shape, rooms):
            yield floor
            for span, gap in self._gaps.within(0.01, floor):
                if gap.opening.kind != "window":
                    yield span.buffer(_QUIET_APPROACH)

    def survey(self, room: Room) -> RoomSurvey:
        """What is in and round one of the level's rooms."""
        floor = self._floor_of(room)
        gaps = [gap for _, gap in self._gaps.within(0.01, floor) if floor.distance(as_shape(gap.middle)) < 0.01]
        doors = [gap for gap in gaps if gap.opening.kind != "window"]
        windows = [gap for gap in gaps if gap.opening.kind == "window"]
        things = [thing for _, thing in self._things.within(0, floor)]
        fixtures = [thing for thing in things if isinstance(thing, Fixture)]
        furniture = [each for each in fixtures if each.traits.is_obstacle]
        treasures = [point(each.at) for each in fixtures if each.traits.is_treasure]
        rectangles = self._rectangles.within(0, floor)
        flights = self._stairs.within(0, floor)
        stairs = [rectangle(point(flight.at), _STAIRS_WITH_LANDINGS, flight.angle) for _, flight in flights]
        routes = [shape.buffer(inches, quad_segs=4) for shape, inches in self._routes.within(_BEND_CLEARANCE, floor)]
        rugs = [shape for shape, each in rectangles if each.traits.covers_floor]
        return RoomSurvey(
            room=room,
            floor=floor,
            doors=doors,
            windows=windows,
            furniture=furniture,
            has_light=any(isinstance(thing, Light) for thing in things),
            has_rug=any(each.traits.covers_floor for each in fixtures),
            has_generator=any(each.traits.is_generator for each in fixtures),
            treasures=treasures,
            symbols=[point(each.at) for each in fixtures if not each.is_rectangle],
            obstacles=shapely.union_all([shape for shape, each in rectangles if each.traits.is_obstacle]),
            keep_clear=shapely.union_all([*map(_doorway, doors), *stairs, *routes, *map(_space_round, things)]),
            before_windows=shapely.union_all([_across(gap, 0.05, 0.8, 0.8) for gap in windows]),
            no_rugs=shapely.union_all([*stairs, *rugs, *(shape for shape, _ in self._approaches.within(0, floor))]),
            destinations=[
                *(as_shape(door.middle) for door in doors),
                *(as_shape(point(flight.at)) for _, flight in flights),
                *map(as_shape, treasures),
            ],
        )


def _across(gap: Gap, margin: float, swing_side: float, other_side: float) -> BaseGeometry:
    """A rectangle that is wider than an opening by a margin at each end, and reaches that far on each side of it."""
    centre = gap.middle + gap.swing * (swing_side - other_side) / 2
    return rectangle(centre, (abs(gap.end - gap.start) + 2 * margin, swing_side + other_side), bearing(gap.swing))


def _doorway(gap: Gap) -> BaseGeometry:
    """The floor on both sides of a door or an arch, with all that a door sweeps."""
    leaf = min(gap.opening.width, _LONGEST_DOOR_LEAF) if gap.opening.kind == "door" else 0
    return _across(gap, 0.15, max(1, leaf + 0.15), 1)


def _space_round(thing: Light | Fixture) -> BaseGeometry:
    """The floor that one of the user's lights or fixtures needs to itself."""
    at = point(thing.at)
    if isinstance(thing, Light):
        return as_shape(at).buffer(0.35, quad_segs=4)
    if not thing.is_rectangle:
        return as_shape(at).buffer(0.8 if thing.traits.is_treasure or thing.traits.is_generator else 0.45, quad_segs=4)
    if thing.traits.covers_floor:
        return shapely.Polygon()
    front = FRONT_CLEARANCE if (style := style_of(thing)) and style.backs_onto_wall else 0
    width, depth = thing.size
    return rectangle(at - heading(thing.angle) * front / 2, (width + 0.3, depth + 0.3 + front), thing.angle)


def _route_shapes(plan: Plan, level: int) -> Iterator[tuple[BaseGeometry, float]]:
    """The points and lines on a level where anyone stands, walks or talks, each with the inches that it needs."""
    talkers = defaultdict(list)
    for figure in plan.mansion.figures:
        yield from _figure_shapes(plan, figure, level)
    for civilian in plan.mansion.civilians:
        if isinstance(civilian.route, Post) and civilian.level == level:
            at = point(civilian.route.at)
            if room := plan.room_at(at, level):
                talkers[room.id].append(at)
    for group in talkers.values():
        yield from ((line_through(both), 0.25) for both in combinations(group, 2) if both[0] != both[1])
    for sketch in plan.mansion.thief_routes:
        for (start, start_level), (end, end_level) in pairwise(item_points(sketch)):
            if start_level == end_level == level and start != end:
                yield shapely.LineString((start, end)), 0.25


def _figure_shapes(plan: Plan, figure: Figure, level: int) -> Iterator[tuple[BaseGeometry, float]]:
    route, lap = figure.route, plan.lap(figure)
    if isinstance(route, CircleRoute):
        if figure.level == level:
            yield as_shape(point(route.centre)).buffer(route.radius, quad_segs=16).exterior, _ROUTE_CLEARANCE
        return
    if isinstance(route, Post) and figure.level == level:
        yield line_through((lap.start.at, lap.start.at + heading(route.facing))), _ROUTE_CLEARANCE
    stops = [lap.start.spot, *(spot for ends in lap.breaks for spot in ends)]
    yield from ((as_shape(stop.at), 0.7) for stop in stops if stop.level == level)
    for leg in lap.legs:
        yield from ((as_shape(bend.at), _BEND_CLEARANCE) for bend in leg[1:-1] if bend.level == level)
        for start, end in pairwise(leg):
            if start.level == end.level == level and start.at != end.at:
                yield line_through((start.at, end.at)), _ROUTE_CLEARANCE

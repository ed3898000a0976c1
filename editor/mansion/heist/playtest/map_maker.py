"""Makes a thief's `KnownMap` from the true mansion, by leaving out all that he does not know.

This is the only part of the playtest's thief that sees the mansion.
"""

from collections.abc import Iterator
from functools import cache, lru_cache, partial
from typing import NamedTuple

import numpy as np
import shapely

from mansion.fields.conditions import Conditions
from mansion.fields.footsteps import footsteps
from mansion.fields.light import light_by_source
from mansion.fields.patches import FieldPatch, strongest
from mansion.fields.sight import SightLines
from mansion.game.contacts import EVERY_MAP, GUARDS, ONE_MAP, ROOMS, ROUTES
from mansion.game.knowledge import Knowledge
from mansion.game.movement.access import Flight, thief_barriers, wall_climbs
from mansion.game.movement.lattice import CELLS_PER_INCH, Lattice
from mansion.game.world import World
from mansion.geometry.plane import Floats, Ints, Mask, Points, Segments, point
from mansion.geometry.prepared_segments import PreparedSegments, lines_from
from mansion.geometry.segments import as_lines
from mansion.heist.playtest.known_map import SIGHT_RANGE, KnownLight, KnownMap, StepMatrix
from mansion.model.items import Light, Room
from mansion.plan.decoys import suspected_rooms
from mansion.plan.layout import OUTSIDE
from mansion.plan.walking import STAIRS_LENGTH, Spot, WalkMap

_EIGHT_DIRECTION_SPEED = 2
"""The Speed at which the lattice joins each cell to its eight neighbours."""
_FURNITURE_CLIMBS = 1.5
"""The Climb rolls that a step onto or off furniture counts as."""
_CELLAR_AREA = 600.0
"""What a cellar counts as, in square inches. He cannot see its size, but it is where vaults are."""
_AROUND = [complex(x, y) / CELLS_PER_INCH for x in (-1, 0, 1) for y in (-1, 0, 1)]


def _walls_and_furniture(walk_map: WalkMap) -> Segments:
    return np.concatenate([thief_barriers(walk_map), walk_map.furniture.sides()])


class _TracedLines(NamedTuple):
    """Which of some lines of sight are truly clear, and each crossing of an opening by one of those."""

    clear: Mask
    crossing: Ints
    """For each crossing, the index of the line."""
    rooms: Ints
    """Shape (crossings, 2): the numbers of the rooms on both sides."""

    def known_to_be_clear(self, is_known_room: Mask) -> Mask:
        """Which lines are clear, and lead through no room that he does not know."""
        clear = self.clear.copy()
        clear[self.crossing[~is_known_room[self.rooms].all(axis=1)]] = False
        return clear


class MapMaker:
    """The whole mansion on the lattice, worked out once for all the games of a playtest."""

    def __init__(self, world: World) -> None:
        self._world, self._plan = world, (plan := world.plan)
        self._lattice = Lattice(plan, _EIGHT_DIRECTION_SPEED, upper_windows=True)
        places, self._rooms = self._lattice.places, plan.mansion.rooms
        self._at, self._levels = places.gather(lambda grid: grid.at), places.levels
        self._numbers = {room.id: number for number, room in enumerate(self._rooms)} | {"": len(self._rooms)}
        self._room_of_cell = places.gather(lambda grid: self._numbers_on(grid.level)[grid.rooms])
        self._cells_of = {room.id: np.flatnonzero(self._room_of_cell == self._numbers[room.id]) for room in self._rooms}
        self._floor = places.gather(lambda grid: footsteps(plan, grid, Conditions(speed=1)))
        self._lights = [*self._find_lights()]
        self._suspects = suspected_rooms(plan)
        self._walls = cache(lambda level: PreparedSegments(thief_barriers(plan.walk_map(level))))
        self._obstacles = cache(lambda level: PreparedSegments(_walls_and_furniture(plan.walk_map(level))))
        self._sight = cache(lambda level: SightLines(plan.walk_map(level)))
        self._openings = cache(self._find_openings)
        self._cell_at = lru_cache(10_000)(self._find_cell)
        self._view = lru_cache(500)(self._find_view)
        self._link_cells()
        self._patrolled = np.unique(np.fromiter(self._patrolled_cells(), np.intp))
        self._map = lru_cache(8)(self._make_map)

    def _numbers_on(self, level: int) -> Ints:
        """The number of each room of a level's layout, and last, for `OUTSIDE`, the grounds' or one for no floor."""
        outside = self._numbers[""] if level == 0 else OUTSIDE
        return np.array([*(self._numbers[room.id] for room in self._plan.layout(level).rooms), outside])

    def _find_lights(self) -> Iterator[tuple[KnownLight, int]]:
        """Every lamp and moonbeam, with the number of the room that he must know to know of it."""
        places, world = self._lattice.places, self._world
        for level, grid in places.by_level.items():
            for item, (cells, values) in light_by_source(self._plan, grid, world.conditions):
                patch = FieldPatch(cells[values > 0] + places.numbers[level][0, 0], values[values > 0])
                if isinstance(item, Light):
                    spot = world.switches[item.id]
                    yield KnownLight(item.id, item.kind, spot, patch), self._numbers[world.room_at(spot)]
                else:
                    indoors = next(room for room in self._plan.storey(level).gaps[item.id].wall.rooms if room.indoors)
                    yield KnownLight(item.id, "moon", Spot(point(item.at), level), patch), self._numbers[indoors.id]

    def _link_cells(self) -> None:
        moves = self._lattice.moves(_EIGHT_DIRECTION_SPEED)
        free = Lattice(self._plan, _EIGHT_DIRECTION_SPEED, upper_windows=False, walls=_walls_and_furniture)
        kind, ends = np.nonzero(np.isfinite(moves.inches))
        starts = ends - moves.shifts[kind]
        climbs = np.isinf(free.moves(_EIGHT_DIRECTION_SPEED).inches[kind, ends]) * _FURNITURE_CLIMBS
        self._edge, rolls = moves.edge, dict[tuple[int, int], float]()
        self._flights: dict[tuple[int, int], Flight] = {}
        windows = [*wall_climbs(self._plan).values()]
        for foot, head in (*self._plan.pathfinder.flights, *windows):
            low, high = self._lattice.nearest_cell(foot), self._lattice.nearest_cell(head)
            if low is not None and high is not None:
                self._flights |= {(low, high): (foot, head), (high, low): (head, foot)}
                rolls |= dict.fromkeys([(low, high), (high, low)], float((foot, head) in windows))
        feet, heads = np.array([*rolls], dtype=np.intp).reshape(-1, 2).T
        inches = np.append(np.abs(self._at[ends] - self._at[starts]), np.full(len(rolls), STAIRS_LENGTH + 0.5))
        starts, ends, climbs = np.append(starts, feet), np.append(ends, heads), np.append(climbs, [*rolls.values()])
        order = np.lexsort((ends, starts))
        self._starts = starts[order]
        firsts = self._starts.searchsorted(np.arange(len(self._at) + 1))
        self._steps = StepMatrix(firsts, ends[order], inches[order], climbs[order])

    def _patrolled_cells(self) -> Iterator[int]:
        for guard in self._plan.mansion.guards:
            lap = self._plan.lap(guard)
            for pose in self._plan.poses(guard, np.arange(0, lap.phases if lap.length else 0, 0.5).tolist()):
                yield self._cell_at(pose.spot)

    def _find_cell(self, spot: Spot) -> int:
        if not (grid := self._lattice.grids.get(spot.level)):
            return 0
        cells = self._lattice.places.numbers[spot.level][grid.cell(spot.at + np.array(_AROUND))]
        cells = cells[np.abs(self._at[cells] - spot.at).round(3).argsort(kind="stable")].tolist()
        for barriers in (self._obstacles(spot.level), self._walls(spot.level)):
            for cell in cells:
                if barriers.is_clear(spot.at, self._at[cell]):
                    return int(cell)
        return int(cells[0])

    def _find_openings(self, level: int) -> tuple[shapely.STRtree, Ints]:
        """The openings of a level, and the numbers of the two rooms beside each, with shape (openings, 2)."""
        storey = self._plan.storey(level)
        sides = [(span.wall.left, span.wall.right) for span in storey.gap_spans]
        beside = [[self._numbers[room.id if room else ""] for room in both] for both in sides]
        return shapely.STRtree(as_lines(storey.spans)), np.array(beside, dtype=np.intp).reshape(-1, 2)

    def _trace(self, level: int, eyes: complex | Points, targets: Points) -> _TracedLines:
        clear, (tree, beside) = self._sight(level).are_clear(eyes, targets), self._openings(level)
        line, opening = tree.query(
            lines_from(np.broadcast_to(eyes, targets.shape)[clear], targets[clear]), "intersects"
        )
        return _TracedLines(clear, np.flatnonzero(clear)[line], beside[opening])

    def _find_view(self, eye: Spot) -> tuple[Ints, _TracedLines]:
        cells = np.flatnonzero((np.abs(self._at - eye.at) <= SIGHT_RANGE) & (self._levels == eye.level))
        return cells, self._trace(eye.level, eye.at, self._at[cells])

    def _cells_in_sight(self, is_known_room: Mask, eye: Spot) -> Ints:
        cells, lines = self._view(eye)
        return np.compress(lines.known_to_be_clear(is_known_room) & is_known_room[self._room_of_cell[cells]], cells)

    def map_for(self, knowledge: Knowledge) -> KnownMap:
        """The map of a thief who knows that much."""
        return self._map(knowledge.explored, knowledge.put_out, knowledge.contacts, knowledge.mapped_level)

    def _make_map(self, explored: frozenset[str], put_out: frozenset[str], contacts: int, mapped: int) -> KnownMap:
        def has_map(room: Room) -> bool:
            return room.id in explored or contacts >= EVERY_MAP or (contacts == ONE_MAP and room.level == mapped)

        plan, rooms = self._plan, tuple(filter(has_map, self._rooms))
        # After the rooms come the grounds, and last the cells with no floor.
        is_known_room = np.array([*map(has_map, self._rooms), True, False])
        is_known, steps = is_known_room[self._room_of_cell], self._steps
        can_start, is_into_known = is_known[self._starts], is_known[steps.ends]
        is_level = self._levels[self._starts] == self._levels[steps.ends]
        lights = tuple(self._known_lights(is_known_room, is_known, put_out))
        indoors = (self._room_of_cell >= 0) & (self._room_of_cell < len(self._rooms)) & (self._levels >= 0)
        thresholds = np.unique(steps.ends[can_start & ~is_into_known])
        suspects = self._suspects if contacts >= ROOMS else []
        laps = [plan.lap(guard) for guard in plan.mansion.guards] if contacts >= ROUTES else []
        return KnownMap(
            at=self._at,
            levels=self._levels,
            is_known=is_known,
            room_numbers=np.where(is_known, self._room_of_cell, -1),
            floor=np.where(is_known, self._floor, 2),
            steps=steps._replace(
                inches=np.where(can_start, steps.inches, np.inf), climbs=steps.climbs * (is_into_known | ~is_level)
            ),
            flights={cells: ends for cells, ends in self._flights.items() if is_known[cells[0]]},
            thresholds=thresholds,
            areas_beyond=self._areas_beyond(thresholds, indoors & ~is_known),
            edge=self._edge,
            rooms=rooms,
            cells_of={room.id: self._cells_of[room.id] for room in rooms},
            unseen_share=float((indoors & ~is_known).sum() / max(1, indoors.sum())),
            unseen_floor=float((indoors & ~is_known).sum() / CELLS_PER_INCH**2),
            lights=lights,
            light=strongest((each.patch for each in lights), self._at.shape),
            generators=dict(self._known_generators(is_known_room, put_out, contacts)),
            suspects=tuple(self._middle(room) for room in suspects if not has_map(room)),
            named_rooms=frozenset(room.id for room in suspects if has_map(room)) if suspects else None,
            guard_count=len(plan.mansion.guards) if contacts >= GUARDS else None,
            guard_posts=tuple(lap.start.spot for lap in laps if not lap.length),
            patrolled=self._patrolled if contacts >= ROUTES else self._patrolled[:0],
            cell_at=self._cell_at,
            can_see=lambda *lines: self._trace(*lines).known_to_be_clear(is_known_room),
            cells_in_sight=partial(self._cells_in_sight, is_known_room),
            can_walk=lambda level, start, end: self._obstacles(level).is_clear(start, end),
        )

    def _areas_beyond(self, thresholds: Ints, is_unseen: Mask) -> Floats:
        """The area of the unseen part of the building that each threshold lies in, whose outline he can see."""
        from scipy.ndimage import label  # slow to import, and of no use until there is a playtest

        areas = np.full(len(self._at), _CELLAR_AREA)
        for level, numbers in self._lattice.places.numbers.items():
            if level >= 0:
                parts, _ = label(is_unseen[numbers])
                areas[numbers] = np.bincount(parts.ravel())[parts] / CELLS_PER_INCH**2
        return areas[thresholds]

    def _known_lights(self, is_known_room: Mask, is_known: Mask, put_out: frozenset[str]) -> Iterator[KnownLight]:
        dark = {light.id for light in self._world.lights_out(put_out)} if put_out else set()
        for light, room in self._lights:
            if is_known_room[room] and light.id not in dark:
                cells, values = light.patch
                yield light._replace(patch=FieldPatch(cells[is_known[cells]], values[is_known[cells]]))

    def _known_generators(
        self, is_known_room: Mask, put_out: frozenset[str], contacts: int
    ) -> Iterator[tuple[str, Spot]]:
        for id, spot in self._world.switches.items():
            is_running = not isinstance(self._plan.items[id], Light) and id not in put_out
            if is_running and (contacts >= GUARDS or is_known_room[self._numbers[self._world.room_at(spot)]]):
                yield id, spot

    def _middle(self, room: Room) -> Spot:
        middle = shapely.Polygon(room.outline).representative_point()
        return Spot(complex(middle.x, middle.y), room.level)

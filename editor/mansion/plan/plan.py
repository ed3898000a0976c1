"""`Plan`, the entry point to everything that is derived from one mansion."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TypeVar

import numpy as np

from mansion.caching import cached, cached_per_item, cached_per_level
from mansion.errors import MansionError
from mansion.geometry.plane import Box, point, points
from mansion.geometry.rectangles import Rectangles, rectangle_row
from mansion.model.extent import extent, level_range
from mansion.model.items import BaseItem, Figure, Fixture, Item, Light, Opening, Room
from mansion.model.mansion import Mansion
from mansion.model.rules import RULEBOOK, Rules
from mansion.plan.lap_cache import LapCache, lap_cache_of
from mansion.plan.laps import Lap, Pose
from mansion.plan.layout import Layout, layout_of
from mansion.plan.names import figure_names, figure_tags, numbered_names
from mansion.plan.storey import Storey, storey_of
from mansion.plan.tracks import Tracker, tracker_of
from mansion.plan.walking import Pathfinder, Spot, WalkMap, pathfinder_of, walk_map_of
from mansion.words import capitalized

T = TypeVar("T", bound=BaseItem)

_PLACED_LISTS = ("rooms", "openings", "stairs", "lights", "fixtures", "civilians", "guards")
"""The lists that decide how large the grounds are. Notes and thieves' routes do not."""


class Plan:
    """Everything that is derived from one mansion: walls, openings, names, walks and poses. Get one from `plan_of`.

    Each part is worked out when first asked for, and reused from earlier plans if its records are the same.
    """

    def __init__(self, mansion: Mansion) -> None:
        self.mansion = mansion
        self._storeys: dict[int, Storey] = {}
        self._furniture: dict[int, tuple[tuple[Fixture, ...], Rectangles]] = {}

    @cached_property
    def rules(self) -> Rules:
        """The rulebook, with the mansion's house rules laid over it."""
        return _rules_of(self.mansion.house_rules)

    @cached_property
    def items(self) -> dict[str, Item]:
        """Every item, by its id."""
        return {item.id: item for item in self.mansion.items}

    @cached_property
    def levels(self) -> range:
        return level_range(self.mansion)

    def require_level(self, level: int) -> None:
        """Raise `MansionError` unless the mansion has that level."""
        if level not in self.levels:
            span = f"levels {self.levels[0]} to {self.levels[-1]}" if len(self.levels) > 1 else "only level 0"
            raise MansionError(f"there is no level {level}: the mansion has {span}")

    @cached_property
    def grounds(self) -> Box:
        """The box round the mansion and its margin of open ground, in whole inches."""
        placed = extent(self.mansion, _PLACED_LISTS) or Box(0, 0, 0, 0)
        return placed.grown(RULEBOOK["grounds.margin"]).rounded_out()

    def rooms(self, level: int) -> tuple[Room, ...]:
        return on_level(self.mansion.rooms, level)

    def openings(self, level: int) -> tuple[Opening, ...]:
        return on_level(self.mansion.openings, level)

    def lights(self, level: int) -> tuple[Light, ...]:
        return on_level(self.mansion.lights, level)

    def fixtures(self, level: int) -> tuple[Fixture, ...]:
        return on_level(self.mansion.fixtures, level)

    def rugs(self, level: int) -> tuple[Fixture, ...]:
        return tuple(each for each in self.fixtures(level) if each.traits.covers_floor)

    def generators(self, level: int) -> tuple[Fixture, ...]:
        return _generators(self.fixtures(level))

    def layout(self, level: int) -> Layout:
        return self.storey(level).layout

    def storey(self, level: int) -> Storey:
        if level not in self._storeys:
            self._storeys[level] = storey_of(level, layout_of(self.rooms(level)), self.openings(level))
        return self._storeys[level]

    def furniture(self, level: int) -> tuple[tuple[Fixture, ...], Rectangles]:
        """The fixtures on a level that are obstacles, and their rectangles in the same order."""
        if level not in self._furniture:
            pieces = tuple(each for each in self.fixtures(level) if each.traits.is_obstacle)
            self._furniture[level] = pieces, rectangles_of(pieces)
        return self._furniture[level]

    def walk_map(self, level: int) -> WalkMap:
        return walk_map_of(self.storey(level), self.furniture(level)[1])

    def room_at(self, at: complex, level: int) -> Room | None:
        return self.layout(level).room_at(at)

    def rooms_at(self, spots: Iterable[Spot]) -> dict[Spot, Room | None]:
        """The room that each spot is in, found in bulk."""
        found: dict[Spot, Room | None] = dict.fromkeys(spots)
        for level in {spot.level for spot in found}:
            here, layout = [spot for spot in found if spot.level == level], self.layout(level)
            # OUTSIDE is the last index.
            rooms = *layout.rooms, None
            indices = layout.room_indices(points(spot.at for spot in here)).tolist()
            found.update(zip(here, (rooms[index] for index in indices), strict=True))
        return found

    def room_of(self, item: Light | Fixture) -> Room | None:
        return self.room_at(point(item.at), item.level)

    def place_name(self, at: complex, level: int) -> str:
        """The room's label, or what lies outside the rooms on that level."""
        return self._place_name(self.room_at(at, level), level)

    def place_names(self, spots: Iterable[Spot]) -> dict[Spot, str]:
        """The `place_name` of each spot, found in bulk."""
        return {spot: self._place_name(room, spot.level) for spot, room in self.rooms_at(spots).items()}

    def _place_name(self, room: Room | None, level: int) -> str:
        if room:
            return self.names[room.id]
        return "Grounds" if level == 0 else "Open air" if level > 0 else "Solid earth"

    @cached_property
    def names(self) -> dict[str, str]:
        """What to call each room and figure, by its id: "Bedroom 2", or "G4 Jenkins"."""
        return numbered_names(self.mansion.rooms) | figure_names(self.mansion.guards, self.mansion.civilians)

    @property
    def tags(self) -> dict[str, str]:
        """The short form of each figure's name, by its id: "G4", or "C1"."""
        return figure_tags(self.mansion.guards, self.mansion.civilians)

    def name_of(self, item: Item) -> str:
        """What to call an item in a list or at the start of a sentence."""
        return self.names.get(item.id) or capitalized(item.label)

    @cached_property
    def treasures(self) -> list[Fixture]:
        return [fixture for fixture in self.mansion.fixtures if fixture.traits.is_treasure]

    @cached_property
    def treasure_rooms(self) -> list[Room]:
        """The rooms where the treasure belongs, of which a legal mansion has one."""
        for kind in ("trophy_room", "vault", "master_bedroom"):
            if rooms := [room for room in self.mansion.rooms if room.kind == kind]:
                return rooms
        return []

    @cached_property
    def pathfinder(self) -> Pathfinder:
        return pathfinder_of({level: self.walk_map(level) for level in self.levels}, self.mansion.stairs)

    def lap(self, figure: Figure) -> Lap:
        return self._laps.of(figure)

    @cached_property
    def guest_bedrooms(self) -> list[Room]:
        return [room for room in self.mansion.rooms if room.is_guest_bedroom]

    @cached_property
    def _laps(self) -> LapCache:
        return lap_cache_of(self.pathfinder, self.guest_bedrooms)

    @cached_property
    def tracker(self) -> Tracker:
        return tracker_of({level: self.layout(level) for level in self.levels})

    def pose(self, figure: Figure, phase: float) -> Pose:
        """Where the figure is in a phase, a hair inside a room if that is in a doorway."""
        return self.poses(figure, [phase])[0]

    def poses(self, figure: Figure, phases: Sequence[float]) -> list[Pose]:
        """The figure's `pose` in each of the phases, which is quicker than asking for them one by one."""
        return self.tracker.tracks([self.lap(figure)], phases)[0]


@cached
def plan_of(mansion: Mansion) -> Plan:
    """The shared `Plan` of a mansion."""
    return Plan(mansion)


def on_level(items: tuple[T, ...], level: int) -> tuple[T, ...]:
    """Those of the items whose `level` is the given one, in order."""
    return _by_level(items).get(level, ())


@cached_per_level
def _by_level(items: tuple[T, ...]) -> dict[int, tuple[T, ...]]:
    found = defaultdict(list)
    for item in items:
        found[item.level].append(item)
    return {level: tuple(group) for level, group in found.items()}


@cached_per_level
def _generators(fixtures: tuple[Fixture, ...]) -> tuple[Fixture, ...]:
    return tuple(each for each in fixtures if each.traits.is_generator)


@cached_per_item
def _rectangle_row(piece: Fixture) -> tuple[complex, complex, complex]:
    return rectangle_row(piece.at, piece.size, piece.angle)


@cached_per_level
def rectangles_of(fixtures: tuple[Fixture, ...]) -> Rectangles:
    """The rectangles of some furniture or rugs, in the same order."""
    return Rectangles(np.array([*map(_rectangle_row, fixtures)], dtype=np.complex128))


@cached
def _rules_of(house_rules: dict[str, float]) -> Rules:
    return Rules(house_rules)

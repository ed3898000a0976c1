"""All that is the same in every game of one mansion, and the questions that a game asks of it."""

from collections import defaultdict
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from itertools import permutations
from typing import NamedTuple

from mansion.fields.conditions import Conditions
from mansion.fields.footsteps import floor_multiplier, rug_multiplier
from mansion.game.boredom_checks import BoredomCheck, boredom_check_of
from mansion.game.distractions import fixed_distractions_of
from mansion.game.movement.lattice_paths import LatticePaths
from mansion.game.movement.thief_paths import ThiefPaths
from mansion.game.state import GameState
from mansion.game.surroundings import SenseLines, Surroundings, is_within, with_doors_moved
from mansion.geometry.plane import TOLERANCE, as_shape, point
from mansion.geometry.prepared_segments import PreparedSegments
from mansion.model.items import Civilian, Figure, Fixture, Light, Skills
from mansion.model.kinds import Trait
from mansion.model.people import gear_of, skills_of, stride_of
from mansion.model.rules import RULEBOOK
from mansion.plan.laps import MeasuredWalk, Pose
from mansion.plan.plan import Plan
from mansion.plan.walking import Spot

_BASE_SIDE = RULEBOOK["base.side"]
_PHASES_AT_ONCE = 24
_ANSWERS_KEPT = 50_000


class Profile(NamedTuple):
    """What the rules make of a figure, worked out once."""

    figure: Figure
    is_guard: bool
    trait: Trait | None
    gear: tuple[str, ...]
    skills: Skills
    stride: float
    boredom_check: BoredomCheck | None


class World:
    """A mansion as a game sees it. Answers are kept for all the games played in it. Use it from one thread only."""

    def __init__(
        self, plan: Plan, conditions: Conditions | None = None, *, boredom: bool = True, is_rehearsal: bool = False
    ) -> None:
        """`boredom` is whether guards roll for it. A rehearsal counts every room as laid, and ends at first contact."""
        self.plan, self.rules, self.conditions = plan, plan.rules, conditions or Conditions()
        self.boredom, self.is_rehearsal = boredom, is_rehearsal
        self.profiles = {figure.id: self._profile(figure) for figure in plan.mansion.figures}
        self.guards = [each.id for each in plan.mansion.guards if self.conditions.watches(each)]
        """The ids of the guards who take part. Those who are left out keep to their routes."""
        self.civilians = [each.id for each in plan.mansion.civilians if self.conditions.watches(each)]
        self.watchers = sorted([*self.civilians, *self.guards], key=lambda id: self.profiles[id].trait != "mage")
        """The ids of all who take part, with the mages first and the guards last."""
        self.drunkards = [
            each.id for each in plan.mansion.civilians if each.trait == "drunkard" and self.conditions.includes(each)
        ]
        self.distractions = fixed_distractions_of(plan)
        self.thief_paths = ThiefPaths(plan)
        self._walkers_walls = cache(lambda level: PreparedSegments(plan.storey(level).impassable))
        self._tracks = lru_cache(256)(self._find_tracks)
        self._lines = lru_cache(8)(lambda doors: SenseLines(with_doors_moved(plan, doors)))
        self._surroundings = lru_cache(64)(self._find_surroundings)
        self._rugs = cache(plan.rugs)
        self._floor_multiplier = lru_cache(_ANSWERS_KEPT)(self._find_floor_multiplier)
        self.route_pose = lru_cache(_ANSWERS_KEPT)(self._route_pose)
        self.boredom_check_due = lru_cache(_ANSWERS_KEPT)(self._boredom_check_due)
        self.find_walk = lru_cache(_ANSWERS_KEPT)(self._find_walk)
        self.off_wall = lru_cache(_ANSWERS_KEPT)(self._off_wall)
        self.room_at = lru_cache(_ANSWERS_KEPT)(self._room_at)

    def _profile(self, figure: Figure) -> Profile:
        skills, stride = skills_of(figure), stride_of(figure)
        if isinstance(figure, Civilian):
            return Profile(figure, False, figure.trait, tuple(gear_of(figure)), skills, stride, None)
        return Profile(figure, True, None, (), skills, stride, boredom_check_of(figure, self.plan.lap(figure)))

    def surroundings(self, state: GameState) -> Surroundings:
        """What can be seen and heard, with the doors and the lights as they stand in a game."""
        return self._surroundings(state.doors_moved, state.put_out, state.fireballs)

    def _find_surroundings(
        self, doors: frozenset[str], put_out: frozenset[str], fireballs: tuple[Spot, ...]
    ) -> Surroundings:
        return Surroundings(self._lines(doors), replace(self.conditions_with(put_out), fireballs=fireballs))

    def conditions_with(self, put_out: frozenset[str]) -> Conditions:
        """The conditions with those lights out and generators stopped. With none running, the power is off."""
        generators = {each.id for each in self.plan.mansion.fixtures if each.traits.is_generator}
        power_off = self.conditions.power_off or bool(generators and generators <= put_out)
        return replace(self.conditions, power_off=power_off, left_out=self.conditions.left_out | put_out)

    def conditions_in(self, state: GameState) -> Conditions:
        """The conditions under which the overlays of `surroundings(state).plan` show a game as it stands."""
        figures = tuple(each.snapshot for each in state.figures if not each.is_down)
        return replace(self.surroundings(state).conditions, phase=state.phase, figures=figures, moss=state.moss)

    def lights_out(self, put_out: frozenset[str]) -> list[Light]:
        """The lights that shone at the start and are dark with those put out, for want of power too."""
        now = self.conditions_with(put_out)
        return [each for each in self.plan.mansion.lights if self.conditions.shines(each) and not now.shines(each)]

    def _boredom_check_due(self, id: str, phases_walked: int) -> BoredomCheck | None:
        """The check that a guard must make when he has walked that many phases of his route, if any."""
        figure, check = self.profiles[id].figure, self.profiles[id].boredom_check
        return check if check and check.is_due(phases_walked + figure.route.offset) else None

    def _route_pose(self, id: str, phases_walked: int) -> Pose:
        """A figure's pose after that many phases on its route."""
        batch, place = divmod(phases_walked, _PHASES_AT_ONCE)
        return self._tracks(batch)[id][place]

    def _find_tracks(self, batch: int) -> dict[str, list[Pose]]:
        laps = [self.plan.lap(each.figure) for each in self.profiles.values()]
        phases = range(batch * _PHASES_AT_ONCE, (batch + 1) * _PHASES_AT_ONCE)
        return dict(zip(self.profiles, self.plan.tracker.tracks(laps, phases), strict=True))

    @cached_property
    def _lattice_paths(self) -> LatticePaths:
        return LatticePaths(self.plan)

    def prepare_walks(self) -> None:
        """Build now what the first walk of an alarmed figure would have to, which takes a while in a large mansion."""
        if self.treasure and self.guards:
            self.find_walk(self.route_pose(self.guards[0], 0).spot, self.treasure)

    def _find_walk(self, start: Spot, end: Spot) -> MeasuredWalk | None:
        """The walk of a figure that has left its route, or None if there is none."""
        return self._lattice_paths.find_walk(start, end)

    def _off_wall(self, pose: Pose) -> Pose:
        """The pose, moved a hair inside a room if it is on a wall."""
        return pose._replace(at=self.plan.layout(pose.level).off_wall(pose.at))

    def _room_at(self, spot: Spot) -> str:
        """The id of the room that a spot is in, or "" outside the rooms."""
        # Not `Plan.room_at`, whose tolerance would undo the hair that has put a figure on one side of a wall.
        layout = self.plan.layout(spot.level)
        holding = layout.tree.query(as_shape(spot.at), "intersects").tolist()
        return layout.rooms[min(holding)].id if holding else ""

    def spot_of(self, item: Light | Fixture) -> Spot:
        """Where a light or a fixture stands, a hair inside a room if that is on a wall."""
        return self.off_wall(Pose(point(item.at), item.level, 0)).spot

    @cached_property
    def treasure(self) -> Spot | None:
        """Where the treasure lies at the start."""
        return self.spot_of(self.plan.treasures[0]) if self.plan.treasures else None

    @cached_property
    def switches(self) -> dict[str, Spot]:
        """Where each thing stands that can be put out, by its id: the lights and the generators."""
        generators = (each for each in self.plan.mansion.fixtures if each.traits.is_generator)
        things: list[Light | Fixture] = [*self.plan.mansion.lights, *generators]
        return {each.id: self.spot_of(each) for each in things}

    @cached_property
    def loudest_figure(self) -> int:
        """The loudest that any figure's footsteps can be."""
        return max(self._floors.values()) * max((each.skills.speed for each in self.profiles.values()), default=0)

    @cached_property
    def _floors(self) -> dict[str, int]:
        """What the floor multiplies footsteps by, for each room's id and for "", the grounds."""
        return {
            room.id if room else "": floor_multiplier(self.rules, room) for room in (None, *self.plan.mansion.rooms)
        }

    def _find_floor_multiplier(self, spot: Spot) -> int:
        floor = self._floors[self.room_at(spot)]
        return floor and floor * rug_multiplier(self.rules, self._rugs(spot.level), spot.at)

    def touches(self, one: Spot, other: Spot) -> bool:
        """Whether two bases meet, with nothing between them that a guard could not pass."""
        off = other.at - one.at
        near = one.level == other.level and max(abs(off.real), abs(off.imag)) <= _BASE_SIDE + TOLERANCE
        return near and self._walkers_walls(one.level).is_clear(one.at, other.at)

    def footsteps(self, spot: Spot, speed: int, moss: tuple[Spot, ...]) -> int:
        """The level of the footsteps of somebody who moves at that Speed there."""
        if not speed or any(is_within(spot, each, self.rules["play.items.moss_arrow.within"]) for each in moss):
            return 0
        return speed * self._floor_multiplier(spot)

    def is_at_edge(self, spot: Spot) -> bool:
        """Whether a spot is near enough the edge of the grounds to leave them."""
        inner = self.plan.grounds.grown(-self.rules["play.actions.leave.within"] - TOLERANCE)
        return spot.level == 0 and not inner.holds(spot.at)

    @cached_property
    def neighbours(self) -> dict[str, set[str]]:
        """For each room's id, and "" for the grounds, the rooms that an opening or a flight of stairs leads to."""
        joined = [
            [room.id if room else "" for room in (gap.wall.left, gap.wall.right) if room or level == 0]
            for level in self.plan.levels
            for gap in self.plan.storey(level).gaps.values()
        ]
        joined += [[*map(self.room_at, flight)] for flight in self.plan.pathfinder.flights]
        found = defaultdict(set)
        for one, other in (pair for rooms in joined for pair in permutations(rooms, 2)):
            # The grounds lead to rooms, but are no short cut from one room to another.
            if other:
                found[one].add(other)
        return dict(found)

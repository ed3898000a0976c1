"""Changes that might spoil some routes. They are guesses: nothing here checks that one helps, or is legal."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import TypeVar, get_args

import numpy as np

from mansion.edit.items import IdGenerator
from mansion.game.movement.access import treasure_spot
from mansion.geometry.plane import pair, point
from mansion.heist.advice.changes import Change
from mansion.heist.advice.posts import describe_post, places_to_stand, post_facing
from mansion.heist.search.exposure import Exposure, ThiefSteps
from mansion.model.items import Fixture, Guard, Light, Opening, Room
from mansion.model.kinds import Floor, Grade, LightKind
from mansion.model.routes import Post
from mansion.plan.descriptions import describe_item, describe_point
from mansion.plan.walking import Spot
from mansion.words import compass_point, counted, number, with_article

T = TypeVar("T", Fixture, Opening)

_LIGHT_SPOTS = 5
_LIGHTS_APART = 2.0
_ROOMS_FLOORED = 5
_ROOMS_GUARDED = 3
_GUARDS_SHIFTED = 3
_THINGS_MOVED = 2
_NEAR = 2.5
"""Inches from a route within which a door, a rug or a piece of furniture may matter to it."""


class Proposals:
    """The changes within `money` that might spoil the routes whose `steps` are given. Iterate to get them."""

    def __init__(self, exposure: Exposure, steps: ThiefSteps, money: float) -> None:
        """`steps` are those of the routes to spoil."""
        self._exposure, self._plan, self._steps, self._money = exposure, exposure.plan, steps, money
        self._at, self._levels = exposure.places.at[steps.places], exposure.places.levels[steps.places]
        self._treasure = treasure_spot(exposure.plan)
        self._light_id, self._guard_id = map(IdGenerator(exposure.plan.mansion).fresh, ("light", "guard"))
        indices = exposure.places.gather(lambda samples: samples.rooms)[steps.places]
        trodden = Counter(zip(self._levels.tolist(), indices.tolist(), strict=True))
        rooms = [self._plan.rooms(level)[index] for (level, index), _ in trodden.most_common() if index >= 0]
        self._rooms = sorted(rooms, key=lambda room: room != self._plan.room_at(*self._treasure))
        """The rooms that the routes cross: the treasure's, and then the most trodden."""

    def __iter__(self) -> Iterator[Change]:
        for propose in (self._lights, self._floors, self._guards, self._patrols, self._clearances, self._moons):
            yield from propose()

    def _affordable(self, group: str, kind: str) -> bool:
        return self._plan.rules[f"{group}.{kind}.price"] <= self._money

    def _inches_from_routes(self, at: complex, level: int) -> float:
        return float(np.abs(self._at[self._levels == level] - at).min(initial=np.inf))

    def _lamps(self, spot: Spot) -> list[Light]:
        kinds = [kind for kind in get_args(LightKind) if self._affordable("lights", kind)]
        return [Light(id=self._light_id, kind=kind, at=pair(spot.at), level=spot.level) for kind in kinds]

    def _lights(self) -> Iterator[Change]:
        """New lights at the treasure and where the thief is longest in view, and lighting those that are out."""
        plan, places = self._plan, self._exposure.places
        watched = np.bincount(self._steps.places, self._exposure.in_view(self._steps))
        spots = [self._treasure]
        for spot in map(places.spot, np.argsort(-watched, kind="stable")[: np.count_nonzero(watched)]):
            apart = all(level != spot.level or abs(at - spot.at) >= _LIGHTS_APART for at, level in spots)
            if apart and len(spots) <= _LIGHT_SPOTS:
                spots.append(spot)
        for spot in spots:
            for lamp in self._lamps(spot):
                yield Change("light", f"Put {with_article(lamp.noun)} {describe_point(plan, spot)}", spot, new=(lamp,))
        for light in plan.mansion.lights:
            if not light.lit:
                spot = Spot(point(light.at), light.level)
                yield Change("light", f"Light {describe_item(plan, light)}", spot, altered=(replace(light, lit=True),))

    def _floors(self) -> Iterator[Change]:
        plan = self._plan
        for room in self._rooms[:_ROOMS_FLOORED]:
            name, spot = plan.name_of(room), Spot(plan.walk_map(room.level).free_spot(room), room.level)
            if room.carpet:
                yield Change("rug", f"Take up the carpet in {name}", spot, altered=(replace(room, carpet=False),))
            for floor in get_args(Floor):
                if plan.rules[f"floors.{floor}.footsteps"] > plan.rules[f"floors.{room.flooring}.footsteps"]:
                    text = f"Lay a {floor} floor in {name}{', without the carpet' if room.carpet else ''}"
                    yield Change("floor", text, spot, altered=(replace(room, floor=floor, carpet=False),))

    def _posts(self, room: Room) -> Iterator[tuple[Spot, Spot]]:
        """Where to stand and what to look at: from the corners, and from close by, but not on another's base."""
        plan, level = self._plan, room.level
        aim = self._treasure.at if room == plan.room_at(*self._treasure) else plan.walk_map(level).free_spot(room)
        for spot in places_to_stand(plan, room, aim):
            yield spot, Spot(aim, level)

    def _guards(self) -> Iterator[Change]:
        """New guards of the cheapest grade and the best, alone and with a light to see by."""
        plan = self._plan
        grades: list[Grade] = [grade for grade in get_args(Grade) if self._affordable("guards", grade)]
        for place, room in enumerate(self._rooms[:_ROOMS_GUARDED]):
            for spot, aim in islice(self._posts(room), 2 if place else None):
                post = post_facing(spot, aim)
                for grade in dict.fromkeys([*grades[:1], *grades[-1:]]):
                    guard = Guard(id=self._guard_id, kind=grade, level=spot.level, route=post)
                    text = f"Post {with_article(guard.noun)} {describe_post(plan, spot, post)}"
                    yield Change("guard", text, spot, new=(guard,))
                    if grade == grades[0]:
                        for lamp in self._lamps(aim):
                            with_lamp = f"{text}, with {with_article(lamp.noun)} to see by"
                            yield Change("guard", with_lamp, spot, new=(guard, lamp))

    def _patrols(self) -> Iterator[Change]:
        """For the guards who come nearest: another start in the lap, another facing, or a post by the treasure."""
        plan = self._plan

        def nearness(guard: Guard) -> float:
            lap = plan.lap(guard)
            return min(
                self._inches_from_routes(*spot)
                for spot in (lap.start.spot, *(spot for leg in lap.legs for spot in leg))
            )

        posts = [*islice(self._posts(self._rooms[0]), 2)] if self._rooms else []
        guards = sorted(filter(self._exposure.conditions.watches, plan.mansion.guards), key=nearness)
        for guard in guards[:_GUARDS_SHIFTED]:
            name, lap, route = plan.name_of(guard), plan.lap(guard), guard.route
            for shift in sorted({round(lap.phases * quarters / 4) for quarters in (1, 2, 3)} - {0}):
                shifted = replace(guard, route=replace(route, offset=(route.offset + shift) % round(lap.phases)))
                text = f"Start {name} {counted(shift, 'phase')} further on in the patrol"
                yield Change("patrol", text, lap.start.spot, altered=(shifted,))
            if isinstance(route, Post):
                for degrees in (90, 180, 270):
                    turned = replace(route, facing=(route.facing + degrees) % 360)
                    text = f"Turn {name} to face {compass_point(turned.facing)}"
                    yield Change("patrol", text, lap.start.spot, altered=(replace(guard, route=turned),))
            for spot, aim in posts:
                post = post_facing(spot, aim)
                moved = replace(guard, level=spot.level, route=post)
                text = f"Move {name} to a post {describe_post(plan, spot, post)}"
                yield Change("patrol", text, spot, altered=(moved,))

    def _nearest(self, items: Iterable[T]) -> Iterator[tuple[T, Spot]]:
        """The few items that most steps pass near."""

        def passes(item: T) -> int:
            within = _NEAR + (max(item.size) / 2 if isinstance(item, Fixture) else 0)
            return int(np.count_nonzero(np.abs(self._at[self._levels == item.level] - point(item.at)) <= within))

        for item in sorted(filter(passes, items), key=passes, reverse=True)[:_THINGS_MOVED]:
            yield item, Spot(point(item.at), item.level)

    def _clearances(self) -> Iterator[Change]:
        """Taking away rugs and furniture near the routes, and leaving doors open."""
        plan = self._plan
        for rug, spot in self._nearest(each for each in plan.mansion.fixtures if each.traits.covers_floor):
            yield Change("rug", f"Take away {describe_item(plan, rug)}", spot, gone=(rug.id,))
        for piece, spot in self._nearest(each for each in plan.mansion.fixtures if each.traits.is_obstacle):
            yield Change("furniture", f"Take away {describe_item(plan, piece)}", spot, gone=(piece.id,))
        for door, spot in self._nearest(each for each in plan.mansion.openings if each.is_shut_door):
            yield Change("door", f"Leave {describe_item(plan, door)} open", spot, altered=(replace(door, open=True),))

    def _moons(self) -> Iterator[Change]:
        for angle in range(0, 360, 45):
            if angle != self._plan.mansion.moon:
                yield Change("moon", f"Put the moon in the {compass_point(angle)}, at {number(angle)}°", moon=angle)

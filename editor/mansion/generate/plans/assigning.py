"""Gives each room of a plan the use that suits its size and place."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from mansion.generate.plans.adjacency import Adjacency
from mansion.generate.plans.purposes import (
    BEDROOMS,
    DECOY_PURPOSES,
    NEVER,
    ONLY_ON_REQUEST,
    PURPOSES,
    TREASURE_ROOMS,
    purpose_key,
)
from mansion.generate.plans.windows import glazed_borders
from mansion.model.items import Room

_ORDER = {key: place for place, key in enumerate(PURPOSES)}
_MOST_OPTIONAL_MISFIT = 3.0
"""The misfit above which a house does without a room that it need not have."""
_NO_KITCHEN, _NO_DECOY = 10, 4
"""The misfit of a house that lacks a kitchen, or a room that could be mistaken for the treasure's."""
_MOST_ROOMS_IN_A_COTTAGE = 8
"""The rooms up to which a house may have a room that is reached through its kitchen."""


class Assignment(NamedTuple):
    """Rooms with their kinds and names, how poorly those suit them in all, and the needs that found no room."""

    rooms: list[Room]
    misfit: float
    unmet: list[str]


class _Site(NamedTuple):
    """What matters about a room's place."""

    level: int
    area: float
    front: float
    """From -1 at the back of the house to 1 at the front."""
    depth: float
    """From 0 at the front door to 1 in the room that is furthest from it."""
    frontage: float
    """The inches of its walls that could have windows."""
    can_have_back_door: bool
    """Whether it has a wall on the grounds that does not face the front."""
    is_ornate: bool
    is_passed_through: bool
    is_inner: bool
    """Whether it is entered through another room, and not from a corridor."""


def assign_purposes(
    graph: Adjacency, free: Sequence[str], needs: Sequence[str], wishes: Sequence[str], random: Random
) -> Assignment:
    """Give a purpose to each room whose id is in `free`. `needs` and `wishes` are keys of `PURPOSES`.

    Each level gets a toilet if it has none. Wishes are met in order, as far as there are rooms that suit them.
    """
    chooser = _Chooser(graph, free, random)
    with_toilets = {room.level for room in graph.rooms.values() if room.kind == "toilet" and room.id not in free}
    levels = sorted({graph.rooms[id].level for id in free} - with_toilets)
    unmet = ["toilet" for level in levels if not chooser.place("toilet", level=level)]
    wishes = wishes[: max(0, len(chooser.sites) - len(needs))]
    waiting = sorted([*((key, True) for key in needs), *((key, False) for key in wishes)], key=lambda w: _ORDER[w[0]])
    for place, (key, is_needed) in enumerate(waiting):
        reserved = sum(needed for _, needed in waiting[place + 1 :])
        if is_needed and not chooser.place(key):
            unmet.append(key)
        elif not is_needed and not (key in DECOY_PURPOSES and chooser.placed[key]):
            chooser.place(key, reserved=reserved, worst=_MOST_OPTIONAL_MISFIT * (3 if key == "kitchen" else 1))
        if key == "master_bedroom":
            chooser.place_decoy(reserved)
    for id in sorted(chooser.sites, key=lambda id: -chooser.sites[id].area):
        chooser.fill(id)
    purposes = {id: PURPOSES[key] for key, ids in chooser.placed.items() for id in ids}
    rooms = [replace(graph.rooms[id], kind=purposes[id].kind, name=purposes[id].name) for id in free]
    lacks_kitchen = "kitchen" in wishes and not chooser.placed["kitchen"]
    return Assignment(rooms, chooser.misfit + _NO_KITCHEN * lacks_kitchen, unmet)


def _sites(graph: Adjacency, free: Collection[str]) -> dict[str, _Site]:
    ways = graph.ways_from(graph.entrance)
    passed = {before for _, before in ways.values()}
    furthest = max(inches for inches, _ in ways.values()) or 1
    front = max(box.south for box in graph.boxes.values()) - graph.centre.imag
    sites = {}
    for id in free:
        inches, before = ways.get(id, (0, ""))
        lit = glazed_borders(graph, id)
        sites[id] = _Site(
            level=graph.rooms[id].level,
            area=graph.area(id),
            front=(graph.boxes[id].centre.imag - graph.centre.imag) / front,
            depth=inches / furthest,
            frontage=sum(border.run.length for border in lit),
            can_have_back_door=any(not (each.beyond or each.faces_front) for each in graph.borders[id]),
            is_ornate=len(graph.rooms[id].outline) > 4,
            is_passed_through=id in passed,
            is_inner=before in free,
        )
    return sites


class _Chooser:
    """Matches purposes and rooms, one at a time. `sites` holds the rooms that are still free."""

    def __init__(self, graph: Adjacency, free: Sequence[str], random: Random) -> None:
        self._graph, self._random = graph, random
        self.sites = _sites(graph, free)
        self.placed: defaultdict[str, list[str]] = defaultdict(list)
        self.misfit = 0.0
        kept = (room for room in graph.rooms.values() if room.id not in self.sites)
        self._kept = Counter(map(purpose_key, kept))
        self._is_bungalow = all(room.level <= 0 for room in graph.rooms.values())

    def place(self, key: str, *, level: int | None = None, reserved: int = 0, worst: float = math.inf) -> bool:
        """Give a purpose its best room, but leave `reserved` private ones. Returns whether there was one."""
        is_cottage = len(self._graph.rooms) <= _MOST_ROOMS_IN_A_COTTAGE
        can_pass = PURPOSES[key].kind == "hallway" or (key == "kitchen" and is_cottage)
        private = [id for id, site in self.sites.items() if not site.is_passed_through]
        able = [*(private if len(private) > reserved else []), *(self.sites.keys() - private if can_pass else [])]
        costs = {id: self._cost(key, id) for id in sorted(able) if level in (None, self.sites[id].level)}
        best = min(costs, key=lambda id: costs[id] + 0.3 * self._random.random(), default=None)
        if best is None or costs[best] > worst:
            return False
        self._take(key, best, costs[best])
        return True

    def place_decoy(self, reserved: int) -> None:
        """Keep a dead end as far from the ground as the treasure's room, but leave `reserved` private rooms."""
        treasure = next((id for key in TREASURE_ROOMS for id in self.placed[key]), None)
        if not treasure:
            return
        private = [id for id, site in self.sites.items() if not site.is_passed_through]
        is_dark = not self.placed["trophy_room"] or not glazed_borders(self._graph, treasure)
        costs = {
            (key, id): self._cost(key, id) + 2 * (is_dark and self.sites[id].is_ornate)
            for id in private
            if abs(self.sites[id].level) >= abs(self._graph.rooms[treasure].level)
            for key in DECOY_PURPOSES
            if not (is_dark and PURPOSES[key].needs_daylight)
        }
        # A trophy room can do without a decoy better than a house can without a drawing room.
        if costs and len(private) > reserved and (is_dark or len(self.sites) > reserved + 1):
            best = min(costs, key=lambda both: costs[both] + 0.6 * self._random.random())
            self._take(*best, costs[best])
        else:
            self.misfit += _NO_DECOY * (is_dark or self._graph.rooms[treasure].level != 0)

    def fill(self, id: str) -> None:
        """Give a spare room its best purpose."""
        is_passed = self.sites[id].is_passed_through
        keys = (key for key, each in PURPOSES.items() if each.kind == "hallway" or not is_passed)
        costs = {key: self._cost(key, id) + self._cost_of_another(key) for key in keys if key not in ONLY_ON_REQUEST}
        best = min(costs, key=lambda key: costs[key] + PURPOSES[key].rarity + 0.6 * self._random.random())
        self._take(best, id, costs[best])

    def _take(self, key: str, id: str, cost: float) -> None:
        del self.sites[id]
        self.placed[key].append(id)
        self.misfit += cost

    def _cost_of_another(self, key: str) -> float:
        """How poor it is to have one more room of a purpose."""
        purpose = PURPOSES[key]
        count = len(self.placed[key]) + self._kept[key]
        if not purpose.one_in:
            return NEVER * count
        return 1.6 * count * purpose.one_in / len(self._graph.rooms)

    def _cost(self, key: str, id: str) -> float:
        """How poorly a room suits a purpose."""
        purpose, site = PURPOSES[key], self.sites[id]
        cellar, ground, upper = purpose.storeys
        cost = (
            cellar if site.level < 0 else upper if site.level else min(ground, upper) if self._is_bungalow else ground
        )
        cost += (4 if site.area < purpose.area else 3) * math.log(site.area / purpose.area) ** 2
        cost += (abs(purpose.front) - purpose.front * site.front) / 2
        if purpose.needs_daylight and not site.frontage:
            cost += NEVER if purpose.kind in BEDROOMS else 2.5
        cost += 0.7 * (site.is_ornate and (purpose.fine_floor in ("dirt", "metal") or key in ("toilet", "bathroom")))
        if beside := self.placed.get(purpose.near):
            is_above = self._graph.rooms[beside[0]].level != site.level
            is_next_door = beside[0] in self._graph.neighbours[id]
            apart = 0 if is_next_door else min(2.2, 0.2 + is_above + self._graph.distance(id, beside[0]) / 12)
            cost += apart / (1 + 4 * len(self.placed[key]))
        if purpose.kind not in BEDROOMS:
            cost += 2 * any(other in self.placed[key] for other in self._graph.neighbours[id])
        if key in TREASURE_ROOMS:
            cost += 3 * (1 - site.depth) + 0.4 * (not site.is_inner) + (0.08 * site.frontage if key == "vault" else 0)
        elif key == "kitchen":
            cost += 4 * (not site.can_have_back_door)
        elif key in ("toilet", "barracks"):
            cost += 2 * site.is_inner
        elif purpose.kind in BEDROOMS:
            cost += 0.6 * (1 - site.depth) + 0.8 * (site.is_inner and site.level == 0)
        return cost
